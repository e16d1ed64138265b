//! Trying every outcome of the dice, by running a step again with each sequence of rolls.

use std::collections::VecDeque;

use crate::machine::state::Dice;

/// An extension can roll in a loop that the explorer cannot see into. This many rolls end it.
const MOST_BLIND_ROLLS: usize = 24;

#[derive(Default)]
pub(super) struct Script {
    /// The outcomes of this run: first those that were set, then those it came to.
    outcomes: Vec<u32>,
    rolled: usize,
    /// Rolls since the machine last showed where it was.
    blind: usize,
    /// The outcomes before a roll, and those of that roll that are still to be tried.
    waiting: VecDeque<(Vec<u32>, std::ops::Range<u32>)>,
    /// Whether some outcomes were left untried.
    pub cut_short: bool,
}

impl Script {
    /// Prepares the first run of a step.
    pub(super) fn begin(&mut self) {
        self.outcomes.clear();
        self.waiting.clear();
    }

    pub(super) fn rewind(&mut self) {
        (self.rolled, self.blind) = (0, 0);
    }

    /// Prepares the next run, if one is left.
    pub(super) fn advance(&mut self) -> bool {
        while let Some((before, rest)) = self.waiting.front_mut() {
            if let Some(outcome) = rest.next() {
                self.outcomes.clone_from(before);
                self.outcomes.push(outcome);
                return true;
            }
            self.waiting.pop_front();
        }
        false
    }

    /// Whether the run has left the way that an earlier run took.
    pub(super) fn is_on_new_ground(&self) -> bool {
        self.rolled == self.outcomes.len()
    }

    pub(super) fn has_rolled(&self) -> bool {
        self.rolled > 0
    }

    pub(super) fn pass_landmark(&mut self) {
        self.blind = 0;
    }

    pub(super) fn roll(&mut self, sides: u32) -> u32 {
        self.blind += 1;
        if self.is_on_new_ground() {
            if self.blind > MOST_BLIND_ROLLS {
                self.cut_short = true;
                self.outcomes.push(Dice { seed: 0, position: self.rolled as u64 }.roll(sides));
            } else {
                self.waiting.push_back((self.outcomes.clone(), 1..sides));
                self.outcomes.push(0);
            }
        }
        self.rolled += 1;
        self.outcomes[self.rolled - 1].min(sides - 1)
    }
}
