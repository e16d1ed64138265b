//! Reads a story of any format.

mod format_1;

use std::path::PathBuf;

use koine_common::{Charset, Options, Reader, Sources};
use koine_core::story::Span;
use koine_core::{Story, limits};

use crate::syntax::{Koine, options};

impl Reader for crate::Ron {
    fn read(&self, paths: &[PathBuf], _: &Options, sources: &mut Sources<'_>) -> Story {
        if paths.len() > 1 {
            sources
                .error(Span::default(), "a RON story is a single file")
                .hint("name only the first");
        }
        let source =
            paths.first().and_then(|path| sources.open(path, Charset::WESTERN, Span::default()));
        let Some(source) = source else { return Story::default() };
        match parse(&source.text) {
            Ok(story) => story,
            Err(error) => {
                let position = |number: usize| u32::try_from(number).unwrap_or(u32::MAX).max(1);
                let ron::error::Span { start, end } = error.span;
                let at = Span::new(source.file, position(start.line), position(start.col));
                let at = at.up_to(Span::new(source.file, position(end.line), position(end.col)));
                let (message, hint) = match error.code {
                    ron::Error::ExceededRecursionLimit => (
                        format!("the story is nested past the limit of {}", limits::NESTING),
                        "move the inner rules to a routine",
                    ),
                    code => (
                        code.to_string(),
                        "`koine convert --to ron` writes a story in the form that is expected",
                    ),
                };
                sources.error(at, message).hint(hint);
                Story::default()
            }
        }
    }
}

/// The story in a text of any format.
pub fn parse(text: &str) -> Result<Story, ron::error::SpannedError> {
    Ok(with_origins(match options().from_str::<Koine<Story>>(text)? {
        Koine { format: 1, story } => format_1::migrate(story),
        Koine { story, .. } => story,
    }))
}

/// Makes each declaration and foreign line the author's, unless it is marked `library`.
///
/// Statements and texts get their origin when they are parsed. Words are left alone: they have no
/// such mark, and one without a position may well be a library's.
pub fn with_origins(mut story: Story) -> Story {
    let Story { places, things, directions, variables, verbs, routines, foreign, .. } = &mut story;
    (places.values_mut().map(|it| &mut it.at))
        .chain(things.values_mut().map(|it| &mut it.at))
        .chain(directions.values_mut().filter(|it| !it.library).map(|it| &mut it.at))
        .chain(variables.values_mut().filter(|it| !it.library).map(|it| &mut it.at))
        .chain(verbs.values_mut().filter(|it| !it.library).map(|it| &mut it.at))
        .chain(routines.values_mut().filter(|it| !it.library).map(|it| &mut it.at))
        .chain(foreign.iter_mut().flat_map(|it| &mut it.lines).map(|line| &mut line.0))
        .for_each(|at| *at = at.or(Span::AUTHOR));
    story
}
