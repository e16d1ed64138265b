//! `koine pack`, and what `-c` writes.

use std::path::{Path, PathBuf};

use koine_dialects::Pack;

use crate::args::StoryArgs;
use crate::failure::Outcome;
use crate::load::{Loaded, load, mention_left_out};
use crate::{disk, report};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    #[arg(short, long, value_name = "FILE",
        help = format!("The file to write, by default the story's with the extension .{}", Pack::EXTENSION))]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = load(&args.story)?;
    loaded.mention_files();
    write(
        &loaded,
        &args
            .output
            .clone()
            .unwrap_or_else(|| loaded.origin.path().with_extension(Pack::EXTENSION)),
    )
}

pub fn write(loaded: &Loaded, path: &Path) -> Outcome {
    let packed =
        Pack::encode(loaded.story(), loaded.origin.assets()).map_err(|error| error.to_string())?;
    packed.left_out.iter().for_each(|(name, unfit)| mention_left_out(name, unfit));
    let is_ours = |opening: &[u8]| opening.is_empty() || Pack::recognises(opening);
    disk::replace(path, &packed.bytes, is_ours).map_err(disk::cannot_write(path))?;
    let others = report::count(packed.assets, "file");
    report::remark(&format!(
        "Wrote {}: the story, and {others} of pictures and music.",
        path.display()
    ));
    Ok(())
}
