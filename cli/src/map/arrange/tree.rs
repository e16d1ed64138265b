//! Each row holds the pages that are one more link from the start, under those that lead to them.

use std::collections::{HashMap, VecDeque};
use std::iter::successors;

use indexmap::IndexMap;
use koine_core::map::Map;

use super::Region;
use crate::map::geometry::{Point, point};
use crate::map::passage::Passage;

/// An index page would stretch its row out of sight, so its further pages begin trees of their own.
const MOST_CHILDREN: usize = 5;

pub fn regions(map: &Map, passages: &[Passage<'_>]) -> Vec<Region> {
    let count = map.spots.len();
    let mut onward = vec![Vec::new(); count];
    for way in passages.iter().flat_map(|passage| &passage.ways).filter_map(|ways| ways.first()) {
        onward[way.from].push(way.to);
    }
    let mut is_placed = vec![false; count];
    let mut children = vec![Vec::new(); count];
    let mut regions = Vec::new();
    for root in [map.start].into_iter().chain(0..count).filter(|&spot| spot < count) {
        if std::mem::replace(&mut is_placed[root], true) {
            continue;
        }
        let mut pending = VecDeque::from([root]);
        while let Some(parent) = pending.pop_front() {
            let unplaced = onward[parent].iter().copied().filter(|&child| !is_placed[child]);
            children[parent] = unplaced.take(MOST_CHILDREN).collect();
            children[parent].iter().for_each(|&child| is_placed[child] = true);
            pending.extend(&children[parent]);
        }
        regions.push(lay_out(root, &children));
    }
    regions
}

/// Depth first. Each branch goes as far left as it can, and each page over the middle of its children.
fn lay_out(root: usize, children: &[Vec<usize>]) -> Region {
    let mut next_free = HashMap::<i32, i32>::new();
    let mut cells = IndexMap::<usize, Point>::new();
    // The page, its row, and once its children are under way the least column that it may have.
    let mut pending = vec![(root, 0, None)];
    while let Some((page, row, least)) = pending.pop() {
        if let Some(least) = least {
            let column = |child: Option<&usize>| child.map_or(least, |child| cells[child].x);
            let middle = (column(children[page].first()) + column(children[page].last())) / 2;
            next_free.insert(row, middle + 1);
            cells.insert(page, point(middle, row));
            continue;
        }
        // The page and its line of first children need one free column.
        let line = successors(Some(page), |&it| children[it].first().copied()).zip(row..);
        let least = line.clone().filter_map(|(_, row)| next_free.get(&row).copied()).max();
        for (page, row) in line {
            pending.push((page, row, least.or(Some(0))));
            pending.extend(children[page].iter().skip(1).rev().map(|&it| (it, row + 1, None)));
        }
    }
    cells.into_iter().collect()
}
