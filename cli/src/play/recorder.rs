//! `/transcript FILE`: writes the game so far, and all that follows.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use koine_core::{Request, Script, Session};

use crate::disk;
use crate::load::Loaded;

pub struct Recorder {
    title: String,
    script: Script,
    file: Option<File>,
}

impl Recorder {
    pub fn new(loaded: &Loaded, width: Option<usize>) -> Recorder {
        Recorder { title: loaded.title(), script: Script::new(loaded.story(), width), file: None }
    }

    /// Records the last exchange, and does what it asks. Messages are added to the reply.
    pub fn follow(&mut self, session: &mut Session) {
        let message = match (&session.frame().request, &mut self.file) {
            (Some(Request::Transcript(name)), _) => match self.open(Path::new(name), session) {
                Ok(file) => {
                    self.file = Some(file);
                    Ok(format!("The transcript goes to {name}."))
                }
                Err(error) => Err(format!("Cannot write {name}: {error}.")),
            },
            (Some(Request::TranscriptOff), file) => match file.take() {
                Some(_) => Ok("The transcript has stopped.".into()),
                None => Err("No transcript is being written.".into()),
            },
            (_, Some(file)) => {
                let mut text = String::new();
                let last = session.transcript().exchanges().next_back();
                last.into_iter().for_each(|last| self.script.exchange(last, &mut text));
                let Err(error) = file.write_all(text.as_bytes()) else { return };
                self.file = None;
                Err(format!("The transcript has stopped: {error}."))
            }
            (_, None) => return,
        };
        session.remark(message);
    }

    /// An earlier transcript is added to. Any other file is left alone.
    fn open(&self, path: &Path, session: &Session) -> io::Result<File> {
        let is_other =
            |bytes: Vec<u8>| !bytes.is_empty() && !bytes.starts_with(Script::HEADING.as_bytes());
        if disk::opening(path)?.is_some_and(is_other) {
            return Err(io::Error::other("a file that is no transcript is there"));
        }
        disk::create_folder_of(path)?;
        let mut file = OpenOptions::new().create(true).append(true).open(path)?;
        file.write_all(self.script.transcript(&self.title, session.transcript()).as_bytes())?;
        Ok(file)
    }
}
