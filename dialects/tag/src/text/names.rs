//! What the names in a text stand for.

use koine_core::story::*;
use unicode_normalization::UnicodeNormalization;

/// Letters that equal a spelling in plain letters.
pub(super) const LETTERS: [(char, &str); 4] = [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ß', "ss")];

/// The form in which names are compared: lower case, with ä ö ü ß as ae oe ue ss.
pub(crate) fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(name.len());
    for letter in name.nfc().flat_map(char::to_lowercase) {
        match LETTERS.iter().find(|(special, _)| *special == letter) {
            Some((_, plain)) => folded.push_str(plain),
            None => folded.push(letter),
        }
    }
    folded
}

/// The name of a text in a block.
pub(crate) fn block_text(block: u8, number: u8) -> TextName {
    format!("{block}:{number}").into()
}

/// The block and number of a text that [`block_text`] named.
pub(crate) fn block_and_number(name: &str) -> Option<(u8, u8)> {
    let (block, number) = name.split_once(':')?;
    Some((block.parse().ok()?, number.parse().ok()?))
}

/// What a declared name is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Meaning {
    Thing(ThingName),
    Place(PlaceName),
    Direction(DirectionName),
    State(StateName),
    Verb(VerbName),
    Attribute(AttributeName),
    Routine(RoutineName),
    String(TextName),
    Variable(VariableName, Kind),
    Constant(VariableName, i32),
    /// `aRaum`.
    Here,
}

impl Meaning {
    /// Its value. An attribute has none.
    pub fn expr(&self) -> Option<Expr> {
        Some(match self.clone() {
            Meaning::Thing(name) => Value::Thing(name).into(),
            Meaning::Place(name) => Value::Place(name).into(),
            Meaning::Direction(name) => Value::Direction(name).into(),
            Meaning::State(name) => Value::State(name).into(),
            Meaning::Verb(name) => Value::Verb(name).into(),
            Meaning::Routine(name) => Value::Routine(name).into(),
            Meaning::String(name) => Value::Text(name).into(),
            Meaning::Variable(name, _) | Meaning::Constant(name, _) => Expr::Variable(name),
            Meaning::Here => Expr::Here,
            Meaning::Attribute(_) => return None,
        })
    }

    /// Its kind, for a message.
    pub fn describe(&self) -> &'static str {
        match self {
            Meaning::Thing(_) => "an object",
            Meaning::Place(_) | Meaning::Here => "a room",
            Meaning::Direction(_) => "a direction",
            Meaning::State(_) => "a state",
            Meaning::Verb(_) => "a command",
            Meaning::Attribute(_) => "an attribute",
            Meaning::Routine(_) => "an action",
            Meaning::String(_) => "a string",
            Meaning::Variable(_, Kind::Thing) => "an object variable",
            Meaning::Variable(_, Kind::Place) => "a room variable",
            Meaning::Variable(_, Kind::Reference) => "a variable that holds no number",
            Meaning::Variable(..) => "a number",
            Meaning::Constant(..) => "a constant",
        }
    }
}
