//! As much of Inform's lexer as it takes to find the `Include` directives.
//!
//! A source may make the compiler disagree about what is a string or a comment. So the word is
//! looked for everywhere, and wherever it may precede a string it is either a directive, whose
//! name is replaced, or is spelt in a way that cannot be one. A disagreement then opens no file.

use std::ops::Range;

const KEYWORD: &[u8] = b"include";
/// How far a name is looked for after the keyword.
const REACH: usize = 4096;
/// Inform 6.41 gives up on a word in apostrophes after so many bytes.
const LONGEST_WORD: usize = 65;

/// A part of the text that must not reach the compiler as it is.
pub enum Find {
    /// The name in a directive, without its quotation marks.
    Name(Range<usize>),
    /// The last letter of the keyword, where it is only a word of some text.
    Letter(usize),
}

pub struct Scan {
    /// In order.
    pub finds: Vec<Find>,
    /// The start of the first string that seems to lack its end.
    pub suspect: Option<usize>,
    /// Whether the text ends within a string. Then there is a suspect.
    pub ends_in_string: bool,
}

pub fn scan(text: &str) -> Scan {
    let bytes = text.as_bytes();
    let (directives, suspect, ends_in_string) = directives(bytes);
    let (mut finds, mut done) = (Vec::new(), 0);
    for (start, word) in bytes.windows(KEYWORD.len()).enumerate() {
        if start < done || !word.eq_ignore_ascii_case(KEYWORD) || ends_a_name(&bytes[..start]) {
            continue;
        }
        let end = start + KEYWORD.len();
        let next = next_token(bytes, end);
        if next.is_some_and(|next| bytes[next] != b'"') {
            continue;
        }
        let name = next.filter(|_| directives.binary_search(&start).is_ok());
        match name.and_then(|quote| Some(quote + 1..find(bytes, quote + 1, b'"')?)) {
            Some(name) => {
                done = name.end;
                finds.push(Find::Name(name));
            }
            None => finds.push(Find::Letter(end - 1)),
        }
    }
    Scan { finds, suspect, ends_in_string }
}

fn is_wordy(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn find(bytes: &[u8], from: usize, wanted: u8) -> Option<usize> {
    Some(from + bytes.get(from..)?.iter().position(|&it| it == wanted)?)
}

/// Whether a word after this is surely part of a longer name. A number takes hexadecimal digits
/// from the front of a word, and after `$` any first character.
fn ends_a_name(before: &[u8]) -> bool {
    let pairs = before.windows(2).rev().take_while(|pair| pair.iter().all(|&it| is_wordy(it)));
    pairs.map(|pair| pair[1]).any(|it| !it.is_ascii_hexdigit())
}

/// Skips all that the compiler may skip, which takes in the characters that it calls illegal.
fn next_token(bytes: &[u8], mut at: usize) -> Option<usize> {
    let bytes = &bytes[..bytes.len().min(at + REACH)];
    loop {
        at = match *bytes.get(at)? {
            b'!' => find(bytes, at, b'\n')?,
            it if is_wordy(it) || b"\"'()*+,-./:;<=>[]{}&|~".contains(&it) => return Some(at),
            _ => at + 1,
        };
    }
}

/// Where the words begin that may be directives, and what a [`Scan`] says of strings.
fn directives(bytes: &[u8]) -> (Vec<usize>, Option<usize>, bool) {
    let (mut starts, mut suspect, mut may_begin, mut at) = (Vec::new(), None, true, 0);
    while let Some(&first) = bytes.get(at) {
        let end = match first {
            b'!' => find(bytes, at, b'\n').unwrap_or(bytes.len()),
            b'"' => {
                let Some(close) = find(bytes, at + 1, b'"') else {
                    return (starts, suspect.or(Some(at)), true);
                };
                suspect = suspect.or(runs_on(bytes, at..close).then_some(at));
                close + 1
            }
            b'\'' => end_of_word(bytes, at),
            _ if is_wordy(first) => {
                starts.extend(may_begin.then_some(at));
                at + bytes[at..].iter().take_while(|&&it| is_wordy(it)).count()
            }
            _ => at + 1,
        };
        if first != b'!' && !first.is_ascii_whitespace() {
            may_begin = matches!(first, b';' | b'#');
        }
        at = end;
    }
    (starts, suspect, false)
}

/// Whether a string of several lines seems to end at the beginning of another.
fn runs_on(bytes: &[u8], string: Range<usize>) -> bool {
    let is_glued = bytes.get(string.end + 1).is_some_and(|&it| is_wordy(it) || it == b'^');
    is_glued && bytes[string].contains(&b'\n')
}

/// `'''` is an apostrophe, and `@'` begins an accent.
fn end_of_word(bytes: &[u8], open: usize) -> usize {
    let mut pairs = bytes[open..].windows(2).take(LONGEST_WORD);
    match pairs.position(|pair| pair[0] != b'@' && pair[1] == b'\'') {
        Some(0) => open + 3,
        Some(length) => open + length + 2,
        None => open + LONGEST_WORD + 1,
    }
}
