//! Stand-ins for values that the explorer does not know, in a band of numbers that stories leave alone.

use crate::compile::layout::Cell;

const FIRST: i32 = i32::MIN + (1 << 20);
const INDEX_BITS: u32 = 25;
const KINDS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unknown {
    /// Any value that came from this forgotten variable.
    From(Cell),
    /// This variable's own value, which is too large for any rule to tell apart.
    Large(Cell),
    /// The [`Blank`](super::draft::Blank) of the command with this index.
    Blank(usize),
    /// The forgotten part of the trail, which may be empty.
    Trail,
}

#[inline(always)]
pub(super) fn is_unknown(value: i32) -> bool {
    (value.wrapping_sub(FIRST) as u32) < KINDS << INDEX_BITS
}

impl Unknown {
    #[inline]
    pub(super) fn of(value: i32) -> Option<Unknown> {
        let code = value.wrapping_sub(FIRST) as u32;
        let index = code & ((1 << INDEX_BITS) - 1);
        match code >> INDEX_BITS {
            0 => Some(Unknown::From(index)),
            1 => Some(Unknown::Large(index)),
            2 => Some(Unknown::Blank(index as usize)),
            3 => Some(Unknown::Trail),
            _ => None,
        }
    }

    pub(super) fn value(self) -> i32 {
        let (kind, index) = match self {
            Unknown::From(cell) => (0, cell),
            Unknown::Large(cell) => (1, cell),
            Unknown::Blank(index) => (2, index as u32),
            Unknown::Trail => (3, 0),
        };
        FIRST + ((kind << INDEX_BITS) | index) as i32
    }
}
