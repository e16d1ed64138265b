//! The grid of characters above a story's running text.

use koine_formatter::{Composer, Format, Look, Paragraph};

/// A window that is higher than this holds more than a status line, such as a menu or a map.
const STATUS_ROWS: usize = 3;

/// The room that a player has for a story, in characters of fixed width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenSize {
    /// Characters in a row.
    pub columns: u16,
    /// Rows of both windows together.
    pub rows: u16,
}

impl Default for ScreenSize {
    fn default() -> ScreenSize {
        ScreenSize { columns: 80, rows: 24 }
    }
}

/// One character of an [`UpperWindow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// It is no control character.
    pub character: char,
    /// Its style. The whole window has fixed width, whatever this says.
    pub look: Look,
}

/// Rows of equal length that a story draws on, for its status line and its menus.
///
/// They may be longer or shorter than the player's screen: after a resize, and for a story that
/// needs more room than there is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UpperWindow {
    /// From the top down.
    pub rows: Vec<Vec<Cell>>,
    /// The row and the column, from 0, at which the story takes its input, if it does so here.
    pub cursor: Option<(usize, usize)>,
}

impl UpperWindow {
    /// Whether it is only a status line, which a player without windows can leave out.
    pub fn is_status_line(&self) -> bool {
        self.rows.len() <= STATUS_ROWS
    }

    /// Each row as styled text, at its full length.
    pub fn paragraphs(&self) -> impl Iterator<Item = Paragraph> {
        self.rows.iter().map(|row| {
            let mut composer = Composer::new(&Format::default());
            Cell::compose(row, &mut composer);
            composer.finish().pop().unwrap_or_default()
        })
    }

    /// A line for each row, without the blanks at their ends and the empty rows at the bottom.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for row in &self.rows {
            text.extend(row.iter().map(|cell| cell.character));
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text.truncate(text.trim_end().len());
        text
    }
}

impl Cell {
    /// Writes cells as text of fixed width.
    pub fn compose(cells: &[Cell], composer: &mut Composer) {
        for run in cells.chunk_by(|left, right| left.look == right.look) {
            composer.look(Look { fixed: true, ..run[0].look });
            composer.text(&String::from_iter(run.iter().map(|cell| cell.character)));
        }
    }
}
