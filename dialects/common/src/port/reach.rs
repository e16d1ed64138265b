//! Which commands a rule can answer: by which verbs, about which things and in which places.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use koine_core::story::*;

use super::standard::{NOUN, VERB, is_portable, is_variable};

/// A rule with more alternatives than this is taken as one that covers them all.
const MOST_ALTERNATIVES: usize = 32;

/// The verb, the noun and the place. `None` stands for any.
pub(super) type Trigger = [Option<Value>; 3];

/// The parts of a [`Trigger`].
#[derive(Clone, Copy)]
pub(super) enum Axis {
    Verb,
    Noun,
    Place,
}

/// The commands that a rule can answer, and perhaps more.
#[derive(Clone, Debug)]
pub(super) struct Reach(Vec<Trigger>);

/// The place of each thing that never leaves it.
pub(super) type Fixtures = HashMap<ThingName, Value>;

pub(super) fn fixtures(story: &Story) -> Fixtures {
    let mut elsewhere = HashSet::new();
    story.walk(&mut |node, _| match node {
        Node::Statement(Statement { action: Action::Move(thing, to), .. }) => {
            elsewhere.extend((*to != Expr::NOTHING).then_some(thing))
        }
        Node::Statement(Statement { action: Action::Swap(one, other), .. }) => {
            elsewhere.extend([one, other])
        }
        _ => {}
    });
    let stays = |(name, thing): &(&ThingName, &Thing)| {
        matches!(thing.holder, Value::Place(_))
            && !is_portable(thing)
            && !elsewhere.contains(&Expr::from(Value::Thing((*name).clone())))
    };
    story.things.iter().filter(stays).map(|(name, it)| (name.clone(), it.holder.clone())).collect()
}

impl Reach {
    fn any() -> Reach {
        Reach(vec![[None, None, None]])
    }

    pub fn of(rule: &Statement, fixtures: &Fixtures) -> Reach {
        match &rule.action {
            Action::If(condition, then, otherwise) if otherwise.is_empty() => {
                let inner = then.iter().map(|rule| Reach::of(rule, fixtures));
                Reach::of_test(condition, fixtures).and(&Reach::union(inner))
            }
            _ => Reach::any(),
        }
    }

    fn of_test(condition: &Condition, fixtures: &Fixtures) -> Reach {
        let along = |axis: Axis, values: &[Expr]| {
            let trigger = |value: &Expr| {
                let mut trigger = [None, None, None];
                trigger[axis as usize] =
                    if let Expr::Value(value) = value { Some(value.clone()) } else { None };
                Reach(vec![trigger])
            };
            Reach::union(values.iter().map(trigger))
        };
        let of = |term| Reach::of_test(term, fixtures);
        match condition {
            Condition::All(terms) => terms.iter().fold(Reach::any(), |all, it| all.and(&of(it))),
            Condition::Any(terms) => Reach::union(terms.iter().map(of)),
            Condition::Is(subject, values) if is_variable(subject, VERB) => {
                along(Axis::Verb, values)
            }
            Condition::Is(subject, values) if is_variable(subject, NOUN) => {
                along(Axis::Noun, values)
            }
            Condition::Is(Expr::Here, values) => along(Axis::Place, values),
            Condition::Is(Expr::Holder(thing), values)
                if let Expr::Value(Value::Thing(name)) = &**thing
                    && let Some(place) = fixtures.get(name)
                    && values[..] == [Expr::Here] =>
            {
                along(Axis::Place, &[place.clone().into()])
            }
            _ => Reach::any(),
        }
    }

    fn union(reaches: impl Iterator<Item = Reach>) -> Reach {
        Reach::bounded(reaches.flat_map(|reach| reach.0).collect())
    }

    fn and(&self, other: &Reach) -> Reach {
        let meet = |one: &Trigger, other: &Trigger| {
            let mut both = one.clone();
            for (own, other) in both.iter_mut().zip(other) {
                match (&own, other) {
                    (Some(one), Some(other)) if one != other => return None,
                    (None, _) => own.clone_from(other),
                    _ => {}
                }
            }
            Some(both)
        };
        let pairs = self.0.iter().flat_map(|one| other.0.iter().filter_map(|it| meet(one, it)));
        Reach::bounded(pairs.collect())
    }

    /// Forgets the nouns, the verbs and then the places, until few alternatives are left.
    fn bounded(mut triggers: IndexSet<Trigger>) -> Reach {
        for axis in [Axis::Noun, Axis::Verb, Axis::Place] {
            if triggers.len() > MOST_ALTERNATIVES {
                let forget = |mut trigger: Trigger| {
                    trigger[axis as usize] = None;
                    trigger
                };
                triggers = triggers.into_iter().map(forget).collect();
            }
        }
        Reach(triggers.into_iter().collect())
    }

    /// The value that all its commands have.
    pub fn only(&self, axis: Axis) -> Option<&Value> {
        let first = self.0.first()?[axis as usize].as_ref()?;
        self.0.iter().all(|it| it[axis as usize].as_ref() == Some(first)).then_some(first)
    }

    pub fn triggers(&self) -> &[Trigger] {
        &self.0
    }
}

/// The commands of many rules, kept so that a question takes the same time however many there are.
#[derive(Default)]
pub(super) struct Index(HashSet<(u8, Trigger)>);

/// The trigger without the parts that the mask has no bit for.
fn project(trigger: &Trigger, mask: u8) -> Trigger {
    std::array::from_fn(|axis| trigger[axis].clone().filter(|_| mask >> axis & 1 == 1))
}

impl Index {
    pub fn add(&mut self, reach: &Reach) {
        for trigger in &reach.0 {
            self.0.extend((0..8).map(|mask| (mask, project(trigger, mask))));
        }
    }

    /// Whether some command is within the reach, and within one that was added.
    pub fn meets(&self, reach: &Reach) -> bool {
        reach.0.iter().any(|trigger| {
            let given = (0..3).filter(|&axis| trigger[axis].is_some()).map(|axis| 1 << axis).sum();
            (0..8).any(|mask| self.0.contains(&(given, project(trigger, mask))))
        })
    }
}
