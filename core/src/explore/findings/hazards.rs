//! Where the player may lose a thing by having left it behind.
//!
//! A node in which the player has a thing also stands for the *ghost* states in which it lies in
//! some holder instead. A ghost can take the edges that do not need the thing. Two sweeps over those
//! edges give, for each node, where the thing may have been left, and where it may lie so that the
//! player still gets it back or does without. An edge that loses such a holder is a *hazard*.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::*;
use crate::compile::ids::NOTHING;
use crate::explore::graph::components;
use crate::explore::step::Need;

/// A set of up to 64 holders.
type Holders = u64;

/// What a fatal step does, so that one of each sort is enough.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Move(Id, Id),
    /// In this place, it changes the cells with this hash.
    Change(Id, u64),
    Drop(Id),
}

/// The graph, as seen by a player who can still finish.
pub struct Outlook<'a> {
    /// By node: whether a target can be reached.
    pub distances: &'a [u32],
    /// By node: whether, besides, play comes there before the goal is printed.
    pub is_live: Vec<bool>,
}

impl Explored<'_> {
    pub(super) fn live_nodes(&self, distances: &[u32]) -> Vec<bool> {
        let (mut is_live, mut waiting) = (vec![false; self.graph.len()], vec![START]);
        while let Some(node) = waiting.pop() {
            if distances[node as usize] != NO_WAY
                && !std::mem::replace(&mut is_live[node as usize], true)
            {
                let edges = self.graph.edges(node).iter().filter(|edge| !edge.prints_goal());
                waiting.extend(edges.map(|edge| edge.to()).filter(|&to| !is_live[to as usize]));
            }
        }
        is_live
    }

    pub(super) fn sort(&self, from: Node, to: Node) -> Sort {
        let (before, after) = (self.state(from).world, self.state(to).world);
        if before.here() != after.here() {
            return Sort::Move(before.here(), after.here());
        }
        let changed = (0..before.cells.len()).filter(|&it| before.cells[it] != after.cells[it]);
        Sort::Change(before.here(), FxBuildHasher.hash_one(Vec::from_iter(changed)))
    }

    /// Reports each hazard of leaving these things together, with the node after it and one holder
    /// that it loses. True if there is a node from which the player cannot do without them.
    pub(super) fn sweep(
        &self,
        outlook: &Outlook<'_>,
        things: &[Id],
        report: &mut dyn FnMut(Sort, Node, Id),
    ) -> bool {
        let (graph, reliance) = (self.graph, self.stepper.reliance());
        let can_finish = |node: Node| outlook.distances[node as usize] != NO_WAY;
        let is_ghost = Vec::from_iter(graph.nodes().map(|node| {
            outlook.is_live[node as usize]
                && !self.is_ending(node)
                && reliance.load(node).iter().any(|it| things.contains(it))
        }));
        let blocks = |need: &Need| {
            things.contains(&need.thing) || (need.thing == NOTHING && things.len() > 1)
        };
        let open_edges = |node: Node| {
            let needs = reliance.needs.get(node);
            let is_open = move |edge: &Edge| {
                let rest = &needs[needs.partition_point(|need| need.edge < *edge)..];
                !rest.iter().take_while(|need| need.edge == *edge).any(blocks)
            };
            graph.edges(node).iter().copied().filter(is_open)
        };
        let stays = |edge: &Edge| !edge.prints_goal() && is_ghost[edge.to() as usize];
        let ghosts = graph.nodes().filter(|&node| is_ghost[node as usize]);
        let (order, component) =
            components(graph.len(), ghosts, |node| open_edges(node).filter(stays).map(Edge::to));
        let count = order.last().map_or(0, |&node| component[node as usize] as usize + 1);
        let of = |node: Node| component[node as usize] as usize;

        // Each list is in the order of its components, those that others lead to first.
        let (mut is_free, mut crossings, mut partings) =
            (vec![false; count], Vec::new(), Vec::new());
        for &node in &order {
            for edge in open_edges(node) {
                if !stays(&edge) {
                    is_free[of(node)] |= edge.prints_goal() || can_finish(edge.to());
                } else if of(edge.to()) != of(node) {
                    is_free[of(node)] |= is_free[of(edge.to())];
                    crossings.push((node, edge.to()));
                }
            }
            let own = reliance.partings.get(node).iter().filter(|it| things.contains(&it.thing));
            partings.extend(own.map(|&parting| (node, parting)));
        }
        let is_needed = is_free.contains(&false);
        let omitted = partings.iter().filter(|(_, parting)| parting.after.is_some());
        let holders = IndexSet::<Id, FxBuildHasher>::from_iter(omitted.map(|(_, it)| it.holder));

        for first in (0..holders.len()).step_by(Holders::BITS as usize).filter(|_| is_needed) {
            let set = |holder: Id| -> Holders {
                let bit = holders.get_index_of(&holder).and_then(|index| index.checked_sub(first));
                bit.and_then(|bit| 1_u64.checked_shl(bit as u32)).unwrap_or(0)
            };
            let mut safe =
                Vec::from_iter(is_free.iter().map(|&it| if it { Holders::MAX } else { 0 }));
            for (node, parting) in partings.iter().filter(|(_, it)| it.back.is_some_and(can_finish))
            {
                safe[of(*node)] |= set(parting.holder);
            }
            crossings.iter().for_each(|&(from, to)| safe[of(from)] |= safe[of(to)]);
            let mut left: Vec<Holders> = vec![0; count];
            for (_, parting) in &partings {
                let Some(after) = parting.after.filter(|&it| is_ghost[it as usize]) else {
                    continue;
                };
                left[of(after)] |= set(parting.holder) & safe[of(after)];
                if set(parting.holder) & !safe[of(after)] != 0 {
                    report(Sort::Drop(parting.thing), after, parting.holder);
                }
            }
            for &(from, to) in crossings.iter().rev() {
                let lost = left[of(from)] & !safe[of(to)];
                left[of(to)] |= left[of(from)] & safe[of(to)];
                if lost != 0 {
                    report(
                        self.sort(from, to),
                        to,
                        holders[first + lost.trailing_zeros() as usize],
                    );
                }
            }
        }
        is_needed
    }
}
