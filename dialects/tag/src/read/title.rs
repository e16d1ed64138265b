//! What a game is called. T.A.G. has no word for that, but its manual has a game begin by printing
//! its title in bold.

use koine_common::as_title;
use koine_core::Story;
use koine_core::story::{Action, Ending, Part};
use koine_formatter::Control;

use crate::syntax::built_in::AT_START;

/// How the other headings of an opening begin.
const NO_TITLES: &[&str] = &[
    "achtung",
    "anleitung",
    "einführung",
    "einleitung",
    "herzlich",
    "hinweis",
    "kapitel",
    "prolog",
    "teil",
    "vorgeschichte",
    "vorspiel",
    "vorwort",
    "warnung",
    "willkommen",
];

/// The one bold line that every game begins with, unless it is a room's name or a chapter's.
pub fn of(story: &Story) -> Option<String> {
    const BREAK: &Part = &Part::Control(Control::Line);
    let mut parts = Vec::new();
    for statement in &story.routines.get(AT_START)?.body {
        if let Action::Print(text, ending) = &statement.action {
            parts.extend(text.parts.iter().filter(|part| !is_blank(part)));
            parts.extend((*ending == Ending::Line).then_some(BREAK));
        }
    }
    let is_break = |part: &&Part| {
        matches!(part, Part::Control(Control::Line | Control::Close | Control::Paragraph))
    };
    let mut headings = parts.split(is_break).filter_map(|line| match line {
        [
            Part::Control(Control::Bold(true)),
            Part::Plain(text),
            Part::Control(Control::Bold(false)),
        ] => Some(text),
        _ => None,
    });
    let title = as_title(headings.next().filter(|_| headings.next().is_none())?)?;
    let lower_case = title.to_lowercase();
    let words = lower_case.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
    let is_other = words.take(2).any(|word| NO_TITLES.contains(&word))
        || story.places.values().any(|place| place.label.excerpt() == title);
    (!is_other).then_some(title)
}

fn is_blank(part: &Part) -> bool {
    match part {
        Part::Plain(text) => text.trim().is_empty(),
        other => matches!(
            other,
            Part::Control(Control::Space | Control::Glue | Control::Tab | Control::Column(_))
        ),
    }
}
