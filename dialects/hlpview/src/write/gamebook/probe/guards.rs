//! What a rule's conditions say about the commands that get past them.

use koine_core::story::*;

/// How narrowly the author's rules have picked the command.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Specificity {
    Any,
    Verb,
    /// By one of its objects, or by where it leads.
    Words,
}

/// Whether the node reads a part of the command.
pub fn reads_command(story: &Story, node: Node<'_>) -> bool {
    node.any(&|node| matches!(node, Node::Expr(expr) if is_field(story, expr)))
}

pub fn tests_command(story: &Story, condition: &Condition) -> bool {
    reads_command(story, Node::Condition(condition))
}

fn is_field(story: &Story, expr: &Expr) -> bool {
    matches!(expr, Expr::Variable(name) if story.variables.get(name).is_some_and(|it| it.field.is_some()))
}

pub fn specificity(story: &Story, condition: &Condition) -> Specificity {
    match condition {
        Condition::All(terms) => terms.iter().map(|term| specificity(story, term)).max(),
        Condition::Any(terms) => terms.iter().map(|term| specificity(story, term)).min(),
        Condition::Is(subject @ Expr::Variable(name), values)
            if is_field(story, subject) && values.iter().all(|it| matches!(it, Expr::Value(_))) =>
        {
            Some(if story.field(Field::Verb) == Some(name) {
                Specificity::Verb
            } else {
                Specificity::Words
            })
        }
        _ => None,
    }
    .unwrap_or(Specificity::Any)
}

/// Whether it asks about anything but the command and its objects.
pub fn tests_world(story: &Story, condition: &Condition) -> bool {
    match condition {
        Condition::All(terms) | Condition::Any(terms) => {
            terms.iter().any(|term| tests_world(story, term))
        }
        Condition::Not(inner) => tests_world(story, inner),
        single => !tests_command(story, single),
    }
}

pub fn leaves(statement: &Statement) -> bool {
    matches!(statement.action, Action::Stop | Action::Return | Action::Step(Verdict::Acted, _))
}

/// What is left of a block without its words, if all that it does is to refuse.
pub fn silent_refusal(block: &[Statement]) -> Option<Statement> {
    let prints = |statement: &Statement| matches!(statement.action, Action::Print(..));
    match block {
        [print, leave @ Statement { action: Action::Stop | Action::Return, .. }] => {
            prints(print).then(|| leave.clone())
        }
        [Statement { at, action: Action::Step(Verdict::Acted, body) }] => {
            body.iter().all(prints).then(|| Action::Step(Verdict::Acted, Block::new()).at(*at))
        }
        _ => None,
    }
}
