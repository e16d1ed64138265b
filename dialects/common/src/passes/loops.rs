//! `ForEach` as one `if` for each member.

use std::collections::HashSet;

use koine_core::story::*;

use super::edit::replace_statements;

/// Unrolls the loops that `chosen` picks by their members and body. Each round has its member in
/// the place of the loop's variable.
pub fn unroll(story: &mut Story, chosen: &dyn Fn(Members, &Block) -> bool) {
    let things = Vec::from_iter(story.things.keys().cloned().map(Value::Thing));
    let directions = Vec::from_iter(story.directions.keys().cloned().map(Value::Direction));
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::ForEach(variable, members, condition, body) if chosen(members, &body) => {
            let round = Round::new(&variable, Action::If(condition, body, Vec::new()));
            let members = if members == Members::Things { &things } else { &directions };
            out.extend(members.iter().filter_map(|it| Some(round.of(it)?.at(statement.at))));
            out.push(Statement::set(variable, Expr::NOTHING));
        }
        _ => out.push(statement),
    });
}

/// One round of a loop, for any member.
struct Round<'a> {
    variable: &'a VariableName,
    rule: Statement,
    /// The constants that the variable is compared with. The rule has an index in the place of
    /// each list, so that long lists are not copied.
    lists: Vec<HashSet<Value>>,
}

impl<'a> Round<'a> {
    fn new(variable: &'a VariableName, rule: Action) -> Round<'a> {
        let (mut rule, mut lists) = (Statement::from(rule), Vec::new());
        NodeMut::Statement(&mut rule).rewrite(&mut |node| {
            let constant =
                |it: &Expr| if let Expr::Value(it) = it { Some(it.clone()) } else { None };
            if let NodeMut::Condition(Condition::Is(Expr::Variable(name), values)) = node
                && name == variable
                && let Some(list) = values.iter().map(constant).collect()
            {
                *values = vec![(lists.len() as i32).into()];
                lists.push(list);
            }
        });
        Round { variable, rule, lists }
    }

    /// Whether the member is in the test's list, if it has one.
    fn is_listed(&self, test: &Condition, member: &Value) -> Option<bool> {
        let Condition::Is(Expr::Variable(name), values) = test else { return None };
        let [Expr::Value(Value::Number(index))] = values[..] else { return None };
        (name == self.variable).then(|| self.lists[index as usize].contains(member))
    }

    /// `None` if the loop's condition is a list that lacks the member.
    fn of(&self, member: &Value) -> Option<Action> {
        if let Action::If(condition, ..) = &self.rule.action
            && self.is_listed(condition, member) == Some(false)
        {
            return None;
        }
        let mut rule = self.rule.clone();
        NodeMut::Statement(&mut rule).rewrite(&mut |node| {
            if let NodeMut::Condition(test) = node
                && let Some(holds) = self.is_listed(test, member)
            {
                *test = if holds { Condition::ALWAYS } else { Condition::NEVER };
            }
        });
        let current = Expr::variable(self.variable);
        NodeMut::Statement(&mut rule).rewrite(&mut |node| match node {
            NodeMut::Expr(expr) if *expr == current => *expr = member.clone().into(),
            _ => {}
        });
        if let Action::If(_, body, _) = &mut rule.action {
            body.insert(0, Statement::set(self.variable, member.clone()));
        }
        Some(rule.action)
    }
}
