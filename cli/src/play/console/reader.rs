//! Reads the player's input, with the editor that suits the story.

use std::io;

use koine_core::{Event, Expects, Frame, Session};
use rustyline::error::ReadlineError;
use rustyline::{Cmd, Config, DefaultEditor, KeyEvent};

use super::keyboard::Keyboard;
use crate::failure::{Failure, Outcome};

/// How long an Escape waits to see whether it begins an arrow key.
const ESCAPE_MILLISECONDS: u16 = 50;

/// What the player gives the story.
pub enum Answer {
    Line(String),
    /// With what stood on the input line.
    Event(Event, String),
}

pub enum Reader {
    Lines(Box<DefaultEditor>),
    Keys(Keyboard),
}

impl Reader {
    pub fn open(session: &Session) -> Outcome<Reader> {
        if session.engine().has_grid() {
            return Ok(Reader::Keys(Keyboard::open()?));
        }
        let config = Config::builder().auto_add_history(true);
        let config = config.keyseq_timeout(Some(ESCAPE_MILLISECONDS)).build();
        let editor = DefaultEditor::with_config(config).map_err(|error| error.to_string())?;
        Ok(Reader::Lines(editor.into()))
    }

    /// `None` at the end of input.
    pub fn read(&mut self, prompt: &str, frame: &Frame) -> Outcome<Option<Answer>> {
        match self {
            Reader::Lines(editor) => Ok(read(editor, prompt, frame.expects)?.map(Answer::Line)),
            Reader::Keys(keyboard) => Ok(keyboard.read(prompt, frame)?),
        }
    }
}

/// `None` at the end of input.
fn read(editor: &mut DefaultEditor, prompt: &str, expects: Expects) -> Outcome<Option<String>> {
    let escape = KeyEvent(rustyline::KeyCode::Esc, rustyline::Modifiers::NONE);
    let may_decline = matches!(expects, Expects::Number { optional: true, .. });
    editor.bind_sequence(escape, if may_decline { Cmd::Interrupt } else { Cmd::Noop });
    match editor.readline(prompt) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Interrupted) if may_decline => Ok(Some(String::new())),
        Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Some(String::new()))
        }
        Err(error) => Err(Failure::Message(error.to_string())),
    }
}
