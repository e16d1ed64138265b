//! What must be done before a step that the plan takes too early.
//!
//! The plan may cross a river before it fetches the key from this bank, as it never loses a place. The
//! state after the crossing is then lost. Lending that state the facts that could have been had
//! before shows which of them the rest of the game needs.

use super::atoms::{Atom, Node};
use super::estimate::{Estimator, Loan};
use crate::compile::layout::HERE;
use crate::machine::state::World;

/// A plan that brings about `fact` must first bring about the `needs`. With none, it should do without.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Precaution {
    pub fact: Node,
    pub needs: Vec<Node>,
}

impl Estimator<'_> {
    /// The facts that a step brings about and the plan from before it wants.
    pub fn planned_changes(&mut self, before: &World, after: &World) -> Vec<Node> {
        let network = self.network();
        self.estimate(before);
        let cells = network.cells.iter().copied().filter(|&cell| self.is_lasting(cell));
        let facts = cells.flat_map(|cell| network.facts(cell, after.cells[cell as usize]));
        facts.filter(|&fact| self.is_planned(fact) && self.counts(fact)).collect()
    }

    /// A long clock's last ticks are in many a plan, and are no step's doing.
    fn counts(&self, fact: Node) -> bool {
        let network = self.network();
        let is_ticked = |cell| network.is_clock[cell as usize] && network.is_long(cell);
        !network.atoms[fact as usize].written().is_some_and(is_ticked)
    }

    /// What the world after a fatal step lacks, and could have been had before the step's `facts`.
    pub fn left_behind(
        &mut self,
        before: &World,
        after: &World,
        facts: &[Node],
    ) -> Option<Vec<Node>> {
        let (network, mut loans) = (self.network(), self.costs_without(before, facts));
        loans.retain(|&Loan { fact, cost }| {
            let Atom::Value(cell, _) = network.atoms[fact as usize] else { return false };
            let is_kept = cell != HERE
                && self.is_lasting(cell)
                && before.cells[cell as usize] == after.cells[cell as usize];
            cost > 0 && is_kept && !network.is_clock[cell as usize]
        });
        self.borrowed(after, &loans)
    }
}
