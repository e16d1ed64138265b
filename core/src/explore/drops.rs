//! The assumption that a thing is put down only with full hands or where a rule cares.
//!
//! Rules that ask about a thing from afar are found in the [`Survey`](super::survey::Survey). For
//! the others the search supposes. Whenever a rule looks at a thing that the player has, the
//! command is tried again with the thing on the floor, and with it far away. If that allows a step
//! that there was not before, a rule cares. A rule that merely needs the thing allows none.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::focus::Lesson;
use super::keys::Awaits;
use super::stepper::{Step, Stepper};
use super::watch::Change;
use crate::compile::ids::{CARRIED, Class, Id, WORN};
use crate::compile::layout::{Cell, HOLDERS};
use crate::story::Role;

/// A holder that is no place and no thing.
const FAR_AWAY: Id = -1;
/// How many sets of things are supposed away for one verb, before all of them at once.
const MOST_SETS: usize = 32;

/// The library put a thing down, and no rule is known to care.
pub(super) struct PutDown {
    thing: Id,
    holder: Id,
    /// The key of the state that the step leads to, but with the thing as it was.
    undone: Range<usize>,
}

#[derive(Default)]
pub(super) struct Drops {
    /// The things with the player that the rules of each verb looked at. No verb stands for all inputs.
    pub located: BTreeSet<(Option<Id>, Id)>,
    supposition: Option<Supposition>,
    /// Each thing and holder of a step that was left out.
    omitted: FxHashSet<(Id, Id)>,
    /// Texts that were printed only under a supposition, and what would make that real.
    pub rumours: BTreeMap<u32, Vec<Lesson>>,
}

struct Supposition {
    /// The cells that were changed, each with its real value. None if the state can really be reached.
    real: Vec<(Cell, Id)>,
    holder: Id,
    lessons: Vec<Lesson>,
}

impl Drops {
    pub(super) fn is_supposing(&self) -> bool {
        self.supposition.is_some()
    }

    pub(super) fn has_omitted(&self) -> bool {
        !self.omitted.is_empty()
    }

    /// Whether a run's new texts were only supposed to be printed. They are then noted as that.
    pub(super) fn overhears(&mut self, sites: &[u32], changes: &[Change]) -> bool {
        let Some(Supposition { real, lessons, .. }) = &self.supposition else { return false };
        if real.is_empty() && !changes.iter().any(|change| change.rule.is_authors()) {
            return false;
        }
        for &site in sites {
            self.rumours.entry(site).or_insert_with(|| lessons.clone());
        }
        true
    }
}

impl Stepper<'_> {
    fn holder_cell(&self, thing: Id) -> Cell {
        self.context.machine.program.layout.column(HOLDERS).cell(thing).unwrap_or_default()
    }

    fn thing_of(&self, cell: Cell) -> Option<Id> {
        let holders = self.context.machine.program.layout.column(HOLDERS);
        holders.changing.clone().nth(cell.checked_sub(holders.base)? as usize)
    }

    /// Whether the player has the thing, perhaps in a bag.
    fn has(&self, thing: Id) -> bool {
        let (mut holder, cells) = (thing, &self.source.world.cells);
        let holders = self.context.machine.program.layout.column(HOLDERS);
        (0..crate::limits::NESTING)
            .map_while(|_| {
                holder = cells[holders.cell(holder)? as usize];
                Some(holder)
            })
            .any(|holder| holder == CARRIED || holder == WORN)
    }

    fn may_drop_anything(&self) -> bool {
        let cells = &self.source.world.cells;
        let holders = self.context.machine.program.layout.holders(cells);
        let carried = holders.iter().filter(|&&holder| holder == CARRIED).count() as i64;
        let mut capacities = self.context.survey.capacities.iter();
        self.context.exhaustive
            || capacities.any(|&(cell, more)| {
                carried >= i64::from(cell.map_or(0, |cell| cells[cell as usize])) + i64::from(more)
            })
    }

    fn is_cared_about(&self, thing: Id, holder: Id) -> bool {
        let holders = [Some(holder), Some(self.source.world.here()), None];
        self.context.survey.cares_about(thing, holder)
            || holders.iter().any(|&holder| self.context.focus.cares.contains(&(thing, holder)))
    }

    /// What the run put down, if the assumption may leave it out. This spoils the run's state.
    pub(super) fn put_down(&mut self, awaits: &Awaits) -> Option<PutDown> {
        let (layout, changes) = (&self.context.machine.program.layout, &self.watch.course.changes);
        let is_librarys =
            |cell| changes.iter().all(|change| change.cell != cell || !change.rule.is_authors());
        let (thing, holder) = changes.iter().find_map(|&Change { cell, .. }| {
            let thing = self.thing_of(cell)?;
            let [before, after] =
                [&self.source, &self.state].map(|state| state.world.cells[cell as usize]);
            let lies = after == self.source.world.here() || layout.ids.is(Class::Thing, after);
            (matches!(before, CARRIED | WORN) && lies && is_librarys(cell))
                .then_some((thing, after))
        })?;
        if self.may_drop_anything() || self.is_cared_about(thing, holder) {
            return None;
        }
        let own = layout.columns.iter().filter_map(|column| column.cell(thing));
        for cell in own.filter(|&cell| is_librarys(cell)) {
            self.state.world.cells[cell as usize] = self.source.world.cells[cell as usize];
        }
        Some(PutDown { thing, holder, undone: self.pack(awaits).ok()?.0 })
    }

    pub(super) fn note_located(&mut self, verb: Option<Id>) {
        if self.context.focus.puts_down
            && (self.watch.sought_light || !self.watch.located.is_empty())
        {
            let light = self.context.machine.program.layout.role(Role::Light);
            let lights = light.owners().filter(|&thing| {
                self.watch.sought_light && light.get(&self.source.world.cells, thing) != 0
            });
            let things =
                self.watch.located.iter().filter_map(|&cell| self.thing_of(cell)).chain(lights);
            let held: Vec<_> =
                things.filter(|&thing| self.has(thing)).map(|thing| (verb, thing)).collect();
            self.drops.located.extend(held);
        }
        self.watch.located.clear();
        self.watch.sought_light = false;
    }

    /// Leaves out the steps that only put a thing down, and finds out whether a rule cares after all.
    pub(super) fn assume_about_drops(&mut self, source: &[u8]) {
        let mut omitted = Vec::new();
        if self.steps.iter().any(|step| step.put_down.is_some()) {
            let (drops, others): (Vec<_>, Vec<_>) = std::mem::take(&mut self.steps)
                .into_iter()
                .partition(|step| step.put_down.is_some());
            let is_idle = |step: &Step| {
                let undone =
                    step.put_down.as_ref().map(|put_down| &self.bytes[put_down.undone.clone()]);
                !step.prints_goal
                    && others
                        .iter()
                        .map(|other| self.key(other))
                        .chain([source])
                        .any(|key| Some(key) == undone)
            };
            let kept;
            (omitted, kept) = drops.into_iter().partition::<Vec<_>, _>(is_idle);
            self.steps = others;
            self.steps.extend(kept);
        }
        if !self.context.focus.puts_down {
            return self.lessons.extend(omitted.first().map(|_| Lesson::PutsDown));
        }
        if !self.watch.seeded {
            if !self.drops.located.is_empty() && !self.may_drop_anything() {
                self.suppose_things_gone(source, &omitted);
            }
            omitted.iter().for_each(|step| self.look_past(step));
        }
    }

    /// The first time that a thing is left somewhere, sees what could be read if it were.
    fn look_past(&mut self, step: &Step) {
        let Some(PutDown { thing, holder, .. }) = step.put_down else { return };
        if self.drops.omitted.insert((thing, holder)) {
            let lessons = vec![Lesson::Cares(thing, Some(holder))];
            let key = self.key(step).to_vec();
            self.become_source(&key, step.spare);
            let supposition = Supposition { real: Vec::new(), holder, lessons: lessons.clone() };
            let prints_goal = |steps: &[Step]| steps.iter().any(|step| step.prints_goal);
            if prints_goal(&self.suppose(supposition, None)) && !prints_goal(&self.steps) {
                self.lessons.extend(lessons);
            }
        }
    }

    fn suppose_things_gone(&mut self, source: &[u8], omitted: &[Step]) {
        let known = self.steps.iter().chain(omitted).map(|step| self.key(step)).chain([source]);
        let known: FxHashSet<Vec<u8>> = known.map(<[u8]>::to_vec).collect();
        let located = Vec::from_iter(std::mem::take(&mut self.drops.located));
        for group in located.chunk_by(|a, b| a.0 == b.0) {
            let verb = group[0].0;
            let is_open =
                |stepper: &Self, thing: &Id| !stepper.context.focus.cares.contains(&(*thing, None));
            let mut things: Vec<Id> = group
                .iter()
                .map(|&(_, thing)| thing)
                .filter(|thing| is_open(self, thing))
                .collect();
            let mut sets: VecDeque<Vec<Id>> = things.iter().map(|&thing| vec![thing]).collect();
            let (mut tried, singles) = (BTreeSet::new(), things.len());
            while let Some(set) = sets.pop_front() {
                if self.matters_without(&set, verb, &known, omitted) {
                    things.retain(|thing| !set.contains(thing));
                    sets.retain(|other| !set.iter().all(|thing| other.contains(thing)));
                    continue;
                }
                // With one thing gone, a rule may go on to look at another.
                for (_, thing) in std::mem::take(&mut self.drops.located) {
                    things.extend(
                        (is_open(self, &thing)
                            && !things.contains(&thing)
                            && !group.contains(&(verb, thing)))
                        .then_some(thing),
                    );
                }
                let is_short_of_time = tried.len() >= MOST_SETS + singles;
                for &thing in things.iter().filter(|thing| !set.contains(thing)) {
                    let mut larger = if is_short_of_time {
                        things.clone()
                    } else {
                        [&set[..], &[thing]].concat()
                    };
                    larger.sort_unstable();
                    sets.extend(tried.insert(larger.clone()).then_some(larger));
                }
            }
        }
    }

    /// Whether the verb allows a new step once these things are on the floor, or far away.
    fn matters_without(
        &mut self,
        things: &[Id],
        verb: Option<Id>,
        known: &FxHashSet<Vec<u8>>,
        omitted: &[Step],
    ) -> bool {
        let here = self.source.world.here();
        let real: Vec<_> = things
            .iter()
            .map(|&thing| self.holder_cell(thing))
            .map(|cell| (cell, self.source.world.cells[cell as usize]))
            .collect();
        let has_goal = self.steps.iter().any(|step| step.prints_goal);
        let mut new: Vec<Step> = Vec::new();
        for holder in [here, FAR_AWAY] {
            // What cannot be put down here and now may have been put down earlier.
            let lesson = |&thing: &Id| {
                let can = omitted
                    .iter()
                    .flat_map(|step| &step.put_down)
                    .any(|put_down| put_down.thing == thing);
                Lesson::Cares(
                    thing,
                    (holder == here && (can || self.is_cared_about(thing, here))).then_some(here),
                )
            };
            let lessons: Vec<_> = things.iter().map(lesson).collect();
            let mut steps = self.suppose(
                Supposition { real: real.clone(), holder, lessons: lessons.clone() },
                verb,
            );
            steps.retain(|step| {
                let is_same = |other: &Step| {
                    self.key(other) == self.key(step) && other.prints_goal == step.prints_goal
                };
                (!known.contains(self.key(step)) || (step.prints_goal && !has_goal))
                    && !new.iter().any(is_same)
            });
            if !steps.is_empty() {
                let cares = &self.context.focus.cares;
                let is_new = |lesson: &Lesson| matches!(*lesson, Lesson::Cares(thing, holder) if !cares.contains(&(thing, holder)));
                self.lessons.extend(lessons.into_iter().filter(is_new));
            }
            new.append(&mut steps);
        }
        !new.is_empty()
    }

    /// The steps that there would be.
    fn suppose(&mut self, supposition: Supposition, verb: Option<Id>) -> Vec<Step> {
        let real_steps = std::mem::take(&mut self.steps);
        supposition
            .real
            .iter()
            .for_each(|&(cell, _)| self.source.world.cells[cell as usize] = supposition.holder);
        self.drops.supposition = Some(supposition);
        self.boundaries.clear();
        self.try_inputs(verb);
        for (cell, holder) in self.drops.supposition.take().into_iter().flat_map(|ended| ended.real)
        {
            self.source.world.cells[cell as usize] = holder;
        }
        std::mem::replace(&mut self.steps, real_steps)
    }

    /// Gives the player back what a supposed run has left alone, so that it compares with real ones.
    pub(super) fn end_supposition_in_run(&mut self) {
        let Some(Supposition { real, holder, .. }) = &self.drops.supposition else { return };
        for &(cell, real) in real {
            let supposed = &mut self.state.world.cells[cell as usize];
            if supposed == holder {
                *supposed = real;
            }
        }
    }
}
