//! Conditions as lines that fold from the top, or else as rules that work out a flag.

use koine_core::story::*;

use super::statements::{push, when};
use super::{Emitter, governed, numbered, term, test};
use crate::syntax::game::{Argument, HIGHEST, Link, Rule, Term, Test, USUAL_TERMS};
use crate::syntax::vocabulary::Keyword;

/// A condition with `not` only on its terms.
#[derive(Clone)]
enum Formula {
    Term(Term),
    /// A term that needs these operations first.
    Prepared(Vec<Term>, Term),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Formula {
    fn constant(holds: bool) -> Formula {
        if holds { Formula::All(Vec::new()) } else { Formula::Any(Vec::new()) }
    }

    /// Joins lists of the same kind, and leaves out a list of one.
    fn list(is_all: bool, formulas: impl IntoIterator<Item = Formula>) -> Formula {
        let mut joined = Vec::new();
        for formula in formulas {
            match (formula, is_all) {
                (Formula::All(inner), true) | (Formula::Any(inner), false) => joined.extend(inner),
                (other, _) => joined.push(other),
            }
        }
        match joined.len() {
            1 => joined.swap_remove(0),
            _ if is_all => Formula::All(joined),
            _ => Formula::Any(joined),
        }
    }

    fn rolls(&self) -> bool {
        match self {
            Formula::Term(term) => matches!(term.keyword, Keyword::Random | Keyword::Chance),
            Formula::Prepared(..) => true,
            Formula::All(inner) | Formula::Any(inner) => inner.iter().any(Formula::rolls),
        }
    }

    fn term(&self) -> Option<Term> {
        if let Formula::Term(term) = self { Some(*term) } else { None }
    }

    /// The variable and the number, if it tests that they are equal.
    fn equality(&self) -> Option<(Argument, i32)> {
        let Term { keyword, negated, arguments: [variable, number], .. } = self.term()?;
        let Argument::Number(number @ 1..HIGHEST) = number else { return None };
        (keyword == Keyword::Eq && !negated).then_some((variable, number))
    }

    /// Its terms, if they fit on one line.
    fn line(&self) -> Option<Vec<Term>> {
        match self {
            Formula::All(inner) if (1..=USUAL_TERMS).contains(&inner.len()) => {
                inner.iter().map(Formula::term).collect()
            }
            other => other.term().map(|term| vec![term]),
        }
    }

    /// Lines can say it if each list has at most one part that is no line, and that can come first.
    fn lines(&self) -> Option<Vec<Test>> {
        if let Some(terms) = self.line() {
            return Some(vec![test(Link::If, terms)]);
        }
        let (Formula::All(inner) | Formula::Any(inner)) = self else { return None };
        let is_all = matches!(self, Formula::All(_));
        let first = inner.iter().position(|formula| formula.line().is_none()).unwrap_or(0);
        if first > 0 && self.rolls() {
            return None;
        }
        let mut lines = inner.get(first)?.lines()?;
        let others = inner.iter().enumerate().filter(|(index, _)| *index != first);
        let others: Vec<Vec<Term>> =
            others.map(|(_, formula)| formula.line()).collect::<Option<_>>()?;
        match is_all {
            true => lines.extend(
                others.concat().chunks(USUAL_TERMS).map(|terms| test(Link::And, terms.to_vec())),
            ),
            false => lines.extend(others.into_iter().map(|terms| test(Link::Or, terms))),
        }
        Some(lines)
    }

    /// Rules that set the flag to 1 if it holds. The flag is 0 before them.
    fn raise(&self, flag: Argument, out: &mut Vec<Rule>) {
        let set = |value| term(Keyword::Set, flag, Argument::Number(value));
        let is_up = term(Keyword::Flag, flag, Argument::MISSING);
        match (self.lines(), self) {
            (Some(lines), _) => out.push(Rule { tests: lines, ..when(is_up, set(1)) }),
            (_, Formula::Term(term)) => out.push(when(*term, set(1))),
            (_, Formula::Prepared(operations, term)) => {
                operations.iter().for_each(|&operation| push(out, operation));
                out.push(when(*term, set(1)));
            }
            (_, Formula::Any(inner)) => {
                for formula in inner {
                    let mut rules = Vec::new();
                    formula.raise(flag, &mut rules);
                    match formula.rolls() {
                        false if formula.lines().is_some() => out.extend(rules),
                        _ => out.push(governed(
                            vec![test(Link::If, vec![Term { negated: true, ..is_up }])],
                            rules,
                        )),
                    }
                }
            }
            (_, Formula::All(inner)) => {
                let Some((first, rest)) = inner.split_first() else { return push(out, set(1)) };
                first.raise(flag, out);
                for formula in rest {
                    let mut rules = Vec::new();
                    push(&mut rules, set(0));
                    formula.raise(flag, &mut rules);
                    out.push(governed(vec![test(Link::If, vec![is_up])], rules));
                }
            }
        }
    }
}

impl<'a> Emitter<'a> {
    /// The rules that must come first, and the lines of conditions; none if it never holds.
    pub(super) fn tests(
        &mut self,
        condition: &'a Condition,
        link: Link,
    ) -> (Vec<Rule>, Option<Vec<Test>>) {
        let formula = self.formula(condition, false);
        let mut before = Vec::new();
        let mut lines = match &formula {
            Formula::Any(inner) if inner.is_empty() => return (before, None),
            Formula::All(inner) if inner.is_empty() && link == Link::If => Vec::new(),
            _ => formula.lines().unwrap_or_else(|| {
                let flag = self.variables.temporary("holds", 0);
                push(&mut before, term(Keyword::Set, flag, Argument::MISSING));
                formula.raise(flag, &mut before);
                vec![test(link, vec![term(Keyword::Flag, flag, Argument::MISSING)])]
            }),
        };
        lines.iter_mut().take(1).for_each(|first| first.link = link);
        (before, Some(lines))
    }

    fn formula(&mut self, condition: &'a Condition, negated: bool) -> Formula {
        let formula = match condition {
            Condition::Not(inner) => return self.formula(inner, !negated),
            Condition::All(terms) | Condition::Any(terms) => {
                let is_all = matches!(condition, Condition::All(_)) != negated;
                return Formula::list(is_all, terms.iter().map(|term| self.formula(term, negated)));
            }
            Condition::Is(left, values) => {
                let terms = Vec::from_iter(values.iter().map(|value| self.equals(left, value)));
                let runs = terms.chunk_by(|a, b| {
                    let (a, b) = (a.equality(), b.equality());
                    a.is_some_and(|(variable, number)| b == Some((variable, number + 1)))
                });
                return Formula::list(negated, runs.map(|run| among(run, negated)));
            }
            Condition::Less(a, b) => compare(Keyword::Lt, self.operand(a), self.operand(b)),
            Condition::Greater(a, b) => compare(Keyword::Gt, self.operand(a), self.operand(b)),
            Condition::Chance(times, of) => match (self.operand(times), self.operand(of)) {
                (times, Argument::Number(100)) => {
                    Formula::Term(term(Keyword::Chance, times, Argument::MISSING))
                }
                (Argument::Number(1), of) => {
                    Formula::Term(term(Keyword::Random, of, Argument::MISSING))
                }
                (times, of) => {
                    let die = self.variables.temporary("die", 0);
                    Formula::Prepared(
                        vec![term(Keyword::Roll, die, of)],
                        Term { negated: true, ..term(Keyword::Gt, die, times) },
                    )
                }
            },
            other => {
                self.unsayable(other, Span::default());
                Formula::constant(false)
            }
        };
        sense(formula, negated)
    }

    fn equals(&mut self, left: &'a Expr, right: &'a Expr) -> Formula {
        let field = if let Expr::Variable(name) = left {
            self.story.variables.get(name).and_then(|variable| variable.field)
        } else {
            None
        };
        let (Some(field), Expr::Value(value)) = (field, right) else {
            return compare(Keyword::Eq, self.operand(left), self.operand(right));
        };
        let keyword = match field {
            Field::Verb => Keyword::Verb,
            Field::First => Keyword::Noun,
            Field::Second => Keyword::Noun2,
            _ => Keyword::Noun3,
        };
        let is_of_kind = matches!(value, Value::Verb(_)) == (field == Field::Verb);
        match self.typed.get(value).filter(|_| is_of_kind) {
            Some(&number) => Formula::Term(numbered(keyword, number)),
            None if self.numbering.number(value) == 0 => Formula::Term(numbered(keyword, 0)),
            None => Formula::constant(false),
        }
    }
}

/// One of these tests for consecutive numbers holds, or with `negated` none.
fn among(run: &[Formula], negated: bool) -> Formula {
    // A negated range takes two lines, and negated terms share one.
    let shortest = if negated { 2 * USUAL_TERMS } else { 3 };
    match run.first().and_then(Formula::equality) {
        Some((variable, low)) if run.len() >= shortest => {
            let bounds = [(Keyword::Gt, low - 1), (Keyword::Lt, low + run.len() as i32)];
            let bound =
                |(keyword, n)| sense(compare(keyword, variable, Argument::Number(n)), negated);
            Formula::list(!negated, bounds.map(bound))
        }
        _ => Formula::list(negated, run.iter().map(|test| sense(test.clone(), negated))),
    }
}

/// A single test, or its opposite.
fn sense(formula: Formula, negated: bool) -> Formula {
    let flip = |term: Term| Term { negated: term.negated != negated, ..term };
    match formula {
        Formula::Term(term) => Formula::Term(flip(term)),
        Formula::Prepared(operations, term) => Formula::Prepared(operations, flip(term)),
        constant => Formula::constant(matches!(constant, Formula::All(_)) != negated),
    }
}

/// MAC wants the variable on the left.
fn compare(keyword: Keyword, a: Argument, b: Argument) -> Formula {
    let is_up = term(Keyword::Flag, a, Argument::MISSING);
    match (keyword, a, b) {
        (Keyword::Lt, Argument::Number(a), Argument::Number(b)) => Formula::constant(a < b),
        (Keyword::Gt, Argument::Number(a), Argument::Number(b)) => Formula::constant(a > b),
        (_, Argument::Number(a), Argument::Number(b)) => Formula::constant(a == b),
        (Keyword::Lt, Argument::Number(_), _) => compare(Keyword::Gt, b, a),
        (Keyword::Gt, Argument::Number(_), _) => compare(Keyword::Lt, b, a),
        (_, Argument::Number(_), _) => compare(keyword, b, a),
        (Keyword::Gt, _, Argument::MISSING) => Formula::Term(is_up),
        (Keyword::Eq, _, Argument::MISSING) => Formula::Term(Term { negated: true, ..is_up }),
        _ => Formula::Term(term(keyword, a, b)),
    }
}
