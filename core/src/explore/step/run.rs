//! Running one input on the machine, and making a [`Step`] of each run.

use super::*;
use crate::machine::output::Output;

/// The work that the dice of one input may take.
const WORK_ON_DICE: u64 = 400_000_000;
/// The same once that was not enough for some input, so that the search is incomplete anyway.
const WORK_ON_DICE_PAST_LIMIT: u64 = 100_000;

/// What a run begins with.
#[derive(Clone, Copy)]
pub enum Trial {
    /// Any input but a command.
    Input(Input),
    /// The evaluator's current symbolic command.
    Symbolic,
}

/// How a run came to an end.
enum Stop {
    At(Awaits),
    /// The tail memo knows the prompt that it would have come to.
    Memoised(Successor),
    /// It makes no step, since it joined another run.
    Merged,
    /// The player declined a dialogue, and the turn did not come to a good end after that.
    Dialogue,
    Fault(Fault),
}

impl Stepper<'_> {
    /// Adds the steps of each outcome of the dice.
    pub(super) fn try_input(&mut self, trial: Trial) {
        let is_past_limit = self.totals.limit == Some(Limit::Dice);
        let budget = if is_past_limit { WORK_ON_DICE_PAST_LIMIT } else { WORK_ON_DICE };
        let most_work = self.totals.work + budget;
        self.monitor.begin_input();
        let is_finished = loop {
            if !self.may_go_on() {
                return;
            }
            let stop = self.run(trial, None);
            self.conclude(trial, stop);
            let is_finished = !self.monitor.outcomes.advance();
            if is_finished || self.totals.work > most_work {
                break is_finished;
            }
        };
        if !is_finished || self.monitor.outcomes.has_skipped() {
            self.note_limit(Limit::Dice);
        } else if self.monitor.evaluator.is_inexact() {
            self.note_limit(Limit::Numbers);
        }
    }

    /// Runs one turn.
    fn run(&mut self, trial: Trial, mut output: Option<&mut Output>) -> Stop {
        let (machine, mut fuel) = (self.context.machine, Fuel::default());
        self.begin_run(trial);
        if output.is_none() && self.register.take_shortcut(&mut self.state, &mut self.monitor) {
            machine.enter_boundary(&mut self.state);
        }
        if let (Trial::Input(Input::Start), Some((state, awaits))) =
            (trial, self.context.origin.after_prelude())
        {
            self.state.copy_from(state);
            return Stop::At(awaits.clone());
        }
        let stop = loop {
            let halt = machine.advance(
                &mut self.state,
                &mut fuel,
                output.as_deref_mut(),
                &mut self.monitor,
            );
            if self.monitor.footprint.is_recording {
                self.note_arrival(halt.as_ref().ok());
            }
            let thread = &self.state.thread;
            break match halt {
                Ok(Halt::Boundary) if output.is_some() => continue,
                Ok(Halt::Boundary) => {
                    self.monitor.sightings.stage = Stage::Prepare;
                    if self.is_first_at_boundary(trial) {
                        continue;
                    }
                    Stop::Merged
                }
                Ok(Halt::Prompt) => Stop::At(Awaits::Command),
                Ok(Halt::Question(asked)) => Stop::At(Awaits::Answer(thread.clone(), Some(asked))),
                Ok(Halt::Service(service)) if self.monitor.mode.enters_dialogues => {
                    Stop::At(Awaits::Answer(thread.clone(), question_in(service)))
                }
                Ok(Halt::Service(_)) | Err(_) if self.monitor.has_declined => Stop::Dialogue,
                // Most often nothing comes of that, so the question need not be a state.
                Ok(Halt::Service(service)) => {
                    self.monitor.has_declined = true;
                    self.monitor.tails.restart();
                    question_in(service)
                        .iter()
                        .for_each(|it| it.slot.store(&mut self.state.world, 0));
                    continue;
                }
                Ok(Halt::Ended(result)) => {
                    Stop::At(Awaits::Nothing(machine.position(thread), result))
                }
                Ok(Halt::Cancelled(Cancel::Merged)) => Stop::Merged,
                Ok(Halt::Cancelled(Cancel::Memoised(successor))) => Stop::Memoised(successor),
                Err(fault) => {
                    self.totals.work_on_faults += fuel.spent();
                    Stop::Fault(fault)
                }
            };
        };
        self.totals.steps += 1;
        let watching =
            std::mem::take(&mut self.monitor.work) + std::mem::take(&mut self.commands.work);
        self.spend(
            watching
                + accounts::run(&self.state.world, fuel, machine.environment.extension.is_some()),
        );
        stop
    }

    /// Tells the command memo how the response came to a halt. `None` is a fault.
    fn note_arrival(&mut self, halt: Option<&Halt<Cancel>>) {
        self.register.meets_held |= self.has_met_held();
        let Stepper { monitor, register, state, source, .. } = self;
        match halt {
            Some(Halt::Service(_)) if !monitor.has_declined => return,
            Some(Halt::Boundary) => register.note(state, source, &monitor.effects),
            Some(Halt::Cancelled(Cancel::Merged)) => {}
            _ => register.current.has_others = true,
        }
        register.current.has_others |= monitor.has_news() || monitor.may_have_printed_goal();
        register.current.has_rolled |= monitor.outcomes.has_rolled();
        register.current.has_declined |= monitor.has_declined;
        monitor.footprint.is_recording = false;
    }

    fn begin_run(&mut self, trial: Trial) {
        let (machine, state) = (self.context.machine, &mut self.state);
        state.copy_from(&self.source);
        self.monitor.begin_run(&self.source.world);
        match (trial, &self.awaits) {
            // An answer resumes a turn, whose offers so far must stay.
            (Trial::Input(Input::Answer(answer)), Awaits::Answer(_, question)) => {
                return question
                    .iter()
                    .for_each(|asked| asked.slot.store(&mut state.world, answer));
            }
            (Trial::Input(Input::Offer(offer)), _) => machine.follow(state, offer),
            (Trial::Input(_), _) => {}
            (Trial::Symbolic, _) => machine.submit(state, &self.monitor.evaluator.command()),
        }
        state.world.offers.clear();
    }

    /// Whether the run must go on into `prepare`, because no other from this source has done so in the
    /// same state. A command that cannot be typed makes no step, so it cannot stand for the others.
    fn is_first_at_boundary(&mut self, trial: Trial) -> bool {
        let Stepper { context, monitor, boundaries, commands, source, state, .. } = self;
        let (is_given, command) =
            (matches!(trial, Trial::Input(_)), monitor.evaluator.forks.current());
        let is_typable = || is_given || commands.witness(command, &source.world).is_some();
        let is_unchanged = monitor.has_no_effects() && merging::is_same(state, source);
        if monitor.may_have_printed_goal()
            || !monitor.outcomes.is_past_prefix()
            || !context.options.uses(Reduction::TurnMerging)
        {
            true
        } else if monitor.has_declined {
            !(is_unchanged && boundaries.has_idled())
        } else if is_unchanged {
            boundaries.claim_idle(is_typable)
        } else {
            boundaries.claim(state, &monitor.effects, context.layout.lasting, is_typable)
        }
    }

    /// A concrete input for the trial, if the player can enter one.
    pub(super) fn witness(&mut self, trial: Trial) -> Option<Input> {
        if let Trial::Input(input) = trial {
            return Some(input);
        }
        let command = self.monitor.evaluator.forks.current();
        self.commands.witness(command, &self.source.world).map(Input::Command)
    }

    /// Makes a step of the run, or notes why it is none.
    fn conclude(&mut self, trial: Trial, stop: Stop) {
        if !self.monitor.sightings.unwanted.is_empty() {
            self.check_glimpses(trial);
        }
        let monitor = &mut self.monitor;
        let needed = monitor.evaluator.needed(monitor.effects.matcher.doubts());
        if !needed.is_empty() {
            self.has_discarded = true;
            return self.totals.refinements.append(needed);
        }
        match (&stop, trial) {
            (Stop::Merged, _) if !monitor.coverage.has_pending() => return,
            (Stop::At(Awaits::Answer(..)), Trial::Symbolic) => {
                monitor.evaluator.abstract_command(&mut self.state.world.cells);
            }
            _ => {}
        }
        let Some(input) = self.witness(trial) else { return };
        let (awaits, memoised) = match stop {
            Stop::At(awaits) => (awaits, None),
            Stop::Memoised(successor) => (Awaits::Command, Some(successor)),
            Stop::Merged => return self.commit_coverage(),
            Stop::Fault(_) | Stop::Dialogue if self.probes.is_active() => return,
            Stop::Dialogue => {
                return self
                    .dialogues
                    .push((input, self.monitor.evaluator.forks.current().clone()));
            }
            Stop::Fault(fault) => {
                self.totals.faults.entry(fault.at).or_insert(fault);
                return;
            }
        };
        self.monitor.visits(self.state.world.here());
        self.commit_coverage();
        let (handled, dropped) = (self.handled(), self.dropped());
        let undone = self.undo_move(trial);
        let dropped = dropped.filter(|_| undone.is_none());
        dropped.into_iter().for_each(|(thing, _)| self.forget(thing));
        self.probes.undo_in(&mut self.state.world.cells, self.context.layout.column(HOLDERS));
        let (key, dead) = match self.pack(&awaits, memoised) {
            Ok(packed) => packed,
            Err(refinement) => {
                self.has_discarded = true;
                return self.totals.refinements.extend([refinement]);
            }
        };
        if awaits == Awaits::Command && !self.monitor.may_have_printed_goal() {
            self.monitor.tails.keep(&self.state.world, &self.key_bytes[key.clone()], dead);
        }
        let changes = self.monitor.net_changes(&self.source.world, &self.state.world);
        let detour = match dropped {
            _ if self.monitor.has_declined => {
                Some(Detour::Dialogue(self.monitor.evaluator.forks.current().clone().into()))
            }
            Some((thing, holder)) if !self.probes.is_active() => {
                Some(self.judge_drop(thing, holder, &awaits))
            }
            _ => undone,
        };
        let (dice, meets_held) = (self.state.dice, self.has_met_held());
        let prints_goal = self.monitor.may_have_printed_goal() && self.confirm_goal(trial);
        self.spend(accounts::STEP);
        self.steps.push(Step {
            input,
            prints_goal,
            dice,
            changes,
            dead,
            key,
            detour,
            handled,
            meets_held,
        });
    }

    /// Adds the key of the run's state to `key_bytes`, or the one that the tail memo gave for it.
    pub(super) fn pack(
        &mut self,
        awaits: &Awaits,
        memoised: Option<Successor>,
    ) -> Result<(Range<usize>, DeadMemory), Refinement> {
        let (start, origin) = (self.key_bytes.len(), self.source.world.here());
        let dead = match memoised {
            Some(successor) => {
                self.key_bytes.extend_from_slice(&successor.0);
                successor.1
            }
            None => {
                self.spend(accounts::scan(&self.state.world));
                self.keys.pack(&self.state, awaits, origin, &mut self.key_bytes)?
            }
        };
        Ok((start..self.key_bytes.len(), dead))
    }

    fn commit_coverage(&mut self) {
        let (changes, things) = (&self.monitor.effects.changes, &self.context.abstraction.things);
        self.monitor.coverage.commit_unless(|sites| self.probes.withholds(sites, changes, things));
    }

    /// Repeats the run with real output, to see whether the matcher was right.
    fn confirm_goal(&mut self, trial: Trial) -> bool {
        let mut output = self.context.machine.output();
        // Or else the run would be merged with its first self.
        let rolls = std::mem::take(&mut self.monitor.rolls);
        self.run(trial, Some(&mut output));
        self.monitor.rolls = rolls;
        let text = koine_formatter::plain_text(output.finish().iter().filter_map(Item::paragraph));
        self.context.goal.is_some_and(|goal| goal.is_in(&text))
    }
}

/// Declining to load in place is like declining a question, since it stores 0.
pub fn question_in(service: ServiceOp) -> Option<Question> {
    let ServiceOp::LoadInPlace(slot) = service else { return None };
    Some(Question { slot, highest: 0, answering: Answering::Optional })
}
