//! Noting what a player's game comes to, for a search that goes on from there.

use rustc_hash::FxHashSet;

use super::{Fuel, Observer};
use crate::compile::ids::Id;
use crate::story::{Block, Node};

/// What the runs of a game have reached.
#[derive(Default)]
pub(crate) struct Trace {
    /// The author's texts, by their index in [`Program::sites`](crate::compile::Program::sites).
    pub sites: FxHashSet<u32>,
    pub places: FxHashSet<Id>,
    /// The words that the extension printed, which it may have read from one of the story's texts.
    pub quoted: FxHashSet<String>,
    /// The fuel that they took.
    pub steps: u64,
    /// The sites of this run, which may yet be cleared away.
    pending: FxHashSet<u32>,
}

impl Trace {
    /// The run has come to wait for input in this place.
    pub(super) fn commit(&mut self, place: Id, fuel: Fuel) {
        self.steps += fuel.spent();
        self.sites.extend(self.pending.drain());
        self.places.insert(place);
    }
}

impl Observer for Trace {
    type Cancel = std::convert::Infallible;
    const WATCHES: bool = true;

    fn text(&mut self, site: u32) {
        self.pending.insert(site);
    }

    fn clears(&mut self) {
        self.pending.clear();
    }

    fn visits(&mut self, place: Id) {
        self.places.insert(place);
    }

    fn replies(&mut self, rules: &Block) {
        Node::Block(rules).walk(&mut |node, _| {
            if let Node::Text(text) = node {
                self.quoted.insert(text.excerpt());
            }
        });
    }
}
