//! New names for the parts of a draft.

use std::borrow::Borrow;
use std::hash::Hash;

use indexmap::IndexMap;
use koine_core::story::*;

use super::Draft;

/// The kinds of name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after what it names")]
pub enum Space {
    Place,
    Thing,
    Direction,
    Attribute,
    State,
    Variable,
    Verb,
    Text,
    Routine,
    Hook,
}

struct Renaming<'a>(&'a dyn Fn(Space, &str) -> Option<String>);

/// Gives each name the one that `new` has for it, if any, wherever it stands.
pub fn rename(draft: &mut Draft, new: &dyn Fn(Space, &str) -> Option<String>) {
    let renaming = Renaming(new);
    let Draft { story, commands, capacity, doors, player, score, darkness, .. } = draft;
    renaming.declarations(story);
    story.rewrite(&mut |node| renaming.node(node));
    let own = capacity.iter_mut().map(NodeMut::Expr).chain(darkness.iter_mut().map(NodeMut::Text));
    own.for_each(|root| root.rewrite(&mut |node| renaming.node(node)));
    renaming.keys(Space::Verb, commands);
    renaming.keys(Space::Thing, doors);
    doors.values_mut().flatten().for_each(|side| renaming.name(Space::Place, side));
    player.iter_mut().for_each(|name| renaming.name(Space::Thing, name));
    score.iter_mut().for_each(|name| renaming.name(Space::Variable, name));
}

impl Renaming<'_> {
    fn name<N: Borrow<str> + From<String>>(&self, space: Space, name: &mut N) {
        if let Some(new) = self.0(space, (*name).borrow()) {
            *name = new.into();
        }
    }

    fn keys<N, T>(&self, space: Space, map: &mut IndexMap<N, T>)
    where
        N: Borrow<str> + From<String> + Hash + Eq,
    {
        for (mut name, item) in std::mem::take(map) {
            self.name(space, &mut name);
            map.insert(name, item);
        }
    }

    fn value(&self, value: &mut Value) {
        match value {
            Value::Place(name) => self.name(Space::Place, name),
            Value::Thing(name) => self.name(Space::Thing, name),
            Value::Direction(name) => self.name(Space::Direction, name),
            Value::State(name) => self.name(Space::State, name),
            Value::Verb(name) => self.name(Space::Verb, name),
            Value::Text(name) => self.name(Space::Text, name),
            Value::Routine(name) => self.name(Space::Routine, name),
            Value::Nothing | Value::Number(_) | Value::Carried | Value::Worn | Value::Word(_) => {}
        }
    }

    fn declarations(&self, story: &mut Story) {
        self.keys(Space::Place, &mut story.places);
        self.keys(Space::Thing, &mut story.things);
        self.keys(Space::Direction, &mut story.directions);
        self.keys(Space::Attribute, &mut story.attributes);
        self.keys(Space::State, &mut story.states);
        self.keys(Space::Variable, &mut story.variables);
        self.keys(Space::Verb, &mut story.verbs);
        self.keys(Space::Text, &mut story.texts);
        self.keys(Space::Routine, &mut story.routines);
        story.hooks_mut().for_each(|hooks| self.keys(Space::Hook, hooks));
        story.start.iter_mut().for_each(|name| self.name(Space::Place, name));
        for place in story.places.values_mut() {
            self.keys(Space::Direction, &mut place.exits);
            place.exits.values_mut().chain([&mut place.other_exits]).for_each(|it| self.value(it));
            place.attributes.iter_mut().for_each(|name| self.name(Space::Attribute, name));
        }
        for thing in story.things.values_mut() {
            thing.properties.values_mut().chain([&mut thing.holder]).for_each(|it| self.value(it));
            thing.attributes.iter_mut().for_each(|name| self.name(Space::Attribute, name));
            thing.state.iter_mut().for_each(|name| self.name(Space::State, name));
        }
        story.variables.values_mut().for_each(|variable| self.value(&mut variable.initial));
        let parameters = story.routines.values_mut().flat_map(|routine| &mut routine.parameters);
        parameters.for_each(|name| self.name(Space::Variable, name));
    }

    fn node(&self, node: NodeMut<'_>) {
        match node {
            NodeMut::Expr(Expr::Value(value)) => self.value(value),
            NodeMut::Expr(Expr::Variable(name)) => self.name(Space::Variable, name),
            NodeMut::Condition(Condition::Has(_, name)) => self.name(Space::Attribute, name),
            NodeMut::Condition(Condition::HasHook(_, name)) => self.name(Space::Hook, name),
            NodeMut::Part(part) => self.part(part),
            NodeMut::Statement(statement) => match &mut statement.action {
                Action::Set(name, _)
                | Action::Add(name, _)
                | Action::Subtract(name, _)
                | Action::Roll(name, ..)
                | Action::Ask(name, ..)
                | Action::ForEach(name, ..) => self.name(Space::Variable, name),
                Action::SetAttribute(_, name, _) => self.name(Space::Attribute, name),
                Action::Call(name, _) => self.name(Space::Routine, name),
                Action::Run(_, name) => self.name(Space::Hook, name),
                _ => {}
            },
            _ => {}
        }
    }

    fn part(&self, part: &mut Part) {
        match part {
            Part::Include(name) | Part::Footnote(name) => self.name(Space::Text, name),
            Part::Call(name, _) => self.name(Space::Routine, name),
            Part::List(name, _)
            | Part::Noun(Subject::List(name), ..)
            | Part::Count(_, Subject::List(name), _)
            | Part::Pronoun(Subject::List(name), _)
            | Part::Agree(Subject::List(name), ..) => self.name(Space::Attribute, name),
            _ => {}
        }
    }
}
