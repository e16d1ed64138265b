//! Turns lines of input into frames. Every player is a view of a [`Session`].
//!
//! A [`Game`] is one moment of play, with its [`Scene`]; a [`Move`] leads to the next. Around the
//! game the session keeps what spans many moments: the [`History`] for undo, the [`Transcript`],
//! and the game's place on the [`shelf`].

mod commands;
mod dialogue;
mod editing;
mod frame;
mod game;
mod input;
pub mod json;
mod loading;
mod resuming;
mod save;
mod scene;
mod script;
mod setup;
mod shelf;
mod showing;
mod storage;
mod stored;
mod transcript;
mod undo;

use std::sync::Arc;

use koine_formatter::Paragraph;

use crate::machine::state::{Dice, State};
use crate::story::{Phrase, Span};
use crate::{Fault, Item, Machine, limits};
use dialogue::Dialogue;
use editing::ReplayBase;
pub use frame::{Expects, Frame, Jump, Request};
use game::{Game, Move, Outside, Pending, Refusal};
use input::Input;
use resuming::Offer;
pub use resuming::{Reopened, ShelvedGame};
use save::Save;
pub use save::is_save;
pub use scene::Scene;
pub use script::Script;
pub use setup::Setup;
use shelf::{Keeper, Leaving};
use showing::reorienting;
pub use storage::{GameId, Key, MemoryStorage, SaveName, Storage, Timestamp};
pub use stored::format_version;
pub use transcript::{Exchange, Transcript};
use undo::History;

/// One player's game of a story.
pub struct Session {
    machine: Arc<Machine>,
    outside: Outside,
    debug: bool,
    game: Game,
    history: History,
    /// The reply to the last input, if that is not the game's own frame.
    reply: Option<Frame>,
    has_moved: bool,
    transcript: Transcript,
    /// Only with [`Setup::autosave`].
    keeper: Option<Keeper>,
    /// The latest game on the shelf, until the player takes or declines it.
    offer: Option<Box<Offer>>,
    /// The games in the last list, since other sessions may reorder the shelf.
    listed: Vec<GameId>,
    /// Only with [`Setup::follows_edits`].
    replay_base: Option<ReplayBase>,
}

impl Session {
    /// Runs the story up to its first input.
    pub fn new(machine: Arc<Machine>, setup: Setup) -> Result<Session, Fault> {
        let Setup { seed, storage, attended, debug, .. } = setup;
        if machine.story().start.is_none() {
            return Err(Fault::new("the story has no place to start in", Span::default()));
        }
        let seeds = (!setup.repeats_dice).then_some(Dice { seed: !seed, position: 0 });
        let mut outside = Outside { storage, seeds, own_slots: (!attended).then(Vec::new) };
        let mut complaints = Vec::new();
        let offer =
            attended.then(|| Offer::find(&machine, &mut outside, &mut complaints)).flatten();
        let is_slot = |key: &Key| matches!(key, Key::Save(SaveName::Slot(_)));
        let offer_load = (setup.offer_load && offer.is_none())
            && machine.program.phrases.contains_key(&Phrase::OfferLoad)
            && outside.storage.list().iter().any(is_slot);
        let mut game = Game::at(machine.initial(seed));
        let mut opening = Move::new(&machine, &mut outside, &mut game);
        if offer_load {
            opening.game.pending = opening.ask(Dialogue::OfferLoad);
        } else if let Err(Refusal::Fault(message)) = opening.run(None) {
            return Err(Fault::new(message, Span::default()));
        }
        opening.finish();
        let mut session = Session {
            transcript: Transcript::new(0, [Exchange::new(None, &game.frame, true)]),
            keeper: setup.autosave.map(|id| Keeper::new(id, &machine, &game)),
            replay_base: setup.follows_edits.then(|| ReplayBase::beginning(seed)),
            history: History::default(),
            reply: None,
            has_moved: true,
            listed: Vec::new(),
            machine,
            outside,
            debug,
            game,
            offer,
        };
        complaints.into_iter().for_each(|complaint| session.remark(Err(complaint)));
        Ok(session)
    }

    /// Takes a line of input. If anything goes wrong the game stays as it was. It declines the
    /// [offer](Session::offer), if there is one.
    pub fn input(&mut self, line: &str) -> &Frame {
        self.offer = None;
        let input = Input::after(&self.game.frame, echo(line.trim()));
        let outcome = match line.trim() {
            _ if line.len() > limits::INPUT_BYTES => {
                Err(Refusal::Error("That line is longer than the limit of 64 KiB.".into()))
            }
            line if self.game.frame.links.iter().any(|link| link == line) => self.answer(line),
            line if line.starts_with('/') => self.player_command(line),
            line if line.starts_with('%') && self.debug => self.debug_command(line[1..].trim()),
            line => self.answer(line),
        };
        if let Err(refusal) = outcome {
            let frame = self.aside();
            match refusal {
                Refusal::Empty => {}
                Refusal::Error(error) => (frame.error, frame.refused) = (Some(error), true),
                Refusal::Fault(fault) => (frame.error, frame.rolled_back) = (Some(fault), true),
                Refusal::Objection(reply) => {
                    frame.items.push(Item::Paragraph(Paragraph::plain(&reply)));
                    self.game.pending = Pending::Command(None);
                }
            }
        }
        if self.frame().jump != Some(Jump::Resume) {
            self.record(input);
        }
        self.frame()
    }

    fn answer(&mut self, line: &str) -> Result<(), Refusal> {
        self.play(line, |turn| turn.input(line))
    }

    /// Makes a move that undo can take back, or else leaves the game as it was.
    fn play(
        &mut self,
        input: &str,
        action: impl FnOnce(&mut Move<'_>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.history.before_move(&self.game);
        let mut turn = Move::new(&self.machine, &mut self.outside, &mut self.game);
        if let Err(refusal) = action(&mut turn) {
            self.rewind();
            return Err(refusal);
        }
        turn.finish();
        self.history.after_move(input, turn.steps);
        (self.reply, self.has_moved) = (None, true);
        if self.game.frame.jump == Some(Jump::Load) {
            self.reply = Some(reorienting(&self.machine, &self.game, Jump::Load));
        }
        Ok(())
    }

    /// Brings the transcript and the shelf up to the reply.
    fn record(&mut self, input: Input) {
        let frame = self.reply.as_ref().unwrap_or(&self.game.frame);
        let is_elsewhere = matches!(frame.jump, Some(Jump::Load | Jump::Restart));
        if let Some(keeper) = &mut self.keeper {
            if is_elsewhere {
                let is_restart = frame.jump == Some(Jump::Restart);
                let leaving = if is_restart { Leaving::ForAnother } else { Leaving::ToRetry };
                keeper.leave(&self.transcript, self.outside.storage.now(), leaving);
            }
            keeper.note(&self.machine, self.has_moved.then_some(&self.game), frame.jump);
        }
        let is_answer = input.is_answer() && self.has_moved;
        self.transcript.push(Exchange::new(Some(input), frame, self.has_moved));
        if is_elsewhere || is_answer {
            self.rebase();
        }
    }

    /// Puts the game back to where its history ends.
    fn rewind(&mut self) {
        let earlier = self.history.rewind(|stage| {
            let mut game = stage.game.clone();
            for line in stage.inputs() {
                let mut turn = Move::new(&self.machine, &mut self.outside, &mut game);
                // It was accepted in this very state before.
                _ = turn.input(line);
                turn.finish();
            }
            game
        });
        if let Some(earlier) = earlier {
            self.game = earlier;
        }
    }

    /// Begins the reply to an input that does not reach the story.
    fn aside(&mut self) -> &mut Frame {
        self.has_moved = false;
        self.reply.insert(self.game.frame.silent())
    }

    /// Adds a notice or an error of the player's own to the last reply.
    pub fn remark(&mut self, message: Result<String, String>) {
        let add = |notices: &mut Vec<String>, error: &mut Option<String>| match &message {
            Ok(notice) => notices.push(notice.clone()),
            Err(new) => *error = Some(error.take().map_or(new.clone(), |old| old + " " + new)),
        };
        let frame = self.reply.get_or_insert_with(|| self.game.frame.clone());
        add(&mut frame.notices, &mut frame.error);
        let offered = self.offer.as_mut().map(|offer| &mut offer.resumed.transcript);
        let transcript = offered.unwrap_or(&mut self.transcript);
        transcript.amend_last(|last| add(&mut last.notices, &mut last.error));
    }

    /// The reply to the last input, or the opening.
    pub fn frame(&self) -> &Frame {
        self.reply.as_ref().unwrap_or(&self.game.frame)
    }

    /// Whether the last input changed the game.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// The machine that it runs on.
    pub fn machine(&self) -> &Arc<Machine> {
        &self.machine
    }

    pub(crate) fn state(&self) -> &State {
        &self.game.state
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// The saves that exist, in order.
    pub fn saves(&self) -> Vec<SaveName> {
        let keys = self.outside.storage.list().into_iter();
        let mut names: Vec<_> = keys
            .filter_map(|key| if let Key::Save(name) = key { Some(name) } else { None })
            .collect();
        names.sort();
        names
    }

    /// The game as the text of a save. It takes no turn.
    pub fn snapshot(&self) -> Result<String, String> {
        Save::of(&self.machine, &self.game).to_text()
    }

    /// Goes on from a [`snapshot`](Session::snapshot), with nothing to undo.
    /// Otherwise it says why not, and leaves the game as it is.
    pub fn restore(&mut self, snapshot: &str) -> Result<&Frame, String> {
        let save = Save::from_text(snapshot).map_err(|cause| cause.to_string())?;
        match self.play("", |turn| turn.load(&save).map_err(Refusal::Error)) {
            Err(Refusal::Error(cause)) => Err(cause),
            _ => {
                (self.history, self.offer) = (History::default(), None);
                self.record(Input::Command("/load".into()));
                Ok(self.frame())
            }
        }
    }
}

/// As much of a line as is shown again.
fn echo(line: &str) -> &str {
    const LONGEST: usize = 1000;
    &line[..line.floor_char_boundary(LONGEST)]
}
