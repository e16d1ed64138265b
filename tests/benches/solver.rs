//! Times `koine solve`: `cargo bench --bench solver [-- FILE[,FILE]...]`.
//!
//! With no file it searches each corpus story, and then two generated corridors. A `.tsv` file lists
//! games to win, each as its path from that file, a tab and its goal. GNU time measures their memory.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../support/stories.rs"]
mod stories;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const KOINE: &str = env!("CARGO_BIN_EXE_koine");
const ROUNDS: usize = 3;
const MOST_MIB: &str = "500";
const SECONDS_TO_WIN: &str = "60";
const CORRIDORS: [usize; 2] = [500, 5000];

fn main() -> Result {
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (goals, named): (Vec<_>, Vec<_>) = named.partition(|file| file.ends_with(".tsv"));
    if goals.is_empty() && named.is_empty() {
        let mut corpus =
            Vec::from_iter(stories::corpus().into_iter().map(|it| vec![it.path.into()]));
        corpus.sort();
        search_all(&corpus)?;
        return compare_corridors();
    }
    if !named.is_empty() {
        let files = |names: &String| names.split(',').map(stories::project).collect();
        search_all(&Vec::from_iter(named.iter().map(files)))?;
    }
    goals.iter().try_for_each(|file| win_all(&stories::project(file)))
}

/// The last line of a run's output, as JSON.
fn last_json(run: &Output) -> Result<Value> {
    let out = String::from_utf8_lossy(&run.stdout);
    let parsed = serde_json::from_str(out.lines().last().unwrap_or_default());
    Ok(parsed.map_err(|_| String::from_utf8_lossy(&run.stderr).into_owned())?)
}

/// Prints a table of the best of a few searches of each story, and gives their seconds.
fn search_all(stories: &[Vec<PathBuf>]) -> Result<Vec<f64>> {
    println!("story             states   steps run     skipped  seconds       run/s  limit");
    let search = |files: &Vec<PathBuf>| {
        let (mut seconds, mut report) = (f64::MAX, Value::Null);
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let args = ["solve", "--json", "--max-memory", MOST_MIB];
            let run = Command::new(KOINE).args(args).args(files).output()?;
            seconds = seconds.min(start.elapsed().as_secs_f64());
            report = last_json(&run)?;
        }
        let name = files[0].file_stem().unwrap_or_default().to_string_lossy();
        let [states, steps, skipped] =
            ["states", "steps", "steps_skipped"].map(|key| report[key].as_f64().unwrap_or(0.0));
        let (run, limit) = (steps - skipped, report["limit"].as_str().unwrap_or("none"));
        let rate = run / seconds;
        println!("{name:<14}{states:>10}{run:>12}{skipped:>12}{seconds:>9.2}{rate:>12.0}  {limit}");
        Ok(seconds)
    };
    stories.iter().map(search).collect()
}

/// A MAC story of rooms in a row, each with a rule for a word of its own. The last rule ends it.
fn corridor(rooms: usize) -> String {
    let room = |n: usize| {
        let (north, south) = (if n < rooms { n + 1 } else { 0 }, n - 1);
        let result = if n < rooms { "message 1" } else { "quit" };
        format!(
            "[Locations]\n#{n},Room {n},,0,{north},{south}\n[Nouns]\n#{n},SIGN{n}\n\
             [Actions]\nif verb read, noun SIGN{n}, at {n}\nthen {result}\n"
        )
    };
    let rooms = String::from_iter((1..=rooms).map(room));
    format!("@eng.adh\n[Verbs]\n#30,READ\n[Messages]\n#1,Further north.\n{rooms}")
}

fn compare_corridors() -> Result {
    let (folder, [short, long]) = (TempDir::new()?, CORRIDORS);
    let paths = CORRIDORS.map(|rooms| folder.path().join(format!("corridor-{rooms}.adv")));
    paths.iter().zip(CORRIDORS).try_for_each(|(path, rooms)| fs::write(path, corridor(rooms)))?;
    println!();
    let seconds = search_all(&paths.map(|path| vec![path]))?;
    println!("{} times the rooms take {:.1} times as long", long / short, seconds[1] / seconds[0]);
    Ok(())
}

fn win_all(goals: &Path) -> Result {
    let (folder, table) = (TempDir::new()?, fs::read_to_string(goals)?);
    let lines = table.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty());
    let (mut games, mut won) = (0, 0);
    println!("game                      won  seconds    MiB  inputs");
    for line in lines {
        let (name, goal) = line.split_once('\t').ok_or(format!("`{line}` has no tab"))?;
        let (story, peak) = (goals.with_file_name(name), folder.path().join("peak"));
        let start = Instant::now();
        let run = Command::new("time")
            .args(["--format=%M", "--output"])
            .arg(&peak)
            .args([KOINE, "solve", "--json", "--first", "--time", SECONDS_TO_WIN, "--goal", goal])
            .arg(&story)
            .output()
            .map_err(|error| format!("GNU time must be installed: {error}"))?;
        let (seconds, report) = (start.elapsed().as_secs_f64(), last_json(&run)?);
        let mib = fs::read_to_string(peak)?.trim().parse::<usize>()?.div_ceil(1024);
        let inputs = replay(&story, &report["goal"], goal, folder.path())?;
        let (verdict, length) = inputs.map_or(("no", String::new()), |it| ("yes", it.to_string()));
        println!("{name:<26}{verdict:<3}{seconds:>9.2}{mib:>7}{length:>8}");
        (games, won) = (games + 1, won + usize::from(inputs.is_some()));
    }
    println!("{won} of {games} won");
    Ok(())
}

/// How many inputs the way has, if there is one. It must print the goal in `koine play`.
fn replay(story: &Path, way: &Value, goal: &str, folder: &Path) -> Result<Option<usize>> {
    let Some(commands) = way["commands"].as_array() else { return Ok(None) };
    let (input, lines) = (folder.join("input"), commands.iter().filter_map(Value::as_str));
    fs::write(&input, String::from_iter(lines.map(|line| format!("{line}\n"))))?;
    let run = Command::new(KOINE)
        .args(["play", "--json", "--seed", &way["seed"].to_string()])
        .arg(story)
        .stdin(File::open(input)?)
        .output()?;
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    match words(last_json(&run)?["text"].as_str().unwrap_or_default()).contains(&words(goal)) {
        true => Ok(Some(commands.len())),
        false => Err(format!("the way through {} does not print its goal", story.display()).into()),
    }
}
