//! Noticing that the goal is printed, without composing the text of every step.
//!
//! A [`Listener`] follows only letters and digits, whatever their case, so it never misses the
//! goal. A step in which it hears the goal is run again with real output, which decides.

use koine_formatter::Numeral;
use unicode_normalization::UnicodeNormalization;

use super::focus::Lesson;

pub(super) struct Goal {
    text: String,
    letters: Vec<char>,
}

/// Text as it is compared: any run of spaces and line ends is one space.
fn normal(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

#[inline]
fn for_letters(text: &str, mut visit: impl FnMut(char)) {
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            visit(c.to_ascii_lowercase());
        } else if !c.is_ascii() {
            // A capital ß is printed as two letters, and an accent may be a character of its own.
            let folded = c.nfd().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
            folded.filter(|c| c.is_alphanumeric()).for_each(&mut visit);
        }
    }
}

impl Goal {
    pub(super) fn new(text: &str) -> Goal {
        let mut letters = Vec::new();
        for_letters(text, |letter| letters.push(letter));
        Goal { text: normal(text), letters }
    }

    pub(super) fn has_digits(&self) -> bool {
        self.letters.iter().any(char::is_ascii_digit)
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        normal(text).contains(&self.text)
    }

    /// Whether the goal may be in an [excerpt](crate::story::Text::excerpt) once its gaps are filled.
    pub(super) fn may_be_in(&self, excerpt: &str) -> bool {
        let mut words = self.text.split(' ').filter(|word| word.chars().any(char::is_alphabetic));
        self.is_in(excerpt) || (excerpt.contains('…') && words.any(|word| excerpt.contains(word)))
    }
}

/// How far the text of one step has got into the goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Listener {
    /// For each match in progress: its length, and what must be learnt for it to count.
    partial: Vec<(usize, Option<Lesson>)>,
    /// How often the whole was heard, up to a few times.
    heard: u8,
    /// What must be learnt to tell whether the goal was printed.
    pub doubts: Vec<Lesson>,
}

impl Listener {
    pub(super) fn reset(&mut self) {
        self.partial.clear();
        self.doubts.clear();
        self.heard = 0;
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.partial.is_empty() && self.doubts.is_empty()
    }

    pub(super) fn has_heard(&self, goal: &Goal) -> bool {
        self.heard > 0 || goal.letters.is_empty()
    }

    pub(super) fn hear(&mut self, goal: &Goal, text: &str) {
        let Some(&first) = goal.letters.first() else { return };
        for_letters(text, |letter| {
            if self.partial.is_empty() && letter != first {
                return;
            }
            self.partial.push((0, None));
            self.partial.retain_mut(|(length, _)| {
                *length += 1;
                goal.letters[*length - 1] == letter
            });
            self.settle(goal);
        });
    }

    /// Hears a number that could be any, for want of this lesson.
    pub(super) fn hear_any_number(&mut self, goal: &Goal, numeral: Numeral, lesson: Lesson) {
        let in_digits = matches!(numeral, Numeral::Digits | Numeral::TwoDigits);
        self.partial.push((0, None));
        for (length, earlier) in std::mem::take(&mut self.partial) {
            let fitting =
                goal.letters[length..].iter().take_while(|c| c.is_ascii_digit() || !in_digits);
            let lengths = length + 1..=length + fitting.count();
            self.partial.extend(lengths.map(|length| (length, earlier.or(Some(lesson)))));
        }
        self.partial.sort_unstable();
        self.partial.dedup();
        self.settle(goal);
    }

    fn settle(&mut self, goal: &Goal) {
        const OFTEN: u8 = 4;
        self.partial.retain(|&(length, lesson)| {
            match lesson {
                _ if length < goal.letters.len() => return true,
                Some(lesson) if !self.doubts.contains(&lesson) => self.doubts.push(lesson),
                Some(_) => {}
                None => self.heard = OFTEN.min(self.heard + 1),
            }
            false
        });
    }
}
