//! The values that each holder, state, attribute and exit can ever have.
//!
//! A rule about whichever thing the player names reads or writes a cell of every thing. Such rules
//! grow in number with the story, so each is worked out by chunks, and each chunk once in a round.

use std::cell::RefCell;

use koine_core::story::*;
use rustc_hash::FxHashMap;

use super::catalogue::Catalogue;
use super::values::{Chunk, Code, Values};

/// Something that each thing or each place has a cell of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Holder,
    State,
    Noun,
    Property(PropertyName),
    Exit(Code),
}

/// The values of which a test can hold, and those of which it always does.
#[derive(Clone, Default)]
pub(super) struct Extent {
    pub possible: Values,
    pub certain: Values,
}

impl Extent {
    pub fn exactly(values: Values) -> Extent {
        Extent { possible: values.clone(), certain: values }
    }
}

pub(super) struct World<'a> {
    story: &'a Story,
    pub catalogue: Catalogue,
    pub places: Values,
    pub things: Values,
    pub directions: Values,
    pub anything: Values,
    attributes: FxHashMap<&'a AttributeName, Extent>,
    hooks: FxHashMap<&'a HookName, Values>,
    changed: FxHashMap<(Column, Code), Values>,
    /// What has been read in this round.
    read: RefCell<FxHashMap<(Column, Chunk), Values>>,
    /// What has been written in this round, and is not yet in the cells.
    written: FxHashMap<(Column, Chunk), Values>,
    /// Whether the search was given up, so that whatever can change can be anything.
    pub given_up: bool,
    /// Whether something was found possible in this round.
    pub grown: bool,
}

impl<'a> World<'a> {
    pub fn beginning(story: &'a Story) -> World<'a> {
        let catalogue = Catalogue::of(story);
        let mut attributes: FxHashMap<_, Vec<Code>> =
            story.attributes.keys().map(|name| (name, Vec::new())).collect();
        let mut hooks: FxHashMap<_, Vec<Code>> = FxHashMap::default();
        let mut note = |owner: Value, held: &'a [AttributeName], own: &'a Hooks| {
            let owner = catalogue.code(&owner);
            held.iter().for_each(|name| attributes.entry(name).or_default().push(owner));
            own.keys().for_each(|name| hooks.entry(name).or_default().push(owner));
        };
        for (name, place) in &story.places {
            note(Value::Place(name.clone()), &place.attributes, &place.hooks);
        }
        for (name, thing) in &story.things {
            note(Value::Thing(name.clone()), &thing.attributes, &thing.hooks);
        }
        story.verbs.iter().for_each(|(name, it)| note(Value::Verb(name.clone()), &[], &it.hooks));
        let extent = |(name, owners)| (name, Extent::exactly(Values::from_iter::<Vec<_>>(owners)));
        World {
            story,
            places: catalogue.all(Value::Place),
            things: catalogue.all(Value::Thing),
            directions: catalogue.all(Value::Direction),
            anything: catalogue
                .kinds
                .values()
                .cloned()
                .chain([Values::one(Code::NOTHING)])
                .collect(),
            attributes: attributes.into_iter().map(extent).collect(),
            hooks: hooks.into_iter().map(|(name, it)| (name, Values::from_iter(it))).collect(),
            catalogue,
            changed: FxHashMap::default(),
            read: RefCell::default(),
            written: FxHashMap::default(),
            given_up: false,
            grown: false,
        }
    }

    /// The first value of a cell, if there is such a cell.
    fn first(&self, column: &Column, owner: Code) -> Option<Code> {
        let value = match (column, self.catalogue.reference(owner)?) {
            (Column::Exit(way), Value::Place(name)) => {
                let Value::Direction(way) = self.catalogue.reference(*way)? else { return None };
                let place = self.story.places.get(name)?;
                Some(place.exits.get(way).unwrap_or(&place.other_exits).clone())
            }
            (column, Value::Thing(name)) => {
                let thing = self.story.things.get(name)?;
                match column {
                    Column::Holder => Some(thing.holder.clone()),
                    Column::State => thing.state.clone().map(Value::State),
                    Column::Noun => thing.noun.clone().map(Value::Word),
                    Column::Property(name) => thing.properties.get(name).cloned(),
                    Column::Exit(_) => return None,
                }
            }
            _ => return None,
        };
        Some(self.catalogue.code(&value.unwrap_or_default()))
    }

    fn cell(&self, column: &Column, owner: Code) -> Values {
        let is_fixed = matches!(column, Column::Noun | Column::Property(_));
        match self.changed.get(&(column.clone(), owner)) {
            Some(values) if !self.given_up => values.clone(),
            _ => match self.first(column, owner) {
                Some(_) if self.given_up && !is_fixed => self.anything.clone(),
                first => Values::one(first.unwrap_or(Code::NOTHING)),
            },
        }
    }

    pub fn read(&self, column: &Column, owners: &Values) -> Values {
        if let Some(owner) = owners.only() {
            return self.cell(column, owner);
        }
        let mut known = self.read.borrow_mut();
        let of_chunk = |chunk: Chunk| {
            let cells = || chunk.codes().map(|owner| self.cell(column, owner)).collect();
            known.entry((column.clone(), chunk)).or_insert_with(cells).clone()
        };
        owners.chunks().map(of_chunk).collect()
    }

    /// Notes that these cells can get the values. False if there is no such cell.
    pub fn write(&mut self, column: Column, owners: &Values, values: &Values) -> bool {
        let is_exit = matches!(column, Column::Exit(_));
        let owners = owners.within(if is_exit { &self.places } else { &self.things });
        match owners.only() {
            Some(owner) => self.allow(column, owner, values),
            None => owners.chunks().for_each(|chunk| {
                self.written.entry((column.clone(), chunk)).or_default().add(values);
            }),
        }
        !owners.is_empty()
    }

    fn allow(&mut self, column: Column, owner: Code, values: &Values) {
        let Some(first) = self.first(&column, owner) else { return };
        let cell = self.changed.entry((column, owner)).or_insert_with(|| Values::one(first));
        self.grown |= cell.add(values);
    }

    /// Ends a round, and says whether it found anything new. If not, all that it read was up to date.
    pub fn end_round(&mut self) -> bool {
        for ((column, chunk), values) in std::mem::take(&mut self.written) {
            chunk.codes().for_each(|owner| self.allow(column.clone(), owner, &values));
        }
        self.read.get_mut().clear();
        std::mem::take(&mut self.grown)
    }

    pub fn with_attribute(&self, name: &AttributeName) -> Extent {
        match self.attributes.get(name) {
            Some(_) if self.given_up => {
                Extent { possible: self.places.clone().with(&self.things), ..Extent::default() }
            }
            extent => extent.cloned().unwrap_or_default(),
        }
    }

    pub fn with_hook(&self, name: &HookName) -> Values {
        self.hooks.get(name).cloned().unwrap_or_default()
    }

    /// Notes that these can gain or lose the attribute. False if none can have attributes.
    pub fn mark(&mut self, owners: &Values, name: &AttributeName, on: bool) -> bool {
        let owners = owners.within(&self.things).with(&owners.within(&self.places));
        let Some(extent) = self.attributes.get_mut(name) else { return false };
        if on {
            self.grown |= extent.possible.add(&owners);
        } else if extent.certain.meets(&owners) {
            (extent.certain, self.grown) = (extent.certain.without(&owners), true);
        }
        !owners.is_empty()
    }
}
