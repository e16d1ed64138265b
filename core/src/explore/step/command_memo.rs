//! Remembers what each form of a command does, as a function of what its rules asked.
//!
//! A response's *arrival* is all that it has changed when it comes to the boundary. Most commands
//! from a state share theirs with another: they are refused, or say the same in other words. For each
//! template, a decision tree leads to a [`Summary`], and only a form with a new arrival is run
//! again. If it has just one, its run begins at the boundary.

use indexmap::IndexSet;

use super::footprint::{Next, Trees, UNKNOWN};
use super::*;

const MOST_BYTES: usize = 96 << 20;
/// What a look-up costs, in ops.
const WORK_PER_RECALL: usize = 8;

/// The cells that differ from the source, the footnotes, and what the state does not show.
type Arrival = (Vec<(Cell, i32)>, Vec<Id>, Effects);

/// What the runs of one fork came to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Arrivals {
    /// Indexes into [`Register::arrivals`].
    known: Vec<u32>,
    /// A run stopped before the boundary, or did something that must be seen each time.
    pub has_others: bool,
    pub has_rolled: bool,
    /// A run took a second input, so it cannot stand for a command that needs none.
    pub has_declined: bool,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Fork {
    command: SymbolicCommand,
    arrivals: Arrivals,
    runs: u64,
    /// Whether its response may go another way without the things that the player has.
    meets_held: bool,
}

/// What came of all the forks of one template.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
struct Summary {
    /// Without those that only repeat the arrivals of an earlier one.
    forks: Vec<Fork>,
    /// An index into [`CommandMemo::digests`].
    digest: u32,
}

/// All that is needed of a summary while none of its forks is run. Many summaries share one, so
/// these stay in the processor's cache.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
struct Digest {
    arrivals: Arrivals,
    runs: u64,
    /// The skipped runs must still count for the probes.
    inspected: Inspected,
}

/// The arrivals that have been met, and whether the runs from the current source have had them.
#[derive(Default)]
pub struct Register {
    arrivals: IndexSet<Arrival, FxBuildHasher>,
    /// By arrival: the latest round in which a run had it.
    rounds: Vec<u64>,
    round: u64,
    /// The source's own round, and the other one whose arrivals count as had.
    first_round: u64,
    shared_round: u64,
    /// Of the fork that is being summarised.
    pub current: Arrivals,
    pub meets_held: bool,
    /// The arrival that the runs of the current fork begin from, and its [`Fork::meets_held`].
    shortcut: Option<(u32, bool)>,
}

impl Register {
    pub fn begin_source(&mut self) {
        self.first_round = self.round + 1;
        self.begin_probe(false);
    }

    /// With `shares`, the rest of the turn is known to go as it does from the real source.
    pub fn begin_probe(&mut self, shares: bool) {
        self.round += 1;
        self.shared_round = if shares { self.first_round } else { self.round };
    }

    pub fn note(&mut self, state: &State, source: &State, effects: &Effects) {
        let cells = (0..).zip(state.world.cells.iter().zip(&source.world.cells));
        let changed =
            cells.filter(|(_, (new, old))| new != old).map(|(cell, (&new, _))| (cell, new));
        let arrival = (changed.collect(), state.shown.footnotes.clone(), effects.clone());
        let index = self.arrivals.insert_full(arrival).0 as u32;
        self.rounds.resize(self.arrivals.len(), 0);
        if !self.current.known.contains(&index) {
            self.current.known.push(index);
        }
    }

    /// If the response's arrival is known, gives the run its effects. False if it must be run.
    #[inline]
    pub fn take_shortcut(&self, state: &mut State, monitor: &mut Monitor<'_>) -> bool {
        let Some((index, meets_held)) = self.shortcut else { return false };
        let (cells, footnotes, effects) = &self.arrivals[index as usize];
        cells.iter().for_each(|&(cell, value)| state.world.cells[cell as usize] = value);
        state.shown.footnotes.clone_from(footnotes);
        monitor.effects.changes.clone_from(&effects.changes);
        if !effects.matcher.is_at_rest() {
            monitor.effects.matcher.clone_from(&effects.matcher);
        }
        (monitor.sightings.stage, monitor.sightings.has_met_held) = (Stage::Prepare, meets_held);
        true
    }

    #[inline]
    fn has_had(&self, arrivals: &Arrivals) -> bool {
        let rounds = [self.round, self.shared_round];
        !arrivals.has_others
            && arrivals.known.iter().all(|&it| rounds.contains(&self.rounds[it as usize]))
    }
}

#[derive(Default)]
pub struct CommandMemo {
    /// By [`Template::index`].
    roots: Vec<Next>,
    trees: Trees,
    summaries: IndexSet<Summary, FxBuildHasher>,
    digests: IndexSet<Digest, FxBuildHasher>,
    /// By summary: its digest.
    digest_of: Vec<u32>,
    forks: usize,
}

impl CommandMemo {
    /// `None` if a response can depend on more than cells.
    pub fn new(context: Context<'_>) -> Option<Box<CommandMemo>> {
        let Context { machine, abstraction, options, .. } = context;
        let has_only_cells = machine.story().foreign.is_none()
            && machine.story().trail == 0
            && !abstraction.keeps_footnotes;
        (has_only_cells && options.uses(Reduction::CommandMemo)).then(Box::default)
    }

    pub fn weight(&self, register: &Register) -> usize {
        self.trees.weight() + 512 * self.forks + 256 * register.arrivals.len()
    }
}

impl Stepper<'_> {
    /// Adds the steps of every command that fits the template, through the memo if there is one.
    pub(super) fn try_template(&mut self, template: &Template) {
        let Some(mut memo) = self.memo.take() else {
            return self.try_forks(self.commands.generalise(template.command), |_| {});
        };
        if memo.roots.len() <= template.index {
            memo.roots.resize(template.index + 1, UNKNOWN);
        }
        self.spend(WORK_PER_RECALL);
        let (root, cells) = (memo.roots[template.index], &self.source.world.cells);
        if let Some(leaf) = memo.trees.find(root, cells, &mut self.totals.work) {
            let Digest { arrivals, runs, inspected } = &memo.digests[memo.digest_of[leaf] as usize];
            let repeated =
                if self.is_due(arrivals) { self.repeat(&memo.summaries[leaf]) } else { 0 };
            self.totals.steps += runs - repeated;
            self.totals.steps_skipped += runs - repeated;
            self.monitor.sightings.of_verb.add(inspected);
        } else if memo.weight(&self.register) > MOST_BYTES
            || self.monitor.mode.is_seeded
            || self.totals.limit.is_some()
        {
            self.try_forks(self.commands.generalise(template.command), |_| {});
        } else if let Some((own, digest)) =
            self.summarise(self.commands.generalise(template.command))
        {
            let CommandMemo { roots, trees, summaries, digests, digest_of, forks } = &mut *memo;
            let (cells, footprint) = (&self.source.world.cells, &self.monitor.footprint);
            trees.add(&mut roots[template.index], cells, footprint, || {
                let (count, digest) = (own.len(), digests.insert_full(digest).0 as u32);
                let (leaf, is_new) = summaries.insert_full(Summary { forks: own, digest });
                if is_new {
                    *forks += count;
                    digest_of.push(digest);
                }
                leaf
            });
        }
        self.memo = Some(memo);
    }

    /// Whether runs with these arrivals can lead somewhere new from this source.
    #[inline]
    fn is_due(&self, arrivals: &Arrivals) -> bool {
        // Under a seed, even a roll without an effect moves the dice on.
        (arrivals.has_rolled && self.monitor.mode.is_seeded) || !self.register.has_had(arrivals)
    }

    /// Runs those of the summary's forks that are due, and tells how many runs they stand for.
    fn repeat(&mut self, summary: &Summary) -> u64 {
        let mut repeated = 0;
        for Fork { command, arrivals, runs, meets_held } in &summary.forks {
            if self.is_due(arrivals) {
                repeated += runs;
                let is_plain =
                    !(arrivals.has_others || arrivals.has_rolled || arrivals.has_declined);
                let only = arrivals.known.first().filter(|_| is_plain);
                self.register.shortcut = only.map(|&index| (index, *meets_held));
                self.try_forks(command.clone(), |_| {});
                self.register.shortcut = None;
                self.mark(arrivals);
            }
        }
        repeated
    }

    /// Notes that the current fork has had these arrivals, if it can stand for other commands.
    fn mark(&mut self, arrivals: &Arrivals) {
        let is_partial =
            arrivals.has_declined || (arrivals.has_rolled && self.monitor.mode.is_seeded);
        // Only a sentence can be typed in one state and not in another.
        if !(is_partial || self.register.has_had(arrivals))
            && (!self.commands.are_sentences() || self.witness(Trial::Symbolic).is_some())
        {
            arrivals
                .known
                .iter()
                .for_each(|&it| self.register.rounds[it as usize] = self.register.round);
        }
    }

    /// Runs all the forks while recording their footprint. It gives nothing if a limit cut them short.
    fn summarise(&mut self, command: SymbolicCommand) -> Option<(Vec<Fork>, Digest)> {
        let (mut forks, mut digest, first) =
            (Vec::<Fork>::new(), Digest::default(), self.totals.steps);
        self.monitor.footprint.clear();
        self.monitor.mode.records_footprint = true;
        self.try_forks(command, |this| {
            let arrivals = std::mem::take(&mut this.register.current);
            let meets_held = std::mem::take(&mut this.register.meets_held);
            let runs = this.totals.steps - first - digest.runs;
            digest.runs += runs;
            let is_plain = !(arrivals.has_others || arrivals.has_rolled);
            let is_repeat = is_plain && forks.iter().any(|it| it.arrivals == arrivals);
            if is_repeat
                || (!this.commands.are_sentences() && this.witness(Trial::Symbolic).is_none())
            {
                return;
            }
            this.mark(&arrivals);
            digest.arrivals.known.extend(&arrivals.known);
            digest.arrivals.has_others |= arrivals.has_others;
            digest.arrivals.has_rolled |= arrivals.has_rolled;
            forks.push(Fork {
                command: this.monitor.evaluator.forks.current().clone(),
                arrivals,
                runs,
                meets_held,
            });
        });
        self.monitor.mode.records_footprint = false;
        digest.inspected = std::mem::take(&mut self.monitor.sightings.of_responses);
        self.totals.limit.or(self.totals.stop).is_none().then_some((forks, digest))
    }
}
