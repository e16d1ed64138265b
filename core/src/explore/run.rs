//! Running one input on the machine, and making a [`Step`] of what comes of it.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Limit;
use super::draft::BLANKS;
use super::focus::Lesson;
use super::inputs::Input;
use super::keys::{Awaits, Spare};
use super::shortcuts::Arrival;
use super::stepper::{Step, Stepper};
use super::unknown::Unknown;
use super::watch::{Change, Course, Watch};
use crate::compile::ops::ServiceOp;
use crate::machine::output::Output;
use crate::machine::state::State;
use crate::machine::{Fuel, Halt, Observer};
use crate::{Fault, Item};

/// What a run costs beyond its ops, in ops.
const WORK_PER_RUN: u64 = 50;
/// The work that the dice of one input may take, and how much once that was not enough.
const WORK_ON_DICE: [u64; 2] = [400_000_000, 100_000];

/// How a run came to an end.
enum Stop {
    At(Awaits),
    /// It took a shortcut to this prompt.
    Known(Arrival),
    /// It came to where another run had been, or to what the explorer leaves out.
    Early,
    Fault(Fault),
}

/// Where runs from one source stood when `prepare` began. From there on they are alike.
#[derive(Default)]
pub(super) struct Boundaries {
    /// Only those in the table count. The rest are kept for their allocations.
    all: Vec<(State, Course)>,
    by_hash: HashTable<(u64, usize)>,
    /// Whether one of them is the source itself.
    pub has_idled: bool,
    /// Whether the latest run came to that one.
    is_idle: bool,
}

impl Boundaries {
    pub(super) fn clear(&mut self) {
        self.by_hash.clear();
        self.has_idled = false;
    }
}

/// For two states at a boundary, where nothing is on offer.
fn is_same(a: &State, b: &State) -> bool {
    // These lists are mostly empty, and then a loop is quicker than a call to compare memory.
    a.world.cells == b.world.cells
        && a.world.trail.iter().eq(&b.world.trail)
        && a.shown.footnotes.iter().eq(&b.shown.footnotes)
        && a.world.foreign == b.world.foreign
        && a.dice == b.dice
}

impl Stepper<'_> {
    /// Runs the input, or else the current draft, with each outcome of the dice.
    ///
    /// True if all that it does is to let the turn pass.
    pub(super) fn try_input(&mut self, input: Option<Input>) -> bool {
        let most_work = self.work + WORK_ON_DICE[usize::from(self.limit == Some(Limit::Dice))];
        self.watch.script.begin();
        self.watch.landmarks.clear();
        let mut is_idle = true;
        loop {
            let stop = self.run(input, None);
            is_idle &= self.boundaries.is_idle;
            self.conclude(input, stop);
            if !self.watch.script.advance() {
                break;
            }
            if self.work > most_work {
                self.watch.script.cut_short = true;
                break;
            }
        }
        if self.watch.script.cut_short {
            self.limit = Some(Limit::Dice);
        } else if self.watch.drafts.skipped_numbers || self.watch.misjudged_number {
            self.limit.get_or_insert(Limit::Numbers);
        }
        is_idle
    }

    fn run(&mut self, input: Option<Input>, mut output: Option<&mut Output>) -> Stop {
        let machine = self.context.machine;
        self.begin_run(input);
        let mut fuel = Fuel::default();
        let stop = loop {
            let halt =
                machine.advance(&mut self.state, &mut fuel, output.as_deref_mut(), &mut self.watch);
            if matches!(halt, Ok(Halt::Boundary))
                && (output.is_some() || self.is_new_boundary(input))
            {
                continue;
            }
            let thread = &self.state.thread;
            break match halt {
                Ok(Halt::Prompt) => Stop::At(Awaits::Command),
                Ok(Halt::Question(question)) => {
                    Stop::At(Awaits::Answer(thread.clone(), Some(question)))
                }
                // An extension may save or load on the way to somewhere, and the player can decline.
                Ok(Halt::Service(service))
                    if thread.next.fragment.is_some() && service != ServiceOp::Quit =>
                {
                    Stop::At(Awaits::Answer(thread.clone(), None))
                }
                Ok(Halt::Ended(result)) => {
                    Stop::At(Awaits::Nothing(machine.position(thread), result))
                }
                Err(_) if let Some(arrival) = self.watch.shortcuts.taken.take() => {
                    Stop::Known(arrival)
                }
                Err(fault) if !self.watch.merged => Stop::Fault(fault),
                _ => Stop::Early,
            };
        };
        self.watch.trace.is_on = false;
        self.runs += 1;
        self.work += WORK_PER_RUN + fuel.spent();
        if matches!(stop, Stop::Fault(_)) {
            self.work_on_faults += fuel.spent();
        }
        stop
    }

    fn begin_run(&mut self, input: Option<Input>) {
        let (machine, source, state) = (self.context.machine, &self.source, &mut self.state);
        state.copy_from(source);
        self.watch.begin_run();
        self.watch.trace.is_on = self.is_tracing;
        self.boundaries.is_idle = false;
        self.watch.foreign = self.explains.then(|| self.context.live_part(source.world.foreign()));
        match (input, &self.awaits) {
            (Some(Input::Answer(answer)), Awaits::Answer(_, question)) => {
                return question
                    .iter()
                    .for_each(|question| question.slot.store(&mut state.world, answer));
            }
            (Some(Input::Offer(offer)), _) => machine.follow(state, offer),
            (Some(_), _) => {}
            (None, _) => machine.submit(state, &self.watch.drafts.current.with_stand_ins()),
        }
        state.world.offers.clear();
    }

    fn is_new_boundary(&mut self, input: Option<Input>) -> bool {
        self.watch.trace.is_on = false;
        let (state, source, course) = (&self.state, &self.source, &self.watch.course);
        let has_heard = self.context.goal.is_some_and(|goal| course.listener.has_heard(goal));
        let is_idle = !has_heard
            && !self.watch.script.has_rolled()
            && course.changes.is_empty()
            && course.listener.is_at_rest()
            && is_same(state, source);
        self.boundaries.is_idle = is_idle
            && self.watch.new_sites.is_empty()
            && self.watch.new_places.is_empty()
            && self.watch.lessons.borrow().is_empty();
        if has_heard || !self.watch.script.is_on_new_ground() {
            return true;
        }
        if is_idle {
            let is_new = !self.boundaries.has_idled && self.finish(input).is_some();
            self.boundaries.has_idled |= is_new;
            return is_new;
        }
        let hash = FxBuildHasher.hash_one((
            &state.world.cells[..self.context.focus.cells.len()],
            &state.world.foreign,
            &course.changes,
        ));
        let is_known = |&(_, index): &(u64, usize)| {
            let (other, other_course) = &self.boundaries.all[index];
            is_same(state, other) && course == other_course
        };
        if self.boundaries.by_hash.find(hash, is_known).is_some() || self.finish(input).is_none() {
            return false;
        }
        let Boundaries { all, by_hash, .. } = &mut self.boundaries;
        let index = by_hash.len();
        by_hash.insert_unique(hash, (hash, index), |&(hash, _)| hash);
        match all.get_mut(index) {
            Some((state, course)) => {
                state.copy_from(&self.state);
                course.clone_from(&self.watch.course);
            }
            None => all.push((self.state.clone(), self.watch.course.clone())),
        }
        true
    }

    /// The input with any blanks filled in, if the player can enter it.
    pub(super) fn finish(&mut self, input: Option<Input>) -> Option<Input> {
        input.or_else(|| {
            self.typist.finish(&self.watch.drafts.current, &self.source.world).map(Input::Command)
        })
    }

    /// Makes a step of the run, if it was one.
    fn conclude(&mut self, draft_or_input: Option<Input>, stop: Stop) {
        let watch = &mut self.watch;
        for &doubt in &watch.course.listener.doubts {
            match doubt {
                Lesson::Late(..) => watch.misjudged_number = true,
                lesson => drop(watch.lessons.get_mut().insert(lesson)),
            }
        }
        if !watch.lessons.get_mut().is_empty() {
            return self.lessons.append(watch.lessons.get_mut());
        }
        match &stop {
            Stop::Early if watch.new_sites.is_empty() && watch.new_places.is_empty() => return,
            Stop::At(Awaits::Answer(..)) if draft_or_input.is_none() => self.settle_blanks(),
            _ => {}
        }
        let Some(input) = self.finish(draft_or_input) else { return };
        let (awaits, arrival) = match stop {
            Stop::At(awaits) => (awaits, None),
            Stop::Known(arrival) => (Awaits::Command, Some(arrival)),
            Stop::Early => return self.keep_what_was_reached(),
            Stop::Fault(_) if self.drops.is_supposing() => return,
            Stop::Fault(fault) => {
                self.faults.entry(fault.at).or_insert(fault);
                return;
            }
        };
        self.watch.visits(self.state.world.here());
        self.keep_what_was_reached();
        self.end_supposition_in_run();
        let key = match self.key_of(&awaits, arrival) {
            Ok(key) => key,
            Err(lesson) => return self.lessons.extend([lesson]),
        };
        let mut changes =
            if self.explains { self.watch.course.changes.clone() } else { Vec::new() };
        let cell =
            |state: &State, change: &Change| state.world.cells.get(change.cell as usize).copied();
        changes.retain(|change| {
            cell(&self.state, change).is_none_or(|now| Some(now) != cell(&self.source, change))
        });
        let (dice, put_down) = (self.state.dice, self.put_down(&awaits));
        let prints_goal = self.prints_goal(draft_or_input);
        self.steps.push(Step {
            input,
            key: key.0,
            spare: key.1,
            prints_goal,
            dice,
            changes,
            put_down,
        });
    }

    /// The key of the state that the run has come to, or would have without its shortcut.
    fn key_of(
        &mut self,
        awaits: &Awaits,
        arrival: Option<Arrival>,
    ) -> Result<(Range<usize>, Spare), Lesson> {
        let (range, spare) = match arrival {
            Some((key, spare)) => {
                let start = self.bytes.len();
                self.bytes.extend_from_slice(&key);
                (start..self.bytes.len(), spare)
            }
            None => self.pack(awaits)?,
        };
        let Watch { course, shortcuts, .. } = &mut self.watch;
        let has_heard = self.context.goal.is_some_and(|goal| course.listener.has_heard(goal));
        if *awaits == Awaits::Command && !has_heard {
            shortcuts.arrive(&self.state, &self.bytes[range.clone()], spare);
        }
        Ok((range, spare))
    }

    pub(super) fn pack(&mut self, awaits: &Awaits) -> Result<(Range<usize>, Spare), Lesson> {
        let start = self.bytes.len();
        let spare = self.keys.pack(&self.state, awaits, self.watch.origin, &mut self.bytes)?;
        Ok((start..self.bytes.len(), spare))
    }

    /// A question keeps the command, so the blanks are now asked what rules will ask after it.
    fn settle_blanks(&mut self) {
        let drafts = &mut self.watch.drafts;
        for (index, late) in self.context.focus.late.iter().enumerate() {
            for value in late {
                match *value {
                    Some(value) => drop(drafts.equals(index, value)),
                    None => drop(drafts.resolve(index)),
                }
            }
        }
        for cell in &mut self.state.world.cells {
            if let Some(Unknown::Blank(index)) = Unknown::of(*cell) {
                *cell = drafts.current.value(index);
            }
        }
        // Commands that differ only in what no rule will ask about come to the same question.
        for &(field, cell) in &self.context.machine.program.layout.fields {
            let Some(index) = BLANKS.iter().position(|&blank| blank == field) else { continue };
            let (late, value) =
                (&self.context.focus.late[index], &mut self.state.world.cells[cell as usize]);
            if Unknown::of(*value).is_none()
                && !late.contains(&None)
                && !late.contains(&Some(*value))
            {
                *value = Unknown::Blank(index).value();
            }
        }
    }

    fn keep_what_was_reached(&mut self) {
        let watch = &mut self.watch;
        if !self.drops.overhears(&watch.new_sites, &watch.course.changes) {
            watch.new_sites.iter().for_each(|&site| watch.reached.sites[site as usize] = true);
            watch.new_places.iter().for_each(|&place| watch.reached.places[place as usize] = true);
        }
    }

    fn prints_goal(&mut self, input: Option<Input>) -> bool {
        let listener = &self.watch.course.listener;
        let Some(goal) = self.context.goal.filter(|goal| listener.has_heard(goal)) else {
            return false;
        };
        let (mut output, landmarks) =
            (self.context.machine.output(), std::mem::take(&mut self.watch.landmarks));
        self.run(input, Some(&mut output));
        self.watch.landmarks = landmarks;
        goal.is_in(&koine_formatter::plain_text(output.finish().iter().filter_map(Item::paragraph)))
    }
}
