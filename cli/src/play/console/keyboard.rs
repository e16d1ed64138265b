//! Reads single keys, and lines that a timer may interrupt.
//!
//! `rustyline` can do neither, and two readers of one keyboard would each keep what was typed ahead
//! for the other. So a story that may ask for these has all its input read here.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;
use koine_core::{Event, Expects, Frame, Session};
use koine_formatter::width;
use unicode_segmentation::UnicodeSegmentation;

use super::reader::Answer;
use super::{columns, print};
use crate::play::clock::Clock;
use crate::play::editor::Editor;
use crate::play::keypress::{for_story, with_enter};

/// `crossterm` does not look for keys at all if it is given no time.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);
/// What is left for typing after a prompt that fills the row.
const FEWEST_CELLS: usize = 8;
const BACKSPACE: &str = "\x08";

/// Keeps the terminal raw while it lives, so that no key between two ticks is echoed.
pub struct Keyboard {
    editor: Editor,
    clock: Clock,
    /// The prompt and the line as the terminal has them, and the cursor's column.
    shown: (String, usize),
    /// The line breaks after the last text, while the story may yet go on in its line.
    held_back: String,
}

impl Keyboard {
    pub fn open() -> io::Result<Keyboard> {
        terminal::enable_raw_mode()?;
        Ok(Keyboard {
            editor: Editor::default(),
            clock: Clock::default(),
            shown: Default::default(),
            held_back: String::new(),
        })
    }

    /// Takes in the session's reply.
    pub fn follow(&mut self, session: &Session) {
        self.editor.follow(session.frame());
        self.clock.is_paused = !session.has_moved();
    }

    /// Prints text in place of the input line, which the next read puts back. It `joins` the text
    /// before, and the next may join it if it `stays_open`.
    pub fn print(&mut self, text: &str, joins: bool, stays_open: bool) -> io::Result<()> {
        self.hide_line()?;
        let (text, end) =
            text.split_at(if stays_open { text.trim_end().len() } else { text.len() });
        let breaks = std::mem::replace(&mut self.held_back, end.into());
        print(&[if joins { "" } else { &breaks }, text].concat())
    }

    fn hide_line(&mut self) -> io::Result<()> {
        self.draw(String::new(), 0)
    }

    /// `None` if the player leaves.
    pub fn read(&mut self, prompt: &str, frame: &Frame) -> io::Result<Option<Answer>> {
        loop {
            self.show_line(prompt, frame)?;
            let left = self.clock.left(frame.timer, self.editor.text(), Instant::now());
            let has_event = left.map_or(Ok(true), |left| event::poll(left.max(SHORTEST_WAIT)))?;
            if has_event && let Some(key) = event::read()?.as_key_press_event() {
                let holds_ctrl = key.modifiers == KeyModifiers::CONTROL;
                match key.code.as_char().filter(|_| holds_ctrl) {
                    Some('c') => break,
                    Some('d') if self.editor.text().is_empty() => break,
                    Some('z') => self.suspend()?,
                    _ => {
                        if let Some(answer) = self.take(with_enter(key), frame)? {
                            self.clock.stop();
                            return Ok(Some(answer));
                        }
                    }
                }
            }
            if self.clock.strikes(frame.timer, self.editor.text(), Instant::now()) {
                return Ok(Some(Answer::Event(Event::Timer, self.editor.text().into())));
            }
        }
        self.end_line().map(|()| None)
    }

    fn take(&mut self, key: KeyEvent, frame: &Frame) -> io::Result<Option<Answer>> {
        self.clock.is_paused = false;
        if let Some(key) = for_story(key, frame, self.editor.text()) {
            let typed = self.editor.take_for_key(frame);
            if !typed.is_empty() {
                self.end_line()?;
            }
            return Ok(Some(Answer::Event(Event::Key(key), typed)));
        }
        let is_open = frame.expects != Expects::Key || !self.editor.text().is_empty();
        match key.code {
            KeyCode::Esc if frame.expects != Expects::Name => self.editor.clear(),
            KeyCode::Enter | KeyCode::Esc if is_open => {
                if key.code == KeyCode::Esc {
                    self.editor.clear();
                }
                self.end_line()?;
                return Ok(Some(Answer::Line(self.editor.take())));
            }
            _ if is_open || key.code == KeyCode::Char('/') => self.editor.key(key),
            _ => {}
        }
        Ok(None)
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.end_line()?;
        terminal::disable_raw_mode()?;
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        terminal::enable_raw_mode()
    }

    /// Leaves the line standing, and goes to the next.
    fn end_line(&mut self) -> io::Result<()> {
        (self.shown, self.held_back) = Default::default();
        print("\n")
    }

    /// A long line scrolls within its row, since a backspace does not go back to the row above.
    fn show_line(&mut self, prompt: &str, frame: &Frame) -> io::Result<()> {
        if frame.expects == Expects::Key && self.editor.text().is_empty() {
            return self.hide_line();
        }
        let room = columns().map_or(usize::MAX, |all| all - 1 - width(prompt) % all);
        let mut room = room.max(FEWEST_CELLS);
        let (text, column) = self.editor.window(room);
        let fits = |it: &&str| room.checked_sub(width(it)).map(|rest| room = rest).is_some();
        let line = [prompt].into_iter().chain(text.graphemes(true).take_while(fits)).collect();
        self.draw(line, width(prompt) + column)
    }

    /// Writes only what has changed, so that a screen reader says no more. It takes no escape
    /// sequences.
    fn draw(&mut self, line: String, column: usize) -> io::Result<()> {
        let (old, old_column) = &self.shown;
        if (old, *old_column) == (&line, column) {
            return Ok(());
        }
        let (mut kept, mut start) = (0, 0);
        for (own, _) in line.graphemes(true).zip(old.graphemes(true)).take_while(|(a, b)| a == b) {
            if start + width(own) > *old_column {
                break;
            }
            (kept, start) = (kept + own.len(), start + width(own));
        }
        let (end, old_end) = (width(&line), width(old));
        let moves = [
            &BACKSPACE.repeat(old_column - start),
            &line[kept..],
            &" ".repeat(old_end.saturating_sub(end)),
            &BACKSPACE.repeat(end.max(old_end).saturating_sub(column)),
        ];
        print(&(std::mem::take(&mut self.held_back) + &moves.concat()))?;
        self.shown = (line, column);
        Ok(())
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // A terminal that fails here is no longer there.
        let _ = terminal::disable_raw_mode();
    }
}
