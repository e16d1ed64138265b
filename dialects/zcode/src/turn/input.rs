//! Lines, keys and timers (section 10, and `read` in section 15).

use std::time::Duration;

use koine_core::{Expects, Frame, Keypress};

use super::Turn;
use super::state::{Input, Timer, Wait};
use crate::code::Opcode;
use crate::memory::Memory;
use crate::processor::Service;
use crate::story_file::{Version, header};
use crate::text::{NEWLINE, Zscii};
use crate::trap::Trap;

const MOST_INTERRUPTS: usize = 16;
/// In the table of terminating characters, it stands for all function keys.
const ANY_KEY: Zscii = 255;

impl Turn<'_> {
    /// Makes the story wait at `read` or `read_char`.
    pub(super) fn ask(&mut self, service: &Service) -> Result<(), Trap> {
        let [a, b, c, d] = service.operands;
        let (input, tenths, routine) = match service.opcode {
            Opcode::Read => (Input::Line { text: a, parse: b }, c, d),
            _ => (Input::Key, b, c),
        };
        let timer = (tenths != 0 && routine != 0).then_some(Timer { tenths, routine });
        self.state.devices.wait = Some(Wait { input, timer, then: service.then });
        self.show_status()
    }

    /// Gives the story a line, which this character has ended.
    pub(super) fn give_line(&mut self, wait: Wait, line: &str, end: Zscii) -> Result<(), Trap> {
        if let Input::Line { text, parse } = wait.input {
            let line = self.store_line(text, line)?;
            if parse != 0 {
                self.processor.tokenise(text, parse, 0, false)?;
            }
            // The players show only what is typed in the lower window.
            if self.state.devices.screen.is_upper_selected && end == NEWLINE {
                self.print(&[&line[..], &[NEWLINE]].concat())?;
            }
        }
        self.processor.resume(wait.then, end.into())
    }

    /// Returns as much of the line as the buffer has taken.
    fn store_line(&mut self, text: u16, line: &str) -> Result<Vec<Zscii>, Trap> {
        let memory = &mut self.processor.memory;
        let (mut line, room) = (memory.story().characters.line(line), memory.byte(text));
        let stored = if memory.story().version >= Version::V5 {
            line.truncate(room.into());
            [&[line.len() as u8], &line[..]].concat()
        } else {
            line.truncate(room.saturating_sub(1).into());
            [&line[..], &[0]].concat()
        };
        memory.set_bytes(text.wrapping_add(1), &stored).map(|()| line)
    }

    /// Calls the timed routine, which may look at what has been typed so far.
    pub(super) fn tick(&mut self, wait: Wait, typed: &str) -> Result<(), Trap> {
        if let Input::Line { text, .. } = wait.input {
            let line = self.store_line(text, typed)?;
            // Before version 5 the buffer cannot say that the line goes on.
            self.frame.typed = self.processor.memory.story().characters.text(&line);
        }
        if self.is_interrupted() && self.state.devices.interrupted.len() >= MOST_INTERRUPTS {
            return Err(Trap::NestedTimers);
        }
        self.state.devices.interrupted.push(wait);
        self.processor.interrupt(wait.timer.map_or(0, |timer| timer.routine))
    }

    /// Whether a timed routine is running. It forgets those that `throw` has left.
    pub(super) fn is_interrupted(&mut self) -> bool {
        let interrupted = &mut self.state.devices.interrupted;
        if !interrupted.is_empty() {
            interrupted.truncate(self.processor.interrupts());
        }
        !interrupted.is_empty()
    }

    /// Ends the input that a timed routine has interrupted, or goes on waiting for it.
    pub(super) fn end_interrupt(&mut self, ends_input: bool) -> Result<(), Trap> {
        self.state.devices.interrupted.truncate(self.processor.interrupts() + 1);
        let wait = self.state.devices.interrupted.pop().ok_or(Trap::NoCaller)?;
        if !ends_input {
            self.state.devices.wait = Some(wait);
            return Ok(());
        }
        self.frame.typed.clear();
        // The line stays in the buffer, for a story that lets the player go on with it.
        if let Input::Line { parse, .. } = wait.input
            && parse != 0
        {
            self.processor.memory.set_byte(parse.wrapping_add(1), 0)?;
        }
        self.processor.resume(wait.then, 0)
    }
}

/// Says in a frame what the story waits for.
pub fn describe(wait: Option<Wait>, memory: &Memory, frame: &mut Frame) {
    frame.timer =
        wait.and_then(|wait| wait.timer).map(|it| Duration::from_millis(100) * it.tenths.into());
    frame.expects = match wait.map(|wait| wait.input) {
        None => Expects::Nothing,
        Some(Input::Key) => Expects::Key,
        Some(Input::NameToSave | Input::NameToRestore) => Expects::Name,
        Some(Input::Line { text, .. }) => {
            if memory.story().version >= Version::V5 {
                let length = memory.byte(text.wrapping_add(1)).min(memory.byte(text));
                let typed = memory.bytes(text.wrapping_add(2), length.into());
                frame.typed = memory.story().characters.text(typed).replace('\n', " ");
                frame.ending_keys = ending_keys(memory);
            }
            Expects::Command
        }
    };
}

fn ending_keys(memory: &Memory) -> Vec<Keypress> {
    let table = memory.word(header::TERMINATORS);
    let listed = memory.bytes(table, if table == 0 { 0 } else { 256 });
    let listed = listed.split(|&code| code == 0).next().unwrap_or_default();
    if listed.is_empty() {
        return Vec::new();
    }
    let arrows = [Keypress::Up, Keypress::Down, Keypress::Left, Keypress::Right];
    let is_listed = |&key: &Keypress| {
        listed.contains(&ANY_KEY) || listed.contains(&memory.story().characters.key(key))
    };
    arrows.into_iter().chain((1..=12).map(Keypress::Function)).filter(is_listed).collect()
}
