//! Which facts count as progress.

use rustc_hash::FxHashMap;

use crate::compile::ids::WORN;
use crate::compile::layout::{Cell, HERE, Layout};
use crate::explore::relaxed::{Atom, Network};

/// A cell with more values, not counting the player's having a thing, can be changed for ever.
const FEW_VALUES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// A thing lies just anywhere, or a clock ticks.
    Idle,
    /// A thing lies where more rules ask for it than elsewhere, or a counter has one of many values.
    Notable,
    Milestone,
}

/// By node.
pub fn weights(network: &Network, layout: &Layout) -> Vec<Weight> {
    let cell_of = |atom: &Atom| match *atom {
        Atom::Value(cell, values) if layout.thing_of(cell).is_none() || values.low > WORN => {
            Some(cell)
        }
        _ => None,
    };
    let demand = |node| network.consumers.get(node).len();
    let mut demands = FxHashMap::<Cell, Vec<usize>>::default();
    for (node, cell) in
        (0..).zip(&network.atoms).filter_map(|(node, atom)| Some((node, cell_of(atom)?)))
    {
        demands.entry(cell).or_default().push(demand(node));
    }
    demands.values_mut().for_each(|all| all.sort_unstable());
    let weight = |(node, atom): (u32, &Atom)| match cell_of(atom)
        .map(|cell| (cell, &demands[&cell]))
    {
        Some((cell, _)) if cell as usize >= layout.lasting || network.is_clock[cell as usize] => {
            Weight::Idle
        }
        Some((cell, all)) if cell == HERE || all.len() <= FEW_VALUES => Weight::Milestone,
        Some((cell, all))
            if layout.thing_of(cell).is_none() || demand(node) > all[all.len() / 2] =>
        {
            Weight::Notable
        }
        None if matches!(atom, Atom::Value(..)) => Weight::Milestone,
        _ => Weight::Idle,
    };
    (0..).zip(&network.atoms).map(weight).collect()
}
