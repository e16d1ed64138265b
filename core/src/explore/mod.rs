//! Searches every state of a story for its endings, dead ends and unreached parts.
//!
//! `stepper` runs the real machine on each input (`inputs`, `draft`) with each outcome of the
//! `dice`. `search` gathers the states, packed into `keys`, in a `graph`. `focus` decides what
//! tells states apart and corrects itself, and `drops` makes the only assumption. `memo` and
//! `shortcuts` spare runs. `dead_ends` and `unreached` read the graph, `routes` finds a seed, and
//! `replay` proves the walkthrough.

mod dead_ends;
mod dice;
mod draft;
mod drops;
mod focus;
mod goal;
mod graph;
mod inputs;
mod keys;
mod memo;
mod replay;
mod report;
mod routes;
mod run;
mod search;
mod shortcuts;
mod stepper;
mod survey;
#[cfg(test)]
mod tests;
mod unknown;
mod unreached;
mod watch;

use std::sync::Arc;

use crate::machine::state::{ForeignState, State};
use crate::story::{Node, Part};
use crate::{Datum, Fault, Machine, Session, Setup};
use focus::Focus;
use goal::Goal;
use graph::lineage;
use keys::Awaits;
use replay::replay;
pub use report::*;
use routes::Finish;
use search::Search;
use survey::Survey;

/// What to search for, and how far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Text that one reply should hold. Spaces and line ends are alike.
    pub goal: Option<String>,
    /// Whether to try putting things down even where no rule cares.
    pub exhaustive: bool,
    /// The search stops at this many states.
    pub max_states: usize,
    /// The search stops before it needs about this much memory.
    pub max_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Options { goal: None, exhaustive: false, max_states: 20_000_000, max_bytes: 2 << 30 }
    }
}

/// How far the current pass of a search has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// States found.
    pub states: usize,
    /// Those whose inputs have not been tried yet.
    pub waiting: usize,
    /// Inputs tried.
    pub steps: u64,
}

/// What stays the same during a pass.
#[derive(Clone, Copy)]
struct Context<'a> {
    machine: &'a Machine,
    survey: &'a Survey,
    focus: &'a Focus,
    goal: Option<&'a Goal>,
    exhaustive: bool,
    /// Whether reading a footnote can show anything that its mark does not promise.
    reads_footnotes: bool,
}

impl Context<'_> {
    /// Whether this entry of an extension's memory can matter, if only as a part of the goal.
    fn is_live(&self, name: &str, datum: &Datum) -> bool {
        let is_text = matches!(datum, Datum::Text(_) | Datum::Texts(_));
        self.goal.is_some_and(|goal| is_text || goal.has_digits())
            || self.machine.environment.extension.as_ref().is_none_or(|own| own.is_live(name))
    }

    fn live_part(&self, foreign: &ForeignState) -> ForeignState {
        let mut live = foreign.clone();
        live.memory.retain(|name, datum| self.is_live(name, datum));
        live
    }
}

/// Explores the story. The same story and options always give the same report.
///
/// It fails only if the story cannot begin.
pub fn solve(
    machine: &Arc<Machine>,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Report, Fault> {
    Session::new(machine.clone(), Setup::new(1))?;
    let (survey, goal) = (Survey::of(machine), options.goal.as_deref().map(Goal::new));
    let reads_footnotes = footnotes_matter(machine, goal.as_ref());
    let (mut focus, mut steps, mut is_stuck) = (Focus::guess(machine, &survey), 0, false);
    loop {
        let (survey, goal, exhaustive) = (&survey, goal.as_ref(), options.exhaustive);
        let context = Context { machine, survey, focus: &focus, goal, exhaustive, reads_footnotes };
        let mut search = Search::run(context, options, progress);
        steps += search.stepper.runs;
        let lessons = search.lessons();
        if lessons.is_empty() || is_stuck {
            if is_stuck || survey.has_odd_numbers {
                search.stepper.limit.get_or_insert(Limit::Numbers);
            }
            return Ok(Report { steps, ..findings(machine, search) });
        }
        drop(search);
        // Only a number that was taken for a stand-in can teach nothing new.
        is_stuck = lessons.into_iter().filter(|&lesson| focus.learn(lesson, survey)).count() == 0;
    }
}

fn footnotes_matter(machine: &Machine, goal: Option<&Goal>) -> bool {
    let (story, mut matter) = (machine.story(), false);
    let prints_more = |node: Node<'_>| {
        matches!(node, Node::Part(Part::Call(..) | Part::Include(_) | Part::Footnote(_)))
    };
    story.walk(&mut |node, _| {
        if let Node::Part(Part::Footnote(name)) = node
            && let Some(footnote) = story.texts.get(name)
        {
            matter |= Node::Text(&footnote.text).any(&prints_more)
                || goal.is_some_and(|goal| goal.may_be_in(&footnote.text.excerpt()));
        }
    });
    matter
}

fn findings(machine: &Arc<Machine>, mut search: Search<'_>) -> Report {
    let (stepper, graph) = (&search.stepper, &search.graph);
    let mut report = Report {
        limit: stepper.limit,
        assumed: stepper.drops.has_omitted(),
        states: graph.len(),
        faults: stepper.faults.values().cloned().collect(),
        ..Report::default()
    };
    let is_complete = report.limit.is_none();
    if is_complete {
        report.unreached_places = unreached::places(machine, &stepper.watch.reached);
        report.unreached_texts = unreached::texts(machine, &stepper.watch.reached);
    }
    let goal = stepper.context.goal;
    let endings: Vec<_> = graph.nodes().filter(|&node| search.is_ending(node)).collect();
    let next_to_goal =
        graph.nodes().filter(|&node| graph.edges(node).iter().any(|edge| edge.prints_goal()));
    let targets: Vec<_> = if goal.is_some() { next_to_goal.collect() } else { endings.clone() };
    let mut backwards = None;

    for ending in endings {
        let Awaits::Nothing(at, result) =
            search.stepper.keys.awaits(search.graph.key(ending)).clone()
        else {
            continue;
        };
        let approach = lineage(&search.graph.parents, search.graph.parents[ending as usize]);
        let ends_there = |game: &Session| {
            game.frame().ended()
                && State::of(game).is_some_and(|it| machine.position(&it.thread) == at)
        };
        let route = search.route(&approach, &Finish::Ending(ending), &mut backwards);
        let walkthrough = route.and_then(|route| replay(machine, route, ends_there));
        report.endings.push(Ending { at, result: result.as_deref().map(Into::into), walkthrough });
    }
    if let Some((goal, &nearest)) = goal.zip(targets.first()) {
        let route =
            search.route(&lineage(&search.graph.parents, nearest), &Finish::Goal, &mut backwards);
        report.goal =
            route.and_then(|route| replay(machine, route, |game| goal.is_in(&game.frame().text())));
        report.goal_found = true;
    }
    if is_complete {
        let distances =
            backwards.get_or_insert_with(|| search.graph.backwards()).distances(targets);
        for (suspect, trap) in search.dead_ends(&distances) {
            let route = search.route(&trap.approach, &Finish::Trap(&trap.examples), &mut backwards);
            let walkthrough =
                route.and_then(|route| replay(machine, route, |game| !game.frame().ended()));
            let (at, cause) = search.describe(suspect);
            report.dead_ends.push(DeadEnd { at, cause, walkthrough });
        }
    }
    report
}
