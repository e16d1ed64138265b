//! TAG's text commands: what stands between the quotes of a string.
//!
//! `scan` joins lines and finds escapes and brackets, `commands` gives each bracket its meaning,
//! and `library` supplies the routines behind the commands that the story model has no part for.
//! `write` is the way back from parts to source.

mod codes;
mod commands;
mod cycles;
mod keywords;
mod language;
mod library;
mod names;
mod plurals;
mod render;
mod scan;
pub mod template;
#[cfg(all(test, feature = "write"))]
mod tests;
#[cfg(feature = "write")]
mod write;

use koine_common::{Severity, Sources};
use koine_core::story::{Ending, Part, Span, Text};

pub(crate) use cycles::check_cycles;
pub(crate) use keywords::{CASES, posture};
pub(crate) use language::language;
pub(crate) use library::{Helper, add_library, renew_sentence};
pub(crate) use names::{Meaning, block_and_number, block_text, fold};
pub(crate) use plurals::check_plurals;
pub(crate) use render::TextCommands;
pub(crate) use scan::{Scanner, Setting};
#[cfg(feature = "write")]
pub(crate) use write::{Spelling, Spelt, write, write_name};

/// What is wrong in a text.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub severity: Severity,
    pub at: Span,
    pub message: String,
    pub hint: String,
}

impl Mistake {
    /// An error, which the scanner will locate.
    fn new(message: impl Into<String>, hint: impl Into<String>) -> Mistake {
        let (message, hint) = (message.into(), hint.into());
        Mistake { severity: Severity::Error, at: Span::default(), message, hint }
    }

    fn warning(message: String, hint: &str) -> Mistake {
        Mistake { severity: Severity::Warning, ..Mistake::new(message, hint) }
    }
}

/// Reads a whole text: its parts, what follows it when it is printed, and its mistakes.
fn scan(raw: &str, at: Span, setting: Setting<'_>) -> (Vec<Part>, Ending, Vec<Mistake>) {
    let mut scanner = Scanner::new(setting, at);
    scanner.feed(raw, true);
    let (parts, mistakes) = scanner.take();
    (parts, if scanner.is_glued() { Ending::None } else { Ending::Space }, mistakes)
}

/// Reads what stands between the quotes. `at` is the position of its first character.
pub(crate) fn parse(
    raw: &str,
    at: Span,
    setting: Setting<'_>,
    sources: &mut Sources<'_>,
) -> (Text, Ending) {
    if sources.is_saturated() {
        return (Text::default(), Ending::Space);
    }
    let (parts, ending, mistakes) = scan(raw, at, setting);
    for Mistake { severity, at, message, hint } in mistakes {
        match severity {
            Severity::Error => sources.error(at, message).hint(hint),
            _ => sources.warning(at, message).hint(hint),
        };
    }
    (Text { at, parts }, ending)
}

/// Whether `[name]` is a keyword or a character code, and so cannot print something declared.
pub(crate) fn is_reserved(name: &str) -> bool {
    codes::exact(name).is_some() || keywords::keyword(&fold(name)).is_some()
}
