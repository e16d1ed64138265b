//! Turns a path through the graph, on which the dice fall as wished, into inputs and a real seed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::*;

/// How many seeds are tried on the path itself before a longer route is considered.
const FIRST_SEEDS: u64 = 256;
/// The work, in ops, that each of the later strategies may take.
const WORK: u64 = 100_000_000;
/// How many inputs longer than the path a route may be, for all but the last strategy.
const SLACK: u32 = 30;

/// The last step of a route.
#[derive(Clone, Copy)]
pub enum Finish<'a> {
    Goal,
    Ending(Node),
    /// One of these: from, by what, and to.
    Trap(&'a [(Node, Input, Node)]),
}

impl Finish<'_> {
    fn is_made_by(self, from: Node, step: &Step, to: Option<Node>) -> bool {
        match self {
            Finish::Goal => step.prints_goal,
            Finish::Ending(ending) => to == Some(ending),
            Finish::Trap(steps) => to.is_some_and(|to| steps.contains(&(from, step.input, to))),
        }
    }

    /// Once the goal is printed, nothing is a dead end.
    fn allows(self, step: &Step) -> bool {
        !(step.prints_goal && matches!(self, Finish::Trap(_)))
    }
}

/// A seed and the inputs, beginning with [`Input::Start`].
pub type Route = (u64, Vec<Input>);

impl Explored<'_> {
    /// A route that is a shortest one for its seed. It tries the path's inputs under the first seeds,
    /// then short detours under each seed, then the path under more seeds, and then any detour.
    pub(super) fn route(&mut self, path: &[Node], finish: Finish<'_>) -> Option<Route> {
        let inputs = self.inputs_along(path, finish)?;
        let fits = |this: &mut Self, seed| {
            this.follows(path, &inputs, finish, seed).then(|| (seed, inputs.clone()))
        };
        if let Some(route) = (1..=FIRST_SEEDS).find_map(|seed| fits(self, seed)) {
            return Some(route);
        }
        let distances = self.distances(match finish {
            Finish::Goal => self.graph.nodes_with(Edge::prints_goal),
            Finish::Ending(ending) => self.graph.nodes_with(|edge| edge.to() == ending),
            Finish::Trap(steps) => steps.iter().map(|step| step.0).collect(),
        });
        let detour = |longest, work| {
            let distances = &distances;
            move |this: &mut Self, seed| this.shortest(finish, distances, seed, longest, work)
        };
        self.try_seeds(1, detour(distances[START as usize].saturating_add(SLACK), WORK / 2))
            .or_else(|| self.try_seeds(FIRST_SEEDS + 1, fits))
            .or_else(|| self.try_seeds(1, detour(NO_WAY - 1, WORK)))
    }

    fn try_seeds(
        &mut self,
        first: u64,
        attempt: impl Fn(&mut Self, u64) -> Option<Route>,
    ) -> Option<Route> {
        let most_work = self.stepper.totals().work + WORK;
        let attempt = |seed| (self.stepper.totals().work < most_work).then(|| attempt(self, seed));
        (first..).map_while(attempt).flatten().next()
    }

    fn inputs_along(&mut self, path: &[Node], finish: Finish<'_>) -> Option<Vec<Input>> {
        let usual = self.context.machine.usual_keywords();
        let input = |index: usize| {
            self.stepper.expand(self.graph, path[index], None);
            let first = self.step_along(&path[index..], finish)?.input;
            // The first command that works may be nonsense to a reader, if a rule tests few words.
            let mut others = usual.iter().filter(|_| matches!(first, Input::Command(_)));
            let natural = others.find_map(|&command| {
                self.stepper.take(self.graph, path[index], Input::Command(command), None);
                Some(self.step_along(&path[index..], finish)?.input)
            });
            Some(natural.unwrap_or(first))
        };
        (0..path.len()).map(input).collect()
    }

    /// Among the steps just found from `rest[0]`: one to the next node, or from the last the finish.
    fn step_along(&self, rest: &[Node], finish: Finish<'_>) -> Option<&Step> {
        let mut allowed = self.stepper.steps().filter(|(step, _)| finish.allows(step));
        let found = allowed.find(|(step, key)| match rest.get(1) {
            Some(&next) => self.graph.key(next) == *key,
            None => finish.is_made_by(rest[0], step, self.graph.find(key)),
        });
        found.map(|(step, _)| step)
    }

    /// Whether the inputs keep to the path under this seed.
    fn follows(&mut self, path: &[Node], inputs: &[Input], finish: Finish<'_>, seed: u64) -> bool {
        let mut dice = Dice { seed, position: 0 };
        inputs.iter().enumerate().all(|(index, &input)| {
            self.stepper.take(self.graph, path[index], input, Some(dice));
            self.step_along(&path[index..], finish).map(|step| dice = step.dice).is_some()
        })
    }

    /// An A* search through pairs of a node and a position of the dice. The graph's distances assume
    /// the luckiest dice, so they never overestimate.
    fn shortest(
        &mut self,
        finish: Finish<'_>,
        distances: &[u32],
        seed: u64,
        longest: u32,
        work: u64,
    ) -> Option<Route> {
        // The search tree: each input, with the index of the one before it.
        let mut tree: Vec<(Input, Option<usize>)> = Vec::new();
        let mut open =
            BinaryHeap::from([(Reverse(distances[START as usize]), 0, Reverse(None), START, 0)]);
        let (mut closed, most_work) = (FxHashSet::default(), self.stepper.totals().work + work);
        while self.stepper.totals().work < most_work {
            let (_, length, Reverse(last), node, position) = open.pop()?;
            if !closed.insert((node, position)) {
                continue;
            }
            self.stepper.expand(self.graph, node, Some(Dice { seed, position }));
            for (step, key) in self.stepper.steps().filter(|(step, _)| finish.allows(step)) {
                let (to, position) = (self.graph.find(key), step.dice.position);
                if finish.is_made_by(node, step, to) {
                    let parent = |(_, before): &(Input, Option<usize>)| Some(tree[(*before)?]);
                    let earlier = std::iter::successors(Some((step.input, last)), parent);
                    let mut inputs: Vec<_> = earlier.map(|(input, _)| input).collect();
                    inputs.reverse();
                    return Some((seed, inputs));
                }
                let Some(to) = to else { continue };
                let (estimate, index) =
                    (distances[to as usize].saturating_add(length + 1), tree.len());
                if estimate <= longest && !closed.contains(&(to, position)) {
                    open.push((Reverse(estimate), length + 1, Reverse(Some(index)), to, position));
                    tree.push((step.input, last));
                }
            }
        }
        None
    }
}
