//! Writes text into a row of the screen.

use koine_formatter::width;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

pub const DIM: Style = Style::new().dim();
pub const BOLD: Style = Style::new().bold();
pub const REVERSED: Style = Style::new().reversed();

/// Writes one row from left to right, and cuts off what does not fit.
pub struct Pen<'a> {
    buffer: &'a mut Buffer,
    pub rest: Rect,
}

impl<'a> Pen<'a> {
    pub fn new(buffer: &'a mut Buffer, area: Rect, row: u16) -> Pen<'a> {
        let rest = Rect { y: area.y.saturating_add(row), height: 1, ..area }.intersection(area);
        Pen { buffer, rest }
    }

    /// Returns the cells that it took.
    pub fn write(&mut self, text: &str, style: Style) -> Rect {
        let Rect { x, y, width, .. } = self.rest;
        if self.rest.is_empty() {
            return Rect::ZERO;
        }
        let (end, _) = self.buffer.set_stringn(x, y, text, width.into(), style);
        (self.rest.x, self.rest.width) = (end, width - (end - x));
        Rect::new(x, y, end - x, 1)
    }

    /// Writes at the right edge, if that leaves some space.
    pub fn write_right(&mut self, text: &str, style: Style) {
        if let Some(space @ 2..) = usize::from(self.rest.width).checked_sub(width(text)) {
            self.write(&" ".repeat(space), Style::new());
            self.write(text, style);
        }
    }

    /// A key and what it does.
    pub fn key(&mut self, key: &str, effect: &str, is_on_offer: bool) -> Rect {
        let (cap, text) = if is_on_offer { (REVERSED, Style::new()) } else { (DIM, DIM) };
        let cells = self.write(&format!(" {key} "), cap);
        let label = self.write(&format!(" {effect}"), text);
        self.write("  ", Style::new());
        Rect { width: cells.width + label.width, ..cells }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratatui_and_the_formatter_agree_on_widths() {
        let texts = [
            "Tür",
            "Tu\u{308}r",
            "ｶﾞ",
            "ﾊﾟｿｺﾝ",
            "ガ",
            "カ゛",
            "か\u{3099}",
            "漢字。",
            "●■Ⓐ♠✚…",
            "👍🏽",
        ];
        for text in texts {
            let area = Rect::new(0, 0, 20, 1);
            let cells = Pen::new(&mut Buffer::empty(area), area, 0).write(text, BOLD);
            assert_eq!(usize::from(cells.width), width(text), "{text}");
        }
        assert_eq!(width("ｶﾞ"), 2);
    }
}
