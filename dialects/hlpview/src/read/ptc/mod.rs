//! `.PTC` files, in which the console exports programs, pictures and palettes to an SD card.
//!
//! A program becomes a source like any other. Pictures become PNG files in memory, so nothing after
//! the reader knows their format.

mod colours;
mod export;
mod picture;
mod resources;

use std::path::{Path, PathBuf};

use koine_common::{Charset, Source, Sources};
use koine_core::story::Span;

use crate::syntax::console::Code;
use export::{Damage, Export, Kind};

pub use export::is_export;
pub use resources::Resources;

pub const EXTENSION: &str = "ptc";

/// Opens a book's files, whether they are text or exports, and finds what the console gave it.
pub fn open_book(paths: &[PathBuf], sources: &mut Sources<'_>) -> (Vec<Source>, Resources) {
    let (mut files, mut resources, mut others) = (Vec::new(), Resources::default(), Vec::new());
    for path in paths {
        let Some((found, bytes)) = sources.bytes(path, Span::default()) else { continue };
        if !has_extension(path) && !is_export(&bytes) {
            let content = |_: &mut _| Some((found, bytes));
            files.extend(sources.open_from(path, Charset::JAPANESE, Span::default(), content));
            continue;
        }
        match Export::parse(&bytes) {
            Ok(Export { kind: Kind::Program, data, package, .. }) => {
                resources.unpack(&found, &package);
                let source = sources.add(found, &text(data));
                files.extend(sources.charge(&source, Span::default()).then_some(source));
            }
            Ok(Export { kind, .. }) => others.push((found, kind)),
            Err(damage) => {
                let message = format!("`{}` {damage}", path.display());
                sources.file_error(path, Span::default(), message).hint(damage_hint(&damage));
            }
        }
    }
    // `koine *.PTC` names a book's pictures too, which is no mistake if they would be found anyway.
    let neighbours = if others.is_empty() { Vec::new() } else { sources.neighbours() };
    for (path, kind) in others {
        if files.is_empty() || !neighbours.contains(&path) {
            let message = format!("`{}` is {}, not a program", path.display(), kind.description());
            sources
                .file_error(&path, Span::default(), message)
                .hint("name the book's program; it finds the pictures and palettes beside it");
        }
    }
    if !sources.has_errors() {
        resources.gather(&Vec::from_iter(files.iter().map(|file| file.path.clone())), sources);
    }
    (files, resources)
}

fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Only a return ends a line: the code of a line feed is a star on the console.
fn text(codes: &[u8]) -> String {
    let character = |&code| if code == b'\r' { '\n' } else { Code::Console(code).character() };
    codes.iter().map(character).collect()
}

fn damage_hint(damage: &Damage) -> &'static str {
    match damage {
        Damage::NoExport => "if it is a program as text, give it the extension .prg",
        _ => "copy it from the SD card again, or export it again",
    }
}
