//! A story file, and what its header says (section 11).

use std::hash::Hasher;
use std::sync::OnceLock;

use crate::text::Characters;

/// Where the header keeps its fields.
pub mod header {
    pub const FLAGS_1: u16 = 0x01;
    pub const RELEASE: u16 = 0x02;
    pub const START: u16 = 0x06;
    pub const DICTIONARY: u16 = 0x08;
    pub const OBJECTS: u16 = 0x0a;
    pub const GLOBALS: u16 = 0x0c;
    pub const STATIC_BASE: u16 = 0x0e;
    /// The low byte of Flags 2.
    pub const FLAGS_2: u16 = 0x11;
    pub const SERIAL: u16 = 0x12;
    pub const ABBREVIATIONS: u16 = 0x18;
    pub const LENGTH: u16 = 0x1a;
    pub const CHECKSUM: u16 = 0x1c;
    pub const INTERPRETER: u16 = 0x1e;
    pub const SCREEN: u16 = 0x20;
    pub const SCREEN_UNITS: u16 = 0x22;
    pub const ROUTINE_OFFSET: u16 = 0x28;
    pub const STRING_OFFSET: u16 = 0x2a;
    pub const COLOURS: u16 = 0x2c;
    pub const TERMINATORS: u16 = 0x2e;
    pub const STANDARD: u16 = 0x32;
    pub const ALPHABETS: u16 = 0x34;
    pub const EXTENSION: u16 = 0x36;
    pub const SIZE: u16 = 0x40;

    /// The bits of Flags 2 that a story sets, and that outlast a restart or a restore.
    pub const TRANSCRIPT_BIT: u8 = 1;
    pub const FIXED_WIDTH_BIT: u8 = 2;
}

/// No address reaches further, not even with the offsets of version 7.
const LONGEST: usize = 1 << 20;

/// The versions that run. 7 and 8 differ from 5 only in their packed addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V3,
    V4,
    V5,
    V7,
    V8,
}

/// Why a file cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadStory {
    /// It is another kind of file.
    #[error("this is no Z-code: it lacks the header")]
    NoHeader,
    /// It is for Inform's other virtual machine.
    #[error("this is a Glulx game, and Koine runs only Z-code")]
    Glulx,
    /// It is of version 1, 2 or 6.
    #[error("this is Z-code of version {0}, and Koine runs versions 3, 4, 5, 7 and 8")]
    Version(u8),
    /// It is shorter than its header says.
    #[error("the file is cut short: it has {found} bytes of {expected}")]
    CutShort {
        /// Its length.
        found: usize,
        /// What the header says.
        expected: usize,
    },
    /// An address in its header leads nowhere.
    #[error("the file is damaged: its header puts {part} at {address:#x}")]
    Misplaced {
        /// What should be there.
        part: &'static str,
        /// The address.
        address: u16,
    },
}

/// What a saved game names its story by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release {
    pub number: u16,
    pub serial: [u8; 6],
    pub checksum: u16,
}

/// A story as it was compiled. Its header is whole, and the addresses in it lie within the file.
pub struct StoryFile {
    pub bytes: Vec<u8>,
    pub version: Version,
    pub characters: Characters,
    fingerprint: OnceLock<u64>,
}

impl StoryFile {
    pub fn new(mut bytes: Vec<u8>) -> Result<StoryFile, BadStory> {
        let version = match bytes[..] {
            [b'G', b'l', b'u', b'l', ..] => return Err(BadStory::Glulx),
            _ if bytes.len() < header::SIZE.into() => return Err(BadStory::NoHeader),
            [3, ..] => Version::V3,
            [4, ..] => Version::V4,
            [5, ..] => Version::V5,
            [7, ..] => Version::V7,
            [8, ..] => Version::V8,
            [other @ (1 | 2 | 6), ..] => return Err(BadStory::Version(other)),
            _ => return Err(BadStory::NoHeader),
        };
        bytes.truncate(LONGEST);
        let story = StoryFile {
            characters: Characters::of(&bytes, version),
            bytes,
            version,
            fingerprint: OnceLock::new(),
        };
        let (found, expected) = (story.bytes.len(), story.length());
        if found < expected {
            return Err(BadStory::CutShort { found, expected });
        }
        let parts = [
            ("static memory", header::STATIC_BASE, found),
            ("the global variables", header::GLOBALS, story.static_base().into()),
            ("the first instruction", header::START, found - 1),
        ];
        for (part, field, last) in parts {
            let address = story.word(field);
            if address < header::SIZE || usize::from(address) > last {
                return Err(BadStory::Misplaced { part, address });
            }
        }
        Ok(story)
    }

    /// A word of the file, which for the header is as it was compiled.
    pub fn word(&self, address: u16) -> u16 {
        word_at(&self.bytes, address.into())
    }

    /// The first address that cannot be written.
    pub fn static_base(&self) -> u16 {
        self.word(header::STATIC_BASE)
    }

    /// The dynamic memory of a new game.
    pub fn dynamic(&self) -> &[u8] {
        &self.bytes[..self.static_base().into()]
    }

    /// What the header says. Early stories say 0.
    fn length(&self) -> usize {
        let unit = if self.version == Version::V7 { 8 } else { self.packing() };
        usize::from(self.word(header::LENGTH)) * unit as usize
    }

    fn packing(&self) -> u32 {
        match self.version {
            Version::V3 => 2,
            Version::V4 | Version::V5 | Version::V7 => 4,
            Version::V8 => 8,
        }
    }

    fn unpack(&self, packed: u16, offset: u16) -> u32 {
        let offset = if self.version == Version::V7 { self.word(offset) } else { 0 };
        u32::from(packed) * self.packing() + u32::from(offset) * 8
    }

    pub fn routine_address(&self, packed: u16) -> u32 {
        self.unpack(packed, header::ROUTINE_OFFSET)
    }

    pub fn string_address(&self, packed: u16) -> u32 {
        self.unpack(packed, header::STRING_OFFSET)
    }

    /// Whether the checksum is right.
    pub fn is_intact(&self) -> bool {
        let summed = self.bytes.get(header::SIZE.into()..self.length()).unwrap_or_default();
        let sum = summed.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
        sum == self.word(header::CHECKSUM)
    }

    /// Stands for the whole file but its serial number, which Inform changes every day. Saves hold it.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let mut hasher = fnv::FnvHasher::default();
            hasher.write(&self.bytes[..header::SERIAL.into()]);
            hasher.write(&self.bytes[header::ABBREVIATIONS.into()..]);
            hasher.finish()
        })
    }

    pub fn release(&self) -> Release {
        let serial = std::array::from_fn(|index| self.bytes[usize::from(header::SERIAL) + index]);
        Release {
            number: self.word(header::RELEASE),
            serial,
            checksum: self.word(header::CHECKSUM),
        }
    }
}

/// 0 past the end.
pub fn word_at(bytes: &[u8], address: usize) -> u16 {
    bytes.get(address..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u16::from_be_bytes(word))
}
