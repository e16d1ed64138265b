//! What can go wrong in a story, and the limits that it must keep to.

use crate::story::{Span, Story};

/// A mistake in a story, found when it is compiled or run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub message: String,
    /// Where. The machine fills in the running rule's position if there is none.
    pub at: Span,
}

impl Fault {
    /// A fault at a position.
    pub fn new(message: impl Into<String>, at: Span) -> Fault {
        Fault { message: message.into(), at }
    }

    /// The message, after its file and line if it has them.
    pub fn describe(&self, story: &Story) -> String {
        match story.locate(self.at) {
            Some(location) => format!("{location}: {}", self.message),
            None => self.message.clone(),
        }
    }
}

/// Past one of these comes a quick refusal that names it.
pub mod limits {
    /// Bytes in a story's source, an unpacked story or a save.
    pub const FILE_BYTES: usize = 64 << 20;
    /// Depth of includes, blocks, expressions, calls and texts within texts.
    pub const NESTING: usize = 64;
    /// Steps in one turn.
    pub const TURN_STEPS: u32 = 10_000_000;
    /// Bytes printed in one turn.
    pub const TURN_TEXT: usize = 16 << 20;
    /// Bytes in one line of input.
    pub const INPUT_BYTES: usize = 64 << 10;
}
