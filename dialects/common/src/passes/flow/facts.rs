//! What is known at one point of a rule.

use std::rc::Rc;

use koine_core::story::*;

use super::values::{Code, Values};

/// Older facts are forgotten past this many, so that a branch costs the same in a story of any size.
const MOST_FACTS: usize = 40;
/// Of those, this many may be about variables that last, which are the ones that a story has more
/// of as it grows. They would otherwise push out what is known of the command.
const MOST_LASTING: usize = 12;

/// What facts are about: the player's place, or a variable by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tracked {
    Here,
    Scratch(usize),
    Lasting(usize),
}

impl Tracked {
    pub fn of(expr: &Expr, story: &Story) -> Option<Tracked> {
        match expr {
            Expr::Here => Some(Tracked::Here),
            Expr::Variable(name) => Tracked::variable(name, story),
            _ => None,
        }
    }

    pub fn variable(name: &VariableName, story: &Story) -> Option<Tracked> {
        let (position, _, variable) = story.variables.get_full(name)?;
        Some(if variable.scratch { Tracked::Scratch(position) } else { Tracked::Lasting(position) })
    }

    pub fn position(self) -> Option<usize> {
        match self {
            Tracked::Here => None,
            Tracked::Scratch(position) | Tracked::Lasting(position) => Some(position),
        }
    }

    /// What stands for it in a set.
    pub fn code(self) -> Code {
        Code::Reference(self.position().map_or(0, |position| position + 1))
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Fact {
    subject: Tracked,
    values: Values,
    /// What it was copied from and still equals. A test of either then narrows both.
    original: Option<Tracked>,
}

/// What is known better here than for the whole story. Branches share it until one of them learns more.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Facts(Rc<Vec<Fact>>);

/// The facts at a point, or `None` if play cannot get there.
pub(super) type Flow = Option<Facts>;

impl Facts {
    fn find(&self, subject: Tracked) -> Option<&Fact> {
        self.0.iter().rfind(|fact| fact.subject == subject)
    }

    pub fn get(&self, subject: Tracked) -> Option<&Values> {
        self.find(subject).map(|fact| &fact.values)
    }

    fn original(&self, subject: Tracked) -> Tracked {
        self.find(subject).and_then(|fact| fact.original).unwrap_or(subject)
    }

    /// Notes a store, of a copy of `source` if there is one.
    pub fn set(&mut self, subject: Tracked, values: Values, source: Option<Tracked>) {
        let original = source.map(|source| self.original(source)).filter(|it| *it != subject);
        self.forget(&|it| it == subject);
        if !values.any_number {
            self.push(Fact { subject, values, original });
        }
    }

    fn push(&mut self, fact: Fact) {
        let facts = Rc::make_mut(&mut self.0);
        facts.push(fact);
        let is_lasting = |fact: &Fact| matches!(fact.subject, Tracked::Lasting(_));
        let oldest = match facts.iter().filter(|fact| is_lasting(fact)).count() {
            ..=MOST_LASTING => (facts.len() > MOST_FACTS).then_some(0),
            _ => facts.iter().position(is_lasting),
        };
        oldest.into_iter().for_each(|oldest| _ = facts.remove(oldest));
    }

    /// The facts once a test has shown that the subject has one of these values.
    pub fn narrowed(&self, subject: Tracked, values: Values) -> Facts {
        let (original, mut facts) = (self.original(subject), self.clone());
        Rc::make_mut(&mut facts.0).retain_mut(|fact| {
            if fact.original == Some(original) {
                fact.values = values.clone();
            }
            fact.subject != original
        });
        facts.push(Fact { subject: original, values, original: None });
        facts
    }

    pub fn forget(&mut self, is_changed: &dyn Fn(Tracked) -> bool) {
        let is_stale = |it: &Fact| is_changed(it.subject) || it.original.is_some_and(is_changed);
        if self.0.iter().any(is_stale) {
            Rc::make_mut(&mut self.0).retain_mut(|fact| {
                fact.original.take_if(|original| is_changed(*original));
                !is_changed(fact.subject)
            });
        }
    }

    /// Keeps what holds on both paths, and says whether that is less. A widened set stays only if
    /// `is_news` says it beats the survey.
    pub fn join(&mut self, other: &Facts, is_news: &dyn Fn(Tracked, &Values) -> bool) -> bool {
        if Rc::ptr_eq(&self.0, &other.0) {
            return false;
        }
        let (mut is_less, mut next) = (false, 0);
        Rc::make_mut(&mut self.0).retain_mut(|fact| {
            // Both sides mostly have their facts in the same order.
            let Some(found) = (next..other.0.len())
                .chain(0..next)
                .find(|&index| other.0[index].subject == fact.subject)
            else {
                is_less = true;
                return false;
            };
            next = found + 1;
            let more = &other.0[found];
            let is_wider = fact.values.add(&more.values);
            is_less |= fact.original.take_if(|it| Some(*it) != more.original).is_some() | is_wider;
            !is_wider
                || (!fact.values.any_number
                    && (fact.original.is_some() || is_news(fact.subject, &fact.values)))
        });
        is_less
    }
}
