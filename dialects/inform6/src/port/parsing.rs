//! What the English parser must be taught of the story's language.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use koine_common::Loss;
use koine_core::story::*;
use koine_formatter::german::Gender;

use super::Source;
use super::grammar::{language, thing_words, typed};
use super::names::{dictionary_key, library_verb};
use super::text::fill;

/// First words that the library takes for commands to its parser.
const PARSER_WORDS: [&str; 5] = ["o", "oops", "g", "again", "undo"];

/// The words that the library has for each direction.
const ENGLISH_WAYS: [(Bearing, [&str; 2]); 10] = {
    use Bearing::*;
    [
        (North, ["n", "north"]),
        (South, ["s", "south"]),
        (East, ["e", "east"]),
        (West, ["w", "west"]),
        (NorthEast, ["ne", "northeast"]),
        (NorthWest, ["nw", "northwest"]),
        (SouthEast, ["se", "southeast"]),
        (SouthWest, ["sw", "southwest"]),
        (Up, ["u", "up"]),
        (Down, ["d", "down"]),
    ]
};

impl Source<'_> {
    /// The words for oneself stay, if a thing has them.
    pub(super) fn is_skipped(&self, word: &str, language: &Language) -> bool {
        language.fillers.iter().any(|it| it == word)
            && !(self.draft.player.is_some() && ["mich", "mir"].contains(&word))
    }

    /// Writes the routines that the parser calls, and gives what `Initialise` must do for them.
    pub(super) fn parser_hooks(&mut self) -> Vec<String> {
        let story = self.story;
        self.verbs = self.verbs();
        let (mut cases, mut respelt) = (Vec::new(), Vec::new());
        let is_taken = |word: &str| PARSER_WORDS.contains(&word) || library_verb(word).is_some();
        for (name, direction) in &story.directions {
            let english = ENGLISH_WAYS
                .iter()
                .find(|(it, _)| Some(*it) == direction.bearing && self.names.is_library_way(name));
            let own = direction.spellings.iter().flat_map(|word| typed(word, story));
            let own =
                own.filter(|word| english.is_none_or(|(_, known)| !known.contains(&word.as_str())));
            let (taken, mut free): (Vec<_>, Vec<_>) = own.partition(|word| is_taken(word));
            if let Some(first) = taken.first() {
                let other =
                    english.map(|(_, [_, long])| long.to_string()).or(free.first().cloned());
                let other = other.unwrap_or_else(|| free.push_mut(format!("to-{first}")).clone());
                respelt.push((taken, other));
            }
            let words = self.dictionary_words(free);
            cases.extend((!words.is_empty()).then(|| (words, self.names.way(name).0)));
        }
        let mut synonyms = HashMap::new();
        for (word, lines) in
            self.verbs.values().filter(|(word, _)| !PARSER_WORDS.contains(&word.as_str()))
        {
            synonyms.entry(Vec::from_iter(lines)).or_insert(word);
        }
        for (word, lines) in
            self.verbs.values().filter(|(word, _)| PARSER_WORDS.contains(&word.as_str()))
        {
            match synonyms.get(&Vec::from_iter(lines)) {
                Some(&other) => respelt.push((vec![word.clone()], other.clone())),
                None => {
                    let message = format!(
                        "Inform's parser keeps `{word}` for itself, so give the verb another word"
                    );
                    let verb = story
                        .verbs
                        .values()
                        .find(|it| it.spellings.iter().any(|it| it.to_lowercase() == *word));
                    self.losses.push(Loss::new(message, verb.map(|it| it.at).unwrap_or_default()));
                }
            }
        }

        let mut parsing = match language(story) {
            Some(language) => self.skipping(language),
            None => Vec::new(),
        };
        if !respelt.is_empty() {
            let case = |(words, other): &(Vec<String>, String)| {
                let [words, other] = [words.clone(), vec![other.clone()]]
                    .map(|it| self.dictionary_words(it).join(" or "));
                format!("if (parse-->1 == {words}) parse-->1 = {other};")
            };
            let mut lines = vec!["! The library has other uses for these words.".to_owned()];
            lines.extend(respelt.iter().map(case));
            self.entry_point("Respell", &lines);
            parsing.push("Respell();".into());
            // The library looks for OOPS and UNDO before it parses.
            if respelt
                .iter()
                .flat_map(|(words, _)| words)
                .any(|word| ["o", "oops", "undo"].contains(&word.as_str()))
            {
                self.replaced.insert("KeyboardPrimitive LibraryKeyboard".into());
                self.entry_point(
                    "KeyboardPrimitive letters words",
                    &["LibraryKeyboard(letters, words); if (words == parse) Respell();".into()],
                );
            }
        }
        if language(story).is_none() {
            let own = story
                .directions
                .values()
                .flat_map(|it| &it.spellings)
                .flat_map(|it| typed(it, story));
            let others = respelt
                .iter()
                .map(|(_, word)| word.clone())
                .filter(|it| !self.verbs.contains_key(&dictionary_key(it)));
            let words = self.dictionary_words(own.chain(others));
            let test = if words.is_empty() {
                "rfalse".into()
            } else {
                fill("return typed ==", words, " or ")
            };
            self.entry_point("IsWay typed", &[test + ";"]);
            parsing.insert(0, format!("{}();", self.needs.add("Skim")));
        }
        if !parsing.is_empty() {
            self.entry_point(
                if language(story).is_some() { "BeforeParsing  at" } else { "BeforeParsing" },
                &parsing,
            );
        }
        if cases.is_empty() {
            return Vec::new();
        }
        let cases = cases
            .into_iter()
            .map(|(words, way)| format!("    {}: return self == {way};", words.join(", ")));
        let lines = ["switch (NextWord()) {".into()]
            .into_iter()
            .chain(cases)
            .chain(["}".into(), "return -1;".into()]);
        self.entry_point("WayName", &Vec::from_iter(lines));
        vec!["objectloop (way in Compass) way.parse_name = WayName;".into()]
    }

    /// The rules that take out articles, and make each pronoun an "it".
    fn skipping(&mut self, language: &Language) -> Vec<String> {
        let nouns = HashSet::<String>::from_iter(
            self.story.things.values().flat_map(|it| thing_words(it, self.story)),
        );
        let is_idle = |word: &&String| {
            self.is_skipped(word, language)
                && (!nouns.contains(*word) || self.draft.player.is_some())
        };
        let fillers = self.dictionary_words(language.fillers.iter().filter(is_idle).cloned());
        let test = fill("    if (WordValue(at) ==", fillers, " or ").replace('\n', "\n        ");
        let mut lines = vec![
            "for (at = 2 : at <= NumberWords() : at++)".into(),
            format!("{test}) {}(at);", self.needs.add("SkipWord")),
            "Tokenise__(buffer, parse);".into(),
            "for (at = 2 : at <= NumberWords() : at++) switch (WordValue(at)) {".into(),
        ];
        let mut pronouns: IndexMap<&[Gender], Vec<String>> = IndexMap::new();
        language
            .pronouns
            .iter()
            .for_each(|(word, genders)| pronouns.entry(genders).or_default().push(word.clone()));
        for (genders, words) in pronouns {
            let attribute = |gender: Option<&Gender>| match gender {
                Some(Gender::Masculine) => "male",
                Some(Gender::Feminine) => "female",
                Some(Gender::Plural) => "pluralname",
                _ => "neuter",
            };
            let (words, refer) = (self.dictionary_words(words).join(", "), self.needs.add("Refer"));
            lines.push(format!(
                "    {words}: {refer}(at, {}, {});",
                attribute(genders.first()),
                attribute(genders.last())
            ));
        }
        lines.push("}".into());
        lines
    }
}
