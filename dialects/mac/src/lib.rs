//! M.A.C., the Mystery Adventure Creator: numbered locations, objects and messages, and two lists
//! of rules.
//!
//! Both directions pass through a `Game`, the source as a tree. `read` parses one and gives it its
//! meaning as a [`Story`], and `library` adds what every game can do.

// Some of what the reader knows is there for the writer alone.
#![cfg_attr(not(feature = "write"), allow(dead_code, unused_imports))]

mod library;
mod lint;
#[cfg(feature = "write")]
mod port;
mod read;
mod syntax;
#[cfg(feature = "write")]
mod write;

use std::path::PathBuf;

use koine_common::{Comment, Credits, Dialect, Options, Reader, Source, Sources};
use koine_core::Story;
use koine_core::story::Span;

/// The MAC dialect.
pub struct Mac;

impl Dialect for Mac {
    fn name(&self) -> &'static str {
        syntax::names::LIBRARY
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["adv", "mac"]
    }

    fn recognises(&self, opening: &str) -> bool {
        let mut lines = opening.lines().map(str::trim);
        let first = lines.find(|line| !line.is_empty()).unwrap_or_default();
        // A BASIC label begins with `@` too.
        let is_data =
            |line: &str| line.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("data"));
        match first.strip_prefix('@') {
            Some(name) => name.contains('.') || !lines.any(is_data),
            None => first.starts_with(['[', '|']),
        }
    }

    fn reader(&self) -> Option<&dyn Reader> {
        Some(self)
    }

    #[cfg(feature = "write")]
    fn writer(&self) -> Option<&dyn koine_common::Writer> {
        Some(self)
    }
}

impl Reader for Mac {
    fn credits<'s>(&self, source: &'s Source) -> Vec<(Span, &'s str)> {
        Credits::opening(source, '|')
    }

    fn comments(&self, source: &Source) -> Vec<Comment> {
        read::comments(source)
    }

    #[cfg(feature = "write")]
    fn draft(&self, story: &Story) -> Option<koine_common::port::Draft> {
        Some(port::draft(story))
    }

    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story {
        let Some((game, rules)) = read::game(paths, options, sources) else {
            return Story::default();
        };
        if options.lint {
            lint::check(&game, rules, sources);
        }
        read::lower::story(game)
    }
}
