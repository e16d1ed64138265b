//! One pass: a breadth-first search under a fixed abstraction.

use super::graph::{Edge, Graph, MOST_NODES, Node};
use super::step::Stepper;
use super::{Context, Limit, Options, Progress};

/// Turns that run until they are rolled back can take this many ops in all.
const MOST_WORK_ON_FAULTS: u64 = 500_000_000;
const WORK_BETWEEN_REPORTS: u64 = 5_000_000;

/// Searches until every state is expanded, a limit is met, or the abstraction must be refined.
pub fn pass<'a>(context: Context<'a>, progress: &mut dyn FnMut(Progress)) -> (Graph, Stepper<'a>) {
    let (mut graph, mut stepper) = (Graph::new(), Stepper::new(context));
    let (mut edges, mut next_report, mut last_node) = (Vec::new(), WORK_BETWEEN_REPORTS, None);
    while let Some(node) = graph.frontier() {
        if let Err(limit) = expand(&mut graph, &mut stepper, node, context.options, &mut edges) {
            stepper.note_limit(limit);
            break;
        }
        let (states, totals) = (graph.len(), stepper.totals());
        if totals.work >= next_report {
            next_report = totals.work + WORK_BETWEEN_REPORTS;
            progress(Progress { states, waiting: states - node as usize - 1, steps: totals.steps });
        }
        // Going on for a while after the first refinement gathers more, which saves passes.
        if !totals.refinements.is_empty() && node >= *last_node.get_or_insert(node + node / 2 + 200)
        {
            break;
        }
    }
    (graph, stepper)
}

/// Adds the edges and successors of the node at the frontier. `edges` is scratch space.
fn expand(
    graph: &mut Graph,
    stepper: &mut Stepper<'_>,
    node: Node,
    options: &Options,
    edges: &mut Vec<Edge>,
) -> Result<(), Limit> {
    if graph.weight() + stepper.weight() > options.max_bytes {
        return Err(Limit::Memory);
    }
    if stepper.totals().work_on_faults > MOST_WORK_ON_FAULTS {
        return Err(Limit::Faults);
    }
    stepper.expand(graph, node, None);
    edges.clear();
    let mut outcome = Ok(());
    for (step, key) in stepper.steps() {
        let has_room = graph.len() < options.max_states.min(MOST_NODES);
        match graph.find(key).or_else(|| has_room.then(|| graph.insert(key, step.dead, node))) {
            Some(to) if to == node && !step.prints_goal => {}
            Some(to) => edges.push(Edge::new(to, step.prints_goal)),
            None => outcome = Err(Limit::States),
        }
    }
    edges.sort_unstable();
    edges.dedup();
    graph.connect(edges);
    outcome
}
