//! Sorting a story's lines into its sections, which may be interrupted and resumed.

use std::ops::Index;

use koine_common::{Sources, nearest};
use koine_core::story::Span;

use super::includes::Chunk;
use super::line::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    System,
    Sysmsg,
    Directions,
    Locations,
    Verbs,
    Nouns,
    Objects,
    Messages,
    Shows,
    Vars,
    Events,
    Actions,
}

const SECTIONS: [(&str, Section); 12] = [
    ("System", Section::System),
    ("Sysmsg", Section::Sysmsg),
    ("Directions", Section::Directions),
    ("Locations", Section::Locations),
    ("Verbs", Section::Verbs),
    ("Nouns", Section::Nouns),
    ("Objects", Section::Objects),
    ("Messages", Section::Messages),
    ("Shows", Section::Shows),
    ("Vars", Section::Vars),
    ("Events", Section::Events),
    ("Actions", Section::Actions),
];

/// The lines of each section.
#[derive(Default)]
pub struct Outline<'a>([Vec<Line<'a>>; SECTIONS.len()]);

#[derive(Clone, Copy)]
enum Position {
    Outside,
    /// After an error, up to the next heading.
    Skipping,
    In(Section),
}

impl<'a> Outline<'a> {
    pub fn of(chunks: &'a [Chunk], sources: &mut Sources<'_>) -> Outline<'a> {
        let mut outline = Outline::default();
        let mut position = Position::Outside;
        for chunk in chunks {
            match chunk {
                Chunk::File { text, range, start } => {
                    let lines = text.get(range.clone()).unwrap_or_default().lines();
                    for (line, text) in (start.line..).zip(lines) {
                        outline.add(Span { line, ..*start }, text, &mut position, sources);
                    }
                }
                // A built-in header leaves the current section as it was, since its headings are
                // unseen.
                Chunk::BuiltIn(header) => {
                    let mut position = Position::Outside;
                    for text in header.parts.iter().flat_map(|part| part.lines()) {
                        outline.add(Span::default(), text, &mut position, sources);
                    }
                }
            }
        }
        outline
    }

    fn add(&mut self, at: Span, text: &'a str, position: &mut Position, sources: &mut Sources<'_>) {
        let Some(line) = Line::new(at, text) else { return };
        match (heading(line, sources), *position) {
            (Some(next), _) => *position = next,
            (None, Position::In(section)) => self.0[section as usize].push(line),
            (None, Position::Skipping) => {}
            (None, Position::Outside) => {
                sources
                    .error(line.at, "this line is in no section")
                    .hint("put a heading such as [Locations] above it, or `|` before a comment");
                *position = Position::Skipping;
            }
        }
    }
}

/// Where a heading leads. Other words in brackets, such as `[You have died]`, are text.
fn heading(line: Line<'_>, sources: &mut Sources<'_>) -> Option<Position> {
    let (name, rest) = line.heading()?;
    let stands_alone = rest.is_empty() && line.text.contains(']');
    let find = |name: &str| SECTIONS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name));
    if let Some((known, section)) = find(name) {
        if !stands_alone {
            sources
                .warning(line.at, format!("this line is read as just [{known}]"))
                .hint("a heading stands alone in its brackets; `|` begins a comment");
        }
        return Some(Position::In(section));
    } else if !stands_alone {
        return None;
    }
    let names = SECTIONS.map(|(known, _)| known);
    let near = nearest(name, names);
    sources.error(line.at, format!("there is no section [{name}]")).hint(match near {
        Some(near) => format!("did you mean [{near}]?"),
        None => format!("the sections are {}", names.join(", ")),
    });
    // Reading on as the likely section keeps its entries from being reported as missing.
    Some(near.and_then(find).map_or(Position::Skipping, |(_, section)| Position::In(section)))
}

impl<'a> Index<Section> for Outline<'a> {
    type Output = [Line<'a>];

    fn index(&self, section: Section) -> &[Line<'a>] {
        &self.0[section as usize]
    }
}
