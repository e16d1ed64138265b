//! Reading and writing the user's files.

mod atomic;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use koine_core::limits;
use koine_dialects::Files;

pub use atomic::{replace, sweep, write};

/// The file system, with names matched as DOS would.
#[derive(Default)]
pub struct Disk {
    /// By folder and then by name in lower case. A story may miss thousands of pictures.
    listings: Mutex<HashMap<PathBuf, HashMap<String, OsString>>>,
}

impl Disk {
    fn entry(&self, folder: &Path, name: &str) -> Option<OsString> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.to_owned()).or_insert_with(|| {
            let names = names_in(folder).into_iter();
            names.map(|name| (name.to_string_lossy().to_lowercase(), name)).collect()
        });
        listing.get(&name.to_lowercase()).cloned()
    }
}

fn names_in(folder: &Path) -> Vec<OsString> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    names
}

impl Files for Disk {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        if path.exists() {
            return Some(path.to_owned());
        }
        let mut found = PathBuf::new();
        for component in path.components() {
            match component {
                Component::Normal(name) if !found.join(name).exists() => {
                    found.push(self.entry(&found, &name.to_string_lossy())?);
                }
                other => found.push(other),
            }
        }
        found.exists().then_some(found)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read(path)
    }

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        let names = path.parent().map(names_in).unwrap_or_default();
        names.into_iter().map(|name| path.with_file_name(name)).collect()
    }
}

/// An ordinary file's content. A device or a pipe might never end, so those are refused.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() {
            "it is a folder"
        } else {
            "it is not an ordinary file"
        }));
    }
    if metadata.len() > limits::FILE_BYTES as u64 {
        return Err(too_large());
    }
    read_within_limit(File::open(path)?, metadata.len() as usize)
}

pub fn read_within_limit(source: impl Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected + 1);
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limits::FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> io::Error {
    io::Error::other("it is larger than the limit of 64 MiB")
}

/// The first bytes of an ordinary file, or `None` if there is nothing at the path.
pub fn opening(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Ok(metadata) if !metadata.is_file() => {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        other => _ = other?,
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(32).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// As [`write`], for a path that the user named, which may be a link or a device.
pub fn write_through(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    sweep(path.parent().unwrap_or(path));
    write(path, bytes)
}

/// The message for a failed write.
pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot write `{}`: {error}", path.display())
}
