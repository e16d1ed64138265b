//! Errors and warnings about a story's source.

use std::fmt;
use std::ops::Range;

use koine_core::story::Span;
use serde::Serialize;

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The story cannot be played.
    Error,
    /// The story plays, but perhaps not as meant.
    Warning,
    /// Advice that goes with the others.
    Note,
}

/// One finding, with all that is needed to show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The file.
    pub file: String,
    /// The line, counted from 1; 0 if it is about the whole file.
    pub line: u32,
    /// The column, counted in characters from 1.
    pub column: u32,
    /// The column after the last character that it is about.
    pub end_column: u32,
    /// The source line, cut if it is long.
    pub source: String,
    /// The other places that it is about, as notes: an earlier definition, for example.
    pub related: Vec<Diagnostic>,
    /// The bytes of `source` from the column to the end column.
    #[serde(skip)]
    pub underlined: Range<usize>,
    /// Whether it is about how the files were read, which players are told too. If it has no line,
    /// its message then names the file.
    #[serde(skip)]
    pub is_for_players: bool,
    #[serde(skip)]
    pub(crate) at: Span,
}

impl Diagnostic {
    /// A finding about a whole file.
    pub fn new(severity: Severity, file: impl Into<String>, message: impl Into<String>) -> Self {
        Diagnostic {
            severity,
            message: message.into(),
            hint: None,
            file: file.into(),
            line: 0,
            column: 0,
            source: String::new(),
            end_column: 0,
            related: Vec::new(),
            underlined: 0..0,
            is_for_players: false,
            at: Span::default(),
        }
    }

    /// Says what to do about it.
    pub fn hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.hint = Some(hint.into());
        self
    }

    /// Points at a second place, if that has a position. Only [`Sources`](crate::Sources) quotes it.
    pub fn see(&mut self, at: Span, label: impl Into<String>) -> &mut Self {
        let note = Diagnostic { at, ..Diagnostic::new(Severity::Note, "", label) };
        self.related.extend(at.has_position().then_some(note));
        self
    }

    /// Points at a range, and quotes the text around it. `line` is the source line without its
    /// first `missing` characters.
    pub fn quote(&mut self, at: Span, line: &str, missing: u32) {
        const BEFORE: usize = 70;
        const LENGTH: usize = 140;
        (self.line, self.column) = (at.line, at.column.max(1));
        let start = (self.column - 1).saturating_sub(missing) as usize;
        let length = line.trim_end().chars().skip(start).take(at.length.into()).count().max(1);
        self.end_column = self.column.saturating_add(length as u32);

        let skipped = if start < LENGTH - 20 { 0 } else { start - BEFORE };
        let mut rest = line.chars().skip(skipped);
        let shown = rest.by_ref().take(LENGTH).map(|c| if c.is_control() { ' ' } else { c });
        self.source = (skipped > 0).then_some('…').into_iter().chain(shown).collect();
        self.source.extend(rest.next().map(|_| '…'));
        let start = start - skipped + usize::from(skipped > 0);
        let byte =
            |index| self.source.char_indices().nth(index).map_or(self.source.len(), |it| it.0);
        self.underlined = byte(start)..byte(start + length);
    }

    /// `file:line:column`, or the file alone.
    pub fn position(&self) -> String {
        let Diagnostic { file, line, column, .. } = self;
        if *line > 0 { format!("{file}:{line}:{column}") } else { file.clone() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}", self.position(), self.severity, self.message)
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        })
    }
}

/// The hint for a misspelt word, if one of the candidates is [`nearest`].
pub fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(word, candidates).map(|near| format!("did you mean `{near}`?"))
}

/// The candidate that a misspelt word most likely means, ignoring case.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    const MOST_CANDIDATES: usize = 2000;
    if word.len() > LONGEST {
        return None;
    }
    let word = word.to_lowercase();
    // A word that is changed in every letter is no misspelling.
    let letters = word.chars().count();
    let tolerance = letters.div_ceil(3).min(letters.saturating_sub(1));
    let candidates =
        candidates.into_iter().take(MOST_CANDIDATES).filter(|name| name.len() <= LONGEST);
    let scored = candidates.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    let (distance, name) = scored.min_by_key(|(distance, _)| *distance)?;
    (distance <= tolerance).then_some(name)
}
