//! The paths that calls can take through a program.

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_core::limits;

use crate::hlpview::basic::program::{Jump, Operation, Program, Slot, Target};
use crate::hlpview::basic::{Reach, SET_UP};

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
    Apart,
    /// They share their nodes, which is needed for recursion and for very many calls.
    Merged,
}

#[derive(Default)]
pub struct Graph<'p> {
    /// `None` where paths only meet.
    pub operations: Vec<Option<&'p Operation>>,
    pub successors: Vec<Vec<usize>>,
}

/// Where a run can stand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point {
    instruction: usize,
    /// The node that `RETURN` leads to.
    exit: usize,
    depth: usize,
    /// The innermost open loop, as an index into [`Builder::loops`].
    open: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct OpenLoop {
    counter: usize,
    body: usize,
    outer: Option<usize>,
}

struct Builder<'p> {
    program: &'p Program,
    calls: Calls,
    graph: Graph<'p>,
    nodes: HashMap<Point, usize>,
    pending: Vec<(usize, Point)>,
    loops: IndexSet<OpenLoop>,
    /// Under [`Calls::Merged`], the exit of the subroutine at each instruction.
    exits: HashMap<usize, usize>,
    /// For each `NEXT`, the variable that it counts in.
    counters: HashMap<usize, Slot>,
    size: usize,
}

impl<'p> Graph<'p> {
    /// The graph and the counter of each `NEXT` node. `None` if it would be larger than `most`.
    pub fn of(
        reach: &Reach<'p>,
        calls: Calls,
        most: usize,
    ) -> Option<(Self, HashMap<usize, Slot>)> {
        let mut builder = Builder {
            program: reach.program,
            calls,
            graph: Graph::default(),
            nodes: HashMap::new(),
            pending: Vec::new(),
            loops: IndexSet::new(),
            exits: HashMap::new(),
            counters: HashMap::new(),
            size: 0,
        };
        (0..=BEGINNING).for_each(|_| _ = builder.add(None));
        builder.join(ANSWERED, BETWEEN_CALLS);
        builder.join(BEGINNING, BETWEEN_CALLS);
        let begin = |instruction, exit| Point { instruction, exit, depth: 0, open: None };
        for &entry in &reach.entries {
            builder.lead(BETWEEN_CALLS, begin(entry, ANSWERED));
        }
        if let Some(label) = reach.program.label(SET_UP) {
            builder.lead(BEGINNING, begin(label.code, BETWEEN_CALLS));
        }
        while let Some((node, point)) = builder.pending.pop() {
            builder.expand(node, point);
            if builder.size > most {
                return None;
            }
        }
        Some((builder.graph, builder.counters))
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
            // Play goes on after an END in the set-up routine.
            Operation::End => self.join(node, BETWEEN_CALLS),
            Operation::For(rounds) => {
                let abandoned = self.find(point.open, Some(rounds.counter));
                let outer = abandoned.map_or(point.open, |index| self.loops[index].outer);
                let opened = OpenLoop { counter: rounds.counter.0, body: next.instruction, outer };
                let open = Some(self.loops.insert_full(opened).0);
                self.lead(node, Point { open, ..next });
                if let Some(instruction) = rounds.exit {
                    self.lead(node, Point { instruction, open: outer, ..point });
                }
            }
            Operation::Next(counter) => {
                let Some(index) = self.find(point.open, *counter) else { return };
                let OpenLoop { counter, body, outer } = self.loops[index];
                self.counters.insert(node, Slot(counter));
                self.lead(node, Point { instruction: body, open: Some(index), ..point });
                self.lead(node, Point { open: outer, ..next });
            }
            _ => {
                let after = operation.goes_on().then_some(next.instruction);
                for instruction in after.into_iter().chain(operation.skips_to()) {
                    self.lead(node, Point { instruction, ..point });
                }
            }
        }
    }

    fn find(&mut self, mut open: Option<usize>, counter: Option<Slot>) -> Option<usize> {
        while counter.is_some_and(|slot| open.is_some_and(|it| self.loops[it].counter != slot.0)) {
            open = self.loops[open?].outer;
            self.size += 1;
        }
        open
    }

    fn jump(&mut self, node: usize, next: Point, jump: Jump, target: &Target) {
        for label in self.program.candidates(target) {
            let instruction = label.code;
            if jump == Jump::Goto {
                self.lead(node, Point { instruction, ..next });
                continue;
            }
            // Koine's own routines are so small that they are always kept apart.
            let is_merged = self.calls == Calls::Merged && label.at.is_some();
            if next.depth >= limits::NESTING && label.at.is_some() {
                continue;
            }
            let known = self.exits.get(&instruction).copied().filter(|_| is_merged);
            let exit = known.unwrap_or_else(|| self.add(None));
            self.exits.insert(instruction, exit);
            let depth = if is_merged { 0 } else { next.depth + 1 };
            self.lead(node, Point { instruction, exit, depth, open: None });
            self.lead(exit, next);
        }
    }
}
