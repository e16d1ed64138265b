//! `koine solve`.

mod json;
mod meter;
mod prose;
mod stopping;
mod walkthrough;
mod ways;

use std::path::{Path, PathBuf};
use std::time::Duration;

use koine_core::Story;
use koine_core::explore::{self, Options, Prelude, Reduction, Report};

use crate::args::StoryArgs;
use crate::failure::Outcome;
use crate::output::{Choice, Force, Kind, Output};
use crate::{load, report};
use meter::Meter;
pub use walkthrough::is_walkthrough;

const BOUNDS: &str = "When to stop (Ctrl-C also stops it, and prints the report so far)";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// Find a way to make the story print this, and what can prevent it
    #[arg(long, value_name = "TEXT", value_parser = some_text, allow_hyphen_values = true)]
    goal: Option<String>,
    /// Begin after these inputs, one a line as for `koine play`
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Play the inputs of --from with these dice
    #[arg(long, value_name = "N", default_value_t = 1, requires = "from")]
    seed: u64,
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
    /// Stop at the goal, or with none at the first ending
    #[arg(long, help_heading = BOUNDS)]
    first: bool,
    /// Stop after this time, and not after a fixed amount of work that takes about a minute
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, help_heading = BOUNDS)]
    time: Option<Duration>,
    /// Stop each search at this many states
    #[arg(long, value_name = "N", default_value_t = Options::default().max_states as u64, value_parser = clap::value_parser!(u64).range(1..), help_heading = BOUNDS)]
    max_states: u64,
    /// Stop before using about this much memory
    #[arg(long, value_name = "MIB", default_value_t = (Options::default().max_bytes >> 20) as u64, value_parser = clap::value_parser!(u64).range(1..), help_heading = BOUNDS)]
    max_memory: u64,
}

fn some_text(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() {
        Err("give some text that the story prints")
    } else {
        Ok(text.into())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds > 0.0);
    let seconds = seconds.ok_or("give a number of seconds above 0, such as 60 or 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A report, with what it answers.
#[derive(Clone, Copy)]
struct Solved<'a> {
    found: &'a Report,
    story: &'a Story,
    options: &'a Options,
    /// The file of the prelude.
    from: Option<&'a Path>,
}

pub fn run(args: &Args) -> Outcome {
    let mut options = Options::default();
    // Reading the story is part of the time.
    options.budget = args.time.map_or(options.budget, stopping::after);
    let loaded = load::load_rules(&args.story)?;
    loaded.mention_warnings();
    let (story, from) = (loaded.story(), args.from.as_deref());
    options.goal.clone_from(&args.goal);
    options.first = args.first;
    options.from = from.map(walkthrough::read).transpose()?.map(|it| Prelude::new(args.seed, it));
    options.disabled.extend(args.exhaustive.then_some(Reduction::NeedlessDrops));
    options.max_states = args.max_states.try_into().unwrap_or(usize::MAX);
    options.max_bytes = args.max_memory.saturating_mul(1 << 20).try_into().unwrap_or(usize::MAX);
    let claim = |path| {
        let force = args.force.force || walkthrough::continues(path, options.from.as_ref(), story);
        Output::claim(Choice::User(path), Kind::Walkthrough, &loaded, Force { force })
    };
    let output = args.walkthrough.as_deref().map(claim).transpose()?;

    stopping::on_ctrl_c(options.interrupt.clone())?;
    let mut meter = Meter::new();
    let found = explore::solve(&loaded.machine, &options, &mut |progress| meter.show(progress));
    drop(meter);
    let found = &found.map_err(|fault| match from {
        Some(path) => format!("cannot go on from `{}`: {}", path.display(), fault.describe(story)),
        None => fault.describe(story),
    })?;
    let solved = Solved { found, story, options: &options, from };
    let printed = report::print(&match args.json {
        true => format!("{}\n", json::report(solved)),
        false => report::printable(&prose::report(solved)),
    });
    // Ctrl-C also ends whatever reads the report, and the walkthrough must not be lost with it.
    output.map_or(Ok(()), |output| walkthrough::write(&output, found, &options)).and(printed)
}
