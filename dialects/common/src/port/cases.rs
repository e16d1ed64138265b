//! Rules sorted by verb, as TAG's `VorAusf` and Inform's `before` have them.

use koine_core::story::*;

use super::logic::{conjuncts, fold, truth};
use super::standard::{VERB, is_variable};

/// The rules for some verbs.
pub struct VerbCase {
    /// Where the first of them stands.
    pub at: Span,
    /// No other case has one of these.
    pub verbs: Vec<Expr>,
    /// They run in order.
    pub rules: Block,
}

/// The rules that run for every command, and the cases that follow them.
pub fn by_verb(block: &[Statement]) -> (Block, Vec<VerbCase>) {
    let mut cases: Vec<VerbCase> = Vec::new();
    let mut general = block.len();
    while let Some(own) = general.checked_sub(1).and_then(|last| cases_of(&block[last])) {
        let clashes = |new: &VerbCase, old: &VerbCase| {
            new.verbs != old.verbs && new.verbs.iter().any(|verb| old.verbs.contains(verb))
        };
        let changes_verb = Node::Statement(&block[general - 1]).does(
            |effect| matches!(effect, Effect::Writes(Lvalue::Variable(name), _) if name.as_str() == VERB),
        );
        let clashing = own.iter().enumerate().any(|(index, new)| {
            cases.iter().any(|old| clashes(new, old))
                || own[..index].iter().any(|old| new.verbs.iter().any(|it| old.verbs.contains(it)))
        });
        if clashing || changes_verb && !cases.is_empty() {
            break;
        }
        for mut case in own.into_iter().rev() {
            if let Some(same) = cases.iter().position(|old| old.verbs == case.verbs) {
                case.rules.extend(cases.remove(same).rules);
            }
            cases.insert(0, case);
        }
        general -= 1;
    }
    (block[..general].to_vec(), cases)
}

/// The cases of a rule that asks for the verb, or of a chain of such rules.
fn cases_of(rule: &Statement) -> Option<Vec<VerbCase>> {
    let Action::If(condition, then, otherwise) = &rule.action else { return None };
    let mut others = conjuncts(condition).to_vec();
    let is_of_verb = |term: &Condition| match term {
        Condition::Is(subject, values) => {
            is_variable(subject, VERB)
                && values.iter().all(|it| matches!(it, Expr::Value(Value::Verb(_))))
        }
        _ => false,
    };
    let Condition::Is(_, verbs) = others.remove(others.iter().position(is_of_verb)?) else {
        return None;
    };
    let rest = fold(Condition::All(others));
    let later = match &otherwise[..] {
        [] => Vec::new(),
        [next] if truth(&rest).is_some() => cases_of(next)?,
        _ => return None,
    };
    let rules = match truth(&rest) {
        Some(_) => then.clone(),
        None => vec![Action::If(rest, then.clone(), Block::new()).at(rule.at)],
    };
    Some([VerbCase { at: rule.at, verbs, rules }].into_iter().chain(later).collect())
}
