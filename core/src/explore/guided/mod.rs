//! The guided search: it finds ways in games that are too large to be searched completely.
//!
//! It plays the real machine with real dice, so whatever it finds can be played again. The
//! [relaxed reading](super::relaxed) says which commands are worth trying and which states seem
//! nearest to a target. Without a reading it tries every command, and prefers what is new.
//!
//! | Module | Its job |
//! |---|---|
//! | `guide`, `commands`, `weights`, `numbers` | What is fixed while some targets are sought |
//! | `player`, `tree`, `walker` | Playing inputs, and remembering the way to each state |
//! | `errands`, `macros` | What is worth doing in a state, and the macro steps that do it |
//! | `frontier`, `attempt` | One short best-first search |
//! | `memories` | Milestones in what a book's procedures remember |
//! | `lessons` | Learning what a failed step needed |
//! | `restarts` | Where each attempt begins, and how it differs from the others |
//! | `hunt` | Attempts on several threads, with the same result on every run |
//! | `shorten` | Leaving out what a way does not need |
//! | `dead_ends` | Leaving a winning way by steps that the reading proves fatal |

mod attempt;
mod commands;
mod dead_ends;
mod errands;
mod frontier;
mod guide;
mod hunt;
mod lessons;
mod macros;
mod memories;
mod numbers;
mod player;
mod restarts;
mod shorten;
mod tree;
mod walker;
mod weights;

use super::relaxed::{Atom, EndingRule, Reading};
use super::step::Input;
use super::{
    Allowance, Basis, DeadEnd, Goal, Options, Origin, Progress, WORK_PER_SECOND, Walkthrough,
};
use crate::machine::state::{Dice, State};
use crate::{Fault, Session};
use guide::Guide;
use hunt::Hunt;
use shorten::{Effort, Shortener};
use walker::{Spot, Walker};

/// Several targets take turns, with at first this much work each.
const FIRST_TURN: u64 = WORK_PER_SECOND / 8;
/// The work that shortening may take for the main way, and for each other.
const WORK_ON_MAIN_WAY: u64 = WORK_PER_SECOND;
const WORK_ON_OTHER_WAY: u64 = WORK_PER_SECOND / 8;
/// Once the budget is used, shortening may take this much in all.
const OVERTIME: u64 = WORK_PER_SECOND;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Goal,
    Ending(EndingRule),
}

/// Inputs from the origin on, and the seed that they need.
#[derive(Clone, Debug)]
pub struct Way {
    pub seed: u64,
    pub inputs: Vec<Input>,
}

/// A target with a way to it that has been played in a session.
pub struct Find {
    pub target: Target,
    way: Way,
    pub walkthrough: Walkthrough,
}

pub struct Guided<'a> {
    origin: &'a Origin,
    options: &'a Options,
    goal: Option<&'a Goal>,
    reading: Option<&'a Reading>,
    /// The targets that may be within reach, each with the atom that stands for it. It is empty
    /// without a reading, which alone knows the endings.
    targets: Vec<(Target, Atom)>,
    /// Those that another search has found a way to.
    known: Vec<Target>,
    hunts: u64,
    overtime: u64,

    pub finds: Vec<Find>,
    pub dead_ends: Vec<DeadEnd>,
    pub faults: Vec<Fault>,
    pub states: usize,
    pub steps: u64,
}

/// What to go on for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// The goal, or with none any ending.
    Main,
    All,
}

impl<'a> Guided<'a> {
    pub fn new(
        origin: &'a Origin,
        options: &'a Options,
        goal: Option<&'a Goal>,
        reading: Option<&'a Reading>,
        targets: Vec<(Target, Atom)>,
        known: Vec<Target>,
    ) -> Self {
        let (finds, dead_ends, faults) = Default::default();
        Guided {
            origin,
            options,
            goal,
            reading,
            targets,
            known,
            hunts: 0,
            overtime: OVERTIME,
            finds,
            dead_ends,
            faults,
            states: 0,
            steps: 0,
        }
    }

    fn is_main(&self, target: &Target) -> bool {
        self.goal.is_none() || *target == Target::Goal
    }

    fn has_found(&self, target: &Target) -> bool {
        self.known.contains(target) || self.finds.iter().any(|find| find.target == *target)
    }

    pub fn has_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn has_main_way(&self) -> bool {
        self.known
            .iter()
            .chain(self.finds.iter().map(|find| &find.target))
            .any(|it| self.is_main(it))
    }

    fn is_wanted(&self, aim: Aim, target: &Target) -> bool {
        !self.has_found(target)
            && (aim == Aim::All || (self.is_main(target) && !self.has_main_way()))
    }

    /// Searches until nothing is left to find or the allowance is used. Returns the work of its
    /// busiest thread.
    pub fn seek(
        &mut self,
        aim: Aim,
        threads: usize,
        allowance: Allowance<'_>,
        progress: &mut dyn FnMut(Progress),
    ) -> u64 {
        // Without a reading, one hunt is for whatever there may be.
        let wanted = self.targets.iter().filter(|it| self.is_wanted(aim, &it.0)).cloned().map(Some);
        let mut quarries = Vec::from_iter(
            wanted.chain(self.reading.is_none().then_some(None)).map(|it| (it, None)),
        );
        let (mut work, mut turn) = (0, FIRST_TURN);
        while !quarries.is_empty() {
            let is_last = quarries.len() == 1;
            quarries.retain_mut(|(quarry, guide)| {
                let quarry = &*quarry;
                let is_open = |this: &Self| match quarry {
                    Some((target, _)) => this.is_wanted(aim, target),
                    None => aim == Aim::All || !this.has_main_way(),
                };
                if !is_open(self)
                    || allowance.check(work).is_err()
                    || self.states >= self.options.max_states
                {
                    return false;
                }
                let guide = guide.get_or_insert_with(|| {
                    let atoms = Vec::from_iter(quarry.iter().map(|it| it.1));
                    work += self.reading.map_or(0, Reading::work_on_network);
                    Guide::new(self.origin.machine(), self.goal, self.reading, &atoms)
                });
                let share = allowance.after(work).at_most(if is_last { u64::MAX } else { turn });
                let is_wanted = |target: &Target| {
                    quarry.as_ref().map_or(self.is_wanted(aim, target), |it| it.0 == *target)
                };
                let bag = Hunt::new(self, guide, &is_wanted, share).run(threads, progress);
                (work, self.hunts) = (work + bag.work, self.hunts + 1);
                (self.states, self.steps) = (self.states + bag.states, self.steps + bag.steps);
                for fault in bag.faults {
                    self.faults.extend(
                        self.faults.iter().all(|known| known.at != fault.at).then_some(fault),
                    );
                }
                for (target, way) in bag.finds {
                    work += self.keep(guide, target, way, allowance.after(work));
                }
                is_open(self) && !bag.is_exhausted
            });
            turn = turn.saturating_mul(3);
        }
        work
    }

    /// Shortens a way, and keeps it if it works in a session. Returns the work that this took.
    fn keep(
        &mut self,
        guide: &Guide<'_>,
        target: Target,
        way: Way,
        allowance: Allowance<'_>,
    ) -> u64 {
        if self.has_found(&target) {
            return 0;
        }
        let is_main = self.is_main(&target) && !self.has_main_way();
        let most = if is_main { WORK_ON_MAIN_WAY } else { WORK_ON_OTHER_WAY };
        let (is_late, overtime) = (allowance.check(0).is_err(), self.overtime);
        let may_go_on = |work| work < most && (allowance.check(work).is_ok() || work < overtime);
        let mut walker = Walker::new(guide, &may_go_on);
        let is_there = |_: &mut Walker<'_>, spot: &Spot, prints_goal| match &target {
            Target::Goal => prints_goal,
            Target::Ending(rule) => spot.position.ending().as_ref() == Some(rule),
        };
        let start = walker.start(self.origin, way.seed);
        let shorter = Way {
            inputs: Shortener::run(
                &mut walker,
                &start,
                &way.inputs,
                &is_there,
                Effort::Thorough,
                &may_go_on,
            ),
            ..way
        };
        self.overtime = self.overtime.saturating_sub(if is_late { walker.work() } else { 0 });
        let is_expected = |game: &Session| match &target {
            Target::Goal => self.goal.is_some_and(|goal| goal.is_in(&game.frame().text())),
            Target::Ending((at, _)) => {
                let position = State::of(game).map(|state| guide.machine.position(&state.thread));
                game.frame().ended() && position == Some(*at)
            }
        };
        let play = |way: Way| {
            Some((self.origin.replay((way.seed, way.inputs.clone()), is_expected)?, way))
        };
        if let Some((walkthrough, way)) = play(shorter).or_else(|| play(way)) {
            self.finds.push(Find { target, way, walkthrough });
        }
        walker.work() + WORK_PER_SECOND / 100
    }

    /// Looks for dead ends beside the main way. Returns the work that this took.
    pub fn seek_dead_ends(&mut self, allowance: Allowance<'_>) -> u64 {
        let main = self.finds.iter().filter(|find| self.is_main(&find.target));
        let Some((reading, find)) = self.reading.zip(main.max_by_key(|find| find.way.inputs.len()))
        else {
            return 0;
        };
        let targets = match self.goal {
            Some(_) => vec![reading.goal],
            None => self.targets.iter().map(|it| it.1).collect(),
        };
        let guide = Guide::new(self.origin.machine(), self.goal, self.reading, &targets);
        let (dead_ends, work) = dead_ends::beside(&guide, self.origin, &find.way, allowance);
        self.dead_ends = dead_ends;
        work + reading.work_on_network()
    }

    fn progress(&self, states: usize, steps: u64, percent_used: u8) -> Progress {
        let (goals, endings): (Vec<_>, Vec<_>) = self
            .known
            .iter()
            .chain(self.finds.iter().map(|find| &find.target))
            .partition(|it| **it == Target::Goal);
        Progress {
            search: Basis::GuidedSearch,
            states: self.states + states,
            waiting: 0,
            steps: self.steps + steps,
            endings: endings.len(),
            goal_found: !goals.is_empty(),
            percent_used,
        }
    }
}

/// A hash of 56 bits, which the search uses as dice of its own.
fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (value ^ (value >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 8
}
