//! The words of a text, as far as the facts tell them.

use koine_common::port::for_any_thing;
use koine_common::port::logic::truth;
use koine_common::port::wording::{self, capitalised};
use koine_core::story::*;
use koine_formatter::german::{self, Article};
use koine_formatter::{Control, Numeral};

use super::Constants;
use super::conditions::Wording;
use super::facts::*;
use super::operands::Known;

/// How deep texts are followed into each other.
const DEEPEST: usize = 16;

/// A part of a text, with what it includes and calls written out.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Part(Part),
    /// The next word begins with a capital.
    Capital,
    If(Condition, Vec<Piece>, Vec<Piece>),
    /// Rules that do more than print.
    Do(Block),
}

impl From<Part> for Piece {
    fn from(part: Part) -> Piece {
        Piece::Part(part)
    }
}

impl Piece {
    pub fn part(&self) -> Option<&Part> {
        if let Piece::Part(part) = self { Some(part) } else { None }
    }

    pub fn is_of_list(&self) -> bool {
        use Subject::List;
        matches!(
            self.part(),
            Some(Part::Agree(List(_), ..) | Part::Pronoun(List(_), _) | Part::Noun(List(_), ..))
        )
    }
}

/// What keeps the words from being known. A number is the position of a piece.
pub(super) enum Open {
    Cell(Cell),
    /// The piece stands for these.
    Piece(usize, Vec<Piece>),
    Test(usize, Condition, Vec<Piece>, Vec<Piece>),
    Number(usize, VariableName, Numeral),
}

/// The thing or word that the piece is about.
pub(super) fn subject_of(piece: &Piece) -> Option<&Expr> {
    match piece.part()? {
        Part::Noun(Subject::Thing(it), ..)
        | Part::Pronoun(Subject::Thing(it), _)
        | Part::Agree(Subject::Thing(it), ..)
        | Part::Count(_, Subject::Thing(it), _) => Some(it),
        Part::Label(Expr::State(it)) => Some(it),
        Part::Label(it) => Some(it),
        _ => None,
    }
}

/// The pieces with words that fit any thing in place of the chosen ones.
pub(super) fn vague(pieces: &[Piece], is_chosen: &dyn Fn(&Piece) -> bool) -> Vec<Piece> {
    let any = |piece: &Piece| match piece {
        Piece::If(test, then, no) => {
            Piece::If(test.clone(), vague(then, is_chosen), vague(no, is_chosen))
        }
        Piece::Part(Part::Number(number, _)) if is_chosen(piece) => {
            Part::Number(number.clone(), Numeral::Digits).into()
        }
        Piece::Part(part)
            if is_chosen(piece)
                && let Some(words) = for_any_thing(part) =>
        {
            Part::Plain(words).into()
        }
        _ => piece.clone(),
    };
    pieces.iter().map(any).collect()
}

fn only_prints(rules: &[Statement]) -> bool {
    rules.iter().all(|statement| match &statement.action {
        Action::If(_, then, otherwise) => only_prints(then) && only_prints(otherwise),
        action => matches!(action, Action::Print(..)),
    })
}

impl Constants<'_> {
    /// The pieces of rules that only print.
    pub(super) fn pieces_of_rules(&self, rules: &[Statement], depth: usize, out: &mut Vec<Piece>) {
        for (index, statement) in rules.iter().enumerate() {
            match &statement.action {
                Action::Print(text, ending) => {
                    self.pieces(&text.parts, depth, out);
                    let gap = match ending {
                        Ending::Space if index + 1 < rules.len() => Some(Control::Space),
                        Ending::Line => Some(Control::Close),
                        _ => None,
                    };
                    out.extend(gap.map(|gap| Part::Control(gap).into()));
                }
                Action::If(test, then, otherwise) => {
                    let [then, otherwise] = [then, otherwise].map(|rules| {
                        let mut own = Vec::new();
                        self.pieces_of_rules(rules, depth, &mut own);
                        let goes_on = matches!(
                            rules.last(),
                            Some(Statement { action: Action::Print(_, Ending::Space), .. })
                        );
                        own.extend(
                            (goes_on && index + 1 < rules.len())
                                .then(|| Part::Control(Control::Space).into()),
                        );
                        own
                    });
                    let does =
                        |pieces: &[Piece]| pieces.iter().any(|it| matches!(it, Piece::Do(_)));
                    out.push(match does(&then) || does(&otherwise) {
                        true => Piece::Do(vec![statement.clone()]),
                        false => Piece::If(test.clone(), then, otherwise),
                    });
                }
                _ => {}
            }
        }
    }

    fn pieces(&self, parts: &[Part], depth: usize, out: &mut Vec<Piece>) {
        for part in parts.iter().filter(|_| depth < DEEPEST) {
            match part {
                Part::Capital(inner) => {
                    out.push(Piece::Capital);
                    self.pieces(inner, depth, out);
                }
                Part::Include(name) | Part::Label(Expr::Value(Value::Text(name))) => {
                    let parts = self.story.texts.get(name).map_or(&[][..], |it| &it.text.parts);
                    self.pieces(parts, depth + 1, out);
                }
                Part::Call(name, arguments) => match self.story.routines.get(name) {
                    Some(routine) if only_prints(&routine.body) => {
                        let mut body = routine.body.clone();
                        NodeMut::Block(&mut body).rewrite(&mut |node| {
                            let NodeMut::Expr(expr) = node else { return };
                            let mut pairs = routine.parameters.iter().zip(arguments);
                            if let Some((_, argument)) =
                                pairs.find(|(name, _)| *expr == Expr::variable(*name))
                            {
                                expr.clone_from(argument);
                            }
                        });
                        self.pieces_of_rules(&body, depth + 1, out);
                    }
                    _ => out.push(Piece::Do(vec![
                        Action::Call(name.clone(), arguments.clone()).into(),
                    ])),
                },
                _ => out.push(part.clone().into()),
            }
        }
    }

    pub(super) fn words(&mut self, pieces: &[Piece], facts: &Facts) -> Result<Vec<Part>, Open> {
        let (mut parts, mut is_capital) = (Vec::new(), false);
        for (at, piece) in pieces.iter().enumerate() {
            let part = match piece {
                Piece::Capital => {
                    is_capital = true;
                    continue;
                }
                Piece::Do(_) => continue,
                Piece::If(test, then, otherwise) => {
                    let test = self.test(test, facts, Wording::Full);
                    return Err(match truth(&test) {
                        Some(holds) => {
                            Open::Piece(at, if holds { then } else { otherwise }.clone())
                        }
                        None => Open::Test(at, test, then.clone(), otherwise.clone()),
                    });
                }
                Piece::Part(part) => part,
            };
            let part = match (part, self.part(part, facts)) {
                (Part::Number(number @ Expr::Variable(_), Numeral::Digits), Err(_)) => {
                    Part::Number(number.clone(), Numeral::Digits)
                }
                (Part::Number(Expr::Variable(name), numeral), Err(_)) => {
                    return Err(Open::Number(at, name.clone(), *numeral));
                }
                (Part::Count(Expr::Variable(name), ..), Err(cell))
                    if cell.is_variable(name.as_str()) =>
                {
                    return Err(Open::Number(at, name.clone(), Numeral::Digits));
                }
                (Part::AgreeWithCount(count, one, several), Err(_)) => {
                    let [one, several] =
                        [one, several].map(|it| vec![Part::Plain(it.clone()).into()]);
                    return Err(Open::Piece(
                        at,
                        vec![Piece::If(count.clone().is(1), one, several)],
                    ));
                }
                (_, Ok(text @ Part::Label(Expr::Value(Value::Text(_))))) => {
                    let mut own = Vec::new();
                    self.pieces(&[text], DEEPEST / 2, &mut own);
                    own.retain(|it| it != piece);
                    return Err(Open::Piece(at, own));
                }
                (_, known) => known.map_err(Open::Cell)?,
            };
            parts.push(match part {
                Part::Plain(words) if !words.is_empty() && std::mem::take(&mut is_capital) => {
                    Part::Plain(capitalised(&words))
                }
                other => other,
            });
        }
        Ok(parts)
    }

    fn listed(&self, attribute: &AttributeName, facts: &Facts) -> Known<Vec<&Thing>> {
        let mut listed = Vec::new();
        for (name, thing) in &self.story.things {
            let cell = Cell::Attribute(Value::Thing(name.clone()), attribute.clone());
            listed.extend((self.read(cell, facts)? == YES).then_some(thing));
        }
        Ok(listed)
    }

    fn part(&self, part: &Part, facts: &Facts) -> Known<Part> {
        let gender = |attribute| {
            Ok(german::list_gender(self.listed(attribute, facts)?.into_iter().map(wording::gender)))
        };
        Ok(match part {
            Part::List(attribute, case) | Part::Noun(Subject::List(attribute), _, case) => {
                let listed = self.listed(attribute, facts)?;
                let name = |(index, thing): (usize, &&Thing)| {
                    let before =
                        if index == 0 { "" } else { german::list_separator(index, listed.len()) };
                    format!("{before}{}", wording::phrase(thing, Article::Indefinite, *case))
                };
                let list: String = listed.iter().enumerate().map(name).collect();
                Part::Plain(if listed.is_empty() { german::EMPTY_LIST.into() } else { list })
            }
            Part::Agree(Subject::List(attribute), one, several) => {
                german::verb_form(gender(attribute)?, one, several).into()
            }
            Part::Pronoun(Subject::List(attribute), case) => {
                german::pronoun(gender(attribute)?, *case).into()
            }
            Part::Control(_) => part.clone(),
            _ => {
                let (mut part, mut open) = (part.clone(), None);
                NodeMut::Part(&mut part).children(&mut |child| {
                    let NodeMut::Expr(expr) = child else { return };
                    match self.value(expr, facts) {
                        Ok(value) => *expr = value.into(),
                        Err(cell) => open = open.take().or(Some(cell)),
                    }
                });
                open.map_or(Ok(()), Err)?;
                match (wording::fixed(&part, self.story), &part) {
                    (_, Part::Label(Expr::Value(Value::Text(_)))) => part,
                    (Some(words), _) => Part::Plain(words),
                    (None, _) => vague(&[part.into()], &|_| true)
                        .pop()
                        .and_then(|it| it.part().cloned())
                        .filter(|it| matches!(it, Part::Plain(_)))
                        .unwrap_or("".into()),
                }
            }
        })
    }
}
