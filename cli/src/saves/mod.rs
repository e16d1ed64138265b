//! A story's saves and its shelf, as files.

mod claim;
mod game_files;
mod homes;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use indexmap::IndexSet;
use koine_core::{GameFile, Key, Message, SaveName, Storage, Timestamp, Words};

use crate::disk;
use crate::load::Loaded;
use claim::Home;
use homes::Homes;

#[derive(Clone)]
pub struct Saves {
    /// They are looked for at the first use, which most scripts never make.
    homes: Arc<LazyLock<Homes, Box<dyn FnOnce() -> Homes + Send>>>,
    reads_paths: bool,
}

/// Puts the path in front of an error's message.
fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        let named =
            Message::CauseInFile { file: path.display().to_string(), cause: Words::from(&error) };
        io::Error::new(error.kind(), Words::from(named))
    }
}

fn is_format_1(path: &Path) -> bool {
    let bytes = disk::read(path).unwrap_or_default();
    !path.is_dir() && koine_core::format_version(&String::from_utf8_lossy(&bytes)) == Some(1)
}

impl Saves {
    pub fn new(loaded: &Loaded, chosen: Option<&Path>) -> Saves {
        let (engine, name) = (loaded.engine(), loaded.files.name());
        let (file, chosen) = (loaded.files.on_disk.clone(), chosen.map(PathBuf::from));
        let find = move || Homes::find(&*engine, &name, file.as_deref(), chosen.as_deref());
        Saves { homes: Arc::new(LazyLock::new(Box::new(find))), reads_paths: false }
    }

    /// The same for a player who owns the disk, and so may restore a game from any path.
    pub fn for_owner(self) -> Saves {
        Saves { reads_paths: true, ..self }
    }

    fn beside_story(&self, key: &Key) -> Option<&Home> {
        self.homes.beside_story.as_ref().filter(|_| matches!(key, Key::Save(SaveName::Slot(_))))
    }

    /// The file that holds the key's text.
    fn locate(&self, key: &Key) -> Option<PathBuf> {
        let file = |home: &Home| Some(home.file(&key.extension())).filter(|path| path.exists());
        let former = || self.homes.former.iter().filter_map(file).find(|path| is_format_1(path));
        let kept = self.homes.own.as_ref().and_then(file).or_else(former);
        // A slot is in both places if the story's folder has been read-only at some time.
        let paths = kept.into_iter().chain(self.beside_story(key).and_then(file));
        paths.max_by_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok())
    }

    fn write_in(&self, home: &Home, key: &Key, text: &str) -> io::Result<()> {
        let is_ours = |opening: &[u8]| !matches!(key, Key::Save(_)) || koine_core::is_save(opening);
        self.replace(home, &key.extension(), text.as_bytes(), is_ours)
    }

    fn replace(
        &self,
        home: &Home,
        extension: &str,
        bytes: &[u8],
        is_ours: impl Fn(&[u8]) -> bool,
    ) -> io::Result<()> {
        let path = home.file(extension);
        let is_new = self.homes.own.as_ref() == Some(home) && !home.is_claimed();
        let claimed = if is_new { self.homes.claim.write(home) } else { Ok(()) };
        claimed.and_then(|()| disk::replace(&path, bytes, is_ours)).map_err(naming(&path))
    }
}

impl Storage for Saves {
    fn read(&self, key: &Key) -> io::Result<Option<String>> {
        let Some(path) = self.locate(key) else { return Ok(None) };
        let bytes = disk::read(&path).map_err(naming(&path))?;
        match (String::from_utf8(bytes), key) {
            (Ok(text), _) => Ok(Some(text)),
            (Err(error), Key::Save(_)) if koine_core::is_save(error.as_bytes()) => {
                Err(io::Error::new(ErrorKind::InvalidData, Words::from(Message::CauseDamaged)))
            }
            // The session can tell what is wrong with the rest.
            (Err(error), _) => Ok(Some(String::from_utf8_lossy(error.as_bytes()).into_owned())),
        }
    }

    fn write(&mut self, key: &Key, text: &str) -> io::Result<()> {
        let is_read_only = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
        };
        let beside_story = self.beside_story(key).map(|home| self.write_in(home, key, text));
        match (beside_story, &self.homes.own) {
            (Some(Err(error)), Some(own)) if is_read_only(&error) => self.write_in(own, key, text),
            (Some(written), _) => written,
            (None, Some(own)) => self.write_in(own, key, text),
            (None, None) => Err(Message::CauseNoDataFolder.into()),
        }
    }

    fn remove(&mut self, key: &Key) -> io::Result<()> {
        self.locate(key).map_or(Ok(()), |path| fs::remove_file(&path).map_err(naming(&path)))
    }

    /// Renames the file to the first free `FILE.damaged-N`.
    fn set_aside(&mut self, key: &Key) -> io::Result<String> {
        let path = self.locate(key).ok_or(Message::CauseGone)?;
        let mut names = (1..u32::MAX).map(|n| path.with_added_extension(format!("damaged-{n}")));
        let aside = names.find(|name| !name.exists()).ok_or(Message::CauseNoFreeName)?;
        fs::rename(&path, &aside).map_err(naming(&path))?;
        Ok(aside.display().to_string())
    }

    fn list(&self) -> Vec<Key> {
        let keys_in = |home: &Home| home.list(Key::with_extension);
        let mut keys: IndexSet<_> = self.homes.own.iter().flat_map(keys_in).collect();
        for key in self.homes.beside_story.iter().chain(&self.homes.former).flat_map(keys_in) {
            if !keys.contains(&key) && self.locate(&key).is_some() {
                keys.insert(key);
            }
        }
        keys.into_iter().collect()
    }

    fn read_file(&self, file: &GameFile) -> io::Result<Option<Vec<u8>>> {
        let path = match file {
            GameFile::Path(path) => self.reads_paths.then(|| game_files::typed(path)),
            _ => self.homes.own.as_ref().zip(file.extension()).map(|(own, it)| own.file(&it)),
        };
        let Some(path) = path else { return Ok(None) };
        match disk::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(naming(&path)),
        }
    }

    fn write_file(&mut self, file: &GameFile, bytes: &[u8]) -> io::Result<()> {
        let extension = file.extension().ok_or(ErrorKind::Unsupported)?;
        let own = self.homes.own.as_ref().ok_or(Message::CauseNoDataFolder)?;
        self.replace(own, &extension, bytes, |opening| game_files::may_replace(file, opening))
    }

    fn files(&self) -> Vec<GameFile> {
        self.homes.own.iter().flat_map(|own| own.list(GameFile::with_extension)).collect()
    }

    fn now(&self) -> Timestamp {
        let passed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Timestamp(passed.as_millis().try_into().unwrap_or(u64::MAX))
    }
}
