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

/// How many attempts in a row the shortest-lived lineages may fail.
const PATIENCE: u64 = 6;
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

#[derive(Clone)]
pub struct Trail {
    pub way: Way,
    /// Never empty. The last is at its end.
    pub marks: Vec<Mark>,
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
}

pub struct Setup {
    pub temper: Temper,
    /// For the story's dice.
    pub seed: u64,
    pub beginning: Vec<Input>,
    /// Those of the beginning. With none, they are worked out.
    pub marks: Vec<Mark>,
    /// Whether the beginning is first rid of what brings the target no nearer.
    pub tidies: bool,
    pub forbidden: Option<Input>,
    /// For the search's own dice.
    pub variation: u64,
    /// By how much a planned move gets dearer each time that it fails.
    pub doubt: u32,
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
    pub fn end(&self) -> &Mark {
        &self.marks[self.marks.len() - 1]
    }
}

pub struct Lineage {
    dice: Dice,
    pub temper: Temper,
    seed: u64,
    pub best: Option<Trail>,
    /// Whether the trail's marks were made under another temper.
    is_stale: bool,
    is_tidy: bool,
    patience: usize,
    failures: u64,
    most_failures: u64,
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.roll(choices.len() as u32) as usize]
}

impl Lineage {
    pub fn is_stuck(&self) -> bool {
        self.failures > self.most_failures
    }

    pub fn next_setup(&mut self) -> Setup {
        let dice = &mut self.dice;
        let mut setup = Setup {
            temper: self.temper.clone(),
            seed: self.seed,
            beginning: Vec::new(),
            marks: Vec::new(),
            tidies: false,
            forbidden: None,
            variation: dice.draw(),
            doubt: pick(dice, &[0, 0, 1, 8]),
            noise: pick(dice, &[0, 2, 8, 30]),
            rota: pick(dice, ROTAS),
            patience: self.patience * luby(self.failures + 1) as usize,
        };
        let Some(Trail { way, marks }) = &self.best else { return setup };
        setup.tidies = !self.is_tidy && dice.roll(100) < TIDIED;
        let count = marks.len() as u32;
        let back = match dice.roll(3) {
            _ if self.is_stale || setup.tidies => 0,
            0 => dice.roll(count.min(4)),
            1 => dice.roll(count.min(12)),
            _ => dice.roll(count),
        };
        let cut = (count - 1 - back) as usize;
        setup.beginning = way.inputs[..marks[cut].length as usize].to_vec();
        setup.marks.extend(marks[..=cut].iter().filter(|_| !self.is_stale && !setup.tidies));
        if back > 0 && dice.roll(100) < FORBIDDING {
            let later = marks[cut + 1 + dice.roll(back.min(3)) as usize];
            setup.forbidden = later.length.checked_sub(1).map(|it| way.inputs[it as usize]);
        }
        setup
    }

    pub fn take_in(&mut self, setup: &Setup, outcome: &mut Outcome) {
        self.failures += 1;
        if let Some(trail) = outcome.trail.take() {
            let rank = self.temper.rank(trail.end());
            let known =
                self.best.as_ref().filter(|_| !self.is_stale).map(|it| self.temper.rank(it.end()));
            if known.is_some_and(|known| rank.0 < known.0) {
                self.failures = 0;
            }
            // An equally good trail may lack the old one's mistake.
            if known
                .is_none_or(|known| rank <= known || (rank.0 == known.0 && self.dice.roll(4) == 0))
            {
                self.is_tidy = setup.tidies && known.is_some_and(|known| rank.0 == known.0);
                (self.best, self.is_stale) = (Some(trail), false);
            }
        }
        self.is_tidy |= setup.tidies && self.failures > 0;
        let precautions = &mut self.temper.precautions;
        outcome.precautions.retain(|it| !precautions.contains(it));
        if self.failures > 1 && !outcome.precautions.is_empty() && self.dice.roll(100) < LEARNING {
            let new = outcome
                .precautions
                .swap_remove(self.dice.roll(outcome.precautions.len() as u32) as usize);
            let is_replaced = self.dice.roll(2) == 0;
            precautions.retain(|it| it.fact != new.fact || !is_replaced);
            precautions.drain(..precautions.len().saturating_sub(MOST_PRECAUTIONS - 1));
            precautions.push(new);
            (self.is_stale, self.failures) = (true, self.failures - 1);
            // Learning gives it more time, but not for ever.
            self.most_failures -= u64::from(self.most_failures > 0 && self.dice.roll(2) == 0);
        }
    }
}

pub struct Restarts {
    dice: Dice,
    fixed_seed: Option<u64>,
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
    pub fn new(fixed_seed: Option<u64>, variation: u64) -> Restarts {
        Restarts {
            dice: Dice { seed: variation, position: 0 },
            fixed_seed,
            lineages: 0,
            trails: Vec::new(),
        }
    }

    pub fn next_lineage(&mut self) -> Lineage {
        self.lineages += 1;
        let seed = self.fixed_seed.unwrap_or(self.lineages);
        let dice = &mut self.dice;
        let temper = Temper {
            precautions: Vec::new(),
            caution: pick(dice, &[0, 1, 4, 16]),
            detours: (pick(dice, &[0, 0, 5, 20]), dice.draw()),
            curiosity: pick(dice, &[0, 1, 2, 4, 4, 12]),
            thrift: pick(dice, &[0, 1, 2]),
        };
        let mut lineage = Lineage {
            dice: Dice { seed: dice.draw(), position: 0 },
            temper,
            seed,
            best: None,
            is_stale: true,
            is_tidy: false,
            patience: pick(dice, &[25, 100, 200, 400]),
            failures: 0,
            most_failures: PATIENCE * luby(self.lineages),
        };
        if !self.trails.is_empty() && dice.roll(100) >= FRESH {
            self.trails.sort_by_key(|it| lineage.temper.rank(it.0.end()));
            let count = self.trails.len() as u32;
            let (trail, precautions) =
                &self.trails[dice.roll(count).min(dice.roll(count)) as usize];
            let (mut trail, count) = (trail.clone(), trail.marks.len() as u32);
            trail.marks.truncate(1 + dice.roll(count).max(dice.roll(count)) as usize);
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
        let end = |trail: &Trail| (trail.end().estimate, trail.end().progress);
        self.trails.retain(|known| end(&known.0) != end(&trail));
        self.trails.push((trail, lineage.temper.precautions));
        self.trails.sort_by_key(|it| {
            2 * i64::from(it.0.end().estimate) - 4 * i64::from(it.0.end().progress)
        });
        self.trails.truncate(MOST_TRAILS);
    }
}
