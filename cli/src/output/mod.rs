//! The file that a command writes: whether it may, and how.

mod kind;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use koine_dialects::Files;

use crate::disk;
use crate::failure::{Failure, Outcome};
use crate::load::Loaded;
pub use kind::Kind;

/// What every command with an output takes.
#[derive(clap::Args, Clone, Copy)]
pub struct Force {
    /// Replace the output even if it is a file of another kind
    #[arg(long)]
    pub force: bool,
}

/// Who chose an output's path.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    User(&'a Path),
    /// A symbolic link there may have come with the story.
    BesideStory(&'a Path),
}

/// A place that may be written to.
pub struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    /// An ordinary file, or none yet, with links to it resolved.
    File(PathBuf),
    Stdout,
    Stderr,
    /// A pipe, a device, or a file that the shell has opened.
    Stream,
}

impl Output {
    /// Refuses a path at which something would be lost. Call it before any long work.
    pub fn claim(choice: Choice<'_>, kind: Kind, loaded: &Loaded, force: Force) -> Outcome<Output> {
        let (Choice::User(path) | Choice::BesideStory(path)) = choice;
        let cannot_write = disk::cannot_write(path);
        let refuse = |cause: &str| Err(format!("`{}` {cause}", path.display()).into());
        disk::links(path).try_for_each(|step| disk::check_way_to(&step)).map_err(&cannot_write)?;
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            other => Some(other.map_err(&cannot_write)?),
        };
        let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if ends_as_folder || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            return refuse("is a folder; name a file");
        }
        if existing.is_some() && is_part_of(loaded, path) {
            return refuse("is part of the story; write to another file");
        }
        let sink = match descriptor(path) {
            Some(sink) => sink,
            None if existing.as_ref().is_some_and(|it| !it.is_file()) => Sink::Stream,
            None => Sink::File(disk::links(path).last().unwrap_or_else(|| path.into())),
        };
        if !force.force {
            let story = loaded.content.machine().map(|machine| machine.story());
            if let Choice::BesideStory(_) = choice
                && path.is_symlink()
                && disk::Fence::new(&[disk::folder_of(path)], &[]).is_outside(path)
            {
                return refuse("is a link out of the story's folder; --force writes through it");
            }
            if let (Sink::File(file), Some(_)) = (&sink, existing)
                && !disk::read(file).is_ok_and(|old| kind.includes(file, &old, story))
            {
                return refuse(&format!("is not {kind}, and is left alone; --force replaces it"));
            }
        }
        Ok(Output { path: path.into(), sink })
    }

    /// As the user knows it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that is replaced, unless the output is a stream.
    pub fn file(&self) -> Option<&Path> {
        match &self.sink {
            Sink::File(file) => Some(file),
            Sink::Stdout | Sink::Stderr | Sink::Stream => None,
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Outcome {
        let pour = |stream: &mut dyn Write| stream.write_all(bytes).and_then(|()| stream.flush());
        let written = match &self.sink {
            Sink::File(file) => {
                disk::sweep(&disk::folder_of(file));
                disk::write(file, bytes)
            }
            Sink::Stdout => pour(&mut io::stdout()),
            Sink::Stderr => pour(&mut io::stderr()),
            Sink::Stream => {
                File::options().append(true).open(&self.path).and_then(|mut it| pour(&mut it))
            }
        };
        written.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => disk::cannot_write(&self.path)(error).into(),
        })
    }
}

fn is_part_of(loaded: &Loaded, path: &Path) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    // A pack's names are not those of files.
    let story = loaded.content.machine().filter(|_| !loaded.files.packed).map(|it| it.story());
    let assets =
        story.map(|it| loaded.files.assets().paths(it, koine_dialects::foreign_language(it)));
    let mut own = loaded.sources.iter().chain(assets.iter().flatten());
    own.any(|own| own.canonicalize().is_ok_and(|own| own == path))
}

/// The open file that a path such as `/dev/stdout` stands for. Replacing or reopening it would lose
/// what the shell has put there, or will.
fn descriptor(path: &Path) -> Option<Sink> {
    let is_open = |step: &PathBuf| disk::is_same(&disk::folder_of(step), "/dev/fd".as_ref());
    Some(match disk::links(path).find(is_open)?.file_name()?.to_str() {
        Some("1") => Sink::Stdout,
        Some("2") => Sink::Stderr,
        _ => Sink::Stream,
    })
}
