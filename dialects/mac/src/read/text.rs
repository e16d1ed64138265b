//! Texts: joined lines with `\` for a line break and `%name%` for a variable.

use koine_core::story::{Expr, Part, Span, Text};
use koine_formatter::{Control, Numeral};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::char;
use nom::combinator::{consumed, value};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::GameReader;
use super::line::Line;

#[derive(Clone, Copy)]
enum Piece<'a> {
    Plain(&'a str),
    Break,
    Variable(&'a str),
    LonePercent,
}

fn piece(input: &str) -> IResult<&str, Piece<'_>, ()> {
    let name = take_till1(|c: char| c.is_whitespace() || matches!(c, '%' | '\\' | ','));
    alt((
        take_till1(|c| matches!(c, '%' | '\\')).map(Piece::Plain),
        value(Piece::Break, char('\\')),
        value(Piece::Plain("%"), tag("%%")),
        delimited(char('%'), name, char('%')).map(Piece::Variable),
        value(Piece::LonePercent, char('%')),
    ))
    .parse(input)
}

fn push_plain(parts: &mut Vec<Part>, text: &str) {
    match parts.last_mut() {
        Some(Part::Plain(last)) => last.push_str(text),
        Some(_) => parts.push(text.into()),
        // Most texts have one part. `push` would reserve four, which adds a tenth to a game's
        // memory.
        None => *parts = vec![text.into()],
    }
}

impl GameReader<'_, '_> {
    /// The text that these lines make up. An empty one is placed at `at`.
    pub(super) fn text<'a>(&mut self, at: Span, lines: impl IntoIterator<Item = Line<'a>>) -> Text {
        let mut text = Text { at, parts: Vec::new() };
        let mut needs_space = false;
        for mut line in lines.into_iter().filter(|line| !line.text.is_empty()) {
            if text.parts.is_empty() {
                text.at = line.at;
            }
            if needs_space {
                push_plain(&mut text.parts, " ");
            }
            needs_space = !line.text.ends_with([' ', '\\']);
            while let Ok((rest, (written, piece))) = consumed(piece).parse(line.text) {
                self.add_piece(&mut text.parts, piece, line.at.covering(written));
                if rest.is_empty() {
                    break;
                }
                line = line.advance(rest);
            }
        }
        text
    }

    fn add_piece(&mut self, parts: &mut Vec<Part>, piece: Piece<'_>, at: Span) {
        const PERCENT: &str = "write `%%` for a percent sign";
        match piece {
            Piece::Plain(plain) => push_plain(parts, plain),
            Piece::Break => parts.push(Part::Control(Control::Line)),
            Piece::Variable(name) => match self.variable(name) {
                Some(index) => {
                    let variable = Expr::variable(self.game.variables[index].1.as_str());
                    parts.push(Part::Number(variable, Numeral::Digits));
                }
                None => {
                    let hint = match self.nearest_variable(name) {
                        Some(near) => format!("did you mean `%{near}%`?"),
                        None => format!("declare it in [Vars], or {PERCENT}"),
                    };
                    let message = format!("`{name}` is no variable, so this is printed as written");
                    self.sources.warning(at, message).hint(hint);
                    push_plain(parts, &format!("%{name}%"));
                }
            },
            Piece::LonePercent => {
                self.sources.warning(at, "this `%` begins no `%variable%`").hint(PERCENT);
                push_plain(parts, "%");
            }
        }
    }
}
