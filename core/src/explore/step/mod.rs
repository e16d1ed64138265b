//! The successor function: every step from a state, by each input with each outcome of the dice.

mod accounts;
mod command_memo;
mod coverage;
mod dice;
mod drops;
mod evaluator;
mod inputs;
mod merging;
mod monitor;
mod probes;
mod run;
mod symbolic;
mod tail_memo;

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::graph::{Graph, Node};
use super::keys::{Awaits, DeadMemory, Keys};
use super::symbol::{FIELDS, Symbol, is_symbol};
use super::{Allowance, Context, Limit, Precision, Reduction, Refinement};
use crate::command::{Command, Parser, Spellings};
use crate::compile::ids::{CARRIED, Class, Id, NOTHING, WORN};
use crate::compile::layout::{Cell, HOLDERS, Slot};
use crate::compile::ops::{Pc, ServiceOp};
use crate::machine::state::{Address, Dice, ForeignState, Phase, State, Thread, World};
use crate::machine::{Fuel, Halt, Observer, Update};
use crate::story::{Answering, Block, Field, Grammar, Role, Span, Token};
use crate::{Fault, Item, Machine};
use command_memo::{CommandMemo, Footprint, Summary};
pub use coverage::Coverage;
pub use inputs::Input;
use monitor::{Cancel, Effects, Monitor};
pub use monitor::{Change, FOREIGN};
use probes::Inspected;
use run::Trial;
use symbolic::{Forks, SymbolicCommand};
use tail_memo::{Successor, TailMemo};

/// More answers to one question are not tried.
const MOST_ANSWERS: i32 = 1 << 20;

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
    needless_drop: Option<drops::NeedlessDrop>,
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
    memo: Option<CommandMemo>,
    probes: probes::Probes,

    // Scratch space for one source state.
    source: State,
    awaits: Awaits,
    boundaries: merging::Boundaries,
    steps: Vec<Step>,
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
            probes: Default::default(),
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
        self.try_inputs(None);
        let omitted = self.omit_needless_drops(graph.key(node));
        if !self.context.abstraction.probes_drops {
            self.totals.refinements.extend(omitted.first().map(|_| Refinement::ProbeDrops));
        } else if dice.is_none() {
            self.probe(graph.key(node), &omitted);
        }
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
        match input {
            Input::Command(command) => self.try_forks(SymbolicCommand::exactly(command), |_, _| {}),
            _ => _ = self.try_input(Trial::Input(input)),
        }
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
        let memo = self.memo.as_ref().map_or(0, CommandMemo::weight);
        self.keys.weight() + memo + self.monitor.tails.weight()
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
            true => self.probes.refinements_for_texts(self.coverage()),
            false => self.totals.refinements.iter().copied().collect(),
        }
    }

    fn key(&self, step: &Step) -> &[u8] {
        &self.key_bytes[step.key.clone()]
    }

    fn load(&mut self, graph: &Graph, node: Node, dice: Option<Dice>) {
        self.steps.clear();
        self.key_bytes.clear();
        self.probes.begin_source();
        self.set_source(graph.key(node), graph.dead_memory(node));
        self.monitor.mode.is_seeded = dice.is_some();
        self.source.dice = dice.unwrap_or(Dice { seed: 0, position: 0 });
    }

    fn set_source(&mut self, key: &[u8], dead: DeadMemory) {
        self.awaits = self.keys.unpack(key, dead, &mut self.source).clone();
        self.monitor.evaluator.begin_source(self.source.world.here(), &self.awaits);
        self.boundaries.clear();
    }

    /// Adds the steps of all inputs, or of the commands with this verb.
    fn try_inputs(&mut self, verb: Option<Id>) {
        match self.awaits {
            Awaits::Start => _ = self.try_input(Trial::Input(Input::Start)),
            Awaits::Command => {
                let offers = inputs::offers(&self.source.world).filter(|_| verb.is_none());
                for offer in Vec::from_iter(offers) {
                    self.try_input(Trial::Input(Input::Offer(offer)));
                }
                self.note_inspected(None);
                let commands = self.commands.templates(&self.source.world);
                for commands in commands.chunk_by(|a, b| a[Field::Verb] == b[Field::Verb]) {
                    let own = commands[0][Field::Verb];
                    if verb.is_none_or(|verb| verb == own) {
                        commands.iter().for_each(|&command| self.try_template(command));
                        self.note_inspected(Some(own));
                    }
                }
            }
            Awaits::Answer(_, question) => {
                let highest = question.map_or(0, |question| question.highest);
                if highest > MOST_ANSWERS {
                    self.note_limit(Limit::Numbers);
                }
                let may_decline =
                    question.is_none_or(|question| question.answering == Answering::Optional);
                for answer in (1..=highest.min(MOST_ANSWERS)).chain(may_decline.then_some(0)) {
                    self.try_input(Trial::Input(Input::Answer(answer)));
                }
                self.note_inspected(None);
            }
            Awaits::Nothing(..) => {}
        }
    }

    /// Adds the steps of every command that fits the template, through the memo if there is one.
    fn try_template(&mut self, template: Command) {
        let Some(mut memo) = self.memo.take() else {
            return self.try_forks(self.commands.generalise(template), |_, _| {});
        };
        if let Some(summary) = memo.recall(&template, &self.source.world.cells) {
            // The rest of the turn must still be run after one idle command from this source.
            let idle = summary.idle.as_ref().filter(|_| !self.boundaries.has_idled());
            let skipped = summary.idle_count - u64::from(idle.is_some());
            self.totals.steps += skipped;
            self.totals.steps_skipped += skipped;
            for command in idle.into_iter().chain(&summary.active).cloned() {
                self.try_forks(command, |_, _| {});
            }
            self.monitor.inspected.add(&summary.inspected);
        } else if !memo.has_room() || self.monitor.mode.is_seeded || self.totals.limit.is_some() {
            self.try_forks(self.commands.generalise(template), |_, _| {});
        } else if let Some(summary) = self.summarise(self.commands.generalise(template)) {
            memo.keep(template, &self.source.world.cells, &self.monitor.footprint, summary);
        }
        self.memo = Some(memo);
    }

    /// Adds the steps of the command and of all its forks. `after` learns whether each fork was idle.
    fn try_forks(&mut self, command: SymbolicCommand, mut after: impl FnMut(&mut Self, bool)) {
        self.monitor.evaluator.forks.begin(command);
        loop {
            let is_idle = self.try_input(Trial::Symbolic);
            after(self, is_idle);
            if !self.monitor.evaluator.forks.advance() {
                return;
            }
        }
    }

    /// The same, while recording their footprint. There is no summary if a limit cut them short.
    fn summarise(&mut self, command: SymbolicCommand) -> Option<Summary> {
        let mut summary = Summary::default();
        self.monitor.footprint.clear();
        self.monitor.mode.records_footprint = true;
        self.try_forks(command, |this, is_idle| {
            summary.idle_count += u64::from(is_idle);
            if !is_idle {
                summary.active.push(this.monitor.evaluator.forks.current().clone());
            } else if summary.idle.is_none() && this.witness(Trial::Symbolic).is_some() {
                summary.idle = Some(this.monitor.evaluator.forks.current().clone());
            }
        });
        self.monitor.mode.records_footprint = false;
        summary.inspected.add(&self.monitor.inspected);
        self.totals.limit.or(self.totals.stop).is_none().then_some(summary)
    }
}
