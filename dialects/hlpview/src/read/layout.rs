//! How a program's labels, data and code are interleaved. Nothing else marks a label as a page.

use std::ops::Range;

use crate::basic::Program;
use crate::basic::program::{DataItem, Label, Operation};

/// Sorted indexes into the data and the code, for binary search.
pub struct Layout<'p> {
    program: &'p Program,
    /// The data items that are empty.
    blanks: Vec<usize>,
    /// Those of them that are written `""`.
    closers: Vec<usize>,
    /// The other data items that are not in quotes.
    bare: Vec<usize>,
    /// The instructions that were parsed. A mistyped `DATA` does not turn a page into code.
    statements: Vec<usize>,
    /// The instructions that do not even begin like a statement.
    strays: Vec<usize>,
    /// The first data item and the first instruction of each label.
    labels: Vec<(usize, usize)>,
}

fn first_from(indexes: &[usize], start: usize) -> Option<usize> {
    indexes.get(indexes.partition_point(|&index| index < start)).copied()
}

impl<'p> Layout<'p> {
    pub fn of(program: &'p Program) -> Self {
        let items = |test: fn(&DataItem) -> bool| {
            (0..program.data.len()).filter(|&index| test(&program.data[index])).collect()
        };
        let code = |test: fn(&Operation) -> bool| {
            (0..program.code.len()).filter(|&index| test(&program.code[index].operation)).collect()
        };
        let mut labels = Vec::from_iter(program.own_labels().map(|(_, it)| (it.data, it.code)));
        labels.sort_unstable();
        Layout {
            program,
            blanks: items(|item| item.text.is_empty()),
            closers: items(|item| item.text.is_empty() && item.quoted),
            bare: items(|item| !item.text.is_empty() && !item.quoted),
            statements: code(|operation| !operation.is_faulty()),
            strays: code(|operation| matches!(operation, Operation::Stray(_))),
            labels,
        }
    }

    /// The first empty item from this one on, or else the end of the data.
    pub fn end(&self, first: usize) -> usize {
        first_from(&self.blanks, first).unwrap_or(self.program.data.len())
    }

    /// The first item after the label that is not in quotes.
    pub fn first_bare(&self, label: Label) -> Option<usize> {
        first_from(&self.bare, label.data)
    }

    /// The first instruction after the label that was parsed, or else the end of the code.
    pub fn first_statement(&self, label: Label) -> usize {
        first_from(&self.statements, label.code).unwrap_or(self.program.code.len())
    }

    /// The first data item and instruction of the next label after this item.
    pub fn label_after(&self, item: usize) -> Option<(usize, usize)> {
        self.labels.get(self.labels.partition_point(|&(first, _)| first <= item)).copied()
    }

    /// Whether no statement stands between the label and this item.
    pub fn leads_to(&self, label: Label, item: usize) -> bool {
        self.program.data.get(item).is_some_and(|item| item.code <= self.first_statement(label))
    }

    /// The `""` that closes the label's data, if only strings stand before it.
    fn closer(&self, label: Label) -> Option<usize> {
        first_from(&self.closers, label.data).filter(|&closer| {
            self.leads_to(label, closer) && self.first_bare(label).is_none_or(|bare| bare > closer)
        })
    }

    /// Whether only strings follow the label, up to a `""`.
    pub fn is_text(&self, label: Label) -> bool {
        self.closer(label).is_some()
    }

    /// Whether the label is a page even if nothing names it.
    pub fn is_page(&self, label: Label) -> bool {
        let later = self.label_after(label.data);
        let is_closed = |closer| later.is_none_or(|(item, _)| item > closer);
        // The mistyped line may be the one that was to close the page.
        let is_mistyped = || {
            let first = self.program.data.get(label.data).filter(|item| item.quoted);
            first.and_then(|item| first_from(&self.strays, item.code)).is_some_and(|stray| {
                stray < self.first_statement(label) && later.is_none_or(|(_, code)| stray < code)
            })
        };
        self.closer(label).is_some_and(is_closed) || is_mistyped()
    }

    /// The instructions that stand among the strings of the page at this label.
    pub fn code_within(&self, label: Label) -> Range<usize> {
        let end = self.end(label.data);
        let closed = self.program.data.get(end).map(|blank| blank.code);
        let is_alone = self.label_after(label.data).is_none_or(|(item, _)| item > end);
        let last = match closed {
            _ if !self.leads_to(label, label.data) => label.code,
            Some(last) if is_alone => last,
            _ => closed.unwrap_or(usize::MAX).min(self.first_statement(label)),
        };
        label.code..last
    }
}
