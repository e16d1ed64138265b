//! A game's tables, and the numbers that its rules use.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use koine_common::passes::edit::name_of;
use koine_common::port::standard::{self, *};
use koine_common::port::wording;
use koine_core::story::*;
use koine_formatter::german::{Article, Case};

use super::constants::{Cell, Findings, plain};
use super::rules::{Emitter, IDLE, at_beginning};
use super::{Plan, Sections};
use crate::syntax::game::{
    self, Argument, DIRECTIONS, Game, HIGHEST, Location, Object, Phase, Scene, Term,
};
use crate::syntax::vocabulary::{Keyword, Slot, variable_key};
use crate::write::names::VariableNames;

/// The numbers of a story's parts.
pub(super) struct Numbers<'a> {
    story: &'a Story,
    /// What a variable holds for each value. A thing has the number of its object.
    codes: IndexSet<Value>,
    variables: IndexSet<VariableName>,
}

impl Numbers<'_> {
    pub fn variable(&mut self, name: &VariableName) -> Argument {
        Argument::Variable(self.variables.insert_full(name.clone()).0)
    }

    /// A number to store or compare.
    pub fn operand(&mut self, expr: &Expr) -> Argument {
        match expr {
            Expr::Variable(name) => self.variable(name),
            Expr::Value(Value::Number(number)) => {
                Argument::Number((*number).clamp(-HIGHEST, HIGHEST))
            }
            Expr::Value(value) => Argument::Number(self.codes.insert_full(value.clone()).0 as i32),
            _ => Argument::MISSING,
        }
    }

    /// The number of an object, a location or a word.
    pub fn entry(&self, expr: &Expr) -> Argument {
        let Expr::Value(value) = expr else { return Argument::MISSING };
        Argument::Number(number(value, self.story))
    }
}

pub(super) fn number(value: &Value, story: &Story) -> i32 {
    let index = match value {
        Value::Number(number) => return *number,
        Value::Carried => return game::CARRIED,
        Value::Worn => return game::WORN,
        Value::Thing(name) => story.things.get_index_of(name),
        Value::Place(name) => story.places.get_index_of(name),
        _ => None,
    };
    index.map_or(game::NOWHERE, |index| index as i32 + 1)
}

/// What the numbers in the rules stand for.
pub(super) struct Legend {
    codes: Vec<String>,
    places: Vec<String>,
    /// The variables that hold codes.
    references: HashSet<usize>,
}

impl Legend {
    pub fn name(&self, term: &Term) -> Vec<String> {
        let slots = term.keyword.signature().slots.iter().zip(term.arguments);
        let is_code = matches!(term.arguments[0], Argument::Variable(it) if self.references.contains(&it))
            && matches!(term.keyword, Keyword::Eq | Keyword::Set);
        let name = |(slot, argument): (&Slot, Argument)| {
            let number = usize::try_from(argument.number()).ok().filter(|&number| number > 0)?;
            match slot {
                Slot::Object => self.codes.get(number),
                Slot::Location | Slot::Destination | Slot::Holder => self.places.get(number - 1),
                _ => self.codes.get(number).filter(|_| is_code),
            }
        };
        slots.filter_map(name).cloned().collect()
    }
}

fn fixed_text(hooks: &Hooks, story: &Story) -> Text {
    match hooks.get(DESCRIPTION).map(Vec::as_slice) {
        Some([Statement { action: Action::Print(text, _), .. }]) => {
            Text { at: text.at, parts: plain(&wording::settle(&text.parts, story)) }
        }
        _ => Text::default(),
    }
}

/// Writes the world and the rules into the game.
pub(super) fn fill(
    plan: &Plan,
    sections: &Sections,
    found: &mut Findings,
    game: &mut Game,
) -> Legend {
    let story = &plan.draft.story;
    let codes = [Value::Nothing]
        .into_iter()
        .chain(story.things.keys().cloned().map(Value::Thing))
        .collect();
    let own = story.variables.iter().filter(|(_, it)| !it.library && it.kind.range().is_some());
    let variables = own.map(|(name, _)| name.clone()).collect();
    let mut emitter = Emitter::new(Numbers { story, codes, variables });
    let declared = |name: &VariableName| story.variables.get(name).or(found.variables.get(name));

    let mut used = IndexSet::new();
    for block in [&sections.events, &sections.actions] {
        Node::Block(block).effects(&mut |effect| used.extend(effect.variable()));
    }
    let begins = |name: &VariableName| {
        Some(&declared(name)?.initial)
            .filter(|it| !koine_common::port::logic::same(it, &Value::Nothing))
    };
    let initial = used.iter().filter_map(|&name| Some(Statement::set(name, begins(name)?.clone())));
    let initial = Some(Block::from_iter(initial)).filter(|sets| !sets.is_empty());
    let events = initial.map(|sets| Statement::when(at_beginning(), sets));
    game.events = emitter.section(
        &Block::from_iter(events.into_iter().chain(sections.events.clone())),
        Phase::Events,
    );
    game.actions = emitter.section(&sections.actions, Phase::Actions);
    used.into_iter()
        .filter(|name| declared(name).is_some())
        .for_each(|name| _ = emitter.numbers.variable(name));

    let Emitter { numbers: Numbers { codes, variables, .. }, messages, positions, .. } = emitter;
    let (mut names, mut keys) = (VariableNames::new(), HashSet::new());
    let name = |name: &VariableName| {
        let wanted =
            [(NOUN, "obj"), (SECOND, "obj2"), (VERB, "deed"), (WAY, "way"), (IDLE, "idle")];
        let wanted =
            wanted.iter().find(|(own, _)| *own == name.as_str()).map_or(name.as_str(), |it| it.1);
        // Only the first letters count, and those of a cell are its owner's.
        let wanted = match wanted.trim().split_once(' ') {
            Some((owner, rest)) if !keys.insert(variable_key(wanted)) => {
                format!("{} {rest}", String::from_iter(owner.chars().take(4)))
            }
            _ => wanted.trim().to_owned(),
        };
        (declared(name).map(|it| it.at).unwrap_or_default(), names.allocate(&wanted))
    };
    game.variables = variables.iter().map(name).collect();
    for ((number, parts), at) in (1..).zip(messages).zip(positions) {
        game.messages.insert(number, Text { at, parts });
    }
    add_unprinted(plan, game);
    world(plan, found, game);
    let spelt = HashMap::<_, _>::from_iter(
        variables.iter().zip(game.variables.iter().map(|(_, it)| it.clone())),
    );
    for part in game.texts_mut().flat_map(|text| &mut text.parts) {
        if let Part::Number(Expr::Variable(name), _) = part {
            *name = spelt.get(name).map_or(name.clone(), |it| it.as_str().into());
        }
    }
    let is_reference = |name| declared(name).is_some_and(|it| it.kind.range().is_none());
    Legend {
        codes: codes.iter().map(|it| name_of(it).trim_start_matches("is ").into()).collect(),
        places: story.places.keys().map(|name| name.to_string()).collect(),
        references: variables
            .iter()
            .enumerate()
            .filter(|(_, it)| is_reference(it))
            .map(|(index, _)| index)
            .collect(),
    }
}

/// A message that no rule prints is still the author's.
fn add_unprinted(plan: &Plan, game: &mut Game) {
    let (story, mut named) = (&plan.draft.story, HashSet::new());
    let mut note = |node: Node<'_>, _| match node {
        Node::Part(Part::Include(name)) | Node::Expr(Expr::Value(Value::Text(name))) => {
            _ = named.insert(name.clone())
        }
        _ => {}
    };
    story.walk(&mut note);
    for rules in [&plan.sections.events, &plan.sections.actions] {
        Node::Block(rules).walk(&mut note);
    }
    let unprinted = story.texts.iter().filter(|(name, it)| !it.library && !named.contains(*name));
    for (_, Passage { text, .. }) in
        unprinted.filter(|_| !matches!(story.grammar, Grammar::Sentences(_)))
    {
        game.messages.insert(
            game.messages.len() as i32 + 1,
            Text { at: text.at, parts: plain(&text.parts) },
        );
    }
}

fn world(plan: &Plan, found: &Findings, game: &mut Game) {
    let (draft, story) = (&plan.draft, &plan.draft.story);
    game.settings.start = story.start.clone().map_or(1, |it| number(&Value::Place(it), story));
    game.settings.title.clone_from(&story.presentation.title);
    game.settings.show_exits = draft.lists_exits;
    game.settings.max_items = match draft.capacity {
        Some(Expr::Value(Value::Number(most))) => most.clamp(0, HIGHEST),
        _ => HIGHEST,
    };
    let has_darkness = story
        .does(|it| matches!(it.lvalue(), Some(Lvalue::Attribute(_, it)) if it.as_str() == DARK))
        || story.places.values().any(|place| place.attributes.iter().any(|it| it.as_str() == DARK));
    if has_darkness {
        let is_german = story.presentation.locale() == koine_core::Locale::German;
        let text = if is_german { "Hier ist es stockdunkel." } else { "It is too dark to see." };
        let scene = Scene { text: text.into(), ..Scene::default() };
        game.locations.insert(game::DARKNESS, Location { scene, ..Location::default() });
    }
    for (index, (name, place)) in (1..).zip(&story.places) {
        let mut exits = [game::NOWHERE; DIRECTIONS];
        for (way, &direction) in &plan.ways {
            let targets = found.possible.get(&Cell::Exit(name.clone(), way.clone()), story);
            if let (Some(target @ Value::Place(_)), 1) = (targets.first(), targets.len()) {
                exits[direction as usize - 1] = number(target, story);
            }
        }
        let label = Some(place.label.excerpt()).filter(|it| it.len() < 40 && !it.contains(','));
        let location = Location {
            name: label.unwrap_or(name.to_string()).as_str().into(),
            scene: Scene { at: place.at, picture: None, text: fixed_text(&place.hooks, story) },
            dark: place.attributes.iter().any(|it| it.as_str() == DARK),
            exits,
        };
        game.locations.insert(index, location);
    }
    for (index, (name, thing)) in (1..).zip(&story.things) {
        let shines =
            found.possible.get(&Cell::Attribute(Value::Thing(name.clone()), LIGHT.into()), story);
        let kinds = [
            (standard::is_portable(thing), Object::PORTABLE),
            (has(thing, CLOTHING), Object::WEARABLE),
            (has(thing, LIGHT) && shines.len() == 1, Object::LIGHT),
        ];
        let name = if has(thing, UNLISTED) {
            String::new()
        } else {
            wording::phrase(thing, Article::Indefinite, Case::Nominative)
        };
        let noun = thing.noun.as_ref().and_then(|it| story.words.get_index_of(it));
        let object = Object {
            at: thing.at,
            name: name.as_str().into(),
            place: if matches!(thing.holder, Value::Thing(_)) {
                game::NOWHERE
            } else {
                number(&thing.holder, story)
            },
            kind: kinds.iter().filter(|(is, _)| *is).map(|(_, bit)| bit).sum(),
            noun: noun.map_or(0, |index| index as i32 + 1),
            text: fixed_text(&thing.hooks, story),
        };
        game.objects.insert(index, object);
    }
}
