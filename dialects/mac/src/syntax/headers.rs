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
    Header {
        name: "eng.adh",
        language: "en",
        parts: [ENGLISH_WORDS, include_str!("headers/eng.adh")],
    },
    Header {
        name: "myst.adh",
        language: "en",
        parts: [ENGLISH_WORDS, include_str!("headers/myst.adh")],
    },
    Header {
        name: "ital.adh",
        language: "it",
        parts: [ITALIAN_WORDS, include_str!("headers/ital.adh")],
    },
    Header {
        name: "myst_it.adh",
        language: "it",
        parts: [ITALIAN_WORDS, include_str!("headers/myst_it.adh")],
    },
];

impl Header {
    pub fn find(name: &str) -> Option<&'static Header> {
        HEADERS.iter().find(|header| header.name.eq_ignore_ascii_case(name))
    }
}
