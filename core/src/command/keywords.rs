//! The keyword parser: a verb, then up to three known words, and all else is skipped.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::Command;
use crate::compile::ids::{Class, Id, Ids, NOTHING};
use crate::story::{Field, Story};

pub(crate) struct Keywords {
    meanings: FxHashMap<String, Meaning>,
}

/// One spelling can be both a verb and a word.
#[derive(Clone, Copy, Default)]
struct Meaning {
    verb: Id,
    direction: Id,
    word: Id,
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

impl Keywords {
    /// Where a spelling has two meanings, the author's outranks the library's, then the first wins.
    pub(super) fn new(story: &Story, ids: &Ids) -> Keywords {
        let directions = ids.range(Class::Direction).zip(story.directions.values()).rev();
        let directions: FxHashMap<_, _> =
            directions.filter_map(|(id, way)| Some((way.verb.as_ref()?, id))).collect();
        let mut meanings = FxHashMap::<String, Meaning>::default();
        for library in [true, false] {
            let verbs = ids.range(Class::Verb).zip(&story.verbs).rev();
            for (id, (name, verb)) in verbs.filter(|(_, (_, verb))| verb.library == library) {
                for spelling in &verb.spellings {
                    let meaning = meanings.entry(fold_keyword(spelling)).or_default();
                    (meaning.verb, meaning.direction) =
                        (id, directions.get(name).copied().unwrap_or(NOTHING));
                }
            }
        }
        for (id, word) in ids.range(Class::Word).zip(story.words.values()).rev() {
            for spelling in &word.spellings {
                meanings.entry(fold_keyword(spelling)).or_default().word = id;
            }
        }
        Keywords { meanings }
    }

    pub(crate) fn parse(&self, line: &str) -> Command {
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
