//! Finds a label room on its line or beside it, near the end that it speaks of.

use super::geometry::{Point, SIDES, point, rectangle};
use super::lattice::Lattice;
use super::lettering::Caption;

/// In pixels. Rows of boxes are stretched to hold their texts, and never shrunk.
pub const STEP_WIDTH: f64 = 14.0;
pub const STEP_HEIGHT: f64 = 12.0;

/// The widths that a label is wrapped to, in steps, and the most lines that it may then have.
const WIDTHS: [i32; 4] = [8, 5, 4, 3];
const MOST_LINES: usize = 5;
/// How many steps from its end a label may be.
const FARTHEST: usize = 10;

pub struct Label {
    /// One for each row of points from `first` to `last`.
    pub lines: Vec<Caption>,
    pub first: Point,
    pub last: Point,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// The other end may have a label too.
    TwoWay,
    OneWay,
    Loop,
}

impl Label {
    pub fn covers(&self, at: Point) -> bool {
        (self.first.x..=self.last.x).contains(&at.x) && (self.first.y..=self.last.y).contains(&at.y)
    }
}

/// A label for the route's first end. Neither the route nor its other label is on the lattice yet.
pub fn place(
    lattice: &Lattice,
    route: &[Point],
    shape: Shape,
    signs: &[Caption],
    other: Option<&Label>,
) -> Option<Label> {
    let steps = route.len() - 1;
    let (best, reach) = match shape {
        Shape::TwoWay => (1, (steps - 1) / 2),
        Shape::OneWay => (2, steps - 2),
        Shape::Loop => (steps / 2, steps - 1),
    };
    let cost = |label: &Label, anchor: usize| {
        let mut points = rectangle(label.first, label.last);
        let is_free = |at| {
            !lattice.is_by_box(at, 0)
                && !lattice.is_taken(at)
                && !other.is_some_and(|it| it.covers(at))
        };
        let hidden = Vec::from_iter((0..=steps).filter(|&index| label.covers(route[index])));
        // Twice the distance from the label's middle.
        let away = |at: Point| (label.first + label.last - at * 2).length();
        let is_legible = match shape {
            Shape::Loop => hidden.is_empty() && !label.covers(route[1] + route[3] - route[2]),
            Shape::TwoWay if away(route[0]) >= away(route[steps]) => false,
            _ => hidden.len() <= 3 && hidden.iter().all(|&index| index <= reach),
        };
        let touches = |at: Point| SIDES.iter().any(|&side| label.covers(at + side));
        if !is_legible
            || !(label.covers(route[anchor]) || touches(route[anchor]))
            || !points.all(is_free)
        {
            return None;
        }
        // Beside its line, a label could be taken for that of the next line.
        let around = rectangle(label.first - point(1, 1), label.last + point(1, 1));
        let is_ambiguous = hidden.is_empty() && around.clone().any(|at| lattice.has_line(at));
        let hiding = [3, 0, 3, 7][hidden.len()];
        Some(
            2 * best.abs_diff(anchor) as i32
                + away(route[anchor])
                + hiding
                + 12 * i32::from(is_ambiguous),
        )
    };

    let mut found: Option<(i32, Label)> = None;
    for lines in wrappings(signs) {
        let widest = lines.iter().map(Caption::width).fold(0.0, f64::max);
        let size = point(((widest + 2.0) / STEP_WIDTH).ceil() as i32, lines.len() as i32);
        let mut label = Label { lines, first: size, last: size };
        for (anchor, &at) in route.iter().enumerate().take(reach.min(FARTHEST) + 1).skip(1) {
            for first in rectangle(at - size, at + point(1, 1)) {
                (label.first, label.last) = (first, first + size - point(1, 1));
                if let Some(cost) = cost(&label, anchor).map(|cost| cost + 4 * size.y)
                    && found.as_ref().is_none_or(|(least, _)| cost < *least)
                {
                    found = Some((cost, Label { lines: label.lines.clone(), ..label }));
                }
            }
        }
    }
    found.map(|(_, label)| label)
}

/// The signs in ever narrower columns, as long as no word is broken or lost.
fn wrappings(signs: &[Caption]) -> Vec<Vec<Caption>> {
    let words =
        |lines: &[Caption]| lines.iter().map(|it| it.text.split(' ').count()).sum::<usize>();
    let wrapped = WIDTHS.map(|steps| {
        let pixels = f64::from(steps) * STEP_WIDTH - 2.0;
        Vec::from_iter(signs.iter().flat_map(|sign| sign.wrap(pixels, MOST_LINES + 1)))
    });
    let mut whole = Vec::from(wrapped);
    whole.retain(|lines| lines.len() <= MOST_LINES && words(lines) == words(signs));
    whole.dedup_by_key(|lines| lines.len());
    whole
}
