//! `koine pack`, and what `-c` writes.

use std::path::{Path, PathBuf};

use koine_dialects::{Content, Pack, Packed};

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::{Loaded, load, mention_left_out};
pub use crate::naming::Naming;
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
    #[command(flatten)]
    naming: Naming,
}

pub fn run(args: &Args) -> Outcome {
    if let Some(page) = args.output.as_deref().filter(|path| is_page(path)) {
        let page = page.display();
        return Err(Failure::Usage(format!(
            "a pack is no web page; `koine publish STORY -o {page}` writes one"
        )));
    }
    let loaded = load(&args.story, false)?;
    loaded.mention_files();
    let default = loaded.files.path().with_extension(Pack::EXTENSION);
    write(
        &loaded,
        &args.naming,
        args.output.as_deref().map_or(Choice::BesideStory(&default), Choice::User),
        args.force,
    )
}

fn is_page(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["html", "htm"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// The story as a pack, under the names that the options give it. Says which files are left out.
pub fn encode(loaded: &Loaded, naming: &Naming) -> Outcome<Packed> {
    let names = naming.imprint()?;
    let packed = match &loaded.content {
        Content::Rules(machine) => {
            Pack::encode_named(machine.story(), loaded.files.assets(), &names)
        }
        Content::Program(program) => Pack::encode_program(program, &names),
    };
    let packed = packed.map_err(|error| error.to_string())?;
    packed.left_out.iter().for_each(|(name, unfit)| mention_left_out(name, unfit));
    Ok(packed)
}

pub fn write(loaded: &Loaded, naming: &Naming, choice: Choice<'_>, force: Force) -> Outcome {
    let output = Output::claim(choice, Kind::Pack, loaded, force)?;
    let packed = encode(loaded, naming)?;
    output.write(&packed.bytes)?;
    let others = report::count(packed.assets, "file");
    report::remark(&format!(
        "Wrote {}: the story, and {others} of pictures and music.",
        output.path().display()
    ));
    Ok(())
}
