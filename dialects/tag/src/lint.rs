//! Likely mistakes in a story that can be played.

use std::collections::{HashMap, HashSet};

use koine_common::{Sources, did_you_mean};
use koine_core::Story;
use koine_core::story::*;
use koine_formatter::german::Gender;

use crate::syntax::built_in::*;
use crate::syntax::features::*;
use crate::syntax::members::{self, AMOUNT, OF_EVERY_OBJECT};
use crate::text::fold;

pub(super) fn check(story: &Story, sources: &mut Sources<'_>) {
    let mentions = Mentions::of(story);
    places(story, &mentions, sources);
    things(story, &mentions, sources);
    amounts(story, sources);
    commands(story, sources);
    unused(story, &mentions, sources);
}

/// Everything that a rule, an exit or a first value names.
#[derive(Default)]
struct Mentions<'a> {
    values: HashSet<&'a Value>,
    variables: HashSet<&'a VariableName>,
    routines: HashSet<&'a RoutineName>,
    sets_states: bool,
}

impl<'a> Mentions<'a> {
    fn of(story: &'a Story) -> Self {
        let mut found = Mentions::default();
        for place in story.places.values() {
            found.values.extend(place.exits.values().chain([&place.other_exits]));
        }
        let exits = found.values.iter().filter_map(|target| match target {
            Value::Thing(door) => door_sides(story.things.get(door)?),
            _ => None,
        });
        let sides: Vec<_> = exits.flatten().collect();
        found.values.extend(sides);
        found.values.extend(story.variables.values().map(|variable| &variable.initial));
        story.walk(&mut |node, _| match node {
            Node::Expr(Expr::Value(value)) => found.values.extend([value]),
            Node::Expr(Expr::Variable(name)) => found.variables.extend([name]),
            Node::Part(Part::Call(name, _)) => found.routines.extend([name]),
            Node::Statement(statement) => match &statement.action {
                Action::Call(name, _) => found.routines.extend([name]),
                Action::SetState(..) => found.sets_states = true,
                Action::ForEach(name, ..) | Action::Ask(name, ..) => found.variables.extend([name]),
                _ => {}
            },
            _ => {}
        });
        found
    }
}

fn places(story: &Story, mentions: &Mentions<'_>, sources: &mut Sources<'_>) {
    for (name, place) in story.places.iter().skip(1) {
        if !mentions.values.contains(&Value::Place(name.clone())) {
            sources
                .warning(place.at, format!("nothing leads to `{name}`"))
                .hint("give another room an exit to it, or use GeheZu");
        }
    }
}

fn things(story: &Story, mentions: &Mentions<'_>, sources: &mut Sources<'_>) {
    let unlocked: HashSet<_> =
        story.things.values().filter_map(|thing| thing.properties.get(UNLOCKS)).collect();
    let is_in = |thing: &Thing, states: &[&str]| {
        thing.state.as_ref().is_some_and(|state| states.contains(&state.as_str()))
    };
    for (name, thing) in story.things.iter().filter(|(x, _)| original_of(x.as_str()).is_none()) {
        let mut warn = |message: String, hint: &str| {
            sources.warning(thing.at, message).hint(hint);
        };
        if thing.gender.is_none() {
            let hint = "put m, f, n or p after its Name";
            warn(format!("`{name}` has no gender, so it never takes an article"), hint);
        }
        if let Some([a, b]) = door_sides(thing)
            && let (Value::Place(first), Value::Place(second)) = (a, b)
        {
            let door = Value::Thing(name.clone());
            let leads = |from: &PlaceName, to: &Value| {
                let exits = story.places.get(from).into_iter();
                let mut targets = exits.flat_map(|x| x.exits.values().chain([&x.other_exits]));
                targets.any(|x| x == to || *x == door || matches!(x, Value::Routine(_)))
            };
            if !leads(first, b) && !leads(second, a) {
                let hint = format!("give `{first}` an exit to `{second}`, and the way back");
                warn(format!("no exit leads through the door `{name}`"), &hint);
            }
        }
        let has_key = unlocked.contains(&Value::Thing(name.clone()));
        if is_in(thing, &[LOCKED]) && !has_key && !mentions.sets_states {
            warn(format!("nothing unlocks `{name}`"), &format!("give a key `Öffnet {name}`"));
        }
        if let Some(Value::Thing(lock)) = thing.properties.get(UNLOCKS)
            && story.things.get(lock).is_some_and(|lock| !is_in(lock, &[OPEN, CLOSED, LOCKED]))
        {
            let hint = format!("give `{lock}` the state offen, geschlossen or abgeschlossen");
            warn(format!("`{name}` is a key to something that does not open"), &hint);
        }
    }
}

fn amounts(story: &Story, sources: &mut Sources<'_>) {
    for (name, thing) in &story.things {
        let amount = story.variables.get(&members::join(name.as_str(), AMOUNT));
        if let Some(Variable { at, initial: Value::Number(2..), .. }) = amount
            && thing.plural.is_none()
            && thing.gender != Some(Gender::Plural)
        {
            sources
                .warning(*at, format!("without a Plural, `{name}` stays one object"))
                .hint("give it a line such as: Plural 'Münzen' p");
        }
    }
}

fn commands(story: &Story, sources: &mut Sources<'_>) {
    let (mut seen, library) = (HashMap::new(), crate::syntax::built_in::story().verbs);
    for (name, verb) in story.verbs.iter().filter(|(_, verb)| !verb.library) {
        if verb.spellings.is_empty() {
            sources
                .warning(verb.at, format!("the player cannot type `{name}`"))
                .hint("give it an imperative, such as: Verb 'schlage'");
        }
        // The author did not choose the words that a basic command comes with.
        let usual = library.get(name).map_or(&[][..], |verb| &verb.spellings);
        let words = verb.spellings.iter().filter(|word| !usual.contains(word));
        let words: HashSet<_> = words.map(|word| fold(word)).collect();
        let taken = words.into_iter().filter_map(|word| {
            let (first, at) =
                *seen.entry((word.clone(), &verb.patterns)).or_insert((name, verb.at));
            (first != name).then_some((word, at))
        });
        if let Some((word, earlier)) = taken.min() {
            sources
                .warning(verb.at, format!("an earlier command takes `{word}` with the same Syntax"))
                .see(earlier, "the earlier command")
                .hint("the earlier one always wins");
        }
    }
}

fn unused(story: &Story, mentions: &Mentions<'_>, sources: &mut Sources<'_>) {
    // Without a room the file only serves `render`, whose texts may use anything in it.
    if story.places.is_empty() {
        return;
    }
    // An array is used as a whole, and so is a `Var` with all the objects that have it.
    let arrays = story.variables.keys().filter_map(members::split).filter(|(_, x)| *x == "1");
    let arrays: HashSet<_> = arrays.map(|(array, _)| array).collect();
    let whole = |name: &VariableName| match members::split(name) {
        Some((array, _)) if arrays.contains(array) => array.to_owned(),
        Some((_, member)) => format!("Var {member}"),
        None => name.to_string(),
    };
    let mut settled: HashSet<_> = mentions.variables.iter().map(|name| whole(name)).collect();
    settled.extend(OF_EVERY_OBJECT.map(|member| format!("Var {member}")));
    story.walk(&mut |node, _| {
        let parts = members::mention(node).and_then(|(name, _)| members::split(name));
        settled.extend(parts.map(|(a, b)| if arrays.contains(a) { b } else { a }.to_owned()));
    });
    for (name, variable) in story.variables.iter().filter(|(_, variable)| !variable.library) {
        let name = whole(name);
        let is_limit = fold(&name) == fold(STRENGTH);
        if settled.insert(name.clone()) && variable.kind != Kind::Constant && !is_limit {
            sources
                .warning(variable.at, format!("`{name}` is never tested or printed"))
                .hint("use it or remove it");
        }
    }
    let automatic = [AT_START, BEFORE_TURN, AFTER_TURN];
    for (name, routine) in story.routines.iter().filter(|(_, routine)| !routine.library) {
        let is_run = automatic.contains(&name.as_str())
            || mentions.routines.contains(name)
            || mentions.values.contains(&Value::Routine(name.clone()));
        if !is_run {
            let hint = did_you_mean(name.as_str(), automatic)
                .unwrap_or("name it in an exit, after Ausf or in a text".into());
            sources.warning(routine.at, format!("`{name}` never runs")).hint(hint);
        }
    }
}
