//! What a book is called, if its first page is a title page. Any other begins with its own heading.

use koine_common::as_title;
use koine_core::Story;
use koine_core::story::{Action, Expr, Part, Statement, Value};
use koine_formatter::Control;

use crate::library::PAGE;

/// Words in the label of a title page.
const LABELS: [&str; 2] = ["COVER", "TITLE"];
/// The viewer's own first page, which its author heads with the book's title after this mark.
const FRONT_PAGE: (&str, char) = ("@HLP_START", '■');
/// The viewer was made for the manuals of games, and such a book goes by its game's name.
const MANUAL: [&str; 2] = [" MANUAL", " マニュアル"];

pub fn of(story: &Story) -> Option<String> {
    let label = story.start.as_ref()?.as_str();
    let page = |label: &str| story.places.get(label)?.hooks.get(PAGE);
    let mut body = page(label)?;
    // A page may have two labels.
    if let [Statement { action: Action::Run(Expr::Value(Value::Place(next)), _), .. }] = &body[..] {
        body = page(next.as_str())?;
    }
    let heading = heading(body)?;
    let marked = heading.trim_start().strip_prefix(FRONT_PAGE.1);
    match label.split(['@', '_']).any(|word| LABELS.contains(&word)) {
        true => as_title(marked.unwrap_or(&heading)),
        false => {
            let heading = marked.filter(|_| label.starts_with(FRONT_PAGE.0))?.trim_end();
            as_title(MANUAL.iter().find_map(|word| heading.strip_suffix(word)).unwrap_or(heading))
        }
    }
}

/// The first line, if it is always the same and an empty one follows it.
fn heading(page: &[Statement]) -> Option<String> {
    let mut text = String::new();
    for statement in page {
        let parts = match &statement.action {
            Action::Print(text, _) => &text.parts,
            Action::Set(..) => continue,
            _ => break,
        };
        for part in parts {
            match part {
                Part::Plain(words) => text.push_str(words),
                Part::Control(Control::Line) => text.push('\n'),
                _ => {}
            }
        }
    }
    Some(text.trim_start().split_once("\n\n")?.0.into())
}
