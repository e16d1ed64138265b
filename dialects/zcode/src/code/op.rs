//! What instructions are translated to.
//!
//! A jump through a table costs a processor more than a few additions do. So there are only two
//! common ops, which are told apart by plain tests, and each does the work of many instructions.

use super::{Continuation, Interval, Opcode};
use crate::memory::Register;
use crate::trap::Trap;

/// The index of an op. Until an op first jumps, its target is its own index plus [`UNLINKED`].
pub type Label = u32;
pub const UNLINKED: Label = 1 << 31;

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Op {
    /// Jumps if the test holds.
    Guard { test: Test, target: Label },
    /// Writes the sum, or what memory has there, to the register, and of that only the mask's bits.
    /// Or it stores the register there.
    Data { access: Access, is_byte: bool, register: Register, sum: Sum, mask: u16 },
    /// The last register takes the result, if there is one.
    Other { kind: Kind, counts: Counts, registers: [Register; 4], target: Label },
}

/// Whether `(left - right) >> shift` lies in the interval. Both have signs, so with a shift of 1
/// the difference keeps its own.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub left: Register,
    pub right: Register,
    pub shift: u8,
    pub interval: Interval,
}

/// `base + index * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    pub base: Register,
    pub index: Register,
    pub scale: u16,
    pub offset: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// As `None`, where the sum is only its base.
    Copy,
    None,
    Load,
    Store,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    LogicalShift,
    ArithmeticShift,
    Push,
    Pop,
    Parent,
    Sibling,
    Child,
    Has,
    Give,
    Deprive,
    Property,
    PropertyAddress,
    PropertyLength,
    /// Calls the routine at the target, with the last three registers as its first arguments.
    /// The next op is its landing.
    Call,
    /// The same for the packed address in the first register.
    CallIndirect,
    /// It is never run. A return finds here where to put its result, and where to go on.
    Landing,
    Return,
    /// The processor stops, and the op's [`Origin`] says what for.
    Exit,
}

/// How many arguments a routine was given, and how many local variables it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(pub u8);

/// What is known of an op besides what running it needs.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// Of its instruction.
    pub address: u32,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The op says it all.
    Plain,
    /// A call whose routine has yet to be looked up.
    Call,
    Landing(Caller),
    /// An instruction that the inner loop leaves to others, and the register for its result. One
    /// that prints its own text has that as its continuation.
    Service(Opcode, Register, Continuation),
    /// The way to an instruction in dynamic memory.
    Changeable,
    /// A timed routine has returned.
    EndOfInterrupt,
    /// An instruction that cannot be run.
    Trap(Trap),
}

/// Where a routine returns to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Caller {
    /// The address of the next instruction.
    pub address: u32,
    /// The variable that takes the result, if one does.
    pub result: Option<u8>,
}

impl Caller {
    /// That of the main routine and of a timed one, which no instruction calls. None can lie at 0.
    pub const INTERPRETER: Caller = Caller { address: 0, result: None };
}

impl Counts {
    /// What one more argument adds.
    pub const ARGUMENT: u16 = 16;

    #[inline(always)]
    pub fn new(arguments: u8, locals: u8) -> Counts {
        Counts(arguments << 4 | locals & 15)
    }

    #[inline(always)]
    pub fn arguments(self) -> u8 {
        self.0 >> 4
    }

    pub fn locals(self) -> u8 {
        self.0 & 15
    }
}

impl Test {
    pub const ALWAYS: Test = Test::within(Register::ZERO, Interval::ALL);

    pub const fn within(register: Register, interval: Interval) -> Test {
        Test { left: register, right: Register::ZERO, shift: 0, interval }
    }

    /// The one register that it tests.
    pub fn subject(self) -> Option<Register> {
        (self.right == Register::ZERO && self.shift == 0).then_some(self.left)
    }

    pub fn negated(self) -> Option<Test> {
        Some(Test { interval: self.interval.complement()?, ..self })
    }
}

impl Op {
    /// The registers that are not given are [`Register::ZERO`].
    pub fn other(kind: Kind, counts: Counts, registers: &[Register]) -> Op {
        let registers = std::array::from_fn(|it| *registers.get(it).unwrap_or(&Register::ZERO));
        Op::Other { kind, counts, registers, target: 0 }
    }

    pub fn with_target(mut self, label: Label) -> Op {
        if let Op::Guard { target, .. } | Op::Other { target, .. } = &mut self {
            *target = label;
        }
        self
    }
}
