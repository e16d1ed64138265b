//! The ops for each instruction.

use super::instruction::{Instruction, Operand};
use super::trace::{Flow, Trace};
use super::{Caller, Continuation, Counts, Destination, Kind, Op, Opcode, Purpose, displaced};
use crate::memory::Register;
use crate::trap::Trap;

impl Trace<'_> {
    pub(super) fn select(&mut self, it: &Instruction) -> Result<Flow, Trap> {
        use Opcode::*;
        let operands = self.read(&it.operands);
        let [a, b, c, d] = Op::new(Kind::Exit, Register::SINK, &operands).operands;
        if let Some(kind) = counterpart(it.opcode) {
            let result = self.write(it.result)?;
            self.emit(kind, result, &operands);
            self.branch(it, [Kind::UnlessEqual, Kind::IfEqual], &[result]);
            return Ok(Flow::GoesOn);
        }
        match (it.opcode, it.operands.first()) {
            (Nop | BufferMode | SoundEffect, _) => {}
            (Je, _) => match operands.len() {
                1 => self.branch(it, [Kind::UnlessEqual, Kind::IfEqual], &[a, a]),
                2 => self.branch(it, [Kind::IfEqual, Kind::UnlessEqual], &[a, b]),
                3 => self.branch(it, [Kind::IfAmong, Kind::UnlessAmong], &[a, b, c, c]),
                _ => self.branch(it, [Kind::IfAmong, Kind::UnlessAmong], &[a, b, c, d]),
            },
            (Jz | Piracy, _) => self.branch(it, [Kind::IfEqual, Kind::UnlessEqual], &[a]),
            (Jl, _) => self.branch(it, [Kind::IfLess, Kind::UnlessLess], &[a, b]),
            (Jg, _) => self.branch(it, [Kind::IfLess, Kind::UnlessLess], &[b, a]),
            (Test, _) => self.branch(it, [Kind::IfBits, Kind::UnlessBits], &[a, b]),
            (Jin, _) => self.branch(it, [Kind::IfInside, Kind::UnlessInside], &[a, b]),
            (TestAttr, _) => self.branch(it, [Kind::IfHas, Kind::UnlessHas], &[a, b]),
            (CheckArgCount, _) => self.branch(it, [Kind::IfGiven, Kind::UnlessGiven], &[a]),
            (Not, _) => {
                let (ones, result) = (self.constant(u16::MAX), self.write(it.result)?);
                self.emit(Kind::Subtract, result, &[ones, a]);
            }
            (Push, _) => {
                let top = self.write(Some(0))?;
                self.emit(Kind::Move, top, &[a]);
            }
            (Pop, _) => _ = self.pop(0),
            (
                Inc | Dec | IncChk | DecChk | Load | Store | Pull,
                Some(&Operand::Constant(number)),
            ) if number as u8 != 0 => {
                self.by_reference(it, number as u8, b)?;
            }
            (Call, _) => self.call(it, &operands)?,
            (Jump, Some(&Operand::Constant(offset))) => {
                self.jump(Kind::Jump, &[], Destination::Address(displaced(it.next, offset as i16)));
                return Ok(Flow::Ends);
            }
            (Ret | RetPopped | Rtrue | Rfalse | PrintRet, _) => {
                let value = match it.opcode {
                    RetPopped => self.pop(0),
                    Rtrue | PrintRet => self.constant(1),
                    _ => a,
                };
                if it.opcode == PrintRet {
                    self.service(it, Register::SINK, &[]);
                }
                self.emit(Kind::Return, Register::SINK, &[value]);
                return Ok(Flow::Ends);
            }
            // These go on by their continuation, if at all.
            (Jump | Throw | Quit | Restart | Read | ReadChar, _)
            | (Save | Restore | SaveUndo | RestoreUndo, _) => {
                self.spill();
                self.service(it, Register::SINK, &operands);
                return Ok(Flow::Ends);
            }
            _ => {
                if matches!(it.opcode, Inc | Dec | IncChk | DecChk | Load | Store | Pull) {
                    self.spill();
                }
                let result = self.write(it.result)?;
                self.service(it, result, &operands);
                self.branch(it, [Kind::UnlessEqual, Kind::IfEqual], &[Register::OUTCOME]);
            }
        }
        Ok(Flow::GoesOn)
    }

    /// Adds the instruction's branch, if it has one. The first jump is the one for "true".
    fn branch(&mut self, it: &Instruction, [yes, no]: [Kind; 2], operands: &[Register]) {
        if let Some(branch) = it.branch {
            self.jump(if branch.on { yes } else { no }, operands, branch.to);
        }
    }

    fn service(&mut self, it: &Instruction, result: Register, operands: &[Register]) {
        let has_text = matches!(it.opcode, Opcode::Print | Opcode::PrintRet);
        let then = if has_text { Continuation::Next(it.tail) } else { it.continuation() };
        self.exit(result, operands, Purpose::Service(it.opcode, then));
    }

    /// An instruction whose first operand names a variable, here one that is not the stack.
    fn by_reference(&mut self, it: &Instruction, number: u8, value: Register) -> Result<(), Trap> {
        let variable = self.write(Some(number))?;
        let (source, result) = match it.opcode {
            Opcode::Store => (value, variable),
            Opcode::Pull => (self.pop(1), variable),
            Opcode::Load => (variable, self.write(it.result)?),
            opcode => {
                // The bound is read before the variable changes.
                let bound = if value == variable { Register::OUTCOME } else { value };
                if bound != value {
                    self.emit(Kind::Move, bound, &[value]);
                }
                let is_up = matches!(opcode, Opcode::Inc | Opcode::IncChk);
                let step = self.constant(if is_up { 1 } else { u16::MAX });
                self.emit(Kind::Add, variable, &[variable, step]);
                let compared = if is_up { [bound, variable] } else { [variable, bound] };
                self.branch(it, [Kind::IfLess, Kind::UnlessLess], &compared);
                return Ok(());
            }
        };
        self.emit(Kind::Move, result, &[source]);
        Ok(())
    }

    fn call(&mut self, it: &Instruction, operands: &[Register]) -> Result<(), Trap> {
        self.spill();
        if operands.len() > 4 {
            for index in 0..4 {
                let argument = operands.get(4 + index).copied().unwrap_or(Register::ZERO);
                self.emit(Kind::Move, Register::surplus(index), &[argument]);
            }
        }
        // A call of a constant address becomes direct when it is first made.
        let op = Op {
            counts: Counts::new(operands.len() as u8 - 1, 0),
            ..Op::new(Kind::CallIndirect, self.write(it.result)?, operands)
        };
        let is_constant = matches!(it.operands.first(), Some(Operand::Constant(_)));
        let op = if is_constant { Op { kind: Kind::Exit, ..op } } else { op };
        let caller = Caller { address: it.next, result: it.result };
        self.code.push(op, self.address, Purpose::Call(caller));
        Ok(())
    }
}

/// The op that does just what the instruction does, but for a branch on its result.
fn counterpart(opcode: Opcode) -> Option<Kind> {
    Some(match opcode {
        Opcode::Add => Kind::Add,
        Opcode::Sub => Kind::Subtract,
        Opcode::Mul => Kind::Multiply,
        Opcode::Div => Kind::Divide,
        Opcode::Mod => Kind::Remainder,
        Opcode::And => Kind::And,
        Opcode::Or => Kind::Or,
        Opcode::LogShift => Kind::LogicalShift,
        Opcode::ArtShift => Kind::ArithmeticShift,
        Opcode::Loadw => Kind::LoadWord,
        Opcode::Loadb => Kind::LoadByte,
        Opcode::Storew => Kind::StoreWord,
        Opcode::Storeb => Kind::StoreByte,
        Opcode::GetParent => Kind::Parent,
        Opcode::GetSibling => Kind::Sibling,
        Opcode::GetChild => Kind::Child,
        Opcode::SetAttr => Kind::Give,
        Opcode::ClearAttr => Kind::Deprive,
        Opcode::GetProp => Kind::Property,
        Opcode::GetPropAddr => Kind::PropertyAddress,
        Opcode::GetPropLen => Kind::PropertyLength,
        _ => return None,
    })
}
