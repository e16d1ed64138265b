//! The words of a map: how wide they are, and how they are broken into lines.

use koine_core::map::{Map, Means, Way};
use koine_formatter::{Layout, Paragraph, width};

/// In pixels.
pub const TITLE_SIZE: f64 = 11.0;
pub const SMALL_SIZE: f64 = 9.5;

/// More commands than this for one passage are only counted.
const MOST_COMMANDS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Title,
    Name,
    Fixed,
    ByRule,
}

impl Ink {
    pub fn of(ways: &[&Way]) -> Ink {
        if ways.iter().any(|way| way.is_fixed) { Ink::Fixed } else { Ink::ByRule }
    }

    pub fn size(self) -> f64 {
        if self == Ink::Title { TITLE_SIZE } else { SMALL_SIZE }
    }
}

/// One line of text.
#[derive(Clone)]
pub struct Caption {
    pub ink: Ink,
    pub text: String,
}

impl Caption {
    pub fn new(ink: Ink, text: impl Into<String>) -> Caption {
        Caption { ink, text: text.into() }
    }

    /// In pixels. No font is at hand, so this goes by DejaVu Sans, which is wider than most.
    pub fn width(&self) -> f64 {
        let ems = |letter: char| match letter {
            'i' | 'j' | 'l' | 'I' | 'J' | ' ' | '\u{a0}' | '.' | ',' | '\'' => 0.32,
            'f' | 'r' | 't' | '(' | ')' | '-' | '!' => 0.42,
            'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' => 1.0,
            _ if width(letter.encode_utf8(&mut [0; 4])) > 1 => 1.0,
            _ if letter.is_lowercase() || letter.is_numeric() => 0.63,
            _ if letter.is_ascii_uppercase() => 0.75,
            _ => 0.84,
        };
        self.ink.size() * self.text.chars().map(ems).sum::<f64>()
    }

    /// In lines of at most so many pixels. What needs more than `most` of them ends in `…`.
    pub fn wrap(&self, pixels: f64, most: usize) -> Vec<Caption> {
        if self.width() <= pixels {
            return vec![self.clone()];
        }
        let in_cells = |cells| {
            let lines = wrap(&self.text, cells, most).into_iter();
            Vec::from_iter(lines.map(|line| Caption::new(self.ink, line)))
        };
        let mut tries = (1..=(2.0 * pixels / self.ink.size()) as usize).rev().map(in_cells);
        tries.find(|lines| lines.iter().all(|line| line.width() <= pixels)).unwrap_or_default()
    }
}

/// The text, cut to so many cells.
pub fn shorten(text: &str, cells: usize) -> String {
    wrap(text, cells, 1).concat()
}

/// In lines of so many cells. What needs more than `most` of them ends in `…`.
pub fn wrap(text: &str, cells: usize, most: usize) -> Vec<String> {
    let enough = text.floor_char_boundary(most.saturating_mul(8 * cells));
    let mut wrapped = String::new();
    Layout { width: Some(cells), link_numbers: false }
        .write_plain(&Paragraph::plain(&text[..enough]), &mut wrapped);
    let mut lines: Vec<String> = wrapped.lines().map(Into::into).collect();
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].push('…');
    }
    lines
}

/// What to type for ways that have the same ends: the directions together, then each command.
pub fn signs(ways: &[&Way]) -> Vec<Caption> {
    let mut signs = Vec::new();
    for (is_fixed, ink) in [(true, Ink::Fixed), (false, Ink::ByRule)] {
        let directions = ways.iter().filter_map(|way| match &way.means {
            Means::Direction { short, .. } if way.is_fixed == is_fixed => Some(short.as_str()),
            _ => None,
        });
        let directions = Vec::from_iter(directions).join(", ");
        signs.extend((!directions.is_empty()).then(|| Caption::new(ink, directions)));
    }
    // Beside an exit that is always open, a command is only another word for it.
    let is_open = ways.iter().any(|way| way.is_fixed);
    let is_shown = |way: &&&Way| !is_open && matches!(way.means, Means::Command(_));
    let commands = Vec::from_iter(ways.iter().filter(is_shown));
    let shown = if commands.len() > MOST_COMMANDS { MOST_COMMANDS - 1 } else { commands.len() };
    signs.extend(commands[..shown].iter().map(|way| Caption::new(Ink::ByRule, way.means.label())));
    let more = commands.len() - shown;
    signs.extend((more > 0).then(|| Caption::new(Ink::ByRule, format!("{more} more"))));
    signs.iter_mut().rev().skip(1).for_each(|sign| sign.text.push(','));
    signs
}

/// Ways that have the same ends, as they are written in the box that they leave.
pub fn note(map: &Map, ways: &[&Way]) -> Option<Caption> {
    let signs = Vec::from_iter(signs(ways).into_iter().map(|sign| sign.text)).join(" ");
    let note = format!("{signs} →\u{a0}{}", map.spots[ways.first()?.to].name);
    Some(Caption::new(Ink::of(ways), note.trim_start()))
}
