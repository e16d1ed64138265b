//! The numbers and spellings of a game's directions, verbs and nouns.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use koine_core::fold_keyword;
use koine_core::story::*;

use crate::syntax::game::{DIRECTIONS, Game, Synonyms};

/// The order of MAC's first six directions.
const USUAL: [Bearing; 6] =
    [Bearing::North, Bearing::South, Bearing::East, Bearing::West, Bearing::Up, Bearing::Down];

/// MAC's numbers for the usual directions, and for the others that an exit has, while they last.
pub(super) fn direction_numbers(story: &Story) -> IndexMap<DirectionName, i32> {
    let with = |bearing| story.directions.iter().find(|(_, it)| it.bearing == Some(bearing));
    let usual = (1..).zip(USUAL).filter_map(|(number, it)| Some((with(it)?.0.clone(), number)));
    let mut numbers = IndexMap::from_iter(usual);
    let mut used =
        HashSet::<&DirectionName>::from_iter(story.places.values().flat_map(|it| it.exits.keys()));
    story.walk(&mut |node, at| match node {
        Node::Expr(Expr::Value(Value::Direction(name))) if at.is_authors() => _ = used.insert(name),
        _ => {}
    });
    let others = Vec::from_iter(
        story.directions.keys().filter(|it| used.contains(it) && !numbers.contains_key(*it)),
    );
    numbers.extend(others.into_iter().cloned().zip(USUAL.len() as i32 + 1..=DIRECTIONS as i32));
    numbers
}

/// MAC's words are written in capitals, but `ß` would become another word.
fn upper_case(word: &str) -> String {
    word.split('ß').map(str::to_uppercase).collect::<Vec<_>>().join("ß")
}

/// Gives a verb these words, ahead of the header's. A word that the game has given to another stays there.
pub(super) fn add_verb<'w>(
    game: &mut Game,
    number: i32,
    words: impl IntoIterator<Item = &'w String>,
) {
    let words = IndexSet::<String>::from_iter(words.into_iter().map(|word| upper_case(word)));
    let mut keys = HashSet::new();
    let mut words =
        Vec::from_iter(words.into_iter().filter(|word| keys.insert(fold_keyword(word))));
    for (_, verb) in
        game.verbs.range_mut(..super::FIRST_OWN_VERB).filter(|(_, it)| !it.at.is_authors())
    {
        verb.spellings.retain(|word| !keys.contains(&fold_keyword(word)));
    }
    let verb = game.verbs.entry(number).or_default();
    words.append(&mut verb.spellings);
    (verb.at, verb.spellings) = (Span::AUTHOR, words);
}

/// Gives each word its number as a noun. A spelling that two have is the first one's.
pub(super) fn add_nouns(game: &mut Game, story: &Story) {
    let mut taken = HashSet::new();
    for (number, word) in (1..).zip(story.words.values()) {
        let free = word.spellings.iter().filter(|it| taken.insert(fold_keyword(it)));
        let spellings = free.map(|word| upper_case(word)).collect();
        game.nouns.insert(number, Synonyms { at: word.at, spellings });
    }
    game.nouns.retain(|_, noun| !noun.spellings.is_empty());
}
