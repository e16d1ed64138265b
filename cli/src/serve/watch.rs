//! The last good version of a story whose author may be editing it.
//!
//! The files' dates are compared whenever a tab asks for something, so no thread has to watch.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use indexmap::IndexMap;
use koine_core::Setup;
use koine_core::engine::Asset;
use koine_dialects::{Diagnostic, Search, Severity};

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::{Loaded, StoryFiles, load_any};
use crate::{play, report};

const MOST_PROBLEMS: usize = 20;

/// A file's date and size, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    args: StoryArgs,
    loaded: Loaded,
    assets: HashSet<Asset>,
    stamps: IndexMap<PathBuf, Stamp>,
    problems: Vec<String>,
    revision: u64,
}

impl Watch {
    pub fn new(args: StoryArgs, loaded: Loaded) -> Watch {
        let sources = loaded.sources.iter().filter(|_| loaded.files.on_disk.is_some());
        let stamps = sources.map(|path| (path.clone(), stamp(path))).collect();
        let assets = HashSet::from_iter(loaded.engine().assets());
        Watch { args, assets, loaded, stamps, problems: Vec::new(), revision: 0 }
    }

    pub fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    /// The story's folder as it is now. An older [`StoryFiles`] may not see files added since.
    pub fn files(&self) -> StoryFiles {
        self.loaded.files.refreshed()
    }

    /// Why the files as they are now cannot be played.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    /// Goes up whenever the story or its problems change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn names(&self, asset: &Asset) -> bool {
        self.assets.contains(asset)
    }

    /// Reads the story again if one of its files has changed.
    pub fn refresh(&mut self) {
        // Taken before reading, so that an edit during it is noticed next time.
        let now: IndexMap<_, _> =
            self.stamps.keys().map(|path| (path.clone(), stamp(path))).collect();
        if now == self.stamps {
            return;
        }
        let (watched, problems) = match self.read() {
            Ok(loaded) => {
                (self.assets, self.loaded) = (HashSet::from_iter(loaded.engine().assets()), loaded);
                self.revision += 1;
                (self.loaded.sources.clone(), Vec::new())
            }
            Err(failure) => (self.suspects(&failure), describe(failure)),
        };
        self.revision += u64::from(problems != self.problems);
        self.problems = problems;
        let stamped = |path: PathBuf| {
            let stamp = now.get(&path).copied().unwrap_or_else(|| stamp(&path));
            (path, stamp)
        };
        self.stamps = watched.into_iter().map(stamped).collect();
    }

    fn read(&self) -> Outcome<Loaded> {
        let loaded = load_any(&self.args, Search::Any, false)?;
        play::start(&loaded, Setup::new(0))?;
        Ok(loaded)
    }

    /// Where a repair may happen: in a file old or new, or by a file that appears beside one.
    fn suspects(&self, failure: &Failure) -> Vec<PathBuf> {
        let mut files = self.loaded.sources.clone();
        if let Failure::Diagnostics(found) = failure {
            files.extend(found.iter().map(|diagnostic| PathBuf::from(&diagnostic.file)));
        }
        let folders = files.iter().filter_map(|file| Some(Path::new(".").join(file.parent()?)));
        let folders: HashSet<_> = folders.chain(self.args.allow.iter().cloned()).collect();
        let neighbours = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        files.extend(neighbours.map(|entry| entry.path()));
        files.extend(folders);
        files
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn describe(failure: Failure) -> Vec<String> {
    let is_error = |found: &&Diagnostic| found.severity == Severity::Error;
    match failure {
        Failure::Diagnostics(found) => {
            found.iter().filter(is_error).take(MOST_PROBLEMS).map(report::describe).collect()
        }
        Failure::Message(message) | Failure::Usage(message) => vec![report::printable(&message)],
        Failure::Reported | Failure::ClosedPipe => vec!["the story cannot be read".into()],
    }
}
