//! What a game may use besides its own state.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use super::save::is_of_another_story;
use super::{Engine, Game, LoadError, Save, SaveError};
use crate::dice::Dice;
use crate::machine::Trace;
use crate::storage::{GameFile, Key, MemoryStorage, SaveName, Storage};
use crate::{Message, ScreenSize};

/// The player's saves and fresh seeds, for a story that saves, loads or restarts by itself.
pub struct Context {
    pub(crate) storage: Box<dyn Storage>,
    /// Where a restart gets its seed, unless it keeps the game's.
    pub(crate) seeds: Option<Dice>,
    /// The slots that a script has saved or loaded. `None` if a person is playing.
    pub(crate) script_slots: Option<BTreeSet<u8>>,
    /// Where a story notes what it reaches, if the explorer wants to know.
    pub(crate) trace: Option<Trace>,
    pub(crate) screen: ScreenSize,
}

impl Context {
    /// The saves that exist, in order.
    pub fn saves(&self) -> Vec<SaveName> {
        let name = |key| if let Key::Save(name) = key { Some(name) } else { None };
        let mut names = Vec::from_iter(self.storage.list().into_iter().filter_map(name));
        names.sort();
        names
    }

    /// Reads a save only to tell the player about it.
    pub fn peek(&self, name: &SaveName, engine: &dyn Engine) -> Result<Save, LoadError> {
        let text = self.storage.read(&Key::Save(name.clone()))?.ok_or(LoadError::NotSaved)?;
        engine.save_format().read(&text)
    }

    /// Reads a save in order to load it.
    pub fn read(&mut self, name: &SaveName, engine: &dyn Engine) -> Result<Save, LoadError> {
        self.peek(name, engine).inspect(|_| self.note_use(name))
    }

    /// Stores a save in place of any of that name.
    pub fn write(
        &mut self,
        name: &SaveName,
        save: &Save,
        engine: &dyn Engine,
    ) -> Result<(), SaveError> {
        self.storage.write(&Key::Save(name.clone()), &save.to_file(engine)?)?;
        self.note_use(name);
        Ok(())
    }

    /// The saves that exist, and those that the story has written as files of its own, in order.
    pub fn loadable(&self) -> Vec<SaveName> {
        let name = |file| if let GameFile::Save(name) = file { Some(name) } else { None };
        let files = self.storage.files().into_iter().filter_map(name);
        Vec::from_iter(BTreeSet::from_iter(files.chain(self.saves())))
    }

    /// The game of one of those. Where both kinds have the name, Koine's is the later.
    pub fn load(
        &mut self,
        name: &SaveName,
        engine: Arc<dyn Engine>,
    ) -> Result<Box<dyn Game>, LoadError> {
        match self.read(name, &*engine) {
            Err(LoadError::NotSaved) => {
                let bytes = self.read_file(&GameFile::Save(name.clone()))?;
                engine.restore_file(&bytes.ok_or(LoadError::NotSaved)?, self)
            }
            save => Ok(engine.restore(&save?, self)?.game),
        }
    }

    /// The game in a file that the player has brought: one of Koine's saves, or the story's own kind.
    pub(crate) fn load_file(
        &mut self,
        bytes: &[u8],
        engine: Arc<dyn Engine>,
    ) -> Result<Box<dyn Game>, LoadError> {
        if !crate::is_save(bytes) {
            return engine.restore_file(bytes, self);
        }
        let text = str::from_utf8(bytes).map_err(|_| Message::CauseDamaged)?;
        if is_of_another_story(text, &*engine) {
            return Err(Message::CauseOtherStory.into());
        }
        let save = engine.save_format().read(text)?;
        Ok(engine.restore(&save, self)?.game)
    }

    /// The story's own files.
    pub fn files(&self) -> Vec<GameFile> {
        self.storage.files()
    }

    /// The content of one of the story's own files, or `None` if there is none.
    pub fn read_file(&self, file: &GameFile) -> io::Result<Option<Vec<u8>>> {
        self.storage.read_file(file)
    }

    /// Stores one of the story's own files in place of any of that name. A saved game replaces
    /// Koine's of that name too.
    pub fn write_file(&mut self, file: &GameFile, bytes: &[u8]) -> io::Result<()> {
        self.storage.write_file(file, bytes)?;
        let GameFile::Save(name) = file else { return Ok(()) };
        let older = Key::Save(name.clone());
        match self.storage.read(&older) {
            Ok(Some(text)) if crate::is_save(text.as_bytes()) => self.storage.remove(&older),
            _ => Ok(()),
        }
    }

    /// The size of the player's screen.
    pub fn screen(&self) -> ScreenSize {
        self.screen
    }

    /// A context for the same screen that keeps nothing, in which old moves can be played again.
    pub fn detached(&self) -> Context {
        let storage = Box::new(MemoryStorage::default());
        Context { storage, seeds: None, script_slots: None, trace: None, screen: self.screen }
    }

    /// Whether the slot may be replaced without asking, because a script has used it before.
    pub fn may_replace(&self, slot: u8) -> bool {
        self.script_slots.as_ref().is_some_and(|used| used.contains(&slot))
    }

    /// The seed for a restart of a game that has this one.
    pub fn next_seed(&mut self, seed: u64) -> u64 {
        self.seeds.as_mut().map_or(seed, Dice::draw)
    }

    fn note_use(&mut self, name: &SaveName) {
        if let (SaveName::Slot(slot), Some(used)) = (name, &mut self.script_slots) {
            used.insert(*slot);
        }
    }
}
