//! Counts of things, of which MAC knows only `full`.

use koine_common::build::carried;
use koine_common::passes::edit::COUNTER;
use koine_core::story::*;

use super::Constants;
use super::facts::Facts;

/// MAC's `full`.
pub(in crate::port) fn hands_are_full() -> Condition {
    Condition::Greater(carried(), Value::Carried.into())
}

impl Constants<'_> {
    /// The statement after rules that count for it, if it needs any. MAC only knows `full`.
    pub(super) fn counted(&mut self, statement: &Statement) -> Option<Block> {
        let mut counts = false;
        Node::Statement(statement).children(&mut |child| {
            counts |= !matches!(child, Node::Block(_))
                && child.any(&|it| matches!(it, Node::Expr(Expr::Count(_))));
        });
        let (mut before, mut statement) = (Block::new(), counts.then(|| statement.clone())?);
        let limit = self.draft.capacity.clone().filter(|it| matches!(it, Expr::Value(_)));
        let is_limit = |this: &Self, most: &Expr, more: i32| match (
            &limit,
            this.value(most, &Facts::default()),
        ) {
            (Some(Expr::Value(Value::Number(limit))), Ok(Value::Number(most))) => {
                most.saturating_add(more) == *limit
            }
            _ => false,
        };
        let full = hands_are_full();
        let mut changed = false;
        NodeMut::Statement(&mut statement).children(&mut |child| {
            if matches!(child, NodeMut::Block(_)) {
                return;
            }
            child.rewrite(&mut |node| {
                let NodeMut::Condition(test) = node else { return };
                let new = match &*test {
                    _ if *test == full => return,
                    Condition::Greater(count, most)
                        if *count == carried() && is_limit(self, most, 1) =>
                    {
                        full.clone()
                    }
                    Condition::Less(count, most)
                        if *count == carried() && is_limit(self, most, 0) =>
                    {
                        !full.clone()
                    }
                    _ => return,
                };
                (*test, changed) = (new, true);
            });
        });
        count_operands(&mut statement, &full, &mut |holder| {
            let count = self.found.variable(format!("count {}", before.len() / 2 + 1), COUNTER);
            let member = VariableName::from("counted thing");
            let is_held = Expr::variable(&member).holder().is(holder);
            let add = vec![Action::Add(count.clone(), 1.into()).into()];
            before.extend([
                Statement::set(&count, 0),
                Action::ForEach(member, Members::Things, is_held, add).into(),
            ]);
            count
        });
        if let Action::While(_, body) = &mut statement.action {
            body.extend(before.iter().cloned());
        }
        (changed || !before.is_empty()).then(|| [before, vec![statement]].concat())
    }
}

/// Replaces each count among the statement's own operands by the variable that `count` gives for it.
fn count_operands(
    statement: &mut Statement,
    kept: &Condition,
    count: &mut dyn FnMut(Expr) -> VariableName,
) {
    fn visit(node: NodeMut<'_>, kept: &Condition, count: &mut dyn FnMut(Expr) -> VariableName) {
        match node {
            NodeMut::Block(_) => {}
            NodeMut::Condition(test) if test == kept => {}
            NodeMut::Expr(expr @ Expr::Count(_)) => {
                if let Expr::Count(holder) = std::mem::replace(expr, Expr::NOTHING) {
                    *expr = Expr::Variable(count(*holder));
                }
            }
            other => other.children(&mut |child| visit(child, kept, count)),
        }
    }
    visit(NodeMut::Statement(statement), kept, count);
}
