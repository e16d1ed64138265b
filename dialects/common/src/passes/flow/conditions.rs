//! Folding conditions, and narrowing the facts on each branch.

use indexmap::IndexMap;
use koine_core::story::*;

use super::facts::{Facts, Flow};
use super::operands::substitute;
use super::statements::Interpreter;
use super::values::Code;
use crate::passes::edit::rolls;

/// A folded condition, and the facts if it holds and if it does not.
pub(super) struct Outcome {
    pub condition: Condition,
    pub yes: Flow,
    pub no: Flow,
}

impl Outcome {
    fn negated(self) -> Outcome {
        Outcome { condition: negate(self.condition), yes: self.no, no: self.yes }
    }
}

/// The opposite condition, with `Not` only on single tests.
pub fn negate(condition: Condition) -> Condition {
    match condition {
        Condition::All(terms) => Condition::Any(terms.into_iter().map(negate).collect()),
        Condition::Any(terms) => Condition::All(terms.into_iter().map(negate).collect()),
        other => !other,
    }
}

fn unwrapped(mut condition: Condition) -> Condition {
    match &mut condition {
        Condition::All(terms) | Condition::Any(terms) if terms.len() == 1 => terms.swap_remove(0),
        _ => condition,
    }
}

impl Interpreter<'_> {
    pub fn condition(&self, condition: &Condition, facts: &Facts) -> Outcome {
        match condition {
            Condition::All(terms) => self.all(terms, facts, |outcome| outcome),
            Condition::Any(terms) => self.all(terms, facts, Outcome::negated).negated(),
            Condition::Not(term) => self.condition(term, facts).negated(),
            _ => self.test(condition.clone(), facts),
        }
    }

    fn all(&self, terms: &[Condition], facts: &Facts, sense: fn(Outcome) -> Outcome) -> Outcome {
        let mut all = Outcome { condition: Condition::ALWAYS, yes: Some(facts.clone()), no: None };
        for term in terms {
            let Some(facts) = &all.yes else { break };
            let Outcome { condition, yes, no } = sense(self.condition(term, facts));
            all = Outcome {
                condition: all.condition.and(condition),
                yes,
                no: self.survey.join(all.no, no),
            };
        }
        if all.yes.is_none() && !rolls(&all.condition) {
            all.condition = Condition::NEVER;
        }
        Outcome { condition: unwrapped(all.condition), ..all }
    }

    /// Replaces what can have only one value by that value.
    pub fn fold(&self, node: NodeMut<'_>, facts: &Facts) {
        if let NodeMut::Expr(expr) = node
            && !matches!(expr, Expr::Value(_))
            && let Some(code) = self.survey.values(expr, facts).only()
        {
            *expr = self.constant(code, expr);
        }
    }

    /// A value that `expr` has, with 0 spelt as suits it.
    pub fn constant(&self, code: Code, expr: &Expr) -> Expr {
        let variable = match expr {
            Expr::Variable(name) => self.survey.story.variables.get(name),
            _ => None,
        };
        match code {
            Code::NOTHING if variable.is_some_and(|variable| variable.kind.range().is_some()) => {
                0.into()
            }
            _ => self.survey.world.catalogue.value(code).into(),
        }
    }

    fn test(&self, mut test: Condition, facts: &Facts) -> Outcome {
        NodeMut::Condition(&mut test).rewrite(&mut |node| self.fold(node, facts));
        if let Condition::Is(left, others) = &mut test {
            if let [right] = &mut others[..]
                && rank(right) > rank(left)
            {
                std::mem::swap(left, right);
            }
            let values = self.survey.values(left, facts);
            others.retain(|other| values.meets(&self.survey.values(other, facts)));
        }
        match self.answers(&test, facts) {
            (false, _) => {
                Outcome { condition: Condition::NEVER, yes: None, no: Some(facts.clone()) }
            }
            (_, false) => {
                Outcome { condition: Condition::ALWAYS, yes: Some(facts.clone()), no: None }
            }
            _ => {
                let (yes, no) = self.narrow(&test, facts);
                Outcome { condition: self.by_cases(test, facts), yes, no }
            }
        }
    }

    /// The test, for each value of an operand that must be constant.
    fn by_cases(&self, test: Condition, facts: &Facts) -> Condition {
        let Some((operand, values)) = self.operand_to_split(Node::Condition(&test), facts) else {
            return test;
        };
        let mut cases: IndexMap<Condition, Vec<Code>> = IndexMap::new();
        for code in values.codes() {
            let (mut case, constant) = (test.clone(), self.constant(code, &operand));
            NodeMut::Condition(&mut case)
                .rewrite(&mut |node| substitute(node, &operand, &constant));
            cases.entry(self.test(case, facts).condition).or_default().push(code);
        }
        cases.shift_remove(&Condition::NEVER);
        let terms = cases
            .into_iter()
            .map(|(case, codes)| unwrapped(self.is_among(&operand, &codes, facts).and(case)));
        unwrapped(terms.fold(Condition::NEVER, Condition::or))
    }

    /// The shortest test that the operand has one of these values, which are in order.
    pub fn is_among(&self, operand: &Expr, codes: &[Code], facts: &Facts) -> Condition {
        let values = self.survey.values(operand, facts);
        let is = |codes: &mut dyn Iterator<Item = Code>| {
            let test = Condition::Is(
                operand.clone(),
                codes.map(|code| self.constant(code, operand)).collect(),
            );
            self.by_cases(test, facts)
        };
        match codes.len() {
            count if count == values.len() => Condition::ALWAYS,
            count if count * 2 <= values.len() => is(&mut codes.iter().copied()),
            _ => negate(is(&mut values.codes().filter(|code| codes.binary_search(code).is_err()))),
        }
    }
}

/// Of two things compared, the one with the higher rank goes on the left.
fn rank(expr: &Expr) -> u8 {
    match expr {
        Expr::Value(_) => 0,
        Expr::Variable(_) => 1,
        Expr::Here => 2,
        _ => 3,
    }
}
