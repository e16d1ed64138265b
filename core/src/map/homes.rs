//! Where each thing can lie, so that a rule which needs a tree is known to apply by the tree.

use std::collections::HashSet;

use super::cases::{Case, Need, place_of};
use crate::story::*;

/// A thing that turns up in more places than this says nothing of where the player is.
const MOST_HOMES: usize = 4;

/// Where a thing may be put.
#[derive(Clone, Copy)]
pub enum Destination {
    Place(usize),
    /// Wherever this other thing can be.
    With(usize),
    Anywhere,
}

pub struct Homes<'a> {
    story: &'a Story,
    /// By thing: its places, or `None` if it can be anywhere.
    places: Vec<Option<Vec<usize>>>,
    entered: HashSet<usize>,
}

impl Destination {
    /// `None` for what is out of play.
    pub fn of(story: &Story, holder: &Value) -> Option<Destination> {
        match holder {
            Value::Carried | Value::Worn => Some(Destination::Anywhere),
            Value::Thing(other) => story.things.get_index_of(other).map(Destination::With),
            other => place_of(story, other).map(Destination::Place),
        }
    }

    /// The player's place in this case.
    pub fn here(story: &Story, case: &Case<'_>) -> Destination {
        let mut needed = case.needs.iter().map(|need| need.thing);
        let fixture = needed.find(|&thing| !is_portable(story, &story.things[thing]));
        let known = case.place.map(Destination::Place).or(fixture.map(Destination::With));
        known.unwrap_or(Destination::Anywhere)
    }
}

fn is_portable(story: &Story, thing: &Thing) -> bool {
    let has = |attribute: &AttributeName| thing.attributes.contains(attribute);
    let takes = |handler: &Handler| {
        handler.handling == Handling::Take
            && handler.with.iter().all(has)
            && !handler.without.iter().any(has)
    };
    let is_named = thing.noun.is_some() || !thing.vocabulary.nouns.is_empty();
    is_named && story.handlers.iter().any(takes)
}

impl<'a> Homes<'a> {
    /// The least homes that allow for where things begin, and for these moves by rules.
    /// A place that the player never enters is only a store for things out of play.
    pub fn of(
        story: &'a Story,
        moves: &[(usize, Destination)],
        entered: HashSet<usize>,
    ) -> Homes<'a> {
        let first = story.things.values().enumerate().filter_map(|(index, thing)| {
            let taken = is_portable(story, thing).then_some(Destination::Anywhere);
            Some((index, taken.or_else(|| Destination::of(story, &thing.holder))?))
        });
        let mut followers = vec![Vec::new(); story.things.len()];
        let mut pending = Vec::new();
        for (thing, destination) in first.chain(moves.iter().copied()) {
            match destination {
                Destination::With(other) => followers[other].push(thing),
                Destination::Place(place) if !entered.contains(&place) => {}
                Destination::Place(place) => pending.push((thing, Some(place))),
                Destination::Anywhere => pending.push((thing, None)),
            }
        }
        let mut places = vec![Some(Vec::new()); story.things.len()];
        while let Some((thing, place)) = pending.pop() {
            let Some(known) = &mut places[thing] else { continue };
            if place.is_some_and(|place| known.contains(&place)) {
                continue;
            }
            let place = place.filter(|_| known.len() < MOST_HOMES);
            match place {
                Some(place) => known.push(place),
                None => places[thing] = None,
            }
            pending.extend(followers[thing].iter().map(|&follower| (follower, place)));
        }
        Homes { story, places, entered }
    }

    /// Where the player can be in this case. It is empty if that cannot be told.
    pub fn places(&self, case: &Case<'_>) -> Vec<usize> {
        if let Some(place) = case.place {
            return vec![place];
        }
        let homes = case.needs.iter().filter_map(|need| self.places[need.thing].clone());
        let common = homes.filter(|it| !it.is_empty()).reduce(|all, own| {
            let both = Vec::from_iter(all.iter().copied().filter(|place| own.contains(place)));
            if both.is_empty() { all } else { both }
        });
        // A thing that must lie on the ground is most likely where it began.
        let began = |need: &Need| {
            place_of(self.story, &self.story.things[need.thing].holder)
                .filter(|place| self.entered.contains(place))
        };
        let lying = || case.needs.iter().filter(|need| !need.may_be_held).find_map(began);
        let mut places = common.unwrap_or_else(|| Vec::from_iter(lying()));
        places.sort_unstable();
        places
    }
}
