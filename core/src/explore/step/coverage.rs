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
        let marks = |count| Marks {
            reached: vec![false; count],
            shared: (0..count as u32).collect(),
            pending: Vec::new(),
        };
        let places = marks(context.layout.ids.range(Class::Place).end as usize);
        let mut sites = marks(context.machine.program.sites.len());
        // Whoever can read one thing's description can read that of its twin in the same way.
        let (things, holders) = (&context.abstraction.things, context.layout.column(HOLDERS));
        let mut firsts = FxHashMap::default();
        for (thing, facts) in things.iter() {
            for &(hook, site) in &facts.descriptions {
                let twins = (facts.kind, holders.get(&things.home, thing), hook);
                let first = *firsts.entry(twins).or_insert(sites.shared[site as usize]);
                if sites.shared[site as usize] == site {
                    sites.shared[site as usize] = first;
                }
            }
        }
        Coverage { sites, places, quoted: FxHashSet::default() }
    }

    /// Whether the text with this site and these words was neither printed nor quoted.
    pub fn lacks_text(&self, site: u32, words: &str) -> bool {
        self.sites.lacks(site) && !self.quoted.iter().any(|quoted| quoted.contains(words))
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
            for Marks { reached, shared, pending } in [&mut self.sites, &mut self.places] {
                pending.iter().for_each(|&index| reached[shared[index as usize] as usize] = true);
            }
        }
    }
}

pub struct Marks {
    reached: Vec<bool>,
    /// For each, the one whose mark it goes by.
    shared: Vec<u32>,
    /// What the current run is the first to reach. It counts only once the run proves valid.
    pending: Vec<u32>,
}

impl Marks {
    pub fn lacks(&self, index: u32) -> bool {
        self.shared.get(index as usize).is_some_and(|&index| !self.reached[index as usize])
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
