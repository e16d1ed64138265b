//! Noting what statements change.

use koine_core::story::*;

use super::facts::{Facts, Tracked};
use super::statements::Interpreter;
use super::values::{Code, Values};
use super::world::Column;

impl Interpreter<'_> {
    /// Takes the author's stores to be possible wherever they stand, if `chosen` picks all their
    /// operands. Otherwise a chain of puzzles, each of which makes the next possible, would cost a
    /// round for each.
    pub fn assume_stores(&mut self, chosen: &dyn Fn(&Expr) -> bool) {
        self.survey.story.walk(&mut |node, _| {
            let Node::Statement(Statement { action, at }) = node else { return };
            let mut is_assumed = at.is_authors();
            node.children(&mut |operand| {
                is_assumed &= matches!(operand, Node::Expr(it) if chosen(it))
            });
            action.own_effects(|effect| match effect {
                Effect::Writes(lvalue, new) if is_assumed && new != NewValue::Computed => {
                    self.write(lvalue, new, &mut Facts::default());
                }
                _ => {}
            });
        });
    }

    /// `source` is what the values were read from, if that is a variable or the player's place.
    pub fn store(
        &mut self,
        name: &VariableName,
        values: Values,
        source: Option<Tracked>,
        facts: &mut Facts,
    ) {
        let story = self.survey.story;
        let Some(subject) = Tracked::variable(name, story) else { return };
        let Some(position) = subject.position() else { return };
        let range = story.variables[position].kind.range();
        let values = match range {
            Some((0, 1)) if values.bounds().is_none() => Values::truths(),
            Some(_) if values.bounds().is_none() => Values::numbers(),
            Some((min, max)) => {
                let numbers = values.codes().filter_map(Code::number);
                numbers.map(|n| Code::Number(n.clamp(min, max))).collect()
            }
            None => values,
        };
        self.survey.allow_variable(position, &values);
        facts.set(subject, values, source.filter(|_| range.is_none()));
    }

    /// Notes what an action changes. False if it can change nothing.
    pub fn apply(&mut self, action: &mut Action, facts: &mut Facts) -> bool {
        let (story, values) = (self.survey.story, |expr: &Expr| self.survey.values(expr, facts));
        let apply =
            if let Action::Add(..) = action { i32::saturating_add } else { i32::saturating_sub };
        match action {
            Action::Set(name, value) => {
                let (old, new) = (values(&Expr::variable(&*name)), values(value));
                let is_library = story.variables.get(&*name).is_some_and(|it| it.library);
                let is_idle = is_library && old.only().is_some() && old == new;
                self.store(name, new, Tracked::of(value, story), facts);
                return !is_idle && *value != Expr::variable(&*name);
            }
            Action::Add(name, amount) | Action::Subtract(name, amount) => {
                // Without a fact the survey's set would grow by one number in each round.
                let has_fact =
                    Tracked::variable(name, story).is_some_and(|it| facts.get(it).is_some());
                let old = Some(values(&Expr::variable(&*name)))
                    .filter(|old| old.bounds().is_some() && (has_fact || old.only().is_some()));
                let new = match old.zip(values(amount).only().and_then(Code::number)) {
                    Some((old, amount)) => {
                        let old = old.codes().filter_map(Code::number);
                        old.map(|old| Code::Number(apply(old, amount))).collect()
                    }
                    None => Values::numbers(),
                };
                let sum = new.only().and_then(Code::number);
                self.store(name, new, None, facts);
                // With the sum stored outright, the steps before it can go.
                if let Some(sum) = sum {
                    *action = Action::Set(name.clone(), sum.into());
                }
            }
            Action::Print(text, _) => self.text(text),
            action => {
                let mut changes = true;
                action.own_effects(|effect| {
                    if let Effect::Writes(lvalue, new) = effect {
                        changes &= self.write(lvalue, new, facts);
                    }
                });
                return changes;
            }
        }
        true
    }

    /// Notes a write. False if there is no such lvalue.
    fn write(&mut self, lvalue: Lvalue<'_>, new: NewValue<'_>, facts: &mut Facts) -> bool {
        let values = |expr: &Expr| self.survey.values(expr, facts);
        let new = match new {
            NewValue::Of(expr) => values(expr),
            NewValue::HolderOf(thing) => values(&thing.clone().holder()),
            NewValue::Truth(on) => Values::one(Code::Number(on.into())),
            NewValue::Computed if lvalue == Lvalue::Here => self.survey.world.places.clone(),
            NewValue::Computed => Values::numbers(),
        };
        let (columns, owners) = match lvalue {
            Lvalue::Holder(things) => (vec![Column::Holder], values(things)),
            Lvalue::State(things) => (vec![Column::State], values(things)),
            Lvalue::Exit(places, ways) => {
                let ways = values(ways).within(&self.survey.world.directions);
                (ways.codes().map(Column::Exit).collect(), values(places))
            }
            Lvalue::Attribute(owners, name) => {
                let owners = values(owners);
                return self.survey.world.mark(&owners, name, !new.allows(Code::NOTHING));
            }
            Lvalue::Variable(name) => {
                self.store(name, new, None, facts);
                return true;
            }
            Lvalue::Here => {
                // A value that is no place leaves the player where they are.
                let mut places = new.within(&self.survey.world.places);
                if places.is_empty() {
                    return false;
                }
                if places != new {
                    places.add(&values(&Expr::Here));
                }
                facts.set(Tracked::Here, places, None);
                return true;
            }
            Lvalue::Trail | Lvalue::Offers | Lvalue::Discourse => return true,
        };
        let world = &mut self.survey.world;
        columns.into_iter().filter(|it| world.write(it.clone(), &owners, &new)).count() > 0
    }
}
