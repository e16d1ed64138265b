//! The table of opcodes (section 14).

use crate::story_file::Version::{self, V3, V4, V5};

/// An instruction, by its name in the standard. The calls are one, and so are `sread` and `aread`.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    Add, And, ArtShift, BufferMode, Call, Catch, CheckArgCount, CheckUnicode, ClearAttr, CopyTable,
    Dec, DecChk, Div, EncodeText, EraseLine, EraseWindow, GetChild, GetCursor, GetNextProp,
    GetParent, GetProp, GetPropAddr, GetPropLen, GetSibling, Inc, IncChk, InputStream, InsertObj,
    Je, Jg, Jin, Jl, Jump, Jz, Load, Loadb, Loadw, LogShift, Mod, Mul, NewLine, Nop, Not, Or,
    OutputStream, Piracy, Pop, Print, PrintAddr, PrintChar, PrintNum, PrintObj, PrintPaddr,
    PrintRet, PrintTable, PrintUnicode, Pull, Push, PutProp, Quit, Random, Read, ReadChar,
    RemoveObj, Restart, Restore, RestoreUndo, Ret, RetPopped, Rfalse, Rtrue, Save, SaveUndo,
    ScanTable, SetAttr, SetColour, SetCursor, SetFont, SetTextStyle, SetTrueColour, SetWindow,
    ShowStatus, SoundEffect, SplitWindow, Store, Storeb, Storew, Sub, Test, TestAttr, Throw,
    Tokenise, Verify,
}

impl Opcode {
    /// Whether its first operand is the number of a variable.
    pub fn names_variable(self) -> bool {
        use Opcode::*;
        matches!(self, Inc | Dec | IncChk | DecChk | Load | Store | Pull)
    }

    /// Whether it waits, or stores or replaces the state of play. It then goes on by its
    /// [`Continuation`](super::Continuation), if at all.
    pub fn goes_on_by_itself(self) -> bool {
        use Opcode::*;
        matches!(
            self,
            Read | ReadChar | Save | Restore | SaveUndo | RestoreUndo | Restart | Quit | Throw
        )
    }
}

/// The five ranges in which opcodes are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Op0,
    Op1,
    Op2,
    Var,
    Ext,
}

/// What follows an instruction's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Nothing,
    Result,
    Branch,
    ResultAndBranch,
    Text,
}

/// The opcode of this number, the operands that it cannot do without, and its tail.
#[rustfmt::skip]
pub fn look_up(range: Range, number: u8, version: Version) -> Option<(Opcode, usize, Tail)> {
    use Opcode::*;
    use Range::*;
    use Tail::*;
    let (since, opcode, operands, tail) = match (range, number) {
        (Op2, 1) => (V3, Je, 1, Branch),
        (Op2, 2) => (V3, Jl, 2, Branch),
        (Op2, 3) => (V3, Jg, 2, Branch),
        (Op2, 4) => (V3, DecChk, 2, Branch),
        (Op2, 5) => (V3, IncChk, 2, Branch),
        (Op2, 6) => (V3, Jin, 2, Branch),
        (Op2, 7) => (V3, Test, 2, Branch),
        (Op2, 8) => (V3, Or, 2, Result),
        (Op2, 9) => (V3, And, 2, Result),
        (Op2, 10) => (V3, TestAttr, 2, Branch),
        (Op2, 11) => (V3, SetAttr, 2, Nothing),
        (Op2, 12) => (V3, ClearAttr, 2, Nothing),
        (Op2, 13) => (V3, Store, 2, Nothing),
        (Op2, 14) => (V3, InsertObj, 2, Nothing),
        (Op2, 15) => (V3, Loadw, 2, Result),
        (Op2, 16) => (V3, Loadb, 2, Result),
        (Op2, 17) => (V3, GetProp, 2, Result),
        (Op2, 18) => (V3, GetPropAddr, 2, Result),
        (Op2, 19) => (V3, GetNextProp, 2, Result),
        (Op2, 20) => (V3, Add, 2, Result),
        (Op2, 21) => (V3, Sub, 2, Result),
        (Op2, 22) => (V3, Mul, 2, Result),
        (Op2, 23) => (V3, Div, 2, Result),
        (Op2, 24) => (V3, Mod, 2, Result),
        (Op2, 25) => (V4, Call, 1, Result),
        (Op2, 26) => (V5, Call, 1, Nothing),
        (Op2, 27) => (V5, SetColour, 2, Nothing),
        (Op2, 28) => (V5, Throw, 2, Nothing),

        (Op1, 0) => (V3, Jz, 1, Branch),
        (Op1, 1) => (V3, GetSibling, 1, ResultAndBranch),
        (Op1, 2) => (V3, GetChild, 1, ResultAndBranch),
        (Op1, 3) => (V3, GetParent, 1, Result),
        (Op1, 4) => (V3, GetPropLen, 1, Result),
        (Op1, 5) => (V3, Inc, 1, Nothing),
        (Op1, 6) => (V3, Dec, 1, Nothing),
        (Op1, 7) => (V3, PrintAddr, 1, Nothing),
        (Op1, 8) => (V4, Call, 1, Result),
        (Op1, 9) => (V3, RemoveObj, 1, Nothing),
        (Op1, 10) => (V3, PrintObj, 1, Nothing),
        (Op1, 11) => (V3, Ret, 1, Nothing),
        (Op1, 12) => (V3, Jump, 1, Nothing),
        (Op1, 13) => (V3, PrintPaddr, 1, Nothing),
        (Op1, 14) => (V3, Load, 1, Result),
        (Op1, 15) if version < V5 => (V3, Not, 1, Result),
        (Op1, 15) => (V5, Call, 1, Nothing),

        (Op0, 0) => (V3, Rtrue, 0, Nothing),
        (Op0, 1) => (V3, Rfalse, 0, Nothing),
        (Op0, 2) => (V3, Print, 0, Text),
        (Op0, 3) => (V3, PrintRet, 0, Text),
        (Op0, 4) => (V3, Nop, 0, Nothing),
        (Op0, 5) if version < V5 => (V3, Save, 0, if version == V3 { Branch } else { Result }),
        (Op0, 6) if version < V5 => (V3, Restore, 0, if version == V3 { Branch } else { Result }),
        (Op0, 7) => (V3, Restart, 0, Nothing),
        (Op0, 8) => (V3, RetPopped, 0, Nothing),
        (Op0, 9) if version < V5 => (V3, Pop, 0, Nothing),
        (Op0, 9) => (V5, Catch, 0, Result),
        (Op0, 10) => (V3, Quit, 0, Nothing),
        (Op0, 11) => (V3, NewLine, 0, Nothing),
        (Op0, 12) => (V3, ShowStatus, 0, Nothing),
        (Op0, 13) => (V3, Verify, 0, Branch),
        (Op0, 15) => (V5, Piracy, 0, Branch),

        (Var, 0) => (V3, Call, 1, Result),
        (Var, 1) => (V3, Storew, 3, Nothing),
        (Var, 2) => (V3, Storeb, 3, Nothing),
        (Var, 3) => (V3, PutProp, 3, Nothing),
        (Var, 4) => (V3, Read, 1, if version < V5 { Nothing } else { Result }),
        (Var, 5) => (V3, PrintChar, 1, Nothing),
        (Var, 6) => (V3, PrintNum, 1, Nothing),
        (Var, 7) => (V3, Random, 1, Result),
        (Var, 8) => (V3, Push, 1, Nothing),
        (Var, 9) => (V3, Pull, 1, Nothing),
        (Var, 10) => (V3, SplitWindow, 1, Nothing),
        (Var, 11) => (V3, SetWindow, 1, Nothing),
        (Var, 12) => (V4, Call, 1, Result),
        (Var, 13) => (V4, EraseWindow, 1, Nothing),
        (Var, 14) => (V4, EraseLine, 1, Nothing),
        (Var, 15) => (V4, SetCursor, 1, Nothing),
        (Var, 16) => (V4, GetCursor, 1, Nothing),
        (Var, 17) => (V4, SetTextStyle, 1, Nothing),
        (Var, 18) => (V4, BufferMode, 1, Nothing),
        (Var, 19) => (V3, OutputStream, 1, Nothing),
        (Var, 20) => (V3, InputStream, 1, Nothing),
        (Var, 21) => (V3, SoundEffect, 0, Nothing),
        (Var, 22) => (V4, ReadChar, 0, Result),
        (Var, 23) => (V4, ScanTable, 3, ResultAndBranch),
        (Var, 24) => (V5, Not, 1, Result),
        (Var, 25 | 26) => (V5, Call, 1, Nothing),
        (Var, 27) => (V5, Tokenise, 2, Nothing),
        (Var, 28) => (V5, EncodeText, 4, Nothing),
        (Var, 29) => (V5, CopyTable, 3, Nothing),
        (Var, 30) => (V5, PrintTable, 2, Nothing),
        (Var, 31) => (V5, CheckArgCount, 1, Branch),

        (Ext, 0) => (V5, Save, 0, Result),
        (Ext, 1) => (V5, Restore, 0, Result),
        (Ext, 2) => (V5, LogShift, 2, Result),
        (Ext, 3) => (V5, ArtShift, 2, Result),
        (Ext, 4) => (V5, SetFont, 1, Result),
        (Ext, 9) => (V5, SaveUndo, 0, Result),
        (Ext, 10) => (V5, RestoreUndo, 0, Result),
        (Ext, 11) => (V5, PrintUnicode, 1, Nothing),
        (Ext, 12) => (V5, CheckUnicode, 1, Result),
        (Ext, 13) => (V5, SetTrueColour, 2, Nothing),
        // Section 14.2.1 has those of later standards skipped.
        (Ext, 30..) => (V5, Nop, 0, Nothing),
        _ => return None,
    };
    (version >= since).then_some((opcode, operands, tail))
}
