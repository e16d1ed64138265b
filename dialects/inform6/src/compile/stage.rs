//! The copies that the compiler gets in place of a story's files and the library's.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use koine_common::{Charset, Options, Source, Sources, Tools, past};
use koine_core::story::Span;
use unicode_normalization::UnicodeNormalization;

use super::COMPILER;
use super::header::{self, Header};
use super::scan::{Find, Scan, scan};

pub const ALLOW: &str = "if the story may read it, name its folder with --allow DIR";
/// Where Debian and the `inform6unix` distribution install the standard library.
const LIBRARIES: [&str; 2] = ["inform6/library", "inform/std/lib"];
const MOST_FILES: usize = 2000;

/// What the compiler calls the file with this number.
pub fn name(number: usize) -> String {
    format!("koine-{number}.h")
}

/// `start` is the offset of the string's quotation mark.
pub fn report_unclosed(source: &Source, start: usize, sources: &mut Sources<'_>) {
    let (before, string) = source.text.split_at(start);
    let at = past(Span::new(source.file, 1, 1), before);
    sources
        .error(
            at.covering(string.lines().next().unwrap_or_default()),
            "a string is not closed, probably this one",
        )
        .hint("end it with `\"`; within a string, write `~` for a quotation mark");
}

/// A file that the compiler may ask for.
pub enum Entry {
    Found(Source),
    /// It is a mistake only if the compiler gets there, which an `#Ifdef` may prevent.
    Absent {
        name: String,
        at: Span,
        is_outside: bool,
    },
}

pub struct Stage {
    /// By number. The first is the story's own.
    pub entries: Vec<Entry>,
    pub copies: Vec<(String, Vec<u8>)>,
}

struct Stager<'a, 'b> {
    entries: Vec<Entry>,
    numbers: HashMap<PathBuf, usize>,
    /// The story's own.
    folder: PathBuf,
    header: &'a Header,
    charset: Charset,
    options: &'a Options,
    tools: &'a dyn Tools,
    sources: &'a mut Sources<'b>,
}

impl Stage {
    pub fn new(
        main: Source,
        header: &Header,
        charset: Charset,
        options: &Options,
        tools: &dyn Tools,
        sources: &mut Sources<'_>,
    ) -> Stage {
        let (folder, numbers) = (main.path.with_file_name(""), [(main.path.clone(), 0)].into());
        let entries = vec![Entry::Found(main)];
        let mut stager =
            Stager { entries, numbers, folder, header, charset, options, tools, sources };
        let (mut copies, mut number) = (Vec::new(), 0);
        while let Some(entry) = stager.entries.get(number) {
            if let Entry::Found(source) = entry {
                copies.push((name(number), stager.copy(&source.clone()).into_bytes()));
            }
            number += 1;
        }
        Stage { entries: stager.entries, copies }
    }
}

impl Stager<'_, '_> {
    /// Every line keeps its number.
    fn copy(&mut self, source: &Source) -> String {
        let (text, mut at) = (&*source.text, Span::new(source.file, 1, 1));
        let Scan { finds, suspect, ends_in_string } = scan(text);
        // On this the compiler would run away.
        if let Some(start) = suspect.filter(|_| ends_in_string) {
            report_unclosed(source, start, self.sources);
        }
        // The compiler takes only a first line for the start of a header.
        let mut copy = String::from(if text.starts_with(header::MARK) { "! " } else { "" });
        let (mut copied, mut located) = (0, 0);
        for find in finds {
            let (range, replacement) = match find {
                Find::Letter(index) => {
                    (index..index + 1, format!("@{{{:x}}}", text.as_bytes()[index]))
                }
                Find::Name(range) => {
                    (at, located) = (past(at, &text[located..range.start]), range.start);
                    let given = &text[range.clone()];
                    let Some(number) = self.include(given, source, at.covering(given)) else {
                        break;
                    };
                    (range, name(number) + &"\n".repeat(given.matches('\n').count()))
                }
            };
            copy.extend([&text[copied..range.start], &replacement]);
            copied = range.end;
        }
        copy.push_str(&text[copied..]);
        self.plain(&copy)
    }

    /// The text in the characters that the compiler takes best.
    fn plain(&self, text: &str) -> String {
        // It would count a form feed as a line.
        let text = text.replace('\x0c', " ");
        match text.is_ascii() {
            true => text,
            false if self.header.is_unicode => text.nfc().collect(),
            // It does this itself, but only in ISO 8859.
            false => text.replace('\u{a0}', " ").replace('\u{ad}', "-").nfc().collect(),
        }
    }

    /// The number of the file that a directive names. `None` after an error.
    fn include(&mut self, given: &str, from: &Source, at: Span) -> Option<usize> {
        if self.entries.len() >= MOST_FILES {
            let message = format!("the story includes more than the limit of {MOST_FILES} files");
            self.sources.error(at, message);
            return None;
        }
        let given = match given {
            "language__" => self.header.language.as_deref().unwrap_or("English"),
            other => other,
        };
        let (paths, installed) = self.candidates(&given.replace('\\', "/"), from);
        let files = self.sources.files();
        // An author's `grammar.h` may well include the library's `Grammar`.
        let own = paths.iter().filter_map(|path| files.find(path)).find(|it| *it != from.path);
        let (path, content) = match own {
            Some(path) => (path, None),
            None => match installed.iter().find_map(|path| self.tools.data(COMPILER, path)) {
                Some((path, content)) => (path, Some(content)),
                None => {
                    let is_outside = paths.first().is_some_and(|path| files.is_outside(path));
                    self.entries.push(Entry::Absent { name: given.into(), at, is_outside });
                    return Some(self.entries.len() - 1);
                }
            },
        };
        if let Some(&number) = self.numbers.get(&path) {
            return Some(number);
        }
        let source = match content {
            Some(content) => self.sources.add(&path, &Charset::WESTERN.decode_lossily(&content)),
            None => self.sources.open(&path, self.charset, at)?,
        };
        self.numbers.insert(path, self.entries.len());
        self.entries.push(Entry::Found(source));
        Some(self.entries.len() - 1)
    }

    /// The paths that a name may stand for: among the story's files, and then in the library.
    fn candidates(&self, given: &str, from: &Source) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let beside = given.strip_prefix('>');
        let given = beside.unwrap_or(given);
        let names = match given.strip_suffix('.') {
            Some(bare) => vec![bare.to_owned()],
            None if Path::new(given).extension().is_some() => vec![given.to_owned()],
            None if beside.is_some() => vec![format!("{given}.inf"), format!("{given}.h")],
            None => vec![format!("{given}.h")],
        };
        let is_searched = beside.is_none() && !given.contains('/');
        let (own, near) = (self.folder.as_path(), from.path.with_file_name(""));
        let asked = self.header.folders.iter().map(PathBuf::as_path);
        let allowed = self.options.folders.iter().map(PathBuf::as_path);
        let folders = match is_searched {
            true => Vec::from_iter(asked.chain([own]).chain(allowed).chain([&*near])),
            false => Vec::from_iter([own, &*near].into_iter().chain(asked).chain(allowed)),
        };
        let libraries = LIBRARIES.into_iter().map(Path::new).filter(|_| is_searched);
        let within = |folder: &Path| Vec::from_iter(names.iter().map(|name| folder.join(name)));
        (folders.into_iter().flat_map(within).collect(), libraries.flat_map(within).collect())
    }
}
