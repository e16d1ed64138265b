//! Enumerates the outcomes of an input's dice, by running it again for each sequence of rolls.
//!
//! A run replays a prefix of outcomes. At each later roll it takes outcome 0 and queues the others.

use super::*;

/// Rolls within an extension cannot be merged, so a loop of them could branch for ever. After this
/// many in a row, only one outcome of each is tried.
const MOST_UNMERGED_ROLLS: usize = 24;

#[derive(Default)]
pub struct Outcomes {
    /// The outcomes of this run: the prefix to replay, then those of its new rolls.
    chosen: Vec<u32>,
    rolled: usize,
    /// Rolls since the run last had a chance to be merged.
    unmerged: usize,
    /// The outcomes before a roll, and those of that roll that are still to be tried.
    waiting: VecDeque<(Vec<u32>, std::ops::Range<u32>)>,
    has_skipped: bool,
}

impl Outcomes {
    pub fn begin_input(&mut self) {
        self.chosen.clear();
        self.waiting.clear();
    }

    pub fn begin_run(&mut self) {
        (self.rolled, self.unmerged) = (0, 0);
    }

    /// Prepares the next run, if one is left.
    pub fn advance(&mut self) -> bool {
        while let Some((before, rest)) = self.waiting.front_mut() {
            if let Some(outcome) = rest.next() {
                self.chosen.clone_from(before);
                self.chosen.push(outcome);
                return true;
            }
            self.waiting.pop_front();
        }
        false
    }

    /// Whether the run has replayed all its prefix. Until then it only repeats an earlier run.
    pub fn is_past_prefix(&self) -> bool {
        self.rolled == self.chosen.len()
    }

    pub fn has_rolled(&self) -> bool {
        self.rolled > 0
    }

    /// Whether any input so far had outcomes that were left untried.
    pub fn has_skipped(&self) -> bool {
        self.has_skipped
    }

    pub fn pass_merge_point(&mut self) {
        self.unmerged = 0;
    }

    pub fn roll(&mut self, sides: u32) -> u32 {
        self.unmerged += 1;
        if self.is_past_prefix() {
            if self.unmerged > MOST_UNMERGED_ROLLS {
                self.has_skipped = true;
                self.chosen.push(Dice { seed: 0, position: self.rolled as u64 }.roll(sides));
            } else {
                self.waiting.push_back((self.chosen.clone(), 1..sides));
                self.chosen.push(0);
            }
        }
        self.rolled += 1;
        self.chosen[self.rolled - 1].min(sides - 1)
    }
}
