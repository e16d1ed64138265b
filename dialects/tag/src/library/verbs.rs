//! The words and patterns of the commands that every story has.
//!
//! An author's `Bef` of one of these names inherits them, and so they are part of that story's
//! fingerprint. Further words therefore go into `stock/verbs.txt`.

use koine_core::Story;
use koine_core::story::*;
use koine_formatter::german::Case;

use super::commands::{PUT_THING, TAKE_THING, WALK_ON};
use super::describe::DESCRIBE;
use crate::syntax::built_in::{CLOTHING, FIXED, IMMOBILE, PERFORM, PERSON, preposition};

pub(crate) const WALK: &str = "gehen";
pub(crate) const LOOK: &str = "Lage";
pub(crate) const INVENTORY: &str = "Inventar";
pub(super) const EXAMINE: &str = "untersuchen";
pub(super) const TAKE: &str = "nehmen";
pub(super) const DROP: &str = "legen";
pub(super) const WEAR: &str = "anziehen";
pub(super) const REMOVE: &str = "ausziehen";
pub(super) const WAIT: &str = "warten";
pub(super) const FOOTNOTE: &str = "Fußnote";

/// With these, "leg den Ring hinein" would put it on the floor. The parser knows a better meaning.
pub(super) const VAGUE_SPELLINGS: &[&str] = &["lege hinein", "lege rein", "stecke hinein"];

/// What may follow a verb.
#[derive(Clone, Copy)]
enum Objects {
    None,
    Way,
    Number,
    Seen,
    Touched,
    Taken,
    Put,
    Keyed,
}

/// Each command's name, words, objects and routine.
const COMMANDS: [(&str, &str, Objects, &str); 15] = [
    (WALK, "gehe, laufe, steige", Objects::Way, WALK_ON),
    (LOOK, "lage, l, schau, schau um, sieh um", Objects::None, DESCRIBE),
    (INVENTORY, "inventar, i, inv", Objects::None, "list possessions"),
    (
        EXAMINE,
        "untersuche, u, x, betrachte, durchsuche, schau an, sieh an, schau in, sieh in",
        Objects::Seen,
        "examine thing",
    ),
    ("lesen", "lies, lese", Objects::Seen, "read thing"),
    (TAKE, "nimm, nehme, nimm mit, nimm heraus, nimm raus, hebe auf", Objects::Taken, TAKE_THING),
    (
        DROP,
        "lege hin, lege, lege ab, lege weg, lege hinein, lege rein, stecke hinein, stelle, \
         stelle hin, stelle ab, stecke, tue, lass fallen",
        Objects::Put,
        PUT_THING,
    ),
    ("öffnen", "öffne, mache auf", Objects::Touched, "open thing"),
    ("schließen", "schließe, mache zu", Objects::Touched, "close thing"),
    ("aufschließen", "schließe auf, sperre auf, entriegle, öffne", Objects::Keyed, "unlock thing"),
    (
        "abschließen",
        "schließe ab, schließe zu, sperre ab, sperre zu, verschließe, verriegle",
        Objects::Keyed,
        "lock thing",
    ),
    (WEAR, "ziehe an, trage, setze auf", Objects::Touched, "wear thing"),
    (REMOVE, "ziehe aus, setze ab, nimm ab", Objects::Touched, "take off thing"),
    (WAIT, "warte, z", Objects::None, "let time pass"),
    (FOOTNOTE, "fußnote, fn", Objects::Number, "show footnote"),
];

/// Whether every story has this command.
pub(super) fn is_basic(name: &str) -> bool {
    COMMANDS.iter().any(|(basic, ..)| *basic == name)
}

pub(super) fn spellings(name: &str) -> impl Iterator<Item = &'static str> {
    let command = COMMANDS.iter().find(|(basic, ..)| *basic == name);
    command.into_iter().flat_map(|(_, spellings, ..)| spellings.split(", "))
}

pub(crate) fn add_verbs(story: &mut Story) {
    let [into, onto, with, out_of, off] =
        ["in", "auf", "mit", "aus", "von"].map(|word| Token::Preposition(preposition(story, word)));
    let one = || vec![Token::Thing(Case::Accusative, Range::Reach)];
    let pair =
        |word: &Token, case| [one(), vec![word.clone(), Token::Thing(case, Range::Reach)]].concat();
    for (name, _, objects, routine) in COMMANDS {
        let patterns = match objects {
            Objects::None => Vec::new(),
            Objects::Way => vec![vec![Token::Direction]],
            Objects::Number => vec![vec![Token::Number]],
            Objects::Seen => vec![vec![Token::Thing(Case::Accusative, Range::Sight)]],
            Objects::Touched => vec![one()],
            Objects::Taken => vec![one(), pair(&out_of, Case::Dative), pair(&off, Case::Dative)],
            Objects::Put => {
                vec![one(), pair(&into, Case::Accusative), pair(&onto, Case::Accusative)]
            }
            Objects::Keyed => vec![pair(&with, Case::Dative), one()],
        };
        let verb = Verb {
            at: Span::default(),
            library: true,
            label: name.into(),
            spellings: spellings(name).map(String::from).collect(),
            patterns,
            hooks: [(PERFORM.into(), vec![Statement::call(routine)])].into(),
        };
        story.verbs.insert(name.into(), verb);
    }
    let unmovable = [FIXED, IMMOBILE, PERSON].map(AttributeName::from).into();
    story.handlers = vec![
        Handler { without: unmovable, ..Handler::new(Handling::Take, TAKE) },
        Handler::new(Handling::Drop, DROP),
        Handler { with: Some(CLOTHING.into()), ..Handler::new(Handling::Wear, WEAR) },
        Handler::new(Handling::Remove, REMOVE),
    ];
}
