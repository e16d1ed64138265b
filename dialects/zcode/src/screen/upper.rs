//! The upper window (sections 8.6 and 8.7).
//!
//! Making it smaller erases nothing on a real screen. Stories show a quotation by drawing it in a
//! tall window and shrinking that at once, which leaves the box lying over the lower one. So the
//! rows that are cut off before the player has seen them become a part of the running text.

use koine_core::{Cell, UpperWindow};
use koine_formatter::{Look, Paragraph};
use serde::{Deserialize, Serialize};

/// The header has a byte for each dimension.
const MOST: usize = 255;
/// What is left of a quotation's distance from the edge, so that it fits a narrow screen.
const QUOTATION_INDENT: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Upper {
    /// Within a turn it may have more rows than `height`.
    pub window: UpperWindow,
    height: usize,
    /// The row and the column, from 0.
    pub cursor: (usize, usize),
    /// The rows that this turn has drawn on.
    drawn: Vec<bool>,
}

/// What a save holds of it.
#[derive(Serialize, Deserialize)]
struct Stored {
    rows: Vec<Paragraph>,
    cursor: (u8, u8),
}

fn blank(look: Look) -> Cell {
    Cell { character: ' ', look: Look { background: look.background, ..Look::default() } }
}

fn is_blank(cell: &Cell) -> bool {
    cell.character == ' ' && !cell.look.reverse
}

impl Upper {
    pub fn split(&mut self, height: usize, columns: usize) {
        self.height = height.min(MOST);
        if self.window.rows.len() < self.height {
            self.window.rows.resize(self.height, vec![blank(Look::default()); columns]);
        }
    }

    pub fn resize(&mut self, columns: usize) {
        for row in &mut self.window.rows {
            // A status line stays a bar, even if the story never draws it again.
            let look = row.last().map(|last| last.look).unwrap_or_default();
            row.resize(columns, Cell { character: ' ', look });
        }
    }

    /// How many cells it has.
    pub fn size(&self) -> usize {
        self.window.rows.len() * self.window.rows.first().map_or(0, Vec::len)
    }

    /// The window grows to take text below its end, which is where a real screen would show it.
    pub fn print(&mut self, text: impl Iterator<Item = char>, look: Look, columns: usize) {
        for character in text {
            let (row, column) = self.cursor;
            if character == '\n' {
                self.cursor = ((row + 1).min(MOST), 0);
            } else if column < columns && row < MOST {
                if row >= self.height {
                    self.split(row + 1, columns);
                }
                if self.drawn.len() <= row {
                    self.drawn.resize(row + 1, false);
                }
                self.drawn[row] = true;
                if let Some(cell) = self.window.rows.get_mut(row).and_then(|it| it.get_mut(column))
                {
                    *cell = Cell { character, look: Look { fixed: true, ..look } };
                }
                self.cursor.1 += 1;
            }
        }
    }

    /// Blanks the rows from this one on.
    pub fn erase(&mut self, first: usize, look: Look) {
        self.window.rows.iter_mut().skip(first).for_each(|row| row.fill(blank(look)));
    }

    /// Blanks what lies over the lower window.
    pub fn erase_overhang(&mut self) {
        self.window.rows.truncate(self.height);
    }

    pub fn erase_line(&mut self, look: Look) {
        let (row, column) = self.cursor;
        let rest = self.window.rows.get_mut(row).and_then(|row| row.get_mut(column..));
        rest.unwrap_or_default().fill(blank(look));
    }

    /// Ends a turn. Returns what it has drawn on rows that are no longer part of the window.
    pub fn settle(&mut self) -> Vec<Vec<Cell>> {
        let cut = self.window.rows.drain(self.height.min(self.window.rows.len())..);
        let unseen =
            cut.zip(self.drawn.iter().skip(self.height)).filter(|&(_, &is_drawn)| is_drawn);
        let mut rows = Vec::from_iter(unseen.map(|(row, _)| row));
        self.drawn.clear();
        if rows.iter().flatten().all(|cell| cell.character == ' ') {
            return Vec::new();
        }
        let indent = rows.iter().filter_map(|row| row.iter().position(|it| !is_blank(it))).min();
        for row in &mut rows {
            row.drain(..indent.unwrap_or(0).saturating_sub(QUOTATION_INDENT).min(row.len()));
            row.truncate(row.iter().rposition(|it| !is_blank(it)).map_or(0, |last| last + 1));
        }
        rows.drain(..rows.iter().take_while(|row| row.is_empty()).count());
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        rows
    }
}

impl From<Upper> for Stored {
    fn from(Upper { window, cursor, .. }: Upper) -> Stored {
        let cursor = (cursor.0.min(MOST) as u8, cursor.1.min(MOST) as u8);
        Stored { rows: window.paragraphs().collect(), cursor }
    }
}

impl From<Stored> for Upper {
    fn from(Stored { rows, cursor }: Stored) -> Upper {
        let cells = |row: &Paragraph| {
            let all = row.runs().flat_map(|run| {
                let characters = run.text.chars().filter(|it| !it.is_control());
                Vec::from_iter(characters.map(|character| Cell { character, look: run.look() }))
            });
            all.take(MOST).collect()
        };
        let rows = Vec::from_iter(rows.iter().take(MOST).map(cells));
        let (height, cursor) = (rows.len(), (cursor.0.into(), cursor.1.into()));
        Upper { window: UpperWindow { rows, cursor: None }, height, cursor, drawn: Vec::new() }
    }
}
