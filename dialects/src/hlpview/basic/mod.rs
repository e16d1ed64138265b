//! The Petit Computer BASIC that a book's procedures are written in.
//!
//! Lines become [`token`]s and then a flat [`Program`]. A [`Run`] executes it, with its variables
//! in a [`store`] and the viewer's routines from [`library`]. [`Reach`] finds the code that can run
//! at all, and [`Needs`] the variables that matter between calls.

mod arithmetic;
mod expression;
mod functions;
pub mod library;
mod needs;
mod number;
mod parse;
pub mod program;
mod reach;
mod run;
mod store;
mod token;
mod value;

pub use needs::Needs;
pub use parse::{parse, too_deep};
pub use program::Program;
pub use reach::{Guessing, Reach};
pub use run::{Outcome, Position, Run};
pub use store::Entry;
pub use token::is_name_character;
pub use value::Value;

/// The routine that runs before the first page.
pub const SET_UP: &str = "@THIS_HLP_INIT";
