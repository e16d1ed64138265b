//! Which dialect a file is in.

use std::path::Path;

use koine_common::Sources;
use koine_core::story::Span;

use crate::{Charset, DIALECTS, Dialect, PNG_SIGNATURE, loaders, playable};

/// Tells the dialect from a binary file's content, else from the extension, and where that is not
/// enough, from the file's opening.
pub fn recognise(
    path: &Path,
    bytes: Option<&[u8]>,
    sources: &mut Sources<'_>,
) -> Option<&'static dyn Dialect> {
    if let Some(loader) = bytes.and_then(|bytes| loaders().find(|it| it.claims(bytes))) {
        return Some(loader);
    }
    let extension = path.extension().unwrap_or_default();
    let claims = |dialect: &&dyn Dialect| {
        dialect.extensions().iter().any(|own| extension.eq_ignore_ascii_case(own))
    };
    let mut candidates: Vec<_> = DIALECTS.iter().copied().filter(claims).collect();
    match candidates[..] {
        [only] => return Some(only),
        [] => candidates.extend(DIALECTS),
        _ => {}
    }
    if bytes.is_some_and(|bytes| bytes.starts_with(PNG_SIGNATURE)) {
        sources
            .error(Span::default(), "this is a picture, not a story")
            .hint("name the story's file; it finds the pictures beside it");
        return None;
    }
    let Some(opening) = bytes.map(|bytes| Charset::WESTERN.decode_lossily(bytes)) else {
        // Opening it says what is wrong.
        sources.open(path, Charset::WESTERN, Span::default());
        return None;
    };
    let found = candidates.into_iter().find(|dialect| dialect.recognises(&opening));
    if found.is_none() {
        let names: Vec<_> = playable().map(|dialect| dialect.name()).collect();
        let (message, hint) = match opening.trim().is_empty() {
            true => ("the file is empty", "a story needs at least one place".into()),
            false => (
                "this does not begin like a story in any dialect",
                format!("if it is one, name it with --dialect: {}", names.join(", ")),
            ),
        };
        sources.error(Span::default(), message).hint(hint);
    }
    found
}
