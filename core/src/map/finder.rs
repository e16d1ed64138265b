//! Walks the exits and rules, and notes each move of the player or of a thing with its cases.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::Way;
use super::cases::{Case, Cases, Noun, Trigger, assume, constant, place_of};
use super::homes::{Destination, Homes};
use super::wording::Wording;
use crate::limits;
use crate::story::*;

/// What is known of a statement from what is around it.
#[derive(Clone)]
struct Context<'a> {
    cases: Cases<'a>,
    is_conditional: bool,
    depth: usize,
}

struct Finder<'a> {
    story: &'a Story,
    /// The case, the place that it leads to, and whether it is fixed.
    found: IndexSet<(Case<'a>, usize, bool)>,
    moves: Vec<(usize, Destination)>,
    visited: HashSet<(&'a RoutineName, Case<'a>)>,
    /// The routines that do something which [`matters`].
    leading: IndexSet<RoutineName>,
}

/// Every way, perhaps more than once. One that has no place comes from just past the last.
pub fn ways(story: &Story, start: usize) -> Vec<Way> {
    let leading = CallGraph::of(story).reaching(|body| body.does(matters));
    let mut finder = Finder {
        story,
        found: IndexSet::new(),
        moves: Vec::new(),
        visited: HashSet::new(),
        leading,
    };
    finder.search();
    // A place with no label and no exits is at most passed through, as a blank screen.
    let is_blank = |place: &Place| place.exits.is_empty() && place.label.excerpt().is_empty();
    let targets = finder.found.iter().map(|(_, to, _)| *to);
    let entered = targets.filter(|&to| !is_blank(&story.places[to])).chain([start]).collect();
    let (homes, wording) = (Homes::of(story, &finder.moves, entered), Wording::of(story));
    let mut ways = Vec::new();
    for &(ref case, to, is_fixed) in &finder.found {
        let mut places = homes.places(case);
        if places.is_empty() {
            places.push(story.places.len());
        }
        let way = |from| Way { from, to, means: wording.means(case, [from, to]), is_fixed };
        ways.extend(places.into_iter().map(way));
    }
    ways
}

/// Whether it leads to a place that it names, or moves a thing that it names.
fn matters(effect: Effect<'_>) -> bool {
    matches!(
        effect,
        Effect::Writes(Lvalue::Here | Lvalue::Exit(..), NewValue::Of(Expr::Value(_)))
            | Effect::Writes(Lvalue::Holder(Expr::Value(_)), _)
    )
}

impl<'a> Context<'a> {
    fn of(case: Case<'a>) -> Context<'a> {
        Context { cases: [case].into(), is_conditional: false, depth: 0 }
    }

    fn with(&self, change: impl Fn(&mut Case<'a>)) -> Context<'a> {
        let changed = |case: &Case<'a>| {
            let mut case = case.clone();
            change(&mut case);
            case
        };
        Context { cases: self.cases.iter().map(changed).collect(), ..*self }
    }
}

impl<'a> Finder<'a> {
    fn search(&mut self) {
        let story = self.story;
        for (from, place) in story.places.values().enumerate() {
            let here = Context::of(Case { place: Some(from), ..Case::default() });
            let exits = place.exits.iter().map(|(name, target)| (Trigger::Direction(name), target));
            for (trigger, target) in exits.chain([(Trigger::Unknown, &place.other_exits)]) {
                let leaving = here.with(|case| case.trigger = trigger);
                match target {
                    Value::Routine(name) => self.call(name, &leaving),
                    // A door names the places on its two sides.
                    Value::Thing(door) if let Some(door) = story.things.get(door) => {
                        let sides = door.properties.values();
                        let beyond = sides.filter(|side| place_of(story, side) != Some(from));
                        beyond.for_each(|side| self.add(&leaving, side, true));
                    }
                    target => self.add(&leaving, target, true),
                }
            }
            place.hooks.values().for_each(|hook| self.block(hook, &here));
        }
        for (name, thing) in &story.things {
            let case = Case { noun: Some(Noun::Thing(name)), ..Case::default() };
            let near = Context::of(case.needing(story, name, true));
            thing.hooks.values().for_each(|hook| self.block(hook, &near));
        }
        for (name, verb) in &story.verbs {
            let trigger = Trigger::of_verb(story, name);
            let asked = Context::of(Case { trigger, ..Case::default() });
            verb.hooks.values().for_each(|hook| self.block(hook, &asked));
        }
        let phases = [&story.turn.prepare, &story.turn.respond].into_iter().flatten();
        phases.for_each(|name| self.call(name, &Context::of(Case::default())));
    }

    fn call(&mut self, name: &'a RoutineName, context: &Context<'a>) {
        if let Some(routine) = self.story.routines.get(name)
            && self.leading.contains(name)
            && context.depth < limits::NESTING
        {
            let mut context = context.clone();
            context.cases.retain(|case| self.visited.insert((name, case.clone())));
            if !context.cases.is_empty() {
                self.block(&routine.body, &context);
            }
        }
    }

    fn block(&mut self, block: &'a Block, context: &Context<'a>) {
        self.statements(block, context, Action::jumps);
    }

    /// After a test whose block ends in an action that `leaves`, the test is known to have failed.
    fn statements(&mut self, block: &'a Block, context: &Context<'a>, leaves: fn(&Action) -> bool) {
        let story = self.story;
        let mut context = Context { depth: context.depth + 1, ..context.clone() };
        for statement in block {
            match &statement.action {
                Action::If(test, then, otherwise) => {
                    for (holds, body) in [(true, then), (false, otherwise)] {
                        if Node::Block(body).does(|effect| self.leads(effect)) {
                            let cases = assume(story, test, holds, &context.cases);
                            self.block(body, &Context { cases, is_conditional: true, ..context });
                        }
                    }
                    if then.last().is_some_and(|last| leaves(&last.action)) {
                        context.cases = assume(story, test, false, &context.cases);
                    }
                }
                Action::Group(Grouping::First, body) => self.statements(body, &context, |action| {
                    action.jumps() || matches!(action, Action::Step(Verdict::Acted, _))
                }),
                Action::Offer(text, button, body) => {
                    let trigger = Trigger::Link(text, *button);
                    self.block(body, &context.with(|case| case.trigger = trigger));
                }
                action => {
                    action.own_effects(|effect| self.follow(effect, &mut context));
                    Node::Statement(statement).children(&mut |node| {
                        if let Node::Block(body) = node {
                            self.block(body, &context);
                        }
                    });
                }
            }
        }
    }

    fn leads(&self, effect: Effect<'_>) -> bool {
        matters(effect) || matches!(effect, Effect::Calls(name) if self.leading.contains(name))
    }

    fn follow(&mut self, effect: Effect<'a>, context: &mut Context<'a>) {
        let story = self.story;
        match effect {
            Effect::Calls(name) => self.call(name, context),
            Effect::Writes(Lvalue::Here, NewValue::Of(Expr::Value(target))) => {
                let is_link = |case: &Case<'_>| matches!(case.trigger, Trigger::Link(..));
                let is_fixed = !context.is_conditional && context.cases.iter().all(is_link);
                self.add(context, target, is_fixed);
                let place = place_of(story, target);
                *context = context.with(|case| (case.place, case.needs) = (place, Vec::new()));
            }
            Effect::Writes(Lvalue::Exit(from, way), NewValue::Of(Expr::Value(target))) => {
                let from = constant(from).and_then(|from| place_of(story, from));
                let opened = context.with(|case| {
                    case.place = from.or(case.place);
                    case.trigger = match constant(way) {
                        Some(Value::Direction(name)) => Trigger::Direction(name),
                        _ => Trigger::Unknown,
                    };
                });
                self.add(&opened, target, false);
            }
            Effect::Writes(Lvalue::Holder(thing), holder) => self.put(thing, holder, context),
            _ => {}
        }
    }

    fn add(&mut self, context: &Context<'a>, target: &Value, is_fixed: bool) {
        if let Some(to) = place_of(self.story, target) {
            self.found.extend(context.cases.iter().map(|case| (case.clone(), to, is_fixed)));
        }
    }

    fn put(&mut self, thing: &Expr, holder: NewValue<'_>, context: &Context<'a>) {
        let story = self.story;
        let index = |thing: &Expr| match constant(thing)? {
            Value::Thing(name) => story.things.get_index_of(name),
            _ => None,
        };
        let Some(thing) = index(thing) else { return };
        let with = |other| Some(index(other).map_or(Destination::Anywhere, Destination::With));
        for case in &context.cases {
            let destination = match holder {
                NewValue::Of(Expr::Value(holder)) => Destination::of(story, holder),
                NewValue::Of(Expr::Here) => Some(Destination::here(story, case)),
                NewValue::Of(Expr::Holder(other)) => with(other),
                NewValue::HolderOf(other) => with(other),
                _ => Some(Destination::Anywhere),
            };
            self.moves.extend(destination.map(|destination| (thing, destination)));
        }
    }
}
