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

/// What leaving the inner loop and translating one instruction cost, in steps.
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
        let (memory, code, stack) = (Memory::new(story), Code::new(), Stack::default());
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
            let index = label & !UNLINKED;
            let known = code.ops.get(index as usize).zip(code.origins.get(index as usize));
            let (&op, &origin) = known.ok_or(Trap::EndOfFile)?;
            (self.address, self.next) = (origin.address, index + 1);
            self.charge(EXIT_STEPS);
            trap.map_or_else(|| self.check_steps(), Err)?;
            match (op, origin.purpose) {
                _ if label >= UNLINKED => self.link(index)?,
                (Op::Other { kind, counts, registers, .. }, Purpose::Call) => {
                    let (packed, is_kept) = (self.memory.get(registers[0]), !self.code.is_full());
                    let counts = self.call(packed, &registers, counts, index + 1)?;
                    if is_kept && kind == Kind::Exit && self.code.known_routine(packed).is_some() {
                        let target = self.next;
                        self.code.ops[index as usize] =
                            Op::Other { kind: Kind::Call, counts, registers, target };
                    }
                }
                (Op::Other { counts, registers, .. }, Purpose::Service(opcode, result, then)) => {
                    let operands = registers.map(|register| self.memory.get(register));
                    let service =
                        Service { opcode, operands, count: counts.arguments(), result, then };
                    if !self.serve(&service)? {
                        return Ok(Exit::Service(service));
                    }
                }
                (_, Purpose::Changeable) => self.go_to(origin.address),
                (_, Purpose::EndOfInterrupt) => {
                    return Ok(Exit::EndOfInterrupt(self.memory.get(Register::OUTCOME)));
                }
                (_, Purpose::Trap(trap)) => return Err(trap),
                _ => return Err(Trap::NoInstruction),
            }
        }
    }

    /// Goes where an op jumps for the first time.
    fn link(&mut self, from: Label) -> Result<(), Trap> {
        let exit = self.code.take_exit(from).ok_or(Trap::NoInstruction)?;
        let from = Some(from).filter(|_| !self.code.is_full());
        self.next = self.translate(|code, memory| code.link(memory, from, exit));
        Ok(())
    }

    /// Makes a call that the inner loop could not.
    fn call(
        &mut self,
        packed: u16,
        registers: &[Register; 4],
        counts: Counts,
        landing: Label,
    ) -> Result<Counts, Trap> {
        // The arguments are taken first, since making room moves the constants.
        self.stack.call(&mut self.memory, registers, counts, landing)?;
        let routine = self.translate(|code, memory| code.routine(memory, packed))?;
        let counts = Counts::new(counts.arguments(), routine.locals);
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
            self.code = Code::new();
            self.set_calls(&calls);
        }
        let found = translate(&mut self.code, &mut self.memory);
        let decoded = std::mem::take(&mut self.code.decoded);
        self.charge((1 + decoded) * TRANSLATION_STEPS);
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
        self.next = self.stack.ret(&self.code, &mut self.memory, value)?;
        Ok(())
    }

    /// How many timed routines are running.
    pub fn interrupts(&mut self) -> usize {
        self.charge(self.stack.frames.len());
        let callers = self.stack.frames.iter().map(|frame| self.code.caller(frame.landing));
        callers.filter(|&caller| caller == Caller::INTERPRETER).count()
    }

    /// Calls a timed routine, which leads to [`Exit::EndOfInterrupt`].
    pub fn interrupt(&mut self, routine: u16) -> Result<(), Trap> {
        let landing = self.code.landing(&self.memory, Caller::INTERPRETER);
        self.call(routine, &[Register::ZERO; 4], Counts(0), landing).map(drop)
    }
}
