//! `koine play`: chooses a player and starts a session for it.

mod clock;
mod console;
mod editor;
mod keypress;
pub mod lines;
mod piped;
mod recorder;
mod screen;

use std::hash::{BuildHasher, RandomState};
use std::io::{IsTerminal, stdin, stdout};
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use koine_core::{GameId, Session, Setup};
use koine_dialects::Search;

use crate::args::{StoryArgs, extensions};
use crate::failure::{Failure, Outcome};
use crate::load::{Loaded, load_any};
use crate::output::{Choice, Force};
use crate::saves::Saves;
use crate::{pack, report};

const ORIGINAL: &str = "As in MAC";

#[derive(clap::Args)]
#[command(mut_arg("force", |force| force.requires("compile").help_heading(ORIGINAL)))]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// Make the dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Wrap lines at this many cells
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    width: Option<u16>,
    /// Only append text, for screen readers; the default when input or output is no terminal
    #[arg(long, conflicts_with = "json")]
    plain: bool,
    /// Write one JSON object for each line of input
    #[arg(long)]
    json: bool,
    /// Keep saved games in this folder
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    #[arg(short, long, conflicts_with = "binary", help_heading = ORIGINAL, help = compile_help())]
    compile: bool,
    #[command(flatten)]
    force: Force,
    #[arg(short, long, conflicts_with = "binary", help_heading = ORIGINAL, help = only(Search::Source))]
    text: bool,
    #[arg(short, long, help_heading = ORIGINAL, help = only(Search::Compiled))]
    binary: bool,
    /// Let % show the location, and %N object N and variable N
    #[arg(short, long, help_heading = ORIGINAL)]
    debug: bool,
}

fn compile_help() -> String {
    format!("Write NAME{}, a compressed story, instead of playing", extensions(Search::Compiled))
}

fn only(search: Search) -> String {
    format!("Look only for NAME{}", extensions(search))
}

pub fn run(args: &Args) -> Outcome {
    let named_in_full = args.story.paths.first().is_some_and(|path| path.extension().is_some());
    let search = match args {
        Args { binary: true, .. } => Search::Compiled,
        Args { text: true, .. } => Search::Source,
        Args { compile: true, .. } if !named_in_full => Search::Source,
        _ => Search::Any,
    };
    let loaded = load_any(&args.story, search, args.compile || args.debug)?;
    if args.compile {
        report::diagnostics(&loaded.diagnostics);
        let source = loaded
            .files
            .on_disk
            .as_ref()
            .ok_or_else(|| Failure::Usage("name the story to compile".into()))?;
        let path = source.with_extension(Search::Compiled.extensions()[0]);
        return pack::write(
            &loaded,
            &pack::Naming::default(),
            Choice::BesideStory(&path),
            args.force,
        );
    }
    match args.debug {
        true => report::diagnostics(&loaded.diagnostics),
        false => loaded.mention_warnings(),
    }
    if args.debug && loaded.files.packed {
        report::remark("Debugging needs the source of a story with rules, so -d adds no commands.");
    }
    let on_terminal = !args.json && stdin().is_terminal() && stdout().is_terminal();
    let mut setup = setup(args.seed, Saves::new(&loaded, args.saves.as_deref()).for_owner());
    // A script can be run again. What a person types cannot, wherever the output goes.
    setup.autosave = stdin().is_terminal().then(fresh_id);
    setup.debug = args.debug && !loaded.files.packed;
    (setup.attended, setup.offer_load) = (on_terminal, on_terminal);
    let width = args.width.map(usize::from);
    if on_terminal && !args.plain && screen::is_possible() {
        setup.screen = screen::room(crossterm::terminal::size()?.into(), args.width);
        return screen::play(&loaded, start(&loaded, setup)?, args.width);
    }
    setup.screen.columns = args.width.unwrap_or(setup.screen.columns);
    if on_terminal {
        setup.screen = console::room(width);
    }
    let session = start(&loaded, setup)?;
    // The process ends next, and freeing a story piece by piece is a tenth of a short run.
    let (loaded, mut session) = (ManuallyDrop::new(loaded), ManuallyDrop::new(session));
    match on_terminal {
        true => console::play(&mut session, &loaded, width),
        false => piped::play(&mut session, &loaded, width, args.json),
    }
}

/// For a game whose saves are files. `seed` is the user's.
pub fn setup(seed: Option<u64>, saves: Saves) -> Setup {
    let mut setup = Setup::new(seed.unwrap_or_else(fresh_seed));
    (setup.repeats_dice, setup.storage) = (seed.is_some(), Box::new(saves));
    setup
}

pub fn start(loaded: &Loaded, setup: Setup) -> Outcome<Session> {
    let cannot_start = |fault| format!("`{}` cannot start: {fault}", loaded.files.path().display());
    Ok(Session::new(loaded.engine(), setup).map_err(cannot_start)?)
}

/// The hasher behind it has random keys, so it cannot be guessed.
pub fn fresh_id() -> GameId {
    GameId(u128::from(fresh_seed()) << 64 | u128::from(fresh_seed()))
}

fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
