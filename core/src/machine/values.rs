//! Working out operands and tests.

use super::Observer;
use super::run::{Run, STEPS_PER_ROLL, THINGS_PER_STEP};
use crate::compile::ids::{Class, Id};
use crate::compile::layout::{Cell, Column, ColumnId, HERE, HOLDERS, STATES};
use crate::compile::ops::{Derived, Filter, Operand, Test};
use crate::limits;
use crate::story::Role;

impl<O: Observer> Run<'_, O> {
    #[inline]
    pub(super) fn search(&mut self, filter: &Filter, from: Id, first: Id, end: Id) -> Option<Id> {
        match filter {
            Filter::None => (from < end).then_some(from),
            Filter::HeldBy(holder) => {
                let holder = self.value(holder);
                self.sift(holder);
                let rest = &self.layout.holders(&self.state.world.cells)[(from - first) as usize..];
                let offset = rest.iter().position(|&held_by| held_by == holder)?;
                self.locate(from + offset as Id);
                Some(from + offset as Id)
            }
            Filter::Equal(column, wanted) => {
                self.scan(*column);
                let (column, wanted) = (self.layout.column(*column), self.raw(wanted));
                let (cells, observer) = (&self.state.world.cells, &mut *self.observer);
                (from..end).find(|&thing| observer.equals(wanted, column.get(cells, thing)))
            }
            Filter::Has(column) => {
                self.scan(*column);
                let column = self.layout.column(*column);
                (from..end).find(|&thing| column.get(&self.state.world.cells, thing) != 0)
            }
        }
    }

    #[inline(always)]
    pub(super) fn value(&mut self, operand: &Operand) -> i32 {
        let raw = self.raw(operand);
        self.observer.resolve(raw)
    }

    /// The operand's value, which may be one of the observer's symbols.
    #[inline(always)]
    pub(super) fn raw(&mut self, operand: &Operand) -> i32 {
        match operand {
            Operand::Constant(value) => *value,
            Operand::Cell(cell) => self.cell(*cell),
            Operand::Derived(derived) => self.derive(derived),
        }
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, cell: Cell) -> i32 {
        self.observer.reads(cell, self.fragment.is_none().then_some(self.pc));
        self.state.world.cells[cell as usize]
    }

    /// Reports a read of the thing's holder, on which the op's result depends.
    #[inline]
    fn locate(&mut self, thing: Id) {
        if O::WATCHES
            && let Some(cell) = self.layout.column(HOLDERS).cell(thing)
        {
            self.cell(cell);
        }
    }

    #[inline]
    fn touch(&mut self, column: &Column, owner: Id) -> i32 {
        column.cell(owner).into_iter().for_each(|cell| self.observer.touches(cell));
        column.get(&self.state.world.cells, owner)
    }

    /// Tells the observer that a whole column is read.
    #[inline]
    pub(super) fn scan(&mut self, column: ColumnId) {
        if self.observer.traces() {
            let column = self.layout.column(column);
            (column.base..)
                .take(column.changing.len())
                .for_each(|cell| self.observer.touches(cell));
        }
    }

    #[inline]
    fn sift(&mut self, holder: Id) {
        if self.observer.traces() {
            let holders = self.layout.column(HOLDERS);
            self.observer
                .sifts(holders.base..holders.base + holders.changing.len() as Cell, holder);
        }
    }

    /// Whether the thing has this holder. The observer learns that no more was asked.
    fn is_held_by(&mut self, thing: &Operand, holder: &Operand) -> bool {
        let (column, thing, holder) =
            (self.layout.column(HOLDERS), self.value(thing), self.raw(holder));
        if let Some(cell) = column.cell(thing) {
            self.observer.compares(cell, holder, self.fragment.is_none().then_some(self.pc));
        }
        self.observer.equals(column.get(&self.state.world.cells, thing), holder)
    }

    /// Tells the observer of all that [`Scope`](super::Scope) may read to find this thing.
    fn look_for(&mut self, mut thing: Id) {
        let layout = self.layout;
        self.observer.touches(HERE);
        for _ in 0..=limits::NESTING {
            if !self.observer.traces() || !layout.ids.is(Class::Thing, thing) {
                return;
            }
            for column in
                [layout.column(STATES), layout.role(Role::OnTop), layout.role(Role::Transparent)]
            {
                self.touch(column, thing);
            }
            thing = self.touch(layout.column(HOLDERS), thing);
        }
    }

    fn look_for_light(&mut self) {
        let (dark, light) = (self.layout.role(Role::Dark), self.layout.role(Role::Light));
        self.observer.touches(HERE);
        if self.observer.traces() && self.touch(dark, self.state.world.here()) != 0 {
            for thing in light.owners() {
                if self.touch(light, thing) != 0 {
                    self.look_for(thing);
                }
            }
        }
    }

    fn derive(&mut self, derived: &Derived) -> i32 {
        match derived {
            Derived::Column(column, owner) => {
                let (column, owner) = (self.layout.column(*column), self.value(owner));
                match column.cell(owner) {
                    Some(cell) => self.cell(cell),
                    None => column.initial(owner),
                }
            }
            Derived::Exit(place, direction) => {
                let (place, direction) = (self.value(place), self.value(direction));
                self.touch(self.layout.column(self.layout.exits(direction)), place)
            }
            Derived::Count(holder) => {
                let holder = self.value(holder);
                self.sift(holder);
                let holders = self.layout.holders(&self.state.world.cells);
                self.fuel -= (holders.len() / THINGS_PER_STEP) as i64;
                let count = holders.iter().map(|&held_by| i32::from(held_by == holder)).sum();
                self.observer.counts(holder, count);
                count
            }
            Derived::Hook(hook, owner) => {
                self.machine.program.hooks[*hook].initial(self.value(owner))
            }
            Derived::Flag(name) => self.state.world.foreign().flags.contains(name).into(),
        }
    }

    #[inline]
    pub(super) fn test(&mut self, test: &Test) -> bool {
        match test {
            Test::Equal(Operand::Derived(derived), holder)
                if O::WATCHES
                    && let Derived::Column(HOLDERS, thing) = &**derived =>
            {
                self.is_held_by(thing, holder)
            }
            Test::Equal(a, b) => {
                let (a, b) = (self.raw(a), self.raw(b));
                self.observer.equals(a, b)
            }
            Test::Less(a, b) => {
                let (a, b) = (self.raw(a), self.raw(b));
                self.observer.less(a, b)
            }
            Test::IsPlace(value) => self.layout.ids.is(Class::Place, self.value(value)),
            Test::Visible(thing) => {
                let thing = self.value(thing);
                self.locate(thing);
                self.look_for(thing);
                self.machine.scope(&self.state.world).is_visible(thing)
            }
            Test::Reachable(thing) => {
                let thing = self.value(thing);
                self.locate(thing);
                self.look_for(thing);
                self.machine.scope(&self.state.world).is_reachable(thing)
            }
            Test::Lit => {
                self.look_for_light();
                let scope = self.machine.scope(&self.state.world);
                if !scope.is_dark_place() {
                    return true;
                }
                self.fuel -=
                    (self.layout.role(Role::Light).owners().len() / THINGS_PER_STEP) as i64;
                self.observer.seeks_light();
                scope.is_lit()
            }
            Test::Chance(times, of) => match (self.value(times), self.value(of)) {
                (..1, _) | (_, ..1) => false,
                (times, of) if times >= of => true,
                (times, of) => {
                    self.fuel -= STEPS_PER_ROLL;
                    self.observer.chance(&mut self.state.dice, times as u32, of as u32)
                }
            },
            Test::CanRetrace => {
                let latest = self.state.world.trail.last();
                latest.map(|&place| self.observer.resolve(place)).is_some()
            }
        }
    }
}
