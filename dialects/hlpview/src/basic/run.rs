//! Running a program from a label until it returns.

use std::sync::Arc;

use koine_core::story::Span;
use koine_core::{Fault, Host, limits};

use super::arithmetic::Arithmetic;
use super::library::{HLP_FLAG, HLP_FLAG_N, NEXT_DATA, Question};
use super::names;
use super::number::Fixed;
use super::program::*;
use super::store::Store;
use super::token::leading_number;
use super::value::{Value, fault, in_range};

/// Handling this many bytes of a string counts as one step.
const BYTES_PER_STEP: usize = 16;
/// The host is told of the work after this many steps.
const STEPS_PER_REPORT: usize = 1024;

pub const CLEAR_IN_PROCEDURE: &str = "only the main program can use `CLEAR`";

/// Why a run stopped.
#[derive(Debug)]
pub enum Outcome {
    Returned,
    Ended,
    Asked(Question),
    /// It has started the viewer, with this label if it gave one.
    Viewing(Option<Arc<str>>),
}

/// A run's program counter and stacks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) next: usize,
    /// For each `GOSUB`: where to return to, and how many loops were open.
    pub(super) calls: Vec<(usize, usize)>,
    /// The `FOR` of each open loop.
    pub(super) loops: Vec<usize>,
}

impl Position {
    pub fn at(label: Label) -> Position {
        Position { next: label.code, ..Position::default() }
    }
}

pub struct Run<'a> {
    pub(super) program: &'a Program,
    pub store: Store<'a>,
    pub position: Position,
    /// The last of the author's statements that ran.
    pub at: Span,
    /// Work that the host has not been told of.
    steps: usize,
}

impl<'a> Run<'a> {
    pub fn new(program: &'a Program, position: Position, host: &'a mut dyn Host) -> Self {
        Run { program, store: Store::new(program, host), position, at: Span::LIBRARY, steps: 0 }
    }

    pub fn finish(&mut self) -> Result<Outcome, Fault> {
        self.run_loop().map_err(|fault| Fault::new(fault.message, self.at))
    }

    fn run_loop(&mut self) -> Result<Outcome, Fault> {
        loop {
            self.run_fast_path()?;
            let instruction = self.program.code.get(self.position.next);
            let instruction = instruction.ok_or_else(|| fault("the program ends before RETURN"))?;
            self.at = instruction.at.or(self.at);
            self.position.next += 1;
            let outcome = self.execute(&instruction.operation)?;
            self.work(1)?;
            if let Some(outcome) = outcome {
                self.store.host.spend(std::mem::take(&mut self.steps) as u32)?;
                self.store.close_flags()?;
                return Ok(outcome);
            }
        }
    }

    /// Carries out operations for as long as they need only [`Arithmetic`].
    fn run_fast_path(&mut self) -> Result<(), Fault> {
        let (program, mut next, mut at) = (self.program, self.position.next, &self.at);
        let mut arithmetic = Arithmetic::on(&mut self.store);
        while let Some(instruction) =
            program.code.get(next).filter(|_| arithmetic.steps < STEPS_PER_REPORT)
        {
            let then = match &instruction.operation {
                Operation::Assign(cell, value) => arithmetic.assign(cell, value).map(|()| next + 1),
                Operation::Unless(test, to) => {
                    arithmetic.value(test).map(|value| if value.is_true() { next + 1 } else { *to })
                }
                Operation::Skip(to) => Some(*to),
                Operation::Jump(Jump::Goto, Target::Label(id)) => {
                    program.labels[id.0].map(|it| it.code)
                }
                _ => None,
            };
            let Some(then) = then else { break };
            (next, at) = (then, &instruction.at);
            arithmetic.steps += 1;
        }
        let steps = arithmetic.steps;
        (self.position.next, self.at) = (next, *at);
        self.work(steps)
    }

    #[inline]
    pub(super) fn work(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps += steps;
        match self.steps {
            0..STEPS_PER_REPORT => Ok(()),
            _ => self.store.host.spend(std::mem::take(&mut self.steps) as u32),
        }
    }

    fn execute(&mut self, operation: &Operation) -> Result<Option<Outcome>, Fault> {
        match operation {
            Operation::Assign(cell, value) => {
                let value = self.evaluate(value)?;
                self.assign(cell, value)?;
            }
            Operation::Unless(condition, to) => {
                if !self.evaluate(condition)?.number()?.is_true() {
                    self.position.next = *to;
                }
            }
            Operation::Skip(to) => self.position.next = *to,
            Operation::Jump(jump, target) => self.jump(*jump, target)?,
            Operation::On(choice, jump, targets) => {
                let choice = usize::try_from(self.evaluate(choice)?.number()?.floor());
                if let Some(target) = choice.ok().and_then(|choice| targets.get(choice)) {
                    self.jump(*jump, target)?;
                }
            }
            Operation::Return => match self.position.calls.pop() {
                None => return Ok(Some(Outcome::Returned)),
                Some((next, loops)) => {
                    self.position.next = next;
                    self.position.loops.truncate(loops);
                }
            },
            Operation::For(rounds) => self.begin_loop(rounds)?,
            Operation::Next(counter) => self.repeat_loop(*counter)?,
            Operation::Dim(cell) => {
                let lengths = self.subscripts(cell)?;
                self.store.dim(cell.slot, &lengths[..cell.subscripts.len()])?;
            }
            Operation::Read(cell) => self.read(cell)?,
            Operation::Restore(target) => {
                let first = self.label(target)?.data;
                self.store.set(NEXT_DATA, 0, Fixed(first as i32).into())?;
            }
            Operation::Swap(a, b) => {
                let (i, j) = (self.index(a)?, self.index(b)?);
                let (first, second) = (self.store.get(a.slot, i), self.store.get(b.slot, j));
                self.store.set(a.slot, i, second)?;
                self.store.set(b.slot, j, first)?;
            }
            Operation::Load(resource) => {
                let resource = self.evaluate(resource)?;
                self.store.load(resource.text()?)?;
            }
            Operation::Clear => return Err(fault(CLEAR_IN_PROCEDURE)),
            Operation::Stop => return Err(fault("the program stopped at STOP")),
            Operation::End => return Ok(Some(Outcome::Ended)),
            Operation::Provided(routine) => return self.store.run_provided(*routine),
            Operation::Ignored(_) => {}
            Operation::Invalid(error) | Operation::Stray(error) => {
                return Err(fault(error.to_string()));
            }
        }
        Ok(None)
    }

    #[inline]
    fn label(&mut self, target: &Target) -> Result<Label, Fault> {
        let missing = |name: &str| fault(names::missing("label", name));
        match target {
            Target::Label(id) => {
                self.program.labels[id.0].ok_or_else(|| missing(self.program.label_name(*id)))
            }
            Target::Gap => Err(fault("ON has chosen a gap in its list of labels")),
            Target::Computed(name, _) => {
                let name = self.evaluate(name)?.text()?.to_uppercase();
                self.program.label(&name).ok_or_else(|| missing(&name))
            }
        }
    }

    fn jump(&mut self, jump: Jump, target: &Target) -> Result<(), Fault> {
        let label = self.label(target)?;
        let Position { next, calls, loops } = &mut self.position;
        if jump == Jump::Gosub {
            if calls.len() >= limits::NESTING && label.at.is_authors() {
                let limit = limits::NESTING;
                return Err(fault(format!("GOSUB nests deeper than the limit of {limit}")));
            }
            calls.push((*next, loops.len()));
        }
        *next = label.code;
        Ok(())
    }

    fn read(&mut self, cell: &Cell) -> Result<(), Fault> {
        let next = self.store.number(NEXT_DATA)?.0;
        let item = usize::try_from(next).ok().and_then(|next| self.program.data.get(next));
        let item = item.ok_or_else(|| fault("out of DATA"))?;
        self.store.set(NEXT_DATA, 0, Fixed(next + 1).into())?;
        let value = match leading_number(&item.text) {
            _ if self.program.variables[cell.slot.0].is_text => Value::Text(item.text.clone()),
            Some((number, "")) => in_range(number)?,
            _ if item.text.eq_ignore_ascii_case("TRUE") => Fixed::ONE.into(),
            _ if item.text.eq_ignore_ascii_case("FALSE") => Fixed::ZERO.into(),
            _ => return Err(fault("type mismatch: READ needs a number, but the DATA is a string")),
        };
        self.assign(cell, value)
    }

    fn assign(&mut self, cell: &Cell, value: Value) -> Result<(), Fault> {
        let index = self.index(cell)?;
        self.store.set(cell.slot, index, value)
    }

    fn subscripts(&mut self, cell: &Cell) -> Result<[usize; 2], Fault> {
        let mut values = [0; 2];
        for (value, subscript) in values.iter_mut().zip(&cell.subscripts) {
            *value = self.evaluate(subscript)?.natural()?;
        }
        Ok(values)
    }

    fn index(&mut self, cell: &Cell) -> Result<usize, Fault> {
        if cell.slot == HLP_FLAG || cell.slot == HLP_FLAG_N {
            self.store.open_flags()?;
        }
        if cell.subscripts.is_empty() {
            return Ok(0);
        }
        let subscripts = self.subscripts(cell)?;
        self.store.index(cell.slot, &subscripts[..cell.subscripts.len()])
    }

    pub(super) fn evaluate(&mut self, expr: &Expr) -> Result<Value, Fault> {
        let value = match expr {
            Expr::Number(number) => return Ok(Value::Number(*number)),
            Expr::Text(text) => Value::Text(text.clone()),
            Expr::Cell(cell) => {
                let index = self.index(cell)?;
                self.store.get(cell.slot, index)
            }
            Expr::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| self.evaluate(argument));
                let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
                function.apply(&arguments, self.store.host)?
            }
            Expr::Unary(operators, operand) => {
                self.work(operators.len())?;
                let operand = self.evaluate(operand)?;
                operators.iter().try_fold(operand, |value, operator| value.unary(*operator))?
            }
            Expr::Chain(first, rest) => {
                let mut value = self.evaluate(first)?;
                for (operator, operand) in rest {
                    value = value.binary(*operator, &self.evaluate(operand)?)?;
                    self.work(1 + value.bytes() / BYTES_PER_STEP)?;
                }
                value
            }
        };
        self.work(value.bytes() / BYTES_PER_STEP)?;
        Ok(value)
    }
}
