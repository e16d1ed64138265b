//! What a book must know of a language to make phrases of a story's keywords, and its own phrases.

mod languages;

use koine_core::story::{Story, VerbName};
use koine_core::{Locale, fold_keyword};

use self::languages::{ENGLISH, GERMAN, ITALIAN, JAPANESE};

/// Words parted by spaces, in lower case and without accents.
#[derive(Clone, Copy)]
pub struct List(&'static str);

impl List {
    pub fn rank(self, word: &str) -> Option<usize> {
        let word = fold_keyword(word);
        self.0.split_ascii_whitespace().position(|own| own == word)
    }

    pub fn has(self, word: &str) -> bool {
        self.rank(word).is_some()
    }

    /// Whether it has any of the verb's spellings.
    pub fn has_verb(self, story: &Story, verb: &VerbName) -> bool {
        story.verbs.get(verb).is_some_and(|it| it.spellings.iter().any(|it| self.has(it)))
    }
}

pub struct Phrases {
    pub wait: &'static str,
    pub do_nothing: &'static str,
    pub time_passes: &'static str,
    pub something: &'static str,
    /// For a noun whose rule takes any verb: one that names a thing, and one that names none.
    pub use_it: &'static str,
    pub say_it: &'static str,
    /// For a noun that leads somewhere when it is typed by itself.
    pub go_to_it: &'static str,
    /// For the runtime, in the order of [`BLANKS`], parted by `|`.
    pages: &'static str,
}

const BLANKS: [&str; 10] = [
    "begin",
    "next",
    "the end",
    "inventory",
    "empty hands",
    "look",
    "other",
    "answer",
    "up to",
    "decline",
];

impl Phrases {
    pub fn blanks(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        BLANKS.into_iter().zip(self.pages.split('|'))
    }
}

pub struct Lexicon {
    pub phrases: Phrases,
    /// Verbs that make no phrase without an object, and others. Each list has the commonest first.
    pub transitive: List,
    pub intransitive: List,
    /// Verbs whose reply is worth reading even if it is always the same.
    pub informing: List,
    /// The noun of "take all".
    pub everything: List,
    /// Spellings that read better than their synonyms.
    pub preferred: List,
    /// Verbs that are the likelier spelling before these nouns.
    pub collocations: &'static [(&'static str, List)],
    /// The subject by which a reply tells what the player does, as in "You raise it".
    pub you: &'static str,
    pub looking: List,
    pub talking: List,
    /// Verbs whose object is held, and goes to a second one.
    pub giving: List,
    pub putting: List,
    /// Verbs that end or suspend play, and the noun that they may take.
    pub leaving: List,
    pub game: List,
    /// What stands before the first object of these verbs, and before the second.
    pub before_first: &'static [(List, &'static str)],
    pub before_second: &'static [(List, &'static str)],
    pub with: &'static str,
    /// What things are put on, not in, and the word for that.
    pub surfaces: (List, &'static str),
    /// Nouns of a story that are really small words, and name nothing in a description.
    pub small_words: List,
    /// What joins two nouns into one name. The second is then the one to say.
    pub joints: List,
    /// Words before a noun, each with the definite article that they show it to have.
    pub articles: &'static [(List, &'static str)],
    /// Whether a command keeps that article, as in "prendi la moka" but "take lamp".
    pub says_article: bool,
    /// Prepositions that join an article, and what they become then.
    pub contractions: &'static [(&'static str, &'static str)],
}

impl Lexicon {
    pub fn of(locale: Locale) -> &'static Lexicon {
        match locale {
            Locale::Italian => &ITALIAN,
            Locale::German => &GERMAN,
            Locale::Japanese => &JAPANESE,
            _ => &ENGLISH,
        }
    }

    /// A noun with its article, after a preposition.
    pub fn after(&self, preposition: &str, noun: &str) -> String {
        let stem = self.contractions.iter().find(|it| it.0 == preposition).map(|it| it.1);
        let endings = [("il ", "l "), ("lo ", "llo "), ("la ", "lla "), ("l'", "ll'")];
        let endings = endings.into_iter().chain([("i ", "i "), ("gli ", "gli "), ("le ", "lle ")]);
        let mut joined = endings.filter_map(|(article, ending)| {
            Some(format!("{}{ending}{}", stem?, noun.strip_prefix(article)?))
        });
        joined.next().unwrap_or_else(|| format!("{preposition} {noun}").trim_start().into())
    }
}
