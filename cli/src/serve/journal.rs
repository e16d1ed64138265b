//! A game's inputs, kept so that they can be played again on an edited story.
//!
//! A replay never touches the saves on disk. What it writes is dropped, and what it reads is what
//! the same input read the first time, whatever has been saved under that name since.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use koine_core::{Machine, SaveName, Session, Setup, Storage};

use super::log::Log;
use crate::saves::Saves;

/// Past either limit, a snapshot takes the place of the inputs so far.
const MOST_STEPS: usize = 10_000;
const MOST_BYTES: usize = 4 << 20;

pub struct Journal {
    saves: Saves,
    seed: u64,
    /// The snapshot that the steps go on from, if not the opening.
    base: Option<String>,
    steps: Vec<Step>,
    bytes: usize,
    tape: SharedTape,
}

struct Step {
    line: String,
    /// The text of the link that the line chose by number.
    link: Option<String>,
    loaded: Option<(SaveName, String)>,
}

/// What passes between a journal and its session's storage during one input.
#[derive(Default)]
struct Tape {
    replaying: bool,
    loaded: Option<(SaveName, String)>,
}

#[derive(Clone, Default)]
struct SharedTape(Arc<Mutex<Tape>>);

impl SharedTape {
    fn lock(&self) -> MutexGuard<'_, Tape> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Journal {
    pub fn new(saves: Saves, seed: u64) -> Journal {
        Journal { saves, seed, base: None, steps: Vec::new(), bytes: 0, tape: Default::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.base.is_none() && self.steps.is_empty()
    }

    /// Forgets the inputs, and goes on from where the session is.
    pub fn rebase(&mut self, session: &Session) {
        if let Ok(snapshot) = session.snapshot() {
            self.base = Some(snapshot);
        }
        (self.steps, self.bytes) = (Vec::new(), 0);
    }

    /// Gives the line to a session that came from [`Journal::replay`], and logs the turn.
    pub fn input(&mut self, line: &str, session: &mut Session, log: &mut Log) {
        let link = play(line, session, log);
        let loaded = self.tape.lock().loaded.take();
        self.bytes += line.len() + link.as_ref().map_or(0, String::len);
        self.bytes += loaded.as_ref().map_or(0, |(_, save)| save.len());
        self.steps.push(Step { line: line.into(), link, loaded });
        if self.steps.len() > MOST_STEPS || self.bytes > MOST_BYTES {
            self.rebase(session);
        }
    }

    /// The game so far, on this machine.
    pub fn replay(&self, machine: &Arc<Machine>) -> Result<(Session, Log), String> {
        let mut setup = Setup::new(self.seed);
        setup.storage = Box::new(Taped { saves: self.saves.clone(), tape: self.tape.clone() });
        let mut session =
            Session::new(machine.clone(), setup).map_err(|fault| fault.to_string())?;
        if let Some(base) = &self.base {
            session.restore(base)?;
        }
        let mut log = Log::default();
        log.record(None, &session);
        for step in &self.steps {
            *self.tape.lock() = Tape { replaying: true, loaded: step.loaded.clone() };
            play(&step.line_for(&session), &mut session, &mut log);
        }
        *self.tape.lock() = Tape::default();
        Ok((session, log))
    }
}

/// Returns the text of the link that the line chose by number, which the log shows in its place.
fn play(line: &str, session: &mut Session, log: &mut Log) -> Option<String> {
    let link = chosen_link(line, session).cloned();
    session.input(line);
    if line.trim().eq_ignore_ascii_case("/restart") {
        log.clear_scene();
    }
    log.record(Some(link.as_deref().unwrap_or(line)), session);
    link
}

fn chosen_link<'a>(line: &str, session: &'a Session) -> Option<&'a String> {
    session.frame().links.get(line.trim().parse::<usize>().ok()?.checked_sub(1)?)
}

impl Step {
    /// A link that an edit has moved is followed under its new number.
    fn line_for(&self, session: &Session) -> String {
        let moved =
            self.link.as_ref().filter(|&link| chosen_link(&self.line, session) != Some(link));
        let index = moved.and_then(|link| session.frame().links.iter().position(|own| own == link));
        index.map_or_else(|| self.line.clone(), |index| (index + 1).to_string())
    }
}

struct Taped {
    saves: Saves,
    tape: SharedTape,
}

impl Storage for Taped {
    fn read(&self, name: &SaveName) -> Result<Option<String>, String> {
        let mut tape = self.tape.lock();
        if !tape.replaying {
            tape.loaded = self.saves.read(name)?.map(|save| (name.clone(), save));
        }
        Ok(tape.loaded.as_ref().map(|(_, save)| save.clone()))
    }

    fn write(&mut self, name: &SaveName, save: &str) -> Result<(), String> {
        if self.tape.lock().replaying { Ok(()) } else { self.saves.write(name, save) }
    }

    fn list(&self) -> Vec<SaveName> {
        match &*self.tape.lock() {
            Tape { replaying: true, loaded } => loaded.iter().map(|save| save.0.clone()).collect(),
            _ => self.saves.list(),
        }
    }
}
