//! Reading and writing variables, with as few ops as can be.
//!
//! The globals and the locals of the real frame are written at once. The stack and the locals of
//! inlined calls only hold [`Value`]s, which refer to registers. Before a register changes, the
//! values that refer to it are *evicted* to temporary ones.

use super::context::Value;
use super::instruction::Operand;
use super::trace::Trace;
use super::{Access, Counts, Interval, Kind, Op, Purpose, Sum};
use crate::memory::Register;
use crate::trap::Trap;

impl Trace<'_> {
    pub fn operand(&mut self, operand: Operand) -> Value {
        let value = match operand {
            Operand::Constant(value) => Value::constant(value),
            Operand::Variable(number) => {
                match (Register::variable(number), self.inlined_local(number)) {
                    (None, _) => self.pop(),
                    (_, Some(&mut value)) => value,
                    (Some(register), None) => Value::of(register),
                }
            }
        };
        self.context.simplified(value)
    }

    /// Number 0 is here the routine's counts.
    pub fn inlined_local(&mut self, number: u8) -> Option<&mut Value> {
        let call = self.context.inlined.last().filter(|call| number <= call.locals)?;
        self.context.held.get_mut(call.base + usize::from(number))
    }

    pub fn pop(&mut self) -> Value {
        self.context.held.pop().unwrap_or_else(|| {
            let popped = self.temporary();
            self.push(Op::other(Kind::Pop, Counts(0), &[popped; 4]), Purpose::Plain);
            Value::of(popped)
        })
    }

    /// Stores a value in a variable, if there is one.
    pub fn assign(&mut self, variable: Option<u8>, value: Value) -> Result<(), Trap> {
        match variable {
            None => {}
            Some(0) => self.context.held.push(value),
            Some(number) if let Some(local) = self.inlined_local(number) => *local = value,
            Some(_) => {
                let interval = self.context.interval(value);
                let register = self.destination(variable)?;
                self.compute(register, value.sum(), u16::MAX);
                self.context.learn(register, interval);
            }
        }
        Ok(())
    }

    /// The register that the next op is to write, so that a variable has its result.
    pub fn destination(&mut self, variable: Option<u8>) -> Result<Register, Trap> {
        let real = variable.filter(|&number| self.inlined_local(number).is_none());
        if let Some(register) = real.and_then(Register::variable) {
            self.evict(|own| own == register);
            self.context.loaded.take_if(|_| register.is_global());
            return self.memory.writable(register);
        }
        let temporary = self.temporary();
        self.assign(variable, Value::of(temporary)).map(|()| temporary)
    }

    /// Makes ready for these registers to change.
    pub fn evict(&mut self, is_meant: impl Fn(Register) -> bool) {
        for index in 0..self.context.held.len() {
            let value = self.context.held[index];
            if is_meant(value.register) {
                self.context.held[index] = self.copy(value);
            }
        }
        self.context.forget(is_meant);
    }

    /// Makes ready for memory to change, and with it perhaps a global.
    pub fn touch_memory(&mut self) {
        self.evict(Register::is_global);
        self.context.loaded = None;
    }

    /// The same value, which no longer depends on a variable.
    pub fn copy(&mut self, value: Value) -> Value {
        let value = self.context.simplified(value);
        if value.as_constant().is_some() {
            return value;
        }
        let (copy, interval) = (self.temporary(), self.context.interval(value));
        self.compute(copy, value.sum(), u16::MAX);
        self.context.learn(copy, interval);
        Value::of(copy)
    }

    /// A register that has the value.
    pub fn register(&mut self, value: Value) -> Register {
        let value = if value.scale == 1 && value.offset == 0 { value } else { self.copy(value) };
        value.as_constant().map_or(value.register, |it| self.code.constant(self.memory, it))
    }

    pub fn temporary(&mut self) -> Register {
        let register = Register::temporary(self.busy.trailing_ones());
        self.busy |= register.temporary_bit();
        self.context.forget(|own| own == register);
        register
    }

    pub fn compute(&mut self, register: Register, mut sum: Sum, mask: u16) {
        let source = match (sum.base, sum.scale, sum.offset, mask) {
            (Register::ZERO, 1, 0, u16::MAX) => Some(sum.index),
            (Register::ZERO, 0, value, u16::MAX) => Some(self.code.constant(self.memory, value)),
            _ => None,
        };
        sum.base = source.unwrap_or(sum.base);
        let access = if source.is_some() { Access::Copy } else { Access::None };
        self.push(Op::Data { access, is_byte: false, register, sum, mask }, Purpose::Plain);
    }

    pub fn sum(&mut self, left: Value, right: Value) -> Sum {
        let (base, index) = if left.scale <= 1 { (left, right) } else { (right, left) };
        let base = if base.scale <= 1 { base } else { Value::of(self.register(base)) };
        Sum { base: base.register, ..index.plus(base.offset).sum() }
    }

    /// Stores a sum in a variable.
    pub fn add(&mut self, variable: Option<u8>, left: Value, right: Value) -> Result<(), Trap> {
        if let Some((value, offset)) = with_constant(left, right) {
            return self.assign(variable, value.plus(offset));
        }
        let sum = self.sum(left, right);
        let register = self.destination(variable)?;
        self.compute(register, sum, u16::MAX);
        Ok(())
    }

    /// Stores the bits that two values share in a variable, and returns them.
    pub fn and(&mut self, variable: Option<u8>, left: Value, right: Value) -> Result<Value, Trap> {
        let Some((value, mask)) = with_constant(left, right) else {
            return self.apply(Kind::And, variable, &[left, right]);
        };
        let Interval { low, span } = self.context.interval(value);
        // The bits that it may have.
        let bits = low
            .checked_add(span)
            .map_or(u16::MAX, |highest| u16::MAX.unbounded_shr(highest.leading_zeros()));
        let known = match value.as_constant() {
            Some(constant) => Some(Value::constant(constant & mask)),
            None if bits & mask == 0 => Some(Value::constant(0)),
            None => (bits & mask == bits).then_some(value),
        };
        if let Some(known) = known {
            return self.assign(variable, known).map(|()| known);
        }
        let register = self.destination(variable)?;
        self.compute(register, value.sum(), mask);
        self.context.learn(register, Interval::up_to(mask));
        Ok(Value::of(register))
    }

    /// Stores what memory has at an address in a variable, and returns it.
    pub fn load(
        &mut self,
        variable: Option<u8>,
        sum: Sum,
        is_byte: bool,
        mask: u16,
    ) -> Result<Value, Trap> {
        let is_word = !is_byte && mask == u16::MAX;
        if let Some((_, register)) = self.context.loaded.filter(|known| is_word && known.0 == sum) {
            self.busy |= register.temporary_bit();
            return self.assign(variable, Value::of(register)).map(|()| Value::of(register));
        }
        let register = self.destination(variable)?;
        let is_lasting =
            is_word && !register.is_global() && ![sum.base, sum.index].contains(&register);
        self.context.loaded = is_lasting.then_some((sum, register));
        self.push(Op::Data { access: Access::Load, is_byte, register, sum, mask }, Purpose::Plain);
        self.context.learn(register, Interval::up_to(if is_byte { mask & 0xff } else { mask }));
        Ok(Value::of(register))
    }

    pub fn store(&mut self, sum: Sum, is_byte: bool, value: Value) {
        let register = self.register(value);
        self.touch_memory();
        self.push(
            Op::Data { access: Access::Store, is_byte, register, sum, mask: 0 },
            Purpose::Plain,
        );
    }

    /// Stores the result of an op on at most two operands in a variable, and returns it.
    pub fn apply(
        &mut self,
        kind: Kind,
        variable: Option<u8>,
        operands: &[Value],
    ) -> Result<Value, Trap> {
        let mut registers = [Register::ZERO; 4];
        for (register, &value) in registers.iter_mut().zip(operands) {
            *register = self.register(value);
        }
        registers[3] = self.destination(variable)?;
        self.push(Op::other(kind, Counts(0), &registers), Purpose::Plain);
        Ok(Value::of(registers[3]))
    }
}

/// The one value and the constant that the other is.
pub fn with_constant(left: Value, right: Value) -> Option<(Value, u16)> {
    right.as_constant().map(|it| (left, it)).or(left.as_constant().map(|it| (right, it)))
}
