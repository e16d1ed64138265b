//! Warnings about a book.
//!
//! Procedures can reach pages and set flags under names that they build, so whatever their
//! strings might add up to is given the benefit of the doubt.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use koine_core::story::Span;

use super::basic::library::SLOTS;
use super::basic::program::{Expr, Instruction, Operation, Target};
use super::basic::{Guessing, Program, Reach, SET_UP};
use super::book::{Book, labels_in, links, pushed_start};
use super::escape::{Flag, Piece};
use crate::Sources;
use crate::diagnostic::nearest;
use crate::sources::MOST_SHOWN;

/// Looks for the nearest name only as long as the warnings will be shown.
struct Warner<'a, 's> {
    sources: &'a mut Sources<'s>,
    count: usize,
}

impl Warner<'_, '_> {
    fn warn(&mut self, at: Span, message: impl Into<String>, hint: &str) {
        self.count += 1;
        self.sources.warning(at, message).hint(hint);
    }

    fn unknown<'n>(
        &mut self,
        at: Span,
        message: String,
        name: &str,
        known: impl Iterator<Item = &'n str>,
        otherwise: &str,
    ) {
        let near = if self.count < MOST_SHOWN { nearest(name, known) } else { None };
        self.warn(at, message, &near.map_or(otherwise.into(), |it| format!("did you mean {it}?")));
    }
}

/// What will go wrong in play, or be left out of it.
pub fn faults_to_come(book: &Book<'_>, thorough: bool, sources: &mut Sources<'_>) {
    let program = book.program;
    let mut warner = Warner { sources, count: 0 };
    let labels = || program.own_labels().map(|(name, _)| name);
    let mut reach = Reach::new(program, Guessing::Never);
    program.label(SET_UP).into_iter().for_each(|label| reach.run_from(label));
    for (at, piece) in book.pieces() {
        for label in links(piece).filter(|label| !book.pages.contains_key(label)) {
            let message = format!("this link leads to {label}, which does not exist");
            let hint = "following it will leave the reader on this page";
            warner.unknown(*at, message, label, book.pages.keys().copied(), hint);
        }
        if let Piece::Call { name, .. } = piece {
            reach.calls_in(&format!("P[{name}]"));
            if program.label(name).is_none() {
                let message = format!("there is no procedure `{name}`");
                warner.unknown(*at, message, name, labels(), "pass the file that defines it too");
            }
        }
    }
    if thorough {
        main_program(program, &reach, &mut warner);
    }
    let mut ignored = IndexMap::new();
    for instruction in reach.code() {
        match &instruction.operation {
            Operation::Ignored(name) => _ = ignored.entry(*name).or_insert(instruction.at),
            Operation::Invalid(message) if thorough && !warner.sources.has_errors() => {
                warner.warn(instruction.at, message, "a procedure that gets here will fail");
            }
            _ => {}
        }
        for target in instruction.operation.targets().iter().filter(|_| thorough) {
            if let Target::Label(id) = target
                && program.labels[id.0].is_none()
            {
                let name = program.label_name(*id);
                let message = format!("there is no label `{name}`");
                let hint = "pass the file that defines it too";
                warner.unknown(instruction.at, message, name, labels(), hint);
            }
        }
    }
    if let Some((_, &at)) = ignored.first() {
        let names = Vec::from_iter(ignored.keys().copied()).join(", ");
        let message = format!("sound, console and drawing statements are skipped: {names}");
        warner.warn(at, message, "a procedure shows text by answering with \"#\" and the text");
    }
}

/// Variables that procedures read, and that get their first value only before `@HLP_VIEW`.
fn main_program(program: &Program, procedures: &Reach<'_>, warner: &mut Warner<'_, '_>) {
    let Some((_, start)) = pushed_start(program) else { return };
    let mut unset = HashSet::new();
    for instruction in procedures.code() {
        instruction.operation.visit(&mut |expr| match expr {
            Expr::Cell(cell) if cell.slot.0 > SLOTS.0 => _ = unset.insert(cell.slot.0),
            _ => {}
        });
    }
    let mut set_up = Reach::new(program, Guessing::Never);
    program.label(SET_UP).into_iter().for_each(|label| set_up.run_from(label));
    let assigned = |instruction: &Instruction| match &instruction.operation {
        Operation::Assign(cell, _) => Some((cell.slot, instruction.at)),
        _ => None,
    };
    set_up.code().filter_map(assigned).for_each(|(slot, _)| _ = unset.remove(&slot.0));
    let before = program.code.iter().rev().skip_while(|it| it.at != start);
    for (slot, at) in before.take_while(|it| it.operation.goes_on()).filter_map(assigned) {
        if unset.remove(&slot.0) {
            let name = program.variable_name(slot).trim_end_matches("[]");
            let message = format!("the main program is not run, so `{name}` is not set here");
            warner.warn(at, message, "set it in @THIS_HLP_INIT");
        }
    }
}

/// What plays, but hardly as it was meant.
pub fn likely_mistakes(book: &Book<'_>, starts: &[&str], sources: &mut Sources<'_>) {
    let warner = &mut Warner { sources, count: 0 };
    escapes(book, warner);
    pictures(book, warner);
    flags(book, warner);
    pages(book, warner);
    unreached(book, starts, warner);
}

fn escapes(book: &Book<'_>, warner: &mut Warner<'_, '_>) {
    for pieces in book.strings.values() {
        for (index, (at, piece)) in pieces.iter().enumerate() {
            let next = pieces.get(index + 1).map(|(_, next)| next);
            let has_text =
                matches!(next, Some(Piece::Text(_) | Piece::Control(_) | Piece::Malformed { .. }));
            match piece {
                Piece::Malformed { problem, .. } => {
                    warner.warn(
                        *at,
                        problem,
                        "a backslash that is meant as text is written `\\\\`",
                    );
                }
                Piece::Link(link) if link.choices.is_empty() => {
                    warner.warn(*at, "this link names no label", "a label begins with `@`");
                }
                Piece::Link(link) if link.button.is_none() && !has_text => {
                    let hint = "its text must follow it in the same string";
                    warner.warn(*at, "this link has no text, so it is not shown", hint);
                }
                _ => {}
            }
        }
    }
}

fn tests(piece: &Piece) -> Vec<&Flag> {
    match piece {
        Piece::Test(flag) => vec![flag],
        Piece::Link(link) => link.choices.iter().flat_map(|choice| &choice.tests).collect(),
        _ => Vec::new(),
    }
}

/// A book that asks whether a picture exists is prepared to do without it.
fn pictures(book: &Book<'_>, warner: &mut Warner<'_, '_>) {
    let asked = book.pieces().flat_map(|(_, piece)| tests(piece)).filter_map(Flag::picture);
    let mut settled: HashSet<String> = asked.collect();
    for (at, piece) in book.pieces() {
        if let Piece::Picture(picture) = piece
            && settled.insert(picture.file.clone())
            && !warner.sources.has_picture(&picture.file)
        {
            let message = format!("the picture `{}` is missing", picture.file);
            warner.warn(*at, message, "put it beside the book");
        }
    }
}

fn flags(book: &Book<'_>, warner: &mut Warner<'_, '_>) {
    let mut set = IndexSet::new();
    for (_, piece) in book.pieces() {
        let changed = match piece {
            Piece::Flag(flag) => vec![flag],
            Piece::Link(link) => link.choices.iter().filter_map(|it| it.sets.as_ref()).collect(),
            _ => Vec::new(),
        };
        set.extend(changed.into_iter().filter(|flag| flag.on).map(|flag| flag.name.as_str()));
    }
    let words = book.fragments.iter().flat_map(|it| it.split([':', ',', '[', ']', '!', '@']));
    let words: HashSet<&str> = words.map(str::trim).filter(|word| !word.is_empty()).collect();
    let has_procedures = book.reach.code().next().is_some();
    // The current label is an argument, so a flag may be made from any page's name.
    let may_be_built = |name: &str| {
        let mut cuts = name.char_indices().map(|(offset, _)| name.split_at(offset)).take(64);
        has_procedures
            && (name.bytes().all(|byte| byte.is_ascii_digit())
                || name.contains('@')
                || book.pages.contains_key(format!("@{name}").as_str())
                || cuts.any(|(head, tail)| words.contains(head) || words.contains(tail)))
    };
    let mut seen = HashSet::new();
    for (at, piece) in book.pieces() {
        for flag in tests(piece).into_iter().filter(|flag| flag.picture().is_none()) {
            let name = flag.name.as_str();
            if !set.contains(name) && seen.insert(name) && !may_be_built(name) {
                let message = format!("the flag `{name}` is tested but never set");
                let hint = format!("set it with \\F[{name}]");
                warner.unknown(*at, message, name, set.iter().copied(), &hint);
            }
        }
    }
}

fn pages(book: &Book<'_>, warner: &mut Warner<'_, '_>) {
    let program = book.program;
    for (name, label) in &book.pages {
        match program.data.get(book.end(label.data)) {
            Some(blank) if blank.code == label.code => {}
            _ if program.data.get(label.data).is_none_or(|first| first.code != label.code) => {
                let message = format!("{name} is used as a page, but no DATA follows it");
                warner.warn(label.at, message, "a procedure is called with \\P, not linked to");
            }
            Some(_) => {}
            None => warner.warn(label.at, format!("{name} has no end"), "close it with DATA \"\""),
        }
    }
    for &(id, at) in &program.repeated_labels {
        let name = program.label_name(id);
        if book.pages.contains_key(name) {
            warner.warn(at, format!("{name} is defined again"), "only the first one counts");
        }
    }
}

/// The labels that any code names, even code that never runs here: their data is no page.
fn named_in_code(program: &Program) -> HashSet<&str> {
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
            };
        }
    }
    // A library's "@" + NAME$ says nothing about this book.
    let texts = texts.into_iter().filter(|text| !text.ends_with('@'));
    named.extend(texts.flat_map(|text| labels_in(program, text)).map(|(name, _)| name));
    named
}

/// Of several pages that lead only to each other, the first is enough to name.
fn unreached(book: &Book<'_>, starts: &[&str], warner: &mut Warner<'_, '_>) {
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
