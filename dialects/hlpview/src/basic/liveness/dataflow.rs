//! A worklist solver for data-flow problems with four bits for each variable.

use std::collections::VecDeque;

use crate::basic::program::Slot;

const PER_WORD: usize = 16;

/// What is known of each variable at one node. The join is bitwise or.
#[derive(Clone, PartialEq, Eq)]
pub struct Facts(Vec<u64>);

impl Facts {
    pub fn words(variables: usize) -> usize {
        variables.div_ceil(PER_WORD)
    }

    /// The same bits for every variable.
    pub fn uniform(variables: usize, bits: u8) -> Facts {
        Facts(vec![u64::from(bits) * 0x1111_1111_1111_1111; Facts::words(variables)])
    }

    pub fn get(&self, slot: Slot) -> u8 {
        (self.0[slot.0 / PER_WORD] >> (slot.0 % PER_WORD * 4) & 0xF) as u8
    }

    pub fn add(&mut self, slot: Slot, bits: u8) {
        self.0[slot.0 / PER_WORD] |= u64::from(bits) << (slot.0 % PER_WORD * 4);
    }

    /// Clears the variable's bits, and gives what they were.
    pub fn take(&mut self, slot: Slot) -> u8 {
        let bits = self.get(slot);
        self.0[slot.0 / PER_WORD] &= !(0xF << (slot.0 % PER_WORD * 4));
        bits
    }

    pub fn set(&mut self, slot: Slot, bits: u8) {
        self.take(slot);
        self.add(slot, bits);
    }

    /// True if that added anything.
    fn join(&mut self, other: &Facts) -> bool {
        let mut grew = false;
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            grew |= other & !*own != 0;
            *own |= other;
        }
        grew
    }
}

/// The least fixed point, as the facts that arrive at each node. For a backward problem, `edges` are
/// the predecessors. `order` lists every node once.
pub fn solve(
    edges: &[Vec<usize>],
    order: impl Iterator<Item = usize>,
    variables: usize,
    transfer: impl Fn(usize, &mut Facts),
) -> Vec<Facts> {
    let mut leaving = Facts::uniform(variables, 0);
    let mut arriving = vec![leaving.clone(); edges.len()];
    let mut pending: VecDeque<usize> = order.collect();
    let mut is_pending = vec![true; edges.len()];
    while let Some(node) = pending.pop_front() {
        is_pending[node] = false;
        leaving.0.clone_from(&arriving[node].0);
        transfer(node, &mut leaving);
        for &next in &edges[node] {
            if arriving[next].join(&leaving) && !std::mem::replace(&mut is_pending[next], true) {
                pending.push_back(next);
            }
        }
    }
    arriving
}
