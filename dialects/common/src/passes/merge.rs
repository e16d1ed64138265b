//! Calls without a call statement, for routines too large to copy to each caller.
//!
//! The routines stand one after another in a loop, and one variable says which step is next: 0
//! while statements are running, else the number of an entry or of the point after a call. Steps
//! are numbered in the order of the text, so each `if` lets in just the range of steps it holds.

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_core::story::*;

use super::calls::{CallGraph, reached_from};
use super::edit::{Additions, COUNTER, guard};
use crate::Loss;

/// How deep a routine may be within itself.
const DEEPEST_RECURSION: usize = 12;

/// Leaves no `Call` in `start`, `prepare` and `respond`. Needs [`unroll`](super::unroll) and
/// [`unwind`](super::unwind) first. Value sets say little afterwards, so it comes late.
pub fn merge_calls(story: &mut Story) -> Vec<Loss> {
    let mut additions = Additions::to(story);
    let mut steps = Steps::new(story, &mut additions, Variable::scratch(COUNTER));
    let Turn { start, prepare, respond, .. } = story.turn.clone();
    let mut merged = Vec::new();
    for phase in [start, prepare, respond] {
        merged.push(phase.map(|phase| {
            let routines = reached_from(story, [&phase]);
            if routines.len() == 1 && !steps.recursive.contains(&phase) {
                return phase;
            }
            let (entries, segments) = steps.run(story, &routines, &mut additions, None);
            let mut body = steps.enter(&phase, &entries, &mut additions);
            body.push(segments);
            additions.routine(&format!("whole {phase}"), body)
        }));
    }
    let used = story
        .routines
        .iter()
        .filter(|(name, _)| steps.recursive.contains(*name) && steps.returns.contains_key(*name));
    let loss = |(name, routine): (&RoutineName, &Routine)| {
        Loss::new(
            format!("`{name}` can call itself, which works only {DEEPEST_RECURSION} calls deep"),
            routine.at,
        )
    };
    let losses = used.filter(|(_, routine)| !routine.library).map(loss).collect();
    let mut merged = merged.into_iter();
    [story.turn.start, story.turn.prepare, story.turn.respond] =
        std::array::from_fn(|_| merged.next().flatten());
    additions.finish(story);
    losses
}

/// Rewrites an `Ask` into what leaves the loop and what runs on coming back, given its step.
pub(super) type Suspend<'a> = &'a dyn Fn(&Statement, i32) -> (Block, Block);

pub(super) struct Steps {
    pub next: VariableName,
    /// How the variables of the loop are declared.
    declaration: Variable,
    recursive: IndexSet<RoutineName>,
    /// For each routine the steps to go back to, the latest first.
    returns: HashMap<RoutineName, Vec<VariableName>>,
}

impl Steps {
    pub fn new(story: &Story, additions: &mut Additions, declaration: Variable) -> Steps {
        let graph = CallGraph::of(story);
        let cycles =
            graph.components().into_iter().filter(|component| graph.is_cycle(component)).flatten();
        Steps {
            next: additions.variable("next step", declaration.clone()),
            declaration,
            recursive: cycles
                .filter_map(|position| Some(story.routines.get_index(position)?.0.clone()))
                .collect(),
            returns: HashMap::new(),
        }
    }

    fn returns(&mut self, routine: &RoutineName, additions: &mut Additions) -> &[VariableName] {
        let depth = if self.recursive.contains(routine) { DEEPEST_RECURSION + 1 } else { 1 };
        let variable =
            |_| additions.variable(&format!("after {routine}"), self.declaration.clone());
        self.returns.entry(routine.clone()).or_insert_with(|| (0..depth).map(variable).collect())
    }

    /// Makes the loop run this routine and then end.
    pub fn enter(
        &mut self,
        routine: &RoutineName,
        entries: &HashMap<RoutineName, i32>,
        additions: &mut Additions,
    ) -> Block {
        let back = self.returns(routine, additions)[0].clone();
        vec![
            Statement::set(back, 0),
            Statement::set(&self.next, entries.get(routine).copied().unwrap_or(0)),
        ]
    }

    /// The loop that holds these routines, and the step at which each begins.
    pub fn run(
        &mut self,
        story: &Story,
        routines: &IndexSet<RoutineName>,
        additions: &mut Additions,
        suspend: Option<Suspend<'_>>,
    ) -> (HashMap<RoutineName, i32>, Statement) {
        let bodies =
            || routines.iter().filter_map(|name| Some((name, &story.routines.get(name)?.body)));
        let mut segment =
            Segment { next: self.next.clone(), last: 0, calls: HashMap::new(), suspend };
        for name in routines {
            segment.calls.insert(name.clone(), (0, self.returns(name, additions)[0].clone()));
        }
        // The first round only counts the steps, to learn where each routine begins.
        for (name, body) in bodies() {
            segment.last += 1;
            let entry = segment.last;
            segment.calls.entry(name.clone()).and_modify(|call| call.0 = entry);
            segment.block(body);
        }
        segment.last = 0;
        let mut segments = Block::new();
        for (name, body) in bodies() {
            let copy =
                |to: &VariableName, from: &VariableName| Statement::set(to, Expr::variable(from));
            let stack = &self.returns[name];
            let mut begin = vec![Statement::set(&self.next, 0)];
            begin.extend(stack.windows(2).rev().map(|pair| copy(&pair[1], &pair[0])));
            let mut end = vec![copy(&self.next, stack.get(1).unwrap_or(&stack[0]))];
            end.extend(stack[1..].windows(2).map(|pair| copy(&pair[0], &pair[1])));
            // Past the depth that is kept, the phase ends.
            end.extend(stack[1..].last().map(|oldest| Statement::set(oldest, 0)));

            segment.last += 1;
            let entry = segment.last;
            let inner = segment.block(body);
            let whole = match segment.last == entry {
                true => [begin, body.clone(), end].concat(),
                false => [
                    vec![Statement::when(segment.is(entry), begin)],
                    inner,
                    vec![Statement::when(segment.is(0), end)],
                ]
                .concat(),
            };
            segments.push(Statement::when(segment.since(entry), whole));
        }
        let entries = segment.calls.into_iter().map(|(name, (entry, _))| (name, entry)).collect();
        (entries, Action::While(Expr::variable(&self.next).is_positive(), segments).into())
    }
}

struct Segment<'a> {
    next: VariableName,
    /// The highest step so far.
    last: i32,
    /// For each routine in the loop, its entry and where a caller leaves the step to go back to.
    calls: HashMap<RoutineName, (i32, VariableName)>,
    suspend: Option<Suspend<'a>>,
}

impl Segment<'_> {
    fn is(&self, step: i32) -> Condition {
        Expr::variable(&self.next).is(step)
    }

    /// The next step is `first`, or a later one that has been numbered so far.
    fn since(&self, first: i32) -> Condition {
        let next = || Expr::variable(&self.next);
        match self.last - first {
            ..0 => Condition::NEVER,
            0 => self.is(first),
            _ => Condition::Greater(next(), (first - 1).into())
                .and(Condition::Less(next(), (self.last + 1).into())),
        }
    }

    fn block(&mut self, block: &Block) -> Block {
        let (mut out, mut run) = (Block::new(), Block::new());
        for statement in block {
            let first = self.last + 1;
            let entered = |segment: &Self, condition: &Condition| {
                segment.is(0).and(condition.clone()).or(segment.since(first))
            };
            let resumable = match (&statement.action, self.suspend) {
                (Action::Call(name, _), _) if self.calls.contains_key(name) => {
                    let (entry, back) = &self.calls[name];
                    run.extend([Statement::set(back, first), Statement::set(&self.next, *entry)]);
                    self.last = first;
                    Action::If(self.is(first), vec![Statement::set(&self.next, 0)], Vec::new())
                }
                (Action::Ask(..), Some(suspend)) => {
                    let (leave, mut come_back) = suspend(statement, first);
                    run.extend(leave);
                    come_back.push(Statement::set(&self.next, 0));
                    self.last = first;
                    Action::If(self.is(first), come_back, Vec::new())
                }
                (Action::If(condition, then, otherwise), _) => {
                    let then = self.block(then);
                    Action::If(entered(self, condition), then, self.block(otherwise))
                }
                (Action::While(condition, body), _) => {
                    let body = self.block(body);
                    Action::While(entered(self, condition), body)
                }
                _ => Action::Return,
            };
            if self.last < first {
                run.push(statement.clone());
                continue;
            }
            out.extend((!run.is_empty()).then(|| guard(self.is(0), std::mem::take(&mut run))));
            out.push(resumable.at(statement.at));
        }
        out.extend((!run.is_empty()).then(|| guard(self.is(0), run)));
        out
    }
}
