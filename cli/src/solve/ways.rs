//! Walkthroughs in the report for people. A beginning that was shown before is only referred to.

use koine_core::explore::{InputLine, Walkthrough};
use koine_formatter::width;

use super::Solved;
use crate::report::count;

pub const INDENT: &str = "    ";
const WIDTH: usize = 100;
/// Fewer inputs are easier to read again than to look up.
const WORTH_A_REFERENCE: usize = 10;
/// In a longer way each line has the number of its first input, for references to be counted by.
const MOST_UNNUMBERED: usize = 20;

pub struct Ways<'a> {
    solved: Solved<'a>,
    /// The long ones so far, each with what it leads to.
    told: Vec<(String, &'a [InputLine])>,
}

impl<'a> Ways<'a> {
    pub fn new(solved: Solved<'a>) -> Ways<'a> {
        Ways { solved, told: Vec::new() }
    }

    /// The lines for the way to `target`. Of the last reply they quote the goal, if there is one.
    pub fn tell(
        &mut self,
        target: String,
        way: Option<&'a Walkthrough>,
        goal: Option<&str>,
    ) -> Vec<String> {
        let Some(way @ Walkthrough { seed, entries, .. }) = way else {
            let lack = if self.solved.from.is_some() {
                "walkthrough with this seed was"
            } else {
                "seed and walkthrough were"
            };
            return vec![format!("{INDENT}With luck it can happen, but no {lack} found for it.")];
        };
        let length = match (way.is_shortest, self.solved.from) {
            (true, Some(_)) => "a shortest way from there",
            (true, None) => "a shortest way",
            (false, _) => "perhaps not a shortest way",
        };
        let mut lines = vec![match entries.len() {
            0 => format!("0 inputs with --seed {seed}."),
            inputs => format!("{} with --seed {seed}, {length}:", count(inputs, "input")),
        }];
        let (skipped, reference) = self.beginning(entries);
        let then = if skipped < entries.len() { ", then:" } else { "" };
        lines.extend(reference.map(|reference| reference + then));
        lines.extend(wrapped(entries, skipped));
        lines.extend(quotation(way, goal));
        if entries.len() >= skipped + WORTH_A_REFERENCE {
            self.told.push((target, entries));
        }
        lines.iter().map(|line| format!("{INDENT}{line}")).collect()
    }

    /// How many of the inputs need not be shown, and the words that stand for them.
    fn beginning(&self, entries: &[InputLine]) -> (usize, Option<String>) {
        let prelude = self.solved.found.prelude;
        let from = self.solved.from.filter(|_| prelude > 0);
        let mut best = (
            prelude,
            from.map(|it| format!("the {} of {}", count(prelude, "input"), it.display())),
        );
        // An earlier way is preferred, as a later one may itself refer to another.
        for (target, earlier) in &self.told {
            let shared =
                earlier.iter().zip(entries).take_while(|(one, other)| one == other).count();
            if *earlier == entries {
                return (shared, Some(format!("the same as the way to {target}")));
            }
            // The last input is the one that matters.
            let shared = shared.min(entries.len().saturating_sub(1));
            if shared >= best.0 + WORTH_A_REFERENCE {
                best = (shared, Some(format!("the first {shared} inputs of the way to {target}")));
            }
        }
        best
    }
}

/// The inputs after the skipped ones, as many to a line as fit.
fn wrapped(entries: &[InputLine], skipped: usize) -> Vec<String> {
    let (digits, mut lines) = (entries.len().to_string().len(), Vec::<String>::new());
    for (number, entry) in (1..).zip(entries).skip(skipped) {
        let shown = input(entry) + if number < entries.len() { "," } else { "" };
        match lines.last_mut() {
            Some(line) if INDENT.len() + width(line) + width(&shown) < WIDTH => {
                *line += &format!(" {shown}")
            }
            _ if entries.len() > MOST_UNNUMBERED => {
                lines.push(format!("{:>1$}  {shown}", format!("[{number}]"), digits + 2))
            }
            _ => lines.push(shown),
        }
    }
    lines
}

fn input(entry: &InputLine) -> String {
    match &entry.link {
        Some(link) => format!("{} ({})", entry.line, shortened(link.trim())),
        None if entry.line.is_empty() => "(empty line)".into(),
        None => entry.line.clone(),
    }
}

/// The line of the last reply that best tells what has happened.
fn quotation(way: &Walkthrough, goal: Option<&str>) -> Option<String> {
    let mut told = way.last_reply.lines().map(str::trim).filter(|line| !line.is_empty());
    let with_goal = goal.and_then(|goal| told.clone().find(|line| line.contains(goal)));
    // A page ends in its links, which say nothing of what has happened.
    let is_page = way.entries.last().is_some_and(|entry| entry.link.is_some());
    let telling = with_goal.or_else(|| if is_page { told.next() } else { told.next_back() });
    telling.map(|line| format!("\"{}\"", shortened(line)))
}

pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 72;
    text.char_indices().nth(LONGEST).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
