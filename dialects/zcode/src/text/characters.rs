//! ZSCII, and a story's own alphabets and extra characters (sections 3.5 and 3.8).

use koine_core::Keypress;
use unicode_normalization::UnicodeNormalization;

use crate::story_file::{Version, header, word_at};

/// A character as a story holds it. The codes above 255 are undefined.
pub type Zscii = u8;

pub const NEWLINE: Zscii = 13;
const FIRST_EXTRA: Zscii = 155;
const MOST_EXTRAS: usize = 97;
const USUAL_EXTRAS: &str = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿";
const USUAL_ALPHABETS: &[u8; 78] =
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ \r0123456789.,!?_#'\"/\\-:()";
/// The place in the alphabets that begins a ZSCII code of ten bits. A new line always follows it.
pub const ESCAPE: usize = 52;

pub struct Characters {
    /// Three of 26 letters each.
    pub alphabets: [Zscii; 78],
    extras: Vec<char>,
}

impl Characters {
    pub fn of(story: &[u8], version: Version) -> Characters {
        let pointer = |at: usize| {
            Some(usize::from(word_at(story, at))).filter(|&it| it != 0 && version >= Version::V5)
        };
        let own = pointer(header::ALPHABETS.into()).and_then(|at| story.get(at..)?.first_chunk());
        let mut alphabets = *own.unwrap_or(USUAL_ALPHABETS);
        alphabets[ESCAPE + 1] = NEWLINE;
        let extension = pointer(header::EXTENSION.into()).filter(|&at| word_at(story, at) >= 3);
        let extras = match extension.and_then(|at| pointer(at + 6)) {
            Some(table) => (0..usize::from(word_at(story, table) >> 8).min(MOST_EXTRAS))
                .map(|index| Characters::printable(word_at(story, table + 1 + 2 * index)))
                .collect(),
            None => USUAL_EXTRAS.chars().collect(),
        };
        Characters { alphabets, extras }
    }

    /// A code point as it is shown.
    pub fn printable(code: u16) -> char {
        char::from_u32(code.into()).filter(|it| !it.is_control()).unwrap_or('?')
    }

    /// What a code prints, if anything.
    #[inline]
    pub fn unicode(&self, code: Zscii) -> Option<char> {
        match code {
            b' '..=b'~' => Some(code.into()),
            NEWLINE => Some('\n'),
            // A tab and a space between sentences, which some games print in any version.
            9 | 11 => Some(' '),
            ..b' ' => None,
            _ => {
                let extra =
                    code.checked_sub(FIRST_EXTRA).and_then(|it| self.extras.get(it as usize));
                Some(extra.copied().unwrap_or('?'))
            }
        }
    }

    pub fn text(&self, codes: &[Zscii]) -> String {
        codes.iter().filter_map(|&code| self.unicode(code)).collect()
    }

    pub fn zscii(&self, character: char) -> Option<Zscii> {
        match character {
            ' '..='~' => Some(character as Zscii),
            _ => Some(self.extras.iter().position(|&it| it == character)? as Zscii + FIRST_EXTRA),
        }
    }

    /// The code for a character from a keyboard, where phones put typographic marks.
    fn typed(&self, character: char) -> Option<Zscii> {
        self.zscii(character).or(match character {
            '‘' | '’' | '‚' => Some(b'\''),
            '“' | '”' | '„' => Some(b'"'),
            '–' | '—' => Some(b'-'),
            _ => character.is_whitespace().then_some(b' '),
        })
    }

    /// A line as `read` stores it: in lower case, and with `?` for what ZSCII lacks.
    pub fn line(&self, line: &str) -> Vec<Zscii> {
        if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return line.as_bytes().to_ascii_lowercase();
        }
        let code =
            |it: char| it.to_lowercase().next().and_then(|it| self.typed(it)).or(self.typed(it));
        line.nfc().map(|it| code(it).unwrap_or(b'?')).collect()
    }

    pub fn key(&self, key: Keypress) -> Zscii {
        match key {
            Keypress::Character(character) => self.typed(character).unwrap_or(b'?'),
            Keypress::Delete => 8,
            Keypress::Enter => NEWLINE,
            Keypress::Escape => 27,
            Keypress::Up => 129,
            Keypress::Down => 130,
            Keypress::Left => 131,
            Keypress::Right => 132,
            Keypress::Function(number) => 132 + number.clamp(1, 12),
        }
    }
}
