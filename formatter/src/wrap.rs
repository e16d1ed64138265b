//! Filling lines, first fit.
//!
//! Each line is walked twice. [`Wrapper::measure`] finds where it overflows, and
//! [`Wrapper::emit`] hands over its pieces up to the chosen break. Text is never copied on the way.

use crate::breaks::Overfull;
use crate::paragraph::{Mark, MarkKind, Stop, Style, has_soft_hyphen};
use crate::{Layout, Paragraph, SOFT_HYPHEN, cells};

/// The widest character, for which every indent leaves room.
const WIDE: usize = 2;

/// A part of the laid-out paragraph, in reading order.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece<'a> {
    Text(&'a str, Style),
    /// A link's number, to be shown in brackets.
    Label(u32, Style),
    Spaces(usize),
    EndOfLine,
    /// Shows nothing. A line starts at this byte.
    StartOfLine(usize),
}

/// Hands over the paragraph's pieces, starting with its gap.
pub(crate) fn wrap<'a>(layout: &Layout, paragraph: &'a Paragraph, mut out: impl FnMut(Piece<'a>)) {
    (0..paragraph.gap).for_each(|_| out(Piece::EndOfLine));
    let mut wrapper = Wrapper::new(layout, paragraph);
    let mut start = 0;
    for line in paragraph.text.split('\n') {
        wrapper.fill(start, start + line.len(), &mut out);
        start += line.len() + 1;
    }
}

#[derive(Clone, Copy, Debug)]
struct Margins {
    width: usize,
    hang: u16,
    right_indent: u16,
}

impl Margins {
    /// The first column that text may not use.
    fn right(self) -> usize {
        self.width - shrink(self.right_indent.into(), self.width)
    }

    fn left(self) -> usize {
        shrink(self.hang.into(), self.right())
    }

    fn apply(&mut self, mark: MarkKind) {
        match mark {
            MarkKind::Hang(indent) => self.hang = indent,
            MarkKind::RightIndent(indent) => self.right_indent = indent,
            _ => {}
        }
    }

    /// How many cells a tab or column takes here. If it parted two words, it still does.
    fn pad(self, stop: Stop, spaces: u16, column: usize, is_indent: bool) -> usize {
        let target = column + stop.distance(column);
        if is_indent {
            return shrink(target, self.right()).saturating_sub(column);
        }
        let cells = if target < self.right() { target - column } else { 0 };
        cells.max(usize::from(spaces > 0))
    }
}

/// An indent that would leave no room for text takes half of the room instead.
fn shrink(indent: usize, room: usize) -> usize {
    if indent + WIDE <= room { indent } else { (room / 2).min(room.saturating_sub(WIDE)) }
}

/// Where a line ran out of room.
#[derive(Clone, Copy, Debug)]
struct Overflow {
    at: usize,
    spare_cell: bool,
    /// Breaking up to here gains nothing, because the next line is indented as far.
    hanging_from: usize,
}

/// The bytes that a line shows, and where the next one starts.
#[derive(Clone, Copy, Debug)]
struct Cut {
    end: usize,
    next: usize,
    hyphen: bool,
    /// Whether the line ends here because the text does.
    is_last: bool,
}

struct Wrapper<'a> {
    text: &'a str,
    /// The marks that have not been emitted.
    marks: &'a [Mark],
    link_numbers: bool,
    has_soft_hyphens: bool,
    /// False if the lines are those of the text, with its pads as they stand.
    must_measure: bool,
    is_unfinished: bool,
    margins: Margins,
    style: Style,
    /// The indent of the current line, if it continues the one above.
    indent: usize,
    /// The widths of the current line's pads, from `measure` for `emit`.
    pads: Vec<usize>,
}

impl<'a> Wrapper<'a> {
    fn new(layout: &Layout, paragraph: &'a Paragraph) -> Self {
        let width = layout.width.unwrap_or(usize::MAX).max(1);
        let pads_may_move = || {
            layout.link_numbers
                && !paragraph.part.continued
                && paragraph.marks.iter().any(Mark::is_pad)
        };
        Self {
            must_measure: layout.width.is_some() || pads_may_move(),
            is_unfinished: paragraph.part.unfinished,
            text: &paragraph.text,
            marks: &paragraph.marks,
            link_numbers: layout.link_numbers,
            has_soft_hyphens: has_soft_hyphen(&paragraph.text),
            margins: Margins { width, hang: 0, right_indent: 0 },
            style: Style::default(),
            indent: 0,
            pads: Vec::new(),
        }
    }

    /// Wraps the text between two hard line breaks.
    fn fill(&mut self, mut start: usize, end: usize, out: &mut impl FnMut(Piece<'a>)) {
        self.indent = 0;
        loop {
            out(Piece::StartOfLine(start));
            let overflow = if self.must_measure { self.measure(start, end) } else { None };
            let cut = match overflow {
                Some(overflow) => self.choose_cut(start, end, overflow),
                None => Cut { end, next: end, hyphen: false, is_last: true },
            };
            self.emit(start, cut, out);
            if cut.is_last {
                return;
            }
            start = cut.next;
            self.indent = self.margins.left();
        }
    }

    fn measure(&mut self, start: usize, end: usize) -> Option<Overflow> {
        self.pads.clear();
        let mut margins = self.margins;
        let (mut at, mut column, mut hanging_from) = (start, self.indent, start);
        let mut has_text = false;
        let mut marks = self.marks.iter().take_while(|mark| mark.at <= end);
        loop {
            let mark = marks.next();
            let piece = &self.text[at..mark.map_or(end, |mark| mark.at.max(at))];
            let room = margins.right().saturating_sub(column);
            let fitted = cells::fit(piece, room);
            at += fitted.bytes;
            column += fitted.cells;
            has_text |= fitted.bytes > 0;
            let room = room - fitted.cells;
            let overflow = Overflow { at, spare_cell: room > 0, hanging_from };
            if fitted.bytes < piece.len() {
                return Some(overflow);
            }
            match mark?.kind {
                MarkKind::Label(number) if self.link_numbers => {
                    let label = number.checked_ilog10().unwrap_or(0) as usize + "[0]".len();
                    let needed = label + cells::first_width(&self.text[at..end]);
                    if needed > room && !has_text {
                        // No later line has more room, so the indent gives way.
                        column = column.min(margins.right().saturating_sub(needed));
                        self.indent = column;
                        self.pads.fill(0);
                    } else if needed > room && at > start {
                        return Some(overflow);
                    }
                    column += label;
                    has_text = true;
                }
                MarkKind::Pad { stop, spaces } => {
                    let cells = margins.pad(stop, spaces, column, !has_text);
                    if cells > room {
                        return Some(overflow);
                    }
                    self.pads.push(cells);
                    at += usize::from(spaces);
                    column += cells;
                    if column <= margins.left() {
                        hanging_from = at;
                    }
                }
                kind => margins.apply(kind),
            }
        }
    }

    fn choose_cut(&self, start: usize, end: usize, overflow: Overflow) -> Cut {
        let fits = self.skip_spaces(overflow.at, start, end);
        let (next, hyphen) = if fits == end {
            (end, false)
        } else {
            let text = &self.text[start..end];
            let line = Overfull { text, fits: fits - start, spare_cell: overflow.spare_cell };
            match line.last_opportunity().map(|at| start + at) {
                Some(at) if at > overflow.hanging_from => {
                    (at, self.text[..at].ends_with(SOFT_HYPHEN))
                }
                _ => (start + line.cut(), false),
            }
        };
        let is_last = next == end && !self.labels_through(end).any(|at| at == end);
        Cut {
            end: start + self.text[start..next].trim_end_matches(' ').len(),
            next,
            hyphen,
            is_last,
        }
    }

    /// Spaces may hang over the margin, but a link number among them has to be shown.
    fn skip_spaces(&self, from: usize, start: usize, end: usize) -> usize {
        let mut marks = self.marks.iter().peekable();
        let stops = |&at: &usize| {
            let mut passed = std::iter::from_fn(|| marks.next_if(|mark| mark.at <= at));
            let is_label = |mark: &Mark| mark.at == at && matches!(mark.kind, MarkKind::Label(_));
            self.text.as_bytes()[at] != b' '
                || (self.link_numbers && at > start && passed.any(is_label))
        };
        (from..end).find(stops).unwrap_or(end)
    }

    /// The positions of the link numbers that are still to be shown, up to and including `end`.
    fn labels_through(&self, end: usize) -> impl Iterator<Item = usize> {
        let marks = if self.link_numbers { self.marks } else { &[] };
        let marks = marks.iter().take_while(move |mark| mark.at <= end);
        marks.filter(|mark| matches!(mark.kind, MarkKind::Label(_))).map(|mark| mark.at)
    }

    fn emit(&mut self, start: usize, cut: Cut, out: &mut impl FnMut(Piece<'a>)) {
        let is_blank = cut.end == start && !self.labels_through(cut.next).any(|at| cut.owns(at));
        if self.indent > 0 && !is_blank {
            out(Piece::Spaces(self.indent));
        }
        let (mut at, mut pads) = (start, 0);
        while let Some((mark, rest)) = self.marks.split_first()
            && cut.owns(mark.at)
        {
            self.marks = rest;
            self.emit_text(at, mark.at.min(cut.end), out);
            at = at.max(mark.at);
            match mark.kind {
                MarkKind::Style(style) => self.style = style,
                MarkKind::Label(number) if self.link_numbers => {
                    out(Piece::Label(number, self.style))
                }
                MarkKind::Pad { spaces, .. } => {
                    if at < cut.end || (cut.end == cut.next && at == cut.end) {
                        out(Piece::Spaces(self.pads.get(pads).copied().unwrap_or(spaces.into())));
                    }
                    pads += 1;
                    at += usize::from(spaces);
                }
                kind => self.margins.apply(kind),
            }
        }
        self.emit_text(at, cut.end, out);
        if cut.hyphen {
            out(Piece::Text("-", self.style));
        }
        let goes_on = self.is_unfinished && cut.next == self.text.len();
        // Leading spaces that leave no room for the word after them make no line of their own.
        if (cut.is_last || !is_blank) && !goes_on {
            out(Piece::EndOfLine);
        }
    }

    fn emit_text(&self, start: usize, end: usize, out: &mut impl FnMut(Piece<'a>)) {
        let Some(text) = self.text.get(start..end).filter(|text| !text.is_empty()) else {
            return;
        };
        if self.has_soft_hyphens {
            let parts = text.split(SOFT_HYPHEN).filter(|part| !part.is_empty());
            parts.for_each(|part| out(Piece::Text(part, self.style)));
        } else {
            out(Piece::Text(text, self.style));
        }
    }
}

impl Cut {
    /// Whether a mark at this byte takes effect on this line and not on the next.
    fn owns(self, at: usize) -> bool {
        at < self.next || (self.is_last && at == self.next)
    }
}
