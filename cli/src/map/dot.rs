//! The map in Graphviz's language.

use std::fmt::Write;

use super::graph::Graph;
use super::svg::shorten;

const LABEL_CELLS: usize = 32;
const NODES: &str = "  node [shape=box, style=rounded];";

pub fn is_map(text: &str) -> bool {
    text.starts_with("digraph \"") && text.lines().nth(1) == Some(NODES)
}

pub fn draw(graph: &Graph) -> String {
    let mut out = format!("digraph {} {{\n{NODES}\n", quote(&graph.title));
    for (index, spot) in graph.spots.iter().enumerate() {
        let extra = match () {
            () if index == graph.start => ", penwidth=3",
            () if spot.anywhere => ", style=dotted",
            () => "",
        };
        let _ = writeln!(
            out,
            "  {} [label={}{extra}];",
            quote(&spot.name),
            quote(&shorten(spot.title(), LABEL_CELLS))
        );
    }
    for (&(from, to), way) in &graph.ways {
        let (from, to) = (quote(&graph.spots[from].name), quote(&graph.spots[to].name));
        let style = if way.fixed { "" } else { ", style=dashed" };
        let _ = writeln!(
            out,
            "  {from} -> {to} [label={}{style}];",
            quote(&shorten(&way.label, LABEL_CELLS))
        );
    }
    out + "}\n"
}

/// Graphviz reads entities and backslashes even inside quotes.
fn quote(text: &str) -> String {
    let text = crate::report::printable(text).replace('\n', " ");
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}
