//! How badly a passage is drawn if its ends lie so far apart.

use koine_core::story::Bearing;

use crate::map::geometry::{DOWN, Point, UP};
use crate::map::passage::Passage;

/// In cells. No line is drawn so far.
const FAR: i32 = 12;

/// What a passage asks of the step from its first end to its second.
pub struct Tie {
    pub ends: [usize; 2],
    /// The steps that its points of the compass ask for.
    compass: Vec<Point>,
    /// Whether the second end should be above or below.
    rise: Option<Point>,
    /// From 0, for a compass exit that returns by the opposite one.
    pub doubt: u8,
}

impl Tie {
    pub fn of(passage: &Passage<'_>) -> Tie {
        let (mut asked, mut rise) = ([Vec::new(), Vec::new()], None);
        for (end, sign) in [(0, 1), (1, -1)] {
            for bearing in passage.ways[end].iter().filter_map(|way| way.means.bearing()) {
                asked[end].extend(Point::of_compass(bearing).map(|step| step * sign));
                match bearing {
                    Bearing::Up => rise = Some(UP * sign),
                    Bearing::Down => rise = Some(DOWN * sign),
                    _ => {}
                }
            }
        }
        let all = asked.concat();
        let agreed = Vec::from_iter(asked[0].iter().copied().filter(|it| asked[1].contains(it)));
        let doubt = match (agreed.len(), all.len()) {
            (1, 2) => 0,
            (1.., _) => 1,
            (0, 1) => 2,
            (0, 0) if !passage.is_one_way() => 3,
            (0, 0) => 5,
            _ => 4,
        };
        let compass = if agreed.is_empty() { all } else { agreed };
        Tie { ends: passage.ends, compass, rise, doubt }
    }

    /// 0 if the step is just what it asks for.
    pub fn strain(&self, step: Point) -> i32 {
        let is_corner = step.x.abs() == 1 && step.y.abs() == 1;
        let bends = i32::from(step.x != 0 && step.y != 0 && !is_corner);
        // Two lines of middling length are easier to follow than a short one and a long one.
        let extra = step.span() - 1;
        let distance = extra * (3 + extra.min(FAR) / 2) + (step.length() - step.span()) + 3 * bends;
        let astray = |asked: &Point| match step.dot(*asked) {
            _ if step.signum() == *asked => 0,
            1.. => 5,
            0 => 7,
            _ => 10,
        };
        let weight = if self.doubt == 0 { 3 } else { 1 };
        let compass = self.compass.iter().map(astray).min().map(|astray| weight * astray);
        let level = self.rise.map_or(0, |rise| 2 - 2 * step.dot(rise).signum());
        distance + compass.unwrap_or(level)
    }
}
