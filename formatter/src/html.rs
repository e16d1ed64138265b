//! HTML output, which leaves wrapping to the browser.

use std::fmt::Write;

use crate::paragraph::{MarkKind, Stop, Style, is_control};
use crate::{Colour, Paragraph};

/// Escapes text for HTML or SVG, as content or as a quoted attribute value.
///
/// Characters that XML forbids and control characters are dropped, except line feeds and tabs.
pub fn escape_markup(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    write_escaped(text, &mut out);
    out
}

/// Appends the paragraph as one `<p>` element and a line feed.
///
/// It needs no style sheet: spaces, gap and indents are kept by inline styles. Bold is `<b>`, a
/// line break `<br>`, and a link `<a data-link="N">`. An element has one pair of margins, so of
/// several indents the last counts.
pub fn write_html(paragraph: &Paragraph, out: &mut String) {
    let (hang, right) = paragraph.indents();
    if !paragraph.part.continued {
        open_element(paragraph.gap, hang, right, out);
    }

    let text = paragraph.text.as_str();
    let (mut at, mut style) = (0, Style::default());
    for mark in &paragraph.marks {
        write_lines(&text[at..mark.at], out);
        at = mark.at;
        match mark.kind {
            MarkKind::Style(next) => {
                change_style(style, next, out);
                style = next;
            }
            // The padding already indents every line but the first.
            MarkKind::Pad { stop: Stop::Column(_), spaces } if text[..at].ends_with('\n') => {
                at += usize::from(spaces.min(hang));
            }
            _ => {}
        }
    }
    write_lines(&text[at..], out);
    change_style(style, Style::default(), out);
    if paragraph.part.unfinished {
        return;
    }
    // A browser shows no line for what follows the last break if that is empty.
    if text.is_empty() || text.ends_with('\n') {
        out.push_str("<br>");
    }
    out.push_str("</p>\n");
}

fn open_element(gap: u8, hang: u16, right: u16, out: &mut String) {
    _ = write!(out, "<p style=\"white-space:pre-wrap;margin:{gap}lh 0 0");
    if hang > 0 {
        _ = write!(out, ";padding-left:{hang}ch;text-indent:-{hang}ch");
    }
    if right > 0 {
        _ = write!(out, ";padding-right:{right}ch");
    }
    out.push_str("\">");
}

/// Links are outermost, so that a link stays one element whatever styles change inside it.
fn change_style(from: Style, to: Style, out: &mut String) {
    if from.bold {
        out.push_str("</b>");
    }
    if needs_span(from) {
        out.push_str("</span>");
    }
    if from.link != to.link {
        if from.link.is_some() {
            out.push_str("</a>");
        }
        if let Some(number) = to.link {
            _ = write!(out, "<a data-link=\"{number}\">");
        }
    }
    if needs_span(to) {
        _ = write!(out, "<span style=\"{}\">", declarations(to).join(";"));
    }
    if to.bold {
        out.push_str("<b>");
    }
}

fn needs_span(style: Style) -> bool {
    Style { bold: false, link: None, ..style } != Style::default()
}

fn declarations(style: Style) -> Vec<String> {
    let (mut colour, mut background) =
        (style.colour.map(Colour::hex), style.background.map(Colour::hex));
    if style.reverse {
        let (ink, paper) = (colour.unwrap_or("CanvasText".into()), background);
        (colour, background) = (paper.or(Some("Canvas".into())), Some(ink));
    }
    let all = [
        colour.map(|colour| format!("color:{colour}")),
        background.map(|colour| format!("background:{colour}")),
        style.italic.then(|| "font-style:italic".into()),
        style.fixed.then(|| "font-family:monospace".into()),
    ];
    all.into_iter().flatten().collect()
}

fn write_lines(text: &str, out: &mut String) {
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 {
            out.push_str("<br>");
        }
        write_escaped(line, out);
    }
}

fn write_escaped(text: &str, out: &mut String) {
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&#39;"),
            '\n' | '\t' => out.push(c),
            '\u{fffe}' | '\u{ffff}' => {}
            _ if is_control(c) => {}
            _ => out.push(c),
        }
    }
}
