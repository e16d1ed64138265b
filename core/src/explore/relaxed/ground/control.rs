//! Running one op.

use super::*;
use crate::compile::NO_CODE;
use crate::compile::dispatch::next_rule;
use crate::compile::layout::HOLDERS;
use crate::compile::ops::{Filter, ServiceOp, Test};
use crate::machine::{DEEPEST_STACK, Update};
use crate::story::Answering;

impl Grounder<'_> {
    pub(super) fn step(&mut self) -> Step {
        let (program, pc) = (&self.machine.program, self.at.pc);
        let op = program.code.ops.get(pc as usize);
        if let Value::Of(_) = self.at.here
            && !(self.at.stage == Stage::Running && matches!(op, Some(Op::Go(_) | Op::Set(..))))
        {
            return self.return_to(self.at.here);
        }
        match self.at.stage {
            Stage::Running => {}
            Stage::Leaving => return self.leave_root(),
            Stage::Prompting => return self.prompt(),
        }
        let Some(op) = op else { return self.finish_phase() };
        let (mut next, mut callee) = (pc + 1, NO_CODE);
        let mut jump_if = |is_due: bool, to: &Pc| next = if is_due { *to } else { next };
        match op {
            Op::Jump(to) => next = *to,
            Op::BranchCell { cell, value, when, to } => {
                let test = Test::Equal(Operand::Cell(*cell), Operand::Constant(*value));
                jump_if(self.test(&test)? == *when, to);
            }
            Op::Branch { test, when, to } => jump_if(self.test(test)? == *when, to),
            Op::Select { verb, rules, to } => {
                let rule = match self.cell(*verb) {
                    Value::Known(verb) => next_rule(rules, verb, pc),
                    _ => rules.get(self.choose(rules.len() + 1)?).map(|rule| rule.1),
                };
                next = rule.filter(|&rule| rule > pc).unwrap_or(*to);
            }
            Op::SkipElsewhere { rules, to } => {
                let rule = self.classify(self.at.here, |_, place| next_rule(rules, place, pc))?;
                next = rule.map_or(next, |rule| rule.unwrap_or(*to));
            }
            Op::Next { cell, first, end, filter, to } => {
                let member = match self.cell(*cell) {
                    Value::Known(last) => last.saturating_add(1).clamp(*first, *end),
                    _ => first + self.choose((end - first) as usize + 1)? as Id,
                };
                next = match member < *end {
                    true if self.is_member(filter, member)? => next,
                    true => pc,
                    false => *to,
                };
                self.at.set(*cell, Value::Known(if member < *end { member } else { 0 }));
            }
            Op::Call(id) => callee = program.entry(*id),
            Op::Run { owner, hook } => {
                let (owner, ids) = (self.value(owner)?, &self.layout.ids);
                callee = self.entry_for(owner, |_, owner| match hook {
                    _ if ids.is(Class::Routine, owner) => program.entry(owner),
                    Some(hook) => program.hooks[*hook as usize].initial(owner) as Pc,
                    None => NO_CODE,
                })?;
            }
            Op::Return => return self.unwind(|opened| opened == Opened::Call),
            Op::Attempt(to) => self.open(Opened::Attempt, *to)?,
            Op::Leave => return self.unwind(|_| true),
            Op::Stop => return self.unwind(|opened| opened == Opened::Attempt),

            Op::Set(slot, value) => {
                let value = self.value(value)?;
                self.set(*slot, value)?;
            }
            Op::Add(slot, amount) => self.add(Update::Add, *slot, amount)?,
            Op::Subtract(slot, amount) => self.add(Update::Subtract, *slot, amount)?,
            Op::Roll(slot, bounds) => match (self.known(&bounds[0])?, self.known(&bounds[1])?) {
                (Some(low), Some(high)) => self.set_any_of(*slot, low.min(high), high)?,
                _ => self.set(*slot, Value::Any)?,
            },
            Op::Ask(slot, highest, answering) => match self.known(highest)?.map(|it| it.max(0)) {
                Some(highest) => {
                    let lowest = (*answering != Answering::Optional && highest > 0).into();
                    self.set_any_of(*slot, lowest, highest)?;
                }
                None => self.set(*slot, Value::Any)?,
            },
            Op::Go(place) => {
                let place = self.value(place)?;
                self.go(place)?;
            }
            Op::Put(column, operands) => {
                let (owner, value) = (self.value(&operands[0])?, self.value(&operands[1])?);
                self.put(*column, owner, value)?;
            }
            Op::Swap(things) => {
                let (a, b) = (self.value(&things[0])?, self.value(&things[1])?);
                self.swap(a, b)?;
            }
            Op::SetExit(operands) => {
                let directions = self.layout.ids.range(Class::Direction);
                let direction = match self.known(&operands[1])? {
                    Some(direction) => direction,
                    None => directions.start + self.choose(directions.len() + 1)? as Id,
                };
                let (place, target) = (self.value(&operands[0])?, self.value(&operands[2])?);
                self.put(self.layout.exits(direction), place, target)?;
            }
            Op::Remember => {
                self.settle()?;
                let here =
                    if let Value::Open(_) = self.at.here { Value::Of(HERE) } else { self.at.here };
                self.commit(pseudo_cell(self.layout, TRAIL), here, Kind::Free);
            }
            Op::Retrace if self.either()? => {
                self.return_to(Value::Of(pseudo_cell(self.layout, TRAIL)))?;
            }
            Op::Retrace => {}

            Op::Site(site) => self.derive(Atom::Site(*site), Kind::Free),
            Op::Text(_) => self.spell()?,
            Op::Label(named) => callee = self.name(Some(named))?,
            Op::Noun(subject, ..) => callee = self.subject(subject)?,
            Op::Count(counted, _) => callee = self.subject(&counted.1)?,
            Op::ListItem { to, .. } => {
                callee = self.name(None)?;
                jump_if(callee == NO_CODE, to);
            }
            Op::Footnote(text) => {
                if let Some(Op::Site(site)) = program.code.ops.get(program.entry(*text) as usize) {
                    self.derive(Atom::Site(*site), Kind::Free);
                }
            }
            Op::FootnoteText { to, .. } => {
                let footnote = |op: &Op| if let Op::Footnote(id) = op { Some(*id) } else { None };
                let texts = Vec::from_iter(program.code.ops.iter().filter_map(footnote));
                if let Some(&text) = texts.get(self.choose(texts.len() + 1)?) {
                    // It can be read only once its mark has been seen.
                    callee = program.entry(text);
                    if let Some(Op::Site(site)) = program.code.ops.get(callee as usize) {
                        self.require(Atom::Site(*site));
                    }
                    next = *to;
                }
            }
            Op::Offer { to, .. } => {
                self.settle()?;
                self.offer(next);
                next = *to;
            }
            // The player can decline, and what a load brings back could be reached without it.
            Op::Service(service) => {
                if let ServiceOp::LoadInPlace(loaded) = service {
                    self.set_any_of(*loaded, 0, 1)?;
                }
                self.at
                    .root
                    .into_iter()
                    .for_each(|it| self.ground.roots[it as usize].converses = true);
            }
            Op::Foreign { .. } | Op::SetFlag(..) => return Err(Halt::Unreadable),
            Op::Fail(_) => return Err(Halt::Exit),
            Op::End(result) => {
                self.settle()?;
                let (index, _) = self.ground.endings.insert_full((self.position(), result.clone()));
                self.derive(Atom::Ending(index as u32), Kind::Rule);
                return Err(Halt::Exit);
            }
            #[rustfmt::skip]
            Op::SkipUnread(_) | Op::Viewed | Op::Control(_) | Op::Capital(_) | Op::Number(..)
            | Op::BeginList(_) | Op::EndNoun | Op::Pronoun(..) | Op::Agree(_) | Op::AgreeWithCount(_)
            | Op::AdjectiveEnding | Op::NounEnding | Op::Head(_) | Op::Genitive(_) | Op::TypedNoun
            | Op::Picture(_) | Op::Music(_) | Op::Pause(_) | Op::Clear | Op::BeginLink => {}
        }
        if callee != NO_CODE {
            self.open(Opened::Call, next)?;
            next = callee;
        }
        self.at.pc = next;
        Ok(())
    }

    fn is_member(&mut self, filter: &Filter, member: Id) -> Step<bool> {
        let (column, wanted, when) = match filter {
            Filter::None => return Ok(true),
            Filter::HeldBy(holder) => (HOLDERS, self.value(holder)?, true),
            Filter::Equal(column, wanted) => (*column, self.value(wanted)?, true),
            Filter::Has(column) => (*column, Value::Known(0), false),
        };
        let own = self.column(column, Value::Known(member))?;
        Ok(self.equals(own, wanted)? == when)
    }

    /// Goes on with each address that the function gives for the value.
    pub(super) fn entry_for(&mut self, value: Value, entry: impl Fn(&Self, Id) -> Pc) -> Step<Pc> {
        if let Some(entry) = self.classify(value, |this, id| entry(this, id))? {
            return Ok(entry);
        }
        let all =
            IndexSet::<Pc>::from_iter((0..self.layout.ids.count() as Id).map(|id| entry(self, id)));
        Ok(all[self.choose(all.len())?])
    }

    fn go(&mut self, place: Value) -> Step {
        if place == self.at.here && !matches!(place, Value::Of(_)) {
            return Ok(());
        }
        // Rules that swap the player away and back again seldom care where to.
        if let Value::Of(cell) = place {
            self.watch(cell);
            let (ids, domain) = (&self.layout.ids, self.ground.atoms.domain(cell).to_vec());
            if self.is_lasting(cell)
                && domain.iter().all(|it| it.single().is_some_and(|it| ids.is(Class::Place, it)))
            {
                for values in domain {
                    self.require(Atom::Value(cell, values));
                    self.derive(Atom::Visit(values.low), Kind::Free);
                    self.guards.pop();
                }
                (self.at.here, self.at.is_lit) = (place, None);
                return Ok(());
            }
        }
        let places = self.layout.ids.range(Class::Place);
        let place = match self.resolve(place)? {
            Some(place) => place,
            None => places.start + self.choose(places.len() + 1)? as Id,
        };
        if places.contains(&place) {
            self.arrive(place);
        }
        Ok(())
    }

    /// Goes on in each place that the cell has held. The trail may also hold the lack of one.
    fn return_to(&mut self, place: Value) -> Step {
        let place = self.resolve(place)?.filter(|place| self.places.binary_search(place).is_ok());
        self.arrive(place.ok_or(Halt::Exit)?);
        Ok(())
    }

    fn arrive(&mut self, place: Id) {
        self.derive(Atom::Visit(place), Kind::Free);
        (self.at.here, self.at.is_lit) = (Value::Known(place), None);
    }

    fn offer(&mut self, body: Pc) {
        self.commit(pseudo_cell(self.layout, OFFERS), Value::Known(body as i32), Kind::Free);
        if self.links.insert(body) {
            let entry = self.entry(Phase::Respond, body);
            self.add_root(Trigger::Offer(body), Choices::anywhere(&self.places), entry);
        }
    }

    fn open(&mut self, opened: Opened, resume: Pc) -> Step {
        let (depth, live) = self.stacks[self.at.stack as usize];
        if depth >= DEEPEST_STACK {
            return Err(Halt::Exit);
        }
        let (index, is_new) = self.frames.insert_full((opened, resume, self.at.stack));
        self.stacks.extend(is_new.then(|| (depth + 1, live | self.flow.live_at(resume))));
        self.at.stack = index as u32 + 1;
        Ok(())
    }

    /// The frames of a stack, the innermost first.
    fn frames(&self, stack: u32) -> impl Iterator<Item = (Opened, Pc, u32)> {
        let top = |stack: u32| Some(self.frames[stack.checked_sub(1)? as usize]);
        std::iter::successors(top(stack), move |frame| top(frame.2))
    }

    fn unwind(&mut self, is_target: impl Fn(Opened) -> bool) -> Step {
        let Some((opened, resume, below)) = self.frames(self.at.stack).find(|it| is_target(it.0))
        else {
            return self.finish_phase();
        };
        (self.at.pc, self.at.stack) = (resume, below);
        // A command is dealt with in an attempt. What follows that is much the same for all.
        if (opened, below) == (Opened::Attempt, 0) && self.at.phase == Phase::Respond {
            self.finish_input()?;
        }
        Ok(())
    }

    /// The innermost of the author's rules, as [`Machine::position`] gives it.
    fn position(&self) -> Span {
        let code = &self.machine.program.code;
        let callers = self.frames(self.at.stack).map(|frame| frame.1.saturating_sub(1));
        let all =
            Vec::from_iter([self.at.pc].into_iter().chain(callers).map(|pc| code.position(pc)));
        all.iter().find(|at| at.is_authors()).or(all.last()).copied().unwrap_or_default()
    }
}
