//! The games that undo can go back to.

use std::collections::VecDeque;

use super::game::Game;

const MOST_LEVELS: usize = 1000;
/// The oldest levels go when they weigh more than this in all, as with a huge story.
const MOST_BYTES: usize = 6 << 20;
/// So many stay whatever they weigh, up to the next limit.
const FEWEST_LEVELS: usize = 20;
const MOST_BYTES_OF_FEWEST: usize = 48 << 20;

#[derive(Default)]
pub(super) struct History {
    /// The latest last, each with its weight.
    levels: VecDeque<(Game, usize)>,
    bytes: usize,
}

impl History {
    pub(super) fn push(&mut self, game: Game) {
        // The boundary is a second copy of the world.
        let weight = size_of::<Game>() + 2 * game.state.world.weight() + game.frame.weight();
        self.bytes += weight;
        self.levels.push_back((game, weight));
        while self.is_too_long() {
            self.bytes -= self.levels.pop_front().map_or(0, |(_, weight)| weight);
        }
    }

    fn is_too_long(&self) -> bool {
        match self.levels.len() {
            0 | 1 => false,
            2..=FEWEST_LEVELS => self.bytes > MOST_BYTES_OF_FEWEST,
            levels => levels > MOST_LEVELS || self.bytes > MOST_BYTES,
        }
    }

    pub(super) fn pop(&mut self) -> Option<Game> {
        let (game, weight) = self.levels.pop_back()?;
        self.bytes -= weight;
        Some(game)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }
}
