//! What the player typed, with enough about it to play it again on an edited story.

use std::sync::Arc;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::frame::Frame;

/// A line of input, by what it was when it was typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Input {
    /// For the story's parser, or for the session if it begins with `/`.
    Command(EcoString),
    /// A link's number, and the text that it had.
    Link(usize, EcoString),
    /// It means something only to the question that was asked.
    Answer(EcoString),
}

impl Input {
    /// The line as it follows this frame.
    pub(super) fn after(frame: &Frame, line: &str) -> Input {
        let number = line.parse::<usize>().ok();
        let link =
            number.and_then(|number| Some((number, frame.links.get(number.checked_sub(1)?)?)));
        match link {
            Some((number, text)) => Input::Link(number, text.into()),
            None if frame.is_asking() && !line.starts_with('/') => Input::Answer(line.into()),
            None => Input::Command(line.into()),
        }
    }

    pub(super) fn is_answer(&self) -> bool {
        matches!(self, Input::Answer(_))
    }

    /// What a transcript shows for it.
    pub(super) fn text(&self) -> &str {
        let (Input::Command(text) | Input::Link(_, text) | Input::Answer(text)) = self;
        text
    }

    /// The line that does the same after this frame. A link is looked for by its text.
    pub(super) fn line_after(&self, frame: &Frame) -> Option<String> {
        let Input::Link(number, text) = self else { return Some(self.text().into()) };
        let same = || (1..).zip(&frame.links).filter(|(_, own)| *own == text).map(|(own, _)| own);
        same().find(|own| own == number).or_else(|| same().next()).map(|own| own.to_string())
    }
}

/// The inputs since the boundary. Copies share them, since a rule may ask without end.
#[derive(Clone, Default)]
pub(super) struct Inputs(Option<Arc<(Inputs, Input)>>);

impl Inputs {
    pub(super) fn push(&mut self, input: Input) {
        *self = Inputs(Some(Arc::new((std::mem::take(self), input))));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn to_vec(&self) -> Vec<Input> {
        let links = std::iter::successors(self.0.as_deref(), |(earlier, _)| earlier.0.as_deref());
        let mut inputs: Vec<_> = links.map(|(_, input)| input.clone()).collect();
        inputs.reverse();
        inputs
    }
}

impl Drop for Inputs {
    /// A long chain would otherwise be dropped by deep recursion.
    fn drop(&mut self) {
        while let Some((mut earlier, _)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}
