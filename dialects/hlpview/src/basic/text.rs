//! Strings, measured in the console's codes: `ア` and `ｱ` are the same, and `ガ` is two.
//!
//! A string keeps the characters that the author wrote, so that it prints as written.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

use crate::syntax::console::{Code, codes};

/// The ways to write the character that begins an escape.
pub const BACKSLASHES: [char; 3] = ['\\', '¥', '￥'];

pub fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { codes(text).count() }
}

/// As much of the range as the text has. A kana that is parted from its mark becomes half-width.
pub fn part(text: &str, range: Range<usize>) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.get(range.start..range.end.min(text.len())).unwrap_or_default().into();
    }
    let (mut kept, mut start) = (String::new(), 0);
    for character in text.split_inclusive(|_| true) {
        let end = start + length(character);
        if range.start <= start && end <= range.end {
            kept += character;
        } else if range.start < end {
            let inside = (start..).zip(codes(character)).filter(|(at, _)| range.contains(at));
            kept.extend(inside.map(|(_, code)| code.character()));
        }
        start = end;
        if start >= range.end {
            break;
        }
    }
    kept.into()
}

/// The first position, from `start` on, at which `text` has `wanted`.
pub fn find(text: &str, start: usize, wanted: &str) -> Option<usize> {
    let (text, wanted) = (one_for_each_code(text), one_for_each_code(wanted));
    let offsets = text.char_indices().map(|(offset, _)| offset);
    let rest = &text[offsets.chain([text.len()]).nth(start)?..];
    Some(start + rest[..rest.find(&*wanted)?].chars().count())
}

fn one_for_each_code(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { codes(text).map(Code::character).collect() }
}

/// What the console lacks comes after all that it has.
pub fn compare(left: &str, right: &str) -> Ordering {
    if left.is_ascii() && right.is_ascii() {
        return left.cmp(right);
    }
    let rank = |code: Code| (matches!(code, Code::Foreign(_)), code.number());
    codes(left).map(rank).cmp(codes(right).map(rank))
}
