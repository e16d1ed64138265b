//! The standard commands: going, getting and dropping, and the replies when no rule has run.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

fn noun_is_unknown() -> Condition {
    Expr::variable(NOUN).is(Expr::NOTHING)
}

/// Moves the player. It runs before the author's rules, which are never tried for a move.
pub fn walk(game: &Game<'_>) -> Block {
    let mut block = Block::new();
    if game.vocabulary.verbs.contains_key(&GO) {
        let ways = game.vocabulary.ways().map(|(name, noun, _)| {
            Statement::when(
                is_noun([noun]),
                vec![Statement::set(WAY, Value::Direction(name.into()))],
            )
        });
        let ask = stop_if(noun_is_unknown(), vec![say("Which way?")]);
        block.push(Statement::when(is_verb(GO), [ask].into_iter().chain(ways).collect()));
    }
    let exit = || Expr::Here.exit(Expr::variable(WAY));
    let fall = vec![say(FALL), Statement::call(FAREWELL), Action::End(None).into()];
    let step = vec![
        Statement::when(is_dark(game), vec![say("Moving blind is a risk.")]),
        stop_if(Condition::IsPlace(exit()), vec![Action::Go(exit()).into(), redraw()]),
        either(is_dark(game), fall, vec![say("There is no way through there.")]),
    ];
    let lone = game.vocabulary.ways().map(|(name, ..)| Value::Verb(name.into()).into());
    let going =
        game.vocabulary.verbs.contains_key(&GO).then(|| Value::Verb(names::verb(GO)).into());
    let is_move = Condition::Is(Expr::variable(VERB), lone.chain(going).collect());
    block.push(stop_if(is_move.and(!Expr::variable(WAY).is(Expr::NOTHING)), step));
    block
}

/// GET, DROP and the refusals. It runs if none of the author's rules has.
pub fn unmatched(game: &Game<'_>) -> Block {
    let transfer = |from: Expr, to: Expr, done: &str, absent: &str| {
        let found = vec![Action::Move(each(), to).into(), say(done), Action::Stop.into()];
        vec![for_each_item(is_named(game).and(each().holder().is(from)), found), say(absent)]
    };
    let hands = || Expr::from(Value::Carried);
    let get = transfer(Expr::Here, hands(), "Taken.", "I see nothing like that to take.");
    let drop = transfer(hands(), Expr::Here, "Dropped.", "I have nothing like that to drop.");
    let handled = [(GET, vec![unless_full(game, get)]), (DROP, drop)];
    let handled = handled.into_iter().filter(|(verb, _)| game.vocabulary.verbs.contains_key(verb));
    let mut block = Block::from_iter(handled.map(|(verb, body)| {
        let ask = stop_if(noun_is_unknown(), vec![say("I don't know which thing you mean.")]);
        stop_if(is_verb(verb), [vec![ask], body].concat())
    }));
    block.extend(bare_look(game).map(|condition| stop_if(condition, Block::new())));
    block.push(stop_if(has_rules(game), vec![say("Not as things stand.")]));
    block.push(say("I don't see how to do that."));
    block
}

/// Whether the command's noun names the item. An item has one noun in a story, but a game may
/// list that word twice, the second time with other synonyms.
fn is_named(game: &Game<'_>) -> Condition {
    let noun = || Expr::Noun(Box::new(each()));
    let nouns = game.database.items.iter().map(|item| game.vocabulary.nouns_of(item));
    let repeated: BTreeSet<_> =
        nouns.filter_map(<[_]>::split_first).filter(|(_, others)| !others.is_empty()).collect();
    repeated.into_iter().fold(noun().is(Expr::variable(NOUN)), |named, (&first, others)| {
        named.or(is_noun(others.iter().copied()).and(noun().is(Value::Word(names::word(first)))))
    })
}

/// Whether some rule matches the command's words. If none ran, its conditions must have failed.
fn has_rules(game: &Game<'_>) -> Condition {
    let mut asked = BTreeMap::<_, BTreeSet<_>>::new();
    for trigger in game.database.rules.iter().map(|rule| rule.trigger) {
        if let Trigger::Command { verb, noun } = trigger
            && game.vocabulary.reaches(trigger)
        {
            asked.entry(verb).or_default().insert(noun);
        }
    }
    let others = asked.into_iter().filter(|(verb, _)| ![GET, DROP].contains(verb));
    let cases = others.map(|(verb, nouns)| match nouns.into_iter().collect::<Option<Vec<_>>>() {
        Some(nouns) => is_verb(verb).and(is_noun(nouns)),
        None => is_verb(verb),
    });
    Condition::Any(cases.collect())
}

fn bare_look(game: &Game<'_>) -> Option<Condition> {
    Some(is_verb(game.vocabulary.verb("look")?).and(!is_set(MORE_WORDS)))
}

/// The original keeps the room in a window, so many games have no command to show it again.
pub fn look(game: &Game<'_>) -> Option<Statement> {
    Some(Statement::when(bare_look(game)?, vec![redraw(), Statement::call(REFRESH)]))
}
