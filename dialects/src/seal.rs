//! Telling a converted story from an author's work, which a new conversion must not replace.
//!
//! A conversion ends in a comment with a checksum of the rest: its seal. An edit breaks the seal.

use koine_core::Story;

use crate::Writer;

const LABEL: &str = "koine convert";
const ADVICE: &str = "with this line an unedited conversion is replaced without --force";

/// The text that a dialect [wrote](Writer::write), with a seal as its last line.
pub fn seal(dialect: &dyn Writer, text: &str) -> String {
    let sign = dialect.comment_sign();
    // A writer that keeps comments may have kept an earlier seal.
    let body = unsealed(text, sign);
    format!("{body}\n\n{sign} {LABEL} {:08x}: {ADVICE}\n", checksum(&body))
}

/// Whether a file's text is an unedited conversion to this dialect, or to one that shares its
/// extension. Without a seal only the conversion of `story` itself is sure to be one.
pub fn is_conversion(dialect: &dyn Writer, text: &str, story: &Story) -> bool {
    let is_kin = |other: &&dyn Writer| other.extensions().first() == dialect.extensions().first();
    let mut signs = crate::writers().filter(is_kin).map(|it| it.comment_sign());
    match signs.find_map(|sign| Some((sign, text.lines().find_map(|it| sealed_sum(it, sign))?))) {
        Some((sign, sum)) => sum == checksum(&unsealed(text, sign)),
        None => dialect
            .write(story)
            .is_ok_and(|new| new.text.trim_end().lines().eq(text.trim_end().lines())),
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
