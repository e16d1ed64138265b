//! `ForEach` as one `if` for each member.

use koine_core::story::*;

use super::edit::replace_below;

/// Unrolls the loops that `chosen` picks by their members and body.
pub fn unroll(story: &mut Story, chosen: &dyn Fn(Members, &Block) -> bool) {
    let members = members(story);
    story.roots_mut(&mut |root| unroll_below(root, &members, chosen));
}

/// The things, and the directions.
pub(super) fn members(story: &Story) -> [Vec<Value>; 2] {
    let things = story.things.keys().cloned().map(Value::Thing).collect();
    [things, story.directions.keys().cloned().map(Value::Direction).collect()]
}

pub(super) fn unroll_below(
    root: NodeMut<'_>,
    [things, directions]: &[Vec<Value>; 2],
    chosen: &dyn Fn(Members, &Block) -> bool,
) {
    replace_below(root, &mut |statement, out| match statement.action {
        Action::ForEach(variable, members, condition, body) if chosen(members, &body) => {
            let current = Expr::variable(&variable);
            for member in if members == Members::Things { things } else { directions } {
                let mut condition = condition.clone();
                NodeMut::Condition(&mut condition).rewrite(&mut |node| match node {
                    NodeMut::Expr(expr) if *expr == current => *expr = member.clone().into(),
                    _ => {}
                });
                let round = [Statement::set(&variable, member.clone())]
                    .into_iter()
                    .chain(body.iter().cloned());
                out.push(Action::If(condition, round.collect(), Vec::new()).at(statement.at));
            }
            out.push(Statement::set(variable, Expr::NOTHING));
        }
        _ => out.push(statement),
    });
}
