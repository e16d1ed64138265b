//! Long rows of tests of one variable, which every trial would otherwise go through one by one.

use super::*;

/// Fewer cases are tested as they stand.
const FEWEST_CASES: usize = 12;

/// An `if` that begins by comparing a variable with a constant.
struct Case<'s> {
    variable: &'s VariableName,
    value: &'s Value,
    /// The rest of its condition.
    terms: &'s [Condition],
    then: &'s Block,
    statement: &'s Statement,
}

impl<'s> Case<'s> {
    fn of(statement: &'s Statement) -> Option<Case<'s>> {
        let Action::If(condition, then, otherwise) = &statement.action else { return None };
        let (first, terms) = match condition {
            Condition::All(terms) => terms.split_first()?,
            single => (single, &[][..]),
        };
        let Condition::Is(Expr::Variable(variable), values) = first else { return None };
        let [Expr::Value(value)] = &values[..] else { return None };
        otherwise.is_empty().then_some(Case { variable, value, terms, then, statement })
    }
}

impl Generator<'_> {
    /// If the block begins with many cases, sorts them by value and writes them in ranges that one test
    /// skips. Returns how many statements that took.
    pub(super) fn switch(
        &mut self,
        block: &[Statement],
        at: Span,
        out: &mut Vec<Line>,
    ) -> Option<usize> {
        let variable = Case::of(block.first()?)?.variable;
        // No later case may see another value than the first did.
        let keeps_value = |case: &Case<'_>| {
            let may_store = |effect| match effect {
                Effect::Calls(_) => self.stored.contains(variable),
                _ => effect == Effect::Unknown || effect.variable() == Some(variable),
            };
            case.then.last().is_some_and(|it| it.action.jumps())
                || !Node::Block(case.then).does(may_store)
        };
        let cases = block.iter().map_while(Case::of);
        let mut cases =
            Vec::from_iter(cases.take_while(|it| it.variable == variable && keeps_value(it)));
        if cases.len() < FEWEST_CASES {
            return None;
        }
        cases.sort_by_cached_key(|case| self.world.numbering.number(case.value));
        let by_value = Vec::from_iter(cases.chunk_by(|a, b| a.value == b.value));
        let (name, done) = (self.world.variable(variable), self.jump_label());
        for range in by_value.chunks(by_value.len().isqrt().max(FEWEST_CASES / 2)) {
            let numbers = range.iter().flat_map(|it| it.iter());
            let highest = numbers.map(|it| self.world.number(it.value, at)).max().unwrap_or(0);
            let (next, mut lines) = (self.jump_label(), Vec::new());
            range.iter().for_each(|alike| self.cases(alike, at, &mut lines));
            out.push(Line::Final(format!("IF {name} > {highest} GOTO {next}")));
            out.extend([Line::Nested(lines), goto(&done), Line::Label(next)]);
        }
        out.push(Line::Label(done));
        Some(cases.len())
    }

    /// Cases with one value share its test.
    fn cases(&mut self, alike: &[Case<'_>], at: Span, out: &mut Vec<Line>) {
        let [first, _, _, ..] = alike else {
            let statements = alike.iter().map(|it| it.statement);
            return statements.for_each(|it| self.statement(&it.action, it.at.or(at), out));
        };
        let rest = |case: &Case<'_>| {
            let terms = Condition::All(case.terms.to_vec());
            Action::If(terms, case.then.clone(), Block::new()).at(case.statement.at)
        };
        let test = Expr::variable(first.variable).is(first.value.clone());
        self.choice(&test, &alike.iter().map(rest).collect(), &Block::new(), at, out);
    }
}
