//! The places and texts that a complete search did not come to.

use rustc_hash::FxHashSet;

use super::report::{UnreachedPlace, UnreachedText};
use super::watch::Reached;
use crate::Machine;
use crate::compile::ids::Class;
use crate::story::{Action, Expr, Node, Part, Span, Statement, Story, Value};

pub(super) fn places(machine: &Machine, reached: &Reached) -> Vec<UnreachedPlace> {
    let places = machine.program.layout.ids.range(Class::Place).zip(&machine.story().places);
    let unreached = places.filter(|(id, _)| !reached.places[*id as usize]);
    unreached
        .map(|(_, (name, place))| UnreachedPlace {
            name: name.clone(),
            at: place.at,
            label: place.label.excerpt(),
        })
        .collect()
}

pub(super) fn texts(machine: &Machine, reached: &Reached) -> Vec<UnreachedText> {
    let (mut settled, mut texts) = (shown_by_players(machine.story()), Vec::new());
    machine.story().walk(&mut |node, _| {
        let Node::Text(text) = node else { return };
        if machine.program.sites.get_index_of(&text.at).is_some_and(|site| !reached.sites[site]) {
            let excerpt = text.excerpt();
            let is_quoted = || reached.quoted.iter().any(|quoted| quoted.contains(&excerpt));
            if excerpt.chars().any(|c| c != '…' && c != ' ')
                && !is_quoted()
                && settled.insert(text.at)
            {
                texts.push(UnreachedText { at: text.at, excerpt });
            }
        }
    });
    texts.sort_by_key(|text| text.at);
    texts
}

/// The status line and the words of dialogues, with all that they may print. No step shows them.
fn shown_by_players(story: &Story) -> FxHashSet<Span> {
    let shown = &story.presentation;
    let mut waiting: Vec<_> =
        shown.status.iter().chain(shown.dialogues.phrases.values()).map(Node::Text).collect();
    let (mut found, mut texts, mut routines) =
        (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
    while let Some(root) = waiting.pop() {
        root.walk(&mut |node, _| match node {
            Node::Text(text) => drop(found.insert(text.at)),
            Node::Part(Part::Include(name)) | Node::Expr(Expr::Value(Value::Text(name)))
                if texts.insert(name) =>
            {
                waiting.extend(story.texts.get(name).map(|passage| Node::Text(&passage.text)));
            }
            Node::Part(Part::Call(name, _))
            | Node::Statement(Statement { action: Action::Call(name, _), .. })
                if routines.insert(name) =>
            {
                waiting.extend(story.routines.get(name).map(|routine| Node::Block(&routine.body)));
            }
            _ => {}
        });
    }
    found
}
