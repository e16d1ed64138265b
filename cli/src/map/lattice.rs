//! The lattice on which lines run and labels lie. Whatever is drawn takes its points here, which
//! is what keeps lines out of boxes and labels off each other.

use std::collections::{HashMap, HashSet};

use super::geometry::{Point, point, rectangle};

/// In steps of the lattice: from one box to the next, and from a box's first corner to its last.
pub const CELL: Point = point(16, 10);
pub const BOX: Point = point(10, 4);

pub struct Lattice {
    cells: HashSet<Point>,
    taken: HashMap<Point, Use>,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// One line passes straight through, by this step or its opposite.
    Passed(Point),
    /// A line ends or bends here, or two cross.
    Line,
    Label,
}

/// The first corner of a cell's box.
pub fn corner(cell: Point) -> Point {
    point(cell.x * CELL.x, cell.y * CELL.y)
}

/// The middle of a side of a cell's box, or a corner.
pub fn rim(cell: Point, towards: Point) -> Point {
    corner(cell) + point((towards.x + 1) * BOX.x / 2, (towards.y + 1) * BOX.y / 2)
}

impl Lattice {
    pub fn new(cells: &[Point]) -> Lattice {
        Lattice { cells: cells.iter().copied().collect(), taken: HashMap::new() }
    }

    /// Whether the point is in a box, on its rim, or at most `margin` steps from it.
    pub fn is_by_box(&self, at: Point, margin: i32) -> bool {
        let Point { x, y } = at + point(margin, margin);
        x.rem_euclid(CELL.x) <= BOX.x + 2 * margin
            && y.rem_euclid(CELL.y) <= BOX.y + 2 * margin
            && self.cells.contains(&point(x.div_euclid(CELL.x), y.div_euclid(CELL.y)))
    }

    pub fn is_taken(&self, at: Point) -> bool {
        self.taken.contains_key(&at)
    }

    pub fn has_line(&self, at: Point) -> bool {
        self.taken.get(&at).is_some_and(|it| *it != Use::Label)
    }

    /// The points at which a new line would meet others.
    pub fn crossings(&self, points: &[Point]) -> impl Iterator<Item = Point> {
        points.iter().copied().filter(|&at| self.has_line(at))
    }

    /// Whether a line may go straight through by this step, if need be across another.
    pub fn lets_pass(&self, at: Point, step: Point) -> bool {
        match self.taken.get(&at) {
            None => true,
            Some(&Use::Passed(other)) => other != step && other != -step,
            Some(Use::Line | Use::Label) => false,
        }
    }

    pub fn add_line(&mut self, points: &[Point]) {
        for three in points.windows(3) {
            let (step, at) = (three[1] - three[0], three[1]);
            let is_open = three[2] - at == step && !self.is_taken(at);
            self.taken.insert(at, if is_open { Use::Passed(step) } else { Use::Line });
        }
        self.taken
            .extend(points.first().into_iter().chain(points.last()).map(|&it| (it, Use::Line)));
    }

    pub fn add_label(&mut self, first: Point, last: Point) {
        self.taken.extend(rectangle(first, last).map(|at| (at, Use::Label)));
    }

    pub fn taken(&self) -> impl Iterator<Item = Point> {
        self.taken.keys().copied()
    }
}
