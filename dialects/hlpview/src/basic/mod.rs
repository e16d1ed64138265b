//! The Petit Computer BASIC that a book's procedures are written in.
//!
//! Lines become [`token`]s and then a flat [`Program`]. A [`Run`] interprets it, with its variables
//! in a [`store`] and the viewer's routines from [`library`]. [`start_up`] is what runs before the
//! first page. There are two analyses: [`Reach`] finds the code that can run at all, and
//! [`Liveness`] the variables that matter between calls.

mod arithmetic;
pub mod changes;
mod dry_run;
mod error;
mod expression;
mod flags;
mod functions;
pub mod library;
pub mod list;
mod liveness;
mod loops;
pub mod names;
mod number;
mod operation;
mod parse;
mod paths;
pub mod program;
mod reach;
mod run;
mod start_up;
mod statement;
mod store;
mod text;
mod token;
mod value;

pub use dry_run::DryRun;
pub use error::{Mistake, SyntaxError};
pub use liveness::Liveness;
pub use parse::parse;
pub use program::Program;
pub use reach::{Reach, UnknownLabel};
pub use run::{CLEAR_IN_PROCEDURE, Outcome, Position, Run};
pub use start_up::START_UP;
pub use store::Binding;
pub use text::BACKSLASHES;
pub use token::is_name_character;
pub use value::{Value, fault};

/// The routine that runs before the first page.
pub const SET_UP: &str = "@THIS_HLP_INIT";
