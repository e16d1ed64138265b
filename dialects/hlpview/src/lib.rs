//! HLPVIEW: gamebooks written as `DATA` in Petit Computer BASIC.
//!
//! `read` parses the whole program (`basic`), runs its set-up, finds the pages, and turns each
//! string into rules. A page is a place and a flag a variable; `library` is the viewer's loop. The
//! BASIC itself stays source, which `extension` runs in play and `language` searches for pictures.

// A few of the shared items are used by the writer alone.
#![cfg_attr(not(feature = "write"), allow(dead_code, unused_imports))]

mod basic;
mod extension;
mod language;
mod library;
mod lint;
mod read;
mod syntax;
#[cfg(feature = "write")]
mod write;

use std::path::PathBuf;

use koine_common::{Credits, Dialect, Options, Reader, Source, Sources};
use koine_core::Story;
use koine_core::story::Span;

pub use language::Basic;

const NAME: &str = "hlpview";

/// The HLPVIEW dialect.
pub struct Hlpview;

impl Dialect for Hlpview {
    fn name(&self) -> &'static str {
        NAME
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["prg", read::ptc::EXTENSION]
    }

    fn recognises(&self, opening: &str) -> bool {
        read::ptc::is_export(opening.as_bytes())
            || opening.lines().any(|line| {
                let (keyword, rest) = line.trim_start().split_at_checked(4).unwrap_or_default();
                keyword.eq_ignore_ascii_case("DATA") && rest.trim_start().starts_with('"')
            })
    }

    fn reader(&self) -> Option<&dyn Reader> {
        Some(self)
    }

    #[cfg(feature = "write")]
    fn writer(&self) -> Option<&dyn koine_common::Writer> {
        Some(self)
    }
}

impl Reader for Hlpview {
    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story {
        read::read(paths, options, sources)
    }

    fn credits<'s>(&self, source: &'s Source) -> Vec<(Span, &'s str)> {
        Credits::opening(source, '\'')
    }
}
