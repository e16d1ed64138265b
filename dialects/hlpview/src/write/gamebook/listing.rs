//! Lines of BASIC that keep to the editor's width.

use crate::write::characters::nearest;
pub use crate::write::characters::{LINE_LENGTH, width};

/// Deeper nesting is not indented further, so that a statement always has room.
const DEEPEST_INDENT: usize = 5;

/// One line, or part of one.
pub enum Line {
    /// A statement that others may follow on its line.
    Simple(String),
    /// A statement that takes the rest of its line, or after which nothing runs.
    Final(String),
    Label(String),
    /// What an `IF` or a loop governs.
    Nested(Vec<Line>),
}

/// The room that a statement has at any depth.
pub const ROOM: usize = LINE_LENGTH - 2 * DEEPEST_INDENT;

/// The statements on one line, if they can share one.
pub fn joined(lines: &[Line]) -> Option<String> {
    let statements = lines.iter().enumerate().map(|(index, line)| match line {
        Line::Simple(statement) => Some(statement.as_str()),
        Line::Final(statement) if index + 1 == lines.len() => Some(statement.as_str()),
        _ => None,
    });
    Some(statements.take(ROOM).collect::<Option<Vec<_>>>()?.join(": "))
}

pub fn render(lines: &[Line], depth: usize, out: &mut String) {
    let indent = "  ".repeat(depth.min(DEEPEST_INDENT));
    // The width of the last line, if more may be put on it.
    let mut open = None;
    for line in lines {
        open = match (line, open) {
            (Line::Simple(statement) | Line::Final(statement), Some(used))
                if used + 2 + width(statement) <= LINE_LENGTH && !statement.starts_with("IF ") =>
            {
                out.pop();
                *out += &format!(": {statement}\n");
                matches!(line, Line::Simple(_)).then(|| used + 2 + width(statement))
            }
            (Line::Simple(statement) | Line::Final(statement), _) => {
                *out += &format!("{indent}{statement}\n");
                matches!(line, Line::Simple(_)).then(|| indent.len() + width(statement))
            }
            (Line::Label(label), _) => {
                *out += &format!("{label}\n");
                None
            }
            (Line::Nested(inner), _) => {
                render(inner, depth + 1, out);
                None
            }
        };
    }
}

/// A comment of as many lines as the items need.
pub fn comment(items: &[String], out: &mut String) {
    let mut line = String::new();
    for item in items.iter().map(|item| nearest(item)) {
        if !line.is_empty() && width(&line) + width(&item) + 3 > LINE_LENGTH {
            *out += &format!("'{}\n", std::mem::take(&mut line));
        }
        line += &format!("{}{item}", if line.is_empty() { "" } else { ", " });
    }
    *out += &format!("'{line}\n");
}
