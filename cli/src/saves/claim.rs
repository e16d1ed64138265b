//! Whose saves these are. A file `PREFIX.story` says which story the files `PREFIX.*` beside it
//! belong to: where that story has been seen, and a sample of its texts by which it is known again
//! after it has been moved and edited.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use koine_core::engine::{Identity, Sample};
use serde::{Deserialize, Serialize};

use crate::disk;

const HEADER: &str = "// Koine: the story whose saves have this file's name";
const VERSION: u32 = 1;
const EXTENSION: &str = "story";

/// The files of one story in a folder.
#[derive(Clone, PartialEq)]
pub struct Home {
    pub folder: PathBuf,
    pub prefix: String,
}

impl Home {
    pub fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.prefix))
    }

    /// What `parse` makes of the extension of each of its files.
    pub fn list<T>(&self, parse: fn(&str) -> Option<T>) -> Vec<T> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names
            .filter_map(|name| parse(name.strip_prefix(&self.prefix)?.strip_prefix('.')?))
            .collect()
    }

    pub fn is_claimed(&self) -> bool {
        self.file(EXTENSION).exists()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    version: u32,
    /// Every path that it has had, since it may come back to any. The built-in story's is empty.
    paths: BTreeSet<String>,
    /// Whether it has had a path that is now another story's.
    is_displaced: bool,
    dialect: String,
    sample: Sample,
    /// The folders in the data folder that may hold its files of format 1, each with their prefix.
    pub former: BTreeSet<(String, String)>,
}

/// How surely a claim is a story's, the surest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    SameFile,
    /// A source and its pack.
    Sibling,
    Moved,
    /// In a folder that the user chose for this story.
    Chosen,
}

impl Claim {
    pub fn new(Identity { dialect, texts }: Identity, path: Option<&Path>) -> Claim {
        let paths = [path.unwrap_or(Path::new("")).to_string_lossy().into_owned()].into();
        Claim {
            version: VERSION,
            paths,
            is_displaced: false,
            dialect,
            sample: Sample::of(&texts),
            former: BTreeSet::new(),
        }
    }

    /// The claims in a folder. An unreadable one is skipped, which leaves its saves free to claim.
    pub fn all_in(folder: &Path) -> impl Iterator<Item = (Home, Claim)> + use<> {
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
            let path = entry.path();
            let prefix = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?;
            let claim = ron::de::from_bytes(&disk::read(&path).ok()?).ok()?;
            Some((Home { folder: path.parent()?.into(), prefix: prefix.into() }, claim))
        })
    }

    pub fn write(&self, home: &Home) -> std::io::Result<()> {
        let layout = ron::ser::PrettyConfig::new().depth_limit(1).new_line("\n").indentor("  ");
        let body = ron::ser::to_string_pretty(self, layout).map_err(std::io::Error::other)?;
        let is_ours = |opening: &[u8]| HEADER.as_bytes().starts_with(opening);
        disk::replace(&home.file(EXTENSION), format!("{HEADER}\n{body}\n").as_bytes(), is_ours)
    }

    /// The claim that is this story's, if one is.
    pub fn find<'a>(
        &self,
        claims: &'a [(Home, Claim)],
        is_chosen: bool,
    ) -> Option<&'a (Home, Claim)> {
        let ranked = claims.iter().filter_map(|found| {
            let (old, shared) = (&found.1, self.sample.shared_with(&found.1.sample));
            let is_similar = self.sample.is_similar_to(&old.sample);
            let is_unrelated = self.sample.is_unrelated_to(&old.sample);
            let same = |part: fn(&Path) -> PathBuf| {
                self.paths().any(|own| old.paths().any(|path| part(path) == part(own)))
            };
            let is_gone = |path: &Path| path.is_absolute() && !path.exists();
            let rank = match is_similar {
                _ if old.dialect != self.dialect || is_unrelated => return None,
                _ if same(Path::to_owned) => Match::SameFile,
                true if same(|path| path.with_extension("")) => Match::Sibling,
                true if old.is_displaced || old.paths().any(is_gone) => Match::Moved,
                _ if is_chosen && (is_similar || same(file_name)) => Match::Chosen,
                _ => return None,
            };
            Some(((rank, !same(file_name), std::cmp::Reverse(shared)), found))
        });
        ranked.min_by(|a, b| a.0.cmp(&b.0)).map(|(_, found)| found)
    }

    /// Takes in what an earlier claim of the same story remembers.
    pub fn inherit(&mut self, old: &Claim) {
        self.paths.extend(old.paths.iter().cloned());
        self.former.extend(old.former.iter().cloned());
    }

    /// The other claim as it should be, if this story has taken one of its story's paths.
    pub fn displace(&self, other: &Claim) -> Option<Claim> {
        let paths = &other.paths - &self.paths;
        (paths != other.paths).then(|| Claim { paths, is_displaced: true, ..other.clone() })
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().map(Path::new)
    }
}

fn file_name(path: &Path) -> PathBuf {
    path.file_name().unwrap_or_default().into()
}
