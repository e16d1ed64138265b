//! The screen model (section 8). The lower window starts afresh with each turn, and the rest stays.

mod lower;
mod pen;
mod upper;

use koine_core::{ScreenSize, UpperWindow};
use koine_formatter::Look;
use serde::{Deserialize, Serialize};

pub use lower::Lower;
pub use pen::{Choice, Pen, USUAL_COLOURS};
use upper::Upper;

use crate::story_file::Version;
use crate::trap::Trap;

/// Saves hold these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pen: Pen,
    pub upper: Upper,
    pub is_upper_selected: bool,
    /// While a key is awaited: the spaces at the end of the last line, unless it is finished.
    #[serde(skip)]
    pub open_line: Option<u8>,
    /// The rows above the story's own, which in version 3 is the status line.
    #[serde(skip)]
    reserved: usize,
    #[serde(skip)]
    pub columns: u8,
    #[serde(skip)]
    pub rows: u8,
    /// The pen's, once it has been worked out.
    #[serde(skip)]
    look: Option<Look>,
}

impl Screen {
    /// Takes the size that a story of this version gets on such a screen. True if that is new.
    pub fn resize(&mut self, size: ScreenSize, version: Version) -> bool {
        // Infocom's stories of version 4 refuse to run on less.
        let fewest = if version == Version::V4 { 80 } else { 40 };
        // 255 rows would mean an endless screen.
        let new = (size.columns.clamp(fewest, 255) as u8, size.rows.clamp(8, 254) as u8);
        let is_new = new != (self.columns, self.rows);
        if is_new {
            (self.columns, self.rows) = new;
            self.reserved = usize::from(version == Version::V3);
            self.upper.resize(self.columns.into());
        }
        is_new
    }

    /// As at the beginning of a story.
    pub fn reset(&mut self) {
        (*self.pen(), self.upper, self.is_upper_selected) = Default::default();
    }

    pub fn pen(&mut self) -> &mut Pen {
        self.look = None;
        &mut self.pen
    }

    pub fn window(&self) -> Option<&UpperWindow> {
        Some(&self.upper.window).filter(|window| !window.rows.is_empty())
    }

    /// Shows the cursor if the story takes input in the upper window.
    pub fn place_cursor(&mut self, takes_input: bool) {
        let Upper { window, cursor: (row, column), .. } = &mut self.upper;
        let is_inside = window.rows.get(*row).is_some_and(|cells| *column < cells.len());
        window.cursor =
            (takes_input && self.is_upper_selected && is_inside).then_some((*row, *column));
    }

    pub fn print(
        &mut self,
        text: impl Iterator<Item = char>,
        is_fixed: bool,
        lower: &mut Lower,
    ) -> Result<(), Trap> {
        let look = *self.look.get_or_insert_with(|| self.pen.look());
        if !self.is_upper_selected {
            return lower.print(text, Look { fixed: look.fixed || is_fixed, ..look });
        }
        self.upper.print(text, look, self.columns.into());
        Ok(())
    }

    pub fn split(&mut self, height: u16) {
        let height = self.reserved + usize::from(height);
        self.upper.split(height, self.columns.into());
        if self.reserved > 0 {
            self.upper.erase(self.reserved, Look::default());
        }
        if self.upper.cursor.0 >= height {
            self.upper.cursor = (self.reserved, 0);
        }
    }

    pub fn select(&mut self, window: u16) {
        self.is_upper_selected = window == 1;
        if self.is_upper_selected {
            self.upper.cursor = (self.reserved, 0);
        }
    }

    /// -1 is both, and joins them too. -2 is both.
    pub fn erase(&mut self, window: i16, lower: &mut Lower) {
        if window == -1 {
            self.split(0);
            self.select(0);
        }
        if matches!(window, -2..=0) {
            self.pen().paint_page();
            self.upper.erase_overhang();
            lower.erase();
        }
        if matches!(window, -2 | -1 | 1) {
            self.upper.erase(0, self.pen.look());
            self.upper.cursor = (0, 0);
        }
    }

    pub fn erase_line(&mut self) {
        if self.is_upper_selected {
            self.upper.erase_line(self.pen.look());
        }
    }

    /// Counted from 1. Inform's centring may give a column left of the screen.
    pub fn set_cursor(&mut self, row: i16, column: i16) {
        if self.is_upper_selected && row >= 0 {
            self.upper.cursor = ((row.max(1) - 1) as usize, (column.max(1) - 1) as usize);
        }
    }

    /// Draws the status line of version 3, with as much of the place as there is room for.
    pub fn show_status(&mut self, place: &str, figures: &str) {
        let columns = usize::from(self.columns);
        let room = columns.saturating_sub(figures.chars().count() + 3);
        let mut place = place.replace('\n', " ");
        if place.chars().count() > room {
            place = place.chars().take(room.saturating_sub(1)).chain(['…']).collect();
        }
        let cursor = std::mem::take(&mut self.upper.cursor);
        let look = Look { reverse: true, ..Look::default() };
        self.upper.print(format!(" {place:room$} {figures} ").chars(), look, columns);
        self.upper.cursor = cursor;
    }
}
