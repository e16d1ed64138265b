//! What undo and a refused input go back to.
//!
//! Copying the game before each move would cost more than most moves do. So it is copied at
//! checkpoints, and the inputs since are logged. Replaying them leads to the same game.

use std::collections::VecDeque;

use crate::Event;
use crate::engine::{Context, Cost, Game, Refusal};

/// At least this many moves can be taken back, unless they take more than [`MOST_BYTES`].
const LEVELS: usize = 1000;
const MOST_BYTES: usize = 6 << 20;
/// The last few moves get a larger allowance, so that a huge story still has some undo.
const FEWEST_LEVELS: usize = 20;
const MOST_BYTES_OF_FEWEST: usize = 48 << 20;
/// The steps between checkpoints. Each move counts for [`MOVE_STEPS`] more than it took.
const CHECKPOINT_STEPS: u64 = 100_000;
const MOVE_STEPS: u64 = 1000;

/// A line, or an event with what stood on the input line.
#[derive(Clone, Copy)]
pub(super) struct Move<'a> {
    pub event: Option<Event>,
    pub line: &'a str,
}

impl Move<'_> {
    pub(super) fn play(self, game: &mut dyn Game, context: &mut Context) -> Result<Cost, Refusal> {
        match self.event {
            Some(event) => game.event(event, self.line, context),
            None => game.input(self.line, context),
        }
    }

    /// Ticks of the timer are taken back with the player's move before them.
    fn levels(self) -> usize {
        usize::from(self.event != Some(Event::Timer))
    }
}

/// A copy of the game, and the moves that followed it. Only its last move may be unrepeatable.
struct Checkpoint {
    game: Box<dyn Game>,
    /// The line of each move, one after another.
    inputs: String,
    /// Where each ends, and its event.
    ends: Vec<(usize, Option<Event>)>,
    levels: usize,
    weight: usize,
}

impl Checkpoint {
    fn moves(&self) -> impl Iterator<Item = Move<'_>> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(end, _)| end));
        let made = |(start, &(end, event))| Move { event, line: &self.inputs[start..end] };
        starts.zip(&self.ends).map(made)
    }

    fn replay(&self, context: &mut Context) -> Box<dyn Game> {
        let mut game = self.game.copy();
        // Each was accepted in this very state before.
        self.moves().for_each(|made| _ = made.play(&mut *game, context));
        game
    }
}

#[derive(Default)]
pub(super) struct History {
    /// The latest last.
    checkpoints: VecDeque<Checkpoint>,
    /// The steps until the next checkpoint is due.
    room: u64,
    levels: usize,
    bytes: usize,
}

impl History {
    /// Makes sure that the game as it is now can be had again.
    #[inline]
    pub(super) fn before_move(&mut self, game: &dyn Game) {
        if self.room == 0 {
            let weight = size_of::<Checkpoint>() + game.weight() + game.frame().weight();
            let (game, inputs, ends) = (game.copy(), String::new(), Vec::new());
            self.checkpoints.push_back(Checkpoint { game, inputs, ends, levels: 0, weight });
            (self.bytes, self.room) = (self.bytes + weight, CHECKPOINT_STEPS);
        }
    }

    /// Logs a move.
    pub(super) fn after_move(&mut self, made: Move<'_>, cost: Cost) {
        let Some(checkpoint) = self.checkpoints.back_mut() else { return };
        checkpoint.inputs.push_str(made.line);
        checkpoint.ends.push((checkpoint.inputs.len(), made.event));
        checkpoint.weight += made.line.len();
        checkpoint.levels += made.levels();
        (self.bytes, self.levels) = (self.bytes + made.line.len(), self.levels + made.levels());
        self.room = match cost {
            Cost::Steps(steps) => self.room.saturating_sub(steps).saturating_sub(MOVE_STEPS),
            Cost::Unrepeatable => 0,
        };
        while self.is_too_long() {
            let Some(oldest) = self.checkpoints.pop_front() else { break };
            self.bytes -= oldest.weight;
            self.levels -= oldest.levels;
        }
    }

    fn is_too_long(&self) -> bool {
        match self.checkpoints.front().map_or(0, |oldest| self.levels - oldest.levels) {
            _ if self.checkpoints.len() <= 1 => false,
            ..FEWEST_LEVELS => self.bytes > MOST_BYTES_OF_FEWEST,
            others => others >= LEVELS || self.bytes > MOST_BYTES,
        }
    }

    /// Forgets the last move, and returns its input.
    pub(super) fn take_back(&mut self) -> Option<String> {
        let index = self.checkpoints.iter().rposition(|checkpoint| checkpoint.levels > 0)?;
        self.bytes -= self.checkpoints.drain(index + 1..).map(|later| later.weight).sum::<usize>();
        let checkpoint = self.checkpoints.back_mut()?;
        let own = checkpoint.moves().enumerate().filter(|(_, made)| made.levels() > 0);
        let (kept, input) = own.last().map(|(index, made)| (index, made.line.to_owned()))?;
        checkpoint.ends.truncate(kept);
        checkpoint.levels -= 1;
        self.levels -= 1;
        Some(input)
    }

    /// The game after the last move that is logged.
    pub(super) fn rewind(&mut self, context: &mut Context) -> Option<Box<dyn Game>> {
        self.no_move().or_else(|| Some(self.checkpoints.back()?.replay(context)))
    }

    /// Notes that the game may have changed without a move. Returns the checkpoint's game, if no
    /// move has followed it.
    pub(super) fn no_move(&mut self) -> Option<Box<dyn Game>> {
        // The next move takes a new checkpoint, so a run of refusals replays nothing twice.
        self.room = 0;
        let unused = self.checkpoints.pop_back_if(|checkpoint| checkpoint.ends.is_empty())?;
        self.bytes -= unused.weight;
        Some(unused.game)
    }

    /// A history whose one move leads from this game to the present one.
    pub(super) fn after(game: &dyn Game) -> History {
        let mut history = History::default();
        history.before_move(game);
        history.after_move(Move { event: None, line: "" }, Cost::Unrepeatable);
        history
    }

    pub(super) fn can_undo(&self) -> bool {
        self.levels > 0
    }
}
