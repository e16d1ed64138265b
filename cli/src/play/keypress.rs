//! Which keys go straight to a story, and not to the input line.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use koine_core::{Expects, Frame, Keypress};

use super::editor::typed;

const SLASH: Keypress = Keypress::Character('/');

/// The key as the story takes it, if it does while `line` is on the input line.
///
/// Where a single key is due, a slash begins a command, and a second one is for the story.
pub fn for_story(key: KeyEvent, frame: &Frame, line: &str) -> Option<Keypress> {
    let key = keypress(key)?;
    match (frame.expects, line) {
        (Expects::Key, "") => (key != SLASH).then_some(key),
        (Expects::Key, "/") => matches!(key, SLASH | Keypress::Enter).then_some(SLASH),
        _ if line.starts_with('/') => None,
        // These are needed to mend the line.
        _ if !line.is_empty() && matches!(key, Keypress::Left | Keypress::Right) => None,
        _ => frame.ending_keys.contains(&key).then_some(key),
    }
}

/// An Enter typed before the program started arrives as a line feed.
pub fn with_enter(key: KeyEvent) -> KeyEvent {
    let is_line_feed = (key.modifiers, key.code) == (KeyModifiers::CONTROL, KeyCode::Char('j'));
    if is_line_feed { KeyCode::Enter.into() } else { key }
}

fn keypress(key: KeyEvent) -> Option<Keypress> {
    Some(match (key.modifiers - KeyModifiers::SHIFT, key.code) {
        (KeyModifiers::CONTROL, KeyCode::Char('h')) => Keypress::Delete,
        (_, KeyCode::Char(_)) => Keypress::Character(typed(key)?),
        (held, _) if !held.is_empty() => return None,
        (_, KeyCode::Enter) => Keypress::Enter,
        (_, KeyCode::Esc) => Keypress::Escape,
        (_, KeyCode::Backspace | KeyCode::Delete) => Keypress::Delete,
        (_, KeyCode::Up) => Keypress::Up,
        (_, KeyCode::Down) => Keypress::Down,
        (_, KeyCode::Left) => Keypress::Left,
        (_, KeyCode::Right) => Keypress::Right,
        (_, KeyCode::F(number @ 1..=12)) => Keypress::Function(number),
        _ => return None,
    })
}
