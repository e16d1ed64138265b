//! The story model itself as RON, with a format version. Nothing is lost either way.

mod read;
mod syntax;
#[cfg(feature = "write")]
mod write;

use koine_common::{Dialect, Reader};

pub use read::{parse, with_origins};

/// The RON dialect.
pub struct Ron;

impl Dialect for Ron {
    fn name(&self) -> &'static str {
        "ron"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ron"]
    }

    fn recognises(&self, opening: &str) -> bool {
        let mut lines = opening.lines().map(str::trim);
        let first =
            lines.find(|line| !line.is_empty() && !line.starts_with("//")).unwrap_or_default();
        first.starts_with("#![enable") || first.trim_start_matches("Koine").starts_with('(')
    }

    fn reader(&self) -> Option<&dyn Reader> {
        Some(self)
    }

    #[cfg(feature = "write")]
    fn writer(&self) -> Option<&dyn koine_common::Writer> {
        Some(self)
    }
}
