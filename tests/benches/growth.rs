//! How the time, the peak memory and the output of each command grow with the story.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::KOINE;
use crate::growing::STORIES;

/// How many places the largest story has, unless a command has less room.
const PLACES: [(&str, usize); 5] =
    [("MAC", 1000), ("TAG", 300), ("HLPVIEW", 5000), ("Scott Adams", 1000), ("RON", 300)];
const ANY: usize = usize::MAX;
const Z_MACHINE: usize = 100;
const ALL: &[&str] = &["MAC", "TAG", "HLPVIEW", "Scott Adams", "RON"];
const GAMES: &[&str] = &["MAC", "TAG", "Scott Adams", "RON"];

/// Each command, the most places that it has room for, and the dialects that it takes.
const COMMANDS: &[(&str, usize, &[&str])] = &[
    ("play", ANY, ALL),
    ("check", ANY, ALL),
    ("convert --to mac", ANY, ALL),
    ("convert --to tag", ANY, ALL),
    ("convert --to hlpview", ANY, ALL),
    ("convert --to ron", ANY, ALL),
    ("convert --to inform6", Z_MACHINE, ALL),
    ("convert --port --to mac", ANY, GAMES),
    ("convert --port --to tag", ANY, GAMES),
    ("convert --port --to inform6", ANY, GAMES),
];
const RUNS: usize = 3;

/// Seconds, KiB of memory, and bytes written.
type Cost = [f64; 3];

fn run(folder: &Path, command: &str, story: &str) -> Cost {
    let converts = command.starts_with("convert");
    let mut koine = Command::new("time");
    koine.args(["--format=%M", "--output=peak", KOINE]).args(command.split(' ')).arg(story);
    koine.args(["-o", "out", "--force"].iter().filter(|_| converts));
    let began = Instant::now();
    let output = koine.current_dir(folder).stdin(Stdio::null()).output();
    let (seconds, output) =
        (began.elapsed().as_secs_f64(), output.expect("GNU time must be installed"));
    let said = String::from_utf8_lossy(&output.stderr);
    // A port that would be too long is refused, and that must be quick too.
    let is_refused = said.contains("convert without --port");
    assert!(output.status.success() || is_refused, "{command} {story}: {said}");
    let peak = fs::read_to_string(folder.join("peak")).unwrap();
    let peak = peak.lines().last().unwrap().parse().unwrap();
    let written =
        (converts && !is_refused).then(|| fs::metadata(folder.join("out")).unwrap().len() as f64);
    [seconds, peak, written.unwrap_or(f64::NAN)]
}

/// Writes a story, and returns its file's name. The RON story is the TAG story converted.
fn write(folder: &Path, dialect: &str, places: usize) -> &'static str {
    let Some((_, file, author)) = STORIES.into_iter().find(|(name, ..)| *name == dialect) else {
        run(folder, "convert --to ron", write(folder, "TAG", places));
        fs::rename(folder.join("out"), folder.join("tag.ron")).unwrap();
        return "tag.ron";
    };
    fs::write(folder.join(file), author(places)).unwrap();
    file
}

/// The steeper of two tenfold steps up to so many places, and what the largest story costs.
fn growth(folder: &Path, command: &str, dialect: &str, places: usize) -> (Cost, Cost) {
    let [small, medium, large] = [100, 10, 1].map(|divisor| {
        let story = write(folder, dialect, places / divisor);
        let runs = std::iter::repeat_with(|| run(folder, command, story)).take(RUNS);
        runs.min_by(|a, b| a[0].total_cmp(&b[0])).unwrap()
    });
    ([0, 1, 2].map(|it| (medium[it] / small[it]).max(large[it] / medium[it])), large)
}

fn columns(figures: [f64; 3]) -> String {
    figures.map(|it| if it.is_nan() { String::new() } else { format!("{it:.1}") }).join(" | ")
}

/// Prints a table of every direction, and one of each command's steepest.
pub fn measure(folder: &Path) {
    let mut summary = String::from("| Command | Time | Memory | Output |\n");
    println!("| Command | From | Time | Memory | Output | Places | Seconds | MiB | MiB written |");
    for (command, room, dialects) in COMMANDS {
        let mut steepest = [f64::NAN; 3];
        for (dialect, places) in PLACES.into_iter().filter(|(it, _)| dialects.contains(it)) {
            let places = places.min(*room);
            let (ratios, [seconds, peak, written]) = growth(folder, command, dialect, places);
            let largest = columns([seconds, peak / 1024.0, written / 1024.0 / 1024.0]);
            println!("| `{command}` | {dialect} | {} | {places} | {largest} |", columns(ratios));
            steepest = [0, 1, 2].map(|it| steepest[it].max(ratios[it]));
        }
        summary += &format!("| `{command}` | {} |\n", columns(steepest));
    }
    print!("\n{summary}");
}
