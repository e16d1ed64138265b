//! A parsed program: a flat list of instructions, its data, its labels and its variables.

use std::sync::Arc;

use indexmap::IndexMap;
use koine_core::story::Span;
use rustc_hash::FxBuildHasher;

use super::functions::Function;
use super::library::Provided;
use super::number::Fixed;

/// An index into [`Program::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

/// An index into [`Program::labels`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabelId(pub usize);

#[derive(Debug, Default)]
pub struct Program {
    /// Begins with the routines that Koine provides.
    pub code: Vec<Instruction>,
    pub data: Vec<DataItem>,
    /// Every label that is defined or mentioned, with its definition.
    pub labels: IndexMap<String, Option<Label>>,
    /// How many of the first labels are Koine's.
    pub provided_labels: usize,
    /// Those that the source defines, in the order of their names.
    pub sorted_labels: Vec<LabelId>,
    /// An array's name ends in `[]`. The viewer's own variables come first.
    pub variables: IndexMap<Arc<str>, Variable, FxBuildHasher>,
    /// Later definitions of a label, which do not count.
    pub repeated_labels: Vec<(LabelId, Span)>,
    /// Lines that nest past the limit.
    pub too_deep: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// No position if Koine provides the routine.
    pub at: Span,
    /// The first instruction after it.
    pub code: usize,
    /// The first data item after it.
    pub data: usize,
}

#[derive(Debug)]
pub struct DataItem {
    /// The position of its first character.
    pub at: Span,
    pub text: Arc<str>,
    pub quoted: bool,
    /// The first instruction after it.
    pub code: usize,
}

#[derive(Debug)]
pub struct Variable {
    pub is_text: bool,
    /// For an array: the key in the memory that holds its dimensions.
    pub shape_key: Option<Arc<str>>,
    /// The dimensions of its first `DIM`, for a use before any has run: a library's start-up code
    /// is never called.
    pub declared: Option<Vec<usize>>,
}

#[derive(Debug)]
pub struct Instruction {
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
    Stop,
    End,
    Provided(Provided),
    /// A statement for sound, the console or drawing.
    Ignored(&'static str),
    /// What could not be parsed, and why. It is a fault only if it runs.
    Invalid(String),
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

impl Program {
    /// A label's definition. `name` is in capitals.
    pub fn label(&self, name: &str) -> Option<Label> {
        *self.labels.get(name)?
    }

    pub fn label_name(&self, id: LabelId) -> &str {
        self.labels.get_index(id.0).map_or("", |(name, _)| name)
    }

    /// The labels that the source defines.
    pub fn own_labels(&self) -> impl Iterator<Item = (&str, Label)> {
        let defined = self.labels.iter().filter_map(|(name, label)| Some((&**name, (*label)?)));
        defined.filter(|(_, label)| label.at.is_some())
    }

    /// The source's labels whose names begin so.
    pub fn labels_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, Label)> {
        let first = self.sorted_labels.partition_point(|&id| self.label_name(id) < prefix);
        let later = self.sorted_labels[first..].iter();
        let later = later.filter_map(|&id| Some((self.label_name(id), self.labels[id.0]?)));
        later.take_while(move |(name, _)| name.starts_with(prefix))
    }

    /// Every label that a target may mean.
    pub fn candidates(&self, target: &Target) -> Vec<Label> {
        match target {
            Target::Label(id) => Vec::from_iter(self.labels[id.0]),
            Target::Computed(_, prefix) => {
                let known = self.labels.iter().map_while(|(name, label)| Some((name, (*label)?)));
                let provided = known.take(self.provided_labels).filter(|(name, label)| {
                    !label.at.is_some() && name.starts_with(prefix.as_str())
                });
                let own = self.labels_from(prefix).map(|(_, label)| label);
                own.chain(provided.map(|(_, label)| label)).collect()
            }
        }
    }

    pub fn variable_name(&self, slot: Slot) -> &str {
        self.variables.get_index(slot.0).map_or("", |(name, _)| name)
    }

    pub fn slot(&mut self, name: &str) -> Slot {
        let known = self.variables.get_index_of(name);
        Slot(known.unwrap_or_else(|| {
            let shape_key = name.ends_with(']').then(|| format!("{name}{SHAPE_SUFFIX}").into());
            let variable = Variable { is_text: name.contains('$'), shape_key, declared: None };
            self.variables.insert_full(name.into(), variable).0
        }))
    }

    pub fn label_id(&mut self, name: &str) -> LabelId {
        let known = self.labels.get_index_of(name);
        LabelId(known.unwrap_or_else(|| self.labels.insert_full(name.to_owned(), None).0))
    }
}

/// Follows an array's name in the key of its dimensions.
pub const SHAPE_SUFFIX: &str = " size";

impl Operation {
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
            Operation::Unless(value, _) | Operation::On(value, ..) => vec![value],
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
