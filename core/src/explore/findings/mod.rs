//! Reads the report off the graph of the last pass.

mod dead_ends;
mod replay;
mod routes;
mod unreached;

use std::cell::OnceCell;

use super::Context;
use super::graph::{Backwards, Edge, Graph, NO_WAY, Node, START};
use super::keys::Awaits;
use super::report::*;
use super::step::{Change, Coverage, FOREIGN, Input, Step, Stepper};
use crate::compile::ids::{Class, Id};
use crate::machine::state::{Dice, State};
use crate::{Machine, Session, Setup};
use routes::{Finish, Route};

/// A finished pass. The graph has no inputs on its edges, so the stepper finds those again.
struct Explored<'a> {
    context: Context<'a>,
    graph: &'a Graph,
    stepper: Stepper<'a>,
    backwards: OnceCell<Backwards>,
}

/// All of the report but the counts of steps, which span the passes.
pub fn report<'a>(context: Context<'a>, graph: &'a Graph, stepper: Stepper<'a>) -> Report {
    let (machine, totals) = (context.machine, stepper.totals());
    let mut report = Report {
        limit: totals.limit,
        assumed: stepper.has_omitted_drops(),
        states: graph.len(),
        faults: totals.faults.values().cloned().collect(),
        ..Report::default()
    };
    if report.limit.is_none() {
        report.unreached_places = unreached::places(machine, stepper.coverage());
        report.unreached_texts = unreached::texts(machine, stepper.coverage());
    }
    let mut explored = Explored { context, graph, stepper, backwards: OnceCell::new() };

    let mut targets = Vec::new();
    for node in graph.nodes() {
        let &Awaits::Nothing(at, ref result) = explored.awaits(node) else { continue };
        let (result, mut path) = (result.as_deref().map(Into::into), graph.path_to(node));
        path.pop();
        let walkthrough = explored.walkthrough(&path, Finish::Ending(node), |game| {
            let position = State::of(game).map(|state| machine.position(&state.thread));
            game.frame().ended() && position == Some(at)
        });
        report.endings.push(Ending { at, result, walkthrough });
        targets.push(node);
    }
    if let Some(goal) = context.goal {
        targets = graph.nodes_with(Edge::prints_goal);
        report.goal_found = !targets.is_empty();
        report.goal = targets.first().and_then(|&nearest| {
            let prints_it = |game: &Session| goal.is_in(&game.frame().text());
            explored.walkthrough(&graph.path_to(nearest), Finish::Goal, prints_it)
        });
    }
    if report.limit.is_none() {
        for (suspect, trap) in explored.dead_ends(&explored.distances(targets)) {
            let finish = Finish::Trap(&trap.examples);
            let walkthrough =
                explored.walkthrough(&trap.path, finish, |game| !game.frame().ended());
            let (at, cause) = suspect.describe(machine);
            report.dead_ends.push(DeadEnd { at, cause, walkthrough });
        }
    }
    report
}

impl Explored<'_> {
    fn awaits(&self, node: Node) -> &Awaits {
        self.stepper.keys().awaits(self.graph.key(node))
    }

    /// For each node, the fewest steps to one of these with the luckiest dice.
    fn distances(&self, targets: Vec<Node>) -> Vec<u32> {
        self.backwards.get_or_init(|| self.graph.backwards()).distances(targets)
    }

    /// `path` must be a shortest one to a node from which the finish can be made.
    fn walkthrough(
        &mut self,
        path: &[Node],
        finish: Finish<'_>,
        is_expected: impl Fn(&Session) -> bool,
    ) -> Option<Walkthrough> {
        replay::replay(self.context.machine, self.route(path, finish)?, is_expected)
    }
}
