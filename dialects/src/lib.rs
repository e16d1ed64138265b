//! Readers and writers of story languages, one folder each behind the [`Dialect`] trait.
//!
//! [`read`] turns files into a [`Story`] together with all its diagnostics, [`compile`] makes it
//! ready to run, and a dialect's [`write`](Dialect::write) turns any story back into source.
//!
//! ```
//! use std::{path::PathBuf, sync::Arc};
//! use koine_core::{Session, Setup};
//! use koine_dialects::{MemoryFiles, Options};
//!
//! let source = "@eng.adh\n[Locations]\n#1,Hall,,0\nAn empty hall.\n";
//! let (main, files) = (PathBuf::from("a.adv"), MemoryFiles::from_iter([("a.adv", source)]));
//! let story = koine_dialects::read(&[main.clone()], &files, &Options::default()).story.unwrap();
//! let machine = koine_dialects::compile(story, &main, Arc::new(files)).unwrap();
//! let mut session = Session::new(Arc::new(machine), Setup::new(1)).unwrap();
//! assert!(session.input("look").text().starts_with("An empty hall."));
//! ```

#[cfg(test)]
extern crate self as koine_dialects;

mod assets;
mod charset;
mod diagnostic;
mod files;
mod hlpview;
mod inform6;
mod loss;
mod mac;
mod pack;
mod passes;
mod registry;
mod ron;
mod scott;
mod seal;
mod sources;
mod tag;
mod texts;

use std::path::PathBuf;
use std::sync::Arc;

use koine_core::story::{Foreign, Span};
use koine_core::{Extension, Story};

pub use assets::{Assets, Gathered, PNG_SIGNATURE, Unfit, is_asset_name};
pub use charset::Charset;
pub use diagnostic::{Diagnostic, Severity};
pub use files::{Files, MemoryFiles};
pub use koine_formatter::german;
pub use pack::{Pack, PackError, Packed, UnpackError};
pub use registry::{DIALECTS, Reading, Search, compile, dialect, read, readers, writers};
pub use seal::{is_conversion, seal};
pub use sources::{Source, Sources};
pub use tag::{Bindings, Template, TemplateError};
pub use texts::{TextLanguage, TextSink, text_language};

/// A story language.
pub trait Dialect: Sync {
    /// Its name on the command line, and in [`Story::library`].
    fn name(&self) -> &'static str;

    /// The extensions of its files, the usual one first. The others may be of compiled files,
    /// for which its reader has a message. A bare name is [looked for](Search) with each.
    fn extensions(&self) -> &'static [&'static str];

    /// Whether a file that begins so is in this dialect. Asked when the extension does not tell.
    fn recognises(&self, opening: &str) -> bool;

    /// Reads as much as it can, and reports every mistake to `sources`.
    fn read(&self, paths: &[PathBuf], options: &Options, sources: &mut Sources<'_>) -> Story;

    /// Whether stories can only be written in it.
    fn is_write_only(&self) -> bool {
        false
    }

    /// Whether stories can only be read in it. Such a dialect leaves out [`write`](Self::write).
    fn is_read_only(&self) -> bool {
        false
    }

    /// Writes any story in this language.
    fn write(&self, story: &Story) -> Result<Written, Loss> {
        let _ = story;
        Err(Loss::new(
            format!("Koine reads {}, but does not write it", self.name()),
            Span::default(),
        ))
    }

    /// What begins a comment that runs to the end of its line. A writer needs one for its [`seal`].
    fn comment_sign(&self) -> Option<&'static str> {
        None
    }

    /// Its text commands, if they can be used apart from its stories.
    fn text_language(&self) -> Option<&dyn TextLanguage> {
        None
    }

    /// The extension that runs this source, if its language is this dialect's.
    fn link(&self, foreign: &Foreign) -> Option<Arc<dyn Extension>> {
        let _ = foreign;
        None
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
}

/// A story as source text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// The file's content.
    pub text: String,
    /// What the target cannot say.
    pub losses: Vec<Loss>,
    /// The pictures that the text refers to: the path in the story, and the path in the text.
    pub pictures: Vec<(String, String)>,
}

/// Something in a story that a target language cannot say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loss {
    /// What is lost.
    pub message: String,
    /// Where the source says it.
    pub at: Span,
}

impl Loss {
    /// A loss at a position.
    pub fn new(message: impl Into<String>, at: Span) -> Loss {
        Loss { message: message.into(), at }
    }
}
