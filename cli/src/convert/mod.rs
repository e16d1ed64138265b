//! `koine convert`: nothing is written until the whole result is known to be good.

mod assets;
mod losses;

use std::fs;
use std::path::{Path, PathBuf};

use koine_core::{Story, limits};
use koine_dialects::{Dialect, MemoryFiles, Options, Severity};

use crate::args::{StoryArgs, writer_parser};
use crate::failure::{Failure, Outcome};
use crate::load::{Loaded, load};
use crate::{disk, report};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// The language to write
    #[arg(long, value_name = "DIALECT", value_parser = writer_parser())]
    to: &'static dyn Dialect,
    /// The file to write. Pictures and music are copied to its folder
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write nothing if anything would be lost
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = load(&args.story)?;
    loaded.mention_files();
    let (output, target) = (&args.output, args.to.name());
    refuse_source(&loaded, output)?;
    let explain =
        |losses: &[_], severity| losses::explain(losses, severity, &loaded, args.story.encoding);
    let (written, mut copies) = assets::write_with_pictures(&loaded, args.to, output)
        .map_err(|loss| Failure::from(explain(&[loss], Severity::Error)))?;

    let severity = if args.strict { Severity::Error } else { Severity::Warning };
    let losses = explain(&written.losses, severity);
    report::diagnostics(&losses);
    if args.strict && !losses.is_empty() {
        return Err(format!(
            "{target} cannot say all of the story, so with --strict nothing is written"
        )
        .into());
    }
    if let Some(result) = read_back(args.to, output, &written.text)? {
        copies.extend(assets::named_at_run_time(&loaded, &result, output));
    }

    // The story comes last, so that it is replaced only if all else is in place.
    for (path, bytes) in &copies {
        let folder = path.parent().filter(|_| output.with_file_name(".").is_dir());
        folder
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| disk::write(path, bytes))
            .map_err(disk::cannot_write(path))?;
    }
    disk::write_through(output, written.text.as_bytes()).map_err(disk::cannot_write(output))?;
    if !copies.is_empty() {
        report::remark(&format!(
            "Copied {} of pictures and music beside {}.",
            report::count(copies.len(), "file"),
            output.display()
        ));
    }
    Ok(())
}

fn refuse_source(loaded: &Loaded, output: &Path) -> Outcome {
    let Ok(output) = fs::canonicalize(output) else { return Ok(()) };
    match loaded
        .sources
        .iter()
        .find(|source| fs::canonicalize(source).is_ok_and(|source| source == output))
    {
        Some(source) => Err(format!(
            "`{}` is part of the story's source; write to another file",
            source.display()
        )
        .into()),
        None => Ok(()),
    }
}

/// The story that the result is, if its language is one that Koine reads.
fn read_back(dialect: &'static dyn Dialect, output: &Path, text: &str) -> Outcome<Option<Story>> {
    if text.len() > limits::FILE_BYTES {
        return Err(String::from(
            "the result is larger than the limit of 64 MiB, so nothing is written",
        )
        .into());
    }
    if dialect.is_write_only() {
        return Ok(None);
    }
    let name = PathBuf::from(output.file_name().unwrap_or("result".as_ref()));
    let files = std::sync::Arc::new(MemoryFiles::from_iter([(&name, text)]));
    let mut options = Options::default();
    options.dialect = Some(dialect);
    let reading = koine_dialects::read(std::slice::from_ref(&name), &*files, &options);
    let machine = reading
        .story
        .ok_or(reading.diagnostics)
        .and_then(|story| koine_dialects::compile(story, &name, files));
    machine.map(|machine| Some(machine.story().clone())).map_err(|mut diagnostics| {
        diagnostics.retain(|found| found.severity == Severity::Error);
        report::diagnostics(&diagnostics);
        format!(
            "the result is not valid {}, so nothing is written; this is a fault in Koine",
            dialect.name()
        )
        .into()
    })
}
