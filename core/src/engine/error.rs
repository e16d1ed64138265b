//! Why an input, a load or a save did not go through. The messages are for the player.

use std::error::Error;

use crate::Fault;
use crate::storage::StorageError;
use crate::storage::format::Unreadable;

/// Why a line leaves the game as it was.
#[derive(Debug)]
pub enum Refusal {
    /// It was empty, so the prompt is repeated.
    Empty,
    /// The story's parser did not understand it, and had this to say.
    Objection(String),
    /// The story failed or passed a limit. The message says where.
    Fault(Fault),
    /// It does not fit what is being asked.
    Invalid(Box<dyn Error + Send + Sync>),
}

/// Why a save or an autosave cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// No save has that name.
    #[error("nothing is saved there")]
    NotSaved,
    /// No autosave has that identity.
    #[error("it is no longer on the shelf")]
    NotOnShelf,
    /// Its text cannot be had.
    #[error(transparent)]
    Storage(#[from] StorageError),
    /// Its text is no save.
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    /// The engine cannot make a game of it.
    #[error(transparent)]
    Engine(Box<dyn Error + Send + Sync>),
}

/// Why a save or an autosave cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It could not be read again.
    #[error("it would be larger than the limit of 64 MiB")]
    TooLarge,
    /// RON cannot express it.
    #[error(transparent)]
    Encoding(#[from] ron::Error),
    /// Its text was not taken.
    #[error(transparent)]
    Storage(#[from] StorageError),
}
