//! Finds a line its way over the lattice. A route is every point of it, from rim to rim.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::geometry::{Point, SIDES, point};
use super::lattice::{BOX, CELL, Lattice, corner, rim};

const STEP: i32 = 2;
const BEND: i32 = 7;
const CROSSING: i32 = 14;
/// For running next to another line.
const CROWDING: i32 = 1;
/// For leaving by another side than the direction's own.
const WRONG_SIDE: i32 = 16;
/// A dearer line could not be followed by eye.
const DEAREST: i32 = 260;

pub type Route = Vec<Point>;

/// A box that a line ends at.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub cell: Point,
    /// The way in which the line should leave it.
    pub heading: Option<Point>,
    /// Whether no other way will do.
    pub insists: bool,
}

/// A point of a route, with the step that led to it.
type Arrival = (Point, Point);

/// From the middle of a side to that of the facing side, or between the corners of neighbours.
pub fn straight(lattice: &Lattice, from: Point, to: Point) -> Option<Route> {
    let step = (to - from).signum();
    if step.length() == 2 && (to - from).span() > 1 {
        return None;
    }
    let (first, last) = (rim(from, step), rim(to, -step));
    let is_clear = |at: &Point| {
        lattice.lets_pass(*at, step) && (*at == first || *at == last || !lattice.is_by_box(*at, 0))
    };
    let points = (0..=(last - first).span()).map(|count| first + step * count);
    points.map(|at| Some(at).filter(is_clear)).collect()
}

/// The loops that there is room for, the best first.
pub fn loops(lattice: &Lattice, at: Terminal) -> Vec<Route> {
    let mut found = Vec::new();
    for side in SIDES {
        let along = side.turned();
        let offsets: &[i32] = if side.x == 0 { &[-1, 2, -4] } else { &[-1] };
        for &offset in offsets {
            let first = rim(at.cell, side) + along * offset;
            let shape = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 1), (1, 0)];
            let points = shape.map(|(across, out)| first + along * across + side * out);
            if !points.iter().any(|&it| lattice.is_taken(it)) {
                found.push((side_cost(at, side), points[..7].to_vec()));
            }
        }
    }
    found.sort_by_key(|(cost, _)| *cost);
    found.into_iter().map(|(_, route)| route).collect()
}

fn side_cost(terminal: Terminal, side: Point) -> i32 {
    terminal.heading.map_or(0, |heading| WRONG_SIDE * (1 - heading.dot(side).signum()))
}

/// The free points just outside a box, each with the step out to it and its cost.
fn ports(lattice: &Lattice, terminal: Terminal) -> Vec<(Arrival, i32)> {
    let mut ports = Vec::new();
    for side in
        SIDES.into_iter().filter(|&side| !terminal.insists || terminal.heading == Some(side))
    {
        let offsets: &[i32] = if side.x == 0 { &[0, -2, 2, -4, 4] } else { &[0, -1, 1] };
        for &offset in offsets {
            let on_rim = rim(terminal.cell, side) + side.turned() * offset;
            if !lattice.is_taken(on_rim) && !lattice.is_taken(on_rim + side) {
                ports.push(((on_rim + side, side), side_cost(terminal, side) + offset.abs()));
            }
        }
    }
    ports
}

/// The cheapest route along the axes, by A*. It keeps a step away from every box that it passes.
/// One that is nearly direct may be up to `columns` long, whatever that costs.
pub fn around(lattice: &Lattice, from: Terminal, to: Terminal, columns: i32) -> Option<Route> {
    let dearest = DEAREST.max(STEP * CELL.x * (columns.min((to.cell - from.cell).x.abs()) + 2));
    let first = corner(to.cell) - point(1, 1);
    let last = corner(to.cell) + BOX + point(1, 1);
    let estimate = |at: Point| {
        STEP * (at - point(at.x.clamp(first.x, last.x), at.y.clamp(first.y, last.y))).length()
    };
    let inwards = ports(lattice, to).into_iter().map(|((at, side), cost)| ((at, -side), cost));
    let goals = HashMap::<Arrival, i32>::from_iter(inwards);
    let mut before = HashMap::<Arrival, Option<Arrival>>::new();
    let mut queue = BinaryHeap::new();
    for (port, cost) in ports(lattice, from) {
        queue.push(Reverse((cost + estimate(port.0), cost, port, None)));
    }
    while let Some(Reverse((least, cost, arrival @ (at, heading), previous))) = queue.pop() {
        if least > dearest || goals.is_empty() {
            break;
        }
        if before.contains_key(&arrival) {
            continue;
        }
        before.insert(arrival, previous);
        if goals.contains_key(&arrival) {
            return Some(retrace(&before, arrival));
        }
        let may_bend = !lattice.is_taken(at);
        for step in SIDES.into_iter().filter(|&it| it == heading || may_bend && it != -heading) {
            let next = at + step;
            let goal = goals.get(&(next, step));
            let is_open = !lattice.is_by_box(next, 1) && lattice.lets_pass(next, step);
            if (goal.is_some() || is_open) && !before.contains_key(&(next, step)) {
                let beside = [next + step.turned(), next - step.turned()];
                let cost = cost
                    + STEP
                    + goal.unwrap_or(&0)
                    + BEND * i32::from(step != heading)
                    + CROSSING * i32::from(lattice.is_taken(next))
                    + CROWDING * i32::from(beside.iter().any(|&it| lattice.is_taken(it)));
                queue.push(Reverse((cost + estimate(next), cost, (next, step), Some(arrival))));
            }
        }
    }
    None
}

fn retrace(before: &HashMap<Arrival, Option<Arrival>>, goal: Arrival) -> Route {
    let arrivals = Vec::from_iter(std::iter::successors(Some(goal), |it| *before.get(it)?));
    let start = arrivals.last().map(|(at, step)| *at - *step);
    let between = arrivals.iter().rev().map(|(at, _)| *at);
    start.into_iter().chain(between).chain([goal.0 + goal.1]).collect()
}
