//! The routines that lowered texts call.

use indexmap::IndexSet;
use koine_core::story::*;
use koine_formatter::Numeral;
use koine_formatter::german::{self, Article, Case};

use super::names::NameForm;
use super::pieces::{Context, Piece, Within};
use super::{Lowering, Wording};
use crate::passes::edit::COUNTER;

/// What a routine is to do. Each `bool` asks for a capital first letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Job {
    /// Print the name of what [`Lowering::named`] holds.
    Name(NameForm),
    Numeral(Expr, Numeral, bool),
    /// Print so many of the thing, and this punctuation after it.
    Counted(Expr, Expr, Case, String, bool),
    /// Print the list, and this punctuation after it.
    List(AttributeName, Case, String, bool),
    /// Print what follows an item of a list that ends in this punctuation.
    Tail(String),
    /// Find how many things have the attribute, and the first of them.
    Count(AttributeName),
    Footnote(Expr, Vec<Part>),
    Print(Vec<Part>, bool, Within),
    /// What another routine does.
    Variant(RoutineName, bool, Within),
}

impl Lowering<'_> {
    /// The routine for the job. It is written later, so jobs may need each other.
    pub(super) fn routine(&mut self, job: Job) -> RoutineName {
        if let Some(name) = self.routines.get(&job) {
            return name.clone();
        }
        let name = RoutineName::from(self.additions.name(&match &job {
            Job::Name(_) => "print name".into(),
            Job::Numeral(_, numeral, _) => format!("print {numeral:?}").to_lowercase(),
            Job::Counted(..) => "print counted".into(),
            Job::List(..) => "print list".into(),
            Job::Tail(_) => "after list item".into(),
            Job::Count(_) => "count list".into(),
            Job::Footnote(..) => "print footnote".into(),
            Job::Print(..) => "print text".into(),
            Job::Variant(name, ..) => name.to_string(),
        }));
        self.routines.insert(job.clone(), name.clone());
        self.unwritten.push((name.clone(), job));
        name
    }

    /// The routine, or a copy of it that begins with a capital or inflects with a name.
    pub(super) fn variant(&mut self, name: &RoutineName, context: &Context) -> RoutineName {
        let bends = self.inflected.contains(name) || self.awaits_head(context);
        let within = context.name.clone().filter(|_| bends);
        match context.capital || within.is_some() {
            true => self.routine(Job::Variant(name.clone(), context.capital, within)),
            false => name.clone(),
        }
    }

    /// Set while a routine has yet to print its first word.
    pub(super) fn capital_due(&mut self) -> VariableName {
        self.variable("capital due", Kind::Flag, true)
    }

    /// The first thing in a list, whether there are several, and how many.
    pub(super) fn list_variables(&mut self) -> (VariableName, VariableName, VariableName) {
        (
            self.variable("first listed", Kind::Thing, true),
            self.variable("several listed", Kind::Flag, true),
            self.variable("things listed", COUNTER, true),
        )
    }

    /// In a routine, only at run time is it known which print comes first.
    pub(super) fn print_in_routine(
        &mut self,
        text: &Text,
        ending: Ending,
        context: &Context,
    ) -> Block {
        let plain = self.print(text, ending, &mut Context { capital: false, ..context.clone() });
        if !context.capital || text.parts.is_empty() {
            return plain;
        }
        let due = self.capital_due();
        let first = [vec![Statement::set(&due, 0)], self.print(text, ending, &mut context.clone())]
            .concat();
        vec![Action::If(Expr::variable(due).is(1), first, plain).into()]
    }

    pub(super) fn write_routines(&mut self) {
        while let Some((name, job)) = self.unwritten.pop() {
            let body = self.body(job);
            self.additions.define(name, Routine::library(body));
        }
    }

    fn body(&mut self, job: Job) -> Block {
        let context = |capital, name| Context { capital, name, ..Context::default() };
        let (mut body, context) = match job {
            Job::Name(form) => return self.naming(form),
            Job::Numeral(number, numeral, capital) => {
                let piece = self.numerals(&number, numeral, capital);
                return self.phrases(vec![piece], Span::default());
            }
            Job::Counted(number, thing, case, after, capital) => {
                return self.counting(&number, &thing, case, &after, capital);
            }
            Job::Print(parts, capital, name) => {
                return self.print(&parts.into(), Ending::None, &mut context(capital, name));
            }
            Job::Tail(after) => {
                let print = |(when, tail): (_, &str)| {
                    Statement::when(when, vec![Action::Print(tail.into(), Ending::None).into()])
                };
                return self.tails(&after).map(print).into();
            }
            Job::Count(attribute) => return self.count(&attribute),
            Job::List(attribute, case, after, capital) => {
                return self.list(&attribute, case, &after, capital);
            }
            Job::Footnote(number, missing) => (self.footnote(&number, missing), Context::default()),
            Job::Variant(routine, capital, name) => {
                let body = self.story.routines.get(&routine).map(|it| it.body.clone());
                (body.unwrap_or_default(), context(capital, name))
            }
        };
        self.statements(NodeMut::Block(&mut body), &context);
        body
    }

    fn members(&self, attribute: &AttributeName) -> Vec<Expr> {
        let things = self.story.things.keys().cloned().map(Value::Thing);
        things.filter(|thing| self.survey.can_have(thing, attribute).0).map(Expr::from).collect()
    }

    fn count(&mut self, attribute: &AttributeName) -> Block {
        let (first, several, count) = self.list_variables();
        let mut body = vec![
            Statement::set(&first, Expr::NOTHING),
            Statement::set(&several, 0),
            Statement::set(&count, 0),
        ];
        for thing in self.members(attribute).into_iter().rev() {
            let note = vec![
                Statement::set(&first, thing.clone()),
                Action::Add(count.clone(), 1.into()).into(),
            ];
            body.push(Statement::when(thing.has(attribute), note));
        }
        let are_several = Condition::Greater(Expr::variable(count), 1.into());
        body.push(Statement::when(are_several, vec![Statement::set(several, 1)]));
        body
    }

    fn list(&mut self, attribute: &AttributeName, case: Case, after: &str, capital: bool) -> Block {
        let (first, _, count) = self.list_variables();
        let left = || Expr::variable(&count);
        let empty = vec![Part::Plain(format!("{}{after}", german::EMPTY_LIST))];
        let empty =
            self.print(&empty.into(), Ending::None, &mut Context { capital, ..Context::default() });
        let mut body = vec![
            Statement::call(self.routine(Job::Count(attribute.clone()))),
            Statement::when(left().is(0), empty),
        ];
        let tails = self.tails(after);
        for thing in self.members(attribute) {
            let mut item = |capital| {
                let context = Context { capital, ..Context::default() };
                let name = self.names(&thing, Article::Indefinite, case, &context);
                if self.wording == Wording::Shared {
                    return self.phrases(name, Span::LIBRARY);
                }
                let with_tail = |(when, tail): &(Condition, &str)| {
                    let pieces = [name.clone(), vec![Piece::Fixed((*tail).into())]].concat();
                    Statement::when(when.clone(), self.phrases(pieces, Span::LIBRARY))
                };
                tails.iter().map(with_tail).collect()
            };
            let mut block = vec![Action::Subtract(count.clone(), 1.into()).into()];
            let is_first = Expr::variable(&first).is(thing.clone());
            block.extend(match capital {
                true => vec![Action::If(is_first, item(true), item(false)).into()],
                false => item(false),
            });
            if self.wording == Wording::Shared {
                block.push(Statement::call(self.routine(Job::Tail(after.into()))));
            }
            body.push(Statement::when(thing.has(attribute), block));
        }
        body
    }

    /// What follows an item of a list, by the number of items still to come.
    fn tails<'t>(&mut self, after: &'t str) -> [(Condition, &'t str); 3] {
        let left = Expr::variable(self.list_variables().2);
        [
            (Condition::Greater(left.clone(), 1.into()), german::list_separator(1, 3)),
            (left.clone().is(1), german::list_separator(1, 2)),
            (left.is(0), after),
        ]
    }

    fn footnote(&mut self, number: &Expr, missing: Vec<Part>) -> Block {
        let mut texts = IndexSet::new();
        self.story.walk(&mut |node, _| {
            if let Node::Part(Part::Footnote(text)) = node {
                texts.insert(text);
            }
        });
        let mut body = Block::new();
        for text in texts {
            let mark = Expr::variable(self.footnote_mark(text));
            let show = vec![
                Statement::print(vec![Part::Include(text.clone())], Ending::None),
                Action::Return.into(),
            ];
            let is_meant = mark.clone().is_positive().and(number.clone().is(mark));
            body.push(Statement::when(is_meant, show));
        }
        body.push(Statement::print(missing, Ending::None));
        body
    }
}
