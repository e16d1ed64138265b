//! The translation of a story's code to ops on registers.
//!
//! Decoding is most of the work of a plain interpreter, so here each instruction is decoded once,
//! when it is first reached. A *trace* runs from there to the next jump or return. Its branches
//! are linked to other traces when they are first taken. Constants get registers too, so an op
//! never asks what kind of operand it has.
//!
//! Code in dynamic memory may change. It is decoded each time, and nothing is linked to it.

mod instruction;
mod op;
mod opcode;
mod select;
mod trace;

use rustc_hash::FxHashMap;

pub use instruction::{Continuation, Destination, Reader, displaced};
pub use op::{Caller, Counts, Kind, Label, Op, Origin, Purpose, UNLINKED};
pub use opcode::Opcode;

use crate::memory::{Memory, Register, zeroed};
use crate::story_file::Version;
use crate::trap::Trap;
use instruction::Instruction;
use trace::Trace;

/// All the code of the largest stories is half as many.
const MOST_OPS: usize = 1 << 18;
/// More than one trace can need.
const SPARE_CONSTANTS: usize = 4096;

/// A routine that is ready to be called.
#[derive(Clone, Copy)]
pub struct Routine {
    pub entry: Label,
    pub locals: u8,
}

pub struct Code {
    pub ops: Vec<Op>,
    /// One for each op.
    pub origins: Vec<Origin>,
    /// The instructions at which a trace may be entered.
    entries: FxHashMap<u32, Label>,
    /// The same for those in dynamic memory.
    changeable: FxHashMap<Instruction, Label>,
    /// The ops to which restored calls return.
    landings: FxHashMap<Caller, (Label, Register)>,
    constants: FxHashMap<u16, Register>,
    /// By packed address: the entry times 16 plus the number of locals, or 0 if it is not known.
    routines: Box<[u32; 1 << 16]>,
}

impl Code {
    /// What the branches that return lead to.
    pub const RETURN_FALSE: Label = 0;
    pub const RETURN_TRUE: Label = 1;

    pub fn new(memory: &mut Memory) -> Code {
        let mut code = Code {
            ops: Vec::new(),
            origins: Vec::new(),
            entries: FxHashMap::default(),
            changeable: FxHashMap::default(),
            landings: FxHashMap::default(),
            constants: FxHashMap::from_iter([(0, Register::ZERO)]),
            routines: zeroed(),
        };
        for value in [0, 1] {
            let value = code.constant(memory, value);
            code.push(Op::new(Kind::Return, Register::SINK, &[value]), 0, Purpose::Plain);
        }
        code
    }

    /// Whether it has to be thrown away before any more is translated.
    pub fn is_full(&self) -> bool {
        self.ops.len() + 8 * self.changeable.len() > MOST_OPS
            || self.constants.len() > Register::MOST_CONSTANTS - SPARE_CONSTANTS
    }

    /// The op at which the instruction at this address begins.
    pub fn entry(&mut self, memory: &mut Memory, address: u32) -> Label {
        if let Some(&known) = self.entries.get(&address) {
            return known;
        }
        let new = self.end();
        if memory.is_dynamic(address)
            && let Ok(instruction) = Instruction::decode(memory, address)
        {
            let known = *self.changeable.entry(instruction).or_insert(new);
            if known != new {
                return known;
            }
        }
        Trace::new(self, memory, address).translate();
        new
    }

    /// The routine at this packed address, if it has been called before and cannot change.
    #[inline(always)]
    pub fn known_routine(&self, packed: u16) -> Option<Routine> {
        let known = self.routines[usize::from(packed)];
        (known != 0).then_some(Routine { entry: known >> 4, locals: known as u8 & 15 })
    }

    /// The routine at this packed address. The one at 0 only returns false (section 6.4.3).
    pub fn routine(&mut self, memory: &mut Memory, packed: u16) -> Result<Routine, Trap> {
        if let Some(known) = self.known_routine(packed) {
            return Ok(known);
        }
        let (address, entry) = (memory.story().routine_address(packed), self.end());
        let routine = if packed == 0 {
            self.push(Op::new(Kind::Return, Register::SINK, &[]), 0, Purpose::Plain);
            Routine { entry, locals: 0 }
        } else {
            let mut reader = Reader::at(memory, address);
            let locals = reader.byte().ok().filter(|&count| count < 16);
            let locals = locals.ok_or(Trap::NoRoutine(address))?;
            let with_defaults = if memory.story().version < Version::V5 { locals } else { 0 };
            let defaults: Result<Vec<_>, _> = (0..with_defaults).map(|_| reader.word()).collect();
            let body = reader.address;
            Routine { entry: self.prologue(memory, &defaults?, body), locals }
        };
        if packed == 0 || !memory.is_dynamic(address) {
            self.routines[usize::from(packed)] = routine.entry << 4 | u32::from(routine.locals);
        }
        Ok(routine)
    }

    /// Gives the local variables without an argument their first values, and goes on to the body.
    fn prologue(&mut self, memory: &mut Memory, defaults: &[u16], body: u32) -> Label {
        if defaults.iter().all(|&value| value == 0) {
            return self.entry(memory, body);
        }
        let entry = self.end();
        for (number, &value) in (1..).zip(defaults).filter(|&(_, &value)| value != 0) {
            let local = Register::variable(number).unwrap_or(Register::SINK);
            let [number, value] = [number.into(), value].map(|it| self.constant(memory, it));
            let skip = Op { target: self.end() + 2, ..Op::new(Kind::IfGiven, local, &[number]) };
            self.push(skip, body, Purpose::Plain);
            self.push(Op::new(Kind::Move, local, &[value]), body, Purpose::Plain);
        }
        self.jump(Op::new(Kind::Jump, Register::SINK, &[]), body, body);
        entry
    }

    /// The op to which a call that was restored returns, and the register for its result.
    pub fn landing(&mut self, memory: &Memory, caller: Caller) -> (Label, Register) {
        if let Some(&known) = self.landings.get(&caller) {
            return known;
        }
        // A call's origin is found just before the op that it returns to.
        let exit = Op::new(Kind::Exit, Register::SINK, &[]);
        self.push(exit, caller.address, Purpose::Call(caller));
        let label = self.end();
        let result = match caller.result.map(Register::variable) {
            _ if caller == Caller::INTERRUPT => {
                self.push(exit, 0, Purpose::EndOfInterrupt);
                Register::OUTCOME
            }
            None => Register::SINK,
            Some(Some(variable)) => memory.writable(variable).unwrap_or(Register::SINK),
            Some(None) => {
                let push = Op::new(Kind::Push, Register::SINK, &[Register::OUTCOME]);
                self.push(push, caller.address, Purpose::Plain);
                Register::OUTCOME
            }
        };
        self.jump(Op::new(Kind::Jump, Register::SINK, &[]), caller.address, caller.address);
        *self.landings.entry(caller).or_insert((label, result))
    }

    /// The caller whose call returns to this op.
    pub fn caller(&self, landing: Label) -> Caller {
        match self.origins.get(landing.wrapping_sub(1) as usize) {
            Some(Origin { purpose: Purpose::Call(caller), .. }) => *caller,
            _ => Caller::INTERRUPT,
        }
    }

    fn constant(&mut self, memory: &mut Memory, value: u16) -> Register {
        let fresh = Register::constant(self.constants.len());
        *self.constants.entry(value).or_insert_with(|| {
            memory.set(fresh, value);
            fresh
        })
    }

    /// The label of the next op.
    fn end(&self) -> Label {
        self.ops.len() as Label
    }

    fn push(&mut self, op: Op, address: u32, purpose: Purpose) {
        self.ops.push(op);
        self.origins.push(Origin { address, purpose });
    }

    fn jump(&mut self, op: Op, from: u32, to: u32) {
        let target = self.entries.get(&to).copied().unwrap_or(UNLINKED | self.end());
        self.push(Op { target, ..op }, from, Purpose::Jump(to));
    }
}
