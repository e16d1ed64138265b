//! The words of the rule language, in the one table that reading, writing and hints share.
//!
//! The surviving manual has lost its tables of conditions and operations. A word's [`Attestation`]
//! says whether it is attested elsewhere, or reconstructed.

pub use koine_core::fold_keyword as fold;
use koine_core::story::Grouping;
use unicode_normalization::UnicodeNormalization;

use super::game::{Link, NAME_LENGTH};

/// No spelling in the table has more letters than this.
const LONGEST_KEYWORD: usize = 16;

/// The kind of line that a word belongs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Condition,
    Operation,
}

/// How a word is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attestation {
    /// It occurs in the manual's prose.
    Manual,
    /// It occurs in the code of Roberto Grassi's article in *Terra d'IF* 3.
    Article,
    /// It is inferred from the manual's examples and from The Quill.
    Reconstructed,
}

/// What an argument must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Verb,
    Noun,
    Direction,
    Location,
    /// A location, or 0.
    Destination,
    /// A location, 0, -1 or -2.
    Holder,
    Object,
    Variable,
    /// A number or a variable.
    Amount,
    Seconds,
    Message,
    Sysmsg,
    Show,
}

/// One row of the table.
#[derive(Debug)]
pub struct Signature {
    pub keyword: Keyword,
    /// The writer uses the first, and `attestation` is about that one.
    pub spellings: &'static [&'static str],
    pub role: Role,
    pub slots: &'static [Slot],
    pub attestation: Attestation,
}

macro_rules! vocabulary {
    ($($role:ident $keyword:ident [$($spelling:literal)*] ($($slot:ident)*) $attestation:ident;)*) => {
        /// A condition or an operation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Keyword { $($keyword),* }

        impl Keyword {
            fn spelt(lower_case: &str) -> Option<Keyword> {
                match lower_case {
                    $($($spelling => Some(Keyword::$keyword),)*)*
                    _ => None,
                }
            }
        }

        /// Every keyword, in the order of the enum.
        pub static TABLE: &[Signature] = &[$(Signature {
            keyword: Keyword::$keyword,
            spellings: &[$($spelling),*],
            role: Role::$role,
            slots: &[$(Slot::$slot),*],
            attestation: Attestation::$attestation,
        }),*];
    };
}

vocabulary! {
    Condition Verb      ["verb"]      (Verb)                  Article;
    Condition Noun      ["noun"]      (Noun)                  Article;
    Condition Noun2     ["noun2"]     (Noun)                  Reconstructed;
    Condition Noun3     ["noun3"]     (Noun)                  Reconstructed;
    Condition Move      ["move"]      ()                      Reconstructed;
    Condition Begin     ["begin"]     ()                      Manual;
    Condition At        ["at"]        (Destination)           Article;
    Condition Dark      ["dark"]      ()                      Reconstructed;
    Condition Here      ["here"]      (Object)                Reconstructed;
    Condition Carried   ["carried"]   (Object)                Reconstructed;
    Condition Worn      ["worn"]      (Object)                Reconstructed;
    Condition Has       ["has"]       (Object)                Reconstructed;
    Condition Present   ["present"]   (Object)                Reconstructed;
    Condition Exists    ["exists"]    (Object)                Reconstructed;
    Condition IsIn      ["isin" "isat"] (Object Holder)       Article;
    Condition Full      ["full"]      ()                      Reconstructed;
    Condition Flag      []            (Variable)              Manual;
    Condition Eq        ["eq"]        (Variable Amount)       Article;
    Condition Gt        ["gt"]        (Variable Amount)       Reconstructed;
    Condition Lt        ["lt"]        (Variable Amount)       Reconstructed;
    Condition Random    ["random"]    (Amount)                Reconstructed;
    Condition Chance    ["chance"]    (Amount)                Reconstructed;

    Operation Message   ["message"]   (Message)               Article;
    Operation Sysmsg    ["sysmsg"]    (Sysmsg)                Reconstructed;
    Operation Show      ["show"]      (Show)                  Reconstructed;
    Operation Pause     ["pause"]     (Seconds)               Manual;
    Operation Describe  ["describe"]  ()                      Reconstructed;
    Operation Inventory ["inventory"] ()                      Reconstructed;
    Operation Goto      ["goto"]      (Location)              Reconstructed;
    Operation Exit      ["exit"]      (Direction Destination) Reconstructed;
    Operation Light     ["light"]     (Location)              Reconstructed;
    Operation Darken    ["darken"]    (Location)              Reconstructed;
    Operation Create    ["create"]    (Object)                Reconstructed;
    Operation Destroy   ["destroy"]   (Object)                Reconstructed;
    Operation Place     ["place"]     (Object Holder)         Reconstructed;
    Operation Swap      ["swap"]      (Object Object)         Reconstructed;
    Operation Get       ["get"]       (Object)                Reconstructed;
    Operation Drop      ["drop"]      (Object)                Reconstructed;
    Operation Wear      ["wear"]      (Object)                Reconstructed;
    Operation Remove    ["remove"]    (Object)                Reconstructed;
    Operation Set       ["set"]       (Variable Amount)       Article;
    Operation Add       ["add"]       (Variable Amount)       Reconstructed;
    Operation Sub       ["sub"]       (Variable Amount)       Reconstructed;
    Operation Inc       ["inc"]       (Variable)              Reconstructed;
    Operation Dec       ["dec"]       (Variable)              Reconstructed;
    Operation Roll      ["roll"]      (Variable Amount)       Reconstructed;
    Operation MChoice   ["mchoiche" "mchoice"] (Variable Amount) Manual;
    Operation FChoice   ["fchoice"]   (Variable Amount)       Reconstructed;
    Operation Continue  ["continue"]  ()                      Manual;
    Operation Break     ["break"]     ()                      Article;
    Operation Halt      ["halt"]      ()                      Manual;
    Operation Quit      ["quit"]      ()                      Manual;
}

/// A structural keyword, which is no condition or operation. All of these are in the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Test(Link),
    Then,
    Open(Grouping),
    Close,
    Not,
}

/// Each marker's usual spelling comes first.
pub static MARKERS: &[(&str, Marker)] = &[
    ("if", Marker::Test(Link::If)),
    ("then", Marker::Then),
    ("not", Marker::Not),
    ("and", Marker::Test(Link::And)),
    ("or", Marker::Test(Link::Or)),
    ("while", Marker::Test(Link::While)),
    ("do", Marker::Then),
    ("{", Marker::Open(Grouping::All)),
    ("{/", Marker::Open(Grouping::Claim)),
    ("{+", Marker::Open(Grouping::First)),
    ("}", Marker::Close),
    ("begin", Marker::Open(Grouping::All)),
    ("fbegin", Marker::Open(Grouping::Claim)),
    ("sbegin", Marker::Open(Grouping::First)),
    ("end", Marker::Close),
];

impl Marker {
    pub fn spelling(self) -> &'static str {
        MARKERS.iter().find(|(_, marker)| *marker == self).map_or("", |found| found.0)
    }

    pub fn find(word: &str) -> Option<Marker> {
        MARKERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|found| found.1)
    }
}

impl Keyword {
    pub fn signature(self) -> &'static Signature {
        &TABLE[self as usize]
    }

    /// Its usual spelling. A variable that stands alone has none.
    pub fn spelling(self) -> &'static str {
        self.signature().spellings.first().copied().unwrap_or_default()
    }
}

impl Signature {
    pub fn find(word: &str) -> Option<&'static Signature> {
        let mut buffer = [0; LONGEST_KEYWORD];
        let lower = buffer.get_mut(..word.len())?;
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        Keyword::spelt(std::str::from_utf8(lower).ok()?).map(Keyword::signature)
    }

    /// Whether a variable of the same name takes this condition's place where no argument follows.
    pub fn yields_to_variable(&self) -> bool {
        self.role == Role::Condition
            && (self.attestation == Attestation::Reconstructed || !self.slots.is_empty())
    }

    /// How it is written, such as `swap OBJECT OBJECT`.
    pub fn usage(&self) -> String {
        let slots = self.slots.iter().map(|slot| slot.name().to_uppercase().replace(' ', "-"));
        std::iter::once(self.keyword.spelling().to_owned())
            .chain(slots)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::Condition => "condition",
            Role::Operation => "operation",
        }
    }

    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        let signatures = TABLE.iter().filter(move |signature| signature.role == self);
        signatures.flat_map(|signature| signature.spellings.iter().copied())
    }
}

impl Slot {
    pub fn name(self) -> &'static str {
        match self {
            Slot::Verb => "verb",
            Slot::Noun => "noun",
            Slot::Direction => "direction",
            Slot::Location | Slot::Destination | Slot::Holder => "location",
            Slot::Object => "object",
            Slot::Variable => "variable",
            Slot::Amount | Slot::Seconds => "number",
            Slot::Message => "message",
            Slot::Sysmsg => "system message",
            Slot::Show => "show",
        }
    }
}

/// Whether a variable of this name could be taken for a word of the language.
pub fn is_reserved(name: &str) -> bool {
    Marker::find(name).is_some() || Signature::find(name).is_some()
}

/// Whether a story's own variable, verb or noun of this name wins wherever either would fit.
/// Stories that were written before these keywords were known may use them as names.
pub fn prefers_name(word: &str) -> bool {
    ["break", "isin"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// The part of a variable's name that tells it from others.
pub fn variable_key(name: &str) -> String {
    match name.is_ascii() {
        true => name.get(..NAME_LENGTH).unwrap_or(name).to_ascii_lowercase(),
        false => name.nfc().take(NAME_LENGTH).flat_map(char::to_lowercase).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_marks_each_word_with_its_origin() {
        let reference = include_str!("../../../../docs/mac.md");
        let rows = reference.lines().filter_map(|line| line.strip_prefix("| `")?.split_once('|'));
        let uses = Vec::from_iter(rows.flat_map(|(words, _)| words.split(", `")));
        for signature in TABLE.iter().filter(|signature| signature.keyword != Keyword::Flag) {
            let word = signature.keyword.spelling();
            let usage = uses.iter().find(|usage| usage.split([' ', '`']).next() == Some(word));
            let marked = match usage.expect(word).trim_end().chars().last() {
                Some('†') => Attestation::Manual,
                Some('‡') => Attestation::Article,
                _ => Attestation::Reconstructed,
            };
            assert_eq!(marked, signature.attestation, "{word}");
        }
    }
}
