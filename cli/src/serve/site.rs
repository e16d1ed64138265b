//! One story, and the games that tabs are playing of it.

use indexmap::IndexMap;
use serde::Deserialize;

use super::game::Game;
use super::log::Asset;
use super::update::{Extent, Update};
use super::watch::Watch;
use crate::play::fresh_seed;
use crate::saves::Saves;

const MOST_GAMES: usize = 32;

/// What a tab can do to its game.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Input(String),
    /// Takes or declines the offer of the autosave.
    Resume(bool),
}

pub struct Site {
    watch: Watch,
    saves: Saves,
    seed: Option<u64>,
    /// By their ids. The one that has been left alone longest is first.
    games: IndexMap<String, Game>,
}

impl Site {
    pub fn new(watch: Watch, saves: Saves, seed: Option<u64>) -> Site {
        Site { watch, saves, seed, games: IndexMap::new() }
    }

    /// Begins a game.
    pub fn open(&mut self) -> Result<Update<'_>, String> {
        self.watch.refresh();
        let game = Game::new(&self.watch, &self.saves, self.seed.unwrap_or_else(fresh_seed))?;
        if self.games.len() == MOST_GAMES {
            // A game without a move is no loss.
            let idle = self.games.values().position(Game::is_untouched);
            self.games.shift_remove_index(idle.unwrap_or(0));
        }
        // The hasher behind these has random keys, so an id cannot be guessed.
        let id = format!("{:016x}{:016x}", fresh_seed(), fresh_seed());
        let game = self.games.entry(id.clone()).or_insert(game);
        Ok(Update { id, game, watch: &self.watch, extent: Extent::Whole })
    }

    /// A game, on the latest version of the story.
    pub fn look(&mut self, id: &str) -> Option<Update<'_>> {
        let index = self.visit(id)?;
        self.watch.refresh();
        self.games[index].follow(&self.watch);
        self.update(index, Extent::Whole)
    }

    pub fn act(&mut self, id: &str, action: &Action) -> Option<Update<'_>> {
        let index = self.visit(id)?;
        let game = &mut self.games[index];
        // A link's number means what it meant on the player's screen, so edits come second.
        let extent = match action {
            Action::Input(line) => game.input(line),
            Action::Resume(wanted) => game.resume(*wanted),
        };
        self.watch.refresh();
        let extent = if game.follow(&self.watch) { Extent::Whole } else { extent };
        self.update(index, extent)
    }

    pub fn transcript(&self, id: &str) -> Option<String> {
        Some(self.games.get(id)?.log().transcript(self.watch.loaded()))
    }

    pub fn picture(&self, file: &str) -> Option<Vec<u8>> {
        self.has(&Asset::Picture(file.into())).then(|| self.watch.origin().picture(file))?
    }

    /// The name and content of a tune's file.
    pub fn music(&self, tune: &str) -> Option<(String, Vec<u8>)> {
        self.has(&Asset::Tune(tune.into())).then(|| self.watch.origin().music(tune))?
    }

    /// Foreign code makes up names as it runs, so those that a game has shown count too.
    fn has(&self, asset: &Asset) -> bool {
        self.watch.names(asset) || self.games.values().any(|game| game.log().has_shown(asset))
    }

    fn visit(&mut self, id: &str) -> Option<usize> {
        let (index, last) = (self.games.get_index_of(id)?, self.games.len() - 1);
        self.games.move_index(index, last);
        Some(last)
    }

    fn update(&self, index: usize, extent: Extent) -> Option<Update<'_>> {
        let (id, game) = self.games.get_index(index)?;
        Some(Update { id: id.clone(), game, watch: &self.watch, extent })
    }
}
