//! The session and the shelf: the offer at the start, `/games` and `/resume`.

use std::sync::Arc;

use super::frame::{Expects, Jump};
use super::game::{Game, Outside};
use super::shelf::{Leaving, Record, Shelf, Shelved, Standing, Unavailable, Version, Waiting};
use super::storage::{GameId, Key, Timestamp};
use super::stored::Unreadable;
use super::undo::History;
use super::{Session, Setup, Transcript, reorienting};
use crate::Machine;
use crate::command::folded;

/// A game from the shelf that has proved to run.
pub(super) struct Resumed {
    pub game: Game,
    pub transcript: Transcript,
    /// For a game that has ended or is in a dialogue: where undo leads.
    before: Option<Game>,
    record: Record,
    /// `None` if the story has changed so much that the stored game should stay in the list.
    version: Option<Version>,
    /// As in [`Reopened`].
    has_other_prompt: bool,
}

pub(super) struct Offer {
    pub resumed: Resumed,
    notice: String,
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
    /// `exactly` takes a dialogue up where it was.
    fn read(
        machine: &Machine,
        outside: &mut Outside,
        id: GameId,
        exactly: bool,
    ) -> Result<Resumed, String> {
        let (mut record, transcript) =
            Record::read_whole(&*outside.storage, id).map_err(|cause| cause.to_string())?;
        let is_rewound = !exactly && record.waiting == Waiting::Dialogue;
        if let Some(before) = record.before.take_if(|_| is_rewound) {
            record.now = before;
        }
        let loaded = outside.load(machine, &record.now)?;
        let before = record.before.as_ref().and_then(|save| outside.load(machine, save).ok());
        let version = loaded.is_whole.then_some((id, record.time));
        let frame = &loaded.game.frame;
        let takes_numbers = !record.now.turn().is_empty()
            || frame.expects != Expects::Command
            || !frame.links.is_empty();
        let is_repeated = transcript.repeats(&frame.items) >= frame.items.len().max(1);
        let is_altered = record.now.is_outdated(machine) && takes_numbers && !is_repeated;
        Ok(Resumed {
            has_other_prompt: is_rewound || is_altered,
            game: loaded.game,
            transcript,
            before: before.map(|it| it.game),
            record,
            version,
        })
    }
}

impl Offer {
    /// The latest game in progress that runs. What stands in the way goes to `complaints`.
    pub(super) fn find(
        machine: &Machine,
        outside: &mut Outside,
        complaints: &mut Vec<String>,
    ) -> Option<Box<Offer>> {
        let shelf = Shelf::read(&*outside.storage);
        for (id, cause) in &shelf.unavailable {
            let outcome = match cause {
                Unavailable::Unreadable(Unreadable::Damaged(_) | Unreadable::Foreign) => {
                    outside.storage.set_aside(&Key::Autosave(*id)).ok()
                }
                _ => None,
            };
            let outcome = outcome.map_or("left as it is".into(), |to| format!("set aside as {to}"));
            complaints.push(format!("An autosave cannot be resumed: {cause}. It is {outcome}."));
        }
        let mut games = listed(&shelf).filter(|game| game.standing != Standing::Ended).enumerate();
        let (game, resumed) = games.find_map(|(index, game)| {
            let resumed = Resumed::read(machine, outside, game.id, false);
            if let (0, Err(cause)) = (index, &resumed) {
                complaints.push(format!("Your last game cannot be resumed: {cause}. It is kept."));
            }
            Some((game, resumed.ok()?))
        })?;
        let description = describe(machine, game, outside.storage.now());
        let others = match listed(&shelf).count() {
            ..2 => String::new(),
            all => format!(" /games lists {} more.", all - 1),
        };
        let is_outdated = resumed.record.now.is_outdated(machine);
        let changed = if is_outdated { " The story has changed since." } else { "" };
        let notice = format!("Your last game: {description}.{changed}{others}");
        Some(Box::new(Offer { resumed, notice }))
    }
}

fn listed(shelf: &Shelf) -> impl Iterator<Item = &Shelved> {
    Standing::LISTED.into_iter().flat_map(|standing| shelf.of(standing))
}

fn describe(
    machine: &Machine,
    Shelved { record, standing, .. }: &Shelved,
    now: Timestamp,
) -> String {
    let minutes = now.0.saturating_sub(record.time.0) / 60_000;
    let age = match minutes {
        _ if record.time == Timestamp::default() => String::new(),
        ..2 => ", just now".into(),
        2..120 => format!(", {minutes} minutes ago"),
        120..2880 => format!(", {} hours ago", minutes / 60),
        _ => format!(", {} days ago", minutes / 1440),
    };
    let ended = if *standing == Standing::Ended { ", ended" } else { "" };
    format!("{}{ended}{age}", record.resumable().describe(machine.story()))
}

impl Session {
    /// The game that is stored under the setup's [`autosave`](Setup::autosave), just as it was,
    /// if it is there and runs. It is for a session that was cut off, such as a browser tab's.
    pub fn reopen(machine: Arc<Machine>, mut setup: Setup) -> Option<Reopened> {
        let id = setup.autosave.filter(|&id| id != GameId::FORMAT_1)?;
        let (stored, recent) = Record::read(&*setup.storage, id).ok()?;
        let is_unplayed = recent.numbers().end <= 1 && stored.standing() == Standing::Unplayed;
        let attended = setup.attended;
        // Only a game that has not begun is offered another.
        setup.attended &= is_unplayed;
        let mut session = Session::new(machine, setup).ok()?;
        session.outside.own_slots.take_if(|_| attended);
        let resumed = Resumed::read(&session.machine, &mut session.outside, id, true).ok()?;
        let has_other_prompt = resumed.has_other_prompt;
        if resumed.version.is_none() {
            let (transcript, now) = (resumed.transcript.clone(), session.outside.storage.now());
            session.keeper.as_mut()?.shelve(
                Record { is_leftover: true, ..stored.clone() },
                transcript,
                now,
            );
        }
        let offer = session.offer.take();
        session.take_up(Resumed { version: stored.continues, ..resumed });
        session.offer = offer;
        session.keeper.as_mut()?.reopen(&stored);
        Some(Reopened { session, has_other_prompt })
    }

    /// What to say of the game that is on offer, if one is. The [transcript](Session::transcript)
    /// and the [scene](Session::scene) are that game's meanwhile.
    pub fn offer(&self) -> Option<&str> {
        self.offer.as_ref().map(|offer| offer.notice.as_str())
    }

    /// Takes the offer, or begins the new game. The other stays on the shelf either way.
    pub fn answer_offer(&mut self, takes: bool) {
        if let Some(offer) = self.offer.take().filter(|_| takes) {
            self.take_up(offer.resumed);
        }
    }

    /// Answers the offer with a line that was typed. True if the line is then to be played: who
    /// types a move has the game on show in mind.
    pub fn reply_to_offer(&mut self, line: &str) -> bool {
        let Some(offer) = &self.offer else { return false };
        let line = folded(line.trim());
        let goes_astray = offer.resumed.has_other_prompt && line.parse::<usize>().is_ok();
        let declines = matches!(&*line, "n" | "no" | "new" | "new game" | "/restart");
        self.answer_offer(!declines);
        if goes_astray {
            self.remark(Ok("The game goes on from here. Choose again.".into()));
        }
        !(declines || goes_astray || matches!(&*line, "" | "y" | "yes" | "resume" | "/resume"))
    }

    /// The story's other games: those in progress, then those that have ended, the latest first.
    pub fn games(&self) -> Vec<ShelvedGame> {
        self.others(&Shelf::read(&*self.outside.storage))
    }

    fn others(&self, shelf: &Shelf) -> Vec<ShelvedGame> {
        let now = self.outside.storage.now();
        let entry = |game: &Shelved| ShelvedGame {
            id: game.id,
            description: describe(&self.machine, game, now),
        };
        listed(shelf).filter(|game| !self.is_own(game)).map(entry).collect()
    }

    fn is_own(&self, game: &Shelved) -> bool {
        self.keeper.as_ref().is_some_and(|keeper| keeper.holds((game.id, game.record.time)))
    }

    /// Goes on with another game, and leaves this one on the shelf.
    pub fn resume(&mut self, id: GameId) -> Result<(), String> {
        let resumed = Resumed::read(&self.machine, &mut self.outside, id, false)
            .map_err(|cause| format!("That game cannot be resumed: {cause}."))?;
        if let Some(keeper) = &mut self.keeper {
            keeper.leave(&self.transcript, self.outside.storage.now(), Leaving::ForAnother);
        }
        self.offer = None;
        self.take_up(resumed);
        Ok(())
    }

    fn take_up(&mut self, resumed: Resumed) {
        let Resumed { game, mut transcript, before, record, version, .. } = resumed;
        let frame = reorienting(&self.machine, &game, Jump::Resume);
        transcript.go_on_with(&frame);
        if let Some(keeper) = &mut self.keeper {
            keeper.note(&self.machine, Some(&game), frame.jump);
            keeper.adopt(version, record.before);
        }
        self.history = before.as_ref().map(History::after).unwrap_or_default();
        (self.game, self.transcript) = (game, transcript);
        (self.reply, self.has_moved) = (Some(frame), true);
        self.listed.clear();
        self.rebase();
    }

    pub(super) fn list_games(&mut self) -> String {
        // The list must have the games that this session has just left.
        self.store();
        let shelf = Shelf::read(&*self.outside.storage);
        let games = self.others(&shelf);
        self.listed = games.iter().map(|game| game.id).collect();
        let lines = (1..).zip(games).map(|(n, game)| format!("{n:>2}  {}\n", game.description));
        let faults = shelf
            .unavailable
            .iter()
            .map(|(_, cause)| format!("An autosave cannot be read: {cause}.\n"));
        String::from_iter(faults)
            + &match String::from_iter(lines) {
                none if none.is_empty() => "You have no other game of this story.".into(),
                lines => lines + "/resume N goes on with one of them, and keeps this one.",
            }
    }

    pub(super) fn resume_number(&mut self, number: &str) -> Result<(), String> {
        if self.listed.is_empty() {
            self.list_games();
        }
        let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let id = index.and_then(|index| self.listed.get(index));
        self.resume(*id.ok_or("There is no such game. /games lists them.")?)
    }

    /// Puts the game on the shelf even before its first move, so that it can be
    /// [reopened](Session::reopen). It takes effect with the next [`store`](Session::store).
    pub fn reserve(&mut self) {
        self.keeper.iter_mut().for_each(|keeper| keeper.reserve());
    }

    /// Brings the shelf up to date. A player calls it before it shows a reply. If that fails for
    /// the first time, the reply gets an error, which is returned too.
    pub fn store(&mut self) -> Option<String> {
        let complaint =
            self.keeper.as_mut()?.store(&mut *self.outside.storage, &self.transcript)?;
        self.remark(Err(complaint.clone()));
        Some(complaint)
    }
}
