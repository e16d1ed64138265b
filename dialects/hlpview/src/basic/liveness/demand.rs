//! The backward pass: what a variable's value will be used for.
//!
//! A demand is a set of the four bits below. A variable with none is dead.

use super::dataflow::Facts;
use super::shape::{self, ESCAPES, HEADLESS, UNCLOSED};
use crate::basic::functions::Function;
use crate::basic::library::*;
use crate::basic::program::{Binary, Cell, Expr, Loop, Operation, Target};

/// It changes only which characters are printed.
pub const PRINTED: u8 = 1;
/// It becomes part of a `#` answer, outside any escape, so only its own escapes matter.
const SHOWN: u8 = 2;
/// It becomes the beginning of the answer.
pub const HEAD: u8 = 4;
/// It may decide anything.
pub const DECISIVE: u8 = 8;

/// The demand on an operand, given that on the result, for any operation but concatenation.
fn indirect(demand: u8) -> u8 {
    if demand > PRINTED { DECISIVE } else { demand }
}

/// Lowers the demand on a string to `PRINTED` where its shape shows that it is plain text.
fn narrowed(mut demand: u8, shape: u8) -> u8 {
    for (role, risks) in [(SHOWN, ESCAPES), (HEAD, ESCAPES | HEADLESS)] {
        if demand & role != 0 && shape & risks == 0 {
            demand = demand & !role | PRINTED;
        }
    }
    demand
}

/// Turns the demands after an operation into those before it.
pub struct Demands<'a> {
    pub demands: &'a mut Facts,
    /// The shapes before the operation.
    pub shapes: &'a Facts,
}

impl Demands<'_> {
    pub fn transfer(&mut self, operation: &Operation) {
        for target in operation.targets() {
            if let Target::Computed(name, _) = target {
                self.expr(name, DECISIVE);
            }
        }
        match operation {
            Operation::Assign(cell, value) => {
                let demand = self.overwrite(cell);
                self.subscripts(cell);
                self.expr(value, demand);
            }
            Operation::Unless(value, _) | Operation::On(value, ..) => self.expr(value, DECISIVE),
            Operation::For(rounds) => {
                self.repeat(rounds);
                self.demands.take(rounds.counter);
                self.expr(&rounds.from, DECISIVE);
            }
            Operation::Dim(cell) => {
                if !is_register(cell.slot) {
                    self.demands.take(cell.slot);
                }
                cell.subscripts.iter().for_each(|length| self.expr(length, DECISIVE));
            }
            Operation::Read(cell) => {
                self.overwrite(cell);
                self.subscripts(cell);
                self.demands.add(NEXT_DATA, DECISIVE);
            }
            Operation::Restore(_) => _ = self.demands.take(NEXT_DATA),
            Operation::Swap(a, b) => {
                let (first, second) = (self.overwrite(a), self.overwrite(b));
                self.demands.add(a.slot, second);
                self.demands.add(b.slot, first);
                [a, b].into_iter().for_each(|cell| self.subscripts(cell));
            }
            Operation::Load(resource) => {
                self.demands.take(RESULT);
                self.expr(resource, DECISIVE);
            }
            Operation::Provided(routine) => self.provided(*routine),
            _ => {}
        }
    }

    /// Demands what decides whether a loop has another round.
    pub fn repeat(&mut self, rounds: &Loop) {
        self.demands.add(rounds.counter, DECISIVE);
        [&rounds.to, &rounds.step].into_iter().for_each(|it| self.expr(it, DECISIVE));
    }

    /// The demand on the value that is stored. It kills a scalar, but not an array.
    fn overwrite(&mut self, cell: &Cell) -> u8 {
        match cell.slot {
            HLP_FLAG | HLP_FLAG_N => DECISIVE,
            slot if cell.subscripts.is_empty() => self.demands.take(slot),
            slot => self.demands.get(slot),
        }
    }

    /// A subscript can fail, and whether it does depends on the array's size.
    fn subscripts(&mut self, cell: &Cell) {
        cell.subscripts.iter().for_each(|subscript| self.expr(subscript, DECISIVE));
        if !cell.subscripts.is_empty() && !is_register(cell.slot) {
            self.demands.add(cell.slot, PRINTED);
        }
    }

    fn expr(&mut self, expr: &Expr, mut demand: u8) {
        if demand & (SHOWN | HEAD) != 0 {
            demand = narrowed(demand, shape::of(expr, self.shapes));
        }
        match expr {
            Expr::Number(_) | Expr::Text(_) => {}
            Expr::Cell(cell) => {
                self.demands.add(cell.slot, demand);
                self.subscripts(cell);
            }
            Expr::Call(function, arguments) => {
                for (index, argument) in arguments.iter().enumerate() {
                    let can_fail = can_fail(*function, index, arguments.len());
                    self.expr(argument, if can_fail { DECISIVE } else { indirect(demand) });
                }
            }
            Expr::Unary(_, operand) => self.expr(operand, indirect(demand)),
            Expr::Chain(first, rest) if shape::is_concatenation(rest) => {
                self.expr(first, demand);
                let mut before = shape::of(first, self.shapes);
                for (_, operand) in rest {
                    let mut own = demand & (PRINTED | DECISIVE);
                    for (role, risks) in [(SHOWN, UNCLOSED), (HEAD, UNCLOSED | HEADLESS)] {
                        if demand & role != 0 {
                            own |= if before & risks == 0 { SHOWN } else { DECISIVE };
                        }
                    }
                    self.expr(operand, own);
                    before = shape::joined(before, operand, self.shapes);
                }
            }
            Expr::Chain(first, rest) => {
                self.expr(first, indirect(demand));
                for (operator, operand) in rest {
                    let divides = matches!(operator, Binary::Over | Binary::Remainder);
                    self.expr(operand, if divides { DECISIVE } else { indirect(demand) });
                }
            }
        }
    }

    /// A routine of the library. The stack counts as one variable, which is never killed.
    fn provided(&mut self, routine: Provided) {
        let demands = &mut *self.demands;
        let stack = demands.get(STACK);
        use Provided::{GetFlag, Load, PopList, PopNumber, PopText, Save, SetFlag};
        if matches!(routine, PopNumber | PopText | PopList | SetFlag | GetFlag | Save | Load) {
            demands.take(RT);
        }
        let (source, demand) = match routine {
            Provided::PushNumber => (R, indirect(narrowed(stack, HEADLESS))),
            Provided::PushText => (ANSWER, narrowed(stack, self.shapes.get(ANSWER))),
            Provided::PushList => {
                demands.add(RN, DECISIVE);
                (RR, indirect(stack))
            }
            Provided::PopNumber => (STACK, indirect(demands.take(R))),
            Provided::PopText => (STACK, demands.take(ANSWER)),
            Provided::PopList => (STACK, indirect(demands.get(RR) | demands.take(RN))),
            Provided::Enter => {
                demands.add(ARGNUM, DECISIVE);
                (BP, DECISIVE)
            }
            Provided::Leave => {
                let (base, top) = (demands.take(BP), demands.take(SP));
                demands.add(BP, top);
                (STACK, indirect(base))
            }
            Provided::GetFlag => {
                demands.take(R);
                (STACK, DECISIVE)
            }
            Provided::SetFlag
            | Provided::Save
            | Provided::Load
            | Provided::View
            | Provided::Main => (STACK, DECISIVE),
        };
        demands.add(source, demand);
        demands.add(SP, DECISIVE);
    }
}

/// Whether some value of this argument is a fault, or decides how the dice fall.
fn can_fail(function: Function, index: usize, count: usize) -> bool {
    match function {
        Function::Rnd | Function::Real(_) | Function::Chr | Function::Asc => true,
        Function::Left | Function::Right | Function::Mid => index > 0,
        Function::Hex => count == 2,
        Function::Subst => matches!(index, 1 | 2),
        Function::Instr => count == 3 && index != 1,
        _ => false,
    }
}
