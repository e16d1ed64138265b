//! Tests. One that may come out either way goes on with each result, and the literal that it needs.

use super::*;
use crate::compile::ids::{CARRIED, WORN};
use crate::compile::layout::HOLDERS;
use crate::compile::ops::{Derived, Test};
use crate::story::Role;

/// A thing that can lie in no more places than this makes each of them a root of its own.
const FEW_PLACES: usize = 4;

impl Grounder<'_> {
    pub(super) fn test(&mut self, test: &Test) -> Step<bool> {
        if let Some(result) = self.test_swapped(test)? {
            return Ok(result);
        }
        self.at.tested = self.at.tested.filter(|_| self.has_swaps());
        match test {
            Test::Equal(count, Operand::Constant(0)) if counts_carried(count) => {
                self.has_empty_hands()
            }
            Test::Less(count, Operand::Constant(1)) if counts_carried(count) => {
                self.has_empty_hands()
            }
            Test::Less(Operand::Constant(0), count) if counts_carried(count) => {
                Ok(!self.has_empty_hands()?)
            }
            Test::Equal(a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.equals(a, b)
            }
            Test::Less(a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.less(a, b)
            }
            Test::IsPlace(value) => {
                let (value, ids) = (self.value(value)?, &self.layout.ids);
                let is_place = self.classify(value, |_, value| ids.is(Class::Place, value))?;
                is_place.map_or_else(|| self.either(), Ok)
            }
            Test::Visible(thing) => self.is_near(thing, Sense::Sight),
            Test::Reachable(thing) => self.is_near(thing, Sense::Touch),
            Test::Lit => self.is_lit(),
            Test::Chance(times, of) => match (self.value(times)?, self.value(of)?) {
                (Value::Known(..1), _) | (_, Value::Known(..1)) => Ok(false),
                (Value::Known(times), Value::Known(of)) if times >= of => Ok(true),
                (Value::Known(times), Value::Known(of)) => {
                    let is_hit = self.either()?;
                    self.require_luck(if is_hit { times } else { of - times }, of);
                    Ok(is_hit)
                }
                _ => self.either(),
            },
            Test::CanRetrace => self.either(),
        }
    }

    /// While counters are swapped: compares a cell with a number, in keeping with its last tests.
    fn test_swapped(&mut self, test: &Test) -> Step<Option<bool>> {
        use Operand::{Cell, Constant};
        let (cell, yes, no) = match *test {
            Test::Equal(Cell(cell), Constant(value)) => {
                (cell, Wanted::is(value), Wanted::Not(value))
            }
            Test::Less(Cell(cell), Constant(bound @ -1..)) => {
                (cell, Wanted::below(bound), Wanted::above(bound - 1))
            }
            Test::Less(Constant(bound), Cell(cell)) if bound < i32::MAX => {
                (cell, Wanted::above(bound), Wanted::below(bound + 1))
            }
            _ => return Ok(None),
        };
        let (Value::Of(from), true) = (
            self.cell(cell),
            cell != HERE
                && self.is_lasting(cell)
                && (self.has_swaps() || self.at.tested.is_some_and(|it| it.0 == cell)),
        ) else {
            return Ok(None);
        };
        let (domain, tested) =
            (self.ground.atoms.domain(from), self.at.tested.filter(|it| it.0 == cell));
        if domain.len() >= u64::BITS as usize {
            return Ok(None);
        }
        let left = tested.map_or(u64::MAX, |it| it.1);
        let bits = |wanted: Wanted| {
            domain.iter().rev().fold(0, |bits, &it| bits << 1 | u64::from(wanted.may_be(it))) & left
        };
        let [passing, failing] = [yes, no].map(bits);
        self.watch(from);
        if passing == 0 || failing == 0 {
            return if passing == failing { Err(Halt::Exit) } else { Ok(Some(failing == 0)) };
        }
        let passes = self.either()?;
        self.require(Atom::Passes(from, if passes { yes } else { no }));
        self.at.tested = Some((cell, if passes { passing } else { failing }));
        Ok(Some(passes))
    }

    pub(super) fn either(&mut self) -> Step<bool> {
        Ok(self.choose(2)? == 0)
    }

    pub(super) fn require_luck(&mut self, times: i32, of: i32) {
        let odds = (of as u128).pow(4) / (times as u128).pow(4);
        self.require(Atom::Luck(odds.ilog2() as u8 + 1));
    }

    pub(super) fn equals(&mut self, a: Value, b: Value) -> Step<bool> {
        match (self.narrow(a), self.narrow(b)) {
            (Value::Known(a), Value::Known(b)) => Ok(a == b),
            (Value::Any, _) | (_, Value::Any) => self.either(),
            (Value::Open(a), Value::Open(b)) if a == b => Ok(true),
            (Value::Open(open), Value::Known(value)) | (Value::Known(value), Value::Open(open)) => {
                self.split_off(open, value)
            }
            (Value::Of(cell), Value::Known(value)) | (Value::Known(value), Value::Of(cell)) => {
                self.literal(cell, Wanted::is(value), Wanted::Not(value))
            }
            (Value::Of(cell), Value::Open(open)) | (Value::Open(open), Value::Of(cell)) => {
                match self.split_by_domain(open, cell)? {
                    Some(value) => self.equals(Value::Of(cell), Value::Known(value)),
                    None => Ok(false),
                }
            }
            // Two things of a command are seldom the same, and telling would take a root for each pair.
            (Value::Open(a), Value::Open(b)) => {
                let (a, b) = (self.choices(a), self.choices(b));
                Ok(a.iter().any(|value| b.binary_search(value).is_ok()) && self.either()?)
            }
            (a @ Value::Of(_), b @ Value::Of(_)) => {
                let b = self.resolve(b)?;
                self.equals(a, b.map_or(Value::Any, Value::Known))
            }
        }
    }

    /// Makes a root of each choice that the cell may hold, and tells which one this is.
    fn split_by_domain(&mut self, open: Open, cell: Cell) -> Step<Option<Id>> {
        self.watch(cell);
        let held = |this: &mut Self, value| {
            this.ground.atoms.may_pass(cell, Wanted::is(value)).then_some(value)
        };
        Ok(self.split(open, held)?.flatten())
    }

    fn less(&mut self, a: Value, b: Value) -> Step<bool> {
        let (cell, bound, when_below) = match (a, b) {
            (Value::Known(a), Value::Known(b)) => return Ok(a < b),
            (Value::Any, _) | (_, Value::Any) => return self.either(),
            (Value::Of(_), Value::Known(i32::MIN)) | (Value::Known(i32::MAX), _) => {
                return Ok(false);
            }
            (Value::Of(cell), Value::Known(bound)) => (cell, bound, true),
            (Value::Known(bound), Value::Of(cell)) => (cell, bound + 1, false),
            (Value::Open(_), _) => {
                let a = self.resolve(a)?;
                return self.less(a.map_or(Value::Any, Value::Known), b);
            }
            (_, Value::Open(_) | Value::Of(_)) => {
                let b = self.resolve(b)?;
                return self.less(a, b.map_or(Value::Any, Value::Known));
            }
        };
        let below = Wanted::below(bound);
        let above = Wanted::above(bound - 1);
        Ok(self.literal(cell, below, above)? == when_below)
    }

    /// Whether the cell passes `yes`. `no` is its opposite.
    fn literal(&mut self, cell: Cell, yes: Wanted, no: Wanted) -> Step<bool> {
        let [may_pass, may_fail] = [yes, no].map(|wanted| self.ground.atoms.may_pass(cell, wanted));
        if !(may_pass && may_fail) {
            self.watch(cell);
            return Ok(may_pass);
        }
        let passes = self.either()?;
        self.require(Atom::Passes(cell, if passes { yes } else { no }));
        Ok(passes)
    }

    /// Other counts are left free, since the reading has no limit on what is carried.
    fn has_empty_hands(&mut self) -> Step<bool> {
        let (is_empty, holders) = (self.either()?, self.layout.column(HOLDERS));
        for cell in
            holders.changing.clone().filter_map(|thing| holders.cell(thing)).filter(|_| is_empty)
        {
            self.require(Atom::Passes(cell, Wanted::Not(CARRIED)));
        }
        Ok(is_empty)
    }

    fn is_near(&mut self, thing: &Operand, sense: Sense) -> Step<bool> {
        let Some(thing) = self.known(thing)? else { return self.either() };
        let Some(cell) = self.layout.column(HOLDERS).cell(thing) else { return Ok(false) };
        self.watch(cell);
        let (ids, domain) = (&self.layout.ids, self.ground.atoms.domain(cell));
        let is_fixed =
            |it: &Interval| it.single().is_some_and(|it| it == NOTHING || ids.is(Class::Place, it));
        if domain.len() <= FEW_PLACES && domain.iter().all(is_fixed) {
            let is_here = self.equals(Value::Of(cell), self.at.here)?;
            // Where there is no place, a thing that is nowhere is not at hand.
            return Ok(is_here && self.narrow(self.at.here) != Value::Known(NOTHING));
        }
        let place = match self.narrow(self.at.here) {
            Value::Known(place) => Some(place),
            Value::Open(_) => None,
            Value::Of(_) | Value::Any => return self.either(),
        };
        if self.either()? {
            self.require(Atom::Near(thing, place, sense));
            return Ok(true);
        }
        for holder in [CARRIED, WORN].into_iter().chain(place.filter(|&place| place != NOTHING)) {
            self.require(Atom::Passes(cell, Wanted::Not(holder)));
        }
        Ok(false)
    }

    fn is_lit(&mut self) -> Step<bool> {
        if let Some(known) = self.at.is_lit {
            return Ok(known);
        }
        let dark = self.layout.role(Role::Dark);
        let if_dark = |this: &mut Self, place| {
            let may_be_dark = dark.cell(place).map_or(dark.initial(place) != 0, |cell| {
                this.watch(cell);
                this.ground.atoms.may_pass(cell, Wanted::Not(0))
            });
            may_be_dark.then_some(place)
        };
        let place = match self.classify(self.at.here, if_dark)? {
            Some(Some(place)) => place,
            Some(None) => return Ok(true),
            None => return self.either(),
        };
        let is_lit = self.either()?;
        match (is_lit, dark.cell(place)) {
            (true, _) => self.require(Atom::Lit(place)),
            (false, Some(cell)) => self.require(Atom::Passes(cell, Wanted::Not(0))),
            (false, None) => {}
        }
        self.at.is_lit = Some(is_lit);
        Ok(is_lit)
    }
}

fn counts_carried(operand: &Operand) -> bool {
    matches!(operand, Operand::Derived(it) if matches!(**it, Derived::Count(Operand::Constant(CARRIED))))
}
