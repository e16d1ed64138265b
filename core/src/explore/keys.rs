//! States as short strings of bytes that hold only what is in [`Focus`](super::focus::Focus).

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Context;
use super::focus::{Lesson, Precision};
use super::unknown::Unknown;
use crate::compile::ids::Id;
use crate::compile::layout::{Cell, HERE};
use crate::machine::Question;
use crate::machine::state::{ForeignState, Offer, State, Thread};
use crate::story::Span;
use crate::{Datum, Memory};

/// What the story waits for in a state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Awaits {
    Start,
    Command,
    /// Without a question it is a dialogue of the session's, which the player declines.
    Answer(Thread, Option<Question>),
    /// The rule that ended it, and the result.
    Nothing(Span, Option<Arc<str>>),
}

/// The entries of an extension's memory that are in no key, by their place in a table.
///
/// They cannot change what happens, but must exist. Any values will do.
pub(super) type Spare = u32;

/// A flag that is set, or an entry of the memory.
type Entry = (Arc<str>, Option<Datum>);

pub(super) struct Keys<'a> {
    context: Context<'a>,
    /// The cells of a state in which nothing has changed, at a prompt.
    blank: Vec<i32>,
    awaits: IndexSet<Awaits, FxBuildHasher>,
    offers: IndexSet<Vec<Offer>, FxBuildHasher>,
    entries: IndexSet<Entry, FxBuildHasher>,
    spares: Vec<Memory>,
    spares_by_names: HashTable<Spare>,
    /// Roughly how many bytes the tables hold.
    pub weight: usize,
}

const COMMAND: usize = 1;

impl<'a> Keys<'a> {
    pub(super) const START: &'static [u8] = &[0];

    pub(super) fn new(context: Context<'a>) -> Keys<'a> {
        let mut blank = context.machine.program.layout.initial.clone();
        blank[context.focus.cells.len()..].fill(0);
        for (cell, precision) in (0..).zip(&context.focus.cells) {
            if *precision == Precision::Forgotten {
                blank[cell as usize] = Unknown::From(cell).value();
            }
        }
        Keys {
            context,
            blank,
            awaits: [Awaits::Start, Awaits::Command].into_iter().collect(),
            offers: [Vec::new()].into_iter().collect(),
            entries: IndexSet::default(),
            spares: vec![Memory::new()],
            spares_by_names: HashTable::new(),
            weight: 0,
        }
    }

    pub(super) fn awaits(&self, mut key: &[u8]) -> &Awaits {
        &self.awaits[read(&mut key) as usize]
    }

    /// Adds the key of a state that a step from `origin` led to.
    pub(super) fn pack(
        &mut self,
        state: &State,
        awaits: &Awaits,
        origin: Id,
        key: &mut Vec<u8>,
    ) -> Result<Spare, Lesson> {
        if *awaits == Awaits::Command {
            write(key, COMMAND as u32);
        } else {
            let (index, is_new) = self.awaits.insert_full(awaits.clone());
            self.weight += usize::from(is_new) * (256 + fragment_weight(&state.thread));
            write(key, index as u32);
        }
        if matches!(awaits, Awaits::Nothing(..)) {
            return Ok(0);
        }
        let world = &state.world;
        let offers = self.offers.get_index_of(&world.offers).unwrap_or_else(|| {
            let fragments = world.offers.iter().filter_map(|offer| offer.body.fragment.as_ref());
            self.weight += 64 + size_of_val(&world.offers[..]);
            self.weight += fragments
                .map(|fragment| fragment.weight() / Arc::strong_count(fragment))
                .sum::<usize>();
            self.offers.insert_full(world.offers.clone()).0
        });
        write(key, offers as u32);
        self.pack_trail(&world.trail, world.here(), origin, key)?;
        write_list(key, if self.context.reads_footnotes { &state.shown.footnotes } else { &[] });
        let spare = world.foreign.as_deref().map_or(0, |foreign| self.pack_foreign(foreign, key));
        write(key, 0);
        self.pack_cells(&world.cells, *awaits == Awaits::Command, key)?;
        Ok(spare)
    }

    fn pack_trail(
        &self,
        trail: &[Id],
        place: Id,
        origin: Id,
        key: &mut Vec<u8>,
    ) -> Result<(), Lesson> {
        let (focus, capacity) = (self.context.focus, self.context.machine.story().trail);
        let wanted = usize::from(focus.trail(place).min(capacity));
        let known = trail.strip_prefix(&[Unknown::Trail.value()]);
        if let Some(missing @ 1..) = known.map(|known| wanted.saturating_sub(known.len())) {
            return Err(Lesson::Trail(origin, focus.trail(origin).saturating_add(missing as u8)));
        }
        write_list(key, &trail[trail.len().saturating_sub(wanted)..]);
        Ok(())
    }

    /// Writes the distance to each cell that differs from the blank state, and its value.
    fn pack_cells(&self, cells: &[i32], at_prompt: bool, key: &mut Vec<u8>) -> Result<(), Lesson> {
        let Context { focus, survey, .. } = self.context;
        let mut previous = HERE;
        for (cell, (&value, &blank)) in (0..).zip(cells.iter().zip(&self.blank)) {
            if value == blank {
                continue;
            }
            let value = match (focus.cells.get(cell as usize), Unknown::of(value)) {
                (Some(Precision::Unread), _) => continue,
                (Some(Precision::Forgotten), _)
                    if at_prompt || !survey.uses[cell as usize].tested =>
                {
                    continue;
                }
                (_, Some(Unknown::From(source))) if at_prompt => {
                    return Err(Lesson::Variable(source));
                }
                (Some(Precision::Below(ceiling)), None) if value >= *ceiling => {
                    Unknown::Large(cell).value()
                }
                _ => value,
            };
            write(key, cell - std::mem::replace(&mut previous, cell));
            write(key, value as u32);
        }
        Ok(())
    }

    fn pack_foreign(&mut self, foreign: &ForeignState, key: &mut Vec<u8>) -> Spare {
        let mut spare = Vec::new();
        let live = foreign.memory.iter().filter(|(name, datum)| {
            let is_live = self.context.is_live(name, datum);
            spare.extend((!is_live).then_some(*name));
            is_live
        });
        let flags = foreign.flags.iter().map(|name| (name.clone(), None));
        for entry in flags.chain(live.map(|(name, datum)| (name.clone(), Some(datum.clone())))) {
            let (index, is_new) = self.entries.insert_full(entry);
            if is_new {
                self.weight += 96 + self.entries[index].1.as_ref().map_or(0, Datum::weight);
            }
            write(key, index as u32 + 1);
        }
        let hash = FxBuildHasher.hash_one(&spare);
        let has_names =
            |index: &Spare| self.spares[*index as usize].keys().eq(spare.iter().copied());
        if let Some(&index) = self.spares_by_names.find(hash, has_names) {
            return index;
        }
        let mut memory = foreign.memory.clone();
        memory.retain(|name, datum| !self.context.is_live(name, datum));
        self.weight += memory.values().map(|datum| 64 + datum.weight()).sum::<usize>();
        self.spares.push(memory);
        let index = self.spares.len() as Spare - 1;
        let rehash = |index: &Spare| {
            FxBuildHasher.hash_one(Vec::from_iter(self.spares[*index as usize].keys()))
        };
        self.spares_by_names.insert_unique(hash, index, rehash);
        index
    }

    /// Makes `state` a state with this key.
    pub(super) fn unpack(&self, mut key: &[u8], spare: Spare, state: &mut State) -> &Awaits {
        let (key, machine) = (&mut key, self.context.machine);
        let awaits = &self.awaits[read(key) as usize];
        match awaits {
            Awaits::Start | Awaits::Nothing(..) => {
                *state = machine.initial(0);
                return awaits;
            }
            Awaits::Answer(thread, _) => state.thread.clone_from(thread),
            Awaits::Command => state.thread.stack.clear(),
        }
        let world = &mut state.world;
        world.offers.clone_from(&self.offers[read(key) as usize]);
        read_list(key, &mut world.trail);
        read_list(key, &mut state.shown.footnotes);
        world.foreign = None;
        if spare != 0 {
            world.foreign_mut().memory.clone_from(&self.spares[spare as usize]);
        }
        while let Some(index) = read(key).checked_sub(1) {
            match self.entries[index as usize].clone() {
                (name, Some(datum)) => drop(world.foreign_mut().memory.insert(name, datum)),
                (name, None) => drop(world.foreign_mut().flags.insert(name)),
            }
        }
        world.cells.clone_from(&self.blank);
        let mut cell: Cell = HERE;
        while !key.is_empty() {
            cell += read(key);
            world.cells[cell as usize] = read(key) as i32;
        }
        // A trail that is shorter than wanted is known to its end.
        let wanted = self.context.focus.trail(world.here());
        if wanted < machine.story().trail && world.trail.len() == wanted.into() {
            world.trail.insert(0, Unknown::Trail.value());
        }
        awaits
    }
}

fn fragment_weight(thread: &Thread) -> usize {
    let addresses = thread.stack.iter().map(|(_, address)| address).chain([&thread.next]);
    addresses
        .filter_map(|address| address.fragment.as_ref())
        .map(|fragment| fragment.weight())
        .sum()
}

#[inline]
fn write(key: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

#[inline]
fn read(key: &mut &[u8]) -> u32 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = key.split_off_first() {
        number |= u32::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}

fn write_list(key: &mut Vec<u8>, ids: &[Id]) {
    write(key, ids.len() as u32);
    ids.iter().for_each(|&id| write(key, id as u32));
}

fn read_list(key: &mut &[u8], ids: &mut Vec<Id>) {
    ids.clear();
    ids.extend((0..read(key)).map(|_| read(key) as Id));
}
