//! The ways between each two spots, taken together. A passage is drawn as one line.

use std::collections::HashSet;

use indexmap::IndexMap;
use koine_core::map::{Map, Means, Way};

/// A spot that rules lead to from more places than this, such as the land of the dead, would
/// gather lines from all over the map.
const MOST_ARRIVALS: usize = 3;

pub struct Passage<'a> {
    /// Both are the same spot if it is a loop.
    pub ends: [usize; 2],
    /// By end: the ways that leave from there. The first is never empty, and in a loop has them all.
    pub ways: [Vec<&'a Way>; 2],
}

impl Passage<'_> {
    pub fn is_loop(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub fn is_one_way(&self) -> bool {
        self.ways[1].is_empty()
    }

    pub fn is_of_links(&self) -> bool {
        self.ways.iter().flatten().all(|way| matches!(way.means, Means::Link(_)))
    }

    /// Whether it is a one-way passage that only rules make.
    fn is_transport(&self) -> bool {
        let by_rule = |way: &&Way| matches!(way.means, Means::Command(_) | Means::Event);
        self.is_one_way() && self.ways[0].iter().all(by_rule)
    }
}

/// The passages that should be lines, and those that are better written in their boxes.
pub fn passages(map: &Map) -> (Vec<Passage<'_>>, Vec<Passage<'_>>) {
    let mut pairs = IndexMap::new();
    for way in &map.ways {
        let new = || Passage { ends: [way.from, way.to], ways: Default::default() };
        let passage = pairs.entry((way.from.min(way.to), way.from.max(way.to))).or_insert_with(new);
        passage.ways[usize::from(passage.ends[0] != way.from)].push(way);
    }
    let mut arrivals = vec![0; map.spots.len()];
    pairs.values().filter(|it| it.is_transport()).for_each(|it| arrivals[it.ends[1]] += 1);
    let hubs =
        HashSet::<usize>::from_iter((0..arrivals.len()).filter(|&it| arrivals[it] > MOST_ARRIVALS));
    pairs.into_values().partition(|passage| {
        let [from, to] = passage.ends;
        let is_remote = passage.is_transport() && hubs.contains(&to);
        !(is_remote || map.spots[from].is_anywhere || passage.is_loop() && passage.is_of_links())
    })
}
