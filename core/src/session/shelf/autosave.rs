//! The stored form of a game on the shelf.
//!
//! An autosave is written after every move, so it holds only the end of the transcript. The rest
//! is in a text of its own, which is written each time that end has grown too long.

use serde::{Deserialize, Serialize};

use super::super::input::Input;
use super::super::save::Save;
use super::super::storage::{GameId, Key, Storage, Timestamp};
use super::super::stored::{Header, Unreadable, VERSION};
use super::super::transcript::{Exchange, Transcript};
use crate::Item;

const AUTOSAVE: Header = Header("// Koine autosave");
const TRANSCRIPT: Header = Header("// Koine transcript");
/// The weight of exchanges past which an autosave passes the older ones on.
const RECENT_BYTES: usize = 32 << 10;

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::session) enum Waiting {
    Move,
    /// In or after one of the story's dialogues. Nobody wants to come back to "Really quit?".
    Dialogue,
    Nothing,
}

/// A game as it was at one time.
pub(in crate::session) type Version = (GameId, Timestamp);

/// A game on the shelf, but for its transcript.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::session) struct Record {
    pub time: Timestamp,
    /// The game that this one was resumed from.
    pub continues: Option<Version>,
    /// See [`Standing::Leftover`](super::Standing::Leftover).
    pub is_leftover: bool,
    pub waiting: Waiting,
    pub now: Save,
    /// The game when it last waited for a move, if it does not now.
    pub before: Option<Save>,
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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Earlier<E> {
    version: u32,
    first: usize,
    transcript: Vec<E>,
}

/// Why an autosave is not there to be had.
#[derive(Debug, thiserror::Error)]
pub(in crate::session) enum Unavailable {
    #[error("it is no longer on the shelf")]
    Missing,
    #[error("{0}")]
    Storage(String),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

impl Record {
    /// What another session goes on from.
    pub(in crate::session) fn resumable(&self) -> &Save {
        self.before.as_ref().filter(|_| self.waiting == Waiting::Dialogue).unwrap_or(&self.now)
    }

    /// The game and the end of its transcript.
    pub(in crate::session) fn read(
        storage: &dyn Storage,
        id: GameId,
    ) -> Result<(Record, Transcript), Unavailable> {
        let text = storage.read(&Key::Autosave(id)).map_err(Unavailable::Storage)?;
        let text = text.ok_or(Unavailable::Missing)?;
        if id == GameId::FORMAT_1 {
            return Ok(AUTOSAVE.read(&text, |old: &Format1| old.version)?.upgrade()?);
        }
        let read = AUTOSAVE.read(&text, |it: &Autosave<Record, Exchange>| it.version)?;
        Ok((read.game, Transcript::new(read.first, read.transcript)))
    }

    /// The game and all of its transcript. One that lacks its beginning says so itself.
    pub(in crate::session) fn read_whole(
        storage: &dyn Storage,
        id: GameId,
    ) -> Result<(Record, Transcript), Unavailable> {
        let (record, recent) = Record::read(storage, id)?;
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

    /// Stores the game. `split` is the first exchange that its earlier transcript lacks, and the new
    /// one is returned.
    ///
    /// Whichever write is the last before a kill, the two texts make a whole game.
    pub(in crate::session) fn write(
        &self,
        storage: &mut dyn Storage,
        id: GameId,
        transcript: &Transcript,
        split: usize,
    ) -> Result<usize, String> {
        let numbers = transcript.numbers();
        let write_from = |storage: &mut dyn Storage, first: usize| {
            let transcript = transcript.since(first).collect();
            let autosave = Autosave { version: VERSION, game: self, first, transcript };
            storage.write(&Key::Autosave(id), &AUTOSAVE.write(&autosave)?).map(|()| first)
        };
        let first = split.max(numbers.start);
        // The last exchange may still get a remark.
        let last = numbers.end.saturating_sub(1);
        let older = transcript.since(first).rev().skip(1);
        let is_short = older.map(Exchange::weight).sum::<usize>() <= RECENT_BYTES;
        if first == numbers.start {
            // An earlier transcript may be of a game that had this identity before, and the stored
            // autosave must not need it while it is replaced.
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Format1 {
    version: u32,
    transcript: Vec<Format1Entry>,
    game: String,
}

#[derive(Deserialize)]
enum Format1Entry {
    Input(String),
    Story(Item),
    Notice(String),
    Error(String),
}

impl Format1 {
    /// It kept 16 KiB of entries, and not whether that was all.
    const NEARLY_FULL: usize = 15 << 10;

    fn upgrade(self) -> Result<(Record, Transcript), Unreadable> {
        let text_bytes = |entry: &Format1Entry| match entry {
            Format1Entry::Story(item) => item.paragraph().map_or(0, |paragraph| paragraph.len()),
            Format1Entry::Input(text) | Format1Entry::Notice(text) | Format1Entry::Error(text) => {
                text.len()
            }
        };
        let bytes = size_of_val(&self.transcript[..])
            + self.transcript.iter().map(text_bytes).sum::<usize>();
        let mut transcript = Transcript::new(usize::from(bytes >= Self::NEARLY_FULL), []);
        for entry in self.transcript {
            if let Format1Entry::Input(line) = &entry {
                let input = Some(Input::Command(line.into()));
                transcript.push(Exchange { input, ..Exchange::default() });
            }
            transcript.amend_last(|last| match entry {
                Format1Entry::Input(_) => {}
                Format1Entry::Story(item) => {
                    last.moved = true;
                    last.items.push(item);
                }
                Format1Entry::Notice(notice) => last.notices.push(notice),
                Format1Entry::Error(error) => last.error = Some(error),
            });
        }
        let mut now = Save::from_text(&self.game)?;
        transcript.exchanges().flat_map(|it| &it.items).for_each(|item| now.scene.show(item));
        now.scene = now.scene.lasting();
        let (time, waiting) = (Timestamp::default(), Waiting::Move);
        let record =
            Record { time, continues: None, is_leftover: false, waiting, now, before: None };
        Ok((record, transcript))
    }
}
