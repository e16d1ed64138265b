//! What runs have asked of their source state, and decision trees over those questions.

use super::*;

/// Rules that ask more are about as quick to run as to look up.
const MOST_QUERIES: usize = 512;

#[derive(Clone, Copy)]
struct Query {
    cell: Cell,
    /// It asked only whether the cell has this value. With `None` it took the value.
    equals: Option<i32>,
}

/// The questions that responses have asked about lasting cells, in order. A write counts as one.
pub struct Footprint {
    queries: Vec<Query>,
    /// By cell: the latest of them.
    latest: Vec<Option<Option<i32>>>,
    pub is_recording: bool,
}

impl Footprint {
    pub fn new(lasting: usize) -> Footprint {
        Footprint { queries: Vec::new(), latest: vec![None; lasting], is_recording: false }
    }

    pub fn clear(&mut self) {
        self.queries.drain(..).for_each(|query| self.latest[query.cell as usize] = None);
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell, equals: Option<i32>) {
        if self.is_recording
            && let Some(latest) = self.latest.get_mut(cell as usize)
            && *latest != Some(None)
            && latest.replace(equals) != Some(equals)
        {
            self.queries.push(Query { cell, equals });
        }
    }
}

/// The branches of one footprint lie side by side, for quick lookups.
#[derive(Clone, Copy)]
struct Branch {
    cell: Cell,
    value: i32,
    then: Next,
    /// For any other value. [`BY_VALUE`] if it matters which.
    otherwise: Next,
}

/// The index of a branch, or a leaf's number with [`LEAF`] added, or one of the two after it.
pub type Next = u32;
const LEAF: Next = 1 << 31;
pub const UNKNOWN: Next = Next::MAX;
const BY_VALUE: Next = Next::MAX - 1;

/// Decision trees that lead from a state to a number. Equal answers lead rules to the same next
/// question, so the footprints of one command form a tree.
#[derive(Default)]
pub struct Trees {
    branches: Vec<Branch>,
    by_value: FxHashMap<(Next, i32), Next>,
}

impl Trees {
    pub fn weight(&self) -> usize {
        size_of_val(&self.branches[..]) + 24 * self.by_value.len()
    }

    #[inline]
    fn follow(&self, at: Next, cells: &[i32]) -> Option<Next> {
        let branch = self.branches.get(at as usize)?;
        Some(match (cells[branch.cell as usize], branch.otherwise) {
            (value, _) if value == branch.value => branch.then,
            (value, BY_VALUE) => self.by_value.get(&(at, value)).copied().unwrap_or(UNKNOWN),
            (_, otherwise) => otherwise,
        })
    }

    /// It adds the branches that it passes to `work`.
    #[inline]
    pub fn find(&self, mut at: Next, cells: &[i32], work: &mut u64) -> Option<usize> {
        while let Some(next) = self.follow(at, cells) {
            (at, *work) = (next, *work + 1);
        }
        (at != UNKNOWN).then(|| (at - LEAF) as usize)
    }

    /// Adds a leaf, unless its footprint is too long. [`find`](Self::find) must have found none.
    pub fn add(
        &mut self,
        root: &mut Next,
        cells: &[i32],
        used: &Footprint,
        leaf: impl FnOnce() -> usize,
    ) {
        if used.queries.len() > MOST_QUERIES {
            return;
        }
        let (mut at, mut last, mut depth) = (*root, None, 0);
        while let Some(next) = self.follow(at, cells) {
            (last, at, depth) = (Some(at), next, depth + 1);
        }
        let (rest, leaf) = (used.queries.get(depth..).unwrap_or_default(), LEAF + leaf() as Next);
        let first = if rest.is_empty() { leaf } else { self.branches.len() as Next };
        match last.map(|last| (last, &mut self.branches[last as usize])) {
            None => *root = first,
            Some((_, branch)) if cells[branch.cell as usize] == branch.value => branch.then = first,
            Some((last, &mut Branch { cell, otherwise: BY_VALUE, .. })) => {
                self.by_value.insert((last, cells[cell as usize]), first);
            }
            Some((_, branch)) => branch.otherwise = first,
        }
        for (&Query { cell, equals }, left) in rest.iter().zip((0..rest.len()).rev()) {
            let next = if left == 0 { leaf } else { self.branches.len() as Next + 1 };
            let (value, then, otherwise) = match (cells[cell as usize], equals) {
                (own, None) => (own, next, BY_VALUE),
                (own, Some(value)) if own == value => (value, next, UNKNOWN),
                (_, Some(value)) => (value, UNKNOWN, next),
            };
            self.branches.push(Branch { cell, value, then, otherwise });
        }
    }
}
