//! What a writer gives: source text, and what was lost on the way.

use koine_core::Story;
use koine_core::story::Span;

use crate::{Diagnostic, Severity};

/// A story as source text.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// The file's content.
    pub text: String,
    /// What the target cannot say.
    pub losses: Vec<Loss>,
    /// The pictures that the text refers to: the path in the story, and the path in the text.
    pub pictures: Vec<(String, String)>,
}

/// Something in a story that a target language cannot say.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Loss {
    /// What is lost.
    pub message: String,
    /// Where the source says it.
    pub at: Span,
    /// The word or character in question, if `at` is only where its text or declaration begins.
    pub spelling: Option<String>,
}

impl Loss {
    /// A loss at a position.
    pub fn new(message: impl Into<String>, at: Span) -> Loss {
        Loss { message: message.into(), at, spelling: None }
    }

    /// The same loss, with its [`spelling`](Self::spelling).
    pub fn about(self, spelling: impl Into<String>) -> Loss {
        Loss { spelling: Some(spelling.into()), ..self }
    }

    /// The loss as a finding about the story's source. `line` is the source line to quote.
    pub fn diagnostic(&self, severity: Severity, story: &Story, line: Option<&str>) -> Diagnostic {
        let file = story.files.get(self.at.file as usize).map_or("", String::as_str);
        let mut diagnostic = Diagnostic::new(severity, file, &self.message);
        if self.at.has_position() {
            diagnostic.quote(self.at, line.unwrap_or_default(), 0);
        }
        diagnostic
    }
}
