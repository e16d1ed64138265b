//! The successor function: every step from a state, by each input with each outcome of the dice.

mod accounts;
mod command_memo;
mod coverage;
mod detours;
mod dice;
mod drops;
mod evaluator;
mod footprint;
mod inputs;
mod merging;
mod monitor;
mod orders;
mod probes;
mod reliance;
mod run;
mod sightings;
mod symbolic;
mod tail_memo;
mod trials;
mod unwanted;
mod what_if;

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::graph::{Graph, Node};
use super::keys::{Awaits, DeadMemory, Keys};
use super::symbol::{FIELDS, Symbol, is_symbol};
use super::things::{Facts, Interest, Things};
use super::{Allowance, Context, Limit, Precision, Reduction, Refinement};
use crate::command::{Command, Parser, Spellings};
use crate::compile::ids::{CARRIED, Class, Id, NOTHING, WORN};
use crate::compile::layout::{Cell, Column, HOLDERS, Slot};
use crate::compile::ops::{Pc, ServiceOp};
use crate::machine::state::{Address, Dice, ForeignState, Phase, State, Thread, World};
use crate::machine::{Fuel, Halt, Observer, Question, Update};
use crate::story::{Answering, Block, Field, Grammar, Role, Span, Token};
use crate::{Fault, Item, Machine, Priority};
use command_memo::CommandMemo;
pub use coverage::Coverage;
use detours::Detour;
use footprint::Footprint;
use inputs::Template;
pub use inputs::{Input, flag_of, offers, priority};
use monitor::{Cancel, Effects, Monitor};
pub use monitor::{Change, FOREIGN};
pub use reliance::Need;
use run::Trial;
pub use run::question_in;
use sightings::{Inspected, Sightings, Stage};
use symbolic::{Forks, SymbolicCommand};
use tail_memo::{Successor, TailMemo};
use trials::Selection;
use what_if::{FAR_AWAY, Probe};

pub struct Step {
    pub input: Input,
    pub prints_goal: bool,
    /// Where the dice stand afterwards, if they are seeded.
    pub dice: Dice,
    /// What it changed. Only [`Stepper::explain`] fills this in.
    pub changes: Vec<Change>,
    /// With the key, this gives the state that it leads to.
    pub dead: DeadMemory,
    /// Where the key is in [`Stepper::key_bytes`].
    key: Range<usize>,
    detour: Option<Detour>,
    /// The player's thing that it puts down, on or off.
    handled: Option<Id>,
    /// Whether it may go another way without the things that the player has.
    meets_held: bool,
}

/// What all the runs of a stepper add up to.
#[derive(Default)]
pub struct Totals {
    /// While there are any, steps may be missing.
    pub refinements: BTreeSet<Refinement>,
    pub faults: IndexMap<Span, Fault>,
    /// Why steps are missing from states that were expanded.
    pub limit: Option<Limit>,
    /// Why the allowance has run out. From then on no input is tried.
    pub stop: Option<Limit>,
    /// The runs, plus those that the command memo skipped.
    pub steps: u64,
    pub steps_skipped: u64,
    /// Time spent, in ops, so that it is the same on every computer.
    pub work: u64,
    pub work_on_faults: u64,
}

/// Finds the steps from one state at a time. All its nodes must come from its own steps, since their
/// keys refer to its tables.
pub struct Stepper<'a> {
    context: Context<'a>,
    totals: Totals,
    allowance: Allowance<'a>,
    /// The work at which to ask it again.
    next_check: u64,

    // Tables and caches, which grow during the pass.
    keys: Keys<'a>,
    commands: inputs::Commands<'a>,
    memo: Option<Box<CommandMemo>>,
    register: command_memo::Register,
    probes: what_if::Probes,
    drops: drops::Drops,
    unwanted: unwanted::Unwanted,
    reliance: reliance::Reliance,

    // Scratch space for one source state.
    source: State,
    source_key: Vec<u8>,
    source_dead: DeadMemory,
    awaits: Awaits,
    boundaries: merging::Boundaries,
    steps: Vec<Step>,
    /// The detours that were left out.
    omitted: Vec<Step>,
    /// If there are many, the keys of both.
    known: FxHashSet<Box<[u8]>>,
    /// Whether one of the source's own steps prints the goal.
    prints_goal: bool,
    /// The inputs whose dialogues must be entered.
    dialogues: Vec<(Input, SymbolicCommand)>,
    candidates: probes::Candidates,
    /// The refinements that comparing steps has given reason for.
    suspicions: Vec<Refinement>,
    /// Whether a run needed a refinement.
    has_discarded: bool,
    key_bytes: Vec<u8>,

    // Scratch space for one run.
    state: State,
    monitor: Monitor<'a>,
}

impl<'a> Stepper<'a> {
    pub fn new(context: Context<'a>, allowance: Allowance<'a>) -> Stepper<'a> {
        Stepper {
            context,
            totals: Totals::default(),
            allowance,
            next_check: 0,
            keys: Keys::new(context),
            commands: inputs::Commands::new(context),
            memo: CommandMemo::new(context),
            register: Default::default(),
            probes: Default::default(),
            drops: Default::default(),
            unwanted: unwanted::Unwanted::new(&context.abstraction.things),
            reliance: Default::default(),
            source_key: Vec::new(),
            source_dead: 0,
            omitted: Vec::new(),
            known: FxHashSet::default(),
            prints_goal: false,
            dialogues: Vec::new(),
            candidates: Default::default(),
            suspicions: Vec::new(),
            has_discarded: false,
            source: context.machine.initial(0),
            awaits: Awaits::Start,
            boundaries: Default::default(),
            steps: Vec::new(),
            key_bytes: Vec::new(),
            state: context.machine.initial(0),
            monitor: Monitor::new(context),
        }
    }

    /// Finds the node's steps: with these dice, or else with every outcome.
    pub fn expand(&mut self, graph: &Graph, node: Node, dice: Option<Dice>) {
        self.load(graph, node, dice);
        self.try_inputs(Selection::All);
        self.omit_detours();
        if dice.is_none() && !self.monitor.mode.explains {
            self.probe();
        }
        self.settle_suspicions();
    }

    /// Looks for signs that a step which was left out matters.
    fn probe(&mut self) {
        let counting = std::mem::take(&mut self.candidates.counting);
        self.drops.has_filled_hands |= self.is_full(self.carried());
        if self.context.abstraction.probes_drops {
            self.probe_drops();
        } else if self.omitted.iter().any(|step| matches!(step.detour, Some(Detour::Drop { .. }))) {
            self.totals.refinements.insert(Refinement::ProbeDrops);
        }
        self.probe_unwanted(&counting);
        self.check_orders();
    }

    /// A difference between two sets of steps means nothing if runs were discarded from them.
    fn settle_suspicions(&mut self) {
        let suspicions = self.suspicions.drain(..);
        self.totals.refinements.extend(suspicions.filter(|_| !self.has_discarded));
    }

    /// Finds the node's steps with every outcome, and what each of them changed.
    pub fn explain(&mut self, graph: &Graph, node: Node) {
        self.monitor.mode.explains = true;
        self.expand(graph, node, None);
        self.monitor.mode.explains = false;
    }

    /// Finds the steps of one input, which must be one that the node offers.
    pub fn take(&mut self, graph: &Graph, node: Node, input: Input, dice: Option<Dice>) {
        self.load(graph, node, dice);
        self.monitor.mode.enters_dialogues = true;
        self.try_inputs(Selection::Input(input));
        self.monitor.mode.enters_dialogues = false;
        self.steps.retain(|step| !matches!(step.detour, Some(Detour::Unwanted { .. })));
    }

    /// The steps that were found last, each with the key of the state that it leads to.
    pub fn steps(&self) -> impl Iterator<Item = (&Step, &[u8])> {
        self.steps.iter().map(|step| (step, self.key(step)))
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    pub fn coverage(&self) -> &Coverage {
        &self.monitor.coverage
    }

    /// The tables that give its keys their meaning.
    pub fn keys(&self) -> &Keys<'a> {
        &self.keys
    }

    /// The key that a state would have after a step from the place `origin`.
    pub fn key_of(&mut self, state: &State, awaits: &Awaits, origin: Id) -> Option<Vec<u8>> {
        let mut key = Vec::new();
        self.keys.pack(state, awaits, origin, &mut key).is_ok().then_some(key)
    }

    /// Roughly how many bytes its tables and caches hold.
    pub fn weight(&self) -> usize {
        let memo = self.memo.as_ref().map_or(0, |memo| memo.weight(&self.register));
        let tables = self.keys.weight() + self.commands.weight() + self.reliance.weight();
        tables + memo + self.monitor.tails.weight()
    }

    /// Marks the search as incomplete. Any other cause takes precedence over [`Limit::Numbers`].
    pub fn note_limit(&mut self, limit: Limit) {
        if limit != Limit::Numbers || self.totals.limit.is_none() {
            self.totals.limit = Some(limit);
        }
    }

    /// After a pass: what the next one must keep. If there is nothing, this was the last.
    pub fn refinements(&self) -> Vec<Refinement> {
        match self.totals.refinements.is_empty() && self.totals.limit.is_none() {
            true => {
                let for_texts = self.probes.refinements_for_texts(self.coverage());
                for_texts.chain(self.refinements_for_descriptions()).collect()
            }
            false => self.totals.refinements.iter().copied().collect(),
        }
    }

    fn key(&self, step: &Step) -> &[u8] {
        &self.key_bytes[step.key.clone()]
    }

    fn load(&mut self, graph: &Graph, node: Node, dice: Option<Dice>) {
        self.steps.clear();
        self.key_bytes.clear();
        self.omitted.clear();
        self.known = FxHashSet::default();
        self.candidates.clear();
        self.has_discarded = false;
        self.register.begin_source();
        graph.key(node).clone_into(&mut self.source_key);
        self.source_dead = graph.dead_memory(node);
        self.set_source(graph.key(node), self.source_dead);
        self.monitor.sightings.of_prepare.clear();
        let mut is_held = std::mem::take(&mut self.monitor.sightings.is_held);
        is_held.resize(self.context.layout.ids.range(Class::Thing).end as usize, false);
        for (thing, facts) in self.context.abstraction.things.iter() {
            is_held[thing as usize] = !facts.is_probed() && self.is_held(thing);
        }
        self.monitor.sightings.is_held = is_held;
        self.monitor.mode.is_seeded = dice.is_some();
        self.source.dice = dice.unwrap_or(Dice { seed: 0, position: 0 });
    }

    fn set_source(&mut self, key: &[u8], dead: DeadMemory) {
        self.awaits = self.keys.unpack(key, dead, &mut self.source).clone();
        self.monitor.evaluator.begin_source(self.source.world.here(), &self.awaits);
        self.boundaries.clear();
        self.spend(accounts::scan(&self.source.world));
    }
}
