//! The author's loops over things, as counting loops.

use koine_common::passes::edit::{Additions, COUNTER, replace_statements};
use koine_core::story::*;

/// Turns those loops into `While`. A story has more of them as it gets more things, so unrolling is
/// left to the library's few. They share one routine that finds a thing by its number.
pub fn count_through_things(story: &mut Story) {
    let things = Vec::from_iter(story.things.keys().cloned().map(Value::Thing));
    let mut additions = Additions::to(story);
    let mut table = None;
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::ForEach(variable, Members::Things, condition, body)
            if statement.at.is_authors() =>
        {
            let (routine, wanted, found) = &*table.get_or_insert_with(|| {
                let wanted = additions.scratch("thing number", COUNTER);
                let found = additions.scratch("numbered thing", Kind::Thing);
                let case = |(number, thing): (i32, &Value)| {
                    let store = vec![Statement::set(&found, thing.clone())];
                    Statement::when(Expr::variable(&wanted).is(number), store)
                };
                let cases = (1..).zip(&things).map(case).collect();
                (additions.routine("find thing", cases), wanted, found)
            });
            let count = additions.scratch(&format!("rounds of {variable}"), COUNTER);
            let round = vec![
                Action::Add(count.clone(), 1.into()).into(),
                Statement::set(wanted, Expr::variable(&count)),
                Statement::call(routine),
                Statement::set(&variable, Expr::variable(found)),
                Action::If(condition, body, Block::new()).at(statement.at),
            ];
            let has_more = Condition::Less(Expr::variable(&count), (things.len() as i32).into());
            out.extend([
                Statement::set(count, 0),
                Action::While(has_more, round).at(statement.at),
                Statement::set(variable, Expr::NOTHING),
            ]);
        }
        _ => out.push(statement),
    });
    additions.finish(story);
}
