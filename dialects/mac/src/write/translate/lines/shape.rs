//! What statements do to the line that is being printed.

use std::collections::HashMap;

use koine_core::story::*;
use koine_formatter::Control;

/// The most that printing can leave unfinished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    #[default]
    Nothing,
    /// A line, after a space.
    Line,
    /// A word.
    Word,
}

/// A summary of all the paths through some statements.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Whether some path prints, or ends the line.
    pub outputs: bool,
    /// Whether some path gets through without that.
    pub passes: bool,
    /// What the first output can continue: an unfinished line, or even an unfinished word.
    pub joins: Edge,
    /// What the last output can leave unfinished.
    pub leaves: Edge,
    /// Whether every path ends the line.
    pub ends_line: bool,
    /// How many different things it can print.
    pub ways: usize,
    pub statements: usize,
    pub bytes: usize,
}

impl Shape {
    pub const SILENT: Shape = Shape {
        outputs: false,
        passes: true,
        joins: Edge::Nothing,
        leaves: Edge::Nothing,
        ends_line: false,
        ways: 1,
        statements: 0,
        bytes: 0,
    };
    const BREAK: Shape = Shape { outputs: true, passes: false, ends_line: true, ..Shape::SILENT };

    fn text(joins: Edge, leaves: Edge, bytes: usize) -> Shape {
        Shape { outputs: true, passes: false, joins, leaves, bytes, ..Shape::SILENT }
    }

    pub fn then(self, next: Shape) -> Shape {
        Shape {
            outputs: self.outputs || next.outputs,
            passes: self.passes && next.passes,
            joins: if self.passes { self.joins.max(next.joins) } else { self.joins },
            leaves: if next.passes { self.leaves.max(next.leaves) } else { next.leaves },
            ends_line: self.ends_line || next.ends_line,
            ways: self.ways.saturating_mul(next.ways),
            statements: self.statements.saturating_add(next.statements),
            bytes: self.bytes.saturating_add(next.bytes),
        }
    }

    pub fn or(self, other: Shape) -> Shape {
        let outputs = self.outputs || other.outputs;
        Shape {
            passes: self.passes || other.passes,
            joins: self.joins.max(other.joins),
            leaves: self.leaves.max(other.leaves),
            ends_line: self.ends_line && other.ends_line,
            ways: if outputs { self.ways.saturating_add(other.ways) } else { 1 },
            ..self.then(other)
        }
    }
}

pub fn is_break(part: &Part) -> bool {
    matches!(part, Part::Control(Control::Line | Control::Close | Control::Paragraph))
}

/// The shapes of the routines that are known so far.
#[derive(Default)]
pub struct Shapes(pub HashMap<RoutineName, Shape>);

impl Shapes {
    pub fn block(&self, block: &Block) -> Shape {
        block.iter().fold(Shape::SILENT, |shape, statement| shape.then(self.statement(statement)))
    }

    pub fn statement(&self, statement: &Statement) -> Shape {
        let shape = match &statement.action {
            Action::Print(text, ending) => print(text, *ending),
            Action::If(_, then, otherwise) => self.block(then).or(self.block(otherwise)),
            Action::While(_, body) => self.block(body).or(Shape::SILENT),
            // Only a routine that calls itself is not known yet.
            Action::Call(name, _) => Shape {
                ways: 1,
                statements: 0,
                bytes: 0,
                ..self.0.get(name).copied().unwrap_or(Shape::BREAK)
            },
            action if action.does(ends_line) => Shape::BREAK,
            _ => Shape::SILENT,
        };
        Shape { statements: shape.statements.saturating_add(1), ..shape }
    }
}

fn ends_line(effect: Effect<'_>) -> bool {
    matches!(effect, Effect::Prints | Effect::Asks | Effect::Jumps(_) | Effect::Unknown)
}

fn print(text: &Text, ending: Ending) -> Shape {
    let edge = |letter: Option<char>| {
        if letter.is_some_and(char::is_whitespace) { Edge::Line } else { Edge::Word }
    };
    let space = Shape::text(Edge::Line, Edge::Line, 1);
    let shapes = text.parts.iter().map(|part| match part {
        Part::Plain(text) if text.is_empty() => Shape::SILENT,
        Part::Plain(text) => {
            Shape::text(edge(text.chars().next()), edge(text.chars().next_back()), text.len())
        }
        Part::Picture(_) => Shape { outputs: true, ..Shape::SILENT },
        // It would leave an empty line if the one before had been ended already.
        Part::Control(Control::Line) => Shape { joins: Edge::Line, ..Shape::BREAK },
        Part::Control(Control::Close | Control::Paragraph) => Shape::BREAK,
        Part::Control(Control::Bold(_) | Control::Colour(_) | Control::RightIndent(_)) => {
            Shape::SILENT
        }
        Part::Control(Control::Glue) | Part::Number(..) => Shape::text(Edge::Word, Edge::Word, 1),
        _ => space,
    });
    shapes.fold(Shape::SILENT, Shape::then).then(match ending {
        Ending::None => Shape::SILENT,
        Ending::Space => space,
        Ending::Line => Shape::BREAK,
    })
}
