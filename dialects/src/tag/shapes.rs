//! The statements that are more than one primitive.

use koine_core::story::*;

use super::text::IN_LIST;

/// One line of a `Jenach`, with the statements after it.
pub(super) struct Case {
    pub at: Span,
    pub values: Vec<Expr>,
    pub body: Block,
}

/// `Jenach`: a chain of tests. A long one is split in halves, so that it nests only a little.
pub(super) fn choice(subject: &Expr, mut cases: Vec<Case>, otherwise: Block) -> Block {
    const LONGEST_CHAIN: usize = 8;
    let test = |at, values, then, otherwise| {
        vec![Action::If(Condition::Is(subject.clone(), values), then, otherwise).at(at)]
    };
    if cases.len() <= LONGEST_CHAIN {
        return cases.into_iter().rfold(otherwise, |rest, x| test(x.at, x.values, x.body, rest));
    }
    let later = cases.split_off(cases.len() / 2);
    let values = cases.iter().flat_map(|case| case.values.clone()).collect();
    let at = cases[0].at;
    test(at, values, choice(subject, cases, Vec::new()), choice(subject, later, otherwise))
}

/// `Bed`: unless the condition holds, the excuse runs and the command stops.
pub(super) fn requirement(condition: Condition, mut excuse: Block, at: Span) -> Action {
    excuse.push(Action::Stop.at(at));
    Action::If(Condition::Not(Box::new(condition)), excuse, Vec::new())
}

/// `ObjListe`: marks the things for which the condition holds, and only those.
pub(super) fn listing(variable: VariableName, condition: Condition) -> Action {
    let member = Expr::Variable(variable.clone());
    let mark = |on| vec![Action::SetAttribute(member.clone(), IN_LIST.into(), on).into()];
    let body = vec![Action::If(condition, mark(true), mark(false)).into()];
    Action::ForEach(variable, Members::Things, Condition::ALWAYS, body)
}
