//! A story that parses sentences, for MAC's verbs and nouns.
//!
//! `verbs` and `nouns` find the words, and `parser` has the rules that work out the command from them:
//! `obj` and `obj2` get the numbers of its objects, and `deed` tells commands with one verb apart.
//! `turn` puts the author's rules in their order, ahead of `exits` and the `standard` commands.
//! `descriptions` adds what a fixed text cannot say.

mod descriptions;
mod exits;
mod nouns;
mod parser;
mod standard;
mod things;
mod turn;
mod verbs;

use koine_common::port::standard::*;
use koine_common::port::{Draft, Standard};
use koine_core::story::*;
use koine_formatter::Control;

pub(super) use self::parser::Parser;
pub(super) use self::standard::{put_in, tell_contents};
use super::Plan;
use super::words::{add_nouns, direction_numbers};
use crate::syntax::game::Game;

/// MAC's system messages in German, by their numbers.
const REPLIES: [(i32, &str); 14] = [
    (1, "Das verstehe ich nicht."),
    (2, "So etwas siehst du hier nicht."),
    (3, "Das geht nicht."),
    (4, "Du hast keine Hand mehr frei."),
    (5, "Dort geht es nicht weiter."),
    (6, "Das hast du nicht."),
    (7, "Dir fällt nichts Besonderes auf."),
    (9, "Die Zeit vergeht."),
    (10, "Gut."),
    (11, "Hier ist:"),
    (12, "Bei dir ist:"),
    (13, "(angezogen)"),
    (14, "nichts weiter"),
    (19, "Ausgänge:"),
];

pub(super) fn plan(mut draft: Draft) -> (Plan, Parser) {
    drop_unsayable(&mut draft);
    drop_idle_commands(&mut draft);
    draft.shorten_replies();
    let mut game = Game::default();
    game.sysmsgs.extend(REPLIES.map(|(number, text)| (number, text.into())));
    game.settings.yes_no = ['j', 'n'];
    let ways = direction_numbers(&draft.story);
    let verbs = verbs::Verbs::of(&draft, &ways, &mut game);
    let nouns = nouns::Nouns::of(&mut draft, &verbs);
    add_nouns(&mut game, &draft.story);
    draft.story.directions.retain(|name, _| {
        [&ways, &verbs.other_ways, &nouns.ways].iter().any(|it| it.contains_key(name))
    });
    let sections = turn::sections(&mut draft, &verbs, &nouns, &ways);
    (Plan { draft, game, sections, ways }, Parser { verbs, nouns })
}

fn drop_unsayable(draft: &mut Draft) {
    let mut lost = Vec::new();
    for thing in draft.story.things.values_mut() {
        let orders = thing
            .hooks
            .shift_remove(ORDERS)
            .map(|rules| rules.first().map_or(thing.at, |it| it.at));
        lost.extend(orders.map(|at| ("MAC has no orders, so these rules are left out", at)));
    }
    if let Some(limits) = draft.story.routines.get_mut(LIMITS) {
        limits.body.clear();
        lost.push((
            "MAC has no weights and volumes, so only the number of things counts",
            Span::default(),
        ));
    }
    let holds = |thing: &&Thing| has(thing, CONTAINER) || has(thing, SUPPORTER);
    let holder = draft.story.things.values().find(holds);
    let message = "MAC has no containers: what is in an open one lies beside it, and only what rules \
        look for there can be put in";
    lost.extend(holder.map(|thing| (message, thing.at)));
    let mut styled = None;
    draft.story.walk(&mut |node, at| {
        use Control::{Bullet, Close, Glue, Line, Paragraph, Space};
        let is_styled = matches!(node, Node::Part(Part::Control(it)) if !matches!(it, Line | Close | Paragraph | Space | Glue | Bullet));
        styled = styled.or((is_styled && at.is_authors()).then_some(at));
    });
    lost.extend(styled.map(|at| ("MAC has no bold, colour or indents, here or anywhere", at)));
    let look = draft.verb(Standard::Look).and_then(|name| draft.story.verbs.get(name));
    let look = look.filter(|verb| verb.hooks.contains_key(PERFORM));
    lost.extend(
        look.map(|verb| {
            ("after a move MAC describes the place itself, without these rules", verb.at)
        }),
    );
    lost.into_iter().for_each(|(message, at)| draft.lose(message, at));
}

/// Their particles would cost rules, and nothing in the story can be worn or opened.
fn drop_idle_commands(draft: &mut Draft) {
    let story = &draft.story;
    let mut named = std::collections::HashSet::new();
    story.walk(&mut |node, _| {
        if let Node::Expr(Expr::Value(Value::Verb(name))) = node {
            named.insert(name.clone());
        }
    });
    let has_clothes = story.things.values().any(|it| has(it, CLOTHING) || it.holder == Value::Worn);
    let has_states = story.things.values().any(|thing| thing.state.is_some()) || sets_states(story);
    draft.commands.retain(|name, command| {
        let is_idle = match command.standard {
            Some(Standard::Wear | Standard::Remove) => !has_clothes,
            Some(Standard::Open | Standard::Close) => !has_states,
            _ => false,
        };
        !is_idle || named.contains(name) || story.verbs.get(name).is_some_and(|verb| !verb.library)
    });
    draft.story.verbs.retain(|name, _| draft.commands.contains_key(name));
}

fn sets_states(story: &Story) -> bool {
    let sets = |node: Node<'_>| matches!(node, Node::Statement(it) if it.at.is_authors() && matches!(it.action, Action::SetState(..)));
    koine_common::passes::edit::mentions(story, &sets)
}
