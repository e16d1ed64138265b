//! The files that a story reads and writes by itself.

use std::path::{Path, PathBuf};

use koine_core::GameFile;

/// Whether a file that begins so may be replaced by this one. Data is known only by its name.
pub fn may_replace(file: &GameFile, opening: &[u8]) -> bool {
    matches!(file, GameFile::Data(_)) || opening.is_empty() || koine_dialects::is_quetzal(opening)
}

/// The path that a player has typed, where no shell has replaced `~`.
pub fn typed(path: &str) -> PathBuf {
    // Dropping a file on a terminal types its path in quotation marks.
    let path = path.trim_matches(['\'', '"']);
    let in_home = Path::new(path).strip_prefix("~").ok();
    in_home.and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest))).unwrap_or(path.into())
}
