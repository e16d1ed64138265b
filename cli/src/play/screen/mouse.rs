//! What the mouse does.

use std::time::{Duration, Instant};

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::keys::Target;
use super::player::{Player, Wait};

const WHEEL_ROWS: usize = 3;
/// A second click on the same cell within this time belongs to the first.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

impl Player {
    pub fn mouse(&mut self, mouse: MouseEvent) {
        let cell = Position::new(mouse.column, mouse.row);
        if mouse.kind == MouseEventKind::Down(MouseButton::Left) {
            let last = self.click.replace((cell, Instant::now()));
            // Ignore the second half of a double click: it would press a link of the new page.
            if last.is_some_and(|(at, time)| at == cell && time.elapsed() < DOUBLE_CLICK) {
                self.click = None;
                return;
            }
        }
        let is_hit = |(area, _): &&(Rect, _)| area.contains(cell);
        let target = self.targets.iter().find(is_hit).map(|&(_, target)| target);
        match (mouse.kind, target) {
            (MouseEventKind::ScrollUp, _) => self.log.scroll_up(WHEEL_ROWS),
            (MouseEventKind::ScrollDown, _) => self.log.scroll_down(WHEEL_ROWS),
            (MouseEventKind::Moved, Some(Target::Link(link))) => self.selected = Some(link),
            (MouseEventKind::Down(MouseButton::Left), Some(target)) => self.press(target),
            (MouseEventKind::Down(MouseButton::Left), None) => match self.wait {
                _ if self.log.has_more() => self.log.scroll_down(self.log.page_rows()),
                Wait::Key | Wait::Time(..) => self.go_on(),
                _ => {}
            },
            _ => {}
        }
    }
}
