//! The declension tables.

use serde::{Deserialize, Serialize};

use super::endings;

/// A noun's gender. The plural declines alike for all three, so it counts as a fourth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Gender {
    /// *der Ball*
    Masculine,
    /// *die Tür*
    Feminine,
    /// *das Buch*
    Neuter,
    /// *die Zwerge*
    Plural,
}

/// A grammatical case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Case {
    /// *der Ball*
    Nominative,
    /// *den Ball*
    Accusative,
    /// *dem Ball*
    Dative,
    /// *des Balls*
    Genitive,
}

/// The article that a sentence asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Article {
    /// *der rote Ball*
    Definite,
    /// *ein roter Ball*
    Indefinite,
    /// *kein roter Ball*
    Negative,
    /// *roter Ball*
    Bare,
    /// *dieser rote Ball*
    Demonstrative,
    /// *zum roten Ball*, *zu den Zwergen*: a preposition and the definite article, as one word
    /// where German merges them.
    Merged(Preposition),
}

impl Article {
    /// What stands before a name that takes no article: the preposition, or nothing.
    pub fn preposition(self) -> &'static str {
        match self {
            Article::Merged(Preposition::An) => "an",
            Article::Merged(Preposition::Bei) => "bei",
            Article::Merged(Preposition::In) => "in",
            Article::Merged(Preposition::Von) => "von",
            Article::Merged(Preposition::Zu) => "zu",
            _ => "",
        }
    }
}

/// A preposition that merges with an article in written German.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Preposition {
    /// *am*, *ans*
    An,
    /// *beim*
    Bei,
    /// *im*, *ins*
    In,
    /// *vom*
    Von,
    /// *zum*, *zur*
    Zu,
}

/// Which article a noun takes when the definite or indefinite one is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ArticleKind {
    /// The one asked for.
    #[default]
    Normal,
    /// None, as for a name.
    Proper,
    /// None for the indefinite.
    NoIndefinite,
    /// *etwas* for the indefinite, or *einige* in the plural.
    Mass,
    /// The definite for both.
    AlwaysDefinite,
    /// *mein* for both.
    Mine,
    /// *dein* for both.
    Yours,
}

impl ArticleKind {
    /// Every kind, in the order of declaration.
    pub const ALL: [Self; 7] = [
        Self::Normal,
        Self::Proper,
        Self::NoIndefinite,
        Self::Mass,
        Self::AlwaysDefinite,
        Self::Mine,
        Self::Yours,
    ];
}

/// Rows are cases and columns genders, each in the order of declaration.
type Table = [[&'static str; 4]; 4];

/// A determiner that has these endings in the masculine nominative and in the neuter.
macro_rules! determiner {
    ($stem:literal, $er:literal, $es:literal) => {
        determiner!($stem: [$er, "e", $es, "e"] ["en", "e", $es, "e"] ["em", "er", "em", "en"] ["es", "er", "es", "er"])
    };
    ($stem:literal: $([$($ending:literal),*])*) => {
        [$([$(concat!($stem, $ending)),*]),*]
    };
}

const DER: Table = [
    ["der", "die", "das", "die"],
    ["den", "die", "das", "die"],
    ["dem", "der", "dem", "den"],
    ["des", "der", "des", "der"],
];
const DIESER: Table = determiner!("dies", "er", "es");
const EIN: Table = determiner!("ein", "", "");
const KEIN: Table = determiner!("kein", "", "");
const MEIN: Table = determiner!("mein", "", "");
const DEIN: Table = determiner!("dein", "", "");
const ETWAS: Table = [
    ["etwas", "etwas", "etwas", "einige"],
    ["etwas", "etwas", "etwas", "einige"],
    ["etwas", "etwas", "etwas", "einigen"],
    ["etwas", "etwas", "etwas", "einiger"],
];
const NO_ARTICLE: Table = [[""; 4]; 4];

const WEAK: Table = [["e", "e", "e", "en"], ["en", "e", "e", "en"], ["en"; 4], ["en"; 4]];
const MIXED: Table = [["er", "e", "es", "en"], ["en", "e", "es", "en"], ["en"; 4], ["en"; 4]];
const STRONG: Table = [
    ["er", "e", "es", "e"],
    ["en", "e", "es", "e"],
    ["em", "er", "em", "en"],
    ["en", "er", "en", "er"],
];

const PRONOUNS: Table = [
    ["er", "sie", "es", "sie"],
    ["ihn", "sie", "es", "sie"],
    ["ihm", "ihr", "ihm", "ihnen"],
    ["seiner", "ihrer", "seiner", "ihrer"],
];

/// Everything that decides the form of a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inflection {
    pub(super) gender: Gender,
    pub(super) kind: ArticleKind,
    article: Article,
    case: Case,
    /// Whether it is a person's name whose genitive shows in an article: *des alten Hans*.
    pub(super) is_described: bool,
}

impl Inflection {
    /// The form for a noun of this gender and kind, asked for with this article and case.
    pub fn new(gender: Gender, kind: ArticleKind, article: Article, case: Case) -> Self {
        Self { gender, kind, article, case, is_described: false }
    }

    /// The form for a name that begins with this pattern. After an adjective, the genitive of a
    /// proper name has an article and no ending: *der kleinen Anna*.
    pub fn for_name<P: AsRef<str>>(self, pattern: impl FnOnce() -> P) -> Self {
        if (self.kind, self.case) != (ArticleKind::Proper, Case::Genitive)
            || self.article == Article::Bare
        {
            return self;
        }
        let pattern = pattern();
        let pattern = pattern.as_ref();
        let before = self.head(pattern).map_or(pattern, |head| &pattern[..head.start]);
        Self { is_described: before.contains('^'), ..self }
    }

    /// The case that was asked for.
    pub fn case(self) -> Case {
        self.case
    }

    /// The words before the name, of which either or both may be missing: a preposition and the
    /// article.
    pub fn lead(self) -> impl Iterator<Item = &'static str> {
        let words = match (self.article.preposition(), self.article()) {
            ("an", "dem") => ["am", ""],
            ("an", "das") => ["ans", ""],
            ("bei", "dem") => ["beim", ""],
            ("in", "dem") => ["im", ""],
            ("in", "das") => ["ins", ""],
            ("von", "dem") => ["vom", ""],
            ("zu", "dem") => ["zum", ""],
            ("zu", "der") => ["zur", ""],
            apart => apart.into(),
        };
        words.into_iter().filter(|word| !word.is_empty())
    }

    /// The article, without a space or a preposition. Empty if there is none.
    pub fn article(self) -> &'static str {
        self.tables().0[self.case as usize][self.gender as usize]
    }

    /// The weak, mixed or strong ending, whichever follows the article.
    pub fn adjective_ending(self) -> &'static str {
        self.tables().1[self.case as usize][self.gender as usize]
    }

    /// What `~` adds: the ending of a dative plural, of a weak masculine noun outside the
    /// nominative, or of *dem Herzen*. Empty in other forms. Only the last word of `stem` matters.
    pub fn noun_ending(self, stem: &str) -> &'static str {
        match (self.gender, self.case) {
            (Gender::Plural, Case::Dative) => endings::dative_plural(stem),
            (Gender::Neuter, Case::Dative) => endings::neuter_dative(stem),
            (Gender::Masculine, Case::Accusative | Case::Dative) => endings::weak(stem),
            (Gender::Masculine, Case::Genitive) => endings::weak_genitive(stem),
            _ => "",
        }
    }

    /// The articles, and the adjective endings that go with them.
    fn tables(self) -> (&'static Table, &'static Table) {
        use ArticleKind::{AlwaysDefinite, Mass, Mine, NoIndefinite, Normal, Proper, Yours};
        match (self.article, self.kind) {
            _ if self.is_described => (&DER, &WEAK),
            (Article::Bare, _) | (_, Proper) => (&NO_ARTICLE, &STRONG),
            (Article::Negative, _) => (&KEIN, &MIXED),
            (Article::Demonstrative, _) => (&DIESER, &WEAK),
            (_, Mine) => (&MEIN, &MIXED),
            (_, Yours) => (&DEIN, &MIXED),
            (Article::Definite | Article::Merged(_), _) | (_, AlwaysDefinite) => (&DER, &WEAK),
            (Article::Indefinite, Mass) => (&ETWAS, &STRONG),
            (Article::Indefinite, Normal) if self.gender != Gender::Plural => (&EIN, &MIXED),
            (Article::Indefinite, Normal | NoIndefinite) => (&NO_ARTICLE, &STRONG),
        }
    }
}

/// Each word that the grammar adds to a text, and the letters that its endings are made of.
pub fn function_words() -> impl Iterator<Item = &'static str> {
    let tables =
        [DER, DIESER, EIN, KEIN, MEIN, DEIN, ETWAS, PRONOUNS].into_iter().flatten().flatten();
    let others = "an am ans bei beim in im ins von vom zu zum zur und einmal e m n r s";
    tables.chain(others.split(' ')).chain([super::EMPTY_LIST])
}

/// The personal pronoun of the third person.
pub fn pronoun(gender: Gender, case: Case) -> &'static str {
    PRONOUNS[case as usize][gender as usize]
}

/// Which of a verb's two forms in the third person goes with the subject.
pub fn verb_form<'a>(subject: Gender, singular: &'a str, plural: &'a str) -> &'a str {
    if subject == Gender::Plural { plural } else { singular }
}
