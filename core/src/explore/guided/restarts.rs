//! Chooses where each attempt begins, and how it differs from the others.
//!
//! An attempt that has made a mistake which the reading cannot see, such as using something up, stalls
//! for good. So attempts are short. Each belongs to a *lineage*, which keeps its best trail and what
//! it has learnt, and begins the next attempt part of the way along that trail. A lineage that has
//! long been stuck gives way to a new one, on Luby's schedule.

use super::attempt::Outcome;
use super::frontier::Order::{self, Furthest, Nearest, Promising, Rarest};
use super::{Dice, Way};
use crate::explore::relaxed::Precaution;
use crate::explore::step::Input;

/// The shortest-lived lineages give up after so many states that are no better.
const LIFE: usize = 400;
/// Setting an attempt up counts as so many states.
const SETTING_UP: usize = 10;
/// How many trails of past lineages are kept.
const MOST_TRAILS: usize = 12;
const MOST_PRECAUTIONS: usize = 12;
// In percent: the attempts that tidy a new trail, that do without one of its steps and that teach their
// lineage something, and the lineages that begin at the origin.
const TIDIED: u32 = 50;
const FORBIDDING: u32 = 30;
const LEARNING: u32 = 60;
const FRESH: u32 = 30;
const ROTAS: &[&[Order]] = &[
    &[Nearest, Promising, Furthest, Rarest],
    &[Nearest, Promising],
    &[Promising, Furthest],
    &[Nearest, Promising, Promising, Furthest],
];

/// A state on a trail.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// How many inputs lead to it.
    pub length: u32,
    /// In parts of a [`STEP`](Mark::STEP), with a little for each thing in hand.
    pub estimate: u32,
    /// How many milestones it has passed.
    pub progress: u32,
}

/// A way to a good state.
#[derive(Clone)]
pub struct Trail {
    pub way: Way,
    /// After how many of its inputs each macro step ends. The last is at its end.
    pub cuts: Vec<u32>,
    pub end: Mark,
}

/// What the attempts of a lineage have in common, so that their estimates compare.
#[derive(Clone)]
pub struct Temper {
    pub precautions: Vec<Precaution>,
    /// What the plan pays for relying on luck.
    pub caution: u32,
    /// What percentage of facts the plan avoids where it can, and a seed that says which.
    pub detours: (u64, u64),
    /// How much a milestone is worth, in quarters of a step of the estimate.
    pub curiosity: u32,
    /// The same for a free hand.
    pub thrift: u32,
    /// Whether the plan gives up a move that the walk could not make.
    pub doubts: bool,
}

pub struct Setup {
    pub temper: Temper,
    /// For the story's dice.
    pub seed: u64,
    pub beginning: Vec<Input>,
    /// Whether the beginning is first rid of what brings the target no nearer.
    pub tidies: bool,
    pub forbidden: Option<Input>,
    /// For the search's own dice.
    pub variation: u64,
    /// By how many inputs a way may seem longer than it is.
    pub noise: u32,
    /// The order in which the queues take turns.
    pub rota: &'static [Order],
    /// After so many states that are no better, it gives up.
    pub patience: usize,
}

impl Mark {
    /// What one take or drop adds to the estimate.
    pub const STEP: u32 = 4;
}

impl Temper {
    /// Lower is better.
    pub fn rank(&self, mark: &Mark) -> (i64, u32) {
        (i64::from(mark.estimate) - i64::from(self.curiosity * mark.progress), mark.length)
    }
}

impl Trail {
    /// Goes back to the end of so many macro steps, at least one. Its mark is then out of date.
    fn truncate(&mut self, steps: usize) {
        self.cuts.truncate(steps.max(1));
        self.way.inputs.truncate(self.cuts.last().map_or(0, |&it| it as usize));
    }
}

pub struct Lineage {
    dice: Dice,
    pub temper: Temper,
    seed: u64,
    pub best: Option<Trail>,
    /// Whether the trail's mark is out of date, or was made under another temper.
    is_stale: bool,
    is_tidy: bool,
    /// The best rank that it has had under this temper.
    record: i64,
    patience: usize,
    /// The attempts and the states since it last got further.
    failures: u32,
    idle: usize,
    most_idle: usize,
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.roll(choices.len() as u32) as usize]
}

impl Lineage {
    pub fn is_stuck(&self) -> bool {
        self.idle > self.most_idle
    }

    pub fn next_setup(&mut self) -> Setup {
        let dice = &mut self.dice;
        let mut setup = Setup {
            temper: self.temper.clone(),
            seed: self.seed,
            beginning: Vec::new(),
            tidies: false,
            forbidden: None,
            variation: dice.draw(),
            noise: pick(dice, &[0, 2, 8, 30]),
            rota: pick(dice, ROTAS),
            patience: self.patience,
        };
        let Some(Trail { way, cuts, .. }) = &self.best else { return setup };
        // Tidying drops the milestones that are no part of the plan.
        let may_tidy = !self.is_tidy && (self.temper.curiosity <= 1 || self.record == i64::MAX);
        setup.tidies = may_tidy && dice.roll(100) < TIDIED;
        let count = cuts.len() as u32;
        let back = match dice.roll(3) {
            _ if self.is_stale || setup.tidies => 0,
            0 => dice.roll(count.min(4)),
            1 => dice.roll(count.min(12)),
            _ => dice.roll(count),
        };
        let cut = (count - 1 - back) as usize;
        setup.beginning = way.inputs[..cuts[cut] as usize].to_vec();
        if back > 0 && dice.roll(100) < FORBIDDING {
            let later = cuts[cut + 1 + dice.roll(back.min(3)) as usize];
            setup.forbidden = later.checked_sub(1).map(|it| way.inputs[it as usize]);
        }
        setup
    }

    pub fn take_in(&mut self, setup: &Setup, outcome: &mut Outcome) {
        (self.failures, self.idle) = (self.failures + 1, self.idle + outcome.states + SETTING_UP);
        self.is_tidy |= setup.tidies;
        let is_doomed = outcome.is_exhausted && setup.forbidden.is_none() && !setup.tidies;
        if let Some(best) = self.best.as_mut().filter(|_| is_doomed) {
            // Nothing follows from that beginning, however good it seems.
            let earlier = best.cuts.partition_point(|&cut| (cut as usize) < setup.beginning.len());
            best.truncate(earlier.saturating_sub(1 + self.dice.roll(4) as usize));
            self.is_stale = true;
        } else if let Some(trail) = outcome.trail.take() {
            self.consider(trail, setup.tidies);
        }
        outcome.precautions.retain(|it| !self.temper.precautions.contains(it));
        if self.failures > 1 && !outcome.precautions.is_empty() && self.dice.roll(100) < LEARNING {
            let index = self.dice.roll(outcome.precautions.len() as u32);
            self.learn(outcome.precautions.swap_remove(index as usize));
        }
    }

    fn consider(&mut self, trail: Trail, is_tidied: bool) {
        let rank = self.temper.rank(&trail.end);
        if rank.0 < self.record {
            self.is_tidy &= is_tidied;
            (self.record, self.failures, self.idle) = (rank.0, 0, 0);
        }
        let known =
            self.best.as_ref().filter(|_| !self.is_stale).map(|it| self.temper.rank(&it.end));
        // An equally good trail may lack the old one's mistake.
        if known.is_none_or(|known| rank <= known || (rank.0 == known.0 && self.dice.roll(4) == 0))
        {
            (self.best, self.is_stale) = (Some(trail), false);
        }
    }

    fn learn(&mut self, new: Precaution) {
        let (precautions, is_replaced) = (&mut self.temper.precautions, self.dice.roll(2) == 0);
        precautions.retain(|it| it.fact != new.fact || !is_replaced);
        precautions.drain(..precautions.len().saturating_sub(MOST_PRECAUTIONS - 1));
        precautions.push(new);
        // Its ranks no longer compare, so it starts afresh, but with less time.
        (self.is_stale, self.record, self.most_idle) = (true, i64::MAX - 1, self.most_idle * 3 / 4);
    }
}

pub struct Restarts {
    dice: Dice,
    fixed_seed: Option<u64>,
    /// Without estimates, only the milestones rank a trail.
    has_estimates: bool,
    lineages: u64,
    /// The best trails of past lineages, with their precautions.
    pub trails: Vec<(Trail, Vec<Precaution>)>,
}

/// 1, 1, 2, 1, 1, 2, 4, 1 and so on, from index 1.
fn luby(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}

impl Restarts {
    pub fn new(fixed_seed: Option<u64>, variation: u64, has_estimates: bool) -> Restarts {
        Restarts {
            dice: Dice { seed: variation, position: 0 },
            fixed_seed,
            has_estimates,
            lineages: 0,
            trails: Vec::new(),
        }
    }

    pub fn next_lineage(&mut self) -> Lineage {
        self.lineages += 1;
        let seed = self.fixed_seed.unwrap_or(self.lineages);
        let (life, dice) = (LIFE * luby(self.lineages) as usize, &mut self.dice);
        let temper = Temper {
            precautions: Vec::new(),
            caution: pick(dice, &[0, 1, 4, 16]),
            detours: (pick(dice, &[0, 0, 5, 20]), dice.draw()),
            curiosity: pick(dice, &[0, 1, 2, 4, 4, 12]).max(u32::from(!self.has_estimates)),
            doubts: dice.roll(3) == 0,
            thrift: pick(dice, &[0, 1, 2]),
        };
        let mut lineage = Lineage {
            dice: Dice { seed: dice.draw(), position: 0 },
            temper,
            seed,
            best: None,
            is_stale: true,
            is_tidy: false,
            record: i64::MAX,
            patience: life / pick(dice, &[3, 6, 12, 20]),
            failures: 0,
            idle: 0,
            most_idle: life,
        };
        if !self.trails.is_empty() && dice.roll(100) >= FRESH {
            self.trails.sort_by_key(|it| lineage.temper.rank(&it.0.end));
            let count = self.trails.len() as u32;
            let (trail, precautions) =
                &self.trails[dice.roll(count).min(dice.roll(count)) as usize];
            let (mut trail, count) = (trail.clone(), trail.cuts.len() as u32);
            trail.truncate(1 + dice.roll(count).max(dice.roll(count)) as usize);
            lineage
                .temper
                .precautions
                .extend(precautions.iter().filter(|_| dice.roll(4) > 0).cloned());
            (lineage.seed, lineage.best) = (trail.way.seed, Some(trail));
        }
        lineage
    }

    pub fn retire(&mut self, lineage: Lineage) {
        let Some(trail) = lineage.best else { return };
        let end = |trail: &Trail| (trail.end.estimate, trail.end.progress);
        self.trails.retain(|known| end(&known.0) != end(&trail));
        self.trails.push((trail, lineage.temper.precautions));
        self.trails
            .sort_by_key(|it| 2 * i64::from(it.0.end.estimate) - 4 * i64::from(it.0.end.progress));
        self.trails.truncate(MOST_TRAILS);
    }
}
