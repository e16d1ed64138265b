//! A site's story and saves, on the disk.

use std::path::PathBuf;
use std::sync::Arc;

use koine_core::engine::Asset;
use koine_core::{Engine, GameId, Setup};
use koine_dialects::Files;
use koine_web::Host;

use super::watch::Watch;
use crate::play;
use crate::saves::Saves;

pub struct Server {
    pub watch: Watch,
    pub saves: Saves,
    pub seed: Option<u64>,
}

impl Host for Server {
    fn engine(&self) -> Arc<dyn Engine> {
        self.watch.loaded().engine()
    }

    fn title(&self) -> String {
        self.watch.loaded().title()
    }

    fn name(&self) -> String {
        self.watch.loaded().files.name()
    }

    fn files(&self) -> (Arc<dyn Files>, PathBuf) {
        let files = self.watch.files();
        (files.readable, files.main)
    }

    fn offers(&self, asset: &Asset) -> bool {
        self.watch.names(asset)
    }

    fn setup(&mut self) -> Setup {
        let mut setup = play::setup(self.seed, self.saves.clone());
        setup.follows_edits = true;
        setup
    }

    fn fresh_id(&mut self) -> GameId {
        play::fresh_id()
    }

    fn refresh(&mut self) {
        self.watch.refresh();
    }

    fn revision(&self) -> u64 {
        self.watch.revision()
    }

    fn problems(&self) -> &[String] {
        self.watch.problems()
    }
}
