//! Why a story cannot go on.

use koine_core::Fault;
use koine_core::story::Span;

/// Something that the standard forbids, or a limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trap {
    #[error("the story runs past the end of its file")]
    EndOfFile,
    #[error("there is no such instruction in this version of the Z-machine")]
    NoInstruction,
    #[error("an instruction lacks an operand")]
    NoOperand,
    #[error("the story calls {0:#x}, where there is no routine")]
    NoRoutine(u32),
    #[error("the story writes to {0:#x}, which is read-only")]
    ReadOnly(u32),
    #[error("the story divides by zero")]
    DivisionByZero,
    #[error("the story takes a value from an empty stack")]
    EmptyStack,
    #[error("the stack passes the limit of 65,535 values or 16,384 calls")]
    FullStack,
    #[error("the story returns from a routine that nothing has called")]
    NoCaller,
    #[error("object {object} has no property {property}")]
    NoProperty { object: u16, property: u16 },
    #[error("the children of an object form a circle")]
    CircularChildren,
    #[error("a string has no end")]
    EndlessString,
    #[error("printing to memory is nested past the limit of 16")]
    NestedTables,
    #[error("timed routines are nested past the limit of 16")]
    NestedTimers,
    #[error("the turn prints more than the limit of 4 MiB")]
    TooMuchText,
    #[error("the turn passes the limit of {0} steps; it may be an endless loop")]
    TooManySteps(u64),
}

impl Trap {
    /// The fault of the instruction at this address.
    pub fn at(self, address: u32) -> Fault {
        Fault::new(format!("at address {address:#x}: {self}"), Span::default())
    }
}
