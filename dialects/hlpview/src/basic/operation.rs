//! The instructions of a program, and their expressions.

use std::sync::Arc;

use koine_core::story::Span;

use super::error::SyntaxError;
use super::functions::Function;
use super::library::Provided;
use super::number::Fixed;
use super::program::{LabelId, Slot};

#[derive(Debug)]
pub struct Instruction {
    /// The whole statement; for an `IF`, as far as its `THEN`.
    pub at: Span,
    pub operation: Operation,
}

#[derive(Debug)]
pub enum Operation {
    Assign(Cell, Expr),
    /// Goes on at that instruction if the condition is false.
    Unless(Expr, usize),
    /// Goes on at that instruction.
    Skip(usize),
    Jump(Jump, Target),
    On(Expr, Jump, Vec<Target>),
    Return,
    For(Box<Loop>),
    Next(Option<Slot>),
    Dim(Cell),
    Read(Cell),
    Restore(Target),
    Swap(Cell, Cell),
    /// Loads nothing, but says in `RESULT` whether this file is there.
    Load(Expr),
    Clear,
    Stop,
    End,
    Provided(Provided),
    /// A statement for sound, the console or drawing.
    Ignored(&'static str),
    /// What could not be parsed, and why. It is a fault only if it runs.
    Invalid(Box<SyntaxError>),
    /// The same, where it does not even begin like a statement.
    Stray(Box<SyntaxError>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Goto,
    Gosub,
}

#[derive(Debug)]
pub enum Target {
    Label(LabelId),
    /// The label's name, and how it is known to begin.
    Computed(Expr, String),
    /// Left out of the list of an `ON`.
    Gap,
}

#[derive(Debug)]
pub struct Loop {
    pub counter: Slot,
    pub from: Expr,
    pub to: Expr,
    pub step: Expr,
    /// The instruction after its `NEXT`.
    pub exit: Option<usize>,
}

/// A variable, or an element of an array.
#[derive(Debug)]
pub struct Cell {
    pub slot: Slot,
    pub subscripts: Vec<Expr>,
}

/// Only brackets deepen the tree, so their limit bounds every recursion over it.
#[derive(Debug)]
pub enum Expr {
    Number(Fixed),
    Text(Arc<str>),
    Cell(Cell),
    Call(Function, Vec<Expr>),
    /// The operators are in the order that they apply.
    Unary(Vec<Unary>, Box<Expr>),
    /// Operators of one precedence, from left to right.
    Chain(Box<Expr>, Vec<(Binary, Expr)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    IsZero,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    And,
    Or,
    Xor,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Plus,
    Minus,
    Times,
    Over,
    Remainder,
}

impl Operation {
    /// Whether it is a `GOSUB` to this label.
    pub fn calls(&self, label: LabelId) -> bool {
        matches!(self, Operation::Jump(Jump::Gosub, Target::Label(id)) if *id == label)
    }

    /// Whether it always fails.
    pub fn is_faulty(&self) -> bool {
        matches!(self, Operation::Invalid(_) | Operation::Stray(_))
    }

    /// Where it jumps or restores to.
    pub fn targets(&self) -> &[Target] {
        match self {
            Operation::Jump(_, target) | Operation::Restore(target) => std::slice::from_ref(target),
            Operation::On(_, _, targets) => targets,
            _ => &[],
        }
    }

    /// Every expression in it, at any depth, except those in its targets.
    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        let outermost: Vec<&Expr> = match self {
            Operation::Assign(cell, value) => cell.subscripts.iter().chain([value]).collect(),
            Operation::Unless(value, _) | Operation::On(value, ..) | Operation::Load(value) => {
                vec![value]
            }
            Operation::For(rounds) => vec![&rounds.from, &rounds.to, &rounds.step],
            Operation::Dim(cell) | Operation::Read(cell) => cell.subscripts.iter().collect(),
            Operation::Swap(a, b) => a.subscripts.iter().chain(&b.subscripts).collect(),
            _ => Vec::new(),
        };
        outermost.into_iter().for_each(|expr| expr.visit(visit));
    }
}

impl Expr {
    /// How this string is known to begin.
    pub fn prefix(&self) -> &str {
        match self {
            Expr::Text(text) => text,
            Expr::Chain(first, rest) if rest.iter().all(|(by, _)| *by == Binary::Plus) => {
                first.prefix()
            }
            _ => "",
        }
    }

    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        match self {
            Expr::Number(_) | Expr::Text(_) => {}
            Expr::Cell(Cell { subscripts: inner, .. }) | Expr::Call(_, inner) => {
                inner.iter().for_each(|expr| expr.visit(visit));
            }
            Expr::Unary(_, inner) => inner.visit(visit),
            Expr::Chain(first, rest) => {
                first.visit(visit);
                rest.iter().for_each(|(_, expr)| expr.visit(visit));
            }
        }
    }
}
