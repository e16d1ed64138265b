//! Keeps one session's game on the shelf, and the games that it leaves behind.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::{MOST_GAMES, Record, SaveFormat, Shelf, Standing, Version};
use crate::engine::{Game, Save, SaveError, Waiting};
use crate::{GameId, Jump, Key, Storage, Timestamp, Transcript};

pub struct Autosaver {
    id: GameId,
    record: Record,
    /// Whether the game has moved since it began or was loaded, so that leaving it would lose it.
    has_progress: bool,
    /// Whether the storage lags behind.
    is_stale: bool,
    /// Whether the game is stored even before its first move.
    is_reserved: bool,
    stored: Option<Stored>,
    /// Games that were left and have yet to be written.
    left: Vec<(GameId, Record, Transcript)>,
    /// The game that was left last, in case undo returns to it.
    last_left: Option<(Version, Save)>,
    is_failing: bool,
}

/// Why a session leaves its game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    /// For a new game, or one from the shelf.
    ForAnother,
    /// For a save, or for the same moves in an edited story.
    ToRetry,
}

/// What was last written.
#[derive(Clone, Copy)]
struct Stored {
    standing: Standing,
    /// As for [`Record::write`].
    split: usize,
}

impl Autosaver {
    pub fn new(id: GameId, game: &dyn Game) -> Autosaver {
        Autosaver {
            id,
            record: Record::new(game.save(), game.waiting()),
            has_progress: false,
            is_stale: false,
            is_reserved: false,
            stored: None,
            left: Vec::new(),
            last_left: None,
            is_failing: false,
        }
    }

    /// Whether this is the session's own game, or the one that it goes on from.
    pub fn holds(&self, version: Version) -> bool {
        version.0 == self.id || self.record.continues == Some(version)
    }

    pub fn reserve(&mut self) {
        (self.is_reserved, self.is_stale) = (true, self.is_stale || self.stored.is_none());
    }

    /// Notes that the transcript has grown, and the game if it has moved.
    pub fn note(&mut self, game: Option<&dyn Game>, jump: Option<Jump>) {
        self.is_stale = true;
        let Some(game) = game else { return };
        let record = &mut self.record;
        let old = std::mem::replace(&mut record.now, game.save());
        record.before = match (std::mem::replace(&mut record.waiting, game.waiting()), jump) {
            _ if record.waiting == Waiting::Move => None,
            (_, Some(Jump::Load | Jump::Restart | Jump::Resume)) => None,
            (Waiting::Move, _) => Some(old),
            _ => record.before.take(),
        };
        self.has_progress = !matches!(jump, Some(Jump::Load | Jump::Restart));
        // An undone restart goes on with the game that it left.
        if let Some((version, _)) = self.last_left.as_ref().filter(|it| it.1 == record.now) {
            record.continues = Some(*version);
        }
    }

    /// Takes over a game from the shelf, which has just been [noted](Autosaver::note).
    pub fn adopt(&mut self, continues: Option<Version>, before: Option<Save>) {
        (self.record.continues, self.record.before) = (continues, before);
        self.rewrite_from(0);
    }

    /// Takes over the game that is stored under its own identity, as it is.
    pub fn reopen(&mut self, stored: &Record) {
        (self.record.time, self.is_stale, self.is_reserved) = (stored.time, false, true);
        self.stored = Some(Stored { standing: stored.standing(), split: 0 });
    }

    /// Says that the exchanges from this number on are no longer those that were stored.
    pub fn rewrite_from(&mut self, number: usize) {
        self.stored.iter_mut().for_each(|stored| stored.split = stored.split.min(number));
    }

    /// Shelves the game so far before another takes its place. False if it had nothing to lose.
    pub fn leave(&mut self, transcript: &Transcript, now: Timestamp, leaving: Leaving) -> bool {
        let is_worth_it = self.has_progress && self.record.standing() != Standing::Unplayed;
        if is_worth_it {
            let record = Record { is_leftover: leaving == Leaving::ToRetry, ..self.record.clone() };
            self.shelve(record, transcript.clone(), now);
        }
        self.record.continues = None;
        is_worth_it
    }

    /// Puts a game on the shelf, under a new identity.
    pub fn shelve(&mut self, mut record: Record, transcript: Transcript, now: Timestamp) {
        record.time = self.tick(now);
        // The core has no source of randomness, so the identity is derived from this one and the time.
        let mut seed = [0; 32];
        seed[..16].copy_from_slice(&self.id.0.to_le_bytes());
        seed[16..24].copy_from_slice(&record.time.0.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(seed);
        let id = GameId(u128::from(stream.next_u64()) << 64 | u128::from(stream.next_u64()));
        self.last_left = Some(((id, record.time), record.now.clone()));
        if self.left.len() == MOST_GAMES {
            self.left.remove(0);
        }
        self.left.push((id, record, transcript));
    }

    /// A time later than any that this game has had.
    fn tick(&mut self, now: Timestamp) -> Timestamp {
        self.record.time = now.max(Timestamp(self.record.time.0.saturating_add(1)));
        self.record.time
    }

    /// Brings the storage up to date. Of a run of failures only the first is returned.
    pub fn store(
        &mut self,
        storage: &mut dyn Storage,
        format: SaveFormat,
        transcript: &Transcript,
    ) -> Option<SaveError> {
        if !self.is_stale && self.left.is_empty() {
            return None;
        }
        let cause = self.write(storage, format, transcript).err();
        let is_news = !std::mem::replace(&mut self.is_failing, cause.is_some());
        cause.filter(|_| is_news)
    }

    fn write(
        &mut self,
        storage: &mut dyn Storage,
        format: SaveFormat,
        transcript: &Transcript,
    ) -> Result<(), SaveError> {
        let has_left = !self.left.is_empty();
        // Until these are safe, the session's own autosave may be the only copy of one.
        while let Some((id, record, transcript)) = self.left.first() {
            record.write(storage, *id, transcript, 0)?;
            self.left.remove(0);
        }
        let standing = self.record.standing();
        // Another session may have dropped it from the shelf.
        let stored = self.stored.filter(|_| storage.list().contains(&Key::Autosave(self.id)));
        if standing != Standing::Unplayed || self.is_reserved || stored.is_some() {
            self.tick(storage.now());
            let split = stored.map_or(0, |stored| stored.split);
            let split = self.record.write(storage, self.id, transcript, split)?;
            self.stored = Some(Stored { standing, split });
            if has_left || stored.is_none_or(|stored| stored.standing != standing) {
                Shelf::trim(storage, format, self.id);
            }
        }
        self.is_stale = false;
        Ok(())
    }
}
