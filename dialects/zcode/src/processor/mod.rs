//! Runs a story's code until it needs the world outside its memory.

mod run;
mod services;
mod snapshot;
mod stack;

use std::sync::Arc;

pub use snapshot::{Call, Snapshot};
pub use stack::{MOST_FRAMES, MOST_VALUES};

use crate::code::{
    Caller, Code, Continuation, Counts, Destination, Kind, Label, Op, Opcode, Purpose, Reader,
    UNLINKED,
};
use crate::memory::{Memory, Register};
use crate::story_file::StoryFile;
use crate::trap::Trap;
use run::run;
use stack::Stack;

/// What leaving the inner loop and translating one op cost, in steps.
const EXIT_STEPS: usize = 16;
const TRANSLATION_STEPS: usize = 64;

pub struct Processor {
    pub memory: Memory,
    code: Code,
    stack: Stack,
    next: Label,
    /// The address of the instruction at which it last stopped.
    pub address: u32,
    step_limit: u64,
    steps_left: i64,
}

/// What the processor cannot do by itself.
pub enum Exit {
    Service(Service),
    /// A timed routine has returned this.
    EndOfInterrupt(u16),
}

/// An instruction for input, output or saving.
pub struct Service {
    pub opcode: Opcode,
    /// Those that were not given are 0.
    pub operands: [u16; 4],
    pub count: u8,
    /// Takes the result, unless the instruction goes on by `then`.
    pub result: Register,
    pub then: Continuation,
}

impl Processor {
    /// It has nothing to run until it is [continued](Processor::resume).
    pub fn new(story: Arc<StoryFile>) -> Processor {
        let mut memory = Memory::new(story);
        let (code, stack) = (Code::new(&mut memory), Stack::default());
        Processor { memory, code, stack, next: 0, address: 0, step_limit: 0, steps_left: 0 }
    }

    /// Begins to count steps.
    pub fn allow(&mut self, steps: u64) {
        (self.step_limit, self.steps_left) = (steps, steps.min(1 << 62) as i64);
    }

    pub fn steps_taken(&self) -> u64 {
        self.step_limit.saturating_sub(self.steps_left.max(0) as u64)
    }

    /// Counts work that is no single op.
    pub fn charge(&mut self, steps: usize) {
        self.steps_left -= steps as i64;
    }

    pub fn check_steps(&self) -> Result<(), Trap> {
        if self.steps_left < 0 { Err(Trap::TooManySteps(self.step_limit)) } else { Ok(()) }
    }

    pub fn run(&mut self) -> Result<Exit, Trap> {
        loop {
            let Processor { code, memory, stack, next, steps_left, .. } = self;
            let (label, trap) = run(code, memory, stack, *next, steps_left);
            let index = (label & !UNLINKED) as usize;
            let known = code.ops.get(index).zip(code.origins.get(index));
            let (&op, &origin) = known.ok_or(Trap::EndOfFile)?;
            (self.address, self.next) = (origin.address, index as Label + 1);
            self.charge(EXIT_STEPS);
            self.check_steps()?;
            match (trap, origin.purpose) {
                (Some(trap), _) | (_, Purpose::Trap(trap)) => return Err(trap),
                (_, Purpose::Jump(address)) => self.link_jump(index, address),
                (_, Purpose::Call(_)) => self.link_call(index, op)?,
                (_, Purpose::Service(opcode, then)) => {
                    let operands = op.operands.map(|register| self.memory.get(register));
                    let (count, result) = (op.counts.arguments(), op.result);
                    let service = Service { opcode, operands, count, result, then };
                    if !self.serve(&service)? {
                        return Ok(Exit::Service(service));
                    }
                }
                (_, Purpose::EndOfInterrupt) => {
                    return Ok(Exit::EndOfInterrupt(self.memory.get(Register::OUTCOME)));
                }
                (_, Purpose::Plain) => return Err(Trap::NoInstruction),
            }
        }
    }

    fn link_jump(&mut self, from: usize, address: u32) {
        let may_link = !self.code.is_full() && !self.memory.is_dynamic(address);
        self.go_to(address);
        if may_link {
            self.code.ops[from].target = self.next;
        }
    }

    /// Makes a call that the inner loop could not.
    fn link_call(&mut self, from: usize, op: Op) -> Result<(), Trap> {
        let (packed, may_link) = (self.memory.get(op.operands[0]), !self.code.is_full());
        let counts = self.call(&op, packed, self.next)?;
        if may_link && op.kind == Kind::Exit && self.code.known_routine(packed).is_some() {
            self.code.ops[from] = Op { kind: Kind::Call, counts, target: self.next, ..op };
        }
        Ok(())
    }

    fn call(&mut self, op: &Op, packed: u16, landing: Label) -> Result<Counts, Trap> {
        // The arguments are taken first, since making room moves the constants.
        self.stack.call(&mut self.memory, op, op.counts, landing)?;
        let routine = self.translate(|code, memory| code.routine(memory, packed))?;
        let counts = Counts::new(op.counts.arguments(), routine.locals);
        self.memory.set(Register::COUNTS, counts.0.into());
        self.next = routine.entry;
        Ok(counts)
    }

    fn go_to(&mut self, address: u32) {
        self.next = self.translate(|code, memory| code.entry(memory, address));
    }

    /// Labels from before are void afterwards, if the code was full.
    fn translate<T>(&mut self, translate: impl FnOnce(&mut Code, &mut Memory) -> T) -> T {
        if self.code.is_full() {
            let calls = self.calls();
            self.code = Code::new(&mut self.memory);
            self.set_calls(&calls);
        }
        let before = self.code.ops.len();
        let found = translate(&mut self.code, &mut self.memory);
        self.charge((self.code.ops.len() - before + 1) * TRANSLATION_STEPS);
        found
    }

    /// Goes on from an instruction with its outcome.
    pub fn resume(&mut self, then: Continuation, outcome: u16) -> Result<(), Trap> {
        let address = match then {
            Continuation::Next(address) => address,
            Continuation::Store(address) => {
                match Register::variable(Reader::at(&self.memory, address).byte()?) {
                    Some(variable) => self.memory.set(self.memory.writable(variable)?, outcome),
                    None => self.stack.push(outcome)?,
                }
                address + 1
            }
            Continuation::Branch(address) => {
                let mut reader = Reader::at(&self.memory, address);
                let branch = reader.branch()?;
                match branch.to {
                    _ if branch.on != (outcome != 0) => reader.address,
                    Destination::Address(address) => address,
                    Destination::Return(value) => return self.ret(value.into()),
                }
            }
        };
        self.go_to(address);
        Ok(())
    }

    fn ret(&mut self, value: u16) -> Result<(), Trap> {
        self.next = self.stack.ret(&mut self.memory, value)?;
        Ok(())
    }

    /// Calls a timed routine, which leads to [`Exit::EndOfInterrupt`].
    pub fn interrupt(&mut self, routine: u16) -> Result<(), Trap> {
        let (landing, result) = self.code.landing(&self.memory, Caller::INTERRUPT);
        self.call(&Op::new(Kind::Call, result, &[]), routine, landing).map(drop)
    }
}
