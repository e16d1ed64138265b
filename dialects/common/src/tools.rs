//! Other people's compilers. The library starts no process, so its caller lends it the means.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The programs that are installed, and their data.
pub trait Tools: Send + Sync {
    /// Runs a program in a new folder that holds only the job's files, and removes the folder.
    /// The error is [`io::ErrorKind::NotFound`] if the program is not installed.
    fn run(&self, job: &Job<'_>) -> io::Result<Finished>;

    /// Finds and reads a file that was installed for a program. `path` is below a folder such as
    /// `/usr/share`, and matches in any case.
    fn data(&self, program: &str, path: &Path) -> Option<(PathBuf, Vec<u8>)>;
}

/// One run of a program.
pub struct Job<'a> {
    /// Its name on the `PATH`.
    pub program: &'a str,
    /// Its arguments.
    pub arguments: &'a [String],
    /// What it reads, by plain names.
    pub files: &'a [(String, Vec<u8>)],
    /// The name of the file that it should write.
    pub product: &'a str,
    /// How long it may take.
    pub time: Duration,
    /// How many bytes of memory it may take.
    pub memory: u64,
}

/// What came of a [`Job`].
pub struct Finished {
    /// How it ended.
    pub exit: Exit,
    /// What it printed, up to a limit.
    pub printed: Vec<u8>,
    /// The file that it should write, if it did.
    pub product: Option<Vec<u8>>,
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// With the status 0.
    Success,
    /// With another status.
    Failure,
    /// By a signal.
    Crash,
    /// It was stopped, having used up its time.
    Overdue,
}
