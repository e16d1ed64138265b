//! The library's lists: one string with commas between the items. A link's target is one too.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{iterator, map_opt, value};
use nom::sequence::preceded;

use super::text::BACKSLASHES;
use crate::syntax::console;

/// A comma at the very end begins no further item.
pub fn items(list: &str) -> impl Iterator<Item = String> {
    list.split_terminator(',').map(unescape)
}

/// The text as it stands in a list.
pub fn escape(item: &str) -> String {
    let mut escaped = String::from(if item.is_empty() { r"\0" } else { "" });
    for character in item.chars() {
        match character {
            ',' => escaped += r"\x2C",
            _ if BACKSLASHES.contains(&character) => escaped.extend([character; 2]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Undoes `\\`, `\0` and `\xHH`, and leaves any other escape alone.
fn unescape(item: &str) -> String {
    let backslash = || satisfy::<_, &str, ()>(|it| BACKSLASHES.contains(&it));
    let digits = take_while_m_n(2, 2, |it: char| it.is_ascii_hexdigit());
    let code = map_opt(digits, |digits| u32::from_str_radix(digits, 16).ok());
    let escaped = alt((
        backslash().map(Some),
        value(None, char('0')),
        preceded(one_of("xX"), code).map(console::character),
    ));
    iterator(item, alt((preceded(backslash(), escaped), anychar.map(Some)))).flatten().collect()
}
