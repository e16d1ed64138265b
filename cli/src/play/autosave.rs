//! The game as of its last turn, with the end of its transcript, so that play can go on later.
//!
//! A player calls [`Autosave::offer`] at the start, [`Autosave::resume`] if the offer is taken,
//! [`Autosave::record`] for the opening and for every input, and [`Autosave::flush`] before it
//! waits. Nothing is written before the first move, so a declined offer can be taken next time.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use koine_core::story::Screen;
use koine_core::{Expects, Frame, Item, Machine, Session, Setup};
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::saves::Saves;

const HEADER: &str = "// Koine autosave";
const VERSION: u32 = 1;
/// Roughly how much of the transcript is kept.
const TAIL_BYTES: usize = 16 << 10;
/// How many tunes and pictures are kept from before that, because they may still be on show.
const MOST_LASTING: usize = 128;

/// One piece of a transcript.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    /// What the player typed.
    Input(String),
    /// What the story printed.
    Story(Item),
    Notice(String),
    Error(String),
}

impl Entry {
    /// An input, if there was one, and its reply.
    pub fn exchange<'a>(line: Option<&str>, frame: &'a Frame) -> impl Iterator<Item = Entry> + 'a {
        let input = line.map(|line| Entry::Input(line.into()));
        input
            .into_iter()
            .chain(frame.items.iter().cloned().map(Entry::Story))
            .chain(frame.notices.iter().cloned().map(Entry::Notice))
            .chain(frame.error.clone().map(Entry::Error))
    }

    /// Roughly how many bytes it takes.
    pub fn weight(&self) -> usize {
        size_of::<Entry>()
            + match self {
                Entry::Input(text) | Entry::Notice(text) | Entry::Error(text) => text.len(),
                Entry::Story(item) => item.paragraph().map_or(0, |paragraph| paragraph.len()),
            }
    }
}

/// A game that can be resumed.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Autosave", deny_unknown_fields)]
pub struct Offer {
    version: u32,
    /// Oldest first, without pauses.
    pub transcript: Vec<Entry>,
    game: String,
}

/// What the file has yet to learn.
enum Change {
    Store(Result<String, String>),
    Remove,
}

pub struct Autosave {
    /// Or why there is none.
    path: Result<PathBuf, String>,
    lasting: VecDeque<Item>,
    tail: VecDeque<Entry>,
    tail_bytes: usize,
    change: Option<Change>,
    has_complained: bool,
}

impl Autosave {
    pub fn new(saves: &Saves) -> Autosave {
        Autosave::at(saves.autosave())
    }

    fn at(path: Result<PathBuf, String>) -> Autosave {
        Autosave {
            path,
            lasting: VecDeque::new(),
            tail: VecDeque::new(),
            tail_bytes: 0,
            change: None,
            has_complained: false,
        }
    }

    /// The stored game, once it has proved to run. One that does not is set aside, and the error
    /// tells the player so. Leave `Setup::offer_load` off if there is an offer: one question is enough.
    pub fn offer(&mut self, machine: &Arc<Machine>) -> Result<Option<Offer>, String> {
        let Some(path) = self.path.clone().ok().filter(|path| path.exists()) else {
            return Ok(None);
        };
        let tried = read(&path).and_then(|offer| {
            let trial = Session::new(machine.clone(), Setup::new(0));
            trial.map_err(|fault| fault.to_string())?.restore(&offer.game)?;
            Ok(offer)
        });
        tried.map(Some).map_err(|cause| {
            let outcome = match set_aside(&path) {
                Ok(aside) => format!("It is set aside as {}", aside.display()),
                Err(error) => {
                    (self.path, self.has_complained) = (Err(error.to_string()), true);
                    format!("{} cannot be moved ({error}), so autosave is off", path.display())
                }
            };
            format!("The autosave cannot be resumed: {cause}. {outcome}.")
        })
    }

    /// Puts the game into the session, and returns the transcript to show before the session's
    /// frame. That frame is then recorded like an opening.
    pub fn resume(&mut self, offer: Offer, session: &mut Session) -> Result<Vec<Entry>, String> {
        let Offer { mut transcript, game, .. } = offer;
        let frame = session
            .restore(&game)
            .map_err(|cause| format!("The autosave cannot be resumed: {cause}."))?;
        // The frame says again what the last turn ended with.
        for item in frame.items.iter().rev().filter(|item| !matches!(item, Item::Pause(_))) {
            let is_same = |entry: &mut Entry| match (&*entry, item) {
                (Entry::Story(Item::Paragraph(old)), Item::Paragraph(new)) => {
                    old.runs().eq(new.runs())
                }
                (entry, _) => matches!(entry, Entry::Story(old) if old == item),
            };
            if transcript.pop_if(is_same).is_none() {
                break;
            }
        }
        transcript.iter().cloned().for_each(|entry| self.push(entry));
        Ok(transcript)
    }

    /// Notes the session's frame, and the line that led to it unless it is the opening.
    pub fn record(&mut self, line: Option<&str>, session: &Session) {
        let frame = session.frame();
        Entry::exchange(line, frame).for_each(|entry| self.push(entry));
        if line.is_none() || !session.has_moved() || frame.request.is_some() {
            return;
        }
        match frame.expects {
            Expects::Nothing => self.change = Some(Change::Remove),
            // Nobody wants to come back to "Really quit?" or "Which slot?".
            Expects::YesOrNo { .. } | Expects::Number { optional: true, .. } => {}
            _ => self.change = Some(Change::Store(session.snapshot())),
        }
    }

    /// Brings the file up to date. Only the first failure gives a message for the player.
    pub fn flush(&mut self) -> Option<String> {
        let change = self.change.take()?;
        let cause = self.apply(change).err()?;
        let is_news = !std::mem::replace(&mut self.has_complained, true);
        is_news.then(|| format!("The game cannot be saved automatically: {cause}."))
    }

    fn apply(&self, change: Change) -> Result<(), String> {
        let path = self.path.as_ref()?;
        let done = match change {
            Change::Remove if path.exists() => fs::remove_file(path),
            Change::Remove => Ok(()),
            Change::Store(game) => {
                let text = self.text(game?)?;
                path.parent()
                    .map_or(Ok(()), fs::create_dir_all)
                    .and_then(|()| disk::write(path, text.as_bytes()))
            }
        };
        done.map_err(|error| format!("{}: {error}", path.display()))
    }

    fn text(&self, game: String) -> Result<String, String> {
        let lasting = self.lasting.iter().cloned().map(Entry::Story);
        let transcript = lasting.chain(self.tail.iter().cloned()).collect();
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n").indentor("  ");
        let body =
            ron::ser::to_string_pretty(&Offer { version: VERSION, transcript, game }, layout);
        Ok(format!("{HEADER}\n{}\n", body.map_err(|error| error.to_string())?))
    }

    fn push(&mut self, entry: Entry) {
        if matches!(entry, Entry::Story(Item::Pause(_))) {
            return;
        }
        self.tail_bytes += entry.weight();
        self.tail.push_back(entry);
        while self.tail_bytes > TAIL_BYTES
            && self.tail.len() > 1
            && let Some(oldest) = self.tail.pop_front()
        {
            self.tail_bytes -= oldest.weight();
            if let Entry::Story(item) = oldest {
                self.keep_if_lasting(item);
            }
        }
    }

    fn keep_if_lasting(&mut self, item: Item) {
        match &item {
            Item::Music(_) => self.lasting.retain(|old| !matches!(old, Item::Music(_))),
            Item::Picture(picture) if picture.screen == Some(Screen::Upper) => {
                self.lasting.retain(|old| *old != item);
            }
            _ => return,
        }
        if self.lasting.len() == MOST_LASTING {
            self.lasting.pop_front();
        }
        self.lasting.push_back(item);
    }
}

fn read(path: &Path) -> Result<Offer, String> {
    #[derive(Deserialize)]
    #[serde(rename = "Autosave")]
    struct Versioned {
        version: u32,
    }
    let bytes = disk::read(path).map_err(|error| error.to_string())?;
    let text = str::from_utf8(&bytes).map_err(|_| "it is damaged")?.trim_start_matches('\u{feff}');
    let damaged = |error: ron::error::SpannedError| {
        format!("it is damaged at line {}", error.span.start.line)
    };
    match ron::from_str::<Versioned>(text).map_err(damaged)?.version {
        VERSION => ron::from_str(text).map_err(damaged),
        other => Err(format!("it has format {other}, and this Koine reads format {VERSION}")),
    }
}

/// Renames the file to the first free `NAME.damaged-N`.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..u32::MAX).map(|n| path.with_added_extension(format!("damaged-{n}")));
    let aside = names.find(|name| !name.exists()).ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside).map(|()| aside)
}

#[cfg(test)]
mod tests;
