//! The variables of one call. Each is fetched from the memory when it is first used.

use std::mem::discriminant;
use std::sync::Arc;

use koine_core::{Datum, Fault, Host, Memory};

use super::library::{self, HLP_FLAG, RR, STACK};
use super::number::Fixed;
use super::program::{Contents, Program, SHAPE_SUFFIX, Slot, Variable, blank};
use super::value::{Value, fault};

pub const MOST_ELEMENTS: usize = 1_000_000;
const MOST_BYTES: usize = 16 << 20;
/// The memory's size is checked against its limits each time this many bytes have been stored.
const WEIGHING_INTERVAL: usize = 256 << 10;
/// The length of an array that has no `DIM`.
const IMPLICIT_LENGTH: usize = 10;

/// The call's working copy of a variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub slot: usize,
    /// An array leaves out the empty elements at its end.
    pub datum: Datum,
    /// An array's dimensions, once a `DIM` has run.
    pub shape: Option<Arc<Vec<i32>>>,
    pub changed: bool,
}

impl Binding {
    /// Drops the empty elements at an array's end.
    pub fn trim(&mut self) {
        fn trim<T: Clone + Default + PartialEq>(all: &mut Arc<Vec<T>>) {
            let empty = T::default();
            let length = all.iter().rposition(|element| *element != empty).map_or(0, |i| i + 1);
            if length < all.len() {
                Arc::make_mut(all).truncate(length);
            }
        }
        match &mut self.datum {
            Datum::Numbers(all) => trim(all),
            Datum::Texts(all) => trim(all),
            Datum::Number(_) | Datum::Text(_) => {}
        }
    }
}

pub struct Store<'a> {
    program: &'a Program,
    pub host: &'a mut dyn Host,
    /// For each slot, one more than its index in `bindings`, or 0.
    indexes: Vec<u32>,
    pub bindings: Vec<Binding>,
    unweighed: usize,
}

impl<'a> Store<'a> {
    pub fn new(program: &'a Program, host: &'a mut dyn Host) -> Self {
        let indexes = vec![0; program.variables.len()];
        Store { program, host, indexes, bindings: Vec::with_capacity(64), unweighed: 0 }
    }

    pub fn is_used(&self, slot: Slot) -> bool {
        self.indexes[slot.0] > 0
    }

    #[inline(always)]
    pub fn binding(&mut self, slot: Slot) -> &mut Binding {
        if !self.is_used(slot) {
            self.first_use(slot);
        }
        &mut self.bindings[self.indexes[slot.0] as usize - 1]
    }

    #[cold]
    fn first_use(&mut self, slot: Slot) {
        self.bindings.push(fetch(self.program, slot, self.host.memory()));
        self.indexes[slot.0] = self.bindings.len() as u32;
    }

    /// The element that these subscripts name, counted along the rows.
    pub fn index(&mut self, slot: Slot, subscripts: &[usize]) -> Result<usize, Fault> {
        self.find(slot, subscripts).ok_or_else(|| {
            let name = self.program.variable_name(slot).trim_end_matches("[]");
            fault(format!("subscript out of range: there is no {name}{subscripts:?}"))
        })
    }

    /// As [`index`](Self::index), without the message.
    #[inline]
    pub fn find(&mut self, slot: Slot, subscripts: &[usize]) -> Option<usize> {
        let program = self.program;
        let shape = self.binding(slot).shape.as_deref();
        let declared = || program.variables[slot.0].declared.as_deref();
        let length = |dimension: usize| match shape {
            _ if [STACK, RR, HLP_FLAG].contains(&slot) => (dimension == 0).then_some(MOST_ELEMENTS),
            Some(shape) => shape.get(dimension).map(|&n| n.try_into().unwrap_or(0)),
            None => match declared() {
                Some(declared) => declared.get(dimension).copied(),
                None => (dimension < subscripts.len()).then_some(IMPLICIT_LENGTH),
            },
        };
        let mut dimensions = subscripts.iter().enumerate();
        let index = dimensions.try_fold(0_usize, |index, (dimension, &subscript)| {
            let length = length(dimension).filter(|&length| subscript < length)?;
            index.checked_mul(length)?.checked_add(subscript)
        });
        let fits = |&index: &usize| index < MOST_ELEMENTS && length(subscripts.len()).is_none();
        index.filter(fits)
    }

    /// A variable that is no array ignores the index, here and below.
    pub fn get(&mut self, slot: Slot, index: usize) -> Value {
        match &self.binding(slot).datum {
            Datum::Number(number) => Fixed(*number).into(),
            Datum::Text(text) => Value::Text(text.clone()),
            Datum::Numbers(all) => Fixed(all.get(index).copied().unwrap_or(0)).into(),
            Datum::Texts(all) => Value::Text(all.get(index).cloned().unwrap_or_default()),
        }
    }

    pub fn set(&mut self, slot: Slot, index: usize, value: Value) -> Result<(), Fault> {
        fn put<T: Clone + Default>(all: &mut Arc<Vec<T>>, index: usize, element: T) -> usize {
            let grown = (index + 1).saturating_sub(all.len());
            let copied = if Arc::strong_count(all) > 1 { all.len() } else { 0 };
            let all = Arc::make_mut(all);
            all.resize(all.len() + grown, T::default());
            all[index] = element;
            (grown + copied) * size_of::<T>()
        }
        if index >= MOST_ELEMENTS {
            return Err(too_many_elements());
        }
        let binding = self.binding(slot);
        binding.changed = true;
        let mut bytes = value.bytes();
        match &mut binding.datum {
            Datum::Number(number) => *number = value.number()?.0,
            Datum::Text(text) => *text = value.text()?.clone(),
            Datum::Numbers(all) => bytes += put(all, index, value.number()?.0),
            Datum::Texts(all) => bytes += put(all, index, value.text()?.clone()),
        }
        self.unweighed += bytes;
        if self.unweighed > WEIGHING_INTERVAL { self.weigh() } else { Ok(()) }
    }

    /// Empties an array and gives it these dimensions.
    pub fn dim(&mut self, slot: Slot, lengths: &[usize]) -> Result<(), Fault> {
        if library::is_register(slot) {
            return Ok(());
        }
        let datum = blank(self.program.variable_name(slot));
        let shape = Some(Arc::new(lengths.iter().map(|&length| length as i32).collect()));
        *self.binding(slot) = Binding { slot: slot.0, datum, shape, changed: true };
        self.weigh()
    }

    /// Checks the limits on the memory as a whole.
    fn weigh(&mut self) -> Result<(), Fault> {
        let (mut bytes, mut elements, mut work) = (0, 0_usize, self.bindings.len());
        let mut add_shape = |shape: &[i32]| {
            let size =
                shape.iter().map(|&n| n.try_into().unwrap_or(0)).reduce(usize::saturating_mul);
            elements = elements.saturating_add(size.unwrap_or(0));
        };
        let mut add = |datum: &Datum| {
            bytes += match datum {
                Datum::Number(_) => size_of::<i32>(),
                Datum::Text(text) => text.len(),
                Datum::Numbers(all) => all.len() * size_of::<i32>(),
                Datum::Texts(all) => {
                    work += all.len() / 8;
                    all.iter().map(|text| size_of::<i32>() + text.len()).sum()
                }
            };
        };
        for binding in &self.bindings {
            add(&binding.datum);
            binding.shape.iter().for_each(|shape| add_shape(shape));
        }
        for (key, datum) in self.host.memory() {
            let array = key.strip_suffix(SHAPE_SUFFIX);
            let slot = self.program.variables.get_index_of(array.unwrap_or(key));
            match datum {
                _ if slot.is_none_or(|slot| self.is_used(Slot(slot))) => {}
                Datum::Numbers(shape) if array.is_some() => add_shape(shape),
                _ => add(datum),
            }
        }
        work += self.host.memory().len();
        if elements > MOST_ELEMENTS {
            return Err(too_many_elements());
        }
        if bytes > MOST_BYTES {
            return Err(fault("BASIC's memory is larger than the limit of 16 MiB"));
        }
        self.unweighed = 0;
        self.host.spend(work.try_into().unwrap_or(u32::MAX))
    }

    /// Writes the changed variables that later calls need back to the memory.
    pub fn commit(&mut self, is_needed: impl Fn(Slot) -> bool) -> Result<(), Fault> {
        // Only arrays of strings can creep past the limit a little at a time.
        let lasting = |binding: &Binding| binding.changed && is_needed(Slot(binding.slot));
        if self
            .bindings
            .iter()
            .any(|binding| matches!(binding.datum, Datum::Texts(_)) && lasting(binding))
        {
            self.weigh()?;
        }
        for binding in self.bindings.iter_mut().filter(|binding| lasting(binding)) {
            stored(self.program, binding).for_each(|(key, datum)| remember(self.host, key, datum));
        }
        Ok(())
    }
}

fn too_many_elements() -> Fault {
    fault("the arrays have more than the limit of 1 million elements")
}

/// The keys and values that the memory is to hold for a binding. An initial value is `None`, so
/// that equal states have equal memories.
pub fn stored<'a>(
    program: &'a Program,
    binding: &mut Binding,
) -> impl Iterator<Item = (&'a Arc<str>, Option<Datum>)> + use<'a> {
    binding.trim();
    let both = program.variables.get_index(binding.slot).map(|(name, variable)| {
        let shape = binding.shape.as_ref().filter(|_| binding.shape != variable.first.shape);
        let differs = binding.datum != unstored(name, variable, shape).datum;
        let shape =
            variable.shape_key.as_ref().map(|key| (key, shape.cloned().map(Datum::Numbers)));
        [Some((name, differs.then(|| binding.datum.clone()))), shape]
    });
    both.into_iter().flatten().flatten()
}

/// Leaves a shared memory shared if nothing changes.
fn remember(host: &mut dyn Host, key: &Arc<str>, datum: Option<Datum>) {
    if host.memory().get(key) != datum.as_ref() {
        match datum {
            Some(datum) => host.memory_mut().insert(key.clone(), datum),
            None => host.memory_mut().remove(key),
        };
    }
}

/// What a variable holds if the memory has no value for it: its first value, or after a `DIM` that
/// gave it this shape, nothing.
fn unstored(name: &str, variable: &Variable, shape: Option<&Arc<Vec<i32>>>) -> Contents {
    match shape {
        Some(_) => Contents { datum: blank(name), shape: shape.cloned() },
        None => variable.first.clone(),
    }
}

/// Reads a variable from the memory. A value of the wrong type, from a save, counts as unset.
pub fn fetch(program: &Program, slot: Slot, memory: &Memory) -> Binding {
    let (name, variable) = (program.variable_name(slot), &program.variables[slot.0]);
    let stored = |key: &str| if library::is_register(slot) { None } else { memory.get(key) };
    let shape = match variable.shape_key.as_deref().and_then(stored) {
        Some(Datum::Numbers(shape)) => Some(shape),
        _ => None,
    };
    let Contents { datum, shape } = unstored(name, variable, shape);
    let stored = stored(name).filter(|it| discriminant(*it) == discriminant(&datum));
    Binding { slot: slot.0, datum: stored.cloned().unwrap_or(datum), shape, changed: false }
}
