//! Counted nouns.

use koine_core::story::*;
use koine_formatter::Numeral;
use koine_formatter::german::{Case, Gender, Inflection, count_word};

use super::names::lead;
use super::nouns::Referent;
use super::pieces::{Context, Piece, word};
use super::routines::Job;
use super::{Lowering, Wording};
use crate::passes::edit::kind_of;

/// The least count from which on all are worded alike: the numeral, and the same plural.
const REGULAR: i32 = 4;

/// The first word if the number is 1, and else the second.
pub(super) fn by_count(
    number: &Expr,
    words: [&str; 2],
    context: &mut Context,
    out: &mut Vec<Piece>,
) {
    let [one, many] = words.map(|text| {
        let mut pieces = Vec::new();
        word(text, &mut context.clone(), &mut pieces);
        pieces
    });
    context.capital = false;
    out.push(Piece::Choice(
        number.clone(),
        vec![(vec![Value::Number(1)], one), (Vec::new(), many)],
    ));
}

impl Lowering<'_> {
    pub(super) fn counted(
        &mut self,
        number: &Expr,
        subject: &Subject,
        case: Case,
        mut after: &str,
        context: &mut Context,
        out: &mut Vec<Piece>,
    ) {
        let thing = self.referent(subject, context, out).thing;
        let several = if let Expr::Value(Value::Number(count)) = *number
            && !self.is_wide(&thing)
        {
            out.extend(self.so_many(count, true, &thing, case, context));
            i32::from(count != 1).into()
        } else {
            if self.wording == Wording::WholePhrases && matches!(thing, Expr::Value(_)) {
                out.push(self.every_count(number, &thing, case, context));
            } else {
                let is_whole = self.wording == Wording::WholePhrases;
                let glued = if is_whole { std::mem::take(&mut after) } else { "" };
                let [number, thing] = self.count_operands([number, &thing], out);
                let job = Job::Counted(number, thing, case, glued.into(), context.capital);
                self.call(job, context, out);
            }
            let several = self.variable("several counted", Kind::Flag, true);
            let [no, yes] = [0, 1].map(|truth| vec![Statement::set(&several, truth)]);
            out.push(Piece::Silent(vec![Action::If(number.clone().is(1), no, yes).into()]));
            Expr::variable(several)
        };
        context.capital = false;
        self.refer_to(Referent { thing, several }, context, out);
        word(after, context, out);
    }

    /// What a routine reads the number and the thing from. All counts of a wide subject share one.
    fn count_operands(&mut self, operands: [&Expr; 2], out: &mut Vec<Piece>) -> [Expr; 2] {
        let is_wide = self.is_wide(operands[1]);
        let kinds = [kind_of(operands[0], self.story), Kind::Thing];
        std::array::from_fn(|index| match operands[index] {
            operand if !is_wide || matches!(operand, Expr::Value(_)) => operand.clone(),
            operand => {
                let shared = self.additions.temporary("the counted", kinds[index], index);
                out.push(Piece::Silent(vec![Statement::set(&shared, operand.clone())]));
                Expr::Variable(shared)
            }
        })
    }

    /// The body of a routine that prints so many of the thing.
    pub(super) fn counting(
        &mut self,
        number: &Expr,
        thing: &Expr,
        case: Case,
        after: &str,
        capital: bool,
    ) -> Block {
        let mut context = Context { capital, ..Context::default() };
        let irregular = 0..if case == Case::Genitive { REGULAR } else { 2 };
        let mut cases = Vec::from_iter(irregular.map(|count| {
            (number.clone().is(count), self.so_many(count, true, thing, case, &context))
        }));
        cases.push((thing.clone().is(Expr::NOTHING), Vec::new()));
        let mut others = Vec::new();
        self.numeral(number, Numeral::Cardinal, &mut context, &mut others);
        word(" ", &mut context, &mut others);
        others.extend(self.so_many(REGULAR, false, thing, case, &context));
        let mut print = |mut pieces: Vec<Piece>| {
            pieces.push(Piece::Fixed(after.into()));
            self.phrases(pieces, Span::LIBRARY)
        };
        let others = print(others);
        cases.into_iter().rfold(others, |otherwise, (when, pieces)| {
            vec![Action::If(when, print(pieces), otherwise).into()]
        })
    }

    /// A whole phrase for each number that is a word, and one for all that are digits.
    fn every_count(&mut self, number: &Expr, thing: &Expr, case: Case, context: &Context) -> Piece {
        let counts = self.possible_numbers(number, 0..=100).into_iter();
        let mut cases = Vec::from_iter(counts.map(|count| {
            (vec![Value::Number(count)], self.so_many(count, true, thing, case, context))
        }));
        let digits = [Part::Number(number.clone(), Numeral::Digits), " ".into()].map(Piece::Fixed);
        let context = Context { capital: false, ..context.clone() };
        let plural = self.so_many(REGULAR, false, thing, case, &context);
        cases.push((Vec::new(), digits.into_iter().chain(plural).collect()));
        Piece::Choice(number.clone(), cases)
    }

    /// The name of whichever thing it is, for this count.
    fn so_many(
        &mut self,
        count: i32,
        with_number: bool,
        thing: &Expr,
        case: Case,
        context: &Context,
    ) -> Vec<Piece> {
        self.choice(thing, context, &mut |lowering, value, context, out| {
            let Value::Thing(name) = value else { return };
            let Some(thing) = lowering.story.things.get(name) else { return };
            if count != 1 && !thing.is_countable() {
                // Not every target can take a turn back, so the fault is printed in the name's place.
                return word(&format!("({})", Thing::uncountable(name)), context, out);
            }
            let gender = thing.gender.unwrap_or(Gender::Neuter);
            let inflection = Inflection::counted(count, gender, case);
            lead(count_word(count, gender, case).as_deref().filter(|_| with_number), context, out);
            lead(inflection.lead(), context, out);
            match &thing.plural {
                Some(plural) if count != 1 => {
                    word(&inflection.decline_plural(plural), context, out)
                }
                _ => lowering.label(name, thing, inflection, context, out),
            }
        })
    }
}
