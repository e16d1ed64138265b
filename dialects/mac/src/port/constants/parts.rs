//! A text's parts as MAC can print them, and where its sentences end.

use koine_core::story::*;
use koine_formatter::{Control, SOFT_HYPHEN};

/// The parts as MAC can print them: words, line ends and variables.
pub(in crate::port) fn plain(parts: &[Part]) -> Vec<Part> {
    let mut out: Vec<Part> = Vec::new();
    let is_break = |part: &Part| *part == Part::Control(Control::Line);
    for part in parts {
        let is_begun = out.last().is_some_and(|last| !is_break(last));
        let words = match part {
            Part::Plain(text) => text.replace(SOFT_HYPHEN, ""),
            Part::Number(..) => {
                out.push(part.clone());
                continue;
            }
            Part::Control(control @ (Control::Line | Control::Close | Control::Paragraph)) => {
                if let Some(Part::Plain(last)) = out.last_mut() {
                    last.truncate(last.trim_end().len());
                }
                let count = match control {
                    Control::Line => 1,
                    Control::Paragraph if is_begun => 2,
                    _ => usize::from(is_begun),
                };
                out.extend(std::iter::repeat_n(Part::Control(Control::Line), count));
                continue;
            }
            Part::Control(Control::Bullet) => "- ".into(),
            Part::Control(Control::Bold(_) | Control::Colour(_) | Control::Glue) => continue,
            _ if !is_begun
                || matches!(out.last(), Some(Part::Plain(last)) if last.ends_with(' ')) =>
            {
                continue;
            }
            _ => " ".into(),
        };
        match out.last_mut() {
            Some(Part::Plain(last)) if last.ends_with(' ') => {
                *last += words.strip_prefix(' ').unwrap_or(&words)
            }
            Some(Part::Plain(last)) => *last += &words,
            _ if is_begun => out.push(Part::Plain(words)),
            _ => out.extend(Some(words.trim_start()).filter(|it| !it.is_empty()).map(Part::from)),
        }
    }
    if let Some(Part::Plain(last)) = out.last_mut() {
        last.truncate(last.trim_end().len());
    }
    out.drain(..out.iter().take_while(|it| is_break(it)).count().min(out.len().saturating_sub(1)));
    out.truncate(out.len() - usize::from(out.len() > 1 && out.last().is_some_and(is_break)));
    out
}

/// Cuts a text's parts after each sentence and line.
pub(in crate::port) fn sentences<T: Clone + From<Part>>(
    pieces: &[T],
    part: fn(&T) -> Option<&Part>,
) -> Vec<Vec<T>> {
    let mut all = vec![Vec::new()];
    for piece in pieces {
        let mut add = |piece: T, ends: bool| {
            all.last_mut().into_iter().for_each(|last: &mut Vec<T>| last.push(piece.clone()));
            all.extend(ends.then(Vec::new));
        };
        match part(piece) {
            Some(Part::Plain(text)) => {
                let mut sentence = String::new();
                for word in text.split_inclusive(' ') {
                    sentence += word;
                    let bare = word.trim_end_matches([' ', '"', '“', '”', '«', '»']);
                    if word.ends_with(' ') && bare.ends_with(['.', '!', '?']) {
                        add(Part::Plain(std::mem::take(&mut sentence)).into(), true);
                    }
                }
                add(Part::Plain(sentence).into(), false);
            }
            Some(Part::Control(Control::Line | Control::Close | Control::Paragraph)) => {
                add(piece.clone(), true)
            }
            _ => add(piece.clone(), false),
        }
    }
    all
}
