//! A TAG story's things, as a draft has them.

use crate::syntax::built_in::{self as tag};
use crate::syntax::features::{self, ATTACHED, DOOR_SIDES, door_sides, original_of};
use koine_common::Loss;
use koine_common::passes::edit::replace_statements;
use koine_common::port::Draft;
use koine_common::port::standard::*;
use koine_core::story::*;

/// No other library has things both in and on one holder, so what is on a container lies beside it.
pub(super) fn clear_lids(draft: &mut Draft) {
    const LOSS: &str = "nothing can be on a container in a port, so it lies beside it";
    let Draft { story, losses, .. } = draft;
    let containers = story.things.iter().filter(|(_, thing)| has(thing, tag::CONTAINER));
    let containers = containers.map(|(name, it)| (Value::Thing(name.clone()), it.holder.clone()));
    let containers = std::collections::HashMap::<Value, Value>::from_iter(containers);
    for thing in story.things.values_mut() {
        let beside = containers.get(&thing.holder).filter(|_| has(thing, tag::ON_TOP));
        let has_lid = has(thing, tag::CONTAINER) && has(thing, tag::SUPPORTER);
        losses.extend((beside.is_some() || has_lid).then(|| Loss::new(LOSS, thing.at)));
        thing.holder = beside.unwrap_or(&thing.holder).clone();
        thing.attributes.retain(|name| !has_lid || name.as_str() != tag::SUPPORTER);
    }
    replace_statements(story, &mut |statement, out| {
        if matches!(&statement.action, Action::SetAttribute(_, name, true) if name.as_str() == tag::ON_TOP)
            && let Some(Statement { action: Action::Move(_, holder), at }) = out.last_mut()
            && matches!(holder, Expr::Value(it) if containers.contains_key(it))
        {
            *holder = holder.clone().holder();
            losses.push(Loss::new(LOSS, *at));
        }
        out.push(statement);
    });
}

pub(super) fn things(draft: &mut Draft) {
    let story = &mut draft.story;
    for (name, thing) in &mut story.things {
        if let Some([Value::Place(one), Value::Place(other)]) = door_sides(thing) {
            draft.doors.insert(name.clone(), [one.clone(), other.clone()]);
        }
        thing.properties.retain(|name, _| !DOOR_SIDES.contains(&name.as_str()));
        let is_hidden = |name: &str| [tag::ON_TOP, tag::UNMOVED, ATTACHED].contains(&name);
        thing.attributes.retain(|name| !is_hidden(name.as_str()));
        if has(thing, tag::FIXED) {
            thing.attributes.retain(|name| name.as_str() != tag::IMMOBILE);
        }
        let is_silent = |rules: &Block| {
            rules
                .iter()
                .all(|it| matches!(&it.action, Action::Print(text, _) if text.parts.is_empty()))
        };
        let initial = thing.hooks.get(tag::UNTIL_MOVED);
        // The first of several copies speaks for all.
        if initial.is_some_and(|it| is_silent(it) || original_of(name.as_str()).is_some()) {
            thing.hooks.shift_remove(tag::UNTIL_MOVED);
            thing.attributes.push(UNLISTED.into());
        }
        if draft.player.as_ref() == Some(name) {
            thing.attributes.extend([tag::FIXED, UNLISTED].map(Into::into));
        }
        if let Some(writing) = thing.hooks.get(tag::WRITING).cloned() {
            thing.hooks.entry(tag::DESCRIPTION.into()).or_insert(writing);
        }
        for hook in [tag::INSIDE, tag::ON_IT, tag::WITH_THEM, features::HANGING, features::INTERIOR]
        {
            let Some(rules) = thing.hooks.shift_remove(hook) else { continue };
            if hook == features::INTERIOR || thing.hooks.contains_key(HOLDING) {
                let at = rules.first().map_or(thing.at, |statement| statement.at);
                let message = format!("the target's library has no use for this `{hook}`");
                draft.losses.push(Loss::new(message, at));
            } else {
                let message = format!(
                    "a port prints this `{hook}` on examining and opening, but not with the room"
                );
                draft.losses.push(Loss::new(message, rules.first().map_or(thing.at, |it| it.at)));
                thing.hooks.insert(HOLDING.into(), rules);
            }
        }
    }
    // An exit that names a door leads to the place behind it.
    for (name, place) in &mut story.places {
        for exit in place.exits.values_mut().chain([&mut place.other_exits]) {
            if let Value::Thing(door) = exit
                && let Some(sides) = draft.doors.get(door)
            {
                *exit = Value::Place(sides[usize::from(sides[0] == *name)].clone());
            }
        }
    }
}
