//! What is left of a library once a draft has stopped using it.

use std::collections::{HashMap, HashSet};

use koine_core::story::*;

use super::Draft;
use super::standard::{ABSENCE, PHASES, REFUSAL};

/// Removes the library's routines, texts, variables and attributes that nothing names.
pub(super) fn remove(draft: &mut Draft) {
    let story = &mut draft.story;
    let is_root =
        |name: &RoutineName, routine: &Routine| !routine.library || PHASES.contains(&name.as_str());
    let mut waiting = Vec::from_iter(story.hooks().flat_map(Hooks::values).map(Node::Block));
    waiting.extend(story.texts.values().map(|passage| Node::Text(&passage.text)));
    let labels = story.places.values().map(|it| &it.label);
    waiting.extend(labels.chain(story.things.values().map(|it| &it.label)).map(Node::Text));
    let mut called = HashSet::new();
    for (name, routine) in story.routines.iter().filter(|(name, it)| is_root(name, it)) {
        called.insert(name.clone());
        waiting.push(Node::Block(&routine.body));
    }
    while let Some(node) = waiting.pop() {
        let new = node.callees().into_iter().filter(|&name| called.insert(name.clone()));
        waiting.extend(new.filter_map(|name| Some(Node::Block(&story.routines.get(name)?.body))));
    }
    story.routines.retain(|name, _| called.contains(name));

    let mut named: HashSet<String> = HashSet::from([REFUSAL, ABSENCE].map(String::from));
    story.effects(&mut |effect| {
        named.extend(effect.variable().map(|name| name.to_string()));
        if let Some(Lvalue::Attribute(_, name)) = effect.lvalue() {
            named.insert(name.to_string());
        }
    });
    named.extend(mentioned_texts(story).into_keys().map(|name| name.to_string()));
    let parameters = story.routines.values().flat_map(|routine| &routine.parameters);
    named.extend(parameters.map(|name| name.to_string()));
    named.extend(story.things.values().flat_map(|it| &it.attributes).map(|it| it.to_string()));
    named.extend(story.places.values().flat_map(|it| &it.attributes).map(|it| it.to_string()));
    if let Some(Expr::Variable(name)) = &draft.capacity {
        named.insert(name.to_string());
    }
    story.texts.retain(|name, passage| !passage.library || named.contains(name.as_str()));
    story.attributes.retain(|name, it| !it.library || named.contains(name.as_str()));
    story.variables.retain(|name, variable| {
        !variable.library || variable.field.is_some() || named.contains(name.as_str())
    });
    draft.score.take_if(|name| !story.variables.contains_key(name));
}

/// How often each text is named. Only a whole print counts as one.
fn mentioned_texts(story: &Story) -> HashMap<TextName, usize> {
    let mut counts = HashMap::new();
    let mut count =
        |name: &TextName, times: usize| *counts.entry(name.clone()).or_default() += times;
    for variable in story.variables.values() {
        if let Value::Text(name) = &variable.initial {
            count(name, 2);
        }
    }
    story.walk(&mut |node, _| match node {
        Node::Text(text) => match &text.parts[..] {
            [Part::Include(name)] => count(name, 1),
            _ => node.walk(&mut |node, _| {
                if let Node::Part(Part::Include(name)) = node {
                    count(name, 2);
                }
            }),
        },
        Node::Expr(Expr::Value(Value::Text(name))) => count(name, 2),
        _ => {}
    });
    counts
}

pub(super) fn inline_texts(story: &mut Story) {
    let counts = mentioned_texts(story);
    let (once, others): (Vec<_>, Vec<_>) = std::mem::take(&mut story.texts)
        .into_iter()
        .partition(|(name, _)| counts.get(name) == Some(&1));
    let mut once = HashMap::<TextName, Passage>::from_iter(once);
    story.rewrite(&mut |node| {
        if let NodeMut::Text(text) = node
            && let [Part::Include(name)] = &text.parts[..]
            && let Some(passage) = once.remove(name)
        {
            *text = passage.text;
        }
    });
    // What only another text prints stays where it is.
    let mut rest = Vec::from_iter(once);
    rest.sort_by(|(one, _), (other, _)| one.cmp(other));
    story.texts = others.into_iter().chain(rest).collect();
    story.texts.retain(|name, it| !it.library || counts.contains_key(name));
}
