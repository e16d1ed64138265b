//! Playing a game's inputs again, in another version of its story.
//!
//! Keys, ticks and names that the story no longer waits for are left out, and new pauses are passed.

use std::sync::Arc;

use koine_core::engine::{Context, LoadError, Refusal};
use koine_core::{Event, Expects, Keypress, Message};

use super::ZMachine;
use super::game::Play;
use super::log::{Entry, Log};

/// A replay may take as long as so many runaway turns.
const MOST_RUNAWAY_TURNS: u64 = 10;
/// What an input costs besides the story's own steps.
const INPUT_STEPS: u64 = 2000;
/// A new version may have gained so many pauses in a row.
const MOST_NEW_PAUSES: usize = 8;

struct Replay {
    game: Play,
    context: Context,
    steps_left: u64,
}

pub fn replay(
    engine: Arc<ZMachine>,
    seed: u64,
    log: &Log,
    mut context: Context,
) -> Result<Play, LoadError> {
    let steps_left = engine.step_limit.saturating_mul(MOST_RUNAWAY_TURNS);
    let game =
        Play::start(engine, seed, &mut context).map_err(|it| LoadError::Engine(it.into()))?;
    let mut replay = Replay { game, context, steps_left };
    log.entries().try_for_each(|entry| replay.play(entry))?;
    Ok(replay.game)
}

impl Replay {
    fn play(&mut self, entry: &Entry) -> Result<(), LoadError> {
        match *entry {
            Entry::Line(ref line) => self.line(line),
            Entry::Key(key, ref typed) => self.repeat(Event::Key(key), typed, 1),
            Entry::Ticks(count) => self.repeat(Event::Timer, "", count),
            Entry::Name(_) if self.game.frame.expects != Expects::Name => Ok(()),
            // No file is written, so any name will do.
            Entry::Name(true) if self.game.state.devices.asks_for_transcript() => {
                self.give(None, "-")
            }
            // A save changes nothing, and a game with a log has restored none.
            Entry::Name(_) => self.give(None, ""),
            Entry::Load => {
                self.game.arrive(&mut self.context);
                self.charge()
            }
        }
    }

    fn line(&mut self, line: &str) -> Result<(), LoadError> {
        for _ in 0..MOST_NEW_PAUSES {
            match self.game.frame.expects {
                Expects::Command => return self.give(None, line),
                Expects::Key => self.give(Some(Event::Key(Keypress::Character(' '))), "")?,
                Expects::Name => self.give(None, "")?,
                // The new version ends sooner.
                _ => return Ok(()),
            }
        }
        Err(Message::CauseMovesDoNotFit.into())
    }

    fn repeat(&mut self, event: Event, typed: &str, times: u32) -> Result<(), LoadError> {
        for _ in 0..times {
            if !self.game.frame.awaits(event) {
                break;
            }
            self.give(Some(event), typed)?;
        }
        Ok(())
    }

    fn give(&mut self, event: Option<Event>, line: &str) -> Result<(), LoadError> {
        self.game.play(event, line, &mut self.context).map_err(|refusal| match refusal {
            Refusal::Fault(fault) => LoadError::Engine(fault.into()),
            _ => Message::CauseMovesDoNotFit.into(),
        })?;
        self.charge()
    }

    fn charge(&mut self) -> Result<(), LoadError> {
        let left = self.steps_left.checked_sub(self.game.steps_taken() + INPUT_STEPS);
        self.steps_left = left.ok_or(Message::CauseMovesDoNotFit)?;
        Ok(())
    }
}
