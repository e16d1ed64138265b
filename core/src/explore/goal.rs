//! Noticing that the goal is printed, without composing the text of every step.
//!
//! A [`Matcher`] is a quick filter. It compares only letters and digits, whatever their case, so it
//! may find a match too many but never misses one. A step that passes is run again with real output.

use koine_formatter::Numeral;
use unicode_normalization::UnicodeNormalization;

use super::Refinement;

pub struct Goal {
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

/// What a [`Matcher`] compares of a text.
pub fn letters(text: &str) -> Vec<char> {
    let mut letters = Vec::new();
    for_letters(text, |letter| letters.push(letter));
    letters
}

impl Goal {
    pub fn new(text: &str) -> Goal {
        Goal { text: normal(text), letters: letters(text) }
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    pub fn has_digits(&self) -> bool {
        self.letters.iter().any(char::is_ascii_digit)
    }

    pub fn is_in(&self, text: &str) -> bool {
        normal(text).contains(&self.text)
    }

    /// Whether the goal may be in an [excerpt](crate::story::Text::excerpt) once its gaps are filled.
    pub fn may_be_in(&self, excerpt: &str) -> bool {
        let mut words = self.text.split(' ').filter(|word| word.chars().any(char::is_alphabetic));
        self.is_in(excerpt) || (excerpt.contains('…') && words.any(|word| excerpt.contains(word)))
    }
}

/// Matches the goal against the text of one run, piece by piece.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Matcher {
    /// Each match in progress: its length, and if it spans a symbol, what would make that concrete.
    partial: Vec<(usize, Option<Refinement>)>,
    /// How many complete matches there were, counted up to a few.
    matches: u8,
    /// The refinements of the complete matches that span a symbol.
    doubts: Vec<Refinement>,
}

impl Matcher {
    pub fn reset(&mut self) {
        self.partial.clear();
        self.doubts.clear();
        self.matches = 0;
    }

    /// What must be refined to tell whether the goal was printed.
    pub fn doubts(&self) -> &[Refinement] {
        &self.doubts
    }

    /// Whether no match is in progress or in doubt.
    pub fn is_at_rest(&self) -> bool {
        self.partial.is_empty() && self.doubts.is_empty()
    }

    pub fn has_matched(&self, goal: Option<&Goal>) -> bool {
        goal.is_some_and(|goal| self.matches > 0 || goal.letters.is_empty())
    }

    pub fn feed(&mut self, goal: &Goal, text: &str) {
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

    /// Feeds it a symbolic number, which could read as anything until `needed` is applied.
    pub fn feed_symbol(&mut self, goal: &Goal, numeral: Numeral, needed: Refinement) {
        let in_digits = matches!(numeral, Numeral::Digits | Numeral::TwoDigits);
        self.partial.push((0, None));
        for (length, earlier) in std::mem::take(&mut self.partial) {
            let fitting =
                goal.letters[length..].iter().take_while(|c| c.is_ascii_digit() || !in_digits);
            let lengths = length + 1..=length + fitting.count();
            self.partial.extend(lengths.map(|length| (length, earlier.or(Some(needed)))));
        }
        self.partial.sort_unstable();
        self.partial.dedup();
        self.settle(goal);
    }

    /// Takes the complete matches out of `partial`.
    fn settle(&mut self, goal: &Goal) {
        const OFTEN: u8 = 4;
        self.partial.retain(|&(length, needed)| {
            match needed {
                _ if length < goal.letters.len() => return true,
                Some(needed) if !self.doubts.contains(&needed) => self.doubts.push(needed),
                Some(_) => {}
                None => self.matches = OFTEN.min(self.matches + 1),
            }
            false
        });
    }
}
