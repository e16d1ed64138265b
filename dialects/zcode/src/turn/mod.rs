//! One turn: from an input to the next instruction that waits for one.

mod files;
mod header;
mod input;
mod output;
mod state;

use std::sync::Arc;

use koine_core::engine::{Context, Cost, Refusal};
use koine_core::{Event, Expects, Fault, Frame, Jump, Locale, Message, Words};

pub use files::save_name;
pub use state::{Devices, Input, Undo};

use crate::code::{Continuation, Opcode};
use crate::processor::{Exit, Processor, Service, Snapshot};
use crate::screen::Lower;
use crate::story_file::header::{FIXED_WIDTH_BIT, FLAGS_1, START, TRANSCRIPT_BIT};
use crate::text::{NEWLINE, Zscii};
use crate::trap::Trap;
use files::{FAILED, RESTORED, SAVED};

/// A game between two turns. A [`Processor`] can be made again from it.
#[derive(Clone)]
pub struct State {
    /// The latest that was taken, which between turns is the game as it stands.
    pub snapshot: Arc<Snapshot>,
    pub devices: Devices,
    pub undo: Undo,
    pub seed: u64,
    /// The weight of all snapshots so far.
    pub allocated: usize,
}

pub struct Turn<'a> {
    processor: &'a mut Processor,
    state: &'a mut State,
    context: &'a mut Context,
    locale: Locale,
    lower: Lower,
    frame: Frame,
    error: Option<Words>,
    is_repeatable: bool,
    /// Room to decode strings in.
    spare: Vec<Zscii>,
}

impl<'a> Turn<'a> {
    /// The processor must be in the state of the snapshot.
    pub fn new(
        processor: &'a mut Processor,
        state: &'a mut State,
        context: &'a mut Context,
        locale: Locale,
    ) -> Turn<'a> {
        let (lower, frame, error, spare) = Default::default();
        let mut turn = Turn {
            processor,
            state,
            context,
            locale,
            lower,
            frame,
            error,
            is_repeatable: true,
            spare,
        };
        turn.write_header();
        turn
    }

    /// Goes to the story's first instruction.
    pub fn begin(&mut self) -> Result<(), Trap> {
        self.processor
            .resume(Continuation::Next(self.processor.memory.story().word(START).into()), 0)
    }

    /// Gives the story a line, or an event that it waits for with what has been typed.
    pub fn take(&mut self, event: Option<Event>, line: &str) -> Result<(), Refusal> {
        if self.state.devices.asks_for_transcript() {
            self.begin_transcript(line);
            return Ok(());
        }
        let wait = self.state.devices.wait.take().ok_or(Message::StoryOver)?;
        let gap = self.state.devices.screen.open_line.take();
        if wait.input == Input::Key {
            self.lower.go_on_after(gap);
        }
        let taken = match (event, wait.input) {
            (Some(Event::Timer), _) => self.tick(wait, line),
            (Some(Event::Key(key)), _) => {
                self.give_line(wait, line, self.processor.memory.story().characters.key(key))
            }
            (None, Input::Line { .. } | Input::Key) => self.give_line(wait, line, NEWLINE),
            (None, Input::NameToSave) => {
                let outcome = self.save(line, wait.then)?;
                self.processor.resume(wait.then, outcome)
            }
            (None, Input::NameToRestore) => self.restore(line, wait.then),
        };
        taken.map_err(|trap| Refusal::Fault(self.fault(trap)))
    }

    pub fn fault(&self, trap: Trap) -> Fault {
        trap.at(self.processor.address)
    }

    /// Runs the story until it waits or quits.
    pub fn run(&mut self) -> Result<(), Trap> {
        while self.state.devices.wait.is_none() {
            match self.processor.run()? {
                Exit::Service(Service { opcode: Opcode::Quit, .. }) => break,
                Exit::Service(service) => self.serve(&service)?,
                Exit::EndOfInterrupt(result) => self.end_interrupt(result != 0)?,
            }
        }
        Ok(())
    }

    fn serve(&mut self, service: &Service) -> Result<(), Trap> {
        let result = match service.opcode {
            Opcode::Read | Opcode::ReadChar => return self.ask(service),
            Opcode::Save | Opcode::Restore => return self.save_or_restore(service),
            Opcode::SaveUndo if self.is_interrupted() => {
                return self.processor.resume(service.then, FAILED);
            }
            Opcode::SaveUndo => {
                self.take_snapshot();
                self.state.undo.push(self.state.snapshot.clone(), service.then);
                return self.processor.resume(service.then, SAVED);
            }
            Opcode::RestoreUndo => {
                let Some((snapshot, then)) = self.state.undo.pop() else {
                    return self.processor.resume(service.then, FAILED);
                };
                self.put_in_place(&snapshot);
                return self.processor.resume(then, RESTORED);
            }
            Opcode::Restart => return self.restart(),
            Opcode::Random => {
                self.processor.charge(128);
                self.state.devices.random.draw(service.operands[0] as i16)
            }
            _ => self.output(service)?,
        };
        self.processor.memory.set(service.result, result);
        Ok(())
    }

    fn take_snapshot(&mut self) {
        let snapshot = self.processor.snapshot(&self.state.snapshot);
        self.state.allocated = self.state.allocated.wrapping_add(snapshot.weight);
        self.state.snapshot = Arc::new(snapshot);
    }

    /// Replaces the state of play, but for what belongs to the interpreter.
    fn put_in_place(&mut self, snapshot: &Snapshot) {
        let flags = self.flags();
        self.processor.restore(snapshot);
        self.set_flags(TRANSCRIPT_BIT | FIXED_WIDTH_BIT, flags);
        // A save has the answers of the interpreter that made it.
        let memory = &mut self.processor.memory;
        _ = memory.set_byte(FLAGS_1, memory.story().bytes[usize::from(FLAGS_1)]);
        self.write_header();
        self.state.devices.interrupted.clear();
    }

    fn restart(&mut self) -> Result<(), Trap> {
        self.put_in_place(&Snapshot::initial(self.processor.memory.story().dynamic()));
        let state = &mut *self.state;
        (state.seed, state.undo) = (self.context.next_seed(state.seed), Undo::default());
        let Devices { mut screen, transcript, .. } =
            std::mem::replace(&mut state.devices, Devices::new(state.seed));
        screen.reset();
        (state.devices.screen, state.devices.transcript) = (screen, transcript);
        self.lower.erase();
        (self.frame.jump, self.is_repeatable) = (Some(Jump::Restart), false);
        self.begin()
    }

    fn notify(&mut self, message: Message) {
        if self.frame.notices.is_empty() {
            self.frame.notices.push(self.locale.text(message));
        }
    }

    /// Ends a turn that was only begun in order to show a game that has been loaded. No save holds
    /// the story's own undo, or keeps its transcript going.
    pub fn arrive(mut self) -> Frame {
        self.set_flags(TRANSCRIPT_BIT, 0);
        (self.state.undo, self.state.devices.transcript) = Default::default();
        self.finish().0
    }

    /// The reply, and what it would take to play the turn again.
    pub fn finish(mut self) -> (Frame, Cost) {
        self.take_snapshot();
        let Devices { wait, screen, .. } = &mut self.state.devices;
        input::describe(*wait, &self.processor.memory, &mut self.frame);
        let takes_line = self.frame.expects == Expects::Command;
        screen.place_cursor(takes_line || self.frame.expects == Expects::Key);
        let mut lower = std::mem::take(&mut self.lower);
        if takes_line && !screen.is_upper_selected {
            lower.remove_prompt(&self.frame.typed);
        }
        screen.open_line = lower.open_line().filter(|_| self.frame.expects == Expects::Key);
        self.frame.items = lower.finish(&screen.upper.settle());
        match wait.map(|wait| wait.input) {
            Some(Input::NameToSave) => self.ask_name(Message::AskSaveName, true),
            Some(Input::NameToRestore) => self.ask_name(Message::AskLoadName, true),
            _ => self.follow_transcript(),
        }
        self.frame.error = self.error.map(|error| self.locale.text(error));
        let steps = Cost::Steps(self.processor.steps_taken());
        (self.frame, if self.is_repeatable { steps } else { Cost::Unrepeatable })
    }
}
