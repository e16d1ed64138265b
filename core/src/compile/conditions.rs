//! Expressions become operands, and conditions become jumps.

use super::Compiler;
use super::ids::Undefined;
use super::layout::{self, Cell, ColumnId, Slot};
use super::ops::{Derived, Op, Operand, Pc, Test};
use crate::story::{AttributeName, Condition, Expr, VariableName};

impl Compiler<'_> {
    pub(super) fn find_slot(&self, name: &VariableName) -> Option<Slot> {
        if let Some(index) = self.verdicts.get(name) {
            return Some(Slot {
                cell: (self.layout.initial.len() + index) as Cell,
                min: 0,
                max: i32::MAX,
            });
        }
        self.story.variables.get_index_of(name).map(|index| self.layout.slots[index])
    }

    pub(super) fn slot(&mut self, name: &VariableName) -> Slot {
        let found = self.find_slot(name).ok_or_else(|| Undefined::new("variable", name.as_str()));
        self.or_fault(found)
    }

    pub(super) fn attribute(&mut self, name: &AttributeName) -> ColumnId {
        let found = self.layout.named_attribute(self.story, name.as_str());
        self.or_fault(found)
    }

    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        let derived = |derived| Operand::Derived(Box::new(derived));
        match expr {
            Expr::Value(value) => {
                let found = self.layout.ids.of(self.story, value);
                Operand::Constant(self.or_fault(found))
            }
            Expr::Variable(name) if self.is_fragment() && self.find_slot(name).is_none() => {
                derived(Derived::Flag(name.as_str().into()))
            }
            Expr::Variable(name) => Operand::Cell(self.slot(name).cell),
            Expr::Here => Operand::Cell(layout::HERE),
            Expr::Holder(thing) => self.column(layout::HOLDERS, thing),
            Expr::State(thing) => self.column(layout::STATES, thing),
            Expr::Noun(thing) => self.column(layout::NOUNS, thing),
            Expr::Property(thing, name) => {
                self.column(self.layout.property(self.story, name), thing)
            }
            Expr::Exit(place, direction) => match self.operand(direction) {
                Operand::Constant(direction) => self.column(self.layout.exits(direction), place),
                direction => derived(Derived::Exit(self.operand(place), direction)),
            },
            Expr::Count(holder) => derived(Derived::Count(self.operand(holder))),
        }
    }

    pub(super) fn operands<const N: usize>(&mut self, exprs: [&Expr; N]) -> Box<[Operand; N]> {
        Box::new(exprs.map(|expr| self.operand(expr)))
    }

    fn column(&mut self, id: ColumnId, owner: &Expr) -> Operand {
        let column = self.layout.column(id);
        match self.operand(owner) {
            Operand::Constant(owner) => {
                column.cell(owner).map_or(Operand::Constant(column.initial(owner)), Operand::Cell)
            }
            owner => Operand::Derived(Box::new(Derived::Column(id, owner))),
        }
    }

    /// Emits code that jumps if the condition's truth is `when`, and adds the jumps to aim.
    pub(super) fn branch(&mut self, condition: &Condition, when: bool, jumps: &mut Vec<Pc>) {
        let zero = Operand::Constant(0);
        let (test, when) = match condition {
            Condition::Not(inner) => return self.branch(inner, !when, jumps),
            Condition::All(terms) => return self.either(terms, false, when, jumps, Self::branch),
            Condition::Any(terms) => return self.either(terms, true, when, jumps, Self::branch),
            Condition::Is(value, others) => {
                return self.either(others, true, when, jumps, |compiler, other, when, jumps| {
                    let test = Test::Equal(compiler.operand(value), compiler.operand(other));
                    compiler.test(test, when, jumps);
                });
            }
            Condition::Less(a, b) => (Test::Less(self.operand(a), self.operand(b)), when),
            Condition::Greater(a, b) => (Test::Less(self.operand(b), self.operand(a)), when),
            Condition::Has(owner, attribute) => {
                let column = self.attribute(attribute);
                (Test::Equal(self.column(column, owner), zero), !when)
            }
            Condition::HasHook(owner, name) => {
                let owner = self.operand(owner);
                let hook =
                    self.layout.hooks.get_index_of(name).map(|hook| Derived::Hook(hook, owner));
                let code =
                    hook.map_or(Operand::Constant(0), |hook| Operand::Derived(Box::new(hook)));
                (Test::Equal(code, zero), !when)
            }
            Condition::IsPlace(value) => (Test::IsPlace(self.operand(value)), when),
            Condition::Visible(thing) => (Test::Visible(self.operand(thing)), when),
            Condition::Reachable(thing) => (Test::Reachable(self.operand(thing)), when),
            Condition::Lit => (Test::Lit, when),
            Condition::Chance(times, of) => {
                (Test::Chance(self.operand(times), self.operand(of)), when)
            }
            Condition::CanRetrace => (Test::CanRetrace, when),
            Condition::HasPicture(file) => {
                (Test::Equal(Operand::Constant((self.has_picture)(file).into()), zero), !when)
            }
        };
        self.test(test, when, jumps);
    }

    /// The first term whose truth is `decisive` gives the whole that truth.
    fn either<T>(
        &mut self,
        terms: &[T],
        decisive: bool,
        when: bool,
        jumps: &mut Vec<Pc>,
        mut branch: impl FnMut(&mut Self, &T, bool, &mut Vec<Pc>),
    ) {
        if when == decisive {
            return terms.iter().for_each(|term| branch(self, term, when, jumps));
        }
        let Some((last, others)) = terms.split_last() else {
            return jumps.push(self.forward(Op::Jump(0)));
        };
        let mut decided = Vec::new();
        others.iter().for_each(|term| branch(self, term, decisive, &mut decided));
        branch(self, last, when, jumps);
        self.land(decided);
    }

    fn test(&mut self, test: Test, when: bool, jumps: &mut Vec<Pc>) {
        use Operand::{Cell, Constant};
        let op = match test {
            Test::Equal(Constant(a), Constant(b)) if (a == b) == when => Op::Jump(0),
            Test::Equal(Constant(_), Constant(_)) => return,
            Test::Equal(Cell(cell), Constant(value)) | Test::Equal(Constant(value), Cell(cell)) => {
                Op::BranchCell { cell, value, when, to: 0 }
            }
            test => Op::Branch { test: Box::new(test), when, to: 0 },
        };
        jumps.push(self.forward(op));
    }
}
