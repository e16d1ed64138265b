//! Text: ZSCII, the packed strings of section 3, and the dictionary of section 13.

mod characters;
mod dictionary;
mod strings;

pub use characters::{Characters, NEWLINE, Zscii};
pub use dictionary::Dictionary;
pub use strings::{decode, decode_at_most, encode};
