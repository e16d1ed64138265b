//! Measures the peak memory of `koine play` with GNU time: `cargo bench --bench memory`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../support/stories.rs"]
mod stories;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const INPUTS: usize = 500_000;
/// The most locations, variables or lines of a section that the MAC manual allows.
const MOST: usize = 32_767;

/// Plays all of `inputs`, and gives the peak in MiB.
fn peak(story: &Path, inputs: &[&str], folder: &Path) -> usize {
    let [input, report] = ["input", "report"].map(|name| folder.join(name));
    fs::write(&input, inputs.join("\n") + "\n").unwrap();
    let mut player = Command::new("time")
        .args(["--format=%M", "--output"])
        .arg(&report)
        .args([env!("CARGO_BIN_EXE_koine"), "play", "--json", "--seed", "1"])
        .arg(story)
        .stdin(File::open(input).unwrap())
        .stdout(Stdio::piped())
        .spawn()
        .expect("GNU time must be installed");
    let replies = BufReader::new(player.stdout.take().unwrap()).lines().count();
    assert!(player.wait().unwrap().success());
    assert!(replies >= inputs.len(), "{} ended after {replies} replies", story.display());
    fs::read_to_string(report).unwrap().trim().parse::<usize>().unwrap().div_ceil(1024)
}

fn game_at_the_limits() -> String {
    let entry = |n: usize| {
        let next = n % MOST + 1;
        format!(
            "[Locations]\n#{n},,,0,{next}\nCellar {n} smells of apples.\n[Objects]\n#{n},crate {n},{n},1,1\n\
             It is empty.\n[Vars]\nv{n}\n"
        )
    };
    let rule = |n: usize| {
        let (tests, changes) = (format!(", lt v{n} 9").repeat(7), format!(", inc v{n}").repeat(7));
        format!("if at {n}{tests}\nthen inc v{n}{changes}\n")
    };
    let entries: String = (1..=MOST).map(entry).collect();
    let rules: String = (1..=MOST / 2).map(rule).collect();
    format!("@eng.adh\n[Nouns]\n#1,crate\n{entries}[Events]\n{rules}[Actions]\n{rules}")
}

fn main() {
    let folder = TempDir::new().unwrap();
    for story in stories::corpus() {
        let (path, walkthrough) = (Path::new(&story.path), story.walkthrough());
        // Only the opening is repeated, so that one game lasts for all the inputs.
        let opening = walkthrough.iter().map(String::as_str).take(6);
        let inputs: Vec<_> = opening.cycle().take(INPUTS).collect();
        let name = path.file_stem().unwrap().display();
        println!("{name}: {} MiB", peak(path, &inputs, folder.path()));
    }
    let story = folder.path().join("limits.adv");
    fs::write(&story, game_at_the_limits()).unwrap();
    println!("MAC's limits: {} MiB", peak(&story, &["north"; 1000], folder.path()));
}
