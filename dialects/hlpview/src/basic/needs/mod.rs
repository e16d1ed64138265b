//! Which variables matter between calls.
//!
//! A variable that every call writes before it reads need not be kept at all. One that only finds
//! its way into printed text must be kept, but does not make one state of a game differ from
//! another. Both are found over the [`graph`] of all calls: first the [`shape`] of each string,
//! which tells text from escapes, and then the [`demand`] on each value.
//!
//! Whatever is in doubt matters. The one thing ignored is that a number or a string can outgrow
//! its limit.

mod demand;
mod facts;
mod graph;
mod shape;

use demand::{DECISIVE, Demands, HEAD, PRINTED};
use facts::{Facts, spread};
use graph::{ANSWERED, BEGINNING, BETWEEN_CALLS, Calls, Graph};
use shape::{ANYTHING, HEADLESS};

use super::Reach;
use super::library::{ANSWER, RR, STACK, is_register};
use super::program::Slot;

/// The search is given up past this many words of facts, or this many edges.
const MOST_WORDS: usize = 2 << 20;
const MOST_EDGES: [(Calls, usize); 2] = [(Calls::Apart, 10_000), (Calls::Merged, 200_000)];

pub struct Needs(Facts);

impl Needs {
    pub fn of(reach: &Reach<'_>) -> Needs {
        let variables = reach.program.variables.len();
        let affordable = MOST_WORDS / Facts::words(variables);
        let mut graphs = MOST_EDGES.into_iter();
        let graph = graphs.find_map(|(calls, most)| Graph::of(reach, calls, most.min(affordable)));
        let Some(graph) = graph else {
            return Needs(Facts::uniform(variables, DECISIVE));
        };
        let shapes = shapes(reach, &graph);
        let mut predecessors = vec![Vec::new(); graph.successors.len()];
        for (node, successors) in graph.successors.iter().enumerate() {
            successors.iter().for_each(|&next| predecessors[next].push(node));
        }
        let order = (0..predecessors.len()).rev();
        let mut demands = spread(&predecessors, order, variables, |node, demands| match node {
            BETWEEN_CALLS => (0..=ANSWER.0).for_each(|register| _ = demands.take(Slot(register))),
            ANSWERED => demands.add(ANSWER, HEAD),
            _ => {
                let mut demands = Demands { demands, shapes: &shapes[node] };
                graph.repeated.get(&node).into_iter().for_each(|rounds| demands.repeat(rounds));
                graph.operations[node].into_iter().for_each(|operation| demands.pass(operation));
            }
        });
        Needs(demands.swap_remove(BETWEEN_CALLS))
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
    spread(&graph.successors, order, variables, |node, shapes| match node {
        BEGINNING => {
            for (slot, variable) in reach.program.variables.values().enumerate() {
                shapes.set(Slot(slot), shape::of_datum(&variable.first.datum));
            }
        }
        BETWEEN_CALLS => {
            shapes.set(RR, HEADLESS);
            [STACK, ANSWER].into_iter().for_each(|slot| shapes.set(slot, argument));
        }
        _ => graph.operations[node].into_iter().for_each(|it| shape::pass(it, data, shapes)),
    })
}
