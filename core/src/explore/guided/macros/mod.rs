//! Macro steps: walk to any place that can be reached, and do one thing there.

mod pages;

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::errands::{Errand, Errands};
use super::mix;
use super::player::Turn;
use super::tree::Link;
use super::walker::{Spot, Walker};
use crate::compile::ids::{CARRIED, Class, Id};
use crate::compile::layout::{Cell, HERE};
use crate::explore::relaxed::{Atom, Kind, Node, Source};
use crate::explore::step::Input;

/// How often an errand that the dice spoil is tried again: if the plan wants it, and otherwise.
const PLANNED_RETRIES: usize = 10;
const RETRIES: usize = 3;
/// Waiting for no reason takes so many turns, and one time in [`SELDOM`] as long as for an event.
const SHORT_WAIT: usize = 4;
const LONG_WAIT: usize = 150;
const SELDOM: u64 = 16;
/// How many things may be put down to make room for one.
const MOST_DROPS: usize = 3;

/// Gets each state that a macro step leads to.
pub trait Successors {
    /// `is_planned` if the plan wants the step for something that the situation does not show.
    fn add(&mut self, walker: &Walker<'_>, spot: &Spot, is_planned: bool);

    /// The walk has come to another place.
    fn pass(&mut self, _spot: &Spot) {}
}

#[derive(Default)]
pub struct Macros {
    pub errands: Errands,
    /// Decides what is left to chance.
    pub variation: u64,
    /// The planned facts that the last expansion failed to bring about, each with the way that it tried.
    pub mishaps: Vec<(Node, Link)>,
    is_visited: Vec<bool>,
    /// The situations that deeds have led to. The same deed further away is no other step.
    done: FxHashSet<u64>,
    /// The places to go on from. Those that were reached with nothing changed come first.
    unchanged: VecDeque<Spot>,
    changed: VecDeque<Spot>,
}

/// One expansion.
struct Walk<'a, 'w, S> {
    macros: &'a mut Macros,
    walker: &'a mut Walker<'w>,
    out: &'a mut S,
}

impl Macros {
    /// Finds the macro steps from a spot, which must be the last one that was estimated.
    pub fn expand(&mut self, walker: &mut Walker<'_>, start: &Spot, out: &mut impl Successors) {
        let guide = walker.guide;
        self.errands.list(guide, walker.estimator.as_ref(), start);
        walker.spend(walker.estimator.as_ref().map_or(0, |it| 4 * it.ready().len()));
        self.mishaps.clear();
        self.done.clear();
        self.is_visited.clear();
        self.is_visited.resize(guide.layout.ids.range(Class::Place).end as usize, false);
        self.variation = mix(self.variation + 1);
        self.unchanged.push_back(walker.copy(start));
        let (mut walk, mut list) = (Walk { macros: self, walker, out }, Vec::new());
        while let Some(spot) =
            walk.macros.unchanged.pop_front().or_else(|| walk.macros.changed.pop_front())
        {
            let is_visited = walk.macros.is_visited.get_mut(spot.here() as usize);
            if is_visited.is_some_and(|it| !std::mem::replace(it, true)) {
                walk.visit(&spot, &mut list);
            }
            walk.walker.discard(spot);
        }
        let turns =
            if walk.macros.variation.is_multiple_of(SELDOM) { LONG_WAIT } else { SHORT_WAIT };
        walk.wait(start, turns, false);
    }

    /// The clauses of the moves that the plan relies on and the last walk could not make.
    pub fn failed_moves(&self, walker: &Walker<'_>) -> Vec<u32> {
        let Some(estimator) = &walker.estimator else { return Vec::new() };
        let is_visited = |place: &Id| self.is_visited.get(*place as usize) == Some(&true);
        let has_failed = |&index: &u32| {
            let clause = &estimator.network().clauses[index as usize];
            let (Kind::Move(place), Source::Root(root)) = (clause.kind, clause.source) else {
                return false;
            };
            !is_visited(&place)
                && estimator.is_in_plan(index)
                && walker.guide.places_of(root).iter().any(is_visited)
        };
        estimator.ready().iter().copied().filter(has_failed).collect()
    }
}

impl<S: Successors> Walk<'_, '_, S> {
    /// `list` is scratch space.
    fn visit(&mut self, spot: &Spot, list: &mut Vec<usize>) {
        let guide = self.walker.guide;
        self.out.pass(spot);
        self.browse(spot);
        self.macros.errands.in_place(guide, spot.here(), list);
        for &index in list.iter() {
            let errand = self.macros.errands.all[index];
            let Some(root) = errand.root else {
                self.wait(spot, LONG_WAIT, true);
                continue;
            };
            let acts =
                guide.inputs(root, &spot.position).filter(|&input| self.run(spot, errand, input));
            self.macros.errands.all[index].is_done =
                acts.count() > 0 && !errand.signals && !errand.winds;
        }
    }

    /// Does an errand by this input. True if that had an effect.
    fn run(&mut self, spot: &Spot, errand: Errand, input: Input) -> bool {
        let Some((next, turn)) = self.try_luck(spot, errand, input) else { return false };
        let lacks = |cell: &Cell| next.cells()[*cell as usize] != CARRIED;
        let has_made_room = errand.takes.filter(lacks).is_some_and(|cell| {
            let tries = 0..if errand.is_planned { 2 } else { 1 };
            tries.filter(|&skipped| self.make_room(spot, input, cell, skipped)).count() > 0
        });
        let missed = errand.aim.filter(|&aim| !has_made_room && self.has_missed(&next, aim));
        self.macros.mishaps.extend(missed.map(|aim| (aim, next.link)));
        let has_wound = errand.winds && !next.has_ended() && self.has_wound(spot, &next);
        if has_wound {
            self.out.add(self.walker, &next, errand.is_planned);
        }
        let has_acted =
            turn.has_acted || has_wound || (errand.signals && next.situation != spot.situation);
        let is_repeat = has_acted
            && next.here() == spot.here()
            && !errand.is_planned
            && !self.macros.done.insert(next.situation);
        self.arrive(spot, next, has_acted && !is_repeat);
        has_acted || has_made_room
    }

    /// Plays the input, and again with other dice while they spoil it. The dice move on by doing it
    /// again where that is possible, and else by waiting first.
    fn try_luck(&mut self, spot: &Spot, errand: Errand, input: Input) -> Option<(Spot, Turn)> {
        let (mut next, mut turn) = self.walker.step(spot, input)?;
        let mut later: Option<Spot> = None;
        for _ in
            0..if errand.is_planned || errand.aim.is_some() { PLANNED_RETRIES } else { RETRIES }
        {
            let has_stayed = next.is_at_prompt() && next.here() == spot.here();
            let has_strayed =
                errand.destination.is_some_and(|place| place != next.here() && turn.has_acted);
            let may_be_luck = turn.has_gambled || (errand.takes.is_none() && !errand.winds);
            let is_vain = errand.is_planned && may_be_luck && !self.has_planned_fact(spot, &next);
            let is_spoilt =
                next.has_ended() || has_strayed || is_vain || (turn.has_gambled && !turn.has_acted);
            if !turn.has_rolled || turn.prints_goal || !is_spoilt {
                break;
            }
            let can_repeat = has_stayed && self.walker.guide.can_enter(&next.position, input);
            let later = later.get_or_insert_with(|| self.walker.copy(spot));
            let wait = self.walker.guide.wait.filter(|_| !can_repeat || turn.has_acted);
            let has_waited = wait
                .and_then(|wait| self.walker.advance(later, wait))
                .is_some_and(|it| it.has_rolled);
            let from = if has_waited {
                &*later
            } else if can_repeat {
                &next
            } else {
                break;
            };
            let Some(again) = self.walker.step(from, input) else { break };
            let (spoilt, has_acted) =
                (std::mem::replace(&mut next, again.0), turn.has_acted || errand.signals);
            self.arrive(spot, spoilt, has_acted);
            turn = again.1;
        }
        later.into_iter().for_each(|later| self.walker.discard(later));
        Some((next, turn))
    }

    fn has_missed(&self, spot: &Spot, aim: Node) -> bool {
        let Some(network) = self.walker.guide.network() else { return false };
        let Atom::Value(cell, _) = network.atoms[aim as usize] else { return false };
        let lacks = |&value: &i32| network.facts(cell, value).all(|fact| fact != aim);
        spot.has_ended()
            || (spot.is_at_prompt()
                && !network.is_clock[cell as usize]
                && spot.cells().get(cell as usize).is_some_and(lacks))
    }

    /// Whether a clock shows other than it would after waiting.
    fn has_wound(&mut self, before: &Spot, after: &Spot) -> bool {
        let guide = self.walker.guide;
        let Some((idle, _)) = guide.wait.and_then(|wait| self.walker.step(before, wait)) else {
            return true;
        };
        let has_wound = guide
            .clocks
            .iter()
            .any(|&cell| idle.cells()[cell as usize] != after.cells()[cell as usize]);
        self.walker.discard(idle);
        has_wound
    }

    /// Puts things down until the input brings the wanted one. What the plan needs last goes first,
    /// apart from the first `skipped`.
    fn make_room(&mut self, spot: &Spot, input: Input, wanted: Cell, skipped: usize) -> bool {
        let (guide, Some(estimator)) = (self.walker.guide, &self.walker.estimator) else {
            return false;
        };
        let need = |cell: Cell| {
            let first_use =
                estimator.network().facts(cell, CARRIED).find_map(|fact| estimator.first_use(fact));
            (
                first_use.map(Reverse),
                guide.is_watched[cell as usize],
                mix(self.macros.variation ^ u64::from(cell)),
            )
        };
        let mut things = Vec::from_iter(guide.carried(&spot.position));
        things.sort_by_cached_key(|thing| need(thing.0));
        let mut lighter = self.walker.copy(spot);
        let has_room = things.iter().skip(skipped).take(MOST_DROPS).any(|&(_, drop)| {
            let next = self
                .walker
                .advance(&mut lighter, drop)
                .and_then(|_| self.walker.step(&lighter, input));
            let Some((next, _)) = next else { return false };
            let has_room = next.cells()[wanted as usize] == CARRIED && !next.has_ended();
            if has_room {
                self.out.add(self.walker, &next, false);
            }
            self.walker.discard(next);
            has_room
        });
        self.walker.discard(lighter);
        has_room
    }

    /// Deals with where an input has led: it is a successor if it has changed something, and the walk
    /// goes on from there if it is a new place.
    fn arrive(&mut self, from: &Spot, spot: Spot, has_acted: bool) {
        let (is_at_prompt, is_changed) =
            (from.is_at_prompt() && spot.is_at_prompt(), spot.situation != from.situation);
        // Without a reading, any counter is taken for a clock, and may yet be what matters.
        let may_count = self.walker.guide.reading.is_none() && spot.here() == from.here();
        // No errands are listed for a place that the plan does not think a mere walk away.
        let is_beyond = spot.here() != from.here()
            && self.walker.estimator.as_ref().is_some_and(|it| !it.can_walk_to(spot.here()));
        if !spot.has_ended()
            && (!is_at_prompt || (is_changed && has_acted) || may_count || is_beyond)
        {
            self.out.add(self.walker, &spot, false);
        }
        match is_at_prompt && self.macros.is_visited.get(spot.here() as usize) == Some(&false) {
            true if is_changed => self.macros.changed.push_back(spot),
            true => self.macros.unchanged.push_back(spot),
            false => self.walker.discard(spot),
        }
    }

    /// Lets turns pass until something happens, or with `for_plan` something that the plan wants.
    fn wait(&mut self, spot: &Spot, turns: usize, for_plan: bool) {
        let (Some(wait), mut now) = (self.walker.guide.wait, self.walker.copy(spot)) else {
            return;
        };
        for waited in 1..=turns {
            let Some((next, turn)) = self.walker.step(&now, wait) else { break };
            let is_changed = next.situation != now.situation || next.here() != now.here();
            let is_still = !turn.has_rolled && next.cells() == now.cells();
            self.walker.discard(std::mem::replace(&mut now, next));
            if is_still || now.has_ended() {
                break;
            }
            if is_changed || waited == turns || !now.is_at_prompt() {
                self.out.add(self.walker, &now, false);
            }
            if is_changed && (!for_plan || self.has_planned_fact(spot, &now)) {
                break;
            }
        }
        self.walker.discard(now);
    }

    fn has_planned_fact(&self, before: &Spot, after: &Spot) -> bool {
        let Some(estimator) = &self.walker.estimator else { return false };
        let cells = self.walker.guide.significant.iter().map(|it| it.0).chain([HERE]);
        let changed =
            cells.filter(|&cell| before.cells()[cell as usize] != after.cells()[cell as usize]);
        changed
            .flat_map(|cell| estimator.network().facts(cell, after.cells()[cell as usize]))
            .any(|it| estimator.is_planned(it))
    }
}
