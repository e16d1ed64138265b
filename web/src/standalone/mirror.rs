//! A story's stored files, in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use koine_core::{GameFile, Key, Message, Storage, Timestamp};

/// A copy of what the browser holds for one story. A session cannot wait for the browser, so it
/// uses the copy, and the page passes changes on. If the browser takes none, saves still work
/// until the page is closed. Clones share their files, which are named as on a disk.
#[derive(Clone, Default)]
pub struct Mirror(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<String, Vec<u8>>,
    changed: BTreeSet<String>,
    now: Timestamp,
}

impl Mirror {
    /// The content of a file.
    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.contents().files.get(name).cloned()
    }

    /// Takes in a file as the browser holds it, or that it is gone.
    pub fn set(&self, name: String, content: Option<Vec<u8>>) {
        let files = &mut self.contents().files;
        match content {
            Some(content) => files.insert(name, content),
            None => files.remove(&name),
        };
    }

    /// The files that sessions have written or removed since the last call.
    pub fn take_changes(&self) -> Vec<String> {
        Vec::from_iter(std::mem::take(&mut self.contents().changed))
    }

    pub(super) fn set_clock(&self, now: Timestamp) {
        self.contents().now = now;
    }

    fn change(&self, name: String, content: Option<Vec<u8>>) {
        self.contents().changed.insert(name.clone());
        self.set(name, content);
    }

    fn names<T>(&self, parse: fn(&str) -> Option<T>) -> Vec<T> {
        self.contents().files.keys().filter_map(|name| parse(name)).collect()
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Mirror {
    fn read(&self, key: &Key) -> io::Result<Option<String>> {
        Ok(self.get(&key.extension()).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn write(&mut self, key: &Key, text: &str) -> io::Result<()> {
        self.change(key.extension(), Some(text.into()));
        Ok(())
    }

    fn remove(&mut self, key: &Key) -> io::Result<()> {
        self.change(key.extension(), None);
        Ok(())
    }

    fn set_aside(&mut self, key: &Key) -> io::Result<String> {
        let content = self.get(&key.extension()).ok_or(Message::CauseGone)?;
        let aside = format!("{}.damaged-{}", key.extension(), self.now().0);
        self.change(aside.clone(), Some(content));
        self.remove(key).map(|()| aside)
    }

    fn list(&self) -> Vec<Key> {
        self.names(Key::with_extension)
    }

    fn read_file(&self, file: &GameFile) -> io::Result<Option<Vec<u8>>> {
        Ok(file.extension().and_then(|name| self.get(&name)))
    }

    fn write_file(&mut self, file: &GameFile, bytes: &[u8]) -> io::Result<()> {
        self.change(file.extension().ok_or(io::ErrorKind::Unsupported)?, Some(bytes.into()));
        Ok(())
    }

    fn files(&self) -> Vec<GameFile> {
        self.names(GameFile::with_extension)
    }

    fn now(&self) -> Timestamp {
        self.contents().now
    }
}
