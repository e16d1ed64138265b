//! Opening a story that brings its own engine.

use std::path::PathBuf;
use std::sync::Arc;

use koine_common::Sources;
use koine_core::Story;
use koine_core::story::Span;

use crate::open::first;
use crate::{Content, Diagnostics, Loader, Opened, Options, Pack, Reading};

/// `bytes` are the first file's, if it can be read.
pub fn load(
    loader: &dyn Loader,
    paths: &[PathBuf],
    bytes: Option<Vec<u8>>,
    options: &Options,
    mut sources: Sources<'_>,
) -> Result<Opened, Diagnostics> {
    let main = first(paths);
    refuse_what_is_for_rules(loader.kind(), paths, options, &mut sources);
    // Reading it again says what is wrong.
    let bytes = bytes.or_else(|| Some(sources.bytes(main, Span::default())?.1));
    let bytes = bytes.filter(|_| !sources.has_errors());
    let program = bytes.and_then(|bytes| loader.load(main, bytes, options, &mut sources));
    let Reading { story, diagnostics, mut paths, pictures: imported, commentary, .. } =
        sources.finish(Story::default(), None, false);
    let Some(program) = story.and(program) else { return Err(Diagnostics(diagnostics)) };
    if paths.is_empty() {
        paths.push(main.into());
    }
    let (files, main) = (Arc::new(Pack::of_pictures(&program)), Pack::STORY.into());
    let content = Content::Program(program);
    Ok(Opened { content, diagnostics, paths, files, imported, main, commentary })
}

fn refuse_what_is_for_rules(
    kind: &str,
    paths: &[PathBuf],
    options: &Options,
    sources: &mut Sources<'_>,
) {
    let given = [
        ("--start", options.start.is_some()),
        ("--keywords", options.keywords.is_some()),
        ("--old-rules", options.old_rules),
    ];
    for (option, _) in given.into_iter().filter(|&(_, is_given)| is_given) {
        sources.error(Span::default(), format!("{option} does not apply to {kind}"));
    }
    if let Some(second) = paths.get(1) {
        let message =
            format!("{kind} is named by a single file, so `{}` is one too many", second.display());
        sources.error(Span::default(), message);
    }
}
