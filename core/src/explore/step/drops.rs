//! Leaves out the steps that only put a thing down, unless the hands are full or a rule cares.
//!
//! This is like a partial-order reduction: a drop that no rule depends on can be put off. The static
//! analysis finds the rules that depend on it from another place, and the probes look for the rest.
//! Neither proves independence, so the report calls it an assumption.

use super::*;
use crate::limits::NESTING;

/// What a pass has seen of drops.
#[derive(Default)]
pub struct Drops {
    /// The thing and holder of each that was left out.
    pub omitted: FxHashSet<(Id, Id)>,
    pub has_filled_hands: bool,
    /// The most needed of a book's links that were left out. Its drops are among them.
    pub spared: Option<Priority>,
}

pub fn is_with_player(holder: Id) -> bool {
    matches!(holder, CARRIED | WORN)
}

impl Stepper<'_> {
    pub fn has_omitted_drops(&self) -> bool {
        !self.drops.omitted.is_empty()
    }

    pub fn spared_links(&self) -> Option<Priority> {
        self.drops.spared
    }

    /// Whether the player may have done better to put something down before the hands were full.
    pub fn has_put_off_drops(&self) -> bool {
        self.has_omitted_drops() && self.drops.has_filled_hands
    }

    /// Allows the drops of the things that the library itself looks for, such as a lamp.
    pub fn drops_of_watched(&self) -> impl Iterator<Item = Refinement> {
        let is_omitted = |thing: &&Id| self.drops.omitted.iter().any(|drop| drop.0 == **thing);
        self.monitor
            .sightings
            .watched
            .iter()
            .filter(is_omitted)
            .map(|&it| Refinement::Drop(it, None))
    }

    /// The thing's holder in the source.
    #[inline]
    pub(super) fn holder_of(&self, thing: Id) -> Id {
        self.context.layout.column(HOLDERS).get(&self.source.world.cells, thing)
    }

    /// Whether the player has the thing, perhaps in a bag.
    pub(super) fn is_held(&self, thing: Id) -> bool {
        let is_thing = |id: &Id| self.context.layout.ids.is(Class::Thing, *id);
        let next = |id: &Id| is_thing(id).then(|| self.holder_of(*id));
        std::iter::successors(next(&thing), next).take(NESTING).any(is_with_player)
    }

    pub(super) fn carried(&self) -> i32 {
        let holders = self.context.layout.holders(&self.source.world.cells);
        holders.iter().map(|&holder| i32::from(holder == CARRIED)).sum()
    }

    /// The counts of carried things at which some rule begins to act differently.
    pub(super) fn capacities(&self) -> impl Iterator<Item = i32> {
        self.context.analysis.capacities.iter().map(|&capacity| self.capacity(capacity))
    }

    pub(super) fn capacity(&self, (cell, more): (Option<Cell>, i32)) -> i32 {
        cell.map_or(0, |cell| self.source.world.cells[cell as usize]).saturating_add(more)
    }

    pub(super) fn is_full(&self, count: i32) -> bool {
        self.capacities().any(|capacity| count >= capacity)
    }

    pub(super) fn may_drop_anything(&self) -> bool {
        self.context.abstraction.allows_all_drops || self.is_full(self.carried())
    }

    pub(super) fn some_rule_cares(&self, thing: Id, holder: Id) -> bool {
        let holders = [Some(holder), Some(self.source.world.here()), None];
        self.context.analysis.tests_remotely(thing, holder)
            || holders.iter().any(|&holder| self.context.abstraction.allows_drop(thing, holder))
    }

    /// Each change of a holder that the run has made: the thing, from where, to where, and by whom.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Id, Id, Id, Span)> {
        let (things, holders) =
            (&self.context.abstraction.things, self.context.layout.column(HOLDERS));
        self.monitor.effects.changes.iter().filter_map(move |change| {
            let (thing, cell) = (things.owner(change.cell), change.cell as usize);
            holders.cell(thing).filter(|own| *own == change.cell)?;
            let (before, after) = (self.source.world.cells[cell], self.state.world.cells[cell]);
            (before != after).then_some((thing, before, after, change.rule))
        })
    }

    /// The player's thing that the run has put down, on or off.
    pub(super) fn handled(&self) -> Option<Id> {
        let is_near = |holder| is_with_player(holder) || holder == self.source.world.here();
        self.moves()
            .find(|it| is_with_player(it.1) && (is_near(it.2) || !it.3.is_authors()))
            .map(|it| it.0)
    }

    /// The thing that the library put down in this run, with its new holder.
    pub(super) fn dropped(&self) -> Option<(Id, Id)> {
        let is_librarys = |thing| self.moves().all(|it| it.0 != thing || !it.3.is_authors());
        self.moves().find_map(|(thing, before, after, _)| {
            let lies = after == self.source.world.here()
                || self.context.layout.ids.is(Class::Thing, after);
            (is_with_player(before) && lies && is_librarys(thing)).then_some((thing, after))
        })
    }

    /// If the drop is needless, undoes it in the run's state and gives that state's key too.
    pub(super) fn judge_drop(&mut self, thing: Id, holder: Id, awaits: &Awaits) -> Detour {
        let is_needless = !self.may_drop_anything() && !self.some_rule_cares(thing, holder);
        let undone = is_needless.then(|| {
            self.restore(thing, self.holder_of(thing));
            Some(self.pack(awaits, None).ok()?.0)
        });
        Detour::Drop { thing, holder, undone: undone.flatten() }
    }

    /// In the run's state, gives the thing this holder, and undoes what else the library did to it.
    pub(super) fn restore(&mut self, thing: Id, holder: Id) {
        let (things, changes) = (&self.context.abstraction.things, &self.monitor.effects.changes);
        let is_librarys = |cell| changes.iter().all(|it| it.cell != cell || !it.rule.is_authors());
        let own = changes.iter().map(|it| it.cell).filter(|&cell| things.owner(cell) == thing);
        for cell in own.filter(|&cell| is_librarys(cell)) {
            self.state.world.cells[cell as usize] = self.source.world.cells[cell as usize];
        }
        if let Some(cell) = self.context.layout.column(HOLDERS).cell(thing) {
            self.state.world.cells[cell as usize] = holder;
        }
    }
}
