//! `koine map`: [`graph`] finds the ways between places, [`arrange`] puts the places on a grid,
//! and [`svg`] or [`dot`] writes them down.

mod arrange;
mod dot;
mod graph;
mod svg;

use std::path::PathBuf;

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::load;
use crate::{disk, report};
use graph::Graph;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// The file to write: FILE.svg for a picture, FILE.dot for Graphviz
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Outcome {
    let extension = args.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let draw = match extension.as_str() {
        "svg" => svg::draw,
        "dot" | "gv" => dot::draw,
        _ => return Err(Failure::Usage("the map's file must end in .svg or .dot".into())),
    };
    let loaded = load(&args.story)?;
    let graph = Graph::of(&loaded);
    disk::write_through(&args.output, draw(&graph).as_bytes())
        .map_err(disk::cannot_write(&args.output))?;
    report::remark(&format!(
        "Wrote {}: {}.",
        args.output.display(),
        report::count(loaded.story().places.len(), "place")
    ));
    Ok(())
}
