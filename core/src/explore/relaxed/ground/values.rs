//! Working out operands.

use std::hash::Hash;

use indexmap::IndexMap;

use super::*;
use crate::compile::layout::ColumnId;
use crate::compile::ops::Derived;

/// With so many points, a root is no longer split by place.
const LARGE_ROOT: u32 = 48;

impl Grounder<'_> {
    pub(super) fn value(&mut self, operand: &Operand) -> Step<Value> {
        let derived = match operand {
            Operand::Constant(value) => return Ok(Value::Known(*value)),
            Operand::Cell(cell) => return Ok(self.cell(*cell)),
            Operand::Derived(derived) => derived,
        };
        match &**derived {
            Derived::Column(column, owner) => {
                let owner = self.value(owner)?;
                self.column(*column, owner)
            }
            Derived::Exit(place, direction) => {
                let Some(direction) = self.known(direction)? else { return Ok(Value::Any) };
                let place = self.value(place)?;
                self.column(self.layout.exits(direction), place)
            }
            Derived::Hook(hook, owner) => {
                let (hook, owner) = (&self.machine.program.hooks[*hook], self.value(owner)?);
                Ok(self
                    .classify(owner, |_, owner| hook.initial(owner))?
                    .map_or(Value::Any, Value::Known))
            }
            Derived::Count(_) | Derived::Flag(_) => Ok(Value::Any),
        }
    }

    pub(super) fn cell(&self, cell: Cell) -> Value {
        match self.at.get(cell) {
            Some(value) => value,
            None if cell == HERE => self.at.here,
            None if self.is_lasting(cell) => Value::Of(cell),
            None => Value::Any,
        }
    }

    pub(super) fn is_lasting(&self, cell: Cell) -> bool {
        (cell as usize) < self.layout.lasting
    }

    pub(super) fn column(&mut self, column: ColumnId, owner: Value) -> Step<Value> {
        let column = self.layout.column(column);
        let entry = |this: &mut Self, owner| {
            let Some(cell) = column.cell(owner) else { return Value::Known(column.initial(owner)) };
            // Owners whose value never changes after all need not be told apart.
            let &[only] = this.ground.atoms.domain(cell) else { return Value::Of(cell) };
            this.watch(cell);
            Value::Known(only.low)
        };
        Ok(self.classify(owner, entry)?.unwrap_or(Value::Any))
    }

    /// Goes on with each value that the operand may have, or with `None` if they are too many.
    pub(super) fn known(&mut self, operand: &Operand) -> Step<Option<i32>> {
        let value = self.value(operand)?;
        self.resolve(value)
    }

    pub(super) fn resolve(&mut self, value: Value) -> Step<Option<i32>> {
        self.classify(value, |_, value| value)
    }

    /// Goes on with each result that the function may have for the value.
    pub(super) fn classify<K: Copy + Eq + Hash>(
        &mut self,
        value: Value,
        mut class: impl FnMut(&mut Self, i32) -> K,
    ) -> Step<Option<K>> {
        let value = match value {
            Value::Known(value) => Some(value),
            Value::Open(open) => return self.split(open, class),
            Value::Of(cell) => {
                self.watch(cell);
                let index = self.choose(self.ground.atoms.domain(cell).len())?;
                let values = self.ground.atoms.domain(cell)[index];
                if self.ground.atoms.domain(cell).len() > 1 || !self.is_lasting(cell) {
                    self.settle()?;
                    self.require(Atom::Value(cell, values));
                }
                values.single()
            }
            Value::Any => None,
        };
        Ok(value.map(|value| class(self, value)))
    }

    pub(super) fn choices(&self, open: Open) -> Arc<[Id]> {
        let root = self.at.root.map(|root| &self.ground.roots[root as usize]);
        root.map_or_else(Arc::default, |root| root.choices.get(open).clone())
    }

    /// The value, with the one choice that is left in place of an open part.
    pub(super) fn narrow(&self, value: Value) -> Value {
        let (Value::Open(open), Some(root)) = (value, self.at.root) else { return value };
        self.ground.roots[root as usize].choices.only(open).map_or(value, Value::Known)
    }

    /// Splits the root by the class of an open part. It keeps the largest, which is returned.
    pub(super) fn split<K: Copy + Eq + Hash>(
        &mut self,
        open: Open,
        mut class: impl FnMut(&mut Self, i32) -> K,
    ) -> Step<Option<K>> {
        let values = self.choices(open);
        let (Some(root), Some(&first)) = (self.at.root, values.first()) else { return Ok(None) };
        let (root, first) = (root as usize, class(self, first));
        self.ground.work += values.len() as u64;
        if values[1..].iter().all(|&value| class(self, value) == first) {
            return Ok(Some(first));
        }
        self.branch_off(root, open)?;
        let mut parts = IndexMap::<K, Vec<Id>, FxBuildHasher>::default();
        values.iter().for_each(|&value| parts.entry(class(self, value)).or_default().push(value));
        self.ground.work += 4 * values.len() as u64;
        let largest = (0..parts.len()).rev().max_by_key(|&index| parts[index].len());
        let Some((kept, values)) = largest.and_then(|index| parts.shift_remove_index(index)) else {
            return Ok(None);
        };
        self.ground.roots[root].choices.set(open, values.into());
        parts.into_values().for_each(|values| self.fork(root, open, values.into()));
        Ok(Some(kept))
    }

    /// Whether an open part has this value. It is a quicker [`split`](Self::split) for that test.
    pub(super) fn split_off(&mut self, open: Open, value: i32) -> Step<bool> {
        let values = self.choices(open);
        let (Some(root), Ok(index)) = (self.at.root, values.binary_search(&value)) else {
            return Ok(false);
        };
        if values.len() > 1 {
            self.branch_off(root as usize, open)?;
            let rest = [&values[..index], &values[index + 1..]].concat();
            self.ground.work += rest.len() as u64 / 4;
            self.ground.roots[root as usize].choices.set(open, rest.into());
            self.fork(root as usize, open, [value].into());
        }
        Ok(values.len() == 1)
    }

    /// A split would read all of a large root again for each place. So the run goes on in a branch for
    /// each instead, which begins here.
    fn branch_off(&mut self, root: usize, open: Open) -> Step {
        let Root { trigger, ref choices, entry, size, .. } = self.ground.roots[root];
        if open != Open::Place || size < LARGE_ROOT {
            return Ok(());
        }
        let (places, mut choices) = (choices.get(open).clone(), choices.clone());
        let place = places[self.choose(places.len())?];
        self.require(Atom::Value(HERE, Interval::only(place)));
        let roots = &mut self.ground.roots;
        let branch = self.branches.entry((root, place)).or_insert_with(|| {
            choices.set(open, [place].into());
            roots.push(Root { is_branch: true, ..Root::new(trigger, choices, entry) });
            roots.len() as u32 - 1
        });
        self.at.root = Some(*branch);
        Err(Halt::Settle)
    }

    fn fork(&mut self, root: usize, open: Open, values: Arc<[Id]>) {
        let Root { trigger, ref choices, entry, .. } = self.ground.roots[root];
        let (mut choices, entry) = (choices.clone(), self.ground.points[entry as usize].clone());
        choices.set(open, values);
        self.add_root(trigger, choices, entry);
    }
}
