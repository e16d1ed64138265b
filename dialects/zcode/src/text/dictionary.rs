//! Looking words up, and splitting a line into them (section 13).

use super::{Zscii, encode};
use crate::memory::Memory;
use crate::story_file::{Version, header};
use crate::trap::Trap;

/// A dictionary's header. A story may have several, and may change those in dynamic memory.
#[derive(Clone, Copy)]
pub struct Dictionary {
    address: u16,
    entries: u16,
    entry_bytes: u16,
    /// Negative if they are not sorted.
    count: i16,
}

impl Dictionary {
    /// The one at this address, or with 0 the story's own.
    pub fn at(memory: &Memory, address: u16) -> Dictionary {
        let address = if address == 0 { memory.story().word(header::DICTIONARY) } else { address };
        let sizes = address.wrapping_add(1 + u16::from(memory.byte(address)));
        let (entry_bytes, count) = (memory.byte(sizes).into(), memory.word(sizes.wrapping_add(1)));
        Dictionary { address, entries: sizes.wrapping_add(3), entry_bytes, count: count as i16 }
    }

    /// How many entries it may take to find a word.
    pub fn longest_search(self) -> u16 {
        if self.count < 0 { self.count.unsigned_abs() } else { 16 }
    }

    /// The address of a word's entry.
    pub fn find(self, memory: &Memory, word: &[Zscii]) -> Option<u16> {
        let wanted = encode(memory.story(), word);
        let entry = |index: u16| self.entries.wrapping_add(index.wrapping_mul(self.entry_bytes));
        let compare = |index| memory.bytes(entry(index), wanted.len()).iter().cmp(&wanted);
        let mut range = 0..self.count.unsigned_abs();
        if self.count < 0 {
            return range.find(|&index| compare(index).is_eq()).map(entry);
        }
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match compare(middle) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Greater => range.end = middle,
                std::cmp::Ordering::Equal => return Some(entry(middle)),
            }
        }
        None
    }

    /// Fills the parse buffer with the words of the text buffer, and returns their number.
    /// With `keeps_unknown`, the places of words that it lacks are left as they are.
    pub fn tokenise(
        self,
        memory: &mut Memory,
        text: u16,
        parse: u16,
        keeps_unknown: bool,
    ) -> Result<u8, Trap> {
        let (mut position, line) = if memory.story().version >= Version::V5 {
            (2, memory.bytes(text.wrapping_add(2), memory.byte(text.wrapping_add(1)).into()))
        } else {
            let room = memory.bytes(text.wrapping_add(1), memory.byte(text).into());
            (1, room.split(|&byte| byte == 0).next().unwrap_or_default())
        };
        let separators =
            memory.bytes(self.address.wrapping_add(1), memory.byte(self.address).into());
        let is_letter = |code: &Zscii| *code != b' ' && !separators.contains(code);
        let mut found = Vec::new();
        for word in line.chunk_by(|left, right| is_letter(left) && is_letter(right)) {
            if word != b" " && found.len() < memory.byte(parse).into() {
                found.push((self.find(memory, word), word.len() as u8, position as u8));
            }
            position += word.len();
        }
        memory.set_byte(parse.wrapping_add(1), found.len() as u8)?;
        for (index, &(entry, length, position)) in (0..).zip(&found) {
            if entry.is_some() || !keeps_unknown {
                let [high, low] = entry.unwrap_or(0).to_be_bytes();
                memory
                    .set_bytes(parse.wrapping_add(2 + 4 * index), &[high, low, length, position])?;
            }
        }
        Ok(found.len() as u8)
    }
}
