//! Attempts on several threads, with the same result on every run.
//!
//! The threads share nothing but the least work after which one of them has succeeded. Each goes on
//! until it has done as much, and what it has done beyond that is left out. So the result depends on
//! their counts of work, and not on which is quicker.

use std::sync::atomic::{AtomicU64, Ordering};

use super::attempt::{Outcome, attempt};
use super::guide::Guide;
use super::restarts::Restarts;
use super::{Allowance, Fault, Guided, Progress, Target, WORK_PER_SECOND, Way};

/// No attempt takes longer, whatever it still hopes for.
const LONGEST_ATTEMPT: u64 = 2 * WORK_PER_SECOND;
/// After so many attempts in a row that ran out of states, the story is taken to have no more.
const MOST_EXHAUSTED: u32 = 200;

pub struct Hunt<'a> {
    guided: &'a Guided<'a>,
    guide: &'a Guide<'a>,
    is_wanted: &'a (dyn Fn(&Target) -> bool + Sync),
    allowance: Allowance<'a>,
    won_at: AtomicU64,
}

#[derive(Default)]
pub struct Bag {
    /// The shortest way to each target that was met, wanted or not.
    pub finds: Vec<(Target, Way)>,
    pub faults: Vec<Fault>,
    pub states: usize,
    pub steps: u64,
    /// That of the busiest thread.
    pub work: u64,
    /// Whether more attempts would only repeat these.
    pub is_exhausted: bool,
}

/// A thread's attempts, each with the thread's work at its end.
struct Log {
    attempts: Vec<(u64, Outcome)>,
    is_exhausted: bool,
}

impl<'a> Hunt<'a> {
    pub fn new(
        guided: &'a Guided<'a>,
        guide: &'a Guide<'a>,
        is_wanted: &'a (dyn Fn(&Target) -> bool + Sync),
        allowance: Allowance<'a>,
    ) -> Self {
        Hunt { guided, guide, is_wanted, allowance, won_at: AtomicU64::new(u64::MAX) }
    }

    pub fn run(self, threads: usize, progress: &mut dyn FnMut(Progress)) -> Bag {
        let this = &self;
        let logs = std::thread::scope(|scope| {
            let spawn = |thread| scope.spawn(move || this.work(thread, threads, &mut |_| {}));
            let others = Vec::from_iter((1..threads).map(spawn));
            let first = this.work(0, threads, progress);
            let others = others
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
            Vec::from_iter([first].into_iter().chain(others))
        });
        let won_at = self.won_at.into_inner();
        let mut bag = Bag {
            is_exhausted: won_at == u64::MAX && logs.iter().all(|log| log.is_exhausted),
            ..Bag::default()
        };
        for (work, outcome) in
            logs.into_iter().flat_map(|log| log.attempts).filter(|it| it.0 <= won_at)
        {
            (bag.work, bag.states, bag.steps) =
                (bag.work.max(work), bag.states + outcome.states, bag.steps + outcome.steps);
            bag.faults.extend(outcome.faults);
            bag.finds.extend(outcome.finds);
        }
        bag.finds.sort_by_key(|(target, way)| (*target != Target::Goal, way.inputs.len()));
        bag
    }

    fn work(&self, thread: usize, threads: usize, progress: &mut dyn FnMut(Progress)) -> Log {
        let Guided { origin, options, hunts, .. } = *self.guided;
        let mut restarts = Restarts::new(
            origin.fixed_seed(),
            8 * hunts + thread as u64,
            self.guided.has_reading(),
        );
        let (mut lineage, mut attempts, mut shortest) =
            (restarts.next_lineage(), Vec::new(), Vec::<(Target, usize)>::new());
        let (mut work, mut states, mut steps, mut exhausted) = (0, 0, 0, 0);
        let most_states = (options.max_states - self.guided.states).div_ceil(threads);
        let has_time = |work| {
            work <= self.won_at.load(Ordering::Relaxed) && self.allowance.check(work).is_ok()
        };
        while has_time(work) && states < most_states && exhausted < MOST_EXHAUSTED {
            let setup = lineage.next_setup();
            let may_go_on = |own_work, own_states: usize, bytes| {
                let has_room = states + own_states < most_states && bytes < options.max_bytes / 8;
                has_room && own_work < LONGEST_ATTEMPT && has_time(work + own_work)
            };
            let mut outcome = attempt(self.guide, origin, &setup, self.is_wanted, &may_go_on);
            (work, states, steps) =
                (work + outcome.work, states + outcome.states, steps + outcome.steps);
            exhausted = if outcome.is_exhausted { exhausted + 1 } else { 0 };
            lineage.take_in(&setup, &mut outcome);
            if lineage.is_stuck() {
                restarts.retire(lineage);
                lineage = restarts.next_lineage();
            }
            let has_won = outcome.finds.iter().any(|find| (self.is_wanted)(&find.0));
            // Most attempts meet the same deaths, which would fill the log.
            outcome.finds.retain(|(target, way)| {
                let is_shorter =
                    shortest.iter().all(|known| known.0 != *target || known.1 > way.inputs.len());
                shortest.extend(is_shorter.then(|| (target.clone(), way.inputs.len())));
                is_shorter
            });
            outcome.precautions = Vec::new();
            attempts.push((work, outcome));
            if has_won {
                self.won_at.fetch_min(work, Ordering::Relaxed);
                break;
            }
            progress(self.guided.progress(
                threads * states,
                threads as u64 * steps,
                self.allowance.percent_used(work),
            ));
        }
        Log { attempts, is_exhausted: exhausted == MOST_EXHAUSTED }
    }
}
