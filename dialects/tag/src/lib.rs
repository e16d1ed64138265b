//! TAG: German stories of rooms, objects and commands, whose texts inflect.
//!
//! `read` turns declarations and rules into a story, `lower` spells out what the story model has no
//! primitive for, `library` adds the turn and the built-in commands, and `text` knows what stands
//! between quotes.

// Some of what the reader knows is there for the writer alone.
#![cfg_attr(not(feature = "write"), allow(dead_code, unused_imports))]

mod library;
mod lint;
mod lower;
#[cfg(feature = "write")]
mod port;
mod read;
mod syntax;
mod text;
#[cfg(feature = "write")]
mod write;

use std::path::PathBuf;

use koine_common::{Comment, Credits, Dialect, Options, Reader, Source, Sources};
use koine_core::Story;
use koine_core::story::Span;

pub use text::template::{Bindings, Template, TemplateError};

const NAME: &str = "tag";

/// The TAG dialect.
pub struct Tag;

/// Gives a story with TAG's library what it needs only to be played. See [`Story::furnish`].
pub fn furnish(story: &mut Story) {
    if story.library.name == NAME {
        library::furnish(story);
    }
}

impl Dialect for Tag {
    fn name(&self) -> &'static str {
        NAME
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["adv", "tag"]
    }

    fn recognises(&self, opening: &str) -> bool {
        read::opens_with_declaration(opening)
    }

    fn reader(&self) -> Option<&dyn Reader> {
        Some(self)
    }

    #[cfg(feature = "write")]
    fn writer(&self) -> Option<&dyn koine_common::Writer> {
        Some(self)
    }
}

impl Reader for Tag {
    fn text_language(&self) -> Option<&dyn koine_common::TextLanguage> {
        Some(&text::TextCommands)
    }

    fn credits<'s>(&self, source: &'s Source) -> Vec<(Span, &'s str)> {
        Credits::opening(source, '!')
    }

    fn comments(&self, source: &Source) -> Vec<Comment> {
        read::comments(source)
    }

    #[cfg(feature = "write")]
    fn draft(&self, story: &Story) -> Option<koine_common::port::Draft> {
        Some(port::draft(story))
    }

    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story {
        let mut story = read::read(paths, sources);
        text::add_library(&mut story);
        text::check_cycles(&story, sources);
        text::check_plurals(&story, sources);
        if options.lint && !sources.has_errors() {
            lint::check(&story, sources);
        }
        complete(&mut story, sources);
        story
    }
}

/// Makes the author's declarations and rules a story that can be played.
fn complete(story: &mut Story, sources: &mut Sources<'_>) {
    library::add_measures(story);
    lower::lower(story, sources);
    library::add(story);
}
