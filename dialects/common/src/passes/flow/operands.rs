//! The positions in which a target may need a constant.

use koine_core::story::*;

use super::facts::Facts;
use super::statements::Walker;
use super::values::Values;
use crate::passes::edit::{Additions, hoist, kind_of};

/// Where an expression stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The thing in `Holder`.
    Held,
    /// The thing in `State` or `SetState`.
    Stated,
    /// The owner in `Has` or `SetAttribute`.
    Attributed,
    /// The operand of `Noun`, `Property`, `HasHook` or `IsPlace`, whose answers never change.
    Fixed,
    /// The place or direction in `Exit` or `SetExit`.
    Exit,
    /// The thing in `Visible` or `Reachable`, or the holder in `Count`.
    Scoped,
    /// A thing in `Move` or `Swap`.
    Moved,
    /// The new holder in `Move`.
    NewHolder,
    /// The new state in `SetState`.
    NewState,
    /// The new target in `SetExit`.
    NewExit,
    /// The place in `Go`.
    Destination,
    /// The owner in `Run`.
    Run,
    /// The value in `Set`.
    Stored,
    /// On the right of an `Is` whose left is a variable. That is then a variable too.
    ComparedWithVariable,
    /// On the right of an `Is` whose left is a `Holder`.
    ComparedWithHolder,
    /// On the right of any other `Is`.
    Compared,
    /// In a part of a text.
    Printed,
}

/// Says whether an expression that is not constant must be split into its values.
pub type MustBeConstant<'a> = &'a dyn Fn(Slot, &Expr) -> bool;

/// The slot of a node's `index`th expression. Numbers and the left of `Is` have none.
fn slot(node: Node<'_>, index: usize) -> Option<Slot> {
    let slots: &[Slot] = match node {
        Node::Expr(Expr::Holder(_)) => &[Slot::Held],
        Node::Expr(Expr::State(_)) => &[Slot::Stated],
        Node::Expr(Expr::Exit(..)) => &[Slot::Exit; 2],
        Node::Condition(Condition::Has(..)) => &[Slot::Attributed],
        Node::Expr(Expr::Noun(_) | Expr::Property(..))
        | Node::Condition(Condition::HasHook(..) | Condition::IsPlace(_)) => &[Slot::Fixed],
        Node::Expr(Expr::Count(_))
        | Node::Condition(Condition::Visible(_) | Condition::Reachable(_)) => &[Slot::Scoped],
        Node::Condition(Condition::Is(left, _)) if index > 0 => {
            return Some(match left {
                Expr::Variable(_) => Slot::ComparedWithVariable,
                Expr::Holder(_) => Slot::ComparedWithHolder,
                _ => Slot::Compared,
            });
        }
        Node::Part(Part::Number(..)) => &[],
        Node::Part(_) => return Some(Slot::Printed),
        Node::Statement(statement) => match statement.action {
            Action::Set(..) => &[Slot::Stored],
            Action::Go(_) => &[Slot::Destination],
            Action::Move(..) => &[Slot::Moved, Slot::NewHolder],
            Action::Swap(..) => &[Slot::Moved; 2],
            Action::SetState(..) => &[Slot::Stated, Slot::NewState],
            Action::SetAttribute(..) => &[Slot::Attributed],
            Action::SetExit(..) => &[Slot::Exit, Slot::Exit, Slot::NewExit],
            Action::Run(..) => &[Slot::Run],
            _ => &[],
        },
        _ => &[],
    };
    slots.get(index).copied()
}

/// A node's own expressions, each with its slot if it must be constant and is not.
fn operands<'a>(node: Node<'a>, must: MustBeConstant<'_>) -> Vec<(&'a Expr, Option<Slot>)> {
    let mut found = Vec::new();
    node.children(&mut |child| {
        if let Node::Expr(expr) = child {
            let slot = slot(node, found.len());
            found.push((
                expr,
                slot.filter(|&slot| !matches!(expr, Expr::Value(_)) && must(slot, expr)),
            ));
        }
    });
    found
}

pub(super) fn substitute(node: NodeMut<'_>, old: &Expr, new: &Expr) {
    if let NodeMut::Expr(expr) = node
        && expr == old
    {
        *expr = new.clone();
    }
}

impl Walker<'_> {
    /// The innermost operand that must be constant, with its values.
    pub fn operand_to_split(&self, node: Node<'_>, facts: &Facts) -> Option<(Expr, Values)> {
        let must = self.must_be_constant?;
        let mut found = None;
        node.children(&mut |child| {
            if found.is_none() && !matches!(child, Node::Block(_)) {
                found = self.operand_to_split(child, facts);
            }
        });
        found.or_else(|| {
            let wanted = operands(node, must).into_iter().filter(|(_, slot)| slot.is_some());
            let mut valued =
                wanted.map(|(expr, _)| (expr.clone(), self.survey.values(expr, facts)));
            valued.find(|(_, values)| !values.any_number)
        })
    }
}

/// Puts nested operands into variables first. Two chains of cases then add up and do not
/// multiply, and no case changes what the later ones test.
pub(super) fn name_operands(story: &mut Story, must: MustBeConstant<'_>) {
    let declarations = Story::clone(story);
    let mut additions = Additions::to(story);
    hoist(story, &mut |node, before| {
        let seen = match &node {
            NodeMut::Statement(statement) => Node::Statement(statement),
            NodeMut::Condition(condition) => Node::Condition(condition),
            NodeMut::Expr(expr) => Node::Expr(expr),
            NodeMut::Part(part) => Node::Part(part),
            NodeMut::Block(_) | NodeMut::Text(_) => return,
        };
        let changed = match seen {
            Node::Statement(Statement { action: Action::Set(name, _), .. }) => {
                Some(Expr::variable(name))
            }
            Node::Statement(Statement { action: Action::Go(_), .. }) => Some(Expr::Here),
            _ => None,
        };
        let reads_changed =
            |node: Node<'_>| matches!(node, Node::Expr(expr) if Some(expr) == changed.as_ref());
        let is_nested = |(expr, slot): (&Expr, Option<Slot>)| match expr {
            Expr::Value(_) | Expr::Variable(_) | Expr::Here => false,
            _ => {
                slot.is_some_and(|slot| slot != Slot::Stored)
                    || Node::Expr(expr).any(&reads_changed)
            }
        };
        let nested: Vec<bool> = operands(seen, must).into_iter().map(is_nested).collect();
        let mut nested = nested.into_iter();
        node.children(&mut |child| {
            if let NodeMut::Expr(expr) = child
                && nested.next() == Some(true)
            {
                let name =
                    additions.temporary("the operand", kind_of(expr, &declarations), before.len());
                before.push(Statement::set(&name, std::mem::replace(expr, Expr::variable(&name))));
            }
        });
    });
    additions.finish(story);
}
