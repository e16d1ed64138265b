//! State merging within a turn: of the runs that come to the same point, only the first goes on.
//!
//! The runs of one input meet before a roll, which keeps a chain of rolls from taking exponential
//! time. The runs from one source meet at the *boundary* between the response and `prepare`.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::*;

/// All that the rest of a run depends on, apart from the dice.
#[derive(PartialEq, Eq, Hash)]
pub struct Point {
    pub world: World,
    thread: Thread,
    footnotes: Vec<Id>,
}

impl Point {
    pub fn new(state: &State, next: Address) -> Point {
        let (thread, footnotes) = (Thread { next, ..state.thread.clone() }, &state.shown.footnotes);
        Point { world: state.world.clone(), thread, footnotes: footnotes.clone() }
    }
}

/// The states in which runs from one source have crossed the boundary.
#[derive(Default)]
pub struct Boundaries {
    /// Only those in the table count. The rest are kept for their allocations.
    all: Vec<(State, Effects)>,
    by_hash: HashTable<(u64, usize)>,
    has_idled: bool,
}

impl Boundaries {
    pub fn clear(&mut self) {
        self.by_hash.clear();
        self.has_idled = false;
    }

    /// Whether a run has crossed with no effects, in the source state itself.
    pub fn has_idled(&self) -> bool {
        self.has_idled
    }

    /// [`claim`](Self::claim) for such a run. Most are, and they need no hash.
    pub fn claim_idle(&mut self, is_eligible: impl FnOnce() -> bool) -> bool {
        let is_first = !self.has_idled && is_eligible();
        self.has_idled |= is_first;
        is_first
    }

    /// True for the first eligible run that comes in this state with these effects.
    pub fn claim(
        &mut self,
        state: &State,
        effects: &Effects,
        lasting: usize,
        is_eligible: impl FnOnce() -> bool,
    ) -> bool {
        let World { cells, foreign, .. } = &state.world;
        let hash = FxBuildHasher.hash_one((&cells[..lasting], foreign, &effects.changes));
        let is_known = |&(_, index): &(u64, usize)| {
            is_same(state, &self.all[index].0) && *effects == self.all[index].1
        };
        if self.by_hash.find(hash, is_known).is_some() || !is_eligible() {
            return false;
        }
        let index = self.by_hash.len();
        self.by_hash.insert_unique(hash, (hash, index), |&(hash, _)| hash);
        match self.all.get_mut(index) {
            Some(old) => {
                old.0.copy_from(state);
                old.1.clone_from(effects);
            }
            None => self.all.push((state.clone(), effects.clone())),
        }
        true
    }
}

/// Compares states for the boundary, which discards the offers and the thread.
#[inline]
pub fn is_same(a: &State, b: &State) -> bool {
    // These lists are mostly empty, and then a loop is quicker than a call to compare memory.
    a.world.cells == b.world.cells
        && a.world.trail.iter().eq(&b.world.trail)
        && a.shown.footnotes.iter().eq(&b.shown.footnotes)
        && a.world.foreign == b.world.foreign
        && a.dice == b.dice
}
