//! Translating one trace, with the top of the stack in registers.
//!
//! Compilers push a value for the very next instruction to pop. So a pushed value is *held* in a
//! temporary register, and is only *spilled* to the real stack when the trace may be left. A trace
//! can be entered wherever nothing is held.

use arrayvec::ArrayVec;

use super::instruction::{Instruction, Operand};
use super::{Code, Destination, Kind, Op, Purpose};
use crate::memory::{Memory, Register};
use crate::trap::Trap;

/// The other temporary registers take the operands that are really popped.
const MOST_HELD: usize = 8;
const MOST_INSTRUCTIONS: usize = 256;

pub(super) struct Trace<'a> {
    pub code: &'a mut Code,
    pub memory: &'a mut Memory,
    /// Of the instruction in hand.
    pub address: u32,
    held: usize,
}

/// Whether the next instruction can be reached from the last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    GoesOn,
    Ends,
}

impl<'a> Trace<'a> {
    pub fn new(code: &'a mut Code, memory: &'a mut Memory, address: u32) -> Trace<'a> {
        Trace { code, memory, address, held: 0 }
    }

    pub fn translate(mut self) {
        let is_changeable = self.memory.is_dynamic(self.address);
        for _ in 0..if is_changeable { 1 } else { MOST_INSTRUCTIONS } {
            if self.code.entries.contains_key(&self.address) {
                break;
            } else if self.held == MOST_HELD {
                self.spill();
            }
            if self.held == 0 && !is_changeable {
                self.code.entries.insert(self.address, self.code.end());
            }
            let decoded = Instruction::decode(self.memory, self.address);
            match decoded.and_then(|it| Ok((self.select(&it)?, it.next))) {
                Ok((Flow::GoesOn, next)) => self.address = next,
                Ok((Flow::Ends, _)) => return,
                Err(trap) => return self.exit(Register::SINK, &[], Purpose::Trap(trap)),
            }
        }
        self.jump(Kind::Jump, &[], Destination::Address(self.address));
    }

    pub fn emit(&mut self, kind: Kind, result: Register, operands: &[Register]) {
        self.code.push(Op::new(kind, result, operands), self.address, Purpose::Plain);
    }

    pub fn exit(&mut self, result: Register, operands: &[Register], purpose: Purpose) {
        self.code.push(Op::new(Kind::Exit, result, operands), self.address, purpose);
    }

    pub fn jump(&mut self, kind: Kind, operands: &[Register], to: Destination) {
        let op = Op::new(kind, Register::SINK, operands);
        match to {
            Destination::Address(to) => {
                self.spill();
                self.code.jump(op, self.address, to);
            }
            // Returning empties the stack anyway.
            Destination::Return(value) => {
                let target = if value { Code::RETURN_TRUE } else { Code::RETURN_FALSE };
                self.code.push(Op { target, ..op }, self.address, Purpose::Plain);
            }
        }
    }

    /// Pushes what is held. The registers keep their values.
    pub fn spill(&mut self) {
        for index in 0..std::mem::take(&mut self.held) {
            self.emit(Kind::Push, Register::SINK, &[Register::temporary(index)]);
        }
    }

    pub fn constant(&mut self, value: u16) -> Register {
        self.code.constant(self.memory, value)
    }

    /// The registers that have the values of an instruction's operands.
    pub fn read(&mut self, operands: &[Operand]) -> ArrayVec<Register, 8> {
        let register = |(index, operand): (usize, &Operand)| match *operand {
            Operand::Constant(value) => self.constant(value),
            Operand::Variable(number) => {
                Register::variable(number).unwrap_or_else(|| self.pop(index))
            }
        };
        operands.iter().enumerate().map(register).collect()
    }

    /// The register that has the top of the stack, for the operand of this index.
    pub fn pop(&mut self, index: usize) -> Register {
        if self.held > 0 {
            self.held -= 1;
            return Register::temporary(self.held);
        }
        let popped = Register::temporary(MOST_HELD + index);
        self.emit(Kind::Pop, popped, &[]);
        popped
    }

    /// The register to write to in order to store in a variable.
    pub fn write(&mut self, variable: Option<u8>) -> Result<Register, Trap> {
        match variable.map(Register::variable) {
            None => Ok(Register::SINK),
            Some(Some(register)) => self.memory.writable(register),
            Some(None) => {
                self.held += 1;
                Ok(Register::temporary(self.held - 1))
            }
        }
    }
}
