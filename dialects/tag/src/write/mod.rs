//! Writes a story as TAG.
//!
//! The printer knows only the shapes that the reader makes. A story with another library is
//! first given those shapes by `translate`.

mod conditions;
mod definitions;
mod names;
mod objects;
mod statements;
mod translate;

use std::path::PathBuf;

use indexmap::IndexSet;
use koine_common::{Loss, MemoryFiles, Options, Reader, Severity, Sources, Writer, Written};
use koine_core::Story;
use koine_core::story::{Part, Span};

pub(super) use self::names::{Namer, built_in_name};
use crate::syntax::built_in::LINE_LENGTH;
use crate::{lower, text};

impl Writer for crate::Tag {
    fn comment_sign(&self) -> &'static str {
        "!"
    }

    fn write(&self, story: &Story) -> Result<Written, Loss> {
        let story = &*story.unfurnished();
        let written = if story.library.name == crate::NAME {
            let mut written = story.clone();
            lower::restore(&mut written);
            let settings = translate::lost_settings(&story.presentation);
            print(&written, Namer::default(), [changed_library(story, &written), settings].concat())
        } else {
            let (story, losses) = translate::convert(story)?;
            print(&story, Namer::inventing(&story), losses)
        };
        refuse_unreadable(&written.text)?;
        Ok(written)
    }
}

fn print(story: &Story, names: Namer, losses: Vec<Loss>) -> Written {
    let losses = losses.into_iter().collect();
    let mut printer =
        Printer { story, names, text: String::new(), depth: 0, at: Span::default(), losses };
    printer.story();
    Written {
        text: printer.text,
        losses: printer.losses.into_iter().collect(),
        pictures: Vec::new(),
    }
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
    text: String,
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

    fn line(&mut self, start: &str) {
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
