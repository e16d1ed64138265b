//! What a game's numbers and the library's own parts are called in a story.
//!
//! The library's names contain a space, which no name of an author's can.

use koine_core::story::{TextName, Value};

use super::game::{CARRIED, NOWHERE, Object, WORN};

pub const LIBRARY: &str = "mac";

// Keys of the library's settings.
pub const HEADER: &str = "header";
pub const MAX_ITEMS: &str = "MaxItems";
pub const SHOW_EXITS: &str = "ShowExits";
pub const IMAGE_PATH: &str = "ImagePath";
pub const DARKNESS_NAME: &str = "name of location 0";

// The author's routines, hook and text.
pub const EVENTS: &str = "Events";
pub const ACTIONS: &str = "Actions";
pub const DESCRIPTION: &str = "description";
pub const DARKNESS: &str = "location 0";

// Kinds of numbered text.
pub const MESSAGE: &str = "message";
pub const SYSMSG: &str = "sysmsg";
pub const SHOW: &str = "show";

// Attributes.
pub const DARK: &str = "is dark";
pub const PORTABLE: &str = "is portable";
pub const WEARABLE: &str = "is wearable";
pub const LIGHT: &str = "gives light";
pub const NAMELESS: &str = "is nameless";

/// The attributes that add up to an object's kind.
pub const KINDS: [(&str, i32); 3] =
    [(PORTABLE, Object::PORTABLE), (WEARABLE, Object::WEARABLE), (LIGHT, Object::LIGHT)];

// Variables that rules refer to.
pub const VERB: &str = "the verb";
pub const NOUNS: [&str; 3] = ["the noun", "second noun", "third noun"];
pub const BEGINNING: &str = "first turn";
pub const VIEW_DUE: &str = "view due";
pub const BREAKING: &str = "break due";

// Routines that rules call.
pub const DESCRIBE: &str = "look around";
pub const INVENTORY: &str = "take inventory";
pub const GET: &str = "take object";
pub const DROP: &str = "drop object";
pub const WEAR: &str = "wear object";
pub const REMOVE: &str = "remove object";

/// The name of a place, thing, direction, verb or word.
pub fn numbered<Name: From<String>>(number: i32) -> Name {
    number.to_string().into()
}

pub fn text(kind: &str, number: i32) -> TextName {
    format!("{kind} {number}").into()
}

/// What the number of an object's place or an exit's end stands for.
pub fn holder(number: i32) -> Value {
    match number {
        NOWHERE => Value::Nothing,
        CARRIED => Value::Carried,
        WORN => Value::Worn,
        _ => Value::Place(numbered(number)),
    }
}
