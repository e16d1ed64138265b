//! Where readers get their files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// The files that a story may read.
pub trait Files: Send + Sync {
    /// The path of the file with this name: the exact one, else one that differs only in case.
    fn find(&self, path: &Path) -> Option<PathBuf>;

    /// The content of a path that [`find`](Files::find) gave.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// Files that are held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl<P: Into<PathBuf>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        MemoryFiles(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect())
    }
}

impl Files for MemoryFiles {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        let path = path.strip_prefix(".").unwrap_or(path);
        if self.0.contains_key(path) {
            return Some(path.to_owned());
        }
        let folded = |path: &Path| path.to_string_lossy().to_lowercase();
        let wanted = folded(path);
        self.0.keys().find(|known| folded(known) == wanted).cloned()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
