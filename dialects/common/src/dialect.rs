//! The traits that a dialect implements.

use std::path::PathBuf;
use std::sync::Arc;

use koine_core::story::Span;
use koine_core::{Extension, Story};

#[cfg(feature = "write")]
use crate::port::{Draft, Porter};
use crate::{
    Charset, Comment, Imprint, Loader, Loss, Source, Sources, TextLanguage, Tools, Written,
};

/// A story language: its name, how its files are known, and what Koine can do with it.
pub trait Dialect: Sync {
    /// Its name on the command line, and in [`Story::library`].
    fn name(&self) -> &'static str;

    /// The extensions of its files, the usual one first. The others may be of compiled files,
    /// for which its reader has a message. A story's bare name is looked for with each.
    fn extensions(&self) -> &'static [&'static str];

    /// Whether a file that begins so is in this dialect. Asked when the extension does not tell.
    fn recognises(&self, opening: &str) -> bool;

    /// `Some(self)`, if stories can be read in it.
    fn reader(&self) -> Option<&dyn Reader> {
        None
    }

    /// `Some(self)`, if its stories are played without being read.
    fn loader(&self) -> Option<&dyn Loader> {
        None
    }

    /// `Some(self)`, if stories can be written in it and the build has the feature `write`.
    fn writer(&self) -> Option<&dyn Writer> {
        None
    }
}

/// Turns a dialect's source into a story.
pub trait Reader: Dialect {
    /// Reads as much as it can, and reports every mistake to `sources`. After an error the result
    /// is thrown away.
    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story;

    /// The lines of a story's first file that are [`Credits`](crate::Credits), without their comment sign.
    fn credits<'s>(&self, _source: &'s Source) -> Vec<(Span, &'s str)> {
        Vec::new()
    }

    /// The comments in one of a story's files.
    fn comments(&self, _source: &Source) -> Vec<Comment> {
        Vec::new()
    }

    /// The author's part of a story with its library, if such stories can be ported.
    #[cfg(feature = "write")]
    fn draft(&self, _story: &Story) -> Option<Draft> {
        None
    }

    /// Its text commands, if they can be used apart from its stories.
    fn text_language(&self) -> Option<&dyn TextLanguage> {
        None
    }
}

/// A language of [`Story::foreign`] source. Each method is given a story that has some.
///
/// Code builds names as it runs, so its assets are a guess. Names without a file do no harm.
pub trait ForeignLanguage: Sync {
    /// Its name in [`Foreign::language`](koine_core::story::Foreign::language).
    fn name(&self) -> &'static str;

    /// The extension that runs the source.
    fn link(&self, story: &Story) -> Arc<dyn Extension>;

    /// The files of the pictures that the source may show. `beside` names those in the story's folder.
    fn pictures(&self, story: &Story, beside: &[&str]) -> Vec<String>;

    /// The tunes that the source may start.
    fn tunes<'a>(&self, story: &'a Story) -> Vec<&'a str>;

    /// Where the source may name this picture, ignoring case.
    fn mention(&self, story: &Story, picture: &str) -> Option<Span>;
}

/// Turns a story from any dialect into this one's source.
pub trait Writer: Dialect {
    /// What the language cannot say is listed among the losses. An error is a loss so great that
    /// no result would be of use.
    fn write(&self, story: &Story) -> Result<Written, Loss>;

    /// `Some(self)`, if stories can be ported to it.
    #[cfg(feature = "write")]
    fn porter(&self) -> Option<&dyn Porter> {
        None
    }

    /// What begins a comment that runs to the end of its line. A conversion's seal is one.
    fn comment_sign(&self) -> &'static str;

    /// Advice on playing the result, for a dialect without a reader.
    fn how_to_play(&self) -> &'static str {
        "play it with that language's own tools"
    }
}

/// How to read a story.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The dialect, if it is not to be told from the file.
    pub dialect: Option<&'static dyn Dialect>,
    /// The character set of files that are not Unicode, if not the dialect's own.
    pub charset: Option<Charset>,
    /// A file that maps another vocabulary of rules onto the dialect's.
    pub keywords: Option<PathBuf>,
    /// Whether rules behave as in the dialect's older versions.
    pub old_rules: bool,
    /// The first place, if not the story's own.
    pub start: Option<String>,
    /// Whether to look for likely mistakes too, which takes longer.
    pub lint: bool,
    /// Whether to gather the comments too, for a port.
    pub comments: bool,
    /// Whether to refuse a story that only a [`Loader`] could open.
    pub needs_rules: bool,
    /// Other folders that the story may read, in which a compiler looks for what it includes.
    pub folders: Vec<PathBuf>,
    /// The names that a [`Loader`] gives its story, in place of those in the file.
    pub imprint: Imprint,
    /// The means to run a compiler, for a dialect that needs one.
    pub tools: Option<Arc<dyn Tools>>,
}
