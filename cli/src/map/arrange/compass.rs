//! Joins spots into regions, one passage at a time, the surest first (as in Kruskal's algorithm).
//! The smaller region moves, as a whole, to where the passages between the two are least strained.

use std::collections::{HashMap, HashSet};

use koine_core::map::Map;

use super::Region;
use super::improve::improve;
use super::strain::Tie;
use crate::map::geometry::{Point, point, rectangle};
use crate::map::passage::Passage;

/// How many cells from its neighbour a spot may be put.
const REACH: i32 = 5;

struct Joiner {
    ties: Vec<Tie>,
    /// By spot: its ties.
    tied: Vec<Vec<usize>>,
    /// By spot: its region, and its cell there.
    places: Vec<(usize, Point)>,
    /// By region: the spot in each cell.
    regions: Vec<HashMap<Point, usize>>,
}

pub fn regions(map: &Map, passages: &[Passage<'_>]) -> Vec<Region> {
    let spots = 0..map.spots.len();
    let mut ties = Vec::from_iter(passages.iter().filter(|it| !it.is_loop()).map(Tie::of));
    ties.sort_by_key(|tie| tie.doubt);
    let mut tied = vec![Vec::new(); spots.len()];
    for (index, tie) in ties.iter().enumerate() {
        tie.ends.iter().for_each(|&end| tied[end].push(index));
    }
    let places = spots.clone().map(|spot| (spot, Point::default())).collect();
    let regions = spots.map(|spot| [(Point::default(), spot)].into()).collect();
    let mut joiner = Joiner { ties, tied, places, regions };

    let (mut joints, mut refused) = (HashSet::new(), HashSet::new());
    for tie in 0..joiner.ties.len() {
        let [a, b] = joiner.ties[tie].ends.map(|end| joiner.places[end].0);
        if a == b || refused.contains(&(a.min(b), a.max(b))) {
            continue;
        }
        match joiner.join(tie) {
            true => joints.insert(tie),
            false => refused.insert((a.min(b), a.max(b))),
        };
    }
    let regions = joiner.regions.iter().filter(|region| !region.is_empty());
    let finish = |cells: &HashMap<Point, usize>| {
        let mut region = Region::from_iter(cells.iter().map(|(&cell, &spot)| (spot, cell)));
        region.sort_unstable();
        let own = region.iter().flat_map(|(spot, _)| {
            let begins = |tie: &&usize| joiner.ties[**tie].ends[0] == *spot;
            joiner.tied[*spot].iter().filter(begins)
        });
        let own = Vec::from_iter(own.map(|tie| (&joiner.ties[*tie], joints.contains(tie))));
        improve(&mut region, &own);
        region
    };
    regions.map(finish).collect()
}

impl Joiner {
    /// Fails if there is no room within reach.
    fn join(&mut self, tie: usize) -> bool {
        let mut ends = self.ties[tie].ends.map(|end| self.places[end]);
        ends.sort_by_key(|(region, _)| self.regions[*region].len());
        let [(small, from), (large, anchor)] = ends;

        // Each tie between the two regions, with its step now and how a shift adds to that.
        let mut between = Vec::new();
        for &spot in self.regions[small].values() {
            for tie in self.tied[spot].iter().map(|&tie| &self.ties[tie]) {
                let [a, b] = tie.ends.map(|end| self.places[end]);
                if a.0 == large || b.0 == large {
                    between.push((tie, b.1 - a.1, if a.0 == large { 1 } else { -1 }));
                }
            }
        }
        let near = rectangle(point(-REACH, -REACH), point(REACH, REACH));
        let mut shifts = Vec::from_iter(near.map(|step| anchor + step - from));
        shifts.sort_by_cached_key(|&shift| {
            between.iter().map(|(tie, step, sign)| tie.strain(*step + shift * *sign)).sum::<i32>()
        });
        let fits = |shift: &Point| {
            self.regions[small]
                .keys()
                .all(|&cell| !self.regions[large].contains_key(&(cell + *shift)))
        };
        let Some(shift) = shifts.into_iter().find(fits) else { return false };
        for (cell, spot) in std::mem::take(&mut self.regions[small]) {
            self.places[spot] = (large, cell + shift);
            self.regions[large].insert(cell + shift, spot);
        }
        true
    }
}
