//! Cutting the settled beginning off a paragraph that is still being written.

use std::mem;

use crate::paragraph::{Mark, MarkKind, Part, Stop, Style};
use crate::wrap::{Piece, wrap};
use crate::{Layout, Paragraph, cells};

/// Where a line breaks depends on the next line's first word, which may itself be incomplete.
const UNSETTLED_LINES: usize = 3;
/// Enough for the last cluster to grow and for an ending to see its stem.
const UNSETTLED_CELLS: usize = 8;

/// Removes and returns the part of `open` whose layout no further text can change.
pub(crate) fn split_off_settled(open: &mut Paragraph, layout: &Layout) -> Option<Paragraph> {
    open.align_marks();
    let part = Part { unfinished: true, ..open.part };
    if layout.width.is_none() {
        let at = near_end(open)?;
        return Some(Paragraph { part, ..split(open, at, false) });
    }
    let mut starts = Vec::new();
    wrap(layout, open, |piece| {
        if let Piece::StartOfLine(at) = piece {
            starts.push(at);
        }
    });
    let at = *starts.iter().nth_back(UNSETTLED_LINES - 1).filter(|&&at| at > 0)?;
    if open.marks.iter().any(|mark| mark.at < at && at < mark.at + mark.spaces()) {
        return None;
    }
    let wrapped = wrap_until(open, at, layout);
    let mid_line = !open.text[..at].ends_with('\n');
    split(open, at, mid_line);
    Some(Paragraph { part, ..wrapped })
}

/// A boundary between clusters, shortly before the end, that keeps pads with the text before them.
fn near_end(open: &Paragraph) -> Option<usize> {
    let settled = cells::width(&open.text).checked_sub(UNSETTLED_CELLS)?;
    let mut at = cells::fit(&open.text, settled).bytes;
    for mark in &open.marks {
        if mark.at <= at {
            at = at.max(mark.at + mark.spaces());
        }
    }
    (0 < at && at < open.len()).then_some(at)
}

/// The lines before the one that starts at byte `end`, with their breaks made hard.
fn wrap_until(open: &Paragraph, end: usize, layout: &Layout) -> Paragraph {
    let mut wrapped = Paragraph::default();
    let (mut style, mut done) = (Style::default(), false);
    wrap(layout, open, |piece| {
        if let Piece::StartOfLine(at) = piece {
            done = at >= end;
        }
        if !done {
            if mem::replace(&mut style, piece.style()) != style {
                wrapped.mark(MarkKind::Style(style));
            }
            piece.write(&mut wrapped.text);
        }
    });
    wrapped
}

/// Returns the text before `at`. `open` keeps the rest, with the style and indents in force there.
fn split(open: &mut Paragraph, at: usize, indent: bool) -> Paragraph {
    let text = open.text.split_off(at);
    let later = open.marks.split_off(open.marks.partition_point(|mark| mark.at < at));
    let style = open.marks.iter().rev().find_map(|mark| match mark.kind {
        MarkKind::Style(style) => Some(style),
        _ => None,
    });
    let (style, (hang, right)) = (style.unwrap_or_default(), open.indents());
    let in_force = [MarkKind::Style(style), MarkKind::Hang(hang), MarkKind::RightIndent(right)];
    let pad = indent.then_some(MarkKind::Pad { stop: Stop::Column(hang), spaces: 0 });
    let marks = (in_force.into_iter().chain(pad))
        .map(|kind| Mark { at: 0, kind })
        .chain(later.into_iter().map(|mark| Mark { at: mark.at - at, ..mark }))
        .collect();
    let part = Part { continued: true, unfinished: false };
    mem::replace(open, Paragraph { text, marks, gap: 0, part })
}
