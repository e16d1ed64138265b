//! What the machine lets an onlooker decide and see. In play all of it compiles to nothing.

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

/// Decides the dice and watches a run.
///
/// The explorer also puts stand-ins for unknown values into variables. So whatever is done with a
/// variable's value goes through [`resolve`](Observer::resolve) or one of the methods after it.
pub(crate) trait Observer {
    /// Whether it wants what costs the machine time to tell.
    const WATCHES: bool = false;

    /// A number below `sides`, which is at least 2.
    fn roll(&mut self, dice: &mut Dice, sides: u32) -> u32 {
        dice.roll(sides)
    }

    /// True `times` times in `of`, where neither outcome is certain.
    fn chance(&mut self, dice: &mut Dice, times: u32, of: u32) -> bool {
        dice.roll(of) < times
    }

    /// Whether to go on from the op at this address, which is about to roll.
    fn goes_on(&mut self, _state: &State, _address: Address) -> bool {
        true
    }

    /// Whether to go on with the call of the extension before this op of the story's code.
    fn calls(&mut self, _state: &State, _next: Pc) -> bool {
        true
    }

    /// The value itself is needed.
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

    /// A number is printed. `None` if it is not known.
    fn shows(&mut self, number: i32, _numeral: Numeral) -> Option<i32> {
        Some(number)
    }

    /// A value's name is printed.
    fn names(&mut self, value: i32) -> Id {
        value
    }

    /// Whether it wants to hear what is printed, even with no output.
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

    /// A cell is read by the op before this address in the story's code, or else by a fragment.
    #[inline]
    fn reads(&mut self, _cell: Cell, _next: Option<Pc>) {}

    /// Whether further tests of a cell that has just been read may pass it by.
    #[inline]
    fn has_learnt(&self, _cell: Cell, _value: i32) -> bool {
        true
    }

    /// Whether it wants to know of every cell that the run depends on.
    #[inline]
    fn traces(&self) -> bool {
        false
    }

    /// A cell is written, or read in passing.
    #[inline]
    fn touches(&mut self, _cell: Cell) {}

    /// A rule asks whether a dark place is lit.
    fn seeks_light(&mut self) {}

    /// A rule gives a cell another value.
    #[inline]
    fn changes(&mut self, _cell: Cell, _rule: impl FnOnce() -> Span) {}

    /// The extension has replied with these rules.
    fn replies(&mut self, _rules: &Block) {}

    /// A rule may have changed what only stories with an extension have.
    fn changes_foreign(&mut self, _world: &World, _rule: impl FnOnce() -> Span) {}
}

pub(crate) struct Unobserved;

impl Observer for Unobserved {}
