//! What of a book is more than the console holds. Strings, links and flags are kept within their limits
//! by how the runtime works.

use koine_common::Loss;
use koine_core::story::Span;

use super::listing::{LINE_LENGTH, width};

/// What a book takes besides its text.
pub struct Memory {
    pub variables: usize,
    pub array_elements: usize,
}

pub fn losses(text: &str, memory: &Memory) -> Vec<Loss> {
    let labels = text.lines().filter(|line| line.starts_with('@')).count();
    // Each with the console's limit, and roughly the share of the viewer and its libraries.
    let counts = [
        ("lines", text.lines().count(), 9999, 3780),
        ("characters", text.lines().map(|line| width(line) + 1).sum(), 524_288, 92_000),
        ("labels", labels, 2048, 280),
        ("variables", memory.variables, 2048, 250),
        ("array elements", memory.array_elements, 262_144, 9000),
    ];
    let past = counts.into_iter().filter(|(_, own, most, viewers)| own + viewers > *most);
    let past = past.map(|(what, own, most, viewers)| {
        format!("the book has {own} {what} and the viewer {viewers}, but the console takes {most} in all")
    });
    let long = text.lines().position(|line| width(line) > LINE_LENGTH).map(|index| {
        format!(
            "line {} of the book is longer than the console's {LINE_LENGTH} characters",
            index + 1
        )
    });
    past.chain(long).map(|message| Loss::new(message, Span::default())).collect()
}
