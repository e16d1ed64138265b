//! Finding the pages that nothing leads to.

use std::collections::HashSet;

use super::Warner;
use crate::basic::Program;
use crate::basic::program::{Expr, Target};
use crate::read::book::{Book, labels_in, links};

/// The labels that any code names, even code that never runs here: their data is no page.
pub fn named_in_code(program: &Program) -> HashSet<&str> {
    let mut texts = HashSet::new();
    let mut named = HashSet::new();
    for operation in program.code.iter().map(|instruction| &instruction.operation) {
        operation.visit(&mut |expr| {
            if let Expr::Text(text) = expr {
                texts.insert(&**text);
            }
        });
        for target in operation.targets() {
            match target {
                Target::Label(id) => named.insert(program.label_name(*id)),
                Target::Computed(_, prefix) => texts.insert(prefix),
                Target::Gap => false,
            };
        }
    }
    // A library's "@" + NAME$ says nothing about this book.
    let texts = texts.into_iter().filter(|text| !text.ends_with('@'));
    named.extend(texts.flat_map(|text| labels_in(program, text)).map(|(name, _)| name));
    named
}

/// Warns of one page in each unreachable group: one that nothing links to, or else the first.
pub fn pages(book: &Book<'_>, starts: &[&str], warner: &mut Warner<'_, '_>) {
    let targets = |index: usize| {
        let (strings, next) = book.segment(index);
        let labels = book.strings.range(strings).flat_map(|it| it.1).flat_map(|it| links(&it.1));
        let first = book.pages[index].data;
        let alias = index.checked_sub(1).filter(|&before| book.pages[before].data == first);
        labels.filter_map(|label| book.pages.get_index_of(label)).chain(next).chain(alias)
    };
    let mut reached = vec![false; book.pages.len()];
    let mut visit = |from: usize| {
        let was_reached = reached[from];
        let mut pending = vec![from];
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                pending.extend(targets(index));
            }
        }
        was_reached
    };
    let in_code = named_in_code(book.program);
    // The current label is an argument, so a procedure may give it another ending.
    let endings: HashSet<String> = book.reach.literals.iter().map(|it| it.to_uppercase()).collect();
    let may_be_built =
        |name: &str| name.char_indices().take(64).any(|(cut, _)| endings.contains(&name[cut..]));
    for (index, name) in book.pages.keys().enumerate() {
        let is_named =
            book.named_by_procedures.contains(name) || in_code.contains(name) || may_be_built(name);
        if is_named || starts.contains(name) || name.starts_with("@HLP_START_") {
            visit(index);
        }
    }
    let linked: HashSet<usize> = (0..book.pages.len()).flat_map(targets).collect();
    let (heads, others): (Vec<_>, Vec<_>) =
        (0..book.pages.len()).partition(|i| !linked.contains(i));
    for index in heads.into_iter().chain(others) {
        if let (false, Some((name, label))) = (visit(index), book.pages.get_index(index)) {
            let message = format!("nothing leads to the page {name}");
            warner.warn(label.at, message, &format!("link to it with \\L[{name}]"));
        }
    }
}
