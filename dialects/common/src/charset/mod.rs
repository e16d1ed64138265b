//! Turning a file's bytes into text.
//!
//! A file is Unicode, or else in the one character set that its dialect or the user names. A file
//! with bytes that are no text in that set is refused; no other set is tried.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1252};
use koine_core::story::Span;

use crate::past;

/// The character set of a file that is not Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset {
    decoder: Decoder,
    /// Whether the user named it, and so is believed however odd the text looks.
    is_named: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Decoder {
    Dos437,
    Dos850,
    Latin1,
    Web(&'static Encoding),
}

/// A file's text, which is right only if it has no `misfit`.
pub(crate) struct Decoded {
    /// With `\n` line ends, up to a Ctrl-Z.
    pub text: String,
    /// The character set that was taken for granted, if the file needed one.
    pub assumed: Option<Charset>,
    pub misfit: Option<Misfit>,
}

/// The first place where a file's bytes are no text in the character set that it is read in.
pub(crate) struct Misfit {
    /// As if the file were the first.
    pub at: Span,
    pub cause: String,
    pub hint: &'static str,
}

impl Charset {
    /// DOS code page 850.
    pub const DOS: Charset = Charset::prescribed(Decoder::Dos850);
    /// ISO-8859-1, in which the bytes 80 to 9F are no text.
    pub const LATIN_1: Charset = Charset::prescribed(Decoder::Latin1);
    /// Windows-1252, which holds all the letters of ISO-8859-1.
    pub const WESTERN: Charset = Charset::prescribed(Decoder::Web(WINDOWS_1252));
    /// Shift_JIS.
    pub const JAPANESE: Charset = Charset::prescribed(Decoder::Web(SHIFT_JIS));

    const fn prescribed(decoder: Decoder) -> Charset {
        Charset { decoder, is_named: false }
    }

    /// The file's text with `\n` line ends, up to a Ctrl-Z. A file that is valid Unicode is read
    /// as such; `None` if it is no text in this character set either.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let decoded = self.read(bytes);
        decoded.misfit.is_none().then_some(decoded.text)
    }

    /// As [`decode`](Self::decode), with U+FFFD or the like for what is no text.
    pub fn decode_lossily(self, bytes: &[u8]) -> String {
        self.read(bytes).text
    }

    /// As [`decode`](Self::decode), but it says where and why a file is refused.
    pub(crate) fn read(self, bytes: &[u8]) -> Decoded {
        let unicode = self.unicode(bytes, true);
        let (decoder, mark) = unicode.map_or((self.decoder, 0), |it| (Decoder::Web(it.0), it.1));
        let (text, has_gaps) = decoder.decode(&bytes[mark..]);
        self.judge(&text, has_gaps, unicode.map(|it| it.0))
    }

    /// As [`decode`](Self::decode), piece by piece, for input of any length. The first piece that
    /// is not ASCII decides whether the input is Unicode.
    pub fn pieces(self, mut input: impl Read) -> impl Iterator<Item = io::Result<String>> {
        const PIECE: usize = 64 << 10;
        let (mut bytes, mut text, mut lines, mut is_last) = (Vec::new(), String::new(), 0, false);
        let (mut decided, mut stream) = (None, None);
        let mut next = move || {
            if is_last {
                return Ok(None);
            }
            bytes.clear();
            is_last = input.by_ref().take(PIECE as u64).read_to_end(&mut bytes)? < PIECE;
            if decided.is_none() && !bytes.is_ascii() {
                // The piece may end inside its first such character.
                input.by_ref().take(3).read_to_end(&mut bytes)?;
                let unicode = self.unicode(&bytes, is_last).map(|it| it.0);
                if let Decoder::Web(web) = unicode.map_or(self.decoder, Decoder::Web) {
                    stream = Some(web.new_decoder_with_bom_removal());
                }
                decided = Some(unicode);
            }
            let has_gaps = match &mut stream {
                Some(stream) => {
                    text.reserve(stream.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
                    stream.decode_to_string(&bytes, &mut text, is_last).2
                }
                None => {
                    let (decoded, has_gaps) = self.decoder.decode(&bytes);
                    text.push_str(&decoded);
                    has_gaps
                }
            };
            // A `\r` waits for the `\n` that may follow.
            let end = text.len() - usize::from(text.ends_with('\r') && !is_last);
            let piece = self.judge(&text[..end], has_gaps, decided.flatten());
            if let Some(Misfit { at, cause, hint }) = piece.misfit {
                let line = lines + at.line as usize;
                return Err(io::Error::other(format!("line {line}: {cause}; {hint}")));
            }
            text.drain(..end);
            lines += piece.text.bytes().filter(|&byte| byte == b'\n').count();
            Ok(Some(piece.text).filter(|text| !(is_last && text.is_empty())))
        };
        std::iter::from_fn(move || next().transpose())
    }

    /// The form of Unicode that a text begins in, if any, and the length of its byte order mark.
    fn unicode(self, bytes: &[u8], is_whole: bool) -> Option<(&'static Encoding, usize)> {
        let is_valid =
            || str::from_utf8(bytes).err().is_none_or(|it| !is_whole && it.error_len().is_none());
        let is_utf8 = || is_valid() || !self.is_named && is_mixed(bytes);
        Encoding::for_bom(bytes).or_else(|| is_utf8().then_some((UTF_8, 0)))
    }

    /// Looks for the first misfit in what a decoder gave.
    fn judge(self, text: &str, has_gaps: bool, unicode: Option<&'static Encoding>) -> Decoded {
        let assumed = (unicode.is_none() && !self.is_named).then_some(self);
        let gap = has_gaps.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
        let misfit = gap.or_else(|| assumed.and_then(|_| text.find(is_unassigned))).map(|offset| {
            let (cause, hint) = match unicode {
                Some(unicode) => (
                    format!("the text is {}, but this character is not", unicode.name()),
                    "type the character again and save the file as UTF-8; \
                    or if it is in a legacy set throughout, name that with --encoding",
                ),
                None => {
                    (format!("this is neither Unicode nor text in {}", self.name()), self.hint())
                }
            };
            Misfit { at: past(Span::new(0, 1, 1), &plain_lines(&text[..offset])), cause, hint }
        });
        Decoded { text: plain_lines(text), assumed, misfit }
    }

    /// The way out for a file that is not in this character set.
    fn hint(self) -> &'static str {
        match self.decoder {
            Decoder::Latin1 => {
                "for a file from DOS, add --encoding cp850; for one from Windows, \
                --encoding windows-1252; or save it as UTF-8"
            }
            _ if self == Charset::WESTERN => {
                "for a file from DOS, add --encoding cp850; or save it as UTF-8"
            }
            _ => "save it as UTF-8, or name its character set with --encoding",
        }
    }

    /// Its usual name.
    pub(crate) fn name(self) -> &'static str {
        match self.decoder {
            Decoder::Dos437 => "cp437",
            Decoder::Dos850 => "cp850",
            Decoder::Latin1 => "ISO-8859-1",
            Decoder::Web(web) => web.name(),
        }
    }
}

impl Decoder {
    /// The text, and whether U+FFFD stands in it for bytes that fit no character.
    fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        match self {
            Decoder::Dos437 => (yore::code_pages::CP437.decode(bytes), false),
            Decoder::Dos850 => (yore::code_pages::CP850.decode(bytes), false),
            Decoder::Latin1 => (encoding_rs::mem::decode_latin1(bytes), false),
            Decoder::Web(web) => web.decode_without_bom_handling(bytes),
        }
    }
}

/// Whether a file is UTF-8 to which a legacy editor added something, so that no one set reads it.
///
/// In legacy text a run of non-ASCII bytes is valid UTF-8 only by chance, so those are a minority,
/// and no word there has the two signs that an accented letter is in UTF-8.
fn is_mixed(bytes: &[u8]) -> bool {
    let is_accented = |it: &[u8]| matches!(it, [b'a'..=b'z', 0xc3, 0x9f..=0xbf]);
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    2 * runs().filter(|run| str::from_utf8(run).is_ok()).count() >= runs().count()
        || bytes.windows(3).any(is_accented)
}

/// Decoders give these controls and private characters for bytes that their set has no text for.
fn is_unassigned(character: char) -> bool {
    matches!(character, '\u{80}'..='\u{9f}' | '\u{e000}'..='\u{f8ff}')
}

/// The line of the first byte that is not UTF-8.
pub(crate) fn first_legacy_line(bytes: &[u8]) -> usize {
    plain_lines(bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())).split('\n').count()
}

fn plain_lines(text: &str) -> String {
    // Old editors fill the last block of a file with Ctrl-Z.
    let body = text.trim_end_matches(['\n', '\r', '\0', '\x1a']).len();
    let text = &text[..text[body..].find('\x1a').map_or(text.len(), |end| body + end)];
    match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.to_owned(),
    }
}

/// A name that is no character set's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("try cp850, cp437, windows-1252, shift_jis or euc-jp")]
pub struct UnknownCharset;

impl FromStr for Charset {
    type Err = UnknownCharset;

    fn from_str(name: &str) -> Result<Self, UnknownCharset> {
        let decoder = match name.to_ascii_lowercase().as_str() {
            "cp437" | "ibm437" | "437" => Decoder::Dos437,
            "cp850" | "ibm850" | "850" => Decoder::Dos850,
            "cp932" => Decoder::Web(SHIFT_JIS),
            "latin-1" => Decoder::Web(WINDOWS_1252),
            label => Encoding::for_label_no_replacement(label.as_bytes())
                .map(Decoder::Web)
                .ok_or(UnknownCharset)?,
        };
        Ok(Charset { decoder, is_named: true })
    }
}
