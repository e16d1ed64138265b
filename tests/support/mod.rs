//! Runs the binary in a folder of its own.

mod panel;
pub mod ptc;
mod stories;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub use panel::panel;
pub use stories::*;

pub const KOINE: &str = env!("CARGO_BIN_EXE_koine");

/// A temporary folder, which is also the user's data folder.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder::new();
        files.iter().for_each(|(name, content)| folder.write(name, content));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The folder has no temporary or damaged file, and no more than a shelf can hold.
    #[track_caller]
    pub fn assert_tidy(&self, name: &str) {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        let is_stray = |name: &String| name.starts_with('.') || name.contains("damaged");
        assert!(names.len() < 50 && !names.iter().any(is_stray), "{names:?}");
    }

    /// The program, set up to run here.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.0.path())
            .env("XDG_DATA_HOME", self.path("data"))
            .env("NO_COLOR", "1");
        command
    }

    pub fn koine(&self, args: &[&str], input: &str) -> Run {
        run(self.command(KOINE).args(args), input)
    }

    /// The opening frame of `koine play --json --seed 1`, then one for each input.
    pub fn play(&self, args: &[&str], inputs: &[&str]) -> Vec<Value> {
        let input: String = inputs.iter().map(|line| format!("{line}\n")).collect();
        let run = self.koine(&[&["play", "--json", "--seed", "1"], args].concat(), &input).exits(0);
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// How often a test kills a player. `KOINE_KILLS` asks for more.
pub fn kills() -> u64 {
    std::env::var("KOINE_KILLS").map_or(20, |count| count.parse().unwrap())
}

pub fn run(command: &mut Command, input: &str) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may well stop before it has read everything.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, Some(status), "{}\n{}", self.err, self.out);
        self
    }
}

/// Each part occurs, in this order.
#[track_caller]
pub fn assert_contains(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("{part:?} is missing or out of order in:\n{text}"))
            .1;
    }
}
