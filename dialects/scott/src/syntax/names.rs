//! What the parts of a database are called in its story. Rooms, items and words keep their numbers.

use koine_core::story::*;

use super::database::*;

pub const DESCRIPTION: &str = "description";
pub const TREASURE: &str = "treasure";

// Variables.
pub const VERB: &str = "the verb";
pub const NOUN: &str = "the noun";
pub const COUNTER: &str = "counter";

// Routines.
pub const OCCURRENCES: &str = "occurrences";
pub const COMMANDS: &str = "commands";

/// The directions, in the order of a room's exits. A direction's noun is also a verb of this name.
pub const WAYS: [(&str, Bearing); DIRECTIONS] = [
    ("north", Bearing::North),
    ("south", Bearing::South),
    ("east", Bearing::East),
    ("west", Bearing::West),
    ("up", Bearing::Up),
    ("down", Bearing::Down),
];

pub fn place(room: RoomNumber) -> PlaceName {
    room.0.to_string().into()
}

pub fn thing(item: ItemNumber) -> ThingName {
    item.0.to_string().into()
}

pub fn verb(number: WordNumber) -> VerbName {
    number.0.to_string().into()
}

pub fn word(number: WordNumber) -> WordName {
    number.0.to_string().into()
}

pub fn message(number: MessageNumber) -> TextName {
    format!("message {}", number.0).into()
}

pub fn flag(number: FlagNumber) -> VariableName {
    format!("flag {}", number.0).into()
}

pub fn spare_counter(number: usize) -> VariableName {
    format!("counter {number}").into()
}

pub fn spare_room(number: Option<usize>) -> VariableName {
    number.map_or("spare room".into(), |number| format!("room {number}")).into()
}

impl From<RoomNumber> for Expr {
    fn from(room: RoomNumber) -> Expr {
        Value::Place(place(room)).into()
    }
}

impl From<ItemNumber> for Expr {
    fn from(item: ItemNumber) -> Expr {
        Value::Thing(thing(item)).into()
    }
}
