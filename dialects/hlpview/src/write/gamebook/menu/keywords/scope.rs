//! Rules that note the words in view: those of what lies here, of what the player has, and of the scenery.

use std::collections::HashSet;

use koine_core::fold_keyword;
use koine_core::story::*;

use super::super::printed;
use super::mentions::{Name, tokens};
use super::phrasing::Phrasing;
use crate::write::gamebook::runtime::{self, DARK, NAME, OWNER, TITLE, TOPIC, WHERE};

/// The words of the commands that are tried.
#[derive(Default)]
pub struct Nouns<'a> {
    pub all: HashSet<WordName>,
    /// Those that a rule for one place asks for, with that place.
    pub local: HashSet<(WordName, &'a PlaceName)>,
}

/// A topic is a word. Besides the things' nouns, those of `nouns` are in view that a thing's
/// name or the place's description has.
pub fn notes<'a>(phrasing: &mut Phrasing<'a>, nouns: &Nouns<'a>) -> Block {
    let story = phrasing.story;
    let set = |variable: &str, number: i32| (number != 0).then(|| Statement::set(variable, number));
    let word =
        |variable: &str, word: &WordName| Statement::set(variable, Value::Word(word.clone()));
    let (mut things, mut parts) = (Block::new(), Block::new());
    for (key, thing) in &story.things {
        let noun = phrasing.noun_of(key).cloned();
        let holder = Expr::from(Value::Thing(key.clone())).holder();
        let note = [Statement::set(WHERE, holder), runtime::call("@K_THING")];
        if let Some((own, name)) = &noun {
            things.push(word(TOPIC, own));
            things.extend(set(NAME, phrasing.name(own, name)));
            let mut others = phrasing.mentions.in_label(thing);
            others.retain(|it, _| it != own && nouns.all.contains(*it));
            for (part, name) in others {
                parts.extend([word(TOPIC, part), word(OWNER, own)]);
                parts.extend(set(NAME, phrasing.name(part, &name)).into_iter().chain(note.clone()));
            }
        } else if thing.label.parts.is_empty() {
            continue;
        }
        things
            .extend(set(TITLE, phrasing.title(Some(&thing.label), noun.as_ref().map(|it| &it.1))));
        things.extend(note);
    }

    let last_word = |text: &str| tokens(text).last().map(|it| fold_keyword(it));
    let place_names: HashSet<_> =
        story.places.values().filter_map(|it| last_word(&it.label.excerpt())).collect();
    let mut scenery = Block::new();
    for (key, place) in &story.places {
        let text = String::from_iter(
            place.hooks.values().map(|it| printed(&story.texts, Node::Block(it))),
        );
        let mut notes = Block::new();
        // "The square is west" does not bring the square here.
        let own_name = place.label.excerpt();
        let is_elsewhere = |name: &Name| {
            last_word(&name.object).is_some_and(|word| {
                place_names.contains(&word)
                    && !tokens(&own_name).iter().any(|it| fold_keyword(it) == word)
            })
        };
        let mut found = phrasing.mentions.in_text(&text);
        found.retain(|&noun, name| {
            nouns.local.contains(&(noun.clone(), key))
                || nouns.all.contains(noun) && !is_elsewhere(name)
        });
        for (noun, name) in found {
            notes.push(word(TOPIC, noun));
            notes.extend(set(NAME, phrasing.name(noun, &name)));
            notes.extend(set(TITLE, phrasing.title(None, Some(&name))));
            notes.push(runtime::call("@K_SCENERY"));
        }
        scenery.push(Statement::when(Expr::Here.is(Value::Place(key.clone())), notes));
    }
    let dark = darkness(story).map(|it| Statement::when(it, vec![Statement::set(DARK, 1)]));
    [Vec::from_iter(dark), things, scenery, parts].concat()
}

/// The condition under which the story's view leaves out the place's description.
fn darkness(story: &Story) -> Option<Condition> {
    let view = story.routines.get(story.turn.view.as_ref()?)?;
    let [Statement { action: Action::If(condition, then, otherwise), .. }] = &view.body[..] else {
        return None;
    };
    let describes =
        |block| Node::Block(block).does(|it| matches!(it, Effect::Dispatches(Expr::Here, _)));
    match (describes(then), describes(otherwise)) {
        _ if koine_common::passes::edit::rolls(condition) => None,
        (true, false) => Some(!condition.clone()),
        (false, true) => Some(condition.clone()),
        _ => None,
    }
}
