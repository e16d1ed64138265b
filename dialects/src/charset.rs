//! Turning a file's bytes into text.

use std::str::FromStr;

use encoding_rs::Encoding;

/// The character set of a file that is not Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(Decoder);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Decoder {
    Dos437,
    Dos850,
    Web(&'static Encoding),
}

impl Charset {
    /// DOS code page 850.
    pub const DOS: Charset = Charset(Decoder::Dos850);
    /// Windows-1252, which holds all the letters of ISO-8859-1.
    pub const WESTERN: Charset = Charset(Decoder::Web(encoding_rs::WINDOWS_1252));
    /// Shift_JIS.
    pub const JAPANESE: Charset = Charset(Decoder::Web(encoding_rs::SHIFT_JIS));

    /// The file's text with `\n` line ends, up to a Ctrl-Z. A file that is valid Unicode is read
    /// as such; `None` if it is not valid in this character set either.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let (unicode, mark) = Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
        let text = match unicode.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        {
            Some(text) => text,
            None if mark > 0 => return None,
            None => match self.0 {
                Decoder::Dos437 => yore::code_pages::CP437.decode(bytes),
                Decoder::Dos850 => yore::code_pages::CP850.decode(bytes),
                Decoder::Web(web) => {
                    web.decode_without_bom_handling_and_without_replacement(bytes)?
                }
            },
        };
        // Old editors fill the last block of a file with Ctrl-Z.
        let body = text.trim_end_matches(['\n', '\r', '\0', '\x1a']).len();
        let text = &text[..text[body..].find('\x1a').map_or(text.len(), |end| body + end)];
        if !text.contains('\r') {
            return Some(text.to_owned());
        }
        Some(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Whether [`decode`](Self::decode) has no need of a character set for these bytes.
    pub(crate) fn is_unicode(bytes: &[u8]) -> bool {
        Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok()
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        match self.0 {
            Decoder::Dos437 => "cp437",
            Decoder::Dos850 => "cp850",
            Decoder::Web(web) => web.name(),
        }
    }
}

impl FromStr for Charset {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "cp437" | "ibm437" | "437" => Ok(Charset(Decoder::Dos437)),
            "cp850" | "ibm850" | "850" => Ok(Charset::DOS),
            "cp932" => Ok(Charset::JAPANESE),
            "latin-1" => Ok(Charset::WESTERN),
            label => Encoding::for_label_no_replacement(label.as_bytes())
                .map(|web| Charset(Decoder::Web(web)))
                .ok_or_else(|| "try cp850, cp437, windows-1252, shift_jis or euc-jp".into()),
        }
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

    #[test]
    fn bytes_that_fit_no_character_are_refused() {
        assert_eq!(Charset::JAPANESE.decode(b"a\x81"), None);
    }
}
