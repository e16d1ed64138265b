//! Where readers get their files.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The files that a story may read.
pub trait Files: Send + Sync {
    /// The path of the file with this name: the exact one, else one that differs only in case.
    fn find(&self, path: &Path) -> Option<PathBuf>;

    /// The content of a path that [`find`](Files::find) gave.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The paths of everything in the same folder as a file, in order. Without them a picture is
    /// found only by its file's name.
    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        let _ = path;
        Vec::new()
    }

    /// Whether a path leads where the story may not look. Such a path is never
    /// [found](Files::find), and the answer is the same whether or not anything is there.
    fn is_outside(&self, path: &Path) -> bool {
        let _ = path;
        false
    }

    /// Whether these are the files of a pack. It holds nothing private, and an
    /// older one may have pictures under any name.
    fn is_pack(&self) -> bool {
        false
    }
}

/// Files that are held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    contents: HashMap<PathBuf, Vec<u8>>,
    by_lower_case: HashMap<String, PathBuf>,
    by_folder: HashMap<PathBuf, BTreeSet<PathBuf>>,
}

impl MemoryFiles {
    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: &Path, bytes: Vec<u8>) {
        let path = plain(path);
        self.by_lower_case.entry(lower_case(&path)).or_insert_with(|| path.clone());
        self.by_folder.entry(path.with_file_name("")).or_default().insert(path.clone());
        self.contents.insert(path, bytes);
    }

    /// `files`, and these where it has none of the name.
    pub fn added_to(self: Arc<Self>, files: Arc<dyn Files>) -> Arc<dyn Files> {
        if self.contents.is_empty() { files } else { Arc::new(Added { files, added: self }) }
    }
}

struct Added {
    files: Arc<dyn Files>,
    added: Arc<MemoryFiles>,
}

impl Files for Added {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.files.find(path).or_else(|| self.added.find(path))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read(path).or_else(|error| self.added.read(path).map_err(|_| error))
    }

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        let all = self.files.beside(path).into_iter().chain(self.added.beside(path));
        Vec::from_iter(BTreeSet::from_iter(all))
    }

    fn is_outside(&self, path: &Path) -> bool {
        self.files.is_outside(path)
    }

    fn is_pack(&self) -> bool {
        self.files.is_pack()
    }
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
            all.insert(&path.into(), bytes.into());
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

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        self.by_folder.get(&plain(path).with_file_name("")).into_iter().flatten().cloned().collect()
    }
}
