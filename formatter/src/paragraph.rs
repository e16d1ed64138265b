//! The unwrapped paragraph: one string, and marks that point into it.
//!
//! The string is the paragraph as it looks on an endless line, with tabs and indents already
//! filled with spaces. Plain text is therefore a copy, and only wrapping has to work out again
//! how far each tab reaches.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Colour, Composer, Format, Look, SOFT_HYPHEN, cells};

/// Room for a few links, since growing costs more than a little spare room.
const USUAL_MARKS: usize = 12;

/// Styled text that has not been wrapped yet. It holds no control character but `'\n'`.
///
/// Deserialising refuses a paragraph that breaks this rule or whose marks miss its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Paragraph {
    pub(crate) text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) marks: Vec<Mark>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gap: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) part: Part,
}

/// How a paragraph that is streamed in parts joins its neighbours. The default is a whole one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Part {
    pub continued: bool,
    pub unfinished: bool,
}

/// Something that happens before the byte `at`. Marks are in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub at: usize,
    pub kind: MarkKind,
}

impl Mark {
    pub fn is_pad(&self) -> bool {
        matches!(self.kind, MarkKind::Pad { .. })
    }

    /// How many bytes of the text it stands for.
    pub fn spaces(self) -> usize {
        match self.kind {
            MarkKind::Pad { spaces, .. } => spaces.into(),
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum MarkKind {
    Style(Style),
    /// Where a link's number shows.
    Label(u32),
    /// The next `spaces` bytes stand for a move to `stop`.
    Pad {
        stop: Stop,
        spaces: u16,
    },
    Hang(u16),
    RightIndent(u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Style {
    #[serde(skip_serializing_if = "is_default")]
    pub bold: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub italic: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub reverse: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub fixed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    pub background: Option<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    pub link: Option<u32>,
}

impl Style {
    pub fn run(self, text: Cow<'_, str>) -> Run<'_> {
        let Style { bold, italic, reverse, fixed, colour, background, link } = self;
        Run { text, bold, italic, reverse, fixed, colour, background, link }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Stop {
    Every(u16),
    Column(u16),
}

impl Stop {
    /// How many cells lie between `column` and the stop.
    pub fn distance(self, column: usize) -> usize {
        match self {
            Self::Every(step) => {
                let step = usize::from(step.max(1));
                step - column % step
            }
            Self::Column(stop) => usize::from(stop).saturating_sub(column),
        }
    }
}

/// A stretch of a paragraph or of a [`Line`](crate::Line) in one style.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Run<'a> {
    /// Never empty. Line breaks are `'\n'`, tabs and indents are spaces, and soft hyphens are gone.
    pub text: Cow<'a, str>,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether its colour and its background change places.
    pub reverse: bool,
    /// Whether all its characters must have one width.
    pub fixed: bool,
    /// Its colour, if not the reader's own.
    pub colour: Option<Colour>,
    /// The colour behind it, if not the reader's own.
    pub background: Option<Colour>,
    /// The number of the link that it is part of.
    pub link: Option<u32>,
}

impl Run<'_> {
    /// Its style and its colours.
    pub fn look(&self) -> Look {
        let Run { bold, italic, reverse, fixed, colour, background, .. } = *self;
        Look { bold, italic, reverse, fixed, colour, background }
    }
}

impl Paragraph {
    /// A paragraph of unstyled text, cleaned as by [`Composer::text`].
    pub fn plain(text: &str) -> Self {
        let mut composer = Composer::new(&Format::default());
        composer.text(text);
        composer.finish().pop().unwrap_or_default()
    }

    /// The number of empty lines before it.
    pub fn gap(&self) -> u8 {
        self.gap
    }

    /// Its hanging indent and its right indent, in cells. Of several, the last counts.
    pub fn indents(&self) -> (u16, u16) {
        self.marks.iter().fold((0, 0), |(hang, right), mark| match mark.kind {
            MarkKind::Hang(hang) => (hang, right),
            MarkKind::RightIndent(right) => (hang, right),
            _ => (hang, right),
        })
    }

    /// The length of its text in bytes.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Whether it has no text, and so shows as one empty line.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Its text in reading order, cut wherever the style changes.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let changes = self.marks.iter().filter_map(|mark| match mark.kind {
            MarkKind::Style(style) => Some((mark.at, style)),
            _ => None,
        });
        let mut open = (0, Style::default());
        changes.chain([(self.len(), Style::default())]).filter_map(move |change| {
            let (start, style) = std::mem::replace(&mut open, change);
            let text = visible(&self.text[start..change.0]);
            (!text.is_empty()).then_some(style.run(text))
        })
    }

    /// Adds a mark at the end of the text.
    pub(crate) fn mark(&mut self, kind: MarkKind) {
        if self.marks.is_empty() {
            self.marks.reserve(USUAL_MARKS);
        }
        self.marks.push(Mark { at: self.len(), kind });
    }

    /// The memory that it takes, in bytes.
    pub(crate) fn size(&self) -> usize {
        self.len() + size_of_val(self.marks.as_slice())
    }

    /// Moves marks that fell inside a cluster to its end, so that no output splits one.
    pub(crate) fn align_marks(&mut self) {
        let text = self.text.as_str();
        let mut boundary = 0;
        for mark in &mut self.marks {
            if cells::is_plain_boundary(text, mark.at) {
                boundary = boundary.max(mark.at);
            }
            while boundary < mark.at {
                boundary += cells::first_cluster(&text[boundary..]).len();
            }
            if let MarkKind::Pad { spaces, .. } = &mut mark.kind {
                if boundary > mark.at {
                    *spaces = 0;
                }
                mark.at = boundary;
                boundary += usize::from(*spaces);
            } else {
                mark.at = boundary;
            }
        }
    }
}

/// The paragraphs as unwrapped text, with no markup, link numbers or soft hyphens.
///
/// Lines are joined by `'\n'`, and none is added at the end.
pub fn plain_text<'a>(paragraphs: impl IntoIterator<Item = &'a Paragraph>) -> String {
    let mut out = String::new();
    for (index, paragraph) in paragraphs.into_iter().enumerate() {
        let breaks =
            usize::from(index > 0 && !paragraph.part.continued) + usize::from(paragraph.gap);
        out.extend(std::iter::repeat_n('\n', breaks));
        out.push_str(&visible(&paragraph.text));
    }
    out
}

#[inline]
pub(crate) fn has_soft_hyphen(text: &str) -> bool {
    !text.is_ascii() && text.contains(SOFT_HYPHEN)
}

#[inline]
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if has_soft_hyphen(text) { text.replace(SOFT_HYPHEN, "").into() } else { text.into() }
}

/// Whether a terminal might act on the character instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, Deserialize)]
#[serde(default, rename = "Paragraph")]
struct Unchecked {
    text: String,
    marks: Vec<Mark>,
    gap: u8,
    part: Part,
}

impl TryFrom<Unchecked> for Paragraph {
    type Error = &'static str;

    fn try_from(Unchecked { text, marks, gap, part }: Unchecked) -> Result<Self, Self::Error> {
        if text.contains(|c| c != '\n' && is_control(c)) {
            return Err("a paragraph holds a control character");
        }
        let mut earliest = 0;
        for mark in &marks {
            let spaces = mark.spaces();
            let covered = text.get(mark.at..).and_then(|rest| rest.get(..spaces));
            if mark.at < earliest || !covered.is_some_and(|pad| pad.bytes().all(|b| b == b' ')) {
                return Err("a paragraph's marks do not match its text");
            }
            earliest = mark.at + spaces;
        }
        Ok(Self { text, marks, gap, part })
    }
}
