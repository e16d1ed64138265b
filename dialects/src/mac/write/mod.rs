//! From a story to MAC source.
//!
//! A story with MAC's own library is lifted back into the author's rules. Any other is translated.

mod lift;
mod print;
mod prose;

use koine_core::Story;
use koine_core::story::Span;
use koine_formatter::Colour;

use super::lower::vga;
use crate::{Loss, Written};

pub fn story(story: &Story) -> Result<Written, Loss> {
    let game = lift::game(story)
        .ok_or(Loss::new("only a MAC game can be written as MAC", Span::default()))?;
    let pictures =
        story.pictures().into_keys().map(|path| (path.to_owned(), path.to_owned())).collect();
    Ok(Written { text: print::source(&game, ""), losses: Vec::new(), pictures })
}

fn nearest_vga(colour: Colour) -> u8 {
    let distance = |number: &u8| {
        let other = vga(*number);
        let channels =
            [(colour.red, other.red), (colour.green, other.green), (colour.blue, other.blue)];
        channels.into_iter().map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    (0..16).min_by_key(distance).unwrap_or_default()
}
