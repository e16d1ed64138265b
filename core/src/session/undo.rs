//! What undo and a refused input go back to.
//!
//! Copying the game before each move would cost more than most moves do. So it is copied now and
//! then, and the inputs since are noted. The machine is deterministic: they lead to the same game.

use std::collections::VecDeque;

use super::game::Game;

/// At least so many moves can be taken back, within the limits on weight.
const LEVELS: usize = 1000;
/// The oldest stages go when they weigh more than this in all, as with a huge story.
const MOST_BYTES: usize = 6 << 20;
/// So many levels stay whatever they weigh, up to the next limit.
const FEWEST_LEVELS: usize = 20;
const MOST_BYTES_OF_FEWEST: usize = 48 << 20;
/// A stage takes about this many steps to play again, and each move counts for [`MOVE`] more.
const STAGE: u64 = 100_000;
const MOVE: u64 = 1000;

/// A copy of the game, and the moves that followed it. Only its last move may be unrepeatable.
pub(super) struct Stage {
    pub game: Game,
    /// The input of each move, one after another, and where each ends.
    inputs: String,
    ends: Vec<usize>,
    weight: usize,
}

impl Stage {
    pub(super) fn inputs(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.inputs[start..end])
    }
}

#[derive(Default)]
pub(super) struct History {
    /// The latest last.
    stages: VecDeque<Stage>,
    /// The work that the latest stage can still take.
    room: u64,
    levels: usize,
    bytes: usize,
}

impl History {
    /// Makes sure that the game as it is now can be had again.
    #[inline]
    pub(super) fn before_move(&mut self, game: &Game) {
        if self.room == 0 {
            // The boundary is a second copy of the world.
            let weight = size_of::<Stage>() + 2 * game.state.world.weight() + game.frame.weight();
            let (game, inputs, ends) = (game.clone(), String::new(), Vec::new());
            self.stages.push_back(Stage { game, inputs, ends, weight });
            (self.bytes, self.room) = (self.bytes + weight, STAGE);
        }
    }

    /// Notes a move, with the steps that it took if its input is sure to do the same again.
    pub(super) fn after_move(&mut self, input: &str, steps: Option<u64>) {
        let Some(stage) = self.stages.back_mut() else { return };
        stage.inputs.push_str(input);
        stage.ends.push(stage.inputs.len());
        stage.weight += input.len();
        (self.bytes, self.levels) = (self.bytes + input.len(), self.levels + 1);
        self.room = steps.map_or(0, |steps| self.room.saturating_sub(steps + MOVE));
        while self.is_too_long() {
            let Some(oldest) = self.stages.pop_front() else { break };
            self.bytes -= oldest.weight;
            self.levels -= oldest.ends.len();
        }
    }

    fn is_too_long(&self) -> bool {
        match self.stages.front().map_or(0, |oldest| self.levels - oldest.ends.len()) {
            0 => false,
            1..FEWEST_LEVELS => self.bytes > MOST_BYTES_OF_FEWEST,
            others => others >= LEVELS || self.bytes > MOST_BYTES,
        }
    }

    /// Forgets the last move, and returns its input.
    pub(super) fn take_back(&mut self) -> Option<String> {
        let stage = self.stages.back_mut()?;
        let input = stage.inputs().last()?.to_owned();
        stage.ends.pop();
        self.levels -= 1;
        Some(input)
    }

    /// The game after the last move that is noted. `replay` plays a stage to its end.
    pub(super) fn rewind(&mut self, replay: impl FnOnce(&Stage) -> Game) -> Option<Game> {
        // The next move begins a new stage, so a run of refusals replays nothing twice.
        self.room = 0;
        match self.stages.pop_back_if(|stage| stage.ends.is_empty()) {
            Some(stage) => {
                self.bytes -= stage.weight;
                Some(stage.game)
            }
            None => self.stages.back().map(replay),
        }
    }

    /// A history whose one move leads from this game to the present one.
    pub(super) fn after(game: &Game) -> History {
        let mut history = History::default();
        history.before_move(game);
        history.after_move("", None);
        history
    }

    pub(super) fn is_empty(&self) -> bool {
        self.levels == 0
    }
}
