//! The small grammars of single lines: entries, fields, settings and the tokens of a rule.

use koine_common::{Comment, Source};
use koine_core::story::Span;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while};
use nom::character::complete::{self as character, alpha1, char, space0};
use nom::combinator::eof;
use nom::sequence::delimited;
use nom::{IResult, Parser};

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// A line or a part of one, without its indentation and comment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    pub at: Span,
    pub text: &'a str,
}

/// A word or number of a rule.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub at: Span,
    pub text: &'a str,
    /// The punctuation in front of it.
    pub gap: Gap,
    /// Whether it stands in parentheses.
    pub enclosed: bool,
    /// Whether a keywords file put it here, so that it is not replaced again.
    pub mapped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Space,
    Comma,
    /// A closing parenthesis, which ends a term's arguments.
    Closed,
}

/// The range without this text at its start. A built-in header has no positions.
fn after(at: Span, text: &str) -> Span {
    if !at.has_position() {
        return at;
    }
    let passed = if text.is_ascii() { text.len() } else { text.chars().count() };
    let length = usize::from(at.length).saturating_sub(passed) as u16;
    Span { column: at.column.saturating_add(passed as u32), length, ..at }
}

impl<'a> Line<'a> {
    /// `None` for a line with nothing on it. Spaces at the end count only before a `|`.
    pub fn new(at: Span, text: &'a str) -> Option<Line<'a>> {
        let text = text.split_once('|').map_or(text.trim_ascii_end(), |(kept, _)| kept);
        let line = Line { at: at.covering(text), text }.advance(text.trim_ascii_start());
        (!line.text.trim_start().is_empty()).then_some(line)
    }

    /// `rest`, which is a suffix of this line, with its position.
    pub fn advance(self, rest: &'a str) -> Line<'a> {
        let passed =
            self.text.get(..self.text.len().saturating_sub(rest.len())).unwrap_or_default();
        Line { at: after(self.at, passed), text: rest }
    }

    /// The number of a line such as `#12,…`, and what follows the comma.
    pub fn entry(self) -> Option<(i32, Line<'a>)> {
        let end = (space0, alt((tag(","), eof)), space0);
        let parsed: Parsed<i32> =
            delimited((char('#'), space0), character::i32, end).parse(self.text);
        parsed.ok().map(|(rest, number)| (number, self.advance(rest)))
    }

    /// The name in a line such as `[Verbs]`, and what follows it.
    pub fn heading(self) -> Option<(&'a str, &'a str)> {
        let parsed: Parsed<&str> =
            delimited((char('['), space0), alpha1, (space0, alt((tag("]"), eof)))).parse(self.text);
        parsed.ok().map(|(rest, name)| (name, rest.trim()))
    }

    /// What stands between the commas, trimmed.
    pub fn fields(self) -> impl Iterator<Item = Line<'a>> {
        let mut remaining = Some(self);
        std::iter::from_fn(move || {
            let line = remaining?;
            let line = line.advance(line.text.trim_start());
            let split = line.text.split_once(',');
            remaining = split.map(|(_, rest)| line.advance(rest));
            let text = split.map_or(line.text, |(field, _)| field).trim_end();
            Some(Line { at: line.at.covering(text), text })
        })
    }

    /// The words and numbers of a rule. A block's bracket is a word of its own.
    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')');
        let (mut line, mut enclosed) = (self, false);
        std::iter::from_fn(move || {
            let word = take_till1(|c| is_gap(c) || matches!(c, '{' | '}'));
            let bracket = alt((tag("{/"), tag("{+"), tag("{"), tag("}")));
            let parsed: Parsed<_> = (take_while(is_gap), alt((word, bracket))).parse(line.text);
            let (rest, (gap, text)) = parsed.ok()?;
            let at = after(line.at, gap);
            line = Line { at: after(at, text), text: rest };
            enclosed = gap.rfind(['(', ')']).map_or(enclosed, |at| gap[at..].starts_with('('));
            let gap = gap.bytes().fold(Gap::Space, |gap, sign| match (gap, sign) {
                (_, b')') => Gap::Closed,
                (Gap::Space, b',') => Gap::Comma,
                _ => gap,
            });
            Some(Token { at: at.covering(text), text, gap, enclosed, mapped: false })
        })
    }
}

/// What follows each `|`. One that only keeps the spaces at the end of a line is no comment.
pub fn comments(source: &Source) -> Vec<Comment> {
    let comment = |(at, line): (Span, &str)| {
        let (before, text) = line.split_once('|')?;
        let (text, is_trailing) = (text.trim_end(), !before.trim().is_empty());
        let text = text.strip_prefix(' ').unwrap_or(text).to_owned();
        (!is_trailing || !text.is_empty()).then_some(Comment { at, text, is_trailing })
    };
    source.lines().filter_map(comment).collect()
}

/// The two sides of `Name=value`.
pub fn setting(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once('=').filter(|(name, _)| !name.is_empty())?;
    Some((name.trim(), value.trim_start_matches([' ', '\t'])))
}

/// Whether it is all digits, even if too many for an `i32`.
pub fn is_numeral(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
