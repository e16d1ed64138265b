//! Leaves the things that no rule wants where they lie, and checks that none does.
//!
//! A step that moves one is undone, and must then do what another step does. Probes put one of each
//! kind into the player's hands and try the commands that name it, and fill the hands with several
//! wherever a rule counts. Any difference makes the things wanted in the next pass.

use indexmap::IndexSet;

use super::drops::is_with_player;
use super::*;

/// What a pass has seen of unwanted things.
pub struct Unwanted {
    /// All that probes stand in for.
    all: Vec<Id>,
    /// Those that a step would have moved, the nearest first.
    moved: IndexSet<Id, FxBuildHasher>,
    /// Each thing, holder and place with which every input has been tried.
    tried: FxHashSet<(Id, Id, Id)>,
}

impl Unwanted {
    pub fn new(things: &Things) -> Unwanted {
        let all = things.iter().filter(|(_, facts)| facts.is_probed()).map(|(id, _)| id).collect();
        Unwanted { all, moved: IndexSet::default(), tried: FxHashSet::default() }
    }
}

impl Stepper<'_> {
    /// What lets the search move every thing that it has left where it lay.
    pub fn wants_for_all(&self) -> impl Iterator<Item = Refinement> {
        let all = self.unwanted.all.iter().filter(|_| !self.unwanted.moved.is_empty());
        all.map(|&thing| Refinement::Interest(thing, Interest::Wanted))
    }

    /// Asks for more interest in the thing and those like it.
    pub(super) fn raise(&mut self, thing: Id, interest: Interest) {
        if !self.suspicions.contains(&Refinement::Interest(thing, interest)) {
            let like = self.context.abstraction.things.like(thing);
            self.suspicions.extend(like.map(|it| Refinement::Interest(it, interest)));
        }
    }

    /// Whether the run's command has the thing as its object, so that the probes for it cover the run.
    fn is_object(&self, trial: Trial, thing: Id) -> bool {
        let command = self.monitor.evaluator.forks.current().with_symbols();
        matches!(trial, Trial::Symbolic) && self.commands.names(&command, thing)
    }

    /// A rule that asks about an unwanted thing wants it, unless only one is in question and the
    /// command names it.
    pub(super) fn check_glimpses(&mut self, trial: Trial) {
        let count = self.monitor.sightings.unwanted.len();
        while let Some(thing) = self.monitor.sightings.unwanted.pop() {
            let refinement = |thing| Refinement::Interest(thing, Interest::Wanted);
            if (count > 1 || !self.is_object(trial, thing))
                && !self.totals.refinements.contains(&refinement(thing))
            {
                self.totals
                    .refinements
                    .extend(self.context.abstraction.things.like(thing).map(refinement));
            }
        }
    }

    /// Undoes the player's moving of an unwanted thing in the run's state, or a probe's of any.
    pub(super) fn undo_move(&mut self, trial: Trial) -> Option<Detour> {
        let things = &self.context.abstraction.things;
        let is_due =
            |&(thing, before, after, rule): &(Id, Id, Id, Span)| match things[thing].interest {
                Interest::Wanted => {
                    let is_back = is_with_player(after) && !is_with_player(before);
                    is_back && self.probes.real_holder(thing).is_some_and(is_with_player)
                }
                _ => !rule.is_authors() || self.is_object(trial, thing),
            };
        let (thing, before, holder, _) = self.moves().find(is_due)?;
        let real = self.probes.real_holder(thing);
        match things[thing].interest {
            Interest::Wanted => {
                self.restore(thing, real?);
                return Some(Detour::Retake);
            }
            _ if real.is_some() => {}
            Interest::Fixed => self.raise(thing, Interest::Unwanted),
            // One that the player was given is put down like any other.
            _ if is_with_player(before) => return None,
            Interest::Alone if self.is_alone(thing) => return None,
            _ => {}
        }
        self.restore(thing, before);
        Some(Detour::Unwanted { thing, holder })
    }

    /// It does not matter where an unwanted thing was put down, so the state forgets that.
    pub(super) fn forget(&mut self, thing: Id) {
        if self.context.abstraction.things[thing].is_probed() {
            self.restore(thing, FAR_AWAY);
        }
    }

    fn is_alone(&self, thing: Id) -> bool {
        let (things, holders) =
            (&self.context.abstraction.things, self.context.layout.column(HOLDERS));
        let others = self.unwanted.all.iter().filter(|&&it| it != thing);
        let mut others = others.filter(|&&it| things[it].interest == Interest::Alone);
        others.all(|&it| self.holder_of(it) == holders.get(&things.home, it))
    }

    /// Runs the probes for a source whose steps have been found. `counting` are the verbs that counted.
    pub(super) fn probe_unwanted(&mut self, counting: &[Option<Id>]) {
        let Context { layout, abstraction, .. } = self.context;
        let things = &abstraction.things;
        if self.unwanted.all.is_empty()
            || matches!(self.awaits, Awaits::Start | Awaits::Nothing(..))
        {
            return;
        }
        self.spend(layout.ids.range(Class::Thing).len());
        for step in &self.omitted {
            if let Some(Detour::Unwanted { thing, .. }) = step.detour {
                self.unwanted.moved.insert(thing);
            }
        }
        // A light, or a thing that holds another, matters to commands that do not name it.
        let (cells, light) = (&self.source.world.cells, layout.role(Role::Light));
        let lights = light.owners().filter(|&thing| light.get(cells, thing) != 0);
        let useful = layout.holders(cells).iter().copied().chain(lights);
        for thing in
            Vec::from_iter(useful.filter(|&it| things.get(it).is_some_and(Facts::is_probed)))
        {
            self.raise(thing, Interest::Wanted);
        }
        let Unwanted { all, moved, .. } = &self.unwanted;
        let spare = moved.iter().chain(all.iter().filter(|it| !moved.contains(*it))).copied();
        let spare = Vec::from_iter(spare.filter(|&thing| self.holder_of(thing) != CARRIED));
        counting.iter().for_each(|&verb| self.probe_counts(verb, &spare));
        if self.awaits == Awaits::Command {
            let may_burden =
                !counting.is_empty() && self.is_full(self.carried() + spare.len() as i32);
            let firsts = self.unwanted.all.iter().copied().filter(|&it| things[it].kind == it);
            Vec::from_iter(firsts).into_iter().for_each(|it| self.probe_kind(it, may_burden));
            self.probe_bare_floor();
        }
    }

    /// Tries the verb with so many of the spare things in hand that each count comes out differently.
    fn probe_counts(&mut self, verb: Option<Id>, spare: &[Id]) {
        let limit = self.context.analysis.carry_limit.map_or(i32::MAX, |it| self.capacity(it));
        let carried = self.carried();
        let most = (spare.len() as i32).min(limit.saturating_sub(carried));
        // The count may be stored or printed, and then every number is another case.
        let numbers =
            self.capacities().flat_map(|capacity| match capacity.saturating_sub(carried) {
                _ if capacity == 0 => 1..=most,
                room => room.saturating_sub(1).max(1)..=room.saturating_add(1).min(most),
            });
        let want = |&thing: &Id| Refinement::Interest(thing, Interest::Wanted);
        for number in BTreeSet::from_iter(numbers) {
            let things = spare[..number as usize].to_vec();
            let refinements = things.iter().map(want).collect();
            let probe = Probe { things, holder: CARRIED, refinements, is_thorough: false };
            let steps = self.run_probe(probe, verb.map_or(Selection::All, Selection::Verb));
            if steps.iter().any(|step| self.is_new(step)) {
                return self.suspicions.extend(self.unwanted.all.iter().map(want));
            }
        }
    }

    /// Tries the commands that name the thing, with it in the hands and wherever those can put it.
    /// The first time in each place, it tries every input.
    fn probe_kind(&mut self, thing: Id, may_burden: bool) {
        let (things, here) = (&self.context.abstraction.things, self.source.world.here());
        let facts = &things[thing];
        let next =
            if facts.interest == Interest::Alone { Interest::Wanted } else { Interest::Alone };
        let mut holders = IndexSet::<Id, FxBuildHasher>::from_iter([CARRIED]);
        holders.extend([WORN, here, FAR_AWAY, NOTHING].into_iter().filter(|_| facts.is_named));
        let mut index = 0;
        while let Some(&holder) = holders.get_index(index) {
            index += 1;
            let is_first = self.unwanted.tried.insert((thing, holder, here));
            let refinements = things.like(thing).map(|it| Refinement::Interest(it, next)).collect();
            let is_thorough = is_first || holder == self.holder_of(thing);
            let probe = Probe { things: vec![thing], holder, refinements, is_thorough };
            let steps = self
                .run_probe(probe, if is_first { Selection::All } else { Selection::Naming(thing) });
            let mut is_stuck = may_burden && holder == CARRIED;
            for step in &steps {
                if let Some(Detour::Unwanted { thing: moved, holder }) = step.detour
                    && moved == thing
                {
                    holders.insert(holder);
                    is_stuck = false;
                }
            }
            if is_stuck || steps.iter().any(|step| self.is_new(step)) {
                return self.raise(thing, Interest::Wanted);
            }
        }
    }

    /// Once in each place: the goal may be how it is described without the things that lie there.
    fn probe_bare_floor(&mut self) {
        let here = self.source.world.here();
        if self.context.goal.is_some() && self.unwanted.tried.insert((NOTHING, FAR_AWAY, here)) {
            let lying = self.unwanted.all.iter().copied().filter(|&it| self.holder_of(it) == here);
            let things = Vec::from_iter(lying);
            if things.is_empty() {
                return;
            }
            let probe = Probe {
                things: things.clone(),
                holder: FAR_AWAY,
                is_thorough: true,
                ..Probe::default()
            };
            if self.run_probe(probe, Selection::All).iter().any(|step| self.is_new(step)) {
                self.suspicions
                    .extend(things.iter().map(|&it| Refinement::Interest(it, Interest::Wanted)));
            }
        }
    }

    /// What it takes to read the descriptions that cannot be read where their things lie.
    pub(super) fn refinements_for_descriptions(&self) -> impl Iterator<Item = Refinement> {
        let (things, holders) =
            (&self.context.abstraction.things, self.context.layout.column(HOLDERS));
        // Of several twins, only the first is tried.
        let twins = move |thing| (things[thing].kind, holders.get(&things.home, thing));
        let moved = FxHashSet::from_iter(self.unwanted.moved.iter().copied().map(twins));
        let is_due = move |&(thing, facts): &(Id, &Facts)| {
            facts.interest == Interest::Unwanted
                && moved.contains(&twins(thing))
                && facts.descriptions.iter().any(|&(_, site)| self.coverage().sites.lacks(site))
        };
        things.iter().filter(is_due).map(|(thing, _)| Refinement::Interest(thing, Interest::Alone))
    }
}
