//! What a line of a script does, and the kinds of input.

use koine_core::{Keypress, ScreenSize};

use super::check::Check;
use super::mistake::Mistake;

/// RegTest's window and one character in it, in pixels.
const WINDOW: (u32, u32) = (800, 480);
const CHARACTER: (u32, u32) = (10, 12);
/// Glk has these keys, and the Z-machine has not.
const GLK_KEYS: [&str; 5] = ["tab", "pageup", "pagedown", "home", "end"];

pub enum Action {
    Input(String),
    Key(Keypress),
    /// A key that no story can be given, by its name.
    ForeignKey(String),
    Timer,
    /// The answer to a question for the name of a file.
    Name(String),
    Resize(ScreenSize),
    /// Draws the screen again, which changes nothing.
    Refresh,
    /// Follows the link with this number.
    Hyperlink(usize),
    Include(String),
    Check(Check),
}

/// What follows a `>`. After a space, a word in braces is typed like any other, but for `{include}`.
pub fn input(command: &str) -> Result<Action, Mistake> {
    if let Some(name) = command.trim().strip_prefix("{include}") {
        return Ok(Action::Include(name.trim().into()));
    }
    let is_kind = |kind: &str| kind.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let typed = command.strip_prefix('{').and_then(|rest| rest.split_once('}'));
    let (kind, value) = typed.filter(|(kind, _)| is_kind(kind)).unwrap_or(("line", command));
    match (kind, value.trim()) {
        ("line", line) => Ok(Action::Input(line.into())),
        ("char", name) if GLK_KEYS.contains(&&*name.to_lowercase()) => {
            Ok(Action::ForeignKey(name.into()))
        }
        ("char", name) => key(name).map(Action::Key).ok_or_else(|| Mistake::Key(name.into())),
        ("timer", _) => Ok(Action::Timer),
        ("fileref_prompt", name) => Ok(Action::Name(name.into())),
        ("arrange", pixels) => Ok(Action::Resize(size(pixels))),
        ("refresh", _) => Ok(Action::Refresh),
        ("hyperlink", number) => number.parse().map(Action::Hyperlink).or(Err(Mistake::LinkNumber)),
        _ => Err(Mistake::UnknownInput(kind.into())),
    }
}

/// Nothing for Enter, a character, a name, or a code. One digit is a character.
fn key(text: &str) -> Option<Keypress> {
    if text.is_empty() {
        return Some(Keypress::Enter);
    }
    text.parse().ok().or_else(|| {
        let code = match text.to_lowercase().strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => text.parse(),
        };
        Some(match char::from_u32(code.ok()?)? {
            '\n' | '\r' => Keypress::Enter,
            '\x1b' => Keypress::Escape,
            '\x08' | '\x7f' => Keypress::Delete,
            character => Keypress::Character(character),
        })
    })
}

/// As in RegTest, what is no number stands for the usual size.
fn size(pixels: &str) -> ScreenSize {
    let mut numbers = pixels.split_whitespace().map_while(|it| it.parse::<u32>().ok());
    let mut cells = |usual: u32, each: u32| {
        let pixels = numbers.next().filter(|&pixels| pixels > 0).unwrap_or(usual);
        (pixels / each).try_into().unwrap_or(u16::MAX)
    };
    ScreenSize { columns: cells(WINDOW.0, CHARACTER.0), rows: cells(WINDOW.1, CHARACTER.1) }
}
