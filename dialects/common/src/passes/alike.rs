//! Things with one name and a plural. The player is never asked which of them is meant, so a
//! writer's parser takes any of them, and the rules that are added here choose.

use indexmap::IndexMap;
use koine_core::story::*;

use super::edit::{Additions, call_of, is_among};

/// Each set of two or more such things, in the order of the story.
pub fn alike_things(story: &Story) -> Vec<Vec<ThingName>> {
    let mut kinds: IndexMap<_, Vec<ThingName>> = IndexMap::new();
    for (name, thing) in &story.things {
        if let Some(plural) = &thing.plural {
            kinds.entry((plural, &thing.label.parts)).or_default().push(name.clone());
        }
    }
    kinds.into_values().filter(|things| things.len() > 1).collect()
}

/// Begins `respond` by choosing as Koine's parser does: one that the verb can handle, else one in
/// the player's hand, else the first.
pub fn choose_among_alike(story: &mut Story) {
    let kinds = alike_things(story);
    if kinds.is_empty() || !matches!(story.grammar, Grammar::Sentences(_)) {
        return;
    }
    let verb = story.field(Field::Verb).map_or(Expr::NOTHING, Expr::variable);
    let verb_is = |handling| {
        let handlers = story.handlers.iter().filter(move |it| it.handling == handling);
        is_among(&verb, handlers.map(|it| Value::Verb(it.verb.clone())))
    };
    let source = story.field(Field::Second).map(Expr::variable);
    let mut block = Block::new();
    for field in [Field::First, Field::Second] {
        let Some(variable) = story.field(field) else { continue };
        for kind in &kinds {
            let things = || kind.iter().cloned().map(Value::Thing);
            // A later rule overrides an earlier one, so the best case and the first thing come last.
            let prefer = |suits: &dyn Fn(Expr) -> Condition| -> Block {
                let take = |it: Value| {
                    Statement::when(suits(it.clone().into()), vec![Statement::set(variable, it)])
                };
                things().rev().map(take).collect()
            };
            let mut body = prefer(&Condition::Reachable);
            body.extend(prefer(&|it| it.holder().is(Value::Carried)));
            if field == Field::First {
                let lying = prefer(&|it| {
                    let is_held = is_among(&it.clone().holder(), [Value::Carried, Value::Worn]);
                    (!is_held).and(Condition::Reachable(it))
                });
                let worn = prefer(&|it| it.holder().is(Value::Worn));
                let from_there = source.clone().map(|source| {
                    let within = prefer(&|it| it.holder().is(source.clone()));
                    Statement::when(!source.is(Expr::NOTHING), within)
                });
                let taking = lying.into_iter().chain(from_there).collect();
                body.push(Statement::when(verb_is(Handling::Take), taking));
                body.push(Statement::when(verb_is(Handling::Remove), worn));
            }
            block.push(Statement::when(is_among(&Expr::variable(variable), things()), body));
        }
    }
    block.extend(call_of(&story.turn.respond));
    let mut additions = Additions::to(story);
    story.turn.respond = Some(additions.routine("choose among alike", block));
    additions.finish(story);
}
