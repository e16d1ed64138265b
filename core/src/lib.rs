//! Koine's core: a [`Story`] is plain data, a [`Machine`] is a story compiled to run, and a
//! [`Session`] turns each line of input into a [`Frame`].
//!
//! It knows no story language, and does no I/O.

mod command;
mod compile;

pub mod explore;
mod extension;
mod fault;
mod machine;
mod session;
pub mod story;

pub use command::{Suggestion, fold_keyword};
pub use extension::{Datum, Extension, Host, Memory, Reply};
pub use fault::{Fault, limits};
pub use machine::output::Item;
pub use machine::{Environment, Machine, Printer};
pub use session::{
    Exchange, Expects, Frame, GameId, Jump, Key, MemoryStorage, Reopened, Request, SaveName, Scene,
    Script, Session, Setup, ShelvedGame, Storage, Timestamp, Transcript, format_version, is_save,
    json,
};
pub use story::Story;
