//! Telling a converted story from an author's work, which a new conversion must not replace.
//!
//! A conversion ends in a comment with a checksum of the rest: its seal. An edit breaks the seal.

use std::collections::HashSet;
use std::path::PathBuf;

use koine_core::Story;

use crate::{Dialect, MemoryFiles, Options};

const LABEL: &str = "koine convert";
const ADVICE: &str = "keep this line so that converting again spares your edits";

/// The text that a dialect [wrote](Dialect::write), with a seal as its last line.
pub fn seal(dialect: &dyn Dialect, text: &str) -> String {
    let Some(sign) = dialect.comment_sign() else { return text.into() };
    // A writer that keeps comments may have kept an earlier seal.
    let body = unsealed(text, sign);
    format!("{body}\n\n{sign} {LABEL} {:08x}: {ADVICE}\n", checksum(&body))
}

/// Whether a file's text is an unedited conversion to this dialect, or to one that shares its
/// extension. Koine 0.1 wrote no seal, so its conversions are known by their likeness to `story`.
pub fn is_conversion(dialect: &'static dyn Dialect, text: &str, story: &Story) -> bool {
    let is_kin = |other: &&dyn Dialect| other.extensions().first() == dialect.extensions().first();
    let mut signs = crate::writers().filter(is_kin).filter_map(|it| it.comment_sign());
    match signs.find_map(|sign| Some((sign, text.lines().find_map(|it| sealed_sum(it, sign))?))) {
        Some((sign, sum)) => sum == checksum(&unsealed(text, sign)),
        None => dialect.recognises(text) && is_like_conversion(dialect, text, story),
    }
}

fn sealed_sum(line: &str, sign: &str) -> Option<u32> {
    let rest = line.strip_prefix(sign)?.trim_start().strip_prefix(LABEL)?;
    u32::from_str_radix(rest.split_once(':')?.0.trim_start(), 16).ok()
}

/// With `\n` line ends, since version control may change them.
fn unsealed(text: &str, sign: &str) -> String {
    let lines = text.lines().filter(|line| sealed_sum(line, sign).is_none());
    Vec::from_iter(lines).join("\n").trim_end_matches('\n').into()
}

fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

fn is_like_conversion(dialect: &'static dyn Dialect, text: &str, story: &Story) -> bool {
    // In the story's own dialect its hand-written source has much the same lines, too.
    if story.library.name == dialect.name() && !has_writers_layout(dialect, text) {
        return false;
    }
    let Ok(written) = dialect.write(story) else { return false };
    let (old, new) = (wordings(text), wordings(&written.text));
    let shared = old.intersection(&new).count();
    // The story may have grown since, but a few common headings are no likeness.
    2 * shared > old.len() && 5 * shared > new.len()
}

/// The different lines, without their digits: one new message or line renumbers all that follow.
fn wordings(text: &str) -> HashSet<String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| line.replace(|it: char| it.is_ascii_digit(), "")).collect()
}

/// Whether writing the text anew keeps each line in its place, so that it has no comments or layout
/// of an author's. The words may differ, as they do between versions of Koine.
fn has_writers_layout(dialect: &'static dyn Dialect, text: &str) -> bool {
    fn indents(text: &str) -> impl Iterator<Item = Option<usize>> {
        text.lines().map(|line| line.find(|it| it != ' '))
    }
    let path = PathBuf::from("story");
    let files = MemoryFiles::from_iter([(&path, text)]);
    let options = Options { dialect: Some(dialect), ..Options::default() };
    let story = crate::read(&[path], &files, &options).story;
    let written = story.and_then(|story| dialect.write(&story).ok());
    written.is_some_and(|written| indents(&written.text).eq(indents(text)))
}
