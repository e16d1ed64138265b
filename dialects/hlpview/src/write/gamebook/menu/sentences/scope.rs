//! Rules that note the things that the parser would let a command name.

use koine_common::passes::alike_things;
use koine_common::passes::edit::{Additions, is_among};
use koine_core::story::*;

use crate::write::gamebook::runtime::{self, TOPIC, WHERE};

// The things that a command can name, and the topics that the player has met.
pub const IN_SIGHT: &str = "@K_IN_SIGHT";
pub const IN_REACH: &str = "@K_IN_REACH";
pub const KNOWN: &str = "has been seen";

pub fn declare(story: &mut Story) {
    let attribute = Attribute { library: true, ..Attribute::default() };
    story.attributes.extend([IN_SIGHT, IN_REACH, KNOWN].map(|it| (it.into(), attribute.clone())));
}

pub fn is_held(thing: Expr) -> Condition {
    let with_player = |it: &Expr| is_among(it, [Value::Carried, Value::Worn]);
    with_player(&thing.clone().holder()).or(with_player(&thing.holder().holder()))
}

/// A topic is a thing in the parser's scope. The `topics` are remembered once seen.
pub fn notes(
    story: &Story,
    language: &Language,
    topics: Vec<Value>,
    additions: &mut Additions,
) -> Block {
    let [each, other] = ["noted thing", "alike thing"].map(|it| additions.scratch(it, Kind::Thing));
    let is_lit = additions.scratch("menu is lit", Kind::Flag);
    let (thing, alike) = (|| Expr::variable(&each), || Expr::variable(&other));
    let for_each = |name: &VariableName, fits, body| {
        Statement::from(Action::ForEach(name.clone(), Members::Things, fits, body))
    };
    let mark =
        |it: Expr, name: &str, on| Statement::from(Action::SetAttribute(it, name.into(), on));
    let both = |it: Expr, on| vec![mark(it.clone(), IN_SIGHT, on), mark(it, IN_REACH, on)];

    // The parser also takes the words of a thing's printed name.
    let is_spelled = |it: &Thing| it.label.parts.iter().any(|part| matches!(part, Part::Plain(_)));
    let nameless =
        story.things.iter().filter(|(_, it)| it.vocabulary.nouns.is_empty() && !is_spelled(it));
    let is_named = !is_among(&thing(), nameless.map(|(name, _)| Value::Thing(name.clone())));
    let reach = Statement::when(Condition::Reachable(thing()), vec![mark(thing(), IN_REACH, true)]);
    let sight =
        Statement::when(Condition::Visible(thing()), vec![mark(thing(), IN_SIGHT, true), reach]);
    let sight = Statement::when(Expr::variable(&is_lit).is(1).or(is_held(thing())), vec![sight]);
    let mut block = vec![
        Action::If(
            Condition::Lit,
            vec![Statement::set(&is_lit, 1)],
            vec![Statement::set(&is_lit, 0)],
        )
        .into(),
        for_each(&each, is_named, [both(thing(), false), vec![sight]].concat()),
    ];
    // Of the alike things in one holder, the first stands for all.
    for kind in alike_things(story) {
        let is_of_kind = |it: Expr| {
            it.clone().has(IN_SIGHT).and(is_among(&it, kind.iter().cloned().map(Value::Thing)))
        };
        let is_beside = (!alike().is(thing())).and(alike().holder().is(thing().holder()));
        let hide = for_each(&other, is_of_kind(alike()).and(is_beside), both(alike(), false));
        block.push(for_each(&each, is_of_kind(thing()), vec![hide]));
    }

    let note = |it: Expr, place: i32| {
        vec![Statement::set(TOPIC, it), Statement::set(WHERE, place), runtime::call("@K_NOTE")]
    };
    let remember = Statement::when(is_among(&thing(), topics), vec![mark(thing(), KNOWN, true)]);
    let body =
        vec![remember, Action::If(is_held(thing()), note(thing(), 2), note(thing(), 1)).into()];
    block.push(for_each(&each, thing().has(IN_SIGHT), body));
    if let Some(player) = language.player.clone().map(Value::Thing).map(Expr::from) {
        block.extend([both(player.clone(), true), note(player, 3)].concat());
    }
    block
}
