//! Parsing one string of a page into text and escapes.

use koine_common::past;
use koine_core::story::{Cutout, Picture, Screen, Span};
use koine_formatter::Control;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while_m_n};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{map_opt, opt, recognize, value};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::console;
use super::link::{Choice, Link};
use crate::basic::BACKSLASHES;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// A change of colour or a tab, which can stand inside a link.
    Control(Control),
    /// `\n`
    Newline,
    /// `\0`
    Nothing,
    Link(Link),
    Flag(Flag),
    Test(Flag),
    Call {
        name: String,
        argument: String,
    },
    Music(Option<String>),
    Picture(Picture),
    Malformed {
        printed: String,
        problem: String,
    },
}

/// `NAME` or `!NAME`. In a test, `G:NAME` stands for a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub name: String,
    pub on: bool,
}

/// What follows a backslash in an escape.
pub const LETTERS: &str = "LFCPMINn0txXc\\¥￥";

/// The file of `GRP:NAME`.
pub fn picture_file(name: &str) -> String {
    format!("{}.png", name.trim())
}

/// Each piece with its range. `at` is where the string begins.
pub fn pieces(text: &str, mut at: Span) -> Vec<(Span, Piece)> {
    // Knowing where the last bracket is spares a search from each escape that lacks one.
    let unbracketed = text.rsplit(']').next().map_or(0, str::len);
    let mut found = Vec::new();
    let mut rest = text;
    while let Ok((after, piece)) = piece(rest, rest.len() > unbracketed) {
        let written = &rest[..rest.len() - after.len()];
        found.push((at.covering(written), piece));
        at = past(at, written);
        rest = after;
    }
    found
}

fn piece(input: &str, has_bracket: bool) -> IResult<&str, Piece> {
    let backslash = || satisfy(|c| BACKSLASHES.contains(&c));
    let plain = take_till1(|c| BACKSLASHES.contains(&c) || matches!(c, '\n' | '\r'));
    let argument = delimited(char('['), take_till(|c| c == ']'), char(']'));
    let bracketed = (one_of("LFCPMIN"), nom::combinator::cond(has_bracket, argument));
    let bracketed = map_opt(bracketed, |(letter, argument)| Some(escape(letter, argument?)));
    let hex = |digits| {
        let digits = take_while_m_n(digits, digits, |c: char| c.is_ascii_hexdigit());
        map_opt(digits, |digits| u8::from_str_radix(digits, 16).ok())
    };
    let colour = alt((value(None, char('R')), hex(1).map(|n| console::colour(n.into()))));
    let simple = alt((
        value(Piece::Newline, char('n')),
        value(Piece::Nothing, char('0')),
        value(Piece::Control(Control::Tab), char('t')),
        backslash().map(|_| Piece::Text("\\".into())),
        preceded(one_of("xX"), map_opt(hex(2), |code| console::character(code.into()).map(shown))),
        preceded(char('c'), colour).map(|colour| Piece::Control(Control::Colour(colour))),
    ));
    let malformed =
        alt((recognize((backslash(), one_of(LETTERS))), recognize((char('\\'), opt(anychar)))));
    alt((
        plain.map(|text: &str| Piece::Text(text.into())),
        one_of("\n\r").map(|_| Piece::Control(Control::Line)),
        preceded(backslash(), alt((bracketed, simple))),
        malformed.map(unknown),
        backslash().map(shown),
    ))
    .parse(input)
}

fn shown(character: char) -> Piece {
    match character {
        '\t' => Piece::Control(Control::Tab),
        '\r' => Piece::Control(Control::Line),
        _ => Piece::Text(character.into()),
    }
}

fn unknown(written: &str) -> Piece {
    let problem = match written.chars().nth(1) {
        Some('L' | 'F' | 'C' | 'P' | 'M' | 'I' | 'N') => "lacks its `[...]`",
        Some('x' | 'X') => "needs two hex digits",
        Some('c') => "needs a hex digit or `R`",
        _ => "is no escape",
    };
    let problem = format!("`{written}` {problem}, so it is printed as written");
    Piece::Malformed { printed: written.into(), problem }
}

fn escape(letter: char, argument: &str) -> Piece {
    let skipped = |problem: &str| Piece::Malformed {
        printed: String::new(),
        problem: format!("`\\{letter}[{argument}]` {problem}, so it is skipped"),
    };
    match (letter, argument.trim()) {
        ('L', link) => Piece::Link(Link::parse(link)),
        ('N', name) => match console::named(name) {
            Some(character) => shown(character),
            None => Piece::Malformed {
                printed: format!("\\N[{argument}]"),
                problem: format!("no character is named `{name}`, so it is printed as written"),
            },
        },
        ('C', flag) => Piece::Test(Flag::parse(flag)),
        (_, "") | ('F', "!") => skipped("names nothing"),
        ('F', flag) => Piece::Flag(Flag::parse(flag)),
        ('M', tune) => Piece::Music((!tune.eq_ignore_ascii_case("@STOP")).then(|| tune.into())),
        ('I', fields) => picture(fields).map_or_else(
            || skipped("is not a name, then a screen (0 or 1) or six numbers or both"),
            Piece::Picture,
        ),
        _ => {
            let (name, argument) = argument.split_once(':').unwrap_or((argument, ""));
            Piece::Call { name: name.trim().to_uppercase(), argument: argument.into() }
        }
    }
}

fn picture(fields: &str) -> Option<Picture> {
    let mut fields = fields.split(',');
    let file = picture_file(fields.next()?);
    let numbers: Vec<i16> = fields.map(|field| field.trim().parse().ok()).collect::<Option<_>>()?;
    let (screen, rectangle) = match numbers[..] {
        [] | [_, _, _, _, _, _] => (Screen::Lower, &numbers[..]),
        [0, ..] => (Screen::Upper, &numbers[1..]),
        [1, ..] => (Screen::Lower, &numbers[1..]),
        _ => return None,
    };
    let cutout = match *rectangle {
        [] => None,
        [x1, y1, x2, y2, x, y] => Some(Cutout {
            left: x1.min(x2).try_into().ok()?,
            top: y1.min(y2).try_into().ok()?,
            width: x1.abs_diff(x2).checked_add(1)?,
            height: y1.abs_diff(y2).checked_add(1)?,
            x,
            y,
        }),
        _ => return None,
    };
    Some(Picture { file, screen: Some(screen), cutout })
}

impl Piece {
    /// Where it can lead, if it is a link.
    pub fn choices(&self) -> &[Choice] {
        if let Piece::Link(link) = self { &link.choices } else { &[] }
    }
}

impl Flag {
    pub fn parse(text: &str) -> Flag {
        let name = text.trim().strip_prefix('!');
        Flag { name: name.unwrap_or(text).trim().into(), on: name.is_none() }
    }

    /// The file that a test asks about, if it is about one.
    pub fn picture(&self) -> Option<String> {
        self.name.strip_prefix("G:").map(picture_file)
    }
}
