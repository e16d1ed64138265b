//! Value-set analysis, and the rewriting that rests on it.
//!
//! This is abstract interpretation: the rules are run on sets of values until a fixpoint. The
//! [`Survey`] holds what is possible anywhere in the story. [`Facts`] hold what is known better at one
//! point: each test narrows a set, each store replaces one, and a routine begins with the join over its
//! calls. One more round then rewrites the rules, and keeps only what can happen.
//!
//! The work stays in proportion to the story. A statement does not go through the members of a large
//! set, and the number of rounds does not depend on how many rules there are.

mod calls;
mod catalogue;
mod conditions;
mod dead;
mod facts;
mod narrowing;
mod operands;
mod statements;
mod stores;
mod summaries;
mod survey;
mod values;
mod world;

use koine_core::story::*;

pub use catalogue::ValueKind;
pub use conditions::negate;
pub use dead::remove_dead;
use facts::Facts;
pub use operands::MustBeConstant;
use statements::Interpreter;
pub use summaries::Summaries;
pub use survey::Survey;

use super::arguments::bind_arguments;

/// After this many rounds, the author's stores are taken to happen whatever tests stand before them.
const CAREFUL_ROUNDS: usize = 10;
/// After this many, whatever can change is taken to be anything.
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

/// As [`simplify`], and makes the operands that `must` picks constant, by a case for each value that
/// they can have there. The cases are tested in turn, so none may change such an operand.
pub fn specialise(story: &mut Story, outside: &Outside, must: MustBeConstant<'_>) {
    rewrite(story, outside, Some(must));
}

/// Finds out what can happen in a story that has no groups and no arguments to `Call`.
pub fn survey<'a>(story: &'a Story, outside: &Outside) -> Survey<'a> {
    fixpoint(story, outside).survey
}

fn fixpoint<'a>(story: &'a Story, outside: &Outside) -> Interpreter<'a> {
    let mut interpreter = Interpreter {
        survey: Survey::beginning(story, outside),
        summaries: Summaries::of(story),
        entries: vec![None; story.routines.len()],
        sorted: Default::default(),
        rewrites: false,
        must_be_constant: None,
        candidates: Vec::new(),
    };
    let dispatches = story.does(|effect| matches!(effect, Effect::Dispatches(..)));
    let run = if dispatches { story.routine_values() } else { Default::default() };
    for routine in story.phases().chain(&outside.routines).chain(&run) {
        interpreter.enter(routine, &Facts::default());
    }
    interpreter.assume_stores(&|operand| match operand {
        Expr::Variable(name) => outside.variables.contains(name),
        _ => matches!(operand, Expr::Value(_) | Expr::Here),
    });
    let callers_first = Vec::from_iter(interpreter.summaries.order.iter().rev().copied());
    // Foreign source may do anything. Without any, a foreign call goes to the writer's own code.
    let rounds = if story.foreign.is_some() { 0 } else { MOST_ROUNDS };
    for round in 0..rounds {
        if round >= CAREFUL_ROUNDS {
            interpreter.assume_stores(&|_| true);
        }
        interpreter.survey.world.grown = false;
        story.roots(&mut |root| {
            if let Node::Text(text) = root {
                interpreter.text(text);
            }
        });
        for body in story.hooks().flat_map(Hooks::values) {
            interpreter.block(body, &mut Some(Facts::default()));
        }
        for &routine in &callers_first {
            let mut entry = interpreter.entries[routine].clone();
            interpreter.block(&story.routines[routine].body, &mut entry);
        }
        interpreter.sorted.get_mut().clear();
        if !interpreter.survey.world.end_round() {
            return interpreter;
        }
    }
    interpreter.survey.world.given_up = true;
    interpreter.entries.fill(Some(Facts::default()));
    interpreter
}

fn rewrite(story: &mut Story, outside: &Outside, must: Option<MustBeConstant<'_>>) {
    story.lower_groups();
    bind_arguments(story);
    let source = story.clone();
    let mut interpreter = fixpoint(&source, outside);
    (interpreter.rewrites, interpreter.must_be_constant) = (true, must);
    interpreter.candidates = source.routines.values().map(|it| interpreter.candidate(it)).collect();
    for (routine, mut entry) in story.routines.values_mut().zip(interpreter.entries.clone()) {
        routine.body = interpreter.block(&routine.body, &mut entry);
    }
    for body in story.hooks_mut().flat_map(Hooks::values_mut) {
        *body = interpreter.block(body, &mut Some(Facts::default()));
    }
    remove_dead(story, outside);
}
