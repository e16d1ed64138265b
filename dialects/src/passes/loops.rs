//! `ForEach` as one `if` for each member.

use koine_core::story::*;

use super::edit::replace_statements;

/// Unrolls the loops that `chosen` picks by their members and body.
pub(crate) fn unroll(story: &mut Story, chosen: &dyn Fn(Members, &Block) -> bool) {
    let things: Vec<Value> = story.things.keys().cloned().map(Value::Thing).collect();
    let directions: Vec<Value> = story.directions.keys().cloned().map(Value::Direction).collect();
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::ForEach(variable, members, condition, body) if chosen(members, &body) => {
            let current = Expr::variable(&variable);
            for member in if members == Members::Things { &things } else { &directions } {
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
