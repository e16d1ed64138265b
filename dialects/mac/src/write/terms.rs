//! Building rules from terms: lines of operations, and conditions as lines that fold from the top.

use koine_core::story::{Grouping, Span};

use crate::syntax::game::{Argument, Body, HIGHEST, Link, Rule, Term, Test, USUAL_TERMS};
use crate::syntax::vocabulary::Keyword;

pub fn term(keyword: Keyword, first: Argument, second: Argument) -> Term {
    Term { arguments: [first, second], ..Term::bare(keyword) }
}

pub fn numbered(keyword: Keyword, number: i32) -> Term {
    term(keyword, Argument::Number(number), Argument::MISSING)
}

pub fn test(link: Link, terms: Vec<Term>) -> Test {
    Test { at: Span::default(), link, terms }
}

/// A rule of the tests and these rules, in a block only if they are more than one line.
pub fn governed(tests: Vec<Test>, mut rules: Vec<Rule>) -> Rule {
    let is_line = rules.len() == 1;
    match rules.pop_if(|only| is_line && only.tests.is_empty()) {
        Some(only) => Rule { tests, ..only },
        None => Rule { tests, at: Span::default(), body: Body::Block(Grouping::All, rules) },
    }
}

/// Adds an operation, on the last line if that has no condition and has room.
pub fn push(rules: &mut Vec<Rule>, operation: Term) {
    match rules.last_mut() {
        Some(Rule { tests, body: Body::Line(terms), .. })
            if tests.is_empty() && terms.len() < USUAL_TERMS =>
        {
            terms.push(operation)
        }
        _ => rules.push(Rule {
            tests: Vec::new(),
            at: Span::default(),
            body: Body::Line(vec![operation]),
        }),
    }
}

/// One operation under one condition.
pub fn when(condition: Term, operation: Term) -> Rule {
    Rule {
        tests: vec![test(Link::If, vec![condition])],
        at: Span::default(),
        body: Body::Line(vec![operation]),
    }
}

/// A condition with `not` only on its terms.
#[derive(Clone)]
pub enum Formula {
    Term(Term),
    /// A term that needs these operations first.
    Prepared(Vec<Term>, Term),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Formula {
    pub fn constant(holds: bool) -> Formula {
        if holds { Formula::All(Vec::new()) } else { Formula::Any(Vec::new()) }
    }

    /// Joins lists of the same kind, and leaves out a list of one.
    pub fn list(is_all: bool, formulas: impl IntoIterator<Item = Formula>) -> Formula {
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
    pub fn equality(&self) -> Option<(Argument, i32)> {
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
    pub fn lines(&self) -> Option<Vec<Test>> {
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

    /// The same with a line for each way in which it can hold, if those are few.
    pub fn alternatives(&self) -> Option<Vec<Test>> {
        let ways =
            self.ways().filter(|ways| !self.rolls() && ways.iter().all(|it| !it.is_empty()))?;
        let links = [Link::If].into_iter().chain(std::iter::repeat(Link::Or));
        (!ways.is_empty()).then(|| links.zip(ways).map(|(link, terms)| test(link, terms)).collect())
    }

    fn ways(&self) -> Option<Vec<Vec<Term>>> {
        const MOST: usize = 6;
        let fits = |ways: &Vec<Vec<Term>>| {
            ways.len() <= MOST && ways.iter().all(|terms| terms.len() <= USUAL_TERMS)
        };
        match self {
            Formula::Any(inner) => inner.iter().try_fold(Vec::new(), |ways, formula| {
                Some([ways, formula.ways()?].concat()).filter(fits)
            }),
            Formula::All(inner) => inner.iter().try_fold(vec![Vec::new()], |ways, formula| {
                let more = formula.ways()?;
                let both =
                    ways.iter().flat_map(|way| more.iter().map(|it| [&way[..], it].concat()));
                Some(both.collect()).filter(fits)
            }),
            other => Some(vec![vec![other.term()?]]),
        }
    }

    /// Rules that set the flag to 1 if it holds. The flag is 0 before them.
    pub fn raise(&self, flag: Argument, out: &mut Vec<Rule>) {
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

/// One of these tests for consecutive numbers holds, or with `negated` none.
pub fn among(run: &[Formula], negated: bool) -> Formula {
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
pub fn sense(formula: Formula, negated: bool) -> Formula {
    let flip = |term: Term| Term { negated: term.negated != negated, ..term };
    match formula {
        Formula::Term(term) => Formula::Term(flip(term)),
        Formula::Prepared(operations, term) => Formula::Prepared(operations, flip(term)),
        constant => Formula::constant(matches!(constant, Formula::All(_)) != negated),
    }
}

/// MAC wants the variable on the left.
pub fn compare(keyword: Keyword, a: Argument, b: Argument) -> Formula {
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
