//! A story in another language's own terms.

use indexmap::IndexSet;
use koine_common::{Commentary, Loss, Writer, Written};
use koine_core::Story;
use koine_core::story::Span;

use crate::{dialect, writers};

/// Writes the author's part of a story on top of the target's own library.
///
/// The comments come from reading the story with [`Options::comments`](crate::Options::comments).
pub fn port(story: &Story, commentary: &Commentary, target: &dyn Writer) -> Result<Written, Loss> {
    let refuse = |message: String| Loss::new(message, Span::default());
    let name = target.name();
    let porter = target.porter().ok_or_else(|| {
        let others = writers().filter(|it| it.porter().is_some()).map(|it| it.name());
        let others = Vec::from_iter(others).join(", ");
        refuse(format!("{name} has no library to port to; these have one: {others}"))
    })?;
    let story = &*story.unfurnished();
    if let Some(written) = porter.annotate(story, commentary) {
        return written;
    }
    if story.start.is_none() {
        return Err(refuse("the story has no place to begin in".into()));
    }
    let reader = dialect(&story.library.name).and_then(|source| source.reader());
    let mut draft = reader.and_then(|reader| reader.draft(story)).ok_or_else(|| {
        refuse("only a game with a parser has places, things and verbs to port".into())
    })?;
    draft.complete(commentary);
    let mut written = porter.port(draft)?;
    written.losses = IndexSet::<Loss>::from_iter(written.losses).into_iter().collect();
    Ok(written)
}
