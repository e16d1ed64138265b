//! Text and pictures as they are written inside a string.

use koine_core::story::{Cutout, Picture, Screen};
use koine_formatter::Colour;

use crate::syntax::console;

/// Adds a character so that it is shown as itself.
pub fn push_character(out: &mut String, character: char, swap_quotes: bool) {
    match character {
        '\\' => out.push_str(r"\N[BACKSLASH]"),
        '¥' | '￥' => out.push_str(r"\N[YEN]"),
        '"' if swap_quotes => out.push('\''),
        '"' => out.push_str(r"\N[DQ]"),
        '\'' if swap_quotes => out.push_str(r"\N[SQ]"),
        '\t' => out.push_str(r"\t"),
        '\n' => out.push_str(r"\x0D"),
        _ if character.is_control() => {}
        _ if character.is_ascii() => out.push(character),
        // Of the console's symbols, only this one has neither a name nor a spelling in the tool.
        '▄' => out.push_str(r"\x8C"),
        _ => match console::name_of(character) {
            Some(name) => *out += &format!(r"\N[{name}]"),
            None => out.push(character),
        },
    }
}

/// Breaks the text into pieces that fit, after a space where there is one.
pub fn break_to_fit(mut text: &str, fits: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let longest = |ends: &mut dyn Iterator<Item = usize>| {
            ends.take_while(|&end| fits(&text[..end])).last()
        };
        let mut words = text.match_indices(' ').map(|(start, _)| start + 1).chain([text.len()]);
        let mut letters = text.char_indices().map(|(start, it)| start + it.len_utf8());
        let end = longest(&mut words).or_else(|| longest(&mut letters));
        let (piece, rest) = text.split_at(end.unwrap_or(first.len_utf8()));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

pub fn colour(colour: Option<Colour>) -> String {
    colour.map_or(r"\cR".into(), |colour| format!(r"\c{:X}", console::colour_number(colour)))
}

/// `name` is the picture's file without `.png`. The original viewer draws on the lower screen
/// only if no screen is given.
pub fn picture(name: &str, picture: &Picture) -> String {
    let screen = if picture.screen == Some(Screen::Lower) { "" } else { ",0" };
    match picture.cutout {
        None => format!(r"\I[{name}{screen}]"),
        Some(Cutout { left, top, width, height, x, y }) => {
            let last = |first: u16, length: u16| first.saturating_add(length.saturating_sub(1));
            let (right, bottom) = (last(left, width), last(top, height));
            format!(r"\I[{name}{screen},{left},{top},{right},{bottom},{x},{y}]")
        }
    }
}
