//! Where readers get their files.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

/// The files that a story may read.
pub trait Files: Send + Sync {
    /// The path of the file with this name: the exact one, else one that differs only in case.
    fn find(&self, path: &Path) -> Option<PathBuf>;

    /// The content of a path that [`find`](Files::find) gave.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// Files that are held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    contents: HashMap<PathBuf, Vec<u8>>,
    by_lower_case: HashMap<String, PathBuf>,
}

/// The path without `./` and doubled separators, which a disk ignores too.
fn plain(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

fn lower_case(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

impl<P: Into<PathBuf>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut all = MemoryFiles::default();
        for (path, bytes) in files {
            let path = plain(&path.into());
            all.by_lower_case.entry(lower_case(&path)).or_insert_with(|| path.clone());
            all.contents.insert(path, bytes.into());
        }
        all
    }
}

impl Files for MemoryFiles {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        let path = plain(path);
        match self.contents.contains_key(&path) {
            true => Some(path),
            false => self.by_lower_case.get(&lower_case(&path)).cloned(),
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.contents.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
