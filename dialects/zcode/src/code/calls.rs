//! Calls and returns.
//!
//! Compilers call tiny routines for what an instruction cannot do, such as comparing without signs.
//! So every call of a fixed routine is inlined at first. Once the routine loops, grows long or needs
//! its frame, that is built after all, and the routine is really called from then on.

use super::context::{Context, Inlined, Value};
use super::instruction::Instruction;
use super::trace::{Flow, MOST_HELD, Trace};
use super::{Caller, Counts, Header, Kind, Op, Opcode, Purpose};
use crate::memory::Register;
use crate::trap::Trap;

const MOST_INLINED_CALLS: usize = 3;
const MOST_INLINED_INSTRUCTIONS: u16 = 64;

impl Trace<'_> {
    pub fn call(&mut self, it: &Instruction, operands: &[Value]) -> Result<Flow, Trap> {
        let caller = Caller { address: it.next, result: it.result };
        let (packed, arguments) = operands.split_first().ok_or(Trap::NoOperand)?;
        let fixed = packed.as_constant().map(|it| (it, self.memory.story().routine_address(it)));
        match fixed {
            Some((0, _)) => {
                self.assign(it.result, Value::constant(0))?;
                self.context.advance(it.next);
            }
            Some((_, routine))
                if !self.code.is_opaque(routine) && !self.memory.is_dynamic(routine) =>
            {
                let Header { locals, defaults, body } = Header::at(self.memory, routine)?;
                let Context { held, inlined, .. } = &mut self.context;
                let (site, base) = (it.address, held.len());
                inlined.push(Inlined { routine, site, caller, base, locals, length: 0 });
                held.push(Value::constant(Counts::new(arguments.len() as u8, locals).0.into()));
                let first =
                    |index| *arguments.get(index).unwrap_or(&Value::constant(defaults[index]));
                held.extend((0..locals.into()).map(first));
                (self.context.from, self.context.address) = (None, body);
            }
            _ => {
                // Building a frame changes the locals.
                let mut operands = operands.to_vec();
                if !self.context.inlined.is_empty() {
                    operands
                        .iter_mut()
                        .filter(|it| it.register.is_local())
                        .for_each(|it| *it = self.copy(*it));
                }
                self.settle();
                let registers =
                    Vec::from_iter(operands.iter().take(4).map(|&it| self.register(it)));
                for index in if operands.len() > 4 { 0..4 } else { 0..0 } {
                    let argument = *operands.get(4 + index).unwrap_or(&Value::constant(0));
                    self.compute(Register::surplus(index), argument.sum(), u16::MAX);
                }
                // A call of a fixed routine becomes direct when it is first made.
                let kind = if fixed.is_some() { Kind::Exit } else { Kind::CallIndirect };
                self.push(
                    Op::other(kind, Counts::new(arguments.len() as u8, 0), &registers),
                    Purpose::Call,
                );
                self.code.add_landing(self.memory, caller, Some(it.address));
                return Ok(Flow::Ends);
            }
        }
        Ok(Flow::GoesOn)
    }

    pub fn ret(&mut self, value: Value) -> Result<Flow, Trap> {
        let Some(call) = self.context.inlined.pop() else {
            let value = self.register(value);
            self.push(Op::other(Kind::Return, Counts(0), &[value]), Purpose::Plain);
            return Ok(Flow::Ends);
        };
        self.context.held.truncate(call.base);
        self.context.address = call.site;
        self.assign(call.caller.result, value)?;
        self.context.advance(call.caller.address);
        Ok(Flow::GoesOn)
    }

    /// Counts one more instruction, and builds the frames of the calls that go too far.
    pub fn limit_inlining(&mut self) {
        let Context { address, from, inlined, .. } = &mut self.context;
        inlined.iter_mut().for_each(|call| call.length += 1);
        if from.is_some_and(|from| *address <= from) && !inlined.is_empty() {
            return self.settle();
        }
        while let inlined @ [outermost, ..] = &self.context.inlined[..]
            && (outermost.length > MOST_INLINED_INSTRUCTIONS
                || inlined.len() > MOST_INLINED_CALLS
                || self.context.held.len() > MOST_HELD)
        {
            self.build_frame();
        }
    }

    /// Whether an instruction reaches past the variables and the stack of an inlined call.
    pub fn outgrows_call(&self, it: &Instruction) -> bool {
        use Opcode::*;
        let Some(call) = self.context.inlined.last() else { return false };
        let read = || it.operands.iter().filter_map(|operand| operand.variable());
        let pops = read().filter(|&it| it == 0).count()
            + usize::from(matches!(it.opcode, Pop | Pull | RetPopped));
        let is_undeclared = |number: u8| number > call.locals && number < 16;
        self.context.floor() + pops > self.context.held.len()
            || read().chain(it.result).chain(it.named_variable()).any(is_undeclared)
    }

    /// Makes the outermost inlined call a real one.
    pub fn build_frame(&mut self) {
        let call = self.context.inlined.remove(0);
        self.code.opaque.insert(call.routine);
        self.spill(call.base);
        let size = 1 + usize::from(call.locals);
        self.context.inlined.iter_mut().for_each(|inner| inner.base -= call.base + size);
        // The op that calls takes three values. The others must outlast the locals that it replaces.
        let taken = Vec::from_iter(self.context.held.drain(..size.min(4)));
        let registers = Vec::from_iter(taken.iter().map(|&value| self.register(value)));
        self.evict(Register::is_local);
        let counts = Counts(taken[0].offset as u8);
        if counts.arguments() > 3 {
            // It copies these too, and the locals that are not written below must be 0.
            (0..4).for_each(|it| {
                self.compute(Register::surplus(it), Value::constant(0).sum(), u16::MAX)
            });
        }
        let body = self.code.end() + 2;
        self.push(Op::other(Kind::Call, counts, &registers).with_target(body), Purpose::Plain);
        self.code.add_landing(self.memory, call.caller, Some(call.site));
        self.code.label();
        let rest = Vec::from_iter(self.context.held.drain(..size.saturating_sub(4)));
        for (number, value) in (4..).zip(rest).filter(|it| it.1 != Value::constant(0)) {
            self.compute(
                Register::variable(number).unwrap_or(Register::SINK),
                value.sum(),
                u16::MAX,
            );
        }
    }
}
