//! Gives each place a cell of a grid: by the compass if the story has one, else as a tree.

use std::collections::{HashMap, HashSet, VecDeque};

use koine_core::story::Bearing;

use super::graph::Graph;

/// Column and row.
pub type Cell = (i32, i32);

/// How far a place may be pushed from where its exit points, and a wing from its stairs.
const REACH: i32 = 4;
/// An index page would stretch its row out of sight, so its further pages are placed later.
const MOST_CHILDREN: usize = 5;
const SHELF_COLUMNS: i32 = 8;

/// The step on the grid for a point of the compass.
pub fn step(bearing: Bearing) -> Option<Cell> {
    Some(match bearing {
        Bearing::North => (0, -1),
        Bearing::NorthEast => (1, -1),
        Bearing::East => (1, 0),
        Bearing::SouthEast => (1, 1),
        Bearing::South => (0, 1),
        Bearing::SouthWest => (-1, 1),
        Bearing::West => (-1, 0),
        Bearing::NorthWest => (-1, -1),
        Bearing::Up | Bearing::Down | Bearing::In | Bearing::Out => return None,
    })
}

pub struct Arrangement {
    /// By spot. No column or row is below 0.
    pub cells: Vec<Cell>,
    pub by_compass: bool,
    pub taken: HashSet<Cell>,
}

impl Arrangement {
    pub fn of(graph: &Graph) -> Arrangement {
        let by_compass = graph.ways.values().any(|way| way.bearing.is_some());
        let mut cells = if by_compass { Compass::arrange(graph) } else { as_tree(graph) };
        let (left, top) =
            cells.iter().fold((i32::MAX, i32::MAX), |(x, y), cell| (x.min(cell.0), y.min(cell.1)));
        cells.iter_mut().for_each(|cell| *cell = (cell.0 - left, cell.1 - top));
        Arrangement { taken: cells.iter().copied().collect(), cells, by_compass }
    }
}

/// The cells whose boxes a straight line between two others would touch.
pub fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    const HALF_BOX: f64 = 0.4;
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let samples = 8 * dx.abs().max(dy.abs());
    (1..samples).filter_map(move |sample| {
        let along = |start: i32, delta: i32| {
            f64::from(start) + f64::from(delta * sample) / f64::from(samples)
        };
        let (x, y) = (along(from.0, dx), along(from.1, dy));
        let cell = (x.round() as i32, y.round() as i32);
        ((x - x.round()).abs() < HALF_BOX
            && (y - y.round()).abs() < HALF_BOX
            && cell != from
            && cell != to)
            .then_some(cell)
    })
}

/// The start first, then the rest in the source's order.
fn roots(graph: &Graph) -> impl Iterator<Item = usize> {
    [graph.start].into_iter().chain(0..graph.spots.len()).filter(|&spot| spot < graph.spots.len())
}

/// Each row holds the pages that are one more link from the start, under those that lead to them.
fn as_tree(graph: &Graph) -> Vec<Cell> {
    let mut onward = vec![Vec::new(); graph.spots.len()];
    graph.ways.keys().for_each(|&(from, to)| onward[from].push(to));
    let mut cells = vec![None; graph.spots.len()];
    let mut next_free = HashMap::<i32, i32>::new();
    let mut claim = |wanted: i32, row: i32| {
        let free = next_free.entry(row).or_insert(wanted);
        let column = wanted.max(*free);
        *free = column + 1;
        Some((column, row))
    };
    // Further trees stand side by side on shelves.
    let (mut shelf, mut rightmost, mut lowest) = (0, 0, 0);
    for root in roots(graph) {
        if cells[root].is_some() {
            continue;
        }
        if rightmost >= SHELF_COLUMNS {
            (shelf, rightmost) = (lowest + 1, 0);
        }
        cells[root] = claim(rightmost, shelf);
        let mut queue = VecDeque::from([root]);
        while let Some(parent) = queue.pop_front() {
            let (column, row) = cells[parent].unwrap_or_default();
            (rightmost, lowest) = (rightmost.max(column + 1), lowest.max(row));
            let unplaced = onward[parent].iter().copied().filter(|&child| cells[child].is_none());
            let children: Vec<_> = unplaced.take(MOST_CHILDREN).collect();
            for &child in &children {
                cells[child] = claim(column - children.len() as i32 / 2, row + 1);
            }
            queue.extend(children);
        }
    }
    cells.into_iter().flatten().collect()
}

/// Lays out each wing that compass exits hold together, then joins the wings at their other ways.
struct Compass {
    /// By spot: the neighbour, and the bearing towards it or, if `true`, back from it.
    neighbours: Vec<Vec<(usize, Option<Bearing>, bool)>>,
    cells: Vec<Option<Cell>>,
    /// Boxes, and the cells that lines between them need.
    taken: HashSet<Cell>,
    /// The middles of the lines that join wings, doubled, so that two do not cross.
    middles: HashSet<Cell>,
    bottom: i32,
}

impl Compass {
    fn arrange(graph: &Graph) -> Vec<Cell> {
        let mut neighbours = vec![Vec::new(); graph.spots.len()];
        for (&(from, to), way) in &graph.ways {
            neighbours[from].push((to, way.bearing, false));
            neighbours[to].push((from, way.bearing, true));
        }
        let cells = vec![None; graph.spots.len()];
        let mut compass = Compass {
            neighbours,
            cells,
            taken: HashSet::new(),
            middles: HashSet::new(),
            bottom: -1,
        };
        for root in roots(graph) {
            let mut queue = VecDeque::from(compass.settle(root, None));
            while let Some(spot) = queue.pop_front() {
                for (next, bearing, backwards) in compass.neighbours[spot].clone() {
                    let rise = match bearing {
                        Some(Bearing::Up) => 1,
                        Some(Bearing::Down) => -1,
                        _ => 0,
                    };
                    let anchor = compass.cells[spot]
                        .map(|cell| (cell, if backwards { -rise } else { rise }));
                    queue.extend(compass.settle(next, anchor));
                }
            }
        }
        compass.cells.into_iter().flatten().collect()
    }

    /// The spots that compass exits join to this one, with their cells from it.
    fn wing(&self, root: usize) -> Vec<(usize, Cell)> {
        let mut wing = vec![(root, (0, 0))];
        let (mut placed, mut taken) = (HashSet::from([root]), HashSet::from([(0, 0)]));
        let mut index = 0;
        while let Some(&(spot, (x, y))) = wing.get(index) {
            index += 1;
            for &(next, bearing, backwards) in &self.neighbours[spot] {
                let Some((dx, dy)) = bearing.and_then(step) else { continue };
                let sign = if backwards { -1 } else { 1 };
                let cell = (x + dx * sign, y + dy * sign);
                if self.cells[next].is_none() && !placed.contains(&next) && taken.insert(cell) {
                    placed.insert(next);
                    wing.push((next, cell));
                }
            }
        }
        wing
    }

    /// Places a wing near the anchor, above it if the way rises, or else below everything.
    fn settle(&mut self, root: usize, anchor: Option<(Cell, i32)>) -> Vec<usize> {
        if self.cells[root].is_some() {
            return Vec::new();
        }
        let wing = self.wing(root);
        let top = wing.iter().map(|(_, cell)| cell.1).min().unwrap_or(0);
        let fits = |(x, y): Cell| {
            wing.iter().all(|(_, cell)| !self.taken.contains(&(x + cell.0, y + cell.1)))
        };
        let near = anchor.and_then(|(from, rise)| {
            let middle = |to: Cell| (from.0 + to.0, from.1 + to.1);
            let mut offsets: Vec<Cell> =
                (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (-x, y))).collect();
            // Diagonals first, since a straight line reads as a point of the compass.
            let cost = |&(x, y): &Cell| {
                4 * x.abs().max(y.abs())
                    + 6 * i32::from(rise != 0 && y * rise >= 0)
                    + i32::from(x == 0 || y == 0)
            };
            offsets.sort_by_key(cost);
            let clear = |to: Cell| {
                let own =
                    |cell: Cell| wing.iter().any(|(_, own)| (to.0 + own.0, to.1 + own.1) == cell);
                !self.middles.contains(&middle(to))
                    && between(from, to).all(|cell| !self.taken.contains(&cell) && !own(cell))
            };
            let mut candidates =
                offsets.into_iter().map(|(x, y)| (from.0 + x, from.1 + y)).filter(|&to| fits(to));
            candidates
                .clone()
                .find(|&to| clear(to))
                .or_else(|| candidates.next())
                .map(|to| (from, to))
        });
        if let Some((from, to)) = near {
            self.taken.extend(between(from, to));
            self.middles.insert((from.0 + to.0, from.1 + to.1));
        }
        let (x, y) = near.map_or((0, self.bottom + 1 - top), |(_, to)| to);
        for &(spot, cell) in &wing {
            let cell = (x + cell.0, y + cell.1);
            self.cells[spot] = Some(cell);
            self.taken.insert(cell);
            self.bottom = self.bottom.max(cell.1);
        }
        wing.into_iter().map(|(spot, _)| spot).collect()
    }
}
