//! What the stored formats share: RON with a version, after a line that names the kind.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::engine::{LoadError, SaveError};
use crate::limits;

/// The version of every format that is written. Saves and autosaves of version 1 are read too.
pub(crate) const VERSION: u32 = 2;

/// A kind of stored text, known by its first line.
#[derive(Clone, Copy)]
pub(crate) struct Header(pub &'static str);

impl Header {
    /// Whether a file that begins with these bytes is of this kind, whole or not.
    pub(crate) fn begins(self, opening: &[u8]) -> bool {
        let opening = opening.strip_prefix("\u{feff}".as_bytes()).unwrap_or(opening);
        opening.starts_with(self.0.as_bytes()) || self.0.as_bytes().starts_with(opening)
    }

    pub(crate) fn write(self, value: &dyn erased_serde::Serialize) -> Result<String, SaveError> {
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n").indentor("  ");
        let body = ron::ser::to_string_pretty(value, layout)?;
        let text = format!("{}\n{body}\n", self.0);
        match text.len() > limits::FILE_BYTES {
            true => Err(SaveError::TooLarge),
            false => Ok(text),
        }
    }

    /// `version` finds the version in what was read.
    pub(crate) fn read<T: DeserializeOwned>(
        self,
        text: &str,
        version: impl Fn(&T) -> u32,
    ) -> Result<T, LoadError> {
        if text.len() > limits::FILE_BYTES {
            return Err(LoadError::TooLarge);
        }
        if !self.begins(text.as_bytes()) {
            return Err(LoadError::Foreign);
        }
        let parsed = ron::from_str(body(text));
        match parsed.as_ref().ok().map(version).or_else(|| format_version(text)) {
            Some(other) if !(1..=VERSION).contains(&other) => Err(LoadError::Later(other)),
            _ => parsed.map_err(|error| LoadError::Damaged(error.span.start.line)),
        }
    }
}

/// The text from the end of its opening comments. RON ends one only at a line feed, and an editor
/// may have left none.
fn body(text: &str) -> &str {
    let mut text = text.trim_start_matches('\u{feff}');
    while let Some(comment) = text.trim_start_matches('\r').strip_prefix("//") {
        text = comment.trim_start_matches(|it| it != '\r' && it != '\n');
    }
    text
}

/// The version of a save or an autosave, unless it is too damaged to tell.
pub fn format_version(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    ron::from_str::<Versioned>(body(text)).ok().map(|stored| stored.version)
}
