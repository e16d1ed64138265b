//! Koine's front door: from a story in any dialect, or a pack, to a game.
//!
//! ```
//! let source = "@eng.adh\n[Locations]\n#1,Hall,,0\nAn empty hall.\n";
//! let mut game = koine_dialects::play("hall.adv", source, 1)?;
//! assert!(game.input("look").text().starts_with("An empty hall."));
//! # Ok::<(), koine_dialects::Diagnostics>(())
//! ```
//!
//! [`open`] does the same for a story of several files, and leaves starting it to the caller.
//! Its two halves are [`read`] and [`compile`], for those who change the story in between.
//! Z-code opens and plays in the same way, but has no story to read. Inform 6 source needs
//! [`Options::tools`] to become Z-code.
//! A [`Writer`] turns any story back into source, and `port` moves one to another library. Both need
//! the feature `write`.

/// The examples of the manual are tested too.
#[cfg(doctest)]
#[doc = include_str!("../../docs/architecture.md")]
struct Architecture;

pub mod bundle;
mod load;
mod open;
mod pack;
#[cfg(feature = "write")]
mod port;
mod recognise;
mod registry;
mod request;
mod seal;

pub use koine_common::{
    Assets, BadName, Charset, Commentary, Cover, Diagnostic, Dialect, Exit, Files, Finished,
    ForeignLanguage, Imprint, JPEG_SIGNATURE, Job, Loader, Loss, MemoryFiles, NoBlock, Options,
    PNG_SIGNATURE, Program, Reader, Reading, SetError, Severity, TextLanguage, Tools, Unfit,
    UnknownCharset, Writer, Written, is_asset_name,
};
pub use koine_formatter::german;
pub use koine_tag::{Bindings, Template, TemplateError};
pub use koine_zcode::{BadBlorb, Blorb, Record, is_quetzal};
pub use open::{Content, Diagnostics, Opened, compile, open, play, read};
pub use pack::{Pack, PackError, Packed, UnpackError};
#[cfg(feature = "write")]
pub use port::port;
pub use registry::{
    DIALECTS, Search, dialect, foreign_language, furnish, loaders, playable, readers,
    text_language, writer, writers,
};
pub use request::{RequestError, render_request};
pub use seal::{is_conversion, seal};
