//! Writes.
//!
//! A write to a lasting cell becomes a fact at once, unless it is kept *pending* until the prompt.
//! That is done for values that the turn is likely to take back: the player's place, a signal from a
//! command to an event, and variables that are swapped for a while. Either way is sound, but a fact
//! would let rules use the value in any other turn and place.

use super::*;
use crate::compile::layout::{ColumnId, HOLDERS};
use crate::machine::Update;

const MOST_PENDING: usize = 4;
/// So many points of one op may have swaps pending, for each place.
const MOST_CROWDED: usize = 16;
/// One op's arithmetic on known numbers is followed through so many results: when it counts in
/// ones, and otherwise.
const MOST_COUNTS: usize = 100;
const MOST_SUMS: usize = 8;
/// A die or a question with more outcomes gives any value.
const MOST_OUTCOMES: i32 = 32;

impl Grounder<'_> {
    pub(super) fn set(&mut self, slot: Slot, value: Value) -> Step {
        let is_lasting = self.is_lasting(slot.cell);
        let fits = |cell: Cell| Interval::of(slot).covers(self.ranges[cell as usize]);
        let value = match value {
            Value::Open(_) if !is_lasting && Interval::of(slot) == Interval::ALL => value,
            Value::Of(cell) if fits(cell) => value,
            Value::Of(cell) if is_lasting => {
                self.settle()?;
                self.at.set(slot.cell, Value::Any);
                self.transfer(Transfer { from: cell, to: slot, amount: 0 }, self.kind());
                return Ok(());
            }
            Value::Of(_) => Value::Any,
            _ => self
                .resolve(value)?
                .map_or(Value::Any, |it| Value::Known(Update::Set.apply(slot, 0, it))),
        };
        if is_lasting && !self.keeps_pending(slot.cell, value) {
            if value != Value::Of(slot.cell) {
                self.settle()?;
                self.commit(slot.cell, value, self.kind());
            }
            self.at.set(slot.cell, Value::Any);
        } else {
            self.at.set(slot.cell, value);
        }
        Ok(())
    }

    fn keeps_pending(&mut self, cell: Cell, value: Value) -> bool {
        let is_signal = self.at.phase == Phase::Respond
            && matches!(value, Value::Known(value) if self.flow.is_signal(cell, value));
        let others = || self.at.cells.iter().filter(|known| known.0 != cell);
        ![Value::Any, Value::Of(cell)].contains(&value)
            && (is_signal || self.at.is_displaced(cell))
            && others().filter(|known| self.is_lasting(known.0)).count() < MOST_PENDING
    }

    pub(super) fn add(&mut self, update: Update, slot: Slot, amount: &Operand) -> Step {
        let old = self.cell(slot.cell);
        let amount = match old {
            Value::Known(_) => self.known(amount)?,
            Value::Of(_) if self.is_lasting(slot.cell) => self.known(amount)?,
            _ => None,
        };
        let signed =
            amount.and_then(|it| if update == Update::Add { Some(it) } else { it.checked_neg() });
        match (old, signed) {
            (Value::Known(old), Some(amount)) => {
                let new = Update::Add.apply(slot, old, amount);
                let most = if amount.unsigned_abs() == 1 { MOST_COUNTS } else { MOST_SUMS };
                let sums = self.sums.entry(self.at.pc).or_default();
                sums.extend((sums.len() < most).then_some(new));
                let new = if sums.contains(&new) { Value::Known(new) } else { Value::Any };
                self.set(slot, new)
            }
            // A counter that is swapped in counts on in the cell that it came from.
            (Value::Of(from), Some(amount)) if self.ranges[from as usize] == Interval::of(slot) => {
                self.settle()?;
                self.at.tested.take_if(|it| it.0 == slot.cell || it.0 == from);
                self.transfer(
                    Transfer { from, to: Slot { cell: from, ..slot }, amount },
                    self.kind(),
                );
                Ok(())
            }
            _ => self.set(slot, Value::Any),
        }
    }

    /// Goes on with each number from `low` to `high` in the variable.
    pub(super) fn set_any_of(&mut self, slot: Slot, low: i32, high: i32) -> Step {
        match high.checked_sub(low) {
            Some(more @ 0..MOST_OUTCOMES) => {
                let outcome = self.choose(more as usize + 1)?;
                self.set(slot, Value::Known(low + outcome as i32))
            }
            _ => self.set(slot, Value::Any),
        }
    }

    pub(super) fn put(&mut self, column: ColumnId, owner: Value, value: Value) -> Step {
        self.settle()?;
        let (cells, value) = (self.cells_of(column, owner)?, self.without_choices(value)?);
        cells.into_iter().for_each(|cell| self.commit(cell, value, self.kind()));
        (self.at.is_lit, self.at.tested) = (None, None);
        Ok(())
    }

    pub(super) fn swap(&mut self, a: Value, b: Value) -> Step {
        self.settle()?;
        let (a, b) = (self.cells_of(HOLDERS, a)?, self.cells_of(HOLDERS, b)?);
        for (&a, &b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
            self.commit(a, Value::Of(b), self.kind());
            self.commit(b, Value::Of(a), self.kind());
        }
        (self.at.is_lit, self.at.tested) = (None, None);
        Ok(())
    }

    fn cells_of(&mut self, column: ColumnId, owner: Value) -> Step<Vec<Cell>> {
        let column = self.layout.column(column);
        Ok(match self.classify(owner, |_, owner| column.cell(owner))? {
            Some(cell) => Vec::from_iter(cell),
            None => column.changing.clone().filter_map(|owner| column.cell(owner)).collect(),
        })
    }

    fn without_choices(&mut self, value: Value) -> Step<Value> {
        let Value::Open(_) = value else { return Ok(value) };
        Ok(self.resolve(value)?.map_or(Value::Any, Value::Known))
    }

    /// Makes facts of a write.
    pub(super) fn commit(&mut self, cell: Cell, value: Value, kind: Kind) {
        let range = self.ranges[cell as usize];
        let values = match value {
            Value::Known(value) => Interval::only(value),
            Value::Of(from) if from == cell => return,
            Value::Of(from) => {
                let to = Slot { cell, min: range.low, max: range.high };
                return self.transfer(Transfer { from, to, amount: 0 }, kind);
            }
            Value::Open(_) | Value::Any => range,
        };
        let fact = self.fact(cell, values);
        self.derive(fact, kind);
    }

    fn transfer(&mut self, transfer: Transfer, kind: Kind) {
        if self.ground.atoms.find(Atom::Transfer(transfer)).is_none() {
            self.transfers[transfer.from as usize].push(transfer);
            for values in self.ground.atoms.domain(transfer.from).to_vec() {
                transfer
                    .results(values)
                    .into_iter()
                    .for_each(|it| _ = self.fact(transfer.to.cell, it));
            }
        }
        self.derive(Atom::Transfer(transfer), kind);
    }

    fn kind(&self) -> Kind {
        if self.machine.program.code.position(self.at.pc).is_authors() {
            Kind::Rule
        } else {
            Kind::Handling
        }
    }

    pub(super) fn has_pending(&self) -> bool {
        self.at.cells.first().is_some_and(|known| self.is_lasting(known.0))
    }

    pub(super) fn has_swaps(&self) -> bool {
        self.at
            .cells
            .iter()
            .any(|&(cell, value)| self.is_lasting(cell) && matches!(value, Value::Of(_)))
    }

    pub(super) fn commit_pending(&mut self) {
        self.at.tested = None;
        while self.has_pending() {
            let (cell, value) = self.at.cells.remove(0);
            self.commit(cell, value, Kind::Handling);
        }
    }

    /// Pending writes multiply the points. So once the input is dealt with, they are kept only while
    /// they have a reason, and an op that has many swaps pending takes no more.
    pub(super) fn thin_pending(&mut self) {
        if !self.has_pending() {
            return;
        }
        let mut point = self.at.clone();
        self.forget_dead(&mut point);
        let mut swapped = point.cells.clone();
        swapped.retain(|&(cell, value)| {
            self.is_lasting(cell)
                && !matches!(value, Value::Known(value) if self.flow.is_signal(cell, value))
        });
        if !swapped.is_empty() && !self.ground.points.contains(&point) {
            let crowd = self.crowds.entry(point.pc).or_default();
            *crowd += 1;
            if *crowd > MOST_CROWDED * self.places.len() {
                return self.commit_pending();
            }
        }
        for (cell, value) in swapped {
            if point.root.is_none() && !point.is_displaced(cell) {
                self.at.set(cell, Value::Any);
                self.commit(cell, value, Kind::Handling);
            }
        }
    }
}

impl Point {
    /// Whether the lasting cell's value is kept elsewhere for the moment.
    fn is_displaced(&self, cell: Cell) -> bool {
        self.here == Value::Of(cell)
            || self.cells.iter().any(|it| it.0 != cell && it.1 == Value::Of(cell))
    }
}
