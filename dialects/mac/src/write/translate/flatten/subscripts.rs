//! Constants for the things and places by which the world is indexed.

use koine_common::passes::edit::{Additions, hoist, kind_of};
use koine_common::passes::{Form, MustBeConstant, Outside, simplify, specialise};
use koine_core::story::*;

use super::accessors::call_accessors;

/// Whether this operand of the node picks the place, thing or direction that it is about.
pub fn is_subscript(node: Node<'_>, operand: &Expr) -> bool {
    let Node::Statement(statement) = node else { return Form::of(node) == Some(Form::World) };
    let is = |expr| std::ptr::eq(expr, operand);
    statement.action.does(|effect| match effect.lvalue() {
        Some(Lvalue::Holder(it) | Lvalue::State(it) | Lvalue::Attribute(it, _)) => is(it),
        Some(Lvalue::Exit(place, way)) => is(place) || is(way),
        _ => false,
    })
}

/// Makes the operands that `must` picks constant, by a case for each value that they can have.
///
/// A subscript with many values goes to an accessor, and a nested operand into a variable. Two chains
/// of cases then add up and do not multiply, and no case changes what the later ones test.
pub fn expand(story: &mut Story, outside: &Outside, must: MustBeConstant<'_>) {
    simplify(story, outside);
    call_accessors(story, outside);
    let declarations = story.clone();
    let mut additions = Additions::to(story);
    hoist(story, &mut |node, before| {
        let (seen, action) = match &node {
            NodeMut::Statement(statement) => (Node::Statement(statement), Some(&statement.action)),
            NodeMut::Condition(condition) => (Node::Condition(condition), None),
            NodeMut::Expr(expr) => (Node::Expr(expr), None),
            NodeMut::Part(part) => (Node::Part(part), None),
            NodeMut::Block(_) | NodeMut::Text(_) => return,
        };
        let is_changed = |effect| match (effect, action) {
            (Effect::Reads(Lvalue::Variable(read)), Some(Action::Set(name, _))) => read == name,
            (Effect::Reads(Lvalue::Here), Some(Action::Go(_))) => true,
            _ => false,
        };
        let mut nested = Vec::new();
        seen.children(&mut |child| {
            nested.push(match child {
                Node::Expr(Expr::Value(_) | Expr::Variable(_) | Expr::Here) => false,
                Node::Expr(expr) => must(seen, expr) || child.does(is_changed),
                _ => false,
            })
        });
        let mut nested = nested.into_iter();
        node.children(&mut |child| {
            if let (Some(true), NodeMut::Expr(expr)) = (nested.next(), child) {
                let kind = kind_of(expr, &declarations);
                let name = additions.temporary("the operand", kind, before.len());
                before.push(Statement::set(&name, std::mem::replace(expr, Expr::variable(&name))));
            }
        });
    });
    additions.finish(story);
    specialise(story, outside, must);
}
