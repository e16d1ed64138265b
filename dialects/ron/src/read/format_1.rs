//! Format 1. It does not say who made a statement or a text, and it repeats each foreign call as a
//! comment after the foreign source.

use koine_core::Story;
use koine_core::story::{ForeignLine, Node, NodeMut, Span};

/// Koine wrote format 1 with its source files, and a position on all that was the author's. Any other
/// was written by hand, and is the author's but for the items that it marks as `library`.
pub fn migrate(mut story: Story) -> Story {
    if let Some(foreign) = &mut story.foreign {
        let is_call =
            |line: &ForeignLine| !line.0.has_position() && line.1.starts_with("'called by ");
        foreign.lines.retain(|line| !is_call(line));
    }
    let mut has_positions = false;
    story.walk(&mut |node, at| {
        has_positions |= matches!(node, Node::Statement(_) | Node::Text(_)) && at.has_position()
    });
    if has_positions && !story.files.is_empty() {
        story.rewrite(&mut mark_as_library);
        return story;
    }
    let routines = story.routines.values_mut().filter(|routine| routine.library);
    let texts = story.texts.values_mut().filter(|passage| passage.library);
    let verbs = story.verbs.values_mut().filter(|verb| verb.library);
    (routines.map(|routine| NodeMut::Block(&mut routine.body)))
        .chain(texts.map(|passage| NodeMut::Text(&mut passage.text)))
        .chain(verbs.flat_map(|verb| verb.hooks.values_mut().map(NodeMut::Block)))
        .for_each(|root| root.rewrite(&mut mark_as_library));
    story
}

fn mark_as_library(mut node: NodeMut<'_>) {
    if let Some(at) = node.span().filter(|at| !at.has_position()) {
        *at = Span::LIBRARY;
    }
}
