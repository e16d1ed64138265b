//! The texts and places that steps have reached.

use super::*;
use crate::story::Node;

const MOST_QUOTED: usize = 1 << 16;

pub struct Coverage {
    /// The author's texts, by their index in [`Program::sites`](crate::compile::Program::sites).
    pub sites: Marks,
    pub places: Marks,
    /// The words that the extension printed, which it may have read from one of the story's texts.
    quoted: FxHashSet<String>,
}

impl Coverage {
    pub(super) fn new(context: Context<'_>) -> Coverage {
        let marks = |count| Marks { reached: vec![false; count], pending: Vec::new() };
        let places = marks(context.layout.ids.range(Class::Place).end as usize);
        let sites = marks(context.machine.program.sites.len());
        Coverage { sites, places, quoted: FxHashSet::default() }
    }

    pub fn has_quoted(&self, words: &str) -> bool {
        self.quoted.iter().any(|quoted| quoted.contains(words))
    }

    pub(super) fn see_reply(&mut self, rules: &Block) {
        Node::Block(rules).walk(&mut |node, _| {
            if let (Node::Text(text), ..MOST_QUOTED) = (node, self.quoted.len()) {
                self.quoted.insert(text.excerpt());
            }
        });
    }

    pub(super) fn has_pending(&self) -> bool {
        !(self.sites.pending.is_empty() && self.places.pending.is_empty())
    }

    /// Counts what the run has reached, unless `withholds` takes charge of its sites.
    pub(super) fn commit_unless(&mut self, withholds: impl FnOnce(&[u32]) -> bool) {
        if !withholds(&self.sites.pending) {
            for Marks { reached, pending } in [&mut self.sites, &mut self.places] {
                pending.iter().for_each(|&index| reached[index as usize] = true);
            }
        }
    }
}

pub struct Marks {
    reached: Vec<bool>,
    /// What the current run is the first to reach. It counts only once the run proves valid.
    pending: Vec<u32>,
}

impl Marks {
    pub fn lacks(&self, index: u32) -> bool {
        self.reached.get(index as usize) == Some(&false)
    }

    #[inline]
    pub(super) fn see(&mut self, index: u32) {
        if self.lacks(index) {
            self.pending.push(index);
        }
    }

    pub(super) fn discard(&mut self) {
        self.pending.clear();
    }
}
