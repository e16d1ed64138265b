//! One breadth-first search, with a fixed [`Focus`](super::focus::Focus).

use super::focus::Lesson;
use super::graph::{Edge, Graph, MOST_NODES, Node};
use super::stepper::Stepper;
use super::{Context, Limit, Options, Progress};

/// Turns that run until they are rolled back can take this many ops in all.
const MOST_WORK_ON_FAULTS: u64 = 500_000_000;
const WORK_BETWEEN_REPORTS: u64 = 5_000_000;

pub(super) struct Search<'a> {
    pub graph: Graph,
    pub stepper: Stepper<'a>,
}

impl<'a> Search<'a> {
    /// Searches until all is found, a limit is met, or there is reason to begin again.
    pub(super) fn run(
        context: Context<'a>,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Search<'a> {
        let mut search = Search { graph: Graph::new(), stepper: Stepper::new(context) };
        let (mut edges, mut next_report, mut patience) = (Vec::new(), WORK_BETWEEN_REPORTS, None);
        while let Some(node) = search.graph.frontier() {
            if let Err(limit) = search.expand(node, options, &mut edges) {
                search.stepper.limit = Some(limit);
                break;
            }
            let (states, stepper) = (search.graph.len(), &search.stepper);
            if stepper.work >= next_report {
                next_report = stepper.work + WORK_BETWEEN_REPORTS;
                progress(Progress {
                    states,
                    waiting: states - node as usize - 1,
                    steps: stepper.runs,
                });
            }
            // Going on for a while gathers more lessons, so that there are fewer beginnings.
            if !stepper.lessons.is_empty() && node >= *patience.get_or_insert(node + node / 2 + 200)
            {
                break;
            }
        }
        search
    }

    fn expand(
        &mut self,
        node: Node,
        options: &Options,
        edges: &mut Vec<Edge>,
    ) -> Result<(), Limit> {
        let (graph, stepper) = (&mut self.graph, &mut self.stepper);
        let remembered = stepper.memo.weight() + stepper.watch.shortcuts.weight;
        if graph.weight() + stepper.keys.weight + remembered > options.max_bytes {
            return Err(Limit::Memory);
        }
        if stepper.work_on_faults > MOST_WORK_ON_FAULTS {
            return Err(Limit::Faults);
        }
        stepper.expand(graph, node, None);
        edges.clear();
        let mut outcome = Ok(());
        for step in &stepper.steps {
            let key = stepper.key(step);
            let to = match graph.find(key) {
                Some(to) => to,
                None if graph.len() < options.max_states.min(MOST_NODES) => {
                    graph.insert(key, step.spare, node)
                }
                None => {
                    outcome = Err(Limit::States);
                    continue;
                }
            };
            edges.extend(
                (to != node || step.prints_goal).then_some(Edge::new(to, step.prints_goal)),
            );
        }
        edges.sort_unstable();
        edges.dedup();
        graph.connect(edges);
        outcome
    }

    /// What the next search must know. There is none to make if this is empty.
    pub(super) fn lessons(&self) -> Vec<Lesson> {
        let stepper = &self.stepper;
        if !stepper.lessons.is_empty() || stepper.limit.is_some() {
            return stepper.lessons.iter().copied().collect();
        }
        let rumours = stepper.drops.rumours.iter();
        let unconfirmed = rumours.filter(|(site, _)| !stepper.watch.reached.sites[**site as usize]);
        let is_new = |lesson: &Lesson| !matches!(*lesson, Lesson::Cares(thing, holder) if stepper.context.focus.cares.contains(&(thing, holder)));
        unconfirmed.flat_map(|(_, lessons)| lessons).copied().filter(is_new).collect()
    }
}
