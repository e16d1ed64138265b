//! What is known once a condition has been tested.

use std::rc::Rc;

use indexmap::IndexSet;
use koine_common::build::carried;
use koine_core::story::*;

use super::Constants;
use super::conditions::MOST_TRIED;
use super::facts::*;

impl Constants<'_> {
    /// What is known once a condition with constant operands has come out so. `None` if it cannot.
    pub(super) fn assume(&self, test: &Condition, holds: bool, facts: &Facts) -> Option<Facts> {
        let mut known = facts.clone();
        match test {
            Condition::Not(inner) => return self.assume(inner, !holds, facts),
            Condition::All(terms) | Condition::Any(terms)
                if matches!(test, Condition::All(_)) == holds =>
            {
                return terms
                    .iter()
                    .try_fold(known, |facts, term| self.assume(term, holds, &facts));
            }
            Condition::All(terms) | Condition::Any(terms) => {
                return terms
                    .iter()
                    .map(|term| self.assume(term, holds, facts))
                    .fold(None, Facts::join);
            }
            Condition::Less(less, more) | Condition::Greater(more, less) => {
                let ((a, b), (c, d)) = (self.span(less, facts), self.span(more, facts));
                let (below, above) = (d.saturating_sub(1), a.saturating_add(1));
                let spans = match holds {
                    true => [(a, b.min(below)), (c.max(above), d)],
                    false => [(a.max(c), b), (c, d.min(b))],
                };
                for (operand, (low, high)) in [less, more].into_iter().zip(spans) {
                    if let Expr::Variable(name) = operand
                        && low <= high
                        && *less != carried()
                        && *more != carried()
                    {
                        known.set(&Cell::Variable(name.clone()), Fact::Between(low, high));
                    }
                }
            }
            Condition::Has(Expr::Value(owner), name) => {
                let value = if holds { YES } else { Value::Nothing };
                return Some(known.with(&Cell::Attribute(owner.clone(), name.clone()), &value));
            }
            Condition::Is(subject, values) if let Some(cell) = Cell::read_by(subject) => {
                let value =
                    |it: &Expr| if let Expr::Value(it) = it { Some(normal(it)) } else { None };
                let Some(named) = values.iter().map(value).collect::<Option<IndexSet<_>>>() else {
                    return Some(known);
                };
                let is_number =
                    matches!(&cell, Cell::Variable(it) if self.range(it, facts).is_some());
                match (holds, is_number) {
                    (true, false) => known.set(&cell, Fact::Among(Rc::new(named))),
                    (true, true) => {
                        let numbers = || values.iter().map(|it| self.span(it, facts).0);
                        known.set(&cell, Fact::Between(numbers().min()?, numbers().max()?));
                    }
                    (false, true) => {}
                    (false, false) => {
                        let all = self.values(&cell, facts);
                        if all.len() <= MOST_TRIED {
                            let others: IndexSet<_> = all.difference(&named).cloned().collect();
                            others.first()?;
                            known.set(&cell, Fact::Among(Rc::new(others)));
                        }
                    }
                }
            }
            _ => {}
        }
        Some(known)
    }
}
