//! A game as running text, for plain mode and for transcripts.

use koine_core::story::Button;
use koine_core::{Frame, Story};
use koine_formatter::{Layout, Paragraph};

use crate::report::printable;

pub struct Script {
    pub layout: Layout,
    /// Whether bold and colours are written.
    pub ansi: bool,
    /// With a space to type after.
    pub prompt: String,
}

impl Script {
    pub fn new(story: &Story, width: Option<usize>) -> Script {
        let prompt = printable(&story.presentation.prompt.replace('\n', " "));
        let space = if prompt.is_empty() || prompt.ends_with(' ') { "" } else { " " };
        Script { layout: Layout { width, link_numbers: true }, ansi: false, prompt: prompt + space }
    }

    pub fn paragraph(&self, paragraph: &Paragraph, out: &mut String) {
        match self.ansi {
            true => self.layout.write_ansi(paragraph, out),
            false => self.layout.write_plain(paragraph, out),
        }
    }

    /// What the story printed, and all that follows it.
    pub fn frame(&self, frame: &Frame, out: &mut String) {
        frame
            .items
            .iter()
            .filter_map(|item| item.paragraph())
            .for_each(|text| self.paragraph(text, out));
        self.closing(frame, out);
    }

    /// The buttons, the session's own messages, and an empty line before the prompt.
    pub fn closing(&self, frame: &Frame, out: &mut String) {
        if !frame.buttons.is_empty() && !frame.items.is_empty() {
            let words: Vec<_> = frame.buttons.iter().copied().map(Button::word).collect();
            self.paragraph(&Paragraph::plain(&format!("[{}]", words.join("] ["))), out);
        }
        for message in frame.notices.iter().chain(&frame.error) {
            self.message(message, out);
        }
        if !out.ends_with("\n\n") {
            out.push('\n');
        }
    }

    pub fn message(&self, message: &str, out: &mut String) {
        self.paragraph(&Paragraph::plain(&format!("[{message}]")), out);
    }

    /// The input as a terminal would have shown it, and the line's end.
    pub fn echo(line: &str, out: &mut String) {
        const LONGEST: usize = 1000;
        match &line[..line.floor_char_boundary(LONGEST)] {
            line if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) => out.push_str(line),
            line => out.extend(line.chars().filter(|c| !c.is_control())),
        }
        out.push('\n');
    }

    /// One exchange, for a transcript. The opening has no input.
    pub fn exchange(&self, line: Option<&str>, frame: &Frame) -> String {
        let mut out = String::new();
        if let Some(line) = line {
            out.push_str(&self.prompt);
            Script::echo(line, &mut out);
        }
        self.frame(frame, &mut out);
        out
    }
}
