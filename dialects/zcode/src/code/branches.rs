//! Conditions, and the guards for those that are not known.

use super::context::{Context, Value};
use super::instruction::{Destination, Instruction};
use super::trace::{Flow, Trace};
use super::values::with_constant;
use super::{Interval, Test};
use crate::trap::Trap;

#[derive(Clone, Copy)]
pub(super) enum Condition {
    Known(bool),
    Unknown(Test),
}

impl Condition {
    pub fn negated(self) -> Condition {
        match self {
            Condition::Known(holds) => Condition::Known(!holds),
            Condition::Unknown(test) => {
                test.negated().map_or(Condition::Known(false), Condition::Unknown)
            }
        }
    }
}

impl Trace<'_> {
    fn within(&mut self, value: Value, interval: Option<Interval>) -> Condition {
        let known = self.context.interval(value);
        match interval.filter(|interval| interval.meets(known)) {
            None => Condition::Known(false),
            Some(interval) if interval.includes(known) => Condition::Known(true),
            Some(interval) => {
                let value = if value.scale == 1 { value } else { Value::of(self.register(value)) };
                let interval = interval.shifted(value.offset.wrapping_neg());
                Condition::Unknown(Test::within(value.register, interval))
            }
        }
    }

    pub fn equal(&mut self, left: Value, right: Value) -> Condition {
        if let Some((value, constant)) = with_constant(left, right) {
            return self.within(value, Some(Interval::only(constant)));
        }
        let [left, right] = [left, right].map(|value| self.register(value));
        Condition::Unknown(Test { left, right, shift: 0, interval: Interval::only(0) })
    }

    pub fn less(&mut self, left: Value, right: Value) -> Condition {
        match (left.as_constant(), right.as_constant()) {
            (_, Some(bound)) => self.within(left, Interval::below(bound)),
            (Some(bound), _) => self.within(right, Interval::above(bound)),
            (None, None) => {
                let [left, right] = [left, right].map(|value| self.register(value));
                Condition::Unknown(Test { left, right, shift: 1, interval: Interval::NEGATIVE })
            }
        }
    }

    pub fn is_set(&mut self, value: Value) -> Condition {
        self.equal(value, Value::constant(0)).negated()
    }

    /// Goes on from an instruction whose outcome is that one of these conditions holds.
    pub fn branch(&mut self, it: &Instruction, conditions: &[Condition]) -> Result<Flow, Trap> {
        let next = Destination::Address(it.next);
        let (yes, no) = match it.branch.filter(|branch| branch.to != next) {
            Some(branch) if branch.on => (branch.to, next),
            Some(branch) => (next, branch.to),
            None => return self.go(next),
        };
        if conditions.iter().any(|condition| matches!(condition, Condition::Known(true))) {
            return self.go(yes);
        }
        let mut is_guarded = false;
        for &condition in conditions {
            if let Condition::Unknown(test) = condition {
                let mut context = self.context.clone();
                context.assume(Some(test));
                context.head_for(yes);
                self.leave(test, context);
                self.context.assume(test.negated());
                is_guarded = true;
            }
        }
        if !is_guarded {
            return self.go(no);
        }
        // Which way is the usual one will show when the guard is run.
        let mut context = self.context.clone();
        context.head_for(no);
        self.leave(Test::ALWAYS, context);
        Ok(Flow::Ends)
    }

    pub fn go(&mut self, to: Destination) -> Result<Flow, Trap> {
        match to {
            Destination::Return(value) => self.ret(Value::constant(value.into())),
            Destination::Address(address) => {
                self.context.advance(address);
                Ok(Flow::GoesOn)
            }
        }
    }
}

impl Context {
    fn assume(&mut self, test: Option<Test>) {
        if let Some((test, register)) = test.zip(test.and_then(Test::subject)) {
            self.learn(register, test.interval);
        }
    }

    fn head_for(&mut self, to: Destination) {
        match to {
            Destination::Address(address) => self.advance(address),
            Destination::Return(value) => self.returns = Some(value),
        }
    }
}
