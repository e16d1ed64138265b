//! Calls without a call statement, for routines too large to copy to each caller.
//!
//! The routines stand one after another in a dispatch loop. One variable is its program counter: 0
//! while statements are running, else the step to go to, which is a routine's entry or the point after
//! a call. Steps are numbered in the order of the text, so the steps inside an `if` are one range, and
//! its condition is widened to let that range in.

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_common::Loss;
use koine_common::passes::edit::{Additions, COUNTER, guard};
use koine_core::story::*;

/// How deep a routine may be within itself.
const DEEPEST_RECURSION: usize = 12;

/// Leaves no `Call` in `start`, `prepare` and `respond`. Needs `unroll` and `unwind` first.
/// `simplify` can tell little about the result, so this comes late.
pub fn merge_calls(story: &mut Story) -> Vec<Loss> {
    let mut additions = Additions::to(story);
    let graph = CallGraph::of(story);
    let next = additions.scratch("next step", COUNTER);
    let mut steps = Steps { next, recursive: graph.recursive(), returns: HashMap::new() };
    let Turn { start, prepare, respond, .. } = story.turn.clone();
    let merged = [start, prepare, respond].map(|phase| {
        let phase = phase?;
        let routines = graph.reached_from(&[&phase]);
        if routines.len() == 1 && !steps.recursive.contains(&phase) {
            return Some(phase);
        }
        let body = steps.run(story, &phase, &routines, &mut additions);
        Some(additions.routine(&format!("whole {phase}"), body))
    });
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
    [story.turn.start, story.turn.prepare, story.turn.respond] = merged;
    additions.finish(story);
    losses
}

struct Steps {
    /// The program counter.
    next: VariableName,
    recursive: IndexSet<RoutineName>,
    /// Each routine's stack of return addresses, the latest first.
    returns: HashMap<RoutineName, Vec<VariableName>>,
}

impl Steps {
    fn returns(&mut self, routine: &RoutineName, additions: &mut Additions) -> &[VariableName] {
        let depth = if self.recursive.contains(routine) { DEEPEST_RECURSION + 1 } else { 1 };
        let variable = |_| additions.scratch(&format!("after {routine}"), COUNTER);
        self.returns.entry(routine.clone()).or_insert_with(|| (0..depth).map(variable).collect())
    }

    /// Runs `first` in a loop that holds these routines.
    fn run(
        &mut self,
        story: &Story,
        first: &RoutineName,
        routines: &IndexSet<RoutineName>,
        additions: &mut Additions,
    ) -> Block {
        let bodies =
            || routines.iter().filter_map(|name| Some((name, &story.routines.get(name)?.body)));
        let mut segment = Segment { next: self.next.clone(), last: 0, calls: HashMap::new() };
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
        let entry = segment.calls.get(first).map_or(0, |(entry, _)| *entry);
        vec![
            Statement::set(&self.returns(first, additions)[0], 0),
            Statement::set(&self.next, entry),
            Action::While(Expr::variable(&self.next).is_positive(), segments).into(),
        ]
    }
}

struct Segment {
    next: VariableName,
    /// The highest step so far.
    last: i32,
    /// For each routine in the loop, its entry and where a caller leaves the step to go back to.
    calls: HashMap<RoutineName, (i32, VariableName)>,
}

impl Segment {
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
            let resumable = match &statement.action {
                Action::Call(name, _) if self.calls.contains_key(name) => {
                    let (entry, back) = &self.calls[name];
                    run.extend([Statement::set(back, first), Statement::set(&self.next, *entry)]);
                    self.last = first;
                    Action::If(self.is(first), vec![Statement::set(&self.next, 0)], Vec::new())
                }
                Action::If(condition, then, otherwise) => {
                    let then = self.block(then);
                    Action::If(entered(self, condition), then, self.block(otherwise))
                }
                Action::While(condition, body) => {
                    let body = self.block(body);
                    Action::While(entered(self, condition), body)
                }
                // It holds no step, so it is copied as it is below.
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
