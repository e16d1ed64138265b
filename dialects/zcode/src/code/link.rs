//! Translating a path when it is first taken.
//!
//! The way that a branch takes first is likely its usual one, so it is laid out straight on, and
//! the other way becomes the guard's side exit.

use super::context::Context;
use super::trace::{Start, Trace};
use super::{Code, Label, Op, Purpose, Test, UNLINKED};
use crate::memory::Memory;

/// How many guards may become one.
const MOST_MERGED: usize = 8;

/// What is to be translated if an op ever jumps.
pub enum SideExit {
    Path(Context),
    /// That of two guards that were merged: the first one's test, and the exits of both.
    Either(Test, Box<[SideExit; 2]>),
}

impl SideExit {
    fn paths(&self) -> usize {
        match self {
            SideExit::Path(_) => 1,
            SideExit::Either(_, both) => both.iter().map(SideExit::paths).sum(),
        }
    }
}

impl Code {
    pub(super) fn guard(&mut self, test: Test, address: u32, exit: SideExit) {
        self.push_unlinked(Op::Guard { test, target: 0 }, address, Purpose::Plain, exit);
    }

    pub(super) fn push_unlinked(&mut self, op: Op, address: u32, purpose: Purpose, exit: SideExit) {
        if let SideExit::Path(context) = &exit {
            self.bytes += context.weight();
        }
        self.exits.insert(self.end(), exit);
        self.push(op.with_target(UNLINKED | self.end()), address, purpose);
    }

    /// Takes what an unlinked op leads to.
    pub fn take_exit(&mut self, from: Label) -> Option<SideExit> {
        let exit = self.exits.remove(&from)?;
        if let SideExit::Path(context) = &exit {
            self.bytes = self.bytes.saturating_sub(context.weight());
        }
        Some(exit)
    }

    /// Translates an exit that has just been taken, and links its op, if that is still there.
    /// Returns where to go on.
    pub fn link(&mut self, memory: &mut Memory, from: Option<Label>, exit: SideExit) -> Label {
        let is_onward = from.is_some_and(|from| self.straighten(from));
        if is_onward {
            while self.merge_guards().is_some() {}
        }
        let mut start = if is_onward { self.end() } else { self.label() };
        match exit {
            SideExit::Path(context) => {
                Trace::translate(
                    self,
                    memory,
                    context,
                    if is_onward { Start::Onward } else { Start::Aside },
                );
            }
            SideExit::Either(test, both) => {
                let address =
                    from.map_or(0, |from| self.origins[from.min(self.end() - 1) as usize].address);
                let [first, second] = *both;
                self.guard(test, address, first);
                self.guard(Test::ALWAYS, address, second);
            }
        }
        if let Some(from) = from.filter(|_| !is_onward) {
            // A jump to a jump goes straight on.
            if let [Op::Guard { test, target: onward @ ..UNLINKED }] = self.ops[start as usize..]
                && test.negated().is_none()
            {
                start = onward;
            }
            self.ops[from as usize] = self.ops[from as usize].with_target(start);
        }
        start
    }

    /// Arranges that what this op jumps to can follow the last op instead. False if it cannot.
    fn straighten(&mut self, from: Label) -> bool {
        let last = self.end() - 1;
        let is_jump = |op: &Op| matches!(op, Op::Guard { test, .. } if test.negated().is_none());
        if !self.ops.last().is_some_and(is_jump) {
            return false;
        } else if from != last {
            let Op::Guard { test, target } = self.ops[from as usize] else { return false };
            let is_before_jump = from + 1 == last && self.last_label <= from;
            let Some(test) = test.negated().filter(|_| is_before_jump) else { return false };
            let Some(other) = self.exits.remove(&last) else { return false };
            self.exits.insert(from, other);
            self.ops[from as usize] = Op::Guard { test, target };
        }
        self.pop();
        true
    }

    /// Makes one guard of the last two, if they test one register and what passes both is an interval.
    fn merge_guards(&mut self) -> Option<()> {
        let [.., Op::Guard { test: first, target }, Op::Guard { test: second, .. }] = self.ops[..]
        else {
            return None;
        };
        let (at, next) = (self.end() - 2, self.end() - 1);
        let subject = first
            .subject()
            .filter(|&own| second.subject() == Some(own) && self.last_label <= at)?;
        let passing = first.interval.complement()?.intersection(second.interval.complement()?)?;
        let test = Test::within(subject, passing).negated()?;
        if self.exits.get(&at)?.paths() + self.exits.get(&next)?.paths() > MOST_MERGED {
            return None;
        }
        let both = [self.exits.remove(&at)?, self.exits.remove(&next)?];
        self.exits.insert(at, SideExit::Either(first, Box::new(both)));
        self.ops[at as usize] = Op::Guard { test, target };
        self.pop();
        Some(())
    }

    fn pop(&mut self) {
        self.ops.pop();
        self.origins.pop();
    }
}
