//! What plain mode says of the status line and the upper window: what has changed, and no more.

use std::time::{Duration, Instant};

use koine_core::{Cell, Script, Session, UpperWindow};

/// A window that changes by itself is written at most this often.
const TIME_TO_READ: Duration = Duration::from_secs(3);
/// Up to so many changed rows are written alone, as when the mark in a menu moves.
const FEW_ROWS: usize = 2;

#[derive(Default)]
pub struct Status {
    line: Option<String>,
    /// The window as it was last written, and when that was.
    window: Option<(UpperWindow, Instant)>,
}

impl Status {
    /// The status line, if it has changed.
    pub fn line(&mut self, session: &Session) -> Option<String> {
        let now = match session.upper_window() {
            Some(window) if !window.is_status_line() => None,
            Some(window) => Some(squeezed(&window.text())).filter(|text| !text.is_empty()),
            None => session.status(),
        };
        let has_changed = std::mem::replace(&mut self.line, now) != self.line;
        self.line.clone().filter(|_| has_changed)
    }

    /// What is new in a menu, a form or a map. `is_unasked` if only time has passed.
    pub fn window(&mut self, session: &Session, script: &mut Script, is_unasked: bool) -> String {
        let mut text = String::new();
        let window = session.upper_window().filter(|window| !window.is_status_line());
        if is_unasked && self.window.as_ref().is_some_and(|(_, at)| at.elapsed() < TIME_TO_READ) {
            return text;
        }
        script.upper_window(window, &mut text);
        let old = self.window.take();
        let rows = old.as_ref().zip(window).and_then(|((old, _), new)| changed_rows(old, new));
        let text = rows.unwrap_or(text);
        let at = old.filter(|_| text.is_empty()).map_or_else(Instant::now, |(_, at)| at);
        self.window = window.map(|window| (window.clone(), at));
        text
    }
}

fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The rows that have changed, if they are few. Where only a highlight has moved, what it is on now.
fn changed_rows(old: &UpperWindow, new: &UpperWindow) -> Option<String> {
    let changed = Vec::from_iter(old.rows.iter().zip(&new.rows).filter(|(old, new)| old != new));
    if old.rows.len() != new.rows.len() || changed.len() > FEW_ROWS {
        return None;
    }
    let text = |row: &[Cell]| String::from_iter(row.iter().map(|cell| cell.character));
    // A highlight is reverse video, or else the rarer of two looks.
    let count =
        |look| new.rows.iter().flatten().filter(move |it| it.look == look && it.character != ' ');
    let is_lit = |&(old, new): &(&Cell, &Cell)| match old.look.reverse == new.look.reverse {
        true => count(new.look).count() < count(old.look).count(),
        false => new.look.reverse,
    };
    let lines = changed.into_iter().map(|(old, new)| {
        if text(old) != text(new) {
            return squeezed(&text(new));
        }
        let lit = old.iter().zip(new).filter(|(old, new)| old != new).filter(is_lit);
        squeezed(&String::from_iter(lit.map(|(_, cell)| cell.character)))
    });
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    Some(if lines.is_empty() { String::new() } else { lines.join("\n") + "\n\n" })
}

#[cfg(test)]
mod tests {
    use koine_formatter::Look;

    use super::*;

    #[test]
    fn a_highlight_that_moves_is_read_out() {
        for lit in
            [Look { reverse: true, ..Look::default() }, Look { bold: true, ..Look::default() }]
        {
            let menu = |chosen: &str| {
                let row = |text: &str| {
                    let look = if text == chosen { lit } else { Look::default() };
                    text.chars().map(|character| Cell { character, look }).collect()
                };
                UpperWindow {
                    rows: ["Begin", "Load", "Help", "Quit"].map(row).into(),
                    cursor: None,
                }
            };
            assert_eq!(changed_rows(&menu("Begin"), &menu("Load")).unwrap(), "Load\n\n");
        }
    }
}
