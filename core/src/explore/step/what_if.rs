//! Probes: trying inputs in a state that is the source but for where some things are.
//!
//! A probe asks whether something that the search leaves out could matter. It does if it gives a
//! step that the source does not have, or prints a text that nothing else reaches.

use std::collections::BTreeMap;
use std::mem::{replace, take};

use super::*;

/// A holder that is no place and no thing.
pub const FAR_AWAY: Id = -1;

#[derive(Default)]
pub struct Probe {
    /// The things that it moves. With none, the source is one that its refinements would lead to.
    pub things: Vec<Id>,
    pub holder: Id,
    /// What would let the search come to such a state, if a text turns out to need that.
    pub refinements: Vec<Refinement>,
    /// Whether to run the rest of the turn even where its rules do not ask about the things.
    pub is_thorough: bool,
}

#[derive(Default)]
pub struct Probes {
    /// With the things' real holders.
    active: Option<(Probe, Vec<Id>)>,
    /// The sites of texts that a probe was the first to print, with that probe's refinements.
    texts: BTreeMap<u32, Vec<Refinement>>,
}

impl Probes {
    #[inline]
    pub fn is_active(&self) -> bool {
        self.active.is_some()
    }

    /// Where the thing really is, if a probe has moved it.
    pub fn real_holder(&self, thing: Id) -> Option<Id> {
        let (probe, real) = self.active.as_ref()?;
        Some(real[probe.things.iter().position(|&it| it == thing)?])
    }

    /// Whether a run's new texts must not count as reached. It then notes them for the end of the pass.
    pub fn withholds(&mut self, sites: &[u32], changes: &[Change], things: &Things) -> bool {
        let Some((probe, _)) = &self.active else { return false };
        // A player can read these after a real drop. If an author's rule acts, more may follow.
        let is_real = probe.things.is_empty() && !probe.refinements.is_empty();
        if is_real && !changes.iter().any(|change| change.rule.is_authors()) {
            return false;
        }
        // An unwanted thing stands for its kind, though it may itself lie where nobody comes.
        let is_own = |site| {
            let mut unwanted = probe.things.iter().filter(|&&it| things[it].is_probed());
            unwanted.any(|&it| things[it].descriptions.iter().any(|own| own.1 == site))
        };
        for &site in sites.iter().filter(|&&site| !probe.refinements.is_empty() && !is_own(site)) {
            self.texts.entry(site).or_insert_with(|| probe.refinements.clone());
        }
        true
    }

    /// What it takes to reach the texts that only probes have printed.
    pub fn refinements_for_texts(&self, coverage: &Coverage) -> impl Iterator<Item = Refinement> {
        let unreached = self.texts.iter().filter(|(site, _)| coverage.sites.lacks(**site));
        unreached.flat_map(|(_, refinements)| refinements).copied()
    }

    /// Puts back the things that a probe's run has left alone, so that its key compares with real ones.
    pub fn undo_in(&self, cells: &mut [i32], holders: &Column) {
        let Some((probe, real)) = &self.active else { return };
        for (&thing, &real) in probe.things.iter().zip(real) {
            let cell = holders.cell(thing).map(|cell| &mut cells[cell as usize]);
            cell.filter(|cell| **cell == probe.holder).into_iter().for_each(|cell| *cell = real);
        }
    }
}

impl Stepper<'_> {
    /// The steps that these inputs would have. The source and its real steps are left as they were.
    ///
    /// Unless the probe is thorough, a step that the source has too may be missing.
    pub(super) fn run_probe(&mut self, probe: Probe, selection: Selection) -> Vec<Step> {
        let (real_steps, holders) = (take(&mut self.steps), self.context.layout.column(HOLDERS));
        let cells = probe.things.iter().filter_map(|&thing| holders.cell(thing));
        let real =
            cells.map(|cell| replace(&mut self.source.world.cells[cell as usize], probe.holder));
        let (real, later) = (real.collect(), &self.monitor.sightings.of_prepare);
        let is_nested = |thing| self.context.layout.ids.is(Class::Thing, self.holder_of(thing));
        let is_noticed = later.lights
            || later.count.is_some()
            || later.things.iter().any(|&it| probe.things.contains(&it) || is_nested(it));
        self.register.begin_probe(!(probe.is_thorough || probe.things.is_empty() || is_noticed));
        self.probes.active = Some((probe, real));
        self.boundaries.clear();
        self.try_inputs(selection);
        self.probes.undo_in(&mut self.source.world.cells, holders);
        self.probes.active = None;
        replace(&mut self.steps, real_steps)
    }

    /// Whether a probe's step does what none from the real source does.
    pub(super) fn is_new(&self, step: &Step) -> bool {
        (step.prints_goal && !self.prints_goal) || !self.is_known(self.key(step))
    }
}
