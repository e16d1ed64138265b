//! A priority queue for costs that never fall below the last one taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::atoms::Node;

/// Lower costs have a bucket each, which is several times as quick as a heap.
const BUCKETS: usize = 4096;

pub struct Queue {
    buckets: Vec<Vec<Node>>,
    /// A bit for each bucket that may hold something.
    used: [u64; BUCKETS / 64],
    rest: BinaryHeap<Reverse<(u32, Node)>>,
}

impl Queue {
    pub fn new() -> Queue {
        Queue { buckets: vec![Vec::new(); BUCKETS], used: [0; _], rest: BinaryHeap::new() }
    }

    pub fn clear(&mut self) {
        while let Some(cost) = self.take_bucket() {
            self.buckets[cost].clear();
        }
        self.rest.clear();
    }

    #[inline]
    pub fn push(&mut self, cost: u32, node: Node) {
        match self.buckets.get_mut(cost as usize) {
            Some(bucket) => {
                bucket.push(node);
                self.used[cost as usize / 64] |= 1 << (cost % 64);
            }
            None => self.rest.push(Reverse((cost, node))),
        }
    }

    /// Moves nodes of the lowest cost to the empty list `nodes`, and returns that cost.
    pub fn pop_into(&mut self, nodes: &mut Vec<Node>) -> Option<u32> {
        if let Some(cost) = self.take_bucket() {
            std::mem::swap(nodes, &mut self.buckets[cost]);
            return Some(cost as u32);
        }
        let Reverse((cost, node)) = self.rest.pop()?;
        nodes.push(node);
        Some(cost)
    }

    fn take_bucket(&mut self) -> Option<usize> {
        let (index, bits) = self.used.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let lowest = bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(64 * index + lowest)
    }
}
