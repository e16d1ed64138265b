//! Scott Adams databases: numbered rooms, items and messages, and one table of rules.
//!
//! `read` parses a `Database` and gives it its meaning as a [`Story`], and `library` adds what the
//! interpreter does by itself. Koine does not write them.

mod library;
mod lint;
#[cfg(feature = "write")]
mod port;
mod read;
mod syntax;

use std::path::PathBuf;

use koine_common::{Charset, Comment, Dialect, Options, Reader, Source, Sources};
use koine_core::Story;
use koine_core::story::Span;

use self::syntax::vocabulary::Vocabulary;

const NAME: &str = "scott";

/// The dialect of Scott Adams's games and Brian Howarth's.
pub struct Scott;

impl Dialect for Scott {
    fn name(&self) -> &'static str {
        NAME
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["dat"]
    }

    fn recognises(&self, opening: &str) -> bool {
        let numbers = opening.split_whitespace().take_while(|word| word.parse::<i32>().is_ok());
        numbers.take(read::HEADER_LENGTH).count() == read::HEADER_LENGTH
    }

    fn reader(&self) -> Option<&dyn Reader> {
        Some(self)
    }
}

impl Reader for Scott {
    fn credits<'s>(&self, source: &'s Source) -> Vec<(Span, &'s str)> {
        read::credits::afterword(source)
    }

    fn comments(&self, source: &Source) -> Vec<Comment> {
        read::comments(source)
    }

    #[cfg(feature = "write")]
    fn draft(&self, story: &Story) -> Option<koine_common::port::Draft> {
        Some(port::draft(story))
    }

    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story {
        let [path] = paths else {
            sources
                .error(Span::default(), "a Scott Adams game is a single file")
                .hint("name only its database");
            return Story::default();
        };
        let source = sources.open(path, Charset::WESTERN, Span::default());
        let Some(database) = source.and_then(|source| read::database(&source, sources)) else {
            return Story::default();
        };
        let vocabulary = Vocabulary::of(&database);
        if options.lint {
            lint::check(&database, &vocabulary, sources);
        }
        read::lower::story(&database, &vocabulary)
    }
}
