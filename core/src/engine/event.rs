//! Input that is no line: a single key, or the passing of time.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What a game may wait for besides a line. Autosaves hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A key was pressed.
    Key(Keypress),
    /// The frame's [`timer`](crate::Frame::timer) has run out.
    Timer,
}

/// A key. As text it is its character, or a name such as `down`, `space` or `func1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Keypress {
    Character(char),
    Enter,
    Escape,
    /// Backspace and Delete alike.
    Delete,
    Up,
    Down,
    Left,
    Right,
    /// F1 to F12.
    Function(u8),
}

/// A text that names no [`Keypress`].
#[derive(Debug, thiserror::Error)]
#[error("{}", crate::Words::from(crate::Message::NoSuchKey))]
pub struct NoSuchKey;

/// RegTest's names, and the usual others. The first of each key is the one that is written.
const NAMES: [(&str, Keypress); 11] = [
    ("space", Keypress::Character(' ')),
    ("return", Keypress::Enter),
    ("enter", Keypress::Enter),
    ("escape", Keypress::Escape),
    ("esc", Keypress::Escape),
    ("delete", Keypress::Delete),
    ("backspace", Keypress::Delete),
    ("up", Keypress::Up),
    ("down", Keypress::Down),
    ("left", Keypress::Left),
    ("right", Keypress::Right),
];

impl Keypress {
    /// The key that a line stands for where a key is due: its first character, or Enter.
    pub fn of_line(line: &str) -> Keypress {
        line.chars().next().map_or(Keypress::Enter, Keypress::Character)
    }
}

impl FromStr for Keypress {
    type Err = NoSuchKey;

    fn from_str(text: &str) -> Result<Keypress, NoSuchKey> {
        let name = text.to_lowercase();
        let named = NAMES.iter().find(|(own, _)| *own == name).map(|&(_, key)| key);
        let number = name.strip_prefix("func").or(name.strip_prefix('f'));
        let number = number.and_then(|it| it.parse().ok()).filter(|it| (1..=12).contains(it));
        let character = text.parse().ok().map(Keypress::Character);
        character.or(named).or(number.map(Keypress::Function)).ok_or(NoSuchKey)
    }
}

impl fmt::Display for Keypress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, own)| own == self), self) {
            (None, Keypress::Character(character)) => write!(f, "{character}"),
            (None, Keypress::Function(number)) => write!(f, "func{number}"),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

impl TryFrom<String> for Keypress {
    type Error = NoSuchKey;

    fn try_from(text: String) -> Result<Keypress, NoSuchKey> {
        text.parse()
    }
}

impl From<Keypress> for String {
    fn from(key: Keypress) -> String {
        key.to_string()
    }
}
