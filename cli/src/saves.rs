//! A story's saves on disk: `NAME.sv1` and so on for slots, `NAME.LABEL.save` for `/save`.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use koine_core::{SaveName, Storage};

use crate::disk;
use crate::load::Loaded;

const NO_FOLDER: &str = "there is no data folder; choose a folder with --saves";

#[derive(Clone)]
pub struct Saves {
    name: String,
    /// The folder from `--saves`, or the story's own one in the user's data folder.
    home: Option<PathBuf>,
    /// Where slots go instead, as long as it can be written to.
    beside_story: Option<PathBuf>,
}

impl Saves {
    pub fn new(loaded: &Loaded, chosen: Option<&Path>) -> Saves {
        let name = loaded.origin.name();
        if let Some(folder) = chosen {
            return Saves { name, home: Some(folder.to_owned()), beside_story: None };
        }
        let folder = loaded
            .origin
            .on_disk
            .as_deref()
            .and_then(Path::parent)
            .map(|folder| Path::new(".").join(folder));
        // Two stories can have one name, so the folder counts too.
        let own = match folder.as_deref().and_then(|folder| folder.canonicalize().ok()) {
            Some(folder) => {
                format!("{name}-{:08x}", checksum(folder.as_os_str().as_encoded_bytes()))
            }
            None => name.clone(),
        };
        let home = etcetera::choose_base_strategy()
            .ok()
            .map(|base| base.data_dir().join("koine").join(own));
        Saves {
            name,
            home,
            beside_story: folder
                .filter(|_| loaded.story().presentation.dialogues.slots_beside_story),
        }
    }

    /// Where the autosave goes, or why it cannot.
    pub fn autosave(&self) -> Result<PathBuf, String> {
        Ok(self.home.as_ref().ok_or(NO_FOLDER)?.join(format!("{}.autosave", self.name)))
    }

    fn file_name(&self, save: &SaveName) -> String {
        match save {
            SaveName::Slot(slot) => format!("{}.sv{slot}", self.name),
            SaveName::Named(label) => format!("{}.{label}.save", self.name),
            other => format!("{}.{other}", self.name),
        }
    }

    fn save_name(&self, file: &str) -> Option<SaveName> {
        let rest = file.strip_prefix(&self.name)?.strip_prefix('.')?;
        match rest.strip_suffix(".save") {
            Some(label) => Some(SaveName::Named(label.into())),
            None => rest.strip_prefix("sv")?.parse().ok().map(SaveName::Slot),
        }
    }

    /// In order of preference.
    fn folders(&self, save: &SaveName) -> impl Iterator<Item = &PathBuf> {
        self.beside_story
            .iter()
            .filter(move |_| matches!(save, SaveName::Slot(_)))
            .chain(&self.home)
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

impl Storage for Saves {
    fn read(&self, save: &SaveName) -> Result<Option<String>, String> {
        let paths = self.folders(save).map(|folder| folder.join(self.file_name(save)));
        let dated =
            paths.filter_map(|path| Some((fs::metadata(&path).ok()?.modified().ok(), path)));
        let Some((_, path)) = dated.max() else { return Ok(None) };
        let bytes = disk::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let cause =
            if koine_core::is_save(&bytes) { "it is damaged" } else { "Koine did not write it" };
        String::from_utf8(bytes).map(Some).map_err(|_| cause.into())
    }

    fn write(&mut self, save: &SaveName, text: &str) -> Result<(), String> {
        let is_read_only = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
        };
        let mut cause = String::from(NO_FOLDER);
        for folder in self.folders(save) {
            let path = folder.join(self.file_name(save));
            let Err(error) = fs::create_dir_all(folder)
                .and_then(|()| disk::replace(&path, text.as_bytes(), koine_core::is_save))
            else {
                return Ok(());
            };
            cause = format!("{}: {error}", path.display());
            if !is_read_only(&error) {
                break;
            }
        }
        Err(cause)
    }

    fn list(&self) -> Vec<SaveName> {
        let entries =
            self.beside_story.iter().chain(&self.home).flat_map(fs::read_dir).flatten().flatten();
        let names = entries.filter_map(|entry| self.save_name(entry.file_name().to_str()?));
        names.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}
