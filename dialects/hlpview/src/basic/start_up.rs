//! What runs before the first page.
//!
//! First the libraries set themselves up. That always ends the same way, so it is done once, when
//! the program is parsed, and gives the variables their first values. Then each game runs
//! [`SET_UP`], and the main program as far as the viewer.

use std::collections::HashSet;

use koine_core::story::Span;
use koine_core::{Datum, Fault};

use super::SET_UP;
use super::dry_run::DryRun;
use super::library::{NEXT_DATA, Provided, VIEW};
use super::paths::{leading_to, predecessors, way_out};
use super::program::{Contents, Expr, Instruction, Jump, Label, Operation, Program, Slot, Target};
use super::reach::{Reach, UnknownLabel};
use super::run::{Outcome, Position, Run};

/// Where the main program of `hlpview.prg` goes once all is set up. It draws, and starts the viewer.
pub const VIEWERS_MAIN: &str = "@HLP_MAIN";
/// The first two instructions of every program are kept for starting it.
pub const START_UP: Label = Label { at: Span::LIBRARY, code: 0, data: 0 };
/// A loop that waits for a button fails in every round. After this many faults it is left.
const MOST_SKIPPED: usize = 1000;
/// How many such loops are left before the main program is given up.
const MOST_WAITS: usize = 8;

/// Fills in the instructions at [`START_UP`], and runs the libraries' set-up routines.
pub fn prepare(program: &mut Program) {
    program.main = main_program(program);
    program.code[1].operation = program.main.map_or(Operation::Return, Operation::Skip);
    let mut main = Reach::new(program, UnknownLabel::IsNone);
    main.run_main();
    let is_due = program.label(SET_UP).is_some_and(|label| !main.reaches(label.code));
    program.code[0].operation = match is_due {
        true => Operation::Jump(Jump::Gosub, Target::Label(program.label_id(SET_UP))),
        false => Operation::Skip(1),
    };
    if !program.library_set_ups.is_empty() {
        set_up_libraries(program);
    }
}

fn set_up_libraries(program: &mut Program) {
    // A main program asks for larger arrays by setting their `_LEN` before it calls the routines.
    let main = program.code.iter().skip(program.main.unwrap_or(usize::MAX));
    for instruction in main.take_while(|it| !matches!(it.operation, Operation::Jump(..))) {
        if let Operation::Assign(cell, Expr::Number(length)) = &instruction.operation
            && let Some((name, variable)) = program.variables.get_index_mut(cell.slot.0)
            && name.ends_with("_LEN")
        {
            variable.first.datum = Datum::Number(length.0);
        }
    }
    let mut host = DryRun::with_seed(&|_| false, 0);
    let mut run = Run::new(program, Position::default(), &mut host);
    let faults = program.library_set_ups.values().filter_map(|&label| {
        run.position = Position::at(label);
        run.finish().err()
    });
    let faults = faults.collect();
    for mut binding in run.store.bindings {
        // The libraries use the registers and the accumulators as scratch space.
        if binding.slot > NEXT_DATA.0
            && !["A", "A$"].contains(&program.variable_name(Slot(binding.slot)))
        {
            binding.trim();
            program.variables[binding.slot].first =
                Contents { datum: binding.datum, shape: binding.shape };
        }
    }
    program.library_faults = faults;
}

/// The first instruction of the code that leads to `GOSUB @HLP_VIEW`.
///
/// On the console that is the program's first. But Koine takes a book's files in any order, so it
/// may also be one that nothing else leads to.
fn main_program(program: &Program) -> Option<usize> {
    let code = &program.code;
    let first = code.iter().position(|instruction| instruction.at.is_authors())?;
    let viewers_main = program.label(VIEWERS_MAIN).map(|label| label.code).filter(|&index| {
        matches!(code.get(index).map(|it| &it.operation), Some(Operation::Provided(Provided::Main)))
    });
    let mut calls: Vec<usize> =
        (first..code.len()).filter(|&index| code[index].operation.calls(VIEW)).collect();
    if let Some(own) = viewers_main.and_then(|main| calls.iter().position(|&call| call > main)) {
        calls.remove(own);
    }
    if calls.is_empty() && viewers_main.is_none() {
        return None;
    }
    let sources = predecessors(program);
    if leading_to(&calls, &sources)[first] {
        return Some(first);
    }
    // A call of the viewer that runs on to a `RETURN` is in a subroutine, not the main program. By
    // convention each label begins a new subroutine, unless its name begins with `@_`.
    let routines = program.own_labels().filter(|(name, _)| !name.starts_with("@_"));
    let routines: HashSet<usize> = routines.map(|(_, label)| label.code).collect();
    let mut returns = vec![false; code.len() + 1];
    for (index, Instruction { operation, .. }) in code.iter().enumerate().rev() {
        let goes_on = operation.goes_on() || operation.calls(VIEW) || operation.is_faulty();
        returns[index] = matches!(operation, Operation::Return)
            || goes_on && returns[index + 1] && !routines.contains(&(index + 1));
    }
    calls.retain(|&call| !returns[call]);
    let leads = leading_to(&calls, &sources);
    let set_up = program.label(SET_UP).map(|label| label.code);
    let is_main = |&index: &usize| {
        leads[index]
            && Some(index) != set_up
            && sources[index].iter().all(|&from| from >= index && is_loop(program, from))
    };
    let own = (first..code.len()).find(is_main);
    own.or_else(|| leading_to(viewers_main.as_slice(), &sources)[first].then_some(first))
}

/// Whether the instruction is a `GOTO`, with which a main program may begin again.
fn is_loop(program: &Program, index: usize) -> bool {
    matches!(program.code[index].operation, Operation::Jump(Jump::Goto, _))
}

impl Run<'_> {
    /// As [`finish`](Self::finish), for a run that began at [`START_UP`].
    ///
    /// A main program also draws and waits for buttons, which a book can do without. So its
    /// statements that fail are skipped, and their faults are added to `skipped`.
    pub fn finish_starting(&mut self, skipped: &mut Vec<Fault>) -> Result<Outcome, Fault> {
        let mut waits = 0;
        loop {
            let fault = match self.finish() {
                Err(fault) if self.is_in_main_program() && self.store.host.spend(0).is_ok() => {
                    fault
                }
                done => return done,
            };
            let (index, at) = (self.position.next.wrapping_sub(1), fault.at);
            let failed = self.program.code.get(index).map(|instruction| &instruction.operation);
            // Two faults are no mistakes: `CLEAR`, which comes before anything is set, and a call of
            // a set-up routine that the book lacks.
            if !failed.is_some_and(|it| {
                matches!(it, Operation::Clear) || self.program.is_call(it, SET_UP)
            }) {
                skipped.push(fault);
            }
            self.position.next = failed.and_then(Operation::skips_to).unwrap_or(self.position.next);
            if failed.is_some() && skipped.len() >= (waits + 1) * MOST_SKIPPED {
                waits += 1;
                let exit = way_out(self.program, index).filter(|_| waits <= MOST_WAITS);
                let message = "the main program waits for a choice here, so the rest is not run";
                skipped.extend(exit.is_none().then(|| Fault::new(message, at)));
                self.position.next = exit.unwrap_or(usize::MAX);
            }
            if self.position.next >= self.program.code.len() {
                self.store.close_flags()?;
                return Ok(Outcome::Ended);
            }
        }
    }

    /// False while [`SET_UP`] runs, whoever called it.
    pub fn is_in_main_program(&self) -> bool {
        let mut callers = self.position.calls.iter().filter_map(|(next, _)| next.checked_sub(1));
        !callers.any(|index| {
            self.program
                .code
                .get(index)
                .is_some_and(|it| self.program.is_call(&it.operation, SET_UP))
        })
    }
}
