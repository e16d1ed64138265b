//! Decoding one instruction (section 4).

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::opcode::{Opcode, Range, Tail, look_up};
use crate::memory::Memory;
use crate::story_file::Version;
use crate::trap::Trap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Constant(u16),
    Variable(u8),
}

impl Operand {
    pub fn variable(self) -> Option<u8> {
        if let Operand::Variable(number) = self { Some(number) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    Return(bool),
    Address(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branch {
    /// The outcome for which it is taken.
    pub on: bool,
    pub to: Destination,
}

/// How to go on from an instruction that has yet to get its outcome. Saves hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Continuation {
    /// With the instruction at this address.
    Next(u32),
    /// By storing the outcome in the variable whose number is at this address.
    Store(u32),
    /// By the branch at this address, unless the outcome is 0.
    Branch(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub address: u32,
    pub opcode: Opcode,
    pub operands: ArrayVec<Operand, 8>,
    /// The address after the operands, where a printed text begins.
    pub tail: u32,
    /// The variable that takes its result.
    pub result: Option<u8>,
    pub branch: Option<Branch>,
    pub next: u32,
}

/// Reads bytes of code.
pub struct Reader<'a> {
    rest: &'a [u8],
    pub address: u32,
}

impl<'a> Reader<'a> {
    pub fn at(memory: &'a Memory, address: u32) -> Reader<'a> {
        Reader { rest: memory.from(address), address }
    }

    pub fn byte(&mut self) -> Result<u8, Trap> {
        self.address = self.address.saturating_add(1);
        self.rest.split_off_first().copied().ok_or(Trap::EndOfFile)
    }

    pub fn word(&mut self) -> Result<u16, Trap> {
        Ok(u16::from_be_bytes([self.byte()?, self.byte()?]))
    }

    pub fn branch(&mut self) -> Result<Branch, Trap> {
        let first = self.byte()?;
        let offset = match first & 0x40 {
            0 => i16::from_be_bytes([first, self.byte()?]) << 2 >> 2,
            _ => i16::from(first & 0x3f),
        };
        let to = match offset {
            0 | 1 => Destination::Return(offset == 1),
            _ => Destination::Address(displaced(self.address, offset)),
        };
        Ok(Branch { on: first >= 0x80, to })
    }
}

/// Where a branch or a jump leads from the instruction that ends at `next`.
pub fn displaced(next: u32, offset: i16) -> u32 {
    next.wrapping_add_signed(i32::from(offset) - 2)
}

impl Instruction {
    pub fn decode(memory: &Memory, address: u32) -> Result<Instruction, Trap> {
        const NONE: u16 = 0xff;
        let version = memory.story().version;
        let mut reader = Reader::at(memory, address);
        let first = reader.byte()?;
        // Two bits for the type of each of eight operands, the first highest.
        let (range, number, types) = match first {
            ..0x80 => {
                let kind = |bit: u8| if first & bit == 0 { 1 } else { 2 };
                (Range::Op2, first & 31, kind(0x40) << 14 | kind(0x20) << 12 | 0xfff)
            }
            0x80..0xb0 => (Range::Op1, first & 15, u16::from(first >> 4 & 3) << 14 | 0x3fff),
            0xbe if version >= Version::V5 => {
                (Range::Ext, reader.byte()?, u16::from(reader.byte()?) << 8 | NONE)
            }
            0xb0..0xc0 => (Range::Op0, first & 15, u16::MAX),
            0xec | 0xfa => (Range::Var, first & 31, reader.word()?),
            0xc0.. => {
                let range = if first < 0xe0 { Range::Op2 } else { Range::Var };
                (range, first & 31, u16::from(reader.byte()?) << 8 | NONE)
            }
        };
        let (opcode, fewest, follows) =
            look_up(range, number, version).ok_or(Trap::NoInstruction)?;
        let mut operands = ArrayVec::new();
        for index in (0..8).rev() {
            operands.push(match types >> (2 * index) & 3 {
                0 => Operand::Constant(reader.word()?),
                1 => Operand::Constant(reader.byte()?.into()),
                2 => Operand::Variable(reader.byte()?),
                _ => break,
            });
        }
        if operands.len() < fewest {
            return Err(Trap::NoOperand);
        }
        let (tail, mut result, mut branch) = (reader.address, None, None);
        match follows {
            Tail::Nothing => {}
            Tail::Result => result = Some(reader.byte()?),
            Tail::Branch => branch = Some(reader.branch()?),
            Tail::ResultAndBranch => {
                (result, branch) = (Some(reader.byte()?), Some(reader.branch()?))
            }
            Tail::Text => while reader.word()? < 0x8000 {},
        }
        Ok(Instruction { address, opcode, operands, tail, result, branch, next: reader.address })
    }

    /// The variable that its first operand names, if that is fixed and is not the stack.
    pub fn named_variable(&self) -> Option<u8> {
        let Some(&Operand::Constant(number)) = self.operands.first() else { return None };
        Some(number as u8).filter(|&number| number != 0 && self.opcode.names_variable())
    }

    /// Whether it is a service that works on the real frame and the real stack.
    pub fn needs_frame(&self) -> bool {
        match self.opcode {
            Opcode::Catch => true,
            Opcode::Jump => self.operands.iter().any(|operand| operand.variable().is_some()),
            opcode if opcode.names_variable() => self.named_variable().is_none(),
            opcode => opcode.goes_on_by_itself(),
        }
    }

    pub fn continuation(&self) -> Continuation {
        match (self.result, self.branch) {
            (Some(_), _) => Continuation::Store(self.tail),
            (None, Some(_)) => Continuation::Branch(self.tail),
            (None, None) => Continuation::Next(self.next),
        }
    }
}
