//! Sets of consecutive words.

/// The words from `low` to `low + span`, going round from 65,535 to 0. So signed and unsigned
/// ranges are both intervals, and so is all that an interval leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: u16,
    pub span: u16,
}

impl Interval {
    pub const ALL: Interval = Interval { low: 0, span: u16::MAX };
    pub const NEGATIVE: Interval = Interval { low: 0x8000, span: 0x7fff };

    pub fn only(value: u16) -> Interval {
        Interval { low: value, span: 0 }
    }

    pub fn up_to(highest: u16) -> Interval {
        Interval { low: 0, span: highest }
    }

    /// The words that are less than this one, when all have signs.
    pub fn below(bound: u16) -> Option<Interval> {
        Some(Interval { low: 0x8000, span: (bound ^ 0x8000).checked_sub(1)? })
    }

    pub fn above(bound: u16) -> Option<Interval> {
        Interval { low: 0x8000, span: bound ^ 0x8000 }.complement()
    }

    #[inline(always)]
    pub fn contains(self, value: u16) -> bool {
        value.wrapping_sub(self.low) <= self.span
    }

    pub fn includes(self, other: Interval) -> bool {
        let end = u32::from(other.low.wrapping_sub(self.low)) + u32::from(other.span);
        self.span == u16::MAX || end <= self.span.into()
    }

    pub fn meets(self, other: Interval) -> bool {
        self.contains(other.low) || other.contains(self.low)
    }

    pub fn shifted(self, offset: u16) -> Interval {
        Interval { low: self.low.wrapping_add(offset), ..self }
    }

    pub fn complement(self) -> Option<Interval> {
        let low = self.low.wrapping_add(self.span).wrapping_add(1);
        Some(Interval { low, span: (!self.span).checked_sub(1)? })
    }

    /// What both have, if that is one interval.
    pub fn intersection(self, other: Interval) -> Option<Interval> {
        let overlap = |first: Interval, second: Interval| {
            let span = first.span - second.low.wrapping_sub(first.low);
            Some(Interval { low: second.low, span })
        };
        match (self.contains(other.low), other.contains(self.low)) {
            _ if self.includes(other) => Some(other),
            _ if other.includes(self) => Some(self),
            (true, false) => overlap(self, other),
            (false, true) => overlap(other, self),
            _ => None,
        }
    }
}
