//! Times `koine solve` on each small corpus story, or on the stories that are named:
//! `cargo bench --bench solver [-- FILE[,FILE]...]`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../support/stories.rs"]
mod stories;

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const ROUNDS: usize = 3;
const MOST_MIB: &str = "500";

fn main() -> Result<(), Box<dyn Error>> {
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut stories: Vec<Vec<PathBuf>> =
        named.map(|files| files.split(',').map(PathBuf::from).collect()).collect();
    if stories.is_empty() {
        stories.extend(stories::small_corpus().into_iter().map(|story| vec![story.path.into()]));
        stories.sort();
    }
    println!("story             states   steps run     skipped  seconds       run/s  limit");
    for files in stories {
        let (mut seconds, mut report) = (f64::MAX, Value::Null);
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let run = Command::new(env!("CARGO_BIN_EXE_koine"))
                .args(["solve", "--json", "--max-memory", MOST_MIB])
                .args(&files)
                .output()?;
            seconds = seconds.min(start.elapsed().as_secs_f64());
            report = serde_json::from_slice(&run.stdout)
                .map_err(|_| String::from_utf8_lossy(&run.stderr).into_owned())?;
        }
        let name = files[0].file_stem().unwrap_or_default().to_string_lossy();
        let [states, steps, skipped] =
            ["states", "steps", "steps_skipped"].map(|key| report[key].as_f64().unwrap_or(0.0));
        let (run, limit) = (steps - skipped, report["limit"].as_str().unwrap_or("none"));
        let rate = run / seconds;
        println!("{name:<14}{states:>10}{run:>12}{skipped:>12}{seconds:>9.2}{rate:>12.0}  {limit}");
    }
    Ok(())
}
