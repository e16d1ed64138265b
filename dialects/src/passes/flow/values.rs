//! Sets of values.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;
use koine_core::story::*;

use crate::passes::names::Numbering;

/// Past this many, a set of numbers is any number.
const MOST_NUMBERS: usize = 16;

/// A [`Value`] that is cheap to copy and compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Code {
    Number(i32),
    Reference(usize),
}

impl Code {
    pub const NOTHING: Code = Code::Number(0);

    pub fn number(self) -> Option<i32> {
        match self {
            Code::Number(number) => Some(number),
            Code::Reference(_) => None,
        }
    }
}

/// Every value of a story that is not a number.
pub(super) struct Catalogue(IndexSet<Value>);

impl Catalogue {
    pub fn of(story: &Story) -> Catalogue {
        Catalogue(Numbering::of(story).values().iter().skip(1).cloned().collect())
    }

    pub fn code(&self, value: &Value) -> Code {
        match value {
            Value::Number(number) => Code::Number(*number),
            _ => self.0.get_index_of(value).map_or(Code::NOTHING, Code::Reference),
        }
    }

    pub fn reference(&self, code: Code) -> Option<&Value> {
        match code {
            Code::Reference(index) => self.0.get_index(index),
            Code::Number(_) => None,
        }
    }

    pub fn value(&self, code: Code) -> Value {
        match code {
            Code::Number(number) if number != 0 => Value::Number(number),
            _ => self.reference(code).cloned().unwrap_or_default(),
        }
    }

    pub fn select(&self, test: impl Fn(&Value) -> bool) -> Values {
        let chosen = self.0.iter().enumerate().filter(|(_, value)| test(value));
        chosen.map(|(index, _)| Code::Reference(index)).collect()
    }
}

/// The values that something can have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Values {
    codes: Rc<BTreeSet<Code>>,
    /// Whether it can also be any number.
    pub any_number: bool,
}

impl FromIterator<Code> for Values {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        Values { codes: Rc::new(codes.into_iter().collect()), any_number: false }
    }
}

impl Values {
    pub fn one(code: Code) -> Values {
        Values::from_iter([code])
    }

    pub fn numbers() -> Values {
        Values { any_number: true, ..Values::one(Code::NOTHING) }
    }

    pub fn truths() -> Values {
        Values::from_iter([Code::Number(0), Code::Number(1)])
    }

    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.codes.iter().copied()
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.codes.is_empty() && !self.any_number
    }

    pub fn only(&self) -> Option<Code> {
        self.codes.first().copied().filter(|_| self.codes.len() == 1 && !self.any_number)
    }

    pub fn allows(&self, code: Code) -> bool {
        (self.any_number && code.number().is_some()) || self.codes.contains(&code)
    }

    pub fn meets(&self, other: &Values) -> bool {
        let (few, many) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        few.codes().any(|code| many.allows(code))
            || (few.any_number && many.codes().next().is_some_and(|code| few.allows(code)))
    }

    /// The lowest and the highest, if all are known numbers.
    pub fn bounds(&self) -> Option<(i32, i32)> {
        let bounds = (self.codes.first()?.number()?, self.codes.last()?.number()?);
        Some(bounds).filter(|_| !self.any_number)
    }

    /// Adds the other's values, and says whether any was new.
    pub fn add(&mut self, other: &Values) -> bool {
        let known =
            Rc::ptr_eq(&self.codes, &other.codes) || other.codes().all(|code| self.allows(code));
        if known && (self.any_number || !other.any_number) {
            return false;
        }
        if self.is_empty() {
            *self = other.clone();
            return true;
        }
        let codes = Rc::make_mut(&mut self.codes);
        codes.extend(other.codes());
        self.any_number |= other.any_number
            || codes.iter().nth(MOST_NUMBERS).is_some_and(|code| code.number().is_some());
        if self.any_number {
            codes.retain(|code| code.number().is_none());
            codes.insert(Code::NOTHING);
        }
        true
    }

    pub fn with(mut self, other: &Values) -> Values {
        self.add(other);
        self
    }
}
