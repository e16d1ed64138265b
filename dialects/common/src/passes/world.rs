//! Holders, states, attributes, exits and the player's place as variables.

use std::collections::HashMap;

use koine_core::story::*;

use super::edit::{Additions, name_of, replace_statements};

/// A part of the world that rules can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect<'a> {
    Holder,
    State,
    Attribute(&'a AttributeName),
    Exit,
}

/// Gives each thing's or place's `chosen` aspects a variable. [`expand`](super::expand) must have
/// made their owners constant, which also leaves only those that really change; and scope, counts
/// and swaps must be lowered, since they would not see the variables. Nor does the sentence parser.
pub fn world_to_variables(story: &mut Story, chosen: &dyn Fn(Aspect<'_>) -> bool) {
    let world = story.clone();
    let mut additions = Additions::to(story);
    let mut known: HashMap<(String, Value, Value), VariableName> = HashMap::new();
    let mut variable = |aspect: Aspect<'_>, owner: &Expr, direction: &Expr| {
        let (Expr::Value(owner), Expr::Value(direction), true) = (owner, direction, chosen(aspect))
        else {
            return None;
        };
        let (thing, place) = match owner {
            Value::Thing(name) => (world.things.get(name), None),
            Value::Place(name) => (None, world.places.get(name)),
            _ => return None,
        };
        let (what, kind, initial) = match (aspect, direction) {
            (Aspect::Holder, _) => ("holder".into(), Kind::Reference, thing?.holder.clone()),
            (Aspect::State, _) => (
                "state".into(),
                Kind::Reference,
                thing?.state.clone().map(Value::State).unwrap_or_default(),
            ),
            (Aspect::Attribute(name), _) => {
                let attributes =
                    thing.map(|thing| &thing.attributes).or(place.map(|place| &place.attributes))?;
                (format!("is {name}"), Kind::Flag, Value::Number(attributes.contains(name).into()))
            }
            (Aspect::Exit, Value::Direction(name)) => (
                format!("exit {name}"),
                Kind::Reference,
                place?.exits.get(name).unwrap_or(&place?.other_exits).clone(),
            ),
            (Aspect::Exit, _) => return None,
        };
        let wanted = format!("{} {what}", name_of(owner));
        Some(
            known
                .entry((what, owner.clone(), direction.clone()))
                .or_insert_with(|| additions.lasting(&wanted, kind, initial))
                .clone(),
        )
    };
    let none = &Expr::NOTHING;
    story.rewrite(&mut |node| match node {
        NodeMut::Expr(expr) => {
            let found = match &*expr {
                Expr::Holder(thing) => variable(Aspect::Holder, thing, none),
                Expr::State(thing) => variable(Aspect::State, thing, none),
                Expr::Exit(place, direction) => variable(Aspect::Exit, place, direction),
                _ => None,
            };
            found.into_iter().for_each(|name| *expr = Expr::Variable(name));
        }
        NodeMut::Condition(condition) => {
            if let Condition::Has(owner, attribute) = condition
                && let Some(name) = variable(Aspect::Attribute(attribute), owner, none)
            {
                *condition = Expr::Variable(name).is_positive();
            }
        }
        NodeMut::Statement(statement) => {
            let (found, value) = match &statement.action {
                Action::Move(thing, holder) => {
                    (variable(Aspect::Holder, thing, none), holder.clone())
                }
                Action::SetState(thing, state) => {
                    (variable(Aspect::State, thing, none), state.clone())
                }
                Action::SetAttribute(owner, name, on) => {
                    (variable(Aspect::Attribute(name), owner, none), i32::from(*on).into())
                }
                Action::SetExit(place, direction, target) => {
                    (variable(Aspect::Exit, place, direction), target.clone())
                }
                _ => return,
            };
            found.into_iter().for_each(|name| statement.action = Action::Set(name, value.clone()));
        }
        _ => {}
    });
    additions.finish(story);
}

/// Keeps the player's place in a variable that is read in place of `Here`, so that storing or
/// comparing it needs no case for each place. Each `Go` stays. Lower scope and trail first.
pub fn place_to_variable(story: &mut Story) -> VariableName {
    let mut additions = Additions::to(story);
    let here = additions.lasting(
        "the place",
        Kind::Place,
        story.start.clone().map(Value::Place).unwrap_or_default(),
    );
    story.rewrite(&mut |node| {
        if let NodeMut::Expr(expr @ Expr::Here) = node {
            *expr = Expr::variable(&here);
        }
    });
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::Go(place) => {
            let go = vec![
                Statement::set(&here, place.clone()),
                Action::Go(Expr::variable(&here)).at(statement.at),
            ];
            out.push(Statement::when(Condition::IsPlace(place), go));
        }
        _ => out.push(statement),
    });
    additions.finish(story);
    here
}
