//! The hooks through which the explorer steers and watches a run. In play they compile to nothing.

use std::convert::Infallible;
use std::ops::Range;

use koine_formatter::Numeral;

use super::state::{Address, Dice, State, World};
use crate::compile::ids::Id;
use crate::compile::layout::{Cell, Slot};
use crate::compile::ops::Pc;
use crate::story::{Block, Span};

/// How a statement changes a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Update {
    Set,
    Add,
    Subtract,
}

impl Update {
    #[inline]
    pub(crate) fn apply(self, slot: Slot, old: i32, value: i32) -> i32 {
        let new = match self {
            Update::Set => value,
            Update::Add => old.saturating_add(value),
            Update::Subtract => old.saturating_sub(value),
        };
        new.max(slot.min).min(slot.max)
    }
}

/// Decides the dice and watches a run. The default methods are what happens in play.
///
/// The explorer puts *symbols* into cells: reserved numbers that stand for values it does not know.
/// So the machine may copy a variable's value, but must leave every other use of it to
/// [`resolve`](Observer::resolve) or one of the methods up to [`names`](Observer::names).
pub(crate) trait Observer {
    /// Why it may cancel a run. The reason comes back in [`Halt::Cancelled`](super::Halt::Cancelled).
    type Cancel;
    /// Whether the machine should make the calls whose arguments cost time to work out.
    const WATCHES: bool = false;

    /// A number below `sides`, which is at least 2.
    fn roll(&mut self, dice: &mut Dice, sides: u32) -> u32 {
        dice.roll(sides)
    }

    /// True `times` times in `of`, where neither outcome is certain.
    fn chance(&mut self, dice: &mut Dice, times: u32, of: u32) -> bool {
        dice.roll(of) < times
    }

    /// An op is about to roll. The thread's own address is stale, and `next` follows the op.
    fn before_roll(&mut self, _state: &State, _next: Address) -> Result<(), Self::Cancel> {
        Ok(())
    }

    /// An op of the story's own code is about to call the extension. `next` follows the op.
    fn before_call(&mut self, _state: &State, _next: Pc) -> Result<(), Self::Cancel> {
        Ok(())
    }

    /// The concrete value for what may be a symbol.
    #[inline]
    fn resolve(&mut self, value: i32) -> i32 {
        value
    }

    #[inline]
    fn equals(&mut self, a: i32, b: i32) -> bool {
        a == b
    }

    #[inline]
    fn less(&mut self, a: i32, b: i32) -> bool {
        a < b
    }

    /// An extension reads a flag.
    fn is_set(&self, flag: i32) -> bool {
        flag > 0
    }

    /// The variable's new value.
    #[inline]
    fn update(&mut self, update: Update, slot: Slot, old: i32, value: i32) -> i32 {
        update.apply(slot, old, value)
    }

    /// The number to print, or `None` for a symbol.
    fn shows(&mut self, number: i32, _numeral: Numeral) -> Option<i32> {
        Some(number)
    }

    /// The value whose name is to be printed.
    fn names(&mut self, value: i32) -> Id {
        value
    }

    /// Whether [`hears`](Observer::hears) must get all text even in a run with no output.
    #[inline]
    fn listens(&self) -> bool {
        false
    }

    fn hears(&mut self, _text: &str) {}

    /// The author's text with this index in [`Program::sites`](crate::compile::Program::sites) is printed.
    fn text(&mut self, _site: u32) {}

    /// What was printed is discarded.
    fn clears(&mut self) {}

    /// The player is in this place, if only for a moment.
    fn visits(&mut self, _place: Id) {}

    /// An op reads a cell. `next` follows the op, or is `None` within a fragment.
    #[inline]
    fn reads(&mut self, _cell: Cell, _next: Option<Pc>) {}

    /// The same, where all that matters is whether the cell has this value.
    #[inline]
    fn compares(&mut self, cell: Cell, _value: i32, next: Option<Pc>) {
        self.reads(cell, next);
    }

    /// Whether tests of this cell that directly follow one another may be reported as one.
    #[inline]
    fn ignores_rereads(&self, _cell: Cell, _value: i32) -> bool {
        true
    }

    /// Whether [`touches`](Observer::touches) must also get the cells that scope and scans read.
    #[inline]
    fn traces(&self) -> bool {
        false
    }

    /// A cell is written, or is read without a rule naming it.
    #[inline]
    fn touches(&mut self, _cell: Cell) {}

    /// Only if it [`traces`](Observer::traces): a search asks each thing whether this is its holder.
    #[inline]
    fn sifts(&mut self, holders: Range<Cell>, _holder: Id) {
        holders.for_each(|cell| self.touches(cell));
    }

    /// A rule has counted so many things in this holder.
    #[inline]
    fn counts(&mut self, _holder: Id, _count: i32) {}

    /// A rule asks whether a dark place is lit.
    fn seeks_light(&mut self) {}

    /// A rule gives a cell a value that it did not have.
    #[inline]
    fn changes(&mut self, _cell: Cell, _rule: impl FnOnce() -> Span) {}

    /// The extension has replied with these rules.
    fn replies(&mut self, _rules: &Block) {}

    /// A rule may have changed [`World::foreign`].
    fn changes_foreign(&mut self, _world: &World, _rule: impl FnOnce() -> Span) {}
}

pub(crate) struct Unobserved;

impl Observer for Unobserved {
    type Cancel = Infallible;
}
