//! The states that were found, in the order of a breadth-first search, and the steps between them.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::keys::{Keys, Spare};

pub(super) type Node = u32;

pub(super) const START: Node = 0;
/// An [`Edge`] has no room for more.
pub(super) const MOST_NODES: usize = 1 << 30;
/// The distance from where there is no way.
pub(super) const NO_WAY: u32 = u32::MAX;

/// Where a step leads, and whether it prints the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge(u32);

impl Edge {
    pub(super) fn new(to: Node, prints_goal: bool) -> Edge {
        Edge(to << 1 | u32::from(prints_goal))
    }

    pub(super) fn to(self) -> Node {
        self.0 >> 1
    }

    pub(super) fn prints_goal(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Lists that are kept end to end.
struct Lists<T> {
    items: Vec<T>,
    /// Where each begins, and where the last ends.
    bounds: Vec<usize>,
}

impl<T: Copy> Lists<T> {
    fn new() -> Self {
        Lists { items: Vec::new(), bounds: vec![0] }
    }

    fn push(&mut self, list: &[T]) {
        self.items.extend_from_slice(list);
        self.bounds.push(self.items.len());
    }

    fn get(&self, node: Node) -> &[T] {
        match self.bounds.get(node as usize..node as usize + 2) {
            Some(&[start, end]) => &self.items[start..end],
            _ => &[],
        }
    }
}

pub(super) struct Graph {
    keys: Lists<u8>,
    by_key: HashTable<Node>,
    spares: Vec<Spare>,
    /// The node that each was first reached from.
    pub parents: Vec<Node>,
    edges: Lists<Edge>,
}

impl Graph {
    pub(super) fn new() -> Graph {
        let mut graph = Graph {
            keys: Lists::new(),
            by_key: HashTable::new(),
            spares: Vec::new(),
            parents: Vec::new(),
            edges: Lists::new(),
        };
        graph.insert(Keys::START, 0, START);
        graph
    }

    pub(super) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(super) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    /// The first node whose steps have not been tried.
    pub(super) fn frontier(&self) -> Option<Node> {
        self.nodes().nth(self.edges.bounds.len() - 1)
    }

    /// Bytes in use, and what it will take to go through the graph backwards.
    pub(super) fn weight(&self) -> usize {
        const PER_NODE: usize = 56;
        self.keys.items.len() + PER_NODE * self.len() + 8 * self.edges.items.len()
    }

    pub(super) fn key(&self, node: Node) -> &[u8] {
        self.keys.get(node)
    }

    pub(super) fn spare(&self, node: Node) -> Spare {
        self.spares[node as usize]
    }

    pub(super) fn edges(&self, node: Node) -> &[Edge] {
        self.edges.get(node)
    }

    pub(super) fn find(&self, key: &[u8]) -> Option<Node> {
        self.by_key.find(FxBuildHasher.hash_one(key), |&node| self.key(node) == key).copied()
    }

    /// Adds a node that is not there yet.
    pub(super) fn insert(&mut self, key: &[u8], spare: Spare, parent: Node) -> Node {
        let node = self.len() as Node;
        self.keys.push(key);
        self.spares.push(spare);
        self.parents.push(parent);
        let rehash = |&node: &Node| FxBuildHasher.hash_one(self.keys.get(node));
        self.by_key.insert_unique(FxBuildHasher.hash_one(key), node, rehash);
        node
    }

    /// Gives the node at the frontier its edges.
    pub(super) fn connect(&mut self, edges: &[Edge]) {
        self.edges.push(edges);
    }

    pub(super) fn backwards(&self) -> Backwards {
        let mut bounds = vec![0; self.len() + 1];
        self.edges.items.iter().for_each(|edge| bounds[edge.to() as usize] += 1);
        (1..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
        let mut items = vec![START; self.edges.items.len()];
        for node in self.nodes() {
            for edge in self.edges(node) {
                bounds[edge.to() as usize] -= 1;
                items[bounds[edge.to() as usize]] = node;
            }
        }
        Backwards(Lists { items, bounds })
    }
}

/// For each node, those with a step to it.
pub(super) struct Backwards(Lists<Node>);

impl Backwards {
    /// For each node, the fewest steps to one of these with the luckiest dice.
    pub(super) fn distances(&self, targets: impl IntoIterator<Item = Node>) -> Vec<u32> {
        let mut distances = vec![NO_WAY; self.0.bounds.len() - 1];
        let mut queue = std::collections::VecDeque::from_iter(targets);
        queue.iter().for_each(|&node| distances[node as usize] = 0);
        while let Some(node) = queue.pop_front() {
            for &before in self.0.get(node) {
                if distances[before as usize] == NO_WAY {
                    distances[before as usize] = distances[node as usize] + 1;
                    queue.push_back(before);
                }
            }
        }
        distances
    }
}

/// The nodes from the start to this one.
pub(super) fn lineage(parents: &[Node], node: Node) -> Vec<Node> {
    let parent = |&node: &Node| (node != START).then(|| parents[node as usize]);
    let mut nodes: Vec<_> = std::iter::successors(Some(node), parent).collect();
    nodes.reverse();
    nodes
}
