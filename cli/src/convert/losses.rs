//! Losses, each with its source line.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexSet;
use koine_core::story::Span;
use koine_dialects::{Charset, Diagnostic, Loss, Severity};

use crate::load::Ruled;

/// Of losses with the same message, this many are shown with their lines and the rest by number.
const MOST_QUOTED: usize = 3;
/// How far after the beginning of a text or a declaration a loss's spelling is looked for.
const LONGEST_TEXT: usize = 40;

pub fn explain(
    losses: &[Loss],
    severity: Severity,
    loaded: &Ruled,
    charset: Option<Charset>,
) -> Vec<Diagnostic> {
    let story = loaded.story();
    let mut losses = losses.to_vec();
    // Without a position, nothing would tell two losses with one message apart.
    losses
        .iter_mut()
        .filter(|loss| !loss.at.has_position())
        .for_each(|loss| loss.at = Span::LIBRARY);
    let texts: Vec<Option<String>> =
        story.files.iter().map(|file| text_of(Path::new(file), loaded, charset)).collect();
    let lines: Vec<Vec<&str>> =
        texts.iter().map(|text| text.iter().flat_map(|text| text.lines()).collect()).collect();
    for loss in &mut losses {
        let lines = lines.get(loss.at.file as usize).map_or(&[][..], Vec::as_slice);
        loss.at = pinpoint(loss, lines).unwrap_or(loss.at);
    }
    losses.sort_by_key(|loss| (loss.at.file, loss.at.line, loss.at.column));

    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    let mut shown: HashMap<(&str, u32), Vec<usize>> = HashMap::new();
    for loss in IndexSet::<&Loss>::from_iter(&losses) {
        let earlier = shown.entry((&loss.message, loss.at.file)).or_default();
        match earlier.get(MOST_QUOTED - 1) {
            Some(&last) => match &mut diagnostics[last].hint {
                Some(hint) => hint.push_str(&format!(", {}", loss.at.line)),
                hint => *hint = Some(format!("the same goes for line {}", loss.at.line)),
            },
            None => {
                let line = lines
                    .get(loss.at.file as usize)
                    .and_then(|lines| lines.get((loss.at.line as usize).checked_sub(1)?));
                earlier.push(diagnostics.len());
                let diagnostic =
                    diagnostics.push_mut(loss.diagnostic(severity, story, line.copied()));
                if !loss.at.has_position() {
                    diagnostic.file = loaded.files.path().display().to_string();
                }
            }
        }
    }
    diagnostics
}

/// Where the loss's spelling stands, in either case.
fn pinpoint(loss: &Loss, lines: &[&str]) -> Option<Span> {
    let (at, spelling) = (loss.at, loss.spelling.as_deref()?);
    let wanted = Vec::from_iter(spelling.chars());
    let is_alike = |(a, b): (&char, &char)| a.to_lowercase().eq(b.to_lowercase());
    let lines = lines.get((at.line as usize).checked_sub(1)?..)?;
    (at.line..).zip(lines).take(LONGEST_TEXT).find_map(|(number, line)| {
        let skipped = if number == at.line { at.column.max(1) } else { 1 };
        let line = Vec::from_iter(line.chars().skip(skipped as usize - 1));
        let mut windows = line.windows(wanted.len().max(1));
        let index = windows.position(|window| window.iter().zip(&wanted).all(is_alike))?;
        Some(Span::new(at.file, number, skipped + index as u32).covering(spelling))
    })
}

/// A file that was read as part of the story, if it is text in a known character set.
fn text_of(file: &Path, loaded: &Ruled, charset: Option<Charset>) -> Option<String> {
    let source = loaded.sources.iter().find(|source| *source == file)?;
    let bytes = loaded.files.readable.read(source).ok()?;
    charset.or_else(|| "utf-8".parse().ok())?.decode(&bytes).filter(|text| !text.contains('\0'))
}
