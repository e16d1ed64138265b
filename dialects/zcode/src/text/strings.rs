//! Strings, which pack three Z-characters into each word (sections 3.2 to 3.7).

use arrayvec::ArrayVec;

use super::characters::{ESCAPE, Zscii};
use crate::memory::Memory;
use crate::story_file::{StoryFile, Version, header};
use crate::trap::Trap;

/// No story's text has more words, so a string that has is an abbreviation repeated without end.
const MOST_WORDS: usize = 1 << 18;
const PADDING: u8 = 5;

/// What the next Z-character means.
#[derive(Clone, Copy)]
enum Due {
    /// A letter of the alphabet that begins at this place.
    Letter(usize),
    Abbreviation(u16),
    HighBits,
    LowBits(u16),
}

/// Appends the string at this address. Returns how many words that took.
pub fn decode(memory: &Memory, address: u32, out: &mut Vec<Zscii>) -> Result<usize, Trap> {
    decode_at_most(memory, address, MOST_WORDS, out)
}

/// The same for a string of at most so many words, with those of its abbreviations.
pub fn decode_at_most(
    memory: &Memory,
    address: u32,
    words: usize,
    out: &mut Vec<Zscii>,
) -> Result<usize, Trap> {
    let mut left = words;
    expand(memory, address, true, &mut left, out)?;
    Ok(words - left)
}

fn expand(
    memory: &Memory,
    address: u32,
    may_abbreviate: bool,
    words_left: &mut usize,
    out: &mut Vec<Zscii>,
) -> Result<(), Trap> {
    let story = memory.story();
    let mut due = Due::Letter(0);
    for &word in memory.from(address).as_chunks().0 {
        let word = u16::from_be_bytes(word);
        *words_left = words_left.checked_sub(1).ok_or(Trap::EndlessString)?;
        for code in [word >> 10 & 31, word >> 5 & 31, word & 31] {
            match (std::mem::replace(&mut due, Due::Letter(0)), code) {
                (Due::Letter(ESCAPE), 6) => due = Due::HighBits,
                (Due::Letter(first), 6..) => {
                    out.push(story.characters.alphabets[first + usize::from(code) - 6]);
                }
                (Due::Letter(_), 0) => out.push(b' '),
                (Due::Letter(_), 1..=3) => due = Due::Abbreviation(32 * (code - 1)),
                (Due::Letter(_), _) => due = Due::Letter(26 * (usize::from(code) - 3)),
                (Due::Abbreviation(first), _) if may_abbreviate => {
                    let entry = story.word(header::ABBREVIATIONS).wrapping_add(2 * (first + code));
                    expand(memory, 2 * u32::from(memory.word(entry)), false, words_left, out)?;
                }
                (Due::Abbreviation(_), _) => {}
                (Due::HighBits, _) => due = Due::LowBits(code << 5),
                (Due::LowBits(high), _) => out.push((high | code).try_into().unwrap_or(b'?')),
            }
        }
        if word >= 0x8000 {
            return Ok(());
        }
    }
    Err(Trap::EndlessString)
}

/// A word as the dictionary holds it: cut or padded to six Z-characters in version 3, later nine.
pub fn encode(story: &StoryFile, word: &[Zscii]) -> ArrayVec<u8, 6> {
    let mut codes = ArrayVec::<u8, 9>::new();
    for &character in word.iter().take(codes.capacity()) {
        let is_it = |&(place, &own): &(usize, &Zscii)| own == character && place != ESCAPE;
        let place = story.characters.alphabets.iter().enumerate().find(is_it).map(|it| it.0 as u8);
        let spelling: &[u8] = match place {
            _ if character == b' ' => &[0],
            Some(place @ ..26) => &[place + 6],
            Some(place) => &[3 + place / 26, place % 26 + 6],
            None => &[5, 6, character >> 5, character & 31],
        };
        codes.extend(spelling.iter().copied().take(codes.remaining_capacity()));
    }
    let code = |index: usize| u16::from(codes.get(index).copied().unwrap_or(PADDING));
    let length = if story.version == Version::V3 { 2 } else { 3 };
    let word = |index: usize| {
        let end = if index + 1 == length { 0x8000 } else { 0 };
        (end | code(3 * index) << 10 | code(3 * index + 1) << 5 | code(3 * index + 2)).to_be_bytes()
    };
    (0..length).flat_map(word).collect()
}
