//! What stands around the story in a `.ron` file.

use koine_core::limits;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// The format that is written. Every earlier one must stay readable.
pub const FORMAT: u32 = 2;

/// The deepest nesting of a story, in RON's levels: a block takes about eight, and conditions
/// nest within the deepest block.
const DEEPEST: usize = 16 * limits::NESTING;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Koine<S> {
    /// It comes first, so a later format is refused by name before its story is misread.
    #[serde(deserialize_with = "known_format")]
    pub format: u32,
    pub story: S,
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        format @ 1..=FORMAT => Ok(format),
        format => Err(D::Error::custom(format_args!(
            "the story has format {format}, and this Koine reads formats 1 and {FORMAT}"
        ))),
    }
}

pub fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(DEEPEST)
}
