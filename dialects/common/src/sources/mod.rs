//! The files of one reading, and what was found wrong in them.

mod pictures;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use koine_core::story::Span;
use koine_core::{Story, limits};

use crate::charset::{Decoded, Misfit, first_legacy_line};
use crate::{
    Charset, Commentary, Credits, Diagnostic, Files, ForeignLanguage, MemoryFiles, Reader, Severity,
};

/// Findings of one severity past this many are only counted.
pub const MOST_SHOWN: usize = 200;

const ALLOW: &str = "if the story may read it, name its folder with --allow DIR";

/// One decoded file.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its number in [`Span::file`].
    pub file: u32,
    /// Where it was found.
    pub path: PathBuf,
    /// Its text, with `\n` line ends.
    pub text: Arc<str>,
}

impl Source {
    /// Each line, with the position of its first character.
    pub fn lines(&self) -> impl Iterator<Item = (Span, &str)> {
        let file = self.file;
        (1..).zip(self.text.lines()).map(move |(line, text)| (Span::new(file, line, 1), text))
    }
}

/// The point just after a text that begins at `at`. A span without a position keeps none.
#[inline]
pub fn past(at: Span, text: &str) -> Span {
    if !at.has_position() {
        return at;
    }
    let add = |start: u32, count: usize| start.saturating_add(count.try_into().unwrap_or(u32::MAX));
    let line_ends = text.bytes().filter(|&byte| byte == b'\n').count();
    let (column, last_line) = match line_ends {
        0 => (at.column, text),
        _ => (1, text.rsplit('\n').next().unwrap_or_default()),
    };
    Span::new(at.file, add(at.line, line_ends), add(column, last_line.chars().count()))
}

/// What came of reading a story.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The story, unless there were errors.
    pub story: Option<Story>,
    /// Every error and warning, in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read.
    pub paths: Vec<PathBuf>,
    /// The pictures that the reader converted to PNG from a format of its dialect's. They are to be
    /// [added to](MemoryFiles::added_to) the files that `compile` and a player get.
    pub pictures: Arc<MemoryFiles>,
    /// The comments, if they were [gathered](Sources::gather_comments).
    pub commentary: Commentary,
}

struct Decoding {
    file: u32,
    /// The character set that was taken for granted, and the first line that needed it.
    assumed: Option<(Charset, usize)>,
    misfit: Option<Misfit>,
}

/// Opens a reader's files within the limits, and collects its diagnostics.
pub struct Sources<'a> {
    files: &'a dyn Files,
    main: PathBuf,
    charset: Option<Charset>,
    opened: Vec<Source>,
    known: HashMap<(PathBuf, &'static str), usize>,
    /// How each file was last decoded. A reader may open one again in another character set.
    decodings: IndexMap<PathBuf, Decoding>,
    /// The files that were read and are no sources.
    consulted: Vec<PathBuf>,
    imported: MemoryFiles,
    commentary: Commentary,
    bytes_read: usize,
    diagnostics: Vec<Diagnostic>,
    reported: HashSet<(Span, String)>,
    counts: [usize; 3],
    unshown: Diagnostic,
}

impl<'a> Sources<'a> {
    /// `main` is the story's first file. `charset` overrides the one that the reader asks for.
    pub fn new(files: &'a dyn Files, main: &Path, charset: Option<Charset>) -> Self {
        Sources {
            files,
            main: main.to_owned(),
            charset,
            opened: Vec::new(),
            known: HashMap::new(),
            decodings: IndexMap::new(),
            consulted: Vec::new(),
            imported: MemoryFiles::default(),
            commentary: Commentary::default(),
            bytes_read: 0,
            diagnostics: Vec::new(),
            reported: HashSet::new(),
            counts: [0; 3],
            unshown: Diagnostic::new(Severity::Note, "", ""),
        }
    }

    /// Finds a file that the story names, from the folder of `from`. `\` separates folders too.
    ///
    /// A path outside the story's folder counts as found, so that opening it says what is wrong.
    pub fn find(&self, from: &Path, name: &str) -> Option<PathBuf> {
        let path = from.with_file_name(name.replace('\\', "/"));
        self.files.find(&path).or_else(|| self.files.is_outside(&path).then_some(path))
    }

    /// The files that the story may read.
    pub fn files(&self) -> &'a dyn Files {
        self.files
    }

    /// Reads a file, or reports at `at` why not. Each opening counts towards the size limit.
    pub fn open(&mut self, path: &Path, charset: Charset, at: Span) -> Option<Source> {
        self.open_from(path, charset, at, |sources| sources.bytes(path, at))
    }

    /// As [`open`](Self::open), for a reader that may have the file's [`bytes`](Self::bytes) already.
    pub fn open_from(
        &mut self,
        path: &Path,
        charset: Charset,
        at: Span,
        content: impl FnOnce(&mut Self) -> Option<(PathBuf, Vec<u8>)>,
    ) -> Option<Source> {
        if self.is_exhausted() {
            return None;
        }
        let charset = self.charset.unwrap_or(charset);
        let key = (path.to_owned(), charset.name());
        let index = match self.known.get(&key) {
            Some(&index) => index,
            None => {
                let (found, bytes) = content(self)?;
                let Decoded { text, assumed, misfit } = charset.read(&bytes);
                if text.contains('\0') {
                    self.file_error(path, at, format!("`{}` is not a text file", path.display()))
                        .hint("it holds NUL bytes; save it as UTF-8");
                    return None;
                }
                let assumed = assumed.map(|charset| (charset, first_legacy_line(&bytes)));
                let file = self.add(&found, &text).file;
                self.decodings.insert(found, Decoding { file, assumed, misfit });
                self.known.insert(key, file as usize);
                file as usize
            }
        };
        let source = self.opened.get(index)?.clone();
        self.charge(&source, at).then_some(source)
    }

    /// Counts one reading of a file. False, with an error at `at`, once the story is too large.
    pub fn charge(&mut self, source: &Source, at: Span) -> bool {
        // Opening an empty file is work too.
        const LEAST: usize = 256;
        let was_exhausted = self.is_exhausted();
        self.bytes_read += source.text.len().max(LEAST);
        if self.is_exhausted() && !was_exhausted {
            self.error(at, "the story is larger than the limit of 64 MiB")
                .hint("an included file counts each time it is read");
        }
        !self.is_exhausted()
    }

    /// Whether the size limit is passed, so that a reader may as well stop.
    pub fn is_exhausted(&self) -> bool {
        self.bytes_read > limits::FILE_BYTES
    }

    /// The story's first file, as it was last decoded.
    fn main_source(&self) -> Option<&Source> {
        let path = self.files.find(&self.main);
        self.opened.iter().rfind(|it| Some(&it.path) == path.as_ref()).or(self.opened.first())
    }

    /// Gives a story the names that the comments of its first file have for it.
    pub fn read_credits(&mut self, reader: &dyn Reader, story: &mut Story) {
        let Some(source) = self.main_source().cloned() else { return };
        let mut credits = Credits::read(&source, &reader.credits(&source), self);
        // A stored story may have been given another than the one in its texts.
        credits.names.ifid = story.presentation.ifid.take().or(credits.names.ifid);
        credits.apply(&mut story.presentation);
    }

    /// Notes the comments of the files that the reader has opened, each as it was last decoded.
    /// The credits are left out, since a writer makes them anew.
    pub fn gather_comments(&mut self, reader: &dyn Reader) {
        let credits = self.main_source().into_iter().flat_map(|source| reader.credits(source));
        let credits = HashSet::<_>::from_iter(credits.map(|(at, _)| (at.file, at.line)));
        let files = self.decodings.values().filter_map(|it| self.opened.get(it.file as usize));
        for source in files {
            let comments = reader.comments(source).into_iter();
            let others = comments.filter(|it| !credits.contains(&(it.at.file, it.at.line)));
            self.commentary.comments.extend(others);
            self.commentary.lines += source.text.lines().count();
        }
    }

    /// Where a file was found and its content, or else an error at `at`.
    pub fn bytes(&mut self, path: &Path, at: Span) -> Option<(PathBuf, Vec<u8>)> {
        let name = path.display();
        let (message, hint) = match self.files.find(path).map(|it| (self.files.read(&it), it)) {
            Some((Ok(bytes), found)) => return Some((found, bytes)),
            Some((Err(error), _)) => (
                format!("cannot read `{name}`: {error}"),
                "a story is made of ordinary, readable files",
            ),
            None if self.files.is_outside(path) => (outside(path), ALLOW),
            None => (format!("cannot find `{name}`"), "check the name and the folder"),
        };
        self.file_error(path, at, message).hint(hint);
        None
    }

    /// Reports why a file cannot be used: at the line that names it, or else as about the file.
    pub fn file_error(&mut self, path: &Path, at: Span, message: String) -> &mut Diagnostic {
        let diagnostic = self.error(at, message);
        if !at.has_position() {
            diagnostic.file = path.display().to_string();
        }
        diagnostic
    }

    /// Warns of a whole file, which the message must name, since players are told too.
    pub fn file_warning(&mut self, path: &Path, message: String) -> &mut Diagnostic {
        let diagnostic = self.warning(Span::default(), message);
        (diagnostic.file, diagnostic.is_for_players) = (path.display().to_string(), true);
        diagnostic
    }

    /// Refuses the files that are garbled, and names the character sets that the others were
    /// assumed to have. It waits for the reader, since a story may name its own set halfway.
    fn report_charsets(&mut self) {
        let decodings = std::mem::take(&mut self.decodings);
        if decodings.values().any(|decoding| decoding.misfit.is_some()) {
            // What else was found in garbled text would only mislead.
            (self.diagnostics, self.counts) = Default::default();
        }
        for (path, Decoding { file, assumed, misfit }) in decodings {
            if let Some(Misfit { at, cause, hint }) = misfit {
                self.error(Span { file, ..at }, cause).hint(hint);
            } else if let Some((charset, line)) = assumed {
                let (path, charset) = (path.display(), charset.name());
                self.note(format!(
                    "{path}:{line} is not UTF-8, so the file was read as {charset}"
                ))
                .hint("if letters look wrong, name its character set with --encoding")
                .is_for_players = true;
            }
        }
    }

    /// Adds a text that is no file, such as a built-in header.
    pub fn add(&mut self, name: impl Into<PathBuf>, text: &str) -> Source {
        let source =
            Source { file: self.opened.len() as u32, path: name.into(), text: text.into() };
        self.opened.push(source.clone());
        source
    }

    /// Reports what keeps the story from being played.
    pub fn error(&mut self, at: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Error, at, message.into())
    }

    /// Reports a likely mistake.
    pub fn warning(&mut self, at: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Warning, at, message.into())
    }

    /// Adds advice after the other diagnostics. Its hint may have several lines.
    pub fn note(&mut self, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Note, Span::default(), message.into())
    }

    fn report(&mut self, severity: Severity, at: Span, mut message: String) -> &mut Diagnostic {
        const LONGEST: usize = 300;
        if message.len() > LONGEST {
            message.truncate(message.floor_char_boundary(LONGEST));
            message.push('…');
        }
        let count = &mut self.counts[severity as usize];
        if *count >= MOST_SHOWN {
            *count += 1;
            return &mut self.unshown;
        }
        if !self.reported.insert((at, message.clone())) {
            return &mut self.unshown;
        }
        *count += 1;
        let mut diagnostic = Diagnostic::new(severity, self.main.display().to_string(), message);
        diagnostic.at = at;
        self.diagnostics.push_mut(diagnostic)
    }

    /// Whether an error has been reported.
    pub fn has_errors(&self) -> bool {
        self.error_count() > 0
    }

    /// How many errors have been reported.
    pub fn error_count(&self) -> usize {
        self.counts[Severity::Error as usize]
    }

    /// Whether further errors are only counted, so that a costly hint would be wasted.
    pub fn is_saturated(&self) -> bool {
        self.error_count() >= MOST_SHOWN
    }

    /// Ends the reading with the checks that all dialects share. `lint` adds the slower ones.
    /// `language` is that of the story's foreign source.
    pub fn finish(
        mut self,
        story: Story,
        language: Option<&dyn ForeignLanguage>,
        lint: bool,
    ) -> Reading {
        self.report_pictures(&story, language);
        if lint {
            self.report_tunes(&story);
        }
        self.report_charsets();
        self.locate_diagnostics();
        let mut story = Some(story).filter(|_| !self.has_errors());
        let paths = self.opened.into_iter().map(|source| source.path);
        if let Some(story) = story.as_mut().filter(|story| story.files.is_empty()) {
            story.files = paths.clone().map(|path| path.display().to_string()).collect();
        }
        let paths = paths.chain(self.consulted).collect();
        let (diagnostics, commentary) = (self.diagnostics, self.commentary);
        Reading { story, diagnostics, paths, pictures: self.imported.into(), commentary }
    }

    /// Puts the diagnostics in the order of the source, and gives each its file and its line's text.
    fn locate_diagnostics(&mut self) {
        self.diagnostics.sort_by_key(|found| (found.severity == Severity::Note, found.at));
        let mut lines: HashMap<u32, Vec<&str>> = HashMap::new();
        let mut locate = |found: &mut Diagnostic| {
            let at = found.at;
            let Some(source) = self.opened.get(at.file as usize).filter(|_| at.has_position())
            else {
                return;
            };
            let lines = lines.entry(at.file).or_insert_with(|| source.text.lines().collect());
            found.file = source.path.display().to_string();
            found.quote(at, lines.get(at.line as usize - 1).unwrap_or(&""), 0);
        };
        for diagnostic in &mut self.diagnostics {
            locate(diagnostic);
            diagnostic.related.iter_mut().for_each(&mut locate);
        }
        let unshown: usize = self.counts.iter().map(|count| count.saturating_sub(MOST_SHOWN)).sum();
        if unshown > 0 {
            let message = format!("{unshown} more errors or warnings are not shown");
            let main = self.main.display().to_string();
            self.diagnostics.push(Diagnostic::new(Severity::Note, main, message));
        }
    }
}

fn outside(path: &Path) -> String {
    format!("`{}` leads outside the story's folder", path.display())
}
