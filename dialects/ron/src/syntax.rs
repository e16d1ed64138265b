//! What stands around the story in a `.ron` file.

use koine_core::limits;
use serde::{Deserialize, Serialize};

/// The deepest nesting of a story, in RON's levels: a block takes about eight, and conditions
/// nest within the deepest block.
const DEEPEST: usize = 16 * limits::NESTING;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Koine<S> {
    /// It comes first, so a later format is refused by name before its story is misread.
    pub format: Format,
    pub story: S,
}

/// The last one is written. Every earlier one must stay readable.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub enum Format {
    One = 1,
    Two = 2,
}

#[derive(Debug, thiserror::Error)]
#[error("the story has format {0}, and this Koine reads formats 1 and 2")]
pub struct UnknownFormat(u32);

impl TryFrom<u32> for Format {
    type Error = UnknownFormat;

    fn try_from(format: u32) -> Result<Format, UnknownFormat> {
        match format {
            1 => Ok(Format::One),
            2 => Ok(Format::Two),
            _ => Err(UnknownFormat(format)),
        }
    }
}

impl From<Format> for u32 {
    fn from(format: Format) -> u32 {
        format as u32
    }
}

pub fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(DEEPEST)
}
