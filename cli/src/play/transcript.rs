//! `/transcript FILE`: the game so far, and all that follows.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use crate::disk;

/// So much of the game before the command is kept at least, and twice as much at most.
const BACKLOG_BYTES: usize = 1 << 20;
const HEADING: &str = "Transcript of ";

pub struct Transcript {
    title: String,
    backlog: String,
    file: Option<File>,
}

impl Transcript {
    pub fn new(title: String) -> Transcript {
        Transcript { title, backlog: String::new(), file: None }
    }

    /// Adds to the transcript. If its file fails, it is closed, with a message for the player.
    pub fn record(&mut self, text: &str) -> Option<String> {
        self.backlog.push_str(text);
        if self.backlog.len() > 2 * BACKLOG_BYTES {
            self.backlog
                .drain(..self.backlog.ceil_char_boundary(self.backlog.len() - BACKLOG_BYTES));
        }
        let error = self.file.as_mut()?.write_all(text.as_bytes()).err()?;
        self.file = None;
        Some(format!("The transcript has stopped: {error}."))
    }

    /// Begins to write to a file, and returns a message for the player.
    pub fn start(&mut self, name: &str) -> Result<String, String> {
        let file =
            self.open(Path::new(name)).map_err(|error| format!("Cannot write {name}: {error}."))?;
        self.file = Some(file);
        Ok(format!("The transcript goes to {name}."))
    }

    /// An earlier transcript is added to. Any other file is left alone.
    fn open(&self, path: &Path) -> io::Result<File> {
        if disk::opening(path)?
            .is_some_and(|bytes| !bytes.is_empty() && !bytes.starts_with(HEADING.as_bytes()))
        {
            return Err(io::Error::other("a file that is no transcript is there"));
        }
        let mut file = OpenOptions::new().create(true).append(true).open(path)?;
        file.write_all(format!("{HEADING}{}\n\n{}", self.title, self.backlog).as_bytes())?;
        Ok(file)
    }
}
