//! Conditions and blocks in their shortest form.

use indexmap::IndexSet;
use koine_core::story::*;

/// The condition that always or never holds.
pub fn constant(holds: bool) -> Condition {
    if holds { Condition::ALWAYS } else { Condition::NEVER }
}

/// What the condition says, if it says the same every time.
pub fn truth(condition: &Condition) -> Option<bool> {
    match condition {
        Condition::All(terms) if terms.is_empty() => Some(true),
        Condition::Any(terms) if terms.is_empty() => Some(false),
        _ => None,
    }
}

/// Whether two constants are the same. Nothing is the number 0.
pub fn same(one: &Value, other: &Value) -> bool {
    let is_zero = |value: &Value| matches!(value, Value::Nothing | Value::Number(0));
    one == other || is_zero(one) && is_zero(other)
}

/// Joins nested lists, leaves out what is decided, and makes one test of several of one value.
pub fn fold(condition: Condition) -> Condition {
    match condition {
        Condition::All(terms) => list(true, terms),
        Condition::Any(terms) => list(false, terms),
        Condition::Not(inner) => {
            let inner = fold(*inner);
            truth(&inner).map_or_else(|| !inner, |holds| constant(!holds))
        }
        Condition::Is(_, values) if values.is_empty() => Condition::NEVER,
        Condition::Is(Expr::Value(value), others)
            if others.iter().all(|other| matches!(other, Expr::Value(_))) =>
        {
            constant(others.iter().any(|it| matches!(it, Expr::Value(it) if same(it, &value))))
        }
        other => other,
    }
}

fn list(is_all: bool, terms: Vec<Condition>) -> Condition {
    /// A term is compared with only so many before it, so that a long list takes linear time.
    const NEARBY: usize = 4;
    let mut kept: Vec<Condition> = Vec::new();
    for term in terms.into_iter().map(fold) {
        let terms = match (term, is_all) {
            (Condition::All(inner), true) | (Condition::Any(inner), false) => inner,
            (term, _) if truth(&term).is_some() => return term,
            (term, _) => vec![term],
        };
        for term in terms {
            let is_repeated = kept.iter().rev().take(NEARBY).any(|earlier| *earlier == term)
                && !Node::Condition(&term).does(|effect| effect == Effect::Rolls);
            if !is_repeated && !kept.last_mut().is_some_and(|last| absorbs(last, &term, is_all)) {
                kept.push(term);
            }
        }
    }
    match kept.len() {
        1 => kept.swap_remove(0),
        _ if is_all => Condition::All(kept),
        _ => Condition::Any(kept),
    }
}

/// Adds the values of `next` to `last`, if the two are alternatives or exclusions of one subject.
fn absorbs(last: &mut Condition, next: &Condition, is_all: bool) -> bool {
    let (last, next) = match (last, next, is_all) {
        (Condition::Not(last), Condition::Not(next), true) => (&mut **last, &**next),
        (last, next, false) => (last, next),
        _ => return false,
    };
    match (last, next) {
        (Condition::Is(subject, values), Condition::Is(other, more)) if subject == other => {
            let all = IndexSet::<Expr>::from_iter(values.drain(..).chain(more.iter().cloned()));
            values.extend(all);
            true
        }
        _ => false,
    }
}

/// The terms that must all hold.
pub fn conjuncts(condition: &Condition) -> &[Condition] {
    match condition {
        Condition::All(terms) => terms,
        other => std::slice::from_ref(other),
    }
}

/// Whether every way through the block leaves it by a stop, a return or the story's end.
pub fn always_stops(block: &[Statement]) -> bool {
    block.last().is_some_and(|last| match &last.action {
        Action::Stop | Action::End(_) | Action::Return => true,
        Action::If(_, then, otherwise) => always_stops(then) && always_stops(otherwise),
        _ => false,
    })
}

/// [Folds](fold) every condition, and removes the rules that cannot run or do nothing.
pub fn tidy(story: &mut Story) {
    story.roots_mut(&mut tidy_below);
}

/// The same, within one node.
pub fn tidy_below(root: NodeMut<'_>) {
    root.rewrite(&mut |node| {
        let NodeMut::Block(block) = node else { return };
        for statement in std::mem::take(block) {
            push_tidy(statement, block);
            if always_stops(block) {
                break;
            }
        }
    });
}

fn push_tidy(Statement { at, action }: Statement, out: &mut Block) {
    let action = match action {
        Action::If(condition, then, otherwise) => {
            let condition = fold(condition);
            match truth(&condition) {
                Some(holds) => return out.extend(if holds { then } else { otherwise }),
                None if then.is_empty() && otherwise.is_empty() => return,
                None if then.is_empty() => Action::If(!condition, otherwise, then),
                None => Action::If(condition, then, otherwise),
            }
        }
        Action::While(condition, body) => Action::While(fold(condition), body),
        Action::ForEach(variable, members, condition, body) => {
            Action::ForEach(variable, members, fold(condition), body)
        }
        other => other,
    };
    out.push(action.at(at));
}

/// Rewrites a rule for where the subject is known to be one of these values.
pub fn assume(rule: &mut Statement, subject: &Expr, known: &[Expr]) {
    let Action::If(condition, then, otherwise) = &mut rule.action else { return };
    NodeMut::Condition(condition).rewrite(&mut |node| {
        if let NodeMut::Condition(test) = node
            && let Condition::Is(tested, values) = test
            && tested == subject
            && values.iter().all(|value| matches!(value, Expr::Value(_)))
        {
            values.retain(|value| known.contains(value));
            if known.iter().all(|value| values.contains(value)) {
                *test = Condition::ALWAYS;
            }
        }
    });
    // A rule that runs and goes on may have changed the subject.
    for block in [then, otherwise] {
        for inner in block {
            assume(inner, subject, known);
            let changes = |effect: Effect<'_>| match (effect, subject) {
                (Effect::Writes(Lvalue::Here, _), Expr::Here) => true,
                (Effect::Writes(Lvalue::Variable(name), _), Expr::Variable(own)) => name == own,
                _ => false,
            };
            if Node::Statement(inner).does(changes) && !is_final(inner) {
                break;
            }
        }
    }
}

/// Whether the statement is a rule that either does nothing or stops.
pub fn is_final(statement: &Statement) -> bool {
    match &statement.action {
        Action::If(_, then, otherwise) => {
            [then, otherwise].iter().all(|it| always_stops(it) || it.iter().all(is_final))
        }
        _ => false,
    }
}

/// Replaces each condition for which `new` has another.
pub fn replace_conditions(story: &mut Story, new: &mut dyn FnMut(&Condition) -> Option<Condition>) {
    story.rewrite(&mut |node| {
        if let NodeMut::Condition(condition) = node
            && let Some(other) = new(condition)
        {
            *condition = other;
        }
    });
}
