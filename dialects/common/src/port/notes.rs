//! The author's comments, each with the declaration or rule that it is about.

use std::collections::{BTreeMap, BTreeSet};

use koine_core::story::*;

use crate::Commentary;

/// A file and a line.
type Line = (u32, u32);

/// The comments of one declaration or rule.
#[derive(Clone, Debug, Default)]
pub struct Note {
    /// The lines above it.
    pub above: Vec<String>,
    /// What stood at the ends of its lines.
    pub beside: Vec<String>,
}

/// The comments that are still to be written.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// The comment that the story begins with.
    pub preface: Vec<String>,
    by_line: BTreeMap<Line, Note>,
}

impl Notes {
    /// Only a comment to begin with.
    pub fn with_preface<'a>(lines: impl Iterator<Item = &'a str>) -> Notes {
        Notes { preface: lines.map(String::from).collect(), ..Notes::default() }
    }

    /// A comment on a line of its own is about what follows, and any other about what it follows.
    pub fn attach(story: &Story, darkness: Option<&Text>, commentary: &Commentary) -> Notes {
        let anchors = anchors(story, darkness);
        let mut notes = Notes::default();
        let mut next_of_preface = commentary.comments.first().map(|it| (it.at.file, it.at.line));
        next_of_preface.take_if(|first| anchors.first().is_some_and(|anchor| anchor < first));
        for comment in &commentary.comments {
            let line = (comment.at.file, comment.at.line);
            if next_of_preface == Some(line) && !comment.is_trailing {
                notes.preface.push(comment.text.clone());
                next_of_preface = Some((line.0, line.1 + 1));
                continue;
            }
            let earlier = anchors.range(..=line).next_back().filter(|_| comment.is_trailing);
            let anchor = earlier.or_else(|| anchors.range(line..).next());
            let note = notes.by_line.entry(anchor.copied().unwrap_or(line)).or_default();
            match earlier {
                Some(_) if note.beside.contains(&comment.text) => {}
                Some(_) => note.beside.push(comment.text.clone()),
                None => note.above.push(comment.text.clone()),
            }
        }
        notes
    }

    /// The comments of what stands here. Each is given out once.
    pub fn take(&mut self, at: Span) -> Note {
        self.by_line.remove(&(at.file, at.line)).unwrap_or_default()
    }

    /// Whether a comment is still to be written above what stands here.
    pub fn has_above(&self, at: Span) -> bool {
        self.by_line.get(&(at.file, at.line)).is_some_and(|note| !note.above.is_empty())
    }

    /// The comments that nothing has taken.
    pub fn rest(&mut self) -> Vec<String> {
        let notes = std::mem::take(&mut self.by_line).into_values();
        notes.flat_map(|note| note.above.into_iter().chain(note.beside)).collect()
    }
}

fn anchors(story: &Story, darkness: Option<&Text>) -> BTreeSet<Line> {
    let mut spans = Vec::from_iter(darkness.map(|text| text.at));
    story.walk(&mut |node, at| spans.extend(matches!(node, Node::Statement(_)).then_some(at)));
    spans.extend(story.texts.values().map(|passage| passage.text.at));
    spans.extend(story.places.values().map(|place| place.at));
    spans.extend(story.things.values().map(|thing| thing.at));
    spans.extend(story.variables.values().map(|variable| variable.at));
    spans.extend(story.verbs.values().map(|verb| verb.at));
    spans.extend(story.routines.values().map(|routine| routine.at));
    spans.into_iter().filter(|at| at.has_position()).map(|at| (at.file, at.line)).collect()
}
