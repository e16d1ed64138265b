//! Carrying a game over to an edited story.
//!
//! An author wants to see what the new rules make of the same moves, so the transcript's commands
//! are played again. An answer fits only the question that it was given to, and a load depends on
//! what was stored then. So a replay begins after the last of those, from a save.

use std::sync::Arc;

use super::offer::Offer;
use super::shelf::Leaving;
use super::undo::History;
use super::{Exchange, FollowError, Session, Setup, arrival};
use crate::engine::input::Input;
use crate::engine::{Engine, Save};
use crate::{Event, Jump, Message};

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
    Save(Save),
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
                Some(Jump::Restart) => Start::Beginning { seed: self.game.seed() },
                _ => Start::Save(self.game.save()),
            },
            exchange: self.transcript.numbers().end.saturating_sub(1),
            is_opening: matches!(jump, Some(Jump::Load | Jump::Restart | Jump::Resume)),
        }
    }

    /// Moves the game to a new version of its story, or says why it stays. If it comes out
    /// differently there, the game as it was goes on the shelf.
    pub fn follow(&mut self, engine: &Arc<dyn Engine>) -> Result<(), FollowError> {
        let replayed = self
            .replay_base
            .clone()
            .and_then(|base| Some((self.replay(engine, &base).ok()?, base)));
        let (replay, base) = match replayed {
            Some(replayed) => replayed,
            None => {
                let base = self.base_here();
                (self.replay(engine, &base)?, base)
            }
        };
        let differs = self.game.progress() != replay.game.progress();
        let now = self.context.storage.now();
        let is_kept = self
            .autosaver
            .as_mut()
            .is_some_and(|it| differs && it.leave(&self.transcript, now, Leaving::ToRetry));
        self.rewrite(&base, &replay);
        (self.engine, self.game, self.history) = (replay.engine, replay.game, replay.history);
        (self.reply, self.has_moved) = (replay.reply, replay.has_moved);
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.rewrite_from(base.exchange);
            autosaver.note(Some(&*self.game), None);
        }
        self.replay_base = Some(base);
        if self.offer.is_some() {
            self.offer = Offer::find(&self.engine, &mut self.context, &mut Vec::new());
        }
        if is_kept {
            self.add_notice(Message::RunsDifferently);
        }
        Ok(())
    }

    /// The game on another engine, in a session that touches no storage.
    fn replay(&self, engine: &Arc<dyn Engine>, base: &ReplayBase) -> Result<Session, FollowError> {
        if base.exchange < self.transcript.numbers().start {
            return Err(FollowError::TranscriptIsCut);
        }
        let seed = if let Start::Beginning { seed } = base.start { seed } else { 0 };
        let screen = self.context.screen;
        let mut replay = Session::new(engine.clone(), Setup { screen, ..Setup::new(seed) })?;
        if let Start::Save(save) = &base.start {
            replay.game = engine.clone().restore(save, &mut replay.context)?.game;
            let frame = arrival(&*replay.game, Jump::Load);
            let opening = Exchange::new(None, &frame, true).at(&**engine, &*replay.game);
            replay.transcript.amend_last(|last| *last = opening);
            (replay.reply, replay.history) = (Some(frame), History::default());
        }
        for exchange in self.transcript.since(base.exchange + 1) {
            let Some(input) = &exchange.input else { continue };
            if let Some((event, typed, times)) = event_of(input) {
                if exchange.moved && (0..times).any(|_| replay.event(event, typed).refused) {
                    return Err(FollowError::MovesDoNotFit);
                }
                continue;
            }
            let is_undo = exchange.moved && input.text().eq_ignore_ascii_case("/undo");
            let is_aside = input.is_answer() || (input.text().starts_with('/') && !exchange.moved);
            if is_aside {
                replay.transcript.push(exchange.clone());
                continue;
            }
            let fits =
                if is_undo { replay.history.can_undo() } else { !replay.frame().is_asking() };
            if !fits {
                return Err(FollowError::MovesDoNotFit);
            }
            // A link whose text is gone may only have been reworded, so its number is tried.
            let number = if let Input::Link(number, _) = input { *number } else { 0 };
            let line = input.line_after(replay.game.frame()).unwrap_or(number.to_string());
            let is_refused = replay.input(&line).refused && !replay.frame().ended();
            if is_refused && number > 0 {
                return Err(FollowError::LinkIsGone);
            } else if is_refused && exchange.moved {
                // An UNDO without its slash has led back beyond the base.
                return Err(FollowError::MovesDoNotFit);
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

/// The event, what stood on the input line, and how often it happened.
fn event_of(input: &Input) -> Option<(Event, &str, u32)> {
    match input {
        Input::Key(key, typed) => Some((Event::Key(*key), typed, 1)),
        Input::Timer(times, typed) => Some((Event::Timer, typed, *times)),
        Input::Command(_) | Input::Link(..) | Input::Answer(_) => None,
    }
}
