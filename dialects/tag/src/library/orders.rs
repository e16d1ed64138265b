//! Orders, as in "Wirt, geh nach Norden".
//!
//! Only the `BefAusf` of the one who is addressed sees what was asked for. To all other rules the
//! command is `befehlen`, with that one as `aObj`, so none can take it for a deed of the player's.

use super::*;
use crate::syntax::built_in::*;

pub(super) const ORDER: &str = "befehlen";
const GREET: &str = "grüßen";
pub(super) const ACTOR: &str = "the actor";

/// Each part of a command, and the variable that keeps it while the command is `befehlen`.
const PARTS: [(&str, &str, Kind); 4] = [
    (COMMAND, "ordered command", Kind::Reference),
    (OBJECT, "ordered object", Kind::Thing),
    (SECOND, "ordered second object", Kind::Thing),
    (HEADING, "ordered direction", Kind::Reference),
];

/// The command goes by another name if the author has taken its own.
pub(super) fn command(survey: &Survey) -> &'static str {
    if survey.usage.declares(ORDER) { "give order" } else { ORDER }
}

/// Lets the parser take orders.
pub(super) fn declare(story: &mut Story, survey: &Survey) {
    story.variables.insert(ACTOR.into(), parsed(Field::Actor, Kind::Thing));
    if let Grammar::Sentences(language) = &mut story.grammar
        && survey.usage.has_orders
    {
        language.orders = Some(ORDERS.into());
        story.variables.extend(PARTS.map(|(_, kept, kind)| (kept.into(), Variable::scratch(kind))));
    }
}

fn disguise(survey: &Survey) -> Block {
    let values = [verb(command(survey)), var(ACTOR), Expr::NOTHING, Expr::NOTHING];
    PARTS.iter().zip(values).map(|((part, ..), value)| Statement::set(*part, value)).collect()
}

/// Turns an order into `befehlen`.
pub(super) fn rephrase(survey: &Survey, player: Option<&ThingName>) -> Block {
    let keep = PARTS.map(|(part, kept, _)| Statement::set(kept, var(part)));
    let nobody = player.map(|name| Value::Thing(name.clone()).into()).into_iter();
    let is_order = !Condition::Is(var(ACTOR), nobody.chain([Expr::NOTHING]).collect());
    let order = [only(survey.usage.has_orders, keep), disguise(survey)].concat();
    vec![Statement::when(is_order, order)]
}

/// "Wirt, hallo" is no order.
pub(super) fn rephrase_greeting(survey: &Survey) -> Block {
    let greet = vec![Statement::set(OBJECT, var(ACTOR)), Statement::set(ACTOR, Expr::NOTHING)];
    vec![Statement::when(command_is(survey, GREET).and(object().is(Expr::NOTHING)), greet)]
}

pub(super) fn cases(survey: &Survey, name: &str) -> Vec<Case> {
    if name != ORDER || !survey.usage.has_orders {
        return Vec::new();
    }
    let ask = [
        PARTS.map(|(part, kept, _)| Statement::set(part, var(kept))).into(),
        survey.run(var(ACTOR), ORDERS),
        vec![Statement::set(HOLDER, var(ACTOR))],
        vec![say("[Der y] [macht/machen y] keine Anstalten, das zu tun.")],
    ];
    let obey =
        [vec![Action::Attempt(ask.concat()).into()], disguise(survey), vec![Action::Stop.into()]];
    vec![(Condition::HasHook(var(ACTOR), ORDERS.into()), obey.concat())]
}
