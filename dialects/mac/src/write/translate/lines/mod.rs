//! Prints as whole lines, since MAC ends the line after each message.
//!
//! Where a condition stands within a line, the start and the rest of that line are copied into each
//! of its cases. Where that would take too many messages, the line is broken, between words if it can be.

mod buffer;
mod choices;
mod shape;

use std::collections::VecDeque;

use koine_common::Loss;
use koine_common::passes::Summaries;
use koine_core::story::*;

use self::buffer::{Above, Buffer};
use self::shape::{Edge, Shape, Shapes};

/// How many statements may be copied into each case.
const MOST_STATEMENTS: usize = 40;
/// A routine up to this size is copied if its call stands within a word.
const LARGEST_SPLICED: usize = 200;

struct Joiner<'a> {
    story: &'a Story,
    shapes: Shapes,
    summaries: Summaries,
    recursive: indexmap::IndexSet<RoutineName>,
    /// Where a line is first broken.
    broken: Option<Span>,
}

/// Leaves only prints that end their line. Needs plain texts, and no `Return` or `Attempt`.
pub fn complete(story: &mut Story) -> Option<Loss> {
    let source = story.clone();
    let graph = CallGraph::of(&source);
    let (shapes, summaries, recursive) =
        (Shapes::default(), Summaries::of(&source), graph.recursive());
    let mut joiner = Joiner { story: &source, shapes, summaries, recursive, broken: None };
    let callees_first = graph.components().into_iter().flat_map(|it| it.routines);
    for (name, routine) in callees_first.filter_map(|index| source.routines.get_index(index)) {
        let shape = joiner.shapes.block(&routine.body);
        joiner.shapes.0.insert(name.clone(), shape);
    }
    for (name, routine) in &mut story.routines {
        let opens_reply = [&source.turn.start, &source.turn.respond].contains(&&Some(name.clone()));
        let buffer = Buffer::below(if opens_reply { Above::Gap } else { Above::Text });
        routine.body = joiner.block(std::mem::take(&mut routine.body), buffer).0;
    }
    let message = "MAC ends the line after each message, so a list or a line with many conditions is broken into several, here and perhaps elsewhere";
    joiner.broken.map(|at| Loss::new(message, at))
}

impl Joiner<'_> {
    /// The block with nothing left in the buffer, and what then stands above.
    fn block(&mut self, block: Block, mut buffer: Buffer) -> (Block, Above) {
        let (mut rest, mut out) = (VecDeque::from(block), Block::new());
        while let Some(statement) = rest.pop_front() {
            if let Action::Print(text, ending) = &statement.action {
                buffer.print(text, *ending, &self.story.presentation.format, &mut out);
                continue;
            }
            let shape = self.shapes.statement(&statement);
            match statement.action {
                _ if !shape.outputs => {
                    let node = Node::Statement(&statement);
                    let shown = buffer.variables();
                    if shown.into_iter().any(|name| self.summaries.changes(self.story, node, name))
                    {
                        buffer.flush(&mut out);
                    }
                    out.push(statement);
                }
                Action::If(..) => self.choice(statement, &mut rest, &mut buffer, &mut out),
                Action::Call(ref name, _) if self.is_within_word(name, shape, &buffer, &rest) => {
                    let body = self.story.routines[name].body.iter();
                    body.rev().for_each(|inner| rest.push_front(inner.clone()));
                }
                mut action => {
                    let is_joined =
                        shape.leaves > Edge::Nothing && self.ahead(&rest).1.joins > Edge::Nothing;
                    let is_cut = buffer.is_open() && shape.joins > Edge::Nothing;
                    self.note_break(is_joined || is_cut, statement.at);
                    buffer.flush(&mut out);
                    buffer.above =
                        if shape.leaves > Edge::Nothing { Above::Cut } else { Above::Text };
                    if let Action::While(_, body) = &mut action {
                        *body = self.block(std::mem::take(body), Buffer::default()).0;
                    }
                    out.push(action.at(statement.at));
                }
            }
        }
        buffer.flush(&mut out);
        (out, buffer.above)
    }

    fn note_break(&mut self, is_broken: bool, at: Span) {
        if is_broken {
            self.broken = Some(self.broken.unwrap_or_default().or(at));
        }
    }

    fn is_within_word(
        &self,
        name: &RoutineName,
        shape: Shape,
        buffer: &Buffer,
        rest: &VecDeque<Statement>,
    ) -> bool {
        let is_small =
            self.shapes.0.get(name).is_some_and(|whole| whole.statements <= LARGEST_SPLICED);
        let is_glued = (buffer.is_glued() && shape.joins == Edge::Word)
            || (shape.leaves == Edge::Word && self.ahead(rest).1.joins == Edge::Word);
        is_small && is_glued && !self.recursive.contains(name)
    }

    /// How many statements come before the line has surely ended, as far as is worth looking.
    fn ahead(&self, rest: &VecDeque<Statement>) -> (usize, Shape) {
        let (mut count, mut shape) = (0, Shape::SILENT);
        for (index, statement) in rest.iter().enumerate() {
            let next = self.shapes.statement(statement);
            shape = shape.then(next);
            if next.outputs {
                count = index + 1;
            }
            if shape.ends_line || shape.statements > MOST_STATEMENTS {
                break;
            }
        }
        (count, shape)
    }
}
