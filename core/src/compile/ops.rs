//! The instructions of the flat form.

use std::sync::Arc;

use koine_formatter::german::{Article, Case};
use koine_formatter::{Control, Numeral};

use super::ids::Id;
use super::layout::{Cell, ColumnId, Slot};
use crate::extension::Invocation;
use crate::story::{Answering, Button, Head, Picture, Span};

/// An index into [`Code::ops`].
pub(crate) type Pc = u32;

#[derive(Debug, Default)]
pub(crate) struct Code {
    pub ops: Vec<Op>,
    /// The source position of each op.
    pub positions: Vec<Span>,
    /// Whether one of the author's statements has neither a position nor a serial number.
    pub lacks_spans: bool,
}

impl Code {
    /// Aims each branch past the forward jump that it leads to. A jump back stays, since the
    /// limit on steps is checked there.
    pub(super) fn skip_jumps(&mut self) {
        for index in (0..self.ops.len()).rev() {
            let (Op::Jump(to) | Op::BranchCell { to, .. } | Op::Branch { to, .. }) =
                self.ops[index]
            else {
                continue;
            };
            if let Some(&Op::Jump(further)) = self.ops.get(to as usize)
                && index < to as usize
                && to < further
                && let Some(target) = self.ops[index].target()
            {
                *target = further;
            }
        }
    }

    pub(crate) fn position(&self, pc: Pc) -> Span {
        self.positions.get(pc as usize).copied().unwrap_or_default()
    }
}

#[derive(Debug)]
pub(crate) enum Operand {
    Constant(i32),
    Cell(Cell),
    Derived(Box<Derived>),
}

#[derive(Debug)]
pub(crate) enum Derived {
    Column(ColumnId, Operand),
    Exit(Operand, Operand),
    Count(Operand),
    /// The owner's code for the hook at this index, or 0.
    Hook(usize, Operand),
    /// A flag that was named at run time.
    Flag(Arc<str>),
}

#[derive(Debug)]
pub(crate) enum Test {
    Equal(Operand, Operand),
    Less(Operand, Operand),
    IsPlace(Operand),
    Visible(Operand),
    Reachable(Operand),
    Lit,
    Chance(Operand, Operand),
    CanRetrace,
}

#[derive(Debug)]
pub(crate) enum SubjectOp {
    Thing(Operand),
    List(ColumnId),
    Previous,
}

/// Which members a for-each visits, where that is quick to tell.
#[derive(Debug)]
pub(crate) enum Filter {
    None,
    HeldBy(Operand),
    Equal(ColumnId, Operand),
    Has(ColumnId),
}

/// The session's dialogues, as [`Service`](crate::story::Service) with the variable resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ServiceOp {
    Save,
    Load,
    LoadInPlace(Slot),
    Quit,
}

/// Where each verb's or place's rules begin within a run of rules, sorted.
pub(crate) type RuleTable = Arc<[(Id, Pc)]>;

#[derive(Debug)]
pub(crate) enum Op {
    Jump(Pc),
    /// Jumps if the cell's being equal to the value is `when`. Most conditions come to this.
    BranchCell {
        cell: Cell,
        value: i32,
        when: bool,
        to: Pc,
    },
    Branch {
        test: Box<Test>,
        when: bool,
        to: Pc,
    },
    /// Jumps to the next rule for the verb in the cell, or past them all.
    Select {
        verb: Cell,
        rules: RuleTable,
        to: Pc,
    },
    /// Jumps to the next rule for the player's place, or past them all. The rules between would
    /// fail their tests, so an analysis may take this op to do nothing.
    SkipElsewhere {
        rules: RuleTable,
        to: Pc,
    },
    /// Moves the cell on to the next member, or clears it and jumps.
    Next {
        cell: Cell,
        first: Id,
        end: Id,
        filter: Box<Filter>,
        to: Pc,
    },
    /// Runs the routine, label or text with this id.
    Call(Id),
    Run {
        owner: Operand,
        hook: Option<u32>,
    },
    Return,
    /// Opens a frame that a stop unwinds to.
    Attempt(Pc),
    /// Closes an attempt or a fragment.
    Leave,
    Stop,

    Set(Slot, Operand),
    Add(Slot, Operand),
    Subtract(Slot, Operand),
    Roll(Slot, Box<[Operand; 2]>),
    Ask(Slot, Box<Operand>, Answering),
    SetFlag(Arc<str>, Box<Operand>),
    Go(Operand),
    Put(ColumnId, Box<[Operand; 2]>),
    Swap(Box<[Operand; 2]>),
    SetExit(Box<[Operand; 3]>),
    Remember,
    Retrace,

    /// One of the author's texts begins.
    Site(u32),
    /// Jumps if nobody reads the output.
    SkipUnread(Pc),
    /// The description begins.
    Viewed,
    Text(Box<str>),
    Control(Control),
    Capital(bool),
    Number(Operand, Numeral),
    Label(Operand),
    /// Prints the article and runs the label. [`Op::EndNoun`] follows, as after the next three.
    Noun(Box<SubjectOp>, Article, Case),
    Count(Box<(Operand, SubjectOp)>, Case),
    BeginList(ColumnId),
    ListItem {
        case: Case,
        to: Pc,
    },
    EndNoun,
    Pronoun(Box<SubjectOp>, Case),
    Agree(Box<(SubjectOp, String, String)>),
    AgreeWithCount(Box<(Operand, String, String)>),
    AdjectiveEnding,
    NounEnding,
    /// The genitive's ending is due from here on.
    Head(Head),
    /// The spelling of an irregular genitive, for the text before it.
    Genitive(Box<str>),
    TypedNoun,
    Footnote(Id),
    /// Runs the footnote with this number and returns to `to`; falls through if there is none.
    FootnoteText {
        number: Operand,
        to: Pc,
    },
    Picture(Box<Picture>),
    Music(Option<Box<str>>),
    Pause(Option<u32>),
    Clear,

    BeginLink,
    /// Offers the code that follows, and jumps past it.
    Offer {
        labelled: bool,
        button: Option<Button>,
        to: Pc,
    },
    Service(ServiceOp),
    /// The call's own rest follows, up to `to`.
    Foreign {
        call: Box<Invocation>,
        to: Pc,
    },
    Fail(Box<str>),
    End(Option<Arc<str>>),
}

impl Op {
    pub(super) fn target(&mut self) -> Option<&mut Pc> {
        match self {
            Op::Jump(to)
            | Op::Attempt(to)
            | Op::SkipUnread(to)
            | Op::BranchCell { to, .. }
            | Op::Branch { to, .. }
            | Op::Select { to, .. }
            | Op::SkipElsewhere { to, .. }
            | Op::Next { to, .. }
            | Op::ListItem { to, .. }
            | Op::FootnoteText { to, .. }
            | Op::Offer { to, .. }
            | Op::Foreign { to, .. } => Some(to),
            _ => None,
        }
    }
}
