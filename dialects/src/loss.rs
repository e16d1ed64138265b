//! Showing what a conversion loses.

use koine_core::Story;

use crate::{Diagnostic, Loss, Severity};

impl Loss {
    /// The loss as a finding about the story's source. `line` is the source line to quote.
    pub fn diagnostic(&self, severity: Severity, story: &Story, line: Option<&str>) -> Diagnostic {
        let file = story.files.get(self.at.file as usize).map_or("", String::as_str);
        let mut diagnostic = Diagnostic::new(severity, file, &self.message);
        if self.at.is_some() {
            (diagnostic.line, diagnostic.column) = (self.at.line, self.at.column.max(1));
            diagnostic.quote(line.unwrap_or_default());
        }
        diagnostic
    }
}
