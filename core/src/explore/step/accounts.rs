//! Counting a stepper's work, and keeping it within its allowance.
//!
//! The costs here are in ops of the machine. They were fitted to the times of a release build.

use super::*;

const WORK_BETWEEN_CHECKS: u64 = 10_000;

/// Making a step of a run.
pub const STEP: usize = 100;
/// Keeping a copy of a run at a roll, besides the [`scan`].
pub const POINT: usize = 150;
/// Listing one sentence.
pub const TEMPLATE: usize = 20;
/// Spelling a sentence and parsing it again.
pub const SPELLING: usize = 4000;
/// Calling the extension and compiling its reply.
pub const CALL: usize = 450;

/// A run from this world, whose ops took so much fuel.
#[inline]
pub fn run(world: &World, fuel: Fuel, has_extension: bool) -> usize {
    // An extension is an interpreter of its own, whose steps are slower.
    20 + world.cells.len() / 2 + fuel.spent() as usize * if has_extension { 3 } else { 1 }
}

/// Going through this world once, to pack it or to keep it in a table.
pub fn scan(world: &World) -> usize {
    world.weight() / 2
}

impl<'a> Stepper<'a> {
    /// Counts work that is no run of the machine.
    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.totals.work += work as u64;
    }

    /// Whether the allowance lasts. If not, the steps that were found last may lack some.
    #[inline]
    pub fn may_go_on(&mut self) -> bool {
        if self.totals.work >= self.next_check && self.totals.stop.is_none() {
            self.next_check = self.totals.work + WORK_BETWEEN_CHECKS;
            self.totals.stop = self.allowance.check(self.totals.work).err();
        }
        self.totals.stop.is_none()
    }

    /// Goes on under another allowance, against which all the work so far counts.
    pub fn allow(&mut self, allowance: Allowance<'a>) {
        (self.allowance, self.totals.stop) = (allowance, None);
    }
}
