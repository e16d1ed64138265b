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
        _ => match console::name_of(character) {
            Some(name) => *out += &format!(r"\N[{name}]"),
            None => out.push(character),
        },
    }
}

pub fn colour(colour: Option<Colour>) -> String {
    colour.map_or(r"\cR".into(), |colour| format!(r"\c{:X}", console::colour_number(colour)))
}

/// `name` is the picture's file without `.png`.
pub fn picture(name: &str, picture: &Picture) -> String {
    let screen = u8::from(picture.screen == Some(Screen::Lower));
    match picture.cutout {
        None => format!(r"\I[{name},{screen}]"),
        Some(Cutout { left, top, width, height, x, y }) => {
            let last = |first: u16, length: u16| first.saturating_add(length.saturating_sub(1));
            let (right, bottom) = (last(left, width), last(top, height));
            format!(r"\I[{name},{screen},{left},{top},{right},{bottom},{x},{y}]")
        }
    }
}
