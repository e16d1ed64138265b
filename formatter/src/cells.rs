//! Measuring text in terminal cells.
//!
//! The unit is the cluster: a grapheme, together with any spacing kana voicing marks after it.
//! Finding graphemes is slow, and Latin text does not need it, because there each character is one
//! cluster of one cell. So [`fit`] counts bytes for as long as the text is Latin.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

const SPACING_VOICING_MARKS: [char; 2] = ['\u{309b}', '\u{309c}'];
const HALF_WIDTH_VOICING_MARKS: [char; 2] = ['\u{ff9e}', '\u{ff9f}'];

/// How many cells a line of text takes on a terminal.
///
/// ```
/// use koine_formatter::width;
///
/// assert_eq!([width("Tür"), width("が"), width("ｶﾞ")], [3, 2, 2]);
/// ```
pub fn width(text: &str) -> usize {
    fit(text, usize::MAX).cells
}

/// The size of a text's beginning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub bytes: usize,
    pub cells: usize,
}

/// The longest beginning of `text` that takes at most `room` cells and ends between clusters.
pub(crate) fn fit(text: &str, room: usize) -> Extent {
    let mut done = Extent::default();
    loop {
        let latin = fit_latin(&text[done.bytes..], room - done.cells);
        done.bytes += latin.bytes;
        done.cells += latin.cells;
        if done.bytes == text.len() || (done.cells == room && starts_latin(&text[done.bytes..])) {
            return done;
        }
        let cluster = first_cluster(&text[done.bytes..]);
        let cells = cluster_width(cluster);
        if cells > room - done.cells {
            return done;
        }
        done.bytes += cluster.len();
        done.cells += cells;
    }
}

/// Empty only for an empty text.
pub(crate) fn first_cluster(text: &str) -> &str {
    let mut graphemes = text.graphemes(true);
    graphemes.next();
    while graphemes.as_str().starts_with(SPACING_VOICING_MARKS) && !text.starts_with('\n') {
        graphemes.next();
    }
    &text[..text.len() - graphemes.as_str().len()]
}

fn cluster_width(cluster: &str) -> usize {
    // Unicode calls these marks zero-width, but terminals give each a cell.
    cluster.width() + cluster.matches(HALF_WIDTH_VOICING_MARKS).count()
}

/// Whether a cluster ends at `at` for a reason that the two characters around it make plain.
pub(crate) fn is_latin_boundary(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let plain = |c: char| c < '\u{300}';
    before.chars().next_back().zip(after.chars().next()).is_none_or(|(a, b)| plain(a) && plain(b))
}

/// As [`fit`], but stops where the text is no longer Latin.
fn fit_latin(text: &str, room: usize) -> Extent {
    const BLOCK: usize = 16;
    let bytes = text.as_bytes();
    let (mut at, mut cells) = (0, 0);
    for block in bytes.as_chunks::<BLOCK>().0 {
        if room - cells < BLOCK || !block.iter().fold(true, |all, &byte| all & is_latin(byte)) {
            break;
        }
        at += BLOCK;
        cells += usize::from(block.iter().map(|&byte| u8::from(starts_char(byte))).sum::<u8>());
    }
    for &byte in &bytes[at..] {
        if !is_latin(byte) {
            // This may be an accent, so the character before it is left to the slow path.
            let last = text[..at].chars().next_back().map_or(0, char::len_utf8);
            return Extent { bytes: at - last, cells: cells.saturating_sub(1) };
        }
        if cells == room && starts_char(byte) {
            break;
        }
        at += 1;
        cells += usize::from(starts_char(byte));
    }
    Extent { bytes: at, cells }
}

fn starts_latin(text: &str) -> bool {
    text.bytes().next().is_some_and(is_latin)
}

/// Whether the byte continues a character, or starts printable ASCII or one of U+00C0 to U+027F.
fn is_latin(byte: u8) -> bool {
    (0x20..=0xc9).contains(&byte) & (byte != 0x7f) & (byte != 0xc2)
}

fn starts_char(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// The width of the first cluster.
pub(crate) fn first_width(text: &str) -> usize {
    if text.len() > 1 && text.bytes().take(2).all(|byte| byte.is_ascii_graphic()) {
        return 1;
    }
    cluster_width(first_cluster(text))
}
