//! The site of a published page, which has one packed story and no server.

mod claim;
mod mirror;

use std::path::PathBuf;
use std::sync::Arc;

use koine_core::engine::Asset;
use koine_core::{Dice, Engine, GameId, Setup, Timestamp};
use koine_dialects::{Diagnostics, Files, Opened, bundle};

use crate::{Host, Request, Response, Site};
use claim::Claim;
pub use mirror::Mirror;

/// A [`Site`] that does no I/O. Its page gives it the time, and keeps its [`Mirror`] in step with
/// the browser's storage.
pub struct Standalone(Site<Embedded>);

struct Embedded {
    story: Opened,
    name: String,
    mirror: Mirror,
    entropy: Dice,
    seed: Option<u64>,
}

impl Standalone {
    /// Opens the [`bundle`] of the story whose file had this name. `entropy` must be random, since
    /// games get their identities from it. A `seed` gives them all the same dice.
    pub fn open(
        bundle: &[u8],
        name: String,
        entropy: u64,
        seed: Option<u64>,
    ) -> Result<Standalone, Diagnostics> {
        let story = bundle::open(name.as_ref(), bundle)?;
        let (mirror, entropy) = (Mirror::default(), Dice::new(entropy));
        Ok(Standalone(Site::new(Embedded { story, name, mirror, entropy, seed })))
    }

    /// Answers the page.
    pub fn answer(&mut self, request: Request<'_>, now: Timestamp) -> Response {
        self.mirror().set_clock(now);
        self.0.answer(request)
    }

    /// The story's stored files.
    pub fn mirror(&self) -> &Mirror {
        &self.0.host().mirror
    }

    /// What to store, as JSON, so that later versions of the story find its files. Its field `home`
    /// says where those are. `stored` are the claims that the browser holds, of any story.
    pub fn claim(&self, stored: &[String], address: &str) -> String {
        let Embedded { story, name, .. } = self.0.host();
        let stored = stored.iter().filter_map(|text| serde_json::from_str(text).ok());
        let claim = Claim::new(&*story.engine(), name, address).succeed(stored);
        serde_json::to_string(&claim).unwrap_or_default()
    }
}

impl Host for Embedded {
    fn engine(&self) -> Arc<dyn Engine> {
        self.story.engine()
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn files(&self) -> (Arc<dyn Files>, PathBuf) {
        (self.story.files.clone(), self.story.main.clone())
    }

    /// A pack holds nothing private.
    fn offers(&self, _: &Asset) -> bool {
        true
    }

    fn setup(&mut self) -> Setup {
        let mut setup = Setup::new(self.seed.unwrap_or_else(|| self.entropy.draw()));
        (setup.repeats_dice, setup.storage) = (self.seed.is_some(), Box::new(self.mirror.clone()));
        setup
    }

    fn fresh_id(&mut self) -> GameId {
        GameId(u128::from(self.entropy.draw()) << 64 | u128::from(self.entropy.draw()))
    }
}
