//! How typed letters are folded, and the vocabulary of the keyword parser.

use indexmap::IndexMap;
use koine_core::fold_keyword;
use koine_core::story::*;

use super::source::{Source, Width};

/// No word of the vocabulary is longer than this, since no input is.
const LONGEST: usize = 200;

/// Every word that a player may type, as the story spells it.
pub(super) fn typed_words(story: &Story) -> Vec<String> {
    let mut words: Vec<String> =
        story.verbs.values().flat_map(|verb| verb.spellings.clone()).collect();
    words.extend(story.words.values().flat_map(|word| word.spellings.clone()));
    words.extend(story.directions.values().flat_map(|way| way.spellings.clone()));
    if let Grammar::Sentences(language) = &story.grammar {
        words.extend(language.letters.iter().map(|(letter, _)| letter.to_string()));
        for Thing { vocabulary, label, .. } in story.things.values() {
            words.extend(
                vocabulary
                    .nouns
                    .iter()
                    .map(|(noun, _)| noun)
                    .chain(&vocabulary.adjectives)
                    .chain(&vocabulary.prefixes)
                    .cloned(),
            );
            words.push(label.excerpt());
        }
    }
    words.iter_mut().for_each(|word| word.retain(char::is_alphanumeric));
    words
}

impl Source<'_> {
    /// A folded word as a string, unless it cannot be typed.
    pub(super) fn spelling(&mut self, word: &str, at: Span) -> Option<String> {
        let can_be_typed =
            word.chars().count() <= LONGEST && word.chars().all(|letter| self.alphabet.has(letter));
        if !can_be_typed {
            self.lose(format!("the word `{word}` cannot be typed on the Z-machine"), at);
        }
        (can_be_typed && !word.is_empty()).then(|| self.alphabet.quote(word))
    }

    /// The routine that keeps a typed letter beyond ASCII in the form in which words are compared.
    pub(super) fn folding(&mut self, fold: &dyn Fn(&str) -> String) {
        self.line("[ FoldSpecial code;");
        let letters: Vec<(char, usize)> =
            self.alphabet.extras().filter(|(letter, _)| letter.is_alphanumeric()).collect();
        for (letter, code) in letters {
            let folded = fold(&letter.to_string());
            let codes = folded.chars().filter_map(|letter| self.alphabet.code(letter));
            let keep: String = codes.map(|code| format!("Keep({code}); ")).collect();
            self.line(format!("    if (code == {code}) {{ {keep}rtrue; }} ! {letter}"));
        }
        self.line("    rfalse;\n];");
    }

    /// Where a spelling has two meanings, the author's outranks the library's, then the first wins.
    pub(super) fn keywords(&mut self) {
        let story = self.story;
        let mut meanings: IndexMap<String, (Span, [Value; 3])> = IndexMap::new();
        let mut verbs = Vec::from_iter(&story.verbs);
        verbs.sort_by_key(|(_, verb)| verb.library);
        for (name, verb) in verbs {
            let way = story.directions.iter().find(|(_, way)| way.verb.as_ref() == Some(name));
            let way = way.map(|(way, _)| Value::Direction(way.clone())).unwrap_or_default();
            for spelling in &verb.spellings {
                meanings
                    .entry(fold_keyword(spelling))
                    .or_insert((verb.at, [Value::Verb(name.clone()), way.clone(), Value::Nothing]));
            }
        }
        for (name, word) in &story.words {
            for spelling in &word.spellings {
                let (_, [.., meaning]) =
                    meanings.entry(fold_keyword(spelling)).or_insert((word.at, Default::default()));
                if *meaning == Value::Nothing {
                    *meaning = Value::Word(name.clone());
                }
            }
        }
        let mut rows = Vec::new();
        for (spelling, (at, values)) in meanings {
            let spelling = self.spelling(&spelling, at);
            rows.extend(spelling.map(|spelling| {
                [spelling].into_iter().chain(values.iter().map(|value| self.value(value))).collect()
            }));
        }
        rows.push(vec!["0".to_owned(); 4]);
        self.line("! A spelling, and the verb, way and word that it is.");
        self.array("keywords", Width::Word, rows);
    }
}
