//! Further passes that may settle what a complete one leaves in doubt.
//!
//! They allow steps that the assumption leaves out, and so may have too many states. Then the report
//! of the last pass that was complete stands.

use super::left_behind::Hazards;
use super::*;
use crate::explore::Refinement;
use crate::story::{Effect, Jump};

/// A search that took no more than this is tried again without the assumption.
const SMALL_SEARCH: u64 = WORK_PER_SECOND / 50;
const WORK_ON_SMALL_SEARCH: u64 = WORK_PER_SECOND / 8;
/// What a venture may take at least, if a verdict depends on it.
const WORK_ON_VERDICT: u64 = WORK_PER_SECOND / 2;
/// With more, one dead end that comes of leaving a thing behind is enough.
const FEW_STATES: usize = 1000;

pub struct Venture {
    pub refinements: Vec<Refinement>,
    /// What its passes may take.
    pub work: u64,
}

impl Explored<'_> {
    /// `work` is what the pass took, and `earlier` ventures have led to it.
    pub(super) fn venture(
        &self,
        report: &Report,
        hazards: Hazards,
        work: u64,
        earlier: u32,
    ) -> Option<Venture> {
        if let Some(priority @ Priority::MakesRoom) = self.stepper.spared_links() {
            let refinements = vec![Refinement::Links(priority)];
            return Some(Venture { refinements, work: WORK_ON_VERDICT });
        }
        // Each drop may double the states, so the first ventures allow only a few.
        let (is_sure, has_none) = (!hazards.fatal.is_empty(), report.dead_ends.is_empty());
        let drops = if is_sure { hazards.fatal } else { hazards.unclear };
        let drops = IndexSet::<_>::from_iter(drops).into_iter().take(1 << (2 * earlier).min(16));
        let refinements = Vec::from_iter(drops.flatten());
        if !refinements.is_empty() && (earlier == 0 || has_none || report.states <= FEW_STATES) {
            let is_due = earlier == 0 && (is_sure || has_none);
            let most = WORK_ON_VERDICT.max(if is_due { 4 * work } else { 0 });
            return (most > work).then_some(Venture { refinements, work: most });
        }
        // The library has endings of its own, such as a fall in the dark.
        let refinements = Vec::from_iter(self.stepper.drops_of_watched());
        if !refinements.is_empty()
            && work < WORK_ON_VERDICT
            && report.endings.iter().all(|ending| ending.at.is_authors())
        {
            return Some(Venture { refinements, work: WORK_ON_VERDICT });
        }
        let can_end = || self.context.machine.story().does(|it| it == Effect::Jumps(Jump::End));
        let lacks_target = match self.context.goal {
            Some(_) => !report.goal_found,
            None => report.endings.is_empty() && can_end(),
        };
        let has_put_off = self.stepper.has_put_off_drops();
        let lacks_parts =
            !(report.unreached_places.is_empty() && report.unreached_texts.is_empty());
        let most = match () {
            _ if lacks_target || (has_put_off && lacks_parts) => WORK_ON_VERDICT,
            _ if (has_put_off || hazards.exist) && work <= SMALL_SEARCH => WORK_ON_SMALL_SEARCH,
            _ => return None,
        };
        let mut refinements = Vec::from_iter(report.assumed.then_some(Refinement::AllDrops));
        refinements
            .extend(self.stepper.wants_for_all().filter(|_| lacks_target && !report.assumed));
        // Once things are wanted, their drops are left out in turn.
        (!refinements.is_empty() && most > work).then_some(Venture { refinements, work: most })
    }
}
