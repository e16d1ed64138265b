//! One attempt: a best-first search over macro steps, from the end of a given beginning.

use rustc_hash::FxHashSet;

use super::frontier::{Expanded, Frontier, Seen};
use super::guide::Guide;
use super::macros::Macros;
use super::restarts::{Mark, Setup, Trail};
use super::shorten::{Effort, Shortener};
use super::tree::Link;
use super::walker::{Spot, Walker};
use super::{Fault, Origin, Target, WORK_PER_SECOND, Way, mix};
use crate::explore::relaxed::{Atom, Kind, Node, Precaution, Source, UNIT};
use crate::explore::step::Input;

/// After so many states that are no better, the failures near the best one are studied.
const STALLED: usize = 3;
const WORK_ON_TIDYING: u64 = WORK_PER_SECOND / 20;
/// The surcharges for a fact that has lost the game, and for one that is avoided for a change.
const AVOIDED: u32 = 1000 * UNIT;
const DETOUR: u32 = 20 * UNIT;

#[derive(Default)]
pub struct Outcome {
    /// The shortest way that it came upon to each target.
    pub finds: Vec<(Target, Way)>,
    /// The way to its best state.
    pub trail: Option<Trail>,
    pub precautions: Vec<Precaution>,
    pub faults: Vec<Fault>,
    pub states: usize,
    pub steps: u64,
    pub work: u64,
    /// Whether it ran out of states.
    pub is_exhausted: bool,
}

struct Attempt<'a> {
    setup: &'a Setup,
    walker: Walker<'a>,
    macros: Macros,
    frontier: Frontier<'a>,
    outcome: Outcome,
    /// The index of the best state at a prompt, and how many states there were when one first was as good.
    best: Option<usize>,
    improved: usize,
    /// Each failure by its aim and its last input.
    studied: FxHashSet<(Option<Node>, Option<Input>)>,
    work_on_lessons: u64,
}

/// Searches until it finds a wanted target or stalls, or `may_go_on` refuses its work, states and bytes.
pub fn attempt(
    guide: &Guide<'_>,
    origin: &Origin,
    setup: &Setup,
    is_wanted: &dyn Fn(&Target) -> bool,
    may_go_on: &dyn Fn(u64, usize, usize) -> bool,
) -> Outcome {
    let may_play = |work| may_go_on(work, 0, 0);
    let (walker, frontier) = (Walker::new(guide, &may_play), Frontier::new(guide, setup));
    let (macros, outcome, studied) = Default::default();
    let mut this = Attempt {
        setup,
        walker,
        macros,
        frontier,
        outcome,
        best: None,
        improved: 0,
        studied,
        work_on_lessons: 0,
    };
    this.vary();
    let start = this.walker.start(origin, setup.seed);
    let (start, seen, earlier) =
        this.begin(start, &|work| work < WORK_ON_TIDYING && may_go_on(work, 0, 0));
    this.take_up(start, None, seen);
    for &order in setup.rota.iter().cycle() {
        this.gather_finds();
        let Attempt { walker, frontier, outcome, improved, .. } = &mut this;
        (outcome.work, outcome.states) =
            (walker.work() + frontier.work + guide.work_on_attempt(), frontier.expanded.len());
        let has_stalled = outcome.states > *improved + setup.patience;
        let may_go_on =
            may_go_on(outcome.work, outcome.states, walker.tree.weight() + frontier.weight());
        if has_stalled || !may_go_on || outcome.finds.iter().any(|find| is_wanted(&find.0)) {
            break;
        }
        let Some((parent, link)) = frontier.pop(order) else {
            outcome.is_exhausted = true;
            break;
        };
        let Expanded { spot: from, seen, .. } = &frontier.expanded[parent];
        let (inputs, seen) = (walker.tree.between(from.link, link), seen.clone());
        if let Some(spot) = walker.follow(from, &inputs) {
            this.take_up(spot, Some(parent), seen);
        }
    }
    let trail = this.trail(earlier);
    Outcome {
        trail,
        steps: this.walker.player.turns,
        faults: this.walker.player.faults,
        ..this.outcome
    }
}

impl Attempt<'_> {
    /// Sets the prices of the plan's clauses as the setup asks.
    fn vary(&mut self) {
        let Setup { temper, forbidden, .. } = self.setup;
        self.macros.variation = self.setup.variation >> 8;
        let (Some((reading, network)), Some(estimator)) =
            (&self.walker.guide.reading, &mut self.walker.estimator)
        else {
            return;
        };
        let roots = (0..)
            .zip(&reading.commands)
            .filter(|(_, it)| it.is_some_and(|it| Some(Input::Command(it)) == *forbidden));
        self.macros.errands.forbidden = roots.map(|(root, _)| root).collect();
        let mut avoided = Vec::new();
        for Precaution { fact, needs } in &temper.precautions {
            match needs.is_empty() {
                true => avoided.push(*fact),
                false => estimator.precautions.entry(*fact).or_default().extend(needs),
            }
        }
        let (percent, seed) = temper.detours;
        for (index, clause) in (0..).zip(&network.clauses) {
            let is_detoured = || mix(seed ^ u64::from(clause.head)) % 100 < percent;
            match (network.atoms[clause.head as usize], clause.source) {
                (_, Source::Root(root)) if self.macros.errands.forbidden.contains(&root) => {
                    estimator.forbid(index)
                }
                (Atom::Luck(level), _) => {
                    estimator.surcharge(index, u32::from(level) * temper.caution)
                }
                _ if avoided.contains(&clause.head) => estimator.surcharge(index, AVOIDED),
                _ if clause.kind == Kind::Rule && is_detoured() => {
                    estimator.surcharge(index, DETOUR)
                }
                _ => {}
            }
        }
    }

    /// Plays the beginning. Returns where it leads, the milestones on the way, and the earlier cuts.
    fn begin(&mut self, mut spot: Spot, may_tidy: &dyn Fn(u64) -> bool) -> (Spot, Seen, Vec<u32>) {
        let (setup, guide, walker) = (self.setup, self.walker.guide, &mut self.walker);
        let mut inputs = setup.beginning.clone();
        let end = (setup.tidies && guide.reading.is_some())
            .then(|| walker.follow(&spot, &inputs))
            .flatten();
        if let Some(bound) = end.and_then(|end| estimate(walker, &end, setup)) {
            let is_as_near = |walker: &mut Walker<'_>, spot: &Spot, _| {
                estimate(walker, spot, setup).is_some_and(|it| it <= bound)
            };
            inputs = Shortener::run(walker, &spot, &inputs, &is_as_near, Effort::Quick, may_tidy);
        }
        let (mut seen, mut cuts) = (Seen::new(guide), Vec::new());
        for input in inputs {
            let situation = spot.situation;
            let Some(turn) = walker.advance(&mut spot, input) else { break };
            seen.add(guide, &spot);
            walker.spend(2 * guide.significant.len());
            let ends_step = cuts.is_empty() || (spot.situation != situation && turn.has_acted);
            cuts.extend((ends_step && spot.is_at_prompt()).then_some(spot.link.length));
        }
        cuts.retain(|&cut| cut < spot.link.length);
        (spot, seen, cuts)
    }

    fn take_up(&mut self, spot: Spot, parent: Option<usize>, mut seen: Seen) {
        let (index, expanded) = (self.frontier.expanded.len(), &self.frontier.expanded);
        let estimate = match estimate(&mut self.walker, &spot, self.setup) {
            Some(estimate) => estimate,
            None if spot.is_at_prompt() => {
                return parent.into_iter().for_each(|it| self.learn(it, None, spot.link));
            }
            None => parent.map_or(0, |parent| expanded[parent].mark.estimate),
        };
        let mark = Mark {
            length: spot.link.length,
            estimate,
            progress: seen.add(self.walker.guide, &spot),
        };
        // A state from which every step is fatal must not become the best, so it takes a live child.
        parent.into_iter().for_each(|parent| self.judge(parent));
        self.frontier.push(Expanded { spot: spot.clone(), parent, mark, seen });
        self.macros.expand(&mut self.walker, &spot, &mut self.frontier);
        if self.setup.temper.doubts && spot.is_at_prompt() {
            self.doubt(&spot);
        }
        if parent.is_none() {
            self.judge(index);
        }
        self.walker.discard(spot);
        for (aim, link) in std::mem::take(&mut self.macros.mishaps) {
            self.learn(index, Some(aim), link);
        }
    }

    /// Makes this state the best, if it is.
    fn judge(&mut self, index: usize) {
        let (temper, expanded) = (&self.setup.temper, &self.frontier.expanded);
        let (rank, best) = (
            temper.rank(&expanded[index].mark),
            self.best.map(|it| temper.rank(&expanded[it].mark)),
        );
        if expanded[index].spot.is_at_prompt() && best.is_none_or(|best| rank < best) {
            self.best = Some(index);
            if best.is_none_or(|best| rank.0 < best.0) {
                self.improved = expanded.len();
            }
        }
    }

    /// Estimates the last state again, without the moves that its walk could not make. A plan may go
    /// through a door by a value that the way to the door takes away.
    fn doubt(&mut self, spot: &Spot) {
        let failed = self.macros.failed_moves(&self.walker);
        let Some(estimator) = self.walker.estimator.as_mut().filter(|_| !failed.is_empty()) else {
            return;
        };
        failed.into_iter().for_each(|clause| estimator.surcharge(clause, AVOIDED));
        let estimate = estimate(&mut self.walker, spot, self.setup);
        if let (Some(estimate), Some(last)) = (estimate, self.frontier.expanded.last_mut()) {
            last.mark.estimate = estimate;
        }
    }

    fn is_near_best(&self, mark: &Mark) -> bool {
        self.best.is_some_and(|best| {
            mark.estimate <= self.frontier.expanded[best].mark.estimate + 2 * Mark::STEP
        })
    }

    /// Studies a step from this state that failed to bring about the fact, or with none lost the game.
    fn learn(&mut self, parent: usize, aim: Option<Node>, link: Link) {
        let is_near_best = self.is_near_best(&self.frontier.expanded[parent].mark);
        let (walker, expanded) = (&mut self.walker, &self.frontier.expanded);
        let Expanded { spot, .. } = &expanded[parent];
        let inputs = walker.tree.between(spot.link, link);
        let is_due =
            expanded.len() > self.improved + STALLED && self.work_on_lessons <= walker.work() / 6;
        if is_near_best && is_due && self.studied.insert((aim, inputs.last().copied())) {
            let work = walker.work();
            self.outcome.precautions.extend(walker.study(spot, &inputs, aim));
            self.work_on_lessons += walker.work() - work;
        }
    }

    fn gather_finds(&mut self) {
        let Attempt { walker, outcome: Outcome { finds, .. }, .. } = self;
        for (target, link) in walker.finds.drain(..) {
            finds.retain(|(known, way)| {
                *known != target || way.inputs.len() <= link.length as usize
            });
            if finds.iter().all(|find| find.0 != target) {
                finds.push((
                    target,
                    Way {
                        seed: self.setup.seed,
                        inputs: walker.tree.between(Link::default(), link),
                    },
                ));
            }
        }
    }

    fn trail(&self, mut cuts: Vec<u32>) -> Option<Trail> {
        let (expanded, earlier) = (&self.frontier.expanded, cuts.len());
        let last = &expanded[self.best?];
        let path = std::iter::successors(Some(last), |it| Some(&expanded[it.parent?]));
        cuts.extend(path.filter(|it| it.spot.is_at_prompt()).map(|it| it.mark.length));
        cuts[earlier..].reverse();
        let inputs = self.walker.tree.between(Link::default(), last.spot.link);
        Some(Trail { way: Way { seed: self.setup.seed, inputs }, cuts, end: last.mark })
    }
}

/// As [`Mark::estimate`] counts it.
fn estimate(walker: &mut Walker<'_>, spot: &Spot, setup: &Setup) -> Option<u32> {
    let load = walker.guide.carried(&spot.position).count() as u32;
    Some(Mark::STEP * walker.estimate(spot)? + setup.temper.thrift * load)
}
