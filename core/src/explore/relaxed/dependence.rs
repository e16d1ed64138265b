//! Control dependence, as Ferrante, Ottenstein and Warren define it.
//!
//! Most conditions guard a few statements and then rejoin. In the flow graph all that follows seems to
//! depend on them. Here a point depends only on the branches that can keep a run from it.

use super::lists::Lists;

pub struct Dependence {
    /// By vertex: its immediate postdominator, the first vertex that is certain to follow it.
    after: Vec<u32>,
    /// By vertex: whether that may be reached by way of it, and of no branch that is certain to.
    links: Vec<bool>,
}

impl Dependence {
    /// Vertex 0 is the flow graph's entry, and the last is its exit.
    pub fn of(vertices: usize, edges: &[(u32, u32)]) -> Dependence {
        let exit = vertices as u32 - 1;
        let edges = || edges.iter().copied().chain([(0, exit)]);
        let forwards = Lists::new(vertices, edges());
        let backwards = Lists::new(vertices, edges().map(|(from, to)| (to, from)));
        let (order, after) = dominators(exit, &backwards, &forwards);
        let mut depths = vec![0_u32; vertices];
        order[1..]
            .iter()
            .for_each(|&it| depths[it as usize] = depths[after[it as usize] as usize] + 1);
        // How far up the tree of postdominators the branches into each vertex decide.
        let mut tops = vec![u32::MAX; vertices];
        for (from, to) in edges() {
            tops[to as usize] = tops[to as usize].min(depths[from as usize].saturating_sub(1));
        }
        let mut links = vec![false; vertices];
        for &vertex in order[1..].iter().rev() {
            let (next, top) = (after[vertex as usize] as usize, tops[vertex as usize]);
            if depths[next] > top {
                (links[vertex as usize], tops[next]) = (true, tops[next].min(top));
            }
        }
        Dependence { after, links }
    }

    /// Whether the edge decides anything. If not, [`link`](Self::link)s make up for it.
    pub fn decides(&self, from: u32, to: u32) -> bool {
        self.after[from as usize] != to
    }

    /// The vertex that follows from this one without a condition.
    pub fn link(&self, vertex: u32) -> Option<u32> {
        self.links[vertex as usize].then(|| self.after[vertex as usize])
    }
}

const UNKNOWN: u32 = u32::MAX;

/// The vertices in reverse postorder, and the immediate dominator of each, by the iterative method of
/// Cooper, Harvey and Kennedy.
fn dominators(entry: u32, successors: &Lists, predecessors: &Lists) -> (Vec<u32>, Vec<u32>) {
    let (mut order, mut ranks) = (Vec::new(), vec![UNKNOWN; successors.len()]);
    let mut stack = vec![(entry, successors.get(entry).iter())];
    ranks[entry as usize] = 0;
    while let Some((vertex, rest)) = stack.last_mut() {
        match rest.find(|&&next| ranks[next as usize] == UNKNOWN) {
            Some(&next) => {
                ranks[next as usize] = 0;
                stack.push((next, successors.get(next).iter()));
            }
            None => {
                ranks[*vertex as usize] = order.len() as u32;
                order.push(*vertex);
                stack.pop();
            }
        }
    }
    order.reverse();
    let mut parents = vec![UNKNOWN; successors.len()];
    parents[entry as usize] = entry;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &vertex in &order[1..] {
            let known = predecessors.get(vertex).iter().copied();
            let common =
                known.filter(|&it| parents[it as usize] != UNKNOWN).reduce(|mut a, mut b| {
                    while a != b && a != entry {
                        match ranks[a as usize] < ranks[b as usize] {
                            true => a = parents[a as usize],
                            false => b = parents[b as usize],
                        }
                    }
                    a
                });
            let common = common.unwrap_or(UNKNOWN);
            has_changed |= std::mem::replace(&mut parents[vertex as usize], common) != common;
        }
    }
    (order, parents)
}
