//! What each condition and operation means.
//!
//! A line of conditions is an `All` of its terms, a line of operations a `Step` and a block a
//! `Group`, so the writer can recover the author's layout.

use koine_common::build::is_set;
use koine_core::story::*;

use crate::library;
use crate::syntax::game::{Argument, Body, DIRECTIONS, Game, Link, Rule, Term, Test};
use crate::syntax::names::{self, numbered};
use crate::syntax::vocabulary::{Keyword, Slot};

/// Lowers the rules of one game.
pub struct Meaning<'g> {
    game: &'g Game,
    /// The verbs from 1 to 10 that the game has.
    moves: Vec<Expr>,
}

impl<'g> Meaning<'g> {
    pub fn of(game: &'g Game) -> Self {
        let moves = game.verbs.range(1..=DIRECTIONS as i32);
        Meaning {
            game,
            moves: moves.map(|(&number, _)| Value::Verb(numbered(number)).into()).collect(),
        }
    }

    fn rules(&self, rules: &[Rule]) -> Block {
        rules.iter().map(|rule| self.rule(rule)).collect()
    }

    pub(super) fn rule(&self, rule: &Rule) -> Statement {
        let body = match &rule.body {
            Body::Block(grouping, rules) => Action::Group(*grouping, self.rules(rules)),
            Body::Line(terms) => self.step(terms),
        };
        let body = body.at(rule.at);
        match self.tests(&rule.tests) {
            None => body,
            Some(condition) if rule.repeats() => {
                Action::While(condition, vec![body]).at(rule.start())
            }
            Some(condition) => Action::If(condition, vec![body], Vec::new()).at(rule.start()),
        }
    }

    /// `and` and `or` lines have equal precedence and associate to the left.
    fn tests(&self, tests: &[Test]) -> Option<Condition> {
        let line = |test: &Test| {
            Condition::All(test.terms.iter().filter_map(|term| self.condition(term)).collect())
        };
        let (first, rest) = tests.split_first()?;
        Some(rest.chunk_by(|a, b| a.link == b.link).fold(line(first), |above, run| {
            let lines = std::iter::once(above).chain(run.iter().map(line)).collect();
            match run.first().map(|test| test.link) {
                Some(Link::Or) => Condition::Any(lines),
                _ => Condition::All(lines),
            }
        }))
    }

    fn step(&self, terms: &[Term]) -> Action {
        let mut block = Vec::with_capacity(terms.len());
        for term in terms {
            block.extend(self.operation(term).map(|action| action.at(term.at)));
            if term.keyword == Keyword::Goto {
                block.push(Statement::set(names::VIEW_DUE, 1));
            }
        }
        let continues = terms.iter().any(|term| term.keyword == Keyword::Continue);
        Action::Step(if continues { Verdict::Continued } else { Verdict::Acted }, block)
    }

    fn variable(&self, argument: Argument) -> Option<VariableName> {
        let Argument::Variable(index) = argument else { return None };
        self.game.variables.get(index).map(|(_, name)| name.as_str().into())
    }

    /// The value of a term's first or second argument.
    fn value(&self, term: &Term, position: usize) -> Option<Expr> {
        let argument = *term.arguments.get(position)?;
        let Argument::Number(number) = argument else {
            return self.variable(argument).map(Expr::Variable);
        };
        Some(Expr::Value(match term.keyword.signature().slots.get(position)? {
            Slot::Verb | Slot::Noun if number == 0 => Value::Nothing,
            Slot::Verb => Value::Verb(numbered(number)),
            Slot::Noun => Value::Word(numbered(number)),
            Slot::Direction => Value::Direction(numbered(number)),
            Slot::Location | Slot::Destination | Slot::Holder => names::holder(number),
            Slot::Object => Value::Thing(numbered(number)),
            _ => Value::Number(number),
        }))
    }

    pub fn condition(&self, term: &Term) -> Option<Condition> {
        let (first, second) = (|| self.value(term, 0), || self.value(term, 1));
        let condition = match term.keyword {
            Keyword::Verb => Expr::variable(names::VERB).is(first()?),
            Keyword::Noun => Expr::variable(names::NOUNS[0]).is(first()?),
            Keyword::Noun2 => Expr::variable(names::NOUNS[1]).is(first()?),
            Keyword::Noun3 => Expr::variable(names::NOUNS[2]).is(first()?),
            Keyword::Move => Condition::Is(Expr::variable(names::VERB), self.moves.clone()),
            Keyword::Begin => is_set(names::BEGINNING),
            Keyword::At => Expr::Here.is(first()?),
            Keyword::Dark => !Condition::Lit,
            Keyword::Here => first()?.holder().is(Expr::Here),
            Keyword::Carried => first()?.holder().is(Value::Carried),
            Keyword::Worn => first()?.holder().is(Value::Worn),
            Keyword::Has => library::is_held(first()?),
            Keyword::Present => library::is_present(first()?),
            Keyword::Exists => !first()?.holder().is(Expr::NOTHING),
            Keyword::IsIn => first()?.holder().is(second()?),
            Keyword::Full => library::is_full(&self.game.settings),
            Keyword::Flag => first()?.is_positive(),
            Keyword::Eq => first()?.is(second()?),
            Keyword::Gt => Condition::Greater(first()?, second()?),
            Keyword::Lt => Condition::Less(first()?, second()?),
            Keyword::Random => Condition::Chance(1.into(), first()?),
            Keyword::Chance => Condition::Chance(first()?, 100.into()),
            _ => return None,
        };
        Some(if term.negated { !condition } else { condition })
    }

    pub fn operation(&self, term: &Term) -> Option<Action> {
        let (first, second) = (|| self.value(term, 0), || self.value(term, 1));
        let (number, variable) = (term.arguments[0].number(), || self.variable(term.arguments[0]));
        let call = |routine: &str, arguments| Action::Call(routine.into(), arguments);
        Some(match term.keyword {
            Keyword::Message | Keyword::Sysmsg | Keyword::Show => {
                let text = Part::Include(names::text(term.keyword.spelling(), number));
                Action::Print(vec![text].into(), Ending::Line)
            }
            Keyword::Pause => {
                Action::Pause(u32::try_from(number).ok().filter(|&seconds| seconds > 0))
            }
            Keyword::Describe => call(names::DESCRIBE, Vec::new()),
            Keyword::Inventory => call(names::INVENTORY, Vec::new()),
            Keyword::Goto => Action::Go(first()?),
            Keyword::Exit => Action::SetExit(Expr::Here, first()?, second()?),
            Keyword::Light => Action::SetAttribute(first()?, names::DARK.into(), false),
            Keyword::Darken => Action::SetAttribute(first()?, names::DARK.into(), true),
            Keyword::Create => Action::Move(first()?, Expr::Here),
            Keyword::Destroy => Action::Move(first()?, Expr::NOTHING),
            Keyword::Place => Action::Move(first()?, second()?),
            Keyword::Swap => Action::Swap(first()?, second()?),
            Keyword::Get => call(names::GET, vec![first()?]),
            Keyword::Drop => call(names::DROP, vec![first()?]),
            Keyword::Wear => call(names::WEAR, vec![first()?]),
            Keyword::Remove => call(names::REMOVE, vec![first()?]),
            Keyword::Set => Action::Set(variable()?, second()?),
            Keyword::Add => Action::Add(variable()?, second()?),
            Keyword::Sub => Action::Subtract(variable()?, second()?),
            Keyword::Inc => Action::Add(variable()?, 1.into()),
            Keyword::Dec => Action::Subtract(variable()?, 1.into()),
            Keyword::Roll => Action::Roll(variable()?, 1.into(), second()?),
            Keyword::MChoice => Action::Ask(variable()?, second()?, Answering::Optional),
            Keyword::FChoice => Action::Ask(variable()?, second()?, Answering::Required),
            Keyword::Break => Action::Set(names::BREAKING.into(), 1.into()),
            Keyword::Halt => Action::Stop,
            Keyword::Quit => Action::End(None),
            // `continue` is no action: it sets the verdict of its line's `Step`.
            _ => return None,
        })
    }
}
