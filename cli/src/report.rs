//! Messages for people. None of them can drive the terminal, whatever a story put in them.

use std::fmt::Write as _;
use std::io::Write as _;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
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

/// The quoted lines with their ranges underlined. Only those of another file are given its name.
fn snippets(diagnostic: &Diagnostic) -> String {
    let quoted = [diagnostic].into_iter().chain(&diagnostic.related);
    let mut quoted = Vec::from_iter(quoted.filter(|found| !found.source.is_empty()));
    quoted.sort_by_key(|found| (found.file != diagnostic.file, found.line));
    let snippets = quoted.into_iter().map(|found| {
        let annotation = match std::ptr::eq(found, diagnostic) {
            true => AnnotationKind::Primary.span(found.underlined.clone()),
            false => AnnotationKind::Context
                .span(found.underlined.clone())
                .label(printable(&found.message)),
        };
        let path = (found.file != diagnostic.file).then(|| printable(&found.file));
        Snippet::source(&found.source)
            .line_start(found.line as usize)
            .path(path)
            .annotation(annotation)
    });
    let renderer =
        Renderer::styled().error(style(diagnostic.severity)).term_width(usize::from(u16::MAX));
    renderer.render(&[Group::with_level(Level::ERROR).elements(snippets)])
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
