//! The fast path for expressions of numbers alone, which make up most of any program.
//!
//! It has no effects and reports no faults. Where it gives `None`, the plain evaluation takes over.

use koine_core::Datum;

use super::functions::Function;
use super::library::{HLP_FLAG, HLP_FLAG_N};
use super::number::Fixed;
use super::program::{Cell, Expr};
use super::store::Store;

pub struct Arithmetic<'s, 'a> {
    store: &'s mut Store<'a>,
    /// The work that it has done.
    pub steps: usize,
}

impl<'s, 'a> Arithmetic<'s, 'a> {
    pub fn on(store: &'s mut Store<'a>) -> Self {
        Arithmetic { store, steps: 0 }
    }

    /// Stores in a variable that is no array.
    #[inline]
    pub fn assign(&mut self, cell: &Cell, value: &Expr) -> Option<()> {
        if !cell.subscripts.is_empty() || cell.slot == HLP_FLAG_N {
            return None;
        }
        let value = self.value(value)?;
        let binding = self.store.binding(cell.slot);
        let Datum::Number(number) = &mut binding.datum else { return None };
        (*number, binding.changed) = (value.0, true);
        Some(())
    }

    #[inline(always)]
    pub fn value(&mut self, expr: &Expr) -> Option<Fixed> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Cell(cell) if cell.subscripts.is_empty() && cell.slot != HLP_FLAG_N => {
                let Datum::Number(number) = self.store.binding(cell.slot).datum else {
                    return None;
                };
                Some(Fixed(number))
            }
            _ => self.compound(expr),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Option<Fixed> {
        match expr {
            Expr::Chain(first, rest) => {
                self.steps += rest.len();
                let mut value = self.value(first)?;
                for (operator, operand) in rest {
                    value = value.binary(*operator, self.value(operand)?)?;
                }
                Some(value)
            }
            Expr::Cell(cell) if !cell.subscripts.is_empty() && cell.slot != HLP_FLAG => {
                self.element(cell)
            }
            Expr::Unary(operators, operand) => {
                self.steps += operators.len();
                operators.iter().try_fold(self.value(operand)?, |value, it| value.unary(*it))
            }
            Expr::Call(Function::Abs, arguments) => {
                self.value(arguments.first()?)?.0.checked_abs().map(Fixed)
            }
            _ => None,
        }
    }

    fn element(&mut self, cell: &Cell) -> Option<Fixed> {
        let mut subscripts = [0; 2];
        for (natural, subscript) in subscripts.iter_mut().zip(&cell.subscripts) {
            *natural = self.value(subscript)?.floor().try_into().ok()?;
        }
        let index = self.store.find(cell.slot, subscripts.get(..cell.subscripts.len())?)?;
        let Datum::Numbers(all) = &self.store.binding(cell.slot).datum else { return None };
        Some(Fixed(all.get(index).copied().unwrap_or(0)))
    }
}
