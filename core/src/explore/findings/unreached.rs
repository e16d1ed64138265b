//! The places and texts that no player comes to.

use rustc_hash::FxHashSet;

use super::*;
use crate::story::{Effect, Expr, Node, Part, Span, Story, Value};

pub fn places(
    machine: &Machine,
    basis: Basis,
    is_unreached: impl Fn(Id) -> bool,
) -> Vec<UnreachedPlace> {
    let places = machine.program.layout.ids.range(Class::Place).zip(&machine.story().places);
    let unreached = places.filter(|(id, _)| is_unreached(*id));
    let described = unreached.map(|(_, (name, place))| UnreachedPlace {
        name: name.clone(),
        at: place.at,
        label: place.label.excerpt(),
        basis,
    });
    described.collect()
}

/// `is_unreached` gets each text's site and its excerpt.
pub fn texts(
    machine: &Machine,
    basis: Basis,
    is_unreached: impl Fn(u32, &str) -> bool,
) -> Vec<UnreachedText> {
    let (mut settled, mut texts) = (shown_by_players(machine.story()), Vec::new());
    machine.story().walk(&mut |node, _| {
        let Node::Text(text) = node else { return };
        let site = machine.program.sites.get_index_of(&text.at);
        if let Some(site) = site {
            let excerpt = text.excerpt();
            let has_words = excerpt.chars().any(|c| c != '…' && c != ' ');
            if has_words && is_unreached(site as u32, &excerpt) && settled.insert(text.at) {
                texts.push(UnreachedText { at: text.at, excerpt, basis });
            }
        }
    });
    texts.sort_by_key(|text| text.at);
    texts
}

/// The texts that the status line and the session's dialogues may print. No step runs those.
fn shown_by_players(story: &Story) -> FxHashSet<Span> {
    let shown = &story.presentation;
    let mut waiting: Vec<_> =
        shown.status.iter().chain(shown.dialogues.phrases.values()).map(Node::Text).collect();
    let (mut found, mut texts, mut routines) =
        (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
    while let Some(root) = waiting.pop() {
        root.walk(&mut |node, _| {
            if let Node::Text(text) = node {
                found.insert(text.at);
            }
            if let Node::Part(Part::Include(name)) | Node::Expr(Expr::Value(Value::Text(name))) =
                node
            {
                let passage = story.texts.get(name).filter(|_| texts.insert(name));
                waiting.extend(passage.map(|passage| Node::Text(&passage.text)));
            }
            node.own_effects(|effect| {
                let Effect::Calls(name) = effect else { return };
                let routine = story.routines.get(name).filter(|_| routines.insert(name));
                waiting.extend(routine.map(|routine| Node::Block(&routine.body)));
            });
        });
    }
    found
}
