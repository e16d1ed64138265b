//! What a pass keeps of a state, and how that is refined for the next pass.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::symbol::FIELDS;
use super::things::{Interest, Things};
use super::{Analysis, Options, Origin, Reduction};
use crate::Priority;
use crate::compile::ids::Id;
use crate::compile::layout::Cell;

/// How much of a cell's value belongs to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// Values from this one up become [`Symbol::Saturated`](super::Symbol::Saturated).
    Below(i32),
    /// Every value becomes [`Symbol::Hidden`](super::Symbol::Hidden).
    Hidden,
    /// Nothing can read it, so it needs no symbol.
    Unread,
}

/// Something that a run needed and the abstraction had left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Refinement {
    /// Raise this variable's precision.
    Variable(Cell),
    /// In this place, keep so many of the latest places on the trail.
    Trail(Id, u8),
    /// Across a question, keep whether this one of the [`FIELDS`] has this value. `None` keeps it all.
    Field(usize, Option<i32>),
    /// A drop was left out, so probe whether rules care about drops.
    ProbeDrops,
    /// Allow this thing to be dropped into this holder, or with `None` anywhere.
    Drop(Id, Option<Id>),
    /// Allow every drop.
    AllDrops,
    /// Follow a book's links down to this priority.
    Links(Priority),
    /// Take at least this much interest in the thing.
    Interest(Id, Interest),
    /// The thing does not count as one with those that seemed to be like it.
    TellApart(Id),
}

pub struct Abstraction {
    /// For each lasting cell: its precision, and the one that its next refinement gives it.
    cells: Vec<(Precision, Precision)>,
    trail_depths: FxHashMap<Id, u8>,
    least_trail_depth: u8,
    fields: [BTreeSet<Option<i32>>; FIELDS.len()],
    drops: FxHashSet<(Id, Option<Id>)>,
    pub probes_drops: bool,
    pub allows_all_drops: bool,
    /// The lowest priority of the links that are followed.
    pub links: Priority,
    pub things: Things,
    pub keeps_footnotes: bool,
}

impl Abstraction {
    /// The coarsest one that the analysis suggests and the options allow.
    pub fn guess(origin: &Origin, analysis: &Analysis, options: &Options) -> Abstraction {
        let machine = origin.machine();
        let first = origin.after_prelude().map(|(state, _)| &state.world.cells);
        let home = first.unwrap_or(&machine.program.layout.initial);
        let things = Things::guess(machine, analysis, options, home);
        // The goal may be how a place is described with them in it, or the player without.
        let in_goal = things.iter().filter(|(_, facts)| facts.is_in_goal);
        let drops = in_goal.map(|(thing, _)| (thing, None)).collect();
        let unless = |reduction| !options.uses(reduction);
        let cells = analysis.usage[..machine.program.layout.lasting].iter().map(|usage| {
            let ceiling = usage.ceiling().filter(|_| options.uses(Reduction::SaturatedCounters));
            let kept = ceiling.map_or(Precision::Exact, Precision::Below);
            if usage.is_unread && options.uses(Reduction::UnreadAttributes) {
                (Precision::Unread, Precision::Exact)
            } else if usage.seems_needless() && options.uses(Reduction::ConeOfInfluence) {
                (Precision::Hidden, kept)
            } else {
                (kept, Precision::Exact)
            }
        });
        let whole_field = unless(Reduction::SymbolicCommands).then_some(None);
        Abstraction {
            cells: cells.collect(),
            trail_depths: FxHashMap::default(),
            least_trail_depth: u8::from(unless(Reduction::ShortTrail)) * machine.story().trail,
            fields: FIELDS.map(|_| whole_field.into_iter().collect()),
            drops,
            probes_drops: false,
            allows_all_drops: unless(Reduction::NeedlessDrops),
            links: if unless(Reduction::NeedlessDrops) { Priority::Idle } else { Priority::Needed },
            things,
            keeps_footnotes: analysis.footnotes_matter
                || (analysis.has_footnotes && unless(Reduction::FootnoteNumbers)),
        }
    }

    /// False if that changed nothing.
    pub fn refine(&mut self, refinements: impl IntoIterator<Item = Refinement>) -> bool {
        let changed = refinements.into_iter().filter(|&one| self.apply(one)).count();
        self.things.regroup();
        changed > 0
    }

    fn apply(&mut self, refinement: Refinement) -> bool {
        match refinement {
            Refinement::Variable(cell) => self.cells.get_mut(cell as usize).is_some_and(|pair| {
                std::mem::replace(pair, (pair.1, Precision::Exact)).0 != Precision::Exact
            }),
            Refinement::Trail(place, depth) => {
                depth > self.trail_depth(place)
                    && self.trail_depths.insert(place, depth) != Some(depth)
            }
            Refinement::Field(index, value) => {
                self.fields.get_mut(index).is_some_and(|kept| kept.insert(value))
            }
            Refinement::ProbeDrops => !std::mem::replace(&mut self.probes_drops, true),
            Refinement::Drop(thing, holder) => {
                let family = self.things[thing].family;
                let alike = self.things.iter().filter(|(_, facts)| facts.family == family);
                alike.filter(|&(thing, _)| self.drops.insert((thing, holder))).count() > 0
            }
            Refinement::AllDrops => !std::mem::replace(&mut self.allows_all_drops, true),
            Refinement::Links(priority) => std::mem::replace(&mut self.links, priority) < priority,
            Refinement::Interest(thing, interest) => self.things.raise(thing, interest),
            Refinement::TellApart(thing) => self.things.tell_apart(thing),
        }
    }

    /// `None` for a scratch cell, which is cleared before each prompt.
    #[inline]
    pub fn precision(&self, cell: Cell) -> Option<Precision> {
        self.cells.get(cell as usize).map(|pair| pair.0)
    }

    pub fn trail_depth(&self, place: Id) -> u8 {
        self.trail_depths.get(&place).copied().unwrap_or(self.least_trail_depth)
    }

    /// The values of the [`Refinement::Field`]s for this field.
    pub fn kept_of_field(&self, index: usize) -> &BTreeSet<Option<i32>> {
        self.fields.get(index).unwrap_or(const { &BTreeSet::new() })
    }

    /// Whether it has exactly this [`Refinement::Drop`].
    pub fn allows_drop(&self, thing: Id, holder: Option<Id>) -> bool {
        self.drops.contains(&(thing, holder))
    }
}
