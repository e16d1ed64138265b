//! TAG: German stories of rooms, objects and commands, whose texts inflect.
//!
//! `read` turns declarations and rules into a story, `library` adds the turn and the built-in
//! commands, and `text` knows what stands between quotes.

mod built_in;
mod convert;
mod library;
mod lint;
mod read;
mod shapes;
mod symbols;
mod template;
mod text;
mod write;

use std::path::PathBuf;

use koine_core::Story;

use crate::{Dialect, Loss, Options, Sources, Written};
pub use template::{Bindings, Template, TemplateError};

const NAME: &str = "tag";

/// The TAG dialect.
pub(crate) struct Tag;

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

    fn text_language(&self) -> Option<&dyn crate::TextLanguage> {
        Some(&text::TextCommands)
    }

    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story {
        let mut story = read::read(paths, sources);
        text::add_library(&mut story);
        text::check_cycles(&story, sources);
        if options.lint && !sources.has_errors() {
            lint::check(&story, sources);
        }
        library::add(&mut story, sources);
        story
    }

    fn comment_sign(&self) -> Option<&'static str> {
        Some("!")
    }

    fn write(&self, story: &Story) -> Result<Written, Loss> {
        write::write(story)
    }
}
