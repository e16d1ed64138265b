//! Tab completion. It knows only words that the player has seen, so it gives nothing away.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use koine_core::Session;
use koine_formatter::Paragraph;
use unicode_segmentation::UnicodeSegmentation;

use crate::play::editor::Editor;

/// In bytes. Shorter words are quicker typed, and longer ones are not words.
const LENGTHS: std::ops::RangeInclusive<usize> = 3..=64;
const MOST_WORDS: usize = 100_000;

#[derive(Default)]
pub struct Words {
    /// In lower case, with the number of the paragraph that last had each.
    seen: BTreeMap<String, u64>,
    paragraphs: u64,
}

/// The words that Tab is going through.
pub struct Completion {
    start: usize,
    pub words: Vec<String>,
    pub chosen: usize,
}

impl Words {
    pub fn learn(&mut self, paragraph: &Paragraph) {
        self.paragraphs += 1;
        let text = koine_formatter::plain_text([paragraph]).to_lowercase();
        let words = text.unicode_words().flat_map(|word| word.split(['\'', '’', '.', ':']));
        for word in words.filter(|word| LENGTHS.contains(&word.len())) {
            if let Some(last) = self.seen.get_mut(word) {
                *last = self.paragraphs;
            } else if self.seen.len() < MOST_WORDS {
                self.seen.insert(word.into(), self.paragraphs);
            }
        }
    }

    /// Completes the word before the cursor with the latest that fits.
    pub fn complete(&self, editor: &mut Editor) -> Option<Completion> {
        let before = editor.before_cursor();
        let (start, words): (_, Vec<String>) = if before.starts_with('/') {
            let fitting =
                Session::commands().into_iter().filter(|command| command.starts_with(before));
            (0, fitting.map(Into::into).collect())
        } else {
            let start = before.trim_end_matches(char::is_alphanumeric).len();
            let stem = Some(before[start..].to_lowercase()).filter(|stem| !stem.is_empty())?;
            let from_stem = self.seen.range(stem.clone()..);
            let mut fitting: Vec<_> =
                from_stem.take_while(|(word, _)| word.starts_with(&stem)).collect();
            fitting.sort_by_key(|&(word, last)| (*word == stem, Reverse(last)));
            (start, fitting.into_iter().map(|(word, _)| word.clone()).collect())
        };
        editor.replace_from(start, words.first()?);
        Some(Completion { start, words, chosen: 0 })
    }
}

impl Completion {
    pub fn step(&mut self, forwards: bool, editor: &mut Editor) {
        let count = self.words.len();
        self.chosen = (self.chosen + if forwards { 1 } else { count - 1 }) % count;
        editor.replace_from(self.start, &self.words[self.chosen]);
    }
}
