//! The line being typed, and the lines typed before.

use std::collections::VecDeque;
use std::ops::Range;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use koine_core::{Expects, Frame, limits};
use koine_formatter::width;
use unicode_segmentation::UnicodeSegmentation;

const MOST_REMEMBERED: usize = 1000;

#[derive(Default)]
pub struct Editor {
    text: String,
    /// In bytes.
    cursor: usize,
    /// Newest first.
    history: VecDeque<String>,
    /// The line of the history that is on show, and what was being typed before.
    recalled: Option<(usize, String)>,
    killed: String,
}

impl Editor {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn before_cursor(&self) -> &str {
        &self.text[..self.cursor]
    }

    /// The line may pass the limit by a little, so that it is refused and not silently cut.
    pub fn insert(&mut self, text: &str) {
        let room = (limits::INPUT_BYTES + size_of::<char>()).saturating_sub(self.text.len());
        let text = text[..text.floor_char_boundary(room)].replace(char::is_control, " ");
        self.text.insert_str(self.cursor, &text);
        self.cursor += text.len();
    }

    /// Replaces what lies between this byte and the cursor.
    pub fn replace_from(&mut self, start: usize, text: &str) {
        self.remove(start..self.cursor);
        self.insert(text);
    }

    pub fn clear(&mut self) {
        self.set(String::new());
        self.recalled = None;
    }

    /// Hands the line over, and remembers it.
    pub fn take(&mut self) -> String {
        let line = std::mem::take(&mut self.text);
        self.clear();
        if !line.trim().is_empty() && self.history.front() != Some(&line) {
            self.history.push_front(line.clone());
            self.history.truncate(MOST_REMEMBERED);
        }
        line
    }

    /// Hands over the line that a key has ended. Where a single key was due, there is none.
    pub fn take_for_key(&mut self, frame: &Frame) -> String {
        if frame.expects == Expects::Key {
            self.clear();
        }
        self.take()
    }

    /// Puts on the line what the story has put there. A line that its timer has cut short goes to
    /// the history.
    pub fn follow(&mut self, frame: &Frame) {
        if !self.is_read_as(&frame.typed) {
            self.take();
            self.insert(&frame.typed);
        }
    }

    /// Whether this is a story's copy of the line: in lower case, as much as it has room for, and
    /// with stand-ins for the letters that it lacks.
    fn is_read_as(&self, copy: &str) -> bool {
        let mut own = self.text.graphemes(true);
        let fits = |own: &str, copy: &str| !own.is_ascii() || own.eq_ignore_ascii_case(copy);
        copy.is_empty() == self.text.is_empty()
            && copy.graphemes(true).all(|copy| own.next().is_some_and(|own| fits(own, copy)))
    }

    /// Takes a key as readline would.
    pub fn key(&mut self, key: KeyEvent) {
        use KeyCode::{Backspace, Char, Delete, Down, End, Home, Left, Right, Up};
        const NONE: KeyModifiers = KeyModifiers::NONE;
        const CTRL: KeyModifiers = KeyModifiers::CONTROL;
        const ALT: KeyModifiers = KeyModifiers::ALT;
        let (cursor, end) = (self.cursor, self.text.len());
        match (key.modifiers - KeyModifiers::SHIFT, key.code) {
            (NONE, Left) | (CTRL, Char('b')) => self.cursor = self.previous(),
            (NONE, Right) | (CTRL, Char('f')) => self.cursor = self.next(),
            (_, Left) | (ALT, Char('b')) => self.cursor = self.word_start(),
            (_, Right) | (ALT, Char('f')) => self.cursor = self.word_end(),
            (_, Home) | (CTRL, Char('a')) => self.cursor = 0,
            (_, End) | (CTRL, Char('e')) => self.cursor = end,
            (NONE, Backspace) | (CTRL, Char('h')) => drop(self.remove(self.previous()..cursor)),
            (_, Delete) | (CTRL, Char('d')) => drop(self.remove(cursor..self.next())),
            (_, Backspace) | (CTRL, Char('w')) => self.kill(self.word_start()..cursor),
            (ALT, Char('d')) => self.kill(cursor..self.word_end()),
            (CTRL, Char('u')) => self.kill(0..cursor),
            (CTRL, Char('k')) => self.kill(cursor..end),
            (CTRL, Char('y')) => self.insert(&self.killed.clone()),
            (_, Up) | (CTRL, Char('p')) => self.older(),
            (_, Down) | (CTRL, Char('n')) => self.newer(),
            _ => typed(key).into_iter().for_each(|c| self.insert(c.encode_utf8(&mut [0; 4]))),
        }
    }

    /// What to show in so many cells, and the cursor's column in it.
    pub fn window(&self, cells: usize) -> (&str, usize) {
        let (mut start, mut column) = (self.cursor, 0);
        for grapheme in self.before_cursor().graphemes(true).rev() {
            if column + width(grapheme) >= cells {
                break;
            }
            (start, column) = (start - grapheme.len(), column + width(grapheme));
        }
        (&self.text[start..], column)
    }

    fn set(&mut self, text: String) -> String {
        self.cursor = text.len();
        std::mem::replace(&mut self.text, text)
    }

    fn remove(&mut self, range: Range<usize>) -> String {
        self.cursor = range.start;
        self.text.drain(range).collect()
    }

    fn kill(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.killed = self.remove(range);
        }
    }

    fn previous(&self) -> usize {
        self.cursor - self.before_cursor().graphemes(true).next_back().map_or(0, str::len)
    }

    fn next(&self) -> usize {
        self.cursor + self.text[self.cursor..].graphemes(true).next().map_or(0, str::len)
    }

    fn word_start(&self) -> usize {
        self.before_cursor().trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len()
    }

    fn word_end(&self) -> usize {
        let rest = self.text[self.cursor..].trim_start();
        self.text.len() - rest.trim_start_matches(|c: char| !c.is_whitespace()).len()
    }

    fn older(&mut self) {
        let index = self.recalled.as_ref().map_or(0, |(index, _)| index + 1);
        if let Some(line) = self.history.get(index).cloned() {
            let shown = self.set(line);
            self.recalled = Some((index, self.recalled.take().map_or(shown, |(_, draft)| draft)));
        }
    }

    fn newer(&mut self) {
        match self.recalled.take() {
            Some((0, draft)) => drop(self.set(draft)),
            Some((index, draft)) => {
                self.set(self.history.get(index - 1).cloned().unwrap_or_default());
                self.recalled = Some((index - 1, draft));
            }
            None => {}
        }
    }
}

/// The character that a key types. Windows reports AltGr as Ctrl with Alt.
pub fn typed(key: KeyEvent) -> Option<char> {
    let held = |modifier| key.modifiers.contains(modifier);
    key.code.as_char().filter(|_| held(KeyModifiers::CONTROL) == held(KeyModifiers::ALT))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `keys`, `^` holds Ctrl for the next letter. In `expected`, `|` is the cursor.
    #[track_caller]
    fn check(keys: &str, expected: &str) {
        let (mut editor, mut keys) = (Editor::default(), keys.chars());
        while let Some(c) = keys.next() {
            match c {
                '\n' => drop(editor.take()),
                '^' => editor
                    .key(KeyEvent::new(KeyCode::Char(keys.next().unwrap()), KeyModifiers::CONTROL)),
                c => editor.key(KeyCode::Char(c).into()),
            }
        }
        editor.insert("|");
        assert_eq!(editor.text(), expected);
    }

    #[test]
    fn editing() {
        check("lamp^aget ", "get |lamp");
        check("get lamp ^w", "get |");
        check("get lamp^w^a^y", "lamp|get ");
        check("abc^b^b^k^e^d^f", "a|");
        check("abc^b^u^h^b", "|c");
    }

    #[test]
    fn a_letter_and_its_marks_are_one() {
        check("Tu\u{308}r^b^h", "T|r");
        check("ｶﾞｷ^a^f", "ｶﾞ|ｷ");
    }

    #[test]
    fn history() {
        check("a\nb\nb\n\n^p^p", "a|");
        check("a\nb\n^p^p^p^n", "b|");
        check("a\ndraft^p^n^n", "draft|");
    }

    #[test]
    fn a_story_changes_the_line_only_if_it_means_to() {
        let cases = [("Say ☃", "say ?", "Say ☃"), ("Long", "lo", "Long"), ("Go", "go on", "go on")];
        for (line, typed, expected) in cases.into_iter().chain([("late", "", "")]) {
            let (mut editor, mut frame) = (Editor::default(), Frame::default());
            editor.insert(line);
            frame.typed = typed.into();
            editor.follow(&frame);
            assert_eq!(editor.text(), expected);
        }
    }

    #[test]
    fn a_long_line_scrolls() {
        let mut editor = Editor::default();
        editor.insert("abcあいう");
        assert_eq!(editor.window(6), ("いう", 4));
    }
}
