//! Keeps one session's game on the shelf, and the games that it leaves behind.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::super::frame::Jump;
use super::super::game::{Game, Pending};
use super::super::save::Save;
use super::super::storage::{GameId, Key, Storage, Timestamp};
use super::super::transcript::Transcript;
use super::{MOST_GAMES, Record, Shelf, Standing, Version, Waiting};
use crate::Machine;

pub(in crate::session) struct Keeper {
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
    last_left: Option<(Version, Save)>,
    has_complained: bool,
}

/// Why a session leaves its game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::session) enum Leaving {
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

fn waiting(game: &Game) -> Waiting {
    match game.pending {
        Pending::Command(_) | Pending::Answer(_) => Waiting::Move,
        Pending::Dialogue(_) | Pending::Quit => Waiting::Dialogue,
        Pending::Nothing(_) => Waiting::Nothing,
    }
}

impl Keeper {
    pub(in crate::session) fn new(id: GameId, machine: &Machine, game: &Game) -> Keeper {
        let (time, now) = (Timestamp::default(), Save::of(machine, game));
        Keeper {
            id,
            record: Record {
                time,
                continues: None,
                is_leftover: false,
                waiting: waiting(game),
                now,
                before: None,
            },
            has_progress: false,
            is_stale: false,
            is_reserved: false,
            stored: None,
            left: Vec::new(),
            last_left: None,
            has_complained: false,
        }
    }

    /// Whether this is the session's own game, or the one that it goes on from.
    pub(in crate::session) fn holds(&self, version: Version) -> bool {
        version.0 == self.id || self.record.continues == Some(version)
    }

    pub(in crate::session) fn reserve(&mut self) {
        (self.is_reserved, self.is_stale) = (true, self.is_stale || self.stored.is_none());
    }

    /// Notes that the transcript has grown, and the game if it has moved.
    pub(in crate::session) fn note(
        &mut self,
        machine: &Machine,
        game: Option<&Game>,
        jump: Option<Jump>,
    ) {
        self.is_stale = true;
        let Some(game) = game else { return };
        let record = &mut self.record;
        let old = std::mem::replace(&mut record.now, Save::of(machine, game));
        record.before = match (std::mem::replace(&mut record.waiting, waiting(game)), jump) {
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

    /// Takes over a game from the shelf, which has just been [noted](Keeper::note).
    pub(in crate::session) fn adopt(&mut self, continues: Option<Version>, before: Option<Save>) {
        (self.record.continues, self.record.before) = (continues, before);
        self.rewrite_from(0);
    }

    /// Takes over the game that is stored under its own identity, as it is.
    pub(in crate::session) fn reopen(&mut self, stored: &Record) {
        (self.record.time, self.is_stale, self.is_reserved) = (stored.time, false, true);
        self.stored = Some(Stored { standing: stored.standing(), split: 0 });
    }

    /// Says that the exchanges from this number on are no longer those that were stored.
    pub(in crate::session) fn rewrite_from(&mut self, number: usize) {
        self.stored.iter_mut().for_each(|stored| stored.split = stored.split.min(number));
    }

    /// Gives the game so far an identity of its own, before another one takes its place.
    pub(in crate::session) fn leave(
        &mut self,
        transcript: &Transcript,
        now: Timestamp,
        leaving: Leaving,
    ) -> bool {
        let is_worth_it = self.has_progress && self.record.standing() != Standing::Unplayed;
        if is_worth_it {
            let record = Record { is_leftover: leaving == Leaving::ToRetry, ..self.record.clone() };
            self.shelve(record, transcript.clone(), now);
        }
        self.record.continues = None;
        is_worth_it
    }

    /// Puts a game on the shelf, under a new identity.
    pub(in crate::session) fn shelve(
        &mut self,
        mut record: Record,
        transcript: Transcript,
        now: Timestamp,
    ) {
        record.time = self.tick(now);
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

    /// Brings the storage up to date. Of a run of failures only the first gives a message.
    pub(in crate::session) fn store(
        &mut self,
        storage: &mut dyn Storage,
        transcript: &Transcript,
    ) -> Option<String> {
        if !self.is_stale && self.left.is_empty() {
            return None;
        }
        let cause = self.write(storage, transcript).err();
        let is_news = !std::mem::replace(&mut self.has_complained, cause.is_some());
        Some(format!("The game cannot be saved automatically: {}.", cause.filter(|_| is_news)?))
    }

    fn write(&mut self, storage: &mut dyn Storage, transcript: &Transcript) -> Result<(), String> {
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
                Shelf::trim(storage, self.id);
            }
        }
        self.is_stale = false;
        Ok(())
    }
}
