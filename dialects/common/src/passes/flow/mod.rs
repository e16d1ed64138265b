//! Value-set analysis, and the rewriting that rests on it.
//!
//! The rules are run on sets of values, round after round, until nothing new is found possible.
//! Within a rule each test narrows the sets and each store replaces one; a routine begins with what
//! holds at all its calls. One more round then writes down only what can happen.

mod conditions;
mod dead;
mod facts;
mod operands;
mod statements;
mod survey;
mod values;

use koine_core::story::*;

pub use conditions::negate;
pub use dead::remove_dead;
use facts::{Effects, Facts};
use operands::MustBeConstant;
pub use operands::Slot;
use statements::Walker;
pub use survey::Survey;

use super::calls::{bind_arguments, hooks, routine_values};
use super::edit::{mentions, phases};

/// After this many rounds, whatever can change is taken to be anything.
const MOST_ROUNDS: usize = 40;

/// What a writer's own code does with the story, beyond running its [`Turn`].
#[derive(Clone, Debug, Default)]
pub struct Outside {
    /// Routines that it calls.
    pub routines: Vec<RoutineName>,
    /// Variables that it reads or stores.
    pub variables: Vec<VariableName>,
}

/// Folds constants, and removes what cannot happen or is never used.
pub fn simplify(story: &mut Story, outside: &Outside) {
    rewrite(story, outside, None);
}

/// Makes operands constant where `must` says so, by a case for each value they can have there.
pub fn expand(story: &mut Story, outside: &Outside, must: MustBeConstant<'_>) {
    simplify(story, outside);
    operands::name_operands(story, must);
    rewrite(story, outside, Some(must));
}

/// Finds out what can happen in a story that has no groups and no arguments to `Call`.
pub fn survey<'a>(story: &'a Story, outside: &Outside) -> Survey<'a> {
    settle(story, outside).survey
}

fn settle<'a>(story: &'a Story, outside: &Outside) -> Walker<'a> {
    let mut walker = Walker {
        survey: Survey::beginning(story, outside),
        effects: Effects::of(story),
        entries: Default::default(),
        must_be_constant: None,
        folds_calls: false,
        tried: 0,
    };
    let does = |test: fn(&Action) -> bool| {
        mentions(
            story,
            &|node| matches!(node, Node::Statement(statement) if test(&statement.action)),
        )
    };
    let run = if does(|action| matches!(action, Action::Run(..))) {
        routine_values(story)
    } else {
        Default::default()
    };
    for routine in phases(story).chain(&outside.routines).chain(&run) {
        walker.enter(routine, &Facts::default());
    }
    // Foreign source may do anything. Without any, a foreign call goes to the writer's own code.
    let rounds = if story.foreign.is_some() { 0 } else { MOST_ROUNDS };
    for _ in 0..rounds {
        walker.survey.grown = false;
        story.roots(&mut |root| {
            if let Node::Text(text) = root {
                walker.text(text);
            }
        });
        for (.., body) in hooks(story) {
            walker.block(body, &mut Some(Facts::default()));
        }
        let mut next = 0;
        while let Some((&routine, facts)) = walker.entries.get_index(next) {
            walker.block(&story.routines[routine].body, &mut Some(facts.clone()));
            next += 1;
        }
        if !walker.survey.grown {
            return walker;
        }
    }
    walker.survey.given_up = true;
    walker.entries = (0..story.routines.len()).map(|routine| (routine, Facts::default())).collect();
    walker
}

fn rewrite(story: &mut Story, outside: &Outside, must: Option<MustBeConstant<'_>>) {
    story.lower_groups();
    bind_arguments(story);
    let source = story.clone();
    let mut walker = settle(&source, outside);
    walker.must_be_constant = must;
    walker.folds_calls = true;
    let entries = walker.entries.clone();
    for (position, routine) in story.routines.values_mut().enumerate() {
        routine.body = walker.block(&routine.body, &mut entries.get(&position).cloned());
    }
    let places = story.places.values_mut().map(|place| &mut place.hooks);
    let things = story.things.values_mut().map(|thing| &mut thing.hooks);
    for hooks in places.chain(things).chain(story.verbs.values_mut().map(|verb| &mut verb.hooks)) {
        hooks.values_mut().for_each(|body| *body = walker.block(body, &mut Some(Facts::default())));
    }
    remove_dead(story, outside);
}
