//! Finding the operands for which a target needs a constant.

use koine_core::story::*;

use super::facts::Facts;
use super::statements::Interpreter;
use super::values::Values;

/// Says of a node and one of its operands whether that must be split into its values.
pub type MustBeConstant<'a> = &'a dyn Fn(Node<'_>, &Expr) -> bool;

pub(super) fn substitute(node: NodeMut<'_>, old: &Expr, new: &Expr) {
    if let NodeMut::Expr(expr) = node
        && expr == old
    {
        *expr = new.clone();
    }
}

impl Interpreter<'_> {
    /// The innermost operand that must be constant, with its values.
    pub fn operand_to_split(&self, node: Node<'_>, facts: &Facts) -> Option<(Expr, Values)> {
        let must = self.must_be_constant?;
        let mut found = None;
        node.children(&mut |child| {
            if found.is_none() && !matches!(child, Node::Block(_)) {
                found = self.operand_to_split(child, facts);
            }
        });
        node.children(&mut |child| {
            if let (Node::Expr(expr), None) = (child, &found)
                && !matches!(expr, Expr::Value(_))
                && must(node, expr)
            {
                let values = self.survey.values(expr, facts);
                found = (!values.any_number).then(|| (expr.clone(), values));
            }
        });
        found
    }
}
