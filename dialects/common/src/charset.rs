//! Turning a file's bytes into text.
//!
//! A file is Unicode, or else in the one character set that its dialect or the user names. A file
//! with bytes that are no text in that set is refused; no other set is tried.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1252};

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
    pub line: u32,
    pub column: u32,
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
        let is_utf8 = || str::from_utf8(bytes).is_ok() || !self.is_named && is_mixed(bytes);
        let unicode = Encoding::for_bom(bytes).or_else(|| is_utf8().then_some((UTF_8, 0)));
        let (decoder, mark) = unicode.map_or((self.decoder, 0), |it| (Decoder::Web(it.0), it.1));
        let assumed = (unicode.is_none() && !self.is_named).then_some(self);
        let (text, has_gaps) = decoder.decode(&bytes[mark..]);
        let gap = has_gaps.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
        let misfit = gap.or_else(|| assumed.and_then(|_| text.find(is_unassigned))).map(|offset| {
            let before = plain_lines(&text[..offset]);
            let (cause, hint) = match unicode {
                Some((unicode, _)) => (
                    format!("the text is {}, but this character is not", unicode.name()),
                    "type the character again and save the file as UTF-8; \
                    or if it is in a legacy set throughout, name that with --encoding",
                ),
                None => {
                    (format!("this is neither Unicode nor text in {}", self.name()), self.hint())
                }
            };
            let line = before.split('\n').count() as u32;
            let column = before.chars().rev().take_while(|&c| c != '\n').count() as u32 + 1;
            Misfit { line, column, cause, hint }
        });
        Decoded { text: plain_lines(&text), assumed, misfit }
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
    pub fn name(self) -> &'static str {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let files: [&[u8]; 6] = [
            "più\nlà\n".as_bytes(),
            "\u{feff}più\r\nlà\r\n".as_bytes(),
            b"pi\x97\r\nl\x85\r\n\x1a",
            b"pi\x97\r\nl\x85\r\n\x1a\x1a\x1a\0\0",
            b"pi\x97\rl\x85\r",
            b"\xff\xfep\0i\0\xf9\0\n\0l\0\xe0\0\n\0",
        ];
        for bytes in files {
            assert_eq!(Charset::DOS.decode(bytes).as_deref(), Some("più\nlà\n"));
        }
    }

    fn refusal(charset: Charset, bytes: &[u8]) -> Option<(u32, u32)> {
        charset.read(bytes).misfit.map(|misfit| (misfit.line, misfit.column))
    }

    #[test]
    fn bytes_that_are_no_text_in_the_set_are_refused_where_they_stand() {
        assert_eq!(refusal(Charset::JAPANESE, b"a\r\nb\x81"), Some((2, 2)));
        assert_eq!(refusal(Charset::JAPANESE, b"Sch\xf6n"), Some((1, 4)));
        assert_eq!(refusal(Charset::LATIN_1, b"a\rSch\x94n"), Some((2, 4)));
        assert_eq!(refusal(Charset::WESTERN, b"gr\x81n"), Some((1, 3)));
        assert_eq!(refusal(Charset::DOS, b"\xef\xbb\xbfa\n\xe9"), Some((2, 1)));
    }

    #[test]
    fn a_stray_byte_in_utf8_is_refused_where_it_stands() {
        for charset in [Charset::DOS, Charset::LATIN_1, Charset::WESTERN, Charset::JAPANESE] {
            for text in ["caffè", "it’s", "はる の ひ", "春夏", "Привет", "♥"] {
                let bytes = [text.as_bytes(), b"\n| \xe9s\n"].concat();
                assert_eq!(refusal(charset, &bytes), Some((2, 3)), "{text} in {charset:?}");
            }
        }
        assert_eq!(refusal(Charset::DOS, b"Lui \xc3\xa8 qui | perch\xe9"), Some((1, 18)));
        assert_eq!(refusal(Charset::DOS, b"caff\xc3\xa8 | perch\xe9 cos\xec"), Some((1, 14)));
    }

    #[test]
    fn legacy_text_may_hold_valid_utf8_by_chance() {
        for (charset, text) in [
            (Charset::WESTERN, "Gruß… schön für dich"),
            (Charset::WESTERN, "AMANHÃ… não é verão"),
            (Charset::JAPANESE, "ﾃｷ ｶﾞ ｲﾙ"),
        ] {
            let Decoder::Web(web) = charset.decoder else { unreachable!() };
            assert_eq!(charset.decode(&web.encode(text).0).as_deref(), Some(text));
        }
        let text = "╔═╗ ═╝ più 3 m³ 8÷2 Ónice";
        let bytes = yore::code_pages::CP850.encode(text).unwrap();
        assert_eq!(Charset::DOS.decode(&bytes).as_deref(), Some(text));
    }

    #[test]
    fn a_set_that_the_user_names_is_believed() {
        let named: Charset = "windows-1252".parse().unwrap();
        assert_eq!(named.decode(b"\xc3\xa8 \xe9").as_deref(), Some("Ã¨ é"));
    }
}
