//! The passes that only MAC needs, since it has no subscripts, no calls and no `else`.
//!
//! The tests of the passes include this module by its path, so it uses nothing else of the crate.

mod accessors;
mod branches;
mod inline;
mod loops;
mod merge;
mod subscripts;
mod world;

pub use branches::remove_else;
pub use inline::inline;
pub use loops::count_through_things;
pub use merge::merge_calls;
pub use subscripts::{expand, is_subscript};
pub use world::{place_to_variable, world_to_variables};
