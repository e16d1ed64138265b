//! A parsed program: a flat list of instructions, its data, its labels and its variables.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use koine_core::story::Span;
use koine_core::{Datum, Fault};
use rustc_hash::FxBuildHasher;

use super::names;
pub use super::operation::*;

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
    /// The first instruction of the main program.
    pub main: Option<usize>,
    /// The source's own definitions of the libraries' set-up routines, by their turn to run.
    pub library_set_ups: BTreeMap<usize, Label>,
    /// What went wrong in those.
    pub library_faults: Vec<Fault>,
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// [`Span::LIBRARY`] if Koine provides the routine.
    pub at: Span,
    /// The first instruction after it.
    pub code: usize,
    /// The first data item after it.
    pub data: usize,
}

#[derive(Debug)]
pub struct DataItem {
    /// The range of its text, without the quotes.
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
    /// The dimensions of its first `DIM`, for a use before any has run: that may be in drawing
    /// code, which is never called.
    pub declared: Option<Vec<usize>>,
    /// What it holds when a game begins.
    pub first: Contents,
}

#[derive(Clone, Debug)]
pub struct Contents {
    pub datum: Datum,
    /// An array's dimensions, if it has been given any.
    pub shape: Option<Arc<Vec<i32>>>,
}

/// Zero, the empty string or an array of them, whichever fits the name.
pub fn blank(name: &str) -> Datum {
    match (name.ends_with(']'), name.contains('$')) {
        (false, false) => Datum::Number(0),
        (false, true) => Datum::Text(Arc::default()),
        (true, false) => Datum::Numbers(Arc::default()),
        (true, true) => Datum::Texts(Arc::default()),
    }
}

impl Program {
    /// A label's definition. `name` is in capitals.
    pub fn label(&self, name: &str) -> Option<Label> {
        *self.labels.get(name)?
    }

    pub fn label_name(&self, id: LabelId) -> &str {
        self.labels.get_index(id.0).map_or("", |(name, _)| name)
    }

    /// Whether the operation is a `GOSUB` to the label of this name.
    pub fn is_call(&self, operation: &Operation, name: &str) -> bool {
        self.labels.get_index_of(name).is_some_and(|index| operation.calls(LabelId(index)))
    }

    /// The labels that the source defines.
    pub fn own_labels(&self) -> impl Iterator<Item = (&str, Label)> {
        let defined = self.labels.iter().filter_map(|(name, label)| Some((&**name, (*label)?)));
        defined.filter(|(_, label)| label.at.is_authors())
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
            Target::Gap => Vec::new(),
            Target::Computed(_, prefix) => {
                let known = self.labels.iter().map_while(|(name, label)| Some((name, (*label)?)));
                let provided = known.take(self.provided_labels).filter(|(name, label)| {
                    !label.at.is_authors() && name.starts_with(prefix.as_str())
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
            let first = names::preset(name).unwrap_or(Contents { datum: blank(name), shape: None });
            let variable =
                Variable { is_text: name.contains('$'), shape_key, declared: None, first };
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
