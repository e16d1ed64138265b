//! Losses that several writers look for: commands that are left out, and words that fall together.

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_core::story::*;
use koine_formatter::SOFT_HYPHEN;
use unicode_normalization::UnicodeNormalization;

use crate::Loss;

/// The commands that `story` has only because it is [furnished](Story::furnish), and `bare` lacks.
pub fn stock_commands(story: &Story, bare: &Story) -> Option<Loss> {
    let kept: IndexSet<_> = bare.verbs.values().flat_map(|verb| &verb.spellings).collect();
    let usual = story.verbs.values().filter_map(|verb| verb.spellings.first());
    let mut lost = usual.filter(|spelling| !kept.contains(spelling));
    let (first, count) = (lost.next()?, 1 + lost.count());
    let message = format!(
        "{count} stock commands that no rule names, such as `{first}`, are left out with the \
         library's rarer synonyms, so the result does not understand them"
    );
    Some(Loss::new(message, Span::default()))
}

/// One word that the player may type.
#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    /// As the story spells it.
    pub word: &'a str,
    /// Equal for synonyms.
    pub meaning: usize,
    /// Where its verb, thing or direction is defined.
    pub at: Span,
}

impl Spelling<'_> {
    /// A loss that points at this word.
    pub fn loss(self, message: String) -> Loss {
        Loss::new(message, self.at).about(self.word)
    }
}

/// The first word of each way to say a verb.
pub fn verb_spellings(story: &Story) -> Vec<Spelling<'_>> {
    let of_verb = story.verbs.values().enumerate().flat_map(|(meaning, verb)| {
        let words = verb.spellings.iter().filter_map(|it| it.split_whitespace().next());
        words.map(move |word| Spelling { word, meaning, at: verb.at })
    });
    of_verb.collect()
}

/// The words that name things in a sentence. A thing without a noun goes by its printed name.
pub fn thing_spellings(story: &Story) -> Vec<Spelling<'_>> {
    let mut all = Vec::new();
    for (meaning, Thing { vocabulary, label, at, .. }) in story.things.values().enumerate() {
        let printed = label.parts.iter().filter_map(|part| match part {
            Part::Plain(text) if vocabulary.nouns.is_empty() => Some(text),
            _ => None,
        });
        let nouns = vocabulary.nouns.iter().map(|(noun, _)| noun);
        let texts = nouns.chain(&vocabulary.adjectives).chain(printed);
        let words = texts.flat_map(|text| text.split_whitespace());
        all.extend(words.map(|word| Spelling { word, meaning, at: *at }));
    }
    all
}

/// A word as the sentence parser compares it.
pub fn sentence_key(word: &str, language: &Language) -> String {
    let mut key = String::new();
    let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
    for letter in word.nfc().flat_map(char::to_lowercase) {
        match language.letters.iter().find(|(special, _)| *special == letter) {
            Some((_, plain)) => key += plain,
            None => key.extend((letter != '-' && letter != SOFT_HYPHEN).then_some(letter)),
        }
    }
    key
}

/// The pairs of words with different meanings that the source tells apart and the target does not.
/// The first of each pair is the author's.
pub fn merged<'a>(
    spellings: &[Spelling<'a>],
    in_source: &dyn Fn(&str) -> String,
    in_target: &dyn Fn(&str) -> String,
) -> Vec<(Spelling<'a>, Spelling<'a>)> {
    let (mut first, mut seen) = (HashMap::new(), IndexSet::new());
    let mut pairs = Vec::new();
    for &own in spellings {
        let (source, target) = (in_source(own.word), in_target(own.word));
        if target.is_empty() || !seen.insert((source, target.clone())) {
            continue;
        }
        let other = *first.entry(target).or_insert(own);
        if other.meaning != own.meaning {
            let orders = [(own, other), (other, own)];
            pairs.extend(orders.into_iter().find(|(one, _)| one.at.is_authors()));
        }
    }
    pairs
}
