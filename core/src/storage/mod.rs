//! Where a session keeps its saves and its shelf.

mod extensions;
pub(crate) mod format;

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::{Message, Words};

/// Which of a story's saves is meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SaveName {
    /// A name given to `/save`: letters, digits, `-`, `_` and single spaces, in lower case.
    Named(String),
    /// A slot of the story's own dialogue, counted from 1.
    Slot(u8),
}

impl SaveName {
    pub(crate) const LONGEST: usize = 64;

    /// The name as typed, if it is safe as part of a file's name.
    pub fn typed(name: &str) -> Option<SaveName> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        if name.len() > Self::LONGEST
            || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
        {
            return None;
        }
        Some(SaveName::Named(if name.is_empty() { "default".into() } else { name }))
    }
}

impl From<&SaveName> for Words {
    fn from(name: &SaveName) -> Words {
        match name.clone() {
            SaveName::Slot(slot) => Message::SlotName { slot }.into(),
            SaveName::Named(name) => Message::SaveName { name }.into(),
        }
    }
}

impl fmt::Display for SaveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Words::from(self).fmt(f)
    }
}

/// The identity of a game on the shelf. As text it is 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct GameId(pub u128);

/// A text that is no [`GameId`].
#[derive(Debug, thiserror::Error)]
#[error("a game's ID is 32 hexadecimal digits")]
pub struct BadGameId;

impl GameId {
    /// The one autosave that a story has in format 1.
    pub const FORMAT_1: GameId = GameId(0);
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = BadGameId;

    fn from_str(text: &str) -> Result<GameId, Self::Err> {
        let id = u128::from_str_radix(text, 16).ok().map(GameId);
        id.filter(|id| id.to_string() == text).ok_or(BadGameId)
    }
}

impl TryFrom<String> for GameId {
    type Error = BadGameId;

    fn try_from(text: String) -> Result<GameId, Self::Error> {
        text.parse()
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> String {
        id.to_string()
    }
}

/// Milliseconds since 1970.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Timestamp(pub u64);

/// One of the texts that are stored for a story.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A game that the player saved.
    Save(SaveName),
    /// A game on the shelf, with the end of its transcript.
    Autosave(GameId),
    /// The rest of that transcript.
    Transcript(GameId),
}

/// A file that a story reads and writes by itself, in a format that other programs know too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum GameFile {
    /// A game in the Quetzal format, under the name that the player gave.
    Save(SaveName),
    /// What the story keeps between games, under a name of its own choosing.
    Data(SaveName),
    /// A saved game at a path that the player typed. It is only read, and only where the player
    /// is the owner of the disk.
    Path(String),
}

/// Keeps one story's texts, which other sessions may change at any time. The player reads its
/// errors.
pub trait Storage: Send {
    /// The text, or `None` if there is none.
    fn read(&self, key: &Key) -> io::Result<Option<String>>;

    /// Replaces the text whole, or not at all.
    fn write(&mut self, key: &Key, text: &str) -> io::Result<()>;

    /// Removes the text, if there is one.
    fn remove(&mut self, key: &Key) -> io::Result<()>;

    /// Keeps a damaged text where no key leads, and says where that is.
    fn set_aside(&mut self, key: &Key) -> io::Result<String>;

    /// The keys that have a text, each once.
    fn list(&self) -> Vec<Key>;

    /// The file's content, or `None` if there is none.
    fn read_file(&self, _file: &GameFile) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// Replaces the file whole, or not at all.
    fn write_file(&mut self, _file: &GameFile, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The files that exist, each once.
    fn files(&self) -> Vec<GameFile> {
        Vec::new()
    }

    /// The time, by which the shelf is ordered.
    fn now(&self) -> Timestamp;
}

/// Texts that are held in memory. Clones share them. Its clock ticks with each write.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<Texts>>);

#[derive(Debug, Default)]
struct Texts {
    by_key: HashMap<Key, String>,
    files: HashMap<GameFile, Vec<u8>>,
    aside: Vec<String>,
    now: Timestamp,
}

impl MemoryStorage {
    fn texts(&self) -> MutexGuard<'_, Texts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, key: &Key) -> io::Result<Option<String>> {
        Ok(self.texts().by_key.get(key).cloned())
    }

    fn write(&mut self, key: &Key, text: &str) -> io::Result<()> {
        let mut texts = self.texts();
        texts.by_key.insert(key.clone(), text.into());
        texts.now.0 += 2;
        Ok(())
    }

    fn remove(&mut self, key: &Key) -> io::Result<()> {
        self.texts().by_key.remove(key);
        Ok(())
    }

    fn set_aside(&mut self, key: &Key) -> io::Result<String> {
        let mut texts = self.texts();
        let text = texts.by_key.remove(key);
        texts.aside.extend(text);
        Ok(format!("number {} in memory", texts.aside.len()))
    }

    fn list(&self) -> Vec<Key> {
        self.texts().by_key.keys().cloned().collect()
    }

    fn read_file(&self, file: &GameFile) -> io::Result<Option<Vec<u8>>> {
        Ok(self.texts().files.get(file).cloned())
    }

    fn write_file(&mut self, file: &GameFile, bytes: &[u8]) -> io::Result<()> {
        self.texts().files.insert(file.clone(), bytes.into());
        Ok(())
    }

    fn files(&self) -> Vec<GameFile> {
        self.texts().files.keys().cloned().collect()
    }

    fn now(&self) -> Timestamp {
        self.texts().now
    }
}
