//! What all of Koine's dialects share.
//!
//! A dialect is a crate with a type that implements [`Dialect`], and [`Reader`], [`Writer`] or both.
//! A reader opens its files and reports its findings through [`Sources`]. A writer starts from the
//! `passes`, and a port from a draft in `port`. The feature `write` adds both.
//! A dialect whose stories bring their own engine has a [`Loader`] in place of a reader.

mod assets;
pub mod build;
mod charset;
mod comments;
mod diagnostic;
mod dialect;
mod files;
mod imprint;
mod language;
mod loader;
#[cfg(feature = "write")]
pub mod losses;
#[cfg(feature = "write")]
pub mod passes;
#[cfg(feature = "write")]
pub mod port;
mod sources;
mod texts;
mod tools;
mod written;

pub use assets::{Assets, JPEG_SIGNATURE, PNG_SIGNATURE, Unfit, is_asset_name};
pub use charset::{Charset, UnknownCharset};
pub use comments::{Comment, Commentary};
pub use diagnostic::{Diagnostic, Severity, did_you_mean, nearest};
pub use dialect::{Dialect, ForeignLanguage, Options, Reader, Writer};
pub use files::{Files, MemoryFiles};
pub use imprint::{BadName, Cover, Credits, Imprint, as_title, byline};
pub use language::guess_language;
pub use loader::{Loader, Program};
pub use sources::{MOST_SHOWN, Reading, Source, Sources, past};
pub use texts::{NoBlock, SetError, TextLanguage, TextSink};
pub use tools::{Exit, Finished, Job, Tools};
pub use written::{Loss, Written};
