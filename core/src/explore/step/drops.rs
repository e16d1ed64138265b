//! Leaves out the steps that only put a thing down, unless the hands are full or a rule cares.
//!
//! This is like a partial-order reduction: a drop that no rule depends on can be put off. The static
//! analysis finds the rules that depend on it from another place, and the probes look for the rest.
//! Neither proves independence, so the report calls it an assumption.

use super::*;

/// The library put a thing down, and no rule is known to care.
pub struct NeedlessDrop {
    pub thing: Id,
    pub holder: Id,
    /// The key of the state that the step leads to, but with the thing as it was.
    undone: Range<usize>,
}

impl Stepper<'_> {
    /// The thing whose holder is in this cell.
    pub(super) fn thing_of(&self, cell: Cell) -> Option<Id> {
        let holders = self.context.layout.column(HOLDERS);
        holders.changing.clone().nth(cell.checked_sub(holders.base)? as usize)
    }

    pub(super) fn may_drop_anything(&self) -> bool {
        let cells = &self.source.world.cells;
        let holders = self.context.layout.holders(cells);
        let carried = holders.iter().filter(|&&holder| holder == CARRIED).count() as i64;
        let is_full = |&(cell, more): &(Option<Cell>, i32)| {
            carried >= i64::from(cell.map_or(0, |cell| cells[cell as usize])) + i64::from(more)
        };
        !self.context.options.uses(Reduction::NeedlessDrops)
            || self.context.analysis.capacities.iter().any(is_full)
    }

    pub(super) fn some_rule_cares(&self, thing: Id, holder: Id) -> bool {
        let holders = [Some(holder), Some(self.source.world.here()), None];
        self.context.analysis.tests_remotely(thing, holder)
            || holders.iter().any(|&holder| self.context.abstraction.allows_drop(thing, holder))
    }

    /// What the run put down needlessly, if anything. It undoes that in the run's state, so the
    /// step's own key must have been made before.
    pub(super) fn needless_drop(&mut self, awaits: &Awaits) -> Option<NeedlessDrop> {
        let (layout, changes) = (self.context.layout, &self.monitor.effects.changes);
        let is_librarys =
            |cell| changes.iter().all(|change| change.cell != cell || !change.rule.is_authors());
        let (thing, holder) = changes.iter().find_map(|change| {
            let (thing, cell) = (self.thing_of(change.cell)?, change.cell as usize);
            let (before, after) = (self.source.world.cells[cell], self.state.world.cells[cell]);
            let lies = after == self.source.world.here() || layout.ids.is(Class::Thing, after);
            let is_drop = matches!(before, CARRIED | WORN) && lies && is_librarys(change.cell);
            is_drop.then_some((thing, after))
        })?;
        if self.may_drop_anything() || self.some_rule_cares(thing, holder) {
            return None;
        }
        let own = layout.columns.iter().filter_map(|column| column.cell(thing));
        for cell in own.filter(|&cell| is_librarys(cell)) {
            self.state.world.cells[cell as usize] = self.source.world.cells[cell as usize];
        }
        Some(NeedlessDrop { thing, holder, undone: self.pack(awaits, None).ok()?.0 })
    }

    /// Removes and returns each needless drop that otherwise does nothing, or what another step does.
    pub(super) fn omit_needless_drops(&mut self, source: &[u8]) -> Vec<Step> {
        let drops: Vec<_> =
            self.steps.extract_if(.., |step| step.needless_drop.is_some()).collect();
        let (omitted, kept): (_, Vec<_>) = drops.into_iter().partition(|step| {
            let undone =
                step.needless_drop.as_ref().map(|drop| &self.key_bytes[drop.undone.clone()]);
            let mut others = self.steps().map(|(_, key)| key).chain([source]);
            !step.prints_goal && others.any(|key| Some(key) == undone)
        });
        self.steps.extend(kept);
        omitted
    }
}
