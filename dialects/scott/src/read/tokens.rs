//! The numbers and quoted strings that a database is made of.

use koine_common::{Source, past};
use koine_core::story::Span;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till1};
use nom::character::complete::char;
use nom::combinator::value;
use nom::multi::fold_many0;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::syntax::database::Quoted;

#[derive(Clone, Copy)]
pub struct Number {
    pub at: Span,
    pub value: i32,
}

pub enum Token<'a> {
    Number(i32),
    Text(String),
    /// A quote that nothing closes.
    Unclosed,
    Other(&'a str),
    End,
}

pub struct Tokens<'a> {
    rest: &'a str,
    at: Span,
}

/// A doubled quote or a backquote stands for a quote.
fn quoted(input: &str) -> IResult<&str, String> {
    let piece = alt((is_not("\"`"), value("\"", alt((tag("\"\""), tag("`"))))));
    let text = fold_many0(piece, String::new, |text, piece| text + piece);
    delimited(char('"'), text, char('"')).parse(input)
}

fn word(input: &str) -> IResult<&str, &str> {
    take_till1(|c: char| c.is_whitespace() || c == '"').parse(input)
}

impl<'a> Tokens<'a> {
    pub fn of(source: &'a Source) -> Tokens<'a> {
        Tokens { rest: source.text.trim_end(), at: Span::new(source.file, 1, 1) }
    }

    /// The next token and its range. The end of the file is just after the last one.
    pub fn next(&mut self) -> (Span, Token<'a>) {
        self.advance(self.rest.trim_start());
        let (rest, token) = match (quoted(self.rest), word(self.rest)) {
            (Ok((rest, text)), _) => (rest, Token::Text(text)),
            (_, Ok((rest, word))) => (rest, word.parse().map_or(Token::Other(word), Token::Number)),
            _ if self.rest.is_empty() => ("", Token::End),
            _ => ("", Token::Unclosed),
        };
        let at = self.at.covering(&self.rest[..self.rest.len() - rest.len()]);
        self.advance(rest);
        (at, token)
    }

    fn advance(&mut self, rest: &'a str) {
        self.at = past(self.at, &self.rest[..self.rest.len() - rest.len()]);
        self.rest = rest;
    }

    pub fn number(&mut self) -> Result<Number, Mismatch<'a>> {
        match self.next() {
            (at, Token::Number(value)) => Ok(Number { at, value }),
            (at, found) => Err(Mismatch { at, wanted: "a number", found }),
        }
    }

    pub fn numbers<const COUNT: usize>(&mut self) -> Result<[Number; COUNT], Mismatch<'a>> {
        let mut numbers = [Number { at: Span::default(), value: 0 }; COUNT];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(numbers)
    }

    pub fn text(&mut self) -> Result<Quoted, Mismatch<'a>> {
        match self.next() {
            (at, Token::Text(text)) => Ok(Quoted { at, text }),
            (at, found) => Err(Mismatch { at, wanted: "a text in quotes", found }),
        }
    }
}

/// A token of another kind than the format has at this point.
pub struct Mismatch<'a> {
    pub at: Span,
    pub wanted: &'static str,
    pub found: Token<'a>,
}
