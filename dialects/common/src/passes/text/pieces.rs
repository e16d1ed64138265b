//! A text's parts as fixed words, statements and choices.

use indexmap::IndexMap;
use koine_core::story::*;
use koine_formatter::Numeral;
use koine_formatter::german::{self, Article, Case, Gender, Inflection};

use super::routines::Job;
use super::{Lowering, Wording, is_plain};
use crate::passes::edit::{COUNTER, mentions};

/// A text copies this many others into itself, and calls the rest, so that copies of copies stay
/// few and a text may hold itself.
const MOST_COPIES: usize = 16;
/// A choice with more cases than this is worth a shared routine.
const MOST_UNSHARED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Piece {
    Fixed(Part),
    /// Statements that print nothing.
    Silent(Block),
    /// Statements that print.
    Run(Block),
    /// The pieces for each group of values. An empty group stands for all other numbers.
    Choice(Expr, Vec<(Vec<Value>, Vec<Piece>)>),
}

/// What an inflected word refers to.
#[derive(Clone, Debug)]
pub(super) struct Referent {
    thing: Expr,
    /// 1 if it is a list of several things, of which `thing` is the first.
    several: Expr,
}

/// What the words before a part mean for it.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub capital: bool,
    /// The article and case of the name that is being printed, and whose it is.
    pub name: Option<(ThingName, Article, Case)>,
    pub previous: Option<Referent>,
    pub copies: usize,
}

fn subject_of(part: &Part) -> Option<&Subject> {
    match part {
        Part::Noun(subject, ..) | Part::Pronoun(subject, _) | Part::Agree(subject, ..) => {
            Some(subject)
        }
        _ => None,
    }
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

pub(super) fn word(text: &str, context: &mut Context, out: &mut Vec<Piece>) {
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return };
    out.push(Piece::Fixed(Part::Plain(match std::mem::take(&mut context.capital) {
        true => first.to_uppercase().chain(letters).collect(),
        false => text.to_owned(),
    })));
}

impl Lowering<'_> {
    pub(super) fn pieces(&mut self, parts: &[Part], context: &mut Context, out: &mut Vec<Piece>) {
        let mut parts = parts.iter().peekable();
        while let Some(part) = parts.next() {
            // The last name of a list is printed together with the punctuation after it.
            if let (Part::List(attribute, case), Some(Part::Plain(after))) = (part, parts.peek()) {
                let (glued, rest) =
                    after.split_at(after.find(char::is_whitespace).unwrap_or(after.len()));
                self.call(
                    Job::List(attribute.clone(), *case, glued.into(), context.capital),
                    context,
                    out,
                );
                word(rest, context, out);
                parts.next();
            } else {
                self.piece(part, context, out);
            }
        }
    }

    fn call(&mut self, job: Job, context: &mut Context, out: &mut Vec<Piece>) {
        context.capital = false;
        out.push(Piece::Run(vec![Statement::call(self.routine(job))]));
    }

    fn piece(&mut self, part: &Part, context: &mut Context, out: &mut Vec<Piece>) {
        match part {
            Part::Plain(text) => word(text, context, out),
            Part::Number(number, numeral) => self.numeral(number, *numeral, context, out),
            Part::Capital(inner) => {
                context.capital = true;
                self.pieces(inner, context, out);
                context.capital = false;
            }
            Part::Label(value) => self.name(value, Article::Bare, Case::Nominative, context, out),
            Part::Include(name) => self.include(name, context, out),
            Part::Call(name, arguments) => {
                let parameters = self
                    .story
                    .routines
                    .get(name)
                    .into_iter()
                    .flat_map(|routine| &routine.parameters);
                let mut block: Block = parameters
                    .zip(arguments)
                    .map(|(name, value)| Statement::set(name, value.clone()))
                    .collect();
                block.extend(context.capital.then(|| Statement::set(self.capital_due(), 1)));
                block.push(Statement::call(self.variant(name, context)));
                (context.capital, context.previous) = (false, None);
                out.push(Piece::Run(block));
            }
            Part::Noun(subject, article, case) => {
                let thing = self.referent(subject, context, out).thing;
                self.name(&thing, *article, *case, context, out);
            }
            Part::Pronoun(subject, case) => {
                self.by_gender(subject, &|gender| german::pronoun(gender, *case), context, out)
            }
            Part::Agree(subject, one, many) => {
                self.by_gender(
                    subject,
                    &|gender| if gender == Gender::Plural { many } else { one },
                    context,
                    out,
                );
            }
            Part::List(attribute, case) => self.call(
                Job::List(attribute.clone(), *case, String::new(), context.capital),
                context,
                out,
            ),
            Part::AdjectiveEnding => word(
                self.inflection(context).map_or("", Inflection::adjective_ending),
                context,
                out,
            ),
            Part::NounEnding => {
                let words = out.iter().rev().take(4).rev().filter_map(|piece| match piece {
                    Piece::Fixed(Part::Plain(text)) => Some(text.as_str()),
                    _ => None,
                });
                let stem: String = words.collect();
                word(
                    self.inflection(context).map_or("", |inflection| inflection.noun_ending(&stem)),
                    context,
                    out,
                );
            }
            Part::Footnote(text) => {
                let (mark, count) =
                    (self.footnote_mark(text), self.variable("footnotes seen", COUNTER, false));
                let number = vec![
                    Action::Add(count.clone(), 1.into()).into(),
                    Statement::set(&mark, Expr::variable(count)),
                ];
                out.push(Piece::Silent(vec![Statement::when(Expr::variable(&mark).is(0), number)]));
                self.pieces(
                    &["[".into(), Part::Number(Expr::variable(mark), Numeral::Digits), "]".into()],
                    context,
                    out,
                );
            }
            Part::FootnoteText(number, missing) => {
                self.call(Job::Footnote(number.clone(), missing.clone()), context, out);
                context.previous = None;
            }
            Part::Control(_) | Part::TypedNoun | Part::Picture(_) | Part::Music(_) => {
                out.push(Piece::Fixed(part.clone()))
            }
        }
    }

    pub(super) fn footnote_mark(&mut self, text: &TextName) -> VariableName {
        self.variable(&format!("footnote {text}"), COUNTER, false)
    }

    fn inflection(&self, context: &Context) -> Option<Inflection> {
        let (name, article, case) = context.name.as_ref()?;
        let thing = self.story.things.get(name)?;
        Some(Inflection::new(thing.gender?, thing.articles, *article, *case))
    }

    fn include(&mut self, name: &TextName, context: &mut Context, out: &mut Vec<Piece>) {
        let parts = self.story.texts.get(name).map_or(&[][..], |passage| &passage.text.parts);
        self.copy(parts, context, out);
    }

    fn copy(&mut self, parts: &[Part], context: &mut Context, out: &mut Vec<Piece>) {
        if parts.iter().all(is_plain) {
            return self.pieces(parts, context, out);
        }
        context.copies += 1;
        if context.copies <= MOST_COPIES {
            return self.pieces(parts, context, out);
        }
        self.call(Job::Print(parts.to_vec(), context.capital, context.name.clone()), context, out);
        context.previous = None;
    }

    fn referent(
        &mut self,
        subject: &Subject,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) -> Referent {
        let last = self.remembers_subject.then(|| {
            (
                self.variable("last subject", Kind::Thing, false),
                self.variable("last were several", Kind::Flag, false),
            )
        });
        let referent = match subject {
            Subject::Thing(thing) => Referent { thing: thing.clone(), several: 0.into() },
            Subject::List(attribute) => {
                out.push(Piece::Silent(vec![Statement::call(
                    self.routine(Job::Count(attribute.clone())),
                )]));
                let (first, several, _) = self.list_variables();
                Referent { thing: Expr::variable(first), several: Expr::variable(several) }
            }
            Subject::Previous => {
                let (thing, several) = last
                    .map_or((Expr::NOTHING, 0.into()), |(thing, several)| {
                        (Expr::variable(thing), Expr::variable(several))
                    });
                return context.previous.clone().unwrap_or(Referent { thing, several });
            }
        };
        if let Some((thing, several)) = last {
            out.push(Piece::Silent(vec![
                Statement::set(thing, referent.thing.clone()),
                Statement::set(several, referent.several.clone()),
            ]));
        }
        context.previous.insert(referent).clone()
    }

    fn by_gender<'w>(
        &mut self,
        subject: &Subject,
        choose: &dyn Fn(Gender) -> &'w str,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) {
        let Referent { thing, several } = self.referent(subject, context, out);
        let single = self.choice(&thing, context, &mut |lowering, value, context, out| {
            let thing = match value {
                Value::Thing(name) => lowering.story.things.get(name),
                _ => None,
            };
            word(
                choose(thing.and_then(|thing| thing.gender).unwrap_or(Gender::Neuter)),
                context,
                out,
            );
        });
        if several == 0.into() {
            out.extend(single);
        } else {
            let mut plural = Vec::new();
            word(choose(Gender::Plural), context, &mut plural);
            out.push(Piece::Choice(
                several,
                vec![(vec![Value::Number(0)], single), (vec![Value::Number(1)], plural)],
            ));
        }
        context.capital = false;
    }

    fn name(
        &mut self,
        value: &Expr,
        article: Article,
        case: Case,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) {
        let is_nested = context.copies > 0 && !matches!(value, Expr::Value(_));
        if is_nested
            || (self.wording == Wording::Shared && self.possible(value).len() > MOST_UNSHARED)
        {
            return self.call(
                Job::Name(value.clone(), article, case, context.capital),
                context,
                out,
            );
        }
        out.extend(self.names(value, article, case, context));
        context.capital = false;
    }

    /// The name of whichever value the expression has.
    pub(super) fn names(
        &mut self,
        value: &Expr,
        article: Article,
        case: Case,
        context: &Context,
    ) -> Vec<Piece> {
        self.choice(value, context, &mut |lowering, value, context, out| {
            let story = lowering.story;
            let label = match value {
                Value::Text(name) => return lowering.include(name, context, out),
                Value::Word(name) => {
                    let spelling = story.words.get(name).and_then(|word| word.spellings.first());
                    return word(spelling.map_or("", String::as_str), context, out);
                }
                Value::Place(name) => story.places.get(name).map(|place| &place.label),
                Value::Thing(name) => story.things.get(name).map(|thing| &thing.label),
                Value::Direction(name) => {
                    story.directions.get(name).map(|direction| &direction.label)
                }
                Value::State(name) => story.states.get(name).map(|state| &state.label),
                Value::Verb(name) => story.verbs.get(name).map(|verb| &verb.label),
                _ => None,
            };
            context.name = match value {
                Value::Thing(name) => Some((name.clone(), article, case)),
                _ => None,
            };
            if let Some(article) = lowering
                .inflection(context)
                .map(Inflection::article)
                .filter(|word| !word.is_empty())
            {
                word(&format!("{article} "), context, out);
            }
            lowering.copy(label.map_or(&[][..], |label| &label.parts), context, out);
        })
    }

    fn possible(&self, expr: &Expr) -> Vec<Value> {
        match expr {
            // This pass's own variables came after the survey.
            Expr::Variable(name) if !self.story.variables.contains_key(name) => [Value::Nothing]
                .into_iter()
                .chain(self.story.things.keys().cloned().map(Value::Thing))
                .collect(),
            _ => self.survey.possible(expr),
        }
    }

    /// What `case` gives for each value that the subject can have.
    fn choice(
        &mut self,
        subject: &Expr,
        context: &Context,
        case: &mut Wordsmith<'_, Self>,
    ) -> Vec<Piece> {
        let mut cases: IndexMap<Vec<Piece>, Vec<Value>> = IndexMap::new();
        for value in self.possible(subject) {
            let mut pieces = Vec::new();
            case(self, &value, &mut context.clone(), &mut pieces);
            cases.entry(pieces).or_default().push(value);
        }
        match cases.len() {
            0 | 1 => cases.into_keys().flatten().collect(),
            _ => vec![Piece::Choice(
                subject.clone(),
                cases.into_iter().map(|(pieces, values)| (values, pieces)).collect(),
            )],
        }
    }
}

type Wordsmith<'a, L> = dyn FnMut(&mut L, &Value, &mut Context, &mut Vec<Piece>) + 'a;
