//! Abstract states as short strings of bytes. Two states count as one if their keys are equal.
//!
//! A key is a row of varints: what the story awaits, the offers, the trail, the footnotes, the
//! extension's variables up to a 0, and the cells that differ from a baseline. Large parts are
//! interned, and the key holds their index.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::symmetry::Symmetry;
use super::{Context, Precision, Refinement, Symbol};
use crate::compile::ids::Id;
use crate::compile::layout::{Cell, HERE};
use crate::machine::Question;
use crate::machine::state::{ForeignState, Offer, State, Thread, World};
use crate::story::Span;
use crate::{Datum, Memory};

/// What the story waits for in a state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Awaits {
    Start,
    Command,
    /// `None` is the session's dialogue for saving, loading or quitting, which the player declines.
    Answer(Thread, Option<Question>),
    /// The story has ended: at this rule, with this result.
    Nothing(Span, Option<Arc<str>>),
}

/// Which dead variables the extension has in a state, as an index from 1. It is 0 without a memory.
///
/// They are in no key, but must exist when the state is unpacked. Any values will do.
pub type DeadMemory = u32;

/// One of the extension's variables with its value, or with `None` a flag that is set.
type Binding = (Arc<str>, Option<Datum>);

pub struct Keys<'a> {
    context: Context<'a>,
    /// The story's first values, with a symbol in each hidden cell.
    baseline: Vec<i32>,
    symmetry: Symmetry<'a>,
    /// Scratch space for the cells with their alike things in order.
    arranged: Vec<i32>,
    awaits: IndexSet<Awaits, FxBuildHasher>,
    offers: IndexSet<Vec<Offer>, FxBuildHasher>,
    bindings: IndexSet<Binding, FxBuildHasher>,
    /// The first values that were seen for each list of dead variables.
    dead_memories: IndexMap<Vec<Arc<str>>, Memory, FxBuildHasher>,
    /// Roughly how many bytes the tables hold.
    weight: usize,
}

/// The index of [`Awaits::Command`].
const COMMAND: u32 = 1;

impl<'a> Keys<'a> {
    pub const START: &'static [u8] = &[0];

    pub fn new(context: Context<'a>) -> Keys<'a> {
        let baseline = |(cell, &initial)| match context.abstraction.precision(cell) {
            Some(Precision::Hidden) => Symbol::Hidden(cell).value(),
            Some(_) => initial,
            None => 0,
        };
        Keys {
            context,
            baseline: (0..).zip(&context.layout.initial).map(baseline).collect(),
            symmetry: Symmetry::new(context),
            arranged: Vec::new(),
            awaits: [Awaits::Start, Awaits::Command].into_iter().collect(),
            offers: [Vec::new()].into_iter().collect(),
            bindings: IndexSet::default(),
            dead_memories: IndexMap::default(),
            weight: 0,
        }
    }

    pub fn weight(&self) -> usize {
        self.weight
    }

    pub fn symmetry(&self) -> &Symmetry<'a> {
        &self.symmetry
    }

    pub fn awaits(&self, mut key: &[u8]) -> &Awaits {
        &self.awaits[read(&mut key) as usize]
    }

    /// Appends the key of a state that a step from the place `origin` led to.
    ///
    /// It fails if a symbol stands where the key needs a value.
    pub fn pack(
        &mut self,
        state: &State,
        awaits: &Awaits,
        origin: Id,
        key: &mut Vec<u8>,
    ) -> Result<DeadMemory, Refinement> {
        if *awaits == Awaits::Command {
            write(key, COMMAND);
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
        write_list(key, self.kept_trail(world, origin)?);
        let keeps_footnotes = self.context.abstraction.keeps_footnotes;
        write_list(key, if keeps_footnotes { &state.shown.footnotes } else { &[] });
        let dead = world.foreign.as_deref().map_or(0, |foreign| self.pack_foreign(foreign, key));
        write(key, 0);
        // In the middle of a turn, the rules are dealing with particular things.
        let (at_prompt, mut cells) = (*awaits == Awaits::Command, &world.cells);
        if at_prompt && !self.symmetry.kinds.is_empty() {
            self.symmetry.arrange(cells, &mut self.arranged)?;
            cells = &self.arranged;
        }
        self.pack_cells(cells, at_prompt, key)?;
        Ok(dead)
    }

    /// The end of the trail that belongs to the state. It fails if the source state kept too little.
    fn kept_trail<'w>(&self, world: &'w World, origin: Id) -> Result<&'w [Id], Refinement> {
        let depth = |place| self.context.abstraction.trail_depth(place);
        let wanted = usize::from(depth(world.here()).min(self.context.machine.story().trail));
        let known = world.trail.strip_prefix(&[Symbol::Trail.value()]);
        if let Some(missing @ 1..) = known.map(|known| wanted.saturating_sub(known.len())) {
            return Err(Refinement::Trail(origin, depth(origin).saturating_add(missing as u8)));
        }
        Ok(&world.trail[world.trail.len().saturating_sub(wanted)..])
    }

    /// For each cell that differs from the baseline, writes its distance from the last, and its value.
    fn pack_cells(
        &self,
        cells: &[i32],
        at_prompt: bool,
        key: &mut Vec<u8>,
    ) -> Result<(), Refinement> {
        let Context { abstraction, analysis, .. } = self.context;
        let mut previous = HERE;
        for (cell, (&value, &baseline)) in (0..).zip(cells.iter().zip(&self.baseline)) {
            if value == baseline {
                continue;
            }
            // At a question, the rest of the turn may test what the turn has stored so far.
            let may_be_pending = || !at_prompt && analysis.usage[cell as usize].is_tested;
            let value = match (abstraction.precision(cell), Symbol::of(value)) {
                (Some(Precision::Unread), _) => continue,
                (Some(Precision::Hidden), _) if !may_be_pending() => continue,
                (_, Some(Symbol::Hidden(source))) if at_prompt => {
                    return Err(Refinement::Variable(source));
                }
                (Some(Precision::Below(ceiling)), None) if value >= ceiling => {
                    Symbol::Saturated(cell).value()
                }
                _ => value,
            };
            write(key, cell - std::mem::replace(&mut previous, cell));
            write(key, value as u32);
        }
        Ok(())
    }

    fn pack_foreign(&mut self, foreign: &ForeignState, key: &mut Vec<u8>) -> DeadMemory {
        let mut dead = Vec::new();
        let live = foreign.memory.iter().filter(|(name, datum)| {
            let is_live = self.context.is_live(name, datum);
            dead.extend((!is_live).then(|| Arc::clone(name)));
            is_live
        });
        let flags = foreign.flags.iter().map(|name| (name.clone(), None));
        for binding in flags.chain(live.map(|(name, datum)| (name.clone(), Some(datum.clone())))) {
            let (index, is_new) = self.bindings.insert_full(binding);
            if is_new {
                self.weight += 96 + self.bindings[index].1.as_ref().map_or(0, Datum::weight);
            }
            write(key, index as u32 + 1);
        }
        let entry = self.dead_memories.entry(dead);
        let index = entry.index();
        entry.or_insert_with(|| {
            let mut memory = foreign.memory.clone();
            memory.retain(|name, datum| !self.context.is_live(name, datum));
            self.weight += memory.values().map(|datum| 64 + datum.weight()).sum::<usize>();
            memory
        });
        index as DeadMemory + 1
    }

    /// Makes `state` a state with this key, which `pack` must have written. The dice are not restored.
    pub fn unpack(&self, mut key: &[u8], dead: DeadMemory, state: &mut State) -> &Awaits {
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
        if let Some(index) = dead.checked_sub(1) {
            world.foreign_mut().memory.clone_from(&self.dead_memories[index as usize]);
        }
        while let Some(index) = read(key).checked_sub(1) {
            match self.bindings[index as usize].clone() {
                (name, Some(datum)) => drop(world.foreign_mut().memory.insert(name, datum)),
                (name, None) => drop(world.foreign_mut().flags.insert(name)),
            }
        }
        world.cells.clone_from(&self.baseline);
        let mut cell: Cell = HERE;
        while !key.is_empty() {
            cell += read(key);
            world.cells[cell as usize] = read(key) as i32;
        }
        // Only a trail that fills its depth can have lost older places.
        let wanted = self.context.abstraction.trail_depth(world.here());
        if wanted < machine.story().trail && world.trail.len() == wanted.into() {
            world.trail.insert(0, Symbol::Trail.value());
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
