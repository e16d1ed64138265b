//! Where a session keeps its saves.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// Which of a story's saves is meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SaveName {
    /// A slot of the story's own dialogue, counted from 1.
    Slot(u8),
    /// A name given to `/save`: letters, digits, `-`, `_` and single spaces, in lower case.
    Named(String),
}

impl SaveName {
    const LONGEST: usize = 64;

    /// The name as typed, if it is safe as part of a file's name.
    pub(super) fn typed(name: &str) -> Result<SaveName, String> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        if name.len() > Self::LONGEST
            || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
        {
            return Err(format!(
                "The name of a save is up to {} letters, digits, spaces, - and _.",
                Self::LONGEST
            ));
        }
        Ok(SaveName::Named(if name.is_empty() { "default".into() } else { name }))
    }
}

impl fmt::Display for SaveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SaveName::Slot(slot) => write!(f, "slot {slot}"),
            SaveName::Named(name) => write!(f, "\"{name}\""),
        }
    }
}

/// Keeps one story's saves. Errors are messages for the player.
pub trait Storage: Send {
    /// The save, or `None` if there is none.
    fn read(&self, name: &SaveName) -> Result<Option<String>, String>;

    /// Replaces the save whole, or not at all.
    fn write(&mut self, name: &SaveName, save: &str) -> Result<(), String>;

    /// The saves that exist.
    fn list(&self) -> Vec<SaveName>;
}

/// Saves that are held in memory. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<HashMap<SaveName, String>>>);

impl MemoryStorage {
    fn saves(&self) -> std::sync::MutexGuard<'_, HashMap<SaveName, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, name: &SaveName) -> Result<Option<String>, String> {
        Ok(self.saves().get(name).cloned())
    }

    fn write(&mut self, name: &SaveName, save: &str) -> Result<(), String> {
        self.saves().insert(name.clone(), save.into());
        Ok(())
    }

    fn list(&self) -> Vec<SaveName> {
        self.saves().keys().cloned().collect()
    }
}
