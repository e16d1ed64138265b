//! Every step that can be taken from a state: each input, with each outcome of the dice.

use std::collections::BTreeSet;
use std::ops::Range;

use indexmap::IndexMap;

use super::draft::Draft;
use super::drops::{Drops, PutDown};
use super::focus::Lesson;
use super::graph::{Graph, Node};
use super::inputs::{self, Input, Typist};
use super::keys::{Awaits, Keys, Spare};
use super::memo::{Memo, Summary};
use super::run::Boundaries;
use super::watch::{Change, Watch};
use super::{Context, Limit};
use crate::Fault;
use crate::command::Command;
use crate::compile::ids::Id;
use crate::machine::state::{Dice, State};
use crate::story::{Answering, Field, Span};

/// More answers to one question are not tried.
const MOST_ANSWERS: i32 = 1 << 20;

pub(super) struct Step {
    pub input: Input,
    /// The key of the state that it leads to, within [`Stepper::bytes`].
    pub key: Range<usize>,
    pub spare: Spare,
    pub prints_goal: bool,
    /// Where the dice stand afterwards, if they are seeded.
    pub dice: Dice,
    /// What it changed. Only a [`Stepper::explain`] tells.
    pub changes: Vec<Change>,
    pub put_down: Option<PutDown>,
}

pub(super) struct Stepper<'a> {
    pub context: Context<'a>,
    pub keys: Keys<'a>,
    pub watch: Watch<'a>,
    pub drops: Drops,
    pub memo: Memo,
    pub typist: Typist<'a>,
    /// The state that the steps are taken from, and what it waits for.
    pub source: State,
    pub awaits: Awaits,
    /// The state of the run.
    pub state: State,
    pub steps: Vec<Step>,
    pub bytes: Vec<u8>,
    pub boundaries: Boundaries,
    pub explains: bool,
    pub is_tracing: bool,

    pub lessons: BTreeSet<Lesson>,
    pub faults: IndexMap<Span, Fault>,
    pub limit: Option<Limit>,
    pub runs: u64,
    /// Time spent, in ops, so that it is the same on every computer.
    pub work: u64,
    pub work_on_faults: u64,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(context: Context<'a>) -> Stepper<'a> {
        let state = context.machine.initial(0);
        Stepper {
            context,
            keys: Keys::new(context),
            watch: Watch::new(context),
            drops: Drops::default(),
            typist: Typist::new(context.machine),
            source: state.clone(),
            awaits: Awaits::Start,
            state,
            steps: Vec::new(),
            bytes: Vec::new(),
            boundaries: Boundaries::default(),
            memo: Memo::default(),
            is_tracing: false,
            explains: false,
            lessons: BTreeSet::new(),
            faults: IndexMap::new(),
            limit: None,
            runs: 0,
            work: 0,
            work_on_faults: 0,
        }
    }

    pub(super) fn key(&self, step: &Step) -> &[u8] {
        &self.bytes[step.key.clone()]
    }

    /// Finds the node's steps: with these dice, or else with all.
    pub(super) fn expand(&mut self, graph: &Graph, node: Node, dice: Option<Dice>) {
        self.load(graph, node, dice);
        self.try_inputs(None);
        self.assume_about_drops(graph.key(node));
    }

    /// The same for all dice, with what each step changed.
    pub(super) fn explain(&mut self, graph: &Graph, node: Node) {
        self.explains = true;
        self.expand(graph, node, None);
        self.explains = false;
    }

    /// Finds the steps that one input takes: with these dice, or else with all.
    pub(super) fn take(&mut self, graph: &Graph, node: Node, input: Input, dice: Option<Dice>) {
        self.load(graph, node, dice);
        if let Input::Command(command) = input {
            self.watch.drafts.current = Draft::whole(command);
        }
        self.try_input(Some(input).filter(|input| !matches!(input, Input::Command(_))));
    }

    fn load(&mut self, graph: &Graph, node: Node, dice: Option<Dice>) {
        self.steps.clear();
        self.bytes.clear();
        self.drops.located.clear();
        self.become_source(graph.key(node), graph.spare(node));
        self.watch.seeded = dice.is_some();
        self.source.dice = dice.unwrap_or(Dice { seed: 0, position: 0 });
    }

    pub(super) fn become_source(&mut self, key: &[u8], spare: Spare) {
        self.awaits = self.keys.unpack(key, spare, &mut self.source).clone();
        self.watch.origin = self.source.world.here();
        self.watch.answering = matches!(self.awaits, Awaits::Answer(..));
        self.boundaries.clear();
    }

    /// Adds the steps of all inputs, or of the commands with this verb.
    pub(super) fn try_inputs(&mut self, verb: Option<Id>) {
        match self.awaits {
            Awaits::Start => _ = self.try_input(Some(Input::Start)),
            Awaits::Command => {
                let offers = inputs::offers(&self.source.world).filter(|_| verb.is_none());
                for offer in Vec::from_iter(offers) {
                    self.try_input(Some(Input::Offer(offer)));
                }
                self.note_located(None);
                let commands = self.typist.beginnings(&self.source.world);
                for commands in commands.chunk_by(|a, b| a[Field::Verb] == b[Field::Verb]) {
                    let own = commands[0][Field::Verb];
                    if verb.is_none_or(|verb| verb == own) {
                        commands.iter().for_each(|&command| self.try_commands(command));
                        self.note_located(Some(own));
                    }
                }
            }
            Awaits::Answer(_, question) => {
                let highest = question.map_or(0, |question| question.highest);
                if highest > MOST_ANSWERS {
                    self.limit.get_or_insert(Limit::Numbers);
                }
                let may_decline =
                    question.is_none_or(|question| question.answering == Answering::Optional);
                for answer in (1..=highest.min(MOST_ANSWERS)).chain(may_decline.then_some(0)) {
                    self.try_input(Some(Input::Answer(answer)));
                }
                self.note_located(None);
            }
            Awaits::Nothing(..) => {}
        }
    }

    /// Tries the first draft of this command, and all that it puts aside.
    fn try_commands(&mut self, command: Command) {
        if !self.typist.has_keywords() {
            // A sentence is refused about as quickly as it could be looked up.
            self.try_drafts(self.typist.draft(command), false);
            return;
        }
        let mut memo = std::mem::take(&mut self.memo);
        if let Some(summary) = memo.recall(&command, &self.source.world.cells) {
            let idle = summary.idle.as_ref().filter(|_| !self.boundaries.has_idled);
            self.runs += summary.idle_count - u64::from(idle.is_some());
            for draft in idle.into_iter().chain(&summary.active) {
                self.watch.drafts.current.clone_from(draft);
                self.try_input(None);
            }
            self.watch.located.extend(&summary.located);
            self.watch.sought_light |= summary.sought_light;
        } else if let Some(summary) = self.try_drafts(self.typist.draft(command), memo.has_room()) {
            memo.keep(command, &self.source.world.cells, &self.watch.trace, summary);
        }
        self.memo = memo;
    }

    /// The summary is for the memo, if it holds wherever the cells in the trace are the same.
    fn try_drafts(&mut self, first: Draft, is_wanted: bool) -> Option<Summary> {
        let story = self.context.machine.story();
        let has_only_cells =
            story.foreign.is_none() && story.trail == 0 && !self.context.reads_footnotes;
        self.is_tracing = is_wanted && has_only_cells && !self.watch.seeded && self.limit.is_none();
        self.watch.trace.clear();
        let (mut summary, mut next) = (Summary::default(), Some(first));
        while let Some(draft) = next {
            self.watch.drafts.current = draft;
            if self.try_input(None) {
                summary.idle_count += 1;
                if self.is_tracing && summary.idle.is_none() && self.finish(None).is_some() {
                    summary.idle = Some(self.watch.drafts.current.clone());
                }
            } else if self.is_tracing {
                summary.active.push(self.watch.drafts.current.clone());
            }
            next = self.watch.drafts.waiting.pop_front();
        }
        (std::mem::take(&mut self.is_tracing) && self.limit.is_none()).then(|| Summary {
            located: self.watch.located.clone(),
            sought_light: self.watch.sought_light,
            ..summary
        })
    }
}
