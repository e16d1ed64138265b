//! The interprocedural control-flow graph of a whole game.
//!
//! Every procedure is entered from [`BETWEEN_CALLS`] and leads back to it, so any call may follow any.

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_core::limits;

use crate::basic::library::Provided;
use crate::basic::program::{Jump, Loop, Operation, Program, Target};
use crate::basic::{Reach, SET_UP, START_UP};

/// The node that stands for the time between calls.
pub const BETWEEN_CALLS: usize = 0;
/// The node at which a procedure's answer is used.
pub const ANSWERED: usize = 1;
/// The node that play begins at.
pub const BEGINNING: usize = 2;

/// How the calls of one subroutine are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calls {
    /// Each has its own copy of the nodes, so it returns only to where it came from.
    ContextSensitive,
    /// They share their nodes, which is needed for recursion and for very many calls.
    ContextInsensitive,
}

#[derive(Default)]
pub struct Graph<'p> {
    /// `None` for a node that only joins paths.
    pub operations: Vec<Option<&'p Operation>>,
    pub successors: Vec<Vec<usize>>,
    /// The loop of each `NEXT` node.
    pub repeated: HashMap<usize, &'p Loop>,
}

/// An instruction in a calling context. Each becomes a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point {
    instruction: usize,
    /// The node that `RETURN` leads to.
    exit: usize,
    depth: usize,
    /// The open loops, as an index into [`Builder::loops`].
    open: usize,
    /// Whether it is before the first page, where a statement that fails may be skipped.
    is_starting: bool,
}

struct Builder<'p> {
    program: &'p Program,
    calls: Calls,
    graph: Graph<'p>,
    nodes: HashMap<Point, usize>,
    pending: Vec<(usize, Point)>,
    /// Lists of open loops. The first is empty.
    loops: IndexSet<Vec<usize>>,
    /// Under [`Calls::ContextInsensitive`], the exit of the subroutine at each instruction.
    exits: HashMap<usize, usize>,
    size: usize,
}

impl<'p> Graph<'p> {
    /// `None` if it would have more than `most` edges.
    pub fn of(reach: &Reach<'p>, calls: Calls, most: usize) -> Option<Self> {
        let mut builder = Builder {
            program: reach.program,
            calls,
            graph: Graph::default(),
            nodes: HashMap::new(),
            pending: Vec::new(),
            loops: IndexSet::from([Vec::new()]),
            exits: HashMap::new(),
            size: 0,
        };
        (0..=BEGINNING).for_each(|_| _ = builder.add(None));
        builder.join(ANSWERED, BETWEEN_CALLS);
        builder.join(BEGINNING, BETWEEN_CALLS);
        let begin = |instruction, exit| Point {
            instruction,
            exit,
            depth: 0,
            open: 0,
            is_starting: exit == BETWEEN_CALLS,
        };
        for &entry in &reach.entries {
            builder.lead(BETWEEN_CALLS, begin(entry, ANSWERED));
        }
        for label in reach.program.label(SET_UP).into_iter().chain([START_UP]) {
            builder.lead(BEGINNING, begin(label.code, BETWEEN_CALLS));
        }
        while let Some((node, point)) = builder.pending.pop() {
            builder.expand(node, point);
            if builder.size > most {
                return None;
            }
        }
        Some(builder.graph)
    }
}

impl<'p> Builder<'p> {
    fn add(&mut self, operation: Option<&'p Operation>) -> usize {
        self.graph.operations.push(operation);
        self.graph.successors.push(Vec::new());
        self.graph.successors.len() - 1
    }

    fn join(&mut self, from: usize, to: usize) {
        self.graph.successors[from].push(to);
        self.size += 1;
    }

    fn lead(&mut self, from: usize, point: Point) {
        let Some(instruction) = self.program.code.get(point.instruction) else { return };
        let to = self.nodes.get(&point).copied().unwrap_or_else(|| {
            let node = self.add(Some(&instruction.operation));
            self.nodes.insert(point, node);
            self.pending.push((node, point));
            node
        });
        self.join(from, to);
    }

    fn expand(&mut self, node: usize, point: Point) {
        let Some(operation) = self.graph.operations[node] else { return };
        let next = Point { instruction: point.instruction + 1, ..point };
        match operation {
            Operation::Jump(jump, target) => self.jump(node, next, *jump, target),
            Operation::On(_, jump, targets) => {
                targets.iter().for_each(|target| self.jump(node, next, *jump, target));
                self.lead(node, next);
            }
            Operation::Return => self.join(node, point.exit),
            // Play goes on after these in the set-up routine.
            Operation::End | Operation::Provided(Provided::View | Provided::Main) => {
                self.join(node, BETWEEN_CALLS);
            }
            Operation::For(rounds) => {
                let mut open = self.loops[point.open].clone();
                if let Some((abandoned, _)) = self.program.innermost(&open, Some(rounds.counter)) {
                    open.remove(abandoned);
                }
                if let Some(instruction) = rounds.exit {
                    self.lead_with(node, Point { instruction, ..point }, open.clone());
                }
                open.push(point.instruction);
                self.lead_with(node, next, open);
            }
            Operation::Next(counter) => {
                let mut open = self.loops[point.open].clone();
                let Some((place, rounds)) = self.program.innermost(&open, *counter) else { return };
                self.graph.repeated.insert(node, rounds);
                self.lead(node, Point { instruction: open.remove(place) + 1, ..point });
                self.lead_with(node, next, open);
            }
            _ => {
                let is_skipped = point.is_starting && operation.is_faulty();
                let after = (operation.goes_on() || is_skipped).then_some(next.instruction);
                for instruction in after.into_iter().chain(operation.skips_to()) {
                    self.lead(node, Point { instruction, ..point });
                }
            }
        }
    }

    fn lead_with(&mut self, from: usize, point: Point, loops: Vec<usize>) {
        self.size += loops.len();
        let (open, _) = self.loops.insert_full(loops);
        self.lead(from, Point { open, ..point });
    }

    fn jump(&mut self, node: usize, next: Point, jump: Jump, target: &Target) {
        let labels = self.program.candidates(target);
        if labels.is_empty() && next.is_starting {
            self.lead(node, next);
        }
        for label in labels {
            let instruction = label.code;
            if jump == Jump::Goto {
                self.lead(node, Point { instruction, ..next });
                continue;
            }
            // Koine's own routines are so small that each call gets its copy.
            let is_merged = self.calls == Calls::ContextInsensitive && label.at.is_authors();
            if next.depth >= limits::NESTING && label.at.is_authors() {
                continue;
            }
            let known = self.exits.get(&instruction).copied().filter(|_| is_merged);
            let exit = known.unwrap_or_else(|| self.add(None));
            self.exits.insert(instruction, exit);
            let depth = if is_merged { 0 } else { next.depth + 1 };
            self.lead(node, Point { instruction, exit, depth, open: 0, ..next });
            self.lead(exit, next);
        }
    }
}
