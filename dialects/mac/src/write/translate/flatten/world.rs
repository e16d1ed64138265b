//! Holders, states, attributes, exits and the player's place as variables.

use std::collections::HashMap;

use koine_common::passes::edit::{Additions, name_of, replace_statements};
use koine_core::story::*;

/// Gives each `chosen` holder, state, attribute and exit a variable. [`expand`](super::expand) must
/// have made their subscripts constant, which also leaves only those that really change. Scope, counts
/// and swaps must be lowered, since they would not see the variables. Nor does the sentence parser.
pub fn world_to_variables(story: &mut Story, chosen: &dyn Fn(Lvalue<'_>) -> bool) {
    let world = story.clone();
    let mut additions = Additions::to(story);
    let mut known: HashMap<(String, Value), VariableName> = HashMap::new();
    let mut variable = |lvalue: Lvalue<'_>| {
        let (owner, what, kind, initial) = declare(&world, lvalue).filter(|_| chosen(lvalue))?;
        let wanted = format!("{} {what}", name_of(&owner));
        let add = || additions.lasting(&wanted, kind, initial);
        Some(known.entry((what, owner)).or_insert_with(add).clone())
    };
    story.rewrite(&mut |node| {
        let mut found = None;
        let mut note = |effect: Effect<'_>| {
            let value = match effect {
                Effect::Writes(_, NewValue::Of(value)) => value.clone(),
                Effect::Writes(_, NewValue::Truth(on)) => i32::from(on).into(),
                _ => Expr::NOTHING,
            };
            found = effect.lvalue().and_then(&mut variable).map(|name| (name, value));
        };
        match node {
            NodeMut::Expr(expr) => {
                Node::Expr(expr).own_effects(note);
                found.into_iter().for_each(|(name, _)| *expr = Expr::Variable(name));
            }
            NodeMut::Condition(test) => {
                Node::Condition(test).own_effects(note);
                found.into_iter().for_each(|(name, _)| *test = Expr::Variable(name).is_positive());
            }
            NodeMut::Statement(Statement { action, .. }) => {
                action.own_effects(&mut note);
                found.into_iter().for_each(|(name, value)| *action = Action::Set(name, value));
            }
            NodeMut::Block(_) | NodeMut::Text(_) | NodeMut::Part(_) => {}
        }
    });
    additions.finish(story);
}

/// The owner of an lvalue with constant subscripts, and its variable's name, kind and first value.
fn declare(story: &Story, lvalue: Lvalue<'_>) -> Option<(Value, String, Kind, Value)> {
    let (owner, what, initial) = match lvalue {
        Lvalue::Holder(Expr::Value(owner @ Value::Thing(name))) => {
            (owner, "holder".into(), story.things.get(name)?.holder.clone())
        }
        Lvalue::State(Expr::Value(owner @ Value::Thing(name))) => {
            let state = story.things.get(name)?.state.clone();
            (owner, "state".into(), state.map(Value::State).unwrap_or_default())
        }
        Lvalue::Exit(
            Expr::Value(owner @ Value::Place(name)),
            Expr::Value(Value::Direction(way)),
        ) => {
            let place = story.places.get(name)?;
            let target = place.exits.get(way).unwrap_or(&place.other_exits);
            (owner, format!("exit {way}"), target.clone())
        }
        Lvalue::Attribute(Expr::Value(owner), name) => {
            let held = match owner {
                Value::Thing(thing) => &story.things.get(thing)?.attributes,
                Value::Place(place) => &story.places.get(place)?.attributes,
                _ => return None,
            };
            let initial = Value::Number(held.contains(name).into());
            return Some((owner.clone(), format!("is {name}"), Kind::Flag, initial));
        }
        _ => return None,
    };
    Some((owner.clone(), what, Kind::Reference, initial))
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
