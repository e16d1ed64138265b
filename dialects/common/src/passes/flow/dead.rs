//! Removing what nothing uses.

use std::collections::HashSet;

use koine_core::story::*;

use super::Outside;
use super::statements::branch;
use crate::passes::edit::{replace_statements, size};

/// Removing one thing can leave another unused; this bounds the chain.
const MOST_ROUNDS: usize = 8;

/// Removes unused routines, and the library's unused stores and variables.
pub fn remove_dead(story: &mut Story, outside: &Outside) {
    let total = |story: &Story| {
        story.routines.values().map(|routine| 1 + size(&routine.body)).sum::<usize>()
    };
    let mut left = total(story);
    for _ in 0..MOST_ROUNDS {
        remove_routines(story, outside);
        remove_stores(story, outside);
        if std::mem::replace(&mut left, total(story)) == left {
            break;
        }
    }
    let mut used: HashSet<VariableName> = outside.variables.iter().cloned().collect();
    used.extend(story.routines.values().flat_map(|routine| routine.parameters.iter().cloned()));
    story.effects(&mut |effect| used.extend(effect.variable().cloned()));
    story.variables.retain(|name, variable| {
        !variable.library || variable.field.is_some() || used.contains(name)
    });
}

fn remove_routines(story: &mut Story, outside: &Outside) {
    let values = story.routine_values();
    let mut roots: Vec<&RoutineName> = story.phases().chain(&outside.routines).collect();
    roots.extend(story.hooks().flat_map(Hooks::values).flat_map(|it| Node::Block(it).callees()));
    story.roots(&mut |root| {
        if let Node::Text(_) = root {
            roots.extend(root.callees());
        }
    });
    if !values.is_empty() && story.does(|effect| matches!(effect, Effect::Dispatches(..))) {
        roots.extend(&values);
    }
    let reached = CallGraph::of(story).reached_from(&roots);
    story.routines.retain(|name, routine| {
        if !reached.contains(name) {
            routine.body.clear();
        }
        routine.body.pop_if(|last| last.action == Action::Return);
        reached.contains(name) || values.contains(name)
    });
}

fn remove_stores(story: &mut Story, outside: &Outside) {
    let own = story
        .variables
        .iter()
        .filter(|(name, variable)| variable.library && !outside.variables.contains(name));
    let own: HashSet<VariableName> = own.map(|(name, _)| name.clone()).collect();
    let mut unread = own.clone();
    story.walk(&mut |node, _| {
        if let Node::Expr(Expr::Variable(name)) = node {
            unread.remove(name);
        }
    });
    let empty = story.routines.iter().filter(|(_, routine)| routine.body.is_empty());
    let empty: HashSet<RoutineName> = empty.map(|(name, _)| name.clone()).collect();
    story.roots_mut(&mut |root| {
        if let NodeMut::Block(block) = root {
            remove_overwritten(block, &mut Vec::new(), &own);
        }
    });
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::Set(name, _) | Action::Add(name, _) | Action::Subtract(name, _)
            if unread.contains(&name) => {}
        Action::Call(name, arguments) if arguments.is_empty() && empty.contains(&name) => {}
        Action::Attempt(body) if body.is_empty() => {}
        Action::If(condition, then, otherwise) => {
            branch(condition, then, otherwise, statement.at, out)
        }
        _ => out.push(statement),
    });
}

/// Dead store elimination. It goes backwards, and `overwritten` holds the variables that are sure to
/// be stored again before they are read.
fn remove_overwritten(
    block: &mut Block,
    overwritten: &mut Vec<VariableName>,
    own: &HashSet<VariableName>,
) {
    const MOST_KNOWN: usize = 32;
    let read = |node: Node<'_>, overwritten: &mut Vec<VariableName>| {
        node.effects(&mut |effect| match effect {
            Effect::Reads(Lvalue::Variable(name)) => overwritten.retain(|known| known != name),
            Effect::Reads(_) | Effect::Scans(_) | Effect::Writes(..) => {}
            Effect::Rolls | Effect::Prints => {}
            // Whatever runs next may read any of them.
            Effect::Asks | Effect::Includes | Effect::Calls(_) | Effect::Dispatches(..) => {
                overwritten.clear()
            }
            Effect::Controls | Effect::Jumps(_) | Effect::Unknown => overwritten.clear(),
        });
    };
    block.reverse();
    block.retain_mut(|statement| {
        match &mut statement.action {
            Action::Set(name, _) if overwritten.contains(name) => return false,
            Action::Set(name, _) if own.contains(name) && overwritten.len() < MOST_KNOWN => {
                overwritten.push(name.clone())
            }
            Action::If(condition, then, otherwise) => {
                let mut other = overwritten.clone();
                remove_overwritten(then, overwritten, own);
                remove_overwritten(otherwise, &mut other, own);
                overwritten.retain(|name| other.contains(name));
                read(Node::Condition(condition), overwritten);
                return true;
            }
            _ => NodeMut::Statement(statement).children(&mut |child| {
                if let NodeMut::Block(body) = child {
                    remove_overwritten(body, &mut Vec::new(), own);
                }
            }),
        }
        read(Node::Statement(statement), overwritten);
        true
    });
    block.reverse();
}
