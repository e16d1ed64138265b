//! Untangles a region by hill climbing. A move shifts one spot, or a whole branch of the tree of
//! passages by which the region was joined, or all that lies beyond a row or column.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};

use super::Region;
use super::strain::Tie;
use crate::map::geometry::{Point, SIDES, point, rectangle};

/// The work grows with the cube of a region's size, so a larger one stays as it was joined.
const MOST_SPOTS: usize = 120;
/// For each tie of the region, how many pairs of lines may be compared.
const EFFORT: usize = 100_000;
const ROUNDS: usize = 8;
const REACH: i32 = 4;
/// In the units of [`Tie::strain`].
const CROSSING: i32 = 4;
const BOX_IN_THE_WAY: i32 = 9;

struct Climb<'a> {
    cells: Vec<Point>,
    /// With their ends as indexes into `cells`.
    ties: Vec<(&'a Tie, [usize; 2])>,
    effort_left: Cell<usize>,
}

/// The region is in order of spots. With each tie comes whether the region was joined by it.
pub fn improve(region: &mut Region, ties: &[(&Tie, bool)]) {
    if region.len() > MOST_SPOTS {
        return;
    }
    let index = |spot| region.binary_search_by_key(&spot, |(spot, _)| *spot).ok();
    let ends = |tie: &Tie| Some([index(tie.ends[0])?, index(tie.ends[1])?]);
    let joints = Vec::from_iter(ties.iter().filter(|it| it.1).filter_map(|it| ends(it.0)));
    let mut climb = Climb {
        cells: region.iter().map(|(_, cell)| *cell).collect(),
        ties: ties.iter().filter_map(|(tie, _)| Some((*tie, ends(tie)?))).collect(),
        effort_left: Cell::new(EFFORT * ties.len()),
    };
    let count = region.len();
    let singles = (0..count).map(|spot| Vec::from_iter((0..count).map(|other| other == spot)));
    let groups =
        Vec::from_iter(joints.iter().map(|cut| branch(&joints, cut, count)).chain(singles));
    let near = Vec::from_iter(rectangle(point(-REACH, -REACH), point(REACH, REACH)));
    for _ in 0..ROUNDS {
        let mut has_moved = false;
        for group in &groups {
            has_moved |= climb.shift(group, &near);
        }
        for side in &SIDES[..2] {
            for line in BTreeSet::from_iter(climb.cells.iter().map(|cell| cell.dot(*side))) {
                let beyond = Vec::from_iter(climb.cells.iter().map(|cell| cell.dot(*side) > line));
                has_moved |= climb.shift(&beyond, &SIDES);
            }
        }
        if !has_moved {
            break;
        }
    }
    region.iter_mut().zip(climb.cells).for_each(|((_, cell), better)| *cell = better);
}

/// By spot: whether it is on the first side of the cut.
fn branch(joints: &[[usize; 2]], cut: &[usize; 2], count: usize) -> Vec<bool> {
    let (mut is_reached, mut pending) = (vec![false; count], vec![cut[0]]);
    while let Some(spot) = pending.pop() {
        is_reached[spot] = true;
        let own = joints.iter().filter(|joint| *joint != cut && joint.contains(&spot));
        pending.extend(own.flatten().filter(|&&next| !is_reached[next]));
    }
    is_reached
}

impl Climb<'_> {
    /// Makes the best of these shifts, if that is better than none.
    fn shift(&mut self, group: &[bool], shifts: &[Point]) -> bool {
        if self.effort_left.get() == 0 {
            return false;
        }
        let members = |is_in: bool| (0..group.len()).filter(move |&spot| group[spot] == is_in);
        let taken = HashSet::<Point>::from_iter(members(false).map(|spot| self.cells[spot]));
        let mut best = (self.cost(&self.cells, group, i32::MAX), None);
        for &shift in shifts {
            if best.0 > 0 && members(true).all(|spot| !taken.contains(&(self.cells[spot] + shift)))
            {
                let mut cells = self.cells.clone();
                members(true).for_each(|spot| cells[spot] = cells[spot] + shift);
                let cost = self.cost(&cells, group, best.0);
                if cost < best.0 {
                    best = (cost, Some(cells));
                }
            }
        }
        best.1.map(|cells| self.cells = cells).is_some()
    }

    /// The part of the cost that moving the group can change. Counting stops at the bound.
    fn cost(&self, cells: &[Point], group: &[bool], bound: i32) -> i32 {
        // `None` for a tie that joins the group to the rest.
        let side = |[a, b]: [usize; 2]| (group[a] == group[b]).then_some(group[a]);
        let cut = self.ties.iter().filter(|(_, ends)| side(*ends).is_none());
        let mut cost = cut.map(|(tie, [a, b])| tie.strain(cells[*b] - cells[*a])).sum();
        for (index, &(_, ends)) in self.ties.iter().enumerate() {
            let line = ends.map(|end| cells[end]);
            if cost >= bound {
                break;
            }
            if (line[1] - line[0]).span() > 1 {
                let others = (0..cells.len()).filter(|&spot| side(ends) != Some(group[spot]));
                cost +=
                    BOX_IN_THE_WAY * others.filter(|&it| passes(line, cells[it])).count() as i32;
            }
            self.effort_left.update(|left| left.saturating_sub(index));
            for &(_, other) in &self.ties[..index] {
                if (side(ends).is_none() || side(ends) != side(other))
                    && cross(line, other.map(|end| cells[end]))
                {
                    cost += CROSSING;
                }
            }
        }
        cost
    }
}

/// Twice the signed area of the triangle.
fn area([a, b]: [Point; 2], third: Point) -> i32 {
    (b - a).turned().dot(third - a)
}

fn cross(one: [Point; 2], other: [Point; 2]) -> bool {
    let parts = |line, [a, b]: [Point; 2]| area(line, a).signum() * area(line, b).signum() < 0;
    parts(one, other) && parts(other, one)
}

/// Whether the line runs through the middle of the box in this cell, or near it.
fn passes(line @ [a, b]: [Point; 2], cell: Point) -> bool {
    (a - cell).dot(b - cell) < 0 && 2 * area(line, cell).abs() < (b - a).span()
}
