//! The routines and variables of the viewer that procedures are written against.

use std::collections::HashSet;
use std::sync::Arc;

use koine_core::story::Span;
use koine_core::{Datum, Fault};

use super::functions::number_in;
use super::number::Fixed;
use super::program::{Instruction, Label, Operation, Program, Slot};
use super::store::Store;
use super::value::{Value, check_length, fault, in_range};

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
    LANGUAGE = "HLP_LANG$",
    START = "HLP_START_L$",
    SWAP_QUOTES = "HLP_SWAP_DQSQ",
    COLLAPSE = "HLP_DEL_DBLNL",
    HISTORY = "HLP_HISTORY_LEN",
    SLOTS = "HLP_MAX_SAVE",
}

/// Whether the viewer sets the variable anew for each call, so that it is never remembered.
pub fn is_register(slot: Slot) -> bool {
    slot.0 <= ANSWER.0
}

/// The first value of a variable that does not start at 0 or empty.
pub fn initial(slot: Slot) -> Option<Datum> {
    let whole = |number: i32| Datum::Number(number * Fixed::ONE.0);
    Some(match slot {
        SP | BP => whole(-1),
        COLLAPSE => whole(1),
        HISTORY | SLOTS => whole(8),
        LANGUAGE => Datum::Text("EN".into()),
        _ => return None,
    })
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
}

const ROUTINES: [(&str, Provided); 13] = [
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
    ("@HLP_VIEW", Provided::View),
];

/// These do nothing unless the source defines them.
const START_UPS: [&str; 4] = ["@STACKLIB_INIT", "@STDLIB_INIT", "@CTRLLIB_INIT", "@HLPVIEW_INIT"];

pub fn takes_precedence(label: &str) -> bool {
    ROUTINES.iter().any(|(name, _)| *name == label)
}

pub fn install(program: &mut Program) {
    VARIABLES.iter().for_each(|name| _ = program.slot(name));
    let routines = ROUTINES.map(|(name, routine)| (name, Some(Operation::Provided(routine))));
    for (name, operation) in routines.into_iter().chain(START_UPS.map(|name| (name, None))) {
        let at = Span::default();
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
    pub fn run_provided(&mut self, routine: Provided) -> Result<Option<Question>, Fault> {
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
                let text = self.pop()?;
                self.set(ANSWER, 0, Value::Text(text))?;
                self.set(RT, 0, "STRING".into())?;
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
            Provided::SetFlag => {
                let flag = self.pop()?;
                let (name, on) = polarity(&flag);
                self.close_flags()?;
                if !name.is_empty() {
                    self.host.set_flag(name, on);
                }
            }
            Provided::GetFlag => {
                let flag = self.pop()?;
                let (name, on) = polarity(&flag);
                self.close_flags()?;
                let holds = self.host.flag(name) == on;
                self.set(R, 0, Fixed::from(holds).into())?;
            }
            Provided::Save => return Ok(Some(Question::Save(self.pop()?.to_uppercase()))),
            Provided::Load => {
                // The answer if nothing is loaded.
                let label = self.pop()?;
                self.set(ANSWER, 0, Value::Text(label))?;
                return Ok(Some(Question::Load));
            }
            Provided::View => return Err(fault("a procedure cannot start `@HLP_VIEW` again")),
        }
        Ok(None)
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
            let item = self.get(RR, index).text()?.replace(',', r"\x2C");
            joined += if index > 0 { "," } else { "" };
            joined += if item.is_empty() { r"\0" } else { &item };
            check_length(joined.len())?;
        }
        self.host.spend(joined.len() as u32)?;
        self.push(joined.as_str().into())
    }

    fn pop_list(&mut self) -> Result<(), Fault> {
        let joined = self.pop()?.replace("¥x2C", r"\x2C");
        self.host.spend(joined.len() as u32)?;
        let items = joined.split(',').filter(|_| !joined.is_empty()).map(|item| match item {
            r"\0" | "¥0" => Arc::default(),
            item => item.replace(r"\x2C", ",").replace(r"\x2c", ",").into(),
        });
        let items: Vec<Arc<str>> = items.collect();
        self.set(RN, 0, Fixed::count(items.len()).into())?;
        self.entry(RR).datum = Datum::Texts(Arc::new(items));
        self.set(RT, 0, "ARRAY".into())
    }

    /// Fills `HLP_FLAG$[]` and its count from the story's flags, unless they are in use.
    pub fn open_flags(&mut self) -> Result<(), Fault> {
        // The array's entry has a shape for as long as it is in use.
        if self.entry(HLP_FLAG).shape.is_none() {
            let names: Vec<Arc<str>> = self.host.flags().into_iter().map(Arc::from).collect();
            self.host.spend(names.len() as u32)?;
            let count = self.entry(HLP_FLAG_N);
            (count.datum, count.changed) = (Datum::Number(Fixed::count(names.len()).0), false);
            let array = self.entry(HLP_FLAG);
            (array.datum, array.changed) = (Datum::Texts(Arc::new(names)), false);
            array.shape = Some(Arc::default());
        }
        Ok(())
    }

    /// Makes the story's flags what the procedure has left in `HLP_FLAG$[]`.
    pub fn close_flags(&mut self) -> Result<(), Fault> {
        if !self.is_used(HLP_FLAG) || self.entry(HLP_FLAG).shape.take().is_none() {
            return Ok(());
        }
        let count = self.number(HLP_FLAG_N)?.floor().try_into().unwrap_or(0);
        let changed = self.entry(HLP_FLAG).changed || self.entry(HLP_FLAG_N).changed;
        if let (true, Datum::Texts(names)) = (changed, self.entry(HLP_FLAG).datum.clone()) {
            let listed = names.iter().take(count).filter(|name| !name.is_empty());
            let kept: HashSet<&str> = listed.map(|name| &**name).collect();
            for name in self.host.flags().iter().filter(|name| !kept.contains(name.as_str())) {
                self.host.set_flag(name, false);
            }
            kept.into_iter().for_each(|name| self.host.set_flag(name, true));
        }
        Ok(())
    }
}

fn polarity(flag: &str) -> (&str, bool) {
    flag.strip_prefix('!').map_or((flag, true), |name| (name, false))
}
