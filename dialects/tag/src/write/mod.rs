//! Writes a story as TAG.
//!
//! The printer knows only the shapes that the reader makes. A story with another library is
//! first given those shapes by `translate`.

mod conditions;
mod definitions;
mod names;
mod objects;
mod statements;
pub(crate) mod translate;

use std::path::PathBuf;

use indexmap::IndexSet;
use koine_common::port::{Notes, Porter};
use koine_common::{
    Credits, Loss, MemoryFiles, Options, Reader, Severity, Sources, Writer, Written,
};
use koine_core::story::{Part, RoutineName, Span};
use koine_core::{Locale, Story};

pub(crate) use self::names::{Namer, built_in_name};
use crate::syntax::built_in::LINE_LENGTH;
use crate::{lower, text};

impl Writer for crate::Tag {
    fn comment_sign(&self) -> &'static str {
        "!"
    }

    fn porter(&self) -> Option<&dyn Porter> {
        Some(self)
    }

    fn write(&self, story: &Story) -> Result<Written, Loss> {
        let story = &*story.unfurnished();
        if story.library.name == crate::NAME {
            return own(story, Annotations::default());
        }
        let (story, losses) = translate::convert(story)?;
        foreign(&story, losses, Annotations::default())
    }
}

/// What a port has beside its story.
#[derive(Default)]
pub(crate) struct Annotations {
    pub notes: Notes,
    /// The action that sees a command after the room and the object. Their classes run it.
    pub last_rules: Option<RoutineName>,
}

/// Writes a story that has TAG's library.
pub(crate) fn own(story: &Story, annotations: Annotations) -> Result<Written, Loss> {
    let mut written = story.clone();
    lower::restore(&mut written);
    let losses = [changed_library(story, &written), translate::lost_settings(&story.presentation)];
    let credits = Credits::of(&story.presentation);
    print(&written, Namer::default(), losses.concat(), annotations, credits)
}

/// Writes a story that has been given TAG's shapes, and needs names.
pub(crate) fn foreign(
    story: &Story,
    losses: Vec<Loss>,
    annotations: Annotations,
) -> Result<Written, Loss> {
    let mut credits = Credits::of(&story.presentation);
    // The parser is German now, and the player's habits must fit it.
    credits.names.language.take_if(|_| story.presentation.locale() != Locale::German);
    print(story, Namer::inventing(story), losses, annotations, credits)
}

fn print(
    story: &Story,
    names: Namer,
    losses: Vec<Loss>,
    annotations: Annotations,
    mut credits: Credits,
) -> Result<Written, Loss> {
    let (losses, (text, beside, is_line_due, depth, at)) =
        (losses.into_iter().collect(), Default::default());
    let mut printer =
        Printer { story, names, annotations, text, beside, is_line_due, depth, at, losses };
    printer.story();
    refuse_unreadable(&printer.text)?;
    let losses = printer.losses.into_iter().collect();
    let mut written = Written { text: printer.text, losses, pictures: Vec::new() };
    credits.names.language.take_if(|tag| tag == Locale::German.tag());
    credits.write(&mut written, 0, "! ");
    Ok(written)
}

/// A stored story may have been edited, but TAG's library is always the standard one.
fn changed_library(story: &Story, written: &Story) -> Vec<Loss> {
    let mut fresh = written.clone();
    fresh.routines.retain(|_, routine| !routine.library);
    text::add_library(&mut fresh);
    crate::complete(&mut fresh, &mut Sources::new(&MemoryFiles::default(), "".as_ref(), None));
    let changed =
        story.routines.iter().filter(|&(name, kept)| fresh.routines.get(name) != Some(kept));
    let lose = |name| format!("the library routine `{name}` is replaced by TAG's standard one");
    changed.map(|(name, routine)| Loss::new(lose(name), routine.at)).collect()
}

/// The model allows mixtures of values that TAG refuses. Such a story is not written at all.
fn refuse_unreadable(text: &str) -> Result<(), Loss> {
    let path = PathBuf::from("story.adv");
    let files = MemoryFiles::from_iter([(path.clone(), text)]);
    let mut sources = Sources::new(&files, &path, None);
    let story = crate::Tag.read(std::slice::from_ref(&path), &Options::default(), &mut sources);
    let diagnostics = sources.finish(story, None, false).diagnostics;
    match diagnostics.iter().find(|found| found.severity == Severity::Error) {
        Some(error) => {
            let message = format!("TAG cannot say `{}`: {}", error.source.trim(), error.message);
            Err(Loss::new(message, Span::default()))
        }
        None => Ok(()),
    }
}

struct Printer<'a> {
    story: &'a Story,
    names: Namer,
    annotations: Annotations,
    text: String,
    /// Comments that wait for the end of the line.
    beside: Vec<String>,
    /// Whether their line is still to begin.
    is_line_due: bool,
    depth: usize,
    /// The source of what is being printed.
    at: Span,
    losses: IndexSet<Loss>,
}

impl Printer<'_> {
    /// Deep rules stop moving right, to leave room for their texts.
    const DEEPEST_INDENT: usize = 16;

    fn indent(&self) -> usize {
        2 * self.depth.min(Self::DEEPEST_INDENT)
    }

    fn column(&self) -> usize {
        self.text.rsplit('\n').next().map_or(0, |line| line.chars().count())
    }

    fn new_line(&mut self, indent: usize) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.extend((!self.text.is_empty()).then_some('\n'));
        self.text.extend(std::iter::repeat_n(' ', indent));
    }

    /// Writes the author's comments above what stands here, and keeps the others for its line.
    fn comment(&mut self, at: Span) {
        let note = self.annotations.notes.take(at);
        self.comments(note.above);
        self.end_line();
        (self.beside, self.is_line_due) = (note.beside, true);
    }

    fn comments(&mut self, lines: Vec<String>) {
        for line in lines {
            let (mut rest, room) = (line.as_str(), LINE_LENGTH.saturating_sub(self.indent() + 2));
            // A longer line would draw a warning.
            while let Some((end, _)) = rest.char_indices().nth(room)
                && let Some(gap) = rest[..end].rfind(' ').filter(|&gap| gap > 0)
            {
                self.line(&format!("! {}", &rest[..gap]));
                rest = &rest[gap + 1..];
            }
            self.line(&format!(
                "! {}",
                String::from_iter(rest.chars().take(room.max(rest.trim_end_matches('-').len())))
            ));
        }
    }

    fn end_line(&mut self) {
        let remarks = std::mem::take(&mut self.beside).join("; ");
        match self.column() + remarks.chars().count() + "  ! ".len() <= LINE_LENGTH {
            _ if remarks.is_empty() => {}
            true => self.text += &format!("  ! {remarks}"),
            false => self.comments(vec![remarks]),
        }
    }

    fn line(&mut self, start: &str) {
        if !self.is_line_due {
            self.end_line();
        }
        self.is_line_due = false;
        self.new_line(self.indent());
        self.text.push_str(start);
    }

    /// Adds words to the line. A line may end after those that `may_break` accepts.
    fn words(&mut self, words: &[String]) {
        let may_break = |word: &String| word == "und" || word == "oder" || word.ends_with(',');
        for (index, run) in words.split_inclusive(may_break).enumerate() {
            let run = run.join(" ");
            if index > 0 && self.column() + run.chars().count() + " dann".len() >= LINE_LENGTH {
                self.new_line(self.indent() + 4);
            }
            self.word(&run);
        }
    }

    fn word(&mut self, word: &str) {
        self.text.extend((!self.text.ends_with([' ', '\n'])).then_some(' '));
        self.text.push_str(word);
    }

    /// Adds a text in quotes, over as many lines as it needs.
    fn quoted(&mut self, parts: &[Part], glued: bool) {
        self.spelt(|printer, width| {
            text::write(parts, glued, width, printer.story, &printer.names)
        });
    }

    fn spelt(&mut self, spell: impl Fn(&Self, usize) -> text::Spelt) {
        const NARROWEST: usize = 42;
        let width = |printer: &Self| LINE_LENGTH.saturating_sub(printer.column() + " ''".len());
        let mut spelt = spell(self, width(self).max(1));
        if spelt.lines.len() > 1 && width(self) < NARROWEST {
            self.new_line(self.indent() + 2);
            spelt = spell(self, width(self));
        }
        self.word("'");
        let margin = self.column();
        for (index, line) in spelt.lines.iter().enumerate() {
            if index > 0 {
                self.new_line(margin);
            }
            self.text.push_str(line);
        }
        self.text.push('\'');
        spelt.lost.into_iter().for_each(|what| self.lose(format!("TAG cannot write {what}")));
    }

    fn lose(&mut self, message: impl Into<String>) {
        self.losses.insert(Loss::new(message, self.at));
    }
}
