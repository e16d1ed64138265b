//! The subjects of inflected words, and pronouns and agreement as a choice among their values.

use indexmap::IndexMap;
use koine_core::story::*;
use koine_formatter::german::Gender;

use super::Lowering;
use super::pieces::{Context, Piece, word};
use super::routines::Job;
use crate::passes::Survey;
use crate::passes::edit::mentions;

/// A text is always written out for this many values of a subject.
const FEW_CASES: usize = 4;
/// A standard reply is written out for this many. Those do not grow in number with the story.
pub(super) const MANY_CASES: usize = 256;
/// The author's texts do, so that a case for each thing in each would grow with the square of the
/// story. Together they get this many cases.
const AUTHORS_CASES: usize = 1300;
/// A word that only agrees takes no message of its own, so this many count as one name.
const AGREEING_WORDS: usize = 4;
/// The property by which words agree with a subject that has more values.
pub(super) const GENDER: &str = "gender of name";
const GENDERS: [Gender; 4] = [Gender::Masculine, Gender::Feminine, Gender::Neuter, Gender::Plural];

pub(super) fn gender_number(gender: Option<Gender>) -> Value {
    let position = GENDERS.iter().position(|it| *it == gender.unwrap_or(Gender::Neuter));
    Value::Number(position.map_or(0, |position| position as i32 + 1))
}

/// What an inflected word refers to.
#[derive(Clone, Debug)]
pub(super) struct Referent {
    pub thing: Expr,
    /// 1 if it is several things: a list of which `thing` is the first, or `thing` counted.
    pub several: Expr,
}

fn subject_of(part: &Part) -> Option<&Subject> {
    match part {
        Part::Noun(subject, ..)
        | Part::Count(_, subject, _)
        | Part::Pronoun(subject, _)
        | Part::Agree(subject, ..) => Some(subject),
        _ => None,
    }
}

/// For how many values of a subject the author's texts can be written out.
pub(super) fn affordable_cases(story: &Story, survey: &Survey<'_>) -> usize {
    let mut mentions = [0; MANY_CASES + 1];
    let (any_thing, mut previous) = (Some(story.things.len() + 1), None);
    story.walk(&mut |node, at| {
        if let Node::Text(_) = node {
            previous = any_thing;
        }
        let Node::Part(part) = node else { return };
        let count = match (part, subject_of(part)) {
            (Part::Label(value), _) => survey.count(value),
            (_, Some(Subject::Thing(thing))) => survey.count(thing),
            (_, Some(Subject::List(_))) => any_thing,
            (_, Some(Subject::Previous)) => previous,
            (_, None) => return,
        };
        previous = if subject_of(part).is_some() { count } else { previous };
        if let Some(count @ ..=MANY_CASES) = count.filter(|_| at.is_authors()) {
            let agrees = matches!(part, Part::Pronoun(..) | Part::Agree(..));
            mentions[count] += if agrees { 1 } else { AGREEING_WORDS };
        }
    });
    let mut cases = 0;
    let is_affordable = |&count: &usize| {
        cases += count * mentions[count];
        cases <= AUTHORS_CASES * AGREEING_WORDS
    };
    (FEW_CASES + 1..=MANY_CASES).take_while(is_affordable).last().unwrap_or(FEW_CASES)
}

/// Whether some text speaks of the previous subject without having named one itself.
pub(super) fn needs_last_subject(story: &Story) -> bool {
    mentions(story, &|node| {
        let Node::Text(_) = node else { return false };
        let (mut is_named, mut needs) = (false, false);
        node.walk(&mut |node, _| match node {
            Node::Part(Part::Call(..) | Part::Include(_) | Part::FootnoteText(..)) => {
                is_named = false
            }
            Node::Part(part) => match subject_of(part) {
                Some(Subject::Previous) => needs |= !is_named,
                subject => is_named |= subject.is_some(),
            },
            _ => {}
        });
        needs
    })
}

impl Lowering<'_> {
    pub(super) fn referent(
        &mut self,
        subject: &Subject,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) -> Referent {
        let referent = match subject {
            Subject::Thing(thing) => Referent { thing: thing.clone(), several: 0.into() },
            Subject::List(attribute) => {
                let count = self.routine(Job::Count(attribute.clone()));
                out.push(Piece::Silent(vec![Statement::call(count)]));
                let (first, several, _) = self.list_variables();
                Referent { thing: Expr::variable(first), several: Expr::variable(several) }
            }
            Subject::Previous => {
                let (thing, several) =
                    self.last_subject().map_or((Expr::NOTHING, 0.into()), |(thing, several)| {
                        (Expr::variable(thing), Expr::variable(several))
                    });
                return context.previous.clone().unwrap_or(Referent { thing, several });
            }
        };
        self.refer_to(referent, context, out)
    }

    fn last_subject(&mut self) -> Option<(VariableName, VariableName)> {
        self.remembers_subject.then(|| {
            let thing = self.variable("last subject", Kind::Thing, false);
            (thing, self.variable("last were several", Kind::Flag, false))
        })
    }

    /// Makes it the previous subject.
    pub(super) fn refer_to(
        &mut self,
        referent: Referent,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) -> Referent {
        if let Some((thing, several)) = self.last_subject() {
            out.push(Piece::Silent(vec![
                Statement::set(thing, referent.thing.clone()),
                Statement::set(several, referent.several.clone()),
            ]));
        }
        context.previous.insert(referent).clone()
    }

    pub(super) fn by_gender<'w>(
        &mut self,
        subject: &Subject,
        choose: &dyn Fn(Gender) -> &'w str,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) {
        let Referent { thing, several } = self.referent(subject, context, out);
        let single = if self.is_wide(&thing) {
            self.by_property(thing, choose, context)
        } else {
            self.choice(&thing, context, &mut |lowering, value, context, out| {
                let thing = match value {
                    Value::Thing(name) => lowering.story.things.get(name),
                    _ => None,
                };
                let gender = thing.and_then(|thing| thing.gender).unwrap_or(Gender::Neuter);
                word(choose(gender), context, out);
            })
        };
        if several == 0.into() {
            out.extend(single);
        } else if several == 1.into() {
            word(choose(Gender::Plural), context, out);
        } else {
            let mut plural = Vec::new();
            word(choose(Gender::Plural), context, &mut plural);
            let cases = vec![(vec![Value::Number(0)], single), (vec![Value::Number(1)], plural)];
            out.push(Piece::Choice(several, cases));
        }
        context.capital = false;
    }

    /// A choice among the genders, which does not list the things.
    fn by_property<'w>(
        &mut self,
        thing: Expr,
        choose: &dyn Fn(Gender) -> &'w str,
        context: &Context,
    ) -> Vec<Piece> {
        let mut cases = Cases::new();
        let numbers = GENDERS.map(|gender| (gender, gender_number(Some(gender))));
        for (gender, number) in [(Gender::Neuter, Value::Number(0))].into_iter().chain(numbers) {
            let mut pieces = Vec::new();
            word(choose(gender), &mut context.clone(), &mut pieces);
            cases.entry(pieces).or_default().push(number);
        }
        self.asks_gender = true;
        choice_of(&Expr::Property(Box::new(thing), Box::new(GENDER.into())), cases)
    }

    /// Whether it is one of this pass's own variables, which came after the survey and hold things.
    pub(super) fn is_own(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Variable(name) if !self.story.variables.contains_key(name))
    }

    pub(super) fn count_values(&self, expr: &Expr) -> usize {
        match self.is_own(expr) {
            true => self.story.things.len() + 1,
            false => self.survey.count(expr).unwrap_or(1),
        }
    }

    /// Whether it has too many values for the text at hand to have a case for each.
    pub(super) fn is_wide(&self, subject: &Expr) -> bool {
        self.count_values(subject) > self.most_cases
    }

    /// What `case` gives for each value that the subject can have.
    pub(super) fn choice(
        &mut self,
        subject: &Expr,
        context: &Context,
        case: &mut PiecesFor<'_, Self>,
    ) -> Vec<Piece> {
        let things = self.story.things.keys().cloned().map(Value::Thing);
        let values = match self.is_own(subject) {
            true => [Value::Nothing].into_iter().chain(things).collect(),
            false => self.survey.possible(subject),
        };
        choice_of(subject, self.cases(values, context, case))
    }

    pub(super) fn cases(
        &mut self,
        values: Vec<Value>,
        context: &Context,
        case: &mut PiecesFor<'_, Self>,
    ) -> Cases {
        let mut cases = Cases::new();
        for value in values {
            let mut pieces = Vec::new();
            case(self, &value, &mut context.clone(), &mut pieces);
            cases.entry(pieces).or_default().push(value);
        }
        cases
    }
}

/// The values for which each run of pieces is printed.
type Cases = IndexMap<Vec<Piece>, Vec<Value>>;

fn choice_of(subject: &Expr, cases: Cases) -> Vec<Piece> {
    if cases.len() < 2 {
        return cases.into_keys().flatten().collect();
    }
    let cases = cases.into_iter().map(|(pieces, values)| (values, pieces));
    vec![Piece::Choice(subject.clone(), cases.collect())]
}

type PiecesFor<'a, L> = dyn FnMut(&mut L, &Value, &mut Context, &mut Vec<Piece>) + 'a;
