//! Who made a part of a story, and where its source is.

use serde::{Deserialize, Serialize, Serializer};

use super::{Action, Part, Statement, Story, Text, is_default};

/// Who made a part of a story. The explorer reports on the author's parts alone, and writers leave
/// out or replace the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// Koine: a reader, as standard behaviour or to join the author's rules, or a pass.
    #[default]
    Library,
    /// The story's author.
    Author,
}

/// The [`Origin`] of a part of a story, and its position: a range of characters in a source file.
///
/// There are three kinds:
/// - the author's, with a position, from [`Span::new`];
/// - the author's, with none, as in a `.ron` story that was written by hand: [`Span::AUTHOR`];
/// - the library's, which never has one: [`Span::LIBRARY`], the default.
///
/// A position serves messages, and tells the author's statements and texts apart. Whether there is
/// one must not change how a story or its conversions are played or solved.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "Position", into = "Position")]
pub struct Span {
    /// An index into [`Story::files`](super::Story::files).
    pub file: u32,
    /// Counted from 1; 0 if there is no position.
    pub line: u32,
    /// Counted in characters from 1. Without a position, a machine puts a serial number here.
    pub column: u32,
    /// In characters; 0 for a point between two. A range may run past the end of its line.
    pub length: u16,
    /// Who made it.
    pub origin: Origin,
}

impl Span {
    /// Of what Koine supplies.
    pub const LIBRARY: Span = Span { origin: Origin::Library, ..Span::AUTHOR };
    /// Of what the author wrote, nobody knows where.
    pub const AUTHOR: Span = Span::new(0, 0, 0);

    /// A point in the author's source.
    pub const fn new(file: u32, line: u32, column: u32) -> Span {
        Span { file, line, column, length: 0, origin: Origin::Author }
    }

    /// The range of this text, if it stands here.
    pub fn covering(self, text: &str) -> Span {
        let length = if self.has_position() { text.chars().count() } else { 0 };
        Span { length: length.try_into().unwrap_or(u16::MAX), ..self }
    }

    /// The range from here to the end of `last`, or if that is on a later line, of this line.
    pub fn up_to(self, last: Span) -> Span {
        let length = match last.line == self.line {
            true => last.column.saturating_add(last.length.into()).saturating_sub(self.column),
            false => u32::MAX,
        };
        let is_range = self.has_position() && last.file == self.file && last.line >= self.line;
        if is_range { Span { length: length.try_into().unwrap_or(u16::MAX), ..self } } else { self }
    }

    /// Whether the author wrote it.
    #[inline]
    pub fn is_authors(self) -> bool {
        self.origin == Origin::Author
    }

    /// Whether a message can point at it.
    #[inline]
    pub fn has_position(self) -> bool {
        self.line > 0
    }

    /// This span, unless `outer` says more: a position, or that the author wrote it.
    #[inline]
    pub fn or(self, outer: Span) -> Span {
        let keeps_own = self.has_position() || self.is_authors() && !outer.has_position();
        if keeps_own { self } else { outer }
    }

    pub(super) fn lacks_position(&self) -> bool {
        !self.has_position()
    }

    /// A stored position, with the origin that is stored beside it.
    fn made_by(self, library: bool) -> Span {
        if library { Span::LIBRARY } else { self.or(Span::AUTHOR) }
    }
}

impl Story {
    /// Makes the spans of all rules, texts and declarations alike, so that two stories can be
    /// compared by what they mean.
    pub fn forget_spans(&mut self) {
        self.rewrite(&mut |mut node| node.span().into_iter().for_each(|at| *at = Span::AUTHOR));
        let Story { places, things, directions, variables, verbs, words, routines, .. } = self;
        (places.values_mut().map(|place| &mut place.at))
            .chain(things.values_mut().map(|thing| &mut thing.at))
            .chain(directions.values_mut().map(|direction| &mut direction.at))
            .chain(variables.values_mut().map(|variable| &mut variable.at))
            .chain(verbs.values_mut().map(|verb| &mut verb.at))
            .chain(words.values_mut().map(|word| &mut word.at))
            .chain(routines.values_mut().map(|routine| &mut routine.at))
            .for_each(|at| *at = Span::LIBRARY);
    }

    /// Gives each of the author's statements and texts that has no position a span of its own.
    pub(crate) fn number_spans(&mut self) {
        let mut serial = 0;
        self.rewrite(&mut |mut node| {
            if let Some(at) = node.span().filter(|at| at.is_authors() && !at.has_position()) {
                serial += 1;
                at.column = serial;
            }
        });
    }
}

/// A span as it is stored: file, line, column and length. Its origin is a field of its owner.
#[derive(Serialize, Deserialize)]
struct Position(u32, u32, u32, #[serde(default, skip_serializing_if = "is_default")] u16);

impl From<Position> for Span {
    fn from(Position(file, line, column, length): Position) -> Self {
        if line == 0 { Span::LIBRARY } else { Span { length, ..Span::new(file, line, column) } }
    }
}

impl From<Span> for Position {
    fn from(at: Span) -> Self {
        Position(at.file, at.line, at.column, at.length)
    }
}

/// Stores a node's origin as the field `library`, so that it is the author's unless it says otherwise.
macro_rules! stored {
    ($stored:ident $name:literal, $node:ident, $(#[$attribute:meta])? $field:ident: $type:ty) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = $name, deny_unknown_fields)]
        pub(super) struct $stored<T> {
            #[serde(default, skip_serializing_if = "Span::lacks_position")]
            at: Span,
            #[serde(default, skip_serializing_if = "is_default")]
            library: bool,
            $(#[$attribute])?
            $field: T,
        }

        impl From<$stored<$type>> for $node {
            fn from($stored { at, library, $field }: $stored<$type>) -> Self {
                $node { at: at.made_by(library), $field }
            }
        }

        impl Serialize for $node {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let library = !self.at.is_authors();
                $stored { at: self.at, library, $field: &self.$field }.serialize(serializer)
            }
        }
    };
}

stored!(StoredStatement "Statement", Statement, action: Action);
stored!(StoredText "Text", Text, #[serde(default)] parts: Vec<Part>);
