//! Symbols stand for values that the explorer does not know.
//!
//! They are encoded in a band of numbers near `i32::MIN`, so the machine's cells can hold them. A
//! story that uses such a number itself gets [`Limit::Numbers`](super::Limit::Numbers).

use crate::compile::layout::Cell;
use crate::story::Field;

/// The fields of a command that can be symbolic.
pub const FIELDS: [Field; 6] =
    [Field::First, Field::Second, Field::Third, Field::Trailing, Field::Number, Field::Verb];

const FIRST: i32 = i32::MIN + (1 << 20);
const INDEX_BITS: u32 = 25;
const KINDS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Any value that was copied or computed from what the state omits of this variable.
    Hidden(Cell),
    /// This counter's own value, which is at or above its ceiling.
    Saturated(Cell),
    /// The command's value for this one of the [`FIELDS`].
    Field(usize),
    /// The older part of the trail, which may be empty.
    Trail,
}

#[inline(always)]
pub fn is_symbol(value: i32) -> bool {
    (value.wrapping_sub(FIRST) as u32) < KINDS << INDEX_BITS
}

impl Symbol {
    #[inline]
    pub fn of(value: i32) -> Option<Symbol> {
        let code = value.wrapping_sub(FIRST) as u32;
        let index = code & ((1 << INDEX_BITS) - 1);
        match code >> INDEX_BITS {
            0 => Some(Symbol::Hidden(index)),
            1 => Some(Symbol::Saturated(index)),
            2 => Some(Symbol::Field(index as usize)),
            3 => Some(Symbol::Trail),
            _ => None,
        }
    }

    pub fn value(self) -> i32 {
        let (kind, index) = match self {
            Symbol::Hidden(cell) => (0, cell),
            Symbol::Saturated(cell) => (1, cell),
            Symbol::Field(index) => (2, index as u32),
            Symbol::Trail => (3, 0),
        };
        FIRST + ((kind << INDEX_BITS) | index) as i32
    }
}
