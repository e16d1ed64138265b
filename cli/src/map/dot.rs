//! The map in Graphviz's language: one node for each spot, and one edge for each way.

use std::collections::HashMap;
use std::fmt::Write;

use koine_core::map::Map;

use super::lettering::{shorten, wrap};

const LABEL_CELLS: usize = 32;
const TITLE_LINES: usize = 8;
const NODES: &str = "  node [shape=box, style=rounded];";

pub fn is_map(text: &str) -> bool {
    text.starts_with("digraph \"") && text.lines().nth(1) == Some(NODES)
}

pub fn draw(map: &Map, title: &str) -> String {
    let mut out = format!("digraph \"{}\" {{\n{NODES}\n", escape(title));
    let titles =
        Vec::from_iter(map.spots.iter().map(|it| wrap(&it.title, LABEL_CELLS, TITLE_LINES)));
    let mut namesakes = HashMap::new();
    titles.iter().for_each(|title| *namesakes.entry(title).or_insert(0) += 1);
    for (index, (spot, title)) in map.spots.iter().zip(&titles).enumerate() {
        let name = escape(&spot.name);
        let mut label = Vec::from_iter(title.iter().map(|line| escape(line))).join("\\n");
        if namesakes[title] > 1 && !spot.is_anywhere {
            let _ = write!(label, " ({name})");
        }
        let extra = match () {
            () if index == map.start => ", penwidth=3",
            () if spot.is_anywhere => ", style=dotted",
            () => "",
        };
        let _ = writeln!(out, "  \"{name}\" [label=\"{label}\"{extra}];");
    }
    for way in &map.ways {
        let [from, to] = [way.from, way.to].map(|spot| escape(&map.spots[spot].name));
        let label = escape(&shorten(way.means.label(), LABEL_CELLS));
        let style = if way.is_fixed { "" } else { ", style=dashed" };
        let _ = writeln!(out, "  \"{from}\" -> \"{to}\" [label=\"{label}\"{style}];");
    }
    out + "}\n"
}

/// Graphviz reads entities and backslashes even inside quotes.
fn escape(text: &str) -> String {
    let text = crate::report::printable(text).replace('\n', " ");
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
