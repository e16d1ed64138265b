//! Finds the rules that care about a drop that was left out.
//!
//! When a rule inspects a thing that the player has, the command is run again with the thing on the
//! floor, and with it far away. If that gives a step that there was not before, the drop is allowed
//! in the next pass. A guard who stops armed visitors gives one; a door that needs its key does not.

use std::mem::take;

use super::*;

/// How many combinations of things are probed for one verb, before all of them at once.
const MOST_SETS: usize = 32;

/// What the runs from one source give reason to probe. `None` is any input.
#[derive(Default)]
pub struct Candidates {
    /// Each verb with a held thing that its rules inspected.
    held: Vec<(Option<Id>, Id)>,
    /// The verbs whose rules counted what is carried.
    pub counting: Vec<Option<Id>>,
}

impl Candidates {
    pub fn clear(&mut self) {
        self.held.clear();
        self.counting.clear();
    }
}

impl Stepper<'_> {
    /// After the runs of one verb: makes what they inspected candidates for probes.
    #[inline]
    pub(super) fn note_inspected(&mut self, verb: Option<Id>) {
        let Inspected { things, lights, count } = &self.monitor.sightings.of_verb;
        if things.is_empty() && !lights && count.is_none() {
            return;
        }
        self.candidates.counting.extend(count.map(|_| verb));
        if self.context.abstraction.probes_drops && !self.may_drop_anything() {
            let (light, cells) = (self.context.layout.role(Role::Light), &self.source.world.cells);
            let lights = light.owners().filter(|&thing| *lights && light.get(cells, thing) != 0);
            // A rule that fills the hands and then counts may need more of them free.
            let has_filled = count.is_some_and(|count| self.is_full(count));
            let all = self.context.layout.ids.range(Class::Thing).take_while(|_| has_filled);
            let things = things.iter().copied().chain(lights).chain(all);
            let held = Vec::from_iter(things.filter(|&thing| self.is_held(thing)));
            self.candidates.held.extend(held.into_iter().map(|thing| (verb, thing)));
        }
        self.monitor.sightings.of_verb.clear();
    }

    /// Runs the probes for a source whose steps have been found.
    pub(super) fn probe_drops(&mut self) {
        let mut candidates = take(&mut self.candidates.held);
        candidates.sort_unstable();
        candidates.dedup();
        for of_verb in candidates.chunk_by(|a, b| a.0 == b.0) {
            self.probe_verb(of_verb);
        }
        for index in 0..self.omitted.len() {
            if let Some(Detour::Drop { thing, holder, .. }) = self.omitted[index].detour
                && self.drops.omitted.insert((thing, holder))
            {
                self.probe_first_drop(index, thing, holder);
            }
        }
    }

    /// Tries every input after the first omitted drop of a thing into a holder.
    fn probe_first_drop(&mut self, index: usize, thing: Id, holder: Id) {
        let refinements = vec![Refinement::Drop(thing, Some(holder))];
        let (key, dead) = (self.key(&self.omitted[index]).to_vec(), self.omitted[index].dead);
        self.set_source(&key, dead);
        let after = Probe { refinements: refinements.clone(), ..Probe::default() };
        let has_goal = self.run_probe(after, Selection::All).iter().any(|step| step.prints_goal);
        self.set_source(&self.source_key.clone(), self.source_dead);

        // Only without the turn that the drop takes do the steps compare with the real ones.
        let probe = Probe { things: vec![thing], holder, is_thorough: true, ..Probe::default() };
        let steps = self.run_probe(probe, Selection::All);
        self.reliance.learn_retake(thing, &steps);
        if (has_goal && !self.prints_goal) || steps.iter().any(|step| self.is_new(step)) {
            self.suspicions.extend(refinements);
        }
    }

    /// Probes the absence of each of one verb's candidates, and then of ever larger sets of them.
    fn probe_verb(&mut self, first: &[(Option<Id>, Id)]) {
        let (verb, abstraction) = (first[0].0, self.context.abstraction);
        let is_open = |thing: &Id| !abstraction.allows_drop(*thing, None);
        let mut things: Vec<Id> = first.iter().map(|&(_, thing)| thing).filter(is_open).collect();
        let mut sets: VecDeque<Vec<Id>> = things.iter().map(|&thing| vec![thing]).collect();
        let (mut tried, most_sets) = (BTreeSet::new(), MOST_SETS + things.len());
        while let Some(set) = sets.pop_front() {
            if self.absence_matters(&set, verb) {
                things.retain(|thing| !set.contains(thing));
                sets.retain(|other| !set.iter().all(|thing| other.contains(thing)));
                continue;
            }
            // With one thing gone, a rule may go on to inspect another.
            for (_, thing) in take(&mut self.candidates.held) {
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
    fn absence_matters(&mut self, things: &[Id], verb: Option<Id>) -> bool {
        let (here, mut new) = (self.source.world.here(), FxHashSet::default());
        for holder in [here, FAR_AWAY] {
            // A thing that cannot be dropped here and now may have been dropped anywhere before.
            let refinement = |&thing: &Id| {
                let drops = |step: &Step| matches!(step.detour, Some(Detour::Drop { thing: own, .. }) if own == thing);
                let can = self.omitted.iter().any(drops) || self.some_rule_cares(thing, here);
                let spot = (holder == here && can).then_some(here);
                let is_new = !self.context.abstraction.allows_drop(thing, spot);
                is_new.then_some(Refinement::Drop(thing, spot))
            };
            let refinements: Vec<_> = things.iter().filter_map(refinement).collect();
            let probe = Probe {
                things: things.into(),
                holder,
                refinements: refinements.clone(),
                is_thorough: false,
            };
            let mut steps = self.run_probe(probe, verb.map_or(Selection::All, Selection::Verb));
            steps.retain(|step| {
                self.is_new(step) && new.insert((self.key(step).to_vec(), step.prints_goal))
            });
            if !steps.is_empty() {
                self.suspicions.extend(refinements);
            }
        }
        !new.is_empty()
    }
}
