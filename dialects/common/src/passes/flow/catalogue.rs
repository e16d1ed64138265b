//! Values as numbers.

use std::mem::{Discriminant, discriminant};

use indexmap::{IndexMap, IndexSet};
use koine_core::story::*;
use rustc_hash::FxBuildHasher;

use super::values::{Code, Values};
use crate::passes::names::Numbering;

/// Places, things, directions and so on.
pub type ValueKind = Discriminant<Value>;

/// Every value of a story that is not a number.
pub(super) struct Catalogue {
    values: IndexSet<Value, FxBuildHasher>,
    pub kinds: IndexMap<ValueKind, Values>,
}

impl Catalogue {
    pub fn of(story: &Story) -> Catalogue {
        let values = IndexSet::from_iter(Numbering::of(story).values().iter().skip(1).cloned());
        let mut kinds: IndexMap<ValueKind, Vec<Code>> = IndexMap::new();
        for (index, value) in values.iter().enumerate() {
            kinds.entry(discriminant(value)).or_default().push(Code::Reference(index));
        }
        let kinds = kinds.into_iter().map(|(kind, codes)| (kind, Values::from_iter(codes)));
        Catalogue { values, kinds: kinds.collect() }
    }

    pub fn code(&self, value: &Value) -> Code {
        match value {
            Value::Number(number) => Code::Number(*number),
            Value::Nothing => Code::NOTHING,
            _ => self.values.get_index_of(value).map_or(Code::NOTHING, Code::Reference),
        }
    }

    pub fn reference(&self, code: Code) -> Option<&Value> {
        match code {
            Code::Reference(index) => self.values.get_index(index),
            Code::Number(_) => None,
        }
    }

    pub fn value(&self, code: Code) -> Value {
        match code {
            Code::Number(number) if number != 0 => Value::Number(number),
            _ => self.reference(code).cloned().unwrap_or_default(),
        }
    }

    pub fn references(&self) -> impl Iterator<Item = &Value> {
        self.values.iter()
    }

    /// All of one kind, such as `Value::Place`.
    pub fn all<Name: From<&'static str>>(&self, kind: fn(Name) -> Value) -> Values {
        self.kinds.get(&discriminant(&kind("".into()))).cloned().unwrap_or_default()
    }
}
