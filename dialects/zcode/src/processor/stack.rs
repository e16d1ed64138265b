//! The stack of values, and the calls that are under way (section 6).

use crate::code::{Code, Counts, Label, Op};
use crate::memory::{Locals, Memory, Register};
use crate::trap::Trap;

pub const MOST_VALUES: usize = u16::MAX as usize;
pub const MOST_FRAMES: usize = 1 << 14;

/// A routine that has called another. Only the running one has its variables in the registers.
#[derive(Clone, Copy)]
pub struct Frame {
    pub locals: Locals,
    pub landing: Label,
    /// How many values were on the stack at the call.
    pub height: u16,
}

#[derive(Default)]
pub struct Stack {
    pub values: Vec<u16>,
    pub frames: Vec<Frame>,
}

impl Stack {
    #[inline(always)]
    pub fn push(&mut self, value: u16) -> Result<(), Trap> {
        if self.values.len() >= MOST_VALUES {
            return Err(Trap::FullStack);
        }
        self.values.push(value);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Result<u16, Trap> {
        let floor = self.frames.last().map_or(0, |frame| frame.height.into());
        if self.values.len() <= floor {
            return Err(Trap::EmptyStack);
        }
        self.values.pop().ok_or(Trap::EmptyStack)
    }

    /// Begins a call, with the registers of the op that makes it.
    #[inline(always)]
    pub fn call(
        &mut self,
        memory: &mut Memory,
        registers: &[Register; 4],
        counts: Counts,
        landing: Label,
    ) -> Result<(), Trap> {
        if self.frames.len() >= MOST_FRAMES {
            return Err(Trap::FullStack);
        }
        let (locals, height) = (memory.locals(), self.values.len() as u16);
        self.frames.push(Frame { locals, landing, height });
        let mut words = [0; 16];
        words[0] = counts.0.into();
        (1..4).for_each(|index| words[index] = memory.get(registers[index]));
        if counts.arguments() > 3 {
            (0..4).for_each(|index| words[4 + index] = memory.get(Register::surplus(index)));
        }
        memory.set_locals(&pack(words));
        Ok(())
    }

    /// Returns from the running routine, and says where to go on.
    #[inline(always)]
    pub fn ret(&mut self, code: &Code, memory: &mut Memory, value: u16) -> Result<Label, Trap> {
        let frame = self.frames.last().ok_or(Trap::NoCaller)?;
        memory.set_locals(&frame.locals);
        self.values.truncate(frame.height.into());
        let landing = frame.landing as usize;
        self.frames.pop();
        let Some(Op::Other { registers, target, .. }) = code.ops.get(landing) else {
            return Err(Trap::NoCaller);
        };
        memory.set(registers[3], value);
        Ok(*target)
    }
}

/// A routine's [`Counts`] and its variables, as they lie in the registers.
#[inline(always)]
pub fn pack(words: [u16; 16]) -> Locals {
    let mut locals = [0; 32];
    for (bytes, word) in locals.as_chunks_mut().0.iter_mut().zip(words) {
        *bytes = word.to_be_bytes();
    }
    locals
}

pub fn unpack(locals: &Locals) -> [u16; 16] {
    std::array::from_fn(|index| u16::from_be_bytes([locals[2 * index], locals[2 * index + 1]]))
}
