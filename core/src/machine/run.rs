//! The loop that executes ops.

use std::sync::Arc;

use super::naming::Phrases;
use super::output::Output;
use super::state::{Address, Offer, Opened, State};
use super::{Fuel, Halt, Machine, Observer, Question, Update};
use crate::compile::dispatch::next_rule;
use crate::compile::ids::{Class, Id};
use crate::compile::layout::{Cell, ColumnId, HERE, HOLDERS, Layout, Slot};
use crate::compile::ops::{Op, Operand, Pc, Test};
use crate::compile::{Fragment, NO_CODE};
use crate::story::Span;
use crate::{Fault, limits};

/// The limit on nested calls in a story, plus room for the library's calls around them.
pub(crate) const DEEPEST_STACK: usize = limits::NESTING + 16;
/// A search through this many things counts as one step.
pub(super) const THINGS_PER_STEP: usize = 16;
/// A roll takes about as long as this many ops.
pub(super) const STEPS_PER_ROLL: i64 = 20;

pub(super) struct Run<'a, O> {
    pub machine: &'a Machine,
    pub layout: &'a Layout,
    pub state: &'a mut State,
    pub output: Option<&'a mut Output>,
    pub observer: &'a mut O,
    pub phrases: Phrases,
    /// The next op, in `fragment` or else in the story's code.
    pub pc: Pc,
    pub fragment: Option<Arc<Fragment>>,
    pub fuel: i64,
}

/// Why the ops of one piece of code stop being executed.
pub(super) enum Break<C> {
    /// The next op is in another fragment, or back in the story's code.
    Switch,
    /// The phase's routine is over.
    Done,
    Halt(Halt<C>),
    Fault(Box<Fault>),
}

pub(super) type Flow<O> = Result<(), Break<<O as Observer>::Cancel>>;

pub(super) fn fault<C>(message: impl Into<String>) -> Break<C> {
    Break::Fault(Box::new(Fault::new(message, Span::default())))
}

pub(super) fn cancelled<C>(reason: C) -> Break<C> {
    Break::Halt(Halt::Cancelled(reason))
}

pub(super) const OUT_OF_STEPS: &str =
    "this turn passed the limit of 10 million steps; is a loop endless?";

impl<'a, O: Observer> Run<'a, O> {
    pub(super) fn new(
        machine: &'a Machine,
        state: &'a mut State,
        output: Option<&'a mut Output>,
        observer: &'a mut O,
    ) -> Self {
        let Address { fragment, pc } = std::mem::take(&mut state.thread.next);
        let (layout, phrases) = (&machine.program.layout, Phrases::default());
        Run { machine, layout, state, output, observer, phrases, pc, fragment, fuel: 0 }
    }

    /// Runs to the next halt, or to the end of the phase's routine, which gives `None`.
    pub(super) fn run(mut self, fuel: &mut Fuel) -> Result<Option<Halt<O::Cancel>>, Fault> {
        self.fuel = fuel.0;
        let outcome = loop {
            let fragment = self.fragment.clone();
            let code =
                fragment.as_ref().map_or(&self.machine.program.code, |fragment| &fragment.code);
            match self.execute(&code.ops) {
                Break::Switch => {}
                Break::Done => {
                    fuel.0 = self.fuel;
                    return Ok(None);
                }
                Break::Halt(halt) => break Ok(Some(halt)),
                Break::Fault(fault) => break Err(*fault),
            }
        };
        fuel.0 = self.fuel;
        self.state.thread.next = self.address(self.pc);
        outcome.map_err(|fault| Fault {
            at: fault.at.or(self.machine.position(&self.state.thread)),
            ..fault
        })
    }

    fn execute(&mut self, ops: &[Op]) -> Break<O::Cancel> {
        loop {
            self.branch_on_cells(ops);
            let Some(op) = ops.get(self.pc as usize) else { return Break::Done };
            self.pc += 1;
            self.fuel -= 1;
            if let Err(reason) = self.step(op) {
                return reason;
            }
        }
    }

    /// Passing over rules that do not apply is most of a turn, so it has a loop of its own.
    #[inline(always)]
    fn branch_on_cells(&mut self, ops: &[Op]) {
        let (cells, is_own) = (&self.state.world.cells[..], self.fragment.is_none());
        let (mut pc, mut fuel) = (self.pc, self.fuel);
        while let Some(&Op::BranchCell { cell, value, when, to }) = ops.get(pc as usize) {
            (pc, fuel) = (pc + 1, fuel - 1);
            self.observer.compares(cell, value, is_own.then_some(pc));
            let held = cells[cell as usize];
            if self.observer.equals(held, value) == when {
                pc = to;
            }
            // Rule after rule tests the verb or the place. The observer need see only the first test.
            if O::WATCHES && self.observer.ignores_rereads(cell, held) {
                while let Some(&Op::BranchCell { cell: next, value, when, to }) =
                    ops.get(pc as usize)
                    && next == cell
                {
                    (pc, fuel) = (if (held == value) == when { to } else { pc + 1 }, fuel - 1);
                }
            }
        }
        (self.pc, self.fuel) = (pc, fuel);
    }

    #[inline(always)]
    fn step(&mut self, op: &Op) -> Flow<O> {
        match op {
            Op::Jump(to) => {
                // Every loop closes with a jump or a call, so the limit is checked only there.
                self.check_limits()?;
                self.pc = *to;
            }
            Op::Branch { test, when, to } => {
                if O::WATCHES && matches!(**test, Test::Chance(..)) {
                    self.before_dice()?;
                }
                if self.test(test) == *when {
                    self.pc = *to;
                }
            }
            Op::Select { verb, rules, to } => {
                self.pc = next_rule(rules, self.state.world.cells[*verb as usize], self.pc - 1)
                    .unwrap_or(*to);
            }
            Op::SkipElsewhere { rules, to } => {
                self.pc = next_rule(rules, self.cell(HERE), self.pc - 1).unwrap_or(*to);
            }
            Op::Next { cell, first, end, filter, to } => {
                self.check_limits()?;
                let from =
                    self.state.world.cells[*cell as usize].saturating_add(1).clamp(*first, *end);
                let found = self.search(filter, from, *first, *end);
                self.fuel -= ((found.unwrap_or(*end) - from) as usize / THINGS_PER_STEP) as i64;
                self.state.world.cells[*cell as usize] = found.unwrap_or(0);
                if found.is_none() {
                    self.pc = *to;
                }
            }
            Op::Call(id) => return self.call(self.machine.program.entry(*id)),
            Op::Run { owner, hook } => {
                let (program, owner) = (&self.machine.program, self.value(owner));
                self.observer.visits(self.state.world.here());
                return match hook {
                    _ if self.layout.ids.is(Class::Routine, owner) => {
                        self.call(program.entry(owner))
                    }
                    Some(hook) => self.call(program.hooks[*hook as usize].initial(owner) as Pc),
                    None => Ok(()),
                };
            }
            Op::Return => return self.unwind(|opened| opened == Opened::Call),
            Op::Attempt(to) => self.open(Opened::Attempt, *to)?,
            Op::Leave => return self.unwind(|_| true),
            Op::Stop => return self.unwind(|opened| opened == Opened::Attempt),

            Op::Set(slot, value) => self.update(Update::Set, *slot, value),
            Op::Add(slot, value) => self.update(Update::Add, *slot, value),
            Op::Subtract(slot, value) => self.update(Update::Subtract, *slot, value),
            Op::Go(place) => {
                let place = self.value(place);
                if self.layout.ids.is(Class::Place, place) {
                    self.store(HERE, place);
                    self.observer.visits(place);
                }
            }
            Op::Put(column, operands) => {
                let (owner, value) = (self.value(&operands[0]), self.value(&operands[1]));
                self.put(*column, owner, value);
            }
            Op::Site(site) => self.observer.text(*site),
            Op::SkipUnread(to) if !self.is_read() => self.pc = *to,
            Op::Text(_) if !self.is_read() => {}
            Op::Control(_) | Op::Viewed if self.output.is_none() => {}
            Op::Text(text) => {
                if !(self.phrases.awaits_head() && self.write_head()) {
                    self.write(text);
                }
                return self.check_text();
            }
            _ => return self.rare_step(op),
        }
        Ok(())
    }

    #[inline(never)]
    fn rare_step(&mut self, op: &Op) -> Flow<O> {
        match op {
            Op::Roll(slot, bounds) => {
                self.before_dice()?;
                let (low, high) = (self.value(&bounds[0]), self.value(&bounds[1]));
                let value = match high >= low {
                    true => {
                        low.wrapping_add_unsigned(self.roll(high.abs_diff(low).saturating_add(1)))
                    }
                    false => high,
                };
                self.update(Update::Set, *slot, &Operand::Constant(value));
            }
            Op::Ask(slot, highest, answering) => match self.value(highest) {
                ..1 => self.update(Update::Set, *slot, &Operand::Constant(0)),
                highest => {
                    let question = Question { slot: *slot, highest, answering: *answering };
                    return Err(Break::Halt(Halt::Question(question)));
                }
            },
            Op::SetFlag(name, value) => {
                let on = self.value(value) > 0;
                self.state.world.set_undeclared_flag(name, on);
                self.report_foreign();
            }
            Op::Swap(things) => {
                let (a, b) = (self.value(&things[0]), self.value(&things[1]));
                let holders = self.layout.column(HOLDERS);
                if let (Some(a), Some(b)) = (holders.cell(a), holders.cell(b)) {
                    let (of_a, of_b) = (self.cell(a), self.cell(b));
                    self.store(a, of_b);
                    self.store(b, of_a);
                }
            }
            Op::SetExit(operands) => {
                let [place, direction, target] =
                    operands.each_ref().map(|operand| self.value(operand));
                self.put(self.layout.exits(direction), place, target);
            }
            Op::Remember => {
                let world = &mut self.state.world;
                world.trail.push(world.here());
                if world.trail.len() > self.machine.story.trail.into() {
                    world.trail.remove(0);
                }
            }
            Op::Retrace => {
                if let Some(place) = self.state.world.trail.pop() {
                    let place = self.observer.resolve(place);
                    self.store(HERE, place);
                }
            }
            Op::Offer { labelled, button, to } => {
                let body = self.address(self.pc);
                self.state.world.offers.push(Offer { body, labelled: *labelled, button: *button });
                if let Some(output) = self.output.as_mut() {
                    output.bytes += size_of::<Offer>();
                    output.labels.extend(labelled.then(|| output.composer.end_link()));
                }
                self.pc = *to;
            }
            Op::Service(service) => return Err(Break::Halt(Halt::Service(*service))),
            Op::Foreign { call, to } => return self.foreign(call, *to),
            Op::Fail(message) => return Err(fault(&**message)),
            Op::End(result) => return Err(Break::Halt(Halt::Ended(result.clone()))),
            _ => return self.print(op),
        }
        Ok(())
    }

    #[inline]
    fn check_limits(&self) -> Flow<O> {
        if self.fuel < 0 { Err(fault(OUT_OF_STEPS)) } else { Ok(()) }
    }

    fn address(&self, pc: Pc) -> Address {
        Address { fragment: self.fragment.clone(), pc }
    }

    /// Pushes a frame that resumes at `pc`.
    #[inline(always)]
    pub(super) fn open(&mut self, opened: Opened, pc: Pc) -> Flow<O> {
        self.check_limits()?;
        if self.state.thread.stack.len() >= DEEPEST_STACK {
            return Err(fault(
                "calls and texts are nested past the limit of 64; does one include itself?",
            ));
        }
        let resume = self.address(pc);
        self.state.thread.stack.push((opened, resume));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn call(&mut self, entry: Pc) -> Flow<O> {
        if entry == NO_CODE {
            return Ok(());
        }
        self.open(Opened::Call, self.pc)?;
        self.resume(entry.into())
    }

    #[inline(always)]
    pub(super) fn resume(&mut self, address: Address) -> Flow<O> {
        self.pc = address.pc;
        if address.fragment.is_none() && self.fragment.is_none() {
            return Ok(());
        }
        self.fragment = address.fragment;
        Err(Break::Switch)
    }

    #[inline]
    fn unwind(&mut self, is_target: impl Fn(Opened) -> bool) -> Flow<O> {
        while let Some((opened, address)) = self.state.thread.stack.pop() {
            if is_target(opened) {
                return self.resume(address);
            }
        }
        Err(Break::Done)
    }

    fn put(&mut self, column: ColumnId, owner: Id, value: i32) {
        if let Some(cell) = self.layout.column(column).cell(owner) {
            self.store(cell, value);
        }
    }

    #[inline]
    pub(super) fn update(&mut self, update: Update, slot: Slot, value: &Operand) {
        let (old, value) = (self.state.world.cells[slot.cell as usize], self.raw(value));
        let new = self.observer.update(update, slot, old, value);
        self.store(slot.cell, new);
    }

    #[inline]
    fn store(&mut self, cell: Cell, value: i32) {
        self.observer.touches(cell);
        let old = std::mem::replace(&mut self.state.world.cells[cell as usize], value);
        if O::WATCHES && old != value {
            let (machine, next, thread) = (self.machine, self.address(self.pc), &self.state.thread);
            self.observer.changes(cell, || machine.position_within(&next, thread));
        }
    }

    pub(super) fn report_foreign(&mut self) {
        let (machine, next, state) = (self.machine, self.address(self.pc), &*self.state);
        let rule = || machine.position_within(&next, &state.thread);
        self.observer.changes_foreign(&state.world, rule);
    }

    /// Lets the observer cancel the run, except within a list, whose progress is not in the state.
    fn before_dice(&mut self) -> Flow<O> {
        if self.phrases.is_listing() {
            return Ok(());
        }
        self.observer.before_roll(self.state, self.address(self.pc)).map_err(cancelled)
    }

    /// Whether the output or the observer wants what is printed.
    #[inline]
    pub(super) fn is_read(&self) -> bool {
        self.output.is_some() || self.observer.listens()
    }

    pub(super) fn roll(&mut self, sides: u32) -> u32 {
        if sides < 2 {
            return 0;
        }
        self.fuel -= STEPS_PER_ROLL;
        self.observer.roll(&mut self.state.dice, sides)
    }
}
