//! Liveness analysis: which variables matter between calls.
//!
//! A variable that every call writes before it reads is dead, and is not kept at all. One that only
//! flows into printed text must be kept, but the explorer need not tell states apart by it.
//!
//! Two [`dataflow`] passes run over one control-flow [`graph`] of all calls. A forward pass finds
//! the [`shape`] of each string, since a string with escapes does more than print. A backward pass
//! then finds the [`demand`] on each variable: whether it is live, and what for.
//!
//! The result is conservative, except that it ignores that a number or a string can outgrow its
//! limit.

mod dataflow;
mod demand;
mod graph;
mod shape;

use dataflow::{Facts, solve};
use demand::{DECISIVE, Demands, HEAD, PRINTED};
use graph::{ANSWERED, BEGINNING, BETWEEN_CALLS, Calls, Graph};
use shape::{ANYTHING, HEADLESS};

use super::Reach;
use super::library::{ANSWER, RR, STACK, is_register};
use super::program::Slot;

/// Past this many words of facts or edges, the next kind of graph is tried. After the last, every
/// variable counts as live.
const MOST_WORDS: usize = 2 << 20;
const MOST_EDGES: [(Calls, usize); 2] =
    [(Calls::ContextSensitive, 10_000), (Calls::ContextInsensitive, 200_000)];

/// The demand on each variable between calls.
pub struct Liveness(Facts);

impl Liveness {
    pub fn of(reach: &Reach<'_>) -> Liveness {
        let variables = reach.program.variables.len();
        let affordable = MOST_WORDS / Facts::words(variables);
        let mut graphs = MOST_EDGES.into_iter();
        let graph = graphs.find_map(|(calls, most)| Graph::of(reach, calls, most.min(affordable)));
        let Some(graph) = graph else {
            return Liveness(Facts::uniform(variables, DECISIVE));
        };
        let shapes = shapes(reach, &graph);
        let mut predecessors = vec![Vec::new(); graph.successors.len()];
        for (node, successors) in graph.successors.iter().enumerate() {
            successors.iter().for_each(|&next| predecessors[next].push(node));
        }
        let order = (0..predecessors.len()).rev();
        let mut demands = solve(&predecessors, order, variables, |node, demands| match node {
            BETWEEN_CALLS => (0..=ANSWER.0).for_each(|register| _ = demands.take(Slot(register))),
            ANSWERED => demands.add(ANSWER, HEAD),
            _ => {
                let mut demands = Demands { demands, shapes: &shapes[node] };
                graph.repeated.get(&node).into_iter().for_each(|rounds| demands.repeat(rounds));
                graph.operations[node]
                    .into_iter()
                    .for_each(|operation| demands.transfer(operation));
            }
        });
        Liveness(demands.swap_remove(BETWEEN_CALLS))
    }

    /// Whether a later call may read the value that the variable has between calls.
    pub fn is_read(&self, slot: Slot) -> bool {
        !is_register(slot) && self.0.get(slot) != 0
    }

    /// Whether that value may change more than what is printed.
    pub fn is_live(&self, slot: Slot) -> bool {
        !is_register(slot) && self.0.get(slot) > PRINTED
    }
}

/// The shapes before each node.
fn shapes(reach: &Reach<'_>, graph: &Graph<'_>) -> Vec<Facts> {
    let variables = reach.program.variables.len();
    let data = reach.program.data.iter().fold(HEADLESS, |all, it| all | shape::of_text(&it.text));
    let arguments = reach.arguments.iter().map(|it| it.as_deref().map_or(ANYTHING, shape::of_text));
    let argument = arguments.fold(HEADLESS, |all, shape| all | shape);
    let order = 0..graph.successors.len();
    solve(&graph.successors, order, variables, |node, shapes| match node {
        BEGINNING => {
            for (slot, variable) in reach.program.variables.values().enumerate() {
                shapes.set(Slot(slot), shape::of_datum(&variable.first.datum));
            }
        }
        BETWEEN_CALLS => {
            shapes.set(RR, HEADLESS);
            [STACK, ANSWER].into_iter().for_each(|slot| shapes.set(slot, argument));
        }
        _ => graph.operations[node].into_iter().for_each(|it| shape::transfer(it, data, shapes)),
    })
}
