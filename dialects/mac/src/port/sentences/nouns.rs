//! MAC's nouns for a story's things.
//!
//! A word is one noun, so the words that name the same things are synonyms. Most things thus have a
//! noun of their own, and a word such as "Schlüssel" is a further one, which several share.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use koine_common::port::wording::{Words, spellings};
use koine_common::port::{Draft, Slot, Standard};
use koine_core::fold_keyword;
use koine_core::story::*;

use super::verbs::Verbs;

pub(super) struct Nouns {
    /// Each thing's noun that no other has, and those that it shares.
    pub of_things: IndexMap<ThingName, (Option<i32>, Vec<i32>)>,
    /// The shared nouns that are adjectives.
    pub adjectives: HashSet<i32>,
    /// By its first spelling.
    pub cues: HashMap<String, i32>,
    /// The directions, if a command other than going takes one.
    pub ways: IndexMap<DirectionName, i32>,
}

impl Nouns {
    /// Makes the nouns the story's words, in the order of their numbers.
    pub fn of(draft: &mut Draft, verbs: &Verbs) -> Nouns {
        let story = &draft.story;
        let none = Language::default();
        let language =
            if let Grammar::Sentences(language) = &story.grammar { language } else { &none };
        let all = IndexMap::<_, _>::from_iter(
            story.things.iter().map(|(name, it)| (name, Words::of(it, language))),
        );
        let cues = verbs.cues.values().flat_map(|(typed, _)| typed);
        let cues = HashSet::<String>::from_iter(cues.map(|word| fold_keyword(word)));
        let mut owners: IndexMap<&String, Vec<&ThingName>> = IndexMap::new();
        for (&name, words) in &all {
            words.nouns.iter().for_each(|noun| owners.entry(noun).or_default().push(name));
        }
        // An adjective takes one of MAC's three nouns, so it is known only where it may decide.
        let is_ambiguous = |words: &&Words| words.nouns.iter().any(|it| owners[it].len() > 1);
        let deciding = IndexSet::<&String>::from_iter(
            all.values().filter(is_ambiguous).flat_map(|it| &it.adjectives),
        );
        let noun_count = owners.len();
        for (&name, words) in &all {
            for adjective in words.adjectives.iter().filter(|it| deciding.contains(it)) {
                let things = owners.entry(adjective).or_default();
                things.extend((!things.contains(&name)).then_some(name));
            }
        }
        let mut synonyms: IndexMap<(Vec<&ThingName>, bool), Vec<String>> = IndexMap::new();
        synonyms.extend(all.keys().map(|&name| ((vec![name], false), Vec::new())));
        for (index, (word, things)) in owners.into_iter().enumerate() {
            let is_adjective = index >= noun_count && things.len() > 1;
            let is_word =
                word.chars().all(char::is_alphanumeric) && !cues.contains(&fold_keyword(word));
            synonyms
                .entry((things, is_adjective))
                .or_default()
                .extend(spellings(word, language).into_iter().filter(|_| is_word));
        }

        let (of_things, adjectives, cues, ways) = Default::default();
        let mut nouns = Nouns { of_things, adjectives, cues, ways };
        let mut words = Vec::new();
        for ((things, is_adjective), spellings) in synonyms {
            let number = words.len() as i32 + 1;
            nouns.adjectives.extend(is_adjective.then_some(number));
            for &thing in things.iter().filter(|_| !spellings.is_empty()) {
                let (own, shared) = nouns.of_things.entry(thing.clone()).or_default();
                if things.len() == 1 { *own = Some(number) } else { shared.push(number) }
            }
            words.push(spellings);
        }
        for (cue, (typed, _)) in &verbs.cues {
            words.push(typed.clone());
            nouns.cues.insert(cue.clone(), words.len() as i32);
        }
        let others = draft.commands.values().filter(|it| it.standard != Some(Standard::Go));
        let takes_way =
            others.flat_map(|it| it.patterns()).flatten().any(|it| *it == Slot::Direction);
        let mut tested = IndexSet::new();
        story.walk(&mut |node, at| match node {
            Node::Expr(Expr::Value(Value::Direction(name))) if takes_way && at.is_authors() => {
                _ = tested.insert(name)
            }
            _ => {}
        });
        for (name, direction) in story.directions.iter().filter(|(name, _)| tested.contains(name)) {
            words.push(
                direction.spellings.iter().flat_map(|word| spellings(word, language)).collect(),
            );
            nouns.ways.insert(name.clone(), words.len() as i32);
        }

        let word = |number: i32| WordName::from(number.to_string());
        let words = (1..)
            .zip(words)
            .map(|(number, spellings)| (word(number), Word { spellings, ..Word::default() }));
        draft.story.words = words.collect();
        for (name, thing) in &mut draft.story.things {
            let own =
                nouns.of_things.get(name).and_then(|(own, shared)| own.or(shared.first().copied()));
            thing.noun = own.map(word);
        }
        nouns
    }

    /// Whether the thing has a noun by which MAC's own verbs do not find it.
    pub fn has_several(&self, thing: &ThingName) -> bool {
        self.of_things.get(thing).is_some_and(|(own, shared)| own.iter().chain(shared).count() > 1)
    }
}
