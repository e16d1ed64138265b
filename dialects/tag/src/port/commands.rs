//! A TAG story's commands, as a draft has them.

use std::collections::HashSet;

use koine_common::port::standard::{FALLBACK, has};
use koine_common::port::{Command, Draft, Operand, Slot, Standard};
use koine_core::story::*;
use koine_formatter::german::Case;

use crate::library::portable;
use crate::syntax::built_in::{COMMAND, HEADING, OBJECT, PERFORM, PERSON, SECOND};
use crate::syntax::features::{Remark, door_sides};

/// The one reply of all the library's commands that only reply.
const IDLE: &str = "Das bringt dich nicht weiter.";

/// Makes one command of each verb and its other forms, and leaves out those that do nothing here.
pub(super) fn declare(draft: &mut Draft) {
    let story = &draft.story;
    let mut named = HashSet::new();
    story.walk(&mut |node, at| match node {
        Node::Expr(Expr::Value(Value::Verb(name))) if at.is_authors() => _ = named.insert(name),
        _ => {}
    });
    let has_doors = story.things.values().any(|thing| door_sides(thing).is_some());
    let mut verbs = indexmap::IndexMap::new();
    for (name, verb) in story.verbs.iter().filter(|(_, it)| portable::command_of(it).is_none()) {
        let standard = portable::STANDARD.iter().find(|(known, _)| *known == name.as_str());
        let standard = standard.map(|&(_, standard)| standard);
        let mut rules = verb.hooks.get(PERFORM).cloned().unwrap_or_default();
        let is_own =
            !verb.library && (rules.is_empty() || rules.iter().any(|it| it.at.is_authors()));
        let is_idle = !is_own && standard.is_none() && portable::is_idle(name, &rules, story);
        let is_needed =
            named.contains(name) || !verb.library || has_doors && name.as_str() == portable::ENTER;
        let is_left_out = portable::LEFT_OUT.contains(&name.as_str()) || verb.spellings.is_empty();
        if verb.library && is_left_out || is_idle && !is_needed {
            continue;
        }
        if is_idle || rules.is_empty() && standard.is_none() {
            let refuses = Node::Block(&rules).does(|effect| effect == Effect::Jumps(Jump::Stop))
                && ends_in_stop(&rules);
            rules = vec![Statement::print(vec![IDLE.into()], Ending::Space)];
            rules.extend(refuses.then(|| Action::Stop.into()));
        } else if let [Statement { action: Action::Call(routine, _), .. }] = &rules[..]
            && !is_own
        {
            rules = story.routines.get(routine).map(|it| it.body.clone()).unwrap_or_default();
        }
        let hook = match standard {
            Some(Standard::Open | Standard::Close) if !is_own => Some(FALLBACK),
            Some(_) if !is_own => None,
            _ => Some(PERFORM),
        };
        let hooks = Hooks::from_iter(hook.map(|hook| (hook.into(), rules)));
        let is_free = Remark::Control(name).get(story).is_some();
        let forms = vec![portable::form(name, verb, story)];
        draft.commands.insert(name.clone(), Command { standard, forms, is_free });
        verbs.insert(name.clone(), Verb { hooks, patterns: Vec::new(), ..verb.clone() });
    }
    for (name, verb) in &story.verbs {
        let command = portable::command_of(verb).and_then(|name| draft.commands.get_mut(&name));
        command
            .into_iter()
            .for_each(|command| command.forms.push(portable::form(name, verb, story)));
    }
    // The author's words outrank the library's.
    verbs.sort_by(|_, one, _, other| one.library.cmp(&other.library));
    draft.commands.sort_by_cached_key(|name, _| verbs.get_index_of(name));
    draft.story.verbs = verbs;
}

/// Whether the reply for the usual case is a refusal. It is the last of a chain.
fn ends_in_stop(rules: &Block) -> bool {
    rules.last().is_some_and(|last| match &last.action {
        Action::If(_, _, otherwise) => ends_in_stop(otherwise),
        action => *action == Action::Stop,
    })
}

fn verb(name: &VerbName) -> Expr {
    Value::Verb(name.clone()).into()
}

/// The test that the command's second thing is only talked about.
pub(super) fn has_topic(draft: &Draft) -> Condition {
    let is_topic = |pattern| Slot::range(pattern, Operand::Second) == Some(Range::Topic);
    let talking = draft.commands.iter().filter(|(name, command)| {
        draft.story.verbs.get(*name).is_some_and(|it| it.library)
            && command.patterns().any(is_topic)
    });
    Condition::Is(Expr::variable(COMMAND), talking.map(|(name, _)| verb(name)).collect())
}

/// TAG's parser tells "gib dem Wirt den Ring" from the other order by its articles. In a port the
/// person tells.
pub(super) fn receiver_first(draft: &mut Draft) -> Block {
    const RECEIVER: &str = "the receiver";
    let has_cases = |command: &Command, cases: [Case; 2]| {
        command.patterns().any(|it| matches!(it, [Slot::Thing(Operand::Noun, a, _), Slot::Thing(_, b, _)] if [*a, *b] == cases))
    };
    let is_open = |it: &Command| {
        has_cases(it, [Case::Accusative, Case::Dative])
            && !has_cases(it, [Case::Dative, Case::Accusative])
    };
    let verbs = Vec::from_iter(
        draft.commands.iter().filter(|(_, it)| is_open(it)).map(|(name, _)| verb(name)),
    );
    if verbs.is_empty() || !draft.story.things.values().any(|thing| has(thing, PERSON)) {
        return Block::new();
    }
    let [first, second] = [OBJECT, SECOND].map(Expr::variable);
    let is_turned = Condition::Is(Expr::variable(COMMAND), verbs)
        .and(first.clone().has(PERSON))
        .and(!second.clone().has(PERSON));
    draft.story.variables.insert(RECEIVER.into(), Variable::scratch(Kind::Thing));
    let swap = vec![
        Statement::set(RECEIVER, first),
        Statement::set(OBJECT, second),
        Statement::set(SECOND, Expr::variable(RECEIVER)),
    ];
    vec![Statement::when(is_turned, swap)]
}

/// For each side of each door: the door, the place, the place behind it, and the ways through it.
fn passages(story: &Story) -> Vec<(Expr, Expr, Expr, Vec<Expr>)> {
    let mut passages = Vec::new();
    for (name, thing) in &story.things {
        let Some([one, other]) = door_sides(thing) else { continue };
        let door = Value::Thing(name.clone());
        for (side, behind) in [(one, other), (other, one)] {
            let Value::Place(place) = side else { continue };
            let exits = story.places.get(place).into_iter().flat_map(|place| &place.exits);
            let ways = exits.filter(|(_, target)| [&door, behind].contains(target));
            let ways = ways.map(|(way, _)| Value::Direction(way.clone()).into()).collect();
            passages.push((door.clone().into(), side.clone().into(), behind.clone().into(), ways));
        }
    }
    passages
}

/// Entering a door is going its way. One that no way leads to is simply passed, if it is open.
pub(super) fn through_doors(draft: &Draft) -> Block {
    let (Some(go), true) = (draft.verb(Standard::Go), draft.commands.contains_key(portable::ENTER))
    else {
        return Block::new();
    };
    let rule = |(door, side, behind, ways): (Expr, Expr, Expr, Vec<Expr>)| {
        let mut enters = (Expr::variable(COMMAND).is(verb(&portable::ENTER.into())))
            .and(Expr::variable(OBJECT).is(door.clone()))
            .and(Expr::Here.is(side));
        let rules = match ways.into_iter().next() {
            Some(way) => vec![
                Statement::set(COMMAND, verb(go)),
                Statement::set(OBJECT, Expr::NOTHING),
                Statement::set(HEADING, way),
            ],
            None => {
                enters = enters.and(!crate::library::is_shut(door));
                vec![Action::Go(behind).into(), Action::Stop.into()]
            }
        };
        Statement::when(enters, rules)
    };
    passages(&draft.story).into_iter().map(rule).collect()
}

/// A door's own rules see the player go through it.
pub(super) fn at_doors(draft: &Draft, hook: &str) -> Block {
    let Some(go) = draft.verb(Standard::Go).map(verb) else { return Block::new() };
    let sees_going = |door: &Expr| {
        let Expr::Value(Value::Thing(name)) = door else { return false };
        let rules = draft.story.things.get(name).and_then(|thing| thing.hooks.get(hook));
        rules.is_some_and(|it| {
            Node::Block(it).any(&|node| matches!(node, Node::Expr(it) if *it == go))
        })
    };
    let rule = |(door, side, behind, ways): (Expr, Expr, Expr, Vec<Expr>)| {
        let place = if hook == crate::syntax::built_in::AFTER { behind } else { side };
        let passes = (Expr::variable(COMMAND).is(go.clone()).and(Expr::Here.is(place)))
            .and(Condition::Is(Expr::variable(HEADING), ways));
        Statement::when(passes, vec![Action::Run(door, hook.into()).into()])
    };
    passages(&draft.story).into_iter().filter(|(door, ..)| sees_going(door)).map(rule).collect()
}
