//! The transcript, and the window that scrolls over it.
//!
//! Paragraphs are kept unwrapped, and only those near the window are ever wrapped. A resize
//! therefore costs the same after any number of turns.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use koine_formatter::{Line, Paragraph};

use super::wrap::{joined, opening, wrap};

/// The oldest paragraphs are dropped past about this size.
const MOST_BYTES: usize = 32 << 20;
const MOST_WRAPPED: usize = 1024;
/// A paragraph is copied to be continued, so a longer one is not.
const LONGEST_JOINED: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Story,
    Input,
    Notice,
    Error,
    /// The one line that stands for a description which is in view elsewhere.
    Folded,
}

/// A row of a paragraph. Paragraphs are counted from the start of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub paragraph: usize,
    row: usize,
}

impl Position {
    fn start_of(paragraph: usize) -> Position {
        Position { paragraph, row: 0 }
    }
}

pub struct Row {
    pub paragraph: usize,
    pub voice: Voice,
    pub line: Line,
}

#[derive(Default)]
pub struct Log {
    paragraphs: VecDeque<(Voice, Paragraph)>,
    dropped: usize,
    bytes: usize,
    /// The last paragraph with text. Empty lines after that text do not push the prompt down.
    last_text: usize,
    wrapped: HashMap<usize, Rc<[Line]>>,
    width: usize,
    height: usize,
    /// The window's first row, unless it follows the end.
    anchor: Option<Position>,
    /// Whether what lies below the window has never been shown.
    is_unread: bool,
    /// A window that follows the end starts no earlier.
    page: Position,
    description: Range<usize>,
    folds: bool,
}

fn weight(paragraph: &Paragraph) -> usize {
    size_of::<Paragraph>() + paragraph.len()
}

fn letters(line: &Line) -> usize {
    line.runs.iter().map(|run| run.text.chars().filter(|c| c.is_alphanumeric()).count()).sum()
}

impl Log {
    /// The number of the next paragraph.
    pub fn end(&self) -> usize {
        self.dropped + self.paragraphs.len()
    }

    pub fn push(&mut self, voice: Voice, paragraph: Paragraph) {
        if !self.has_more() {
            (self.anchor, self.is_unread) = (Some(Position::start_of(self.end())), true);
        }
        if !paragraph.is_empty() {
            let trimmed = self.last_text..self.end();
            self.last_text = trimmed.end;
            trimmed.for_each(|number| drop(self.wrapped.remove(&number)));
        }
        self.bytes += weight(&paragraph);
        self.paragraphs.push_back((voice, paragraph));
        while self.bytes > MOST_BYTES
            && self.anchor.is_some_and(|unread| unread.paragraph > self.dropped)
            && let Some((_, oldest)) = self.paragraphs.pop_front()
        {
            self.bytes -= weight(&oldest);
            self.dropped += 1;
        }
    }

    /// Goes on in the last line if that is the story's and on this page, or else in a new one.
    pub fn join(&mut self, more: Paragraph) {
        let number = self.last_text;
        let last = self.get(number).filter(|(voice, last)| {
            *voice == Voice::Story && last.len() < LONGEST_JOINED && number >= self.page.paragraph
        });
        let Some((_, last)) = last.cloned() else { return self.push(Voice::Story, more) };
        let (gap, rows) = (usize::from(last.gap()), self.lines(number).len());
        let removed = self.paragraphs.drain(number - self.dropped..);
        self.bytes -= removed.map(|(_, paragraph)| weight(&paragraph)).sum::<usize>();
        self.wrapped.clear();
        (0..gap).for_each(|_| self.push(Voice::Story, Paragraph::default()));
        self.push(Voice::Story, joined(&last, &more));
        // The rows above the last have been read.
        self.anchor = Some(Position { paragraph: number + gap, row: rows.saturating_sub(gap + 1) });
    }

    /// Makes what comes next start at the top of the window.
    pub fn turn_page(&mut self) {
        self.page = Position::start_of(self.end());
        self.skip_to_end();
    }

    /// Says that the next paragraphs, so many of them, are the description that is kept in view.
    pub fn describes(&mut self, count: usize) {
        self.description = self.end()..self.end() + count;
        self.wrapped.clear();
    }

    pub fn ends_with_empty_line(&self) -> bool {
        self.paragraphs.back().is_none_or(|(_, paragraph)| paragraph.is_empty())
    }

    pub fn ends_with_input(&self) -> bool {
        self.paragraphs.back().is_some_and(|(voice, _)| *voice == Voice::Input)
    }

    /// How many rows the paragraphs from `first` on take at this width. It stops counting at `most`.
    pub fn rows_from(&mut self, first: usize, width: usize, most: usize) -> usize {
        self.set_width(width, self.folds);
        let mut rows = 0;
        for paragraph in first.max(self.dropped)..self.end() {
            rows += self.lines(paragraph).len();
            if rows >= most {
                return most;
            }
        }
        rows
    }

    /// Sets the window's size, and whether the description is folded. The same text stays on top.
    pub fn fit(&mut self, width: usize, height: usize, folds: bool) {
        self.set_width(width, folds);
        self.height = height.max(1);
        self.anchor.inspect(|&anchor| self.move_to(anchor));
    }

    fn set_width(&mut self, width: usize, folds: bool) {
        if (width, folds) != (self.width, self.folds) {
            let above = self.anchor.filter(|anchor| anchor.row > 0).map(|anchor| {
                let rows = self.lines(anchor.paragraph);
                (anchor.paragraph, rows.iter().take(anchor.row).map(letters).sum::<usize>())
            });
            (self.width, self.folds) = (width, folds);
            self.wrapped.clear();
            if let Some((paragraph, mut left)) = above {
                let is_above = |line: &&Line| {
                    let rest = left.checked_sub(letters(line)).filter(|_| left > 0);
                    rest.map(|rest| left = rest).is_some()
                };
                let row = self.lines(paragraph).iter().take_while(is_above).count();
                self.anchor = Some(Position { paragraph, row });
            }
        }
    }

    /// Whether unread text lies below the window.
    pub fn has_more(&self) -> bool {
        self.is_unread
    }

    pub fn is_at_end(&self) -> bool {
        self.anchor.is_none()
    }

    pub fn skip_to_end(&mut self) {
        (self.anchor, self.is_unread) = (None, false);
    }

    /// The rows that a page key moves by. One stays in view, for the eye to find its place.
    pub fn page_rows(&self) -> usize {
        self.height.saturating_sub(usize::from(self.height > 3))
    }

    pub fn scroll_up(&mut self, rows: usize) {
        let top = self.top();
        let higher = self.back(top, rows);
        self.move_to(higher);
    }

    pub fn scroll_down(&mut self, rows: usize) {
        let top = self.top();
        let lower = self.forward(top, rows);
        self.move_to(lower);
    }

    pub fn scroll_to_start(&mut self) {
        self.move_to(Position::start_of(self.dropped));
    }

    /// Scrolls no further than needed to show a link of the paragraphs from `first` on.
    pub fn reveal_link(&mut self, first: usize, link: u32) {
        let has_link = |line: &Line| line.runs.iter().any(|run| run.link == Some(link));
        let found = (first.max(self.dropped)..self.end()).find_map(|paragraph| {
            Some(Position { paragraph, row: self.lines(paragraph).iter().position(has_link)? })
        });
        if let Some(found) = found {
            let highest = self.back(found, self.height.saturating_sub(1));
            let top = self.top().clamp(highest, found);
            self.move_to(top);
        }
    }

    /// What the window shows.
    pub fn rows(&mut self) -> Vec<Row> {
        let top = self.top();
        let mut rows = Vec::new();
        for paragraph in top.paragraph..self.end() {
            let voice = match self.get(paragraph) {
                Some((voice, _)) if !self.is_folded(paragraph) => *voice,
                _ => Voice::Folded,
            };
            let skipped = if paragraph == top.paragraph { top.row } else { 0 };
            let lines = self.lines(paragraph);
            let shown = lines.iter().skip(skipped).take(self.height - rows.len());
            rows.extend(shown.map(|line| Row { paragraph, voice, line: line.clone() }));
            if rows.len() == self.height {
                break;
            }
        }
        rows
    }

    fn move_to(&mut self, top: Position) {
        // Positions differ without a row between them where a paragraph is folded away.
        match self.forward(top, 0) >= self.last_top() {
            true => self.skip_to_end(),
            false => self.anchor = Some(top),
        }
    }

    fn top(&mut self) -> Position {
        self.anchor.unwrap_or_else(|| self.last_top()).max(Position::start_of(self.dropped))
    }

    fn last_top(&mut self) -> Position {
        self.back(Position::start_of(self.end()), self.height).max(self.page)
    }

    fn back(&mut self, mut from: Position, mut rows: usize) -> Position {
        while rows > from.row && from.paragraph > self.dropped {
            rows -= from.row;
            from.paragraph -= 1;
            from.row = self.lines(from.paragraph).len();
        }
        Position { row: from.row.saturating_sub(rows), ..from }
    }

    fn forward(&mut self, Position { mut paragraph, row }: Position, rows: usize) -> Position {
        let mut row = row.min(self.lines(paragraph).len()) + rows;
        while paragraph < self.end() {
            let Some(rest) = row.checked_sub(self.lines(paragraph).len()) else {
                return Position { paragraph, row };
            };
            (paragraph, row) = (paragraph + 1, rest);
        }
        Position::start_of(paragraph)
    }

    fn get(&self, paragraph: usize) -> Option<&(Voice, Paragraph)> {
        self.paragraphs.get(paragraph.checked_sub(self.dropped)?)
    }

    fn is_folded(&self, paragraph: usize) -> bool {
        self.folds && self.description.contains(&paragraph)
    }

    fn lines(&mut self, number: usize) -> Rc<[Line]> {
        if let Some(lines) = self.wrapped.get(&number) {
            return lines.clone();
        }
        let Some((_, paragraph)) = self.get(number) else { return Rc::default() };
        let mut lines = match self.is_folded(number) {
            false => wrap(paragraph, self.width),
            true if number == self.description.start => opening(paragraph, self.width),
            true => Vec::new(),
        };
        while number >= self.last_text && lines.pop_if(|line| line.runs.is_empty()).is_some() {}
        let lines: Rc<[Line]> = lines.into();
        if self.wrapped.len() > MOST_WRAPPED {
            self.wrapped.clear();
        }
        self.wrapped.insert(number, lines.clone());
        lines
    }
}
