//! What a site needs of the place where it runs.

use std::path::PathBuf;
use std::sync::Arc;

use koine_core::engine::Asset;
use koine_core::{Engine, GameId, Setup};
use koine_dialects::Files;

/// Supplies a [`Site`](crate::Site) with its story, a storage and randomness.
pub trait Host {
    /// The latest good version of the story.
    fn engine(&self) -> Arc<dyn Engine>;

    /// The name of the story's file without its extension, with which those of its saves begin.
    fn name(&self) -> String;

    /// The story's title, or else its file's name.
    fn title(&self) -> String {
        self.engine().presentation().title.clone().unwrap_or_else(|| self.name())
    }

    /// What the story may read, and its first file among that.
    fn files(&self) -> (Arc<dyn Files>, PathBuf);

    /// Whether the page may have this picture or tune before a game has shown it.
    fn offers(&self, asset: &Asset) -> bool;

    /// The dice and the storage for a game.
    fn setup(&mut self) -> Setup;

    /// An identity that no other game has.
    fn fresh_id(&mut self) -> GameId;

    /// Looks for a new version of the story.
    fn refresh(&mut self) {}

    /// Goes up whenever the story or its problems change.
    fn revision(&self) -> u64 {
        0
    }

    /// Why the story's files as they are now cannot be played.
    fn problems(&self) -> &[String] {
        &[]
    }
}
