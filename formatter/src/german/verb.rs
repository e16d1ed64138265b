//! Verbs that agree with their subject.

use super::Gender;

/// A verb's forms in the third person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verb<'a> {
    /// The form after *er*, *sie* or *es*.
    pub singular: &'a str,
    /// The form after a plural.
    pub plural: &'a str,
}

impl<'a> Verb<'a> {
    /// *ist* or *sind*.
    pub const SEIN: Self = Self::new("ist", "sind");
    /// *hat* or *haben*.
    pub const HABEN: Self = Self::new("hat", "haben");
    /// *wird* or *werden*.
    pub const WERDEN: Self = Self::new("wird", "werden");
    /// The ending of a regular verb: *-t* or *-en*.
    pub const ENDING: Self = Self::new("t", "en");

    /// A verb with these two forms.
    pub const fn new(singular: &'a str, plural: &'a str) -> Self {
        Self { singular, plural }
    }

    /// The form that goes with the subject.
    pub fn agree(self, subject: Gender) -> &'a str {
        if subject == Gender::Plural { self.plural } else { self.singular }
    }
}

/// What remains of a verb ending after its stem: *-st* loses its *s* after a sibilant, as in
/// *du sitzt*. `ending` may go on with the rest of the sentence.
pub fn ending_after<'a>(stem: &str, ending: &'a str) -> &'a str {
    match ending.strip_prefix('s') {
        Some(rest) if rest.starts_with('t') && stem.ends_with(['s', 'ß', 'x', 'z']) => rest,
        _ => ending,
    }
}
