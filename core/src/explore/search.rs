//! The complete search: breadth-first passes, each under a finer abstraction than the last.

use super::findings::Findings;
use super::graph::{Edge, Graph, MOST_NODES, Node};
use super::keys::Awaits;
use super::step::Stepper;
use super::{
    Abstraction, Allowance, Analysis, Basis, Context, Goal, Limit, Options, Origin, Progress,
    Refinement, Report, WORK_PER_SECOND, findings,
};

/// Turns that run until they are rolled back can take this many ops in all.
const MOST_WORK_ON_FAULTS: u64 = 500_000_000;
/// Setting up a pass takes this much for each name and cell of the story.
const WORK_PER_NAME: usize = 20;
/// Looking up the state that a step leads to, which is seldom in the processor's cache.
const WORK_PER_LOOKUP: usize = 100;
const WORK_BETWEEN_REPORTS: u64 = WORK_PER_SECOND / 50;

/// Searches every state, or as many as it may. Returns the report and the work that it took.
///
/// That is up to a second's work more than the allowance, for the walkthroughs.
pub fn complete(
    origin: &Origin,
    options: &Options,
    allowance: Allowance<'_>,
    progress: &mut dyn FnMut(Progress),
) -> (Report, u64) {
    let (machine, goal) = (origin.machine(), options.goal.as_deref().map(Goal::new));
    let (layout, goal) = (&machine.program.layout, goal.as_ref());
    let analysis = &Analysis::of(machine, goal);
    let mut abstraction = Abstraction::guess(origin, analysis, options);
    let (mut work, mut steps, mut steps_skipped) = (0, 0, 0);
    let (mut stops_at_first, mut is_stuck) = (options.first, false);
    // While a venture is under way: the report to fall back on, and the work at which to do so.
    let (mut standing, mut ventures) = (None::<(Report, u64)>, 0);
    loop {
        let most = standing.as_ref().map_or(u64::MAX, |(_, end)| *end);
        let context =
            Context { machine, layout, origin, options, goal, analysis, abstraction: &abstraction };
        let mut pass = Pass::new(context, allowance.at_most(most).after(work));
        let stop = pass
            .run(stops_at_first, &mut |own| progress(Progress { steps: steps + own.steps, ..own }));
        let Pass { graph, mut stepper, .. } = pass;
        steps += stepper.totals().steps;
        steps_skipped += stepper.totals().steps_skipped;
        let refinements = match stop {
            Some(_) if stepper.totals().stop.is_some() => Vec::new(),
            Some(_) => stepper.totals().refinements.iter().copied().collect(),
            None => stepper.refinements(),
        };
        if !refinements.is_empty() && !is_stuck {
            work += stepper.totals().work;
            // A pass asks for nothing new only if one of the story's numbers was mistaken for a symbol.
            is_stuck = !abstraction.refine(refinements);
            continue;
        }
        if is_stuck || analysis.has_reserved_numbers {
            stepper.note_limit(Limit::Numbers);
        }
        let spared = stepper.spared_links();
        let Findings { report, work: own_work, venture } = match (standing.take(), stop) {
            (Some((report, _)), Some(stop)) if stop != Limit::First => {
                Findings { report, work: stepper.totals().work, venture: None }
            }
            (standing, _) => {
                if standing.is_some() {
                    stepper.allow(allowance.after(work));
                }
                let mut found = findings::report(context, &graph, stepper, stop, ventures);
                if let Some((report, _)) =
                    standing.filter(|_| found.report.limit.is_some_and(|it| it != Limit::First))
                {
                    found.report = report;
                }
                found
            }
        };
        work += own_work;
        // What only a spare link prints is not out of reach.
        let lacks_target =
            if goal.is_some() { !report.goal_found } else { report.endings.is_empty() };
        if let Some(priority) = spared
            && report.limit.is_none()
            && lacks_target
            && abstraction.refine(vec![Refinement::Links(priority)])
        {
            continue;
        }
        if let Some(venture) = venture
            && abstraction.refine(venture.refinements)
        {
            (standing, ventures) = (Some((report, work + venture.work)), ventures + 1);
            continue;
        }
        // What only luck leads to may need a detour through states that are not there yet.
        stops_at_first = false;
        let lacks_way = stop == Some(Limit::First) && report.main_way(options).is_none();
        if !lacks_way || allowance.check(work).is_err() {
            return (Report { steps, steps_skipped, ..report }, work);
        }
    }
}

/// A breadth-first search under a fixed abstraction.
struct Pass<'a> {
    options: &'a Options,
    allowance: Allowance<'a>,
    graph: Graph,
    stepper: Stepper<'a>,
    endings: usize,
    /// Scratch space for one node.
    edges: Vec<Edge>,
}

impl<'a> Pass<'a> {
    fn new(context: Context<'a>, allowance: Allowance<'a>) -> Pass<'a> {
        let (options, graph, mut stepper) =
            (context.options, Graph::new(), Stepper::new(context, allowance));
        stepper.spend(WORK_PER_NAME * (context.layout.ids.count() + context.layout.initial.len()));
        Pass { options, allowance, graph, stepper, endings: 0, edges: Vec::new() }
    }

    /// Goes on until every state is expanded, the abstraction must be refined, or a limit stops it.
    fn run(&mut self, stops_at_first: bool, progress: &mut dyn FnMut(Progress)) -> Option<Limit> {
        let (mut next_report, mut last_node) = (WORK_BETWEEN_REPORTS, None);
        while let Some(node) = self.graph.frontier() {
            let outcome = self.expand(node);
            let has_first = if self.options.goal.is_some() {
                self.graph.goal_input.is_some()
            } else {
                self.endings > 0
            };
            if stops_at_first && has_first {
                return Some(Limit::First);
            } else if outcome.is_err() {
                return outcome.err();
            }
            let (states, totals) = (self.graph.len(), self.stepper.totals());
            if totals.work >= next_report {
                next_report = totals.work + WORK_BETWEEN_REPORTS;
                progress(Progress {
                    search: Basis::CompleteSearch,
                    states,
                    waiting: states - node as usize - 1,
                    steps: totals.steps,
                    endings: self.endings,
                    goal_found: self.graph.goal_input.is_some(),
                    percent_used: self.allowance.percent_used(totals.work),
                });
            }
            // Going on for a while after the first refinement gathers more, which saves passes.
            if !totals.refinements.is_empty()
                && node >= *last_node.get_or_insert(node + node / 4 + 200)
            {
                break;
            }
        }
        None
    }

    /// Adds the edges and successors of the node at the frontier.
    fn expand(&mut self, node: Node) -> Result<(), Limit> {
        let Pass { options, graph, stepper, edges, .. } = self;
        if graph.weight() + stepper.weight() > options.max_bytes {
            return Err(Limit::Memory);
        }
        if stepper.totals().work_on_faults > MOST_WORK_ON_FAULTS {
            return Err(Limit::Faults);
        }
        stepper.expand(graph, node, None);
        stepper.spend(WORK_PER_LOOKUP * stepper.steps().count());
        edges.clear();
        let mut stop = stepper.totals().stop;
        for (step, key) in stepper.steps() {
            let known = graph.find(key);
            if known.is_none() && graph.len() >= options.max_states.min(MOST_NODES) {
                stop = stop.or(Some(Limit::States));
                continue;
            }
            let to = known.unwrap_or_else(|| {
                self.endings +=
                    usize::from(matches!(stepper.keys().awaits(key), Awaits::Nothing(..)));
                graph.insert(key, step.dead, node, step.input)
            });
            graph.goal_input = graph.goal_input.or(step.prints_goal.then_some(step.input));
            edges.extend((to != node || step.prints_goal).then(|| Edge::new(to, step.prints_goal)));
        }
        edges.sort_unstable();
        edges.dedup();
        graph.connect(edges);
        stepper.note_reliance(graph, node);
        let stop = stop.or(stepper.totals().stop);
        stop.map_or(Ok(()), Err)
    }
}
