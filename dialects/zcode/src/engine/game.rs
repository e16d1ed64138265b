//! A game in progress.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use koine_core::engine::{Context, Cost, Game, Refusal, Save, Waiting};
use koine_core::story::Fingerprint;
use koine_core::story::Picture;
use koine_core::{
    Engine, Event, Expects, Fault, Frame, Item, Jump, Scene, ScreenSize, SessionError, UpperWindow,
};

use super::log::{Entry, Log};
use super::save::Saved;
use super::{ZMachine, identity};
use crate::memory::Memory;
use crate::processor::{Processor, Snapshot};
use crate::trap::Trap;
use crate::turn::{Devices, Input, State, Turn, Undo, save_name};

/// How players leave a game, in the languages whose libraries there are most games for.
const QUIT_WORDS: [&str; 8] = ["q", "quit", "ende", "beenden", "basta", "esci", "fine", "uscire"];
const YES_WORDS: [&str; 7] = ["y", "yes", "j", "ja", "s", "si", "sì"];

pub struct Play {
    pub engine: Arc<ZMachine>,
    pub state: State,
    /// A copy has none until it is played.
    processor: Option<Processor>,
    pub frame: Frame,
    /// `None` if the game does not follow from its seed and its inputs.
    pub log: Option<Log>,
    pub moves: u32,
    /// Whether the player has asked to quit, and the story has done so or is making sure.
    pub is_quitting: bool,
    place: OnceCell<String>,
    /// What the state had allocated at the last copy.
    copied: Cell<usize>,
}

impl Play {
    /// It has yet to get a turn, which gives it a frame.
    pub fn new(
        engine: Arc<ZMachine>,
        snapshot: Snapshot,
        mut devices: Devices,
        seed: u64,
        context: &Context,
    ) -> Play {
        devices.screen.resize(context.screen(), engine.story.version);
        let (allocated, snapshot) = (snapshot.weight, Arc::new(snapshot));
        let state = State { snapshot, devices, undo: Undo::default(), seed, allocated };
        let (frame, place, copied) = Default::default();
        let (processor, log) = (None, None);
        Play { engine, state, processor, frame, log, moves: 0, is_quitting: false, place, copied }
    }

    fn unplayed(engine: Arc<ZMachine>, seed: u64, context: &Context) -> Play {
        let snapshot = Snapshot::initial(engine.story.dynamic());
        Play::new(engine, snapshot, Devices::new(seed), seed, context)
    }

    pub fn start(engine: Arc<ZMachine>, seed: u64, context: &mut Context) -> Result<Play, Fault> {
        let mut game = Play::unplayed(engine, seed, context);
        game.open(context, |turn| turn.begin())?;
        // Each player begins with an empty screen.
        if game.frame.items.first() == Some(&Item::Clear) {
            game.frame.items.remove(0);
        }
        if let Some(file) = game.engine.presentation.cover.clone() {
            game.frame.items.insert(0, Item::Picture(Picture { file, screen: None, cutout: None }));
        }
        (game.log, game.frame.jump) = (Some(Log::default()), None);
        Ok(game)
    }

    /// The game of a Quetzal file. Many stories arrange their windows only when they begin, so it
    /// begins first.
    pub fn from_file(
        engine: Arc<ZMachine>,
        snapshot: &Snapshot,
        address: u32,
        context: &mut Context,
    ) -> Result<Play, Fault> {
        let mut game = Play::start(engine, context.next_seed(0), &mut context.detached())?;
        game.state.devices.wait = None;
        game.open(context, |turn| turn.go_on_from(snapshot, address))?;
        (game.log, game.moves) = (None, 1);
        Ok(game)
    }

    fn open(
        &mut self,
        context: &mut Context,
        begin: impl FnOnce(&mut Turn) -> Result<(), Trap>,
    ) -> Result<(), Fault> {
        let mut turn = self.turn(context);
        begin(&mut turn).and_then(|()| turn.run()).map_err(|trap| turn.fault(trap))?;
        self.frame = turn.finish().0;
        Ok(())
    }

    pub fn turn<'a>(&'a mut self, context: &'a mut Context) -> Turn<'a> {
        let processor = self.processor.get_or_insert_with(|| {
            let mut processor = Processor::new(self.engine.story.clone());
            processor.restore(&self.state.snapshot);
            processor
        });
        processor.allow(self.engine.step_limit);
        self.place.take();
        Turn::new(processor, &mut self.state, context, self.engine.locale())
    }

    pub fn play(
        &mut self,
        event: Option<Event>,
        line: &str,
        context: &mut Context,
    ) -> Result<Cost, Refusal> {
        let is_name = self.frame.expects == Expects::Name;
        let mut turn = self.turn(context);
        turn.take(event, line)?;
        turn.run().map_err(|trap| Refusal::Fault(turn.fault(trap)))?;
        let (frame, cost) = turn.finish();
        if event != Some(Event::Timer) {
            let is_among =
                |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(line));
            let confirms = frame.ended() && (self.is_quitting || is_among(&YES_WORDS));
            self.is_quitting = confirms || is_among(&QUIT_WORDS);
            self.moves = self.moves.saturating_add(1);
        }
        match (frame.jump, &mut self.log) {
            (Some(Jump::Restart), _) => (self.log, self.moves) = (Some(Log::default()), 0),
            (Some(_), _) => self.log = None,
            (None, Some(log)) if log.is_too_long() => self.log = None,
            (None, Some(log)) if is_name => log.push(Entry::Name(!line.is_empty())),
            (None, Some(log)) => log.note(event, line),
            (None, None) => {}
        }
        self.frame = frame;
        Ok(cost)
    }

    /// Lets the story's RESTORE take what `/save` has made. True if there is such a save.
    fn load_instead(&mut self, line: &str, context: &mut Context) -> Result<bool, Refusal> {
        if line.is_empty()
            || self.state.devices.wait.is_none_or(|it| it.input != Input::NameToRestore)
        {
            return Ok(false);
        }
        let Some(name) = save_name(line).filter(|name| context.saves().contains(name)) else {
            return Ok(false);
        };
        let loaded = context.load(&name, self.engine.clone());
        let loaded: Box<dyn std::any::Any> = loaded.map_err(|it| SessionError::Load(name, it))?;
        if let Ok(game) = loaded.downcast::<Play>() {
            *self = *game;
            self.frame.jump = Some(Jump::Load);
        }
        Ok(true)
    }

    /// Makes it what a save of it would be when loaded, with the same last reply.
    pub fn arrive(&mut self, context: &mut Context) {
        let items = std::mem::take(&mut self.frame.items);
        self.frame = self.turn(context).arrive();
        self.frame.items = items;
        self.log.iter_mut().for_each(|log| log.push(Entry::Load));
    }

    /// Those of the last turn.
    pub fn steps_taken(&self) -> u64 {
        self.processor.as_ref().map_or(0, Processor::steps_taken)
    }

    fn memory(&self) -> Memory {
        let mut memory = Memory::new(self.engine.story.clone());
        memory.dynamic_mut().copy_from_slice(&self.state.snapshot.memory());
        memory
    }
}

impl Game for Play {
    fn input(&mut self, line: &str, context: &mut Context) -> Result<Cost, Refusal> {
        if self.load_instead(line, context)? {
            return Ok(Cost::Unrepeatable);
        }
        self.play(None, line, context)
    }

    fn event(&mut self, event: Event, typed: &str, context: &mut Context) -> Result<Cost, Refusal> {
        self.play(Some(event), typed, context)
    }

    fn resize(&mut self, size: ScreenSize) -> bool {
        self.state.devices.screen.resize(size, self.engine.story.version)
    }

    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn copy(&self) -> Box<dyn Game> {
        self.copied.set(self.state.allocated);
        Box::new(Play {
            engine: self.engine.clone(),
            state: self.state.clone(),
            processor: None,
            frame: self.frame.clone(),
            log: self.log.clone(),
            place: OnceCell::new(),
            copied: self.copied.clone(),
            ..*self
        })
    }

    /// A copy shares with the one before it all the pages that are older than that.
    fn weight(&self) -> usize {
        let window = self.state.devices.screen.upper.size() * size_of::<koine_core::Cell>();
        let pages = self.state.allocated.wrapping_sub(self.copied.get());
        let lists = self.log.as_ref().map_or(0, Log::weight) + self.state.undo.weight();
        size_of::<Play>() + window + lists + pages
    }

    fn save(&self) -> Save {
        Save::new(Saved::of(self))
    }

    fn seed(&self) -> u64 {
        self.state.seed
    }

    fn progress(&self) -> Fingerprint {
        let moved = identity::moved(&self.memory(), &Memory::new(self.engine.story.clone()));
        Fingerprint::of(&(self.place(), moved, self.frame.expects))
    }

    fn waiting(&self) -> Waiting {
        match self.frame.expects {
            _ if self.is_quitting => Waiting::Dialogue,
            Expects::Name => Waiting::Dialogue,
            Expects::Nothing => Waiting::Nothing,
            _ => Waiting::Move,
        }
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        self.frame.items.iter().for_each(|item| scene.show(item));
        scene
    }

    /// What the status line begins with, which by custom is the room.
    fn place(&self) -> &str {
        self.place.get_or_init(|| {
            let window = self.upper_window().filter(|window| window.is_status_line());
            let status = window.map(UpperWindow::text).unwrap_or_default();
            let line = status.trim_start().lines().next().unwrap_or_default();
            line.split("  ").next().unwrap_or_default().into()
        })
    }

    fn upper_window(&self) -> Option<&UpperWindow> {
        self.state.devices.screen.window()
    }
}
