//! One line on a terminal that says how far the search is, and is wiped afterwards.

use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use koine_core::explore::{Basis, Progress};

use crate::report::count;

pub struct Meter {
    /// When to draw next, if there is a terminal.
    due: Option<Instant>,
    width: usize,
}

impl Meter {
    const INTERVAL: Duration = Duration::from_millis(200);

    pub fn new() -> Meter {
        let due = std::io::stderr().is_terminal().then(|| Instant::now() + Meter::INTERVAL);
        Meter { due, width: 0 }
    }

    pub fn show(&mut self, progress: Progress) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + Meter::INTERVAL);
            self.draw(&describe(progress));
        }
    }

    fn draw(&mut self, line: &str) {
        // A line that wraps cannot be drawn over.
        let columns = crossterm::terminal::size().map_or(0, |(columns, _)| usize::from(columns));
        let most = columns.checked_sub(1).unwrap_or(usize::MAX);
        self.width = self.width.max(line.len()).min(most);
        // The search matters more than its meter.
        let _ = write!(std::io::stderr(), "\r{line:0$.0$}\r", self.width);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.width > 0 {
            self.draw("");
        }
    }
}

fn describe(progress: Progress) -> String {
    let Progress { search, states, waiting, steps, endings, goal_found, percent_used, .. } =
        progress;
    let (name, size) = match search {
        Basis::CompleteSearch => ("Complete", format!("{states} states, {waiting} to go")),
        _ => ("Guided", format!("{steps} steps")),
    };
    let goal = if goal_found { "the goal and " } else { "" };
    format!(
        "{name} search, {percent_used}% of the budget: {goal}{}, {size}",
        count(endings, "ending")
    )
}
