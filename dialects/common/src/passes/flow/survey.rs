//! The values that each variable and expression can ever have.

use koine_core::story::*;

use super::Outside;
use super::catalogue::ValueKind;
use super::facts::{Facts, Flow, Tracked};
use super::values::{Code, Values};
use super::world::{Column, World};

/// What can happen anywhere in a story.
pub struct Survey<'a> {
    pub(super) story: &'a Story,
    pub(super) world: World<'a>,
    variables: Vec<Values>,
}

impl<'a> Survey<'a> {
    /// Knows only how the story begins, and what comes from outside it.
    pub(super) fn beginning(story: &'a Story, outside: &Outside) -> Survey<'a> {
        let mut survey = Survey { story, world: World::beginning(story), variables: Vec::new() };
        let first = |(name, variable): (&VariableName, &Variable)| {
            // An author goes on editing, so a rule stays even if its counter cannot get there yet.
            let is_open = !variable.library && variable.kind.range().is_some();
            match variable.field {
                _ if variable.kind == Kind::Constant => survey.constant(&variable.initial),
                Some(field) => survey.typed(field),
                None if variable.kind == Kind::Place && outside.variables.contains(name) => {
                    survey.world.places.clone().with(&Values::one(Code::NOTHING))
                }
                None if is_open || outside.variables.contains(name) => {
                    survey.of_kind(variable.kind)
                }
                None if variable.scratch => {
                    survey.constant(&variable.initial).with(&Values::one(Code::NOTHING))
                }
                None => survey.constant(&variable.initial),
            }
        };
        survey.variables = story.variables.iter().map(first).collect();
        survey
    }

    /// The values that an expression can have. Numbers may be missing; see [`Survey::numbers`].
    pub fn possible(&self, expr: &Expr) -> Vec<Value> {
        self.listed(&self.values(expr, &Facts::default()))
    }

    /// How many values an expression can have, unless it can be any number.
    pub fn count(&self, expr: &Expr) -> Option<usize> {
        let values = self.values(expr, &Facts::default());
        (!values.any_number).then(|| values.len())
    }

    /// The numbers that an expression can be, if they are few.
    pub fn numbers(&self, expr: &Expr) -> Option<Vec<i32>> {
        let values = self.values(expr, &Facts::default());
        values.codes().map(Code::number).collect::<Option<_>>().filter(|_| !values.any_number)
    }

    /// Whether the place or thing can ever have the attribute, and whether it can ever lack it.
    pub fn can_have(&self, owner: &Value, attribute: &AttributeName) -> (bool, bool) {
        let (owner, extent) = (self.code(owner), self.world.with_attribute(attribute));
        (extent.possible.allows(owner), !extent.certain.allows(owner))
    }

    /// The places and things that can ever have the attribute, and those of them that can also lack it.
    pub fn owners(&self, attribute: &AttributeName) -> (Vec<Value>, Vec<Value>) {
        let extent = self.world.with_attribute(attribute);
        (self.listed(&extent.possible), self.listed(&extent.possible.without(&extent.certain)))
    }

    /// The things that can ever hold another.
    pub fn holders(&self) -> Vec<Value> {
        let things = &self.world.things;
        self.listed(&self.world.read(&Column::Holder, things).within(things))
    }

    /// Whether a thing can ever be in or on another.
    pub fn can_be_nested(&self, thing: &Expr) -> bool {
        self.values(&thing.clone().holder(), &Facts::default()).meets(&self.world.things)
    }

    /// The kinds of the values that an expression can have, numbers apart.
    pub fn kinds(&self, expr: &Expr) -> Vec<ValueKind> {
        let (values, kinds) = (self.values(expr, &Facts::default()), &self.world.catalogue.kinds);
        kinds.iter().filter(|(_, all)| all.meets(&values)).map(|(kind, _)| *kind).collect()
    }

    /// Every value of these kinds.
    pub fn of_kinds(&self, kinds: &[ValueKind]) -> Vec<Value> {
        let all = self.world.catalogue.references();
        all.filter(|it| kinds.contains(&std::mem::discriminant(*it))).cloned().collect()
    }

    fn listed(&self, values: &Values) -> Vec<Value> {
        values.codes().map(|code| self.world.catalogue.value(code)).collect()
    }

    pub(super) fn code(&self, value: &Value) -> Code {
        self.world.catalogue.code(value)
    }

    fn constant(&self, value: &Value) -> Values {
        Values::one(self.code(value))
    }

    fn of_kind(&self, kind: Kind) -> Values {
        match kind {
            Kind::Flag => Values::truths(),
            Kind::Number { .. } | Kind::Constant => Values::numbers(),
            Kind::Thing | Kind::Place | Kind::Reference => self.world.anything.clone(),
        }
    }

    fn typed(&self, field: Field) -> Values {
        let names_things = matches!(self.story.grammar, Grammar::Sentences(_));
        let values = match field {
            Field::Number | Field::Pattern => return Values::numbers(),
            Field::Trailing => return Values::truths(),
            Field::Verb => self.world.catalogue.all(Value::Verb),
            Field::Direction => self.world.directions.clone(),
            Field::First | Field::Second | Field::Third | Field::Actor if names_things => {
                self.world.things.clone()
            }
            _ => self.world.catalogue.all(Value::Word),
        };
        values.with(&Values::one(Code::NOTHING))
    }

    pub(super) fn allow_variable(&mut self, position: usize, values: &Values) {
        self.world.grown |= self.variables[position].add(values);
    }

    pub(super) fn anywhere(&self, subject: Tracked) -> Values {
        let Some(position) = subject.position() else { return self.world.places.clone() };
        match self.story.variables[position].kind {
            kind if self.world.given_up && kind != Kind::Constant => self.of_kind(kind),
            _ => self.variables[position].clone(),
        }
    }

    pub(super) fn values(&self, expr: &Expr, facts: &Facts) -> Values {
        let read = |column, owners: &Expr| self.world.read(&column, &self.values(owners, facts));
        match expr {
            Expr::Value(value) => self.constant(value),
            Expr::Variable(_) | Expr::Here => match Tracked::of(expr, self.story) {
                Some(subject) => {
                    facts.get(subject).cloned().unwrap_or_else(|| self.anywhere(subject))
                }
                None => Values::numbers(),
            },
            Expr::Holder(things) => read(Column::Holder, things),
            Expr::State(things) => read(Column::State, things),
            Expr::Noun(things) => read(Column::Noun, things),
            Expr::Property(things, name) => read(Column::Property((**name).clone()), things),
            Expr::Exit(places, ways) => {
                let (ways, all) = (self.values(ways, facts), &self.world.directions);
                let nowhere = (!all.covers(&ways)).then(|| Values::one(Code::NOTHING));
                let ways = ways.within(all);
                ways.codes().map(|way| read(Column::Exit(way), places)).chain(nowhere).collect()
            }
            Expr::Count(_) => Values::numbers(),
        }
    }

    /// What holds where two ways through a rule meet.
    pub(super) fn join(&self, one: Flow, other: Flow) -> Flow {
        match (one, other) {
            (Some(mut facts), Some(more)) => {
                self.widen(&mut facts, &more);
                Some(facts)
            }
            (one, other) => one.or(other),
        }
    }

    /// The same in place. False if the facts held on both ways.
    pub(super) fn widen(&self, facts: &mut Facts, more: &Facts) -> bool {
        facts.join(more, &|subject, values| *values != self.anywhere(subject))
    }
}
