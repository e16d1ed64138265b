//! Printing, as far as it can run rules or spell the goal.

use super::*;
use crate::compile::ops::SubjectOp;
use crate::compile::{NO_CODE, Program};

/// By id: whether printing its name can run rules or print one of the author's texts.
pub fn names_that_run_rules(program: &Program) -> Vec<bool> {
    let ids = &program.layout.ids;
    let runs_rules = |id: Id| {
        let ops = program.code.ops[program.entry(id) as usize..].iter();
        let mut label = ops.take_while(|op| !matches!(op, Op::Return));
        ids.is(Class::Text, id)
            || !ids.is(Class::Routine, id)
                && label.any(|op| {
                    use Op::*;
                    matches!(
                        op,
                        Call(_)
                            | Label(_)
                            | Noun(..)
                            | Count(..)
                            | BeginList(_)
                            | Footnote(_)
                            | FootnoteText { .. }
                    )
                })
    };
    (0..ids.count() as Id).map(runs_rules).collect()
}

impl Grounder<'_> {
    pub(super) fn subject(&mut self, subject: &SubjectOp) -> Step<Pc> {
        self.name(if let SubjectOp::Thing(thing) = subject { Some(thing) } else { None })
    }

    /// What must be run for a name, or with `None` for that of any thing.
    pub(super) fn name(&mut self, named: Option<&Operand>) -> Step<Pc> {
        let value = named.map_or(Ok(Value::Any), |named| self.value(named))?;
        self.entry_for(value, |this, id| {
            let is_meant = named.is_some() || this.layout.ids.is(Class::Thing, id);
            let runs_rules = is_meant && this.runs_rules.get(id as usize) == Some(&true);
            if runs_rules { this.machine.program.entry(id) } else { NO_CODE }
        })
    }

    pub(super) fn spell(&mut self) -> Step {
        for &(from, to) in self.spelling.texts.get(&self.at.pc).into_iter().flatten() {
            self.settle()?;
            let guards = self.guards.len();
            self.require(Atom::Spelled(from));
            let is_whole = (from, to) == (0, self.spelling.length);
            self.derive(if is_whole { Atom::Goal } else { Atom::Spelled(to) }, Kind::Rule);
            self.guards.truncate(guards);
        }
        Ok(())
    }
}
