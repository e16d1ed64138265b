//! A game as running text, for plain mode and for transcripts.

use koine_formatter::{Layout, Paragraph};

use super::{Exchange, Transcript};
use crate::story::Presentation;
use crate::{Engine, Frame, Item, Locale, Message, UpperWindow};

/// Writes frames and exchanges as lines.
#[non_exhaustive]
pub struct Script {
    /// How paragraphs are wrapped.
    pub layout: Layout,
    /// Whether bold and colours are written.
    pub ansi: bool,
    /// With a space to type after.
    pub prompt: String,
    /// The language of the buttons and the heading. A player keeps it at its session's.
    pub locale: Locale,
    /// For the heading.
    author: Option<String>,
    /// The text of the upper window, as it was last written.
    window: String,
}

impl Script {
    /// Whether a file that begins with these bytes is a transcript, in any language.
    pub fn is_transcript(opening: &[u8]) -> bool {
        Locale::ALL.into_iter().any(|locale| {
            let heading = locale.text(Message::TranscriptHeading { title: "\n".into() });
            heading.lines().next().is_some_and(|start| opening.starts_with(start.as_bytes()))
        })
    }

    /// Plain text, wrapped at the width if there is one.
    pub fn new(engine: &dyn Engine, width: Option<usize>) -> Script {
        let prompt = engine.presentation().prompt.replace(char::is_control, " ");
        let space = if prompt.is_empty() || prompt.ends_with(' ') { "" } else { " " };
        let layout = Layout { width, link_numbers: true };
        Script {
            layout,
            ansi: false,
            prompt: prompt + space,
            locale: engine.locale(),
            author: engine.presentation().author.clone(),
            window: String::new(),
        }
    }

    /// One paragraph.
    pub fn paragraph(&self, paragraph: &Paragraph, out: &mut String) {
        match self.ansi {
            true => self.layout.write_ansi(paragraph, out),
            false => self.layout.write_plain(paragraph, out),
        }
    }

    fn items(&self, items: &[Item], out: &mut String) {
        items.iter().filter_map(Item::paragraph).for_each(|text| self.paragraph(text, out));
    }

    /// The upper window, if it is more than a status line and has changed since the last call.
    pub fn upper_window(&mut self, window: Option<&UpperWindow>, out: &mut String) {
        let Some(window) = window.filter(|window| !window.is_status_line()) else {
            return self.window.clear();
        };
        let text = window.text();
        if text != self.window && !text.is_empty() {
            out.extend([text.trim_start_matches('\n'), "\n\n"]);
        }
        self.window = text;
    }

    /// What the story printed, and all that follows it.
    pub fn frame(&self, frame: &Frame, out: &mut String) {
        self.items(&frame.items, out);
        self.closing(frame, out);
    }

    /// The buttons, the session's own messages, and an empty line before the prompt.
    pub fn closing(&self, frame: &Frame, out: &mut String) {
        if !frame.buttons.is_empty() && !frame.items.is_empty() {
            let words: Vec<_> = frame.buttons.iter().map(|&it| self.locale.button(it)).collect();
            self.paragraph(&Paragraph::plain(&format!("[{}]", words.join("] ["))), out);
        }
        self.messages(frame.notices.iter().chain(&frame.error), out);
    }

    fn messages<'a>(&self, messages: impl Iterator<Item = &'a String>, out: &mut String) {
        messages.for_each(|message| self.message(message, out));
        if !out.ends_with("\n\n") {
            out.push('\n');
        }
    }

    /// A message that is not the story's.
    pub fn message(&self, message: &str, out: &mut String) {
        self.paragraph(&Paragraph::plain(&format!("[{message}]")), out);
    }

    /// The input as a terminal would have shown it, and the line's end.
    pub fn echo(line: &str, out: &mut String) {
        match super::echo(line) {
            line if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) => out.push_str(line),
            line => out.extend(line.chars().filter(|c| !c.is_control())),
        }
        out.push('\n');
    }

    /// An input and its reply.
    pub fn exchange(&self, exchange: &Exchange, out: &mut String) {
        if exchange.is_silent() {
            return;
        }
        if let Some(line) = exchange.input() {
            out.push_str(&self.prompt);
            Script::echo(line, out);
        }
        self.items(&exchange.items, out);
        self.messages(exchange.notices.iter().chain(&exchange.error), out);
    }

    /// A whole transcript, under a heading and after the text of what it has
    /// [forgotten](super::Session::forget_transcript).
    pub fn transcript(&self, title: &str, forgotten: &str, transcript: &Transcript) -> String {
        let title = Presentation::heading(title, self.author.as_deref());
        let heading = self.locale.text(Message::TranscriptHeading { title });
        let mut out = format!("{heading}\n\n{forgotten}");
        if transcript.is_cut() {
            self.message(&self.locale.text(Message::TurnsLeftOut), &mut out);
        }
        transcript.exchanges().for_each(|exchange| self.exchange(exchange, &mut out));
        out
    }
}
