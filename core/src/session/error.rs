//! What the session itself tells the player when it cannot do something.

use crate::engine::{LoadError, Refusal, SaveError};
use crate::{Fault, Message, SaveName, Words};

/// Why a `/` command failed, or the shelf did. Each message is a whole sentence.
#[derive(Debug, thiserror::Error)]
#[error("{}", Words::from(self))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SessionError {
    LineTooLong,
    NoSuchCommand,
    NothingToInspect,
    NothingToUndo,
    NoTranscriptFile,
    BadSaveName,
    NoSuchSave { name: SaveName, others: Vec<SaveName> },
    Save(SaveName, SaveError),
    Load(SaveName, LoadError),
    NoSuchGame,
    Resume(LoadError),
    ResumeLast(LoadError),
    AutosaveLeft(LoadError),
    AutosaveSetAside { cause: LoadError, name: String },
    Autosave(SaveError),
}

impl From<&SessionError> for Words {
    fn from(error: &SessionError) -> Words {
        use SessionError as Error;
        Words::from(match error {
            Error::LineTooLong => Message::LineTooLong,
            Error::NoSuchCommand => Message::NoSuchCommand,
            Error::NothingToInspect => Message::NothingToInspect,
            Error::NothingToUndo => Message::NothingToUndo,
            Error::NoTranscriptFile => Message::NameAFile,
            Error::BadSaveName => Message::BadSaveName { longest: SaveName::LONGEST },
            Error::NoSuchSave { name, others } => {
                let missing = Message::NoSuchSave { name: name.into() };
                let others =
                    (!others.is_empty()).then(|| Message::SavedAre { names: Words::list(others) });
                return Words::sentences([missing].into_iter().chain(others));
            }
            Error::Save(name, cause) => {
                Message::CannotSave { name: name.into(), cause: cause.into() }
            }
            Error::Load(name, cause) => {
                Message::CannotLoad { name: name.into(), cause: cause.into() }
            }
            Error::NoSuchGame => Message::NoSuchGame,
            Error::Resume(cause) => Message::CannotResume { cause: cause.into() },
            Error::ResumeLast(cause) => Message::CannotResumeLast { cause: cause.into() },
            Error::AutosaveLeft(cause) => Message::AutosaveLeft { cause: cause.into() },
            Error::AutosaveSetAside { cause, name } => {
                Message::AutosaveSetAside { cause: cause.into(), file: name.clone() }
            }
            Error::Autosave(cause) => Message::CannotAutosave { cause: cause.into() },
        })
    }
}

impl From<SessionError> for Refusal {
    fn from(error: SessionError) -> Refusal {
        Refusal::Invalid(Words::from(&error).into())
    }
}

/// Why a game cannot [follow](super::Session::follow) its story to a new version.
#[derive(Debug, thiserror::Error)]
#[error("{}", Words::from(self))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FollowError {
    TranscriptIsCut,
    MovesDoNotFit,
    LinkIsGone,
    Start(#[from] Fault),
    Load(#[from] LoadError),
}

impl From<&FollowError> for Words {
    fn from(error: &FollowError) -> Words {
        match error {
            FollowError::TranscriptIsCut => Message::CauseMovesUnknown.into(),
            FollowError::MovesDoNotFit => Message::CauseMovesDoNotFit.into(),
            FollowError::LinkIsGone => Message::CauseLinkGone.into(),
            FollowError::Start(fault) => Words::of_error(fault),
            FollowError::Load(error) => error.into(),
        }
    }
}
