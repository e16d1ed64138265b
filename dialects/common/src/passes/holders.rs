//! Counting and swapping, said with the holders of things.

use koine_core::story::*;

use super::edit::{Additions, COUNTER, counts, hoist, replace_statements};

/// Removes `Count`, with a loop over the things.
pub fn lower_counts(story: &mut Story) {
    count_last(story);
    let mut additions = Additions::to(story);
    let mut counters = std::collections::HashMap::new();
    hoist(story, &mut |node, before| {
        let NodeMut::Expr(expr) = node else { return };
        let Expr::Count(holder) = expr else { return };
        let (routine, count) = counters.entry(holder.clone()).or_insert_with(|| {
            let thing = additions.temporary("counted thing", Kind::Thing, 0);
            let count = additions.scratch("things held", COUNTER);
            let held = Expr::variable(&thing).holder().is(Expr::clone(holder));
            let add = vec![Action::Add(count.clone(), 1.into()).into()];
            let each = Action::ForEach(thing, Members::Things, held, add);
            (additions.routine("count things", vec![Statement::set(&count, 0), each.into()]), count)
        });
        before.push(Statement::call(&*routine));
        *expr = Expr::variable(&*count);
    });
    additions.finish(story);
}

/// Moves a count behind the tests that come before it, so that it is made only when they pass.
fn count_last(story: &mut Story) {
    story.rewrite(&mut |node| {
        let NodeMut::Statement(statement) = node else { return };
        let (terms, body) = match &mut statement.action {
            Action::If(Condition::All(terms), then, otherwise) if otherwise.is_empty() => {
                (terms, then)
            }
            Action::ForEach(_, _, Condition::All(terms), body) => (terms, body),
            _ => return,
        };
        if let Some(first @ 1..) = terms.iter().position(counts) {
            let rest = Condition::All(terms.split_off(first));
            *body = vec![Action::If(rest, std::mem::take(body), Block::new()).at(statement.at)];
        }
    });
}

/// Removes `Swap`, with two moves.
pub fn lower_swaps(story: &mut Story) {
    let mut additions = Additions::to(story);
    let things: Vec<Expr> =
        story.things.keys().map(|name| Value::Thing(name.clone()).into()).collect();
    replace_statements(story, &mut |statement, out| {
        let Action::Swap(a, b) = statement.action else { return out.push(statement) };
        let is_thing = |expr: &Expr| match expr {
            Expr::Value(Value::Thing(_)) => Condition::ALWAYS,
            _ => Condition::Is(expr.clone(), things.clone()),
        };
        let both = is_thing(&a).and(is_thing(&b));
        let kept = additions.temporary("swapped holder", Kind::Reference, 0);
        let moves = vec![
            Statement::set(&kept, a.clone().holder()),
            Action::Move(a, b.clone().holder()).at(statement.at),
            Action::Move(b, Expr::variable(kept)).at(statement.at),
        ];
        if both == Condition::ALWAYS {
            out.extend(moves)
        } else {
            out.push(Statement::when(both, moves))
        }
    });
    additions.finish(story);
}
