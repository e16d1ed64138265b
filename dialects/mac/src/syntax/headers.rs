//! The standard headers, used when no file of that name is beside the story.

/// A built-in header.
#[derive(Debug, PartialEq, Eq)]
pub struct Header {
    pub name: &'static str,
    pub language: &'static str,
    /// Its directions and verbs, then its system messages.
    pub parts: [&'static str; 2],
}

const ENGLISH_WORDS: &str = include_str!("headers/english-words.adh");
const ITALIAN_WORDS: &str = include_str!("headers/italian-words.adh");

/// The first also supplies any system message that a game leaves undefined.
pub static HEADERS: [Header; 4] = [
    Header::new("eng.adh", "en", [ENGLISH_WORDS, include_str!("headers/eng.adh")]),
    Header::new("myst.adh", "en", [ENGLISH_WORDS, include_str!("headers/myst.adh")]),
    Header::new("ital.adh", "it", [ITALIAN_WORDS, include_str!("headers/ital.adh")]),
    Header::new("myst_it.adh", "it", [ITALIAN_WORDS, include_str!("headers/myst_it.adh")]),
];

impl Header {
    const fn new(name: &'static str, language: &'static str, parts: [&'static str; 2]) -> Header {
        Header { name, language, parts }
    }

    pub fn find(name: &str) -> Option<&'static Header> {
        HEADERS.iter().find(|header| header.name.eq_ignore_ascii_case(name))
    }
}
