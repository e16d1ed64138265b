//! Desugaring of the statements that the story model lacks, and its inverse for the writer.

use koine_core::story::*;

use super::built_in::IN_LIST;

const LONGEST_CHAIN: usize = 8;

/// One line of a `Jenach`, with the statements after it.
pub struct Case {
    pub at: Span,
    pub values: Vec<Expr>,
    pub body: Block,
}

/// `Jenach`, a switch, as an `else if` chain. A long one is split in halves to bound its nesting.
pub fn choice(subject: &Expr, mut cases: Vec<Case>, otherwise: Block) -> Block {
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

/// `Bed`, a guard: unless the condition holds, the excuse runs and the command stops.
pub fn requirement(condition: Condition, mut excuse: Block, at: Span) -> Action {
    excuse.push(Action::Stop.at(at));
    Action::If(Condition::Not(Box::new(condition)), excuse, Vec::new())
}

/// `ObjListe`: marks the things for which the condition holds, and only those.
pub fn listing(variable: VariableName, condition: Condition) -> Action {
    let member = Expr::Variable(variable.clone());
    let mark = |on| vec![Action::SetAttribute(member.clone(), IN_LIST.into(), on).into()];
    let body = vec![Action::If(condition, mark(true), mark(false)).into()];
    Action::ForEach(variable, Members::Things, Condition::ALWAYS, body)
}

/// The condition of an action that [`listing`] made.
pub fn listed(action: &Action) -> Option<&Condition> {
    let Action::ForEach(variable, _, _, body) = action else { return None };
    let Action::If(condition, ..) = &body.first()?.action else { return None };
    (listing(variable.clone(), condition.clone()) == *action).then_some(condition)
}

/// A statement that [`choice`] could have made, taken apart.
pub struct Choice<'a> {
    pub subject: &'a Expr,
    pub cases: Vec<(Span, &'a [Expr], &'a [Statement])>,
    pub otherwise: &'a [Statement],
}

impl<'a> Choice<'a> {
    pub fn of(statement: &'a Statement) -> Option<Choice<'a>> {
        let Action::If(Condition::Is(subject, _), ..) = &statement.action else { return None };
        Some(Choice::split(subject, std::slice::from_ref(statement)))
    }

    fn split(subject: &'a Expr, block: &'a [Statement]) -> Choice<'a> {
        let mut chain = Choice { subject, cases: Vec::new(), otherwise: block };
        while let [Statement { action: Action::If(Condition::Is(tested, values), then, rest), at }] =
            chain.otherwise
            && tested == subject
            && !values.is_empty()
            && chain.cases.len() < LONGEST_CHAIN
        {
            if chain.cases.is_empty()
                && let Some(halves) = Choice::join(subject, values, then, rest)
            {
                return halves;
            }
            chain.cases.push((*at, values, then));
            chain.otherwise = rest;
        }
        chain
    }

    /// If this `if` picks between the halves of a long choice, the whole choice.
    fn join(subject: &'a Expr, values: &[Expr], then: &'a Block, rest: &'a Block) -> Option<Self> {
        let first = Choice::split(subject, then);
        let tested = first.cases.iter().flat_map(|(_, values, _)| *values);
        if first.cases.len() < LONGEST_CHAIN / 2
            || !first.otherwise.is_empty()
            || !tested.eq(values)
        {
            return None;
        }
        let later = Choice::split(subject, rest);
        let count = first.cases.len() + later.cases.len();
        let is_halved = count > LONGEST_CHAIN && first.cases.len() == count / 2;
        is_halved.then(|| Choice { cases: [first.cases, later.cases].concat(), ..later })
    }
}
