//! What instructions are translated to.

use super::{Continuation, Opcode};
use crate::memory::Register;
use crate::trap::Trap;

/// The index of an op. Until a jump is first taken, its target is its own index plus [`UNLINKED`].
pub type Label = u32;
pub const UNLINKED: Label = 1 << 31;

/// What an op does with its operands `a`, `b`, `c` and `d`. The jumps come in pairs: the second of
/// each is taken when the first is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Move,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    LogicalShift,
    ArithmeticShift,
    LoadWord,
    LoadByte,
    StoreWord,
    StoreByte,
    Push,
    Pop,
    Parent,
    Sibling,
    Child,
    Give,
    Deprive,
    Property,
    PropertyAddress,
    PropertyLength,
    Jump,
    IfEqual,
    UnlessEqual,
    /// Whether `a` equals one of the others.
    IfAmong,
    UnlessAmong,
    IfLess,
    UnlessLess,
    /// Whether `a` has all the bits of `b`.
    IfBits,
    UnlessBits,
    IfInside,
    UnlessInside,
    IfHas,
    UnlessHas,
    /// Whether the routine was given argument `a`.
    IfGiven,
    UnlessGiven,
    /// Calls the routine at the target, with `b`, `c` and `d` as its first arguments.
    Call,
    /// The same for the packed address `a`.
    CallIndirect,
    Return,
    /// The processor stops, and its [`Origin`] says what for.
    Exit,
}

#[derive(Clone, Copy, Debug)]
pub struct Op {
    pub kind: Kind,
    pub counts: Counts,
    pub result: Register,
    pub operands: [Register; 4],
    pub target: Label,
}

/// How many operands or arguments there are, and how many local variables a routine has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(pub u8);

impl Counts {
    #[inline(always)]
    pub fn new(arguments: u8, locals: u8) -> Counts {
        Counts(locals << 4 | arguments & 15)
    }

    #[inline(always)]
    pub fn arguments(self) -> u8 {
        self.0 & 15
    }

    pub fn locals(self) -> u8 {
        self.0 >> 4
    }
}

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
    /// A jump to this address.
    Jump(u32),
    /// A call, and where it returns to.
    Call(Caller),
    /// An instruction that the inner loop leaves to others. One that prints its own text has
    /// that as its continuation.
    Service(Opcode, Continuation),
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
    /// That of a timed routine. No instruction can lie in the header.
    pub const INTERRUPT: Caller = Caller { address: 0, result: None };
}

impl Op {
    pub fn new(kind: Kind, result: Register, operands: &[Register]) -> Op {
        let all =
            std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Register::ZERO));
        Op { kind, counts: Counts(operands.len() as u8), result, operands: all, target: 0 }
    }
}
