//! `koine solve`.

mod json;
mod prose;
mod walkthrough;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use koine_core::explore::{self, Options, Progress, Reduction};

use crate::args::StoryArgs;
use crate::failure::Outcome;
use crate::output::{Choice, Force, Kind, Output};
use crate::{load, report};
pub use walkthrough::is_walkthrough;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// Find a shortest way to make the story print this, and what can prevent it
    #[arg(long, value_name = "TEXT", value_parser = some_text, allow_hyphen_values = true)]
    goal: Option<String>,
    /// Stop at this many states
    #[arg(long, value_name = "N", default_value_t = Options::default().max_states as u64, value_parser = clap::value_parser!(u64).range(1..))]
    max_states: u64,
    /// Stop before using about this much memory
    #[arg(long, value_name = "MIB", default_value_t = (Options::default().max_bytes >> 20) as u64, value_parser = clap::value_parser!(u64).range(1..))]
    max_memory: u64,
    /// Try putting things down everywhere, not only with full hands or where a rule cares
    #[arg(long)]
    exhaustive: bool,
    /// Write the way to the goal, or else to the first ending, as input for `koine play`
    #[arg(short = 'o', long, value_name = "FILE")]
    walkthrough: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Write the report as JSON
    #[arg(long)]
    json: bool,
}

fn some_text(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() {
        Err("give some text that the story prints")
    } else {
        Ok(text.into())
    }
}

pub fn run(args: &Args) -> Outcome {
    let loaded = load::load(&args.story, false)?;
    loaded.mention_warnings();
    let claim = |path| Output::claim(Choice::User(path), Kind::Walkthrough, &loaded, args.force);
    let output = args.walkthrough.as_deref().map(claim).transpose()?;
    let mut options = Options::default();
    options.goal.clone_from(&args.goal);
    options.disabled.extend(args.exhaustive.then_some(Reduction::NeedlessDrops));
    options.max_states = args.max_states.try_into().unwrap_or(usize::MAX);
    options.max_bytes = args.max_memory.saturating_mul(1 << 20).try_into().unwrap_or(usize::MAX);

    let mut meter = Meter::new();
    let found = explore::solve(&loaded.machine, &options, &mut |progress| meter.show(progress));
    drop(meter);
    let found = found.map_err(|fault| fault.describe(loaded.story()))?;
    report::print(&match args.json {
        true => format!("{}\n", json::report(&found, loaded.story(), &options)),
        false => report::printable(&prose::report(&found, loaded.story(), &options)),
    })?;
    output.map_or(Ok(()), |output| walkthrough::write(&output, &found, &options))
}

/// One line on a terminal that says how far the search is, and is wiped afterwards.
struct Meter {
    /// When to draw next, if there is a terminal.
    due: Option<Instant>,
    width: usize,
}

impl Meter {
    const INTERVAL: Duration = Duration::from_millis(200);

    fn new() -> Meter {
        Meter {
            due: std::io::stderr().is_terminal().then(|| Instant::now() + Meter::INTERVAL),
            width: 0,
        }
    }

    fn show(&mut self, Progress { states, waiting, steps, .. }: Progress) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + Meter::INTERVAL);
            self.draw(&format!("Searching: {states} states, {waiting} to go, {steps} steps"));
        }
    }

    fn draw(&mut self, line: &str) {
        self.width = self.width.max(line.len());
        // The search matters more than its meter.
        let _ = write!(std::io::stderr(), "\r{line:0$}\r", self.width);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.width > 0 {
            self.draw("");
        }
    }
}
