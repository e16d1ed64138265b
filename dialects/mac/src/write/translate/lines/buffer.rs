//! Text that has been printed in the story, and is not yet a message.

use koine_core::story::*;
use koine_formatter::{Control, Format, PROTECTED_SPACE, width};

/// What stands above the open line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Above {
    /// The start of the reply, or an empty line.
    Gap,
    #[default]
    Text,
    /// A line that had to be ended early. The story's own end of it is still to come.
    Cut,
}

#[derive(Clone, Debug, Default)]
pub struct Buffer {
    at: Span,
    complete: Vec<Vec<Part>>,
    open: Vec<Part>,
    space_due: bool,
    pub above: Above,
}

fn message(lines: Vec<Vec<Part>>, at: Span) -> Statement {
    let mut parts = lines.join(&Part::Control(Control::Line));
    // An empty message prints no line at all.
    if parts.is_empty() {
        parts.push(PROTECTED_SPACE.to_string().as_str().into());
    }
    Action::Print(Text { at, parts }, Ending::Line).at(at)
}

impl Buffer {
    pub fn below(above: Above) -> Buffer {
        Buffer { above, ..Buffer::default() }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether the open line ends within a word.
    pub fn is_glued(&self) -> bool {
        self.is_open() && !self.space_due && !self.ends_in_space()
    }

    fn ends_in_space(&self) -> bool {
        matches!(self.open.last(), Some(Part::Plain(text)) if text.ends_with(char::is_whitespace))
    }

    /// The variables that it shows.
    pub fn variables(&self) -> Vec<&VariableName> {
        let parts = self.complete.iter().flatten().chain(&self.open);
        let variables = parts.filter_map(|part| match part {
            Part::Number(Expr::Variable(name), _) => Some(name),
            _ => None,
        });
        variables.collect()
    }

    /// The cells that the open line takes, if each number has one digit.
    pub fn column(&self) -> usize {
        self.open
            .iter()
            .map(|part| if let Part::Plain(text) = part { width(text) } else { 1 })
            .sum()
    }

    pub fn print(&mut self, text: &Text, ending: Ending, format: &Format, out: &mut Block) {
        self.at = self.at.or(text.at);
        for part in &text.parts {
            match part {
                Part::Plain(plain) => {
                    for piece in plain.split_inclusive(['\n', '\t']) {
                        self.write(piece.trim_end_matches(['\n', '\t']).into());
                        match piece.chars().next_back() {
                            Some('\n') => self.control(Control::Line, format),
                            Some('\t') => self.control(Control::Tab, format),
                            _ => {}
                        }
                    }
                }
                Part::Number(Expr::Value(value), numeral) => {
                    let number = if let Value::Number(number) = value { *number } else { 0 };
                    self.write(Part::Plain(numeral.spell(number)));
                }
                Part::Control(control) => self.control(*control, format),
                Part::Picture(_) => {
                    self.flush_complete(out);
                    out.push(Statement::print(vec![part.clone()], Ending::Line));
                }
                _ => self.write(part.clone()),
            }
        }
        match ending {
            Ending::None => {}
            Ending::Space => self.control(Control::Space, format),
            Ending::Line => self.control(Control::Close, format),
        }
    }

    fn write(&mut self, part: Part) {
        let begins_in_space = match &part {
            Part::Plain(text) if text.is_empty() => return,
            Part::Plain(text) => text.starts_with(char::is_whitespace),
            _ => false,
        };
        if std::mem::take(&mut self.space_due) && self.is_glued() && !begins_in_space {
            self.write(" ".into());
        }
        match (self.open.last_mut(), part) {
            (Some(Part::Plain(before)), Part::Plain(text)) => before.push_str(&text),
            // The line break stands for the space.
            (None, Part::Plain(text)) if self.above == Above::Cut => {
                self.open.extend(
                    Some(text.trim_start_matches(' '))
                        .filter(|text| !text.is_empty())
                        .map(Part::from),
                );
            }
            (_, part) => self.open.push(part),
        }
    }

    fn control(&mut self, control: Control, format: &Format) {
        let stop = |every: usize| (self.column() / every.max(1) + 1) * every;
        match control {
            Control::Space => self.space_due = true,
            Control::Glue => self.space_due = false,
            Control::Line if self.is_open() || self.above == Above::Cut => self.close(),
            Control::Line if format.collapse_empty_lines && self.above == Above::Gap => {}
            Control::Line => self.leave_empty(1),
            Control::Close => self.close(),
            Control::Paragraph => {
                self.close();
                self.leave_empty(if self.above == Above::Gap {
                    0
                } else {
                    format.blank_lines.into()
                });
            }
            Control::Tab => self.move_to(stop(format.tab.into())),
            Control::DoubleTab => self.move_to(stop(2 * usize::from(format.tab))),
            Control::Column(column) | Control::Hang(column) | Control::BothIndents(column) => {
                self.move_to(column.into())
            }
            Control::Bullet => self.write(Part::Plain(format!("{} ", format.bullet))),
            Control::Bold(_) | Control::Colour(_) | Control::RightIndent(_) => {}
        }
    }

    fn move_to(&mut self, column: usize) {
        self.write(Part::Plain(" ".repeat(column.saturating_sub(self.column()))));
    }

    fn leave_empty(&mut self, lines: usize) {
        self.complete.extend(std::iter::repeat_n(Vec::new(), lines));
        self.above = if lines > 0 { Above::Gap } else { self.above };
    }

    fn close(&mut self) {
        self.space_due = false;
        if self.is_open() || self.above == Above::Cut {
            self.above = Above::Text;
        }
        if let Some(Part::Plain(last)) = self.open.last_mut() {
            last.truncate(last.trim_end_matches(' ').len());
        }
        if self.is_open() {
            self.open.pop_if(|last| *last == Part::from(""));
            self.complete.push(std::mem::take(&mut self.open));
        }
    }

    /// Prints the lines that are complete.
    pub fn flush_complete(&mut self, out: &mut Block) {
        if !self.complete.is_empty() {
            out.push(message(std::mem::take(&mut self.complete), self.at));
        }
        if !self.is_open() {
            self.at = Span::default();
        }
    }

    /// Prints everything, ending the open line early.
    pub fn flush(&mut self, out: &mut Block) {
        if self.is_open() {
            self.close();
            self.above = Above::Cut;
        }
        self.flush_complete(out);
    }
}
