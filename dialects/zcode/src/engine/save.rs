//! What `/save` and the shelf keep of a game. Unlike a Quetzal file, it can be made at any prompt,
//! holds the screen and the dice, and follows the story to a new version.

use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use koine_core::engine::{Context, Game, LoadError, Refusal, SaveData};
use koine_core::{Engine, Event, Expects, Item, Items, Keypress, Message, Words};
use serde::{Deserialize, Serialize};

use super::ZMachine;
use super::game::Play;
use super::log::{Entry, Log};
use crate::quetzal;
use crate::turn::Devices;

const VERSION: u32 = 2;
/// How much of the last reply is kept to be shown again.
const REPLY_BYTES: usize = 16 << 10;
/// A replay may take as long as so many runaway turns.
const REPLAY_TURNS: u64 = 10;
/// What a turn costs at least, in steps.
const TURN_STEPS: u64 = 2000;
/// A new version may have gained so many pauses in a row.
const MOST_NEW_PAUSES: usize = 8;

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

fn because(cause: Message) -> LoadError {
    LoadError::Engine(Words::from(cause).into())
}

impl Saved {
    pub fn of(game: &Play) -> Saved {
        let (items, mut room) = (&game.frame.items, REPLY_BYTES);
        let fits = |item: &&Item| {
            let size = size_of::<Item>() + item.paragraph().map_or(0, |it| it.len());
            room.checked_sub(size).map(|rest| room = rest).is_some()
        };
        let kept = items.iter().rev().take_while(fits).count();
        let quetzal = quetzal::write(&game.engine.story, &game.state.snapshot, 0);
        Saved {
            version: VERSION,
            story: game.engine.fingerprint(),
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
        let bytes =
            BASE64_STANDARD.decode(&self.quetzal).map_err(|_| because(Message::CauseDamaged))?;
        let (snapshot, _) = quetzal::read(&engine.story, &bytes)?;
        let mut game = Play::new(engine, snapshot, self.devices.clone(), self.seed, context);
        game.frame = game.turn(context).arrive();
        game.frame.items = self.reply.clone();
        (game.moves, game.is_quitting, game.log) = (self.moves, self.is_quitting, self.log.clone());
        Ok(game)
    }

    /// The game that the same inputs give in another version of the story.
    pub fn replay(&self, engine: Arc<ZMachine>, context: &mut Context) -> Result<Play, LoadError> {
        let log = self.log.as_ref().ok_or_else(|| because(Message::CauseChangedWithoutMoves))?;
        let mut context = context.detached();
        let (locale, steps_left) =
            (engine.locale(), engine.step_limit.saturating_mul(REPLAY_TURNS));
        let game = Play::start(engine, self.seed, &mut context);
        let game = game.map_err(|fault| LoadError::Engine(fault.into()))?;
        let mut replay = Replay { game, context, steps_left };
        log.entries().try_for_each(|entry| replay.play(entry))?;
        let mut game = replay.game;
        let notices = [Message::StoryChanged, Message::MovesReplayed];
        game.frame.notices = vec![locale.text(Words::sentences(notices))];
        (game.frame.error, game.frame.request, game.frame.jump) = (None, None, None);
        Ok(game)
    }
}

struct Replay {
    game: Play,
    context: Context,
    steps_left: u64,
}

impl Replay {
    /// Keys and ticks that the story no longer waits for are left out, and new pauses are passed.
    fn play(&mut self, entry: &Entry) -> Result<(), LoadError> {
        let (event, typed, times) = match entry {
            Entry::Key(key, typed) => (Event::Key(*key), &**typed, 1),
            Entry::Ticks(count) => (Event::Timer, "", *count),
            Entry::Line(line) => {
                for _ in 0..MOST_NEW_PAUSES {
                    if self.game.frame.expects == Expects::Key {
                        self.give(Some(Event::Key(Keypress::Character(' '))), "")?;
                    }
                }
                return match self.game.frame.expects {
                    Expects::Command => self.give(None, line),
                    Expects::Name if line.is_empty() => self.give(None, line),
                    // The new version ends sooner.
                    Expects::Nothing => Ok(()),
                    _ => Err(because(Message::CauseMovesDoNotFit)),
                };
            }
        };
        for _ in 0..times {
            if !self.game.frame.awaits(event) {
                break;
            }
            self.give(Some(event), typed)?;
        }
        Ok(())
    }

    fn give(&mut self, event: Option<Event>, line: &str) -> Result<(), LoadError> {
        self.game.play(event, line, &mut self.context).map_err(|refusal| match refusal {
            Refusal::Fault(fault) => LoadError::Engine(fault.into()),
            _ => because(Message::CauseMovesDoNotFit),
        })?;
        let left = self.steps_left.checked_sub(self.game.steps_taken() + TURN_STEPS);
        self.steps_left = left.ok_or_else(|| because(Message::CauseMovesDoNotFit))?;
        Ok(())
    }
}
