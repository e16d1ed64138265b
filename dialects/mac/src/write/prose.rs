//! Writing texts so that they are read back as text, and as the same text.

use koine_core::story::{Expr, Part, Text};
use koine_formatter::PROTECTED_SPACE;

/// Lines are broken at the first chance past this many characters.
const WIDTH: usize = 84;
/// Invisible, and keeps a line from being read as an entry, an include or a heading.
const WORD_JOINER: char = '\u{2060}';

/// The characters that MAC has no way to write, each with one that looks like it.
pub const STAND_INS: [(char, char); 2] = [('|', '¦'), ('\\', '∖')];

/// A text on one line, in MAC's notation.
fn notation(text: &Text) -> String {
    let mut out = String::new();
    for part in &text.parts {
        match part {
            Part::Plain(plain) => plain.chars().for_each(|c| match c {
                '%' => out.push_str("%%"),
                '\n' => out.push('\\'),
                '\0' | '\r' | '\x1a' => {}
                c => out.push(STAND_INS.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1)),
            }),
            Part::Number(Expr::Variable(name), _) => out.extend(["%", name.as_str(), "%"]),
            _ => out.push('\\'),
        }
    }
    let indent = out.len() - out.trim_ascii_start().len();
    out.replace_range(..indent, &PROTECTED_SPACE.to_string().repeat(indent));
    out
}

/// A text that ends its line.
pub fn line(text: &Text) -> String {
    keep_end(notation(text))
}

/// A text between commas.
pub fn field(text: &Text) -> String {
    notation(text).replace(',', "‚")
}

/// A setting's value, in which only `|` has a meaning.
pub fn value(text: &str) -> String {
    keep_end(
        text.replace(STAND_INS[0].0, &STAND_INS[0].1.to_string())
            .replace(['\n', '\r', '\0', '\x1a'], " "),
    )
}

fn keep_end(mut line: String) -> String {
    line.extend(line.ends_with(|c: char| c.is_ascii_whitespace()).then_some('|'));
    line
}

/// A text that goes on from its entry's first line.
pub fn lines(text: &Text) -> String {
    let notation = line(text);
    let (mut out, mut width, mut previous) = (String::with_capacity(notation.len()), 0, ' ');
    let mut characters = notation.chars().peekable();
    while let Some(c) = characters.next() {
        let may_begin =
            |next: &char| !next.is_whitespace() && !matches!(next, '#' | '@' | '[' | '|' | '\\');
        let may_break = characters.peek().is_some_and(may_begin);
        width += 1;
        match c {
            // The reader puts this space back.
            ' ' if may_break && width > WIDTH && !previous.is_whitespace() && previous != '\\' => {
                out.push('\n')
            }
            '\\' if may_break => out.push_str("\\\n"),
            c => out.push(c),
        }
        if out.ends_with('\n') {
            width = 0;
        }
        previous = c;
    }
    out
}

/// A text that begins on a line of its own.
pub fn below(text: &Text) -> String {
    let mut out = lines(text);
    let first = out.lines().next().unwrap_or_default();
    let heading = first.strip_prefix('[').map(|rest| rest.split(']').next().unwrap_or(rest).trim());
    let is_heading = heading
        .is_some_and(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic()));
    if is_heading
        || out.starts_with(['#', '@'])
        || (!out.is_empty() && first.trim_end_matches('|').trim().is_empty())
    {
        out.insert(0, WORD_JOINER);
    }
    out
}
