//! Reads the report off the graph of the last pass.

mod dead_ends;
mod hazards;
mod left_behind;
mod routes;
pub mod unreached;
mod ventures;
mod ways;

use std::cell::OnceCell;

use indexmap::IndexSet;

use super::graph::{Backwards, Edge, Graph, NO_WAY, Node, START};
use super::keys::Awaits;
use super::origin::Route;
use super::report::*;
use super::step::{Change, FOREIGN, Input, Step, Stepper};
use super::{Context, WORK_PER_SECOND};
use crate::command::Command;
use crate::compile::ids::{Class, Id};
use crate::machine::state::{Dice, State};
use crate::{Machine, Priority, Session};
pub use dead_ends::Suspect;
use routes::Finish;
pub use ventures::Venture;

const BASIS: Basis = Basis::CompleteSearch;

/// A finished pass. The graph keeps only the first input to each node, so the stepper finds the others again.
struct Explored<'a> {
    context: Context<'a>,
    graph: &'a Graph,
    stepper: Stepper<'a>,
    backwards: OnceCell<Backwards>,
    /// The commands that read best in a walkthrough, the best first.
    usual: IndexSet<Command>,
}

/// What came of a pass.
pub struct Findings {
    /// All but the counts of steps, which span the passes.
    pub report: Report,
    pub work: u64,
    pub venture: Option<Venture>,
}

/// `stop` is what ended the pass before it had expanded every state. So many `ventures` led to it.
pub fn report<'a>(
    context: Context<'a>,
    graph: &'a Graph,
    stepper: Stepper<'a>,
    stop: Option<Limit>,
    ventures: u32,
) -> Findings {
    let work = stepper.totals().work;
    let (machine, totals) = (context.machine, stepper.totals());
    let mut report = Report {
        limit: stop.or(totals.limit),
        assumed: stepper.has_omitted_drops(),
        spared_links: stepper.spared_links().is_some(),
        states: graph.len(),
        faults: totals.faults.values().cloned().collect(),
        fault_bases: vec![BASIS; totals.faults.len()],
        ..Report::default()
    };
    // Only where the hands get full can an earlier drop be a short cut.
    let knows_distances =
        totals.limit.is_none() && totals.refinements.is_empty() && !stepper.has_put_off_drops();
    let knows_distances = knows_distances && !report.spared_links;
    let whole = report.limit.is_none().then_some(BASIS);
    if whole.is_some() {
        report.unreached_places = unreached::places(machine, BASIS, |place| {
            stepper.coverage().places.lacks(place as u32)
        });
        report.unreached_texts = unreached::texts(machine, BASIS, |site, words| {
            stepper.coverage().lacks_text(site, words)
        });
    }
    let usual = machine.usual_keywords().into_iter().collect();
    let mut explored = Explored { context, graph, stepper, backwards: OnceCell::new(), usual };

    let endings = Vec::from_iter(graph.nodes().filter(|&node| explored.is_ending(node)));
    let goals = context.goal.map(|_| graph.nodes_with(Edge::prints_goal));
    let nearest_goal = goals.iter().flatten().next().copied();
    report.goal_found = nearest_goal.is_some();
    report.goal_basis = nearest_goal.map(|_| BASIS).or(goals.as_ref().and(whole));
    let mut hazards = left_behind::Hazards::default();
    // Full hands are no dead end, but would seem one.
    let can_make_room = explored.stepper.spared_links() != Some(Priority::MakesRoom);
    let traps = whole.filter(|_| can_make_room).map(|_| {
        let distances = explored.distances(goals.unwrap_or_else(|| endings.clone()));
        hazards = explored.hazards(&distances);
        explored.dead_ends(&distances)
    });
    let has_all_traps = explored.stepper.totals().stop.is_none() && !hazards.exist && can_make_room;
    report.whole = Whole {
        endings: whole,
        dead_ends: whole.filter(|_| has_all_traps),
        unreached_places: whole,
        unreached_texts: whole,
        faults: whole,
    };

    let mut wanted = Vec::from_iter(nearest_goal.map(Finish::Goal));
    wanted.extend(endings.iter().map(|&node| Finish::Ending(node)));
    let traps = traps.unwrap_or_default();
    wanted.extend(traps.values().map(Finish::Trap));
    let (ways, stop) = explored.walkthroughs(&wanted, knows_distances);
    let mut ways = ways.into_iter();
    report.limit = report.limit.or(stop);
    report.goal = nearest_goal.and_then(|_| ways.next()?);
    for (node, walkthrough) in endings.into_iter().zip(&mut ways) {
        if let &Awaits::Nothing(at, ref result) = explored.awaits(node) {
            let result = result.as_deref().map(Into::into);
            report.endings.push(Ending { at, result, walkthrough, basis: BASIS });
        }
    }
    for (suspect, walkthrough) in traps.keys().zip(ways) {
        let (at, cause) = suspect.describe(machine);
        report.dead_ends.push(DeadEnd { at, cause, walkthrough, basis: BASIS });
    }
    let is_complete = report.limit.is_none();
    let venture = is_complete.then(|| explored.venture(&report, hazards, work, ventures)).flatten();
    Findings { report, work: explored.stepper.totals().work, venture }
}

impl Explored<'_> {
    fn awaits(&self, node: Node) -> &Awaits {
        self.stepper.keys().awaits(self.graph.key(node))
    }

    /// For each node, the fewest steps to one of these with the luckiest dice.
    fn distances(&mut self, targets: Vec<Node>) -> Vec<u32> {
        self.stepper.spend(self.graph.weight() / 4);
        self.backwards.get_or_init(|| self.graph.backwards()).distances(targets)
    }
}
