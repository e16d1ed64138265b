//! Decides where everything goes, in cells and lattice points.
//!
//! Passages become lines one by one, the plainest first. One that has no short clear route, or no
//! room for its labels, is written inside the boxes that it leaves, so that no map is a tangle.

use koine_core::map::{Map, Means, Way};
use koine_core::story::Bearing;

use super::arrange::arrange;
use super::geometry::{DOWN, Point, SIDES, UP};
use super::label::{self, Label, Shape};
use super::lattice::Lattice;
use super::lettering::{Caption, note, signs};
use super::passage::{Passage, passages};
use super::route::{self, Route, Terminal};

/// In cells. A book has many more links than a game has exits, and only the near ones are lines.
const LONGEST_LINK: i32 = 4;
const WIDEST_BRANCH: i32 = 40;
const MOST_LINK_CROSSINGS: usize = 1;

pub struct Plan<'a> {
    /// By spot.
    pub cells: Vec<Point>,
    /// By spot: the ways that have no line.
    pub notes: Vec<Vec<Caption>>,
    pub lines: Vec<Line<'a>>,
    pub lattice: Lattice,
}

pub struct Line<'a> {
    pub passage: Passage<'a>,
    pub route: Route,
    pub labels: Vec<Label>,
    /// Where it passes over an earlier line.
    pub crossings: Vec<Point>,
}

impl<'a> Plan<'a> {
    pub fn of(map: &'a Map) -> Plan<'a> {
        let (mut drawn, mut written) = passages(map);
        let cells = arrange(map, &drawn);
        let (lattice, notes) = (Lattice::new(&cells), vec![Vec::new(); cells.len()]);
        let mut plan = Plan { cells, notes, lines: Vec::new(), lattice };
        drawn.sort_by_key(|passage| {
            let step = plan.step(passage);
            // Loops come after the lines between neighbours, as they can go on any side.
            (
                !plan.is_plain(passage),
                if passage.is_loop() { 3 } else { 2 * step.span() },
                step.length(),
            )
        });
        for passage in drawn {
            match plan.fit(&passage) {
                Some((route, labels)) => {
                    let crossings = plan.lattice.crossings(&route).collect();
                    plan.lattice.add_line(&route);
                    labels.iter().for_each(|it| plan.lattice.add_label(it.first, it.last));
                    plan.lines.push(Line { passage, route, labels, crossings });
                }
                None => written.push(passage),
            }
        }
        for passage in written {
            for (end, ways) in passage.ends.into_iter().zip(&passage.ways) {
                plan.notes[end].extend(note(map, ways));
            }
        }
        plan
    }

    fn step(&self, passage: &Passage<'_>) -> Point {
        self.cells[passage.ends[1]] - self.cells[passage.ends[0]]
    }

    /// Whether it is just one exit each way, and a straight line would point as the compass does.
    fn is_plain(&self, passage: &Passage<'_>) -> bool {
        let points = |ways: &[&Way], step: Point| match ways {
            [way] => way.means.bearing().and_then(Point::of_compass) == Some(step),
            _ => false,
        };
        let step = self.step(passage).signum();
        points(&passage.ways[0], step) && points(&passage.ways[1], -step)
    }

    fn fit(&self, passage: &Passage<'_>) -> Option<(Route, Vec<Label>)> {
        let step = self.step(passage);
        let [from, to] = [0, 1].map(|end| Terminal {
            cell: self.cells[passage.ends[end]],
            heading: heading(passage, end, if end == 0 { step } else { -step }),
            insists: false,
        });
        let label = |route| self.label(passage, route);
        if passage.is_loop() {
            return route::loops(&self.lattice, from).into_iter().find_map(label);
        }
        // A page's own children are in the next row, but may be far to the side.
        let reach = match step.y {
            1 => WIDEST_BRANCH,
            -1 => LONGEST_LINK,
            0 => 1,
            _ => 0,
        };
        if passage.is_of_links() && (reach == 0 || step.x.abs() > reach) {
            return None;
        }
        let straight = || route::straight(&self.lattice, from.cell, to.cell);
        if self.is_plain(passage)
            && let Some(route) = straight()
        {
            return Some((route, Vec::new()));
        }
        let is_tidy = |route: &Route| {
            !passage.is_of_links() || self.lattice.crossings(route).count() <= MOST_LINK_CROSSINGS
        };
        let columns = if passage.is_of_links() { reach } else { 0 };
        let around = |from, to| route::around(&self.lattice, from, to, columns).filter(is_tidy);
        if let Some(direct) = straight().filter(|_| step.span() == 1).and_then(label) {
            return Some(direct);
        }
        // If the best route has no room for the labels, one by another side may have.
        label(around(from, to)?).or_else(|| {
            SIDES.into_iter().find_map(|side| {
                let by_side =
                    |terminal| Terminal { heading: Some(side), insists: true, ..terminal };
                let one = || around(by_side(from), to).and_then(label);
                one().or_else(|| around(by_side(from), by_side(to)).and_then(label))
            })
        })
    }

    fn label(&self, passage: &Passage<'_>, mut route: Route) -> Option<(Route, Vec<Label>)> {
        let shape = match (passage.is_loop(), passage.is_one_way()) {
            (true, _) => Shape::Loop,
            (_, true) => Shape::OneWay,
            _ => Shape::TwoWay,
        };
        let mut labels = Vec::new();
        for signs in passage.ways.iter().map(|ways| signs(ways)) {
            if !signs.is_empty() {
                labels.push(label::place(&self.lattice, &route, shape, &signs, labels.first())?);
            }
            route.reverse();
        }
        Some((route, labels))
    }
}

/// The way in which a line should leave this end, from which the other is a step away.
fn heading(passage: &Passage<'_>, end: usize, step: Point) -> Option<Point> {
    if passage.is_of_links() {
        return Some(DOWN * step.y.signum()).filter(|_| step.y != 0);
    }
    let towards = |means: &Means| match means.bearing()? {
        Bearing::Up => Some(UP),
        Bearing::Down => Some(DOWN),
        bearing => Point::of_compass(bearing),
    };
    let headings = passage.ways[end].iter().filter_map(|way| towards(&way.means));
    headings.min_by_key(|heading| -heading.dot(step))
}
