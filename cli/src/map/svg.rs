//! Writes a [`Plan`] as a picture.

use std::fmt::Write;

use koine_core::map::{Map, Spot};
use koine_formatter::escape_markup;

use super::geometry::{Point, bounds};
use super::label::{Label, STEP_HEIGHT, STEP_WIDTH};
use super::lattice::{BOX, CELL, corner};
use super::lettering::{Caption, Ink, SMALL_SIZE, TITLE_SIZE, shorten};
use super::plan::{Line, Plan};

// In pixels.
const PADDING: f64 = 5.0;
const MARGIN: f64 = 24.0;
const HEADING: f64 = 80.0;
const LEAST_WIDTH: f64 = 640.0;
const BEND_RADIUS: f64 = 6.0;
const TEXT_WIDTH: f64 = BOX.x as f64 * STEP_WIDTH - 2.0 * PADDING;

const TITLE_LINES: usize = 12;
const HEADING_CELLS: usize = 48;
const TOOLTIP_CELLS: usize = 300;

const GREY: &str = "#52606d";
const RUST: &str = "#b4480b";

type Pixel = (f64, f64);

struct Sheet {
    /// By spot: the lines in its box.
    texts: Vec<Vec<Caption>>,
    /// By row: how much the rows above it were stretched. The last is for all of them.
    stretch: Vec<f64>,
    /// The lattice point at the top left.
    origin: Point,
    out: String,
}

/// Whether [`draw`] wrote this. Maps that are already on users' disks must go on fitting.
pub fn is_map(text: &str) -> bool {
    let is_paper = |line: &str| line.starts_with("<rect class=\"paper\" ");
    text.starts_with("<svg ") && text.lines().nth(2).is_some_and(is_paper)
}

pub fn draw(map: &Map, title: &str) -> String {
    let plan = Plan::of(map);
    let texts = Vec::from_iter(
        map.spots.iter().zip(&plan.notes).map(|(spot, notes)| box_text(spot, notes)),
    );
    let corners = plan.cells.iter().flat_map(|&cell| [corner(cell), corner(cell) + BOX]);
    let (origin, last) = bounds(corners.chain(plan.lattice.taken()));
    let mut sheet =
        Sheet { stretch: stretch(&plan.cells, &texts), texts, origin, out: String::new() };
    let (right, bottom) = sheet.pixel(last);
    sheet.begin(((right + MARGIN).max(LEAST_WIDTH), bottom + MARGIN), title);
    for (index, spot) in map.spots.iter().enumerate() {
        let class = match () {
            () if index == map.start => "start",
            () if spot.is_anywhere => "anywhere",
            () => "place",
        };
        sheet.place(index, plan.cells[index], class, &spot.title);
    }
    plan.lines.iter().for_each(|line| sheet.line(map, line));
    sheet.out + "</svg>\n"
}

fn box_text(spot: &Spot, notes: &[Caption]) -> Vec<Caption> {
    let mut lines = Caption::new(Ink::Title, &spot.title).wrap(TEXT_WIDTH, TITLE_LINES);
    let name =
        (!spot.is_anywhere && spot.name != spot.title).then(|| Caption::new(Ink::Name, &spot.name));
    lines.extend(name.iter().chain(notes).flat_map(|it| it.wrap(TEXT_WIDTH, TITLE_LINES)));
    lines
}

fn line_height(line: &Caption) -> f64 {
    (line.ink.size() * 1.25).round()
}

fn stretch(cells: &[Point], texts: &[Vec<Caption>]) -> Vec<f64> {
    let rows = cells.iter().map(|cell| cell.y as usize + 1).max().unwrap_or(0);
    let mut stretch = vec![0.0_f64; rows + 1];
    for (cell, lines) in cells.iter().zip(texts) {
        let needed = 2.0 * PADDING + lines.iter().map(line_height).sum::<f64>();
        let extra = &mut stretch[cell.y as usize + 1];
        *extra = extra.max(needed - f64::from(BOX.y) * STEP_HEIGHT);
    }
    (1..=rows).for_each(|row| stretch[row] += stretch[row - 1]);
    stretch
}

fn class(ink: Ink) -> &'static str {
    match ink {
        Ink::Title => "title",
        Ink::Name => "name",
        Ink::Fixed => "fixed",
        Ink::ByRule => "by-rule",
    }
}

impl Sheet {
    fn pixel(&self, at: Point) -> Pixel {
        let above = |row: i32| self.stretch[(row.max(0) as usize).min(self.stretch.len() - 1)];
        let row = at.y.div_euclid(CELL.y);
        // The three middle rows of points stay together, and so do the lines and labels on them.
        let share = match at.y.rem_euclid(CELL.y) {
            0 => 0.0,
            inner if inner < BOX.y => 0.5,
            _ => 1.0,
        };
        let stretched = above(row) + share * (above(row + 1) - above(row));
        let Point { x, y } = at - self.origin;
        (MARGIN + f64::from(x) * STEP_WIDTH, HEADING + f64::from(y) * STEP_HEIGHT + stretched)
    }

    fn begin(&mut self, (wide, high): Pixel, title: &str) {
        let _ = writeln!(
            self.out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide}\" height=\"{high}\" viewBox=\"0 0 {wide} {high}\">\n\
             <style>text{{font-family:'DejaVu Sans','Noto Sans CJK JP',sans-serif;font-size:{SMALL_SIZE}px;fill:#1f2933;text-anchor:middle}}\
             .heading{{font-size:18px;font-weight:bold;text-anchor:start}}.key{{font-size:11px;text-anchor:start}}\
             .title{{font-size:{TITLE_SIZE}px}}.name{{fill:{GREY}}}.by-rule{{fill:{RUST}}}\
             rect{{fill:#f3f6fa;stroke:{GREY}}}.paper,.label{{fill:#fff;stroke:none}}\
             .start{{fill:#fff3c4;stroke-width:2.5}}.anywhere{{fill:#fff;stroke-dasharray:2 3}}\
             .way{{fill:none;stroke:{GREY};stroke-width:1.5}}.way.by-rule{{fill:none;stroke:{RUST};stroke-dasharray:5 3}}</style>\n\
             <rect class=\"paper\" width=\"{wide}\" height=\"{high}\"/>"
        );
        for (id, colour) in [("fixed", GREY), ("by-rule", RUST)] {
            let _ = writeln!(
                self.out,
                "<marker id=\"{id}\" viewBox=\"0 0 10 10\" refX=\"10\" refY=\"5\" markerWidth=\"6\" markerHeight=\"6\" \
                 orient=\"auto\"><path d=\"M0 0L10 5L0 10z\" fill=\"{colour}\"/></marker>"
            );
        }
        self.text("heading", (MARGIN, 32.0), &shorten(title, HEADING_CELLS));
        self.rectangle("start", (MARGIN, 44.0), (MARGIN + 20.0, 56.0));
        self.text("key", (MARGIN + 26.0, 54.0), "start");
        for (x, ink, has_arrow, meaning) in [
            (96.0, Ink::Fixed, false, "always open"),
            (214.0, Ink::ByRule, false, "by a rule"),
            (314.0, Ink::Fixed, true, "one way"),
        ] {
            self.path(&[(x, 50.0), (x + 26.0, 50.0)], ink, has_arrow);
            self.text("key", (x + 32.0, 54.0), meaning);
        }
        self.text("key", (412.0, 54.0), "A label names the way out at its end.");
    }

    fn text(&mut self, class: &str, (x, y): Pixel, text: &str) {
        let text = escape_markup(text);
        let _ =
            writeln!(self.out, "<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{text}</text>");
    }

    fn rectangle(&mut self, class: &str, (x, y): Pixel, (right, bottom): Pixel) {
        let (wide, high) = (right - x, bottom - y);
        let _ = writeln!(
            self.out,
            "<rect class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\" width=\"{wide:.1}\" height=\"{high:.1}\" rx=\"3\"/>"
        );
    }

    /// Draws a group that has a tooltip.
    fn group(&mut self, tooltip: &str, draw: impl FnOnce(&mut Sheet)) {
        let _ = writeln!(
            self.out,
            "<g><title>{}</title>",
            escape_markup(&shorten(tooltip, TOOLTIP_CELLS))
        );
        draw(self);
        self.out.push_str("</g>\n");
    }

    fn place(&mut self, spot: usize, cell: Point, class_of_box: &str, title: &str) {
        let (first, last) = (self.pixel(corner(cell)), self.pixel(corner(cell) + BOX));
        let lines = std::mem::take(&mut self.texts[spot]);
        let mut top = (first.1 + last.1 - lines.iter().map(line_height).sum::<f64>()) / 2.0;
        self.group(title, |sheet| {
            sheet.rectangle(class_of_box, first, last);
            for line in &lines {
                top += line_height(line);
                sheet.text(class(line.ink), ((first.0 + last.0) / 2.0, top - 3.0), &line.text);
            }
        });
    }

    /// Each half of a line has the style of the ways that leave from its end.
    fn line(&mut self, map: &Map, Line { passage, route, labels, crossings }: &Line<'_>) {
        let ways = passage.ways.iter().flatten().map(|way| {
            let [from, to] = [way.from, way.to].map(|spot| &map.spots[spot].name);
            format!("{from} → {to} {}", way.means.label())
        });
        let [there, back] = passage.ways.each_ref().map(|ways| Ink::of(ways));
        self.group(&Vec::from_iter(ways).join("; "), |sheet| {
            // A gap in the lower line tells a crossing from a junction.
            for &at in crossings {
                let (x, y) = sheet.pixel(at);
                let _ = writeln!(
                    sheet.out,
                    "<circle class=\"paper\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"5\"/>"
                );
            }
            if passage.is_one_way() || there == back {
                sheet.path(&sheet.corners(route), there, passage.is_one_way());
            } else {
                sheet.path(&sheet.corners(&route[..=route.len() / 2]), there, false);
                sheet.path(&sheet.corners(&route[route.len() / 2..]), back, false);
            }
            labels.iter().for_each(|label| sheet.label(label));
        });
    }

    fn corners(&self, route: &[Point]) -> Vec<Pixel> {
        let bends = route.windows(3).filter(|it| it[1] - it[0] != it[2] - it[1]).map(|it| &it[1]);
        route
            .first()
            .into_iter()
            .chain(bends)
            .chain(route.last())
            .map(|&at| self.pixel(at))
            .collect()
    }

    fn path(&mut self, corners: &[Pixel], ink: Ink, has_arrow: bool) {
        let [first, .., last] = corners else { return };
        let pair = |(x, y): Pixel| format!("{x:.1} {y:.1}");
        let mut data = format!("M{}", pair(*first));
        for three in corners.windows(3) {
            let (x, y) = three[1];
            let near = |(to_x, to_y): Pixel| {
                let share = BEND_RADIUS / (to_x - x).hypot(to_y - y);
                pair((x + (to_x - x) * share, y + (to_y - y) * share))
            };
            let _ = write!(data, "L{}Q{} {}", near(three[0]), pair((x, y)), near(three[2]));
        }
        let (class, last) = (class(ink), pair(*last));
        let arrow =
            if has_arrow { format!(" marker-end=\"url(#{class})\"") } else { String::new() };
        let _ = writeln!(self.out, "<path class=\"way {class}\" d=\"{data}L{last}\"{arrow}/>");
    }

    fn label(&mut self, Label { lines, first, last }: &Label) {
        let x = (self.pixel(*first).0 + self.pixel(*last).0) / 2.0;
        let from_middle = |y: &i32| (y.rem_euclid(CELL.y) - BOX.y / 2).abs();
        let anchor = (first.y..=last.y).min_by_key(from_middle).unwrap_or(first.y);
        let top = self.pixel(Point { y: anchor, ..*first }).1
            - (f64::from(anchor - first.y) + 0.5) * STEP_HEIGHT;
        for (row, line) in lines.iter().enumerate() {
            let (y, half) = (top + row as f64 * STEP_HEIGHT, line.width() / 2.0 + 1.0);
            self.rectangle("label", (x - half, y), (x + half, y + STEP_HEIGHT));
            self.text(class(line.ink), (x, y + STEP_HEIGHT - 2.5), &line.text);
        }
    }
}
