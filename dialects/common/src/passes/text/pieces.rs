//! A text's parts as fixed words, statements and choices.

use koine_core::story::*;
use koine_formatter::german::{self, Article, Case, Gender, Inflection};
use koine_formatter::{Control, Numeral};

use super::counts::by_count;
use super::names::NameForm;
use super::nouns::Referent;
use super::routines::Job;
use super::{Lowering, is_plain};
use crate::passes::edit::COUNTER;

/// A text inlines this many others and calls the rest. That bounds its growth, and lets it include itself.
const MOST_COPIES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Piece {
    Fixed(Part),
    /// Statements that print nothing.
    Silent(Block),
    /// Statements that print.
    Run(Block),
    /// The name of a value, by a routine that all texts share.
    Name(Expr, NameForm),
    /// The pieces for each group of values. An empty group stands for all other numbers.
    Choice(Expr, Vec<(Vec<Value>, Vec<Piece>)>),
}

/// Whose name is being printed, and in which form.
pub(super) type Within = Option<(ThingName, Inflection)>;

/// What the words before a part mean for it.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub capital: bool,
    pub name: Within,
    pub previous: Option<Referent>,
    pub copies: usize,
}

impl Context {
    pub fn inflection(&self) -> Option<Inflection> {
        self.name.as_ref().map(|&(_, inflection)| inflection)
    }
}

pub(super) fn word(text: &str, context: &mut Context, out: &mut Vec<Piece>) {
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return };
    out.push(Piece::Fixed(Part::Plain(match std::mem::take(&mut context.capital) {
        true => first.to_uppercase().chain(letters).collect(),
        false => text.to_owned(),
    })));
}

fn takes_punctuation(part: &Part) -> bool {
    match part {
        Part::Capital(inner) => matches!(inner[..], [Part::Count(..)]),
        _ => matches!(part, Part::List(..) | Part::Count(..)),
    }
}

impl Lowering<'_> {
    pub(super) fn pieces(&mut self, parts: &[Part], context: &mut Context, out: &mut Vec<Piece>) {
        let mut parts = parts.iter();
        loop {
            let declined = self.nested_head(parts.as_slice(), context, out);
            parts = parts.as_slice()[declined..].iter();
            let Some(part) = parts.next() else { return };
            // The last name of a list or a count is printed together with the punctuation after it.
            if let Some(Part::Plain(after)) = parts.as_slice().first()
                && takes_punctuation(part)
            {
                let (glued, rest) =
                    after.split_at(after.find(char::is_whitespace).unwrap_or(after.len()));
                self.piece(part, glued, context, out);
                word(rest, context, out);
                parts.next();
            } else {
                self.piece(part, "", context, out);
            }
        }
    }

    pub(super) fn call(&mut self, job: Job, context: &mut Context, out: &mut Vec<Piece>) {
        context.capital = false;
        out.push(Piece::Run(vec![Statement::call(self.routine(job))]));
    }

    /// `after` is what is glued to a list or a count.
    pub(super) fn piece(
        &mut self,
        part: &Part,
        after: &str,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) {
        match part {
            Part::Plain(text) => word(text, context, out),
            Part::Number(number, numeral) => self.numeral(number, *numeral, context, out),
            Part::Capital(inner) => {
                context.capital = true;
                match &inner[..] {
                    [count @ Part::Count(..)] => self.piece(count, after, context, out),
                    _ => self.pieces(inner, context, out),
                }
                context.capital = false;
            }
            Part::Label(value) => self.name(value, Article::Bare, Case::Nominative, context, out),
            Part::Include(name) => self.include(name, context, out),
            Part::Call(name, arguments) => {
                let routine = self.story.routines.get(name);
                let parameters = routine.into_iter().flat_map(|routine| &routine.parameters);
                let bind = |(name, value): (_, &Expr)| Statement::set(name, value.clone());
                let mut block: Block = parameters.zip(arguments).map(bind).collect();
                block.extend(context.capital.then(|| Statement::set(self.capital_due(), 1)));
                block.push(Statement::call(self.variant(name, context)));
                (context.capital, context.previous) = (false, None);
                out.push(Piece::Run(block));
                let glue = Piece::Fixed(Part::Control(Control::Glue));
                out.extend(self.spacing.contains(name).then_some(glue));
            }
            Part::Noun(subject, article, case) => {
                let thing = self.referent(subject, context, out).thing;
                self.name(&thing, *article, *case, context, out);
            }
            Part::Count(number, subject, case) => {
                self.counted(number, subject, *case, after, context, out)
            }
            Part::Pronoun(subject, case) => {
                self.by_gender(subject, &|gender| german::pronoun(gender, *case), context, out)
            }
            Part::Agree(subject, one, many) => {
                let choose = |gender| if gender == Gender::Plural { &**many } else { one };
                self.by_gender(subject, &choose, context, out);
            }
            Part::AgreeWithCount(number, one, many) => by_count(number, [one, many], context, out),
            Part::List(attribute, case) => {
                let job = Job::List(attribute.clone(), *case, after.into(), context.capital);
                self.call(job, context, out)
            }
            Part::AdjectiveEnding => {
                let ending = context.inflection().map_or("", Inflection::adjective_ending);
                word(ending, context, out)
            }
            Part::NounEnding => {
                let words = out.iter().rev().take(4).rev().filter_map(|piece| match piece {
                    Piece::Fixed(Part::Plain(text)) => Some(text.as_str()),
                    _ => None,
                });
                let stem: String = words.collect();
                let ending = context.inflection().map_or("", |it| it.noun_ending(&stem));
                word(ending, context, out);
            }
            Part::Genitive(_) => {}
            Part::Footnote(text) => {
                let (mark, count) =
                    (self.footnote_mark(text), self.variable("footnotes seen", COUNTER, false));
                let number = vec![
                    Action::Add(count.clone(), 1.into()).into(),
                    Statement::set(&mark, Expr::variable(count)),
                ];
                out.push(Piece::Silent(vec![Statement::when(Expr::variable(&mark).is(0), number)]));
                let number = Part::Number(Expr::variable(mark), Numeral::Digits);
                self.pieces(&["[".into(), number, "]".into()], context, out);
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

    pub(super) fn include(&mut self, name: &TextName, context: &mut Context, out: &mut Vec<Piece>) {
        let parts = self.story.texts.get(name).map_or(&[][..], |passage| &passage.text.parts);
        self.copy(parts, context, out);
    }

    pub(super) fn copy(&mut self, parts: &[Part], context: &mut Context, out: &mut Vec<Piece>) {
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
}
