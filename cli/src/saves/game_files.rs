//! The files that a story reads and writes by itself.

use std::path::{Path, PathBuf};

use koine_core::{GameFile, SaveName};

/// What follows the prefix and a dot in the file's name. A path is not among the saves.
pub fn extension(file: &GameFile) -> Option<String> {
    match file {
        GameFile::Save(SaveName::Named(label)) => Some(format!("{label}.qzl")),
        GameFile::Data(SaveName::Named(label)) => Some(format!("{label}.gamedata")),
        _ => None,
    }
}

pub fn parse(extension: &str) -> Option<GameFile> {
    let name = SaveName::typed(extension.split_once('.')?.0)?;
    let mut files = [GameFile::Save(name.clone()), GameFile::Data(name)].into_iter();
    files.find(|file| self::extension(file).as_deref() == Some(extension))
}

/// Whether a file that begins so may be replaced by this one. Data is known only by its name.
pub fn may_replace(file: &GameFile, opening: &[u8]) -> bool {
    matches!(file, GameFile::Data(_)) || opening.is_empty() || koine_dialects::is_quetzal(opening)
}

/// The path that a player has typed, where no shell has replaced `~`.
pub fn typed(path: &str) -> PathBuf {
    let in_home = Path::new(path).strip_prefix("~").ok();
    in_home.and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest))).unwrap_or(path.into())
}
