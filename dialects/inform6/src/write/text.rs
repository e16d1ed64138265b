//! Texts, as calls of the runtime's routines for printing.

use koine_core::story::*;
use koine_formatter::{Control, PROTECTED_SPACE, SOFT_HYPHEN};

use super::source::Source;

/// A string is cut at the next space after this many characters, and at twice as many anyway.
const LONG: usize = 64;

impl Source<'_> {
    /// The statements that print the parts, as lines.
    pub(super) fn print(&mut self, parts: &[Part], ending: Ending, at: Span) -> Vec<String> {
        let mut calls = Vec::new();
        for part in parts {
            match part {
                Part::Plain(text) => self.words(text, at, &mut calls),
                Part::Control(control) => self.control(*control, at, &mut calls),
                Part::Number(number, _) => {
                    calls.push(format!("Digits({});", self.expr(number, at)))
                }
                Part::Picture(picture) => {
                    self.lose(format!("the picture `{}` is not shown", picture.file), at)
                }
                Part::Music(Some(tune)) => {
                    self.lose(format!("the tune `{tune}` is not played"), at)
                }
                _ => {}
            }
        }
        match ending {
            Ending::None => {}
            Ending::Space => calls.push("Space();".into()),
            Ending::Line => calls.push("EndLine();".into()),
        }
        let mut lines: Vec<String> = Vec::new();
        for call in calls {
            match lines.last_mut() {
                Some(line) if line.len() + call.len() < LONG + 24 => *line += &format!(" {call}"),
                _ => lines.push(call),
            }
        }
        lines
    }

    fn words(&mut self, text: &str, at: Span, calls: &mut Vec<String>) {
        let (mut run, mut length) = (String::new(), 0);
        for letter in
            text.chars().map(|letter| if letter == PROTECTED_SPACE { ' ' } else { letter })
        {
            let call = match letter {
                '\n' | '\u{2028}' | '\u{2029}' => Some("NewLine();".into()),
                '\t' => Some(format!("Tab({});", self.story.presentation.format.tab)),
                _ if letter.is_control() || letter == SOFT_HYPHEN => continue,
                _ if self.alphabet.has(letter) => None,
                ..='\u{ffff}' => Some(format!("Glyph(${:04X});", u32::from(letter))),
                _ => {
                    self.lose(format!("the Z-machine has no `{letter}`, so `?` is printed"), at);
                    Some("Letter('?');".into())
                }
            };
            if call.is_none() {
                run.push(letter);
                length += 1;
            }
            if call.is_some() || length >= 2 * LONG || (length >= LONG && letter == ' ') {
                calls.extend((length > 0).then(|| format!("Say({});", self.alphabet.quote(&run))));
                calls.extend(call);
                (run, length) = (String::new(), 0);
            }
        }
        calls.extend((length > 0).then(|| format!("Say({});", self.alphabet.quote(&run))));
    }

    fn control(&mut self, control: Control, at: Span, calls: &mut Vec<String>) {
        const WIDEST: u16 = 255;
        let format = &self.story.presentation.format;
        calls.push(match control {
            Control::Line => "NewLine();".into(),
            Control::Close => "EndLine();".into(),
            Control::Paragraph => "Paragraph();".into(),
            Control::Space => "Space();".into(),
            Control::Glue => "Glue();".into(),
            Control::Bold(on) => format!("Bold({on});"),
            Control::Tab => format!("Tab({});", format.tab),
            Control::DoubleTab => format!("Tab({});", 2 * u16::from(format.tab)),
            Control::Column(column) => format!("ToColumn({});", column.min(WIDEST)),
            Control::Bullet => return self.words(&format!("{} ", format.bullet), at, calls),
            Control::Hang(column) | Control::BothIndents(column) => {
                self.lose("lines that the interpreter wraps are not indented", at);
                format!("Hang({});", column.min(WIDEST))
            }
            Control::RightIndent(_) => {
                return self.lose("lines that the interpreter wraps are not indented", at);
            }
            Control::Colour(Some(_)) => return self.lose("text is not coloured", at),
            Control::Colour(None) => return,
        });
    }
}
