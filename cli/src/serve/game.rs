//! One tab's game.

use std::sync::Arc;

use koine_core::{Request, Session};

use super::journal::Journal;
use super::log::Log;
use super::update::Extent;
use super::watch::Watch;
use crate::play::autosave::{Autosave, Entry, Offer};
use crate::saves::Saves;

pub struct Game {
    session: Session,
    log: Log,
    journal: Journal,
    autosave: Autosave,
    /// The autosave, and its transcript to show, until the player takes or declines it.
    offer: Option<(Offer, Log)>,
    revision: u64,
}

impl Game {
    pub fn new(watch: &Watch, saves: &Saves, seed: u64) -> Result<Game, String> {
        let machine = &watch.loaded().machine;
        let journal = Journal::new(saves.clone(), seed);
        let (session, mut log) =
            journal.replay(machine).map_err(|cause| format!("The story cannot start: {cause}."))?;
        let mut autosave = Autosave::new(saves);
        let offer = autosave.offer(machine).unwrap_or_else(|message| {
            log.remark(Entry::Error(message));
            None
        });
        if offer.is_none() {
            autosave.record(None, &session);
        }
        let offer = offer.map(|offer| {
            let recalled = Log::recalling(&offer.transcript);
            (offer, recalled)
        });
        Ok(Game { session, log, journal, autosave, offer, revision: watch.revision() })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn log(&self) -> &Log {
        self.offer.as_ref().map_or(&self.log, |(_, recalled)| recalled)
    }

    pub fn offers_resume(&self) -> bool {
        self.offer.is_some()
    }

    pub fn is_untouched(&self) -> bool {
        self.journal.is_empty()
    }

    /// Answers the offer, if there is one.
    pub fn resume(&mut self, wanted: bool) -> Extent {
        let Some((offer, _)) = self.offer.take() else { return Extent::Whole };
        match wanted.then(|| self.autosave.resume(offer, &mut self.session)) {
            Some(Ok(transcript)) => {
                self.log = Log::recalling(&transcript);
                self.log.record(None, &self.session);
                self.journal.rebase(&self.session);
            }
            Some(Err(message)) => self.log.remark(Entry::Error(message)),
            None => {}
        }
        self.autosave.record(None, &self.session);
        Extent::Whole
    }

    /// Plays a line. It declines the offer, if there is one.
    pub fn input(&mut self, line: &str) -> Extent {
        let extent = if self.offers_resume() { self.resume(false) } else { Extent::LastTurn };
        self.journal.input(line, &mut self.session, &mut self.log);
        if self.session.frame().request == Some(Request::Quit) {
            self.log.remark(Entry::Notice("You can close this tab now.".into()));
        }
        self.autosave.record(self.log.last_input(), &self.session);
        if let Some(message) = self.autosave.flush() {
            self.log.remark(Entry::Error(message));
        }
        extent
    }

    /// Catches up with the author's edits, and says whether there were any.
    pub fn follow(&mut self, watch: &Watch) -> bool {
        if std::mem::replace(&mut self.revision, watch.revision()) == watch.revision() {
            return false;
        }
        let machine = &watch.loaded().machine;
        if !Arc::ptr_eq(machine, self.session.machine()) {
            match self.journal.replay(machine) {
                Ok(replayed) => (self.session, self.log) = replayed,
                Err(cause) => self.log.remark(Entry::Error(format!(
                    "This game stays on the earlier version of the story: {cause}."
                ))),
            }
        }
        true
    }
}
