//! `koine pack`, and what `-c` writes.

use std::path::PathBuf;

use koine_dialects::{Content, Pack};

use crate::args::StoryArgs;
use crate::failure::Outcome;
use crate::load::{Loaded, load, mention_left_out};
use crate::output::{Choice, Force, Kind, Output};
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    #[arg(short, long, value_name = "FILE",
        help = format!("The file to write, by default the story's with the extension .{}", Pack::EXTENSION))]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = load(&args.story, false)?;
    loaded.mention_files();
    let default = loaded.files.path().with_extension(Pack::EXTENSION);
    write(
        &loaded,
        args.output.as_deref().map_or(Choice::BesideStory(&default), Choice::User),
        args.force,
    )
}

pub fn write(loaded: &Loaded, choice: Choice<'_>, force: Force) -> Outcome {
    let output = Output::claim(choice, Kind::Pack, loaded, force)?;
    let packed = match &loaded.content {
        Content::Rules(machine) => Pack::encode(machine.story(), loaded.files.assets()),
        Content::Program(program) => Pack::encode_program(program),
    };
    let packed = packed.map_err(|error| error.to_string())?;
    packed.left_out.iter().for_each(|(name, unfit)| mention_left_out(name, unfit));
    output.write(&packed.bytes)?;
    let others = report::count(packed.assets, "file");
    report::remark(&format!(
        "Wrote {}: the story, and {others} of pictures and music.",
        output.path().display()
    ));
    Ok(())
}
