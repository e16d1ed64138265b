//! The story's own saving and restoring (sections 6.1 and 7.6), and its transcript.

use koine_core::engine::{LoadError, Refusal, SaveError};
use koine_core::{Expects, GameFile, Item, Jump, Message, Request, SaveName, SessionError, Words};
use koine_formatter::Paragraph;

use super::Turn;
use super::state::{Input, Transcript, Wait};
use crate::code::{Continuation, Opcode};
use crate::processor::{Service, Snapshot};
use crate::quetzal;
use crate::story_file::{Version, header};
use crate::trap::Trap;

/// What the instructions for saving give the story.
pub const FAILED: u16 = 0;
pub const SAVED: u16 = 1;
pub const RESTORED: u16 = 2;

/// The files that a story may keep, by section 7.6.3.
const MOST_DATA_FILES: usize = 32;
/// So that a story cannot keep the disk busy.
const FILE_STEPS: usize = 1_000_000;
const EXTENSION: &str = ".qzl";

/// The save that a player means, who may have typed it as a file's name.
pub fn save_name(typed: &str) -> Option<SaveName> {
    SaveName::typed(typed.to_lowercase().trim_end_matches(EXTENSION))
}

impl Turn<'_> {
    /// `save` or `restore`. For the whole game, the player is asked for a name.
    pub(super) fn save_or_restore(&mut self, service: &Service) -> Result<(), Trap> {
        let saves = service.opcode == Opcode::Save;
        if service.count > 0 {
            let outcome = self.transfer(saves, service.operands)?;
            return self.processor.resume(service.then, outcome);
        } else if saves && self.is_interrupted() {
            return self.processor.resume(service.then, FAILED);
        }
        let input = if saves { Input::NameToSave } else { Input::NameToRestore };
        self.state.devices.wait = Some(Wait { input, timer: None, then: service.then });
        Ok(())
    }

    /// Writes or reads a table, in a file that the story names.
    fn transfer(&mut self, saves: bool, [table, length, name, _]: [u16; 4]) -> Result<u16, Trap> {
        self.is_repeatable = false;
        self.processor.charge(FILE_STEPS);
        let memory = &mut self.processor.memory;
        let letters = memory
            .bytes(name.wrapping_add(1), if name == 0 { 0 } else { memory.byte(name).into() });
        let stem =
            letters.iter().take_while(|&&it| it != b'.').filter(|it| it.is_ascii_alphanumeric());
        let Some(name) =
            SaveName::typed(&String::from_iter(stem.take(32).map(|&it| char::from(it))))
        else {
            return Ok(FAILED);
        };
        let file = GameFile::Data(name.clone());
        if !saves {
            let bytes = self.context.read_file(&file).unwrap_or_else(|error| {
                self.error = Some(Words::from(&SessionError::Load(name, error.into())));
                None
            });
            let mut bytes = bytes.unwrap_or_default();
            bytes.truncate(length.into());
            return memory.set_bytes(table, &bytes).map(|()| bytes.len() as u16);
        }
        let others = self
            .context
            .files()
            .into_iter()
            .filter(|it| matches!(it, GameFile::Data(_)) && *it != file);
        if others.count() >= MOST_DATA_FILES {
            return Ok(FAILED);
        }
        let bytes = memory.bytes(table, length.into()).to_vec();
        Ok(self.write(name, &file, &bytes))
    }

    fn write(&mut self, name: SaveName, file: &GameFile, bytes: &[u8]) -> u16 {
        let Err(error) = self.context.write_file(file, bytes) else { return SAVED };
        self.error = Some(Words::from(&SessionError::Save(name, SaveError::Storage(error))));
        FAILED
    }

    /// Saves under the name that the player has typed, and returns the outcome.
    pub(super) fn save(&mut self, typed: &str, then: Continuation) -> Result<u16, Refusal> {
        if typed.is_empty() {
            return Ok(FAILED);
        }
        let name = save_name(typed).ok_or(SessionError::BadSaveName)?;
        let (Continuation::Store(address)
        | Continuation::Branch(address)
        | Continuation::Next(address)) = then;
        let bytes = quetzal::write(self.processor.memory.story(), &self.state.snapshot, address);
        self.is_repeatable = false;
        Ok(self.write(name.clone(), &GameFile::Save(name), &bytes))
    }

    /// Restores the save or the file that the player has named, or tells the story that it failed.
    pub(super) fn restore(&mut self, typed: &str, then: Continuation) -> Result<(), Trap> {
        if typed.is_empty() {
            return self.processor.resume(then, FAILED);
        }
        self.is_repeatable = false;
        let name = save_name(typed);
        let path = GameFile::Path(typed.into());
        let mut files = name.clone().map(GameFile::Save).into_iter().chain([path]);
        let found = files.find_map(|file| self.context.read_file(&file).transpose());
        let read = |bytes: Vec<u8>| quetzal::read(self.processor.memory.story(), &bytes);
        let name = name.unwrap_or(SaveName::Named(typed.into()));
        let error = match found.map(|bytes| bytes.map_err(LoadError::from).and_then(read)) {
            Some(Ok((snapshot, address))) => return self.go_on_from(&snapshot, address),
            Some(Err(cause)) => SessionError::Load(name, cause),
            None => SessionError::NoSuchSave { name, others: self.context.loadable() },
        };
        self.error = Some(Words::from(&error));
        self.processor.resume(then, FAILED)
    }

    /// Goes on from what a Quetzal file holds.
    pub fn go_on_from(&mut self, snapshot: &Snapshot, address: u32) -> Result<(), Trap> {
        self.put_in_place(snapshot);
        (self.frame.jump, self.state.undo) = (Some(Jump::Load), Default::default());
        if self.processor.memory.story().version > Version::V3 {
            return self.processor.resume(Continuation::Store(address), RESTORED);
        }
        self.state.devices.screen.split(0);
        self.processor.resume(Continuation::Branch(address), RESTORED)
    }

    /// Adds Koine's question for a name to the frame, and the names that there are.
    pub(super) fn ask_name(&mut self, question: Message, lists_saves: bool) {
        let names = if lists_saves { self.context.loadable() } else { Vec::new() };
        let list = (!names.is_empty()).then(|| Message::SavedAre { names: Words::list(&names) });
        let words = Words::sentences(list.into_iter().chain([question]));
        self.frame.items.push(Item::Paragraph(Paragraph::plain(&self.locale.text(words))));
    }

    /// Follows the story's switch for a transcript. Koine's holds the game so far, so the question
    /// for its file can wait until the turn is over.
    pub(super) fn follow_transcript(&mut self) {
        let is_wanted = self.flags() & header::TRANSCRIPT_BIT != 0;
        let devices = &mut self.state.devices;
        match devices.transcript {
            Transcript::Off if is_wanted && devices.wait.is_some() => {
                devices.transcript = Transcript::Asking;
                let frame = &mut self.frame;
                (frame.expects, frame.timer) = (Expects::Name, None);
                (frame.typed, frame.ending_keys) = Default::default();
                self.ask_name(Message::AskTranscriptFile, false);
            }
            Transcript::On if !is_wanted => {
                (devices.transcript, self.frame.request) =
                    (Transcript::Off, Some(Request::TranscriptOff));
            }
            _ => {}
        }
    }

    pub(super) fn begin_transcript(&mut self, file: &str) {
        if file.is_empty() {
            self.set_flags(header::TRANSCRIPT_BIT, 0);
        }
        self.state.devices.transcript =
            if file.is_empty() { Transcript::Off } else { Transcript::On };
        self.frame.request = (!file.is_empty()).then(|| Request::Transcript(file.into()));
    }
}
