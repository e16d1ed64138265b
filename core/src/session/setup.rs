//! The choices that a player makes before a session begins.

use crate::{GameId, MemoryStorage, ScreenSize, Storage};

/// How to begin a [`Session`](super::Session).
#[non_exhaustive]
pub struct Setup {
    /// The same seed and the same inputs give the same game.
    pub seed: u64,
    /// Whether a restart rolls the same dice again.
    pub repeats_dice: bool,
    /// Where saves and the shelf are. By default they last as long as the session.
    pub storage: Box<dyn Storage>,
    /// The identity under which [`store`](super::Session::store) keeps the game on the shelf. No other
    /// session may have it.
    pub autosave: Option<GameId>,
    /// Whether a person is playing, and not a script. A person is [offered](super::Session::offer) the
    /// latest game, and is asked before any slot is replaced.
    pub attended: bool,
    /// Whether to offer the story's saved games first, if it has any and the words to ask, and
    /// there is no game to resume.
    pub offer_load: bool,
    /// Whether [`follow`](super::Session::follow) plays the moves again, and does not just carry the
    /// game over as a save would.
    pub follows_edits: bool,
    /// Whether `%` and `%N` show the state.
    pub debug: bool,
    /// The room that the story has at first. See [`resize`](super::Session::resize).
    pub screen: ScreenSize,
    pub(super) is_traced: bool,
}

impl Setup {
    /// The defaults, with this seed.
    pub fn new(seed: u64) -> Setup {
        Setup {
            seed,
            repeats_dice: true,
            storage: Box::new(MemoryStorage::default()),
            autosave: None,
            attended: false,
            offer_load: false,
            follows_edits: false,
            debug: false,
            screen: ScreenSize::default(),
            is_traced: false,
        }
    }

    /// The same, for a session that keeps a [trace](super::Session::take_trace).
    pub(crate) fn traced(seed: u64) -> Setup {
        Setup { is_traced: true, ..Setup::new(seed) }
    }
}
