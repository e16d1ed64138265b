//! What the conditions around a statement say of the player's place and command.
//!
//! Each side of an *or* is a case of its own, so that a command stays with its place.

use indexmap::IndexSet;

use crate::story::*;

/// A condition that would make more cases than this is taken to say nothing.
const MOST_CASES: usize = 256;
const MOST_NEEDS: usize = 4;

/// One set of circumstances in which a statement runs.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Case<'a> {
    /// The index of the player's place.
    pub place: Option<usize>,
    pub needs: Vec<Need>,
    pub trigger: Trigger<'a>,
    pub noun: Option<Noun<'a>>,
}

pub type Cases<'a> = IndexSet<Case<'a>>;

/// A thing that must be at hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Need {
    pub thing: usize,
    pub may_be_held: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Trigger<'a> {
    #[default]
    Unknown,
    Direction(&'a DirectionName),
    Verb(&'a VerbName),
    Link(&'a Text, Option<Button>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Noun<'a> {
    Word(&'a WordName),
    Thing(&'a ThingName),
}

impl<'a> Trigger<'a> {
    pub fn of_verb(story: &'a Story, verb: &'a VerbName) -> Trigger<'a> {
        let direction = story.directions.iter().find(|(_, it)| it.verb.as_ref() == Some(verb));
        direction.map_or(Trigger::Verb(verb), |(name, _)| Trigger::Direction(name))
    }
}

impl<'a> Case<'a> {
    pub fn needing(mut self, story: &Story, thing: &ThingName, may_be_held: bool) -> Case<'a> {
        let need = story.things.get_index_of(thing).map(|thing| Need { thing, may_be_held });
        let is_new = |need: &Need| self.needs.len() < MOST_NEEDS && !self.needs.contains(need);
        let need = need.filter(is_new);
        self.needs.extend(need);
        self
    }
}

pub fn place_of(story: &Story, value: &Value) -> Option<usize> {
    if let Value::Place(name) = value { story.places.get_index_of(name) } else { None }
}

pub fn constant(expr: &Expr) -> Option<&Value> {
    if let Expr::Value(value) = expr { Some(value) } else { None }
}

/// The cases that remain if the condition holds, or if it does not.
///
/// If none would remain, a call has probably moved the player or changed the command. The
/// condition is then believed, and what was known before is not.
pub fn assume<'a>(
    story: &'a Story,
    test: &'a Condition,
    holds: bool,
    cases: &Cases<'a>,
) -> Cases<'a> {
    let narrowed = narrow(story, test, holds, cases);
    if !narrowed.is_empty() {
        return narrowed;
    }
    let placeless = cases.iter().map(|case| Case { place: None, ..case.clone() }).collect();
    let narrowed = narrow(story, test, holds, &placeless);
    if narrowed.is_empty() {
        narrow(story, test, holds, &[Case::default()].into())
    } else {
        narrowed
    }
}

fn narrow<'a>(story: &'a Story, test: &'a Condition, holds: bool, cases: &Cases<'a>) -> Cases<'a> {
    let needing = |thing, may_be_held| {
        cases.iter().map(|case| case.clone().needing(story, thing, may_be_held)).collect()
    };
    let narrowed: Cases<'a> = match (test, holds) {
        (Condition::Not(inner), _) => narrow(story, inner, !holds, cases),
        (Condition::All(terms), true) | (Condition::Any(terms), false) => {
            terms.iter().fold(cases.clone(), |cases, term| narrow(story, term, holds, &cases))
        }
        (Condition::Any(terms), true) | (Condition::All(terms), false) => {
            let sides = Vec::from_iter(terms.iter().map(|term| narrow(story, term, holds, cases)));
            // That a rule did not apply says nothing, if one of its terms says nothing.
            match sides.contains(cases) && !holds {
                true => cases.clone(),
                false => sides.into_iter().flatten().collect(),
            }
        }
        (Condition::Is(Expr::Here, values), _) => at(story, values, holds, cases),
        (Condition::Is(Expr::Variable(name), values), true) => {
            let field = story.variables.get(name).and_then(|variable| variable.field);
            cases.iter().flat_map(|case| typed(story, field, values, case)).collect()
        }
        (Condition::Is(Expr::Holder(thing), holders), true) if holders.contains(&Expr::Here) => {
            match constant(thing) {
                Some(Value::Thing(thing)) => needing(thing, holders.len() > 1),
                _ => cases.clone(),
            }
        }
        (Condition::Visible(thing) | Condition::Reachable(thing), true) => match constant(thing) {
            Some(Value::Thing(thing)) => needing(thing, true),
            _ => cases.clone(),
        },
        _ => cases.clone(),
    };
    if narrowed.len() > MOST_CASES { cases.clone() } else { narrowed }
}

/// The player is in one of these places, or in none of them.
fn at<'a>(story: &Story, values: &[Expr], holds: bool, cases: &Cases<'a>) -> Cases<'a> {
    let places = values.iter().map(|value| place_of(story, constant(value)?));
    let Some(places) = places.take(MOST_CASES + 1).collect::<Option<Vec<usize>>>() else {
        return cases.clone();
    };
    let mut narrowed = Cases::new();
    for case in cases {
        match case.place {
            Some(place) if places.contains(&place) != holds => {}
            None if holds => {
                narrowed.extend(places.iter().map(|&it| Case { place: Some(it), ..case.clone() }))
            }
            _ => _ = narrowed.insert(case.clone()),
        }
    }
    narrowed
}

/// A variable, which may be a part of the command, has one of these values.
fn typed<'a>(
    story: &'a Story,
    field: Option<Field>,
    values: &'a [Expr],
    case: &Case<'a>,
) -> Vec<Case<'a>> {
    let by = |trigger: Trigger<'a>| match (case.trigger, trigger) {
        (Trigger::Link(..), _) => Some(case.clone()),
        // Where directions have no verbs of their own, one verb takes them all.
        (Trigger::Direction(known), Trigger::Verb(_)) => {
            story.directions.get(known).is_none_or(|it| it.verb.is_none()).then(|| case.clone())
        }
        (Trigger::Direction(known), Trigger::Direction(asked)) if known != asked => None,
        (Trigger::Verb(known), Trigger::Verb(asked)) if known != asked => None,
        _ => Some(Case { trigger, ..case.clone() }),
    };
    let noun = |noun| case.noun.or(Some(noun).filter(|_| field == Some(Field::First)));
    let each = |value: &'a Expr| match constant(value) {
        Some(Value::Verb(verb)) => by(Trigger::of_verb(story, verb)),
        Some(Value::Direction(direction)) => by(Trigger::Direction(direction)),
        Some(Value::Word(word)) => Some(Case { noun: noun(Noun::Word(word)), ..case.clone() }),
        Some(Value::Thing(thing)) if field.is_some() => Some(
            Case { noun: noun(Noun::Thing(thing)), ..case.clone() }.needing(story, thing, true),
        ),
        _ => Some(case.clone()),
    };
    values.iter().take(MOST_CASES + 1).filter_map(each).collect()
}
