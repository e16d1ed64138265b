//! Telling which of a program's labels are pages.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use koine_core::story::Span;

use super::layout::Layout;
use crate::basic::library::{ANSWER, VIEW};
use crate::basic::program::{DataItem, Expr, Label, Operation};
use crate::basic::{Program, Reach, UnknownLabel, is_name_character};
use crate::syntax::escape::{self, Piece};
use crate::syntax::link::Destination;

pub struct Book<'p> {
    pub program: &'p Program,
    /// In the order of the source.
    pub pages: IndexMap<&'p str, Label>,
    /// The strings of all pages, by their index in the data.
    pub strings: BTreeMap<usize, Vec<(Span, Piece)>>,
    pub reach: Reach<'p>,
    /// The strings from which procedures can make their answers: literals, arguments and other data.
    pub fragments: IndexSet<String>,
    /// The labels that those may name.
    pub named_by_procedures: HashSet<&'p str>,
    pub layout: Layout<'p>,
}

impl<'p> Book<'p> {
    pub fn new(program: &'p Program, starts: &[&str], swap_quotes: bool) -> Book<'p> {
        let mut book = Book {
            program,
            pages: IndexMap::new(),
            strings: BTreeMap::new(),
            reach: Reach::new(program, UnknownLabel::MayBeAny),
            fragments: IndexSet::new(),
            named_by_procedures: HashSet::new(),
            layout: Layout::of(program),
        };
        book.reach.start_up();
        book.pages.extend(program.own_labels().filter(|(_, label)| book.layout.is_page(*label)));
        starts.iter().for_each(|name| book.add(name));
        book.close(swap_quotes);
        book.pages.sort_by(|_, a, _, b| a.at.cmp(&b.at));
        book
    }

    fn add(&mut self, name: &str) {
        if let Some((name, Some(label))) = self.program.labels.get_key_value(name)
            && label.at.is_authors()
        {
            self.pages.insert(name, *label);
        }
    }

    /// Adds what the pages and procedures lead to, up to a fixed point. Pages, literals and fragments
    /// are three worklists, each of which can add to the others.
    fn close(&mut self, swap_quotes: bool) {
        let program = self.program;
        let (mut pages, mut literals, mut fragments, mut has_read) = (0, 0, 0, false);
        loop {
            if let Some((_, label)) = self.pages.get_index(pages) {
                pages += 1;
                self.parse(label.data..self.layout.end(label.data), swap_quotes);
            } else if let Some(&literal) = self.reach.literals.get(literals) {
                literals += 1;
                self.fragments.insert(literal.into());
            } else if let Some(fragment) = self.fragments.get_index(fragments).cloned() {
                fragments += 1;
                self.add_named_in(&fragment);
            } else if self.reach.reads && !std::mem::replace(&mut has_read, true) {
                let items = program.data.iter().enumerate();
                let others = items.filter(|(index, _)| !self.strings.contains_key(index));
                self.fragments.extend(others.map(|(_, item)| item.text.to_string()));
            } else {
                return;
            }
        }
    }

    fn parse(&mut self, items: Range<usize>, swap_quotes: bool) {
        for (index, item) in items.clone().zip(self.program.data.get(items).unwrap_or_default()) {
            if self.strings.contains_key(&index) {
                return;
            }
            let pieces = escape::pieces(&as_viewed(item, swap_quotes), item.at);
            for (_, piece) in &pieces {
                links(piece).for_each(|label| self.add(label));
                if let Piece::Call { name, argument } = piece {
                    self.reach.call(name, argument);
                    self.fragments.insert(argument.clone());
                }
            }
            self.strings.insert(index, pieces);
        }
    }

    fn add_named_in(&mut self, fragment: &str) {
        for (name, label) in labels_in(self.program, fragment) {
            self.named_by_procedures.insert(name);
            if self.layout.is_text(label) {
                self.pages.insert(name, label);
            }
        }
    }

    /// The strings that belong to the page with this index and to no later one, and the page that
    /// it then runs into.
    pub fn segment(&self, index: usize) -> (Range<usize>, Option<usize>) {
        let first = self.pages[index].data;
        let end = self.layout.end(first);
        match self.pages.get_index(index + 1).filter(|(_, next)| next.data <= end) {
            Some((_, next)) => (first..next.data, Some(index + 1)),
            None => (first..end, None),
        }
    }

    /// The page that the program names as its start, or else its first.
    pub fn start(&self, named: Option<&str>) -> Option<&'p str> {
        let page = named.map_or(self.pages.first(), |name| self.pages.get_key_value(name));
        page.map(|(&name, _)| name)
    }

    pub fn pieces(&self) -> impl Iterator<Item = &(Span, Piece)> {
        self.strings.values().flatten()
    }
}

/// The viewer swaps the quotes before it looks for escapes, so their arguments are swapped too.
fn as_viewed(item: &DataItem, swap_quotes: bool) -> Cow<'_, str> {
    let swap = |character| match character {
        '\'' => '"',
        '"' => '\'',
        other => other,
    };
    if swap_quotes { item.text.chars().map(swap).collect() } else { Cow::Borrowed(&item.text) }
}

/// The labels that a piece links to.
pub fn links(piece: &Piece) -> impl Iterator<Item = &str> {
    piece.choices().iter().filter_map(|choice| match &choice.destination {
        Destination::Page(label) => Some(label.as_str()),
        _ => None,
    })
}

/// The labels that a string in the code may name. A name at the string's end counts as a prefix,
/// since the code may append to it.
pub fn labels_in<'p>(program: &'p Program, text: &str) -> Vec<(&'p str, Label)> {
    let mut found = Vec::new();
    let mut mentions = text.split('@').skip(1).peekable();
    while let Some(mention) = mentions.next() {
        let length = mention.find(|c| !is_name_character(c)).unwrap_or(mention.len());
        let name = format!("@{}", mention[..length].to_uppercase());
        let is_open = length == mention.len() && mentions.peek().is_none();
        let labels = program.labels_from(&name).take_while(|(it, _)| is_open || *it == name);
        let owned = labels.filter_map(|(it, _)| program.labels.get_key_value(it));
        found.extend(owned.filter_map(|(name, label)| Some((name.as_str(), (*label)?))));
    }
    found
}

/// The label that a main program pushes just before it starts the viewer.
pub fn pushed_start(program: &Program) -> Option<(String, Span)> {
    program.code.array_windows().find_map(|[assign, push, view]| match &assign.operation {
        Operation::Assign(cell, Expr::Text(label))
            if cell.slot == ANSWER
                && program.is_call(&push.operation, "@PUSH_RS")
                && view.operation.calls(VIEW) =>
        {
            Some((label.to_uppercase(), assign.at))
        }
        _ => None,
    })
}
