//! Paints a story's upper window, or as much of it as there is room for.

use std::ops::Range;

use koine_core::{Cell, UpperWindow};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::pen::Pen;
use super::theme::Theme;

const CUT: char = '…';

/// The part of the window that is in view.
#[derive(Default)]
pub struct Viewport {
    /// As they were last painted.
    rows: Vec<Vec<Cell>>,
    /// The row to keep in view.
    focus: usize,
    top: usize,
}

impl Viewport {
    /// Returns where the window's cursor is.
    pub fn draw(
        &mut self,
        window: &UpperWindow,
        area: Rect,
        theme: &Theme,
        buffer: &mut Buffer,
    ) -> Option<Position> {
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        self.scroll(window, height);
        let (margin, mut position) = (margin(window, width), None);
        let is_cut = window.rows.iter().skip(self.top + height).any(|row| extent(row).is_some());
        for (y, (number, row)) in
            (0..area.height).zip(window.rows.iter().enumerate().skip(self.top))
        {
            if let Some(bar) = bar(row) {
                let whole = Rect { y: area.y + y, height: 1, ..buffer.area };
                buffer.set_style(whole, theme.look(bar.look));
            }
            let cursor = window.cursor.filter(|cursor| cursor.0 == number);
            let cursor = cursor.map(|(_, column)| column.saturating_sub(margin));
            let (mut cells, cursor) = fit(row.get(margin..).unwrap_or_default(), cursor, width);
            if (y == 0 && self.top > 0) || (y + 1 == area.height && is_cut) {
                cells.last_mut().into_iter().for_each(|last| last.character = CUT);
            }
            let mut pen = Pen::new(buffer, area, y);
            for run in cells.chunk_by(|left, right| left.look == right.look) {
                let text = String::from_iter(run.iter().map(|cell| cell.character));
                pen.write(&text, Style::reset().patch(theme.look(run[0].look)));
            }
            position = position.or(cursor.map(|x| Position::new(area.x + x as u16, area.y + y)));
        }
        position.filter(|&position| area.contains(position))
    }

    /// Goes no further than needed to show the cursor, or else the latest change.
    fn scroll(&mut self, window: &UpperWindow, height: usize) {
        if self.rows != window.rows {
            let differs = |&row: &usize| self.rows.get(row) != window.rows.get(row);
            let changed = Vec::from_iter((0..window.rows.len()).filter(differs));
            match changed[..] {
                [row] => self.focus = row,
                [first, last] => {
                    // The mark in a menu has moved, to the row that has gained something.
                    let ink = |row: usize| window.rows[row].iter().filter(|it| is_ink(it)).count();
                    let had = |row: usize| self.rows.get(row).into_iter().flatten();
                    let has_gained = ink(first) > had(first).filter(|it| is_ink(it)).count();
                    self.focus = if has_gained { first } else { last };
                }
                _ if self.rows.len() != window.rows.len() => (self.focus, self.top) = (0, 0),
                // Something that is several rows high has moved.
                [first, .., last] if last - first < height => {
                    (self.focus, self.top) = (last, self.top.min(first));
                }
                _ => {}
            }
            self.rows.clone_from(&window.rows);
        }
        let focus = window.cursor.map_or(self.focus, |(row, _)| row);
        let top = self.top.min(focus).max((focus + 1).saturating_sub(height));
        self.top = top.min(window.rows.len().saturating_sub(height));
    }
}

fn is_ink(cell: &Cell) -> bool {
    cell.character != ' ' || cell.look.reverse
}

/// A cell of the bar that a row is, if it is one. A bar goes on to the edges of the screen.
fn bar(row: &[Cell]) -> Option<&Cell> {
    let is_filled = row.iter().all(|cell| cell.look.reverse || cell.look.background.is_some());
    let (first, last) = row.first().zip(row.last())?;
    (is_filled && first.look == last.look).then_some(first)
}

/// From the first character that is no blank to the last.
fn extent(row: &[Cell]) -> Option<Range<usize>> {
    let is_text = |cell: &Cell| cell.character != ' ';
    Some(row.iter().position(is_text)?..row.iter().rposition(is_text)? + 1)
}

/// How many blank columns to leave out on the left, so that a title or a form stays in the middle.
fn margin(window: &UpperWindow, width: usize) -> usize {
    let cursor = window.cursor.map(|(_, column)| column..column + 1);
    let extents = window.rows.iter().filter_map(|row| extent(row)).chain(cursor);
    let all = extents.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
    let half = window.rows.first().map_or(0, Vec::len).saturating_sub(width) / 2;
    match all {
        Some(all) if all.start >= half && all.end <= half + width => half,
        Some(all) if all.end > width => all.start.min(all.end - width),
        _ => 0,
    }
}

/// A row of at most this width, and the cursor's column in it. The widest gaps shrink first, so that
/// a status line keeps its score. What is still too long is cut off, away from the cursor.
fn fit(row: &[Cell], mut cursor: Option<usize>, width: usize) -> (Vec<Cell>, Option<usize>) {
    let mut cells = row.to_vec();
    let end = extent(row).map_or(0, |text| text.end).max(cursor.map_or(0, |at| at + 1));
    let mut end = end.min(cells.len());
    while end > width
        && let Some(at) = widest_gap(&cells[..end], cursor)
    {
        cells.remove(at);
        end -= 1;
        cursor = cursor.map(|cursor| cursor - usize::from(at < cursor));
    }
    let hidden = cursor.map_or(0, |cursor| (cursor + 2).min(end).saturating_sub(width).min(cursor));
    cells.drain(..hidden.min(cells.len()));
    cells.truncate(width);
    if let Some(last) = cells.last_mut().filter(|_| end > hidden + width) {
        last.character = CUT;
    }
    (cells, cursor.map(|cursor| cursor - hidden))
}

/// Where the longest run of blanks begins, if it has one to spare.
fn widest_gap(cells: &[Cell], cursor: Option<usize>) -> Option<usize> {
    let is_gap = |at: &usize| cells[*at].character == ' ' && Some(*at) != cursor;
    let columns = Vec::from_iter((0..cells.len()).filter(is_gap));
    let gaps = columns.chunk_by(|left, right| left + 1 == *right);
    gaps.filter(|gap| gap.len() > 1 || gap[0] == 0).max_by_key(|gap| gap.len()).map(|gap| gap[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` stands before the cursor.
    fn fitted(row: &str, width: usize) -> String {
        let cell = |character| Cell { character, look: Default::default() };
        let cells = Vec::from_iter(row.replace('|', "").chars().map(cell));
        let (cells, cursor) = fit(&cells, row.find('|'), width);
        let mut text = Vec::from_iter(cells.iter().map(|cell| cell.character));
        cursor.into_iter().for_each(|at| text.insert(at, '|'));
        text.into_iter().collect()
    }

    #[test]
    fn gaps_shrink_before_text_is_cut() {
        assert_eq!(fitted(" Hall    Score: 1    ", 18), " Hall    Score: 1 ");
        assert_eq!(fitted(" Hall    Score: 1    ", 15), " Hall  Score: 1");
        assert_eq!(fitted(" Hall    Score: 1    ", 10), "Hall Scor…");
        assert_eq!(fitted(" Hall ", 0), "");
    }

    #[test]
    fn the_cursor_stays_in_view() {
        assert_eq!(fitted("Name:      |    ", 8), "Name:  | ");
        assert_eq!(fitted("Surname: Smith|    ", 8), ": Smith| ");
    }
}
