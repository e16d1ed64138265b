//! Paragraphs as rows of the screen.

use koine_core::Cell;
use koine_formatter::{Composer, Control, Format, Layout, Line, Look, Paragraph};

pub fn wrap(paragraph: &Paragraph, width: usize) -> Vec<Line> {
    let Some((rows, look)) = quotation(paragraph) else { return lines(paragraph, width) };
    let gap = (0..paragraph.gap()).map(|_| Line::default());
    gap.chain(lines(&boxed(&rows, look, width), width)).collect()
}

fn lines(paragraph: &Paragraph, width: usize) -> Vec<Line> {
    Layout { width: Some(width.max(1)), link_numbers: true }.lines(paragraph)
}

/// One paragraph of two, without the gap before the first.
pub fn joined(first: &Paragraph, second: &Paragraph) -> Paragraph {
    let mut composer = Composer::new(&Format::default());
    for run in first.runs().chain(second.runs()) {
        composer.look(run.look());
        composer.text(&run.text);
    }
    composer.finish().pop().unwrap_or_default()
}

/// The paragraph up to its first line of text, and an ellipsis.
pub fn opening(paragraph: &Paragraph, width: usize) -> Vec<Line> {
    let mut lines = wrap(paragraph, width.saturating_sub(2));
    lines.truncate(lines.iter().take_while(|line| line.runs.is_empty()).count() + 1);
    if let Some(run) = lines.last_mut().and_then(|line| line.runs.last_mut()) {
        run.text.to_mut().push_str(" …");
    }
    lines
}

/// The rows of a quotation box and its look, if the paragraph is one: a rectangle in reverse video.
fn quotation(paragraph: &Paragraph) -> Option<(Vec<Vec<Cell>>, Look)> {
    let mut rows = vec![Vec::new()];
    for run in paragraph.runs() {
        for character in run.text.chars() {
            let row = rows.last_mut()?;
            match character {
                '\n' => rows.push(Vec::new()),
                _ if run.reverse && run.fixed => row.push(Cell { character, look: run.look() }),
                ' ' if row.is_empty() => {}
                _ => return None,
            }
        }
    }
    let look = rows.first()?.first()?.look;
    (rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len())).then_some((rows, look))
}

/// The box in the middle of the page. If it is too wide, its text is wrapped within it.
fn boxed(rows: &[Vec<Cell>], look: Look, width: usize) -> Paragraph {
    let own = rows.first().map_or(0, Vec::len);
    let narrowed = |row: &Vec<Cell>| {
        let text = String::from_iter(row.iter().map(|cell| cell.character));
        let inner = width.saturating_sub(2);
        lines(&Paragraph::plain(text.trim()), inner).into_iter().map(move |line| {
            let text = String::from_iter(line.runs.iter().map(|run| &*run.text));
            let padding = " ".repeat(inner.saturating_sub(koine_formatter::width(&text)));
            format!(" {text}{padding} ").chars().map(|character| Cell { character, look }).collect()
        })
    };
    let rows = if own > width { rows.iter().flat_map(narrowed).collect() } else { rows.to_vec() };
    let mut composer = Composer::new(&Format::default());
    for (index, row) in rows.iter().enumerate() {
        composer.look(Look::default());
        if index > 0 {
            composer.control(Control::Line);
        }
        composer.text(&" ".repeat(width.saturating_sub(own) / 2));
        Cell::compose(row, &mut composer);
    }
    composer.finish().pop().unwrap_or_default()
}
