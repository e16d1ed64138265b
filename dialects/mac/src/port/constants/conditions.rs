//! Conditions with constant operands.

use koine_common::build::{carried, is_set};
use koine_common::passes::edit::name_of;
use koine_common::port::logic::{constant, fold};
use koine_common::port::standard::{self, CONTAINER, NOUN, SECOND, SUPPORTER};
use koine_core::story::*;

use super::Constants;
use super::facts::*;
use super::operands::Known;

/// A test of the command's thing that takes more terms than this is worked out once, into a flag.
const MOST_TERMS: usize = 6;
/// With more things than this it is shared without being tried, and tells nothing of them.
pub(super) const MOST_TRIED: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wording {
    /// As it is to be written.
    Short,
    /// With every case, for learning from.
    Full,
}

pub(super) fn terms(condition: &Condition) -> usize {
    match condition {
        Condition::All(terms) | Condition::Any(terms) => terms.iter().map(self::terms).sum(),
        Condition::Not(inner) => terms(inner),
        Condition::Is(Expr::Holder(_), _) => 1,
        Condition::Is(_, values) => values.len(),
        _ => 1,
    }
}

impl Constants<'_> {
    /// The condition with constant operands. Each term is read knowing the outcome of those before it.
    pub(super) fn test(
        &mut self,
        condition: &Condition,
        facts: &Facts,
        wording: Wording,
    ) -> Condition {
        match condition {
            Condition::Not(inner) => fold(!self.test(inner, facts, wording)),
            Condition::All(terms) | Condition::Any(terms) => {
                let is_all = matches!(condition, Condition::All(_));
                let (mut facts, mut read) = (Some(facts.clone()), Vec::new());
                for term in terms {
                    let Some(known) = facts else { break };
                    let full = self.test(term, &known, Wording::Full);
                    facts = self.assume(&full, is_all, &known);
                    read.push(match (facts.is_some(), wording) {
                        (false, _) => constant(!is_all),
                        (_, Wording::Full) => full,
                        (_, Wording::Short) => self.test(term, &known, wording),
                    });
                }
                fold(if is_all { Condition::All(read) } else { Condition::Any(read) })
            }
            _ => match self.leaf(condition, facts) {
                Ok(test) => test,
                Err(cell) => self.by_cases(condition, &cell, facts, wording),
            },
        }
    }

    fn by_cases(
        &mut self,
        test: &Condition,
        cell: &Cell,
        facts: &Facts,
        wording: Wording,
    ) -> Condition {
        let is_of_world = Node::Condition(test).does(|effect| match effect {
            Effect::Reads(Lvalue::Variable(name)) => !cell.is_variable(name.as_str()),
            _ => false,
        });
        let can_share = [NOUN, SECOND].iter().any(|it| cell.is_variable(it))
            && !is_of_world
            && !facts.has_changed
            && !facts.is_rephrased;
        if can_share && self.values(cell, facts).len() > MOST_TRIED {
            return self.share(test, cell);
        }
        let cases = self.enumerate(test, cell, facts);
        match can_share && wording == Wording::Short && terms(&cases) > MOST_TERMS {
            true => self.share(test, cell),
            false => cases,
        }
    }

    fn enumerate(&mut self, test: &Condition, cell: &Cell, facts: &Facts) -> Condition {
        let groups =
            self.group(cell, facts, &mut |this, facts| this.test(test, &facts, Wording::Full));
        let case = |(test, values): (Condition, _)| self.is_among(cell, &values, facts).and(test);
        fold(Condition::Any(groups.into_iter().map(case).collect()))
    }

    fn share(&mut self, test: &Condition, cell: &Cell) -> Condition {
        if let Some(flag) = self.shared.get(test) {
            return is_set(flag);
        }
        let quality = match test {
            Condition::Has(_, attribute) => attribute.as_str().trim_start_matches("is ").into(),
            Condition::Is(Expr::Holder(_), holders) if holders.contains(&Value::Carried.into()) => {
                "held".into()
            }
            Condition::Is(Expr::State(_), states)
                if let Some(Expr::Value(state)) = states.first() =>
            {
                name_of(state).trim_start_matches("is ").to_owned()
            }
            _ => "fits".into(),
        };
        let wanted = format!("{quality}{}", if cell.is_variable(NOUN) { "" } else { "2" });
        // Another test may have a flag of that name.
        let names =
            (0..).map(|count| VariableName::from(format!("{wanted} {}", " ".repeat(count))));
        let name = names.into_iter().find(|name| !self.shared.values().any(|it| it == name));
        let flag = self.found.variable(name.unwrap_or(wanted.into()), Kind::Flag);
        let holds = self.enumerate(test, cell, &Facts::default());
        let raise = Statement::when(holds, vec![Statement::set(&flag, 1)]);
        self.definitions.extend([Statement::set(&flag, 0), raise]);
        self.shared.insert(test.clone(), flag.clone());
        is_set(flag)
    }

    fn leaf(&mut self, test: &Condition, facts: &Facts) -> Known<Condition> {
        let thing = |this: &Self, expr| {
            Ok(if let Value::Thing(name) = this.value(expr, facts)? { Some(name) } else { None })
        };
        Ok(match test {
            _ if crate::port::rules::is_macs_own(test) => test.clone(),
            Condition::Is(subject, values) => return self.equality(subject, values, facts),
            Condition::Greater(count, most) if *count == carried() => {
                Condition::Greater(carried(), most.clone())
            }
            Condition::Less(a, b) => self.order(a, b, facts, false)?,
            Condition::Greater(a, b) => self.order(b, a, facts, true)?,
            Condition::Has(owner, name) => {
                let cell = Cell::Attribute(self.value(owner, facts)?, name.clone());
                self.is_among(&cell, &[YES].into(), facts)
            }
            Condition::HasHook(owner, hook) => {
                constant(self.hook(&self.value(owner, facts)?, hook).is_some())
            }
            Condition::IsPlace(expr) => {
                constant(matches!(self.value(expr, facts)?, Value::Place(_)))
            }
            Condition::Visible(expr) | Condition::Reachable(expr) => match thing(self, expr)? {
                Some(name) if self.draft.player.as_ref() == Some(&name) => Condition::ALWAYS,
                Some(name) => self.is_near(&name, matches!(test, Condition::Reachable(_)), facts),
                None => Condition::NEVER,
            },
            Condition::Chance(times, of) => {
                Condition::Chance(self.operand(times, facts)?, self.operand(of, facts)?)
            }
            Condition::Lit => Condition::Lit,
            _ => Condition::NEVER,
        })
    }

    pub(super) fn hook(&self, owner: &Value, hook: &HookName) -> Option<&Block> {
        match owner {
            Value::Place(name) => self.story.places.get(name)?.hooks.get(hook),
            Value::Thing(name) => self.story.things.get(name)?.hooks.get(hook),
            Value::Verb(name) => self.story.verbs.get(name)?.hooks.get(hook),
            _ => None,
        }
    }

    /// What lies in an open thing lies in its location too, so MAC's `present` tells what is seen.
    fn is_near(&mut self, name: &ThingName, must_reach: bool, facts: &Facts) -> Condition {
        let (cell, thing) = (Cell::Holder(name.clone()), Expr::from(Value::Thing(name.clone())));
        let holders = self.values(&cell, facts);
        let mut near = match holders.iter().any(|it| matches!(it, Value::Thing(_))) {
            true => Condition::Visible(thing),
            false => self.is_held_by(
                name,
                &[Expr::Here, Value::Carried.into(), Value::Worn.into()],
                facts,
            ),
        };
        for holder in holders.iter().filter(|it| must_reach && matches!(it, Value::Thing(_))) {
            let shut = self.test(&super::super::cells::is_shut(holder), facts, Wording::Full);
            near = near.and(!cell.is(vec![holder.clone()]).and(shut));
        }
        fold(near)
    }

    fn order(&self, less: &Expr, more: &Expr, facts: &Facts, is_turned: bool) -> Known<Condition> {
        let (less, more) = (self.operand(less, facts)?, self.operand(more, facts)?);
        let ((a, b), (c, d)) = (self.span(&less, facts), self.span(&more, facts));
        Ok(match is_turned {
            _ if b < c || a >= d => constant(b < c),
            true => Condition::Greater(more, less),
            false => Condition::Less(less, more),
        })
    }

    /// The least and the most that a constant or a variable is.
    pub(super) fn span(&self, operand: &Expr, facts: &Facts) -> (i32, i32) {
        match operand {
            Expr::Value(Value::Number(number)) => (*number, *number),
            Expr::Variable(name) => self.range(name, facts).unwrap_or((0, i32::MAX)),
            _ => (0, 0),
        }
    }

    fn equality(&mut self, subject: &Expr, others: &[Expr], facts: &Facts) -> Known<Condition> {
        let cell = match self.locate(subject, facts)? {
            Ok(cell) => cell,
            Err(value) => {
                let turned = |other: &Expr| match other {
                    Expr::Value(other) => constant(normal(other) == value),
                    _ => other.clone().is(value.clone()),
                };
                let turned = Condition::Any(others.iter().map(turned).collect());
                return Ok(self.test(&turned, facts, Wording::Full));
            }
        };
        let (mut constants, mut tests) = (Vec::new(), Vec::new());
        for other in others {
            match (&cell, other, self.operand(subject, facts), self.operand(other, facts)) {
                (Cell::Holder(_), Expr::Here, ..) => constants.push(Expr::Here),
                (.., Ok(value @ Expr::Value(_))) => constants.push(value),
                (Cell::Variable(_), _, Ok(Expr::Variable(_)), Ok(other)) => {
                    tests.push(subject.clone().is(other))
                }
                _ => match self.read(cell.clone(), facts) {
                    Ok(value) => {
                        tests.push(self.test(&other.clone().is(value), facts, Wording::Full))
                    }
                    Err(cell) => return Err(self.value(other, facts).err().unwrap_or(cell)),
                },
            }
        }
        let among = match &cell {
            Cell::Holder(name) => self.is_held_by(name, &constants, facts),
            _ => {
                let value = |it: Expr| if let Expr::Value(it) = it { Some(it) } else { None };
                self.is_among(&cell, &constants.into_iter().filter_map(value).collect(), facts)
            }
        };
        Ok(fold(Condition::Any([among].into_iter().chain(tests).collect())))
    }

    fn is_held_by(&mut self, name: &ThingName, holders: &[Expr], facts: &Facts) -> Condition {
        let cell = Cell::Holder(name.clone());
        let is_portable = self.story.things.get(name).is_some_and(standard::is_portable);
        for holder in holders.iter().filter(|_| is_portable && self.at.is_authors()) {
            // The player can put things only where the author's rules look for them.
            if let Expr::Value(holder @ Value::Thing(other)) = holder
                && let Some(thing) = self.story.things.get(other).filter(|_| other != name)
                && [CONTAINER, SUPPORTER].iter().any(|it| standard::has(thing, it))
            {
                self.found.possible.add(&cell, holder, self.story);
            }
        }
        let possible = self.values(&cell, facts);
        let lies = |it: &Value| matches!(it, Value::Place(_)) || *it == ANY_PLACE;
        let places = self.values(&Cell::Here, facts);
        let can_be = |holder: &&Expr| match holder {
            Expr::Value(place @ Value::Place(_)) => {
                possible.contains(place) || possible.contains(&ANY_PLACE)
            }
            Expr::Value(value) => possible.contains(value),
            _ => possible.iter().any(|it| *it == ANY_PLACE || places.contains(it)),
        };
        let mut kept = Vec::from_iter(holders.iter().filter(can_be).cloned());
        let is_covered = |it: &Value| {
            let is_here =
                lies(it) && places.len() == 1 && places.contains(it) && kept.contains(&Expr::Here);
            is_here || kept.contains(&it.clone().into())
        };
        if possible.iter().all(is_covered) {
            return Condition::ALWAYS;
        }
        // `has` and `present` say it in one word.
        if kept.contains(&Value::Carried.into())
            && kept.len() > 1
            && !possible.contains(&Value::Worn)
        {
            kept.push(Value::Worn.into());
        }
        fold(Condition::Is(Expr::from(Value::Thing(name.clone())).holder(), kept))
    }
}
