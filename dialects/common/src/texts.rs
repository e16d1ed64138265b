//! Texts that are given apart from any story, as `koine render` takes them.

use std::ops::ControlFlow;

use koine_core::Story;
use koine_core::story::{Part, TextName};

use crate::{Charset, Diagnostic};

/// Takes each stretch of a text with what is wrong in it, and says whether to go on.
pub type TextSink<'a> = dyn FnMut(Vec<Part>, Vec<Diagnostic>) -> ControlFlow<()> + 'a;

/// Why a `NAME=VALUE` pair cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum SetError {
    #[error("there is no `{name}`{}", near.as_ref().map_or(String::new(), |near| format!("; did you mean `{near}`?")))]
    Unknown { name: String, near: Option<String> },
    #[error("`{name}` is {kind}, not a variable")]
    NoVariable { name: String, kind: &'static str },
    #[error("`{name}` needs {needed}, and `{value}` is none")]
    Unfit { name: String, needed: String, value: String },
    #[error("`OBJECT.Zust=STATE` needs an object and a state")]
    NoState,
    #[error("{message}; {hint}")]
    BadText { message: String, hint: String },
}

/// Why a selection means no numbered text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum NoBlock {
    #[error("the story has no blocks of texts")]
    AtAll,
    #[error("there is no {} {selection}; the blocks are {}", if selection.contains(':') { "text" } else { "block" }, blocks.join(", "))]
    Selected { selection: String, blocks: Vec<String> },
}

/// A dialect's text commands, which can be used on a story from any dialect.
pub trait TextLanguage: Sync {
    /// The character set of a text that is not Unicode.
    fn charset(&self) -> Charset;

    /// The story, or an empty one, with all that any text may need and with these `NAME` and
    /// `VALUE` pairs as first values.
    fn prepare(&self, story: Option<Story>, values: &[(String, String)])
    -> Result<Story, SetError>;

    /// The numbered texts that a selection such as `3` or `3:1` means, or all. There is at least one.
    fn blocks(&self, story: &Story, selection: Option<&str>) -> Result<Vec<TextName>, NoBlock>;

    /// Reads one text, which may be cut into pieces anywhere. `source` names it in diagnostics.
    fn read(
        &self,
        story: &Story,
        source: &str,
        pieces: &mut dyn Iterator<Item = String>,
        sink: &mut TextSink<'_>,
    );
}
