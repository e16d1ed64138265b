//! `else` as a second `if`.

use koine_common::passes::edit::{Additions, guard, replace_statements, rolls};
use koine_common::passes::negate;
use koine_core::story::*;

/// Leaves every `If` with an empty second block.
pub fn remove_else(story: &mut Story) {
    let mut additions = Additions::to(story);
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::If(condition, mut then, otherwise) if !otherwise.is_empty() => {
            let rest = if then.last().is_some_and(|last| last.action.jumps()) {
                otherwise
            } else if is_single(&condition)
                && !Node::Block(&then).does(|effect| may_change(effect, &condition))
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

fn may_change(effect: Effect<'_>, condition: &Condition) -> bool {
    match effect {
        Effect::Writes(variable @ Lvalue::Variable(_), _) => {
            Node::Condition(condition).does(|it| it == Effect::Reads(variable))
        }
        Effect::Reads(_) | Effect::Scans(_) | Effect::Rolls => false,
        Effect::Prints | Effect::Controls => false,
        Effect::Writes(..) | Effect::Asks | Effect::Includes | Effect::Calls(_) => true,
        Effect::Dispatches(..) | Effect::Jumps(_) | Effect::Unknown => true,
    }
}
