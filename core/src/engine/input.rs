//! What the player typed, with enough about it to play it again on an edited story.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::{Expects, Frame, Keypress, Session};

/// A line of input, classified by the prompt that it was typed at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Input {
    /// For the story's parser, or for the session if it begins with `/`.
    Command(EcoString),
    /// A link's number, and the text that it had.
    Link(usize, EcoString),
    /// It means something only to the question that was asked.
    Answer(EcoString),
    /// A key, and what stood on the line that it ended.
    Key(Keypress, EcoString),
    /// So many ticks of the timer in a row, and what stood on the line meanwhile.
    Timer(u32, EcoString),
}

impl Input {
    /// Classifies a line that is typed after this frame.
    pub(crate) fn after(frame: &Frame, line: &str) -> Input {
        let number = line.parse::<usize>().ok();
        let link =
            number.and_then(|number| Some((number, frame.links.get(number.checked_sub(1)?)?)));
        match link {
            Some((number, text)) => Input::Link(number, text.into()),
            None if frame.is_asking() && !is_for_session(frame, line) => Input::Answer(line.into()),
            None => Input::Command(line.into()),
        }
    }

    pub(crate) fn is_answer(&self) -> bool {
        matches!(self, Input::Answer(_))
    }

    /// What a transcript shows for it.
    pub(crate) fn text(&self) -> &str {
        match self {
            Input::Command(text) | Input::Link(_, text) | Input::Answer(text) => text,
            Input::Key(_, typed) => typed,
            Input::Timer(..) => "",
        }
    }

    /// The line that does the same after this frame. A link is looked for by its text.
    pub(crate) fn line_after(&self, frame: &Frame) -> Option<String> {
        let Input::Link(number, text) = self else { return Some(self.text().into()) };
        let same = || (1..).zip(&frame.links).filter(|(_, own)| *own == text).map(|(own, _)| own);
        same().find(|own| own == number).or_else(|| same().next()).map(|own| own.to_string())
    }
}

/// Whether a line that is typed after this frame is one of the commands that begin with `/`.
/// A slash alone may be a key, and a path may be a name.
pub(crate) fn is_for_session(frame: &Frame, line: &str) -> bool {
    line.starts_with('/')
        && match frame.expects {
            Expects::Key => line != "/",
            Expects::Name => Session::is_command(line),
            _ => true,
        }
}
