//! What a game holds besides its memory and its stack. Saves hold these names.

use std::collections::VecDeque;
use std::sync::Arc;

use koine_core::Dice;
use serde::{Deserialize, Serialize};

use crate::code::Continuation;
use crate::processor::Snapshot;
use crate::screen::Screen;

const MOST_UNDO_LEVELS: usize = 100;
const MOST_UNDO_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Devices {
    pub screen: Screen,
    /// Whether output stream 1 is off.
    pub is_muted: bool,
    /// Output stream 3: the tables that are being printed to, the current one last.
    pub tables: Vec<Table>,
    pub random: Random,
    /// `None` once the story has quit.
    pub wait: Option<Wait>,
    /// The inputs whose timed routines are running, the innermost last.
    pub interrupted: Vec<Wait>,
    /// What has been done about the story's wish for a transcript.
    #[serde(skip)]
    pub transcript: Transcript,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub address: u16,
    pub length: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Transcript {
    #[default]
    Off,
    /// The player is being asked for a file, before the input that the story waits for.
    Asking,
    On,
}

/// An instruction that waits for the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub input: Input,
    pub timer: Option<Timer>,
    pub then: Continuation,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// With the addresses of the two buffers.
    Line {
        text: u16,
        parse: u16,
    },
    Key,
    NameToSave,
    NameToRestore,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub tenths: u16,
    pub routine: u16,
}

/// The generator of section 2.4.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random {
    /// From the session's seed.
    dice: Dice,
    seeded: Option<Seeded>,
}

/// What the story's own seed has begun.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Seeded {
    /// Up to a small seed and round again, as the standard suggests for testing.
    Counting {
        next: u16,
        seed: u16,
    },
    Rolling(Dice),
}

impl Devices {
    pub fn asks_for_transcript(&self) -> bool {
        self.transcript == Transcript::Asking
    }

    pub fn new(seed: u64) -> Devices {
        Devices {
            screen: Screen::default(),
            is_muted: false,
            tables: Vec::new(),
            random: Random { dice: Dice::new(seed), seeded: None },
            wait: None,
            interrupted: Vec::new(),
            transcript: Transcript::Off,
        }
    }
}

impl Random {
    /// What the instruction `random` gives.
    pub fn draw(&mut self, range: i16) -> u16 {
        let size = range.unsigned_abs();
        self.seeded = match (range, &mut self.seeded) {
            (0, _) => None,
            (-999..0, _) => Some(Seeded::Counting { next: 0, seed: size }),
            (..0, _) => Some(Seeded::Rolling(Dice::new(size.into()))),
            (_, None) => return self.dice.roll(size.into()) as u16 + 1,
            (_, Some(Seeded::Rolling(dice))) => return dice.roll(size.into()) as u16 + 1,
            (_, Some(Seeded::Counting { next, seed })) => {
                let following = next.wrapping_add(1).checked_rem(*seed).unwrap_or(0);
                return std::mem::replace(next, following) % size + 1;
            }
        };
        0
    }
}

/// The story's own undo, the latest last. It is no part of a save.
#[derive(Clone, Default)]
pub struct Undo {
    levels: VecDeque<(Arc<Snapshot>, Continuation)>,
    bytes: usize,
}

impl Undo {
    pub fn push(&mut self, snapshot: Arc<Snapshot>, then: Continuation) {
        self.bytes += snapshot.weight;
        self.levels.push_back((snapshot, then));
        while self.levels.len() > MOST_UNDO_LEVELS || self.bytes > MOST_UNDO_BYTES {
            self.bytes -= self.levels.pop_front().map_or(self.bytes, |oldest| oldest.0.weight);
        }
    }

    /// How many bytes a copy takes, which shares the snapshots.
    pub fn weight(&self) -> usize {
        self.levels.len() * size_of::<(Arc<Snapshot>, Continuation)>()
    }

    pub fn pop(&mut self) -> Option<(Arc<Snapshot>, Continuation)> {
        self.levels.pop_back().inspect(|latest| self.bytes -= latest.0.weight)
    }
}
