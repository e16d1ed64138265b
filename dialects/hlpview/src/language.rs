//! BASIC as a story's foreign language, and a guess at the pictures and tunes that it names.
//!
//! The guess reads the source as text, so it also covers comments and code that cannot be parsed.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexSet;
use koine_common::ForeignLanguage;
use koine_core::story::{ForeignLine, Span};
use koine_core::{Extension, Story};

use crate::basic::is_name_character;
use crate::extension::Procedures;
use crate::syntax::escape::picture_file;

/// Petit Computer's BASIC, as a book's foreign source.
pub struct Basic;

impl ForeignLanguage for Basic {
    fn name(&self) -> &'static str {
        "Petit Computer BASIC"
    }

    fn link(&self, story: &Story) -> Arc<dyn Extension> {
        Arc::new(Procedures::new(story))
    }

    /// Any word may name one, and a string may begin a name, as in `"CARD" + STR$(N)`.
    fn pictures(&self, story: &Story, beside: &[&str]) -> Vec<String> {
        let summands = texts(story).flat_map(|(_, text)| text.rsplit('+').skip(1));
        let added_to = last_words(summands.filter_map(|it| it.trim_end().strip_suffix('"')));
        // A string may also wait in a variable for its number.
        let all = last_words(texts(story).flat_map(|(_, text)| text.split('"').skip(1).step_by(2)));
        let is_begun = |name: &&str| {
            let name = name.to_uppercase();
            let stem = name.strip_suffix(".PNG").unwrap_or_default();
            stem.char_indices().skip(1).any(|(end, next)| match next.is_ascii_digit() {
                true => all.contains(&stem[..end]),
                // A single letter would take in too many pictures that are not the story's.
                false => end > 1 && added_to.contains(&stem[..end]),
            })
        };
        let begun = beside.iter().copied().filter(is_begun).map(String::from);
        words(story).into_iter().map(picture_file).chain(begun).collect()
    }

    fn tunes<'a>(&self, story: &'a Story) -> Vec<&'a str> {
        Vec::from_iter(words(story))
    }

    fn mention(&self, story: &Story, picture: &str) -> Option<Span> {
        let stem = picture.strip_suffix(".png")?.to_lowercase();
        let (at, text) = texts(story).find(|(_, text)| text.to_lowercase().contains(&stem))?;
        Some(if at.length == 0 { at.covering(text) } else { at })
    }
}

/// The story's lines of BASIC.
pub fn lines(story: &Story) -> impl Iterator<Item = (Span, &str)> {
    let lines = story.foreign.iter().flat_map(|foreign| &foreign.lines);
    lines.map(|ForeignLine(at, text)| (*at, text.as_str()))
}

/// The lines, and then the name and the argument of each call that a page makes.
fn texts(story: &Story) -> impl Iterator<Item = (Span, &str)> {
    let calls = story.foreign_calls().into_iter();
    lines(story).chain(calls.flat_map(|((name, argument), at)| [(at, name), (at, argument)]))
}

fn words(story: &Story) -> IndexSet<&str> {
    let words = texts(story).flat_map(|(_, text)| text.split(|c| !is_name_character(c)));
    words.filter(|word| !word.is_empty()).collect()
}

fn last_words<'a>(strings: impl Iterator<Item = &'a str>) -> HashSet<String> {
    let words = strings.filter_map(|string| string.rsplit(|c| !is_name_character(c)).next());
    words.map(str::to_uppercase).collect()
}
