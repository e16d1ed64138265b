//! A line of a script that says what the output must hold.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alpha0, char, space0, usize};
use nom::combinator::{eof, map, not, value, verify};
use nom::multi::many0;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use super::expression::{Expression, GivenUp};
use super::mistake::Mistake;

pub struct Check {
    pattern: Pattern,
    pub subject: Subject,
    pub negated: bool,
    /// Whether a failure ends the test.
    pub vital: bool,
    /// How often the pattern must occur at least.
    count: usize,
}

/// What a check looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Output,
    Status,
    /// The text of the link with this number.
    Link(usize),
}

enum Pattern {
    Literal(String),
    Expression(Expression),
}

#[derive(Clone, Copy)]
enum Modifier<'a> {
    Word(&'a str),
    Count(usize),
    Hyperlink(usize),
}

impl Check {
    pub fn parse(line: &str) -> Result<Check, Mistake> {
        let line = as_read(line);
        let (rest, modifiers) = modifiers(&line).unwrap_or((&line, Vec::new()));
        let (mut subject, mut negated, mut vital, mut count) = (Subject::Output, false, false, 1);
        for modifier in modifiers {
            match modifier {
                Modifier::Word("invert") => negated = true,
                Modifier::Word("status") => subject = Subject::Status,
                Modifier::Word("vital") => vital = true,
                // In RegTest `{count=0}` wants one too.
                Modifier::Count(least) => count = least.max(1),
                Modifier::Hyperlink(number) => subject = Subject::Link(number),
                Modifier::Word("graphic" | "graphics") => return Err(Mistake::GlkOnly("graphics")),
                Modifier::Word(other) => return Err(Mistake::UnknownModifier(other.into())),
            }
        }
        let pattern = Pattern::parse(rest, subject)?;
        Ok(Check { pattern, subject, negated, vital, count })
    }

    /// No match spans two lines.
    pub fn passes(&self, text: &str) -> Result<bool, GivenUp> {
        Ok((self.pattern.count(&as_read(text), self.count)? == self.count) != self.negated)
    }
}

impl Pattern {
    fn parse(text: &str, subject: Subject) -> Result<Pattern, Mistake> {
        let begins = |prefix| text.starts_with(prefix);
        match text.strip_prefix('/') {
            Some(source) if !source.is_empty() => {
                Expression::new(source.trim()).map(Pattern::Expression)
            }
            _ if begins("{image=") => Err(Mistake::GlkOnly("image")),
            _ if begins("{json ") => Err(Mistake::GlkOnly("json")),
            _ if begins("{count=") || begins("{hyperlink=") => Err(Mistake::ModifierNumber),
            _ if text.is_empty() && !matches!(subject, Subject::Link(_)) => {
                Err(Mistake::EmptyCheck)
            }
            _ => Ok(Pattern::Literal(text.into())),
        }
    }

    /// Counts up to `enough`. Occurrences of a literal may overlap: `aaa` holds `aa` twice.
    fn count(&self, text: &str, enough: usize) -> Result<usize, GivenUp> {
        match self {
            Pattern::Expression(expression) => expression.count(text, enough),
            // A bare `{hyperlink=N}` looks for no text, but needs a link.
            Pattern::Literal(_) if text.is_empty() => Ok(0),
            Pattern::Literal(literal) => {
                let find = |from: usize| Some(from + text.get(from..)?.find(literal)?);
                let step = literal.chars().next().map_or(1, char::len_utf8);
                Ok(std::iter::successors(find(0), |at| find(at + step)).take(enough).count())
            }
        }
    }
}

/// A space that keeps words together is a space to the reader.
fn as_read(text: &str) -> String {
    text.replace(koine_formatter::PROTECTED_SPACE, " ")
}

/// Other text in braces, such as `{Exit}`, is something to look for. So is a `!` at the end.
fn modifiers(line: &str) -> IResult<&str, Vec<Modifier<'_>>> {
    let number = |name| delimited((tag(name), space0), usize, space0);
    let word = verify(alpha0, |word: &str| !word.contains(char::is_uppercase));
    let inside = alt((
        map(number("count="), Modifier::Count),
        map(number("hyperlink="), Modifier::Hyperlink),
        map(word, Modifier::Word),
    ));
    let bang = value(Modifier::Word("invert"), (char('!'), not(eof)));
    many0(terminated(alt((bang, delimited(char('{'), inside, char('}')))), space0)).parse(line)
}
