//! Reachability: which part of a program can run, starting from the procedures that pages call.

use std::collections::{BTreeSet, HashSet};

use super::library::{Provided, VIEW};
use super::program::{Expr, Instruction, Jump, Label, Operation, Program, Target};
use super::{SET_UP, is_name_character};

/// What to assume of a computed label of whose name not even the beginning is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnknownLabel {
    /// It may be any, so that nothing that can run is missed.
    MayBeAny,
    /// It is none, so that a warning is about code that is really used.
    IsNone,
}

pub struct Reach<'p> {
    pub program: &'p Program,
    unknown_label: UnknownLabel,
    /// While the main program is followed, in which a statement that fails is skipped.
    may_skip: bool,
    reached: Vec<bool>,
    pending: Vec<usize>,
    /// The first instruction of each procedure.
    pub entries: BTreeSet<usize>,
    /// Where `RESTORE` can lead, as indexes into the data.
    pub restored: BTreeSet<usize>,
    /// Whether there is a `READ`.
    pub reads: bool,
    /// The strings in the code, in the order that they were found.
    pub literals: Vec<&'p str>,
    /// The argument of each call; `None` if it is built at run time.
    pub arguments: HashSet<Option<String>>,
    /// The prefixes of computed labels that have been followed already, and what for.
    prefixes: HashSet<(String, Use)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Call,
    Jump,
    Restore,
}

impl<'p> Reach<'p> {
    pub fn new(program: &'p Program, unknown_label: UnknownLabel) -> Self {
        Reach {
            program,
            unknown_label,
            may_skip: false,
            reached: vec![false; program.code.len()],
            pending: Vec::new(),
            entries: BTreeSet::new(),
            restored: BTreeSet::new(),
            reads: false,
            literals: Vec::new(),
            arguments: HashSet::new(),
            prefixes: HashSet::new(),
        }
    }

    /// The author's statements that can run, in the order of the source.
    pub fn code(&self) -> impl Iterator<Item = &'p Instruction> {
        let all = self.program.code.iter().zip(&self.reached);
        all.filter(|(instruction, reached)| **reached && instruction.at.is_authors())
            .map(|(it, _)| it)
    }

    pub fn reaches(&self, instruction: usize) -> bool {
        self.reached.get(instruction).is_some_and(|&reached| reached)
    }

    /// Adds a routine that the viewer calls, which is no procedure.
    pub fn run_from(&mut self, label: Label) {
        self.pending.push(label.code);
        self.propagate();
    }

    /// Adds the main program. Call it first: it goes on past a faulty statement, but not past one that
    /// is already reached.
    pub fn run_main(&mut self) {
        self.may_skip = true;
        self.pending.extend(self.program.main);
        self.propagate();
        self.may_skip = false;
    }

    /// Adds all that runs before the first page.
    pub fn start_up(&mut self) {
        self.run_main();
        self.program.label(SET_UP).into_iter().for_each(|label| self.run_from(label));
    }

    /// Adds a procedure that a page calls, and all that follows from it.
    pub fn call(&mut self, name: &str, argument: &str) {
        // The procedure may answer with its argument, so calls that begin in there count too.
        self.note_calls(&format!("P[{name}:{argument}]"));
        self.propagate();
    }

    /// Adds the procedures that the `\P` escapes of a text call. A string in the code may hold only
    /// the beginning of an escape.
    fn note_calls(&mut self, text: &str) {
        let program = self.program;
        for call in text.split("P[").skip(1).map(str::trim_start) {
            let (inside, closed) = call.split_once(']').map_or((call, false), |(it, _)| (it, true));
            let (name, argument) = inside.split_once(':').unwrap_or((inside, ""));
            let name = name.trim().to_uppercase();
            self.arguments.insert(closed.then(|| argument.to_owned()));
            let labels = match closed || inside.contains(':') {
                true => Vec::from_iter(program.label(&name)),
                false if self.is_worth_following(&name, Use::Call) => {
                    program.labels_from(&name).map(|(_, label)| label).collect()
                }
                false => Vec::new(),
            };
            let new = labels.into_iter().filter(|label| self.entries.insert(label.code));
            self.pending.extend(new.map(|label| label.code));
        }
    }

    fn is_worth_following(&mut self, prefix: &str, purpose: Use) -> bool {
        (self.unknown_label == UnknownLabel::MayBeAny || prefix.contains(is_name_character))
            && self.prefixes.insert((prefix.to_owned(), purpose))
    }

    fn follow(&mut self, target: &Target, purpose: Use) {
        if let Target::Computed(_, prefix) = target
            && !self.is_worth_following(prefix, purpose)
        {
            return;
        }
        let labels = self.program.candidates(target).into_iter();
        match purpose {
            Use::Restore => self.restored.extend(labels.map(|label| label.data)),
            _ => self.pending.extend(labels.map(|label| label.code)),
        }
    }

    fn propagate(&mut self) {
        let program = self.program;
        while let Some(index) = self.pending.pop() {
            let Some(Instruction { operation, .. }) = program.code.get(index) else { continue };
            if std::mem::replace(&mut self.reached[index], true) {
                continue;
            }
            operation.visit(&mut |expr| {
                if let Expr::Text(text) = expr {
                    self.literals.push(text);
                    self.note_calls(text);
                }
            });
            let restores = matches!(operation, Operation::Restore(_));
            for target in operation.targets() {
                self.follow(target, if restores { Use::Restore } else { Use::Jump });
            }
            if matches!(operation, Operation::Read(_)) && !std::mem::replace(&mut self.reads, true)
            {
                program.data.iter().for_each(|item| self.note_calls(&item.text));
            }
            self.pending.extend(operation.skips_to());
            // In a main program, a statement that fails is skipped.
            let is_skipped = self.may_skip && operation.is_faulty();
            self.pending.extend((operation.goes_on() || is_skipped).then_some(index + 1));
        }
    }
}

impl Operation {
    /// Whether the next instruction can run after this one.
    pub fn goes_on(&self) -> bool {
        use Operation::{End, Return, Skip, Stop};
        let leaves = matches!(self, Skip(_) | Operation::Jump(Jump::Goto, _) | Return | Stop | End);
        let views = matches!(self, Operation::Provided(Provided::View | Provided::Main));
        !(leaves || views || self.calls(VIEW) || self.is_faulty())
    }

    /// The later instruction that it can pass on to without a label.
    pub(super) fn skips_to(&self) -> Option<usize> {
        match self {
            Operation::Unless(_, to) | Operation::Skip(to) => Some(*to),
            Operation::For(rounds) => rounds.exit,
            _ => None,
        }
    }
}
