//! Koine's core: a [`Story`] is plain data, a [`Machine`] is a story compiled to run, and a
//! [`Session`] turns each line of input into a [`Frame`], on a machine or any other [`Engine`].
//!
//! It knows no story language, and does no I/O.

mod command;
mod compile;
mod dice;
pub mod engine;
pub mod explore;
mod extension;
mod fault;
mod locale;
mod machine;
pub mod map;
mod session;
mod storage;
pub mod story;
mod typing;

pub use command::{Suggestion, fold_keyword};
pub use dice::Dice;
pub use engine::Engine;
pub use engine::event::{Event, Keypress, NoSuchKey};
pub use engine::frame::{Expects, Frame, Item, Items, Jump, Request};
pub use engine::save::is_save;
pub use engine::scene::Scene;
pub use engine::window::{Cell, ScreenSize, UpperWindow};
pub use extension::{Continuation, Datum, Extension, Host, Memory, Priority, Reply, Then};
pub use fault::{Fault, limits};
pub use locale::{Locale, Message, Words};
pub use machine::{Environment, Machine, Printer};
pub use session::{
    Exchange, FollowError, Reopened, SaveFile, Script, Session, SessionError, Setup, ShelvedGame,
    Transcript, json,
};
pub use storage::format::format_version;
pub use storage::{BadGameId, GameFile, GameId, Key, MemoryStorage, SaveName, Storage, Timestamp};
pub use story::Story;
