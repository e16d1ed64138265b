//! Reads a map back from its picture, by where things are, as a person would.

use std::collections::BTreeSet;

type Point = (f64, f64);

/// A room's number, a direction's letter, and the number of the room that it leads to.
pub type Exit = (usize, char, usize);

#[derive(Clone, Copy, Debug)]
struct Area(Point, Point);

pub struct Room {
    area: Area,
    pub title: Vec<String>,
    name: String,
    notes: String,
}

#[derive(Default)]
struct Line {
    /// About one for each pixel.
    points: Vec<Point>,
    has_arrow: bool,
    labels: Vec<(Area, String)>,
}

pub struct Sheet {
    paper: Area,
    pub rooms: Vec<Room>,
    lines: Vec<Line>,
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).map_or("", |rest| rest.split('"').next().unwrap())
}

fn content(element: &str) -> String {
    element.split(['>', '<']).nth(2).unwrap().into()
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Area {
    fn of(element: &str) -> Area {
        let number = |name| attribute(element, name).parse().unwrap_or(0.0);
        let [x, y, wide, high] = ["x", "y", "width", "height"].map(number);
        Area((x, y), (x + wide, y + high))
    }

    /// With a margin, which may be negative.
    fn holds(self, (x, y): Point, margin: f64) -> bool {
        let Area((left, top), (right, bottom)) = self;
        left - margin < x && x < right + margin && top - margin < y && y < bottom + margin
    }

    fn overlaps(self, other: Area) -> bool {
        let (Area(a, b), Area(c, d)) = (self, other);
        b.0.min(d.0) - a.0.max(c.0) > 0.2 && b.1.min(d.1) - a.1.max(c.1) > 0.2
    }

    fn middle(self) -> Point {
        ((self.0.0 + self.1.0) / 2.0, (self.0.1 + self.1.1) / 2.0)
    }
}

impl Room {
    fn read(elements: &[&str]) -> Room {
        let texts = |classes: &[&str]| {
            let own = elements.iter().filter(|it| classes.contains(&attribute(it, "class")));
            Vec::from_iter(own.map(|it| content(it)))
        };
        let (area, title) = (Area::of(elements[0]), texts(&["title"]));
        for text in &elements[1..] {
            assert!(area.holds(Area::of(text).0, 0.0), "{text} is outside its box");
        }
        let (name, notes) = (texts(&["name"]).concat(), texts(&["fixed", "by-rule"]).join(" "));
        Room { area, title, name, notes }
    }
}

impl Line {
    fn read(elements: &[&str]) -> Line {
        let mut line = Line::default();
        for (index, element) in elements.iter().enumerate() {
            if element.starts_with("<path") {
                let numbers = attribute(element, "d").split(['M', 'L', 'Q', ' ']).skip(1);
                let numbers = Vec::from_iter(numbers.map(|it| it.parse::<f64>().unwrap()));
                for corners in numbers.windows(4).step_by(2) {
                    let (a, b) = ((corners[0], corners[1]), (corners[2], corners[3]));
                    let count = distance(a, b).ceil().max(1.0);
                    let shares = (0..=count as usize).map(|step| step as f64 / count);
                    line.points
                        .extend(shares.map(|it| (a.0 + (b.0 - a.0) * it, a.1 + (b.1 - a.1) * it)));
                }
                line.has_arrow |= element.contains("marker-end");
            } else if element.starts_with("<rect") {
                line.labels.push((Area::of(element), content(elements[index + 1])));
            }
        }
        line
    }

    fn ends(&self) -> [Point; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    /// The directions that lead along it from each end.
    fn directions(&self) -> [String; 2] {
        let [first, last] = self.ends();
        if self.labels.is_empty() {
            assert!(
                !self.has_arrow && (first.0 == last.0 || first.1 == last.1),
                "{first:?} needs a label"
            );
            let pair = if first.0 == last.0 { ["S", "N"] } else { ["E", "W"] };
            return [first > last, first < last].map(|is_back| pair[usize::from(is_back)].into());
        }
        let mut directions = [String::new(), String::new()];
        for (area, text) in &self.labels {
            let [near, far] = [first, last].map(|end| distance(area.middle(), end));
            directions[usize::from(!self.has_arrow && far < near)] += text;
        }
        directions
    }
}

impl Sheet {
    pub fn read(svg: &str) -> Sheet {
        let paper = Area::of(svg.lines().next().unwrap());
        let mut sheet = Sheet { paper, rooms: Vec::new(), lines: Vec::new() };
        for group in svg.split("<g>").skip(1) {
            let elements = Vec::from_iter(group.lines().skip(1).take_while(|it| *it != "</g>"));
            match elements[0].starts_with("<rect") {
                true => sheet.rooms.push(Room::read(&elements)),
                false => sheet.lines.push(Line::read(&elements)),
            }
        }
        sheet
    }

    /// Nothing lies on anything else or off the paper. Lines may only cross each other.
    pub fn assert_tidy(&self) {
        let labels = self.lines.iter().enumerate().flat_map(|(index, line)| {
            line.labels.iter().map(move |(area, _)| (*area, Some(index)))
        });
        let areas = Vec::from_iter(self.rooms.iter().map(|room| (room.area, None)).chain(labels));
        for (index, &(area, owner)) in areas.iter().enumerate() {
            assert!(self.paper.holds(area.0, 0.0) && self.paper.holds(area.1, 0.0), "{area:?}");
            for (other, _) in &areas[..index] {
                assert!(!area.overlaps(*other), "{area:?} overlaps {other:?}");
            }
            for (_, line) in self.lines.iter().enumerate().filter(|(it, _)| Some(*it) != owner) {
                let inside = line.points.iter().find(|&&point| area.holds(point, -0.5));
                assert_eq!(inside, None, "a line runs through {area:?}");
            }
        }
        assert!(self.lines.iter().flat_map(|it| &it.points).all(|&it| self.paper.holds(it, 0.0)));
    }

    /// The exits that lines show.
    pub fn drawn(&self) -> BTreeSet<Exit> {
        let room_at = |point| {
            let room = self.rooms.iter().find(|room| room.area.holds(point, 0.5));
            room.expect("a line ends in the open").name.parse().unwrap()
        };
        let mut exits = BTreeSet::new();
        for line in &self.lines {
            let ([a, b], [there, back]) = (line.ends().map(room_at), line.directions());
            assert_eq!(line.has_arrow, back.is_empty(), "from {a} to {b}");
            exits.extend(letters(&there).map(|letter| (a, letter, b)));
            exits.extend(letters(&back).map(|letter| (b, letter, a)));
        }
        exits
    }

    /// The exits that are written in boxes, as in `N, E → 3`.
    pub fn written(&self) -> BTreeSet<Exit> {
        let mut exits = BTreeSet::new();
        for room in &self.rooms {
            let (from, mut pending) = (room.name.parse().unwrap(), Vec::new());
            for word in room.notes.split_whitespace() {
                match word.parse() {
                    Ok(to) => exits.extend(pending.drain(..).map(|letter| (from, letter, to))),
                    Err(_) => pending.extend(letters(word)),
                }
            }
        }
        exits
    }

    pub fn lines_downwards(&self) -> usize {
        self.lines.iter().map(Line::ends).filter(|[first, last]| first.1 < last.1).count()
    }

    /// In pixels.
    pub fn longest_line(&self) -> usize {
        self.lines.iter().map(|line| line.points.len()).max().unwrap()
    }
}

fn letters(label: &str) -> impl Iterator<Item = char> {
    label.chars().filter(char::is_ascii_uppercase)
}
