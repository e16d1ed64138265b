//! What a writer can say to the composer besides text.

use serde::{Deserialize, Serialize};

/// A text colour in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Colour {
    /// The red channel.
    pub red: u8,
    /// The green channel.
    pub green: u8,
    /// The blue channel.
    pub blue: u8,
}

impl Colour {
    /// `#rrggbb`.
    pub fn hex(self) -> String {
        let Colour { red, green, blue } = self;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// How text looks. The default is the reader's own type and colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether its colour and its background change places.
    pub reverse: bool,
    /// Whether all its characters must have one width.
    pub fixed: bool,
    /// The colour of its letters.
    pub colour: Option<Colour>,
    /// The colour behind them.
    pub background: Option<Colour>,
}

/// The settings that give some [`Control`]s their meaning.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Format {
    /// Empty lines that a [`Control::Paragraph`] leaves. 1 by default.
    pub blank_lines: u8,
    /// The indent of the first line after a [`Control::Paragraph`]. 0 by default.
    pub indent: u8,
    /// Cells between tab stops. 4 by default.
    pub tab: u8,
    /// What [`Control::Bullet`] writes. `•` by default.
    pub bullet: String,
    /// Drops a [`Control::Line`] that would make a second empty line in a row. Off by default.
    pub collapse_empty_lines: bool,
}

impl Format {
    pub(crate) const BULLET: &str = "•";
}

impl Default for Format {
    fn default() -> Self {
        Self {
            blank_lines: 1,
            indent: 0,
            tab: 4,
            bullet: Self::BULLET.to_owned(),
            collapse_empty_lines: false,
        }
    }
}

/// An instruction between pieces of text.
///
/// A column or indent of `x` leaves `x` cells to its left. Indents end with the paragraph;
/// bold and colour last until they are changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Control {
    /// Breaks the line inside the paragraph. Indents stay.
    Line,
    /// Ends the paragraph if it has any text or `Line`. The next starts on the next line, so a
    /// `Line` just before leaves an empty one.
    Close,
    /// Ends the paragraph, and gives the next the gap and indent of the [`Format`]. Several in a
    /// row count as one, and one at the very start as none.
    Paragraph,
    /// A space before the next text, unless it would start a line or stand beside white space.
    Space,
    /// Cancels a pending `Space`.
    Glue,
    /// Turns bold on or off.
    Bold(bool),
    /// Sets the colour, or returns to the reader's own.
    Colour(Option<Colour>),
    /// Moves to the next tab stop.
    Tab,
    /// Moves to the next multiple of twice the tab width.
    DoubleTab,
    /// Moves to a column, unless the line is already past it.
    Column(u16),
    /// As `Column`, and indents the paragraph's later lines that far. At most 255 cells count.
    Hang(u16),
    /// Ends the paragraph's lines this many cells early.
    RightIndent(u16),
    /// `Hang` and `RightIndent` at once.
    BothIndents(u16),
    /// Writes the bullet and a space.
    Bullet,
}
