//! The trail of visited places, as variables.

use koine_core::story::*;

use super::edit::Additions;

/// Removes `Remember`, `Retrace` and `CanRetrace`.
pub fn lower_trail(story: &mut Story) {
    let mut additions = Additions::to(story);
    let slot = |number| additions.lasting(&format!("trail {number}"), Kind::Place, Value::Nothing);
    let trail: Vec<VariableName> = (1..=std::mem::take(&mut story.trail)).map(slot).collect();
    let copy = |to: &VariableName, from: &VariableName| Statement::set(to, Expr::variable(from));
    let latest = trail.first().map_or(Expr::NOTHING, Expr::variable);

    let mut push: Block = trail.windows(2).rev().map(|pair| copy(&pair[1], &pair[0])).collect();
    push.extend(trail.first().map(|latest| Statement::set(latest, Expr::Here)));
    let mut pop = vec![Action::Go(latest.clone()).into()];
    pop.extend(trail.windows(2).map(|pair| copy(&pair[0], &pair[1])));
    pop.extend(trail.last().map(|oldest| Statement::set(oldest, Expr::NOTHING)));
    let (push, pop) =
        (additions.routine("remember place", push), additions.routine("retrace step", pop));

    let mut is_used = false;
    story.rewrite(&mut |node| {
        match node {
            NodeMut::Statement(Statement { action: action @ Action::Remember, .. }) => {
                *action = Action::Call(push.clone(), Vec::new())
            }
            NodeMut::Statement(Statement { action: action @ Action::Retrace, .. }) => {
                *action = Action::Call(pop.clone(), Vec::new())
            }
            NodeMut::Condition(condition @ Condition::CanRetrace) => {
                *condition = !latest.clone().is(Expr::NOTHING)
            }
            _ => return,
        }
        is_used = true;
    });
    if is_used {
        additions.finish(story);
    }
}
