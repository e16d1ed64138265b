//! How long a search may go on.
//!
//! Effort is counted as *work*, whose unit is about one op of the machine. Whatever else takes time
//! is charged in the same unit, so a search that stops by its count stops alike on every computer.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Limit, Options};

/// About how much work one core does in a second.
pub const WORK_PER_SECOND: u64 = 200_000_000;

/// When to stop and report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Budget {
    /// After so much work on each thread. The report is then the same on every run.
    Work(u64),
    /// Once the clock shows this time.
    Time(Duration, Arc<dyn Clock>),
}

impl Default for Budget {
    fn default() -> Self {
        Budget::Work(50 * WORK_PER_SECOND)
    }
}

/// A stopwatch. The core has none of its own.
pub trait Clock: Debug + Send + Sync {
    /// The time since it was started. It is asked many thousand times a second.
    fn elapsed(&self) -> Duration;
}

/// What one search may use of the budget.
///
/// It holds no count of its own: a search passes in the work that it has done since it began.
#[derive(Clone, Copy, Debug)]
pub struct Allowance<'a> {
    /// `None` in [overtime](Allowance::overtime).
    bounds: Option<(&'a Budget, &'a AtomicBool)>,
    /// The search stops once this share of the budget is used.
    percent: u8,
    /// The work of the searches before this one.
    earlier: u64,
    /// A bound on its own work, whatever the budget.
    most: u64,
    /// It also stops once this is set.
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Allowance<'a> {
    /// All of the budget.
    pub fn new(options: &'a Options) -> Self {
        let bounds = Some((&options.budget, &*options.interrupt));
        Allowance { bounds, percent: 100, earlier: 0, most: u64::MAX, cancel: None }
    }

    /// So much work whatever the budget says, even after an interruption.
    pub fn overtime(most: u64) -> Self {
        Allowance { bounds: None, percent: 100, earlier: 0, most, cancel: None }
    }

    /// For a search that begins after this much work was done under `self`.
    pub fn after(self, work: u64) -> Self {
        let (earlier, most) = (self.earlier.saturating_add(work), self.most.saturating_sub(work));
        Allowance { earlier, most, ..self }
    }

    /// Only until this share of the whole budget is used, earlier searches included.
    pub fn until_percent(self, percent: u8) -> Self {
        Allowance { percent: self.percent.min(percent), ..self }
    }

    /// Only for this much work of its own.
    pub fn at_most(self, work: u64) -> Self {
        Allowance { most: self.most.min(work), ..self }
    }

    /// Only until the flag is set.
    pub fn until(self, cancel: &'a AtomicBool) -> Self {
        Allowance { cancel: Some(cancel), ..self }
    }

    /// Whether a search that has done this much work may go on.
    ///
    /// It may read the clock, so it is best asked no more than once in a thousand units of work.
    pub fn check(self, work: u64) -> Result<(), Limit> {
        if self.bounds.is_some_and(|(_, interrupt)| interrupt.load(Ordering::Relaxed)) {
            Err(Limit::Interrupted)
        } else if work >= self.most
            || self.percent_used(work) >= self.percent
            || self.cancel.is_some_and(|it| it.load(Ordering::Relaxed))
        {
            Err(Limit::Budget)
        } else {
            Ok(())
        }
    }

    /// How much of the whole budget is used, up to 100.
    pub fn percent_used(self, work: u64) -> u8 {
        let (used, whole) = match self.bounds {
            Some((Budget::Work(whole), _)) => {
                (self.earlier.saturating_add(work).into(), u128::from(*whole))
            }
            Some((Budget::Time(whole, clock), _)) => (clock.elapsed().as_nanos(), whole.as_nanos()),
            None => return 0,
        };
        if used >= whole { 100 } else { (used * 100 / whole) as u8 }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    #[derive(Debug, Default)]
    struct Seconds(AtomicU64);

    impl Clock for Seconds {
        fn elapsed(&self) -> Duration {
            Duration::from_secs(self.0.load(Ordering::Relaxed))
        }
    }

    /// The least work at which it says no.
    fn end(allowance: Allowance<'_>) -> Option<u64> {
        (0..2000).find(|&work| allowance.check(work).is_err())
    }

    #[test]
    fn work_is_shared_out_and_carried_over() {
        let options = Options { budget: Budget::Work(1000), ..Options::default() };
        let whole = Allowance::new(&options);
        let (share, capped) = (whole.until_percent(5), whole.at_most(70));
        let parts = [whole, share, share.after(20), capped, capped.after(20), whole.after(300)];
        assert_eq!(parts.map(end), [1000, 50, 30, 70, 50, 700].map(Some));
        assert_eq!(end(whole.after(300).at_most(70)), Some(70));
        assert_eq!(whole.after(300).percent_used(100), 40);
    }

    #[test]
    fn under_a_time_the_clock_decides() {
        let clock = Arc::new(Seconds::default());
        let budget = Budget::Time(Duration::from_secs(100), clock.clone());
        let options = Options { budget, ..Options::default() };
        let whole = Allowance::new(&options).after(u64::MAX / 2);
        let parts = [whole, whole.until_percent(5), whole.at_most(70)];
        assert_eq!(parts.map(end), [None, None, Some(70)]);
        clock.0.store(5, Ordering::Relaxed);
        assert_eq!(parts.map(end), [None, Some(0), Some(70)]);
        clock.0.store(100, Ordering::Relaxed);
        assert_eq!(whole.check(0), Err(Limit::Budget));
    }

    #[test]
    fn an_interruption_stops_all_but_overtime() {
        let options = Options::default();
        options.interrupt.store(true, Ordering::Relaxed);
        assert_eq!(Allowance::new(&options).check(0), Err(Limit::Interrupted));
        assert_eq!(end(Allowance::overtime(70)), Some(70));
    }
}
