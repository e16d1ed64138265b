//! Styles, fonts and colours (sections 8.1, 8.3 and 8.7.1).

use koine_formatter::{Colour, Look};
use serde::{Deserialize, Serialize};

const REVERSE: u8 = 1;
const BOLD: u8 = 2;
const ITALIC: u8 = 4;
const FIXED: u8 = 8;
const NORMAL_FONT: u16 = 1;
const FIXED_FONT: u16 = 4;

/// Five bits each of blue, green and red, as in section 8.3.7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TrueColour(u16);

/// What the header says the colours are by default: white on black.
pub const USUAL_COLOURS: (TrueColour, TrueColour) = (WHITE, BLACK);
const BLACK: TrueColour = TrueColour(0);
const WHITE: TrueColour = TrueColour(0x7fff);
/// Those with the numbers 2 to 12.
const NUMBERED: [u16; 11] =
    [0, 0x001d, 0x0340, 0x03bd, 0x59a0, 0x7c1f, 0x77a0, 0x7fff, 0x5ad6, 0x4631, 0x2d6b];

/// What a story asks of one of its two colours.
#[derive(Clone, Copy)]
pub enum Choice {
    Keep,
    Usual,
    Set(TrueColour),
}

/// How the next text looks. Saves hold these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pen {
    styles: u8,
    has_fixed_font: bool,
    foreground: Option<TrueColour>,
    background: Option<TrueColour>,
    /// The colours when the lower window was last erased.
    page: (Option<TrueColour>, Option<TrueColour>),
}

impl Choice {
    /// An operand of `set_colour`.
    pub fn numbered(number: u16) -> Choice {
        match NUMBERED.get(usize::from(number).wrapping_sub(2)) {
            Some(&colour) => Choice::Set(TrueColour(colour)),
            None if number == 1 => Choice::Usual,
            None => Choice::Keep,
        }
    }

    /// An operand of `set_true_colour`.
    pub fn exact(value: u16) -> Choice {
        match value {
            ..0x8000 => Choice::Set(TrueColour(value)),
            0xffff => Choice::Usual,
            _ => Choice::Keep,
        }
    }

    fn apply(self, colour: &mut Option<TrueColour>) {
        match self {
            Choice::Keep => {}
            Choice::Usual => *colour = None,
            Choice::Set(chosen) => *colour = Some(chosen),
        }
    }
}

impl TrueColour {
    pub fn bits(self) -> u16 {
        self.0
    }

    fn colour(self) -> Colour {
        let [red, green, blue] = [0, 5, 10].map(|shift| ((self.0 >> shift & 31) * 255 / 31) as u8);
        Colour { red, green, blue }
    }

    fn is_grey(self) -> bool {
        let Colour { red, green, blue } = self.colour();
        red == green && green == blue
    }

    /// Black or white, whichever can be read on it.
    fn contrast(self) -> TrueColour {
        let Colour { red, green, blue } = self.colour();
        let brightness = 3 * u16::from(red) + 6 * u16::from(green) + u16::from(blue);
        if brightness > 1280 { BLACK } else { WHITE }
    }
}

impl Pen {
    /// Adds styles, or with 0 removes all.
    pub fn set_style(&mut self, styles: u16) {
        self.styles = if styles == 0 { 0 } else { self.styles | styles as u8 };
    }

    /// Returns the font so far, or 0 if there is no such font. 0 only asks.
    pub fn set_font(&mut self, font: u16) -> u16 {
        let old = if self.has_fixed_font { FIXED_FONT } else { NORMAL_FONT };
        match font {
            0 => {}
            NORMAL_FONT | FIXED_FONT => self.has_fixed_font = font == FIXED_FONT,
            _ => return 0,
        }
        old
    }

    pub fn set_colours(&mut self, foreground: Choice, background: Choice) {
        foreground.apply(&mut self.foreground);
        background.apply(&mut self.background);
    }

    pub fn paint_page(&mut self) {
        self.page = (self.foreground, self.background);
    }

    /// The page keeps the reader's colours, whatever the story has painted it. So text on the page
    /// keeps only a colour that stands out, and text on another background gets both.
    pub fn look(&self) -> Look {
        let page = self.page.1.unwrap_or(BLACK);
        let background = self.background.filter(|&own| own != page);
        let foreground = match background {
            Some(background) => Some(self.foreground.unwrap_or(background.contrast())),
            None => {
                let is_plain_on_colour = self.foreground == self.page.0 && !page.is_grey();
                self.foreground.filter(|own| !own.is_grey() && !is_plain_on_colour)
            }
        };
        Look {
            bold: self.styles & BOLD != 0,
            italic: self.styles & ITALIC != 0,
            reverse: self.styles & REVERSE != 0,
            fixed: self.styles & FIXED != 0 || self.has_fixed_font,
            colour: foreground.map(TrueColour::colour),
            background: background.map(TrueColour::colour),
        }
    }
}
