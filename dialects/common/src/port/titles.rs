//! Names for what the source only numbers, taken from what it calls them.

use std::collections::{HashMap, HashSet};

use koine_core::story::*;

use super::standard::DESCRIPTION;
use super::wording::capitalised;
use super::{Draft, Space, rename};

/// How many words of a text make a name.
const WORDS: usize = 3;

const ARTICLES: &str = "a an the some il lo la le i gli un uno una l der die das ein eine";
/// After one of these, a name only goes on to say where or with what.
const LINKS: &str = "of in on at with by to and which that where between beneath under behind beside \
    near di del della con da mit von";
/// What a place's description begins with before it names the place.
const OPENINGS: &str = "i m am you re are in on at by sei in su du bist stehst im";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The article that a name begins with, and the rest of it.
pub fn without_article(name: &str) -> Option<(&str, &str)> {
    name.split_once(' ').filter(|(first, rest)| is_among(first, ARTICLES) && !rest.is_empty())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let all = text.split(|c: char| !c.is_alphanumeric());
    // A lone "s" is the end of "vicar's".
    all.filter(|word| !word.is_empty() && *word != "s")
}

/// The words of a name that say what the thing is. The last is its noun.
pub(super) fn gist(name: &str) -> Vec<&str> {
    let clause = name.split(['(', ',', '.', ':', '"', '!']).find(|it| words(it).next().is_some());
    let all = words(clause.unwrap_or_default());
    let mut all = all.skip_while(|it| is_among(it, ARTICLES) || is_among(it, OPENINGS));
    let first = all.next();
    first.into_iter().chain(all.take_while(|word| !is_among(word, LINKS))).collect()
}

fn title<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    let is_shouted = |word: &str| !word.contains(char::is_lowercase);
    let spell = |word: &str| if is_shouted(word) { word.to_lowercase() } else { word.to_owned() };
    capitalised(&Vec::from_iter(words.into_iter().map(spell)).join("_"))
}

/// A name such as `Unlit_lamp` for "an unlit lamp".
pub(super) fn of_name(name: &str) -> String {
    let gist = gist(name);
    let is_cut = gist.len() == 1 && words(name).count() <= WORDS + 1;
    match is_cut {
        true => title(words(name).filter(|word| !is_among(word, ARTICLES) || gist == [*word])),
        false => title(gist[gist.len().saturating_sub(WORDS)..].iter().copied()),
    }
}

/// The first words of a place's description. One alone keeps what follows it, as in `Top_of_dam`.
fn of_description(text: &str) -> String {
    let first = gist(text);
    let clause = text.split([',', '.', '!']).next().unwrap_or_default();
    let mut rest = words(clause).skip_while(|word| first != [*word]).skip(1);
    let link = rest.next();
    let rest = Vec::from_iter(rest).join(" ");
    let more = link.zip(gist(&rest).last().copied()).into_iter().flat_map(<[_; 2]>::from);
    title(first.into_iter().take(WORDS).chain(more))
}

fn of_place(place: &Place) -> String {
    let mut described = String::new();
    for rules in place.hooks.get(DESCRIPTION).into_iter() {
        Node::Block(rules).walk(&mut |node, _| {
            if let Node::Text(text) = node {
                described += &text.excerpt();
            }
        });
    }
    let name = place.label.excerpt();
    match words(&name).count() {
        0 => of_description(&described),
        1..=WORDS => title(words(&name).filter(|word| !is_among(word, ARTICLES))),
        _ => of_description(&name),
    }
}

pub(super) fn replace_numbers(draft: &mut Draft) {
    let story = &draft.story;
    let mut taken: HashSet<(Space, String)> = HashSet::new();
    let (mut new, mut last_suffix) = (HashMap::new(), HashMap::new());
    let mut name = |space: Space, old: &str, kind: &str, wanted: &dyn Fn() -> String| {
        let number = old.rsplit(' ').next().filter(|last| last.parse::<i32>().is_ok());
        let Some(number) = number.filter(|it| space == Space::Text || *it == old) else { return };
        let stem = Some(wanted()).filter(|wanted| wanted.starts_with(char::is_alphabetic));
        let stem = stem.unwrap_or_else(|| format!("{kind}_{number}"));
        let (mut chosen, suffix) = (stem.clone(), last_suffix.entry((space, stem.clone())));
        let suffix = suffix.or_insert(1);
        while !taken.insert((space, chosen.to_lowercase())) {
            *suffix += 1;
            chosen = format!("{stem}_{suffix}");
        }
        new.insert((space, old.to_owned()), chosen);
    };
    for (old, place) in &story.places {
        name(Space::Place, old.as_str(), "Room", &|| of_place(place));
    }
    for (old, thing) in &story.things {
        let noun = thing.noun.as_ref().and_then(|noun| story.words.get(noun)?.spellings.first());
        let label = Some(thing.label.excerpt()).filter(|label| !label.is_empty());
        let label = label.or(noun.cloned()).unwrap_or_default();
        name(Space::Thing, old.as_str(), "Thing", &|| of_name(&label));
    }
    for (old, verb) in &story.verbs {
        let longest = || verb.spellings.iter().find(|word| word.chars().count() > 1);
        let wanted = || longest().or(verb.spellings.first()).map(|word| word.to_lowercase());
        name(Space::Verb, old.as_str(), "verb", &|| wanted().unwrap_or_default());
    }
    for (old, direction) in &story.directions {
        name(Space::Direction, old.as_str(), "way", &|| direction.label.excerpt());
    }
    for (old, passage) in &story.texts {
        let opening = || title(words(&passage.text.excerpt()).take(WORDS));
        name(Space::Text, old.as_str(), "Text", &opening);
    }
    rename(draft, &|space, old| new.get(&(space, old.to_owned())).cloned());
    for (name, place) in draft.story.places.iter_mut().filter(|(_, it)| it.label.parts.is_empty()) {
        place.label = name.as_str().replace('_', " ").as_str().into();
    }
}
