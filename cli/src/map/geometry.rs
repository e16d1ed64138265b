//! Whole-numbered points, for the grid of boxes and for the finer lattice of lines.

use std::ops::{Add, Mul, Neg, Sub};

use koine_core::story::Bearing;

/// A point or a step. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

pub const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

pub const UP: Point = point(0, -1);
pub const DOWN: Point = point(0, 1);
pub const LEFT: Point = point(-1, 0);
pub const RIGHT: Point = point(1, 0);
pub const SIDES: [Point; 4] = [UP, RIGHT, DOWN, LEFT];

impl Point {
    /// The step for a point of the compass.
    pub fn of_compass(bearing: Bearing) -> Option<Point> {
        Some(match bearing {
            Bearing::North => UP,
            Bearing::NorthEast => UP + RIGHT,
            Bearing::East => RIGHT,
            Bearing::SouthEast => DOWN + RIGHT,
            Bearing::South => DOWN,
            Bearing::SouthWest => DOWN + LEFT,
            Bearing::West => LEFT,
            Bearing::NorthWest => UP + LEFT,
            Bearing::Up | Bearing::Down | Bearing::In | Bearing::Out => return None,
        })
    }

    pub fn signum(self) -> Point {
        point(self.x.signum(), self.y.signum())
    }

    /// In steps along the axes.
    pub fn length(self) -> i32 {
        self.x.abs() + self.y.abs()
    }

    /// In steps that may be diagonal.
    pub fn span(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    pub fn dot(self, other: Point) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// Turned clockwise by a right angle.
    pub fn turned(self) -> Point {
        point(-self.y, self.x)
    }
}

/// The points from one corner to the other, row by row.
pub fn rectangle(first: Point, last: Point) -> impl Iterator<Item = Point> + Clone {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| point(x, y)))
}

/// The first and last corners of the least rectangle around the points.
pub fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    let widen = |(a, b): (Point, Point), (p, _): (Point, Point)| {
        (point(a.x.min(p.x), a.y.min(p.y)), point(b.x.max(p.x), b.y.max(p.y)))
    };
    points.map(|it| (it, it)).reduce(widen).unwrap_or_default()
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        self + -other
    }
}

impl Neg for Point {
    type Output = Point;
    fn neg(self) -> Point {
        self * -1
    }
}

impl Mul<i32> for Point {
    type Output = Point;
    fn mul(self, factor: i32) -> Point {
        point(self.x * factor, self.y * factor)
    }
}
