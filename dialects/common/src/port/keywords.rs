//! A keyword story for a target that parses sentences: its words become things.
//!
//! A keyword rule asks for a word, wherever its thing is, and many words have no thing. So each word
//! is given things that it names, and the target is to let a verb take them from anywhere.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use koine_core::fold_keyword;
use koine_core::story::*;
use koine_formatter::german::Gender;

use super::reach::{Axis, Reach, fixtures};
use super::standard::*;
use super::{Draft, Standard, logic, placing, titles};
use crate::build::stop_if;

/// Makes the rules test things in place of words, and moves each to the place, thing or verb that it
/// concerns. Gives the verbs whose rules ask for a second noun.
pub fn name_things(draft: &mut Draft) -> HashSet<VerbName> {
    drop_verbless(draft);
    let named = things_of_words(draft);
    draft.story.words.clear();
    draft.story.rewrite(&mut |node| {
        if let NodeMut::Condition(Condition::Is(_, values)) = node {
            for value in std::mem::take(values) {
                match &value {
                    Expr::Value(Value::Word(word)) => values.extend(
                        named
                            .get(word)
                            .into_iter()
                            .flatten()
                            .map(|it| Value::Thing(it.clone()).into()),
                    ),
                    _ => values.push(value),
                }
            }
        }
    });
    logic::tidy(&mut draft.story);
    settle_words(draft);
    list_ways_with_nouns(draft);
    let with_second = verbs_with_second(draft);
    add_guards(draft);
    let is_shared = |reach: &Reach| {
        reach.triggers().iter().any(|trigger| match &trigger[Axis::Verb as usize] {
            Some(Value::Verb(verb)) => with_second.contains(verb),
            _ => !with_second.is_empty(),
        })
    };
    placing::distribute(draft, &is_shared);
    for (name, verb) in &mut draft.story.verbs {
        if draft.commands.get(name).is_some_and(|command| command.standard.is_none()) {
            let rules = verb.hooks.entry(PERFORM.into()).or_default();
            rules.extend((!logic::always_stops(rules)).then(|| say(REFUSAL)));
        }
    }
    with_second
}

fn say(text: &str) -> Statement {
    Statement::print(vec![Part::Include(text.into())], Ending::Line)
}

/// A sentence parser gives no rule a line without a verb, or a command for the player's program.
fn drop_verbless(draft: &mut Draft) {
    let is_unseen = |value: &Expr| match value {
        Expr::Value(Value::Verb(name)) => {
            draft.commands.get(name).and_then(|it| it.standard).is_some_and(Standard::is_service)
        }
        other => *other == Expr::NOTHING,
    };
    let (mut excluded, mut lost) = (HashSet::new(), Vec::new());
    draft.story.walk(&mut |node, at| match node {
        Node::Condition(Condition::Not(inner)) => _ = excluded.insert(std::ptr::from_ref(&**inner)),
        Node::Condition(test @ Condition::Is(subject, values))
            if is_variable(subject, VERB)
                && values.iter().any(is_unseen)
                && !excluded.contains(&std::ptr::from_ref(test)) =>
        {
            lost.push(at)
        }
        _ => {}
    });
    draft.story.rewrite(&mut |node| {
        if let NodeMut::Condition(Condition::Is(subject, values)) = node
            && is_variable(subject, VERB)
        {
            values.retain(|value| !is_unseen(value));
        }
    });
    let message = "no rule sees a line without a verb, or the commands to save, load and quit";
    lost.into_iter().for_each(|at| draft.lose(message, at));
}

/// Gives each thing its nouns, and each word that has no thing one that stands for it.
fn things_of_words(draft: &mut Draft) -> HashMap<WordName, Vec<ThingName>> {
    let story = &mut draft.story;
    let mut meanings = HashMap::new();
    for (name, word) in story.words.iter().rev() {
        meanings.extend(word.spellings.iter().map(|spelling| (fold_keyword(spelling), name)));
    }
    let mut named: HashMap<WordName, Vec<ThingName>> = HashMap::new();
    for (name, thing) in &story.things {
        named.extend(
            thing.noun.clone().filter(|it| !named.contains_key(it)).map(|it| (it, Vec::new())),
        );
        thing
            .noun
            .iter()
            .for_each(|noun| named.entry(noun.clone()).or_default().push(name.clone()));
    }
    // A thing without a noun takes the word that its name ends in, if it is the only one to want it.
    let mut wanted: IndexMap<&WordName, Vec<ThingName>> = IndexMap::new();
    for (name, thing) in story.things.iter().filter(|(_, thing)| thing.noun.is_none()) {
        let label = thing.label.excerpt();
        let word = titles::gist(&label).last().and_then(|head| meanings.get(&fold_keyword(head)));
        word.into_iter().for_each(|word| wanted.entry(word).or_default().push(name.clone()));
    }
    for (word, things) in wanted {
        if let ([only], false) = (&things[..], named.contains_key(word)) {
            story.things.get_mut(only).into_iter().for_each(|it| it.noun = Some(word.clone()));
            named.insert(word.clone(), things);
        }
    }
    let mut tested = HashSet::new();
    story.walk(&mut |node, _| {
        if let Node::Expr(Expr::Value(Value::Word(word))) = node {
            tested.insert(word.clone());
        }
    });
    let ways = story.directions.values().flat_map(|direction| &direction.spellings);
    let ways = HashSet::<String>::from_iter(ways.map(|word| fold_keyword(word)));
    for (word, Word { at, spellings }) in &story.words {
        let Some(first) = spellings.first().map(|first| first.to_lowercase()) else { continue };
        let is_idle_way = ways.contains(&fold_keyword(&first)) && !tested.contains(word);
        if named.contains_key(word) || is_idle_way {
            continue;
        }
        let mut name = titles::of_name(&first);
        while name.is_empty() || story.things.contains_key(name.as_str()) {
            name += "_word";
        }
        let attributes = vec![FIXED.into(), UNLISTED.into()];
        let (label, noun) = (first.as_str().into(), Some(word.clone()));
        let thing = Thing { at: *at, label, noun, attributes, ..Thing::default() };
        story.things.insert(name.as_str().into(), thing);
        named.insert(word.clone(), vec![name.into()]);
    }
    for thing in story.things.values_mut() {
        let Some(noun) = thing.noun.take() else { continue };
        let spellings = story.words.get(&noun).into_iter().flat_map(|word| &word.spellings);
        let own = spellings.filter(|it| meanings.get(&fold_keyword(it)) == Some(&&noun));
        let own =
            IndexSet::<String>::from_iter(own.flat_map(|it| [it.to_lowercase(), fold_keyword(it)]));
        thing.vocabulary.nouns = own.into_iter().map(|noun| (noun, Gender::Neuter)).collect();
    }
    named
}

/// A thing that only stands for a word is scenery, if all its rules are for one place.
fn settle_words(draft: &mut Draft) {
    let fixtures = fixtures(&draft.story);
    let mut places: HashMap<ThingName, Option<Value>> = HashMap::new();
    for rule in draft.story.routines.get(FIRST).into_iter().flat_map(|routine| &routine.body) {
        let reach = Reach::of(rule, &fixtures);
        let place = reach.only(Axis::Place);
        Node::Statement(rule).walk(&mut |node, _| {
            if let Node::Expr(Expr::Value(Value::Thing(name))) = node {
                let known = places.entry(name.clone()).or_insert(place.cloned());
                known.take_if(|known| Some(&*known) != place);
            }
        });
    }
    for (name, thing) in &mut draft.story.things {
        let is_word = has(thing, UNLISTED) && thing.holder == Value::Nothing;
        if let Some(Some(place)) =
            places.remove(name).filter(|_| is_word && !thing.label.parts.is_empty())
        {
            thing.holder = place;
        }
    }
}

fn list_ways_with_nouns(draft: &mut Draft) {
    let go = draft.verb(Standard::Go).cloned().map(Value::Verb);
    let has_both = |rule: &&Statement| {
        Reach::of(rule, &HashMap::new()).triggers().iter().any(|it| {
            it[Axis::Verb as usize] == go
                && matches!(it[Axis::Noun as usize], Some(Value::Thing(_)))
        })
    };
    let rules = draft.story.routines.get(FIRST).into_iter().flat_map(|routine| &routine.body);
    for at in Vec::from_iter(rules.filter(has_both).map(|rule| rule.at)) {
        draft.lose("no rule sees a noun that follows a direction", at);
    }
}

fn verbs_with_second(draft: &Draft) -> HashSet<VerbName> {
    fn gather(rule: &Statement, outer: &[Condition], found: &mut Vec<Statement>) {
        let Action::If(condition, then, otherwise) = &rule.action else { return };
        let alternatives = match condition {
            Condition::Any(terms) => &terms[..],
            other => std::slice::from_ref(other),
        };
        let asks =
            |test: &&Condition| [SECOND, THIRD].iter().any(|it| uses(Node::Condition(test), it));
        for test in alternatives.iter().filter(asks) {
            let all = Condition::All([outer, std::slice::from_ref(test)].concat());
            found.push(Statement::when(all, vec![Action::Stop.into()]));
        }
        let within = [outer, std::slice::from_ref(condition)].concat();
        then.iter().for_each(|rule| gather(rule, &within, found));
        otherwise.iter().for_each(|rule| gather(rule, outer, found));
    }
    let mut asking = Vec::new();
    let rules = draft.story.routines.get(FIRST).into_iter().flat_map(|routine| &routine.body);
    rules.for_each(|rule| gather(rule, &[], &mut asking));
    let mut verbs = HashSet::new();
    for rule in asking {
        for trigger in Reach::of(&rule, &HashMap::new()).triggers() {
            match &trigger[Axis::Verb as usize] {
                Some(Value::Verb(verb)) => _ = verbs.insert(verb.clone()),
                _ => return draft.commands.keys().cloned().collect(),
            }
        }
    }
    verbs
}

/// The library must not be handed a thing that is elsewhere, or none.
fn add_guards(draft: &mut Draft) {
    let is_bare = draft.command_is(&[Standard::Examine]).and(noun().is(Expr::NOTHING));
    let is_absent = draft.command_is(&Standard::HANDLING).and(!Condition::Visible(noun()));
    let mut guards =
        vec![stop_if(is_bare, vec![Statement::call(LOOK)]), stop_if(is_absent, vec![say(ABSENCE)])];
    if draft.story.things.values().any(|it| has(it, CLOTHING) || it.holder == Value::Worn) {
        let is_worn = draft.command_is(&[Standard::Drop]).and(noun().holder().is(Value::Worn));
        let take_off = Action::Move(noun(), Value::Carried.into()).into();
        guards.push(Statement::when(is_worn, vec![take_off]));
    }
    draft.add_rules(LAST, guards);
}
