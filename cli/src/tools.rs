//! Running an installed program for a dialect, within limits.

use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use koine_dialects::{Exit, Finished, Job, Tools};

use crate::disk::{self, Disk};

/// The default of `XDG_DATA_DIRS`.
const DATA_FOLDERS: &str = "/usr/local/share:/usr/share";
const PAUSE: Duration = Duration::from_millis(1);

/// The programs on the `PATH`.
#[derive(Default)]
pub struct Installed(Disk);

impl Tools for Installed {
    fn run(&self, job: &Job<'_>) -> io::Result<Finished> {
        let program = find(job.program).ok_or(io::ErrorKind::NotFound)?;
        // No other error may pass for a missing program.
        run(&program, job).map_err(|error| io::Error::other(error.to_string()))
    }

    fn data(&self, program: &str, path: &Path) -> Option<(PathBuf, Vec<u8>)> {
        let program = find(program).and_then(|program| program.canonicalize().ok());
        let own = program.and_then(|program| Some(program.parent()?.with_file_name("share")));
        let shared = env::var_os("XDG_DATA_DIRS").filter(|it| !it.is_empty());
        let shared = shared.unwrap_or(DATA_FOLDERS.into());
        let mut folders = own.into_iter().chain(env::split_paths(&shared));
        let found = folders.find_map(|folder| self.0.find(&folder.join(path)))?;
        disk::read(&found).ok().map(|content| (found, content))
    }
}

/// An absolute path, since the program runs in another folder.
fn find(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH")?;
    // An empty entry means the current folder, where a stranger's story may have been unpacked.
    let folders = env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty());
    path::absolute(folders.map(|folder| folder.join(&name)).find(|path| path.is_file())?).ok()
}

fn run(program: &Path, job: &Job<'_>) -> io::Result<Finished> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("koine-").tempdir()?;
    for (name, content) in job.files {
        fs::write(folder.path().join(name), content)?;
    }
    // Unlike a pipe, a file needs no reader while the program runs.
    let log = folder.path().join(".printed");
    let printed = File::create(&log)?;
    let mut child = Command::new(program)
        .args(job.arguments)
        .current_dir(&folder)
        .stdin(Stdio::null())
        .stdout(printed.try_clone()?)
        .stderr(printed)
        .spawn()?;
    #[cfg(target_os = "linux")]
    limit(&child, job);
    let exit = wait(&mut child, job.time)?;
    let product = disk::read(&folder.path().join(job.product)).ok();
    Ok(Finished { exit, printed: disk::read(&log).unwrap_or_default(), product })
}

/// Only Linux limits another process, and the limits hold even if Koine is killed.
#[cfg(target_os = "linux")]
fn limit(child: &Child, job: &Job<'_>) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    const LARGEST_FILE: u64 = 4 << 20;
    for (resource, most) in [
        (Resource::As, job.memory),
        (Resource::Cpu, job.time.as_secs() + 1),
        (Resource::Fsize, LARGEST_FILE),
        (Resource::Core, 0),
    ] {
        let limit = Rlimit { current: Some(most), maximum: Some(most) };
        // It fails if the limit is lower already, or the program has ended.
        let _ = prlimit(Some(Pid::from_child(child)), resource, limit);
    }
}

fn wait(child: &mut Child, time: Duration) -> io::Result<Exit> {
    let start = Instant::now();
    while start.elapsed() < time {
        match child.try_wait()?.map(|status| status.code()) {
            Some(Some(0)) => return Ok(Exit::Success),
            Some(Some(_)) => return Ok(Exit::Failure),
            Some(None) => return Ok(Exit::Crash),
            None => std::thread::sleep(PAUSE),
        }
    }
    child.kill()?;
    child.wait().map(|_| Exit::Overdue)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn shell(script: &str, time: Duration) -> Finished {
        let (arguments, files) = (&["-c".into(), script.into()], &[("in".into(), b"given".into())]);
        let job = Job { program: "sh", arguments, files, product: "out", time, memory: 64 << 20 };
        Installed::default().run(&job).unwrap()
    }

    #[test]
    fn a_program_works_in_a_folder_that_is_removed() {
        let finished = shell("cp in out; pwd", Duration::from_secs(60));
        assert_eq!((finished.exit, finished.product), (Exit::Success, Some(b"given".into())));
        let folder = PathBuf::from(String::from_utf8(finished.printed).unwrap().trim());
        assert!(folder.is_absolute() && !folder.exists());
    }

    #[test]
    fn a_program_has_only_so_much_time_and_memory() {
        assert_eq!(shell("exec sleep 600", PAUSE).exit, Exit::Overdue);
        let waiting = "until [ $(ulimit -v) = 65536 ]; do :; done";
        assert_eq!(shell(waiting, Duration::from_secs(60)).exit, Exit::Success);
    }
}
