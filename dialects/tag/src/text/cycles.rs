//! Finding texts that include themselves.
//!
//! Only what is sure to happen counts: an action that prints itself under a condition may end.

use indexmap::IndexMap;
use koine_common::Sources;
use koine_core::Story;
use koine_core::story::*;

use super::names::block_and_number;

/// Something that a text can print by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Printed<'a> {
    Text(&'a TextName),
    Routine(&'a RoutineName),
    Thing(&'a ThingName),
    Place(&'a PlaceName),
    State(&'a StateName),
    Verb(&'a VerbName),
}

impl Printed<'_> {
    fn title(self) -> String {
        match self {
            Printed::Text(name) => match block_and_number(name.as_str()) {
                Some((block, number)) => format!("Text {block} {number}"),
                None => name.to_string(),
            },
            Printed::Routine(name) => name.to_string(),
            Printed::Thing(name) => name.to_string(),
            Printed::Place(name) => name.to_string(),
            Printed::State(name) => name.to_string(),
            Printed::Verb(name) => name.to_string(),
        }
    }
}

type Uses<'a> = Vec<(Printed<'a>, Span)>;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    /// At this depth of the path.
    Open(usize),
    Done,
}

/// Reports each text that would go on printing itself for ever.
pub(crate) fn check_cycles(story: &Story, sources: &mut Sources<'_>) {
    let mut graph: IndexMap<Printed<'_>, Uses<'_>> = IndexMap::new();
    graph.extend(story.texts.iter().map(|(name, x)| (Printed::Text(name), uses(&x.text))));
    graph.extend(story.things.iter().map(|(name, x)| (Printed::Thing(name), uses(&x.label))));
    graph.extend(story.places.iter().map(|(name, x)| (Printed::Place(name), uses(&x.label))));
    graph.extend(story.states.iter().map(|(name, x)| (Printed::State(name), uses(&x.label))));
    graph.extend(story.verbs.iter().map(|(name, x)| (Printed::Verb(name), uses(&x.label))));
    graph.extend(story.routines.iter().map(|(name, x)| (Printed::Routine(name), opening(x))));

    let mut visits = vec![Visit::NotYet; graph.len()];
    for root in 0..graph.len() {
        if visits[root] != Visit::NotYet {
            continue;
        }
        visits[root] = Visit::Open(0);
        let mut path = vec![(root, graph[root].iter())];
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
                    path.push((next, graph[next].iter()));
                }
                Visit::Open(depth) => {
                    let circle =
                        path[depth..].iter().filter_map(|(node, _)| graph.get_index(*node));
                    report(used.title(), circle.map(|(node, _)| node.title()), *at, sources);
                }
                Visit::Done => {}
            }
        }
    }
}

fn report(
    title: String,
    mut circle: impl Iterator<Item = String>,
    at: Span,
    sources: &mut Sources<'_>,
) {
    const MOST_NAMED: usize = 6;
    let mut steps: Vec<String> = circle.by_ref().take(MOST_NAMED).collect();
    steps.extend(circle.next().map(|_| "…".into()));
    sources.error(at, format!("`{title}` includes itself")).hint(format!(
        "printing it would never end; break the circle {} → {title}",
        steps.join(" → ")
    ));
}

fn uses(text: &Text) -> Uses<'_> {
    let mut found = Vec::new();
    Node::Text(text).walk(&mut |node, at| {
        let used = match node {
            Node::Part(Part::Include(name)) => Printed::Text(name),
            Node::Part(Part::Call(name, _)) => Printed::Routine(name),
            Node::Part(Part::Noun(Subject::Thing(Expr::Value(Value::Thing(name))), ..)) => {
                Printed::Thing(name)
            }
            Node::Part(Part::Label(Expr::Value(value))) => match value {
                Value::Place(name) => Printed::Place(name),
                Value::State(name) => Printed::State(name),
                Value::Verb(name) => Printed::Verb(name),
                _ => return,
            },
            _ => return,
        };
        found.push((used, at));
    });
    found
}

/// What a routine prints and calls before anything could make it stop.
fn opening(routine: &Routine) -> Uses<'_> {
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
