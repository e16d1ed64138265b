//! What the translation knows at one point of one path.

use super::{Caller, Interval, Sum};
use crate::memory::Register;

/// The older facts are forgotten.
const MOST_FACTS: usize = 8;

/// `register * scale + offset`, which no op has had to work out yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub register: Register,
    pub scale: u16,
    pub offset: u16,
}

/// A call that has no frame on the real stack.
#[derive(Clone, Copy)]
pub struct Inlined {
    /// The address of the routine, and of the instruction that calls it.
    pub routine: u32,
    pub site: u32,
    pub caller: Caller,
    /// Where its counts lie among the values that are held. Its variables and its stack follow.
    pub base: usize,
    pub locals: u8,
    /// How many instructions have been translated since it began.
    pub length: u16,
}

#[derive(Clone, Default)]
pub struct Context {
    /// Of the next instruction.
    pub address: u32,
    /// Of the one before, unless the path begins here.
    pub from: Option<u32>,
    /// What the routine is about to return, in place of a next instruction.
    pub returns: Option<bool>,
    /// The top of the stack, which has not really been pushed.
    pub held: Vec<Value>,
    /// The innermost last.
    pub inlined: Vec<Inlined>,
    facts: Vec<(Register, Interval)>,
    /// The last word that was loaded, and the register that still has it.
    pub loaded: Option<(Sum, Register)>,
}

impl Value {
    pub fn of(register: Register) -> Value {
        Value { register, scale: 1, offset: 0 }
    }

    pub fn constant(value: u16) -> Value {
        Value { register: Register::ZERO, scale: 0, offset: value }
    }

    pub fn as_constant(self) -> Option<u16> {
        (self.scale == 0).then_some(self.offset)
    }

    pub fn times(self, factor: u16) -> Value {
        let (scale, offset) = (self.scale.wrapping_mul(factor), self.offset.wrapping_mul(factor));
        if scale == 0 { Value::constant(offset) } else { Value { scale, offset, ..self } }
    }

    pub fn plus(self, offset: u16) -> Value {
        Value { offset: self.offset.wrapping_add(offset), ..self }
    }

    pub fn sum(self) -> Sum {
        Sum { base: Register::ZERO, index: self.register, scale: self.scale, offset: self.offset }
    }
}

impl Context {
    /// That of an entry, where all is in its place and nothing is known.
    pub fn at(address: u32) -> Context {
        Context { address, ..Context::default() }
    }

    /// The same, at an instruction that the present one leads to.
    pub fn advance(&mut self, address: u32) {
        (self.from, self.address) = (Some(self.address), address);
    }

    /// What a value may be.
    pub fn interval(&self, value: Value) -> Interval {
        let fact = self.facts.iter().find(|fact| fact.0 == value.register).map(|fact| fact.1);
        match (value.scale, fact) {
            (0, _) => Interval::only(value.offset),
            (_, Some(Interval { low, span })) if let Some(span) = span.checked_mul(value.scale) => {
                Interval { low: low.wrapping_mul(value.scale), span }.shifted(value.offset)
            }
            _ => Interval::ALL,
        }
    }

    /// The value as a constant, if it can be only one.
    pub fn simplified(&self, value: Value) -> Value {
        match self.interval(value) {
            Interval { low, span: 0 } => Value::constant(low),
            _ => value,
        }
    }

    /// Notes that a register lies in an interval.
    pub fn learn(&mut self, register: Register, interval: Interval) {
        let known = self.interval(Value::of(register));
        let narrower = if known.span < interval.span { known } else { interval };
        self.facts.retain(|fact| fact.0 != register);
        if self.facts.len() == MOST_FACTS {
            self.facts.remove(0);
        }
        if narrower.span < u16::MAX {
            self.facts.push((register, known.intersection(interval).unwrap_or(narrower)));
        }
    }

    pub fn forget(&mut self, is_meant: impl Fn(Register) -> bool) {
        self.facts.retain(|fact| !is_meant(fact.0));
        self.loaded
            .take_if(|(sum, register)| [sum.base, sum.index, *register].into_iter().any(&is_meant));
    }

    /// Where the running routine's own stack begins among the values that are held.
    pub fn floor(&self) -> usize {
        self.inlined.last().map_or(0, |call| call.base + 1 + usize::from(call.locals))
    }

    /// Roughly how many bytes it takes.
    pub fn weight(&self) -> usize {
        let parts = size_of_val(&self.held[..]) + size_of_val(&self.inlined[..]);
        2 * size_of::<Context>() + parts + size_of_val(&self.facts[..])
    }
}
