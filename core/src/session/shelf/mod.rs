//! The games of one story that are stored without being asked for.
//!
//! Each session writes under an identity of its own, so sessions need no lock. To resume a game is
//! to copy it and note which version the copy continues. That version is then no longer listed,
//! but it stays for a while, since a browser tab may still come back for it.

mod autosave;
mod autosaver;
mod format_1;

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::engine::{LoadError, Waiting};
use crate::{GameId, Key, Storage};
pub use autosave::SaveFormat;
pub(super) use autosave::{Record, Version};
pub(super) use autosaver::{Autosaver, Leaving};

/// So many games of each [`Standing`] are kept, so that one kind never pushes out another.
const MOST_GAMES: usize = 20;

/// The kinds of game on the shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    InProgress,
    /// It was left by loading a save or editing the story. Retrying can make dozens of those.
    Leftover,
    Ended,
    /// Another game has gone on from it.
    Continued,
    /// A tab's game before its first move.
    Unplayed,
}

impl Standing {
    /// In the order of a list.
    const LISTED: [Standing; 3] = [Self::InProgress, Self::Leftover, Self::Ended];
}

impl Record {
    /// Never `Continued`, which only the whole shelf can tell.
    pub(super) fn standing(&self) -> Standing {
        match self.waiting {
            _ if self.resumable().moves() == 0 => Standing::Unplayed,
            Waiting::Nothing => Standing::Ended,
            _ if self.is_leftover => Standing::Leftover,
            Waiting::Move | Waiting::Dialogue => Standing::InProgress,
        }
    }
}

pub(super) struct Shelved {
    pub id: GameId,
    pub record: Record,
    pub standing: Standing,
}

/// What the storage held at one moment.
pub(super) struct Shelf {
    /// The latest first.
    pub games: Vec<Shelved>,
    pub unavailable: Vec<(GameId, LoadError)>,
}

impl Shelf {
    pub(super) fn read(storage: &dyn Storage, format: SaveFormat) -> Shelf {
        let (mut games, mut unavailable) = (Vec::new(), Vec::new());
        for key in storage.list() {
            let Key::Autosave(id) = key else { continue };
            match Record::read(storage, id, format) {
                Ok((record, _)) => games.push(Shelved { id, standing: record.standing(), record }),
                // Another session has just dropped it.
                Err(LoadError::NotOnShelf) => {}
                Err(cause) => unavailable.push((id, cause)),
            }
        }
        let continued: HashSet<_> = games.iter().filter_map(|it| it.record.continues).collect();
        for game in games.iter_mut().filter(|it| continued.contains(&(it.id, it.record.time))) {
            game.standing = Standing::Continued;
        }
        games.sort_by_key(|game| Reverse((game.record.time, game.id)));
        Shelf { games, unavailable }
    }

    /// The games that a player is shown, in order.
    pub(super) fn listed(&self) -> impl Iterator<Item = &Shelved> {
        Standing::LISTED.into_iter().flat_map(|standing| self.of(standing))
    }

    fn of(&self, standing: Standing) -> impl DoubleEndedIterator<Item = &Shelved> {
        self.games.iter().filter(move |game| game.standing == standing)
    }

    /// The games that the shelf has no room for.
    fn surplus(&self) -> impl Iterator<Item = GameId> {
        let unlisted = [Standing::Continued, Standing::Unplayed];
        Standing::LISTED.into_iter().chain(unlisted).flat_map(|standing| {
            let is_listed = Standing::LISTED.contains(&standing);
            let longest = self.of(standing).rev().max_by_key(|it| it.record.resumable().moves());
            // Format 1 does not tell its moves, so it may be the longest.
            let spared = [longest.map(|game| game.id), Some(GameId::FORMAT_1)];
            let older = self.of(standing).skip(MOST_GAMES).map(|game| game.id);
            older.filter(move |&id| !(is_listed && spared.contains(&Some(id))))
        })
    }

    /// Drops the surplus, but never the caller's own game, whatever the clock says.
    fn trim(storage: &mut dyn Storage, format: SaveFormat, own: GameId) {
        for id in Shelf::read(storage, format).surplus().filter(|&id| id != own) {
            // What stays behind is tried again next time.
            _ = storage
                .remove(&Key::Transcript(id))
                .and_then(|()| storage.remove(&Key::Autosave(id)));
        }
    }
}
