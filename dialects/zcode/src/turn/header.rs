//! What the interpreter tells a story about itself (section 11).

use super::Turn;
use crate::screen::USUAL_COLOURS;
use crate::story_file::{Version, header};

/// The DECSystem-20, with which *Beyond Zork* keeps to plain characters.
const INTERPRETER: [u8; 2] = [1, b'K'];
const STANDARD: [u8; 2] = [1, 1];
/// The numbers of black and white.
const COLOURS: [u8; 2] = [2, 9];

/// The bits of Flags 1 that the interpreter answers, and its answers. In version 3: no status
/// line, a split screen, and a font of variable width.
const OFFERS_OF_3: (u8, u8) = (0b0111_0000, 0b0010_0000);
/// Later: colours, bold, italic, fixed width and timed input. The other bits are version 6's, and
/// Inform's libraries keep one of them for a status line with a clock.
const OFFERS_OF_4: (u8, u8) = (0b1001_1101, 0b1001_1100);
const OFFERS_OF_5: (u8, u8) = (0b1001_1101, 0b1001_1101);
/// Flags 2: the wishes for pictures, a mouse and sound.
const REFUSED: u8 = 0b1010_1000;

impl Turn<'_> {
    pub(super) fn write_header(&mut self) {
        let memory = &mut self.processor.memory;
        let version = memory.story().version;
        let (asked, offered) = match version {
            Version::V3 => OFFERS_OF_3,
            Version::V4 => OFFERS_OF_4,
            _ => OFFERS_OF_5,
        };
        let (columns, rows) = (self.state.devices.screen.columns, self.state.devices.screen.rows);
        let flags_1 = memory.byte(header::FLAGS_1) & !asked | offered;
        let flags_2 = memory.byte(header::FLAGS_2) & !REFUSED;
        let fields: [(Version, u16, &[u8]); 7] = [
            (Version::V3, header::FLAGS_1, &[flags_1]),
            (Version::V3, header::STANDARD, &STANDARD),
            (Version::V4, header::INTERPRETER, &INTERPRETER),
            (Version::V4, header::SCREEN, &[rows, columns]),
            (Version::V5, header::FLAGS_2, &[flags_2]),
            (Version::V5, header::SCREEN_UNITS, &[0, columns, 0, rows, 1, 1]),
            (Version::V5, header::COLOURS, &COLOURS),
        ];
        // The header is always dynamic. An extension that is not stays as it is.
        for (_, address, bytes) in fields.into_iter().filter(|&(since, ..)| version >= since) {
            _ = memory.set_bytes(address, bytes);
        }
        let extension = memory.story().word(header::EXTENSION);
        let length =
            if version >= Version::V5 && extension != 0 { memory.word(extension) } else { 0 };
        // Flags 3, which has only a wish for transparency, and the default colours.
        for (index, value) in (4..=length).zip([0, USUAL_COLOURS.0.bits(), USUAL_COLOURS.1.bits()])
        {
            _ = memory.set_word(extension.wrapping_add(2 * index), value);
        }
    }

    pub(super) fn flags(&self) -> u8 {
        self.processor.memory.byte(header::FLAGS_2)
    }

    /// Sets some bits of Flags 2 as they are in `flags`.
    pub(super) fn set_flags(&mut self, bits: u8, flags: u8) {
        let flags = self.flags() & !bits | flags & bits;
        _ = self.processor.memory.set_byte(header::FLAGS_2, flags);
    }
}
