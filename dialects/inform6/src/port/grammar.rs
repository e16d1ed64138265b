//! The story's words and verbs, as the dictionary and the grammar have them.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use koine_common::port::wording::{Words, spellings, verb_spellings};
use koine_common::port::{Command, Draft, Operand, Slot, Standard};
use koine_core::fold_keyword;
use koine_core::story::*;

use super::Source;
use super::names::{dictionary_key, library_verb};
use super::text::fill;

/// The Z-machine has room for 255 verbs, and the library has these.
const MOST_VERBS: usize = 255 - 104;
/// A grammar of fewer letters shares the line with its words.
const SHORT: usize = 40;

pub(super) fn language(story: &Story) -> Option<&Language> {
    if let Grammar::Sentences(language) = &story.grammar { Some(language) } else { None }
}

/// The ways to type a word.
pub(super) fn typed(word: &str, story: &Story) -> IndexSet<String> {
    match language(story) {
        Some(language) => spellings(word, language),
        None => [word.to_lowercase(), fold_keyword(word)].into(),
    }
}

pub(super) fn thing_words(thing: &Thing, story: &Story) -> Vec<String> {
    let Some(language) = language(story) else {
        return thing.vocabulary.nouns.iter().map(|(noun, _)| noun.clone()).collect();
    };
    let Words { nouns, adjectives } = Words::of(thing, language);
    nouns.iter().chain(&adjectives).flat_map(|word| spellings(word, language)).collect()
}

/// Every word that the player can type.
pub(super) fn all_words(draft: &Draft) -> Vec<String> {
    let story = &draft.story;
    let things = story.things.values().flat_map(|thing| thing_words(thing, story));
    let forms = draft.commands.values().flat_map(|it| &it.forms).flat_map(|form| &form.spellings);
    let verbs = story.verbs.values().flat_map(|verb| &verb.spellings).chain(forms);
    let others = story
        .directions
        .values()
        .flat_map(|it| &it.spellings)
        .chain(story.words.values().flat_map(|it| &it.spellings));
    things.chain(verbs.chain(others).cloned()).collect()
}

/// One line of a verb's grammar.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Line {
    tokens: Vec<String>,
    action: String,
    /// Whether the library's own lines for the word stay.
    is_standard: bool,
    is_meta: bool,
}

/// The lines, with one for those that differ only in a preposition or a particle.
fn joined(lines: &[Line]) -> Vec<Line> {
    let mut kept: Vec<Line> = Vec::new();
    for line in lines {
        let absorbs = |other: &mut Line| {
            let is_alike = other.action == line.action && other.tokens.len() == line.tokens.len();
            let pairs = other.tokens.iter_mut().zip(&line.tokens).filter(|(a, b)| a != b);
            match &mut Vec::from_iter(pairs)[..] {
                [(one, more)] if is_alike && one.starts_with('\'') && more.starts_with('\'') => {
                    **one += &format!("/{more}");
                    true
                }
                _ => false,
            }
        };
        if !kept.iter_mut().any(absorbs) {
            kept.push(line.clone());
        }
    }
    kept
}

impl Source<'_> {
    /// The words in quotes, less those that Inform cannot tell from an earlier one or cannot read.
    pub(super) fn dictionary_words(&self, words: impl IntoIterator<Item = String>) -> Vec<String> {
        let mut keys = HashSet::new();
        let is_letter = |it: char| {
            (it.is_alphanumeric() || "-'?".contains(it)) && it <= 'ÿ' && self.alphabet.has(it)
        };
        let readable =
            words.into_iter().filter(|word| !word.is_empty() && word.chars().all(is_letter));
        let quote = |word: String| {
            format!(
                "'{}{}'",
                word.replace('\'', "^"),
                if word.chars().count() == 1 { "//" } else { "" }
            )
        };
        readable.filter(|word| keys.insert(dictionary_key(word))).map(quote).collect()
    }

    fn alternatives(&self, words: &[String]) -> String {
        self.dictionary_words(words.iter().flat_map(|word| typed(word, self.story))).join("/")
    }

    fn sentence_lines(
        &mut self,
        name: &VerbName,
        command: &Command,
        language: &Language,
    ) -> Vec<(Vec<String>, Line)> {
        let (actions, mut lines) = (self.actions(name), Vec::new());
        for (form, spelling) in
            command.forms.iter().flat_map(|form| form.spellings.iter().map(move |it| (form, it)))
        {
            let spelling = spelling.to_lowercase();
            let mut words = spelling.split(' ');
            let first = Vec::from_iter(verb_spellings(words.next().unwrap_or_default(), language));
            let particle =
                Vec::from_iter(words.filter(|it| !self.is_skipped(it, language)).map(String::from));
            let leads = particle.last().is_some_and(|last| language.never_last.contains(last));
            for pattern in &form.patterns {
                let mut action = actions[0].clone();
                let mut tokens = Vec::new();
                let first_operand = pattern
                    .iter()
                    .find_map(|it| if let Slot::Thing(it, ..) = it { Some(*it) } else { None });
                let is_reversed = first_operand == Some(Operand::Second);
                match Slot::range(pattern, Operand::Noun) {
                    None if is_reversed => tokens.push(self.needs.add("NoNoun").to_owned()),
                    Some(_) if is_reversed => action += " reverse",
                    _ => {}
                }
                for slot in pattern {
                    tokens.push(match slot {
                        Slot::Thing(.., Range::Topic) => self.needs.add("Subject").into(),
                        Slot::Thing(.., Range::Anywhere) => {
                            format!("scope={}", self.needs.add("Anywhere"))
                        }
                        Slot::Thing(..) => "noun".into(),
                        Slot::Direction => "noun=ADirection".into(),
                        Slot::Word(words) => {
                            let onto = words.iter().any(|word| word == "auf");
                            action =
                                actions.get(if onto { 2 } else { 1 }).cloned().unwrap_or(action);
                            self.alternatives(words)
                        }
                    });
                }
                let particle =
                    particle.iter().map(|word| self.alternatives(std::slice::from_ref(word)));
                tokens.splice(if leads { 0..0 } else { tokens.len()..tokens.len() }, particle);
                let towards = tokens.iter().position(|token| token == "noun=ADirection");
                let mut line =
                    Line { tokens, action, is_standard: false, is_meta: command.is_free };
                lines.push((first.clone(), line.clone()));
                if let Some(position) = towards {
                    line.tokens.insert(position, self.alternatives(&language.towards));
                    lines.push((first.clone(), line));
                }
            }
        }
        lines
    }

    pub(super) fn verbs(&mut self) -> Verbs {
        let (draft, story) = (self.draft, self.story);
        let mut all = Verbs::new();
        let mut verbs = Vec::from_iter(
            story.verbs.iter().filter_map(|(name, it)| Some((name, it, draft.commands.get(name)?))),
        );
        verbs.sort_by_key(|(_, verb, _)| verb.library);
        for (name, verb, command) in verbs {
            let lines = match (language(story), command.standard) {
                (Some(language), _) => self.sentence_lines(name, command, language),
                (None, standard) => {
                    let is_meta = standard.is_some_and(Standard::is_service);
                    let tokens = match standard {
                        _ if is_meta => Vec::new(),
                        Some(Standard::Go) => vec!["noun=ADirection".into()],
                        _ => vec![self.needs.add("Word").to_owned(); 2],
                    };
                    let line = Line {
                        tokens,
                        action: self.actions(name).swap_remove(0),
                        is_standard: standard.is_some(),
                        is_meta,
                    };
                    vec![(
                        verb.spellings.iter().flat_map(|word| typed(word, story)).collect(),
                        line,
                    )]
                }
            };
            for (word, line) in
                lines.iter().flat_map(|(words, line)| words.iter().map(move |word| (word, line)))
            {
                let (first, own) =
                    all.entry(dictionary_key(word)).or_insert((word.clone(), IndexSet::new()));
                let rival = own.iter().find(|other| other.tokens == line.tokens);
                if rival.is_some_and(|rival| rival.action != line.action) && first != word {
                    let message =
                        format!("Inform reads nine letters of a word, so `{word}` is `{first}`");
                    self.losses.push(koine_common::Loss::new(message, verb.at));
                }
                own.extend(rival.is_none().then(|| line.clone()));
            }
        }
        // The parser completes a sentence that is too short for a line, so the shortest must come first.
        all.values_mut().for_each(|(_, lines)| lines.sort_by_key(|line| line.tokens.len()));
        all
    }

    pub(super) fn grammar(&mut self) {
        let mut verbs: IndexMap<Vec<Line>, IndexMap<Option<usize>, Vec<String>>> = IndexMap::new();
        let ways = self.story.directions.values().flat_map(|direction| &direction.spellings);
        let ways = HashSet::<String>::from_iter(ways.map(|word| dictionary_key(word)));
        for (key, (word, lines)) in std::mem::take(&mut self.verbs) {
            let library = library_verb(&word);
            // The library saves, loads and quits by itself.
            if !(library.is_some() && lines.iter().all(|it| it.is_meta && it.is_standard)
                || ways.contains(&key))
            {
                verbs
                    .entry(lines.into_iter().collect())
                    .or_default()
                    .entry(library)
                    .or_default()
                    .push(word);
            }
        }
        let mut count = 0;
        for (lines, mut groups) in verbs {
            let spell = |line: &Line| {
                ["*"]
                    .into_iter()
                    .chain(line.tokens.iter().map(String::as_str))
                    .chain(["->", &line.action])
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let grammar = fill("", joined(&lines).iter().map(spell), "  ");
            let grammar = format!("{}{grammar}", if grammar.len() < SHORT { " " } else { "\n" });
            let new = groups
                .shift_remove(&None)
                .map(|words| self.dictionary_words(words))
                .filter(|it| !it.is_empty());
            let mut model = None;
            for words in groups.into_values() {
                let words = self.dictionary_words(words);
                model = model.or(words.first().cloned());
                let manner =
                    if lines.iter().all(|line| line.is_standard) { "first" } else { "replace" };
                self.line(format!("{} {manner}{grammar};", fill("Extend only", words, " ")));
                count += 1;
            }
            match (new, model) {
                (Some(words), Some(model)) => {
                    self.line(format!("{} = {model};", fill("Verb", words, " ")))
                }
                (Some(words), None) => {
                    let head =
                        if lines.iter().all(|line| line.is_meta) { "Verb meta" } else { "Verb" };
                    self.line(format!("{}{grammar};", fill(head, words, " ")));
                    count += 1;
                }
                (None, _) => {}
            }
        }
        if count > MOST_VERBS {
            self.losses.push(koine_common::Loss::new(
                "the Z-machine has no room for so many verbs; compile for Glulx",
                Span::default(),
            ));
        }
    }
}

/// The lines of each first word, by what the dictionary keeps of it.
pub(super) type Verbs = IndexMap<String, (String, IndexSet<Line>)>;
