//! `koine publish`: a story as one web page.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{DynamicImage, ImageFormat};
use koine_core::story::Ifid;
use koine_dialects::{Assets, MemoryFiles, Opened, Options, Pack};
use koine_web::Publication;

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::load;
use crate::naming::Naming;
use crate::output::{Choice, Force, Kind, Output};
use crate::{pack, picture, play, report};

/// The longest side of the cover as the page's icon, in pixels.
const ICON_SIDE: u32 = 64;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// The file to write, by default the story's with the extension .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Give every game the same dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    naming: Naming,
}

pub fn run(args: &Args) -> Outcome {
    if args.output.as_deref().and_then(Path::extension).is_some_and(|it| it == Pack::EXTENSION) {
        return Err(Failure::Usage("a web page is no pack; `koine pack` writes one".into()));
    }
    let loaded = load(&args.story, false)?;
    loaded.mention_warnings();
    let default = loaded.files.path().with_extension("html");
    let choice = args.output.as_deref().map_or(Choice::BesideStory(&default), Choice::User);
    let output = Output::claim(choice, Kind::Page, &loaded, args.force)?;
    // The author must be the one to learn that it cannot start.
    play::start(&loaded, koine_core::Setup::new(args.seed.unwrap_or_default()))?;

    let packed = pack::encode(&loaded, &args.naming)?;
    // The pack has the names as the options have left them.
    let files = Arc::new(MemoryFiles::from_iter([(Pack::EXTENSION, &*packed.bytes)]));
    let opened = koine_dialects::open(&[Pack::EXTENSION.into()], files, &Options::default())?;
    let (engine, icon) = (opened.engine(), icon(&opened));
    let presentation = engine.presentation();
    let publication = Publication {
        pack: &packed.bytes,
        presentation,
        name: &loaded.files.name(),
        icon: icon.as_deref(),
        seed: args.seed,
    };
    let html = publication.html().map_err(|error| error.to_string())?;
    output.write(html.as_bytes())?;

    let (path, others) = (output.path().display(), report::count(packed.assets, "file"));
    let size = html.len() as f64 / 1e6;
    report::remark(&format!(
        "Wrote {path} ({size:.1} MB): the player, the story, and {others} of pictures and music."
    ));
    if presentation.title.is_none() {
        report::remark("It is titled by the story's file name; --title gives it another.");
    }
    if !presentation.ifid.as_ref().is_some_and(Ifid::is_uuid) {
        report::remark(
            "With --ifid and a UUID, its players' games are sure to follow a new version.",
        );
    }
    Ok(())
}

fn icon(story: &Opened) -> Option<Vec<u8>> {
    let cover = story.engine().presentation().cover.clone()?;
    let cover = Assets::new(&*story.files, &story.main).picture(&cover).ok()?;
    let mut png = Cursor::new(Vec::new());
    let small = DynamicImage::from(picture::decode(cover).ok()?).thumbnail(ICON_SIDE, ICON_SIDE);
    small.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}
