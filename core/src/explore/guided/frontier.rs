//! The states of one attempt, and the order in which they are taken up.
//!
//! A state is estimated only when it is taken up, so it waits with its parent's estimate. It waits in
//! several queues, which take turns, since each order has stories on which it stalls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::guide::Guide;
use super::macros::Successors;
use super::memories::{History, Slot};
use super::mix;
use super::restarts::{Mark, Setup};
use super::tree::Link;
use super::walker::{Spot, Walker};
use super::weights::Weight;
use crate::compile::ids::CARRIED;
use crate::compile::layout::{Cell, HERE};

/// What a queue puts first.
#[derive(Clone, Copy)]
pub enum Order {
    /// The lowest estimate.
    Nearest,
    /// The same, but among the steps that are planned or bring a new fact.
    Promising,
    /// The most milestones.
    Furthest,
    /// The kinds of state that have been taken up least.
    Rarest,
}

/// What a step shows for the first time among the states of its estimate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Novelty {
    Fact,
    Pair,
    None,
}

/// The milestones on the way to a state.
#[derive(Clone)]
pub struct Seen {
    bits: Box<[u64]>,
    memory: History,
}

impl Seen {
    pub fn new(guide: &Guide<'_>) -> Seen {
        Seen {
            bits: vec![0; guide.milestone_count().div_ceil(64)].into(),
            memory: History::default(),
        }
    }

    /// Adds those of a state, and returns how many there are then.
    pub fn add(&mut self, guide: &Guide<'_>, spot: &Spot) -> u32 {
        for cell in guide.significant.iter().map(|it| it.0).chain([HERE]) {
            guide
                .milestones(cell, spot.cells()[cell as usize])
                .for_each(|bit| self.bits[bit / 64] |= 1 << (bit % 64));
        }
        guide.extension().into_iter().for_each(|it| self.memory.add(it, &spot.position));
        self.bits.iter().map(|bits| bits.count_ones()).sum::<u32>() + self.memory.milestones()
    }

    fn lacks(&self, bit: usize) -> bool {
        self.bits[bit / 64] & (1 << (bit % 64)) == 0
    }
}

/// A state that was taken up.
pub struct Expanded {
    pub spot: Spot,
    pub parent: Option<usize>,
    pub mark: Mark,
    pub seen: Seen,
}

pub struct Frontier<'a> {
    guide: &'a Guide<'a>,
    setup: &'a Setup,
    pub expanded: Vec<Expanded>,
    /// The states that wait: each one's parent and way, until it is taken up.
    candidates: Vec<Option<(usize, Link)>>,
    /// By [`Order`]: a key, and the index of a candidate.
    queues: [BinaryHeap<Reverse<(u64, u32)>>; 4],
    known: FxHashSet<u64>,
    /// A Bloom filter of the facts and pairs of facts that have been met with each estimate.
    met: Vec<u64>,
    /// How many states of each estimate and progress have been taken up.
    visits: FxHashMap<(u32, u32), u32>,
    /// The facts in which the last expanded state differs from the story's beginning.
    context: Vec<u64>,
    pub work: u64,
}

fn fact(cell: Cell, value: i32) -> u64 {
    mix(u64::from(cell) << 32 | u64::from(value as u32))
}

fn remembered((slot, value): (Slot, i32)) -> u64 {
    mix(slot ^ mix(u64::from(value as u32)))
}

impl<'a> Frontier<'a> {
    pub fn new(guide: &'a Guide<'a>, setup: &'a Setup) -> Frontier<'a> {
        let (expanded, candidates, queues, known, visits, context) = Default::default();
        Frontier {
            guide,
            setup,
            expanded,
            candidates,
            queues,
            known,
            met: vec![0; 1 << 15],
            visits,
            context,
            work: 0,
        }
    }

    /// Roughly how many bytes it holds.
    pub fn weight(&self) -> usize {
        let each = |it: &Expanded| {
            300 + it.spot.position.state.world.weight()
                + size_of_val(&*it.seen.bits)
                + it.seen.memory.weight()
        };
        self.expanded.last().map_or(0, each) * self.expanded.len() + 150 * self.candidates.len()
    }

    /// Makes this the parent of the states that are added next.
    pub fn push(&mut self, state: Expanded) {
        let (guide, cells) = (self.guide, state.spot.cells());
        *self.visits.entry((state.mark.estimate, state.mark.progress)).or_default() += 1;
        self.known.insert(guide.identity(&state.spot.position, state.spot.situation));
        let changed = guide
            .significant
            .iter()
            .map(|it| it.0)
            .filter(|&it| cells[it as usize] != guide.layout.initial[it as usize]);
        self.context.clear();
        self.context.extend(changed.map(|cell| fact(cell, cells[cell as usize])));
        self.context.extend(state.seen.memory.facts().map(remembered));
        self.work += 500 + 3 * guide.significant.len() as u64;
        self.expanded.push(state);
    }

    /// The next state's parent and way. Every queue holds all that wait.
    pub fn pop(&mut self, order: Order) -> Option<(usize, Link)> {
        // In a book every estimate is 0, and only the milestones tell what is nearer.
        let order = match order {
            Order::Nearest if self.guide.extension().is_some() => Order::Furthest,
            _ => order,
        };
        loop {
            let Reverse((_, index)) = self.queues[order as usize].pop()?;
            self.work += 20;
            if let Some(candidate) = self.candidates[index as usize].take() {
                return Some(candidate);
            }
        }
    }

    fn novelty(&mut self, fact: u64, estimate: u32) -> Novelty {
        let mut is_new = |hash: u64| {
            let (word, bit) = ((hash >> 6) as usize % self.met.len(), 1 << (hash % 64));
            let is_new = self.met[word] & bit == 0;
            self.met[word] |= bit;
            is_new
        };
        let own = fact ^ mix(u64::from(estimate / Mark::STEP) + 1);
        let pairs = self.context.iter().filter(|&other| is_new(own.rotate_left(7) ^ other)).count();
        self.work += 10 + self.context.len() as u64 / 2;
        match (is_new(own), pairs) {
            (true, _) => Novelty::Fact,
            (false, 1..) => Novelty::Pair,
            (false, 0) => Novelty::None,
        }
    }
}

impl Successors for Frontier<'_> {
    fn add(&mut self, walker: &Walker<'_>, spot: &Spot, mut is_planned: bool) {
        let (guide, identity) = (self.guide, self.guide.identity(&spot.position, spot.situation));
        self.work += 20;
        let (true, Some(parent)) =
            (self.known.insert(identity), self.expanded.len().checked_sub(1))
        else {
            return;
        };
        let (Mark { estimate, mut progress, .. }, mut novelty) =
            (self.expanded[parent].mark, Novelty::None);
        for cell in guide.significant.iter().map(|it| it.0) {
            let Expanded { spot: before, seen, .. } = &self.expanded[parent];
            let (old, value) = (before.cells()[cell as usize], spot.cells()[cell as usize]);
            if value == old {
                continue;
            }
            progress += guide.milestones(cell, value).filter(|&bit| seen.lacks(bit)).count() as u32;
            // Each thing can be put down in each place, and that is new often enough to hide all else.
            let mut is_news = old != CARRIED || guide.layout.thing_of(cell).is_none();
            if let Some(estimator) = &walker.estimator {
                for fact in estimator.network().facts(cell, value) {
                    is_planned |= estimator.is_planned(fact)
                        || (self.setup.temper.thrift > 0 && estimator.could_serve(fact));
                    is_news |= guide.weights[fact as usize] > Weight::Idle;
                }
            }
            if is_news {
                novelty = novelty.min(self.novelty(fact(cell, value), estimate));
            }
        }
        for flag in &spot.position.state.world.foreign().flags {
            let hash = FxBuildHasher.hash_one(flag) ^ fact(HERE, spot.here());
            novelty = novelty.min(self.novelty(hash, estimate));
        }
        if let Some(extension) = guide.extension() {
            let history = &self.expanded[parent].seen.memory;
            let changes = history.changes(extension, &spot.position);
            progress += changes.iter().filter(|it| history.is_milestone(it)).count() as u32;
            for change in changes {
                novelty =
                    novelty.min(self.novelty(remembered((change.slot, change.new)), estimate));
            }
        }
        self.work += 60 + guide.significant.len() as u64 / 3;

        let (luck, field) =
            (mix(self.setup.variation ^ identity), |value: u32| u64::from(value.min(0xffff)));
        let length = field(spot.link.length + (luck % u64::from(self.setup.noise + 1)) as u32);
        let visits = self.visits.get(&(estimate, progress)).map_or(0, |it| it.ilog2() + 1);
        let staleness = if is_planned { 0 } else { novelty as u64 };
        let nearest =
            field(estimate) << 20 | u64::from(!is_planned) << 19 | (novelty as u64) << 16 | length;
        let keys = [
            nearest,
            staleness.min(1) << 40 | nearest,
            (staleness / 2) << 60 | (0xffff - field(progress)) << 40 | nearest,
            (u64::from(visits) + 2 * staleness) << 40 | luck >> 24,
        ];
        let candidate = self.candidates.len() as u32;
        self.candidates.push(Some((parent, spot.link)));
        self.queues
            .iter_mut()
            .zip(keys)
            .for_each(|(queue, key)| queue.push(Reverse((key, candidate))));
    }
}
