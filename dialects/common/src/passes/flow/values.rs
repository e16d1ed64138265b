//! Sets of values, as sparse bitmaps.

use std::rc::Rc;

/// Past this many, a set of numbers is any number.
const MOST_NUMBERS: usize = 16;
/// The rank of the first reference. A number is its own rank.
const FIRST_REFERENCE: i64 = 1 << 32;

/// A [`Value`](koine_core::story::Value) that is cheap to copy and compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Code {
    Number(i32),
    Reference(usize),
}

impl Code {
    pub const NOTHING: Code = Code::Number(0);

    pub fn number(self) -> Option<i32> {
        match self {
            Code::Number(number) => Some(number),
            Code::Reference(_) => None,
        }
    }
}

/// Some of 64 neighbouring codes. Large sets have most chunks in common, so results are kept by chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Chunk {
    /// The rank of the lowest bit.
    base: i64,
    bits: u64,
}

impl Chunk {
    fn of(code: Code) -> Chunk {
        let rank = match code {
            Code::Number(number) => number.into(),
            Code::Reference(index) => FIRST_REFERENCE + index as i64,
        };
        Chunk { base: rank & !63, bits: 1 << (rank & 63) }
    }

    fn code(self, bit: u32) -> Code {
        let rank = self.base + i64::from(bit);
        rank.try_into()
            .map_or_else(|_| Code::Reference((rank - FIRST_REFERENCE) as usize), Code::Number)
    }

    pub fn codes(self) -> impl Iterator<Item = Code> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let code = (bits != 0).then(|| self.code(bits.trailing_zeros()));
            bits &= bits.wrapping_sub(1);
            code
        })
    }

    fn is_numbers(&self) -> bool {
        self.base < FIRST_REFERENCE
    }
}

/// The values that something can have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Values {
    /// In order, and none empty.
    chunks: Rc<[Chunk]>,
    /// Whether it can also be any number.
    pub any_number: bool,
}

fn merged(mut chunks: Vec<Chunk>) -> Rc<[Chunk]> {
    chunks.sort_by_key(|chunk| chunk.base);
    chunks.dedup_by(|next, chunk| {
        chunk.bits |= if next.base == chunk.base { next.bits } else { 0 };
        next.base == chunk.base
    });
    chunks.into()
}

impl FromIterator<Code> for Values {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        Values { chunks: merged(codes.into_iter().map(Chunk::of).collect()), any_number: false }
    }
}

impl FromIterator<Values> for Values {
    fn from_iter<I: IntoIterator<Item = Values>>(sets: I) -> Self {
        sets.into_iter().reduce(|all, set| all.with(&set)).unwrap_or_default()
    }
}

impl Values {
    pub fn one(code: Code) -> Values {
        Values { chunks: Rc::new([Chunk::of(code)]), any_number: false }
    }

    pub fn numbers() -> Values {
        Values { any_number: true, ..Values::one(Code::NOTHING) }
    }

    pub fn truths() -> Values {
        Values::from_iter([Code::Number(0), Code::Number(1)])
    }

    pub fn chunks(&self) -> impl Iterator<Item = Chunk> {
        self.chunks.iter().copied()
    }

    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.chunks().flat_map(Chunk::codes)
    }

    pub fn len(&self) -> usize {
        self.chunks().map(|chunk| chunk.bits.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty() && !self.any_number
    }

    pub fn only(&self) -> Option<Code> {
        match self.chunks[..] {
            [chunk] if chunk.bits.is_power_of_two() && !self.any_number => chunk.codes().next(),
            _ => None,
        }
    }

    /// Each chunk, with the other set's bits for the same codes.
    fn beside<'a>(&'a self, other: &'a Values) -> impl Iterator<Item = (Chunk, u64)> {
        let mut rest = &other.chunks[..];
        self.chunks().map(move |chunk| {
            if rest.first().is_some_and(|next| next.base < chunk.base) {
                rest = &rest[rest.partition_point(|it| it.base < chunk.base)..];
            }
            match rest {
                _ if other.any_number && chunk.is_numbers() => (chunk, u64::MAX),
                [same, later @ ..] if same.base == chunk.base => {
                    rest = later;
                    (chunk, same.bits)
                }
                _ => (chunk, 0),
            }
        })
    }

    pub fn covers(&self, other: &Values) -> bool {
        (self.any_number || !other.any_number)
            && (Rc::ptr_eq(&self.chunks, &other.chunks)
                || other.beside(self).all(|(chunk, bits)| chunk.bits & !bits == 0))
    }

    pub fn allows(&self, code: Code) -> bool {
        let wanted = Chunk::of(code);
        let found = self.chunks.binary_search_by_key(&wanted.base, |chunk| chunk.base);
        (self.any_number && wanted.is_numbers())
            || found.is_ok_and(|index| self.chunks[index].bits & wanted.bits != 0)
    }

    fn has_number(&self) -> bool {
        self.chunks.first().is_some_and(Chunk::is_numbers)
    }

    pub fn meets(&self, other: &Values) -> bool {
        let (few, many) =
            if self.chunks.len() <= other.chunks.len() { (self, other) } else { (other, self) };
        few.beside(many).any(|(chunk, bits)| chunk.bits & bits != 0)
            || (few.any_number && many.has_number())
    }

    /// Those of the listed codes that the other set has too.
    pub fn within(&self, other: &Values) -> Values {
        let swaps = other.chunks.len() < self.chunks.len() && !self.any_number && !other.any_number;
        if swaps { other.masked(self, |bits| bits) } else { self.masked(other, |bits| bits) }
    }

    /// Those of the listed codes that the other set lacks.
    pub fn without(&self, other: &Values) -> Values {
        self.masked(other, |bits| !bits)
    }

    fn masked(&self, other: &Values, mask: fn(u64) -> u64) -> Values {
        let keep = |(chunk, bits): (Chunk, u64)| Chunk { bits: chunk.bits & mask(bits), ..chunk };
        let chunks = self.beside(other).map(keep).filter(|chunk| chunk.bits != 0);
        Values { chunks: chunks.collect(), any_number: false }
    }

    /// The lowest and the highest, if all are known numbers.
    pub fn bounds(&self) -> Option<(i32, i32)> {
        let (first, last) = (self.chunks.first()?, self.chunks.last()?);
        let (lowest, highest) = (first.codes().next()?, last.code(last.bits.ilog2()));
        lowest.number().zip(highest.number()).filter(|_| !self.any_number)
    }

    /// Adds the other's values, and says whether any was new.
    pub fn add(&mut self, other: &Values) -> bool {
        if self.covers(other) {
            return false;
        }
        let any_number = self.any_number || other.any_number;
        *self = match other.covers(self) {
            true => other.clone(),
            false => Values { chunks: merged([&*self.chunks, &other.chunks].concat()), any_number },
        }
        .widened();
        true
    }

    pub fn with(mut self, other: &Values) -> Values {
        self.add(other);
        self
    }

    /// Takes too many numbers for any number, so that a counter settles.
    fn widened(self) -> Values {
        let (numbers, references) =
            self.chunks.split_at(self.chunks.partition_point(Chunk::is_numbers));
        let count: u32 = numbers.iter().map(|chunk| chunk.bits.count_ones()).sum();
        if count as usize <= if self.any_number { 1 } else { MOST_NUMBERS } {
            return self;
        }
        Values {
            chunks: [&[Chunk::of(Code::NOTHING)], references].concat().into(),
            any_number: true,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Sets with a few numbers, and with references in and across chunks.
    fn samples() -> Vec<BTreeSet<Code>> {
        let numbers = [&[][..], &[0], &[i32::MIN, -1, 63, 64, i32::MAX]];
        let references = [(0..0, 1), (63..64, 1), (60..70, 1), (0..400, 7), (0..400, 130)];
        let set = |numbers: &[i32], (range, step): (std::ops::Range<usize>, usize)| {
            let numbers = numbers.iter().copied().map(Code::Number);
            numbers.chain(range.step_by(step).map(Code::Reference)).collect()
        };
        numbers.into_iter().flat_map(|it| references.clone().map(|more| set(it, more))).collect()
    }

    #[test]
    fn the_bitmaps_agree_with_plain_sets() {
        let values = |set: &BTreeSet<Code>| Values::from_iter(set.iter().copied());
        for a in samples() {
            assert!(values(&a).codes().eq(a.iter().copied()) && values(&a).len() == a.len());
            for b in samples() {
                assert_eq!(values(&a).with(&values(&b)), values(&(&a | &b)));
                assert_eq!(values(&a).within(&values(&b)), values(&(&a & &b)));
                assert_eq!(values(&a).without(&values(&b)), values(&(&a - &b)));
                assert_eq!(values(&a).covers(&values(&b)), a.is_superset(&b));
                assert_eq!(values(&a).meets(&values(&b)), !a.is_disjoint(&b));
            }
        }
    }

    #[test]
    fn many_numbers_are_any_number() {
        let many: Values = (1..=17).map(|number| Values::one(Code::Number(number))).collect();
        assert_eq!(many, Values::numbers());
        assert!(many.meets(&Values::one(Code::Number(-5))) && !many.allows(Code::Reference(0)));
    }
}
