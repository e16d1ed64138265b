//! `Return`, `Stop` and `Attempt` as a variable that the statements after them test.

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_core::story::*;

use super::edit::{Additions, blocks, guard, returns};
use super::flow::negate;
use super::hooks::lower_hooks;

const RUNNING: i32 = 0;
const RETURNING: i32 = 1;
const STOPPING: i32 = 2;
/// With no more early returns than this in a block, each becomes an `else`.
const MOST_ELSES: usize = 2;

/// Which `Stop`s a target can keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stops {
    /// Those that can only leave the whole phase.
    KeepOutermost,
    /// None.
    Remove,
}

/// Removes `Return`, `Attempt` and the `Stop`s that must go, and with them the hooks.
/// A `Stop` in a routine that a text calls ends only that routine, so lower such texts first.
pub fn unwind(story: &mut Story, stops: Stops) {
    story.lower_groups();
    lower_hooks(story);
    let mut attempted = Vec::new();
    story.walk(&mut |node, _| {
        if let Node::Statement(Statement { action: Action::Attempt(body), .. }) = node {
            attempted.extend(Node::Block(body).callees());
        }
    });
    let attempted = CallGraph::of(story).reached_from(&attempted);
    let mut additions = Additions::to(story);
    let is_attempted = |name: &RoutineName| stops == Stops::Remove || attempted.contains(name);
    let mut unwinder = Unwinder {
        leaving: additions.scratch("is leaving", Kind::Number { min: RUNNING, max: STOPPING }),
        stopping: stopping(story, &is_attempted),
        is_attempted: false,
        additions,
    };
    for (name, routine) in &mut story.routines {
        unwinder.is_attempted = is_attempted(name);
        routine.body = unwinder.routine(std::mem::take(&mut routine.body));
    }
    unwinder.additions.finish(story);
}

/// The routines that a `Stop` which is to be removed can come out of.
fn stopping(story: &Story, is_attempted: &dyn Fn(&RoutineName) -> bool) -> IndexSet<RoutineName> {
    let mut found = IndexSet::new();
    let mut callers: HashMap<&RoutineName, Vec<&RoutineName>> = HashMap::new();
    for (name, routine) in &story.routines {
        let mut blocks_left = vec![&routine.body];
        while let Some(block) = blocks_left.pop() {
            for statement in block {
                match &statement.action {
                    Action::Stop if is_attempted(name) => found.extend([name.clone()]),
                    Action::Call(callee, _) => callers.entry(callee).or_default().push(name),
                    Action::Attempt(_) | Action::Offer(..) => {}
                    _ => blocks_left.extend(blocks(statement)),
                }
            }
        }
    }
    let mut next = 0;
    while let Some(callee) = found.get_index(next) {
        found.extend(callers.remove(callee).into_iter().flatten().cloned());
        next += 1;
    }
    found
}

/// How control may have left a piece of code.
#[derive(Clone, Copy, Default)]
struct Exits {
    returns: bool,
    stops: bool,
}

impl Exits {
    fn any(self) -> bool {
        self.returns || self.stops
    }

    fn add(&mut self, other: Exits) {
        *self = Exits { returns: self.returns || other.returns, stops: self.stops || other.stops };
    }
}

struct Unwinder {
    leaving: VariableName,
    /// The routines that may come back with the variable at `STOPPING`.
    stopping: IndexSet<RoutineName>,
    /// Whether a `Stop` here may have to end at an `Attempt`.
    is_attempted: bool,
    additions: Additions,
}

impl Unwinder {
    fn is(&self, state: i32) -> Condition {
        Expr::variable(&self.leaving).is(state)
    }

    fn unless_left(&self, can_leave: bool, condition: Condition) -> Condition {
        if can_leave { self.is(RUNNING).and(condition) } else { condition }
    }

    /// Goes back to running from `state`. `or_other` says whether the other state is possible.
    fn resume(&self, state: i32, or_other: bool) -> Statement {
        let resume = Statement::set(&self.leaving, RUNNING);
        if or_other { Statement::when(self.is(state), vec![resume]) } else { resume }
    }

    fn routine(&mut self, body: Block) -> Block {
        let (mut body, exits) = self.block(body, true);
        body.extend(exits.returns.then(|| self.resume(RETURNING, exits.stops)));
        body
    }

    /// `is_last` says that nothing of the routine follows the block.
    fn block(&mut self, mut block: Block, is_last: bool) -> (Block, Exits) {
        if is_last {
            returns_to_else(&mut block);
        }
        let (mut out, mut run, mut exits) = (Block::new(), Block::new(), Exits::default());
        let mut rest = block.into_iter();
        while let Some(statement) = rest.next() {
            let leaves = self.statement(statement, is_last && rest.len() == 0, &mut run);
            if leaves.any() || rest.len() == 0 {
                match std::mem::take(&mut run) {
                    run if exits.any() && !run.is_empty() => out.push(guard(self.is(RUNNING), run)),
                    run => out.extend(run),
                }
                exits.add(leaves);
            }
        }
        (out, exits)
    }

    fn statement(&mut self, statement: Statement, is_last: bool, out: &mut Block) -> Exits {
        let mut exits = Exits::default();
        let mut inner = |unwinder: &mut Self, block, is_last| {
            let (block, more) = unwinder.block(block, is_last);
            exits.add(more);
            (block, more.any())
        };
        let action = match statement.action {
            Action::Return if is_last => return exits,
            Action::Return => {
                exits.returns = true;
                Action::Set(self.leaving.clone(), RETURNING.into())
            }
            Action::Stop if self.is_attempted => {
                exits.stops = true;
                Action::Set(self.leaving.clone(), STOPPING.into())
            }
            Action::Call(name, arguments) => {
                exits.stops = self.stopping.contains(&name);
                Action::Call(name, arguments)
            }
            Action::If(condition, then, otherwise) => {
                match (inner(self, then, is_last).0, inner(self, otherwise, is_last).0) {
                    (then, otherwise) if then.is_empty() => {
                        Action::If(negate(condition), otherwise, then)
                    }
                    (then, otherwise) => Action::If(condition, then, otherwise),
                }
            }
            Action::While(condition, body) => {
                let (body, leaves) = inner(self, body, false);
                Action::While(self.unless_left(leaves, condition), body)
            }
            Action::ForEach(variable, members, condition, body) => {
                let (mut body, leaves) = inner(self, body, false);
                let condition = self.unless_left(leaves, condition);
                if leaves {
                    // A loop that is left early keeps its variable, but this one runs to its end.
                    let kind =
                        if members == Members::Things { Kind::Thing } else { Kind::Reference };
                    let kept = self.additions.temporary("last member", kind, 0);
                    let copy = |to, from| {
                        let copy = Statement::set(to, Expr::variable(from));
                        Statement::when(!self.is(RUNNING), vec![copy])
                    };
                    body.push(copy(&kept, &variable));
                    let restore = copy(&variable, &kept);
                    out.push(Action::ForEach(variable, members, condition, body).at(statement.at));
                    out.push(restore);
                    return exits;
                }
                Action::ForEach(variable, members, condition, body)
            }
            Action::Attempt(body) => {
                let outer = std::mem::replace(&mut self.is_attempted, true);
                out.extend(inner(self, body, false).0);
                self.is_attempted = outer;
                out.extend(exits.stops.then(|| self.resume(STOPPING, exits.returns)));
                return Exits { stops: false, ..exits };
            }
            Action::Offer(label, button, body) => Action::Offer(label, button, self.routine(body)),
            Action::Foreign(call) => {
                Action::Foreign(ForeignCall { rest: inner(self, call.rest, is_last).0, ..call })
            }
            action => action,
        };
        out.push(action.at(statement.at));
        exits
    }
}

/// Turns `if c { …; return } rest` into `if c { … } else { rest }`, where there are few such.
fn returns_to_else(block: &mut Block) {
    let returns = |statement: &Statement| returns(Node::Statement(statement));
    let Some(first) = block.iter().position(returns) else { return };
    if block.iter().filter(|statement| returns(statement)).count() <= MOST_ELSES
        && let Action::If(_, then, _) = &block[first].action
        && then.last().is_some_and(|last| last.action == Action::Return)
    {
        let rest = block.split_off(first + 1);
        if let Action::If(_, _, otherwise) = &mut block[first].action {
            otherwise.extend(rest);
        }
    }
}
