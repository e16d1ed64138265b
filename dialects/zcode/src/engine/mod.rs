//! The Z-machine as an [`Engine`].

mod game;
mod identity;
mod log;
mod replay;
mod save;

use std::sync::Arc;

use koine_common::Imprint;
use koine_core::engine::{
    Asset, Context, Game, Identity, LoadError, Restored, Save, SaveFormat, Start,
};
use koine_core::story::Presentation;
use koine_core::{Engine, Fault, Message};

use crate::memory::Memory;
use crate::quetzal;
use crate::story_file::{BadStory, StoryFile};
use game::Play;
use save::Saved;

/// A step is about one instruction. A turn of a large game takes some hundred thousand.
const TURN_STEPS: u64 = 500_000_000;
/// The name of the only picture, less its extension.
pub(crate) const COVER: &str = "cover";

/// A story file that is ready to play.
pub struct ZMachine {
    story: Arc<StoryFile>,
    presentation: Presentation,
    step_limit: u64,
}

impl ZMachine {
    /// Takes bare Z-code, and what is known of it besides. The code itself tells an IFID, and its
    /// dictionary tells English, German and Italian.
    pub fn new(code: Vec<u8>, names: &Imprint) -> Result<ZMachine, BadStory> {
        let story = Arc::new(StoryFile::new(code)?);
        let mut presentation = Presentation::default();
        presentation.language = identity::language(&Memory::new(story.clone()));
        presentation.ifid = identity::ifid(&story);
        presentation.cover = names.cover.as_ref().map(|cover| cover.named(COVER));
        names.apply(&mut presentation);
        Ok(ZMachine { story, presentation, step_limit: TURN_STEPS })
    }

    /// The same with another limit on the steps of a turn.
    pub fn with_step_limit(self, step_limit: u64) -> ZMachine {
        ZMachine { step_limit, ..self }
    }
}

/// The story file, so that a pack needs no second copy.
impl AsRef<[u8]> for ZMachine {
    fn as_ref(&self) -> &[u8] {
        &self.story.bytes
    }
}

impl Engine for ZMachine {
    fn start(self: Arc<Self>, start: Start, context: &mut Context) -> Result<Box<dyn Game>, Fault> {
        Ok(Box::new(Play::start(self, start.seed, context)?))
    }

    fn restore(self: Arc<Self>, save: &Save, context: &mut Context) -> Result<Restored, LoadError> {
        let saved = save.data::<Saved>()?;
        let is_outdated = saved.story != self.story.fingerprint();
        let game =
            if is_outdated { saved.replay(self, context) } else { saved.load(self, context) };
        Ok(Restored {
            game: Box::new(game?),
            is_whole: !is_outdated,
            is_outdated,
            is_mid_turn: false,
        })
    }

    fn restore_file(
        self: Arc<Self>,
        bytes: &[u8],
        context: &mut Context,
    ) -> Result<Box<dyn Game>, LoadError> {
        let (snapshot, address) = quetzal::read(&self.story, bytes)?;
        let game = Play::from_file(self, &snapshot, address, context);
        Ok(Box::new(game.map_err(|fault| LoadError::Engine(fault.into()))?))
    }

    fn has_grid(&self) -> bool {
        true
    }

    fn save_format(&self) -> SaveFormat {
        SaveFormat::of::<Saved>()
    }

    fn place_in(&self, save: &Save) -> String {
        save.data::<Saved>().map(|saved| saved.place.clone()).unwrap_or_default()
    }

    fn presentation(&self) -> &Presentation {
        &self.presentation
    }

    fn help(&self) -> Message {
        Message::HelpOwnParser
    }

    fn identity(&self) -> Identity {
        Identity {
            dialect: "zcode".into(),
            texts: identity::texts(&Memory::new(self.story.clone())),
        }
    }

    fn assets(&self) -> Vec<Asset> {
        self.presentation.cover.iter().cloned().map(Asset::Picture).collect()
    }
}
