//! Finding out at run time whether a command makes sense, without carrying it out.
//!
//! The probe is a dry run: a copy of the rules that prints nothing and stops where they would first
//! change the world. It leaves a [`Relevance`] in a variable.

mod copy;
mod drops;
mod guards;

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use koine_common::passes::edit::{Additions, COUNTER, counts, rolls};
use koine_core::story::*;

use self::drops::worth_dropping;
use self::guards::{
    Specificity, leaves, reads_command, silent_refusal, specificity, tests_command, tests_world,
};

/// How much comes of a command, from least to most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relevance {
    /// It only puts something down.
    Drops = 1,
    /// The library reports on the world.
    Reports,
    /// The author has words for it, perhaps the same for every object.
    Remarks,
    /// It changes something, or the author has thought of this very command.
    Matters,
}

pub struct Probe {
    pub routine: RoutineName,
    pub relevance: VariableName,
    /// Set when a command fails because the hands are full.
    pub crowded: VariableName,
    /// The temporaries that it may leave set.
    pub clobbered: IndexSet<VariableName>,
    /// For each lasting variable that changes whatever the command, such as a clock: the probe's copy.
    pub shadows: IndexMap<VariableName, VariableName>,
}

/// What the conditions and guards before a statement say about when it runs.
#[derive(Clone, Copy)]
struct Context {
    /// It runs because of the command, and not in every turn.
    is_commanded: bool,
    specificity: Specificity,
    /// It runs only in some states of the world.
    is_situated: bool,
    /// A guard before it has turned other commands away.
    is_guarded: bool,
}

/// Whether the effect counts as a change wherever it occurs. A variable counts only if it lasts.
fn changes_world(effect: Effect<'_>) -> bool {
    match effect {
        Effect::Writes(Lvalue::Variable(_) | Lvalue::Offers | Lvalue::Discourse, _) => false,
        Effect::Writes(..) | Effect::Rolls | Effect::Asks | Effect::Jumps(Jump::End) => true,
        Effect::Reads(_) | Effect::Scans(_) | Effect::Prints | Effect::Includes => false,
        Effect::Calls(_) | Effect::Dispatches(..) | Effect::Controls => false,
        Effect::Jumps(Jump::Return | Jump::Stop | Jump::Fail) | Effect::Unknown => false,
    }
}

fn is_change(story: &Story, action: &Action) -> bool {
    let is_lasting = |name| story.variables.get(name).is_some_and(|it| !it.scratch);
    action.does(changes_world) || action.target().is_some_and(is_lasting)
}

/// Adds the probe of `respond`.
pub fn add(story: &mut Story, respond: &RoutineName) -> Probe {
    let mut additions = Additions::to(story);
    let names =
        story.routines.keys().map(|it| (it.clone(), additions.name(&format!("try {it}")).into()));
    let names: HashMap<RoutineName, RoutineName> = names.collect();
    let mut copier = Copier {
        story,
        relevance: additions.scratch("sense", COUNTER),
        crowded: additions.scratch("hands are full", Kind::Flag),
        worth_dropping: worth_dropping(story),
        choosing: CallGraph::of(story).reaching(|body| reads_command(story, body)),
        targets: story.routine_values(),
        names: &names,
        clobbered: IndexSet::new(),
        shadows: IndexMap::new(),
        additions,
    };
    let library = story.routines.values().filter(|routine| routine.library);
    let every_turn: HashSet<_> = library.flat_map(|it| Node::Block(&it.body).callees()).collect();
    let exits = story.places.values().flat_map(|place| place.exits.values());
    let exits: HashSet<&Value> = exits.collect();
    let mut routines = Vec::new();
    for (name, routine) in &story.routines {
        let context = Context {
            is_commanded: routine.library || !every_turn.contains(name),
            specificity: if exits.contains(&Value::Routine(name.clone())) {
                Specificity::Words
            } else {
                Specificity::Any
            },
            is_situated: false,
            is_guarded: false,
        };
        let body = copier.block(&routine.body, context);
        copier.clobbered.extend(routine.parameters.iter().cloned());
        let copy = Routine { parameters: routine.parameters.clone(), ..Routine::library(body) };
        routines.push((names[name].clone(), copy));
    }
    let mut hooks: Vec<Hooks> = Vec::new();
    for (index, own) in story.hooks().enumerate() {
        let is_place = index < story.places.len();
        let is_thing = !is_place && index < story.places.len() + story.things.len();
        let specificity = if is_thing { Specificity::Words } else { Specificity::Any };
        let chooses = |node| {
            matches!(node, Node::Statement(Statement { action: Action::If(test, ..), .. })
                if tests_command(story, test))
        };
        let copy = |(name, body)| {
            let is_commanded = !(is_place && Node::Block(body).any(&chooses));
            let context =
                Context { is_commanded, specificity, is_situated: is_place, is_guarded: false };
            (hook_name(name), copier.block(body, context))
        };
        hooks.push(own.iter().map(copy).collect());
    }

    let Copier { relevance, crowded, mut clobbered, shadows, mut additions, .. } = copier;
    let bodies = hooks.iter_mut().flat_map(Hooks::values_mut);
    for body in bodies.chain(routines.iter_mut().map(|(_, routine)| &mut routine.body)) {
        NodeMut::Block(body).rewrite(&mut |node| {
            if let NodeMut::Expr(Expr::Variable(name)) = node
                && let Some(shadow) = shadows.get(name)
            {
                name.clone_from(shadow);
            }
        });
    }
    routines.into_iter().for_each(|(name, routine)| additions.define(name, routine));
    clobbered.retain(|name| story.variables.get(name).is_some_and(|it| it.scratch));
    story.hooks_mut().zip(hooks).for_each(|(own, copies)| own.extend(copies));
    additions.finish(story);
    let routine = names.get(respond).unwrap_or(respond).clone();
    Probe { routine, relevance, crowded, clobbered, shadows }
}

fn hook_name(name: &HookName) -> HookName {
    format!("try {name}").into()
}

struct Copier<'a> {
    story: &'a Story,
    relevance: VariableName,
    crowded: VariableName,
    worth_dropping: Vec<Expr>,
    /// The routines that look at the command, or call one that does.
    choosing: IndexSet<RoutineName>,
    /// The routines that `Run` may call.
    targets: IndexSet<RoutineName>,
    names: &'a HashMap<RoutineName, RoutineName>,
    clobbered: IndexSet<VariableName>,
    shadows: IndexMap<VariableName, VariableName>,
    additions: Additions,
}
