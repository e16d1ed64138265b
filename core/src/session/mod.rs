//! Turns lines of input into frames. Every player is a view of a [`Session`].
//!
//! The [`Engine`] plays the moves of a [`Game`]. Around the game the session keeps what spans many
//! moves: the [`History`] for undo, the [`Transcript`], and the game's place on the [`shelf`].

mod commands;
mod editing;
mod error;
mod events;
pub mod json;
mod offer;
mod resuming;
mod saving;
mod script;
mod setup;
mod shelf;
mod showing;
mod transcript;
mod undo;

use std::collections::BTreeSet;
use std::sync::Arc;

use koine_formatter::Paragraph;

use crate::dice::Dice;
use crate::engine::input::{Input, is_for_session};
use crate::engine::{Context, Cost, Engine, Game, LoadError, Refusal, SaveError, Start};
use crate::machine::Trace;
use crate::{Event, Expects, Fault, Frame, GameId, Item, Jump, Keypress, Locale, Words, limits};
use editing::ReplayBase;
pub use error::{FollowError, SessionError};
use offer::Offer;
pub use resuming::{Reopened, ShelvedGame};
pub use saving::SaveFile;
pub use script::Script;
pub use setup::Setup;
pub use shelf::SaveFormat;
use shelf::{Autosaver, Leaving};
use showing::arrival;
pub use transcript::{Exchange, Transcript};
use undo::{History, Move};

/// One player's game of a story.
pub struct Session {
    engine: Arc<dyn Engine>,
    context: Context,
    debug: bool,
    game: Box<dyn Game>,
    history: History,
    /// The reply to the last input, if that is not the game's own frame.
    reply: Option<Frame>,
    has_moved: bool,
    transcript: Transcript,
    /// Only with [`Setup::autosave`].
    autosaver: Option<Autosaver>,
    /// The latest game on the shelf, until the player takes or declines it.
    offer: Option<Box<Offer>>,
    /// What `/games` last listed. `/resume N` counts in this, as other sessions reorder the shelf.
    listed: Vec<GameId>,
    /// Only with [`Setup::follows_edits`].
    replay_base: Option<ReplayBase>,
}

impl Session {
    /// Runs the story up to its first input.
    pub fn new(engine: Arc<dyn Engine>, setup: Setup) -> Result<Session, Fault> {
        Session::begin(engine, setup, true)
    }

    fn begin(engine: Arc<dyn Engine>, setup: Setup, may_offer: bool) -> Result<Session, Fault> {
        let Setup { seed, storage, attended, debug, screen, .. } = setup;
        let seeds = (!setup.repeats_dice).then_some(Dice { seed: !seed, position: 0 });
        let (script_slots, trace) =
            ((!attended).then(BTreeSet::new), setup.is_traced.then(Trace::default));
        let mut context = Context { storage, seeds, script_slots, trace, screen };
        let mut errors = Vec::new();
        let offer = (attended && may_offer)
            .then(|| Offer::find(&engine, &mut context, &mut errors))
            .flatten();
        let start = Start { seed, may_offer_load: setup.offer_load && offer.is_none() };
        let game = engine.clone().start(start, &mut context)?;
        let opening = Exchange::new(None, game.frame(), true).at(&*engine, &*game);
        let mut session = Session {
            transcript: Transcript::new(0, [opening]),
            autosaver: setup.autosave.map(|id| Autosaver::new(id, &*game)),
            replay_base: setup.follows_edits.then(|| ReplayBase::beginning(seed)),
            history: History::default(),
            reply: None,
            has_moved: true,
            listed: Vec::new(),
            engine,
            context,
            debug,
            game,
            offer,
        };
        errors.iter().for_each(|error| session.add_error(error));
        Ok(session)
    }

    /// Takes a line of input. If anything goes wrong the game stays as it was. It declines the
    /// [offer](Session::offer), if there is one.
    pub fn input(&mut self, line: &str) -> &Frame {
        let (frame, trimmed) = (self.game.frame(), line.trim());
        let is_command = is_for_session(frame, trimmed);
        if is_command && let Some((event, typed)) = events::named_in(line) {
            return self.event(event, typed);
        } else if !is_command && frame.expects == Expects::Key {
            return self.event(Event::Key(Keypress::of_line(line)), "");
        }
        self.offer = None;
        let input = Input::after(frame, echo(trimmed));
        let outcome = match trimmed {
            _ if line.len() > limits::INPUT_BYTES => Err(SessionError::LineTooLong.into()),
            line if frame.links.iter().any(|link| link == line) => self.play(None, line),
            line if is_command => self.player_command(line),
            line if line.starts_with('%') && self.debug => self.debug_command(line[1..].trim()),
            line => self.play(None, line),
        };
        self.conclude(input, outcome)
    }

    /// Makes the reply to an input of its outcome, and records both.
    fn conclude(&mut self, input: Input, outcome: Result<(), Refusal>) -> &Frame {
        let outcome = match outcome {
            Err(Refusal::PlayerCommand(command)) => self.player_command(&command),
            outcome => outcome,
        };
        if let Err(refusal) = outcome {
            let locale = self.locale();
            let frame = self.aside();
            match refusal {
                Refusal::Empty | Refusal::PlayerCommand(_) => {}
                Refusal::Invalid(why) => {
                    (frame.error, frame.refused) = (Some(locale.text(Words::of_error(&*why))), true)
                }
                Refusal::Fault(fault) => {
                    (frame.error, frame.rolled_back) = (Some(fault.message), true)
                }
                Refusal::Objection { reply, notice } => {
                    frame.items.push(Item::Paragraph(Paragraph::plain(&reply)));
                    frame.notices.extend(notice);
                }
            }
        }
        self.record(input);
        self.frame()
    }

    /// Makes a move that undo can take back, or else leaves the game as it was.
    fn play(&mut self, event: Option<Event>, line: &str) -> Result<(), Refusal> {
        if self.game.resize(self.context.screen) {
            self.history.no_move();
        }
        self.history.before_move(&*self.game);
        let made = Move { event, line };
        let cost =
            made.play(&mut *self.game, &mut self.context).inspect_err(|refusal| match refusal {
                Refusal::Objection { .. } => drop(self.history.no_move()),
                _ => self.rewind(),
            })?;
        self.history.after_move(made, cost);
        (self.reply, self.has_moved) = (None, true);
        if self.game.frame().jump == Some(Jump::Load) {
            self.reply = Some(arrival(&*self.game, Jump::Load));
        }
        Ok(())
    }

    /// Replaces the game with another, as a move that undo can take back.
    fn jump(&mut self, line: &str, game: Box<dyn Game>, reply: Frame) {
        self.history.before_move(&*self.game);
        self.history.after_move(Move { event: None, line }, Cost::Unrepeatable);
        (self.game, self.reply, self.has_moved) = (game, Some(reply), true);
    }

    /// Adds the input and its reply to the transcript, and tells the autosaver.
    fn record(&mut self, input: Input) {
        let frame = self.reply.as_ref().unwrap_or_else(|| self.game.frame());
        if frame.jump == Some(Jump::Resume) {
            // The resumed game has brought its own transcript.
            return;
        }
        let exchange =
            Exchange::new(Some(input), frame, self.has_moved).at(&*self.engine, &*self.game);
        if exchange.is_silent_tick() && !frame.ended() && frame.jump.is_none() {
            // A story may ask for ten a second, and the shelf can wait for the next key.
            return self.transcript.push_tick(exchange);
        }
        let is_elsewhere = matches!(frame.jump, Some(Jump::Load | Jump::Restart));
        if let Some(autosaver) = &mut self.autosaver {
            if is_elsewhere {
                let is_restart = frame.jump == Some(Jump::Restart);
                let leaving = if is_restart { Leaving::ForAnother } else { Leaving::ToRetry };
                autosaver.leave(&self.transcript, self.context.storage.now(), leaving);
            }
            autosaver.note(self.has_moved.then_some(&*self.game), frame.jump);
        }
        let is_answer = exchange.input.as_ref().is_some_and(Input::is_answer) && self.has_moved;
        self.transcript.push(exchange);
        if is_elsewhere || is_answer {
            self.rebase();
        }
    }

    /// Puts the game back to where its history ends.
    fn rewind(&mut self) {
        if let Some(earlier) = self.history.rewind(&mut self.context) {
            self.game = earlier;
        }
    }

    /// Begins the reply to an input that does not reach the story.
    fn aside(&mut self) -> &mut Frame {
        self.has_moved = false;
        self.reply.insert(self.game.frame().silent())
    }

    /// Adds a notice of the player's own to the last reply.
    pub fn add_notice(&mut self, notice: impl Into<Words>) {
        let notice = self.locale().text(notice);
        self.amend(|notices, _| notices.push(notice.clone()));
    }

    /// Adds an error of the player's own to the last reply, after any that it has.
    pub fn add_error(&mut self, new: impl Into<Words>) {
        let (locale, new) = (self.locale(), new.into());
        self.amend(|_, error| {
            let all = error.take().map(Words::from).into_iter().chain([new.clone()]);
            *error = Some(locale.text(Words::sentences(all)));
        });
    }

    /// Changes the notices and the error of the last reply, in the frame and in the transcript.
    fn amend(&mut self, add: impl Fn(&mut Vec<String>, &mut Option<String>)) {
        let frame = self.reply.get_or_insert_with(|| self.game.frame().clone());
        add(&mut frame.notices, &mut frame.error);
        let offered = self.offer.as_mut().map(|offer| &mut offer.resumed.transcript);
        let transcript = offered.unwrap_or(&mut self.transcript);
        transcript.amend_last(|last| add(&mut last.notices, &mut last.error));
    }

    /// The reply to the last input, or the opening.
    pub fn frame(&self) -> &Frame {
        self.reply.as_ref().unwrap_or_else(|| self.game.frame())
    }

    /// Whether the last input changed the game.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// The engine that it runs on.
    pub fn engine(&self) -> &Arc<dyn Engine> {
        &self.engine
    }

    /// The language of its own messages, and of its player's. It may change with the place.
    pub fn locale(&self) -> Locale {
        self.engine.presentation().locale_at(self.shown().place())
    }

    pub(crate) fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// What the story has reached, if it was set up to note that.
    pub(crate) fn take_trace(&mut self) -> Trace {
        self.context.trace.take().unwrap_or_default()
    }

    /// The game as the text of a save. It takes no turn.
    pub fn snapshot(&self) -> Result<String, SaveError> {
        self.game.save().to_text()
    }

    /// Goes on from a [`snapshot`](Session::snapshot), with nothing to undo.
    /// Otherwise it says why not, and leaves the game as it is.
    pub fn restore(&mut self, snapshot: &str) -> Result<&Frame, LoadError> {
        let save = self.engine.save_format().read(snapshot)?;
        self.game = self.engine.clone().restore(&save, &mut self.context)?.game;
        (self.reply, self.has_moved) = (Some(arrival(&*self.game, Jump::Load)), true);
        (self.history, self.offer) = (History::default(), None);
        self.record(Input::Command("/load".into()));
        Ok(self.frame())
    }
}

/// As much of a line as is shown again.
fn echo(line: &str) -> &str {
    const LONGEST: usize = 1000;
    &line[..line.floor_char_boundary(LONGEST)]
}
