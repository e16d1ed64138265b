//! Recovering the [`Game`] of a story that has MAC's own library: the inverse of `lower`.

use std::collections::HashMap;

use koine_common::Credits;
use koine_core::story::*;

use crate::read::lower::{self, Meaning};
use crate::syntax::game::{
    self, Argument, Body, Entries, Game, Link, Object, Rule, Scene, Settings, Term, Test,
};
use crate::syntax::headers::Header;
use crate::syntax::names;
use crate::syntax::vocabulary::{Attestation, Keyword, Role, Signature, Slot, TABLE};

/// `None` unless the game means exactly this story, as it may not once a `.ron` has been edited.
pub fn game(story: &Story) -> Option<Game> {
    let game = (story.library.name == names::LIBRARY).then(|| lift(story))??;
    let mut again = lower::story(game.clone());
    again.files.clone_from(&story.files);
    // Comments say these.
    again.presentation.language = None;
    Credits::of(&story.presentation).apply(&mut again.presentation);
    let is_same = again == *story || {
        let mut story = story.clone();
        story.forget_spans();
        again.forget_spans();
        again == story
    };
    is_same.then_some(game)
}

fn lift(story: &Story) -> Option<Game> {
    let setting = |key: &str| story.library.settings.get(key).map(String::as_str);
    let mut game =
        Game { header: setting(names::HEADER).and_then(Header::find), ..Game::default() };
    let Presentation { dialogues, prompt, title, status, background, foreground, .. } =
        &story.presentation;
    game.settings = Settings {
        start: story.start.as_ref()?.as_str().parse().ok()?,
        yes_no: [dialogues.yes, dialogues.no],
        max_items: setting(names::MAX_ITEMS)?.parse().ok()?,
        prompt: prompt.clone(),
        image_path: setting(names::IMAGE_PATH).unwrap_or_default().to_owned(),
        show_exits: setting(names::SHOW_EXITS).is_none(),
        background: background.map(super::nearest_vga),
        foreground: foreground.map(super::nearest_vga),
        title: title.clone().filter(|title| !title.contains('|')),
        status: status.clone(),
    };
    let synonyms =
        |at, spellings: &[String]| Some(game::Synonyms { at, spellings: spellings.to_vec() });
    game.verbs = entries(&story.verbs, |verb| synonyms(verb.at, &verb.spellings))?;
    game.nouns = entries(&story.words, |word| synonyms(word.at, &word.spellings))?;
    game.directions = entries(&story.directions, |direction| Some(direction.label.clone()))?;
    game.locations = entries(&story.places, |place| location(place, &game.settings))?;
    game.objects = entries(&story.things, object)?;
    let variables = story.variables.iter().filter(|(_, variable)| !variable.library);
    game.variables = variables.map(|(name, variable)| (variable.at, name.to_string())).collect();
    // A text that a rule names but the author left undefined is there only to be printed.
    for (name, passage) in story.texts.iter().filter(|(_, passage)| passage.text != Text::default())
    {
        let (kind, number) = name.as_str().split_once(' ')?;
        let (number, text) = (number.parse().ok()?, passage.text.clone());
        match kind {
            names::MESSAGE => _ = game.messages.insert(number, text),
            names::SYSMSG => _ = game.sysmsgs.insert(number, text),
            names::SHOW => _ = game.shows.insert(number, scene(text.at, text, &game.settings)),
            _ => {
                let name = setting(names::DARKNESS_NAME).unwrap_or_default().into();
                let scene = scene(text.at, text, &game.settings);
                game.locations.insert(number, game::Location { name, scene, ..Default::default() });
            }
        }
    }

    let indexes =
        game.variables.iter().enumerate().map(|(index, (_, name))| (name.as_str(), index));
    let lifter = Lifter { meaning: Meaning::of(&game), variables: indexes.collect() };
    let events = lifter.section(&story.routines.get(names::EVENTS)?.body)?;
    let actions = match &story.routines.get(names::ACTIONS)?.body.last()?.action {
        Action::Group(Grouping::Book, book) => lifter.section(book)?,
        _ => return None,
    };
    Some(Game { events, actions, ..game })
}

fn entries<Name: ToString, T, U>(
    items: &indexmap::IndexMap<Name, T>,
    lift: impl Fn(&T) -> Option<U>,
) -> Option<Entries<U>> {
    items.iter().map(|(name, item)| Some((name.to_string().parse().ok()?, lift(item)?))).collect()
}

/// The number that a value is written as.
fn number(value: &Value) -> Option<i32> {
    let name = match value {
        Value::Nothing => return Some(game::NOWHERE),
        Value::Carried => return Some(game::CARRIED),
        Value::Worn => return Some(game::WORN),
        Value::Number(number) => return Some(*number),
        Value::Place(name) => name.as_str(),
        Value::Thing(name) => name.as_str(),
        Value::Direction(name) => name.as_str(),
        Value::Verb(name) => name.as_str(),
        Value::Word(name) => name.as_str(),
        _ => return None,
    };
    name.parse().ok()
}

fn description(hooks: &Hooks) -> Text {
    match hooks.get(names::DESCRIPTION).and_then(|hook| hook.first()) {
        Some(Statement { action: Action::Print(text, _), .. }) => text.clone(),
        _ => Text::default(),
    }
}

fn scene(at: Span, mut text: Text, settings: &Settings) -> Scene {
    let mut picture = None;
    if let Some(Part::Picture(Picture { file, .. })) = text.parts.first() {
        picture =
            Some((at, file.strip_prefix(&settings.picture_path("")).unwrap_or(file).to_owned()));
        text.parts.remove(0);
    }
    Scene { at, picture, text }
}

fn location(place: &Place, settings: &Settings) -> Option<game::Location> {
    let mut exits = [game::NOWHERE; game::DIRECTIONS];
    for (direction, target) in &place.exits {
        let index = direction.as_str().parse::<usize>().ok()?.checked_sub(1)?;
        *exits.get_mut(index)? = number(target)?;
    }
    let scene = scene(place.at, description(&place.hooks), settings);
    Some(game::Location {
        name: place.label.clone(),
        scene,
        dark: !place.attributes.is_empty(),
        exits,
    })
}

fn object(thing: &Thing) -> Option<Object> {
    let kinds =
        names::KINDS.into_iter().filter(|(name, _)| thing.attributes.contains(&(*name).into()));
    Some(Object {
        at: thing.at,
        name: thing.label.clone(),
        place: number(&thing.holder)?,
        kind: kinds.map(|(_, bit)| bit).sum(),
        noun: thing.noun.as_ref().map_or(Some(0), |noun| noun.as_str().parse().ok())?,
        text: description(&thing.hooks),
    })
}

struct Lifter<'g> {
    meaning: Meaning<'g>,
    variables: HashMap<&'g str, usize>,
}

impl Lifter<'_> {
    fn section(&self, block: &Block) -> Option<Vec<Rule>> {
        lower::own_rules(block).map(|statement| self.rule(&statement)).collect()
    }

    fn rules(&self, block: &Block) -> Option<Vec<Rule>> {
        block.iter().map(|statement| self.rule(statement)).collect()
    }

    fn rule(&self, statement: &Statement) -> Option<Rule> {
        let mut tests = Vec::new();
        let (link, governed) = match &statement.action {
            Action::If(condition, body, _) => (Link::If, Some((condition, body))),
            Action::While(condition, body) => (Link::While, Some((condition, body))),
            _ => (Link::If, None),
        };
        let mut body = statement;
        if let Some((condition, block)) = governed {
            self.tests(condition, link, statement.at, &mut tests)?;
            body = block.first()?;
        }
        let at = body.at;
        let body = match &body.action {
            Action::Group(grouping, block) => Body::Block(*grouping, self.rules(block)?),
            Action::Step(verdict, block) => {
                let is_written =
                    |statement: &&Statement| **statement != Statement::set(names::VIEW_DUE, 1);
                let terms =
                    block.iter().filter(is_written).map(|statement| self.operation(statement));
                let mut terms = terms.collect::<Option<Vec<_>>>()?;
                terms.extend(
                    (*verdict == Verdict::Continued).then(|| Term::bare(Keyword::Continue)),
                );
                Body::Line(terms)
            }
            _ => return None,
        };
        Some(Rule { tests, at, body })
    }

    /// Unfolds a condition into lines, the first of which begins with `link`.
    fn tests(
        &self,
        condition: &Condition,
        link: Link,
        at: Span,
        tests: &mut Vec<Test>,
    ) -> Option<()> {
        let is_list = |term: &Condition| matches!(term, Condition::All(_) | Condition::Any(_));
        let (lines, joiner) = match condition {
            Condition::All(terms) if !terms.iter().any(is_list) => {
                let terms = terms.iter().map(|term| self.condition(term)).collect::<Option<_>>()?;
                tests.push(Test { at, link, terms });
                return Some(());
            }
            Condition::All(lines) => (lines, Link::And),
            Condition::Any(lines) => (lines, Link::Or),
            _ => return None,
        };
        let links = std::iter::once(link).chain(std::iter::repeat(joiner));
        lines.iter().zip(links).try_for_each(|(line, link)| self.tests(line, link, at, tests))
    }

    fn condition(&self, condition: &Condition) -> Option<Term> {
        let candidates = self.candidates(Role::Condition, leaves(Node::Condition(condition)));
        let mut candidates =
            candidates.into_iter().flat_map(|term| [term, Term { negated: true, ..term }]);
        candidates.find(|term| self.meaning.condition(term).as_ref() == Some(condition))
    }

    fn operation(&self, statement: &Statement) -> Option<Term> {
        let mut operands = Vec::from_iter(statement.action.target().map(Expr::variable));
        operands.extend(leaves(Node::Statement(statement)));
        match &statement.action {
            Action::Pause(seconds) => {
                operands.push(i32::try_from(seconds.unwrap_or(0)).ok()?.into())
            }
            Action::Print(text, _) => {
                let Part::Include(name) = text.parts.first()? else { return None };
                operands.push(name.as_str().split_once(' ')?.1.parse::<i32>().ok()?.into());
            }
            _ => {}
        }
        let mut candidates = self.candidates(Role::Operation, operands).into_iter();
        let term = candidates
            .find(|term| self.meaning.operation(term).as_ref() == Some(&statement.action))?;
        Some(Term { at: statement.at, ..term })
    }

    /// Every term that can be made of these operands, attested words and then short ones first.
    /// Trying them spares writing each keyword's meaning a second time, backwards.
    fn candidates(&self, role: Role, operands: Vec<Expr>) -> Vec<Term> {
        let fitting = |entry: &Signature, position: usize| match entry.slots.get(position) {
            Some(&slot) => {
                operands.iter().filter_map(|operand| self.argument(slot, operand)).collect()
            }
            None => vec![Argument::MISSING],
        };
        let mut terms = Vec::new();
        for entry in TABLE.iter().filter(|entry| entry.role == role) {
            for first in fitting(entry, 0) {
                let term =
                    |second| Term { arguments: [first, second], ..Term::bare(entry.keyword) };
                terms.extend(fitting(entry, 1).into_iter().map(term));
            }
        }
        terms.sort_by_key(|term| {
            let entry = term.keyword.signature();
            (entry.attestation == Attestation::Reconstructed, entry.slots.len())
        });
        terms
    }

    fn argument(&self, slot: Slot, operand: &Expr) -> Option<Argument> {
        let value = match (slot, operand) {
            (Slot::Variable | Slot::Amount, Expr::Variable(name)) => {
                return self.variables.get(name.as_str()).map(|&index| Argument::Variable(index));
            }
            (_, Expr::Value(value)) => value,
            _ => return None,
        };
        let fits = match value {
            Value::Nothing => {
                matches!(slot, Slot::Verb | Slot::Noun | Slot::Destination | Slot::Holder)
            }
            Value::Carried | Value::Worn => slot == Slot::Holder,
            Value::Place(_) => matches!(slot, Slot::Location | Slot::Destination | Slot::Holder),
            Value::Thing(_) => slot == Slot::Object,
            Value::Direction(_) => slot == Slot::Direction,
            Value::Verb(_) => slot == Slot::Verb,
            Value::Word(_) => slot == Slot::Noun,
            _ => matches!(
                slot,
                Slot::Amount | Slot::Seconds | Slot::Message | Slot::Sysmsg | Slot::Show
            ),
        };
        number(value).filter(|_| fits).map(Argument::Number)
    }
}

/// The first few constants and variables below a node. No term has more.
fn leaves(node: Node<'_>) -> Vec<Expr> {
    const MOST: usize = 4;
    let mut leaves = Vec::new();
    node.walk(&mut |node, _| match node {
        Node::Expr(leaf @ (Expr::Value(_) | Expr::Variable(_))) if leaves.len() < MOST => {
            leaves.push(leaf.clone())
        }
        _ => {}
    });
    leaves
}
