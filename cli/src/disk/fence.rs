//! The part of the file system that a story may see.
//!
//! Paths are followed here one name at a time, and not by the system, for two reasons: names match
//! in any case, as under DOS, and no answer may depend on what exists outside.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use koine_dialects::Files;

use super::{Disk, MOST_LINKS, folder_of, names_in};

/// Some folders with their subfolders, and some single files.
pub struct Fence {
    disk: Disk,
    /// Without links.
    roots: Vec<PathBuf>,
    /// The files that the user named, by that name, if they exist.
    named: HashMap<PathBuf, Option<Found>>,
    /// The folders of those files. The user chose the way there, so it is not judged.
    starts: Vec<Found>,
    /// The folders that have been followed. Thousands of pictures may share one.
    folders: Mutex<HashMap<PathBuf, Found>>,
}

#[derive(Clone)]
struct Found {
    /// As it was asked for, but in the case that the disk has.
    spelt: PathBuf,
    /// Absolute, and without links.
    real: PathBuf,
}

enum Miss {
    Absent,
    Outside,
}

impl Fence {
    pub fn new(folders: &[PathBuf], files: &[PathBuf]) -> Fence {
        let disk = Disk::default();
        let found = |spelt: PathBuf| {
            Some(Found { real: Path::new(".").join(&spelt).canonicalize().ok()?, spelt })
        };
        let mut named = HashMap::new();
        for path in files {
            // A pipe has no real path, and reading it says what is wrong.
            let unresolved = |spelt: PathBuf| Found { real: spelt.clone(), spelt };
            let file = disk.find(path).map(|it| found(it.clone()).unwrap_or(unresolved(it)));
            named.extend(file.iter().map(|it| (it.spelt.clone(), file.clone())));
            named.insert(path.clone(), file);
        }
        let parents = named.keys().filter_map(|path| path.parent());
        let starts = parents.chain([Path::new("")]).filter_map(|it| found(it.into())).collect();
        let roots = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        Fence { disk, roots, named, starts, folders: Mutex::default() }
    }

    /// The folder that this file is in.
    pub fn around(file: &Path) -> Fence {
        Fence::new(&[folder_of(file)], &[file.to_owned()])
    }

    /// The same, having forgotten what it saw.
    pub fn refreshed(&self) -> Fence {
        Fence::new(&self.roots, &Vec::from_iter(self.named.keys().cloned()))
    }

    fn holds(&self, real: &Path) -> bool {
        self.roots.iter().any(|root| real.starts_with(root))
    }

    fn locate(&self, path: &Path) -> Result<Found, Miss> {
        if let Some(found) = self.named.get(path) {
            return found.clone().ok_or(Miss::Absent);
        }
        let found = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => self.follow(self.folder(folder)?, name.as_ref(), &mut 0),
            _ => self.folder(path),
        }?;
        let is_named = || self.named.values().flatten().any(|named| named.real == found.real);
        if self.holds(&found.real) || is_named() { Ok(found) } else { Err(Miss::Outside) }
    }

    fn folder(&self, path: &Path) -> Result<Found, Miss> {
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = folders.get(path) {
            return Ok(found.clone());
        }
        let starts = self.starts.iter();
        let ways = starts.filter_map(|start| Some((start, path.strip_prefix(&start.spelt).ok()?)));
        let nearest = ways.min_by_key(|(_, rest)| rest.as_os_str().len());
        let (start, rest) = nearest.ok_or(Miss::Absent)?;
        let found = self.follow(start.clone(), rest, &mut 0)?;
        folders.insert(path.to_owned(), found.clone());
        Ok(found)
    }

    /// The way may lead outside, since an allowed folder may lie beyond.
    fn follow(&self, mut at: Found, path: &Path, links: &mut usize) -> Result<Found, Miss> {
        for component in path.components() {
            let miss = if self.holds(&at.real) { Miss::Absent } else { Miss::Outside };
            let name = match component {
                Component::Normal(name) => name,
                Component::ParentDir => {
                    // `../private/../story/x` would tell whether `private` exists.
                    let mut known = self.roots.iter().chain(self.starts.iter().map(|it| &it.real));
                    let is_known = known.any(|folder| folder.starts_with(&at.real));
                    if !(is_known || self.holds(&at.real) && at.real.is_dir()) {
                        return Err(miss);
                    }
                    at.real.pop();
                    at.spelt.push(component);
                    continue;
                }
                Component::CurDir | Component::RootDir | Component::Prefix(_) => {
                    at.real.extend((component != Component::CurDir).then_some(component));
                    at.spelt.push(component);
                    continue;
                }
            };
            let entry = |name| Some((fs::symlink_metadata(at.real.join(&name)).ok()?, name));
            let in_any_case = || entry(self.disk.entry(&at.real, &name.to_string_lossy())?);
            let Some((metadata, name)) = entry(name.to_owned()).or_else(in_any_case) else {
                return Err(miss);
            };
            let next = at.real.join(&name);
            at.real = if metadata.is_symlink() {
                *links += 1;
                let target = fs::read_link(next).ok().filter(|_| *links <= MOST_LINKS);
                self.follow(at.clone(), &target.ok_or(miss)?, links)?.real
            } else if metadata.is_dir() {
                // A disk that ignores case has several spellings for one of the roots.
                next.canonicalize().map_err(|_| miss)?
            } else {
                next
            };
            at.spelt.push(name);
        }
        Ok(at)
    }
}

impl Files for Fence {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.locate(path).ok().map(|found| found.spelt)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.locate(path) {
            Ok(found) => super::read(&found.real),
            Err(Miss::Absent) => Err(io::ErrorKind::NotFound.into()),
            Err(Miss::Outside) => Err(io::ErrorKind::PermissionDenied.into()),
        }
    }

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        let folder = path.parent().and_then(|folder| self.folder(folder).ok());
        let names = folder.filter(|it| self.holds(&it.real)).map(|it| names_in(&it.real));
        names.into_iter().flatten().map(|name| path.with_file_name(name)).collect()
    }

    fn is_outside(&self, path: &Path) -> bool {
        matches!(self.locate(path), Err(Miss::Outside))
    }
}
