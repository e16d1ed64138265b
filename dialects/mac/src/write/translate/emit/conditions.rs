//! Conditions as lines that fold from the top, or else as rules that work out a flag.

use koine_core::story::*;

use super::Emitter;
use crate::syntax::game::{Argument, Link, Rule, Term, Test};
use crate::syntax::vocabulary::Keyword;
use crate::write::terms::*;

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
