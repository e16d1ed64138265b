//! Remembers which forms of a command do nothing, as a function of the cells that their rules read.
//!
//! Most commands are refused after a look at a few cells. For each verb, a decision tree over those
//! cells leads to a [`Summary`]. Only the forms that do something are run again.

use indexmap::IndexSet;

use super::*;

/// Rules that look at more are about as quick to run as to look up.
const MOST_CELLS: usize = 96;
/// With [`MOST_SUMMARIES`], this keeps it to about 64 MiB.
const MOST_BRANCHES: usize = 1 << 21;
const MOST_SUMMARIES: usize = 1 << 15;

/// What came of all the forks of one command.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Summary {
    pub active: Vec<SymbolicCommand>,
    /// One of the forks that only let the turn pass, and how many there were.
    pub idle: Option<SymbolicCommand>,
    pub idle_count: u64,
    /// The skipped runs must still count for the probes.
    pub inspected: Inspected,
}

/// The lasting cells that responses have read or written, in the order of their first use.
pub struct Footprint {
    cells: Vec<Cell>,
    has: Vec<bool>,
    pub is_recording: bool,
}

impl Footprint {
    pub fn new(lasting: usize) -> Footprint {
        Footprint { cells: Vec::new(), has: vec![false; lasting], is_recording: false }
    }

    pub fn clear(&mut self) {
        self.cells.drain(..).for_each(|cell| self.has[cell as usize] = false);
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell) {
        if self.is_recording
            && let Some(has @ false) = self.has.get_mut(cell as usize)
        {
            *has = true;
            self.cells.push(cell);
        }
    }
}

/// Tests a cell for one value. The branches of one footprint lie side by side, for quick lookups.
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
pub struct CommandMemo {
    roots: FxHashMap<Command, Next>,
    branches: Vec<Branch>,
    summaries: IndexSet<Summary, FxBuildHasher>,
}

impl CommandMemo {
    /// `None` if a response can depend on more than cells, or for sentences, which are refused about
    /// as quickly as they could be looked up.
    pub fn new(context: Context<'_>) -> Option<CommandMemo> {
        let Context { machine, abstraction, options, .. } = context;
        let has_only_cells = machine.story().foreign.is_none()
            && machine.story().trail == 0
            && !abstraction.keeps_footnotes;
        let applies = has_only_cells && matches!(machine.parser, Parser::Keywords(_));
        (applies && options.uses(Reduction::CommandMemo)).then(CommandMemo::default)
    }

    pub fn weight(&self) -> usize {
        size_of_val(&self.branches[..]) + 1024 * self.summaries.len()
    }

    pub fn has_room(&self) -> bool {
        self.branches.len() < MOST_BRANCHES && self.summaries.len() < MOST_SUMMARIES
    }

    pub fn recall(&self, command: &Command, cells: &[i32]) -> Option<&Summary> {
        let mut next = *self.roots.get(command)?;
        while let Some(branch) = self.branches.get(next as usize) {
            let fits = cells[branch.cell as usize] == branch.value;
            next = if fits { branch.then } else { branch.otherwise };
        }
        self.summaries.get_index((next - KNOWN) as usize)
    }

    /// Adds a summary. [`recall`](Self::recall) must have found none for this command and these cells.
    pub fn keep(&mut self, command: Command, cells: &[i32], used: &Footprint, summary: Summary) {
        if used.cells.len() > MOST_CELLS {
            return;
        }
        // Equal values lead the rules to the same next cell, so the branches that fit are a prefix
        // of the footprint. The rest of it hangs from the last branch that did not fit.
        let root = self.roots.entry(command).or_insert(UNKNOWN);
        let (mut next, mut last, mut depth) = (*root, None, 0);
        while let Some(branch) = self.branches.get(next as usize) {
            let fits = cells[branch.cell as usize] == branch.value;
            (last, depth) = (Some(next), depth + usize::from(fits));
            next = if fits { branch.then } else { branch.otherwise };
        }
        let known = KNOWN + self.summaries.insert_full(summary).0 as Next;
        let rest = used.cells.get(depth..).unwrap_or_default();
        let first = if rest.is_empty() { known } else { self.branches.len() as Next };
        *last.map_or(root, |last| &mut self.branches[last as usize].otherwise) = first;
        for (&cell, left) in rest.iter().zip((0..rest.len()).rev()) {
            let then = if left == 0 { known } else { self.branches.len() as Next + 1 };
            let value = cells[cell as usize];
            self.branches.push(Branch { cell, value, then, otherwise: UNKNOWN });
        }
    }
}
