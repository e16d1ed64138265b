//! Random numbers whose whole state can be saved.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};

/// A ChaCha8 stream, as its seed and how many numbers have been drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dice {
    pub(crate) seed: u64,
    pub(crate) position: u64,
}

impl Dice {
    /// The stream of this seed, from its beginning.
    pub fn new(seed: u64) -> Dice {
        Dice { seed, position: 0 }
    }

    /// The next number of the stream.
    pub fn draw(&mut self) -> u64 {
        let mut stream = ChaCha8Rng::seed_from_u64(self.seed);
        stream.set_word_pos(u128::from(self.position) * 2);
        self.position = self.position.wrapping_add(1);
        stream.next_u64()
    }

    /// A number below `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        Dice::face(self.draw(), sides)
    }

    /// The roll that a number of the stream stands for.
    pub(crate) fn face(drawn: u64, sides: u32) -> u32 {
        ((u128::from(drawn) * u128::from(sides)) >> 64) as u32
    }
}
