//! Every step that can be taken from a state: each input, with each outcome of the dice.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::draft::{BLANKS, Draft};
use super::drops::{Drops, PutDown};
use super::focus::Lesson;
use super::graph::{Graph, Node};
use super::inputs::{self, Input, Typist};
use super::keys::{Awaits, Keys, Spare};
use super::unknown::Unknown;
use super::watch::{Change, Course, Watch};
use super::{Context, Limit};
use crate::compile::ids::Id;
use crate::compile::ops::ServiceOp;
use crate::machine::output::Output;
use crate::machine::state::{Dice, State};
use crate::machine::{Fuel, Halt, Observer};
use crate::story::{Answering, Span};
use crate::{Fault, Item};

/// What a run costs beyond its ops, in ops.
const WORK_PER_RUN: u64 = 50;
/// The work that the dice of one input may take, and how much once that was not enough.
const WORK_ON_DICE: [u64; 2] = [400_000_000, 100_000];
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

/// How a run came to an end.
enum Stop {
    At(Awaits),
    /// It came to where another run had been, or to what the explorer leaves out.
    Early,
    Fault(Fault),
}

pub(super) struct Stepper<'a> {
    pub context: Context<'a>,
    pub keys: Keys<'a>,
    pub watch: Watch<'a>,
    pub drops: Drops,
    typist: Typist<'a>,
    /// The state that the steps are taken from, and what it waits for.
    pub source: State,
    pub awaits: Awaits,
    /// The state of the run.
    pub state: State,
    pub steps: Vec<Step>,
    pub bytes: Vec<u8>,
    /// Where runs from this source stood when `prepare` began. From there they are all alike.
    boundaries: Vec<(State, Course)>,
    boundaries_by_hash: HashTable<(u64, usize)>,
    explains: bool,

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
            boundaries: Vec::new(),
            boundaries_by_hash: HashTable::new(),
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

    /// The one step that this input takes with these dice, if it takes one.
    pub(super) fn take(
        &mut self,
        graph: &Graph,
        node: Node,
        input: Input,
        dice: Dice,
    ) -> Option<Step> {
        self.load(graph, node, Some(dice));
        match input {
            Input::Command(command) => self.try_draft(Draft::whole(command)),
            input => self.try_input(Some(input)),
        }
        self.steps.pop()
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
        self.forget_boundaries();
    }

    pub(super) fn forget_boundaries(&mut self) {
        self.boundaries_by_hash.clear();
    }

    /// Adds the steps of all inputs, or of the commands with this verb.
    pub(super) fn try_inputs(&mut self, verb: Option<Id>) {
        match self.awaits {
            Awaits::Start => self.try_input(Some(Input::Start)),
            Awaits::Command => {
                let offers = inputs::offers(&self.source.world).filter(|_| verb.is_none());
                for offer in Vec::from_iter(offers) {
                    self.try_input(Some(Input::Offer(offer)));
                }
                self.note_located(None);
                let mut drafts = Vec::new();
                self.typist.drafts(&self.source.world, &mut drafts);
                for draft in
                    drafts.into_iter().filter(|draft| verb.is_none_or(|verb| verb == draft.verb()))
                {
                    let verb = draft.verb();
                    self.try_draft(draft);
                    self.note_located(Some(verb));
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

    fn try_draft(&mut self, draft: Draft) {
        let mut next = Some(draft);
        while let Some(draft) = next {
            self.watch.drafts.current = draft;
            self.try_input(None);
            next = self.watch.drafts.waiting.pop_front();
        }
    }

    /// Runs the input, or else the current draft, with each outcome of the dice.
    fn try_input(&mut self, input: Option<Input>) {
        let most_work = self.work + WORK_ON_DICE[usize::from(self.limit == Some(Limit::Dice))];
        self.watch.script.begin();
        self.watch.landmarks.clear();
        loop {
            let stop = self.run(input, None);
            self.conclude(input, stop);
            if !self.watch.script.advance() {
                break;
            }
            if self.work > most_work {
                self.watch.script.cut_short = true;
                break;
            }
        }
        if self.watch.script.cut_short {
            self.limit = Some(Limit::Dice);
        } else if self.watch.drafts.skipped_numbers || self.watch.misjudged_number {
            self.limit.get_or_insert(Limit::Numbers);
        }
    }

    fn run(&mut self, input: Option<Input>, mut output: Option<&mut Output>) -> Stop {
        let machine = self.context.machine;
        self.begin_run(input);
        let mut fuel = Fuel::default();
        let stop = loop {
            let halt =
                machine.advance(&mut self.state, &mut fuel, output.as_deref_mut(), &mut self.watch);
            if matches!(halt, Ok(Halt::Boundary))
                && (output.is_some() || self.is_new_boundary(input))
            {
                continue;
            }
            let thread = &self.state.thread;
            break match halt {
                Ok(Halt::Prompt) => Stop::At(Awaits::Command),
                Ok(Halt::Question(question)) => {
                    Stop::At(Awaits::Answer(thread.clone(), Some(question)))
                }
                // An extension may save or load on the way to somewhere, and the player can decline.
                Ok(Halt::Service(service))
                    if thread.next.fragment.is_some() && service != ServiceOp::Quit =>
                {
                    Stop::At(Awaits::Answer(thread.clone(), None))
                }
                Ok(Halt::Ended(result)) => {
                    Stop::At(Awaits::Nothing(machine.position(thread), result))
                }
                Err(fault) if !self.watch.merged => Stop::Fault(fault),
                _ => Stop::Early,
            };
        };
        self.runs += 1;
        self.work += WORK_PER_RUN + fuel.spent();
        if matches!(stop, Stop::Fault(_)) {
            self.work_on_faults += fuel.spent();
        }
        stop
    }

    fn begin_run(&mut self, input: Option<Input>) {
        let (machine, source, state) = (self.context.machine, &self.source, &mut self.state);
        state.copy_from(source);
        self.watch.begin_run();
        self.watch.foreign = self.explains.then(|| self.context.live_part(source.world.foreign()));
        match (input, &self.awaits) {
            (Some(Input::Answer(answer)), Awaits::Answer(_, question)) => {
                return question
                    .iter()
                    .for_each(|question| question.slot.store(&mut state.world, answer));
            }
            (Some(Input::Offer(offer)), _) => machine.follow(state, offer),
            (Some(_), _) => {}
            (None, _) => machine.submit(state, &self.watch.drafts.current.with_stand_ins()),
        }
        state.world.offers.clear();
    }

    fn is_new_boundary(&mut self, input: Option<Input>) -> bool {
        let (state, course) = (&self.state, &self.watch.course);
        let has_heard = self.context.goal.is_some_and(|goal| course.listener.has_heard(goal));
        if has_heard || !self.watch.script.is_on_new_ground() {
            return true;
        }
        let hash = FxBuildHasher.hash_one((&state.world, &course.changes));
        let is_same = |&(_, index): &(u64, usize)| {
            let (other, other_course) = &self.boundaries[index];
            (&other.world, other.dice, &other.shown.footnotes, other_course)
                == (&state.world, state.dice, &state.shown.footnotes, course)
        };
        if self.boundaries_by_hash.find(hash, is_same).is_some() || self.finish(input).is_none() {
            return false;
        }
        let index = self.boundaries_by_hash.len();
        self.boundaries_by_hash.insert_unique(hash, (hash, index), |&(hash, _)| hash);
        match self.boundaries.get_mut(index) {
            Some((state, course)) => {
                state.copy_from(&self.state);
                course.clone_from(&self.watch.course);
            }
            None => self.boundaries.push((self.state.clone(), self.watch.course.clone())),
        }
        true
    }

    /// The input with any blanks filled in, if the player can enter it.
    fn finish(&mut self, input: Option<Input>) -> Option<Input> {
        input.or_else(|| {
            self.typist.finish(&self.watch.drafts.current, &self.source.world).map(Input::Command)
        })
    }

    /// Makes a step of the run, if it was one.
    fn conclude(&mut self, draft_or_input: Option<Input>, stop: Stop) {
        let watch = &mut self.watch;
        for &doubt in &watch.course.listener.doubts {
            match doubt {
                Lesson::Late(..) => watch.misjudged_number = true,
                lesson => drop(watch.lessons.get_mut().insert(lesson)),
            }
        }
        if !watch.lessons.get_mut().is_empty() {
            return self.lessons.append(watch.lessons.get_mut());
        }
        match &stop {
            Stop::Early if watch.new_sites.is_empty() && watch.new_places.is_empty() => return,
            Stop::At(Awaits::Answer(..)) if draft_or_input.is_none() => self.settle_blanks(),
            _ => {}
        }
        let Some(input) = self.finish(draft_or_input) else { return };
        let awaits = match stop {
            Stop::At(awaits) => awaits,
            Stop::Early => return self.keep_what_was_reached(),
            Stop::Fault(_) if self.drops.is_supposing() => return,
            Stop::Fault(fault) => {
                self.faults.entry(fault.at).or_insert(fault);
                return;
            }
        };
        self.watch.visits(self.state.world.here());
        self.keep_what_was_reached();
        self.end_supposition_in_run();
        let key = match self.pack(&awaits) {
            Ok(key) => key,
            Err(lesson) => return self.lessons.extend([lesson]),
        };
        let mut changes =
            if self.explains { self.watch.course.changes.clone() } else { Vec::new() };
        let cell =
            |state: &State, change: &Change| state.world.cells.get(change.cell as usize).copied();
        changes.retain(|change| {
            cell(&self.state, change).is_none_or(|now| Some(now) != cell(&self.source, change))
        });
        let (dice, put_down) = (self.state.dice, self.put_down(&awaits));
        let prints_goal = self.prints_goal(draft_or_input);
        self.steps.push(Step {
            input,
            key: key.0,
            spare: key.1,
            prints_goal,
            dice,
            changes,
            put_down,
        });
    }

    pub(super) fn pack(&mut self, awaits: &Awaits) -> Result<(Range<usize>, Spare), Lesson> {
        let start = self.bytes.len();
        let spare = self.keys.pack(&self.state, awaits, self.watch.origin, &mut self.bytes)?;
        Ok((start..self.bytes.len(), spare))
    }

    /// A question keeps the command, so the blanks are now asked what rules will ask after it.
    fn settle_blanks(&mut self) {
        let drafts = &mut self.watch.drafts;
        for (index, late) in self.context.focus.late.iter().enumerate().take(BLANKS.len()) {
            for value in late {
                match *value {
                    Some(value) => drop(drafts.equals(index, value)),
                    None => drop(drafts.resolve(index)),
                }
            }
        }
        for cell in &mut self.state.world.cells {
            if let Some(Unknown::Blank(index)) = Unknown::of(*cell) {
                *cell = drafts.current.value(index);
            }
        }
    }

    fn keep_what_was_reached(&mut self) {
        let watch = &mut self.watch;
        if !self.drops.overhears(&watch.new_sites, &watch.course.changes) {
            watch.new_sites.iter().for_each(|&site| watch.reached.sites[site as usize] = true);
            watch.new_places.iter().for_each(|&place| watch.reached.places[place as usize] = true);
        }
    }

    fn prints_goal(&mut self, input: Option<Input>) -> bool {
        let listener = &self.watch.course.listener;
        let Some(goal) = self.context.goal.filter(|goal| listener.has_heard(goal)) else {
            return false;
        };
        let (mut output, landmarks) =
            (self.context.machine.output(), std::mem::take(&mut self.watch.landmarks));
        self.run(input, Some(&mut output));
        self.watch.landmarks = landmarks;
        goal.is_in(&koine_formatter::plain_text(output.finish().iter().filter_map(Item::paragraph)))
    }
}
