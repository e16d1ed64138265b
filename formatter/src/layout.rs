//! Wrapped output: plain text, ANSI, and lines of styled runs.

use std::fmt::Write;
use std::mem;

use crate::paragraph::{Mark, MarkKind, Style, has_soft_hyphen};
use crate::wrap::{Piece, wrap};
use crate::{Colour, Paragraph, Run};

const RESET: &str = "\x1b[0m";

/// How paragraphs are set on a grid of cells.
///
/// A line is wider than `width` only when a single character is, with its link number if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    /// Cells in a line, or `None` not to wrap.
    pub width: Option<usize>,
    /// Whether each link shows its number, as `[1]`, directly before its text.
    pub link_numbers: bool,
}

/// One wrapped line. An empty one has no runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Line {
    /// Its parts from left to right, starting with any indent. Link numbers are part of them.
    pub runs: Vec<Run<'static>>,
}

impl Layout {
    /// Appends the paragraph's gap and then its lines, each ended by `'\n'`.
    pub fn write_plain(&self, paragraph: &Paragraph, out: &mut String) {
        if !self.leaves_as_it_is(paragraph) {
            return wrap(self, paragraph, |piece| piece.write(out));
        }
        (0..paragraph.gap).for_each(|_| out.push('\n'));
        let mut written = 0;
        for mark in paragraph.marks.iter().filter(|_| self.link_numbers) {
            if let MarkKind::Label(number) = mark.kind {
                out.push_str(&paragraph.text[mem::replace(&mut written, mark.at)..mark.at]);
                write_label(number, out);
            }
        }
        out.push_str(&paragraph.text[written..]);
        out.push('\n');
    }

    /// Whether it is plain that the paragraph's lines are those of its text, as most replies' are.
    fn leaves_as_it_is(&self, paragraph: &Paragraph) -> bool {
        let Paragraph { text, marks, part, .. } = paragraph;
        !part.unfinished
            && match self.width {
                Some(width) => marks.is_empty() && text.len() <= width && text.is_ascii(),
                None => !marks.iter().any(Mark::is_pad) && !has_soft_hyphen(text),
            }
    }

    /// As [`write_plain`](Self::write_plain), with styles, colours and underlined links.
    /// No style stays on past the end of a line.
    pub fn write_ansi(&self, paragraph: &Paragraph, out: &mut String) {
        let mut shown = Style::default();
        wrap(self, paragraph, |piece| {
            let style = piece.style();
            if style != shown {
                if mem::replace(&mut shown, style) != Style::default() {
                    out.push_str(RESET);
                }
                style.write_ansi(out);
            }
            piece.write(out);
        });
        if shown != Style::default() {
            out.push_str(RESET);
        }
    }

    /// The paragraph's lines, starting with an empty one for each line of its gap.
    pub fn lines(&self, paragraph: &Paragraph) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut line = Line::default();
        wrap(self, paragraph, |piece| match piece {
            Piece::EndOfLine => lines.push(mem::take(&mut line)),
            Piece::Spaces(0) | Piece::StartOfLine(_) => {}
            _ => line.push(piece),
        });
        lines.extend((!line.runs.is_empty()).then_some(line));
        lines
    }
}

impl Line {
    fn push(&mut self, piece: Piece) {
        let blank = piece.style().run("".into());
        if self.runs.last().is_none_or(|last| Run { text: "".into(), ..*last } != blank) {
            self.runs.push(blank);
        }
        if let Some(last) = self.runs.last_mut() {
            piece.write(last.text.to_mut());
        }
    }
}

impl Piece<'_> {
    pub fn style(self) -> Style {
        match self {
            Self::Text(_, style) | Self::Label(_, style) => style,
            Self::Spaces(_) | Self::EndOfLine | Self::StartOfLine(_) => Style::default(),
        }
    }

    #[inline]
    pub fn write(self, out: &mut String) {
        match self {
            Self::Text(text, _) => out.push_str(text),
            Self::Label(number, _) => write_label(number, out),
            Self::Spaces(count) => out.extend(std::iter::repeat_n(' ', count)),
            Self::EndOfLine => out.push('\n'),
            Self::StartOfLine(_) => {}
        }
    }
}

fn write_label(number: u32, out: &mut String) {
    match char::from_digit(number, 10) {
        Some(digit) => out.extend(['[', digit, ']']),
        None => _ = write!(out, "[{number}]"),
    }
}

impl Style {
    fn write_ansi(self, out: &mut String) {
        if self.bold {
            out.push_str("\x1b[1m");
        }
        if self.italic {
            out.push_str("\x1b[3m");
        }
        if self.link.is_some() {
            out.push_str("\x1b[4m");
        }
        if self.reverse {
            out.push_str("\x1b[7m");
        }
        if let Some(Colour { red, green, blue }) = self.background {
            _ = write!(out, "\x1b[48;2;{red};{green};{blue}m");
        }
        if let Some(Colour { red, green, blue }) = self.colour {
            _ = write!(out, "\x1b[38;2;{red};{green};{blue}m");
        }
    }
}
