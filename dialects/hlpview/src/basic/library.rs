//! The routines and variables of the viewer that procedures are written against.

use std::sync::Arc;

use koine_core::Fault;
use koine_core::story::Span;

use super::functions::number_in;
use super::list;
use super::number::Fixed;
use super::program::{Instruction, Label, LabelId, Operation, Program, Slot};
use super::run::Outcome;
use super::store::Store;
use super::value::{Value, check_length, fault, in_range};
use crate::syntax::escape::picture_file;

/// Looking for a file takes about as long as this many steps.
const STEPS_PER_FILE: u32 = 1000;

macro_rules! variables {
    ($($constant:ident = $name:literal,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "named as the slots")]
        enum Order { $($constant,)* }
        $(pub const $constant: Slot = Slot(Order::$constant as usize);)*
        const VARIABLES: &[&str] = &[$($name,)*];
    };
}

variables! {
    STACK = "STACK$[]",
    SP = "SP",
    BP = "BP",
    RR = "RR$[]",
    HLP_FLAG = "HLP_FLAG$[]",
    HLP_FLAG_N = "HLP_FLAG_N",
    ANSWER = "R$",
    R = "R",
    RN = "RN",
    RT = "RT$",
    ARGNUM = "ARGNUM",
    // The item that `READ` takes next. No variable can have this name.
    NEXT_DATA = "next DATA",
    RESULT = "RESULT",
    TAB = "TABSTEP",
    START = "HLP_START_L$",
    SWAP_QUOTES = "HLP_SWAP_DQSQ",
    COLLAPSE = "HLP_DEL_DBLNL",
    HISTORY = "HLP_HISTORY_LEN",
    SLOTS = "HLP_MAX_SAVE",
    TEXT_COLOUR = "HLP_TEXT_COL",
    LINK_COLOUR = "HLP_LINK_COL",
}

/// Whether the viewer sets the variable anew for each call, so that it is never remembered.
pub fn is_register(slot: Slot) -> bool {
    slot.0 <= ANSWER.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provided {
    PushNumber,
    PushText,
    PushList,
    PopNumber,
    PopText,
    PopList,
    Enter,
    Leave,
    SetFlag,
    GetFlag,
    Save,
    Load,
    View,
    /// Views the page that `HLP_START_L$` names.
    Main,
}

/// `@HLP_VIEW`, which is the first of the routines.
pub const VIEW: LabelId = LabelId(0);

const ROUTINES: [(&str, Provided); 13] = [
    ("@HLP_VIEW", Provided::View),
    ("@PUSH_R", Provided::PushNumber),
    ("@PUSH_RS", Provided::PushText),
    ("@PUSH_RR", Provided::PushList),
    ("@POP_R", Provided::PopNumber),
    ("@POP_RS", Provided::PopText),
    ("@POP_RR", Provided::PopList),
    ("@ENTER", Provided::Enter),
    ("@LEAVE", Provided::Leave),
    ("@HLP_SET_FLAG", Provided::SetFlag),
    ("@HLP_GET_FLAG", Provided::GetFlag),
    ("@HLP_SAVE", Provided::Save),
    ("@HLP_LOAD", Provided::Load),
];

/// The libraries' set-up routines, in their order. They have run before any code can call them, so
/// a call does nothing.
pub const SET_UPS: [&str; 4] = ["@STACKLIB_INIT", "@STDLIB_INIT", "@CTRLLIB_INIT", "@HLPVIEW_INIT"];

pub fn install(program: &mut Program) {
    VARIABLES.iter().for_each(|name| _ = program.slot(name));
    let at = Span::LIBRARY;
    // The room for `START_UP`.
    program.code.extend([(); 2].map(|()| Instruction { at, operation: Operation::Return }));
    let routines = ROUTINES.map(|(name, routine)| (name, Some(Operation::Provided(routine))));
    for (name, operation) in routines.into_iter().chain(SET_UPS.map(|name| (name, None))) {
        program.labels.insert(name.into(), Some(Label { at, code: program.code.len(), data: 0 }));
        let body = operation.into_iter().chain([Operation::Return]);
        program.code.extend(body.map(|operation| Instruction { at, operation }));
    }
    program.provided_labels = program.labels.len();
}

/// A dialogue that the session must hold before the call can go on.
#[derive(Debug)]
pub enum Question {
    /// Save the game as standing on this page.
    Save(String),
    Load,
}

impl Store<'_> {
    pub fn run_provided(&mut self, routine: Provided) -> Result<Option<Outcome>, Fault> {
        match routine {
            Provided::PushNumber => self.push_number(R)?,
            Provided::PushText => {
                let text = self.get(ANSWER, 0);
                self.push(text)?;
            }
            Provided::PushList => self.push_list()?,
            Provided::PopNumber => {
                self.pop_number(R)?;
                self.set(RT, 0, "NUMBER".into())?;
            }
            Provided::PopText => {
                let text = self.pop_text()?;
                self.set(ANSWER, 0, Value::Text(text))?;
            }
            Provided::PopList => self.pop_list()?,
            Provided::Enter => {
                let base = self.number(SP)?.minus(self.number(ARGNUM)?);
                self.push_number(BP)?;
                self.set(BP, 0, in_range(base)?)?;
            }
            Provided::Leave => {
                let base = self.get(BP, 0);
                self.pop_number(BP)?;
                self.set(SP, 0, base)?;
            }
            Provided::SetFlag => self.set_flag()?,
            Provided::GetFlag => self.get_flag()?,
            Provided::Save => {
                return Ok(Some(Outcome::Asked(Question::Save(self.pop_text()?.to_uppercase()))));
            }
            Provided::Load => {
                // The answer if nothing is loaded.
                let label = self.pop_text()?;
                self.set(ANSWER, 0, Value::Text(label))?;
                return Ok(Some(Outcome::Asked(Question::Load)));
            }
            Provided::View => return Ok(Some(Outcome::Viewing(self.pop().ok()))),
            Provided::Main => return Ok(Some(Outcome::Viewing(None))),
        }
        Ok(None)
    }

    /// Does what is left of `LOAD "GRP1:NAME"`. Koine has no files of the other kinds.
    pub fn load(&mut self, resource: &str) -> Result<(), Fault> {
        let (kind, name) = resource.split_once(':').unwrap_or_default();
        let is_picture = kind.trim().to_uppercase().starts_with("GRP");
        let exists = is_picture && self.has_picture(&picture_file(name))?;
        self.set(RESULT, 0, Fixed::from(exists).into())
    }

    pub(super) fn has_picture(&mut self, file: &str) -> Result<bool, Fault> {
        self.host.spend(STEPS_PER_FILE)?;
        Ok(self.host.has_picture(file))
    }

    pub fn number(&mut self, slot: Slot) -> Result<Fixed, Fault> {
        self.get(slot, 0).number()
    }

    pub fn push(&mut self, text: Value) -> Result<(), Fault> {
        let top = in_range(self.number(SP)?.plus(Fixed::ONE))?;
        self.set(STACK, top.natural()?, text)?;
        self.set(SP, 0, top)
    }

    fn pop(&mut self) -> Result<Arc<str>, Fault> {
        let top = self.number(SP)?;
        let index = top.floor().try_into().map_err(|_| fault("the stack is empty"))?;
        self.set(SP, 0, in_range(top.minus(Fixed::ONE))?)?;
        self.get(STACK, index).text().cloned()
    }

    pub(super) fn pop_text(&mut self) -> Result<Arc<str>, Fault> {
        self.set(RT, 0, "STRING".into())?;
        self.pop()
    }

    fn push_number(&mut self, from: Slot) -> Result<(), Fault> {
        let text = self.number(from)?.to_string();
        self.push(text.as_str().into())
    }

    fn pop_number(&mut self, into: Slot) -> Result<(), Fault> {
        let number = in_range(number_in(&self.pop()?))?;
        self.set(into, 0, number)
    }

    fn push_list(&mut self) -> Result<(), Fault> {
        let mut joined = String::new();
        for index in 0..self.get(RN, 0).natural()? {
            joined += if index > 0 { "," } else { "" };
            joined += &list::escape(self.get(RR, index).text()?);
            check_length(joined.len())?;
        }
        self.host.spend(joined.len() as u32)?;
        self.push(joined.as_str().into())
    }

    fn pop_list(&mut self) -> Result<(), Fault> {
        let joined = self.pop()?;
        self.host.spend(joined.len() as u32)?;
        let mut count = 0;
        for item in list::items(&joined) {
            self.set(RR, count, item.as_str().into())?;
            count += 1;
        }
        self.set(RN, 0, Fixed::count(count).into())?;
        self.set(RT, 0, "ARRAY".into())
    }
}
