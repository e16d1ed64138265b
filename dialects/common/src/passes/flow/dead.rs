//! Removing what nothing uses.

use std::collections::HashSet;

use koine_core::story::*;

use super::Outside;
use super::statements::branch;
use crate::passes::calls::{callees, hooks, reached_from, routine_values};
use crate::passes::edit::{mentions, phases, replace_statements, size, target};

/// Removing one thing can leave another unused; this bounds the chain.
const MOST_ROUNDS: usize = 8;

/// Removes unused routines, and the library's unused stores and variables.
pub fn remove_dead(story: &mut Story, outside: &Outside) {
    let total = |story: &Story| {
        story.routines.values().map(|routine| 1 + size(&routine.body)).sum::<usize>()
    };
    for _ in 0..MOST_ROUNDS {
        let before = total(story);
        remove_routines(story, outside);
        remove_stores(story, outside);
        if total(story) == before {
            break;
        }
    }
    let mut used: HashSet<VariableName> = outside.variables.iter().cloned().collect();
    used.extend(story.routines.values().flat_map(|routine| routine.parameters.iter().cloned()));
    story.walk(&mut |node, _| match node {
        Node::Expr(Expr::Variable(name)) => used.extend([name.clone()]),
        Node::Statement(statement) => used.extend(target(&statement.action).cloned()),
        _ => {}
    });
    story.variables.retain(|name, variable| {
        !variable.library || variable.field.is_some() || used.contains(name)
    });
}

fn remove_routines(story: &mut Story, outside: &Outside) {
    let values = routine_values(story);
    let mut roots: Vec<&RoutineName> = phases(story).chain(&outside.routines).collect();
    hooks(story).for_each(|(.., body)| roots.extend(callees(Node::Block(body))));
    story.roots(&mut |root| {
        if let Node::Text(_) = root {
            roots.extend(callees(root));
        }
    });
    if mentions(story, &|node| {
        matches!(node, Node::Statement(Statement { action: Action::Run(..), .. }))
    }) {
        roots.extend(&values);
    }
    let reached = reached_from(story, roots);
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

/// Goes backwards, knowing which variables are sure to be stored again before they are read.
fn remove_overwritten(
    block: &mut Block,
    overwritten: &mut Vec<VariableName>,
    own: &HashSet<VariableName>,
) {
    const MOST_KNOWN: usize = 32;
    let read = |node: Node<'_>, overwritten: &mut Vec<VariableName>| {
        node.walk(&mut |node, _| match node {
            Node::Expr(Expr::Variable(name)) => overwritten.retain(|known| known != name),
            Node::Part(Part::Plain(_) | Part::Control(_) | Part::Number(..)) => {}
            Node::Part(_) => overwritten.clear(),
            _ => {}
        });
    };
    block.reverse();
    block.retain_mut(|statement| {
        match &mut statement.action {
            Action::Set(name, _) if overwritten.contains(name) => return false,
            Action::Set(name, _) if own.contains(name) && overwritten.len() < MOST_KNOWN => {
                overwritten.push(name.clone())
            }
            Action::Add(name, _) | Action::Subtract(name, _) => {
                overwritten.retain(|known| known != name)
            }
            Action::If(condition, then, otherwise) => {
                let mut other = overwritten.clone();
                remove_overwritten(then, overwritten, own);
                remove_overwritten(otherwise, &mut other, own);
                overwritten.retain(|name| other.contains(name));
                read(Node::Condition(condition), overwritten);
                return true;
            }
            Action::Set(..)
            | Action::Print(..)
            | Action::Go(_)
            | Action::Move(..)
            | Action::SetState(..)
            | Action::SetAttribute(..) => {}
            _ => {
                overwritten.clear();
                NodeMut::Statement(statement).children(&mut |child| {
                    if let NodeMut::Block(body) = child {
                        remove_overwritten(body, &mut Vec::new(), own);
                    }
                });
                return true;
            }
        }
        read(Node::Statement(statement), overwritten);
        true
    });
    block.reverse();
}
