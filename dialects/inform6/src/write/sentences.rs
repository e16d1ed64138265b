//! The tables and replies of the sentence parser, from the story's [`Language`].

use std::collections::HashMap;

use indexmap::IndexSet;
use koine_core::story::*;
use koine_formatter::german::Gender;
use unicode_normalization::UnicodeNormalization;

use super::source::{Source, Width};

/// With more prefixes than this, a compound has only one.
const MOST_PAIRED: usize = 4;
/// In `genders`: the thing has nouns of its own.
const HAS_NOUNS: u8 = 16;
/// As many words as Koine takes in a sentence, and as many as a large world leaves room for.
const MOST_WORDS: [usize; 2] = [32, 16];
/// What the sentence parser needs whatever the story.
const BUFFERS: usize = 1500;

const REPLIES: [(Objection, &str); 12] = [
    (Objection::NoVerb, "Begin with a verb."),
    (Objection::UnknownWord, "I do not know the word \"{}\"."),
    (Objection::NoPattern, "I do not understand that. Try {}."),
    (Objection::Incomplete, "Something is missing. Try {}."),
    (Objection::WhichThing, "What do you want to {}?"),
    (Objection::WhichWay, "Which way?"),
    (Objection::OneAtATime, "One at a time, please."),
    (Objection::NotHere, "You see nothing like that here."),
    (Objection::OutOfReach, "You cannot reach {}."),
    (Objection::NoReferent, "I do not know what \"{}\" means here."),
    (Objection::Ambiguous, "Do you mean {}?"),
    (Objection::Or, "or"),
];

/// Words as the runtime compares them: in lower case and plain letters, with one space between.
pub(super) fn fold(text: &str, language: &Language) -> String {
    let mut folded = String::new();
    for letter in text.nfc().flat_map(char::to_lowercase) {
        match language.letters.iter().find(|(special, _)| *special == letter) {
            Some((_, plain)) => folded.push_str(plain),
            None if letter.is_alphanumeric() => folded.push(letter),
            None => folded.extend((letter.is_whitespace() || letter == ',').then_some(' ')),
        }
    }
    match folded.trim() {
        "" => text.split_whitespace().collect(),
        words => words.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

fn bits(genders: impl IntoIterator<Item = Gender>) -> u8 {
    genders.into_iter().fold(0, |bits, gender| bits | 1 << gender as u8)
}

/// A thing's words, each with the runtime's name for what it is to the thing.
fn words_of(thing: &Thing, language: &Language) -> IndexSet<(String, &'static str)> {
    let split = |texts: Vec<&String>| -> Vec<String> {
        texts
            .into_iter()
            .flat_map(|text| {
                fold(text, language).split_whitespace().map(String::from).collect::<Vec<_>>()
            })
            .collect()
    };
    let nouns = split(thing.vocabulary.nouns.iter().map(|(noun, _)| noun).collect());
    let prefixes = split(thing.vocabulary.prefixes.iter().collect());
    let mut adjectives = split(thing.vocabulary.adjectives.iter().collect());
    // An adjective may be declared with the shortest ending, as its dictionary form has it.
    if let Some(ending) = language.adjective_endings.iter().min_by_key(|ending| ending.len()) {
        adjectives.extend(Vec::from_iter(
            adjectives.iter().filter_map(|word| Some(word.strip_suffix(&**ending)?.to_owned())),
        ));
    }
    let after_prefixes = |words: &[String]| -> Vec<String> {
        prefixes
            .iter()
            .flat_map(|prefix| words.iter().map(move |word| format!("{prefix}{word}")))
            .collect()
    };
    let mut compounds = after_prefixes(&nouns);
    if (2..=MOST_PAIRED).contains(&prefixes.len()) {
        compounds.extend(after_prefixes(&compounds));
    }
    let part = |part: &Part| match part {
        Part::Plain(text) => text.clone(),
        Part::AdjectiveEnding => "^".into(),
        _ => String::new(),
    };
    let name: String = thing.label.parts.iter().map(part).collect();
    let printed = split(vec![&name]);
    let unbent = || name.split_whitespace().filter(|word| !word.contains('^'));
    let head = unbent().find(|word| word.starts_with(char::is_uppercase)).or(unbent().next_back());
    let head = head
        .filter(|_| !printed.iter().any(|word| nouns.contains(word) || compounds.contains(word)));
    let head = Vec::from_iter(head.map(|head| fold(head, language)));
    let kinds = [
        (nouns, "NOUN"),
        (compounds, "COMPOUND"),
        (head, "HEAD"),
        (adjectives, "ADJECTIVE"),
        (printed, "PRINTED"),
        (prefixes, "PREFIX"),
    ];
    kinds
        .into_iter()
        .flat_map(|(words, kind)| words.into_iter().map(move |word| (word, kind)))
        .collect()
}

impl Source<'_> {
    pub(super) fn sentences(&mut self, language: &Language) {
        let story = self.story;
        self.memory += BUFFERS;
        let walk = language.walk.as_ref().and_then(|name| story.verbs.get_key_value(name));
        let pattern = walk.and_then(|(_, verb)| {
            verb.patterns.iter().position(|pattern| pattern[..] == [Token::Direction])
        });
        let walk = self.value(&walk.map(|(name, _)| Value::Verb(name.clone())).unwrap_or_default());
        self.constant("WALK", walk);
        self.constant("WALK_PATTERN", pattern.map_or(0, |position| position + 1));
        self.constant("SKIMS", language.skims);
        self.constant(
            "ENDING_OF_VERBS",
            self.alphabet.quote(&fold(&language.verb_ending, language)),
        );
        self.constant("HAS_NOUNS", HAS_NOUNS);
        self.line("[ BeginsWithDative;");
        for word in &language.datives {
            let word = self.alphabet.quote(&fold(word, language));
            self.line(format!("    if (Spells({word}, 0)) rtrue;"));
        }
        self.line("    rfalse;\n];");
        let own = story.directions.iter().filter(|(_, way)| !way.library);
        let own: Vec<String> = own
            .map(|(name, _)| format!("x == {} || ", self.value(&Value::Direction(name.clone()))))
            .collect();
        self.line(format!("[ IsAuthorsWay x; return {}false; ];", own.concat()));

        self.line("[ IsMadeFor x deed;");
        for Handler { verb, with, .. } in &story.handlers {
            let Some(attribute) = with.as_ref().filter(|it| story.attributes.contains_key(*it))
            else {
                continue;
            };
            let (verb, attribute) =
                (self.value(&Value::Verb(verb.clone())), self.name("attr", attribute.as_str()));
            self.line(format!("    if (deed == {verb} && Holds(x, {attribute})) rtrue;"));
        }
        self.line("    return IsThing(x) == false;\n];");

        self.twins();
        self.lexicon(language);
        self.verbs(language);
        let mut rows = Vec::new();
        for (name, thing) in &story.things {
            let owner = self.value(&Value::Thing(name.clone()));
            rows.extend(
                words_of(thing, language)
                    .into_iter()
                    .map(|(word, kind)| (word, kind, owner.clone(), thing.at)),
            );
        }
        // Words that differ only in their endings can name the same things, so there is some to spare.
        let mut namesakes = HashMap::<_, usize>::new();
        rows.iter().for_each(|(word, kind, ..)| *namesakes.entry((word, kind)).or_default() += 1);
        let most = namesakes.into_values().max().unwrap_or(0) + 10;
        self.constant("MOST_EQUALS", most);
        self.memory += 4 * most;
        self.rows("words_of_things", rows);
        let genders = story.things.values().map(|Thing { vocabulary, gender, .. }| {
            let own = bits(vocabulary.nouns.iter().map(|(_, gender)| *gender).chain(*gender));
            (own | if vocabulary.nouns.is_empty() { 0 } else { HAS_NOUNS }).to_string()
        });
        self.array("genders", Width::Word, [genders.collect()]);

        for (objection, english) in REPLIES {
            let reply = language.replies.get(&objection).map_or(english, String::as_str);
            let said = reply
                .split("{}")
                .map(|part| self.print(&[part.into()], Ending::None, Span::default()).join(" "));
            let said = said.collect::<Vec<_>>().join(" if (about) about(x); ");
            self.line(format!("[ Say{objection:?} about x; {said} ];"));
        }
    }

    /// The runtime keeps a byte for each thing and each word of a sentence.
    pub(super) fn words_of_a_sentence(&mut self) -> usize {
        let [usual, fewer] = MOST_WORDS;
        let bytes = |words: usize| (words + 1) * self.story.things.len();
        let words = if self.memory + bytes(usual) <= super::MEMORY { usual } else { fewer };
        self.memory += bytes(words);
        if words < usual {
            let message = format!("the world leaves memory for sentences of only {words} words");
            self.lose(message, Span::default());
        }
        words
    }

    /// Whether a thing is alike to one that fits the phrase already, and so is no rival of it.
    fn twins(&mut self) {
        let kinds = koine_common::passes::alike_things(self.story);
        if kinds.is_empty() {
            return self.line("[ HasTwin; rfalse; ];");
        }
        let numbered =
            (1..).zip(&kinds).flat_map(|(kind, all)| all.iter().map(move |it| (it, kind)));
        let numbers: HashMap<_, i32> = numbered.collect();
        let kinds = self.story.things.keys().map(|it| numbers.get(it).unwrap_or(&0).to_string());
        self.array("kinds_of_things", Width::Word, [kinds.collect()]);
        self.line("[ HasTwin x others count  at;\n    x = Lookup(kinds_of_things, x);");
        self.line("    if (x) for (: at < count : at++)");
        self.line("        if (Lookup(kinds_of_things, others-->at) == x) rtrue;\n    rfalse;\n];");
    }

    fn rows(&mut self, name: &str, rows: Vec<(String, &str, String, Span)>) {
        let rows = rows.into_iter().filter_map(|(word, kind, value, at)| {
            Some(vec![self.spelling(&word, at)?, kind.into(), value])
        });
        let rows: Vec<Vec<String>> = rows.chain([vec!["0".into()]]).collect();
        self.array(name, Width::Word, rows);
    }

    fn lexicon(&mut self, language: &Language) {
        let story = self.story;
        let mut rows = Vec::new();
        let mut add = |words: &[String], kind: &'static str, value: String, at: Span| {
            for word in words.iter().map(|word| fold(word, language)) {
                // Each word of several must be known by itself.
                let parts = word.split(' ').filter(|part| *part != word);
                rows.extend(parts.map(|part| (part.to_owned(), "PARTICLE", "0".to_owned(), at)));
                rows.push((word, kind, value.clone(), at));
            }
        };
        for (words, kind) in [
            (&language.fillers, "FILLER"),
            (&language.towards, "TOWARDS"),
            (&language.collectives, "COLLECTIVE"),
            (&language.adjective_endings, "ADJECTIVE_ENDING"),
            (&language.noun_endings, "NOUN_ENDING"),
        ] {
            add(words, kind, "0".into(), Span::default());
        }
        for (word, genders) in &language.pronouns {
            add(
                std::slice::from_ref(word),
                "PRONOUN",
                bits(genders.iter().copied()).to_string(),
                Span::default(),
            );
        }
        for (name, word) in &story.words {
            add(&word.spellings, "PREPOSITION", self.value(&Value::Word(name.clone())), word.at);
        }
        let mut ways = Vec::from_iter(&story.directions);
        ways.sort_by_key(|(_, way)| way.library);
        for (name, way) in ways {
            add(&way.spellings, "DIRECTION", self.value(&Value::Direction(name.clone())), way.at);
        }
        let spellings = story.verbs.values().flat_map(|verb| &verb.spellings);
        let particles: IndexSet<String> =
            spellings.filter_map(|spelling| Some(spelling.split_once(' ')?.1.to_owned())).collect();
        add(&Vec::from_iter(particles), "PARTICLE", "0".into(), Span::default());
        self.rows("lexicon", rows);
    }
}
