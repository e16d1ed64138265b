//! Runs a compiled story. The machine itself never changes; all that does is in a [`State`].

mod host;
mod naming;
mod observer;
pub(crate) mod output;
mod play;
mod printer;
mod printing;
mod run;
mod scope;
pub(crate) mod state;
mod trace;
mod values;

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use ecow::EcoVec;

use crate::command::{Command, Parser};
use crate::compile::ids::Class;
use crate::compile::layout::Slot;
use crate::compile::ops::{Pc, ServiceOp};
use crate::compile::{HasPicture, Program};
use crate::story::{
    Answering, Button, Fingerprint, Fingerprints, RoutineName, Span, Story, Wording,
};
use crate::{Extension, Fault, Item, limits};
pub(crate) use observer::{Observer, Unobserved, Update};
use output::Output;
pub use printer::Printer;
pub(crate) use run::DEEPEST_STACK;
pub(crate) use scope::Scope;
use state::{Address, Dice, Phase, Shown, State, Thread, World};
pub(crate) use trace::Trace;

/// A story that is ready to run.
pub struct Machine {
    story: Story,
    pub(crate) program: Program,
    pub(crate) parser: Parser,
    pub(crate) environment: Environment,
    // Only saves need these, so they are worked out at the first one.
    /// By [`Wording`].
    fingerprints: [OnceLock<Fingerprint>; 2],
    /// The world before `start` runs, followed by the worlds after it under several seeds.
    beginnings: OnceLock<Vec<World>>,
}

/// What a story needs from outside the core.
#[non_exhaustive]
pub struct Environment {
    /// Runs the story's foreign source.
    pub extension: Option<Arc<dyn Extension>>,
    /// Says whether a picture's file exists.
    pub has_picture: Box<HasPicture>,
    pub(crate) fingerprint: Box<Fingerprinter>,
}

type Fingerprinter = dyn Fn(&Story, Wording) -> Fingerprint + Send + Sync;

impl Environment {
    /// The default, for a story whose fingerprints have been worked out before. That takes longer
    /// than compiling it, and much code, which a program that uses only this does without.
    pub fn knowing(Fingerprints(known): Fingerprints) -> Environment {
        Environment::with(Box::new(move |_, wording| known[wording as usize]))
    }

    fn with(fingerprint: Box<Fingerprinter>) -> Environment {
        Environment { extension: None, has_picture: Box::new(|_| false), fingerprint }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Environment::with(Box::new(Story::fingerprint))
    }
}

/// Why the machine stopped running. `C` is [`Observer::Cancel`], which in play has no values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt<C = Infallible> {
    /// `prepare` is about to begin. This is the moment that a save holds.
    Boundary,
    /// A command or a link is due.
    Prompt,
    Question(Question),
    Service(ServiceOp),
    Ended(Option<Arc<str>>),
    /// The observer stopped the run in the middle of an op, so the state cannot be resumed.
    Cancelled(C),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    pub slot: Slot,
    pub highest: i32,
    pub answering: Answering,
}

impl Question {
    /// Whether this is one of its answers. 0 declines.
    pub(crate) fn takes(self, answer: i32) -> bool {
        (i32::from(self.answering != Answering::Optional)..=self.highest).contains(&answer)
    }
}

/// The steps that are left in a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fuel(i64);

impl Default for Fuel {
    fn default() -> Self {
        Fuel(limits::TURN_STEPS.into())
    }
}

impl Fuel {
    pub(crate) fn spent(self) -> u64 {
        (Fuel::default().0 - self.0).unsigned_abs()
    }
}

impl Machine {
    /// Compiles a story, or lists every reference in it that leads nowhere.
    pub fn new(mut story: Story, environment: Environment) -> Result<Machine, Vec<Fault>> {
        let mut program = Program::compile(&story, &environment.has_picture)?;
        // Few stories lack positions, so the others are spared a walk.
        if program.code.lacks_spans || program.sites.contains(&Span::AUTHOR) {
            story.number_spans();
            program = Program::compile(&story, &environment.has_picture)?;
        }
        let parser = Parser::new(&story, &program.layout.ids).map_err(|fault| vec![fault])?;
        let (fingerprints, beginnings) = Default::default();
        Ok(Machine { story, program, parser, environment, fingerprints, beginnings })
    }

    /// The story that it runs.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// What a routine prints in the world as it is before play begins.
    pub fn render(&self, routine: &RoutineName, seed: u64) -> Result<Vec<Item>, Fault> {
        let id = self.program.layout.ids.named(&self.story, Class::Routine, routine.as_str());
        let id = id.map_err(|undefined| undefined.at(Span::default()))?;
        self.print(&self.initial(seed), self.program.entry(id)).map(Vec::from_iter)
    }

    /// What the code prints up to its first halt. It runs on a copy, so it changes nothing.
    pub(crate) fn print(&self, state: &State, pc: Pc) -> Result<EcoVec<Item>, Fault> {
        let mut copy = state.clone();
        copy.thread = Thread { phase: Phase::Respond, next: pc.into(), stack: Vec::new() };
        let mut output = self.output();
        self.advance(&mut copy, &mut Fuel::default(), Some(&mut output), &mut Unobserved)?;
        Ok(output.finish())
    }

    pub(crate) fn output(&self) -> Output {
        Output::new(&self.story.presentation.format)
    }

    pub(crate) fn initial(&self, seed: u64) -> State {
        State {
            world: World { cells: self.program.layout.initial.clone(), ..World::default() },
            dice: Dice { seed, position: 0 },
            shown: Shown::default(),
            thread: Thread {
                phase: Phase::Start,
                next: self.program.start.into(),
                stack: Vec::new(),
            },
        }
    }

    pub(crate) fn fingerprint(&self, wording: Wording) -> Fingerprint {
        *self.fingerprints[wording as usize]
            .get_or_init(|| (self.environment.fingerprint)(&self.story, wording))
    }

    /// The baselines for a save in this phase: it holds each cell that differs from any of them,
    /// and is loaded on top of the first.
    ///
    /// If `start` rolls dice it is run with several seeds. A cell that the dice decide then differs
    /// from at least one baseline, and so is saved.
    pub(crate) fn beginnings(&self, phase: Phase) -> &[World] {
        const SAMPLES: u64 = 16;
        const MOST_STEPS: u64 = 1_000_000;
        let worlds = self.beginnings.get_or_init(|| {
            let mut worlds = vec![self.initial(0).world];
            let mut steps = 0;
            for seed in 0..SAMPLES {
                let (mut state, mut fuel) = (self.initial(seed), Fuel::default());
                // A `start` that asks or fails counts as far as it got.
                _ = self.advance(&mut state, &mut fuel, None, &mut Unobserved);
                steps += fuel.spent();
                self.enter_boundary(&mut state);
                worlds.push(state.world);
                if state.dice.position == 0 || (seed > 0 && steps > MOST_STEPS) {
                    break;
                }
            }
            worlds
        });
        if phase == Phase::Start { &worlds[..1] } else { &worlds[1..] }
    }

    /// Runs until there is a reason to stop. After a fault the state is not fit to go on with.
    pub(crate) fn advance<O: Observer>(
        &self,
        state: &mut State,
        fuel: &mut Fuel,
        output: Option<&mut Output>,
        observer: &mut O,
    ) -> Result<Halt<O::Cancel>, Fault> {
        if let Some(halt) = run::Run::new(self, state, output, observer).run(fuel)? {
            return Ok(halt);
        }
        if state.thread.phase == Phase::Prepare {
            self.clear_scratch(state);
            return Ok(Halt::Prompt);
        }
        self.enter_boundary(state);
        Ok(Halt::Boundary)
    }

    /// Makes `prepare` the next thing to run.
    pub(crate) fn enter_boundary(&self, state: &mut State) {
        self.clear_scratch(state);
        state.world.offers.clear();
        enter(state, Phase::Prepare, self.program.prepare.into());
    }

    fn clear_scratch(&self, state: &mut State) {
        state.world.cells[self.program.layout.lasting..].fill(0);
    }

    /// At a prompt: makes the response to a command the next thing to run.
    pub(crate) fn submit(&self, state: &mut State, command: &Command) {
        for &(field, cell) in &self.program.layout.fields {
            state.world.cells[cell as usize] = command[field];
        }
        enter(state, Phase::Respond, self.program.respond.into());
    }

    /// At a prompt: makes the offer with this index the next thing to run.
    pub(crate) fn follow(&self, state: &mut State, offer: usize) {
        let body = state.world.offers.get(offer).map(|offer| offer.body.clone());
        enter(state, Phase::Respond, body.unwrap_or_default());
    }

    /// The name of the player's place.
    pub(crate) fn place(&self, world: &World) -> &str {
        let index = self.program.layout.ids.index(Class::Place, world.here());
        index
            .and_then(|index| self.story.places.get_index(index))
            .map_or("", |(name, _)| name.as_str())
    }

    pub(crate) fn scope<'a>(&'a self, world: &'a World) -> Scope<'a> {
        Scope { layout: &self.program.layout, cells: &world.cells }
    }

    /// Where in the source the thread is: the innermost of the author's rules.
    pub(crate) fn position(&self, thread: &Thread) -> Span {
        self.position_within(&thread.next, thread)
    }

    /// The same for a running thread, whose `next` is stale because the interpreter has its own.
    fn position_within(&self, next: &Address, thread: &Thread) -> Span {
        let (mut address, mut callers) = (next, thread.stack.iter().rev());
        loop {
            let code =
                address.fragment.as_ref().map_or(&self.program.code, |fragment| &fragment.code);
            let at = code.position(address.pc.saturating_sub(1));
            match callers.next() {
                Some((_, caller)) if !at.is_authors() => address = caller,
                _ => return at,
            }
        }
    }
}

fn enter(state: &mut State, phase: Phase, next: Address) {
    state.thread.stack.clear();
    (state.thread.phase, state.thread.next) = (phase, next);
}

impl Slot {
    /// Stores an answer or a result, clamped to the variable's range.
    #[inline]
    pub(crate) fn store(self, world: &mut World, value: i32) {
        world.cells[self.cell as usize] = value.max(self.min).min(self.max);
    }
}

impl World {
    /// The index among the offers of the link with this number, counted from 1.
    pub(crate) fn link(&self, number: usize) -> Option<usize> {
        let mut links = self.offers.iter().enumerate().filter(|(_, offer)| offer.labelled);
        links.nth(number.checked_sub(1)?).map(|(index, _)| index)
    }

    /// The index among the offers of the one that this button follows.
    pub(crate) fn button(&self, button: Button) -> Option<usize> {
        self.offers.iter().rposition(|offer| offer.button == Some(button))
    }
}
