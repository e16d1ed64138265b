//! Warnings about a book.
//!
//! Procedures can reach pages and set flags under names that they build, so whatever their
//! strings might add up to is given the benefit of the doubt.

mod lost;
mod unreached;

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use koine_common::{Diagnostic, MOST_SHOWN, Sources, nearest};
use koine_core::Fault;
use koine_core::story::Span;
pub use lost::{lost_lines, passed_over_start};

use crate::basic::program::{Operation, Target};
use crate::basic::{CLEAR_IN_PROCEDURE, Program, Reach, SET_UP, SyntaxError, UnknownLabel, names};
use crate::read::book::{Book, links};
use crate::syntax::escape::{Flag, Piece};

const WILL_FAIL: &str = "a procedure that gets here will fail";

/// Counts its warnings, so that no search is made for one that will not be shown.
struct Warner<'a, 's> {
    sources: &'a mut Sources<'s>,
    count: usize,
}

impl Warner<'_, '_> {
    fn warn(&mut self, at: Span, message: impl Into<String>, hint: &str) -> &mut Diagnostic {
        self.count += 1;
        self.sources.warning(at, message).hint(hint)
    }

    /// Underlines the statement, or only its first token if that is the mistake.
    fn unparsed(&mut self, statement: Span, error: &SyntaxError) {
        if error.at.column == statement.column {
            self.warn(error.at, error.to_string(), WILL_FAIL);
        } else {
            self.warn(statement, error.to_string(), WILL_FAIL).see(error.at, "here");
        }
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

    fn undefined(&mut self, at: Span, kind: &str, name: &str, program: &Program) {
        let is_own = names::library_of(name).is_none();
        let labels = program.own_labels().map(|(name, _)| name).filter(|_| is_own);
        let hint = "pass the file that defines it too";
        self.unknown(at, names::missing(kind, name), name, labels, hint);
    }
}

/// What went wrong before the first page without stopping the book.
pub fn start_up_faults(program: &Program, in_main: &[Fault], sources: &mut Sources<'_>) {
    for fault in &program.library_faults {
        sources.warning(fault.at, &fault.message).hint("the library's set-up routine ends here");
    }
    for fault in in_main {
        let hint = "the book plays without this part of the main program";
        sources.warning(fault.at, &fault.message).hint(hint);
    }
}

/// What will go wrong in play, or be left out of it.
pub fn run_time_faults(book: &Book<'_>, thorough: bool, sources: &mut Sources<'_>) {
    let program = book.program;
    let mut warner = Warner { sources, count: 0 };
    let mut reach = Reach::new(program, UnknownLabel::IsNone);
    program.label(SET_UP).into_iter().for_each(|label| reach.run_from(label));
    for (at, piece) in book.pieces() {
        for label in links(piece).filter(|label| !book.pages.contains_key(label)) {
            let message = format!("this link leads to {label}, which does not exist");
            let hint = "following it will leave the reader on this page";
            warner.unknown(*at, message, label, book.pages.keys().copied(), hint);
        }
        if let Piece::Call { name, .. } = piece {
            reach.call(name, "");
            if program.label(name).is_none() {
                warner.undefined(*at, "procedure", name, program);
            }
        }
    }
    let mut ignored = IndexMap::new();
    for instruction in reach.code() {
        match &instruction.operation {
            Operation::Ignored(name) => _ = ignored.entry(*name).or_insert(instruction.at),
            Operation::Load(_) => _ = ignored.entry("LOAD").or_insert(instruction.at),
            Operation::Clear if thorough => {
                _ = warner.warn(instruction.at, CLEAR_IN_PROCEDURE, WILL_FAIL)
            }
            Operation::Invalid(error) | Operation::Stray(error)
                if thorough && !warner.sources.has_errors() =>
            {
                warner.unparsed(instruction.at, error);
            }
            _ => {}
        }
        for target in instruction.operation.targets().iter().filter(|_| thorough) {
            if let Target::Label(id) = target
                && program.labels[id.0].is_none()
            {
                warner.undefined(instruction.at, "label", program.label_name(*id), program);
            }
        }
    }
    if let Some((_, &at)) = ignored.first() {
        let names = Vec::from_iter(ignored.keys().copied()).join(", ");
        let message = format!("sound, console and drawing statements are skipped: {names}");
        warner.warn(at, message, "a procedure shows text by answering with \"#\" and the text");
    }
}

/// What plays, but hardly as it was meant.
pub fn likely_mistakes(book: &Book<'_>, starts: &[&str], sources: &mut Sources<'_>) {
    let warner = &mut Warner { sources, count: 0 };
    escapes(book, warner);
    pictures(book, warner);
    flags(book, warner);
    pages(book, warner);
    unreached::pages(book, starts, warner);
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
        _ => piece.choices().iter().flat_map(|choice| &choice.tests).collect(),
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
            && !warner.sources.is_barred(&picture.file)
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
        match program.data.get(book.layout.end(label.data)) {
            _ if !book.layout.leads_to(*label, label.data) => {
                let message = format!("{name} is used as a page, but no DATA follows it");
                let mut pieces = book.pieces().take_while(|_| warner.count < MOST_SHOWN);
                let link = pieces.find(|(_, piece)| links(piece).any(|it| it == *name));
                let link = link.map_or(Span::LIBRARY, |(at, _)| *at);
                warner
                    .warn(label.at, message, "a procedure is called with \\P, not linked to")
                    .see(link, "this link leads to it");
            }
            Some(_) => {}
            None => {
                _ = warner.warn(label.at, format!("{name} has no end"), "close it with DATA \"\"")
            }
        }
    }
    for &(id, at) in &program.repeated_labels {
        let name = program.label_name(id);
        if let Some(first) = book.pages.get(name) {
            warner
                .warn(at, format!("{name} is defined again"), "only the first one counts")
                .see(first.at, "first defined here");
        }
    }
}
