//! Translating along one path, up to the next branch whose outcome is not known.

use super::context::{Context, Value};
use super::instruction::Instruction;
use super::link::SideExit;
use super::{Code, Counts, Destination, Kind, Label, Op, Purpose, Test};
use crate::memory::{Memory, Register};
use crate::trap::Trap;

/// How many instructions are translated before any of them is run.
const MOST_INSTRUCTIONS: usize = 256;
/// With these, and the variables of one more call, there are still temporary registers to spare.
pub const MOST_HELD: usize = 40;
/// How many paths may begin at one instruction, before they share their translation.
const MOST_VERSIONS: u8 = 4;

pub(super) struct Trace<'a> {
    pub code: &'a mut Code,
    pub memory: &'a mut Memory,
    pub context: Context,
    /// The temporary registers that this instruction must leave alone, as bits.
    pub busy: u128,
}

/// What is known of an instruction that has been translated outside an inlined call.
pub(super) struct Visit {
    /// The instruction that first led to it.
    from: Option<u32>,
    versions: u8,
    pub entry: Option<Label>,
}

/// How a path has come about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    /// It goes on from the last op.
    Onward,
    /// It leaves another path.
    Aside,
    /// At an instruction in dynamic memory, which has just been looked at.
    Changeable,
}

/// Whether there is a next instruction to translate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    GoesOn,
    Ends,
}

impl Trace<'_> {
    pub fn translate(code: &mut Code, memory: &mut Memory, context: Context, mut start: Start) {
        let mut trace = Trace { code, memory, context, busy: 0 };
        for _ in 0..MOST_INSTRUCTIONS {
            let held = trace.context.held.iter();
            trace.busy = held.fold(0, |busy, value| busy | value.register.temporary_bit());
            match trace.step(&mut start) {
                Ok(Flow::GoesOn) => {}
                Ok(Flow::Ends) => return,
                Err(trap) => return trace.exit(&[], Purpose::Trap(trap)),
            }
        }
        trace.leave(Test::ALWAYS, trace.context.clone());
    }

    fn step(&mut self, start: &mut Start) -> Result<Flow, Trap> {
        if let Some(value) = self.context.returns.take() {
            return self.go(Destination::Return(value));
        } else if *start == Start::Changeable {
            *start = Start::Onward;
        } else if self.arrive(start) == Flow::Ends {
            return Ok(Flow::Ends);
        }
        self.code.decoded += 1;
        self.select(&Instruction::decode(self.memory, self.context.address)?)
    }

    /// Lets paths meet at an entry: at the head of a loop, where a second instruction leads to the
    /// same one, and where too many side exits begin.
    fn arrive(&mut self, start: &mut Start) -> Flow {
        let Context { address, from, .. } = self.context;
        if self.memory.is_dynamic(address) {
            self.settle();
            self.exit(&[], Purpose::Changeable);
            return Flow::Ends;
        }
        self.limit_inlining();
        if !self.context.inlined.is_empty() {
            return Flow::GoesOn;
        } else if self.context.held.len() > MOST_HELD {
            self.settle();
        }
        // Every loop jumps back somewhere, so none is translated more than twice over.
        let is_looping =
            from.is_some_and(|from| address <= from) && self.code.visits.contains_key(&address);
        let visit =
            self.code.visits.entry(address).or_insert(Visit { from, versions: 0, entry: None });
        if *start == Start::Aside && self.context.held.is_empty() {
            (*start, visit.versions) = (Start::Onward, visit.versions.saturating_add(1));
        }
        let is_shared =
            is_looping || from.is_none() || from != visit.from || visit.versions > MOST_VERSIONS;
        if let Some(target) = visit.entry {
            self.settle();
            self.push(Op::Guard { test: Test::ALWAYS, target }, Purpose::Plain);
            return Flow::Ends;
        } else if is_shared {
            self.settle();
            self.context = Context::at(address);
            let entry = Some(self.code.label());
            self.code.visits.insert(address, Visit { from, versions: 0, entry });
        }
        Flow::GoesOn
    }

    pub fn push(&mut self, op: Op, purpose: Purpose) {
        self.code.push(op, self.context.address, purpose);
    }

    pub fn exit(&mut self, operands: &[Register], purpose: Purpose) {
        self.push(Op::other(Kind::Exit, Counts::new(operands.len() as u8, 0), operands), purpose);
    }

    /// Adds a guard that leaves for a path which has yet to be translated.
    pub fn leave(&mut self, test: Test, context: Context) {
        self.code.guard(test, self.context.address, SideExit::Path(context));
    }

    /// Gives every inlined call its frame, and pushes all that is held.
    pub fn settle(&mut self) {
        while !self.context.inlined.is_empty() {
            self.build_frame();
        }
        self.spill(self.context.held.len());
    }

    /// Pushes so many of the values that are held, from the bottom.
    pub fn spill(&mut self, count: usize) {
        let spilt = Vec::from_iter(self.context.held.drain(..count));
        spilt.into_iter().for_each(|value| self.push_really(value));
    }

    fn push_really(&mut self, value: Value) {
        let busy = self.busy;
        let register = self.register(value);
        self.push(Op::other(Kind::Push, Counts(0), &[register]), Purpose::Plain);
        self.busy = busy;
    }
}
