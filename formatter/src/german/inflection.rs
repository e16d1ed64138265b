//! The declension tables.

use serde::{Deserialize, Serialize};

use crate::SOFT_HYPHEN;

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
type Table = [[&'static str; 4]; 3];

macro_rules! like_ein {
    ($stem:literal) => {
        [
            [$stem, concat!($stem, "e"), $stem, concat!($stem, "e")],
            [concat!($stem, "en"), concat!($stem, "e"), $stem, concat!($stem, "e")],
            [
                concat!($stem, "em"),
                concat!($stem, "er"),
                concat!($stem, "em"),
                concat!($stem, "en"),
            ],
        ]
    };
}

const DER: Table =
    [["der", "die", "das", "die"], ["den", "die", "das", "die"], ["dem", "der", "dem", "den"]];
const EIN: Table = like_ein!("ein");
const KEIN: Table = like_ein!("kein");
const MEIN: Table = like_ein!("mein");
const DEIN: Table = like_ein!("dein");
const ETWAS: Table = [
    ["etwas", "etwas", "etwas", "einige"],
    ["etwas", "etwas", "etwas", "einige"],
    ["etwas", "etwas", "etwas", "einigen"],
];
const NO_ARTICLE: Table = [[""; 4]; 3];

const WEAK: Table = [["e", "e", "e", "en"], ["en", "e", "e", "en"], ["en", "en", "en", "en"]];
const MIXED: Table = [["er", "e", "es", "en"], ["en", "e", "es", "en"], ["en", "en", "en", "en"]];
const STRONG: Table = [["er", "e", "es", "e"], ["en", "e", "es", "e"], ["em", "er", "em", "en"]];

const PRONOUNS: Table =
    [["er", "sie", "es", "sie"], ["ihn", "sie", "es", "sie"], ["ihm", "ihr", "ihm", "ihnen"]];

/// Everything that decides the form of a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inflection {
    gender: Gender,
    kind: ArticleKind,
    article: Article,
    case: Case,
}

impl Inflection {
    /// The form for a noun of this gender and kind, asked for with this article and case.
    pub fn new(gender: Gender, kind: ArticleKind, article: Article, case: Case) -> Self {
        Self { gender, kind, article, case }
    }

    /// The article, without a space. Empty if there is none.
    pub fn article(self) -> &'static str {
        self.tables().0[self.case as usize][self.gender as usize]
    }

    /// The weak, mixed or strong ending, whichever follows the article.
    pub fn adjective_ending(self) -> &'static str {
        self.tables().1[self.case as usize][self.gender as usize]
    }

    /// The *-n* or *-en* of a dative plural, or of a weak masculine noun outside the nominative.
    /// Empty in other forms. Only the end of `stem` matters.
    pub fn noun_ending(self, stem: &str) -> &'static str {
        match (self.gender, self.case) {
            (Gender::Plural, Case::Dative)
            | (Gender::Masculine, Case::Accusative | Case::Dative) => {
                let mut letters = stem
                    .chars()
                    .rev()
                    .filter(|&c| c != SOFT_HYPHEN)
                    .map(|c| c.to_ascii_lowercase());
                match (letters.next(), letters.next()) {
                    (Some('e'), _) | (Some('l' | 'r'), Some('e')) | (Some('r'), Some('r')) => "n",
                    _ => "en",
                }
            }
            _ => "",
        }
    }

    /// The articles, and the adjective endings that go with them.
    fn tables(self) -> (&'static Table, &'static Table) {
        use ArticleKind::{AlwaysDefinite, Mass, Mine, NoIndefinite, Normal, Proper, Yours};
        match (self.article, self.kind) {
            (Article::Bare, _) | (_, Proper) => (&NO_ARTICLE, &STRONG),
            (Article::Negative, _) => (&KEIN, &MIXED),
            (_, Mine) => (&MEIN, &MIXED),
            (_, Yours) => (&DEIN, &MIXED),
            (Article::Definite, _) | (_, AlwaysDefinite) => (&DER, &WEAK),
            (Article::Indefinite, Mass) => (&ETWAS, &STRONG),
            (Article::Indefinite, Normal) if self.gender != Gender::Plural => (&EIN, &MIXED),
            (Article::Indefinite, Normal | NoIndefinite) => (&NO_ARTICLE, &STRONG),
        }
    }
}

/// The personal pronoun of the third person.
pub fn pronoun(gender: Gender, case: Case) -> &'static str {
    PRONOUNS[case as usize][gender as usize]
}

/// Which of a verb's two forms in the third person goes with the subject.
pub fn verb_form<'a>(subject: Gender, singular: &'a str, plural: &'a str) -> &'a str {
    if subject == Gender::Plural { plural } else { singular }
}
