//! The statements that change a variable or the world.

use std::rc::Rc;

use koine_common::port::standard::{NOUN, SECOND, VERB, WAY};
use koine_core::story::*;

use super::Constants;
use super::facts::*;
use super::operands::Known;
use crate::syntax::game::HIGHEST;

impl Constants<'_> {
    pub(super) fn store(
        &mut self,
        statement: &Statement,
        known: &Facts,
        facts: &mut Option<Facts>,
    ) -> Known<Block> {
        let mut after = known.clone();
        let constant = |expr: &Expr| self.value(expr, known);
        let holder = |expr: &Expr| {
            if *expr == Expr::Here { Ok(Expr::Here) } else { constant(expr).map(Expr::from) }
        };
        let change = match &statement.action {
            Action::Set(name, _) if self.range(name, known).is_none() => {
                self.refer(statement, known, &mut after)?
            }
            action if let Some(name) = action.target() => {
                self.count_with(name, statement, known, &mut after)?
            }
            Action::Go(place) => match constant(place)? {
                place @ Value::Place(_) => {
                    after = after.with(&Cell::Here, &place);
                    vec![Action::Go(place.into())]
                }
                _ => Vec::new(),
            },
            Action::Move(thing, to) => match (constant(thing)?, holder(to)?) {
                (Value::Thing(name), to) => {
                    let value =
                        if let Expr::Value(value) = &to { value.clone() } else { ANY_PLACE };
                    self.write(Cell::Holder(name.clone()), value, &mut after);
                    vec![Action::Move(Value::Thing(name).into(), to)]
                }
                _ => Vec::new(),
            },
            Action::Swap(one, other) => {
                let (one, other) = (constant(one)?, constant(other)?);
                if let (Value::Thing(one), Value::Thing(other)) = (&one, &other) {
                    let cells = [one, other].map(|name| Cell::Holder(name.clone()));
                    for (from, to) in [(0, 1), (1, 0)] {
                        let values = self.found.possible.get(&cells[from], self.story);
                        values
                            .iter()
                            .for_each(|it| self.found.possible.add(&cells[to], it, self.story));
                    }
                    after.forget(&|cell| cells.contains(cell));
                }
                vec![Action::Swap(one.into(), other.into())]
            }
            Action::SetState(thing, state) => match (constant(thing)?, constant(state)?) {
                (Value::Thing(name), state) => {
                    let change =
                        Action::SetState(Value::Thing(name.clone()).into(), state.clone().into());
                    Vec::from_iter(
                        self.write(Cell::State(name), state, &mut after).then_some(change),
                    )
                }
                _ => Vec::new(),
            },
            Action::SetAttribute(owner, name, on) => match constant(owner)? {
                owner @ (Value::Thing(_) | Value::Place(_)) => {
                    let change = Action::SetAttribute(owner.clone().into(), name.clone(), *on);
                    let (cell, value) =
                        (Cell::Attribute(owner, name.clone()), Value::Number((*on).into()));
                    Vec::from_iter(self.write(cell, value, &mut after).then_some(change))
                }
                _ => Vec::new(),
            },
            Action::SetExit(place, way, to) => {
                match (constant(place)?, constant(way)?, constant(to)?) {
                    (Value::Place(place), Value::Direction(way), to) => {
                        let [a, b] = [Value::Place(place.clone()), Value::Direction(way.clone())]
                            .map(Expr::from);
                        let change = Action::SetExit(a, b, to.clone().into());
                        Vec::from_iter(
                            self.write(Cell::Exit(place, way), to, &mut after).then_some(change),
                        )
                    }
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        };
        after.has_changed |= statement.action.target().is_none() && !change.is_empty();
        *facts = Some(after);
        Ok(change.into_iter().map(|action| action.at(statement.at)).collect())
    }

    /// Notes the cell's new value, and says whether that may be a change.
    fn write(&mut self, cell: Cell, value: Value, facts: &mut Facts) -> bool {
        let value = normal(&value);
        let is_change = self.read(cell.clone(), facts).ok().as_ref() != Some(&value);
        self.found.possible.add(&cell, &value, self.story);
        if is_change {
            *facts = facts.with(&cell, &value);
        }
        is_change
    }

    /// Stores a thing, a place or the like.
    fn refer(
        &mut self,
        statement: &Statement,
        known: &Facts,
        after: &mut Facts,
    ) -> Known<Vec<Action>> {
        let Action::Set(name, value) = &statement.action else { return Ok(Vec::new()) };
        let (cell, value) = (Cell::Variable(name.clone()), self.operand(value, known)?);
        let values = match &value {
            Expr::Value(value) => Rc::new([value.clone()].into()),
            other => Cell::read_by(other).map(|cell| self.values(&cell, known)).unwrap_or_default(),
        };
        values.iter().for_each(|value| self.found.possible.add(&cell, value, self.story));
        if name.as_str() == VERB {
            let old = self.values(&cell, known);
            self.found.reassigned.extend(old.iter().chain(values.iter()).cloned());
        }
        if [VERB, WAY].contains(&name.as_str()) {
            let way = Cell::Variable(WAY.into());
            let ways = if cell == way { values.clone() } else { self.values(&way, known) };
            let goes = self.draft.verb(koine_common::port::Standard::Go).cloned().map(Value::Verb);
            let is_forced =
                cell == way || goes.is_some_and(|go| values.contains(&go)) && ways.len() == 1;
            for place in self.values(&Cell::Here, known).iter().filter(|_| is_forced) {
                for way in ways.iter() {
                    if let (Value::Place(place), Value::Direction(way)) = (place, way) {
                        self.found.forced_exits.insert((place.clone(), way.clone()));
                    }
                }
            }
        }
        after.is_rephrased |= [VERB, NOUN, SECOND].contains(&name.as_str());
        after.set(&cell, Fact::Among(values));
        Ok(vec![Action::Set(name.clone(), value)])
    }

    /// Changes a number, and keeps it below its highest value.
    fn count_with(
        &mut self,
        name: &VariableName,
        statement: &Statement,
        known: &Facts,
        after: &mut Facts,
    ) -> Known<Vec<Action>> {
        let (low, high) = self.range(name, known).unwrap_or_default();
        let operand = |expr: &Expr| self.operand(expr, known).map(|it| (self.span(&it, known), it));
        let name = name.clone();
        let (reached, action) = match &statement.action {
            Action::Set(_, value) => {
                operand(value).map(|(span, it)| (span, Action::Set(name.clone(), it)))?
            }
            Action::Add(_, amount) => {
                let ((least, most), amount) = operand(amount)?;
                (
                    (low.saturating_add(least), high.saturating_add(most)),
                    Action::Add(name.clone(), amount),
                )
            }
            Action::Subtract(_, amount) => {
                let ((least, most), amount) = operand(amount)?;
                (
                    (low.saturating_sub(most), high.saturating_sub(least)),
                    Action::Subtract(name.clone(), amount),
                )
            }
            Action::Roll(_, from, to) => {
                let ((from, least), (to, most)) = (operand(from)?, operand(to)?);
                ((from.0, to.1), Action::Roll(name.clone(), least, most))
            }
            Action::Ask(_, most, answering) => operand(most)
                .map(|(span, it)| ((0, span.1), Action::Ask(name.clone(), it, *answering)))?,
            _ => return Ok(Vec::new()),
        };
        let variable = self.story.variables.get(&name).or(self.found.variables.get(&name));
        let (min, max) = variable.and_then(|variable| variable.kind.range()).unwrap_or_default();
        let is_authors = variable.is_some_and(|variable| !variable.library);
        if reached.0 < 0 && min < 0 {
            self.lose(format!("MAC has no numbers below 0, so `{name}` stops there"));
        }
        let kept = |number: i32| number.clamp(min.max(0), max.max(0));
        after.set(&Cell::Variable(name.clone()), Fact::Between(kept(reached.0), kept(reached.1)));
        let is_past = Condition::Greater(Expr::variable(&name), max.into());
        let clamp = Action::If(is_past, vec![Statement::set(name, max)], Block::new());
        Ok([action]
            .into_iter()
            .chain((is_authors && reached.1 > max && max < HIGHEST).then_some(clamp))
            .collect())
    }
}
