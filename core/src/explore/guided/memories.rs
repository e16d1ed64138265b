//! What a book's procedures remember, as facts and milestones. Such a book has no reading to name any.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::player::Position;
use crate::{Datum, Extension, Memory};

/// So many values of one variable or element are milestones. A thing is taken and then used, but a clock
/// would make progress for ever.
const MOST_VALUES: usize = 3;

/// A variable or an array's element, by a hash.
pub type Slot = u64;

/// A hash of the live entries: those of the layout, or those of the world.
pub fn hash(extension: &dyn Extension, position: &Position, of_layout: bool) -> u64 {
    let entries = position.state.world.foreign().memory.iter();
    let entries = entries
        .filter(|(name, _)| extension.is_layout(name) == of_layout && extension.is_live(name));
    entries.map(|entry| FxBuildHasher.hash_one(entry)).fold(0, u64::wrapping_add)
}

/// The values that the world's slots have had on the way to a state.
#[derive(Clone, Default)]
pub struct History {
    memory: Memory,
    /// Of each slot that has changed: its first few values, and its last.
    values: FxHashMap<Slot, (Vec<i32>, i32)>,
}

pub struct Change {
    pub slot: Slot,
    old: i32,
    pub new: i32,
}

/// A datum as numbers. Of a text only a change shows.
fn numbers(datum: &Datum) -> std::borrow::Cow<'_, [i32]> {
    match datum {
        Datum::Number(number) => std::slice::from_ref(number).into(),
        Datum::Numbers(all) => all[..].into(),
        Datum::Text(_) | Datum::Texts(_) => vec![FxBuildHasher.hash_one(datum) as i32].into(),
    }
}

impl History {
    /// How the position's world differs from the last that was added.
    pub fn changes(&self, extension: &dyn Extension, position: &Position) -> Vec<Change> {
        let mut changes = Vec::new();
        for (name, datum) in &position.state.world.foreign().memory {
            let before = self.memory.get(name);
            // An array that has just been set up has achieved nothing.
            let is_set_up = before.is_none() && matches!(datum, Datum::Numbers(_));
            if is_set_up
                || before == Some(datum)
                || extension.is_layout(name)
                || !extension.is_live(name)
            {
                continue;
            }
            let before = before.map(numbers).unwrap_or_default();
            for (index, &new) in numbers(datum).iter().enumerate() {
                let old = before.get(index).copied().unwrap_or(0);
                let change = || Change { slot: FxBuildHasher.hash_one((name, index)), old, new };
                changes.extend((old != new).then(change));
            }
        }
        changes
    }

    pub fn is_milestone(&self, change: &Change) -> bool {
        let values = self.values.get(&change.slot);
        values.is_none_or(|(first, _)| first.len() < MOST_VALUES && !first.contains(&change.new))
    }

    pub fn add(&mut self, extension: &dyn Extension, position: &Position) {
        for change in self.changes(extension, position) {
            let is_milestone = self.is_milestone(&change);
            let (first, last) = self.values.entry(change.slot).or_insert((vec![change.old], 0));
            first.extend(is_milestone.then_some(change.new));
            *last = change.new;
        }
        self.memory.clone_from(&position.state.world.foreign().memory);
    }

    pub fn milestones(&self) -> u32 {
        self.values.values().map(|(first, _)| first.len() as u32 - 1).sum()
    }

    /// The slots that differ from the beginning, with their values.
    pub fn facts(&self) -> impl Iterator<Item = (Slot, i32)> {
        let changed = self.values.iter().filter(|(_, (first, last))| first[0] != *last);
        changed.map(|(&slot, &(_, last))| (slot, last))
    }

    /// Roughly how many bytes it holds.
    pub fn weight(&self) -> usize {
        64 * (self.values.len() + self.memory.len())
    }
}
