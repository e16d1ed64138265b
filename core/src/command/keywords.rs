//! The keyword parser: a verb, then up to three known words, and all else is skipped.
//!
//! It reads [`Grammar::TwoWords`] too, which differs only in how the words are found in a line.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::{Command, Spellings};
use crate::compile::ids::{Class, Id, Ids, NOTHING};
use crate::story::{Field, Grammar, Span, Story, TwoWords};
use crate::typing::Habits;
use crate::{Fault, Machine};

pub(crate) struct Keywords {
    /// By spelling, or by stem if there are only two words.
    meanings: FxHashMap<String, Meaning>,
    abbreviations: FxHashMap<String, Meaning>,
    pub two_words: Option<TwoWords>,
    /// Worked out at the first typed line.
    pub habits: OnceLock<Habits>,
    /// Worked out when a command is first spelled.
    spellings: OnceLock<Spellings>,
}

/// One spelling can be both a verb and a word.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meaning {
    pub verb: Id,
    pub direction: Id,
    pub word: Id,
}

/// Text as the keyword parser compares it: in lower case and without accents.
pub fn fold_keyword(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.nfkd().filter(|c| !is_accent(c)).nfc().flat_map(char::to_lowercase).collect()
}

/// As [`fold_keyword`], without a copy of what is typed that way already.
pub(crate) fn folded(text: &str) -> Cow<'_, str> {
    match text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        true => text.into(),
        false => fold_keyword(text).into(),
    }
}

/// The word without the quotes and stops around it, if anything is left.
fn unpunctuated(word: &str) -> Option<&str> {
    Some(word.trim_matches(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty())
}

impl Keywords {
    /// Where a spelling has two meanings, the author's outranks the library's, then the first wins.
    pub(super) fn new(story: &Story, ids: &Ids) -> Result<Keywords, Fault> {
        let directions = ids.range(Class::Direction).zip(story.directions.values()).rev();
        let directions: FxHashMap<_, _> =
            directions.filter_map(|(id, way)| Some((way.verb.as_ref()?, id))).collect();
        let two_words = match &story.grammar {
            Grammar::TwoWords(two_words) => Some(two_words.clone()),
            _ => None,
        };
        let key = |spelling: &str| match &two_words {
            Some(two_words) => two_words.stem(spelling),
            None => fold_keyword(spelling),
        };
        let direction = |verb| directions.get(verb).copied().unwrap_or(NOTHING);
        let mut meanings = FxHashMap::<String, Meaning>::default();
        for library in [true, false] {
            let verbs = ids.range(Class::Verb).zip(&story.verbs).rev();
            for (id, (name, verb)) in verbs.filter(|(_, (_, verb))| verb.library == library) {
                for spelling in &verb.spellings {
                    let meaning = meanings.entry(key(spelling)).or_default();
                    (meaning.verb, meaning.direction) = (id, direction(name));
                }
            }
        }
        for (id, word) in ids.range(Class::Word).zip(story.words.values()).rev() {
            for spelling in &word.spellings {
                meanings.entry(key(spelling)).or_default().word = id;
            }
        }
        let mut abbreviations = FxHashMap::default();
        for (short, name) in two_words.iter().flat_map(|two_words| &two_words.abbreviations) {
            let verb = ids.named(story, Class::Verb, name.as_str());
            let verb = verb.map_err(|undefined| undefined.at(Span::default()))?;
            let meaning = Meaning { verb, direction: direction(name), word: NOTHING };
            abbreviations.entry(fold_keyword(short)).or_insert(meaning);
        }
        let (habits, spellings) = Default::default();
        Ok(Keywords { meanings, abbreviations, two_words, habits, spellings })
    }

    /// `machine` must be the one whose parser this is.
    pub(crate) fn spellings(&self, machine: &Machine) -> &Spellings {
        self.spellings.get_or_init(|| Spellings::new(machine, self))
    }

    /// The command, which has no verb if the line has none.
    pub(crate) fn parse(&self, line: &str) -> Command {
        match self.two_words {
            Some(_) => self.first_two(line),
            None => self.skim(line),
        }
    }

    /// A word that the story does not know, for trying what it does with one.
    pub(super) fn unknown_word(&self) -> String {
        let hums = (1..10).map(|length| format!("h{}", "m".repeat(length)));
        let letters = ('a'..=char::MAX).filter(|letter| letter.is_alphanumeric()).map(String::from);
        hums.chain(letters).find(|word| self.meaning(word).is_none()).unwrap_or_default()
    }

    pub(crate) fn meaning(&self, word: &str) -> Option<Meaning> {
        let find = |word: &str| match &self.two_words {
            Some(two_words) => self.meanings.get(&two_words.stem(word)),
            None => self.meanings.get(&*folded(word)),
        };
        // A stem may hold a hyphen, so the word is tried as it stands first.
        find(word).or_else(|| find(unpunctuated(word)?)).copied()
    }

    /// What the line's words mean, if they are one or two known words in plain letters.
    #[inline]
    pub(crate) fn bare_words(&self, line: &str) -> Option<(Meaning, Option<Meaning>)> {
        let is_bare = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let meaning = |word| self.meaning(Some(word).filter(is_bare)?);
        match line.split_once(' ') {
            Some((first, second)) => Some((meaning(first)?, Some(meaning(second)?))),
            None if self.abbreviations.is_empty() => Some((meaning(line)?, None)),
            None => Some((self.meaning_alone(Some(line).filter(is_bare)?)?, None)),
        }
    }

    /// What a word means as a line by itself.
    pub(crate) fn meaning_alone(&self, word: &str) -> Option<Meaning> {
        let short = unpunctuated(word).and_then(|word| self.abbreviations.get(&*folded(word)));
        short.copied().or_else(|| self.meaning(word))
    }

    fn first_two(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let (first, second) = (words.next().unwrap_or_default(), words.next());
        let verb = if second.is_some() { self.meaning(first) } else { self.meaning_alone(first) };
        let verb = verb.unwrap_or_default();
        let mut command = Command::default();
        (command[Field::Verb], command[Field::Direction]) = (verb.verb, verb.direction);
        if let Some(noun) = second.filter(|_| verb.verb != NOTHING) {
            command[Field::First] = self.meaning(noun).unwrap_or_default().word;
            command[Field::Trailing] = 1;
        }
        command
    }

    fn skim(&self, line: &str) -> Command {
        let line = folded(line);
        let mut command = Command::default();
        let mut free: &[Field] = &[Field::First, Field::Second, Field::Third];
        let all_free = free;
        for word in line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            let meaning = self.meanings.get(word).copied().unwrap_or_default();
            if command[Field::Verb] != NOTHING {
                command[Field::Trailing] = 1;
            } else if meaning.verb != NOTHING {
                // Words before the verb count only if there is no verb.
                (command, free) = (Command::default(), all_free);
                (command[Field::Verb], command[Field::Direction]) =
                    (meaning.verb, meaning.direction);
                continue;
            }
            if let Some((&field, rest)) = free.split_first().filter(|_| meaning.word != NOTHING) {
                (command[field], free) = (meaning.word, rest);
            }
        }
        command
    }
}
