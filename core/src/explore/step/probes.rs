//! Finds the rules that care about a drop that was left out, by trying inputs in "what if" states.
//!
//! When a rule inspects a thing that the player has, the command is run again with the thing on the
//! floor, and with it far away. If that gives a step that there was not before, the drop is allowed
//! in the next pass. A guard who stops armed visitors gives one; a door that needs its key does not.

use std::collections::BTreeMap;
use std::mem::{replace, take};

use super::drops::NeedlessDrop;
use super::*;
use crate::limits::NESTING;

/// A holder that is no place and no thing.
const FAR_AWAY: Id = -1;
/// How many combinations of things are probed for one verb, before all of them at once.
const MOST_SETS: usize = 32;

/// What the runs of one verb have asked about where things are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inspected {
    /// The cells of holders that the author's rules read.
    holders: Vec<Cell>,
    /// Whether any rule looked for a light.
    lights: bool,
}

impl Inspected {
    #[inline(always)]
    pub fn add_holder(&mut self, cell: Cell) {
        if !self.holders.contains(&cell) {
            self.holders.push(cell);
        }
    }

    pub fn add_lights(&mut self) {
        self.lights = true;
    }

    pub fn add(&mut self, other: &Inspected) {
        self.holders.extend(&other.holders);
        self.lights |= other.lights;
    }
}

/// A "what if": the source state with some things moved to one holder.
struct Probe {
    /// The things' cells with their real holders. It is empty if the source can really be reached.
    moved: Vec<(Cell, Id)>,
    holder: Id,
    /// What would let the search come to such a state.
    refinements: Vec<Refinement>,
}

#[derive(Default)]
pub struct Probes {
    active: Option<Probe>,
    /// For this source: each verb with a held thing that its rules inspected. `None` is any input.
    candidates: BTreeSet<(Option<Id>, Id)>,
    /// The thing and holder of each drop that was left out.
    omitted: FxHashSet<(Id, Id)>,
    /// The sites of texts that a probe was the first to print, with that probe's refinements.
    texts: BTreeMap<u32, Vec<Refinement>>,
}

impl Probes {
    pub fn begin_source(&mut self) {
        self.candidates.clear();
    }

    pub fn is_active(&self) -> bool {
        self.active.is_some()
    }

    /// Whether a run's new texts must not count as reached. It then notes them for the end of the pass.
    pub fn withholds(&mut self, sites: &[u32], changes: &[Change]) -> bool {
        let Some(probe) = &self.active else { return false };
        // A player can read these after a real drop. If an author's rule acts, more may follow.
        if probe.moved.is_empty() && !changes.iter().any(|change| change.rule.is_authors()) {
            return false;
        }
        for &site in sites {
            self.texts.entry(site).or_insert_with(|| probe.refinements.clone());
        }
        true
    }

    /// What it takes to reach the texts that only probes have printed.
    pub fn refinements_for_texts(&self, coverage: &Coverage) -> Vec<Refinement> {
        let unreached = self.texts.iter().filter(|(site, _)| coverage.sites.lacks(**site));
        unreached.flat_map(|(_, refinements)| refinements).copied().collect()
    }

    /// Puts back the things that a probe's run has left alone, so that its key compares with real ones.
    pub fn undo_in(&self, cells: &mut [i32]) {
        let Some(probe) = &self.active else { return };
        for &(cell, real) in &probe.moved {
            if cells[cell as usize] == probe.holder {
                cells[cell as usize] = real;
            }
        }
    }
}

impl Stepper<'_> {
    pub fn has_omitted_drops(&self) -> bool {
        !self.probes.omitted.is_empty()
    }

    /// After the runs of one verb: makes the held things that they inspected candidates for probes.
    pub(super) fn note_inspected(&mut self, verb: Option<Id>) {
        let Inspected { holders, lights } = &self.monitor.inspected;
        if self.context.abstraction.probes_drops && (*lights || !holders.is_empty()) {
            let (light, cells) = (self.context.layout.role(Role::Light), &self.source.world.cells);
            let lights = light.owners().filter(|&thing| *lights && light.get(cells, thing) != 0);
            let things = holders.iter().filter_map(|&cell| self.thing_of(cell)).chain(lights);
            let held: Vec<_> = things.filter(|&thing| self.is_held(thing)).collect();
            self.probes.candidates.extend(held.into_iter().map(|thing| (verb, thing)));
        }
        self.monitor.inspected.holders.clear();
        self.monitor.inspected.lights = false;
    }

    /// Whether the player has the thing, perhaps in a bag.
    fn is_held(&self, thing: Id) -> bool {
        let (holders, cells) = (self.context.layout.column(HOLDERS), &self.source.world.cells);
        let holder = |&thing: &Id| Some(cells[holders.cell(thing)? as usize]);
        let mut outwards = std::iter::successors(holder(&thing), holder).take(NESTING);
        outwards.any(|holder| holder == CARRIED || holder == WORN)
    }

    /// Runs the probes for a source whose steps have been found. This may replace `self.source`.
    pub(super) fn probe(&mut self, source: &[u8], omitted: &[Step]) {
        if !self.probes.candidates.is_empty() && !self.may_drop_anything() {
            let known = self.steps.iter().chain(omitted).map(|step| self.key(step)).chain([source]);
            let known = known.map(<[u8]>::to_vec).collect();
            let candidates = Vec::from_iter(take(&mut self.probes.candidates));
            for of_verb in candidates.chunk_by(|a, b| a.0 == b.0) {
                self.probe_verb(of_verb, &known, omitted);
            }
        }
        omitted.iter().for_each(|step| self.probe_after(step));
    }

    /// Looks one turn past the first omitted drop of each thing and holder, for texts and the goal.
    fn probe_after(&mut self, step: &Step) {
        let Some(NeedlessDrop { thing, holder, .. }) = step.needless_drop else { return };
        if self.probes.omitted.insert((thing, holder)) {
            let (key, refinement) =
                (self.key(step).to_vec(), Refinement::Drop(thing, Some(holder)));
            self.set_source(&key, step.dead);
            let probe = Probe { moved: Vec::new(), holder, refinements: vec![refinement] };
            if prints_goal(&self.run_probe(probe, None)) && !prints_goal(&self.steps) {
                self.totals.refinements.insert(refinement);
            }
        }
    }

    /// Probes the absence of each of one verb's candidates, and then of ever larger sets of them.
    fn probe_verb(&mut self, first: &[(Option<Id>, Id)], known: &Known, omitted: &[Step]) {
        let (verb, abstraction) = (first[0].0, self.context.abstraction);
        let is_open = |thing: &Id| !abstraction.allows_drop(*thing, None);
        let mut things: Vec<Id> = first.iter().map(|&(_, thing)| thing).filter(is_open).collect();
        let mut sets: VecDeque<Vec<Id>> = things.iter().map(|&thing| vec![thing]).collect();
        let (mut tried, most_sets) = (BTreeSet::new(), MOST_SETS + things.len());
        while let Some(set) = sets.pop_front() {
            if self.absence_matters(&set, verb, known, omitted) {
                things.retain(|thing| !set.contains(thing));
                sets.retain(|other| !set.iter().all(|thing| other.contains(thing)));
                continue;
            }
            // With one thing gone, a rule may go on to inspect another.
            for (_, thing) in take(&mut self.probes.candidates) {
                if is_open(&thing) && !things.contains(&thing) && !first.contains(&(verb, thing)) {
                    things.push(thing);
                }
            }
            let takes_all = tried.len() >= most_sets;
            for &thing in things.iter().filter(|thing| !set.contains(thing)) {
                let mut larger =
                    if takes_all { things.clone() } else { [&set[..], &[thing]].concat() };
                larger.sort_unstable();
                sets.extend(tried.insert(larger.clone()).then_some(larger));
            }
        }
    }

    /// Whether the verb has a new step with these things on the floor or far away. If so, it asks for
    /// their drops to be allowed.
    fn absence_matters(
        &mut self,
        things: &[Id],
        verb: Option<Id>,
        known: &Known,
        omitted: &[Step],
    ) -> bool {
        let (here, holders) = (self.source.world.here(), self.context.layout.column(HOLDERS));
        let cells = things.iter().filter_map(|&thing| holders.cell(thing));
        let moved: Vec<_> =
            cells.map(|cell| (cell, self.source.world.cells[cell as usize])).collect();
        let (had_goal, mut new) = (prints_goal(&self.steps), Vec::<Step>::new());
        for holder in [here, FAR_AWAY] {
            // A thing that cannot be dropped here and now may have been dropped anywhere before.
            let refinement = |&thing: &Id| {
                let mut drops = omitted.iter().flat_map(|step| &step.needless_drop);
                let can =
                    drops.any(|drop| drop.thing == thing) || self.some_rule_cares(thing, here);
                let spot = (holder == here && can).then_some(here);
                let is_new = !self.context.abstraction.allows_drop(thing, spot);
                is_new.then_some(Refinement::Drop(thing, spot))
            };
            let refinements: Vec<_> = things.iter().filter_map(refinement).collect();
            let probe = Probe { moved: moved.clone(), holder, refinements: refinements.clone() };
            let mut steps = self.run_probe(probe, verb);
            steps.retain(|step| {
                let outcome = |step: &Step| (self.key(step), step.prints_goal);
                (!known.contains(self.key(step)) || (step.prints_goal && !had_goal))
                    && !new.iter().any(|other| outcome(other) == outcome(step))
            });
            if !steps.is_empty() {
                self.totals.refinements.extend(refinements);
            }
            new.append(&mut steps);
        }
        !new.is_empty()
    }

    /// The steps that the verb would have. The source and its real steps are left as they were.
    fn run_probe(&mut self, probe: Probe, verb: Option<Id>) -> Vec<Step> {
        let real_steps = take(&mut self.steps);
        for &(cell, _) in &probe.moved {
            self.source.world.cells[cell as usize] = probe.holder;
        }
        self.probes.active = Some(probe);
        self.boundaries.clear();
        self.try_inputs(verb);
        self.probes.undo_in(&mut self.source.world.cells);
        self.probes.active = None;
        replace(&mut self.steps, real_steps)
    }
}

/// The keys of the source and of its real successors.
type Known = FxHashSet<Vec<u8>>;

fn prints_goal(steps: &[Step]) -> bool {
    steps.iter().any(|step| step.prints_goal)
}
