//! The map as a picture.
//!
//! A way is a line if that can be drawn short and clear of other places. Any other way is written
//! inside the place it leaves, so that no story turns into a tangle.

use std::fmt::Write;

use koine_formatter::{Layout, Paragraph, escape_markup, width};

use super::arrange::{Arrangement, between, step};
use super::graph::{Graph, Way};

const BOX_WIDTH: f64 = 148.0;
const LINE_HEIGHT: f64 = 16.0;
const SMALL_LINE_HEIGHT: f64 = 13.0;
const PADDING: f64 = 8.0;
const MARGIN: f64 = 24.0;
const HEADING: f64 = 62.0;
const TITLE_CELLS: usize = 19;
const SMALL_CELLS: usize = 24;
const TITLE_LINES: usize = 2;
const MOST_FAR_WAYS: usize = 6;
/// In cells of the grid.
const LONGEST_LINE: i32 = 4;

const STYLE: &str = "\
text{font-family:'DejaVu Sans','Noto Sans CJK JP',sans-serif;font-size:12px;fill:#1f2933;text-anchor:middle}\
.heading{font-size:18px;font-weight:bold;text-anchor:start}.key{font-size:11px;text-anchor:start}\
.small{font-size:9.5px;fill:#52606d}.by-rule{fill:#b4480b}\
rect{fill:#f3f6fa;stroke:#52606d}.paper{fill:#fff;stroke:none}.start{fill:#fff3c4;stroke-width:2.5}\
.anywhere{fill:#fff;stroke-dasharray:2 3}\
.way{fill:none;stroke:#52606d;stroke-width:1.5}.way.by-rule{fill:none;stroke:#b4480b;stroke-dasharray:6 4}";

type Point = (f64, f64);

struct Sheet<'a> {
    graph: &'a Graph,
    grid: Arrangement,
    /// By spot: each line of its box, with its class.
    texts: Vec<Vec<(&'static str, String)>>,
    /// By row: its middle.
    rows: Vec<f64>,
    column_width: f64,
    size: Point,
}

/// Whether [`draw`] wrote this. Maps that are already on users' disks must go on fitting.
pub fn is_map(text: &str) -> bool {
    let is_paper = |line: &str| line.starts_with("<rect class=\"paper\" ");
    text.starts_with("<svg ") && text.lines().nth(2).is_some_and(is_paper)
}

pub fn draw(graph: &Graph) -> String {
    let sheet = Sheet::new(graph);
    let (wide, high) = sheet.size;
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide}\" height=\"{high}\" viewBox=\"0 0 {wide} {high}\">\n\
         <style>{STYLE}</style>\n<rect class=\"paper\" width=\"{wide}\" height=\"{high}\"/>\n"
    );
    for (id, colour) in [("fixed", "#52606d"), ("by-rule", "#b4480b")] {
        let _ = writeln!(
            out,
            "<marker id=\"{id}\" viewBox=\"0 0 10 10\" refX=\"10\" refY=\"5\" markerWidth=\"6\" markerHeight=\"6\" \
             orient=\"auto\"><path d=\"M0 0L10 5L0 10z\" fill=\"{colour}\"/></marker>"
        );
    }
    heading(graph, &mut out);
    let mut labels = String::new();
    for (&(from, to), way) in graph.ways.iter().filter(|((from, to), _)| sheet.is_line(*from, *to))
    {
        sheet.line(from, to, way, &mut out, &mut labels);
    }
    (0..graph.spots.len()).for_each(|spot| sheet.place(spot, &mut out));
    out + &labels + "</svg>\n"
}

/// The text, cut to so many cells.
pub fn shorten(text: &str, cells: usize) -> String {
    wrap(text, cells, 1).concat()
}

fn wrap(text: &str, cells: usize, most: usize) -> Vec<String> {
    let paragraph = Paragraph::plain(&text[..text.floor_char_boundary(8 * cells * most)]);
    let mut wrapped = String::new();
    Layout { width: Some(cells), link_numbers: false }.write_plain(&paragraph, &mut wrapped);
    let mut lines: Vec<String> = wrapped.lines().map(Into::into).collect();
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].push('…');
    }
    lines
}

fn text(class: &str, (x, y): Point, content: &str, out: &mut String) {
    let _ = writeln!(
        out,
        "<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{}</text>",
        escape_markup(content)
    );
}

fn class(way: &Way) -> &'static str {
    if way.fixed { "fixed" } else { "by-rule" }
}

fn heading(graph: &Graph, out: &mut String) {
    text("heading", (MARGIN, 32.0), &shorten(&graph.title, 60), out);
    let _ = writeln!(
        out,
        "<rect class=\"start\" x=\"{MARGIN}\" y=\"44\" width=\"20\" height=\"12\" rx=\"3\"/>"
    );
    text("key", (MARGIN + 26.0, 54.0), "start", out);
    for (x, class, meaning) in
        [(96.0, "fixed", "always open"), (214.0, "by-rule", "opened by a rule")]
    {
        let _ = writeln!(out, "<path class=\"way {class}\" d=\"M{x} 50h26\"/>");
        text("key", (x + 32.0, 54.0), meaning, out);
    }
}

impl<'a> Sheet<'a> {
    fn new(graph: &'a Graph) -> Sheet<'a> {
        let grid = Arrangement::of(graph);
        let (gap_x, gap_y) = if grid.by_compass { (52.0, 48.0) } else { (26.0, 44.0) };
        let mut sheet = Sheet {
            graph,
            grid,
            texts: Vec::new(),
            rows: Vec::new(),
            column_width: BOX_WIDTH + gap_x,
            size: (0.0, 0.0),
        };
        sheet.texts = sheet.box_texts();
        let (columns, rows) = sheet
            .grid
            .cells
            .iter()
            .fold((0, 0), |(x, y), cell| (x.max(cell.0 + 1), y.max(cell.1 + 1)));
        let mut heights = vec![0.0_f64; rows as usize];
        for (spot, cell) in sheet.grid.cells.iter().enumerate() {
            heights[cell.1 as usize] = heights[cell.1 as usize].max(sheet.height(spot));
        }
        let mut top = HEADING + MARGIN / 2.0;
        for height in heights {
            sheet.rows.push(top + height / 2.0);
            top += height + gap_y;
        }
        let wide = (f64::from(columns) * sheet.column_width - gap_x).max(340.0);
        sheet.size = (wide + 2.0 * MARGIN, (top - gap_y).max(HEADING) + MARGIN);
        sheet
    }

    fn box_texts(&self) -> Vec<Vec<(&'static str, String)>> {
        let graph = self.graph;
        let mut far = vec![Vec::new(); graph.spots.len()];
        for (&(from, to), way) in
            graph.ways.iter().filter(|((from, to), _)| !self.is_line(*from, *to))
        {
            far[from].push((way, &graph.spots[to]));
        }
        let boxes = graph.spots.iter().zip(far).map(|(spot, far)| {
            let mut lines: Vec<_> = wrap(spot.title(), TITLE_CELLS, TITLE_LINES)
                .into_iter()
                .map(|line| ("title", line))
                .collect();
            if !spot.anywhere && spot.name != spot.title() {
                lines.push(("small", shorten(&spot.name, SMALL_CELLS)));
            }
            for (way, to) in far.iter().take(MOST_FAR_WAYS) {
                let line = if way.is_link {
                    format!("→\u{a0}{}", to.name)
                } else {
                    format!("{} → {}", way.label, to.title())
                };
                lines.push((
                    if way.fixed { "small" } else { "small by-rule" },
                    shorten(&line, SMALL_CELLS),
                ));
            }
            lines.extend(
                (far.len() > MOST_FAR_WAYS)
                    .then(|| ("small", format!("and {} more", far.len() - MOST_FAR_WAYS))),
            );
            lines
        });
        boxes.collect()
    }

    fn is_line(&self, from: usize, to: usize) -> bool {
        let (a, b) = (self.grid.cells[from], self.grid.cells[to]);
        let (across, down) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
        match self.grid.by_compass {
            true => {
                across.max(down) <= LONGEST_LINE
                    && between(a, b).all(|cell| !self.grid.taken.contains(&cell))
            }
            false => {
                (down == 1
                    && (across <= LONGEST_LINE
                        || b.1 > a.1
                        || self.graph.ways.contains_key(&(to, from))))
                    || (down, across) == (0, 1)
            }
        }
    }

    fn height(&self, spot: usize) -> f64 {
        2.0 * PADDING + self.texts[spot].iter().map(|(class, _)| line_height(class)).sum::<f64>()
    }

    fn centre(&self, spot: usize) -> Point {
        let (column, row) = self.grid.cells[spot];
        (MARGIN + f64::from(column) * self.column_width + BOX_WIDTH / 2.0, self.rows[row as usize])
    }

    /// Where the line towards the other spot leaves this one's box.
    fn port(&self, spot: usize, other: usize) -> Point {
        let ((x, y), (towards_x, towards_y)) = (self.centre(spot), self.centre(other));
        let (dx, dy, half) = (towards_x - x, towards_y - y, self.height(spot) / 2.0);
        if !self.grid.by_compass && dy != 0.0 {
            return (x + (dx / 8.0).clamp(-60.0, 60.0), y + half.copysign(dy));
        }
        let scale = (BOX_WIDTH / 2.0 / dx.abs()).min(half / dy.abs());
        (x + dx * scale, y + dy * scale)
    }

    fn place(&self, index: usize, out: &mut String) {
        let (spot, (x, y), height) =
            (&self.graph.spots[index], self.centre(index), self.height(index));
        let class = [(index == self.graph.start, "start"), (spot.anywhere, "anywhere")]
            .into_iter()
            .find(|(is, _)| *is);
        let (class, left, top) =
            (class.map_or("place", |(_, class)| class), x - BOX_WIDTH / 2.0, y - height / 2.0);
        let _ = writeln!(
            out,
            "<g><title>{}</title><rect class=\"{class}\" x=\"{left}\" y=\"{top}\" width=\"{BOX_WIDTH}\" height=\"{height}\" rx=\"6\"/>",
            escape_markup(&shorten(spot.title(), 200))
        );
        let mut baseline = top + PADDING - 4.0;
        for (class, line) in &self.texts[index] {
            baseline += line_height(class);
            text(class, (x, baseline), line, out);
        }
        out.push_str("</g>\n");
    }

    /// Where there is a way back too, each draws the half that arrives, so each has its own style.
    fn line(&self, from: usize, to: usize, way: &Way, out: &mut String, labels: &mut String) {
        let (a, b) = (self.port(from, to), self.port(to, from));
        let two_way = self.graph.ways.get(&(to, from)).filter(|_| self.is_line(to, from));
        let at = |share: f64| (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share);
        let start = if two_way.is_some() { at(0.5) } else { a };
        let _ = writeln!(
            out,
            "<path class=\"way {0}\" d=\"M{1:.1} {2:.1}L{3:.1} {4:.1}\" marker-end=\"url(#{0})\"><title>{5}</title></path>",
            class(way),
            start.0,
            start.1,
            b.0,
            b.1,
            escape_markup(&shorten(&way.label, 200))
        );
        if !self.needs_label(from, to, way) {
            return;
        }
        let shared = two_way.is_some_and(|back| self.needs_label(to, from, back));
        let (label, level) = (shorten(&way.label, 12), (a.1 - b.1).abs() < SMALL_LINE_HEIGHT);
        let (x, y) = match (level, shared) {
            (true, _) => (at(0.5).0, a.1 + 11.0_f64.copysign(a.0 - b.0)),
            (false, true) => (at(0.5).0, at(0.5).1 + 6.0_f64.copysign(b.1 - a.1)),
            (false, false) => at(0.5),
        };
        let wide = 6.0 * width(&label) as f64 + 4.0;
        let _ = writeln!(
            labels,
            "<rect class=\"paper\" x=\"{:.1}\" y=\"{:.1}\" width=\"{wide}\" height=\"12\"/>",
            x - wide / 2.0,
            y - 6.0
        );
        text(&format!("small {}", class(way)), (x, y + 3.5), &label, labels);
    }

    /// A way needs no label if the line points where the compass does.
    fn needs_label(&self, from: usize, to: usize, way: &Way) -> bool {
        let (a, b) = (self.grid.cells[from], self.grid.cells[to]);
        let drawn = ((b.0 - a.0).signum(), (b.1 - a.1).signum());
        !way.is_link && !way.label.is_empty() && way.bearing.and_then(step) != Some(drawn)
    }
}

fn line_height(class: &str) -> f64 {
    if class == "title" { LINE_HEIGHT } else { SMALL_LINE_HEIGHT }
}
