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
mod render;
mod scan;
pub mod template;
#[cfg(all(test, feature = "write"))]
mod tests;
#[cfg(feature = "write")]
mod write;

use koine_common::{Severity, Sources};
use koine_core::story::{Ending, Part, Span, Text};
use koine_formatter::Control;

pub(crate) use cycles::check_cycles;
pub(crate) use keywords::posture;
pub(crate) use language::language;
pub(crate) use library::{IN_LIST, IN_OBJECT, NUMBER, PATTERN, PREPOSITION, add_library};
pub(crate) use names::{Meaning, Names, block_and_number, block_text, fold};
pub(crate) use render::TextCommands;
pub(crate) use scan::{Scanner, Setting};
#[cfg(feature = "write")]
pub(crate) use write::{Spelling, Spelt, write, write_name};

/// A text, and how it ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parsed {
    pub text: Text,
    /// Whether it ends in `/`, so that the next text follows without a space.
    pub glued: bool,
}

impl Parsed {
    /// What follows the text when a statement prints it.
    pub fn ending(&self) -> Ending {
        if self.glued { Ending::None } else { Ending::Space }
    }
}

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

    pub fn report(self, sources: &mut Sources<'_>) {
        match self.severity {
            Severity::Error => sources.error(self.at, self.message).hint(self.hint),
            _ => sources.warning(self.at, self.message).hint(self.hint),
        };
    }
}

/// Reads what stands between the quotes. `at` is the position of its first character.
pub(crate) fn parse(raw: &str, at: Span, names: &dyn Names, sources: &mut Sources<'_>) -> Parsed {
    read(raw, at, Setting::Text(names), sources)
}

/// Reads an object's name, in which `^` and `~` are endings.
pub(crate) fn parse_name(
    raw: &str,
    at: Span,
    names: &dyn Names,
    sources: &mut Sources<'_>,
) -> Text {
    read(raw, at, Setting::Name(names), sources).text
}

/// Reads a string or a block's text. No statement ends it, so its glue is one of its parts.
pub(crate) fn parse_passage(
    raw: &str,
    at: Span,
    names: &dyn Names,
    sources: &mut Sources<'_>,
) -> Text {
    let Parsed { mut text, glued } = parse(raw, at, names, sources);
    text.parts.extend(glued.then_some(Part::Control(Control::Glue)));
    text
}

fn read(raw: &str, at: Span, setting: Setting<'_>, sources: &mut Sources<'_>) -> Parsed {
    if sources.is_saturated() {
        return Parsed::default();
    }
    let mut scanner = Scanner::new(setting, at);
    scanner.feed(raw, true);
    let (parts, mistakes) = scanner.take();
    mistakes.into_iter().for_each(|mistake| mistake.report(sources));
    Parsed { text: Text { at, parts }, glued: scanner.is_glued() }
}

/// Whether `[name]` is a keyword or a character code, and so cannot print something declared.
pub(crate) fn is_reserved(name: &str) -> bool {
    codes::exact(name).is_some() || keywords::keyword(&fold(name)).is_some()
}
