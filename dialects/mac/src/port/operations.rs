//! Single statements and tests as MAC's terms.

use koine_common::port::standard::DARK;
use koine_core::story::*;

use super::constants::hands_are_full;
use super::rules::{Emitter, OPERATIONS, TYPED_NOUNS, TYPED_VERB, at_beginning, moves};
use super::sections::Numbers;
use crate::syntax::game::{Argument, HIGHEST, Term};
use crate::syntax::vocabulary::Keyword;
use crate::write::terms::{Formula, compare, numbered, sense, term};

/// The terms of which one holds if the subject has one of the values.
fn equalities(subject: &Expr, values: &[Expr], numbers: &mut Numbers<'_>) -> Vec<Formula> {
    let one = |keyword, argument| Formula::Term(term(keyword, argument, Argument::MISSING));
    let keywords = [Keyword::Verb, Keyword::Noun, Keyword::Noun2, Keyword::Noun3];
    let mut typed = [TYPED_VERB].into_iter().chain(TYPED_NOUNS).zip(keywords);
    match subject {
        Expr::Here => values.iter().map(|place| one(Keyword::At, numbers.entry(place))).collect(),
        Expr::Variable(name)
            if let Some((_, keyword)) = typed.find(|(it, _)| *it == name.as_str()) =>
        {
            values.iter().map(|word| one(keyword, numbers.entry(word))).collect()
        }
        Expr::Holder(thing) => {
            let thing = numbers.entry(thing);
            let [carried, worn] = [Value::Carried, Value::Worn].map(Expr::from);
            let has = values.contains(&carried) && values.contains(&worn);
            let is_present = has && values.contains(&Expr::Here);
            let each = values
                .iter()
                .filter(|it| !has || **it != worn)
                .filter(|it| !is_present || **it != Expr::Here);
            let holder = |value: &Expr| match value {
                _ if *value == carried && has => {
                    one(if is_present { Keyword::Present } else { Keyword::Has }, thing)
                }
                Expr::Here => one(Keyword::Here, thing),
                Expr::Value(Value::Carried) => one(Keyword::Carried, thing),
                Expr::Value(Value::Worn) => one(Keyword::Worn, thing),
                Expr::Value(Value::Nothing) => sense(one(Keyword::Exists, thing), true),
                place => Formula::Term(term(Keyword::IsIn, thing, numbers.entry(place))),
            };
            each.map(holder).collect()
        }
        _ => values
            .iter()
            .map(|it| compare(Keyword::Eq, numbers.operand(subject), numbers.operand(it)))
            .collect(),
    }
}

impl Emitter<'_> {
    pub(super) fn operations(&mut self, action: &Action, at: Span) -> Vec<Term> {
        let numbers = &mut self.numbers;
        let none = Argument::MISSING;
        let operation = match action {
            Action::Print(text, _) => {
                let (index, is_new) = self.messages.insert_full(text.parts.clone());
                self.positions.extend(is_new.then_some(at));
                numbered(Keyword::Message, index as i32 + 1)
            }
            Action::Pause(seconds) => {
                numbered(Keyword::Pause, seconds.map_or(0, |it| it.clamp(1, HIGHEST as u32) as i32))
            }
            Action::Set(name, value) => {
                term(Keyword::Set, numbers.variable(name), numbers.operand(value))
            }
            Action::Add(name, amount) | Action::Subtract(name, amount) => {
                let (adds, variable) = (matches!(action, Action::Add(..)), numbers.variable(name));
                let (adds, amount) = match amount {
                    Expr::Value(Value::Number(less @ ..0)) => {
                        (!adds, numbers.operand(&less.saturating_neg().into()))
                    }
                    _ => (adds, numbers.operand(amount)),
                };
                match amount {
                    Argument::Number(1) => {
                        term(if adds { Keyword::Inc } else { Keyword::Dec }, variable, none)
                    }
                    _ => term(if adds { Keyword::Add } else { Keyword::Sub }, variable, amount),
                }
            }
            Action::Roll(name, low, high) => {
                let (variable, low, high) =
                    (numbers.variable(name), numbers.operand(low), numbers.operand(high));
                if low == Argument::Number(1) {
                    return vec![term(Keyword::Roll, variable, high)];
                }
                let die = numbers.variable(&"die sides".into());
                let sides = [(Keyword::Set, high), (Keyword::Sub, low), (Keyword::Inc, none)];
                let throw = [(Keyword::Roll, die), (Keyword::Dec, none), (Keyword::Add, low)];
                let sides = sides.map(|(keyword, amount)| term(keyword, die, amount));
                return [sides, throw.map(|(keyword, amount)| term(keyword, variable, amount))]
                    .concat();
            }
            Action::Ask(name, most, answering) => {
                let keyword = if *answering == Answering::Optional {
                    Keyword::MChoice
                } else {
                    Keyword::FChoice
                };
                term(keyword, numbers.variable(name), numbers.operand(most))
            }
            Action::Go(place) => term(Keyword::Goto, numbers.entry(place), none),
            Action::Move(thing, Expr::Here) => term(Keyword::Create, numbers.entry(thing), none),
            Action::Move(thing, Expr::Value(Value::Nothing)) => {
                term(Keyword::Destroy, numbers.entry(thing), none)
            }
            Action::Move(thing, to) => {
                term(Keyword::Place, numbers.entry(thing), numbers.entry(to))
            }
            Action::Swap(one, other) => {
                term(Keyword::Swap, numbers.entry(one), numbers.entry(other))
            }
            Action::SetAttribute(place, name, on) if name.as_str() == DARK => {
                term(if *on { Keyword::Darken } else { Keyword::Light }, numbers.entry(place), none)
            }
            Action::Call(name, arguments) => {
                let keyword = OPERATIONS.iter().find(|(known, _)| *known == name.as_str());
                let argument = arguments.first().map_or(none, |it| numbers.entry(it));
                return Vec::from_iter(keyword.map(|&(_, keyword)| term(keyword, argument, none)));
            }
            Action::Stop => Term::bare(Keyword::Halt),
            Action::End(_) => Term::bare(Keyword::Quit),
            _ => return Vec::new(),
        };
        vec![operation]
    }

    pub(super) fn formula(&mut self, condition: &Condition, negated: bool) -> Formula {
        let numbers = &mut self.numbers;
        let bare = |keyword| Formula::Term(Term::bare(keyword));
        let formula = match condition {
            Condition::Not(inner) => return self.formula(inner, !negated),
            Condition::All(terms) | Condition::Any(terms) => {
                let is_all = matches!(condition, Condition::All(_)) != negated;
                return Formula::list(is_all, terms.iter().map(|term| self.formula(term, negated)));
            }
            Condition::Is(subject, values) => {
                let terms = equalities(subject, values, numbers).into_iter();
                return Formula::list(negated, terms.map(|term| sense(term, negated)));
            }
            _ if *condition == at_beginning() => bare(Keyword::Begin),
            _ if *condition == moves() => bare(Keyword::Move),
            _ if *condition == hands_are_full() => bare(Keyword::Full),
            Condition::Lit => sense(bare(Keyword::Dark), true),
            Condition::Visible(thing) => {
                Formula::Term(term(Keyword::Present, numbers.entry(thing), Argument::MISSING))
            }
            Condition::Less(a, b) => compare(Keyword::Lt, numbers.operand(a), numbers.operand(b)),
            Condition::Greater(a, b) => {
                compare(Keyword::Gt, numbers.operand(a), numbers.operand(b))
            }
            Condition::Chance(times, of) => match (numbers.operand(times), numbers.operand(of)) {
                (Argument::Number(1), of) => {
                    Formula::Term(term(Keyword::Random, of, Argument::MISSING))
                }
                (times, _) => Formula::Term(term(Keyword::Chance, times, Argument::MISSING)),
            },
            _ => Formula::constant(false),
        };
        sense(formula, negated)
    }
}
