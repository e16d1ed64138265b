//! Variables for what MAC's world lacks: states, attributes, changing exits, and things in things.
//!
//! What lies in an open thing lies in that thing's location too, so MAC's own verbs find it. What lies
//! in a shut one is nowhere. Events keep that so.

use std::collections::HashSet;

use koine_common::build::{either, is_set};
use koine_common::passes::edit::name_of;
use koine_common::port::logic::{self, tidy_below};
use koine_common::port::standard::*;
use koine_core::story::*;

use super::constants::{Cell, Findings};
use super::{Plan, Sections};

/// The test that nothing can be put in the thing or taken out.
pub(super) fn is_shut(thing: &Value) -> Condition {
    let states = [CLOSED, LOCKED].map(|name| Value::State(name.into()).into());
    Condition::Is(Expr::from(thing.clone()).state(), states.into())
}

/// The variable for a cell, if MAC has no better place for it.
fn variable(cell: &Cell, story: &Story, found: &mut Findings) -> Option<VariableName> {
    let is_thing = |value: &Value| matches!(value, Value::Thing(_));
    let (name, kind) = match cell {
        Cell::State(thing) => (format!("{thing} state"), Kind::Reference),
        Cell::Attribute(owner, name) => {
            (format!("{} {}", name_of(owner), name.as_str().trim_start_matches("is ")), Kind::Flag)
        }
        Cell::Exit(place, way) => (format!("{way} of {place}"), Kind::Reference),
        Cell::Holder(thing) if found.possible.get(cell, story).iter().any(is_thing) => {
            (format!("{thing} in"), Kind::Reference)
        }
        _ => return None,
    };
    let initial =
        Some(cell.initial(story)).filter(|it| !matches!(cell, Cell::Holder(_)) || is_thing(it));
    let variable = Variable {
        library: true,
        kind,
        initial: initial.unwrap_or_default(),
        ..Variable::default()
    };
    found.variables.entry(name.as_str().into()).or_insert(variable);
    Some(name.into())
}

pub(super) fn lower(plan: &Plan, sections: &mut Sections, found: &mut Findings) {
    let story = &plan.draft.story;
    for block in [&mut sections.events, &mut sections.actions] {
        NodeMut::Block(block).rewrite(&mut |node| match node {
            NodeMut::Condition(condition) => {
                if let Some(lowered) = test(condition, story, found) {
                    *condition = lowered;
                }
            }
            NodeMut::Block(block) => {
                *block = std::mem::take(block)
                    .into_iter()
                    .flat_map(|it| change(it, story, found))
                    .collect()
            }
            _ => {}
        });
    }
    let placing = placing(plan, found);
    // The author's events may move things too.
    let moves = Node::Block(&sections.events).does(|effect| match effect {
        Effect::Writes(Lvalue::Holder(_), _) => true,
        Effect::Writes(Lvalue::Variable(name), _) => uses(Node::Block(&placing), name.as_str()),
        _ => false,
    });
    sections.events.extend(placing.iter().filter(|_| moves).cloned());
    sections.events.splice(..0, placing);
    while drop_unread(story, sections) {}
}

/// The events that put each thing that is in another where MAC's verbs find it, or do not.
fn placing(plan: &Plan, found: &mut Findings) -> Block {
    let (story, mut rules) = (&plan.draft.story, Block::new());
    for name in story.things.keys() {
        let (cell, thing) = (Cell::Holder(name.clone()), Expr::from(Value::Thing(name.clone())));
        let Some(kept) = variable(&cell, story, found) else { continue };
        rules.push(Statement::when(is_held(thing.clone()), vec![Statement::set(&kept, 0)]));
        for holder in found.possible.get(&cell, story).iter() {
            if let Value::Thing(other) = holder {
                let is_within = Expr::variable(&kept).is(holder.clone());
                rules.push(Statement::when(is_within, vec![lay(&thing, other, story, found)]));
            }
        }
    }
    rules
}

/// The rule that puts a thing beside its holder, or nowhere if it is not seen there.
fn lay(thing: &Expr, holder: &ThingName, story: &Story, found: &mut Findings) -> Statement {
    let shuts =
        story.things.get(holder).is_some_and(|it| !has(it, TRANSPARENT) && !has(it, SUPPORTER));
    let states = found.possible.get(&Cell::State(holder.clone()), story);
    let shut = [CLOSED, LOCKED].map(|it| Value::State(it.into()));
    let shut = shut.into_iter().filter(|it| shuts && states.contains(it));
    let shut = Cell::State(holder.clone()).is(shut.collect());
    let mut is_seen = !logic::fold(shut.clone());
    if logic::truth(&logic::fold(shut.clone())).is_none() {
        is_seen = !test(&shut, story, found).unwrap_or(shut);
    }
    let places = found.possible.get(&Cell::Holder(holder.clone()), story);
    let place = match places.first() {
        Some(place @ Value::Place(_)) if places.len() == 1 => place.clone().into(),
        _ => {
            is_seen = is_seen.and(Condition::Visible(Value::Thing(holder.clone()).into()));
            Expr::Here
        }
    };
    let put = |to: Expr| vec![Action::Move(thing.clone(), to).into()];
    either(is_seen, put(place), put(Expr::NOTHING))
}

fn test(condition: &Condition, story: &Story, found: &mut Findings) -> Option<Condition> {
    let (subject, values) = match condition {
        Condition::Has(Expr::Value(owner), name) => {
            return variable(&Cell::Attribute(owner.clone(), name.clone()), story, found)
                .map(is_set);
        }
        Condition::Is(subject, values) => (subject, values),
        _ => return None,
    };
    let cell = Cell::read_by(subject)?;
    let kept = Expr::Variable(variable(&cell, story, found)?);
    if !matches!(cell, Cell::Holder(_)) {
        return Some(Condition::Is(kept, values.clone()));
    }
    let (things, others): (Vec<_>, Vec<_>) =
        values.iter().cloned().partition(|it| matches!(it, Expr::Value(Value::Thing(_))));
    let is_held = others.iter().all(|it| matches!(it, Expr::Value(Value::Carried | Value::Worn)));
    let is_loose = if is_held { Condition::ALWAYS } else { kept.clone().is(0) };
    Some(Condition::Is(kept, things).or(Condition::Is(subject.clone(), others).and(is_loose)))
}

fn change(statement: Statement, story: &Story, found: &mut Findings) -> Block {
    let (mut cell, mut value) = (None, Expr::NOTHING);
    statement.action.own_effects(|effect| {
        if let Effect::Writes(lvalue, new) = effect {
            cell = Cell::of(lvalue);
            value = match new {
                NewValue::Of(value) => value.clone(),
                NewValue::Truth(on) => i32::from(on).into(),
                _ => Expr::NOTHING,
            };
        }
    });
    let Some(name) = cell.and_then(|cell| variable(&cell, story, found)) else {
        return vec![statement];
    };
    let set = |value: Expr| Action::Set(name.clone(), value).at(statement.at);
    match &statement.action {
        Action::Move(thing, Expr::Value(Value::Thing(holder))) if statement.at.is_authors() => {
            vec![set(value), lay(thing, holder, story, found)]
        }
        // The library's rule ends here, and the events lay the thing out.
        Action::Move(thing, Expr::Value(Value::Thing(_))) => {
            vec![set(value), Action::Move(thing.clone(), Expr::NOTHING).into()]
        }
        Action::Move(..) => vec![statement.clone(), set(Expr::NOTHING)],
        Action::SetAttribute(_, name, _) if name.as_str() == DARK => {
            vec![statement.clone(), set(value)]
        }
        _ => vec![set(value)],
    }
}

/// Removes the changes of variables that nothing reads, unless the author counts with them.
fn drop_unread(story: &Story, sections: &mut Sections) -> bool {
    let mut read = HashSet::new();
    let blocks = [&sections.events, &sections.actions].map(Node::Block);
    for root in blocks.into_iter().chain(story.presentation.status.iter().map(Node::Text)) {
        root.walk(&mut |node, _| {
            if let Node::Expr(Expr::Variable(name)) = node {
                read.insert(name.clone());
            }
        });
    }
    let is_counted = |name: &VariableName| {
        story.variables.get(name).is_some_and(|it| !it.library && it.kind.range().is_some())
    };
    let mut has_dropped = false;
    for block in [&mut sections.events, &mut sections.actions] {
        NodeMut::Block(block).rewrite(&mut |node| {
            let NodeMut::Block(block) = node else { return };
            block.retain(|statement| {
                let is_idle = !matches!(statement.action, Action::Ask(..))
                    && statement
                        .action
                        .target()
                        .is_some_and(|it| !read.contains(it) && !is_counted(it));
                has_dropped |= is_idle;
                !is_idle
            });
        });
        tidy_below(NodeMut::Block(block));
    }
    has_dropped
}
