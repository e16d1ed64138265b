//! A Z-machine by Standard 1.1, for versions 3, 4, 5, 7 and 8. Section numbers are the standard's.
//!
//! | Module | Its job |
//! |---|---|
//! | `story_file`, `memory`, `objects`, `text` | The data that a story works on |
//! | `code` | Translates the instructions that are reached to ops on registers |
//! | `processor` | Runs those, and takes snapshots |
//! | `screen` | The two windows |
//! | `turn` | Input, output and files: all that happens between two prompts |
//! | `engine` | What a [`Session`](koine_core::Session) sees |
//! | `iff`, `quetzal` | Saved games that other interpreters read |
//! | `blorb`, `dialect` | Tells a story file from others, and loads it |

mod blorb;
mod code;
mod dialect;
mod engine;
mod iff;
mod memory;
mod objects;
mod processor;
mod quetzal;
mod screen;
mod story_file;
mod text;
mod trap;
mod turn;

pub use blorb::{BadBlorb, Blorb, Record};
pub use dialect::ZCode;
pub use engine::ZMachine;
pub use quetzal::is_quetzal;
pub use story_file::BadStory;
