//! Remembers which commands do nothing, for as long as what their rules look at stays the same.
//!
//! Most commands are refused after a look at a few cells. For each verb a tree of those
//! cells and their values leads to the drafts that do something, and only those are run again.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::draft::Draft;
use crate::command::Command;
use crate::compile::layout::Cell;

/// Rules that look at more are about as quick to run as to look up.
const MOST_CELLS: usize = 96;
/// With [`MOST_SUMMARIES`], this keeps it to about 64 MiB.
const MOST_BRANCHES: usize = 1 << 21;
const MOST_SUMMARIES: usize = 1 << 15;

/// What came of a draft and all that it put aside.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Summary {
    pub active: Vec<Draft>,
    /// One of those that only let the turn pass, and how many there were.
    pub idle: Option<Draft>,
    pub idle_count: u64,
    /// As in [`Watch`](super::watch::Watch).
    pub located: Vec<Cell>,
    pub sought_light: bool,
}

/// The lasting cells that runs have read or written, in the order of their first use.
#[derive(Default)]
pub(super) struct Trace {
    pub is_on: bool,
    cells: Vec<Cell>,
    has: Vec<bool>,
}

impl Trace {
    pub(super) fn new(lasting: usize) -> Trace {
        Trace { has: vec![false; lasting], ..Trace::default() }
    }

    pub(super) fn clear(&mut self) {
        self.cells.drain(..).for_each(|cell| self.has[cell as usize] = false);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, cell: Cell) {
        if self.is_on
            && let Some(has @ false) = self.has.get_mut(cell as usize)
        {
            *has = true;
            self.cells.push(cell);
        }
    }
}

/// One value of one cell. The branches that a trace adds lie side by side, which keeps lookups quick.
#[derive(Clone, Copy)]
struct Branch {
    cell: Cell,
    value: i32,
    then: Next,
    otherwise: Next,
}

/// The index of a branch, or of a summary with [`KNOWN`] added, or [`UNKNOWN`].
type Next = u32;
const KNOWN: Next = 1 << 31;
const UNKNOWN: Next = Next::MAX;

#[derive(Default)]
pub(super) struct Memo {
    roots: FxHashMap<Command, Next>,
    branches: Vec<Branch>,
    summaries: IndexSet<Summary, FxBuildHasher>,
}

impl Memo {
    pub(super) fn weight(&self) -> usize {
        size_of_val(&self.branches[..]) + 1024 * self.summaries.len()
    }

    pub(super) fn has_room(&self) -> bool {
        self.branches.len() < MOST_BRANCHES && self.summaries.len() < MOST_SUMMARIES
    }

    pub(super) fn recall(&self, command: &Command, cells: &[i32]) -> Option<&Summary> {
        let mut next = *self.roots.get(command)?;
        while let Some(branch) = self.branches.get(next as usize) {
            next = if cells[branch.cell as usize] == branch.value {
                branch.then
            } else {
                branch.otherwise
            };
        }
        self.summaries.get_index((next - KNOWN) as usize)
    }

    /// Adds what [`recall`](Memo::recall) did not find.
    pub(super) fn keep(
        &mut self,
        command: Command,
        cells: &[i32],
        trace: &Trace,
        summary: Summary,
    ) {
        if trace.cells.len() > MOST_CELLS {
            return;
        }
        // The same values lead the rules to the same cells, so the known branches agree with the trace.
        let root = self.roots.entry(command).or_insert(UNKNOWN);
        let (mut next, mut last, mut depth) = (*root, None, 0);
        while let Some(branch) = self.branches.get(next as usize) {
            let fits = cells[branch.cell as usize] == branch.value;
            (last, depth) = (Some(next), depth + usize::from(fits));
            next = if fits { branch.then } else { branch.otherwise };
        }
        let known = KNOWN + self.summaries.insert_full(summary).0 as Next;
        let rest = trace.cells.get(depth..).unwrap_or_default();
        let first = if rest.is_empty() { known } else { self.branches.len() as Next };
        *last.map_or(root, |last| &mut self.branches[last as usize].otherwise) = first;
        for (&cell, left) in rest.iter().zip((0..rest.len()).rev()) {
            let then = if left == 0 { known } else { self.branches.len() as Next + 1 };
            self.branches.push(Branch {
                cell,
                value: cells[cell as usize],
                then,
                otherwise: UNKNOWN,
            });
        }
    }
}
