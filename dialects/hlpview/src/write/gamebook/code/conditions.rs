//! Conditions as expressions where they fit a line, and else as jumps.

use super::*;

/// The room that `IF` and `GOTO` with its label leave for a test.
const TEST_ROOM: usize = ROOM - 18;

impl Generator<'_> {
    pub(super) fn choice(
        &mut self,
        condition: &Condition,
        then: &Block,
        otherwise: &Block,
        at: Span,
        out: &mut Vec<Line>,
    ) {
        let (then, otherwise) = (self.block(then, at), self.block(otherwise, at));
        if otherwise.is_empty()
            && let (Some(test), Some(body)) = (self.test(condition, at), joined(&then))
            && !body.is_empty()
            && width(&test) + width(&body) + "IF  THEN ".len() <= ROOM
        {
            return out.push(Line::Final(format!("IF {test} THEN {body}")));
        }
        let failed = self.jump_label();
        self.jump_if(&negate(condition.clone()), &failed, at, out);
        out.push(Line::Nested(then));
        if otherwise.is_empty() {
            return out.push(Line::Label(failed));
        }
        let done = self.jump_label();
        out.extend([goto(&done), Line::Label(failed), Line::Nested(otherwise), Line::Label(done)]);
    }

    pub(super) fn jump_if(
        &mut self,
        condition: &Condition,
        to: &str,
        at: Span,
        out: &mut Vec<Line>,
    ) {
        if let Some(test) = self.test(condition, at) {
            return out
                .extend((test != "FALSE").then(|| Line::Final(format!("IF {test} GOTO {to}"))));
        }
        match spread(condition) {
            Condition::Any(terms) => {
                // As many as fit share a line.
                let mut rest = &terms[..];
                while !rest.is_empty() {
                    let mut fits = |count: &usize| {
                        self.test(&Condition::Any(rest[..*count].to_vec()), at).is_some()
                    };
                    let count = (2..=rest.len()).take_while(&mut fits).last().unwrap_or(1);
                    let (some, others) = rest.split_at(count);
                    let some =
                        if let [one] = some { one.clone() } else { Condition::Any(some.to_vec()) };
                    self.jump_if(&some, to, at, out);
                    rest = others;
                }
            }
            Condition::All(terms) => {
                let failed = self.jump_label();
                let fails = Condition::Any(terms.into_iter().map(negate).collect());
                self.jump_if(&fails, &failed, at, out);
                out.extend([goto(to), Line::Label(failed)]);
            }
            single => {
                let inner = if let Condition::Not(inner) = &single { inner } else { &single };
                if let Condition::Chance(_, sides) = inner {
                    let sides = self.world.expr(sides, at);
                    self.throw(&sides, "@K_THROW", out);
                }
                out.push(Line::Final(format!("IF {} GOTO {to}", self.formula(&single, at))));
            }
        }
    }

    /// The condition as one expression, if it fits a line. Dice need a call first.
    fn test(&mut self, condition: &Condition, at: Span) -> Option<String> {
        let test = (!rolls(condition)).then(|| self.formula(condition, at));
        test.filter(|test| width(test) <= TEST_ROOM)
    }

    fn formula(&mut self, condition: &Condition, at: Span) -> String {
        let spread = spread(condition);
        let (terms, joint, if_empty) = match &spread {
            Condition::All(terms) => (terms, " AND ", "TRUE"),
            Condition::Any(terms) => (terms, " OR ", "FALSE"),
            Condition::Not(inner) => return self.comparison(inner, false, at),
            single => return self.comparison(single, true, at),
        };
        let other = if joint == " OR " { " AND " } else { " OR " };
        let operands = terms.iter().map(|term| match self.formula(term, at) {
            inner if terms.len() > 1 && inner.contains(other) => format!("({inner})"),
            inner => inner,
        });
        Some(operands.collect::<Vec<_>>().join(joint))
            .filter(|it| !it.is_empty())
            .unwrap_or(if_empty.into())
    }

    fn comparison(&mut self, condition: &Condition, holds: bool, at: Span) -> String {
        let world = &mut self.world;
        let (left, signs, right) = match condition {
            Condition::Is(a, b) if let [b] = &b[..] => {
                (world.expr(a, at), ["==", "!="], world.expr(b, at))
            }
            Condition::Less(a, b) => (world.expr(a, at), ["<", ">="], world.expr(b, at)),
            Condition::Greater(a, b) => (world.expr(a, at), [">", "<="], world.expr(b, at)),
            Condition::Has(owner, name) => {
                (world.cell(Table::Attribute(name.clone()), owner, at), ["!=", "=="], "0".into())
            }
            Condition::Chance(times, _) => ("K_DIE".into(), ["<", ">="], world.expr(times, at)),
            Condition::IsPlace(value) => {
                let test = within(&world.expr(value, at), &world.places());
                return if holds { test } else { format!("!({test})") };
            }
            Condition::All(_) | Condition::Any(_) | Condition::Not(_) => {
                let sign = if holds { "!=" } else { "==" };
                return format!("({}) {sign} 0", self.formula(condition, at));
            }
            // Pictures are copied along, and no other test is among the `FORMS`.
            _ => return if holds { "TRUE" } else { "FALSE" }.into(),
        };
        format!("{left} {} {right}", signs[usize::from(!holds)])
    }
}

/// A test against several values as several tests.
fn spread(condition: &Condition) -> Condition {
    let each = |subject: &Expr, values: &[Expr]| -> Vec<Condition> {
        values.iter().map(|value| subject.clone().is(value.clone())).collect()
    };
    match condition {
        Condition::Is(subject, values) if values.len() != 1 => {
            Condition::Any(each(subject, values))
        }
        Condition::Not(inner) => match &**inner {
            Condition::Is(subject, values) if values.len() != 1 => {
                Condition::All(each(subject, values).into_iter().map(|test| !test).collect())
            }
            Condition::All(_) | Condition::Any(_) => negate((**inner).clone()),
            _ => condition.clone(),
        },
        _ => condition.clone(),
    }
}
