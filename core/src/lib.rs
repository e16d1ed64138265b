//! The story model and the machine that runs it.

mod extension;
mod fault;
pub mod story;

pub use extension::{Datum, Extension, Host, Memory, Reply};
pub use fault::{Fault, limits};
pub use story::Story;
