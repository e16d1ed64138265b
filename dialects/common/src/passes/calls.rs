//! Who calls whom, and arguments as plain assignments.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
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

/// The routines that a node calls, once for each call.
pub fn callees(node: Node<'_>) -> Vec<&RoutineName> {
    let mut found = Vec::new();
    node.walk(&mut |node, _| match node {
        Node::Statement(Statement { action: Action::Call(routine, _), .. })
        | Node::Part(Part::Call(routine, _)) => found.push(routine),
        _ => {}
    });
    found
}

/// The calls between a story's routines, which are known by their positions in it.
pub struct CallGraph {
    pub callees: Vec<Vec<usize>>,
    pub callers: Vec<Vec<usize>>,
}

impl CallGraph {
    pub fn of(story: &Story) -> CallGraph {
        let positions = |routine: &Routine| {
            let names = callees(Node::Block(&routine.body));
            names.into_iter().filter_map(|name| story.routines.get_index_of(name)).collect()
        };
        let callees: Vec<Vec<usize>> = story.routines.values().map(positions).collect();
        let mut callers = vec![Vec::new(); callees.len()];
        for (caller, called) in callees.iter().enumerate() {
            called.iter().for_each(|&callee| callers[callee].push(caller));
        }
        CallGraph { callees, callers }
    }

    /// Sets of routines that call each other, each after all that it calls (Kosaraju).
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.callees.len()];
        let mut finished = Vec::new();
        for routine in 0..self.callees.len() {
            finished.extend(depth_first(&self.callers, routine, &mut seen));
        }
        seen.fill(false);
        let components =
            finished.iter().rev().map(|&routine| depth_first(&self.callees, routine, &mut seen));
        components.filter(|component| !component.is_empty()).collect()
    }

    /// Whether the routines of one of the [`components`](Self::components) can call themselves.
    pub fn is_cycle(&self, component: &[usize]) -> bool {
        !matches!(component, [only] if !self.callees[*only].contains(only))
    }
}

/// The nodes first reached from `start`, each after those below it.
fn depth_first(edges: &[Vec<usize>], start: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut path = Vec::new();
    if !std::mem::replace(&mut seen[start], true) {
        path.push((start, edges[start].iter()));
    }
    while let Some((node, rest)) = path.last_mut() {
        match rest.next() {
            Some(&next) if std::mem::replace(&mut seen[next], true) => {}
            Some(&next) => path.push((next, edges[next].iter())),
            None => {
                finished.push(*node);
                path.pop();
            }
        }
    }
    finished
}

/// The routines whose body passes the test, and all that call those, however indirectly.
pub fn reaching(story: &Story, test: &dyn Fn(&Block) -> bool) -> IndexSet<RoutineName> {
    let graph = CallGraph::of(story);
    let mut seen = vec![false; story.routines.len()];
    for (position, routine) in story.routines.values().enumerate() {
        if test(&routine.body) {
            depth_first(&graph.callers, position, &mut seen);
        }
    }
    story
        .routines
        .keys()
        .zip(seen)
        .filter(|(_, seen)| *seen)
        .map(|(name, _)| name.clone())
        .collect()
}

/// These routines, and all that they call.
pub fn reached_from<'a>(
    story: &Story,
    roots: impl IntoIterator<Item = &'a RoutineName>,
) -> IndexSet<RoutineName> {
    let graph = CallGraph::of(story);
    let mut seen = vec![false; story.routines.len()];
    for root in roots.into_iter().filter_map(|name| story.routines.get_index_of(name)) {
        depth_first(&graph.callees, root, &mut seen);
    }
    story
        .routines
        .keys()
        .zip(seen)
        .filter(|(_, seen)| *seen)
        .map(|(name, _)| name.clone())
        .collect()
}

/// The routines that are used as values, such as the targets of exits.
pub fn routine_values(story: &Story) -> IndexSet<RoutineName> {
    let mut values: Vec<&Value> =
        story.variables.values().map(|variable| &variable.initial).collect();
    for place in story.places.values() {
        values.extend(place.exits.values().chain([&place.other_exits]));
    }
    values.extend(story.things.values().flat_map(|thing| thing.properties.values()));
    story.walk(&mut |node, _| {
        if let Node::Expr(Expr::Value(value @ Value::Routine(_))) = node {
            values.push(value);
        }
    });
    let routines = values.into_iter().filter_map(|value| match value {
        Value::Routine(name) => Some(name.clone()),
        _ => None,
    });
    routines.collect()
}

/// Every hook, with its owner.
pub fn hooks(story: &Story) -> impl Iterator<Item = (Value, &HookName, &Block)> {
    let places =
        story.places.iter().map(|(name, place)| (Value::Place(name.clone()), &place.hooks));
    let things =
        story.things.iter().map(|(name, thing)| (Value::Thing(name.clone()), &thing.hooks));
    let verbs = story.verbs.iter().map(|(name, verb)| (Value::Verb(name.clone()), &verb.hooks));
    (places.chain(things).chain(verbs)).flat_map(|(owner, hooks)| {
        hooks.iter().map(move |(name, body)| (owner.clone(), name, body))
    })
}
