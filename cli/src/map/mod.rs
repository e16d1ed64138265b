//! `koine map` draws the library's [`Map`], as [`dot`] or as [`svg`].
//!
//! For a picture, the ways are gathered into a [`passage`] for each two spots. [`arrange`] gives
//! each spot a cell, and [`plan`] has each passage take a [`route`] and a [`label`] on the [`lattice`].

mod arrange;
mod dot;
mod geometry;
mod label;
mod lattice;
mod lettering;
mod passage;
mod plan;
mod route;
mod svg;

use std::path::{Path, PathBuf};

use koine_core::map::Map;

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::load_rules;
use crate::output::{Choice, Force, Kind, Output};
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// The file to write: FILE.svg for a picture, FILE.dot for Graphviz
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format, if the file's extension does not tell; without either, svg
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Svg,
    Dot,
}

impl Format {
    /// The format that a file's extension stands for.
    pub fn of(file: &Path) -> Option<Format> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "svg" => Some(Format::Svg),
            "dot" | "gv" => Some(Format::Dot),
            _ => None,
        }
    }

    /// Whether Koine drew this, in this format.
    pub fn is_map(self, text: &str) -> bool {
        match self {
            Format::Svg => svg::is_map(text),
            Format::Dot => dot::is_map(text),
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let default = args.output.extension().is_none().then_some(Format::Svg);
    let format = args.format.or(Format::of(&args.output)).or(default).ok_or_else(|| {
        Failure::Usage("the map's file must end in .svg or .dot, unless --format names one".into())
    })?;
    let loaded = load_rules(&args.story)?;
    let output = Output::claim(Choice::User(&args.output), Kind::Map(format), &loaded, args.force)?;
    let draw = match format {
        Format::Svg => svg::draw,
        Format::Dot => dot::draw,
    };
    output.write(draw(&Map::of(&loaded.machine), &loaded.title()).as_bytes())?;
    report::remark(&format!(
        "Wrote {}: {}.",
        args.output.display(),
        report::count(loaded.story().places.len(), "place")
    ));
    Ok(())
}
