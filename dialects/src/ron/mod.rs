//! The story model itself as RON, with a format version. Nothing is lost either way.

use std::path::PathBuf;

use koine_core::Story;
use koine_core::limits;
use koine_core::story::Span;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use crate::{Charset, Dialect, Loss, Options, Sources, Written};

/// The format that is written. Every earlier one must stay readable.
const FORMAT: u32 = 1;
/// The deepest nesting of a story, in RON's levels: a block takes about eight, and conditions
/// nest within the deepest block.
const DEEPEST: usize = 16 * limits::NESTING;

/// The RON dialect.
pub(crate) struct Ron;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Koine<S> {
    format: Format,
    story: S,
}

/// It comes first, so a later format is refused by name before its story is misread.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
#[derive(Clone)]
struct Format;

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Format, String> {
        match format {
            FORMAT => Ok(Format),
            _ => {
                Err(format!("the story has format {format}, and this Koine reads format {FORMAT}"))
            }
        }
    }
}

impl From<Format> for u32 {
    fn from(_: Format) -> u32 {
        FORMAT
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(DEEPEST)
}

impl Dialect for Ron {
    fn name(&self) -> &'static str {
        "ron"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ron"]
    }

    fn recognises(&self, opening: &str) -> bool {
        let mut lines = opening.lines().map(str::trim);
        let first =
            lines.find(|line| !line.is_empty() && !line.starts_with("//")).unwrap_or_default();
        first.starts_with("#![enable") || first.trim_start_matches("Koine").starts_with('(')
    }

    fn read(&self, paths: &[PathBuf], _: &Options, sources: &mut Sources<'_>) -> Story {
        if paths.len() > 1 {
            sources
                .error(Span::default(), "a RON story is a single file")
                .hint("name only the first");
        }
        let source =
            paths.first().and_then(|path| sources.open(path, Charset::WESTERN, Span::default()));
        let Some(source) = source else { return Story::default() };
        match options().from_str::<Koine<Story>>(&source.text) {
            Ok(file) => file.story,
            Err(error) => {
                let position = |number: usize| u32::try_from(number).unwrap_or(u32::MAX).max(1);
                let start = error.span.start;
                let at = Span {
                    file: source.file,
                    line: position(start.line),
                    column: position(start.col),
                };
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

    fn comment_sign(&self) -> Option<&'static str> {
        Some("//")
    }

    fn write(&self, story: &Story) -> Result<Written, Loss> {
        let style =
            PrettyConfig::new().new_line("\n").indentor("  ").extensions(Extensions::IMPLICIT_SOME);
        let text = options().to_string_pretty(&Koine { format: Format, story }, style);
        let text = text.map_err(|error| Loss::new(error.to_string(), Span::default()))?;
        let pictures = story.pictures().into_keys().map(|path| (path.to_owned(), path.to_owned()));
        Ok(Written { text: text + "\n", losses: Vec::new(), pictures: pictures.collect() })
    }
}
