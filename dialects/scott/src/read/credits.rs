//! What a game is called. The format has no field for that, but many games say it in their greeting.

use koine_common::{Credits, Imprint, Source, byline};
use koine_core::story::{Presentation, Span};

use crate::syntax::database::Database;

/// The lines after the trailer, which interpreters never get to.
pub fn afterword(source: &Source) -> Vec<(Span, &str)> {
    let mut lines = Vec::new();
    for (at, line) in source.lines().filter(|(_, line)| !line.trim().is_empty()) {
        match Credits::is_line(line) {
            true => lines.push((at.covering(line), line)),
            false => lines.clear(),
        }
    }
    lines
}

/// From `Welcome to Adventure 3, "TITLE" by Ann Other`. A sign in the game may welcome the player
/// too, but has neither the number nor the author.
pub fn from_greeting(database: &Database, presentation: &mut Presentation) {
    let lines = Vec::from_iter(database.messages.iter().flat_map(|it| it.text.lines()));
    let greeting = |(index, line): (usize, &&str)| {
        let (before, rest) = line.split_once('"')?;
        let (title, after) = rest.split_once('"')?;
        let before = before.to_ascii_lowercase();
        let (_, series) = before.split_once("welcome to")?;
        let author = byline(after).or_else(|| byline(lines.get(index + 1)?));
        let is_numbered = series.contains("adv") && series.contains(|it: char| it.is_ascii_digit());
        (is_numbered || author.is_some()).then_some((Imprint::name(title).ok(), author))
    };
    if let Some(names) = lines.iter().enumerate().find_map(greeting) {
        (presentation.title, presentation.author) = names;
    }
}
