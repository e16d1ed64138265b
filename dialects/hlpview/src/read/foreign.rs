//! Choosing the lines of a book that its story carries as BASIC.

use std::collections::HashSet;

use koine_common::ForeignLanguage;
use koine_core::story::{Foreign, ForeignLine, Span};

use super::book::Book;
use crate::basic::program::{Label, Target};
use crate::language::Basic;

type LineId = (u32, u32);

fn line(at: Span) -> LineId {
    (at.file, at.line)
}

/// Every line but those of the pages that BASIC has no way to read. `None` without any code.
pub fn source(book: &Book<'_>, lines: &[(Span, &str)]) -> Option<Foreign> {
    book.program.code.last().filter(|instruction| instruction.at.is_authors())?;
    let dropped = unread_lines(book);
    let own = lines.iter().filter(|(at, text)| !text.is_empty() && !dropped.contains(&line(*at)));
    let lines = own.map(|&(at, text)| ForeignLine(at, text.into())).collect();
    Some(Foreign { language: Basic.name().into(), lines })
}

/// The lines of the pages that no `READ` or jump can reach, and that share no line with anything else.
///
/// Pages that end at the same `""` are kept or dropped together, so its index stands for the group.
fn unread_lines(book: &Book<'_>) -> HashSet<LineId> {
    let program = book.program;
    let ends: HashSet<usize> =
        book.pages.values().map(|label| book.layout.end(label.data)).collect();
    let in_page = |index: usize| book.strings.contains_key(&index) || ends.contains(&index);
    let heads_data =
        |label: Label| program.data.get(label.data).is_some_and(|it| it.code == label.code);

    let mut needed: HashSet<usize> =
        book.reach.restored.iter().map(|&it| book.layout.end(it)).collect();
    // Without a RESTORE, reading begins at the program's first item.
    needed.extend((book.reach.reads && needed.is_empty()).then(|| book.layout.end(0)));
    let mut shared: HashSet<LineId> = program.code.iter().map(|it| line(it.at)).collect();
    let mut members: Vec<(usize, LineId)> = Vec::new();
    for (index, item) in program.data.iter().enumerate() {
        match in_page(index) {
            true => members.push((book.layout.end(index), line(item.at))),
            false => _ = shared.insert(line(item.at)),
        }
    }
    for (name, label) in program.own_labels() {
        let is_inside = in_page(label.data) && heads_data(label);
        if is_inside && book.layout.code_within(label).is_empty() {
            members.push((book.layout.end(label.data), line(label.at)));
        } else if book.pages.contains_key(name) {
            needed.insert(book.layout.end(label.data));
        }
    }
    let targets = program.code.iter().flat_map(|instruction| instruction.operation.targets());
    let named = targets.filter_map(|target| match target {
        Target::Label(id) => {
            program.labels[id.0].filter(|&it| it.at.is_authors() && heads_data(it))
        }
        Target::Computed(..) | Target::Gap => None,
    });
    needed.extend(named.map(|label| book.layout.end(label.data)));
    // Two pages on one line cannot be told apart by lines.
    members.sort_by_key(|&(end, line)| (line, end));
    let twins = members.array_windows().filter(|[a, b]| a.1 == b.1 && a.0 != b.0);
    shared.extend(twins.map(|[a, _]| a.1));
    needed.extend(members.iter().filter(|(_, line)| shared.contains(line)).map(|(end, _)| *end));
    members.into_iter().filter(|(end, _)| !needed.contains(end)).map(|(_, line)| line).collect()
}
