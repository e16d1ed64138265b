//! The author's part of a TAG story.
//!
//! Seats, lamps and food are TAG's alone, so the library's rules for them come along.

use koine_common::passes::edit::{mentions, replace_statements};
use koine_common::port::standard::{self, *};
use koine_common::port::{self, Draft, Space, Standard, logic, wording};
use koine_core::story::*;

use super::things::{clear_lids, things};
use super::{commands, texts};
use crate::library::{self, portable};
use crate::syntax::built_in::{self as tag, OBJECT, OWNER};
use crate::syntax::features::{ATTACHED, NO_TURN};
use crate::syntax::members;

pub(crate) fn draft(story: &Story) -> Draft {
    let mut draft = Draft { story: story.clone(), ..Draft::default() };
    let rules = portable::Rules::of(story);
    draft.story.turn = Turn::default();
    draft.story.presentation.status = None;
    if let Grammar::Sentences(language) = &story.grammar {
        draft.player.clone_from(&language.player);
    }
    commands::declare(&mut draft);
    add_turn(&mut draft, rules);
    portable::replace_routines(&mut draft.story);
    clear_lids(&mut draft);
    things(&mut draft);
    texts::prepare(&mut draft);
    bind_owners(&mut draft.story);
    statements(&mut draft);

    let story = &mut draft.story;
    let is_used = |name: &str| story.does(|it| it.variable().is_some_and(|it| it.as_str() == name));
    let limit = story.variables.get(tag::CAPACITY).map(|limit| &limit.initial);
    let changes_limit = story.does(|effect| {
        matches!(effect, Effect::Writes(Lvalue::Variable(name), _) if name.as_str() == tag::CAPACITY)
    });
    draft.capacity = match limit {
        _ if changes_limit => Some(Expr::variable(tag::CAPACITY)),
        Some(&Value::Number(limit @ ..255)) => Some(limit.into()),
        Some(Value::Nothing) => Some(0.into()),
        _ => None,
    };
    draft.score = is_used(tag::SCORE).then(|| tag::SCORE.into());
    story.variables.retain(|_, variable| variable.field.is_none());
    // Each object has its own of a class's variables, whether or not a rule needs that one.
    let mut used = std::collections::HashSet::new();
    story.effects(&mut |effect| used.extend(effect.variable().cloned()));
    story.variables.retain(|name, _| members::split(name).is_none() || used.contains(name));
    let library = story.attributes.iter().filter(|(_, attribute)| attribute.library);
    let library = Vec::from_iter(library.map(|(name, _)| name.clone()));
    port::rename(&mut draft, &|space, name| {
        let is_own = space == Space::Attribute && !library.iter().any(|it| it.as_str() == name);
        standard_name(space, name).filter(|_| !is_own).map(String::from)
    });
    draft.story.variables.extend(variables());
    wording::name_subjects(&mut draft.story, &noun());
    draft
}

fn standard_name(space: Space, name: &str) -> Option<&'static str> {
    Some(match (space, name) {
        (Space::Variable, tag::COMMAND) => VERB,
        (Space::Variable, OBJECT) => NOUN,
        (Space::Variable, tag::SECOND) => SECOND,
        (Space::Variable, tag::HEADING) => WAY,
        (Space::Routine, tag::AT_START) => START,
        (Space::Hook, tag::DESCRIPTION) => DESCRIPTION,
        (Space::Hook, tag::UNTIL_MOVED) => INITIAL,
        (Space::Hook, tag::BEFORE) => BEFORE,
        (Space::Hook, tag::AFTER) => AFTER,
        (Space::Hook, tag::ORDERS) => ORDERS,
        (Space::Hook, tag::PERFORM) => PERFORM,
        (Space::Attribute, tag::DARK) => DARK,
        (Space::Attribute, tag::LIGHT) => LIGHT,
        (Space::Attribute, tag::FIXED | tag::IMMOBILE) => FIXED,
        (Space::Attribute, tag::CLOTHING) => CLOTHING,
        (Space::Attribute, tag::CONTAINER) => CONTAINER,
        (Space::Attribute, tag::SUPPORTER) => SUPPORTER,
        (Space::Attribute, tag::TRANSPARENT) => TRANSPARENT,
        (Space::Attribute, tag::PERSON) => PERSON,
        (Space::Attribute, tag::IN_LIST) => LISTED,
        (Space::State, tag::OPEN) => OPEN,
        (Space::State, tag::CLOSED) => CLOSED,
        (Space::State, tag::LOCKED) => LOCKED,
        _ => return None,
    })
}

/// What TAG does around the author's rules, as far as another library would not.
fn add_turn(draft: &mut Draft, rules: portable::Rules) {
    let ordering = commands::receiver_first(draft);
    let is = |standard| match draft.command_is(&[standard]) {
        Condition::Is(_, verbs) => Condition::Is(Expr::variable(tag::COMMAND), verbs),
        other => other,
    };
    let is_own = |standard| {
        let verb = draft.verb(standard).and_then(|name| draft.story.verbs.get(name));
        verb.is_some_and(|verb| verb.hooks.contains_key(tag::PERFORM))
    };
    let when = |standard, rules: Block| {
        Vec::from_iter((!is_own(standard)).then(|| Statement::when(is(standard), rules)))
    };
    let (through_door, at_door) =
        (commands::through_doors(draft), |hook| commands::at_doors(draft, hook));
    let has_second = (!Expr::variable(tag::SECOND).is(Expr::NOTHING))
        .and(!Expr::variable(tag::SECOND).is(Expr::variable(OBJECT)))
        .and(!commands::has_topic(draft));
    let of_second = |hook: &str| {
        let run = vec![Action::Run(Expr::variable(tag::SECOND), hook.into()).into()];
        let is_needed = draft.story.things.values().any(|thing| thing.hooks.contains_key(hook));
        Vec::from_iter(is_needed.then(|| Statement::when(has_second.clone(), run)))
    };
    let check_limits = |standard| when(standard, vec![Statement::call(LIMITS)]);
    let limits = [when(Standard::Take, rules.weighing), when(Standard::Drop, rules.measuring)];
    let mut last = [
        at_door(tag::BEFORE),
        of_second(tag::BEFORE),
        when(Standard::Take, rules.before_taking),
        when(Standard::Go, rules.before_walking),
    ]
    .concat();
    let afterwards = [at_door(tag::AFTER), of_second(tag::AFTER)].concat();
    let mut limits = limits.concat();
    logic::tidy_below(NodeMut::Block(&mut limits));
    if !limits.is_empty() {
        last.extend([check_limits(Standard::Take), check_limits(Standard::Drop)].concat());
        draft.add_rules(LIMITS, limits);
    }

    let waives = draft.story.variables.get(NO_TURN).is_some_and(|flag| flag.library);
    let reset = Vec::from_iter(waives.then(|| Statement::set(NO_TURN, 0)));
    let [before, after] = [tag::BEFORE_TURN, tag::AFTER_TURN].map(|name| {
        // It stays an action of its own if rules run it.
        let calls = |effect: Effect<'_>| matches!(effect, Effect::Calls(it) if it.as_str() == name);
        match draft.story.does(calls) && draft.story.routines.contains_key(name) {
            true => None,
            false => Some(name),
        }
    });
    let mut rules_of = |name: &str, own: Option<&str>, phase: &str| match own {
        Some(name) => {
            let routine = draft.story.routines.shift_remove(name).unwrap_or_default();
            draft.story.routines.entry(phase.into()).or_default().at = routine.at;
            routine.body
        }
        None => vec![Statement::call(name)],
    };
    let before = rules_of(tag::BEFORE_TURN, before, FIRST);
    let mut each_turn = [rules.clock, rules_of(tag::AFTER_TURN, after, EACH_TURN)].concat();
    if waives {
        each_turn = vec![Statement::when(Expr::variable(NO_TURN).is(0), each_turn)];
    }
    draft.add_rules(
        FIRST,
        [reset, ordering, rules.rephrasing, through_door, before, rules.holding].concat(),
    );
    draft.add_rules(LAST, last);
    draft.add_rules(AFTERWARDS, afterwards);
    draft.add_rules(EACH_TURN, [rules.following, each_turn].concat());
}

/// Writes out `selbst` in the rules of a room, an object or a command. Actions that read it find it
/// in the variable.
fn bind_owners(story: &mut Story) {
    replace_statements(story, &mut |statement, out| {
        let is_binding = statement.action.target().is_some_and(|name| name.as_str() == OWNER);
        out.extend((!is_binding || statement.at.is_authors()).then_some(statement));
    });
    let readers = CallGraph::of(story).reaching(|body| uses(body, OWNER));
    let in_texts = story.texts.values().any(|passage| uses(Node::Text(&passage.text), OWNER));
    let bind = |owner: Expr, hooks: &mut Hooks| {
        for rules in hooks.values_mut() {
            let stores = |effect: Effect<'_>| matches!(effect, Effect::Writes(Lvalue::Variable(name), _) if name.as_str() == OWNER);
            let (node, is_fixed) = (Node::Block(rules), !Node::Block(rules).does(stores));
            let is_passed = node.callees().into_iter().any(|name| readers.contains(name))
                || in_texts && node.does(|effect| effect == Effect::Includes);
            NodeMut::Block(rules).rewrite(&mut |node| match node {
                NodeMut::Expr(expr) if is_fixed && is_variable(expr, OWNER) => {
                    expr.clone_from(&owner)
                }
                _ => {}
            });
            rules.splice(
                ..0,
                (is_passed || !is_fixed).then(|| Statement::set(OWNER, owner.clone())),
            );
        }
    };
    let Story { places, things, verbs, .. } = story;
    places.iter_mut().for_each(|(name, it)| bind(Value::Place(name.clone()).into(), &mut it.hooks));
    things.iter_mut().for_each(|(name, it)| bind(Value::Thing(name.clone()).into(), &mut it.hooks));
    verbs.values_mut().for_each(|verb| bind(Expr::variable(OBJECT), &mut verb.hooks));
}

/// Takes out the library's bookkeeping, and the commands that the draft lacks.
fn statements(draft: &mut Draft) {
    let look = draft.verb(Standard::Look).cloned();
    let inventory = draft.verb(Standard::Inventory).cloned();
    let story = &mut draft.story;
    let verbs = story.verbs.clone();
    let is_hidden =
        |name: &AttributeName| [tag::ON_TOP, tag::UNMOVED, ATTACHED].contains(&name.as_str());
    story.rewrite(&mut |node| match node {
        NodeMut::Condition(test @ Condition::Has(..)) => {
            if matches!(test, Condition::Has(_, name) if is_hidden(name)) {
                *test = Condition::ALWAYS;
            }
        }
        NodeMut::Condition(Condition::Is(_, values)) => values.retain(
            |value| !matches!(value, Expr::Value(Value::Verb(name)) if !verbs.contains_key(name)),
        ),
        _ => {}
    });
    replace_statements(story, &mut |mut statement, out| {
        match &mut statement.action {
            Action::SetAttribute(_, name, _) if is_hidden(name) => return,
            Action::Set(name, _) if name.as_str() == tag::PATTERN => return,
            Action::Run(Expr::Value(Value::Verb(name)), _) if Some(&*name) == look.as_ref() => {
                statement.action = Action::Call(LOOK.into(), Vec::new())
            }
            Action::Run(Expr::Value(Value::Verb(name)), _)
                if Some(&*name) == inventory.as_ref() =>
            {
                statement.action = Action::Call(INVENTORY.into(), Vec::new())
            }
            Action::End(result) => {
                let verdict = |it: &mut Statement| matches!(&it.action, Action::Call(name, _) if [library::WON, library::DIED].contains(&name.as_str()));
                if let Some(Statement { action: Action::Call(name, _), .. }) = out.pop_if(verdict) {
                    let is_won = name.as_str() == library::WON;
                    *result = Some(if is_won { standard::WON } else { standard::DIED }.into());
                }
            }
            _ => {}
        }
        out.push(statement);
    });
    let names_player = |name: &ThingName| {
        let value = Expr::from(Value::Thing(name.clone()));
        mentions(story, &|node| matches!(node, Node::Expr(it) if *it == value))
    };
    let is_idle = |name: &mut ThingName| {
        story.things.get(name).is_some_and(|thing| !thing.at.is_authors()) && !names_player(name)
    };
    if let Some(name) = draft.player.take_if(is_idle) {
        story.things.shift_remove(&name);
    }
}
