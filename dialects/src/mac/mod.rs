//! M.A.C., the Mystery Adventure Creator: numbered locations, objects and messages, and two lists
//! of rules.
//!
//! Both directions pass through a [`Game`](game::Game), the source as a tree: `read` parses one,
//! `lower` gives it its meaning as a [`Story`], and `library` adds what every game can do.

mod game;
mod headers;
mod library;
mod lint;
mod lower;
mod names;
mod read;
mod vocabulary;
mod write;

use std::path::PathBuf;

use koine_core::Story;

use crate::{Dialect, Loss, Options, Sources, Written};

/// The MAC dialect.
pub(crate) struct Mac;

impl Dialect for Mac {
    fn name(&self) -> &'static str {
        names::LIBRARY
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

    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story {
        let Some((game, rules)) = read::game(paths, options, sources) else {
            return Story::default();
        };
        if options.lint {
            lint::check(&game, rules, sources);
        }
        lower::story(game)
    }

    fn comment_sign(&self) -> Option<&'static str> {
        Some("|")
    }

    fn write(&self, story: &Story) -> Result<Written, Loss> {
        write::story(story)
    }
}
