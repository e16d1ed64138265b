//! What a [`Session`](crate::Session) needs of a machine.
//!
//! An [`Engine`] is a loaded story, which never changes. It starts or restores a [`Game`], which
//! takes input and gives frames. From these the session makes undo, saves and the shelf.
//! [`Machine`](crate::Machine) is the engine of every story with rules; `core/tests/engine.rs` has
//! the smallest other one.

mod context;
mod error;
pub(crate) mod event;
pub(crate) mod frame;
pub(crate) mod input;
mod sample;
pub(crate) mod save;
pub(crate) mod scene;
pub(crate) mod window;

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::session::SaveFormat;
use crate::story::{Fingerprint, Presentation};
use crate::{Event, Fault, Frame, Items, Locale, Message, Scene, ScreenSize, UpperWindow};
pub use context::Context;
pub use error::{LoadError, Refusal, SaveError};
pub use sample::Sample;
pub use save::{Save, SaveData};

/// A story that is ready to play, whatever runs it.
pub trait Engine: Send + Sync {
    /// Runs a new game up to its first input. A fault's message says where it happened.
    fn start(self: Arc<Self>, start: Start, context: &mut Context) -> Result<Box<dyn Game>, Fault>;

    /// Makes a game of a save, which may come from an earlier version of the story.
    fn restore(self: Arc<Self>, save: &Save, context: &mut Context) -> Result<Restored, LoadError>;

    /// Makes a game of a [file that one of its games has saved](crate::GameFile::Save).
    fn restore_file(
        self: Arc<Self>,
        _bytes: &[u8],
        _context: &mut Context,
    ) -> Result<Box<dyn Game>, LoadError> {
        Err(LoadError::Foreign)
    }

    /// Names the type that its games [save](Game::save), so that stored ones can be read.
    fn save_format(&self) -> SaveFormat;

    /// Where the player is in a save, in a few words for a list.
    fn place_in(&self, save: &Save) -> String;

    /// The title, the author, the cover, the language, the prompt and the colours.
    fn presentation(&self) -> &Presentation;

    /// The language of Koine's own messages.
    fn locale(&self) -> Locale {
        self.presentation().locale()
    }

    /// What the story is known by after its file has been moved or edited.
    fn identity(&self) -> Identity;

    /// Whether it is played by following links from page to page, and takes no typed commands.
    fn is_book(&self) -> bool {
        false
    }

    /// What `/help` says of how it is played.
    fn help(&self) -> Message {
        if self.is_book() { Message::HelpBook } else { Message::HelpParser }
    }

    /// Whether its games have a [view](Game::view).
    fn has_view(&self) -> bool {
        false
    }

    /// Whether its games lay text out for a [`ScreenSize`], and may ask for keys and timers.
    fn has_grid(&self) -> bool {
        false
    }

    /// The cover, and the pictures and tunes that are known before play. A game may show others.
    fn assets(&self) -> Vec<Asset> {
        Vec::new()
    }
}

/// A game that is waiting for input.
pub trait Game: Any + Send {
    /// Plays a trimmed line. After a refusal other than an objection the session drops this game
    /// and goes back to a copy, so there is no need to roll anything back.
    fn input(&mut self, line: &str, context: &mut Context) -> Result<Cost, Refusal>;

    /// Plays a key or a timer that its frame [waits for](Frame::awaits). `typed` is what stands
    /// on the input line so far.
    fn event(&mut self, _: Event, _typed: &str, _: &mut Context) -> Result<Cost, Refusal> {
        Err(Message::NoKeyDue.into())
    }

    /// Tells it the size of the screen for the next input. True if that has changed it.
    fn resize(&mut self, _size: ScreenSize) -> bool {
        false
    }

    /// The reply to the last input, or the opening.
    fn frame(&self) -> &Frame;

    /// A copy for undo. The same inputs must have the same effect on both, dice included.
    fn copy(&self) -> Box<dyn Game>;

    /// Roughly how many bytes a copy keeps alive, not counting what its frame holds.
    fn weight(&self) -> usize;

    /// What [`Engine::restore`] needs to come back here. It must work at every prompt.
    fn save(&self) -> Save;

    /// The seed of its dice.
    fn seed(&self) -> u64;

    /// Stands for what the player has achieved, so that the same moves can be compared in two
    /// versions of a story.
    fn progress(&self) -> Fingerprint {
        Fingerprint::of(&self.save())
    }

    /// What kind of input is due, as far as the shelf cares.
    fn waiting(&self) -> Waiting {
        if self.frame().ended() { Waiting::Nothing } else { Waiting::Move }
    }

    /// The pictures and the tune once the frame has been read.
    fn scene(&self) -> Scene {
        Scene::default()
    }

    /// The player's place, as the source names it.
    fn place(&self) -> &str {
        ""
    }

    /// The status line, or else the text of the upper window.
    fn status(&self) -> Option<String> {
        self.upper_window().map(UpperWindow::text)
    }

    /// The grid above the running text, if it has any rows.
    fn upper_window(&self) -> Option<&UpperWindow> {
        None
    }

    /// The description of the place as it is now. It takes no turn.
    fn view(&self) -> Option<Items> {
        None
    }

    /// Whether the frame holds the view already.
    fn shows_view(&self) -> bool {
        false
    }

    /// Whether the parser has asked for the rest of a command, as in "Which key?".
    fn is_disambiguating(&self) -> bool {
        false
    }

    /// The reply to the author's `%QUERY`, if there is something of that name.
    fn inspect(&self, _query: &str) -> Option<String> {
        None
    }
}

/// How a game begins.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start {
    /// The seed of the dice.
    pub seed: u64,
    /// Whether the story may first offer to load one of its slots.
    pub may_offer_load: bool,
}

/// What it would take to play a move again. Undo replays moves from the last copy of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// About so many instructions. The session takes a copy every 100,000 or so.
    Steps(u64),
    /// It used the [`Context`] or something else outside the game, and is never replayed.
    Unrepeatable,
}

/// What a game is waiting for. Autosaves hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Waiting {
    /// A command, or the answer to one of the story's questions.
    Move,
    /// It is in the story's dialogue for saving, loading or quitting, or has quit through it.
    /// Such a game is resumed from before the dialogue.
    Dialogue,
    /// The story has ended.
    Nothing,
}

/// A game out of a save. Its frame's notices tell the player what has changed or was lost.
pub struct Restored {
    /// The game.
    pub game: Box<dyn Game>,
    /// Whether all that the save holds is in the game.
    pub is_whole: bool,
    /// Whether the save comes from another version of the story.
    pub is_outdated: bool,
    /// Whether the save was made in the middle of a turn, at one of its questions.
    pub is_mid_turn: bool,
}

/// What tells a story from others, for finding its saves.
pub struct Identity {
    /// Stories of different dialects never share saves.
    pub dialect: String,
    /// Texts of the author's own, in any order. Two versions of a story have many in common.
    pub texts: Vec<String>,
}

/// A file that a story refers to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Asset {
    /// By [its file's name](crate::story::Picture::file).
    Picture(String),
    /// By the name in [`Item::Music`](crate::Item::Music).
    Tune(String),
}
