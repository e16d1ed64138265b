//! Statements as operations and blocks.

use koine_common::Loss;
use koine_common::passes::edit::range_of;
use koine_core::story::*;

use super::Emitter;
use crate::syntax::game::{Argument, HIGHEST, Link, Rule, Term};
use crate::syntax::vocabulary::Keyword;
use crate::write::terms::*;

impl<'a> Emitter<'a> {
    pub(super) fn block(&mut self, block: &'a [Statement], out: &mut Vec<Rule>) {
        block.iter().for_each(|statement| self.statement(statement, out));
    }

    pub(super) fn unsayable(&mut self, what: &dyn std::fmt::Debug, at: Span) {
        let what: String = format!("{what:?}").chars().take_while(|c| c.is_alphabetic()).collect();
        self.losses.push(Loss::new(format!("MAC has no counterpart of this `{what}`"), at));
    }

    pub(super) fn operand(&mut self, expr: &'a Expr) -> Argument {
        match expr {
            Expr::Value(value) => {
                Argument::Number(self.numbering.number(value).clamp(-HIGHEST, HIGHEST))
            }
            Expr::Variable(name) => self.variables.get(name),
            other => {
                self.unsayable(other, Span::default());
                Argument::MISSING
            }
        }
    }

    /// The lowest and highest number that an expression can be, as far as MAC counts.
    fn range(&self, expr: &Expr) -> (i32, i32) {
        let range = range_of(expr, self.story);
        range.map_or((0, HIGHEST), |(min, max)| (min.clamp(0, HIGHEST), max.clamp(0, HIGHEST)))
    }

    /// Keeps a variable that may have come to anything in `reached` within its own range.
    fn clamp(&mut self, name: &'a VariableName, reached: (i32, i32), out: &mut Vec<Rule>) {
        let ((min, max), variable) = (self.range(&Expr::variable(name)), self.variables.get(name));
        for (is_passed, keyword, bound) in
            [(reached.0 < min, Keyword::Lt, min), (reached.1 > max, Keyword::Gt, max)]
        {
            let bound = Argument::Number(bound);
            out.extend(is_passed.then(|| {
                when(term(keyword, variable, bound), term(Keyword::Set, variable, bound))
            }));
        }
    }

    fn change(
        &mut self,
        name: &'a VariableName,
        amount: &'a Expr,
        mut adds: bool,
        out: &mut Vec<Rule>,
    ) {
        let (variable, mut amount) = (self.variables.get(name), self.operand(amount));
        if let Argument::Number(negative @ ..0) = amount {
            (amount, adds) = (Argument::Number(-negative), !adds);
        }
        let operation = match (adds, amount) {
            (true, Argument::Number(1)) => term(Keyword::Inc, variable, Argument::MISSING),
            (false, Argument::Number(1)) => term(Keyword::Dec, variable, Argument::MISSING),
            _ => term(if adds { Keyword::Add } else { Keyword::Sub }, variable, amount),
        };
        push(out, operation);
        self.clamp(name, if adds { (HIGHEST, HIGHEST) } else { (0, 0) }, out);
    }

    fn roll(&mut self, name: &'a VariableName, low: &'a Expr, high: &'a Expr, out: &mut Vec<Rule>) {
        let (variable, reached) =
            (self.variables.get(name), (self.range(low).0, self.range(high).1));
        match (self.operand(low), self.operand(high)) {
            (Argument::Number(1), sides) => push(out, term(Keyword::Roll, variable, sides)),
            (Argument::Number(low), Argument::Number(high)) => {
                let sides = Argument::Number((high - low + 1).clamp(1, HIGHEST));
                push(out, term(Keyword::Roll, variable, sides));
                let keyword = if low > 0 { Keyword::Add } else { Keyword::Sub };
                push(out, term(keyword, variable, Argument::Number((low - 1).abs().min(HIGHEST))));
            }
            (low, high) => {
                let (die, none) = (self.variables.temporary("die", 0), Argument::MISSING);
                let steps = [
                    (Keyword::Set, high),
                    (Keyword::Sub, low),
                    (Keyword::Inc, none),
                    (Keyword::Roll, die),
                    (Keyword::Dec, none),
                    (Keyword::Add, low),
                ];
                steps
                    .into_iter()
                    .for_each(|(keyword, amount)| push(out, term(keyword, die, amount)));
                push(out, term(Keyword::Set, variable, die));
            }
        }
        self.clamp(name, reached, out);
    }

    fn print(&mut self, parts: &'a [Part], out: &mut Vec<Rule>) {
        match (parts, self.here) {
            ([Part::Picture(picture)], _) => {
                let (index, _) = self.pictures.insert_full(&picture.file);
                push(out, numbered(Keyword::Show, index as i32 + 1));
            }
            (_, Some(here))
                if self.descriptions.get(&here).is_some_and(|text| text.parts == parts) =>
            {
                push(out, numbered(Keyword::Goto, here));
                push(out, Term::bare(Keyword::Describe));
            }
            _ => {
                push(out, numbered(Keyword::Message, self.messages.insert_full(parts).0 as i32 + 1))
            }
        }
    }

    fn governed(
        &mut self,
        link: Link,
        condition: &'a Condition,
        body: &'a Block,
        out: &mut Vec<Rule>,
    ) {
        let outer = self.here;
        let mut inner = Vec::new();
        self.here = self.place_within(condition, body, outer);
        self.block(body, &mut inner);
        self.here = outer;
        let (before, tests) = self.tests(condition, link);
        if link == Link::While {
            inner.extend(before.iter().cloned());
        }
        out.extend(before);
        out.extend(tests.map(|tests| governed(tests, inner)));
    }

    fn statement(&mut self, statement: &'a Statement, out: &mut Vec<Rule>) {
        match &statement.action {
            Action::Print(text, _) => self.print(&text.parts, out),
            Action::Pause(seconds) => {
                let seconds = seconds.map_or(0, |seconds| seconds.clamp(1, HIGHEST as u32) as i32);
                push(out, numbered(Keyword::Pause, seconds));
            }
            Action::Set(name, value) => {
                let (min, max) = self.range(&Expr::variable(name));
                match (self.variables.get(name), self.operand(value)) {
                    (variable, Argument::Number(number)) => push(
                        out,
                        term(Keyword::Set, variable, Argument::Number(number.clamp(min, max))),
                    ),
                    (variable, other) => {
                        push(out, term(Keyword::Set, variable, other));
                        self.clamp(name, self.range(value), out);
                    }
                }
            }
            Action::Add(name, amount) => self.change(name, amount, true, out),
            Action::Subtract(name, amount) => self.change(name, amount, false, out),
            Action::Roll(name, low, high) => self.roll(name, low, high, out),
            Action::Ask(name, highest, answering) => {
                let is_optional = *answering == Answering::Optional;
                let keyword = if is_optional { Keyword::MChoice } else { Keyword::FChoice };
                push(out, term(keyword, self.variables.get(name), self.operand(highest)));
                self.clamp(name, (0, self.range(highest).1), out);
            }
            Action::If(condition, then, _) => self.governed(Link::If, condition, then, out),
            Action::While(condition, body) => self.governed(Link::While, condition, body, out),
            Action::Service(_) => push(out, Term::bare(Keyword::Continue)),
            Action::Stop => push(out, Term::bare(Keyword::Halt)),
            Action::End(_) => push(out, Term::bare(Keyword::Quit)),
            other => self.unsayable(other, statement.at),
        }
    }
}
