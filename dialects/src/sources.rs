//! The files of one reading, and what was found wrong in them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use koine_core::limits;
use koine_core::story::Span;

use crate::{Charset, Diagnostic, Files, Severity};

/// Findings of one severity past this many are only counted.
pub(crate) const MOST_SHOWN: usize = 200;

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
        (1..).zip(self.text.lines()).map(move |(line, text)| (Span { file, line, column: 1 }, text))
    }
}

/// Opens a reader's files within the limits, and collects its diagnostics.
pub struct Sources<'a> {
    files: &'a dyn Files,
    main: PathBuf,
    charset: Option<Charset>,
    opened: Vec<Source>,
    known: HashMap<(PathBuf, &'static str), usize>,
    /// The files that are not Unicode, with the character set that the dialect had them read in.
    legacy: IndexMap<PathBuf, Charset>,
    bytes_read: usize,
    diagnostics: Vec<Diagnostic>,
    reported: HashSet<(Span, String)>,
    counts: [usize; 3],
    unshown: Diagnostic,
}

impl<'a> Sources<'a> {
    /// `main` is the story's first file. `charset` overrides the one that the reader asks for.
    pub(crate) fn new(files: &'a dyn Files, main: &Path, charset: Option<Charset>) -> Self {
        Sources {
            files,
            main: main.to_owned(),
            charset,
            opened: Vec::new(),
            known: HashMap::new(),
            legacy: IndexMap::new(),
            bytes_read: 0,
            diagnostics: Vec::new(),
            reported: HashSet::new(),
            counts: [0; 3],
            unshown: Diagnostic::new(Severity::Note, "", ""),
        }
    }

    /// Finds a file that the story names, from the folder of `from`. `\` separates folders too.
    pub fn find(&self, from: &Path, name: &str) -> Option<PathBuf> {
        self.files.find(&from.with_file_name(name.replace('\\', "/")))
    }

    /// Whether a picture's file exists.
    pub fn has_picture(&self, name: &str) -> bool {
        self.find(&self.main, name).is_some()
    }

    /// Why a picture whose file exists cannot be shown, if it cannot.
    pub(crate) fn picture_fault(&self, name: &str) -> Option<String> {
        const LONGEST_SIDE: u32 = 4096;
        let bytes = match self.files.read(&self.find(&self.main, name)?) {
            Ok(bytes) => bytes,
            Err(error) => return Some(error.to_string()),
        };
        let Some(chunks) = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n") else {
            return Some("it is no PNG file".into());
        };
        let side = |at: usize| Some(u32::from_be_bytes(*chunks.get(at..)?.first_chunk()?));
        let (width, height) = (side(8)?, side(12)?);
        (width.max(height) > LONGEST_SIDE)
            .then(|| format!("it has {width} × {height} pixels, past the limit of 4096 × 4096"))
    }

    /// Reads a file, or reports at `at` why not. Each opening counts towards the size limit.
    pub fn open(&mut self, path: &Path, charset: Charset, at: Span) -> Option<Source> {
        if self.is_exhausted() {
            return None;
        }
        let charset = self.charset.unwrap_or(charset);
        let key = (path.to_owned(), charset.name());
        let index = match self.known.get(&key) {
            Some(&index) => index,
            None => match self.decode(path, charset) {
                Ok((found, text)) => {
                    let index = self.add(found, &text).file as usize;
                    self.known.insert(key, index);
                    index
                }
                Err((message, hint)) => {
                    let diagnostic = self.error(at, message).hint(hint);
                    if !at.is_some() {
                        diagnostic.file = path.display().to_string();
                    }
                    return None;
                }
            },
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

    fn decode(
        &mut self,
        path: &Path,
        charset: Charset,
    ) -> Result<(PathBuf, String), (String, &'static str)> {
        let name = path.display();
        let found = self.files.find(path);
        let found =
            found.ok_or((format!("cannot find `{name}`"), "check the name and the folder"))?;
        let bytes = self.files.read(&found).map_err(|error| {
            (
                format!("cannot read `{name}`: {error}"),
                "a story is made of ordinary, readable files",
            )
        })?;
        let text = charset.decode(&bytes).ok_or_else(|| {
            let message = format!("`{name}` is neither Unicode nor {}", charset.name());
            (message, "save it as UTF-8, or name its character set with --encoding")
        })?;
        if text.contains('\0') {
            return Err((
                format!("`{name}` is not a text file"),
                "it holds NUL bytes; save it as UTF-8",
            ));
        }
        if self.charset.is_none() && !Charset::is_unicode(&bytes) {
            self.legacy.insert(found.clone(), charset);
        }
        Ok((found, text))
    }

    /// Names the character sets that were assumed, since a wrong one shows only as strange letters.
    pub(crate) fn note_charsets(&mut self) {
        for (path, charset) in std::mem::take(&mut self.legacy) {
            self.note(format!(
                "`{}` is not Unicode, so it was read as {}",
                path.display(),
                charset.name()
            ))
            .hint("if letters look wrong, name its character set with --encoding");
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

    pub(crate) fn error_count(&self) -> usize {
        self.counts[Severity::Error as usize]
    }

    /// Whether further errors are only counted, so that a costly hint would be wasted.
    pub fn is_saturated(&self) -> bool {
        self.counts[Severity::Error as usize] >= MOST_SHOWN
    }

    /// The files in the order of their numbers, and the diagnostics in the order of the source.
    pub(crate) fn finish(mut self) -> (Vec<Source>, Vec<Diagnostic>) {
        self.diagnostics.sort_by_key(|found| (found.severity == Severity::Note, found.at));
        for group in self.diagnostics.chunk_by_mut(|a, b| a.at.file == b.at.file) {
            let Some(source) = self.opened.get(group[0].at.file as usize) else { continue };
            let lines: Vec<&str> = source.text.lines().collect();
            for diagnostic in group.iter_mut().filter(|found| found.at.is_some()) {
                diagnostic.file = source.path.display().to_string();
                (diagnostic.line, diagnostic.column) =
                    (diagnostic.at.line, diagnostic.at.column.max(1));
                diagnostic.quote(lines.get(diagnostic.line as usize - 1).unwrap_or(&""));
            }
        }
        let unshown: usize = self.counts.iter().map(|count| count.saturating_sub(MOST_SHOWN)).sum();
        if unshown > 0 {
            let message = format!("{unshown} more errors or warnings are not shown");
            self.diagnostics.push(Diagnostic::new(
                Severity::Note,
                self.main.display().to_string(),
                message,
            ));
        }
        (self.opened, self.diagnostics)
    }
}
