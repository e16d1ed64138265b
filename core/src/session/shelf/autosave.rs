//! The stored form of a game on the shelf.
//!
//! An autosave is written after every move, so it holds only the end of the transcript. The rest
//! is in a text of its own, which is written each time that end has grown too long.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::format_1::Format1;
use crate::engine::{LoadError, Save, SaveData, SaveError, Waiting};
use crate::storage::format::{Header, VERSION};
use crate::{Exchange, GameId, Key, Storage, Timestamp, Transcript};

const AUTOSAVE: Header = Header("// Koine autosave");
const TRANSCRIPT: Header = Header("// Koine transcript");
/// The weight of exchanges past which an autosave passes the older ones on.
const RECENT_BYTES: usize = 32 << 10;

/// A game as it was at one time.
pub type Version = (GameId, Timestamp);

/// A game on the shelf, but for its transcript.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record<S = Save> {
    pub time: Timestamp,
    /// The game that this one was resumed from.
    pub continues: Option<Version>,
    /// See [`Standing::Leftover`](super::Standing::Leftover).
    pub is_leftover: bool,
    pub waiting: Waiting,
    pub now: S,
    /// The game when it last waited for a move, if it does not now.
    pub before: Option<S>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Autosave<R, E> {
    version: u32,
    game: R,
    /// The number of the first exchange here.
    first: usize,
    transcript: Vec<E>,
}

/// The exchanges before those of the autosave.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Earlier<E> {
    version: u32,
    first: usize,
    transcript: Vec<E>,
}

/// Reads the saves of one engine, on their own or inside an autosave.
///
/// Serde needs the concrete type to read, which a trait object does not have. So these are the two
/// readers, instantiated for that type.
#[derive(Clone, Copy)]
pub struct SaveFormat {
    save: fn(&str) -> Result<Save, LoadError>,
    autosave: fn(&str) -> Result<(Record, Transcript), LoadError>,
}

impl SaveFormat {
    /// The format of an engine that saves this type.
    pub fn of<S: SaveData + Serialize + DeserializeOwned + PartialEq>() -> SaveFormat {
        let autosave = |text: &str| {
            let read = AUTOSAVE.read(text, |it: &Autosave<Record<S>, Exchange>| it.version)?;
            let Record { time, continues, is_leftover, waiting, now, before } = read.game;
            let (now, before) = (Save::new(now), before.map(Save::new));
            let record = Record { time, continues, is_leftover, waiting, now, before };
            Ok((record, Transcript::new(read.first, read.transcript)))
        };
        SaveFormat { save: Save::from_text::<S>, autosave }
    }

    pub(crate) fn read(self, text: &str) -> Result<Save, LoadError> {
        (self.save)(text)
    }
}

impl Record {
    /// A game that goes on from no other, and has no time yet.
    pub fn new(now: Save, waiting: Waiting) -> Record {
        let time = Timestamp::default();
        Record { time, continues: None, is_leftover: false, waiting, now, before: None }
    }

    /// What another session goes on from.
    pub fn resumable(&self) -> &Save {
        self.before.as_ref().filter(|_| self.waiting == Waiting::Dialogue).unwrap_or(&self.now)
    }

    /// The game and the end of its transcript.
    pub fn read(
        storage: &dyn Storage,
        id: GameId,
        format: SaveFormat,
    ) -> Result<(Record, Transcript), LoadError> {
        let text = storage.read(&Key::Autosave(id))?.ok_or(LoadError::NotOnShelf)?;
        match id {
            GameId::FORMAT_1 => AUTOSAVE.read(&text, |old: &Format1| old.version)?.upgrade(format),
            _ => (format.autosave)(&text),
        }
    }

    /// The game and all of its transcript. If the earlier part is lost, the transcript is cut.
    pub fn read_whole(
        storage: &dyn Storage,
        id: GameId,
        format: SaveFormat,
    ) -> Result<(Record, Transcript), LoadError> {
        let (record, recent) = Record::read(storage, id, format)?;
        let text = storage.read(&Key::Transcript(id)).ok().flatten();
        let earlier =
            text.and_then(|text| TRANSCRIPT.read(&text, |it: &Earlier<Exchange>| it.version).ok());
        let joined = earlier.and_then(|Earlier { first, transcript, .. }| {
            let count = recent.numbers().start.checked_sub(first)?;
            let all = transcript.get(..count)?.iter().chain(recent.exchanges());
            Some(Transcript::new(first, all.cloned()))
        });
        Ok((record, joined.unwrap_or(recent)))
    }

    /// Stores the game. `split` is the number of the first exchange that the stored earlier part
    /// lacks. Returns the new `split`.
    ///
    /// Whichever write is the last before a kill, the two texts make a whole game.
    pub fn write(
        &self,
        storage: &mut dyn Storage,
        id: GameId,
        transcript: &Transcript,
        split: usize,
    ) -> Result<usize, SaveError> {
        let numbers = transcript.numbers();
        let write_from = |storage: &mut dyn Storage, first: usize| {
            let transcript = transcript.since(first).collect();
            let autosave = Autosave { version: VERSION, game: self, first, transcript };
            storage.write(&Key::Autosave(id), &AUTOSAVE.write(&autosave)?)?;
            Ok::<_, SaveError>(first)
        };
        let first = split.max(numbers.start);
        // The last exchange stays in the autosave, since a notice or an error may still be added.
        let last = numbers.end.saturating_sub(1);
        let older = transcript.since(first).rev().skip(1);
        let is_short = older.map(Exchange::weight).sum::<usize>() <= RECENT_BYTES;
        if first == numbers.start {
            // A stored earlier part may be left from another game of this identity. It is removed
            // only after an autosave that does not need it has been written.
            write_from(storage, first)?;
            storage.remove(&Key::Transcript(id))?;
        } else if is_short {
            write_from(storage, first)?;
        }
        if is_short {
            return Ok(first);
        }
        let older = transcript.exchanges().take(last - numbers.start).collect();
        let earlier = Earlier { version: VERSION, first: numbers.start, transcript: older };
        storage.write(&Key::Transcript(id), &TRANSCRIPT.write(&earlier)?)?;
        write_from(storage, last)
    }
}
