//! `else` as a second `if`.

use koine_core::story::*;

use super::edit::{Additions, does, guard, replace_statements, rolls};
use super::flow::negate;

/// Leaves every `If` with an empty second block.
pub fn remove_else(story: &mut Story) {
    let mut additions = Additions::to(story);
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::If(condition, mut then, otherwise) if !otherwise.is_empty() => {
            let leaves = matches!(
                then.last().map(|last| &last.action),
                Some(Action::Stop | Action::Return | Action::End(_))
            );
            let rest = if leaves {
                otherwise
            } else if is_single(&condition)
                && !does(Node::Block(&then), &|action| may_change(action, &condition))
            {
                vec![guard(negate(condition.clone()), otherwise)]
            } else {
                // Set last, so that one variable serves however the `if`s are nested.
                let taken = additions.temporary("branch taken", Kind::Flag, 0);
                out.push(Statement::set(&taken, 0));
                then.push(Statement::set(&taken, 1));
                vec![guard(Expr::variable(taken).is(0), otherwise)]
            };
            out.push(Action::If(condition, then, Vec::new()).at(statement.at));
            out.extend(rest);
        }
        _ => out.push(statement),
    });
    additions.finish(story);
}

/// Whether the condition is as cheap to test again as a variable.
fn is_single(condition: &Condition) -> bool {
    !rolls(condition) && !matches!(condition, Condition::All(_) | Condition::Any(_))
}

fn may_change(action: &Action, condition: &Condition) -> bool {
    match action {
        Action::If(..) | Action::While(..) | Action::Pause(_) => false,
        Action::Print(text, _) => !text.parts.iter().all(super::text::is_plain),
        Action::Set(name, _) | Action::Add(name, _) | Action::Subtract(name, _) => {
            Node::Condition(condition)
                .any(&|node| matches!(node, Node::Expr(Expr::Variable(read)) if read == name))
        }
        _ => true,
    }
}
