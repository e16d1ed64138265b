//! A reduced story as the sections of a game.

mod conditions;
mod nesting;
mod sections;
mod skipping;
mod statements;
mod variables;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use koine_common::Loss;
use koine_common::passes::Numbering;
use koine_core::story::*;

use self::variables::Variables;

use super::{Translation, Typed, stores};
use crate::library::verb;
use crate::syntax::game::{self, Argument, Body, Game, Link, Rule, Term};
use crate::syntax::names;
use crate::syntax::vocabulary::Keyword;
use crate::write::limits::{VALUES, check_count};
use crate::write::prose;
use crate::write::terms::*;

/// MAC's own verbs that the game keeps.
const SERVICES: [(i32, &str); 3] =
    [(verb::SAVE, "SAVE"), (verb::LOAD, "LOAD"), (verb::QUIT, "QUIT")];

struct Emitter<'a> {
    story: &'a Story,
    numbering: Numbering,
    variables: Variables<'a>,
    /// The numbers of the verbs and nouns that can be typed.
    typed: HashMap<Value, i32>,
    place: &'a VariableName,
    /// The place that the rule being written is known to run in.
    here: Option<i32>,
    /// The text of each location that has one.
    descriptions: HashMap<i32, &'a Text>,
    /// For each place and each of its hooks, the words of the texts in it.
    own_words: Vec<Vec<HashSet<String>>>,
    messages: IndexSet<&'a [Part]>,
    pictures: IndexSet<&'a str>,
    losses: Vec<Loss>,
}

pub fn game(
    source: &Story,
    story: &Story,
    typed: &Typed,
    place: &VariableName,
    losses: Vec<Loss>,
) -> Result<Translation, Loss> {
    let mut game = Game::default();
    let mut emitter = Emitter {
        story,
        numbering: Numbering::of(story),
        variables: Variables::of(story),
        typed: sections::vocabulary(story, typed, &mut game),
        place,
        here: None,
        descriptions: HashMap::new(),
        own_words: source.places.values().map(own_words).collect(),
        messages: IndexSet::new(),
        pictures: IndexSet::new(),
        losses,
    };
    let body = |phase: &Option<RoutineName>| {
        let routine = phase.as_ref().and_then(|name| story.routines.get(name));
        routine.map_or(&[][..], |routine| &routine.body)
    };
    let [start, prepare, respond] =
        [&story.turn.start, &story.turn.prepare, &story.turn.respond].map(body);
    [start, prepare, respond].into_iter().for_each(|block| emitter.find_descriptions(block, None));
    game.events = emitter.events(start, prepare);
    let is_own = SERVICES.iter().filter(|(number, _)| {
        game.verbs.contains_key(number) && story.library.name != names::LIBRARY
    });
    let is_own: Vec<Term> = is_own
        .map(|(number, _)| Term { negated: true, ..numbered(Keyword::Verb, *number) })
        .collect();
    let tests = Vec::from_iter((!is_own.is_empty()).then(|| test(Link::If, is_own)));
    game.actions = vec![Rule {
        tests,
        at: Span::default(),
        body: Body::Block(Grouping::Claim, emitter.phase(respond, true)),
    }];
    for section in [&mut game.events, &mut game.actions] {
        nesting::limit(section, &mut emitter.variables);
        skipping::group(section, 0);
    }
    check_count(emitter.numbering.values().len(), VALUES)?;
    check_count(emitter.messages.len(), "messages")?;
    Ok(emitter.finish(game))
}

fn words(text: &Text) -> Vec<String> {
    let excerpt = text.excerpt();
    let words = excerpt.split(|it: char| !it.is_alphanumeric());
    words.filter(|it| !it.is_empty()).map(String::from).collect()
}

fn own_words(place: &Place) -> Vec<HashSet<String>> {
    let of_hook = |hook| {
        let mut found = HashSet::new();
        Node::Block(hook).walk(&mut |node, _| {
            if let Node::Text(text) = node {
                found.extend(words(text));
            }
        });
        found
    };
    place.hooks.values().map(of_hook).collect()
}

impl<'a> Emitter<'a> {
    /// The place that a block is sure to run in from start to end, if its condition says so.
    fn place_within(&self, condition: &Condition, body: &Block, outer: Option<i32>) -> Option<i32> {
        let terms = if let Condition::All(terms) = condition {
            &terms[..]
        } else {
            std::slice::from_ref(condition)
        };
        let tested = terms.iter().find_map(|term| match term {
            Condition::Is(Expr::Variable(name), values) if name == self.place => {
                match &values[..] {
                    [Expr::Value(place @ Value::Place(_))] => Some(self.numbering.number(place)),
                    _ => None,
                }
            }
            _ => None,
        });
        outer.or(tested.filter(|_| !stores(Node::Block(body), self.place)))
    }

    /// The first of a place's hooks that a message can come from. The passes have cut and joined the
    /// texts, so it is told by having most of the message's words.
    fn hook_of(&self, location: i32, message: &Text) -> Option<usize> {
        let words = Some(words(message)).filter(|_| message.at.is_authors())?;
        let mut hooks = self.own_words.get(usize::try_from(location - 1).ok()?)?.iter();
        hooks.position(|own| 2 * words.iter().filter(|it| own.contains(*it)).count() > words.len())
    }

    /// Of a place's own texts, the longest of its first hook becomes the text of its location.
    fn find_descriptions(&mut self, block: &'a [Statement], here: Option<i32>) {
        for statement in block {
            match (&statement.action, here) {
                (Action::If(condition, body, _) | Action::While(condition, body), _) => {
                    self.find_descriptions(body, self.place_within(condition, body, here));
                }
                (Action::Print(text, _), Some(here))
                    if !text.excerpt().is_empty() && prose::below(text) == prose::lines(text) =>
                {
                    let rank =
                        |it: &Text| Some((Reverse(self.hook_of(here, it)?), it.excerpt().len()));
                    if rank(text) > self.descriptions.get(&here).and_then(|known| rank(known)) {
                        self.descriptions.insert(here, text);
                    }
                }
                _ => {}
            }
        }
    }

    fn events(&mut self, start: &'a [Statement], prepare: &'a [Statement]) -> Vec<Rule> {
        let mut opening = Vec::new();
        for (name, variable) in &self.story.variables {
            let initial = self.numbering.number(&variable.initial).clamp(0, game::HIGHEST);
            if initial != 0 && !variable.scratch {
                let set = term(Keyword::Set, self.variables.get(name), Argument::Number(initial));
                push(&mut opening, set);
            }
        }
        opening.extend(self.phase(start, false));
        let mut events =
            vec![governed(vec![test(Link::If, vec![Term::bare(Keyword::Begin)])], opening)];
        events.extend(self.phase(prepare, true));
        // A location with a text is entered when that is printed.
        for number in (1..=self.story.places.len() as i32)
            .filter(|number| !self.descriptions.contains_key(number))
        {
            let is_there =
                term(Keyword::Eq, self.variables.get(self.place), Argument::Number(number));
            let arrive = Body::Line(vec![numbered(Keyword::Goto, number)]);
            events.push(Rule {
                tests: vec![test(Link::If, vec![is_there])],
                at: Span::default(),
                body: arrive,
            });
        }
        events
    }

    /// The rules of a phase, after those that clear its scratch variables if they may need it.
    fn phase(&mut self, block: &'a [Statement], clears: bool) -> Vec<Rule> {
        let mut read = IndexSet::new();
        for statement in block.iter().filter(|_| clears) {
            Node::Statement(statement).effects(&mut |effect| {
                if let Effect::Reads(Lvalue::Variable(name)) = effect {
                    read.insert(name);
                }
            });
        }
        let mut rules = Vec::new();
        for name in read {
            if self.story.variables.get(name).is_some_and(|it| it.scratch && it.field.is_none()) {
                let clear = term(Keyword::Set, self.variables.get(name), Argument::MISSING);
                push(&mut rules, clear);
            }
        }
        self.block(block, &mut rules);
        rules
    }
}
