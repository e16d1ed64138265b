//! Keeping a stepper's work within its allowance.

use super::*;

const WORK_BETWEEN_CHECKS: u64 = 10_000;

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
