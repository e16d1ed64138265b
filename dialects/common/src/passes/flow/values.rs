//! Sets of values.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexSet;
use koine_core::story::*;
use rustc_hash::FxBuildHasher;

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

    /// Its place on one line, with the references after all numbers.
    fn rank(self) -> i64 {
        match self {
            Code::Number(number) => number.into(),
            Code::Reference(index) => FIRST_REFERENCE + index as i64,
        }
    }

    fn of_rank(rank: i64) -> Code {
        rank.try_into()
            .map_or_else(|_| Code::Reference((rank - FIRST_REFERENCE) as usize), Code::Number)
    }
}

const FIRST_REFERENCE: i64 = 1 << 32;

/// Every value of a story that is not a number.
pub(super) struct Catalogue(IndexSet<Value, FxBuildHasher>);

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

    pub fn references(&self) -> impl Iterator<Item = &Value> {
        self.0.iter()
    }

    pub fn select(&self, test: impl Fn(&Value) -> bool) -> Values {
        let chosen = self.0.iter().enumerate().filter(|(_, value)| test(value));
        chosen.map(|(index, _)| Code::Reference(index)).collect()
    }
}

/// The values that something can have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Values {
    /// Runs of ranks, in order and apart. All places are one run, so large stories have small sets.
    runs: Rc<[Range<i64>]>,
    /// Whether it can also be any number.
    pub any_number: bool,
}

fn merged(runs: impl Iterator<Item = Range<i64>>) -> Rc<[Range<i64>]> {
    let mut runs = Vec::from_iter(runs);
    runs.sort_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let touches = next.start <= run.end;
        run.end = if touches { run.end.max(next.end) } else { run.end };
        touches
    });
    runs.into()
}

impl FromIterator<Code> for Values {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        let runs = merged(codes.into_iter().map(|code| code.rank()..code.rank() + 1));
        Values { runs, any_number: false }
    }
}

impl FromIterator<Values> for Values {
    fn from_iter<I: IntoIterator<Item = Values>>(sets: I) -> Self {
        let (mut runs, mut any_number) = (Vec::new(), false);
        for set in sets {
            runs.extend_from_slice(&set.runs);
            any_number |= set.any_number;
        }
        Values { runs: merged(runs.into_iter()), any_number }.widened()
    }
}

impl Values {
    pub fn one(code: Code) -> Values {
        let run = code.rank()..code.rank() + 1;
        Values { runs: Rc::new([run]), any_number: false }
    }

    pub fn numbers() -> Values {
        Values { any_number: true, ..Values::one(Code::NOTHING) }
    }

    pub fn truths() -> Values {
        Values::from_iter([Code::Number(0), Code::Number(1)])
    }

    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.runs.iter().cloned().flatten().map(Code::of_rank)
    }

    pub fn len(&self) -> usize {
        self.runs.iter().map(|run| (run.end - run.start) as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty() && !self.any_number
    }

    pub fn only(&self) -> Option<Code> {
        match &self.runs[..] {
            [run] if run.end == run.start + 1 && !self.any_number => Some(Code::of_rank(run.start)),
            _ => None,
        }
    }

    /// The first run that ends after this rank.
    fn run_from(&self, rank: i64) -> Option<&Range<i64>> {
        self.runs.get(self.runs.partition_point(|run| run.end <= rank))
    }

    fn covers(&self, wanted: &Range<i64>) -> bool {
        (self.any_number && wanted.start < FIRST_REFERENCE)
            || self
                .run_from(wanted.start)
                .is_some_and(|run| run.start <= wanted.start && wanted.end <= run.end)
    }

    pub fn allows(&self, code: Code) -> bool {
        self.covers(&(code.rank()..code.rank() + 1))
    }

    fn has_number(&self) -> bool {
        self.runs.first().is_some_and(|run| run.start < FIRST_REFERENCE)
    }

    pub fn meets(&self, other: &Values) -> bool {
        let (few, many) =
            if self.runs.len() <= other.runs.len() { (self, other) } else { (other, self) };
        few.runs.iter().any(|run| many.run_from(run.start).is_some_and(|it| it.start < run.end))
            || (self.any_number && other.has_number())
            || (other.any_number && self.has_number())
    }

    /// The lowest and the highest, if all are known numbers.
    pub fn bounds(&self) -> Option<(i32, i32)> {
        let (lowest, highest) = (self.runs.first()?.start, self.runs.last()?.end - 1);
        Some((lowest.try_into().ok()?, highest.try_into().ok()?)).filter(|_| !self.any_number)
    }

    /// Adds the other's values, and says whether any was new.
    pub fn add(&mut self, other: &Values) -> bool {
        let known =
            Rc::ptr_eq(&self.runs, &other.runs) || other.runs.iter().all(|run| self.covers(run));
        if known && (self.any_number || !other.any_number) {
            return false;
        }
        *self = if self.is_empty() {
            other.clone()
        } else {
            Values::from_iter([self.clone(), other.clone()])
        };
        true
    }

    pub fn with(mut self, other: &Values) -> Values {
        self.add(other);
        self
    }

    /// Takes too many numbers for any number, so that a counter settles.
    fn widened(self) -> Values {
        let has_many = self.codes().nth(MOST_NUMBERS).is_some_and(|code| code.number().is_some());
        if !self.any_number && !has_many {
            return self;
        }
        let references = self.runs.iter().filter(|run| run.start >= FIRST_REFERENCE).cloned();
        Values { runs: merged(references.chain(std::iter::once(0..1))), any_number: true }
    }
}
