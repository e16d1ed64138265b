//! `[Verbs]`, `[Nouns]` and `[Vars]`: the names that rules and texts use.

use std::collections::HashSet;
use std::collections::hash_map::Entry;

use koine_common::nearest;
use koine_core::story::Span;

use super::GameReader;
use super::entries::Numbering;
use super::line::{self, Line};
use crate::syntax::game::{Entries, HIGHEST, NAME_LENGTH, Synonyms};
use crate::syntax::vocabulary::{fold, variable_key};

/// The number of each folded spelling, and where it was given.
pub type Index = rustc_hash::FxHashMap<String, (i32, Span)>;

/// Past this many suggestions for names, looking for more is not worth its time.
const MOST_HINTS: usize = 200;

impl GameReader<'_, '_> {
    pub(super) fn words(&mut self, verbs: &[Line<'_>], nouns: &[Line<'_>]) {
        (self.game.verbs, self.verbs) = self.synonyms(verbs, Numbering::VERB);
        (self.game.nouns, self.nouns) = self.synonyms(nouns, Numbering::NOUN);
    }

    fn synonyms(&mut self, lines: &[Line<'_>], numbering: Numbering) -> (Entries<Synonyms>, Index) {
        let (mut entries, mut index) = (Entries::<Synonyms>::new(), Index::default());
        let mut outranked = HashSet::new();
        for entry in self.entries(lines, numbering) {
            let (number, at) = (entry.number, entry.at);
            let synonyms = entries.entry(number).or_insert(Synonyms { at, spellings: Vec::new() });
            let fields = entry.lines().flat_map(Line::fields);
            for field in fields.filter(|field| !field.text.is_empty()) {
                let spelling = self.spelling(field);
                match index.entry(fold(spelling)) {
                    Entry::Vacant(slot) => _ = slot.insert((number, field.at)),
                    Entry::Occupied(slot) if slot.get().0 == number || !field.at.is_authors() => {
                        continue;
                    }
                    // The author's word outranks that of a built-in header.
                    Entry::Occupied(mut slot) if !slot.get().1.is_authors() => {
                        outranked.insert(slot.insert((number, field.at)).0);
                    }
                    Entry::Occupied(slot) => {
                        let (what, (first, first_at)) = (numbering.what, *slot.get());
                        self.sources
                            .warning(field.at, format!("`{spelling}` is already {what} {first}"))
                            .see(first_at, "first given here")
                            .hint("a word keeps its first meaning; case and accents do not count");
                        continue;
                    }
                }
                synonyms.spellings.push(spelling.to_owned());
            }
        }
        // A header's word that the author has given to another number loses that spelling.
        for (number, synonyms) in
            entries.iter_mut().filter(|(number, _)| outranked.contains(number))
        {
            let mut seen = HashSet::new();
            synonyms.spellings.retain(|spelling| {
                let key = fold(spelling);
                index.get(&key).is_some_and(|owner| owner.0 == *number) && seen.insert(key)
            });
        }
        (entries, index)
    }

    /// The word that a player can type for a field: `GIU'` is `GIU`.
    fn spelling<'a>(&mut self, field: Line<'a>) -> &'a str {
        let word = field.text.trim_matches(|c: char| c.is_ascii_punctuation() || c == '’');
        let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if !word.is_empty() && (is_plain || fold(word).chars().all(char::is_alphanumeric)) {
            return word;
        }
        self.sources.warning(field.at, format!("no command can contain `{}`", field.text)).hint(
            "commands are split into words of letters and digits; put commas between synonyms",
        );
        field.text
    }

    pub(super) fn variables(&mut self, lines: &[Line<'_>]) {
        for token in lines.iter().flat_map(|line| line.tokens()) {
            let (at, name) = (token.at, token.text);
            if line::is_numeral(name) || name.contains(['%', '\\', '=', '#', '{', '}', '[', '@']) {
                self.sources
                    .error(at, format!("`{name}` cannot be the name of a variable"))
                    .hint("[Vars] lists only names, such as `turns,score`; each starts at 0");
                continue;
            }
            let count = self.game.variables.len();
            let index = *self.variables.entry(variable_key(name)).or_insert(count);
            match self.game.variables.get(index) {
                None => self.game.variables.push((at, name.to_owned())),
                Some((first_at, first)) if first.to_lowercase() == name.to_lowercase() => {
                    self.sources
                        .warning(at, format!("the variable `{name}` is declared twice"))
                        .see(*first_at, "first declared here")
                        .hint("both are one variable; remove or rename this one");
                }
                Some((first_at, first)) => {
                    self.sources
                        .warning(at, format!("`{name}` and `{first}` are the same variable"))
                        .see(*first_at, "first declared here")
                        .hint(format!("only the first {NAME_LENGTH} letters of a name count"));
                }
            }
            if index == count && count == HIGHEST as usize {
                self.past_limit(at, format!("{HIGHEST} variables"));
            }
        }
    }

    pub(super) fn variable(&self, name: &str) -> Option<usize> {
        self.variables.get(&variable_key(name)).copied()
    }

    pub(super) fn verb(&self, word: &str) -> Option<i32> {
        look_up(&self.verbs, word)
    }

    pub(super) fn noun(&self, word: &str) -> Option<i32> {
        look_up(&self.nouns, word)
    }

    pub(super) fn nearest_variable(&mut self, name: &str) -> Option<String> {
        self.hints += 1;
        let names = self.game.variables.iter().map(|(_, name)| name.as_str());
        (self.hints <= MOST_HINTS).then(|| nearest(name, names))?.map(str::to_owned)
    }

    /// Reports a word that `[Verbs]` or `[Nouns]` does not have.
    pub(super) fn unknown_word(&mut self, at: Span, word: &str, numbering: Numbering) {
        let Numbering { what, section, .. } = numbering;
        let entries =
            if numbering == Numbering::VERB { &self.game.verbs } else { &self.game.nouns };
        let spellings = entries.values().flat_map(|entry| &entry.spellings).map(String::as_str);
        let near = if self.sources.is_saturated() { None } else { nearest(word, spellings) };
        self.sources.error(at, format!("there is no {what} `{word}`")).hint(match near {
            Some(near) => format!("did you mean `{near}`? If not, add it to [{section}]"),
            None => format!("add it to [{section}]"),
        });
    }
}

/// Also finds `GIU` for `GIU'`, in which the apostrophe stands for an accent.
fn look_up(index: &Index, word: &str) -> Option<i32> {
    let unaccented = || index.get(&fold(word.strip_suffix(['\'', '`', '’'])?));
    index.get(&fold(word)).or_else(unaccented).map(|found| found.0)
}
