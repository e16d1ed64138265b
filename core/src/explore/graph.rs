//! The states that were found, in the order of a breadth-first search, and the steps between them.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::keys::{DeadMemory, Keys};
use super::step::Input;

pub type Node = u32;

pub const START: Node = 0;
/// An [`Edge`] has no room for more.
pub const MOST_NODES: usize = 1 << 30;
/// The distance of a node from which no target can be reached.
pub const NO_WAY: u32 = u32::MAX;

/// Where a step leads, and whether it prints the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(u32);

impl Edge {
    pub fn new(to: Node, prints_goal: bool) -> Edge {
        Edge(to << 1 | u32::from(prints_goal))
    }

    pub fn to(self) -> Node {
        self.0 >> 1
    }

    pub fn prints_goal(self) -> bool {
        self.0 & 1 == 1
    }
}

/// One list for each node, stored end to end.
pub struct Lists<T> {
    items: Vec<T>,
    /// Where each begins, and where the last ends.
    bounds: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { items: Vec::new(), bounds: vec![0] }
    }
}

impl<T: Copy> Lists<T> {
    pub fn weight(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.bounds[..])
    }

    pub fn push(&mut self, list: &[T]) {
        self.items.extend_from_slice(list);
        self.bounds.push(self.items.len());
    }

    pub fn get(&self, node: Node) -> &[T] {
        match self.bounds.get(node as usize..node as usize + 2) {
            Some(&[start, end]) => &self.items[start..end],
            _ => &[],
        }
    }
}

pub struct Graph {
    keys: Lists<u8>,
    by_key: HashTable<Node>,
    dead: Vec<DeadMemory>,
    /// The node that each was first reached from.
    parents: Vec<Node>,
    /// The input that each was first reached by, as an index into `distinct_inputs`.
    inputs: Vec<u32>,
    distinct_inputs: IndexSet<Input, FxBuildHasher>,
    /// The input of the first step that printed the goal.
    pub goal_input: Option<Input>,
    edges: Lists<Edge>,
}

impl Graph {
    pub fn new() -> Graph {
        let (keys, by_key, dead, parents, inputs, distinct_inputs, edges) = Default::default();
        let mut graph =
            Graph { keys, by_key, dead, parents, inputs, distinct_inputs, goal_input: None, edges };
        graph.insert(Keys::START, 0, START, Input::Start);
        graph
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    /// The first node whose steps have not been tried.
    pub fn frontier(&self) -> Option<Node> {
        self.nodes().nth(self.edges.bounds.len() - 1)
    }

    /// Bytes in use, and what it will take to go through the graph backwards.
    pub fn weight(&self) -> usize {
        const PER_NODE: usize = 60;
        self.keys.items.len() + PER_NODE * self.len() + 8 * self.edges.items.len()
    }

    pub fn key(&self, node: Node) -> &[u8] {
        self.keys.get(node)
    }

    pub fn dead_memory(&self, node: Node) -> DeadMemory {
        self.dead[node as usize]
    }

    /// The input that first led to this node, from the node before it on [its path](Self::path_to).
    pub fn input_to(&self, node: Node) -> Input {
        self.distinct_inputs[self.inputs[node as usize] as usize]
    }

    pub fn edges(&self, node: Node) -> &[Edge] {
        self.edges.get(node)
    }

    pub fn find(&self, key: &[u8]) -> Option<Node> {
        self.by_key.find(FxBuildHasher.hash_one(key), |&node| self.key(node) == key).copied()
    }

    /// Adds a node that is not there yet.
    pub fn insert(&mut self, key: &[u8], dead: DeadMemory, parent: Node, input: Input) -> Node {
        let node = self.len() as Node;
        self.keys.push(key);
        self.dead.push(dead);
        self.parents.push(parent);
        self.inputs.push(self.distinct_inputs.insert_full(input).0 as u32);
        let rehash = |&node: &Node| FxBuildHasher.hash_one(self.keys.get(node));
        self.by_key.insert_unique(FxBuildHasher.hash_one(key), node, rehash);
        node
    }

    /// Gives the node at the frontier its edges.
    pub fn connect(&mut self, edges: &[Edge]) {
        self.edges.push(edges);
    }

    /// The nodes that have such an edge, the nearest first.
    pub fn nodes_with(&self, is_wanted: impl Fn(Edge) -> bool) -> Vec<Node> {
        self.nodes().filter(|&node| self.edges(node).iter().copied().any(&is_wanted)).collect()
    }

    /// A shortest path from the start to this node.
    pub fn path_to(&self, node: Node) -> Vec<Node> {
        path(&self.parents, node)
    }

    pub fn backwards(&self) -> Backwards {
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

/// The reversed graph: for each node, its predecessors.
pub struct Backwards(Lists<Node>);

impl Backwards {
    /// For each node, the fewest steps to one of these with the luckiest dice.
    pub fn distances(&self, targets: impl IntoIterator<Item = Node>) -> Vec<u32> {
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

/// The nodes from the start to this one, in a tree given by each node's parent.
pub fn path(parents: &[Node], node: Node) -> Vec<Node> {
    let parent = |&node: &Node| (node != START).then(|| parents[node as usize]);
    let mut nodes: Vec<_> = std::iter::successors(Some(node), parent).collect();
    nodes.reverse();
    nodes
}

/// The strongly connected components that can be reached from the roots (Tarjan), numbered so that
/// edges lead to no higher one. Gives their nodes in that order, and each node's component.
pub fn components<I: Iterator<Item = Node>>(
    nodes: usize,
    roots: impl Iterator<Item = Node>,
    successors: impl Fn(Node) -> I,
) -> (Vec<Node>, Vec<u32>) {
    const NONE: u32 = u32::MAX;
    // A node's rank is its position on the stack.
    let (mut component, mut lowest) = (vec![NONE; nodes], vec![NONE; nodes]);
    let (mut order, mut stack, mut path, mut count) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for root in roots {
        let mut entering = (lowest[root as usize] == NONE).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                lowest[node as usize] = stack.len() as u32;
                path.push((node, stack.len(), successors(node)));
                stack.push(node);
            }
            let Some((node, rank, rest)) = path.last_mut() else { break };
            let (node, rank) = (*node, *rank);
            let (from, to) = match rest.next() {
                Some(next) if lowest[next as usize] == NONE => {
                    entering = Some(next);
                    continue;
                }
                Some(next) => (node, next),
                None => {
                    if lowest[node as usize] as usize == rank {
                        stack[rank..].iter().for_each(|&it| component[it as usize] = count);
                        order.extend(stack.drain(rank..));
                        count += 1;
                    }
                    path.pop();
                    (path.last().map_or(node, |parent| parent.0), node)
                }
            };
            if component[to as usize] == NONE {
                lowest[from as usize] = lowest[from as usize].min(lowest[to as usize]);
            }
        }
    }
    (order, component)
}
