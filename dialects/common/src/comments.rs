//! What an author's files hold besides the story: comments, and their length.

use koine_core::story::Span;

/// One line of comment, without its sign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// Its line.
    pub at: Span,
    /// Its words.
    pub text: String,
    /// Whether it follows something else on its line.
    pub is_trailing: bool,
}

/// The comments of all of a story's files.
#[derive(Clone, Debug, Default)]
pub struct Commentary {
    /// In the order of the files and their lines.
    pub comments: Vec<Comment>,
    /// How many lines the files have, or 0 if that is not known.
    pub lines: usize,
}
