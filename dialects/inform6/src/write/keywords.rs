//! How typed letters are folded, and the vocabulary of the keyword parser.

use indexmap::IndexMap;
use koine_common::passes::up_to_sign;
use koine_core::fold_keyword;
use koine_core::story::*;

use super::source::{Source, Width};

/// No word of the vocabulary is longer than this, since no input is.
const LONGEST: usize = 200;
/// The player's commands that the runtime takes without their slash.
const BARE_COMMANDS: [&str; 5] = ["undo", "save", "restore", "load", "restart"];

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

/// For each spelling: where it is defined, and the verb, direction and word that it is.
type Meanings = IndexMap<String, (Span, [Value; 3])>;

fn meaning_of_verb(story: &Story, verb: &VerbName) -> [Value; 3] {
    let way = story.directions.iter().find(|(_, way)| way.verb.as_ref() == Some(verb));
    let way = way.map(|(way, _)| Value::Direction(way.clone())).unwrap_or_default();
    [Value::Verb(verb.clone()), way, Value::Nothing]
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

    pub(super) fn two_words(&mut self, grammar: &TwoWords) {
        self.constant("STEM_LENGTH", grammar.letters);
        let objection = [Statement::print(vec![grammar.objection.as_str().into()], Ending::Line)];
        self.routine("Objection".into(), &objection);
        self.keywords(&|spelling| grammar.stem(up_to_sign(spelling)));
        let abbreviations = grammar.abbreviations.iter().map(|(short, verb)| {
            (fold_keyword(short), (Span::default(), meaning_of_verb(self.story, verb)))
        });
        self.vocabulary("abbreviations", abbreviations.collect());
        let story = self.story;
        let whole = story.verbs.iter().flat_map(|(name, verb)| {
            let spellings = verb.spellings.iter().map(|spelling| fold_keyword(spelling));
            let shared = spellings.filter(|word| BARE_COMMANDS.contains(&word.as_str()));
            shared.map(move |word| (word, (verb.at, meaning_of_verb(story, name))))
        });
        self.vocabulary("whole_verbs", whole.collect());
    }

    /// Where a spelling has two meanings, the author's outranks the library's, then the first wins.
    /// `key` gives what counts of a spelling.
    pub(super) fn keywords(&mut self, key: &dyn Fn(&str) -> String) {
        let story = self.story;
        let mut meanings = Meanings::new();
        let mut verbs = Vec::from_iter(&story.verbs);
        verbs.sort_by_key(|(_, verb)| verb.library);
        for (name, verb) in verbs {
            for spelling in &verb.spellings {
                meanings.entry(key(spelling)).or_insert((verb.at, meaning_of_verb(story, name)));
            }
        }
        for (name, word) in &story.words {
            for spelling in &word.spellings {
                let (_, [.., meaning]) =
                    meanings.entry(key(spelling)).or_insert((word.at, Default::default()));
                if *meaning == Value::Nothing {
                    *meaning = Value::Word(name.clone());
                }
            }
        }
        self.vocabulary("keywords", meanings);
    }

    fn vocabulary(&mut self, name: &str, meanings: Meanings) {
        let mut rows = Vec::new();
        for (spelling, (at, values)) in meanings {
            let spelling = self.spelling(&spelling, at);
            rows.extend(spelling.map(|spelling| {
                [spelling].into_iter().chain(values.iter().map(|value| self.value(value))).collect()
            }));
        }
        rows.push(vec!["0".to_owned(); 4]);
        self.line("! A spelling, and the verb, way and word that it is.");
        self.array(name, Width::Word, rows);
    }
}
