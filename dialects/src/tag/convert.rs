//! Gives a story with another library the shapes that TAG can say.

use koine_core::Story;
use koine_core::story::Span;

use crate::Loss;

pub(super) fn convert(_: &Story) -> Result<(Story, Vec<Loss>), Loss> {
    Err(Loss::new("only stories with TAG's library can be written as TAG", Span::default()))
}
