//! The names of a story's stored files, after the prefix that they share and a dot.

use super::{GameFile, GameId, Key, SaveName};

impl Key {
    /// How the name of its file ends.
    pub fn extension(&self) -> String {
        match self {
            Key::Save(SaveName::Slot(slot)) => format!("sv{slot}"),
            Key::Save(SaveName::Named(label)) => format!("{label}.save"),
            Key::Autosave(GameId::FORMAT_1) => "autosave".into(),
            Key::Autosave(id) => format!("{id}.autosave"),
            Key::Transcript(id) => format!("{id}.transcript"),
        }
    }

    /// The key that has just this [extension](Key::extension).
    pub fn with_extension(extension: &str) -> Option<Key> {
        let key = match extension.split_once('.') {
            Some((label, "save")) => Key::Save(SaveName::typed(label)?),
            Some((id, "autosave")) => Key::Autosave(id.parse().ok()?),
            Some((id, "transcript")) => Key::Transcript(id.parse().ok()?),
            None if extension == "autosave" => Key::Autosave(GameId::FORMAT_1),
            _ => Key::Save(SaveName::Slot(extension.strip_prefix("sv")?.parse().ok()?)),
        };
        (key.extension() == extension).then_some(key)
    }
}

impl GameFile {
    /// How the name of its file ends. A path is not among the story's files.
    pub fn extension(&self) -> Option<String> {
        match self {
            GameFile::Save(SaveName::Named(label)) => Some(format!("{label}.qzl")),
            GameFile::Data(SaveName::Named(label)) => Some(format!("{label}.gamedata")),
            _ => None,
        }
    }

    /// The file that has just this [extension](GameFile::extension).
    pub fn with_extension(extension: &str) -> Option<GameFile> {
        let name = SaveName::typed(extension.split_once('.')?.0)?;
        let mut files = [GameFile::Save(name.clone()), GameFile::Data(name)].into_iter();
        files.find(|file| file.extension().as_deref() == Some(extension))
    }
}
