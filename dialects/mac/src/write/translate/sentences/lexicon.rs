//! Every form of every word, since MAC matches words only whole.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use koine_core::story::*;
use koine_formatter::SOFT_HYPHEN;

use crate::syntax::vocabulary::fold;

/// A thing with more prefixes than this takes only one of them at a time.
const MOST_JOINED_PREFIXES: usize = 3;

/// What a word after the verb can be. Things are known by their positions in the story.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Meaning {
    /// Those that it names best come first.
    pub noun_of: Vec<usize>,
    /// How many of those it names equally well, so that the player must be asked.
    pub rivals: usize,
    pub adjective_of: Vec<usize>,
    pub direction: Option<DirectionName>,
    pub number: Option<i32>,
    /// Its position among the language's pronouns.
    pub pronoun: Option<usize>,
    /// Its own spelling, if it is a preposition or a particle.
    pub small: Option<String>,
}

/// The words after the verb, by their spellings as MAC folds them.
pub struct Lexicon<'a> {
    pub language: &'a Language,
    pub words: IndexMap<String, Meaning>,
    /// How each was written before it was folded.
    written: IndexMap<String, String>,
}

/// The words of a phrase, in lower case.
pub fn words(phrase: &str) -> Vec<String> {
    let phrase = phrase.replace(['-', SOFT_HYPHEN], "").to_lowercase();
    let is_break = |c: char| !fold(c.encode_utf8(&mut [0; 4])).chars().all(char::is_alphanumeric);
    phrase.split(is_break).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A word with its special letters, and with the plain letters that may stand for them.
pub fn spellings(word: &str, language: &Language) -> Vec<String> {
    let letters = || language.letters.iter().map(|(special, plain)| (special.to_string(), plain));
    let plain =
        letters().fold(word.to_owned(), |word, (special, plain)| word.replace(&special, plain));
    let special =
        letters().fold(word.to_owned(), |word, (special, plain)| match plain.as_bytes() {
            // A doubled letter is more often just that.
            [a, b] if a == b => word,
            _ => word.replace(plain.as_str(), &special),
        });
    IndexSet::from([word.to_owned(), plain, special]).into_iter().collect()
}

/// The stems of a thing's adjectives and its nouns, with those of its printed name.
fn own_words(thing: &Thing, language: &Language) -> (IndexSet<String>, IndexSet<String>) {
    let Vocabulary { nouns, adjectives, prefixes } = &thing.vocabulary;
    let mut nouns: IndexSet<String> = nouns.iter().flat_map(|(noun, _)| words(noun)).collect();
    let mut adjectives: IndexSet<String> = adjectives.iter().flat_map(|stem| words(stem)).collect();
    if let Some(ending) = language.adjective_endings.iter().min_by_key(|ending| ending.len()) {
        let stems: Vec<String> = adjectives
            .iter()
            .filter_map(|word| Some(word.strip_suffix(&**ending)?.into()))
            .collect();
        adjectives.extend(stems);
    }
    let prefixes: Vec<String> = prefixes.iter().flat_map(|prefix| words(prefix)).collect();
    for _ in 0..if prefixes.len() > MOST_JOINED_PREFIXES { 1 } else { 2 } {
        let compounds = prefixes.iter().flat_map(|prefix| {
            nouns
                .iter()
                .filter(move |noun| !noun.starts_with(prefix))
                .map(move |noun| format!("{prefix}{noun}"))
        });
        nouns.extend(compounds.collect::<Vec<_>>());
    }
    let pieces = thing.label.parts.iter().map(|part| match part {
        Part::Plain(text) => text.as_str(),
        Part::AdjectiveEnding => "^",
        _ => "",
    });
    let name: String = pieces.collect();
    let (bent, plain): (Vec<&str>, Vec<&str>) =
        name.split_whitespace().partition(|word| word.contains('^'));
    adjectives.extend(bent.into_iter().flat_map(words));
    if !plain.iter().flat_map(|word| words(word)).any(|word| nouns.contains(&word)) {
        let head = plain.iter().find(|word| word.starts_with(char::is_uppercase)).or(plain.last());
        nouns.extend(head.and_then(|head| words(head).into_iter().next()));
    }
    (adjectives, nouns)
}

impl<'a> Lexicon<'a> {
    pub fn of(
        story: &Story,
        language: &'a Language,
        numbers: impl IntoIterator<Item = i32>,
    ) -> Self {
        let mut lexicon = Lexicon { language, words: IndexMap::new(), written: IndexMap::new() };
        let things: Vec<_> =
            story.things.values().map(|thing| own_words(thing, language)).collect();
        for (thing, (_, nouns)) in things.iter().enumerate() {
            for noun in nouns {
                lexicon.inflect(noun, &language.noun_endings, |meaning| {
                    note(&mut meaning.noun_of, thing)
                });
            }
        }
        let alike = koine_common::passes::alike_things(story);
        let repeats = alike.iter().flat_map(|things| &things[1..]);
        let repeats: HashSet<_> = repeats.filter_map(|it| story.things.get_index_of(it)).collect();
        for (word, meaning) in
            lexicon.words.iter_mut().filter(|(_, meaning)| meaning.noun_of.len() > 1)
        {
            let rank = |&thing: &usize| {
                let (adjectives, nouns) = &things[thing];
                let is_exact = nouns
                    .iter()
                    .flat_map(|noun| spellings(noun, language))
                    .any(|noun| fold(&noun) == *word);
                // A thing with no other word must be meant, since nothing else can name it.
                (!is_exact, !adjectives.is_empty() || nouns.len() > 1)
            };
            // The first of several alike things stands for them all in a question.
            meaning.noun_of.sort_by_cached_key(|thing| (rank(thing), repeats.contains(thing)));
            let best = rank(&meaning.noun_of[0]);
            let is_rival =
                |thing: &&usize| best.1 && rank(thing) == best && !repeats.contains(*thing);
            meaning.rivals = meaning.noun_of.iter().filter(is_rival).count();
        }
        // An adjective takes up one of MAC's three nouns, so only those that decide something count.
        let shared = lexicon.words.values().filter(|meaning| meaning.noun_of.len() > 1);
        let namesakes: HashSet<usize> =
            shared.flat_map(|meaning| meaning.noun_of.iter().copied()).collect();
        let deciding: HashSet<&String> =
            namesakes.into_iter().flat_map(|thing| &things[thing].0).collect();
        for (thing, (adjectives, _)) in things.iter().enumerate() {
            for stem in adjectives.iter().filter(|stem| deciding.contains(stem)) {
                lexicon.inflect(stem, &language.adjective_endings, |meaning| {
                    note(&mut meaning.adjective_of, thing)
                });
            }
        }
        for (name, word) in directions(story) {
            lexicon.add(&word, |meaning| _ = meaning.direction.get_or_insert_with(|| name.clone()));
        }
        for number in numbers {
            lexicon.add(&number.to_string(), |meaning| meaning.number = Some(number));
        }
        for (index, (pronoun, _)) in language.pronouns.iter().enumerate() {
            lexicon.inflect(pronoun, &[], |meaning| meaning.pronoun = Some(index));
        }
        lexicon
    }

    pub fn add(&mut self, word: &str, change: impl Fn(&mut Meaning)) {
        for spelling in spellings(word, self.language) {
            change(self.words.entry(fold(&spelling)).or_default());
            self.written.entry(fold(&spelling)).or_insert(spelling);
        }
    }

    /// An article must stay unknown, or it would take the place of a noun.
    fn inflect(&mut self, stem: &str, endings: &[String], change: impl Fn(&mut Meaning)) {
        for ending in [""].into_iter().chain(endings.iter().map(String::as_str)) {
            let word = format!("{stem}{ending}");
            let is_doubled = ending.chars().next().is_some_and(|first| stem.ends_with(first));
            if !is_doubled && !self.language.fillers.contains(&word) {
                self.add(&word, &change);
            }
        }
    }

    /// The spellings that share each meaning.
    pub fn synonyms(&self) -> IndexMap<&Meaning, Vec<String>> {
        let mut synonyms: IndexMap<&Meaning, Vec<String>> = IndexMap::new();
        for (meaning, written) in self.words.values().zip(self.written.values()) {
            synonyms.entry(meaning).or_default().push(written.clone());
        }
        synonyms
    }
}

fn note(things: &mut Vec<usize>, thing: usize) {
    things.extend((things.last() != Some(&thing)).then_some(thing));
}

/// The one-word names of directions, the author's first.
pub fn directions(story: &Story) -> Vec<(&DirectionName, String)> {
    let mut directions: Vec<_> = story.directions.iter().collect();
    directions.sort_by_key(|(_, direction)| direction.library);
    let spellings = directions.into_iter().flat_map(|(name, direction)| {
        direction.spellings.iter().map(move |spelling| (name, words(spelling)))
    });
    spellings
        .filter_map(|(name, mut words)| Some((name, words.pop().filter(|_| words.is_empty())?)))
        .collect()
}
