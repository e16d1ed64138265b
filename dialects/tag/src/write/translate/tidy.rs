//! Rewrites that change nothing but how the result reads.

use std::collections::HashMap;

use koine_common::passes::edit::{counts, replace_statements};
use koine_common::passes::lower_hooks;
use koine_core::Story;
use koine_core::story::*;

use super::operands::needs_die;
use crate::syntax::shapes::{self, Case};

/// A routine's last tests of one value, which each return, are a `Jenach`.
pub(super) fn returns_to_cases(story: &mut Story) {
    for routine in story.routines.values_mut() {
        let body = &mut routine.body;
        let Some(last) = body.iter().rposition(|x| returning_case(x).is_some()) else { continue };
        let subject = returning_case(&body[last]).cloned();
        let first = body[..last].iter().rposition(|x| returning_case(x) != subject.as_ref());
        let otherwise = body.split_off(last + 1);
        let cases = body.drain(first.map_or(0, |first| first + 1)..).filter_map(|statement| {
            let Action::If(Condition::Is(_, values), mut body, _) = statement.action else {
                return None;
            };
            body.pop_if(|last| last.action == Action::Return);
            Some(Case { at: statement.at, values, body })
        });
        let cases = cases.collect();
        body.extend(shapes::choice(&subject.unwrap_or(Expr::NOTHING), cases, otherwise));
    }
}

/// What the statement tests, if it then leaves the routine.
fn returning_case(statement: &Statement) -> Option<&Expr> {
    let Action::If(Condition::Is(subject, _), then, otherwise) = &statement.action else {
        return None;
    };
    (then.last()?.action.jumps() && otherwise.is_empty()).then_some(subject)
}

/// A description that is one text stands where it is printed, not in an action of its own.
pub(super) fn hooks_to_actions(story: &mut Story) {
    let known = story.routines.len();
    lower_hooks(story);
    drop_impossible_cases(story);
    let is_short =
        |body: &Block| matches!(&body[..], [Statement { action: Action::Print(..), .. }]);
    let added = story.routines.iter().skip(known).filter(|(_, x)| is_short(&x.body));
    let short: HashMap<_, _> = added.map(|(name, x)| (name.clone(), x.body.clone())).collect();
    replace_statements(story, &mut |statement, out| match &statement.action {
        Action::Call(name, _) if let Some(body) = short.get(name) => out.extend(body.clone()),
        _ => out.push(statement),
    });
}

/// Rooms and objects may share a hook, but TAG refuses to compare the one with the other.
fn drop_impossible_cases(story: &mut Story) {
    let variables = story.variables.clone();
    story.rewrite(&mut |node| {
        let NodeMut::Condition(Condition::Is(subject, values)) = node else { return };
        let kind = match subject {
            Expr::Here => Some(Kind::Place),
            Expr::Variable(name) => variables.get(name).map(|variable| variable.kind),
            _ => None,
        };
        values.retain(|value| match (kind, value) {
            (Some(Kind::Place | Kind::Thing), Expr::Value(Value::Nothing | Value::Number(0))) => {
                true
            }
            (Some(Kind::Place), Expr::Value(value)) => matches!(value, Value::Place(_)),
            (Some(Kind::Thing), Expr::Value(value)) => matches!(value, Value::Thing(_)),
            _ => true,
        });
    });
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::If(Condition::Is(_, values), _, otherwise) if values.is_empty() => {
            out.extend(otherwise)
        }
        _ => out.push(statement),
    });
}

/// Nests each test that needs statements of its own within those before it, so that the
/// statements run only when they matter.
pub(super) fn nest_costly_tests(story: &mut Story) {
    const DEEPEST: usize = 4;
    let is_costly = |term: &Condition| needs_die(term) || counts(term);
    story.rewrite(&mut |node| {
        let NodeMut::Statement(Statement { action, at }) = node else { return };
        let (terms, body) = match action {
            Action::If(Condition::All(terms), body, otherwise) if otherwise.is_empty() => {
                (terms, body)
            }
            Action::ForEach(_, _, Condition::All(terms), body) => (terms, body),
            _ => return,
        };
        for _ in 0..DEEPEST {
            let Some(costly) = terms.iter().rposition(is_costly).filter(|&at| at > 0) else {
                break;
            };
            let inner = Condition::All(terms.split_off(costly));
            *body = vec![Action::If(inner, std::mem::take(body), Vec::new()).at(*at)];
        }
    });
}

pub(super) fn rules(story: &mut Story) {
    let variables = story.variables.clone();
    let is_unsigned = |name: &VariableName| {
        variables.get(name).and_then(|x| x.kind.range()).is_some_and(|(min, _)| min >= 0)
    };
    let nowhere = |holder: &mut Expr| {
        if *holder == Expr::from(0) {
            *holder = Expr::NOTHING;
        }
    };
    story.rewrite(&mut |node| match node {
        NodeMut::Expr(expr) if *expr == Expr::NOTHING => *expr = 0.into(),
        NodeMut::Statement(Statement { action: Action::Move(_, holder), .. }) => nowhere(holder),
        NodeMut::Condition(Condition::Is(Expr::Holder(_), holders)) => {
            holders.iter_mut().for_each(nowhere)
        }
        NodeMut::Condition(condition) => {
            *condition = match std::mem::replace(condition, Condition::ALWAYS) {
                Condition::Greater(Expr::Variable(name), Expr::Value(Value::Number(0)))
                    if is_unsigned(&name) =>
                {
                    !Expr::Variable(name).is(0)
                }
                Condition::All(terms) => {
                    alone(terms.into_iter().fold(Condition::ALWAYS, Condition::and))
                }
                Condition::Any(terms) => {
                    alone(terms.into_iter().fold(Condition::NEVER, Condition::or))
                }
                Condition::Not(inner) => !*inner,
                other => other,
            }
        }
        _ => {}
    });
    replace_statements(story, &mut |statement, out| match statement.action {
        _ if out.last().is_some_and(|last| last.action == Action::Stop) => {}
        Action::If(condition, then, _) if condition == Condition::ALWAYS => out.extend(then),
        Action::Print(text, Ending::None) if text.parts.is_empty() => {}
        _ => out.push(statement),
    });
}

fn alone(condition: Condition) -> Condition {
    match condition {
        Condition::All(mut terms) | Condition::Any(mut terms) if terms.len() == 1 => {
            terms.remove(0)
        }
        other => other,
    }
}
