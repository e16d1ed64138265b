//! Taking a thing unasked, because a command needs it in the player's hand.

use super::names::EDIBLE;
use super::*;
use crate::syntax::built_in::*;

pub(super) const HOLD: &str = "have in hand";
/// Keeps `aObj2` meanwhile, which would say where the thing is taken from.
pub(super) const KEPT: &str = "kept object";
pub(super) const REFUSAL: &str = "Dazu musst du [den aObj] erst in die Hand nehmen.";

pub(super) fn are_needed(survey: &Survey) -> bool {
    survey.has(EDIBLE) && !survey.usage.declares(food::EAT) || !survey.stock.in_hand().is_empty()
}

/// A thing is not taken if that would slip past a rule of the author's.
pub(super) fn routines(survey: &Survey) -> Routines {
    let take = match &survey.usage.guarded {
        None => vec![say(REFUSAL), Action::Stop.into()],
        Some(things) => {
            let guard = refuse(Condition::Is(object(), things.clone()), REFUSAL);
            let take = vec![
                Statement::set(KEPT, var(SECOND)),
                Statement::set(SECOND, Expr::NOTHING),
                Statement::call(commands::TAKE_THING),
                Statement::set(SECOND, var(KEPT)),
            ];
            [only(!things.is_empty(), [guard]), take].concat()
        }
    };
    let body = vec![
        clothes::must_be_off(survey),
        Statement::when(!object().holder().is(Value::Carried), take),
    ];
    if are_needed(survey) { vec![(HOLD, body)] } else { Vec::new() }
}

/// Comes before `VorAusf`, so that a rule for giving or throwing need not check.
pub(super) fn before_rules(survey: &Survey) -> Block {
    let commands = survey.stock.in_hand();
    let is_needed = !commands.is_empty();
    let mut needs = Condition::Is(var(COMMAND), commands);
    if let Some(player) = &survey.usage.player {
        needs = needs.and(!object().is(Value::Thing(player.clone())));
    }
    only(is_needed, [Statement::when(needs, vec![Statement::call(HOLD)])])
}
