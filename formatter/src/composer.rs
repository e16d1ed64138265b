//! Building paragraphs from text and controls.
//!
//! Spaces, indents, styles and link numbers all wait for the next text, so that one which no text
//! follows leaves nothing behind.

use std::mem;

use crate::paragraph::{Mark, MarkKind, Stop, Style, is_control, visible};
use crate::{Control, Format, Layout, Look, Paragraph, SOFT_HYPHEN, stream, width};

const SPARE_ROOM: usize = 128;
/// Every line repeats the hanging indent, so a huge one would turn a short text into gigabytes.
const MAX_HANG: u16 = 255;

/// Collects text and [`Control`]s into [`Paragraph`]s.
#[derive(Clone, Debug)]
pub struct Composer {
    blank_lines: u8,
    indent: u8,
    tab: u8,
    /// `None` for the usual one, which spares an allocation each time a composer is made.
    bullet: Option<String>,
    collapse_empty_lines: bool,
    finished: Vec<Paragraph>,
    finished_size: usize,
    closed: usize,
    open: Open,
    /// The style of the next text.
    style: Style,
    link_text: String,
    label: Label,
    space_due: bool,
    capital_due: bool,
}

/// How far the open link's number has got. It belongs before the first visible character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    Due,
    /// The link is blank so far, and needs a number even if it stays so.
    OnSpace,
    Placed,
}

/// The paragraph being written.
#[derive(Clone, Debug, Default)]
struct Open {
    paragraph: Paragraph,
    /// Whether it holds more than tabs and indents.
    has_text: bool,
    below_empty_line: bool,
    /// The style of the last text.
    style: Style,
    hang: u16,
    indent_due: u16,
    /// A byte of the last line and its column, from which the next tab measures on.
    measured: (usize, usize),
    /// The length below which `take_settled` need not look again.
    settles_at: usize,
}

impl Composer {
    /// A composer with nothing written.
    pub fn new(format: &Format) -> Self {
        Self {
            blank_lines: format.blank_lines,
            indent: format.indent,
            tab: format.tab,
            bullet: (format.bullet != Format::BULLET).then(|| format.bullet.clone()),
            collapse_empty_lines: format.collapse_empty_lines,
            finished: Vec::new(),
            finished_size: 0,
            closed: 0,
            open: Open::default(),
            style: Style::default(),
            link_text: String::new(),
            label: Label::Placed,
            space_due: false,
            capital_due: false,
        }
    }

    /// Writes text, with its spaces as they are.
    ///
    /// `'\n'` acts as [`Control::Line`] and `'\t'` as [`Control::Tab`]. Other control characters
    /// are dropped, so that the text cannot drive a terminal.
    pub fn text(&mut self, text: &str) {
        // Every control character starts with one of these bytes. Without an early exit, the
        // compiler checks many at a time.
        let suspect = |byte: u8| (byte < 0x20) | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2);
        if !text.bytes().fold(false, |found, byte| found | suspect(byte)) {
            return self.write(text);
        }
        let mut start = 0;
        for (at, control) in text.match_indices(is_control) {
            self.write(&text[start..at]);
            start = at + control.len();
            match control {
                "\n" | "\u{2028}" | "\u{2029}" => self.line(),
                "\t" => self.control(Control::Tab),
                _ => {}
            }
        }
        self.write(&text[start..]);
    }

    /// Carries out a control.
    pub fn control(&mut self, control: Control) {
        match control {
            Control::Line => self.line(),
            Control::Close => self.close(),
            Control::Paragraph => {
                self.close();
                if self.closed > 0 {
                    self.open.paragraph.gap = self.blank_lines;
                    self.open.indent_due = self.indent.into();
                }
            }
            Control::Space => self.space_due = true,
            Control::Glue => self.space_due = false,
            Control::Bold(bold) => self.style.bold = bold,
            Control::Colour(colour) => self.style.colour = colour,
            Control::Tab => self.move_to(Stop::Every(self.tab.into())),
            Control::DoubleTab => self.move_to(Stop::Every(u16::from(self.tab) * 2)),
            Control::Column(column) => self.move_to(Stop::Column(column)),
            Control::Hang(indent) => {
                let indent = indent.min(MAX_HANG);
                if self.open.paragraph.text.ends_with('\n') {
                    self.open.indent_due = 0;
                }
                self.open.hang = indent;
                self.open.paragraph.mark(MarkKind::Hang(indent));
                self.move_to(Stop::Column(indent));
            }
            Control::RightIndent(indent) => self.open.paragraph.mark(MarkKind::RightIndent(indent)),
            Control::BothIndents(indent) => {
                self.control(Control::RightIndent(indent));
                self.control(Control::Hang(indent));
            }
            Control::Bullet => {
                let bullet = self.bullet.take();
                self.text(bullet.as_deref().unwrap_or(Format::BULLET));
                self.bullet = bullet;
                self.write(" ");
            }
        }
    }

    /// Sets the whole look of the text that follows.
    pub fn look(&mut self, Look { bold, italic, reverse, fixed, colour, background }: Look) {
        let link = self.style.link;
        self.style = Style { bold, italic, reverse, fixed, colour, background, link };
    }

    /// Has the next character written in upper case, or with `false` cancels that.
    pub fn capitalize_next(&mut self, on: bool) {
        self.capital_due = on;
    }

    /// Makes what follows the text of link `number`, ending any link that is still open.
    pub fn begin_link(&mut self, number: u32) {
        self.end_link();
        self.style.link = Some(number);
        self.label = Label::Due;
    }

    /// Ends the link and returns its plain text. A link with no text leaves no trace.
    pub fn end_link(&mut self) -> String {
        self.style.link = None;
        mem::take(&mut self.link_text)
    }

    /// The last character of the open paragraph: `'\n'` after a line break, `None` at its start.
    fn last_char(&self) -> Option<char> {
        self.open.paragraph.text.chars().next_back()
    }

    /// How many paragraphs have been finished, taken ones included.
    pub fn closed(&self) -> usize {
        self.closed
    }

    /// Takes the paragraphs finished since the last call.
    pub fn take_closed(&mut self) -> Vec<Paragraph> {
        self.finished_size = 0;
        mem::take(&mut self.finished)
    }

    /// As [`take_closed`](Self::take_closed), followed by as much of the open paragraph as no
    /// later text can change. This lets an endless paragraph stream in constant memory.
    ///
    /// That part is already wrapped, so write everything with the same `layout`. For HTML, pass
    /// one with no width. Each call reads the open paragraph, so call it every few kilobytes.
    pub fn take_settled(&mut self, layout: &Layout) -> Vec<Paragraph> {
        let mut paragraphs = self.take_closed();
        let open = &mut self.open;
        if open.has_text && open.paragraph.len() >= open.settles_at {
            let column = open.column();
            paragraphs.extend(stream::split_off_settled(&mut open.paragraph, layout));
            open.measured = (open.paragraph.len(), column);
            open.settles_at = open.paragraph.len() * 2;
        }
        paragraphs
    }

    /// About how many bytes it holds, tabs and styles included, for callers that set a limit.
    #[inline]
    pub fn size(&self) -> usize {
        self.finished_size + self.open.paragraph.size()
    }

    /// Ends the open paragraph and returns all that have not been taken.
    pub fn finish(mut self) -> Vec<Paragraph> {
        self.close();
        self.finished
    }

    /// Writes text that holds no control character.
    fn write(&mut self, text: &str) {
        let Some(first) = text.chars().next() else {
            return;
        };
        self.open.indent();
        if mem::take(&mut self.space_due)
            && !first.is_whitespace()
            && self.last_char().is_some_and(|last| !last.is_whitespace())
        {
            self.leave_ended_link();
            self.open.paragraph.text.push(' ');
            self.note_in_link(" ");
        }
        self.open.restyle(self.style);
        self.open.has_text = true;

        let paragraph = &mut self.open.paragraph;
        let start = paragraph.text.len();
        if start == 0 {
            // Further text usually follows, and growing costs more than a little spare room.
            paragraph.text.reserve(text.len() + SPARE_ROOM);
        }
        if mem::take(&mut self.capital_due) {
            paragraph.text.extend(first.to_uppercase());
            paragraph.text.push_str(&text[first.len_utf8()..]);
        } else {
            paragraph.text.push_str(text);
        }

        let Some(number) = self.style.link else {
            return;
        };
        let written = &paragraph.text[start..];
        self.link_text.push_str(&visible(written));
        if self.label == Label::Placed {
            return;
        }
        let ink = written.find(|c: char| !c.is_whitespace() && c != SOFT_HYPHEN);
        let label = Mark { at: start + ink.unwrap_or(0), kind: MarkKind::Label(number) };
        let marks = &mut paragraph.marks;
        if self.label == Label::Due {
            marks.push(label);
        } else if ink.is_some()
            && let Some(index) = marks.iter().rposition(|mark| mark.kind == label.kind)
        {
            marks.remove(index);
            marks.push(label);
        }
        self.label = if ink.is_some() { Label::Placed } else { Label::OnSpace };
    }

    /// Keeps the white space after a link out of it.
    fn leave_ended_link(&mut self) {
        if self.open.style.link != self.style.link {
            self.open.restyle(Style { link: None, ..self.open.style });
        }
    }

    /// Adds white space to the link's text, if that has begun.
    fn note_in_link(&mut self, space: &str) {
        if !self.link_text.is_empty() {
            self.link_text.push_str(space);
        }
    }

    fn move_to(&mut self, stop: Stop) {
        self.leave_ended_link();
        self.open.indent();
        let spaces = self.open.pad(stop);
        self.space_due &= spaces == 0;
        (0..spaces).for_each(|_| self.note_in_link(" "));
    }

    fn line(&mut self) {
        self.space_due = false;
        if self.collapse_empty_lines && self.follows_empty_line() {
            return;
        }
        self.leave_ended_link();
        self.note_in_link("\n");
        let open = &mut self.open;
        open.paragraph.text.push('\n');
        open.has_text = true;
        open.indent_due = open.hang;
        open.measured = (open.paragraph.len(), 0);
    }

    /// Whether the current line is empty, and the one above it is too.
    fn follows_empty_line(&self) -> bool {
        match self.open.paragraph.text.as_str() {
            "" => self.open.paragraph.gap > 0 || self.open.below_empty_line,
            text => text == "\n" || text.ends_with("\n\n"),
        }
    }

    fn close(&mut self) {
        self.space_due = false;
        if !self.open.has_text {
            // The gap and first-line indent still belong to whichever paragraph comes next.
            let Open { paragraph, indent_due, below_empty_line, .. } = mem::take(&mut self.open);
            self.open = Open { indent_due, below_empty_line, ..Open::default() };
            self.open.paragraph.gap = paragraph.gap;
            return;
        }
        let mut paragraph = mem::take(&mut self.open).paragraph;
        paragraph.align_marks();
        self.open.below_empty_line = paragraph.text.ends_with('\n');
        self.note_in_link("\n");
        self.finished_size += size_of::<Paragraph>() + paragraph.size();
        self.finished.push(paragraph);
        self.closed += 1;
    }
}

impl Open {
    fn restyle(&mut self, style: Style) {
        if mem::replace(&mut self.style, style) != style {
            self.paragraph.mark(MarkKind::Style(style));
        }
    }

    fn indent(&mut self) {
        let indent = mem::take(&mut self.indent_due);
        if indent > 0 {
            self.pad(Stop::Column(indent));
        }
    }

    fn column(&self) -> usize {
        let (from, column) = self.measured;
        column + width(&self.paragraph.text[from..])
    }

    /// Fills the line with spaces up to the stop, and returns how many that took.
    fn pad(&mut self, stop: Stop) -> usize {
        let column = self.column();
        let spaces = stop.distance(column);
        self.paragraph
            .mark(MarkKind::Pad { stop, spaces: u16::try_from(spaces).unwrap_or(u16::MAX) });
        self.paragraph.text.extend(std::iter::repeat_n(' ', spaces));
        self.measured = (self.paragraph.len(), column + spaces);
        spaces
    }
}
