//! The Petit Computer BASIC that a book's procedures are written in.
//!
//! Lines become [`token`]s and then a flat [`Program`]. A [`Run`] executes it, with its variables
//! in a [`store`] and the viewer's routines from [`library`]. [`start_up`] is what runs before the
//! first page. [`Reach`] finds the code that can run at all, and [`Needs`] the variables that matter
//! between calls.

mod arithmetic;
pub mod changes;
mod expression;
mod flags;
mod functions;
pub mod library;
pub mod list;
mod loops;
pub mod names;
mod needs;
mod number;
mod operation;
mod parse;
mod paths;
pub mod program;
mod reach;
mod rehearsal;
mod run;
mod start_up;
mod statement;
mod store;
mod text;
mod token;
mod value;

pub use needs::Needs;
pub use parse::{parse, too_deep};
pub use program::Program;
pub use reach::{Guessing, Reach};
pub use rehearsal::Rehearsal;
pub use run::{CLEAR_IN_PROCEDURE, Outcome, Position, Run};
pub use start_up::START_UP;
pub use store::Entry;
pub use text::BACKSLASHES;
pub use token::is_name_character;
pub use value::{Value, fault};

/// The routine that runs before the first page.
pub const SET_UP: &str = "@THIS_HLP_INIT";
