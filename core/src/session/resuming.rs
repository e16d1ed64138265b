//! The session and the shelf: `/games`, `/resume`, and reopening a game.

use std::sync::Arc;

use super::shelf::{Leaving, Record, Shelf, Shelved, Standing, Version};
use super::undo::History;
use super::{Session, SessionError, Setup, Transcript, arrival};
use crate::engine::{Context, Engine, Game, LoadError, Save, Waiting};
use crate::{Expects, GameId, Jump, Message, Timestamp, Words};

/// A game from the shelf that has been restored, and may be taken up.
pub(super) struct Resumed {
    pub game: Box<dyn Game>,
    pub transcript: Transcript,
    /// For a game that has ended or is in a dialogue: where undo leads.
    before: Option<Box<dyn Game>>,
    /// The same, as it is stored.
    before_saved: Option<Save>,
    /// The autosave that it replaces in the list. `None` if restoring lost something, so that the
    /// autosave stays listed for the earlier version of the story.
    version: Option<Version>,
    pub is_outdated: bool,
    /// As in [`Reopened`].
    pub has_other_prompt: bool,
}

/// A game on the shelf, as a list shows it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ShelvedGame {
    /// What [`Session::resume`] takes.
    pub id: GameId,
    /// As in `Yard, 12 moves, 3 hours ago`.
    pub description: String,
}

/// A session that has got its own game back.
#[non_exhaustive]
pub struct Reopened {
    /// The session.
    pub session: Session,
    /// Whether the game now offers other links or asks another question than its transcript ends
    /// with, so that a number typed for those would go astray.
    pub has_other_prompt: bool,
}

impl Resumed {
    /// A game that was stored in a dialogue goes back to before it.
    pub(super) fn read(
        engine: &Arc<dyn Engine>,
        context: &mut Context,
        id: GameId,
    ) -> Result<Resumed, LoadError> {
        let (mut record, transcript) =
            Record::read_whole(&*context.storage, id, engine.save_format())?;
        let is_rewound = record.waiting == Waiting::Dialogue;
        if let Some(before) = record.before.take_if(|_| is_rewound) {
            record.now = before;
        }
        let mut resumed = Resumed::restore(engine, context, id, &record, transcript)?;
        resumed.has_other_prompt |= is_rewound;
        Ok(resumed)
    }

    fn restore(
        engine: &Arc<dyn Engine>,
        context: &mut Context,
        id: GameId,
        record: &Record,
        transcript: Transcript,
    ) -> Result<Resumed, LoadError> {
        let mut restore = |save| engine.clone().restore(save, context);
        let loaded = restore(&record.now)?;
        let before = record.before.as_ref().and_then(|save| restore(save).ok());
        let frame = loaded.game.frame();
        let takes_numbers =
            loaded.is_mid_turn || frame.expects != Expects::Command || !frame.links.is_empty();
        let is_repeated = transcript.repeats(&frame.items) >= frame.items.len().max(1);
        Ok(Resumed {
            is_outdated: loaded.is_outdated,
            has_other_prompt: loaded.is_outdated && takes_numbers && !is_repeated,
            game: loaded.game,
            transcript,
            before: before.map(|it| it.game),
            before_saved: record.before.clone(),
            version: loaded.is_whole.then_some((id, record.time)),
        })
    }
}

pub(super) fn describe(
    engine: &dyn Engine,
    Shelved { record, standing, .. }: &Shelved,
    now: Timestamp,
) -> Words {
    let minutes = now.0.saturating_sub(record.time.0) / 60_000;
    let age = match minutes {
        _ if record.time == Timestamp::default() => None,
        ..2 => Some(Message::JustNow),
        2..120 => Some(Message::MinutesAgo { count: minutes }),
        120..2880 => Some(Message::HoursAgo { count: minutes / 60 }),
        _ => Some(Message::DaysAgo { count: minutes / 1440 }),
    };
    let ended = (*standing == Standing::Ended).then_some(Message::GameEnded);
    let details = ended.into_iter().chain(age).map(Words::from);
    Words::list([record.resumable().describe(engine)].into_iter().chain(details))
}

impl Session {
    /// The game that is stored under the setup's [`autosave`](Setup::autosave), just as it was,
    /// if it is there and runs. It is for a session that was cut off, such as a browser tab's.
    pub fn reopen(engine: Arc<dyn Engine>, setup: Setup) -> Option<Reopened> {
        let id = setup.autosave.filter(|&id| id != GameId::FORMAT_1)?;
        let (stored, transcript) =
            Record::read_whole(&*setup.storage, id, engine.save_format()).ok()?;
        // Only a game that has not begun is offered another.
        let is_unplayed = transcript.numbers().end <= 1 && stored.standing() == Standing::Unplayed;
        let mut session = Session::begin(engine, setup, is_unplayed).ok()?;
        let resumed =
            Resumed::restore(&session.engine, &mut session.context, id, &stored, transcript)
                .ok()?;
        let has_other_prompt = resumed.has_other_prompt;
        if resumed.version.is_none() {
            let (transcript, now) = (resumed.transcript.clone(), session.context.storage.now());
            session.autosaver.as_mut()?.shelve(
                Record { is_leftover: true, ..stored.clone() },
                transcript,
                now,
            );
        }
        let offer = session.offer.take();
        session.take_up(Resumed { version: stored.continues, ..resumed });
        session.offer = offer;
        session.autosaver.as_mut()?.reopen(&stored);
        Some(Reopened { session, has_other_prompt })
    }

    /// The story's other games: those in progress, then those that have ended, the latest first.
    pub fn games(&self) -> Vec<ShelvedGame> {
        self.others(&self.shelf())
    }

    fn shelf(&self) -> Shelf {
        Shelf::read(&*self.context.storage, self.engine.save_format())
    }

    fn others(&self, shelf: &Shelf) -> Vec<ShelvedGame> {
        let now = self.context.storage.now();
        let row = |game: &Shelved| ShelvedGame {
            id: game.id,
            description: self.locale().text(describe(&*self.engine, game, now)),
        };
        shelf.listed().filter(|game| !self.is_own(game)).map(row).collect()
    }

    fn is_own(&self, game: &Shelved) -> bool {
        self.autosaver
            .as_ref()
            .is_some_and(|autosaver| autosaver.holds((game.id, game.record.time)))
    }

    /// Goes on with another game, and leaves this one on the shelf.
    pub fn resume(&mut self, id: GameId) -> Result<(), SessionError> {
        let resumed =
            Resumed::read(&self.engine, &mut self.context, id).map_err(SessionError::Resume)?;
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.leave(&self.transcript, self.context.storage.now(), Leaving::ForAnother);
        }
        self.offer = None;
        self.take_up(resumed);
        Ok(())
    }

    pub(super) fn take_up(&mut self, resumed: Resumed) {
        let Resumed { game, mut transcript, before, before_saved, version, .. } = resumed;
        let frame = arrival(&*game, Jump::Resume);
        transcript.go_on_with(super::Exchange::new(None, &frame, true).at(&*self.engine, &*game));
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.note(Some(&*game), frame.jump);
            autosaver.adopt(version, before_saved);
        }
        self.history = before.as_deref().map(History::after).unwrap_or_default();
        (self.game, self.transcript) = (game, transcript);
        (self.reply, self.has_moved) = (Some(frame), true);
        self.listed.clear();
        self.rebase();
    }

    pub(super) fn list_games(&mut self) -> String {
        // The list must have the games that this session has just left.
        self.store();
        let shelf = self.shelf();
        let games = self.others(&shelf);
        self.listed = games.iter().map(|game| game.id).collect();
        let closing = if games.is_empty() { Message::NoOtherGame } else { Message::HowToResume };
        let fault = |cause: &LoadError| Message::AutosaveUnreadable { cause: cause.into() };
        let faults = shelf.unavailable.iter().map(|(_, cause)| self.locale().text(fault(cause)));
        let rows = (1..).zip(games).map(|(n, game)| format!("{n:>2}  {}", game.description));
        Vec::from_iter(faults.chain(rows).chain([self.locale().text(closing)])).join("\n")
    }

    pub(super) fn resume_number(&mut self, number: &str) -> Result<(), SessionError> {
        if self.listed.is_empty() {
            self.list_games();
        }
        let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let id = index.and_then(|index| self.listed.get(index));
        self.resume(*id.ok_or(SessionError::NoSuchGame)?)
    }

    /// Puts the game on the shelf even before its first move, so that it can be
    /// [reopened](Session::reopen). It takes effect with the next [`store`](Session::store).
    pub fn reserve(&mut self) {
        self.autosaver.iter_mut().for_each(|autosaver| autosaver.reserve());
    }

    /// Brings the shelf up to date. A player calls it before it shows a reply. If that fails for
    /// the first time, the reply gets an error, which is returned too.
    pub fn store(&mut self) -> Option<SessionError> {
        let autosaver = self.autosaver.as_mut()?;
        let (storage, format) = (&mut *self.context.storage, self.engine.save_format());
        let cause = autosaver.store(storage, format, &self.transcript)?;
        Some(SessionError::Autosave(cause)).inspect(|error| self.add_error(error))
    }
}
