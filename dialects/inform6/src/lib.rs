//! Inform 6, write-only. A `port` stands on the standard library, and `write` needs none.
//!
//! There the story's rules become routines and its world arrays. `write/runtime/` holds what every such file
//! has: printing, the world's primitives, the order of play, and the parsers, which match words
//! themselves because the Z-machine's dictionary keeps too few letters.

mod port;
mod write;

use koine_common::{Dialect, Writer};

/// The Inform 6 dialect.
pub struct Inform6;

impl Dialect for Inform6 {
    fn name(&self) -> &'static str {
        "inform6"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["inf"]
    }

    fn recognises(&self, opening: &str) -> bool {
        opening.starts_with("!% -")
    }

    fn writer(&self) -> Option<&dyn Writer> {
        Some(self)
    }
}
