//! The statements that steer: conditions, loops, calls and hooks.

use koine_common::passes::edit::returns;
use koine_common::port::logic::{always_stops, truth};
use koine_common::port::standard::{self, *};
use koine_core::story::*;

use super::conditions::Wording;
use super::facts::*;
use super::operands::Known;
use super::{Constants, PUT};
use crate::port::jumps;
use crate::port::sentences::{put_in, tell_contents};

/// The rules for one case, which leave what is known after them.
pub(super) type Case<'c, 'a> = dyn FnMut(&mut Constants<'a>, &mut Option<Facts>) -> Block + 'c;

impl<'a> Constants<'a> {
    /// `facts` becomes what is known afterwards, or `None` if the end is never reached.
    pub(super) fn block(&mut self, block: &[Statement], facts: &mut Option<Facts>) -> Block {
        let (mut out, outer) = (Block::new(), self.at);
        let is_print =
            |it: &Statement| matches!(it.action, Action::Print(_, Ending::None | Ending::Space));
        for run in
            block.chunk_by(|one, next| is_print(one) && matches!(next.action, Action::Print(..)))
        {
            let Some(known) = facts.clone().filter(|_| self.steps > 0) else {
                break;
            };
            self.at = run[0].at;
            self.steps -= 1;
            out.extend(match (&run[0].action, self.counted(&run[0])) {
                (_, Some(counted)) => self.block(&counted, facts),
                (Action::Print(..), _) => self.print(run, facts),
                _ => self.statement(&run[0], &known, facts).unwrap_or_else(|cell| {
                    self.branch(&cell, facts, &mut |this, facts| this.block(run, facts))
                }),
            });
        }
        self.at = outer;
        out
    }

    /// The rules that `case` gives for each value of the cell.
    pub(super) fn branch(
        &mut self,
        cell: &Cell,
        facts: &mut Option<Facts>,
        case: &mut Case<'_, 'a>,
    ) -> Block {
        let Some(before) = facts.take() else { return Block::new() };
        self.depth += 1;
        let groups = self.group(cell, &before, &mut |this, known| {
            let mut after = Some(known);
            let block = case(this, &mut after);
            *facts = Facts::join(facts.take(), after);
            block
        });
        self.depth -= 1;
        let changes = |block: &Block| {
            let writes = |it: Effect<'_>| matches!(it, Effect::Writes(it, _) if Cell::of(it).as_ref() == Some(cell));
            block.iter().any(|it| {
                Node::Statement(it).does(writes) && !koine_common::port::logic::is_final(it)
            }) && !always_stops(block)
        };
        let mut cases = Vec::from_iter(groups.into_iter().filter(|(block, _)| !block.is_empty()));
        let is_disturbed =
            cases.split_last().is_some_and(|(_, others)| others.iter().any(|(it, _)| changes(it)));
        let done = is_disturbed.then(|| self.flag());
        let mut out = Block::from_iter(done.iter().map(|flag| Statement::set(flag, 0)));
        for (mut block, values) in cases.drain(..) {
            let mut test = self.is_among(cell, &values, &before);
            if let Some(flag) = &done {
                test = test.and(Expr::variable(flag).is(0));
                block.insert(0, Statement::set(flag, 1));
            }
            out.push(Statement::when(test, block));
        }
        out
    }

    fn flag(&mut self) -> VariableName {
        self.found.variable(format!("done {}", self.depth + 1), Kind::Flag)
    }

    /// The block, which `jump` leaves.
    fn leavable(&mut self, jump: Action, block: &Block, facts: &mut Option<Facts>) -> Block {
        self.depth += 1;
        let rules = self.block(block, facts);
        self.depth -= 1;
        if Node::Block(&rules).any(&|node| matches!(node, Node::Statement(it) if it.action == jump))
        {
            *facts = Some(Facts { has_changed: true, is_rephrased: true, ..Facts::default() });
        }
        jumps::without(&jump, rules, &mut || self.flag())
    }

    fn statement(
        &mut self,
        statement: &Statement,
        known: &Facts,
        facts: &mut Option<Facts>,
    ) -> Known<Block> {
        let at = statement.at;
        Ok(match &statement.action {
            Action::If(condition, then, otherwise) => {
                let full = self.test(condition, known, Wording::Full);
                let [mut yes, mut no] = [true, false].map(|holds| self.assume(&full, holds, known));
                let is_open = yes.is_some() && no.is_some();
                let test = if is_open { self.test(condition, known, Wording::Short) } else { full };
                let (then, otherwise) =
                    (self.block(then, &mut yes), self.block(otherwise, &mut no));
                *facts = Facts::join(yes, no);
                match is_open {
                    true => vec![Action::If(test, then, otherwise).at(at)],
                    false => [then, otherwise].concat(),
                }
            }
            Action::While(condition, body) => {
                let known = Facts { has_changed: true, is_rephrased: true, ..Facts::default() };
                let test = self.test(condition, &known, Wording::Full);
                let body = self.block(body, &mut self.assume(&test, true, &known));
                *facts = Some(known);
                Vec::from_iter(
                    (truth(&test) != Some(false)).then(|| Action::While(test, body).at(at)),
                )
            }
            Action::ForEach(variable, members, condition, body) => {
                let members = match members {
                    Members::Things => {
                        Vec::from_iter(self.story.things.keys().cloned().map(Value::Thing))
                    }
                    Members::Directions => {
                        self.story.directions.keys().cloned().map(Value::Direction).collect()
                    }
                };
                let round = [Action::If(condition.clone(), body.clone(), Block::new()).at(at)];
                let mut out = Block::new();
                for member in members {
                    self.members.push((variable.clone(), member));
                    out.extend(self.block(&round, facts));
                    self.members.pop();
                }
                out.extend(self.block(&[Statement::set(variable, Expr::NOTHING)], facts));
                out
            }
            Action::Attempt(body) => self.leavable(Action::Stop, body, facts),
            Action::Call(name, arguments) => self.call(name, arguments, known, facts)?,
            Action::Run(owner, hook) => match self.value(owner, known)? {
                Value::Routine(name) => self.call(&name, &[], known, facts)?,
                owner => {
                    let rules = self.hook(&owner, hook).cloned().unwrap_or_default();
                    self.leavable(Action::Return, &rules, facts)
                }
            },
            Action::Stop | Action::Return | Action::End(_) => {
                *facts = None;
                vec![statement.clone()]
            }
            Action::Pause(_) => vec![statement.clone()],
            _ => self.store(statement, known, facts)?,
        })
    }

    fn call(
        &mut self,
        name: &RoutineName,
        arguments: &[Expr],
        known: &Facts,
        facts: &mut Option<Facts>,
    ) -> Known<Block> {
        let Some(routine) = self.story.routines.get(name) else {
            return self.built_in(name, arguments, known, facts);
        };
        if self.calls.contains(name) {
            self.lose(format!("MAC has no calls, so `{name}` cannot run itself"));
            return Ok(Block::new());
        }
        let pairs = routine.parameters.iter().zip(arguments);
        let bindings =
            Block::from_iter(pairs.map(|(name, value)| Statement::set(name, value.clone())));
        let mut out = self.block(&bindings, facts);
        self.calls.push(name.clone());
        out.extend(match returns(Node::Block(&routine.body)) {
            true => self.leavable(Action::Return, &routine.body, facts),
            false => self.block(&routine.body, facts),
        });
        self.calls.pop();
        Ok(out)
    }

    fn built_in(
        &mut self,
        name: &RoutineName,
        arguments: &[Expr],
        known: &Facts,
        facts: &mut Option<Facts>,
    ) -> Known<Block> {
        let rules = match name.as_str() {
            CONTENTS => {
                let holder = self.value(&noun(), known)?;
                tell_contents(self.story, &holder, &self.found.possible.contents(&holder))
            }
            PUT => {
                let holder = self.value(&second(), known)?;
                let is_portable = |it: &Expr| matches!(it, Expr::Value(Value::Thing(it)) if self.story.things.get(it).is_some_and(standard::is_portable));
                put_in(
                    &holder,
                    self.found.possible.contents(&holder).into_iter().filter(is_portable),
                )
            }
            _ => {
                let values: Known<Vec<Expr>> =
                    arguments.iter().map(|it| self.value(it, known).map(Expr::from)).collect();
                let values = values?;
                if let Some(facts) = facts.as_mut().filter(|_| !values.is_empty()) {
                    facts.forget(&|cell| matches!(cell, Cell::Holder(_)));
                    facts.has_changed = true;
                }
                return Ok(vec![Action::Call(name.clone(), values).at(self.at)]);
            }
        };
        Ok(self.block(&rules, facts))
    }
}
