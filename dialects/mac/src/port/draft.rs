//! The author's part of a MAC game.

use koine_common::build::{carried, is_set, stop_if};
use koine_common::passes::edit::{mentions, replace_statements};
use koine_common::port::standard::*;
use koine_common::port::{self, Command, Draft, Space, Standard, logic};
use koine_core::story::*;

use super::STANDARD_VERBS;
use crate::library;
use crate::syntax::names::{self, numbered};

const GO: &str = "library go";

pub fn draft(story: &Story) -> Draft {
    let settings = &story.library.settings;
    let limit = settings.get(names::MAX_ITEMS).and_then(|limit| limit.parse::<i32>().ok());
    let mut draft = Draft {
        story: story.clone(),
        capacity: limit.map(Expr::from),
        score: story.variables.keys().find(|it| it.as_str().eq_ignore_ascii_case("score")).cloned(),
        lists_exits: !settings.contains_key(names::SHOW_EXITS),
        ..Draft::default()
    };
    let story = &mut draft.story;
    draft.darkness = story.texts.shift_remove(names::DARKNESS).map(|passage| passage.text);
    story.turn = Turn::default();
    story.presentation.dialogues = Dialogues::default();
    story.routines.retain(|name, _| ![names::DESCRIBE, names::INVENTORY].contains(&name.as_str()));
    for thing in story.things.values_mut() {
        let count = thing.attributes.len();
        thing.attributes.retain(|name| name.as_str() != names::PORTABLE);
        thing.attributes.extend((thing.attributes.len() == count).then(|| FIXED.into()));
    }
    logic::replace_conditions(story, &mut |condition| match condition {
        Condition::Has(thing, name) if name.as_str() == names::PORTABLE => {
            Some(!thing.clone().has(FIXED))
        }
        Condition::Greater(count, _) if *count == carried() && limit.is_none() => {
            Some(Condition::NEVER)
        }
        _ => None,
    });
    port::rename(&mut draft, &|space, name| standard_name(space, name).map(String::from));
    draft.story.variables.retain(|_, variable| variable.field.is_none());
    draft.story.variables.extend(variables());
    declare_verbs(&mut draft);
    port::lower_verdicts(&mut draft.story);
    logic::tidy(&mut draft.story);
    drop_descriptions(&mut draft.story);
    lower_breaks(&mut draft);
    split_events(&mut draft);
    keep_own_replies(&mut draft);
    draft
}

fn standard_name(space: Space, name: &str) -> Option<&'static str> {
    let is_sysmsg = |number| name == names::text(names::SYSMSG, number).as_str();
    Some(match (space, name) {
        (Space::Variable, names::VERB) => VERB,
        (Space::Variable, names::BEGINNING) => BEGINNING,
        (Space::Variable, _) => {
            [NOUN, SECOND, THIRD][names::NOUNS.iter().position(|&noun| noun == name)?]
        }
        (Space::Routine, names::ACTIONS) => FIRST,
        (Space::Routine, names::EVENTS) => EACH_TURN,
        (Space::Routine, names::DESCRIBE) => LOOK,
        (Space::Routine, names::INVENTORY) => INVENTORY,
        (Space::Hook, names::DESCRIPTION) => DESCRIPTION,
        (Space::Attribute, names::DARK) => DARK,
        (Space::Attribute, names::LIGHT) => LIGHT,
        (Space::Attribute, names::WEARABLE) => CLOTHING,
        (Space::Attribute, names::NAMELESS) => UNLISTED,
        (Space::Text, _) if is_sysmsg(library::CANNOT) => REFUSAL,
        (Space::Text, _) if is_sysmsg(library::NOT_HERE) => ABSENCE,
        _ => return None,
    })
}

/// Where the author has reworded a system message that a rule can give, a rule does.
fn keep_own_replies(draft: &mut Draft) {
    let reply = |number| {
        let name = names::text(names::SYSMSG, number);
        draft.story.texts.get(&name).filter(|passage| passage.text.at.is_authors())?;
        Some(vec![Statement::print(vec![Part::Include(name)], Ending::Line)])
    };
    let is_full = draft.capacity.clone().map(|most| !Condition::Less(carried(), most));
    let is_loose = noun().holder().is(Expr::Here).and(!noun().has(FIXED));
    let cases = [
        (library::TIME_PASSES, Standard::Wait, Condition::ALWAYS),
        (library::HANDS_FULL, Standard::Take, is_loose.and(is_full.unwrap_or(Condition::NEVER))),
        (library::NO_EXIT, Standard::Go, Expr::Here.exit(Expr::variable(WAY)).is(Expr::NOTHING)),
    ];
    let rule = |(number, standard, test): (i32, Standard, Condition)| {
        Some(stop_if(draft.command_is(&[standard]).and(test), reply(number)?))
    };
    let (rules, plain) =
        (cases.into_iter().filter_map(rule).collect(), reply(library::NOTHING_SPECIAL));
    draft.add_rules(LAST, rules);
    for thing in draft.story.things.values_mut().filter(|it| it.noun.is_some()) {
        thing.hooks.extend(
            plain
                .clone()
                .filter(|_| !thing.hooks.contains_key(DESCRIPTION))
                .map(|it| (DESCRIPTION.into(), it)),
        );
    }
}

/// The flag that MAC's `begin` tests.
const BEGINNING: &str = "at beginning";

/// The verbs of the directions become one verb and a direction.
fn declare_verbs(draft: &mut Draft) {
    let story = &mut draft.story;
    let mut ways = indexmap::IndexMap::new();
    for (name, direction) in &mut story.directions {
        let Some(verb) = direction.verb.take() else { continue };
        let spellings = story.verbs.shift_remove(&verb).into_iter().flat_map(|it| it.spellings);
        direction.spellings = spellings.map(|word| word.to_lowercase()).collect();
        ways.insert(Expr::from(Value::Verb(verb)), Expr::from(Value::Direction(name.clone())));
    }
    story.verbs.shift_insert(0, GO.into(), Verb::default());
    logic::replace_conditions(story, &mut |condition| {
        let Condition::Is(subject, values) = condition else { return None };
        let named = Vec::from_iter(values.iter().filter_map(|value| ways.get(value)).cloned());
        let goes = verb_is(&GO.into());
        match named.len() {
            _ if !is_variable(subject, VERB) || named.len() < values.len() => None,
            count if count == ways.len() => Some(goes),
            _ => Some(goes.and(Condition::Is(Expr::variable(WAY), named))),
        }
    });
    for name in story.verbs.keys() {
        let mut standard = STANDARD_VERBS.iter().filter(|(_, it)| *name == numbered(*it));
        let standard = standard.next().map(|&(meaning, _)| meaning);
        let standard = standard.or((name.as_str() == GO).then_some(Standard::Go));
        draft.commands.insert(name.clone(), Command::keyword(standard));
    }
}

/// The other libraries describe a place by themselves after a move, and when the light changes.
fn drop_descriptions(story: &mut Story) {
    let lights = story.things.iter().filter(|(_, thing)| has(thing, LIGHT));
    let lights = lights.map(|(name, _)| Expr::from(Value::Thing(name.clone())));
    let lights = std::collections::HashSet::<Expr>::from_iter(lights);
    let is_look = |it: &Statement| matches!(&it.action, Action::Call(it, _) if it.as_str() == LOOK);
    story.rewrite(&mut |node| {
        let NodeMut::Block(block) = node else { return };
        let mut is_described = false;
        block.retain(|statement| {
            match &statement.action {
                Action::Go(_) | Action::SetAttribute(..) => is_described = true,
                Action::Swap(one, other) => {
                    is_described |= lights.contains(one) != lights.contains(other)
                }
                Action::Set(name, _) if name.as_str() == names::VIEW_DUE => return false,
                Action::If(_, then, no) if is_described && no.is_empty() => {
                    return !then.iter().all(is_look);
                }
                _ => {}
            }
            !is_described || !is_look(statement)
        });
    });
}

/// `break` leaves its section, which in the events is to stop. In the actions it skips the other rules.
fn lower_breaks(draft: &mut Draft) {
    fn skip_rest(mut rules: Block) -> Block {
        let leaves =
            |it: &Statement| Node::Statement(it).does(|it| it == Effect::Jumps(Jump::Return));
        if let Some(position) = rules.iter().position(leaves) {
            let rest = skip_rest(rules.split_off(position + 1));
            rules[position] = Statement::when(!is_set(names::BREAKING), rest);
        }
        rules
    }
    let actions = skip_rest(draft.take_rules(FIRST));
    draft.add_rules(FIRST, actions);
    let reads = |node: Node<'_>| matches!(node, Node::Expr(it) if is_variable(it, names::BREAKING));
    let is_read = mentions(&draft.story, &reads);
    replace_statements(&mut draft.story, &mut |statement, out| match &statement.action {
        Action::Return => out.push(Action::Stop.into()),
        Action::Set(name, _) if name.as_str() == names::BREAKING && !is_read => {}
        _ => out.push(statement),
    });
}

/// The events run before the first command too. Those that lead them and are only for then move out.
fn split_events(draft: &mut Draft) {
    let mut events = draft.take_rules(EACH_TURN).into_iter().peekable();
    let is_opening = |rule: &Statement| matches!(&rule.action, Action::If(test, _, no) if *test == is_set(BEGINNING) && no.is_empty());
    let mut start = Block::new();
    while let Some(Statement { action: Action::If(_, body, _), at }) = events.next_if(is_opening) {
        let first = start.len();
        start.extend(body);
        // It keeps the rule's comment.
        start.get_mut(first).into_iter().for_each(|statement| statement.at = at);
    }
    let mut events = Block::from_iter(events);
    let is_later = |rule: &Statement| match &rule.action {
        Action::If(test, _, no) => {
            no.is_empty() && logic::conjuncts(test).contains(&!is_set(BEGINNING))
        }
        _ => false,
    };
    if logic::always_stops(&start) || events.iter().all(is_later) {
        for block in [&mut start, &mut events] {
            NodeMut::Block(block).rewrite(&mut |node| match node {
                NodeMut::Condition(test) if *test == is_set(BEGINNING) => *test = Condition::NEVER,
                _ => {}
            });
        }
    } else {
        start.push(Statement::call(EACH_TURN));
    }
    let may_stop = Node::Block(&start).does(|it| it == Effect::Jumps(Jump::Stop))
        || Node::Block(&events)
            .does(|it| matches!(it, Effect::Jumps(Jump::Stop) | Effect::Calls(_)));
    draft.add_rules(START, start);
    draft.add_rules(EACH_TURN, events);
    if mentions(&draft.story, &|node| matches!(node, Node::Expr(it) if is_variable(it, BEGINNING)))
    {
        let over = Statement::set(BEGINNING, 0);
        match may_stop
            || draft
                .story
                .routines
                .get(FIRST)
                .is_some_and(|it| uses(Node::Block(&it.body), BEGINNING))
        {
            true => draft.story.routines.entry(FIRST.into()).or_default().body.insert(0, over),
            false => draft.add_rules(START, vec![over]),
        }
    }
}
