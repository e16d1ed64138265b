//! What is worth doing in a state: the turns that the relaxed plan finds ready to have an effect.

use super::guide::Guide;
use super::walker::Spot;
use super::weights::Weight;
use crate::compile::ids::{CARRIED, Id, WORN};
use crate::compile::layout::{Cell, HERE};
use crate::explore::relaxed::{Atom, Estimator, Kind, Node, Open, Source};

/// One thing to do, wherever it can be done.
#[derive(Clone, Copy, Default)]
pub struct Errand {
    /// That of its command. With none, it is to wait for an event.
    pub root: Option<u32>,
    /// Where it leads, if it may move the player.
    pub destination: Option<Id>,
    /// Whether the plan wants something of it besides the move.
    pub is_planned: bool,
    /// The fact for which the plan has chosen it.
    pub aim: Option<Node>,
    /// The holder's cell of a thing that it should put into the player's hands.
    pub takes: Option<Cell>,
    /// Whether it sets off an event, which may then do anything.
    pub signals: bool,
    /// Whether it sets a clock, which the situation does not show.
    pub winds: bool,
    /// Whether it has had its effect in some place, and would have the same in any other.
    pub is_done: bool,
}

#[derive(Default)]
pub struct Errands {
    pub all: Vec<Errand>,
    /// The roots that are not to be played.
    pub forbidden: Vec<u32>,
    /// By root: the index of its errand, if that is in range and has this root.
    indices: Vec<usize>,
    /// Each errand's index, after its place if it has only one. Sorted.
    places: Vec<(Option<Id>, usize)>,
}

impl Errands {
    /// Lists those of the spot, which must be the last that was estimated.
    pub fn list(&mut self, guide: &Guide<'_>, estimator: Option<&Estimator<'_>>, spot: &Spot) {
        self.all.clear();
        self.places.clear();
        let (Some((reading, network)), Some(estimator), true) =
            (&guide.reading, estimator, spot.is_at_prompt())
        else {
            return;
        };
        self.indices.resize(reading.roots.len(), 0);
        for &index in estimator.ready() {
            let clause = &network.clauses[index as usize];
            let (root, place) = match clause.source {
                Source::Root(root)
                    if reading.commands[root as usize].is_some()
                        && !self.forbidden.contains(&root) =>
                {
                    (Some(root), reading.roots[root as usize].choices.only(Open::Place))
                }
                Source::Time(place) => (None, Some(place)),
                Source::Root(_) | Source::Other => continue,
            };
            let (atom, is_planned) =
                (network.atoms[clause.head as usize], estimator.is_planned(clause.head));
            let destination = if let Kind::Move(place) = clause.kind { Some(place) } else { None };
            let is_far = place.is_some_and(|place| place != spot.here());
            // A thing that is merely in the way is put down on the spot, or where another is taken.
            let is_idle_drop = || {
                let is_carried = matches!(atom, Atom::Value(cell, _) if matches!(spot.cells().get(cell as usize), Some(&(CARRIED | WORN))) && guide.layout.thing_of(cell).is_some());
                is_far && is_carried && guide.weights[clause.head as usize] == Weight::Idle
            };
            let is_wanted = match root {
                Some(_) => {
                    destination.is_some()
                        || is_planned
                        || !(estimator.holds(clause.head) || is_idle_drop())
                }
                None => is_planned && (!is_far || estimator.is_in_plan(index)),
            };
            if !is_wanted {
                continue;
            }
            let errand = self.entry(root, place);
            errand.destination = errand.destination.or(destination);
            errand.is_planned |= is_planned && destination.is_none();
            errand.signals |= clause.kind == Kind::Signal;
            errand.winds |= atom.written().is_some_and(|cell| network.is_clock[cell as usize]);
            if estimator.is_in_plan(index) {
                let own = matches!(atom, Atom::Value(..)).then_some(clause.head);
                errand.aim = errand
                    .aim
                    .or(destination.map_or(own, |place| network.facts(HERE, place).next()));
            }
            if let Atom::Value(cell, holder) = atom
                && holder.single() == Some(CARRIED)
                && guide.layout.thing_of(cell).is_some()
                && !estimator.holds(clause.head)
            {
                errand.takes = Some(cell);
            }
        }
        self.places.sort_unstable();
    }

    fn entry(&mut self, root: Option<u32>, place: Option<Id>) -> &mut Errand {
        let known = root.map(|root| self.indices[root as usize]);
        let known = known.filter(|&index| self.all.get(index).is_some_and(|it| it.root == root));
        let index = known.unwrap_or_else(|| {
            root.into_iter().for_each(|root| self.indices[root as usize] = self.all.len());
            self.places.push((place, self.all.len()));
            self.all.push(Errand { root, ..Errand::default() });
            self.all.len() - 1
        });
        &mut self.all[index]
    }

    /// Fills the list with the indices of those that are yet to be done and can be done here.
    pub fn in_place(&self, guide: &Guide<'_>, place: Id, list: &mut Vec<usize>) {
        let of = |place| {
            let first = self.places.partition_point(|it| it.0 < place);
            self.places[first..].iter().take_while(move |it| it.0 == place).map(|it| it.1)
        };
        let is_open = |&index: &usize| {
            let Errand { root, is_done, .. } = self.all[index];
            !is_done && root.is_some_and(|root| guide.places_of(root).binary_search(&place).is_ok())
        };
        list.clear();
        list.extend(of(Some(place)).chain(of(None).filter(is_open)));
    }
}
