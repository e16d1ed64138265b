//! The sentence parser's tables of verbs and their patterns.

use koine_core::story::*;

use super::sentences::fold;
use super::source::{Source, Width};

impl Source<'_> {
    pub(super) fn verbs(&mut self, language: &Language) {
        let mut rows = Vec::new();
        let ending = fold(&language.verb_ending, language);
        for (name, verb) in &self.story.verbs {
            let patterns = self.patterns(name, verb, &|_| true);
            for spelling in &verb.spellings {
                let folded = fold(spelling, language);
                let (first, particle) = folded.split_once(' ').unwrap_or((&folded, ""));
                let stem =
                    first.strip_suffix(&ending).filter(|stem| stem.len() > 1).unwrap_or(first);
                let marks = [(!verb.library, "BY_AUTHOR"), (stem != first, "WITH_ENDING")];
                let marks: Vec<&str> =
                    marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).collect();
                let Some(stem) = self.spelling(stem, verb.at) else { continue };
                let row = vec![
                    stem,
                    self.spelling(particle, verb.at).unwrap_or("0".into()),
                    self.value(&Value::Verb(name.clone())),
                    patterns.clone(),
                    if marks.is_empty() { "0".into() } else { marks.join("+") },
                    self.alphabet.quote(&self.example(spelling, verb, language)),
                ];
                // One "auf" is enough for "häng den Mantel auf den Haken".
                let story = self.story;
                let is_particle = |token: &Token| match token {
                    Token::Preposition(word) => (story.words.get(word).iter())
                        .any(|word| word.spellings.iter().any(|it| fold(it, language) == particle)),
                    _ => false,
                };
                let repeats = |pattern: &[Token]| pattern.iter().any(is_particle);
                if verb.patterns.iter().any(|pattern| repeats(pattern))
                    && !verb.spellings.iter().any(|other| fold(other, language) == first)
                {
                    let mut bare = row.clone();
                    (bare[1], bare[3]) = ("0".into(), self.patterns(name, verb, &repeats));
                    rows.push(((verb.library, true), bare));
                }
                rows.push(((verb.library, particle.is_empty()), row));
            }
        }
        rows.sort_by_key(|(rank, _)| *rank);
        self.line("Constant BY_AUTHOR = 1;\nConstant WITH_ENDING = 2;\n! A stem, its particle, the verb, its patterns, marks, and an example.");
        self.array(
            "verbs",
            Width::Word,
            rows.into_iter().map(|(_, row)| row).chain([vec!["0".into()]]),
        );
    }

    /// The name of the table of the verb's patterns, or 0. One that is not wanted only keeps its number.
    fn patterns(
        &mut self,
        name: &VerbName,
        verb: &Verb,
        is_wanted: &dyn Fn(&[Token]) -> bool,
    ) -> String {
        if verb.patterns.is_empty() {
            return "0".into();
        }
        let mut rows = vec![vec![verb.patterns.len().to_string()]];
        for pattern in &verb.patterns {
            if !is_wanted(pattern) {
                rows.push(vec!["NO_WORD".into(), "0".into()]);
                continue;
            }
            let token = |token: &Token| match token {
                Token::Thing(_, Range::Reach) => "IN_REACH".into(),
                Token::Thing(_, Range::Sight) => "IN_SIGHT".into(),
                Token::Thing(_, Range::Anywhere) => "ANYWHERE".into(),
                Token::Thing(_, Range::Topic) => "A_TOPIC".into(),
                Token::Direction => "A_DIRECTION".into(),
                Token::Number => "A_NUMBER".into(),
                Token::Preposition(word) => self.value(&Value::Word(word.clone())),
            };
            let order = Token::take_either_order(pattern).then(|| "EITHER_ORDER".into());
            rows.push(
                order.into_iter().chain(pattern.iter().map(token)).chain(["0".into()]).collect(),
            );
        }
        let table = self.fresh("syntax", name.as_str());
        self.array(&table, Width::Word, rows);
        table
    }

    fn example(&self, spelling: &str, verb: &Verb, language: &Language) -> String {
        const LONGEST: usize = 100;
        let (first, particle) = spelling.split_once(' ').unwrap_or((spelling, ""));
        let words = verb.patterns.first().into_iter().flatten().filter_map(|token| match token {
            Token::Thing(..) => Some(
                language.replies.get(&Objection::Something).map_or("something", String::as_str),
            ),
            Token::Preposition(word) => {
                self.story.words.get(word)?.spellings.first().map(String::as_str)
            }
            Token::Direction => {
                self.story.directions.values().next()?.spellings.first().map(String::as_str)
            }
            Token::Number => Some("1"),
        });
        let words = Vec::from_iter(words);
        // A particle that repeats the preposition is left out, if the verb can do without.
        let is_idle = words.contains(&particle) && verb.spellings.iter().any(|own| own == first);
        let sentence = language.sentence(if is_idle { first } else { spelling }, words.into_iter());
        sentence.to_uppercase().chars().take(LONGEST).collect()
    }
}
