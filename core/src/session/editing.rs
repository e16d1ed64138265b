//! Carrying a game over to an edited story.
//!
//! An author wants to see what the new rules make of the same moves, so the transcript's commands
//! are played again. An answer fits only the question that it was given to, and a load depends on
//! what was stored then. So a replay begins after the last of those, from a save.

use std::sync::Arc;

use super::frame::Jump;
use super::input::Input;
use super::resuming::Offer;
use super::save::{Save, progress};
use super::shelf::Leaving;
use super::undo::History;
use super::{Exchange, Session, Setup, reorienting};
use crate::Machine;

/// Where a replay begins.
#[derive(Clone)]
pub(super) struct ReplayBase {
    start: Start,
    /// The number of the exchange that led there.
    exchange: usize,
    /// Whether that exchange shows nothing but the start, and so is printed anew.
    is_opening: bool,
}

#[derive(Clone)]
enum Start {
    Beginning { seed: u64 },
    Save(Box<Save>),
}

impl ReplayBase {
    pub(super) fn beginning(seed: u64) -> ReplayBase {
        ReplayBase { start: Start::Beginning { seed }, exchange: 0, is_opening: true }
    }
}

impl Session {
    /// Makes replays begin at the last exchange.
    pub(super) fn rebase(&mut self) {
        if self.replay_base.is_some() {
            self.replay_base = Some(self.base_here());
        }
    }

    fn base_here(&self) -> ReplayBase {
        let jump = self.frame().jump;
        ReplayBase {
            start: match jump {
                Some(Jump::Restart) => Start::Beginning { seed: self.game.state.dice.seed },
                _ => Start::Save(Box::new(Save::of(&self.machine, &self.game))),
            },
            exchange: self.transcript.numbers().end.saturating_sub(1),
            is_opening: matches!(jump, Some(Jump::Load | Jump::Restart | Jump::Resume)),
        }
    }

    /// Moves the game to a new version of its story, or says why it stays. If it comes out
    /// differently there, the game as it was goes on the shelf.
    pub fn follow(&mut self, machine: &Arc<Machine>) -> Result<(), String> {
        let replayed = self
            .replay_base
            .clone()
            .and_then(|base| Some((self.replay(machine, &base).ok()?, base)));
        let (replay, base) = match replayed {
            Some(replayed) => replayed,
            None => {
                let base = self.base_here();
                (self.replay(machine, &base)?, base)
            }
        };
        let differs = progress(&self.machine, &self.game) != progress(machine, &replay.game);
        let now = self.outside.storage.now();
        let is_kept = self
            .keeper
            .as_mut()
            .is_some_and(|it| differs && it.leave(&self.transcript, now, Leaving::ToRetry));
        self.rewrite(&base, &replay);
        (self.machine, self.game, self.history) = (replay.machine, replay.game, replay.history);
        (self.reply, self.has_moved) = (replay.reply, replay.has_moved);
        if let Some(keeper) = &mut self.keeper {
            keeper.rewrite_from(base.exchange);
            keeper.note(&self.machine, Some(&self.game), None);
        }
        self.replay_base = Some(base);
        if self.offer.is_some() {
            self.offer = Offer::find(&self.machine, &mut self.outside, &mut Vec::new());
        }
        if is_kept {
            self.remark(Ok(
                "This game now runs differently. /games keeps it as it was in the earlier story."
                    .into(),
            ));
        }
        Ok(())
    }

    /// The game on another machine, in a session that touches no storage.
    fn replay(&self, machine: &Arc<Machine>, base: &ReplayBase) -> Result<Session, String> {
        if base.exchange < self.transcript.numbers().start {
            return Err("its first moves are no longer known".into());
        }
        let seed = if let Start::Beginning { seed } = base.start { seed } else { 0 };
        let mut replay =
            Session::new(machine.clone(), Setup::new(seed)).map_err(|fault| fault.to_string())?;
        if let Start::Save(save) = &base.start {
            replay.game = replay.outside.load(machine, save)?.game;
            let frame = reorienting(machine, &replay.game, Jump::Load);
            replay.transcript.amend_last(|last| *last = Exchange::new(None, &frame, true));
            (replay.reply, replay.history) = (Some(frame), History::default());
        }
        for exchange in self.transcript.since(base.exchange + 1) {
            let Some(input) = &exchange.input else { continue };
            let is_undo = exchange.moved && input.text().eq_ignore_ascii_case("/undo");
            let is_aside = input.is_answer() || (input.text().starts_with('/') && !exchange.moved);
            if is_aside {
                replay.transcript.push(exchange.clone());
                continue;
            }
            let fits = if is_undo { replay.can_undo() } else { !replay.frame().is_asking() };
            if !fits {
                return Err("its moves no longer fit".into());
            }
            // A link that was reworded is where it was.
            let number = if let Input::Link(number, _) = input { *number } else { 0 };
            let line = input.line_after(&replay.game.frame).unwrap_or(number.to_string());
            if replay.input(&line).refused && number > 0 && !replay.frame().ended() {
                return Err("one of its links is gone".into());
            }
        }
        Ok(replay)
    }

    /// Replaces the transcript from the base on with the replay's.
    fn rewrite(&mut self, base: &ReplayBase, replay: &Session) {
        while self.transcript.numbers().end > base.exchange + 1 && self.transcript.pop().is_some() {
        }
        let opening = replay.transcript.exchanges().next().filter(|_| !replay.transcript.is_cut());
        let moves = || replay.transcript.since(1);
        match opening {
            Some(opening) if base.is_opening => {
                self.transcript.amend_last(|last| last.items = opening.items.clone());
            }
            // The page or the question that is on show must be the new story's.
            Some(opening) if !moves().any(|it| it.moved) => self.transcript.push(opening.clone()),
            _ => {}
        }
        moves().for_each(|exchange| self.transcript.push(exchange.clone()));
    }
}
