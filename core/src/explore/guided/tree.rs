//! The inputs that a search has played, as a tree.

use crate::explore::step::Input;

/// The inputs from the origin to some position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// Into the tree, plus 1. The origin has 0.
    index: u32,
    pub length: u32,
}

#[derive(Default)]
pub struct Tree {
    /// Each input's number, after the index of the link before it.
    links: Vec<(u32, u32)>,
    inputs: indexmap::IndexSet<Input, rustc_hash::FxBuildHasher>,
}

impl Tree {
    pub fn add(&mut self, before: Link, input: Input) -> Link {
        self.links.push((before.index, self.inputs.insert_full(input).0 as u32));
        Link { index: self.links.len() as u32, length: before.length + 1 }
    }

    /// The inputs that lead on from an earlier link to a later one.
    pub fn between(&self, earlier: Link, later: Link) -> Vec<Input> {
        let mut index = later.index;
        let back = |_| {
            let input;
            (index, input) = self.links[index as usize - 1];
            self.inputs[input as usize]
        };
        let mut inputs = Vec::from_iter((earlier.length..later.length).map(back));
        inputs.reverse();
        inputs
    }

    pub fn weight(&self) -> usize {
        size_of_val(&self.links[..])
    }
}
