//! The relaxed plan from a state: whether a target is within reach, and about how far it is.
//!
//! Atoms are derived cheapest first, with the additive cost of Bonet and Geffner. The plan is traced
//! back from the target through what first gave each, as in the FF planner.

use rustc_hash::FxHashMap;

use super::atoms::{Atom, Node};
use super::ground::Kind;
use super::network::{Clause, Network};
use super::queue::Queue;
use super::{OFFERS, TRAIL, pseudo_cell};
use crate::compile::ids::Id;
use crate::compile::layout::{Cell, HERE, Layout};
use crate::machine::state::World;

const UNREACHED: u32 = u32::MAX;
/// The supporter of a fact that holds in the state.
const GIVEN: u32 = u32::MAX;
/// Sums of costs can double with each rule.
const HIGHEST_COST: u32 = 1 << 22;
/// The cost of taking or dropping a thing.
pub const UNIT: u32 = 8;

/// What a loan costs beyond the fact's own cost, so that a plan takes as few as it can.
const INTEREST: u32 = 1 << 14;

/// A fact that a state lacks, and may have at a cost.
pub struct Loan {
    pub fact: Node,
    pub cost: u32,
}

/// What a clause has gathered from the nodes that it needs.
#[derive(Clone, Copy)]
struct Tally {
    head: Node,
    /// Its price and their costs.
    cost: u32,
    /// How many of them are yet to come.
    missing: u32,
    /// Whether all so far are at hand.
    is_ready: bool,
    has_effect: bool,
    /// What it adds to an estimate.
    steps: u8,
    is_forbidden: bool,
}

pub struct Estimator<'a> {
    network: &'a Network,
    layout: &'a Layout,
    /// By clause, before anything is derived.
    blank: Vec<Tally>,
    /// By node: what else a plan must bring about if it brings about this.
    pub precautions: FxHashMap<Node, Vec<Node>>,
    unconditional: Vec<u32>,
    /// In fifths of the budget's unit.
    work: u64,

    // By node.
    costs: Vec<u32>,
    supporters: Vec<u32>,
    /// Whether it holds now, or after mere walking and luck.
    is_at_hand: Vec<bool>,
    /// The cost of the first deed of the plan that uses it.
    uses: Vec<u32>,

    tallies: Vec<Tally>,
    queue: Queue,
    level: Vec<Node>,
    ready: Vec<u32>,
    deeds: Vec<u32>,
}

impl<'a> Estimator<'a> {
    pub fn new(network: &'a Network, layout: &'a Layout) -> Estimator<'a> {
        let (nodes, clauses) = (network.atoms.len(), 0..network.clauses.len() as u32);
        let blank = |(index, clause): (u32, &Clause)| Tally {
            head: clause.head,
            cost: u32::from(steps(network, index)) * UNIT,
            missing: network.needs.get(index).len() as u32,
            is_ready: true,
            has_effect: !matches!(clause.kind, Kind::Flow | Kind::Free),
            steps: steps(network, index),
            is_forbidden: false,
        };
        Estimator {
            network,
            layout,
            blank: (0..).zip(&network.clauses).map(blank).collect(),
            precautions: FxHashMap::default(),
            unconditional: clauses.filter(|&index| network.needs.get(index).is_empty()).collect(),
            work: 0,
            costs: vec![UNREACHED; nodes],
            supporters: vec![GIVEN; nodes],
            is_at_hand: vec![false; nodes],
            uses: vec![UNREACHED; nodes],
            tallies: Vec::new(),
            queue: Queue::new(),
            level: Vec::new(),
            ready: Vec::new(),
            deeds: Vec::new(),
        }
    }

    /// Twice the rules of the plan plus its takes and drops, or `None` if no target can be reached
    /// from this world at a prompt.
    pub fn estimate(&mut self, world: &World) -> Option<u32> {
        self.begin(world);
        let target = self.derive(self.precautions.is_empty())?;
        Some(self.trace(target, true))
    }

    /// Makes a clause dearer to choose, which leads to other plans. It adds nothing to an estimate.
    pub fn surcharge(&mut self, clause: u32, more: u32) {
        let price = &mut self.blank[clause as usize].cost;
        *price = (*price + more).min(HIGHEST_COST);
    }

    pub fn forbid(&mut self, clause: u32) {
        self.blank[clause as usize].is_forbidden = true;
    }

    pub fn work(&self) -> u64 {
        self.work / 5
    }

    pub fn network(&self) -> &'a Network {
        self.network
    }

    pub fn is_lasting(&self, cell: Cell) -> bool {
        (cell as usize) < self.layout.lasting
    }

    /// All that can be derived in this world without these facts.
    pub fn costs_without(&mut self, world: &World, facts: &[Node]) -> Vec<Loan> {
        self.begin(world);
        // A node that seems to be settled is never offered, and so never has an effect.
        facts.iter().for_each(|&fact| self.costs[fact as usize] = 0);
        self.derive(false);
        let derived = (0..)
            .zip(&self.costs)
            .filter(|(fact, cost)| **cost != UNREACHED && !facts.contains(fact));
        derived.map(|(fact, &cost)| Loan { fact, cost }).collect()
    }

    /// The loans that a plan from this world takes.
    pub fn borrowed(&mut self, world: &World, loans: &[Loan]) -> Option<Vec<Node>> {
        self.begin(world);
        loans.iter().for_each(|loan| {
            self.offer(loan.fact, (INTEREST + loan.cost).min(HIGHEST_COST), GIVEN, false, 0)
        });
        let target = self.derive(true)?;
        self.trace(target, false);
        let is_taken =
            |fact: &Node| self.is_planned(*fact) && self.supporters[*fact as usize] == GIVEN;
        Some(loans.iter().map(|loan| loan.fact).filter(is_taken).collect())
    }

    /// Whether the plan uses this very clause.
    pub fn is_in_plan(&self, clause: u32) -> bool {
        let head = self.network.clauses[clause as usize].head;
        self.is_planned(head) && self.supporters[head as usize] == clause
    }

    /// The clauses with an effect that could fire after mere walking.
    pub fn ready(&self) -> &[u32] {
        &self.ready
    }

    pub fn holds(&self, node: Node) -> bool {
        self.costs[node as usize] == 0 && self.supporters[node as usize] == GIVEN
    }

    pub fn can_walk_to(&self, place: Id) -> bool {
        self.network
            .facts(HERE, place)
            .all(|it| self.costs[it as usize] != UNREACHED && self.is_at_hand[it as usize])
    }

    /// Whether the plan must bring this about.
    pub fn is_planned(&self, node: Node) -> bool {
        self.uses[node as usize] != UNREACHED && !self.holds(node)
    }

    /// Whether this could stand in for something that the plan uses, as a tool that lies where it is
    /// needed does for one that is carried.
    pub fn could_serve(&self, node: Node) -> bool {
        let heads = self
            .network
            .consumers
            .get(node)
            .iter()
            .map(|&it| self.network.clauses[it as usize].head);
        let is_step = |&head: &Node| matches!(self.network.atoms[head as usize], Atom::Point(_));
        heads.filter(is_step).any(|head| self.is_planned(head))
    }

    /// How late the plan first needs this, if at all.
    pub fn first_use(&self, node: Node) -> Option<u32> {
        Some(self.uses[node as usize]).filter(|&cost| cost != UNREACHED)
    }

    fn begin(&mut self, world: &World) {
        let network = self.network;
        self.costs.fill(UNREACHED);
        self.uses.fill(UNREACHED);
        self.tallies.clone_from(&self.blank);
        self.queue.clear();
        self.level.clear();
        self.ready.clear();
        self.work += (network.atoms.len() + network.clauses.len()) as u64;
        for (cell, value) in values(world, self.layout, network.cells.iter().copied()) {
            for node in network.facts(cell, value) {
                self.offer(node, 0, GIVEN, true, 0);
            }
        }
    }

    /// The cheapest target. With `stops_early` it derives nothing that costs more.
    fn derive(&mut self, stops_early: bool) -> Option<Node> {
        let network = self.network;
        for index in 0..self.unconditional.len() {
            self.fire(self.unconditional[index], 0);
        }
        let mut cost = 0;
        loop {
            while let Some(node) = self.level.pop() {
                let (consumers, is_at_hand) =
                    (network.consumers.get(node), self.is_at_hand[node as usize]);
                self.work += 10 + 8 * consumers.len() as u64;
                for &clause in consumers {
                    let tally = &mut self.tallies[clause as usize];
                    tally.cost = (tally.cost + cost).min(HIGHEST_COST);
                    tally.is_ready &= is_at_hand;
                    tally.missing -= 1;
                    if tally.missing == 0 {
                        self.fire(clause, cost);
                    }
                }
            }
            let cheapest =
                network.targets.iter().copied().min_by_key(|&it| self.costs[it as usize]);
            let reached = cheapest.filter(|&it| self.costs[it as usize] <= cost);
            let goes_on = !stops_early || reached.is_none();
            let Some(next) = goes_on.then(|| self.queue.pop_into(&mut self.level)).flatten() else {
                return reached;
            };
            cost = next;
            self.level.retain(|&node| self.costs[node as usize] == cost);
        }
    }

    #[inline(always)]
    fn fire(&mut self, index: u32, level: u32) {
        let Tally { head, cost, is_ready, has_effect, steps, is_forbidden, .. } =
            self.tallies[index as usize];
        if is_ready && has_effect {
            self.ready.push(index);
        }
        if !is_forbidden {
            self.offer(head, cost, index, is_ready && steps == 0, level);
        }
    }

    /// `level` is the cost of the nodes that are being settled.
    #[inline]
    fn offer(&mut self, node: Node, cost: u32, supporter: u32, is_at_hand: bool, level: u32) {
        let index = node as usize;
        if cost < self.costs[index] {
            (self.costs[index], self.supporters[index], self.is_at_hand[index]) =
                (cost, supporter, is_at_hand);
            if cost == level { self.level.push(node) } else { self.queue.push(cost, node) }
        }
    }

    fn trace(&mut self, target: Node, is_cautious: bool) -> u32 {
        let (mut waiting, mut estimate) = (vec![(target, self.costs[target as usize])], 0);
        self.deeds.clear();
        while let Some((node, mut cost)) = waiting.pop() {
            let (first, supporter) = (self.uses[node as usize], self.supporters[node as usize]);
            self.uses[node as usize] = first.min(cost);
            self.work += 20;
            if first != UNREACHED || supporter == GIVEN {
                continue;
            }
            let (clause, steps) =
                (&self.network.clauses[supporter as usize], self.blank[supporter as usize].steps);
            if steps > 0 {
                cost = self.costs[node as usize];
                if clause.kind == Kind::Flow || !self.deeds.contains(&clause.deed) {
                    self.deeds.extend((clause.kind != Kind::Flow).then_some(clause.deed));
                    estimate += u32::from(steps);
                }
            }
            let more = self.precautions.get(&node).filter(|_| is_cautious).into_iter().flatten();
            let more = more.filter(|&&it| self.costs[it as usize] != UNREACHED);
            waiting.extend(
                self.network.needs.get(supporter).iter().chain(more).map(|&node| (node, cost)),
            );
        }
        estimate
    }
}

/// Walking is free, and so are clocks. Each count of any other counter is a step.
fn steps(network: &Network, index: u32) -> u8 {
    let counts = |&node: &Node| matches!(network.atoms[node as usize], Atom::Transfer(it) if it.amount != 0 && !network.is_clock[it.from as usize]);
    match network.clauses[index as usize].kind {
        Kind::Rule | Kind::Signal => 2,
        Kind::Handling => 1,
        Kind::Flow => network.needs.get(index).iter().any(counts).into(),
        Kind::Free | Kind::Move(_) => 0,
    }
}

/// What a world at a prompt has in these cells. The trail and the offers have several values.
pub fn values(
    world: &World,
    layout: &Layout,
    cells: impl Iterator<Item = Cell>,
) -> impl Iterator<Item = (Cell, i32)> {
    let [trail, offers] = [TRAIL, OFFERS].map(|index| pseudo_cell(layout, index));
    let lasting =
        cells.filter(move |&cell| cell < trail).map(|cell| (cell, world.cells[cell as usize]));
    let trail = world.trail.iter().map(move |&place| (trail, place));
    lasting.chain(trail).chain(world.offers.iter().map(move |offer| (offers, offer.body.pc as i32)))
}
