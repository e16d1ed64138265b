//! Warnings of text that a typing mistake keeps from the reader. Every command gives them.

use koine_common::Sources;
use koine_core::story::Span;

use super::unreached::named_in_code;
use crate::basic::program::{DataItem, Label, Operation};
use crate::read::book::Book;
use crate::syntax::escape::{self, Piece};

/// Lines among a page's strings that are no statement, and commas that end a page early.
pub fn lost_lines(book: &Book<'_>, sources: &mut Sources<'_>) {
    let (program, layout) = (book.program, &book.layout);
    let (mut next_instruction, mut last_line, mut last_end) = (0, None, None);
    for (name, &label) in &book.pages {
        let within = layout.code_within(label);
        let unseen = within.start.max(next_instruction)..within.end;
        next_instruction = next_instruction.max(within.end);
        for instruction in program.code.get(unseen).unwrap_or_default() {
            let line = (instruction.at.file, instruction.at.line);
            if let Operation::Stray(cause) | Operation::Invalid(cause) = &instruction.operation
                && last_line.replace(line) != Some(line)
            {
                sources
                    .warning(instruction.at, format!("{cause}, so the page {name} lacks this text"))
                    .see(label.at, "the page begins here")
                    .hint("each line of a page is DATA \"text\", with no other \" in it")
                    .is_for_players = true;
            }
        }
        let end = layout.end(label.data);
        let has_more = layout.label_after(end).map_or(program.data.len(), |it| it.0) > end + 1;
        if let Some(gap) = program.data.get(end).filter(|item| has_more && !item.quoted)
            && last_end.replace(end) != Some(end)
        {
            sources
                .warning(gap.at, format!("this empty item ends the page {name} early"))
                .see(program.data[end + 1].at, "this text is not shown")
                .hint("remove the comma or the DATA that has no string after it")
                .is_for_players = true;
        }
    }
}

/// For a book that starts at its first page: earlier strings that were meant to be that page.
pub fn passed_over_start(book: &Book<'_>, sources: &mut Sources<'_>) {
    let program = book.program;
    let Some((start, first)) = book.pages.first() else { return };
    let labelled = program.own_labels().map(|(_, label)| label.data).min().unwrap_or(0);
    let is_meant_for_page = |(index, item): (usize, &DataItem)| match item.quoted {
        // Code may read data that has no label.
        true => has_page_escape(item) || index < labelled && !book.reach.reads,
        false => has_page_escape(item) || item.text.contains('"'),
    };
    let earlier = program.data.iter().take(first.data).enumerate().position(is_meant_for_page);
    let Some(item) = earlier else { return };
    let labels = program.own_labels().filter(|(_, label)| label.data <= item);
    let (at, cause) = match labels.max_by_key(|(_, label)| label.at) {
        // Procedures keep parts of their answers as data.
        Some((name, _)) if named_in_code(program).contains(name) => return,
        Some((name, label)) => {
            let (at, cause) = why_no_page(book, label);
            (at, format!("{cause}, so {name} is no page"))
        }
        None => (program.data[item].at, "this string has no label before it".into()),
    };
    sources
        .warning(at, format!("{cause}, and the book starts at {start}"))
        .see(first.at, "this is the first page")
        .hint("a page is a label, then DATA strings, then DATA \"\"")
        .is_for_players = true;
}

fn has_page_escape(item: &DataItem) -> bool {
    escape::pieces(&item.text, item.at).iter().any(|(_, piece)| {
        matches!(piece, Piece::Link(_) | Piece::Call { .. } | Piece::Flag(_) | Piece::Test(_))
    })
}

fn why_no_page(book: &Book<'_>, label: Label) -> (Span, &'static str) {
    let (program, layout) = (book.program, &book.layout);
    let (next_item, next_instruction) =
        layout.label_after(label.data).unwrap_or((program.data.len(), program.code.len()));
    let bare = layout.first_bare(label).filter(|&bare| bare < next_item);
    let statement = Some(layout.first_statement(label)).filter(|&it| it < next_instruction);
    match (bare, statement) {
        (Some(bare), _) => (program.data[bare].at, "this text does not begin with a quote"),
        (_, Some(statement)) => (program.code[statement].at, "this statement is no DATA"),
        _ => (label.at, "no DATA \"\" comes before the next label"),
    }
}
