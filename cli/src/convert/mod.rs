//! `koine convert`: nothing is written until the whole result is known to be good.

mod assets;
mod losses;
mod result;

use std::collections::HashSet;
use std::path::PathBuf;

use koine_core::Story;
use koine_dialects::{Severity, Writer};

use crate::args::{StoryArgs, writer_parser};
use crate::failure::{Failure, Outcome};
use crate::load::load_rules;
use crate::output::{Choice, Force, Kind, Output};
use crate::{disk, report};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// The language to write
    #[arg(long, value_name = "DIALECT", value_parser = writer_parser())]
    to: &'static dyn Writer,
    /// The file to write. Pictures and music are copied to its folder
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write the story on top of the language's own library, for going on with it there
    #[arg(long)]
    port: bool,
    /// Write nothing if anything would be lost
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = load_rules(&StoryArgs { comments: args.port, ..args.story.clone() })?;
    loaded.mention_files();
    let (kind, target) = (Kind::Conversion(args.to), args.to.name());
    let output = Output::claim(Choice::User(&args.output), kind, &loaded, args.force)?;
    result::check_name(args.to, &args.output)?;
    let explain =
        |losses: &[_], severity| losses::explain(losses, severity, &loaded, args.story.encoding);
    let write = |story: &Story| match args.port {
        true => koine_dialects::port(story, &loaded.commentary, args.to),
        false => args.to.write(story),
    };
    let converted = match output.file() {
        Some(file) => assets::write_with_pictures(&loaded, &write, file),
        None => write(loaded.story()).map(|written| (written, assets::Copies::new())),
    };
    let (written, mut copies) =
        converted.map_err(|loss| Failure::Diagnostics(explain(&[loss], Severity::Error)))?;

    let severity = if args.strict { Severity::Error } else { Severity::Warning };
    let losses = explain(&written.losses, severity);
    report::diagnostics(&losses);
    if args.strict && !losses.is_empty() {
        return Err(format!(
            "{target} cannot say all of the story, so with --strict nothing is written"
        )
        .into());
    }
    if args.port && loaded.story().library.name != target {
        let remark =
            "The standard replies change: taking, dropping, describing and the parser are now";
        report::remark(&format!("{remark} those of the {target} library."));
    }
    let text = koine_dialects::seal(args.to, &written.text);
    let result = result::read_back(args.to, output.path(), &text)?;
    let Some(file) = output.file() else {
        if !written.pictures.is_empty() {
            report::remark("The output is no file, so pictures are not copied.");
        }
        return output.write(text.as_bytes());
    };
    let is_whole =
        result.is_none_or(|it| assets::add_named_at_run_time(&loaded, &it, file, &mut copies));
    if args.strict && !is_whole {
        return Err(String::from("a file is left out, so with --strict nothing is written").into());
    }

    // The story comes last, so that it is replaced only if all else is in place.
    let folders: HashSet<_> = copies.keys().map(|path| disk::folder_of(path)).collect();
    folders.iter().for_each(|folder| disk::sweep(folder));
    for (path, bytes) in &copies {
        disk::write(path, bytes).map_err(disk::cannot_write(path))?;
    }
    if let Some((name, text)) = args.to.porter().filter(|_| args.port).and_then(|it| it.companion())
    {
        let path = file.with_file_name(name);
        if !path.exists() {
            disk::write(&path, text.as_bytes()).map_err(disk::cannot_write(&path))?;
            report::remark(&format!(
                "Wrote {name} beside it, which some copies of the library lack."
            ));
        }
    }
    output.write(text.as_bytes())?;
    result::mention_playing(args.to, &args.output);
    result::mention_extension(args.to, &args.output);
    if !copies.is_empty() {
        let files = report::count(copies.len(), "file");
        report::remark(&format!("Copied {files} of pictures and music beside {}.", file.display()));
    }
    Ok(())
}
