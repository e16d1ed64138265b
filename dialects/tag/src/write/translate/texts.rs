//! Line ends. TAG has no command that ends a line only if it has text, but a paragraph with no
//! gap does just that.

use std::collections::HashSet;

use koine_core::Story;
use koine_core::story::*;
use koine_formatter::Control;

use crate::library::PARAGRAPH;

const LINE: Part = Part::Control(Control::Line);

pub(super) fn lower(story: &mut Story) {
    drop_unused_replies(story);
    let format = &mut story.presentation.format;
    let (gap, collapses) = (usize::from(format.blank_lines), format.collapse_empty_lines);
    (format.blank_lines, format.indent) = (0, 0);
    story.rewrite(&mut |node| match node {
        NodeMut::Text(text) => {
            for part in std::mem::take(&mut text.parts) {
                match part {
                    Part::Control(Control::Close) => text.parts.push(PARAGRAPH),
                    PARAGRAPH => {
                        text.parts.extend(std::iter::repeat_n(LINE, gap).chain([PARAGRAPH]))
                    }
                    LINE if collapses && text.parts.ends_with(&[LINE, LINE]) => {}
                    part => text.parts.push(part),
                }
            }
        }
        NodeMut::Statement(Statement {
            action: Action::Print(text, ending @ Ending::Line),
            ..
        }) => {
            *ending = if text.parts.is_empty() { Ending::None } else { Ending::Space };
            text.parts.push(PARAGRAPH);
        }
        _ => {}
    });
}

fn drop_unused_replies(story: &mut Story) {
    let mut used: HashSet<_> = story.variables.values().map(|x| x.initial.clone()).collect();
    story.walk(&mut |node, _| match node {
        Node::Part(Part::Include(name) | Part::Footnote(name))
        | Node::Expr(Expr::Value(Value::Text(name))) => {
            used.insert(Value::Text(name.clone()));
        }
        _ => {}
    });
    story
        .texts
        .retain(|name, passage| !passage.library || used.contains(&Value::Text(name.clone())));
}
