//! Whether the result can be read, under the name that it is given.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use koine_core::{Story, limits};
use koine_dialects::{DIALECTS, Diagnostic, Diagnostics, MemoryFiles, Options, Severity, Writer};

use crate::failure::Outcome;
use crate::report;

fn has_extension(output: &Path, extension: &str) -> bool {
    output.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A dialect's reader refuses the extensions of its compiled files.
pub fn check_name(target: &dyn Writer, output: &Path) -> Outcome {
    if let [usual, others @ ..] = target.extensions()
        && let Some(other) = others.iter().find(|other| has_extension(output, other))
    {
        return Err(
            format!("a .{other} file holds no source text; name the output .{usual}").into()
        );
    }
    Ok(())
}

/// Another dialect's extension would keep the result from being read as what it is.
pub fn mention_extension(target: &dyn Writer, output: &Path) {
    let mut claimed = DIALECTS.iter().flat_map(|dialect| dialect.extensions());
    if let Some(other) = claimed.find(|other| has_extension(output, other))
        && let own @ [usual, ..] = target.extensions()
        && !own.contains(other)
    {
        report::remark(&format!(
            "Koine takes a .{other} file for another dialect. Rename it to .{usual}, or play it with --dialect {}.",
            target.name()
        ));
    }
}

/// A result that is not read back needs another program to be played.
pub fn mention_playing(target: &dyn Writer, output: &Path) {
    if target.reader().is_none() {
        report::remark(&format!("Wrote {}: {}.", output.display(), target.how_to_play()));
    }
}

/// The story that the result is, if its language is one that Koine reads.
pub fn read_back(target: &'static dyn Writer, output: &Path, text: &str) -> Outcome<Option<Story>> {
    if text.len() > limits::FILE_BYTES {
        let message = "the result is larger than the limit of 64 MiB, so nothing is written";
        return Err(String::from(message).into());
    }
    let (Some(_), [usual, ..]) = (target.reader(), target.extensions()) else { return Ok(None) };
    let plain = PathBuf::from(format!("result.{usual}"));
    let name = output.file_name().map_or(plain.clone(), PathBuf::from);
    let errors = match open(target, &name, text) {
        Ok(story) => return Ok(story),
        Err(errors) => errors,
    };
    let (dialect, cause) = (target.name(), errors.first().map_or("", |first| &first.message));
    let message = if open(target, &plain, text).is_ok() {
        format!(
            "the result cannot be called `{}` ({cause}); name the output .{usual}",
            name.display()
        )
    } else if errors.iter().all(|error| error.message.contains("the limit of")) {
        format!("in {dialect} the story would be past a limit ({cause}), so nothing is written")
    } else {
        report::diagnostics(&errors);
        format!(
            "the result is not valid {dialect}, so nothing is written; this is a fault in Koine"
        )
    };
    Err(message.into())
}

fn open(
    target: &'static dyn Writer,
    name: &Path,
    text: &str,
) -> Result<Option<Story>, Vec<Diagnostic>> {
    let files = Arc::new(MemoryFiles::from_iter([(name, text)]));
    let mut options = Options::default();
    options.dialect = Some(target);
    match koine_dialects::open(&[name.into()], files, &options) {
        Ok(opened) => Ok(opened.machine().map(|machine| machine.story().clone())),
        Err(Diagnostics(mut found)) => {
            found.retain(|it| it.severity == Severity::Error);
            Err(found)
        }
    }
}
