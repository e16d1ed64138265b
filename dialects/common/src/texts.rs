//! Texts that are given apart from any story, as `koine render` takes them.

use std::io::{self, Read};
use std::ops::ControlFlow;

use koine_core::story::{Part, TextName};
use koine_core::{Story, limits};

use crate::charset::{Decoded, Misfit};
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

impl Charset {
    /// As [`decode`](Charset::decode), piece by piece, for input of any length.
    pub fn pieces(self, mut input: impl Read) -> impl Iterator<Item = io::Result<String>> {
        const PIECE: usize = 64 << 10;
        let (mut bytes, mut lines) = (Vec::new(), 0);
        let mut next = move || {
            let mut is_last = input.by_ref().take(PIECE as u64).read_to_end(&mut bytes)? < PIECE;
            if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
                // Only the first piece of UTF-16 has the mark, so it must be the only one.
                let most = limits::FILE_BYTES;
                is_last = input.by_ref().take(most as u64).read_to_end(&mut bytes)? < most;
                if !is_last {
                    return Err(io::Error::other(
                        "UTF-16 is limited to 64 MiB; convert it to UTF-8",
                    ));
                }
            }
            let after_ascii = bytes.iter().rposition(|&byte| byte.is_ascii() && byte != b'\r');
            let at_character = || bytes.iter().rposition(|byte| !(0x80..0xc0).contains(byte));
            let cut = after_ascii.map(|at| at + 1).or_else(at_character);
            let cut = cut.filter(|&cut| cut > 0 && !is_last).unwrap_or(bytes.len());
            let Decoded { text, misfit, .. } = self.read(&bytes[..cut]);
            if let Some(Misfit { line, cause, hint, .. }) = misfit {
                let line = lines + line as usize;
                return Err(io::Error::other(format!("line {line}: {cause}; {hint}")));
            }
            lines += text.bytes().filter(|&byte| byte == b'\n').count();
            bytes.drain(..cut);
            Ok((cut > 0).then_some(text))
        };
        std::iter::from_fn(move || next().transpose())
    }
}
