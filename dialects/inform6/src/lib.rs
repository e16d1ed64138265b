//! Inform 6. Koine does not read it, but has the real compiler `compile` it to Z-code.
//!
//! Koine writes it in two ways. A `port` stands on the standard library, and `write` needs none.
//! There the story's rules become routines and its world arrays. `write/runtime/` holds what every such file
//! has: printing, the world's primitives, the order of play, and the parsers, which match words
//! themselves because the Z-machine's dictionary keeps too few letters.

mod compile;
#[cfg(feature = "write")]
mod port;
#[cfg(feature = "write")]
mod write;

use koine_common::{Dialect, Loader};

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
        opening.starts_with("!%")
    }

    fn loader(&self) -> Option<&dyn Loader> {
        Some(self)
    }

    #[cfg(feature = "write")]
    fn writer(&self) -> Option<&dyn koine_common::Writer> {
        Some(self)
    }
}
