//! Prints in a row as one.

use koine_core::story::*;
use koine_formatter::Control;

use super::is_plain;
use crate::passes::edit::{replace_statements, target};

/// Joins each plain print that does not end its line with the next one, also across stores to
/// variables that it does not show. Known numbers become words. The first position is kept.
pub(crate) fn join_prints(story: &mut Story) {
    /// How many stores a print is moved past.
    const MOST_PASSED: usize = 16;
    replace_statements(story, &mut |mut statement, out| {
        if let Action::Print(text, _) = &mut statement.action {
            let mut parts = Vec::new();
            let is_store = |earlier: &&Statement| {
                matches!(earlier.action, Action::Set(..) | Action::Add(..) | Action::Subtract(..))
            };
            let stores = out.iter().rev().take(MOST_PASSED).take_while(is_store).count();
            let (earlier, stores) = out.split_at(out.len() - stores);
            let is_stored = |node: Node<'_>| matches!(node, Node::Expr(Expr::Variable(name)) if stores.iter().any(|store| target(&store.action) == Some(name)));
            if let Some(Statement { action: Action::Print(before, ending), .. }) = earlier.last()
                && *ending != Ending::Line
                && before.parts.iter().chain(&text.parts).all(is_plain)
                && !Node::Text(before).any(&is_stored)
                && let Statement { action: Action::Print(before, ending), at } =
                    out.remove(earlier.len() - 1)
            {
                (parts, text.at, statement.at) =
                    (before.parts, before.at.or(text.at), at.or(statement.at));
                parts.extend((ending == Ending::Space).then_some(Part::Control(Control::Space)));
            }
            std::mem::take(&mut text.parts).into_iter().for_each(|part| append(&mut parts, part));
            text.parts = parts;
        }
        out.push(statement);
    });
}

/// Adds a part, joined with plain text before it.
pub(super) fn append(parts: &mut Vec<Part>, part: Part) {
    match (parts.last_mut(), part) {
        (_, Part::Number(Expr::Value(Value::Number(number)), numeral)) => {
            append(parts, Part::Plain(numeral.spell(number)))
        }
        (_, Part::Plain(text)) if text.is_empty() => {}
        (Some(Part::Plain(before)), Part::Plain(text)) => before.push_str(&text),
        (_, part) => parts.push(part),
    }
}
