//! Why an input, a load or a save did not go through. The messages are for the player.

use std::error::Error;
use std::io;

use crate::storage::format::VERSION;
use crate::{Fault, Message, Words};

/// Why a line leaves the game as it was.
#[derive(Debug)]
pub enum Refusal {
    /// It was empty, so the prompt is repeated.
    Empty,
    /// The story's parser did not understand it. The game is kept, so that it can remember the
    /// line for OOPS; nothing else about it may have changed.
    Objection {
        /// What the parser says.
        reply: String,
        /// What Koine has to say besides.
        notice: Option<String>,
    },
    /// It stands for this one of the commands that begin with `/`.
    PlayerCommand(String),
    /// The story failed or passed a limit. The message says where.
    Fault(Fault),
    /// It does not fit what is being asked. [`Words`] are translated, here and in a [`LoadError`].
    Invalid(Box<dyn Error + Send + Sync>),
}

impl From<Message> for Refusal {
    fn from(message: Message) -> Refusal {
        Refusal::Invalid(Words::from(message).into())
    }
}

/// Why a save or an autosave cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{}", Words::from(self))]
#[non_exhaustive]
pub enum LoadError {
    /// No save has that name.
    NotSaved,
    /// No autosave has that identity.
    NotOnShelf,
    /// Its text cannot be had.
    Storage(#[from] io::Error),
    /// Its text is not parsed.
    TooLarge,
    /// Its text is no save, or another engine's.
    Foreign,
    /// Its text does not parse.
    Damaged(usize),
    /// A later Koine wrote it.
    Later(u32),
    /// The engine cannot make a game of it.
    Engine(Box<dyn Error + Send + Sync>),
}

impl From<Message> for LoadError {
    fn from(cause: Message) -> LoadError {
        LoadError::Engine(Words::from(cause).into())
    }
}

/// Why a save or an autosave cannot be written.
#[derive(Debug, thiserror::Error)]
#[error("{}", Words::from(self))]
#[non_exhaustive]
pub enum SaveError {
    /// It could not be read again.
    TooLarge,
    /// RON cannot express it.
    Encoding(#[from] ron::Error),
    /// Its text was not taken.
    Storage(#[from] io::Error),
}

impl From<&LoadError> for Words {
    fn from(error: &LoadError) -> Words {
        match *error {
            LoadError::NotSaved => Message::CauseNotSaved.into(),
            LoadError::NotOnShelf => Message::CauseNotOnShelf.into(),
            LoadError::Storage(ref error) => error.into(),
            LoadError::TooLarge => Message::CauseTooLarge.into(),
            LoadError::Foreign => Message::CauseForeign.into(),
            LoadError::Damaged(line) => Message::CauseDamagedAt { line }.into(),
            LoadError::Later(format) => {
                Message::CauseLaterFormat { format, latest: VERSION }.into()
            }
            LoadError::Engine(ref error) => Words::of_error(&**error),
        }
    }
}

impl From<&SaveError> for Words {
    fn from(error: &SaveError) -> Words {
        match error {
            SaveError::TooLarge => Message::CauseWouldBeTooLarge.into(),
            SaveError::Encoding(error) => Words::of_error(error),
            SaveError::Storage(error) => error.into(),
        }
    }
}
