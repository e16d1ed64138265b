//! `/transcript FILE`: writes the game so far, and all that follows.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use koine_core::{Message, Request, Script, Session};

use crate::disk;
use crate::load::Loaded;

/// Of the text that stands in for the session's transcript, between this and twice this is kept.
const FORGOTTEN_BYTES: usize = 1 << 20;

pub struct Recorder {
    title: String,
    script: Script,
    forgotten: String,
    file: Option<File>,
}

impl Recorder {
    pub fn new(loaded: &Loaded, width: Option<usize>) -> Recorder {
        let script = Script::new(&*loaded.engine(), width);
        Recorder { title: loaded.title(), script, forgotten: String::new(), file: None }
    }

    /// Keeps the text of the last exchange in place of the session's transcript, where it can.
    pub fn take_over(&mut self, session: &mut Session, text: &str) {
        if !session.forget_transcript() {
            return;
        }
        let kept = &mut self.forgotten;
        kept.push_str(if kept.is_empty() { "" } else { &self.script.prompt });
        kept.push_str(text);
        if kept.len() > 2 * FORGOTTEN_BYTES {
            let mut note = String::new();
            self.script.message(&session.locale().text(Message::TurnsLeftOut), &mut note);
            kept.replace_range(..kept.floor_char_boundary(kept.len() - FORGOTTEN_BYTES), &note);
        }
    }

    /// Records the last exchange, and does what it asks. Messages are added to the reply.
    pub fn follow(&mut self, session: &mut Session) {
        if self.file.is_none() && session.frame().request.is_none() {
            return;
        }
        self.script.locale = session.locale();
        match (&session.frame().request, &mut self.file) {
            (Some(Request::Transcript(name)), _) => match self.open(Path::new(name), session) {
                Ok(file) => {
                    self.file = Some(file);
                    session.add_notice(Message::TranscriptStarted { file: name.clone() });
                }
                Err(ref error) => session
                    .add_error(Message::CannotWrite { file: name.clone(), cause: error.into() }),
            },
            (Some(Request::TranscriptOff), file) => match file.take() {
                Some(_) => session.add_notice(Message::TranscriptStopped),
                None => session.add_error(Message::NoTranscript),
            },
            (_, Some(file)) => {
                let mut text = String::new();
                let last = session.transcript().exchanges().next_back();
                last.into_iter().for_each(|last| self.script.exchange(last, &mut text));
                if let Err(error) = &file.write_all(text.as_bytes()) {
                    self.file = None;
                    session.add_error(Message::TranscriptFailed { cause: error.into() });
                }
            }
            (_, None) => {}
        }
    }

    /// An earlier transcript is added to. Any other file is left alone.
    fn open(&self, path: &Path, session: &Session) -> io::Result<File> {
        let is_other = |bytes: Vec<u8>| !bytes.is_empty() && !Script::is_transcript(&bytes);
        if disk::opening(path)?.is_some_and(is_other) {
            return Err(Message::CauseNoTranscript.into());
        }
        disk::create_folder_of(path)?;
        let mut file = OpenOptions::new().create(true).append(true).open(path)?;
        file.write_all(
            self.script.transcript(&self.title, &self.forgotten, session.transcript()).as_bytes(),
        )?;
        Ok(file)
    }
}
