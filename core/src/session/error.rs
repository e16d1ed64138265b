//! What the session itself tells the player when it cannot do something.

use crate::engine::{LoadError, Refusal, SaveError};
use crate::{Fault, SaveName};

/// Why a `/` command failed, or the shelf did. Each message is a whole sentence.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SessionError {
    #[error("That line is longer than the limit of 64 KiB.")]
    LineTooLong,
    #[error("There is no such command. /help lists them.")]
    NoSuchCommand,
    #[error("There is no such object or variable.")]
    NothingToInspect,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("Name a file, as in /transcript game.txt")]
    NoTranscriptFile,
    #[error("The name of a save is up to {} letters, digits, spaces, - and _.", SaveName::LONGEST)]
    BadSaveName,
    #[error("There is no save {name}.{}", saved_are(others))]
    NoSuchSave { name: SaveName, others: Vec<SaveName> },
    #[error("Cannot save {0}: {1}.")]
    Save(SaveName, SaveError),
    #[error("Cannot load {0}: {1}.")]
    Load(SaveName, LoadError),
    #[error("There is no such game. /games lists them.")]
    NoSuchGame,
    #[error("That game cannot be resumed: {0}.")]
    Resume(LoadError),
    #[error("Your last game cannot be resumed: {0}. It is kept.")]
    ResumeLast(LoadError),
    #[error("An autosave cannot be resumed: {0}. It is left as it is.")]
    AutosaveLeft(LoadError),
    #[error("An autosave cannot be resumed: {cause}. It is set aside as {name}.")]
    AutosaveSetAside { cause: LoadError, name: String },
    #[error("The game cannot be saved automatically: {0}.")]
    Autosave(SaveError),
}

fn saved_are(names: &[SaveName]) -> String {
    let names = Vec::from_iter(names.iter().map(SaveName::to_string)).join(", ");
    if names.is_empty() { names } else { format!(" Saved are: {names}.") }
}

impl From<SessionError> for Refusal {
    fn from(error: SessionError) -> Refusal {
        Refusal::Invalid(error.into())
    }
}

/// Why a game cannot [follow](super::Session::follow) its story to a new version.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FollowError {
    #[error("its first moves are no longer known")]
    TranscriptIsCut,
    #[error("its moves no longer fit")]
    MovesDoNotFit,
    #[error("one of its links is gone")]
    LinkIsGone,
    #[error(transparent)]
    Start(#[from] Fault),
    #[error(transparent)]
    Load(#[from] LoadError),
}
