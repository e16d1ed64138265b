//! From one list of rules to rules at places, things and verbs.
//!
//! A turn visits those in a fixed order. Of two rules that can answer the same command, the earlier
//! must not get a later stage, so the list is read backwards, and each rule gets the best home that
//! the rules after it leave.

use koine_core::story::*;

use super::Draft;
use super::logic::{assume, conjuncts, is_final, tidy};
use super::reach::{Axis, Fixtures, Index, Reach, fixtures};
use super::standard::*;

/// Where a rule goes, in the order of a turn.
#[derive(Clone)]
enum Home {
    First,
    Place(PlaceName),
    Thing(ThingName),
    Last,
    Verb(VerbName),
}

impl Home {
    const STAGES: usize = 5;

    fn stage(&self) -> usize {
        match self {
            Home::First => 0,
            Home::Place(_) => 1,
            Home::Thing(_) => 2,
            Home::Last => 3,
            Home::Verb(_) => 4,
        }
    }
}

/// Moves the rules of [`FIRST`] to their homes, ahead of the rules that are there already.
///
/// `is_shared` tells the rules that can also run with their thing as the second noun.
pub(super) fn distribute(draft: &mut Draft, is_shared: &dyn Fn(&Reach) -> bool) {
    let fixtures = fixtures(&draft.story);
    let mut rules = Vec::new();
    draft.take_rules(FIRST).into_iter().for_each(|rule| split(rule, &fixtures, &mut rules));
    let mut later: [Index; Home::STAGES] = Default::default();
    let mut placed = Vec::new();
    for mut rule in rules.into_iter().rev() {
        let reach = Reach::of(&rule, &fixtures);
        let latest = later.iter().position(|index| index.meets(&reach)).unwrap_or(Home::STAGES);
        let mut homes = homes(&rule, &reach, draft).into_iter();
        let home = homes.find(|home| home.stage() <= latest).unwrap_or(Home::First);
        later[home.stage()].add(&reach);
        let known = match &home {
            Home::Place(name) => Some((Expr::Here, Value::Place(name.clone()))),
            Home::Thing(name) if !is_shared(&reach) => Some((noun(), Value::Thing(name.clone()))),
            Home::Verb(name) => Some((Expr::variable(VERB), Value::Verb(name.clone()))),
            _ => None,
        };
        known.into_iter().for_each(|(subject, value)| assume(&mut rule, &subject, &[value.into()]));
        placed.push((home, rule));
    }
    let last = draft.take_rules(LAST);
    let story = &mut draft.story;
    for (home, rule) in placed.into_iter().rev() {
        let hook = |hooks: &mut Hooks, name: &str| {
            hooks.entry(name.into()).or_default().push(rule.clone())
        };
        match &home {
            Home::First => story.routines.entry(FIRST.into()).or_default().body.push(rule),
            Home::Last => story.routines.entry(LAST.into()).or_default().body.push(rule),
            Home::Place(name) => {
                story.places.get_mut(name).into_iter().for_each(|it| hook(&mut it.hooks, BEFORE))
            }
            Home::Thing(name) => {
                story.things.get_mut(name).into_iter().for_each(|it| hook(&mut it.hooks, BEFORE))
            }
            Home::Verb(name) => {
                story.verbs.get_mut(name).into_iter().for_each(|it| hook(&mut it.hooks, PERFORM))
            }
        }
    }
    draft.add_rules(LAST, last);
    tidy(&mut draft.story);
}

/// Makes a rule of each one in a block that has no place, so that each can find its own home.
fn split(rule: Statement, fixtures: &Fixtures, out: &mut Block) {
    let is_of_command = |test: &Condition| {
        !Node::Condition(test).does(|effect| {
            !matches!(effect, Effect::Reads(Lvalue::Variable(name)) if [VERB, NOUN].contains(&name.as_str()))
        })
    };
    let has_place = Reach::of(&rule, fixtures).only(Axis::Place).is_some();
    match rule.action {
        Action::If(condition, then, otherwise)
            if !has_place
                && otherwise.is_empty()
                && matches!(conjuncts(&condition), [only] if is_of_command(only))
                && then.iter().all(is_final)
                && then
                    .iter()
                    .all(|it| matches!(&it.action, Action::If(.., no) if no.is_empty())) =>
        {
            for (index, inner) in then.into_iter().enumerate() {
                // The first keeps the block's position, and so its comment.
                let at = if index == 0 { rule.at } else { inner.at };
                if let Action::If(own, body, _) = inner.action {
                    let both = condition.clone().and(own);
                    split(Action::If(both, body, Block::new()).at(at), fixtures, out);
                }
            }
        }
        action => out.push(action.at(rule.at)),
    }
}

/// The homes that a rule could have, the best first.
fn homes(rule: &Statement, reach: &Reach, draft: &Draft) -> Vec<Home> {
    // The later stages are chosen by the command and the place, which such a rule changes.
    let redirects = Node::Statement(rule).does(|effect| match effect {
        Effect::Writes(Lvalue::Variable(name), _) => name.as_str() == VERB,
        Effect::Writes(Lvalue::Here, _) => !is_final(rule),
        _ => false,
    });
    if redirects || reach.triggers() == [[None, None, None]] && !is_final(rule) {
        return Vec::new();
    }
    let mut homes = Vec::new();
    if let Some(Value::Place(name)) = reach.only(Axis::Place) {
        homes.push(Home::Place(name.clone()));
    }
    if let Some(Value::Thing(name)) = reach.only(Axis::Noun) {
        let is_word = draft.story.things.get(name).is_some_and(|thing| has(thing, UNLISTED));
        homes.insert(if is_word { homes.len() } else { 0 }, Home::Thing(name.clone()));
    }
    if let Some(Value::Verb(name)) = reach.only(Axis::Verb)
        && draft.commands.get(name).is_some_and(|command| command.standard.is_none())
    {
        homes.push(Home::Verb(name.clone()));
    }
    homes.push(Home::Last);
    homes
}
