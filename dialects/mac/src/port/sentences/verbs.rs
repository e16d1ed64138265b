//! MAC's verbs for a story's commands.
//!
//! MAC takes only a sentence's first word for its verb, and "zieh" begins several commands. What tells
//! them apart is how many things follow, and a *cue*: a particle or a preposition, declared as a noun.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use koine_common::port::wording::{spellings, verb_spellings};
use koine_common::port::{Draft, Slot, Standard};
use koine_core::story::*;

use crate::library::verb;
use crate::port::words::add_verb;
use crate::port::{FIRST_OWN_VERB, reserved_verb};
use crate::syntax::game::Game;

/// The number that MAC has for a line with no verb. The verbs for going have it, since MAC moves only
/// if a direction is the first verb that it finds.
pub(super) const NO_VERB: i32 = 0;

/// Which reserved verb a word becomes, if it begins several standard commands.
const PRIORITY: [Standard; 9] = {
    use Standard::*;
    [Go, Take, Drop, Examine, Wear, Remove, Look, Inventory, Wait]
};

/// The words for Koine's services, which a story with sentences has no verbs for.
const SERVICES: [(i32, [&str; 2]); 3] = [
    (verb::SAVE, ["speichern", "save"]),
    (verb::LOAD, ["laden", "load"]),
    (verb::QUIT, ["ende", "quit"]),
];

/// One way in which a first word goes on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sentence {
    command: VerbName,
    /// The particle, or else a preposition straight after the verb, in all its spellings.
    cue: Option<Vec<String>>,
    is_cue_first: bool,
    /// A preposition between the things.
    link: Option<Vec<String>>,
    things: usize,
}

/// A rule that says which command a verb means. A later one overrules an earlier one.
#[derive(Clone)]
pub(super) struct Reading {
    pub verb: i32,
    /// The first spelling of the cue that must be there.
    pub cue: Option<String>,
    /// How many things must be there.
    pub things: usize,
    pub command: VerbName,
}

pub(super) struct Verbs {
    /// The commands that each verb can mean.
    pub meanings: BTreeMap<i32, IndexSet<VerbName>>,
    pub readings: Vec<Reading>,
    /// The spellings of each cue, and whether it can stand before all things.
    pub cues: IndexMap<String, (Vec<String>, bool)>,
    /// The verb of each direction that MAC has no exits for.
    pub other_ways: IndexMap<DirectionName, i32>,
}

impl Verbs {
    pub fn of(draft: &Draft, ways: &IndexMap<DirectionName, i32>, game: &mut Game) -> Verbs {
        let story = &draft.story;
        let none = Language::default();
        let language =
            if let Grammar::Sentences(language) = &story.grammar { language } else { &none };
        let mut numbers = FIRST_OWN_VERB..;
        let mut classes: BTreeMap<i32, IndexSet<Sentence>> = BTreeMap::new();
        let mut words: BTreeMap<i32, IndexSet<String>> = BTreeMap::new();
        let mut by_sentences = std::collections::HashMap::new();
        for (typed, sentences) in first_words(draft, language).into_values() {
            let standard =
                |it: &Sentence| draft.commands.get(&it.command).and_then(|it| it.standard);
            let first =
                PRIORITY.iter().find(|&&it| sentences.iter().any(|own| standard(own) == Some(it)));
            let reserved = first.map(|&it| reserved_verb(it).unwrap_or(NO_VERB));
            let is_free = |number: &i32| {
                let class = classes.get(number).into_iter().flatten();
                let clashes = |old: &Sentence| {
                    sentences.iter().any(|new| {
                        (&new.cue, new.things) == (&old.cue, old.things)
                            && new.command != old.command
                            && !sentences.contains(old)
                    })
                };
                *number == NO_VERB || !class.into_iter().any(clashes)
            };
            // The words of one command are synonyms, however their sentences go on.
            let is_one = sentences.iter().all(|it| it.command == sentences[0].command);
            let meaning = |it: &Sentence| (it.command.clone(), (!is_one).then(|| it.clone()));
            let own = || {
                *by_sentences
                    .entry(Vec::from_iter(IndexSet::<_>::from_iter(sentences.iter().map(meaning))))
                    .or_insert_with(|| numbers.next().unwrap_or(0))
            };
            let number = reserved.filter(is_free).unwrap_or_else(own);
            let goes = |it: &Sentence| standard(it) == Some(Standard::Go);
            classes
                .entry(number)
                .or_default()
                .extend(sentences.iter().filter(|it| !goes(it)).cloned());
            words.entry(number).or_default().extend(typed);
        }

        let mut taken = std::collections::HashSet::new();
        let mut declare = |number: i32, words: &mut dyn Iterator<Item = String>| {
            let free =
                Vec::from_iter(words.filter(|word| taken.insert(koine_core::fold_keyword(word))));
            if !free.is_empty() {
                add_verb(game, number, &free);
            }
        };
        let is_used = |name: &DirectionName| {
            story.places.values().any(|place| place.exits.contains_key(name))
        };
        let others = story.directions.keys().filter(|it| !ways.contains_key(*it) && is_used(it));
        let other_ways = IndexMap::from_iter(others.cloned().zip(numbers));
        for (name, &number) in ways.iter().chain(&other_ways) {
            let own = story.directions.get(name).into_iter().flat_map(|way| &way.spellings);
            declare(number, &mut own.flat_map(|word| spellings(word, language)));
        }
        for (number, words) in words.into_iter().filter(|(number, _)| *number != NO_VERB) {
            declare(number, &mut words.into_iter());
        }
        SERVICES.iter().for_each(|(number, words)| {
            declare(*number, &mut words.iter().map(|it| it.to_string()))
        });

        let (meanings, readings, cues) = Default::default();
        let mut verbs = Verbs { meanings, readings, cues, other_ways };
        classes.retain(|number, _| *number == NO_VERB || game.verbs.contains_key(number));
        classes
            .into_iter()
            .for_each(|(number, sentences)| verbs.tell_apart(number, sentences, language));
        verbs
    }

    fn tell_apart(&mut self, verb: i32, sentences: IndexSet<Sentence>, language: &Language) {
        let mut sentences = Vec::from_iter(sentences);
        // A preposition between the things is a cue only where nothing else decides.
        for index in 0..sentences.len() {
            let (earlier, new) = (&sentences[..index], &sentences[index]);
            let clashes = |old: &Sentence| {
                (&old.cue, old.things) == (&new.cue, new.things) && old.command != new.command
            };
            if new.cue.is_none() && earlier.iter().any(clashes) {
                sentences[index].cue = new.link.clone();
            }
        }
        // Any word that MAC does not know is no verb, so there only a cue tells a command.
        sentences.retain(|it| verb != NO_VERB || it.cue.is_some());
        let commands = IndexSet::from_iter(sentences.iter().map(|it| it.command.clone()));
        self.meanings.insert(verb, commands);

        let cues = IndexSet::<Option<Vec<String>>>::from_iter(
            [None].into_iter().chain(sentences.iter().map(|it| it.cue.clone())),
        );
        let mut usual: [Option<VerbName>; 3] = Default::default();
        for cue in cues.into_iter().filter(|cue| verb != NO_VERB || cue.is_some()) {
            let own = Vec::from_iter(sentences.iter().filter(|it| it.cue == cue));
            let fewest = own.iter().min_by_key(|it| it.things).copied().or(sentences.first());
            let mut meant = usual.clone();
            for things in 0..=2 {
                // MAC finds three nouns, so a particle after two things may be missed.
                let stand_in =
                    || sentences.iter().find(|it| things == 2 && it.things == 2 && cue.is_none());
                let fitting = own.iter().copied().find(|it| it.things == things).or_else(stand_in);
                let Some(Sentence { command, .. }) = fitting.or(fewest.filter(|_| things == 0))
                else {
                    continue;
                };
                // A cue is needed only where the number of things does not tell the command.
                let is_told = fitting.is_none() && usual[0].is_some();
                if meant[things].as_ref() != Some(command) && !is_told {
                    meant[things..].fill(Some(command.clone()));
                    let key = cue.as_ref().and_then(|cue| cue.first()).cloned();
                    if let (Some(key), Some(cue)) = (&key, &cue) {
                        let typed = cue.iter().flat_map(|word| spellings(word, language)).collect();
                        self.cues.entry(key.clone()).or_insert((typed, false)).1 |=
                            own.iter().any(|it| it.is_cue_first);
                    }
                    self.readings.push(Reading {
                        verb,
                        cue: key,
                        things,
                        command: command.clone(),
                    });
                }
            }
            if cue.is_none() {
                usual = meant;
            }
        }
    }

    /// Whether a standard command has words for which MAC would not carry it out by itself.
    pub fn is_foreign(&self, command: &VerbName, standard: Standard) -> bool {
        self.meanings
            .iter()
            .any(|(&verb, it)| it.contains(command) && Some(verb) != reserved_verb(standard))
    }
}

/// Each first word without its ending: how it is typed, and how its sentences go on.
fn first_words(
    draft: &Draft,
    language: &Language,
) -> IndexMap<String, (IndexSet<String>, IndexSet<Sentence>)> {
    let mut words: IndexMap<String, (IndexSet<String>, IndexSet<Sentence>)> = IndexMap::new();
    let preposition = |word: &str| {
        let known =
            draft.story.words.values().find(|it| it.spellings.first().is_some_and(|it| it == word));
        known.map_or(vec![word.to_owned()], |known| known.spellings.clone())
    };
    for (name, command) in &draft.commands {
        for form in &command.forms {
            for spelling in form.spellings.iter().map(|spelling| spelling.to_lowercase()) {
                let mut parts = spelling.split(' ');
                let first = parts.next().unwrap_or_default();
                let particle =
                    parts.rfind(|it| !language.fillers.iter().any(|filler| filler == it));
                let leads =
                    particle.is_some_and(|it| language.never_last.iter().any(|known| known == it));
                // MAC's own verbs want their thing as the first noun.
                if !first.chars().all(char::is_alphanumeric) || leads && command.standard.is_some()
                {
                    continue;
                }
                let stem = first.strip_suffix(&*language.verb_ending).unwrap_or(first);
                let (typed, sentences) = words.entry(stem.to_owned()).or_default();
                typed.extend(verb_spellings(first, language));
                for pattern in &form.patterns {
                    let word = |slot: &Slot| {
                        if let Slot::Word(words) = slot { Some(words.clone()) } else { None }
                    };
                    let things =
                        pattern.iter().filter(|slot| matches!(slot, Slot::Thing(..))).count();
                    let leading = pattern.first().and_then(word);
                    sentences.insert(Sentence {
                        command: name.clone(),
                        is_cue_first: things == 0 || leads || particle.is_none(),
                        cue: particle.map(preposition).or(leading),
                        link: pattern.iter().skip(1).find_map(word),
                        things,
                    });
                }
            }
        }
    }
    words
}
