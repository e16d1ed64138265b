//! What the search tells states apart by, and how it learns that it needs more.
//!
//! A search begins by forgetting all that it hopefully can, and leaves a stand-in in its place.
//! When a rule needs what a stand-in hides, that is a [`Lesson`], and the search begins again.
//! So a search that ends without a lesson has lost nothing, however poor the first guess was.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::BLANKS;
use super::survey::{Survey, Uses};
use crate::Machine;
use crate::compile::ids::Id;
use crate::compile::layout::Cell;

/// How much of a cell's value belongs to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    Exact,
    /// Values from this one up are all the same to the rules.
    Below(i32),
    Forgotten,
    /// Nothing can read it, so it needs no stand-in.
    Unread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Lesson {
    /// More of this variable matters.
    Variable(Cell),
    /// In this place, so many of the latest places on the trail matter.
    Trail(Id, u8),
    /// After a question, rules compare the command's blank with this value, or need it whole.
    Late(usize, Option<i32>),
    /// The player can put things down.
    PutsDown,
    /// A rule cares whether this thing is put down with this holder, or anywhere.
    Cares(Id, Option<Id>),
}

pub(super) struct Focus {
    /// By cell, for the lasting ones.
    pub cells: Vec<Precision>,
    trail: FxHashMap<Id, u8>,
    pub late: [BTreeSet<Option<i32>>; BLANKS.len()],
    pub puts_down: bool,
    pub cares: FxHashSet<(Id, Option<Id>)>,
}

impl Focus {
    pub(super) fn guess(machine: &Machine, survey: &Survey) -> Focus {
        let guess = |uses: &Uses| match uses {
            Uses { written: false, .. } => Precision::Exact,
            Uses { tested: true, temporary: false, .. } => remembered(uses),
            _ => Precision::Forgotten,
        };
        let mut cells: Vec<_> =
            survey.uses[..machine.program.layout.lasting].iter().map(guess).collect();
        survey.unread.iter().for_each(|&cell| cells[cell as usize] = Precision::Unread);
        Focus {
            cells,
            trail: FxHashMap::default(),
            late: Default::default(),
            puts_down: false,
            cares: FxHashSet::default(),
        }
    }

    pub(super) fn trail(&self, place: Id) -> u8 {
        self.trail.get(&place).copied().unwrap_or(0)
    }

    /// Whether the lesson was new.
    pub(super) fn learn(&mut self, lesson: Lesson, survey: &Survey) -> bool {
        match lesson {
            Lesson::Variable(cell) => match self.cells.get_mut(cell as usize) {
                Some(precision @ Precision::Forgotten) => {
                    *precision = remembered(&survey.uses[cell as usize]);
                    true
                }
                Some(precision) => {
                    std::mem::replace(precision, Precision::Exact) != Precision::Exact
                }
                None => false,
            },
            Lesson::Trail(place, depth) => {
                depth > self.trail(place) && self.trail.insert(place, depth) != Some(depth)
            }
            Lesson::Late(blank, value) => {
                self.late.get_mut(blank).is_some_and(|late| late.insert(value))
            }
            Lesson::PutsDown => !std::mem::replace(&mut self.puts_down, true),
            Lesson::Cares(thing, holder) => self.cares.insert((thing, holder)),
        }
    }
}

fn remembered(uses: &Uses) -> Precision {
    let ceiling = uses.largest.filter(|_| uses.rises && !uses.falls).and_then(|n| n.checked_add(1));
    ceiling.map_or(Precision::Exact, Precision::Below)
}
