//! A keyword story's tests and numbers, as a TAG author would have them.

use crate::syntax::built_in::{self as tag, FLAG, INTEGER};
use crate::syntax::features::HELD;
use crate::write::built_in_name;
use koine_common::build::{carried, is_set};
use koine_common::passes::edit::replace_statements;
use koine_common::port::standard::*;
use koine_common::port::{Draft, logic};
use koine_core::story::*;
use std::collections::HashSet;

/// TAG has no test for light. With many lamps, an action looks for one before each rule that asks.
fn share_light_test(story: &mut Story) {
    const MOST_LAMPS: usize = 3;
    let (action, flag, lamp) = ("look for light", "has light", "each lamp");
    if story.things.values().filter(|thing| has(thing, LIGHT)).count() <= MOST_LAMPS {
        return;
    }
    let mut is_asked = false;
    replace_statements(story, &mut |mut statement, out| {
        let asks = |test: &Condition| {
            Node::Condition(test).any(&|it| matches!(it, Node::Condition(Condition::Lit)))
        };
        match &mut statement.action {
            Action::If(test, ..) if asks(test) => {}
            Action::While(test, body) if asks(test) => body.push(Statement::call(action)),
            _ => return out.push(statement),
        }
        is_asked = true;
        out.extend([Statement::call(action), statement]);
    });
    if !is_asked {
        return;
    }
    logic::replace_conditions(story, &mut |test| (*test == Condition::Lit).then(|| is_set(flag)));
    let shines = Expr::variable(lamp).has(LIGHT).and(Condition::Visible(Expr::variable(lamp)));
    let search =
        Action::ForEach(lamp.into(), Members::Things, shines, vec![Statement::set(flag, 1)]);
    let body = vec![
        Statement::set(flag, 1),
        Statement::when(Expr::Here.has(DARK), vec![Statement::set(flag, 0), search.into()]),
    ];
    story.routines.insert(action.into(), Routine::library(body));
    story.variables.extend(
        [(flag, Kind::Flag), (lamp, Kind::Thing)]
            .map(|(name, kind)| (name.into(), Variable::scratch(kind))),
    );
}

/// Each test in the words that a TAG author would use.
pub(super) fn conditions(story: &mut Story) {
    share_light_test(story);
    let thing = |name: &ThingName| Expr::from(Value::Thing(name.clone()));
    let those = |test: &dyn Fn(&Thing) -> bool| {
        Vec::from_iter(story.things.iter().filter(|(_, it)| test(it)).map(|(name, _)| thing(name)))
    };
    let lights = those(&|thing| has(thing, LIGHT));
    let mut worn =
        HashSet::<Expr>::from_iter(those(&|it| has(it, CLOTHING) || it.holder == Value::Worn));
    story.walk(&mut |node, _| {
        if let Node::Statement(Statement {
            action: Action::Move(it, Expr::Value(Value::Worn)),
            ..
        }) = node
        {
            worn.insert(it.clone());
        }
    });
    let [carried_, on_body] = [Value::Carried, Value::Worn].map(Expr::from);
    logic::replace_conditions(story, &mut |condition| match condition {
        Condition::Lit => {
            let unseen = lights.iter().map(|light| !Condition::Visible(light.clone()));
            Some(!Condition::All([Expr::Here.has(DARK)].into_iter().chain(unseen).collect()))
        }
        Condition::Is(Expr::Holder(it), holders) if holders.contains(&carried_) => {
            let is_known = matches!(**it, Expr::Value(_));
            let is_any_hold = holders.contains(&on_body) || is_known && !worn.contains(it);
            match holders.len() - usize::from(holders.contains(&on_body)) {
                1 if is_any_hold => Some(is_held((**it).clone())),
                2 if is_any_hold && holders.contains(&Expr::Here) => {
                    Some(Condition::Visible((**it).clone()))
                }
                _ => None,
            }
        }
        _ => None,
    });
    story.rewrite(&mut |node| match node {
        NodeMut::Expr(count) if *count == carried() => *count = Expr::Variable(built_in_name(HELD)),
        _ => {}
    });
    logic::tidy(story);
}

/// A number that stays small is a `Flagge`. Any other is an `Integer`, which rules keep from falling
/// too low.
pub(super) fn numbers(draft: &mut Draft) {
    let story = &mut draft.story;
    let mut large = HashSet::new();
    story.walk(&mut |node, _| {
        let Node::Statement(Statement { action, .. }) = node else { return };
        let is_small = match action {
            Action::Set(_, most) | Action::Roll(_, _, most) | Action::Ask(_, most, _) => {
                matches!(most, Expr::Value(Value::Number(..=255)))
            }
            Action::Subtract(_, amount) => matches!(amount, Expr::Value(Value::Number(0..))),
            _ => false,
        };
        large.extend(action.target().filter(|_| !is_small).cloned());
    });
    let ranges =
        story.variables.iter().filter_map(|(name, it)| Some((name.clone(), it.kind.range()?)));
    let ranges = std::collections::HashMap::<_, _>::from_iter(ranges);
    for (name, variable) in &mut story.variables {
        let Some((min, max)) = variable.kind.range() else { continue };
        let begins_small = !matches!(variable.initial, Value::Number(256..));
        let is_flag = min == 0 && begins_small && (max <= 255 || !large.contains(name));
        variable.kind = if is_flag { FLAG } else { INTEGER };
    }
    let variables = story.variables.clone();
    logic::replace_conditions(story, &mut |condition| match condition {
        Condition::Greater(number @ Expr::Variable(name), zero)
            if *zero == 0.into() && ranges.get(name).is_some_and(|&(min, _)| min == 0) =>
        {
            Some(!number.clone().is(0))
        }
        _ => None,
    });
    replace_statements(story, &mut |statement, out| {
        let floor = match &statement.action {
            Action::Subtract(name, _)
                if variables.get(name).is_some_and(|it| it.kind == INTEGER) =>
            {
                ranges.get(name).map(|&(min, _)| (name.clone(), min))
            }
            _ => None,
        };
        out.push(statement);
        out.extend(floor.map(|(name, min)| {
            let is_below = Condition::Less(Expr::variable(&name), min.into());
            Statement::when(is_below, vec![Statement::set(name, min)])
        }));
    });
    logic::tidy(story);
    if let Some(Expr::Value(Value::Number(limit @ ..255))) = draft.capacity {
        let limit =
            Variable { kind: FLAG, initial: Value::Number(limit.max(0)), ..Variable::default() };
        story.variables.insert(built_in_name(tag::CAPACITY), limit);
    }
}
