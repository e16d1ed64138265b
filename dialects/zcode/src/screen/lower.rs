//! The lower window: what one turn prints there, and the paragraphs that it becomes.

use koine_core::{Cell, Item, Items};
use koine_formatter::{Composer, Control, Format, Look};

use crate::trap::Trap;

const MOST_BYTES: usize = 4 << 20;
/// What a run or a paragraph weighs besides its text, once it is an item.
const PART_BYTES: usize = 256;
/// The most empty lines in a row. Stories print a screenful of them to clear it.
const MOST_EMPTY_LINES: usize = 24;

#[derive(Default)]
pub struct Lower {
    text: String,
    /// Where each look begins.
    looks: Vec<(usize, Look)>,
    /// Where the window was erased.
    erasures: Vec<usize>,
    lines: usize,
    /// Whether the text goes on with a line of the turn before.
    is_joined: bool,
}

impl Lower {
    pub fn print(&mut self, text: impl Iterator<Item = char>, look: Look) -> Result<(), Trap> {
        if self.looks.last().is_none_or(|last| last.1 != look) {
            self.looks.push((self.text.len(), look));
        }
        for character in text {
            self.lines += usize::from(character == '\n' && !self.text.ends_with('\n'));
            self.text.push(character);
        }
        let parts = self.lines + self.looks.len() + self.erasures.len();
        if self.text.len() + parts * PART_BYTES > MOST_BYTES {
            Err(Trap::TooMuchText)
        } else {
            Ok(())
        }
    }

    /// Begins where a turn has ended that gave this as its [`open_line`](Lower::open_line).
    pub fn go_on_after(&mut self, spaces: Option<u8>) {
        self.is_joined = spaces.is_some();
        self.looks.push((0, Look::default()));
        self.text.extend(std::iter::repeat_n(' ', spaces.unwrap_or(0).into()));
    }

    /// The spaces that the last line ends with, unless it is finished or empty.
    pub fn open_line(&self) -> Option<u8> {
        let shown = &self.text[self.erasures.last().copied().unwrap_or(0)..];
        let ink = shown.trim_end_matches(' ');
        let is_open = if ink.is_empty() {
            self.is_joined && self.erasures.is_empty()
        } else {
            !ink.ends_with('\n')
        };
        is_open.then(|| (shown.len() - ink.len()).try_into().unwrap_or(u8::MAX))
    }

    pub fn erase(&mut self) {
        if self.erasures.last() != Some(&self.text.len()) {
            self.erasures.push(self.text.len());
        }
    }

    /// Takes away the story's own prompt, and its copy of what is typed already, since the player
    /// shows both.
    pub fn remove_prompt(&mut self, typed: &str) {
        let start = self.erasures.last().copied().unwrap_or(0);
        let mut shown = &self.text[start..];
        if let Some((rest, end)) = shown.split_at_checked(shown.len().saturating_sub(typed.len()))
            && end.to_lowercase() == typed.to_lowercase()
        {
            shown = rest;
        }
        let before = shown.trim_end_matches(' ').trim_end_matches('>');
        if before.chars().next_back().is_none_or(char::is_whitespace) {
            shown = before;
        }
        self.text.truncate(start + shown.len());
    }

    /// `quotation` goes at the top of the last screen, where it would lie over the text.
    pub fn finish(self, quotation: &[Vec<Cell>]) -> Items {
        let first = &self.text[..self.erasures.first().copied().unwrap_or(self.text.len())];
        let goes_on = first.trim_start_matches(' ').starts_with(|it| it != '\n');
        let joins =
            self.is_joined && goes_on && (quotation.is_empty() || !self.erasures.is_empty());
        let mut items = Items::from_iter(joins.then_some(Item::Join));
        let starts = [0].into_iter().chain(self.erasures.iter().copied());
        let ends = self.erasures.iter().copied().chain([self.text.len()]);
        for (index, (start, end)) in starts.zip(ends).enumerate() {
            items.extend((index > 0).then_some(Item::Clear));
            let mut composer = Composer::new(&Format::default());
            if index == self.erasures.len() {
                quote(quotation, &mut composer);
            }
            self.compose(start, end, &mut composer);
            items.extend(composer.finish().into_iter().map(Item::Paragraph));
        }
        items
    }

    /// An empty line parts paragraphs. Those before the first text and after the last are dropped.
    fn compose(&self, start: usize, end: usize, composer: &mut Composer) {
        let end = start + self.text[start..end].trim_end_matches(['\n', ' ']).len();
        let blank =
            &self.text[start..end - self.text[start..end].trim_start_matches(['\n', ' ']).len()];
        let mut at = start + blank.rfind('\n').map_or(0, |last| last + 1);
        let first = self.looks.partition_point(|&(begins, _)| begins <= at).saturating_sub(1);
        let mut breaks = 0;
        for (index, &(_, look)) in self.looks.iter().enumerate().skip(first) {
            if at >= end {
                break;
            }
            let until = self.looks.get(index + 1).map_or(end, |next| next.0.min(end));
            composer.look(look);
            for (index, line) in self.text[at..until].split('\n').enumerate() {
                breaks += usize::from(index > 0);
                if !line.is_empty() {
                    part(std::mem::take(&mut breaks), composer);
                    composer.text(line);
                }
            }
            at = until;
        }
    }
}

fn part(breaks: usize, composer: &mut Composer) {
    match breaks {
        0 => {}
        1 => composer.control(Control::Line),
        _ => composer.control(Control::Paragraph),
    }
    (2..breaks.min(MOST_EMPTY_LINES + 1)).for_each(|_| composer.control(Control::Line));
}

fn quote(rows: &[Vec<Cell>], composer: &mut Composer) {
    for (index, row) in rows.iter().enumerate() {
        part(index.min(1), composer);
        Cell::compose(row, composer);
    }
    composer.control(Control::Paragraph);
}
