//! Values, tests and ranges of numbers that TAG lacks, as statements that work them out.

use std::collections::HashMap;

use indexmap::IndexMap;
use koine_common::passes::edit::{Additions, hoist, kind_of, replace_statements};
use koine_core::Story;
use koine_core::story::*;

use crate::syntax::built_in::{FLAG, INTEGER};
use crate::syntax::shapes::{self, Case};

pub(crate) fn lower(story: &mut Story) {
    places(story);
    lookups(story);
    chances(story);
    ranges(story);
}

fn places(story: &mut Story) {
    let all: Vec<Expr> =
        story.places.keys().map(|name| Value::Place(name.clone()).into()).collect();
    let exits_are_places = story.routine_values().is_empty();
    story.rewrite(&mut |node| {
        if let NodeMut::Condition(condition) = node
            && let Condition::IsPlace(value) = condition
        {
            *condition = match value {
                Expr::Exit(..) if exits_are_places => !value.clone().is(0),
                _ => Condition::Is(value.clone(), all.clone()),
            };
        }
    });
}

/// A thing's noun or property comes from a `Jenach`, and the parts of `a.b` from variables.
fn lookups(story: &mut Story) {
    let mut facts = Story::default();
    for (name, thing) in &mut story.things {
        let (noun, properties) = (thing.noun.take(), std::mem::take(&mut thing.properties));
        facts.things.insert(name.clone(), Thing { noun, properties, ..Thing::default() });
    }
    let mut additions = Additions::to(story);
    let mut tables = HashMap::new();
    hoist(story, &mut |node, before| {
        let NodeMut::Expr(expr) = node else { return };
        NodeMut::Expr(expr).children(&mut |child| {
            if let NodeMut::Expr(part @ (Expr::Holder(_) | Expr::State(_) | Expr::Exit(..))) = child
            {
                let kept = additions.temporary("operand", Kind::Reference, before.len());
                before.push(Statement::set(&kept, std::mem::replace(part, Expr::variable(&kept))));
            }
        });
        let (Expr::Noun(owner) | Expr::Property(owner, _)) = &*expr else { return };
        let value_of = |thing: &Thing| match &*expr {
            Expr::Property(_, name) => thing.properties.get(name.as_str()).cloned(),
            _ => thing.noun.clone().map(Value::Word),
        };
        if let Expr::Value(Value::Thing(name)) = &**owner {
            *expr = facts.things.get(name).and_then(value_of).unwrap_or_default().into();
            return;
        }
        let (routine, result) = tables.entry(expr.clone()).or_insert_with(|| {
            let what = if let Expr::Property(_, name) = &*expr { name.as_str() } else { "noun" };
            let result = additions.scratch(&format!("its {what}"), kind_of(expr, &facts));
            let mut owners: IndexMap<Value, Vec<Expr>> = IndexMap::new();
            for (name, thing) in &facts.things {
                let Some(value) = value_of(thing) else { continue };
                owners.entry(value).or_default().push(Value::Thing(name.clone()).into());
            }
            let set = |value: Value| vec![Statement::set(&result, value)];
            let case = |(value, values)| Case { at: Span::default(), values, body: set(value) };
            let table =
                shapes::choice(owner, owners.into_iter().map(case).collect(), set(Value::Nothing));
            (additions.routine(&format!("find {what}"), table), result)
        });
        before.push(Statement::call(&*routine));
        *expr = Expr::variable(&*result);
    });
    additions.finish(story);
}

pub(super) fn needs_die(condition: &Condition) -> bool {
    Node::Condition(condition).any(
        &|node| matches!(node, Node::Condition(Condition::Chance(_, of)) if *of != Expr::from(100)),
    )
}

/// `Proz` knows only chances in 100. Any other is a roll, made only where the test would be.
fn chances(story: &mut Story) {
    let mut additions = Additions::to(story);
    let dice = Dice {
        die: additions.scratch("die", INTEGER),
        holds: additions.scratch("holds", Kind::Flag),
    };
    additions.finish(story);
    replace_statements(story, &mut |mut statement, out| {
        match &mut statement.action {
            Action::If(condition, ..) if needs_die(condition) => out.extend(dice.take(condition)),
            Action::While(condition, body) if needs_die(condition) => {
                let test = dice.take(condition);
                out.extend(test.clone());
                body.extend(test);
            }
            Action::ForEach(_, _, condition, body) if needs_die(condition) => {
                let mut round = dice.take(condition);
                let condition = std::mem::replace(condition, Condition::ALWAYS);
                round.push(Statement::when(condition, std::mem::take(body)));
                *body = round;
            }
            _ => {}
        }
        out.push(statement);
    });
}

struct Dice {
    die: VariableName,
    holds: VariableName,
}

impl Dice {
    /// Takes the rolls out of a condition, and returns the statements that must run before it.
    fn take(&self, condition: &mut Condition) -> Block {
        match self.roll_first(condition) {
            Some(roll) => vec![roll],
            None => self.decide(std::mem::replace(condition, Expr::variable(&self.holds).is(1))),
        }
    }

    /// Where the only roll is the first thing tested, it can simply be made beforehand.
    fn roll_first(&self, condition: &mut Condition) -> Option<Statement> {
        match condition {
            Condition::Not(first) => self.roll_first(first),
            Condition::All(terms) | Condition::Any(terms) => {
                let (first, rest) = terms.split_first_mut()?;
                if rest.iter().any(needs_die) { None } else { self.roll_first(first) }
            }
            Condition::Chance(times, of) => {
                let roll = Action::Roll(self.die.clone(), 1.into(), of.clone());
                let die = Expr::variable(&self.die);
                *condition = match *times == Expr::from(1) {
                    true => die.is(1),
                    false => die.clone().is_positive().and(!Condition::Greater(die, times.clone())),
                };
                Some(roll.into())
            }
            _ => None,
        }
    }

    fn decide(&self, condition: Condition) -> Block {
        let holds = Expr::variable(&self.holds);
        let store = |test| {
            let set = |value| Statement::set(&self.holds, value);
            Statement::from(Action::If(test, vec![set(1)], vec![set(0)]))
        };
        let in_turn = |terms: Vec<Condition>, undecided: i32| {
            let mut terms = terms.into_iter().map(|term| self.decide(term));
            let first = terms.next().unwrap_or_default();
            first
                .into_iter()
                .chain(terms.map(|x| Statement::when(holds.clone().is(undecided), x)))
                .collect()
        };
        match condition {
            plain if !needs_die(&plain) => vec![store(plain)],
            Condition::All(terms) => in_turn(terms, 1),
            Condition::Any(terms) => in_turn(terms, 0),
            Condition::Not(inner) => [self.decide(*inner), vec![store(holds.is(0))]].concat(),
            mut chance => self.roll_first(&mut chance).into_iter().chain([store(chance)]).collect(),
        }
    }
}

/// A variable with a range of its own becomes an `Integer` that is clamped after each change.
fn ranges(story: &mut Story) {
    let variables = story.variables.clone();
    let range = |expr: &Expr| -> (i64, i64) {
        let (low, high) = match expr {
            Expr::Value(Value::Number(number)) => (*number, *number),
            Expr::Variable(name) => {
                variables.get(name).and_then(|x| x.kind.range()).unwrap_or_default()
            }
            _ => (0, 0),
        };
        (low.into(), high.into())
    };
    replace_statements(story, &mut |statement, out| {
        let own = |name| range(&Expr::variable(name));
        let (name, (low, high)) = match &statement.action {
            Action::Set(name, value) => (name, range(value)),
            Action::Add(name, x) => (name, (own(name).0 + range(x).0, own(name).1 + range(x).1)),
            Action::Subtract(name, x) => {
                (name, (own(name).0 - range(x).1, own(name).1 - range(x).0))
            }
            Action::Roll(name, a, b) => (name, (range(a).0.min(range(b).0), range(b).1)),
            Action::Ask(name, most, _) => (name, (0, range(most).1)),
            _ => return out.push(statement),
        };
        // A library keeps its own counters within range.
        let variable =
            variables.get(name).filter(|x| !x.library && ![FLAG, INTEGER].contains(&x.kind));
        let Some((min, max)) = variable.and_then(|variable| variable.kind.range()) else {
            return out.push(statement);
        };
        let clamp = |needed: bool, test: fn(Expr, Expr) -> Condition, limit: i32| {
            let passed = test(Expr::variable(name), limit.into());
            needed.then(|| Statement::when(passed, vec![Statement::set(name, limit)]))
        };
        let clamps = [
            clamp(low < min.into(), Condition::Less, min),
            clamp(high > max.into(), Condition::Greater, max),
        ];
        out.push(statement);
        out.extend(clamps.into_iter().flatten());
    });
}
