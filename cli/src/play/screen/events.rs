//! Input that is no typed line: single keys, the passing of time, and pasted text.

use std::time::{Duration, Instant};

use koine_core::{Event, Expects, Keypress};

use super::player::{Player, Wait};

impl Player {
    /// Whether the story waits for a single key, and no `/` command has been begun instead.
    pub fn awaits_key(&self) -> bool {
        self.session.frame().expects == Expects::Key
            && !self.is_offering()
            && self.editor.text().is_empty()
    }

    /// Whether the story takes its line or its key in the upper window.
    pub fn takes_input_above(&self) -> bool {
        matches!(self.session.frame().expects, Expects::Command | Expects::Key)
            && !self.is_offering()
            && self.session.upper_window().is_some_and(|window| window.cursor.is_some())
    }

    /// Whether there is an input line under the text.
    pub fn has_prompt(&self) -> bool {
        self.editor.text().starts_with('/') || !(self.awaits_key() || self.takes_input_above())
    }

    pub fn send_key(&mut self, key: Keypress) {
        let typed = self.editor.take_for_key(self.session.frame());
        let is_below = !self.takes_input_above();
        (self.said_yes, self.completion) = (None, None);
        self.log.skip_to_end();
        self.clock.stop();
        let frame = self.session.event(Event::Key(key), &typed);
        let goes_on = frame.items.is_empty() && !frame.typed.is_empty();
        if is_below && !typed.is_empty() && !goes_on {
            self.echo(&typed);
        }
        self.take_reply(false);
    }

    /// The story's timer, unless the player is reading something else.
    fn timer(&self) -> Option<Duration> {
        self.session.frame().timer.filter(|_| self.log.is_at_end() && !self.is_offering())
    }

    pub fn is_paused(&self) -> bool {
        self.timer().is_none() || self.clock.is_stopped_by(self.editor.text())
    }

    /// How long it is to the next tick of the story's timer.
    pub fn time_left(&mut self) -> Option<Duration> {
        self.clock.left(self.timer(), self.editor.text(), Instant::now())
    }

    /// Does what needs no key: ends a timed pause, runs the timer, or types what was pasted. True
    /// if it did.
    pub fn tick(&mut self) -> bool {
        if self.clock.strikes(self.timer(), self.editor.text(), Instant::now()) {
            self.send_tick();
            return true;
        }
        match &mut self.wait {
            _ if self.log.has_more() => false,
            Wait::Time(length, began) => {
                let is_over = began.get_or_insert_with(Instant::now).elapsed() >= *length;
                if is_over {
                    self.go_on();
                }
                is_over
            }
            Wait::Line => self.type_pasted(),
            Wait::Key => false,
        }
    }

    fn send_tick(&mut self) {
        let (line, reply_from) = (self.editor.text().to_owned(), self.reply_from);
        self.session.event(Event::Timer, &line);
        self.take_reply(false);
        if self.log.is_at_end() && self.session.frame().items.is_empty() {
            // It has printed nothing, so the reply before is still being read.
            self.reply_from = reply_from;
        }
        if self.editor.text() != line {
            self.completion = None;
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.completion = None;
        if self.pasted.is_empty() {
            self.pastes_keys = self.awaits_key() && !text.starts_with('/');
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.pasted.extend(text.split_inclusive('\n').map(Into::into));
        self.tick();
    }

    /// Pasted commands wait while the story wants a key, so that none loses its first letter to
    /// "Press any key". An empty line is such a key, as it is in a pipe.
    fn type_pasted(&mut self) -> bool {
        let awaits_key = self.awaits_key();
        self.pastes_keys &= awaits_key;
        let Some(text) = self.pasted.front_mut() else { return false };
        if awaits_key && (self.pastes_keys || text == "\n") {
            let key = Keypress::of_line(text.trim_end_matches('\n'));
            text.drain(..text.ceil_char_boundary(1));
            if text.is_empty() {
                self.pasted.pop_front();
            }
            self.send_key(key);
        } else if awaits_key && !text.starts_with('/') {
            return false;
        } else if let Some(text) = self.pasted.pop_front() {
            self.editor.insert(text.trim_end_matches('\n'));
            if text.ends_with('\n') {
                self.enter();
            }
        }
        true
    }
}
