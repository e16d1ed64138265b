//! What runs have asked about things, which tells the probes what is worth trying.

use super::*;
use crate::explore::analysis::Asker;

/// What some runs have asked about where things are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inspected {
    /// The things that a rule asked about. The library's listing of whatever is there does not count.
    pub things: Vec<Id>,
    /// Whether any rule looked for a light.
    pub lights: bool,
    /// The most things that a rule found to be carried.
    pub count: Option<i32>,
}

impl Inspected {
    fn add_thing(&mut self, thing: Id) {
        if !self.things.contains(&thing) {
            self.things.push(thing);
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Inspected) {
        other.things.iter().for_each(|&thing| self.add_thing(thing));
        self.lights |= other.lights;
        self.count = self.count.max(other.count);
    }

    pub fn clear(&mut self) {
        self.things.clear();
        (self.lights, self.count) = (false, None);
    }
}

/// Which part of a turn is running.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Response,
    /// A response whose footprint is being recorded.
    Recorded,
    Prepare,
}

#[derive(Default)]
pub struct Sightings {
    pub stage: Stage,
    pub of_verb: Inspected,
    /// For the command memo.
    pub of_responses: Inspected,
    /// By `prepare`, in all the runs from this source.
    pub of_prepare: Inspected,
    /// The unwanted things that this run asked about.
    pub unwanted: Vec<Id>,
    /// By id: whether it is a wanted thing that the player has in the source, perhaps in a bag.
    pub is_held: Vec<bool>,
    /// Whether this run has read where one of those is.
    pub has_met_held: bool,
    pub of_run: Inspected,
    /// The things that the library has asked about by name while the player had them, in this pass.
    pub watched: BTreeSet<Id>,
}

impl Sightings {
    /// An op has read one of the thing's cells.
    #[inline]
    pub fn thing(&mut self, thing: Id, facts: &Facts, is_holder: bool, asker: Asker) {
        let is_held = is_holder && self.is_held[thing as usize];
        self.has_met_held |= is_held;
        match asker {
            Asker::Author if is_holder => self.note(|inspected| inspected.add_thing(thing)),
            Asker::Library if is_held => _ = self.watched.insert(thing),
            Asker::Author => {}
            Asker::Library if is_holder => {}
            Asker::Library | Asker::Nobody => return,
        }
        if facts.is_probed() && !self.unwanted.contains(&thing) {
            self.unwanted.push(thing);
        }
    }

    pub fn light(&mut self) {
        self.of_run.lights = true;
        self.note(|inspected| inspected.lights = true);
    }

    pub fn count(&mut self, count: i32) {
        self.of_run.count = self.of_run.count.max(Some(count));
        self.note(|inspected| inspected.count = inspected.count.max(Some(count)));
    }

    #[inline]
    fn note(&mut self, change: impl Fn(&mut Inspected)) {
        change(&mut self.of_verb);
        match self.stage {
            Stage::Response => {}
            Stage::Recorded => change(&mut self.of_responses),
            Stage::Prepare => change(&mut self.of_prepare),
        }
    }
}
