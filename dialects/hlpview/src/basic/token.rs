//! Splitting a line of BASIC into tokens. Nothing here fails: what fits no token is `Stray`.

use koine_common::past;
use koine_core::story::Span;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_while, take_while1};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{opt, recognize};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::number::Fixed;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// A keyword or a name, in capitals and with its `$`.
    Word(String),
    /// In capitals and with its `@`.
    Label(String),
    /// `None` if it is too large.
    Number(Option<Fixed>),
    Text(&'a str),
    Symbol(&'a str),
    /// A whole `DATA` statement. Its span is the keyword's.
    Data(Vec<Item<'a>>),
    Stray(char),
}

/// One item of a `DATA` statement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item<'a> {
    /// The range of `text`.
    pub at: Span,
    /// A slice of the line, without the quotes.
    pub text: &'a str,
    pub quoted: bool,
}

impl Token<'_> {
    pub fn is(&self, spelling: &str) -> bool {
        match self {
            Token::Word(word) => word == spelling,
            Token::Symbol(symbol) => *symbol == spelling,
            _ => false,
        }
    }
}

/// The line's tokens up to its comment, each with its range. `at` is where the line begins.
pub fn tokens(line: &str, mut at: Span) -> Vec<(Span, Token<'_>)> {
    // Slices come in order, so each is measured from the one before.
    let mut passed = 0;
    let mut range_of = |slice: &str| {
        let offset = slice.as_ptr().addr() - line.as_ptr().addr();
        at = past(at, &line[std::mem::replace(&mut passed, offset)..offset]);
        at.covering(slice)
    };
    let mut found = Vec::new();
    let mut rest = line.trim_start_matches(is_blank);
    while let Ok((after, mut token)) = token(rest) {
        let range = range_of(&rest[..rest.len() - after.len()]);
        rest = after;
        if token.is("REM") || token.is("'") {
            break;
        }
        if token.is("DATA")
            && let Ok((after, mut items)) = separated_list1(char(','), item).parse(rest)
        {
            items.iter_mut().for_each(|item| item.at = range_of(item.text));
            (rest, token) = (after, Token::Data(items));
        }
        found.push((range, token));
        rest = rest.trim_start_matches(is_blank);
    }
    found
}

/// Files that were joined by hand keep their byte order marks.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let first = satisfy(|c| c.is_ascii_alphabetic() || c == '_');
    let word = recognize((first, take_while(is_name_character), opt(char('$'))));
    let label = recognize((char('@'), take_while1(is_name_character)));
    let symbol =
        alt((tag("=="), tag("!="), tag("<="), tag(">="), recognize(one_of("+-*/%!<>=()[],:;?'"))));
    alt((
        string.map(Token::Text),
        word.map(|word: &str| Token::Word(word.to_uppercase())),
        label.map(|label: &str| Token::Label(label.to_uppercase())),
        number.map(Token::Number),
        symbol.map(Token::Symbol),
        anychar.map(Token::Stray),
    ))
    .parse(input)
}

/// The closing quote may be missing at the end of the line.
fn string(input: &str) -> IResult<&str, &str> {
    delimited(char('"'), take_till(|c| c == '"'), opt(char('"'))).parse(input)
}

fn item(input: &str) -> IResult<&str, Item<'_>> {
    let quoted = string.map(|text| Item { at: Span::AUTHOR, text, quoted: true });
    let bare = take_till(|c| matches!(c, ',' | ':' | '\'')).map(|text: &str| Item {
        at: Span::AUTHOR,
        text: text.trim_end(),
        quoted: false,
    });
    delimited(take_while(is_blank), alt((quoted, bare)), take_while(is_blank)).parse(input)
}

fn number(input: &str) -> IResult<&str, Option<Fixed>> {
    let bits = |radix| move |digits| Fixed::from_bits(u32::from_str_radix(digits, radix).ok()?);
    // nom 8.0's `digit1` misleads `recognize` at the end of the input.
    let digits = |radix| take_while1(move |c: char| c.is_digit(radix));
    let whole = recognize((digits(10), opt((char('.'), opt(digits(10))))));
    let decimal = alt((whole, recognize((char('.'), digits(10)))));
    alt((
        preceded(tag_no_case("&H"), digits(16)).map(bits(16)),
        preceded(tag_no_case("&B"), digits(2)).map(bits(2)),
        decimal.map(|digits: &str| Fixed::cut(digits.parse().ok()?)),
    ))
    .parse(input)
}

/// The signed number that a text begins with, and what follows it. The number is `None` if it is
/// too large.
pub fn leading_number(text: &str) -> Option<(Option<Fixed>, &str)> {
    let (rest, (sign, number)) = (opt(one_of("+-")), number).parse(text.trim_start()).ok()?;
    Some((if sign == Some('-') { number.and_then(|n| Fixed::ZERO.minus(n)) } else { number }, rest))
}
