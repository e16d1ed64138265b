//! The things that some rule may want put down.
//!
//! A reader may put anything down anywhere, which multiplies the states by the places for each thing. So
//! the other drops are spare links, unless the hands are too full for something.

use indexmap::IndexSet;
use koine_common::passes::edit::{blocks, counts, is_among};
use koine_core::story::*;

use super::super::runtime::{HANDLING, ONE, VERB};

/// Rules that set [`HANDLING`] to 1 if the command on offer takes a thing, to 2 if it puts one down that
/// no rule wants down, and to 3 if it puts on what is worn already.
pub fn handling(story: &Story) -> Block {
    let fields = story.variables.iter().filter(|(_, it)| it.field.is_some());
    let fields = fields.map(|(name, it)| (name, it.field)).collect();
    let mut search = Search { story, fields, found: IndexSet::new() };
    story.roots(&mut |root| {
        if let Node::Block(block) = root {
            search.block(block, false, None);
        }
    });
    let verb_is = |handling| {
        let handlers = story.handlers.iter().filter(move |it| it.handling == handling);
        is_among(&Expr::variable(VERB), handlers.map(|it| Value::Verb(it.verb.clone())))
    };
    let wanted = search.found.into_iter().filter_map(|(thing, place)| {
        let object = match thing.and_then(|it| story.things.get_key_value(it)) {
            Some((name, _)) if matches!(story.grammar, Grammar::Sentences(_)) => {
                Some(Value::Thing(name.clone()))
            }
            Some((_, thing)) => Some(Value::Word(thing.noun.clone()?)),
            None => None,
        };
        let object = object.map(|it| Expr::variable(ONE).is(it));
        let place = place.map(|it| Expr::Here.is(Value::Place(it.clone())));
        let is_wanted = Condition::All(object.into_iter().chain(place).collect());
        Some(Statement::when(is_wanted, vec![Action::Return.into()]))
    });
    let wearing = story.handlers.iter().find(|it| it.handling == Handling::Wear);
    let needed = wearing.and_then(|it| it.with.as_ref());
    let clothes = story
        .things
        .iter()
        .filter(|(_, it)| needed.is_some_and(|needed| it.attributes.contains(needed)));
    let worn = clothes.filter_map(|(name, thing)| {
        let is_named = Expr::variable(ONE).is(Value::Word(thing.noun.clone()?));
        let is_worn = Expr::from(Value::Thing(name.clone())).holder().is(Value::Worn);
        Some(Statement::when(is_named.and(is_worn), vec![Statement::set(HANDLING, 3)]))
    });
    vec![
        Statement::when(verb_is(Handling::Wear), worn.collect()),
        Statement::when(verb_is(Handling::Take), vec![Statement::set(HANDLING, 1)]),
        Statement::when(
            verb_is(Handling::Drop),
            wanted.chain([Statement::set(HANDLING, 2)]).collect(),
        ),
    ]
}

struct Search<'a> {
    story: &'a Story,
    fields: Vec<(&'a VariableName, Option<Field>)>,
    /// Each thing and where. `None` is any.
    found: IndexSet<(Option<&'a ThingName>, Option<&'a PlaceName>)>,
}

/// What an author's `if` does when its condition holds.
#[derive(Clone, Copy)]
struct Rule<'a> {
    /// The player would rather avoid it: it bars a way, kills, or runs in every turn.
    hinders: bool,
    changes: bool,
    place: Option<&'a PlaceName>,
}

impl<'a> Search<'a> {
    fn block(&mut self, block: &'a Block, is_commanded: bool, place: Option<&'a PlaceName>) {
        for statement in block {
            let (mut is_commanded, mut inner_place) = (is_commanded, place);
            if let Action::If(condition, then, _) | Action::ForEach(.., condition, then) =
                &statement.action
                && statement.at.is_authors()
            {
                is_commanded |= self.reads(condition, |_| true);
                inner_place = place.or(place_of(condition));
                let changes = Node::Block(then)
                    .does(|it| matches!(it, Effect::Writes(..) | Effect::Jumps(Jump::End)));
                let ends = Node::Block(then).does(|it| it == Effect::Jumps(Jump::End));
                let hinders = !is_commanded && changes
                    || ends && !self.reads(condition, |it| it == Field::First)
                    || self.bars_way(condition);
                self.condition(condition, true, Rule { hinders, changes, place: inner_place });
            }
            let places = [inner_place, place].into_iter();
            blocks(statement)
                .into_iter()
                .zip(places)
                .for_each(|(inner, place)| self.block(inner, is_commanded, place));
        }
    }

    fn reads(&self, condition: &Condition, wanted: impl Fn(Field) -> bool) -> bool {
        let is_wanted =
            |name| self.fields.iter().any(|it| it.0 == name && it.1.is_some_and(&wanted));
        Node::Condition(condition).does(|it| it.variable().is_some_and(is_wanted))
    }

    fn bars_way(&self, condition: &Condition) -> bool {
        let is_way =
            |verb| self.story.directions.values().any(|way| way.verb.as_ref() == Some(verb));
        self.reads(condition, |it| it == Field::Direction)
            || Node::Condition(condition)
                .any(&|it| matches!(it, Node::Expr(Expr::Value(Value::Verb(it))) if is_way(it)))
    }

    fn condition(&mut self, condition: &'a Condition, holds: bool, rule: Rule<'a>) {
        let wants_gone = if holds { rule.hinders } else { rule.changes };
        let constant =
            |it: &'a Expr| if let Expr::Value(Value::Thing(name)) = it { Some(name) } else { None };
        match condition {
            Condition::All(terms) | Condition::Any(terms) => {
                terms.iter().for_each(|term| self.condition(term, holds, rule));
            }
            Condition::Not(inner) => self.condition(inner, !holds, rule),
            Condition::Is(Expr::Holder(thing), holders) => {
                let (thing, is_carried) =
                    (constant(thing), holders.contains(&Value::Carried.into()));
                for holder in holders {
                    self.found.extend(match holder {
                        Expr::Value(Value::Place(place)) => Some((thing, Some(place))),
                        Expr::Value(Value::Thing(_)) => Some((thing, None)),
                        Expr::Value(Value::Nothing | Value::Worn) => None,
                        // A variable mostly holds the command's own object, which no one needs to drop first.
                        _ if thing.is_none() => None,
                        Expr::Value(Value::Carried) => wants_gone.then_some((thing, None)),
                        _ => {
                            (!is_carried && (rule.changes || !holds)).then_some((thing, rule.place))
                        }
                    });
                }
            }
            Condition::Visible(thing) | Condition::Reachable(thing) if wants_gone => {
                self.found.extend(constant(thing).map(|it| (Some(it), None)));
            }
            _ => self.found.extend(counts(condition).then_some((None, rule.place))),
        }
    }
}

fn place_of(condition: &Condition) -> Option<&PlaceName> {
    match condition {
        Condition::All(terms) => terms.iter().find_map(place_of),
        Condition::Is(Expr::Here, places) if let [Expr::Value(Value::Place(it))] = &places[..] => {
            Some(it)
        }
        _ => None,
    }
}
