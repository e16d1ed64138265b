//! Stories that bring their own engine, and have no rules that Koine could read.

use std::path::Path;
use std::sync::Arc;

use koine_core::Engine;

use crate::{Dialect, Imprint, Options, Sources};

/// Turns a dialect's file into an engine, and not into a story.
pub trait Loader: Dialect {
    /// What messages call its files.
    fn kind(&self) -> &'static str;

    /// Whether this is surely one of its files, whatever the name.
    fn claims(&self, _content: &[u8]) -> bool {
        false
    }

    /// Loads the file at `path`, or reports to `sources` why not.
    fn load(
        &self,
        path: &Path,
        content: Vec<u8>,
        options: &Options,
        sources: &mut Sources<'_>,
    ) -> Option<Program>;
}

/// What a [`Loader`] makes.
#[derive(Clone)]
pub struct Program {
    /// What plays it.
    pub engine: Arc<dyn Engine>,
    /// One file that holds all of it, for a pack. A loader [claims](Loader::claims) it.
    pub file: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// The engine's names that are not from that file.
    pub imprint: Imprint,
    /// The engine's pictures by name, as PNG or JPEG.
    pub pictures: Arc<[(String, Vec<u8>)]>,
}
