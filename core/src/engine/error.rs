//! Why an input, a load or a save did not go through. The messages are for the player.

use std::error::Error;
use std::io;

use crate::Fault;
use crate::storage::format::VERSION;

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
    Storage(#[from] io::Error),
    /// Its text is not parsed.
    #[error("it is larger than the limit of 64 MiB")]
    TooLarge,
    /// Its text is no save, or another engine's.
    #[error("Koine did not write it")]
    Foreign,
    /// Its text does not parse.
    #[error("it is damaged at line {0}")]
    Damaged(usize),
    /// A later Koine wrote it.
    #[error("it has format {0}, and this Koine reads up to format {VERSION}")]
    Later(u32),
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
    Storage(#[from] io::Error),
}
