//! The limits on what the player can lift and on what a container can take.

use super::*;
use crate::syntax::built_in::{OBJECT, ON_TOP, SECOND};
use crate::syntax::features::STRENGTH;
use crate::syntax::members::{self, VOLUME, WEIGHT};
use crate::text::fold;

pub(super) const WEIGH: &str = "weigh load";
pub(super) const MEASURE: &str = "measure contents";

const PIECE: &str = "piece of load";
const CARRIER: &str = "carrier of piece";
/// The weight that `aObj` would add, with all that is in and on it.
const ADDED: &str = "added weight";
const SUM: &str = "sum of load";
pub(super) const TOO_HEAVY: &str = "too heavy";
pub(super) const TOO_LARGE: &str = "too large";
// Their values: `aObj` is too much by itself, or together with the rest.
const ALONE: i32 = 1;
const TOGETHER: i32 = 2;

/// Adds the routines that find out. They use variables of objects, so they come before lowering.
pub(crate) fn add_measures(story: &mut Story) {
    let total = |member: &str| -> i32 {
        let is_it = |name| members::split(name).is_some_and(|(_, found)| found == member);
        let values = story.variables.iter().filter(|(name, _)| is_it(name));
        values.map(|(_, x)| if let Value::Number(number) = x.initial { number } else { 0 }).sum()
    };
    let (weight, volume) = (total(WEIGHT), total(VOLUME));
    let (mut changes_weight, mut changes_volume, mut names_limit) = (false, false, false);
    story.walk(&mut |node, _| {
        let Some((name, is_changed)) = members::mention(node) else { return };
        let member = members::split(name).filter(|_| is_changed).map(|(_, member)| member);
        changes_weight |= member == Some(WEIGHT);
        changes_volume |= member == Some(VOLUME);
        names_limit |= name.as_str() == STRENGTH;
    });
    let is_limit = |(name, variable): &(&VariableName, &Variable)| {
        fold(name.as_str()) == fold(STRENGTH) && variable.kind.range().is_some()
    };
    let own_limit = story.variables.iter().find(is_limit).map(|(name, _)| name.clone());
    let limit = match own_limit {
        Some(name) => Some(Expr::Variable(name)),
        None => (names_limit && !story.variables.contains_key(STRENGTH)).then(|| var(STRENGTH)),
    };
    let mut routines = Vec::new();
    if changes_weight || weight > if limit.is_some() { 0 } else { 255 } {
        routines.push((WEIGH, weigh(limit.unwrap_or(255.into()))));
    }
    if changes_volume || volume > 0 {
        routines.push((MEASURE, measure()));
    }
    if routines.is_empty() {
        return;
    }
    story.routines.extend(routines.into_iter().map(|(x, body)| (x.into(), Routine::library(body))));
    let sum = Kind::Number { min: 0, max: i16::MAX.into() };
    let kinds = [Kind::Thing, Kind::Reference, sum, sum, FLAG, FLAG];
    for (name, kind) in [PIECE, CARRIER, ADDED, SUM, TOO_HEAVY, TOO_LARGE].into_iter().zip(kinds) {
        story.variables.insert(name.into(), Variable::scratch(kind));
    }
}

/// Stops a command that would bring `aObj` to the player, if it is too heavy.
pub(super) fn needs_strength(survey: &Survey) -> Block {
    let checks = [
        Statement::call(WEIGH),
        refuse(var(TOO_HEAVY).is(ALONE), "[Der aObj] [ist aObj] zu schwer für dich."),
        refuse(var(TOO_HEAVY).is(TOGETHER), "Für [den aObj] bist du schon zu schwer beladen."),
    ];
    only(survey.uses(TOO_HEAVY), checks)
}

/// Stops a command that would put `aObj` into `aObj2`, if it does not fit.
pub(super) fn needs_space(survey: &Survey) -> Block {
    let checks = [
        Statement::call(MEASURE),
        refuse(var(TOO_LARGE).is(ALONE), "[Der aObj] [passt/passen aObj] nicht [ins aObj2]."),
        refuse(var(TOO_LARGE).is(TOGETHER), "[Im aObj2] ist für [den aObj] kein Platz mehr."),
    ];
    only(survey.uses(TOO_LARGE), checks)
}

fn of(owner: &str, member: &str) -> Expr {
    Expr::Variable(members::join(owner, member))
}

fn add(sum: &str, amount: Expr) -> Statement {
    Action::Add(sum.into(), amount).into()
}

fn each_piece(condition: Condition, body: Block) -> Statement {
    Action::ForEach(PIECE.into(), Members::Things, condition, body).into()
}

fn weigh(limit: Expr) -> Block {
    let player = || vec![Expr::from(Value::Carried), Value::Worn.into()];
    // Goes outwards to `aObj`, to the player, or past the room.
    let climb = |from: Expr| {
        let ends = [player(), vec![var(OBJECT), Expr::NOTHING]].concat();
        let step = vec![Statement::set(CARRIER, var(CARRIER).holder())];
        [
            Statement::set(CARRIER, from),
            Action::While(!Condition::Is(var(CARRIER), ends), step).into(),
        ]
    };
    let is_borne = || Condition::Is(var(CARRIER), player());
    let count = [
        Statement::when(var(CARRIER).is(var(OBJECT)), vec![add(ADDED, of(PIECE, WEIGHT))]),
        Statement::when(!var(CARRIER).is(Expr::NOTHING), vec![add(SUM, of(PIECE, WEIGHT))]),
    ];
    let verdict = |value| vec![Statement::set(TOO_HEAVY, value)];
    let is_over = |sum| var(ADDED).is_positive().and(Condition::Greater(var(sum), limit.clone()));
    // The explorer tries putting a thing down only if a rule of the author's asks where it is.
    // The weights are the author's, so this test, which some borne piece always passes, is too.
    let lies = Condition::Is(var(PIECE).holder(), vec![Expr::Here, Expr::NOTHING]);
    let blame = each_piece(of(PIECE, WEIGHT).is_positive().and(!lies), verdict(TOGETHER));
    let blame = blame.action.at(Span::AUTHOR);
    let weighing = vec![
        Statement::set(ADDED, 0),
        Statement::set(SUM, 0),
        each_piece(of(PIECE, WEIGHT).is_positive(), [climb(var(PIECE)), count].concat()),
        Statement::when(is_over(SUM), vec![blame]),
        Statement::when(is_over(ADDED), verdict(ALONE)),
    ];
    // What comes out of the player's own bag adds nothing.
    let start = climb(var(OBJECT).holder()).to_vec();
    [verdict(0), start, vec![Statement::when(!is_borne(), weighing)]].concat()
}

fn measure() -> Block {
    let is_inside = var(PIECE).holder().is(var(SECOND)).and(!var(PIECE).has(ON_TOP));
    let verdict = |value| vec![Statement::set(TOO_LARGE, value)];
    let is_over = || Condition::Greater(var(SUM), of(SECOND, VOLUME));
    let together = vec![
        each_piece(is_inside, vec![add(SUM, of(PIECE, VOLUME))]),
        Statement::when(is_over(), verdict(TOGETHER)),
    ];
    let measuring =
        vec![Statement::set(SUM, of(OBJECT, VOLUME)), either(is_over(), verdict(ALONE), together)];
    let both_have_one = of(SECOND, VOLUME).is_positive().and(of(OBJECT, VOLUME).is_positive());
    [verdict(0), vec![Statement::when(both_have_one, measuring)]].concat()
}
