//! Messages for people. None of them can drive the terminal, whatever a story put in them.

use std::fmt::Write as _;
use std::io::Write as _;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::{AnsiColor, Style};
use koine_dialects::{Diagnostic, Severity};

use crate::failure::Outcome;

/// The text without control characters, but for line ends.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}

/// Writes a command's result to standard output.
pub fn print(text: &str) -> Outcome {
    let mut out = std::io::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

/// Writes a line to standard error.
pub fn remark(message: &str) {
    to_stderr(&format!("{}\n", printable(message)));
}

pub fn error(message: &str) {
    let style = style(Severity::Error);
    to_stderr(&format!("{style}error{style:#}: {}\n", printable(message)));
}

pub fn diagnostics(diagnostics: &[Diagnostic]) {
    to_stderr(&diagnostics.iter().map(styled).collect::<String>());
}

/// A diagnostic as it is shown on standard error, without colours.
pub fn describe(diagnostic: &Diagnostic) -> String {
    anstream::adapter::strip_str(&styled(diagnostic)).to_string()
}

/// `1 error`, `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub fn list(items: impl Iterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let items: Vec<String> = items.map(Into::into).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

fn to_stderr(text: &str) {
    if !text.is_empty() {
        // There is nowhere left to say that this failed.
        let _ = anstream::stderr().write_all(text.as_bytes());
    }
}

fn style(severity: Severity) -> Style {
    let colour = match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Note => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

/// The quoted line with its range underlined, then the second places. One on the same line joins it.
fn snippets(diagnostic: &Diagnostic) -> String {
    fn line(found: &Diagnostic) -> Snippet<'_, Annotation<'_>> {
        Snippet::source(swap(&found.source, VOICING_MARKS, STAND_INS))
            .line_start(found.line as usize)
    }
    let mut first =
        line(diagnostic).annotation(AnnotationKind::Primary.span(diagnostic.underlined.clone()));
    let mut others = Vec::new();
    for other in &diagnostic.related {
        let mark =
            AnnotationKind::Context.span(other.underlined.clone()).label(printable(&other.message));
        match (&other.file, other.line, &other.source)
            == (&diagnostic.file, diagnostic.line, &diagnostic.source)
        {
            true => first = first.annotation(mark),
            false => others.push(line(other).path(printable(&other.file)).annotation(mark)),
        }
    }
    // The library would cut lines to a terminal's width, and they are cut already.
    let renderer =
        Renderer::styled().error(style(diagnostic.severity)).term_width(usize::from(u16::MAX));
    let drawn = renderer.render(&[Group::with_level(Level::ERROR).element(first).elements(others)]);
    swap(&drawn, STAND_INS, VOICING_MARKS)
}

/// `annotate-snippets` gives the half-width voicing marks no cell, and terminals give each one. It
/// is shown two noncharacters in their place, which have that width and as many bytes.
const VOICING_MARKS: [&str; 2] = ["\u{ff9e}", "\u{ff9f}"];
const STAND_INS: [&str; 2] = ["\u{fdd0}", "\u{fdd1}"];

fn swap(text: &str, from: [&str; 2], to: [&str; 2]) -> String {
    text.replace(from[0], to[0]).replace(from[1], to[1])
}

/// The first line is as a C compiler's, so that editors can jump to it.
fn styled(diagnostic: &Diagnostic) -> String {
    let Diagnostic { severity, source, .. } = diagnostic;
    let (style, bold, dim) = (style(*severity), Style::new().bold(), Style::new().dimmed());
    let (position, message) = (printable(&diagnostic.position()), printable(&diagnostic.message));
    let mut out =
        format!("{bold}{position}:{bold:#} {style}{severity}:{style:#} {bold}{message}{bold:#}\n");
    if !source.is_empty() {
        let _ = writeln!(out, "{}", snippets(diagnostic));
    }
    if let Some(hint) = &diagnostic.hint {
        let _ = writeln!(
            out,
            "{dim}  hint:{dim:#} {}",
            printable(hint).trim_end().replace('\n', "\n        ")
        );
    }
    out + "\n"
}
