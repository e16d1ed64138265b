//! The story's colours, as far as the terminal and its user allow.

use std::env;

use image::Rgba;
use koine_core::story::Presentation;
use koine_formatter::{Colour, Look, Run};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

use super::log::Voice;

const BLACK: Colour = Colour { red: 0, green: 0, blue: 0 };
const WHITE: Colour = Colour { red: 255, green: 255, blue: 255 };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    NoColour,
    Indexed,
    Full,
}

pub struct Theme {
    depth: Depth,
    /// Text and background, unless the terminal's own stay.
    colours: Option<(Colour, Colour)>,
    link: Color,
}

fn rgb(Colour { red, green, blue }: Colour) -> Color {
    Color::Rgb(red, green, blue)
}

fn is_light(Colour { red, green, blue }: Colour) -> bool {
    299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) > 128_000
}

fn opposite(colour: Colour) -> Colour {
    if is_light(colour) { BLACK } else { WHITE }
}

impl Theme {
    pub fn new(presentation: &Presentation) -> Theme {
        let depth = match env::var("COLORTERM").as_deref() {
            _ if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) => Depth::NoColour,
            Ok("truecolor" | "24bit") => Depth::Full,
            _ if env::var_os("XTERM_VERSION").is_some() && env::var_os("TMUX").is_none() => {
                Depth::Full
            }
            _ => Depth::Indexed,
        };
        // Half of a pair could be unreadable with the terminal's other half.
        let colours = match (presentation.foreground, presentation.background) {
            (Some(text), Some(behind)) if text != behind => Some((text, behind)),
            (_, Some(behind)) => Some((opposite(behind), behind)),
            (Some(text), None) => Some((text, opposite(text))),
            (None, None) => None,
        };
        let on_light = colours.is_some_and(|(_, behind)| is_light(behind));
        let link = if on_light { Color::Blue } else { Color::Cyan };
        Theme { depth, colours, link: presentation.link_colour.map_or(link, rgb) }
    }

    pub fn page(&self) -> Style {
        self.colours
            .map_or(Style::new(), |(text, behind)| Style::new().fg(rgb(text)).bg(rgb(behind)))
    }

    /// What pictures are laid on, or `None` if there must be no colour.
    pub fn behind_pictures(&self) -> Option<Rgba<u8>> {
        let Colour { red, green, blue } = self.colours.map_or(BLACK, |(_, behind)| behind);
        (self.depth != Depth::NoColour).then_some(Rgba([red, green, blue, u8::MAX]))
    }

    /// A link that is no longer on offer looks like any text.
    pub fn style(&self, run: &Run<'_>, voice: Voice, is_on_offer: bool) -> Style {
        let style = match voice {
            Voice::Story if is_on_offer => Style::new().fg(self.link).underlined(),
            Voice::Story => Style::new(),
            Voice::Input => Style::new().bold(),
            Voice::Notice => Style::new().italic(),
            Voice::Error => Style::new().italic().bold(),
            Voice::Folded => Style::new().dim(),
        };
        self.look(run.look()).patch(style)
    }

    pub fn look(&self, look: Look) -> Style {
        // Without colours, a bar or a board that is told apart by its background would vanish.
        let stands_out = self.depth == Depth::NoColour && look.background.is_some();
        let mut style = Style::new();
        (style.fg, style.bg) = (look.colour.map(rgb), look.background.map(rgb));
        style.add_modifier.set(Modifier::BOLD, look.bold);
        style.add_modifier.set(Modifier::ITALIC, look.italic);
        style.add_modifier.set(Modifier::REVERSED, look.reverse != stands_out);
        style
    }

    /// Replaces each colour that the terminal does not have.
    pub fn reduce(&self, buffer: &mut Buffer) {
        let reduce = |colour| match (self.depth, colour) {
            (Depth::NoColour, _) => Color::Reset,
            (Depth::Indexed, Color::Rgb(red, green, blue)) => {
                Color::Indexed(nearest_index([red, green, blue]))
            }
            _ => colour,
        };
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (reduce(cell.fg), reduce(cell.bg));
        }
    }
}

/// The nearest of the 256-colour palette's cube and greys.
fn nearest_index(wanted: [u8; 3]) -> u8 {
    let steps = wanted.map(|value| if value < 48 { 0 } else { ((value - 35) / 40).max(1) });
    let cube = steps.map(|step| if step == 0 { 0 } else { 55 + 40 * step });
    let mean = wanted.iter().map(|&value| u32::from(value)).sum::<u32>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    let distance = |other: [u8; 3]| -> u32 {
        wanted.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    match distance(cube) <= distance([8 + 10 * grey; 3]) {
        true => 16 + 36 * steps[0] + 6 * steps[1] + steps[2],
        false => 232 + grey,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn colours_find_their_place_in_the_palette() {
        let colours = [[0, 0, 0], [255, 255, 255], [255, 0, 0], [0, 0, 170], [128, 128, 128]];
        assert_eq!(colours.map(super::nearest_index), [16, 231, 196, 19, 244]);
    }
}
