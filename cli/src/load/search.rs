//! From a name on the command line to a story's main file.

use std::path::{Path, PathBuf};

use koine_dialects::Search;

use crate::args;
use crate::disk::{self, Disk};
use crate::failure::{Failure, Outcome};

pub fn named(name: &Path, search: Search) -> Outcome<PathBuf> {
    resolve(&Disk::default(), name, search).ok_or_else(|| missing(name, search))
}

/// The story that is named after the program.
pub fn namesake(search: Search) -> Option<PathBuf> {
    let disk = Disk::default();
    namesakes().find_map(|name| with_extension(&disk, &name, search))
}

/// A story's folder is where its file really is. The folder of a link to it, perhaps the user's
/// home, is none of its business.
pub fn behind_link(main: &Path) -> PathBuf {
    let target = disk::links(main).skip(1).last().filter(|target| target.is_file());
    let is_elsewhere = |it: &PathBuf| !disk::is_same(&disk::folder_of(it), &disk::folder_of(main));
    target.filter(is_elsewhere).unwrap_or_else(|| main.to_owned())
}

fn resolve(disk: &Disk, name: &Path, search: Search) -> Option<PathBuf> {
    let is = |wanted: &&str| name.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    let exact =
        disk.find(name).filter(|_| search == Search::Any || search.extensions().iter().any(is));
    match exact {
        // A program that is named after its story lies beside it, without an extension.
        Some(path) if path.is_file() && path.extension().is_some() => Some(path),
        exact => with_extension(disk, name, search).or(exact),
    }
}

fn with_extension(disk: &Disk, name: &Path, search: Search) -> Option<PathBuf> {
    search
        .extensions()
        .iter()
        .find_map(|extension| disk.find(&name.with_added_extension(extension)))
}

fn missing(name: &Path, search: Search) -> Failure {
    let shown = name.display();
    Failure::Message(match (name.extension(), search) {
        (Some(_), Search::Any) => format!("cannot find `{shown}`"),
        (_, Search::Any) => format!(
            "cannot find `{shown}`, even with {}; `koine --help` lists the commands",
            args::extensions(search)
        ),
        _ => format!("cannot find `{shown}{}`", args::extensions(search)),
    })
}

/// The program's own name, in the current folder and in the program's.
fn namesakes() -> impl Iterator<Item = PathBuf> {
    let name = std::env::args_os()
        .next()
        .and_then(|called| Path::new(&called).file_stem().map(PathBuf::from));
    let beside =
        name.as_ref().and_then(|name| Some(std::env::current_exe().ok()?.with_file_name(name)));
    name.into_iter().chain(beside)
}
