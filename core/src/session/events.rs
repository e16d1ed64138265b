//! Single keys, timers and the size of the screen, for stories that ask for them.

use super::{Session, SessionError, echo};
use crate::engine::input::Input;
use crate::{Event, Frame, Message, ScreenSize, limits};

impl Session {
    /// Takes a key or a tick of the timer, if the frame [awaits](Frame::awaits) it. `typed` is what
    /// stands on the input line. The lines `/key NAME TYPED` and `/timer TYPED` do the same.
    pub fn event(&mut self, event: Event, typed: &str) -> &Frame {
        self.offer = None;
        let outcome = match event {
            _ if typed.len() > limits::INPUT_BYTES => Err(SessionError::LineTooLong.into()),
            _ if self.game.frame().awaits(event) => self.play(Some(event), typed),
            Event::Key(_) => Err(Message::NoKeyDue.into()),
            Event::Timer => Err(Message::NoTimerDue.into()),
        };
        let input = match event {
            Event::Key(key) => Input::Key(key, echo(typed).into()),
            Event::Timer => Input::Timer(1, echo(typed).into()),
        };
        self.conclude(input, outcome)
    }

    /// Says how much room the story has. It finds out with the next input.
    pub fn resize(&mut self, size: ScreenSize) {
        self.context.screen = size;
    }
}

/// The event of a line `/key` or `/timer`, and what it says is on the input line.
pub(super) fn named_in<'l>(line: &'l str) -> Option<(Event, &'l str)> {
    let first_word = |text: &'l str| text.split_once(' ').unwrap_or((text, ""));
    let (command, rest) = first_word(line.trim_start());
    if command.eq_ignore_ascii_case("/timer") {
        return Some((Event::Timer, rest));
    }
    let (name, typed) = first_word(rest.trim_start());
    let key = name.parse().ok().filter(|_| command.eq_ignore_ascii_case("/key"))?;
    Some((Event::Key(key), typed))
}
