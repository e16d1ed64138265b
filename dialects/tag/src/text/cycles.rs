//! Finding texts that include themselves.
//!
//! The graph has only the edges that are always taken, since recursion under a condition may end.

use indexmap::IndexMap;
use koine_common::Sources;
use koine_core::Story;
use koine_core::story::*;

use super::names::block_and_number;

/// What a text prints by name, and where.
type Uses = Vec<(Value, Span)>;

/// Each printable value's name and edges.
type Graph<'a> = IndexMap<Value, (&'a str, Uses)>;

/// The colours of a depth-first search.
#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    /// At this depth of the path.
    Open(usize),
    Done,
}

/// Reports each text that would go on printing itself for ever.
pub(crate) fn check_cycles(story: &Story, sources: &mut Sources<'_>) {
    let mut graph = Graph::new();
    for (name, passage) in &story.texts {
        graph.insert(Value::Text(name.clone()), (name.as_str(), uses(&passage.text)));
    }
    let things = story.things.iter().map(|(n, x)| (Value::Thing(n.clone()), n.as_str(), &x.label));
    let places = story.places.iter().map(|(n, x)| (Value::Place(n.clone()), n.as_str(), &x.label));
    let states = story.states.iter().map(|(n, x)| (Value::State(n.clone()), n.as_str(), &x.label));
    let verbs = story.verbs.iter().map(|(n, x)| (Value::Verb(n.clone()), n.as_str(), &x.label));
    for (value, name, label) in things.chain(places).chain(states).chain(verbs) {
        graph.insert(value, (name, uses(label)));
    }
    for (name, routine) in &story.routines {
        graph.insert(Value::Routine(name.clone()), (name.as_str(), opening(routine)));
    }

    let mut visits = vec![Visit::NotYet; graph.len()];
    for root in 0..graph.len() {
        if visits[root] != Visit::NotYet {
            continue;
        }
        visits[root] = Visit::Open(0);
        let mut path = vec![(root, graph[root].1.iter())];
        while let Some((node, edges)) = path.last_mut() {
            let Some((used, at)) = edges.next() else {
                visits[*node] = Visit::Done;
                path.pop();
                continue;
            };
            let Some(next) = graph.get_index_of(used) else { continue };
            match visits[next] {
                Visit::NotYet => {
                    visits[next] = Visit::Open(path.len());
                    path.push((next, graph[next].1.iter()));
                }
                Visit::Open(depth) => {
                    report(path[depth..].iter().map(|(node, _)| graph[*node].0), *at, sources);
                }
                Visit::Done => {}
            }
        }
    }
}

/// `circle` is not empty, and begins with what is printed again.
fn report<'a>(mut circle: impl Iterator<Item = &'a str>, at: Span, sources: &mut Sources<'_>) {
    const MOST_NAMED: usize = 6;
    let title = |name: &str| match block_and_number(name) {
        Some((block, number)) => format!("Text {block} {number}"),
        None => name.into(),
    };
    let mut steps: Vec<String> = circle.by_ref().take(MOST_NAMED).map(title).collect();
    let title = steps.first().cloned().unwrap_or_default();
    steps.extend(circle.next().map(|_| "…".into()));
    sources.error(at, format!("`{title}` includes itself")).hint(format!(
        "printing it would never end; break the circle {} → {title}",
        steps.join(" → ")
    ));
}

fn uses(text: &Text) -> Uses {
    let mut found = Vec::new();
    Node::Text(text).walk(&mut |node, at| {
        let used = match node {
            Node::Part(Part::Include(name)) => Value::Text(name.clone()),
            Node::Part(Part::Call(name, _)) => Value::Routine(name.clone()),
            Node::Part(Part::Noun(Subject::Thing(Expr::Value(value)), ..))
            | Node::Part(Part::Label(Expr::Value(value))) => value.clone(),
            _ => return,
        };
        found.push((used, at));
    });
    found
}

/// What a routine prints and calls before anything could make it stop.
fn opening(routine: &Routine) -> Uses {
    let mut found = Vec::new();
    for statement in &routine.body {
        match &statement.action {
            Action::Print(text, _) => found.extend(uses(text)),
            Action::Set(..) | Action::Add(..) | Action::Subtract(..) => {}
            _ => break,
        }
    }
    found
}
