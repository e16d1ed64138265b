//! MAC has no numbers below 0, so a variable that stops a little below it is kept that much higher.

use std::collections::HashMap;

use koine_common::Loss;
use koine_common::passes::edit::{Additions, COUNTER, replace_statements};
use koine_core::story::*;

use crate::syntax::game::HIGHEST;

/// A variable that goes lower would lose too much at the top.
const LOWEST: i32 = -100;

/// Leaves the story as it is unless every use of those variables can be rewritten.
pub fn raise(story: &mut Story) -> Vec<Loss> {
    let offsets = story.variables.iter().filter_map(|(name, variable)| match variable.kind {
        Kind::Number { min: min @ LOWEST..0, .. } => Some((name.clone(), -min)),
        _ => None,
    });
    let mut raising = Raising { offsets: offsets.collect(), rewritten: 0 };
    if raising.offsets.is_empty() {
        return Vec::new();
    }
    let mut raised = story.clone();
    let mut additions = Additions::to(story);
    raised.rewrite(&mut |node| {
        if let NodeMut::Condition(condition) = node {
            raising.condition(condition);
        }
    });
    replace_statements(&mut raised, &mut |mut statement, out| {
        raising.store(&mut statement.action);
        out.push(raising.print(&statement, &mut additions).unwrap_or(statement));
    });
    if raising.rewritten != raising.uses(story) {
        return Vec::new();
    }
    let mut losses = Vec::new();
    for (name, variable) in &mut raised.variables {
        let (Some(&offset), Some((_, max))) = (raising.offsets.get(name), variable.kind.range())
        else {
            continue;
        };
        variable.kind = Kind::Number { min: 0, max: max.saturating_add(offset).min(HIGHEST) };
        variable.initial = Value::Number(number(&variable.initial).saturating_add(offset));
        if !variable.library {
            let top = HIGHEST - offset;
            let message = format!("`{name}` is kept {offset} higher in MAC, and ends at {top}");
            losses.push(Loss::new(message, variable.at));
        }
    }
    additions.finish(&mut raised);
    *story = raised;
    losses
}

fn number(value: &Value) -> i32 {
    if let Value::Number(number) = value { *number } else { 0 }
}

/// Adds the offset to each of the values, if all are constants.
fn shift(values: &mut [Expr], offset: i32) -> bool {
    values.iter_mut().all(|expr| {
        let Expr::Value(value) = expr else { return false };
        *value = Value::Number(number(value).saturating_add(offset));
        true
    })
}

struct Raising {
    offsets: HashMap<VariableName, i32>,
    /// How many uses of those variables have been dealt with.
    rewritten: usize,
}

impl Raising {
    fn offset(&self, expr: &Expr) -> Option<i32> {
        if let Expr::Variable(name) = expr { self.offsets.get(name).copied() } else { None }
    }

    fn uses(&self, story: &Story) -> usize {
        let parameters = story.routines.values().flat_map(|routine| &routine.parameters);
        let mut count = parameters.filter(|name| self.offsets.contains_key(*name)).count();
        story.walk(&mut |node, _| {
            let name = match node {
                Node::Expr(Expr::Variable(name)) => Some(name),
                Node::Statement(statement) => statement.action.target(),
                _ => None,
            };
            count += usize::from(name.is_some_and(|name| self.offsets.contains_key(name)));
        });
        count
    }

    fn condition(&mut self, condition: &mut Condition) {
        let (subject, others) = match condition {
            Condition::Is(subject, others) => (subject, &mut others[..]),
            Condition::Less(subject, other) | Condition::Greater(subject, other) => {
                (subject, std::slice::from_mut(other))
            }
            _ => return,
        };
        self.rewritten += usize::from(self.offset(subject).is_some_and(|by| shift(others, by)));
    }

    fn store(&mut self, action: &mut Action) {
        let Some(&offset) = action.target().and_then(|name| self.offsets.get(name)) else { return };
        self.rewritten += match action {
            Action::Set(_, other) if self.offset(other) == Some(offset) => 2,
            Action::Set(_, value) => shift(std::slice::from_mut(value), offset).into(),
            Action::Add(_, Expr::Value(_)) | Action::Subtract(_, Expr::Value(_)) => 1,
            _ => 0,
        };
    }

    /// The rules that print the true value, for a statement that prints only such a variable.
    fn print(&mut self, statement: &Statement, additions: &mut Additions) -> Option<Statement> {
        let Action::Print(text, ending) = &statement.action else { return None };
        let [Part::Number(kept, numeral)] = &text.parts[..] else { return None };
        let offset = Expr::from(self.offset(kept)?);
        self.rewritten += 1;
        let shown = additions.temporary("shown number", COUNTER, 0);
        let difference = |sign: &str, from: &Expr, less: &Expr| {
            let mut parts = Text::from(sign).parts;
            parts.push(Part::Number(Expr::variable(&shown), *numeral));
            vec![
                Statement::set(&shown, from.clone()),
                Action::Subtract(shown.clone(), less.clone()).into(),
                Action::Print(Text { at: text.at, parts }, *ending).at(statement.at),
            ]
        };
        let (below, above) = (difference("-", &offset, kept), difference("", kept, &offset));
        Some(Action::If(Condition::Less(kept.clone(), offset), below, above).into())
    }
}
