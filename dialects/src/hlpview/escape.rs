//! Parsing one string of a page into text and escapes.

use koine_core::story::{Button, Cutout, Picture, Screen, Span};
use koine_formatter::Control;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while_m_n};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::{map_opt, opt, recognize, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::console;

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

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub button: Option<Button>,
    /// The first whose tests all hold is taken.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub tests: Vec<Flag>,
    pub destination: Destination,
    pub sets: Option<Flag>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Page(String),
    Previous,
    Save,
    Load,
    Exit(Option<String>),
}

/// The letter before the colon of a button's link.
pub const BUTTONS: [(char, Button); 3] =
    [('B', Button::Back), ('L', Button::Prev), ('R', Button::Next)];

/// What follows a backslash in an escape.
pub const LETTERS: &str = "LFCPMINn0txc\\¥";

/// The file of `GRP:NAME`.
pub fn picture_file(name: &str) -> String {
    format!("{}.png", name.trim())
}

/// `at` is the position of the string's first character, if it has one.
pub fn pieces(text: &str, mut at: Span, swap_quotes: bool) -> Vec<(Span, Piece)> {
    // Knowing where the last bracket is spares a search from each escape that lacks one.
    let unbracketed = text.rsplit(']').next().map_or(0, str::len);
    let mut found = Vec::new();
    let mut rest = text;
    while let Ok((after, piece)) = piece(rest, rest.len() > unbracketed, swap_quotes) {
        found.push((at, piece));
        if at.is_some() {
            let length = rest[..rest.len() - after.len()].chars().count();
            at.column = at.column.saturating_add(length as u32);
        }
        rest = after;
    }
    found
}

fn piece(input: &str, has_bracket: bool, swap_quotes: bool) -> IResult<&str, Piece> {
    let plain = take_till1(|c| matches!(c, '\\' | '¥' | '\n' | '\r')).map(|text: &str| {
        Piece::Text(if swap_quotes { text.chars().map(swap_quote).collect() } else { text.into() })
    });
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
        one_of("\\¥").map(|_| Piece::Text("\\".into())),
        preceded(char('x'), map_opt(hex(2), coded)),
        preceded(char('c'), colour).map(|colour| Piece::Control(Control::Colour(colour))),
    ));
    let malformed =
        alt((recognize((one_of("\\¥"), one_of(LETTERS))), recognize((char('\\'), opt(anychar)))));
    alt((
        plain,
        one_of("\n\r").map(|_| Piece::Control(Control::Line)),
        preceded(one_of("\\¥"), alt((bracketed, simple))),
        malformed.map(unknown),
        char('¥').map(|_| Piece::Text("¥".into())),
    ))
    .parse(input)
}

pub fn swap_quote(character: char) -> char {
    match character {
        '\'' => '"',
        '"' => '\'',
        other => other,
    }
}

fn coded(code: u8) -> Option<Piece> {
    match code {
        b'\t' => Some(Piece::Control(Control::Tab)),
        b'\n' | b'\r' => Some(Piece::Control(Control::Line)),
        0..0x20 | 0x7F => Some(Piece::Text(String::new())),
        0x20..0x7F | 0xA1..=0xDF => console::character(code.into()).map(|c| Piece::Text(c.into())),
        _ => None,
    }
}

fn unknown(written: &str) -> Piece {
    let problem = match written.chars().nth(1) {
        Some('L' | 'F' | 'C' | 'P' | 'M' | 'I' | 'N') => "lacks its `[...]`",
        Some('x') => "needs two hex digits, up to 7F or from A1 to DF",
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
            Some(character) => Piece::Text(character.into()),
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

impl Flag {
    fn parse(text: &str) -> Flag {
        let name = text.trim().strip_prefix('!');
        Flag { name: name.unwrap_or(text).trim().into(), on: name.is_none() }
    }

    /// The file that a test asks about, if it is about one.
    pub fn picture(&self) -> Option<String> {
        self.name.strip_prefix("G:").map(picture_file)
    }
}

impl Link {
    pub fn parse(text: &str) -> Link {
        let button = map_opt(anychar::<_, ()>, |letter| BUTTONS.iter().find(|it| it.0 == letter));
        let (text, button) = opt(terminated(button, char(':'))).parse(text).unwrap_or((text, None));
        let (mut choices, mut tests) = (Vec::new(), Vec::new());
        let mut rest = Some(text);
        while let Some(text) = rest {
            // A result runs to the end, commas and all, when no other choice can follow it.
            let is_result = tests.is_empty() && text.trim_start().starts_with("@:");
            let split = text.split_once(',').filter(|_| !is_result);
            let item = split.map_or(text, |(item, _)| item);
            rest = split.map(|(_, rest)| rest);
            let (test, target) = item.split_once('@').map_or((item, None), |it| (it.0, Some(it.1)));
            tests.extend((!test.trim().is_empty()).then(|| Flag::parse(test)));
            choices.extend(target.map(|target| Choice::parse(std::mem::take(&mut tests), target)));
        }
        Link { button: button.map(|(_, button)| *button), choices }
    }
}

impl Choice {
    /// `target` is what follows the `@`.
    pub fn parse(tests: Vec<Flag>, target: &str) -> Choice {
        let (label, suffix) = target.split_once(':').unwrap_or((target, ""));
        let mut sets = Some(Flag::parse(suffix)).filter(|flag| !flag.name.is_empty());
        let destination = match label.trim().to_uppercase().as_str() {
            "" => Destination::Exit(sets.take().map(|_| suffix.into())),
            "PREV" => Destination::Previous,
            "SAVE" => Destination::Save,
            "LOAD" => Destination::Load,
            label => Destination::Page(format!("@{label}")),
        };
        Choice { tests, destination, sets }
    }
}
