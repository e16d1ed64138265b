//! Long runs of rules on one variable, in blocks that are skipped as a whole.
//!
//! MAC tries every rule in turn. A loop over the things, each of which is looked up in such a run,
//! would otherwise take too many steps for a turn.

use super::{governed, term, test};
use crate::syntax::game::{Argument, Body, HIGHEST, Link, Rule, Term, USUAL_DEPTH};
use crate::syntax::vocabulary::Keyword;

/// A shorter run is left as it is.
const LONG: usize = 64;

/// The values of a variable for which a rule may apply. 0 is apart, as the step of running rules.
#[derive(Clone, Copy, PartialEq)]
struct Values {
    zero: bool,
    low: i32,
    high: i32,
}

impl Values {
    const ALL: Values = Values { zero: true, low: 1, high: HIGHEST };
    const NONE: Values = Values { zero: false, low: HIGHEST, high: 0 };

    fn between(low: i32, high: i32) -> Values {
        Values { zero: low <= 0 && 0 <= high, low: low.max(1), high }.and(Values::ALL)
    }

    fn and(self, other: Values) -> Values {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        let zero = self.zero && other.zero;
        if low <= high { Values { zero, low, high } } else { Values { zero, ..Values::NONE } }
    }

    fn or(self, other: Values) -> Values {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Values { zero: self.zero || other.zero, low, high }
    }

    fn of_term(term: &Term, variable: Argument) -> Values {
        match (term.keyword, term.negated, term.arguments) {
            (_, _, [subject, _]) if subject != variable => Values::ALL,
            (Keyword::Flag, true, _) => Values::between(0, 0),
            (Keyword::Eq, false, [_, Argument::Number(n)]) => Values::between(n, n),
            (Keyword::Gt, false, [_, Argument::Number(n)]) => Values::between(n + 1, HIGHEST),
            (Keyword::Lt, false, [_, Argument::Number(n)]) => Values::between(0, n - 1),
            _ => Values::ALL,
        }
    }
}

/// The variable that a rule tests first, if that decides anything and no dice are thrown.
fn subject(rule: &Rule) -> Option<(Argument, Values)> {
    let mut terms = rule.tests.iter().flat_map(|line| &line.terms);
    let variable @ Argument::Variable(_) = terms.clone().next()?.arguments[0] else { return None };
    let values = rule.tests.iter().fold(Values::ALL, |above, line| {
        let own = line.terms.iter().map(|term| Values::of_term(term, variable));
        let own = own.fold(Values::ALL, Values::and);
        if line.link == Link::Or { above.or(own) } else { above.and(own) }
    });
    let rolls = terms.any(|term| matches!(term.keyword, Keyword::Random | Keyword::Chance));
    (values != Values::ALL && !rolls).then_some((variable, values))
}

/// Groups the runs that have a level of nesting to spare, and returns how deep the rules then are.
pub fn group(rules: &mut Vec<Rule>, depth: usize) -> usize {
    let mut rest = std::mem::take(rules)
        .into_iter()
        .map(|mut rule| {
            let height = match &mut rule.body {
                Body::Block(_, inner) => 1 + group(inner, depth + 1),
                Body::Line(_) => 0,
            };
            (subject(&rule).filter(|_| depth + height < USUAL_DEPTH), height, rule)
        })
        .peekable();
    let mut deepest = 0;
    while let Some((first, mut height, rule)) = rest.next() {
        let Some((variable, values)) = first else {
            deepest = deepest.max(height);
            rules.push(rule);
            continue;
        };
        let mut run = vec![(values, rule)];
        while let Some((Some((_, values)), own, rule)) =
            rest.next_if(|(next, ..)| next.is_some_and(|(it, _)| it == variable))
        {
            height = height.max(own);
            run.push((values, rule));
        }
        deepest = deepest.max(height + usize::from(run.len() >= LONG));
        if run.len() < LONG {
            rules.extend(run.into_iter().map(|(_, rule)| rule));
            continue;
        }
        let (length, mut run) = (run.len().isqrt(), run.into_iter().peekable());
        while run.peek().is_some() {
            let (values, block): (Vec<_>, _) = run.by_ref().take(length).unzip();
            rules.push(guarded(variable, values.into_iter().fold(Values::NONE, Values::or), block));
        }
    }
    deepest
}

fn guarded(variable: Argument, Values { zero, low, high }: Values, block: Vec<Rule>) -> Rule {
    let bound = |keyword, number| term(keyword, variable, Argument::Number(number));
    let mut within = vec![bound(Keyword::Gt, low - 1)];
    within.extend((high < HIGHEST).then(|| bound(Keyword::Lt, high + 1)));
    let is_zero = Term { negated: true, ..term(Keyword::Flag, variable, Argument::MISSING) };
    let lines = [test(Link::If, within)].into_iter();
    governed(lines.chain(zero.then(|| test(Link::Or, vec![is_zero]))).collect(), block)
}
