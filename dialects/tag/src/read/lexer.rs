//! From characters to lines of tokens. A text is one token, however many lines it takes.

use std::ops::Range;
use std::sync::Arc;

use koine_common::{Comment, Source, Sources, past};
use koine_core::story::Span;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_until, take_while1};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::{opt, recognize, value};
use nom::multi::many0_count;
use nom::{IResult, Parser};
use unicode_normalization::char::is_combining_mark;

use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Word,
    Number,
    /// What stands between quotes.
    Text,
    Symbol,
    LineEnd,
}

#[derive(Clone)]
pub(super) struct Token {
    pub class: Class,
    pub at: Span,
    source: Arc<str>,
    range: Range<u32>,
}

impl Token {
    pub fn line_end(at: Span) -> Token {
        Token { class: Class::LineEnd, at, source: Arc::default(), range: 0..0 }
    }

    pub fn text(&self) -> &str {
        &self.source[self.range.start as usize..self.range.end as usize]
    }

    /// The form in which words are compared; empty for what is no word.
    pub fn key(&self) -> String {
        if self.class == Class::Word { fold(self.text()) } else { String::new() }
    }

    /// Whether it is this symbol or keyword, which is in plain letters.
    pub fn is(&self, keyword: &str) -> bool {
        self.class != Class::Text && self.text().eq_ignore_ascii_case(keyword)
    }

    /// The range of a text without its quotes.
    pub fn inside(&self) -> Span {
        Span { column: self.at.column + 1, length: self.at.length.saturating_sub(2), ..self.at }
    }

    /// What to call it in a message.
    pub fn describe(&self) -> String {
        match self.class {
            Class::LineEnd => "the end of the line".into(),
            Class::Text => "a text".into(),
            _ => format!("`{}`", self.text()),
        }
    }
}

pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_combining_mark(c)
}

fn comment(input: &str) -> IResult<&str, &str> {
    let to_line_end = recognize((char('!'), take_till(|c| c == '\n')));
    alt((to_line_end, recognize((tag("/*"), take_until("*/"), tag("*/"))))).parse(input)
}

fn gap(input: &str, stop: Option<char>) -> &str {
    let blank = take_while1(|c: char| (c.is_whitespace() || c == '\u{feff}') && Some(c) != stop);
    many0_count(alt((blank, comment))).parse(input).map_or(input, |(rest, _)| rest)
}

fn word(input: &str) -> IResult<&str, &str> {
    recognize((opt(one_of("%#-")), take_while1(is_name_character))).parse(input)
}

fn token(input: &str) -> IResult<&str, Class> {
    let is_number = |word: &str| word.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit());
    alt((
        value(Class::LineEnd, one_of("\n;")),
        value(Class::Text, (char('\''), take_till(|c| c == '\''), opt(char('\'')))),
        word.map(|word| if is_number(word) { Class::Number } else { Class::Word }),
        value(Class::Symbol, alt((tag("<="), tag(">="), tag("<>"), tag("/="), tag("/*")))),
        value(Class::Symbol, anychar),
    ))
    .parse(input)
}

/// Each line of each comment.
pub(crate) fn comments(source: &Source) -> Vec<Comment> {
    let (mut rest, mut at) = (&*source.text, Span::new(source.file, 1, 1));
    let (mut found, mut is_trailing) = (Vec::new(), false);
    loop {
        let after = if let Ok((after, written)) = comment(rest) {
            let enclosed = || written.strip_prefix("/*")?.strip_suffix("*/").map(str::trim);
            let lines = written.strip_prefix('!').or_else(enclosed).unwrap_or_default().split('\n');
            found.extend(lines.map(|line| {
                let text = line.strip_prefix(' ').unwrap_or(line).trim_end().to_owned();
                Comment { at, text, is_trailing }
            }));
            after
        } else if let Ok((after, _)) = token(rest) {
            is_trailing =
                !rest.starts_with('\n') && (is_trailing || !rest.starts_with(char::is_whitespace));
            after
        } else {
            return found;
        };
        (at, rest) = (past(at, &rest[..rest.len() - after.len()]), after);
    }
}

/// The first word after any comments and empty lines.
pub(super) fn first_word(input: &str) -> Option<&str> {
    word(gap(input, None)).ok().map(|(_, word)| word)
}

pub(super) struct Lexer {
    source: Arc<str>,
    offset: usize,
    at: Span,
}

impl Lexer {
    pub fn new(source: &Source) -> Lexer {
        let at = Span::new(source.file, 1, 1);
        Lexer { source: source.text.clone(), offset: 0, at }
    }

    /// What has not been read.
    pub fn rest(&self) -> &str {
        &self.source[self.offset..]
    }

    /// The next logical line that has tokens, with its end. A line is continued after `und`, `oder`
    /// or a comma, and before `und`, `oder`, `dann` or the text of its statement.
    pub fn line(&mut self, sources: &mut Sources<'_>) -> Option<Vec<Token>> {
        let mut line: Vec<Token> = Vec::new();
        while let Some(token) = self.token(sources) {
            if token.class != Class::LineEnd {
                line.push(token);
            } else if let Some(last) = line.last() {
                let next = gap(self.rest(), None);
                let joins = |word: &str| {
                    ["und", "oder", "dann"].iter().any(|x| word.eq_ignore_ascii_case(x))
                };
                let goes_on = last.is("und")
                    || last.is("oder")
                    || last.is(",")
                    || (next.starts_with('\'') && last.class != Class::Text && !last.is("Ende"))
                    || first_word(next).is_some_and(joins);
                self.advance(self.rest().len() - next.len());
                if !goes_on {
                    line.push(token);
                    return Some(line);
                }
            }
        }
        line.last()?;
        line.push(Token::line_end(self.at));
        Some(line)
    }

    fn token(&mut self, sources: &mut Sources<'_>) -> Option<Token> {
        self.advance(self.rest().len() - gap(self.rest(), Some('\n')).len());
        let (start, at) = (self.offset, self.at);
        let (after, class) = token(self.rest()).ok()?;
        let written = &self.rest()[..self.rest().len() - after.len()];
        let at = at.covering(written);
        let mut range = start..start + written.len();
        let mut length = written.len();
        if written == "/*" {
            sources.error(at, "this comment is never closed").hint("end it with */");
            self.offset = self.source.len();
            return None;
        } else if class == Class::Text && is_closed(written, after) {
            range = start + 1..range.end - 1;
        } else if class == Class::Text {
            sources
                .error(at, "this text is never closed")
                .hint("end it with '; inside a text, % prints an apostrophe");
            length = written.find('\n').unwrap_or(length);
            range = start..start;
        }
        self.advance(length);
        let range = range.start as u32..range.end as u32;
        Some(Token { class, at, source: self.source.clone(), range })
    }

    fn advance(&mut self, bytes: usize) {
        self.at = past(self.at, &self.rest()[..bytes]);
        self.offset += bytes;
    }
}

/// Whether a text has its closing quote. A quote on a later line with a space before it and a word
/// after it is taken to open the next text, so that a missing one is reported where it is missing.
fn is_closed(written: &str, after: &str) -> bool {
    let Some(inner) = written[1..].strip_suffix('\'') else { return false };
    let opens_next = inner.contains('\n')
        && inner.ends_with(char::is_whitespace)
        && after.starts_with(|c: char| c.is_alphanumeric() || "[\"„»".contains(c));
    !opens_next
}
