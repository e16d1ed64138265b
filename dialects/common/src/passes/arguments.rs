//! Arguments as plain assignments.

use std::collections::{HashMap, HashSet};

use koine_core::story::*;

use super::edit::replace_statements;

/// Turns the arguments of every `Call` statement into `Set` statements before it.
pub fn bind_arguments(story: &mut Story) {
    let parameters: HashMap<RoutineName, Vec<VariableName>> = story
        .routines
        .iter()
        .map(|(name, routine)| (name.clone(), routine.parameters.clone()))
        .collect();
    replace_statements(story, &mut |mut statement, out| {
        if let Action::Call(routine, arguments) = &mut statement.action {
            let bindings =
                parameters.get(routine).into_iter().flatten().zip(std::mem::take(arguments));
            out.extend(bindings.map(|(name, argument)| Statement::set(name, argument)));
        }
        out.push(statement);
    });
    let mut in_texts = HashSet::new();
    story.walk(&mut |node, _| {
        if let Node::Part(Part::Call(routine, _)) = node {
            in_texts.insert(routine.clone());
        }
    });
    for (_, routine) in story.routines.iter_mut().filter(|(name, _)| !in_texts.contains(*name)) {
        routine.parameters.clear();
    }
}
