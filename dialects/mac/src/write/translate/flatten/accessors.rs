//! One routine for each way of reading or changing the world by a variable.
//!
//! Without subscripts, "the holder of whatever was named" takes a case for each thing. Rules that say
//! so grow in number with the things, so they call an accessor, and only that has the cases.

use std::collections::HashMap;

use koine_common::passes::edit::{Additions, hoist, is_among, kind_of};
use koine_common::passes::{Outside, Survey, survey};
use koine_core::story::*;

use super::is_subscript;

/// So many cases are no longer than a call.
const FEW: usize = 4;

#[derive(Clone)]
struct Accessor {
    routine: RoutineName,
    result: VariableName,
    kind: Kind,
}

struct Accessors<'a> {
    story: &'a Story,
    survey: Survey<'a>,
    additions: Additions,
    /// By a statement that has parameters for its operands.
    routines: HashMap<Statement, Accessor>,
    /// The owners of each attribute, if they are few and never change.
    owners: HashMap<AttributeName, Option<Vec<Value>>>,
    /// The calls for the statement at hand, and where the result of each is.
    made: Vec<(Block, VariableName)>,
}

/// Leaves subscripts with many values only in accessors.
pub fn call_accessors(story: &mut Story, outside: &Outside) {
    let mut has_subscripts = false;
    story.walk(&mut |node, _| has_subscripts |= !open_subscripts(node).is_empty());
    if !has_subscripts {
        return;
    }
    let source = story.clone();
    let mut accessors = Accessors {
        story: &source,
        survey: survey(&source, outside),
        additions: Additions::to(&source),
        routines: HashMap::new(),
        owners: HashMap::new(),
        made: Vec::new(),
    };
    hoist(story, &mut |node, before| accessors.replace(node, before));
    accessors.additions.finish(story);
}

/// The node's subscripts that are not constant.
fn open_subscripts(node: Node<'_>) -> Vec<&Expr> {
    let mut found = Vec::new();
    node.children(&mut |child| match child {
        Node::Expr(it) if !matches!(it, Expr::Value(_)) && is_subscript(node, it) => found.push(it),
        _ => {}
    });
    found
}

impl Accessors<'_> {
    fn is_wide(&self, node: Node<'_>) -> bool {
        // The survey does not know the result of an accessor.
        let counts = open_subscripts(node).into_iter().map(|it| self.survey.count(it));
        counts.product::<Option<usize>>().is_none_or(|cases| cases > FEW)
    }

    fn replace(&mut self, node: NodeMut<'_>, before: &mut Block) {
        if before.is_empty() {
            self.made.clear();
        }
        match node {
            NodeMut::Expr(expr) if self.is_wide(Node::Expr(expr)) => {
                let call = self.pass(NodeMut::Expr(expr));
                *expr = self.read(Statement::set("", expr.clone()), call, before);
            }
            NodeMut::Condition(test) if self.is_wide(Node::Condition(test)) => {
                *test = self.as_list(test).unwrap_or_else(|| {
                    let call = self.pass(NodeMut::Condition(test));
                    self.read(Statement::when(test.clone(), Block::new()), call, before)
                        .is_positive()
                });
            }
            NodeMut::Statement(statement) if self.is_wide(Node::Statement(statement)) => {
                before.extend(self.pass(NodeMut::Statement(statement)));
                let routine = self.routine(statement.action.clone().into()).routine;
                statement.action = Action::Call(routine, Vec::new());
            }
            _ => {}
        }
    }

    /// A test for an attribute, as one for the few that always have it.
    fn as_list(&mut self, test: &Condition) -> Option<Condition> {
        let Condition::Has(owner, attribute) = test else { return None };
        let owners = self.owners.entry(attribute.clone()).or_insert_with(|| {
            let (owners, changing) = self.survey.owners(attribute);
            (owners.len() <= FEW && changing.is_empty()).then_some(owners)
        });
        Some(is_among(owner, owners.clone()?))
    }

    /// Puts parameters in the place of the node's operands, and returns the stores that fill them.
    fn pass(&mut self, node: NodeMut<'_>) -> Block {
        let mut stores = Block::new();
        node.children(&mut |child| {
            let NodeMut::Expr(operand) = child else { return };
            let name = self.additions.temporary("subscript", Kind::Reference, stores.len());
            stores.push(Statement::set(&name, std::mem::replace(operand, Expr::variable(&name))));
        });
        stores
    }

    /// Completes the call, and returns its result.
    fn read(&mut self, access: Statement, mut call: Block, before: &mut Block) -> Expr {
        let Accessor { routine, mut result, kind } = self.routine(access);
        call.push(Statement::call(routine));
        if let Some((_, known)) = self.made.iter().find(|(made, _)| *made == call) {
            return Expr::variable(known);
        }
        if self.made.iter().any(|(_, taken)| *taken == result) {
            // The statement still needs the accessor's earlier result.
            let [kept, own] = [0, self.made.len()]
                .map(|index| self.additions.temporary("other result", kind, index));
            let copy = |to, from| Statement::set(to, Expr::variable(from));
            before.push(copy(&kept, &result));
            before.extend(call.iter().cloned().chain([copy(&own, &result), copy(&result, &kept)]));
            result = own;
        } else {
            before.extend(call.iter().cloned());
        }
        self.made.push((call, result.clone()));
        Expr::Variable(result)
    }

    /// `access` is a store of the expression to read, an `if` with the test to make, or the change.
    fn routine(&mut self, access: Statement) -> Accessor {
        if let Some(known) = self.routines.get(&access) {
            return known.clone();
        }
        let (what, kind) = match &access.action {
            Action::Set(_, expr) => (topic(Node::Expr(expr)), kind_of(expr, self.story)),
            Action::If(test, ..) => (topic(Node::Condition(test)), Kind::Flag),
            _ => (topic(Node::Statement(&access)), Kind::Flag),
        };
        let result = self.additions.scratch(&what, kind);
        let set = |value: Expr| Statement::set(&result, value);
        let (verb, body) = match access.action.clone() {
            Action::Set(_, expr) => ("get", vec![set(expr)]),
            Action::If(test, ..) => {
                ("test", vec![set(0.into()), Statement::when(test, vec![set(1.into())])])
            }
            _ => ("set", vec![self.change(access.clone())]),
        };
        let routine = self.additions.routine(&format!("{verb} {what}"), body);
        self.routines.entry(access).or_insert(Accessor { routine, result, kind }).clone()
    }

    /// The change, for only those whom it can affect. No caller's tests tell that any more.
    fn change(&self, change: Statement) -> Statement {
        let can_change = |cell: Expr| self.survey.count(&cell) != Some(1);
        let things = |cell: fn(Expr) -> Expr| {
            let things = self.story.things.keys().cloned().map(Value::Thing);
            things.filter(|it| can_change(cell(it.clone().into()))).collect()
        };
        let (owner, affected): (_, Vec<Value>) = match &change.action {
            Action::Move(thing, _) => (thing, things(Expr::holder)),
            Action::SetState(thing, _) => (thing, things(Expr::state)),
            Action::SetAttribute(owner, name, _) => (owner, self.survey.owners(name).1),
            _ => return change,
        };
        Statement::when(is_among(owner, affected), vec![change])
    }
}

/// What an accessor is named after.
fn topic(node: Node<'_>) -> String {
    let mut topic = match node {
        Node::Expr(Expr::Property(_, name)) => name.to_string(),
        Node::Expr(Expr::Noun(_)) => "its noun".into(),
        _ => "is place".into(),
    };
    node.own_effects(|effect| match effect.lvalue() {
        Some(Lvalue::Holder(_)) => topic = "its holder".into(),
        Some(Lvalue::State(_)) => topic = "its state".into(),
        Some(Lvalue::Exit(..)) => topic = "its exit".into(),
        Some(Lvalue::Attribute(_, name)) => topic = format!("is {name}"),
        _ => {}
    });
    topic
}
