//! The inputs of a game from its beginning.
//!
//! A story that is compiled again has all its addresses moved, so no memory fits it. Its games
//! follow it by being played again.

use std::sync::Arc;

use ecow::EcoString;
use koine_core::{Event, Keypress};
use serde::{Deserialize, Serialize};

/// Copies of a game share whole blocks.
const BLOCK: usize = 64;
/// Past this weight a game has no log.
const MOST_BYTES: usize = 1 << 20;

/// Saves hold these names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    Line(EcoString),
    /// With the line that it ended.
    Key(Keypress, EcoString),
    /// So many in a row.
    Ticks(u32),
    /// Whether a name was given for a save or a transcript, or the question was declined.
    Name(bool),
    /// The game was saved and loaded here, which ends the story's own undo and its transcript.
    Load,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Entry>", into = "Vec<Entry>")]
pub struct Log {
    blocks: Vec<Arc<[Entry]>>,
    recent: Vec<Entry>,
    bytes: usize,
}

impl Log {
    pub fn note(&mut self, event: Option<Event>, line: &str) {
        match (event, self.recent.last_mut()) {
            (Some(Event::Timer), Some(Entry::Ticks(count))) => *count = count.saturating_add(1),
            (Some(Event::Timer), _) => self.push(Entry::Ticks(1)),
            (Some(Event::Key(key)), _) => self.push(Entry::Key(key, line.into())),
            (None, _) => self.push(Entry::Line(line.into())),
        }
    }

    pub fn push(&mut self, entry: Entry) {
        if entry == Entry::Load && self.recent.last() == Some(&entry) {
            return;
        } else if self.recent.len() == BLOCK {
            self.blocks.push(self.recent.drain(..).collect());
        }
        if let Entry::Line(text) | Entry::Key(_, text) = &entry {
            self.bytes += text.len();
        }
        self.bytes += size_of::<Entry>();
        self.recent.push(entry);
    }

    pub fn is_too_long(&self) -> bool {
        self.bytes > MOST_BYTES
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.blocks.iter().flat_map(|block| &block[..]).chain(&self.recent)
    }

    /// Roughly how many bytes a copy takes.
    pub fn weight(&self) -> usize {
        size_of_val(&self.blocks[..]) + size_of_val(&self.recent[..])
    }
}

impl From<Vec<Entry>> for Log {
    fn from(entries: Vec<Entry>) -> Log {
        let mut log = Log::default();
        entries.into_iter().for_each(|entry| log.push(entry));
        log
    }
}

impl From<Log> for Vec<Entry> {
    fn from(log: Log) -> Vec<Entry> {
        log.entries().cloned().collect()
    }
}
