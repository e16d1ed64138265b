//! What `/save` and the shelf keep of a game. Unlike a Quetzal file, it can be made at any prompt,
//! holds the screen and the dice, and follows the story to a new version.

use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use koine_core::engine::{Context, Game, LoadError, SaveData};
use koine_core::{Engine, Item, Items, Message, Words};
use serde::{Deserialize, Serialize};

use super::ZMachine;
use super::game::Play;
use super::log::Log;
use super::replay::replay;
use crate::quetzal;
use crate::turn::Devices;

const VERSION: u32 = 2;
/// How much of the last reply is kept to be shown again.
const REPLY_BYTES: usize = 16 << 10;

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    version: u32,
    /// The fingerprint of the story file.
    pub story: u64,
    pub place: String,
    moves: u32,
    seed: u64,
    /// The memory and the stack, in Base64.
    quetzal: String,
    devices: Devices,
    is_quitting: bool,
    reply: Items,
    log: Option<Log>,
}

impl SaveData for Saved {
    fn moves(&self) -> Option<u32> {
        Some(self.moves)
    }

    fn version(&self) -> u32 {
        self.version
    }
}

impl Saved {
    pub fn of(game: &Play) -> Saved {
        // The question for a transcript's file is not asked again.
        let asked = usize::from(game.state.devices.asks_for_transcript());
        let items = &game.frame.items[..game.frame.items.len().saturating_sub(asked)];
        let mut room = REPLY_BYTES;
        let fits = |item: &&Item| {
            let size = size_of::<Item>() + item.paragraph().map_or(0, |it| it.len());
            room.checked_sub(size).map(|rest| room = rest).is_some()
        };
        let kept = items.iter().rev().take_while(fits).count();
        let quetzal = quetzal::write(&game.engine.story, &game.state.snapshot, 0);
        Saved {
            version: VERSION,
            story: game.engine.story.fingerprint(),
            place: game.place().into(),
            moves: game.moves,
            seed: game.state.seed,
            quetzal: BASE64_STANDARD.encode(quetzal),
            devices: game.state.devices.clone(),
            is_quitting: game.is_quitting,
            reply: items[items.len() - kept..]
                .iter()
                .filter(|it| **it != Item::Join)
                .cloned()
                .collect(),
            log: game.log.clone(),
        }
    }

    /// The game, in the story that it was saved in.
    pub fn load(&self, engine: Arc<ZMachine>, context: &mut Context) -> Result<Play, LoadError> {
        let bytes = BASE64_STANDARD.decode(&self.quetzal).map_err(|_| Message::CauseDamaged)?;
        let (snapshot, _) = quetzal::read(&engine.story, &bytes)?;
        let mut game = Play::new(engine, snapshot, self.devices.clone(), self.seed, context);
        (game.moves, game.is_quitting, game.log) = (self.moves, self.is_quitting, self.log.clone());
        game.frame.items = self.reply.clone();
        game.arrive(context);
        Ok(game)
    }

    /// The game that the same inputs give in another version of the story.
    pub fn replay(&self, engine: Arc<ZMachine>, context: &mut Context) -> Result<Play, LoadError> {
        let log = self.log.as_ref().ok_or(Message::CauseChangedWithoutMoves)?;
        let notice =
            engine.locale().text(Words::sentences([Message::StoryChanged, Message::MovesReplayed]));
        let replayed = replay(engine.clone(), self.seed, log, context.detached())?;
        let mut game = Saved::of(&replayed).load(engine, context)?;
        game.frame.notices = vec![notice];
        Ok(game)
    }
}
