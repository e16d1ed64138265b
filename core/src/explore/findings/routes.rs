//! Turns a path through the graph, on which the dice fall as wished, into inputs and a real seed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::dead_ends::Trap;
use super::*;

/// How many seeds are tried on the path itself before a longer route is considered.
const FIRST_SEEDS: u64 = 256;
/// How many commands are tried in place of one that the search found first.
const MOST_USUAL: usize = 512;
/// How many inputs longer than the path a route may be, for all but the last strategy.
const SLACK: u32 = 30;

/// The last step of a route.
#[derive(Clone, Copy)]
pub enum Finish<'a> {
    /// Any step that prints the goal. This is the nearest node that has one.
    Goal(Node),
    Ending(Node),
    /// One of its examples.
    Trap(&'a Trap),
}

impl Finish<'_> {
    /// A shortest one to a node from which it can be made.
    pub fn path(self, graph: &Graph) -> Vec<Node> {
        match self {
            Finish::Goal(nearest) => graph.path_to(nearest),
            Finish::Ending(ending) => {
                let mut path = graph.path_to(ending);
                path.pop();
                path
            }
            Finish::Trap(trap) => trap.path.clone(),
        }
    }

    fn is_made_by(self, from: Node, step: &Step, to: Option<Node>) -> bool {
        match self {
            Finish::Goal(_) => step.prints_goal,
            Finish::Ending(ending) => to == Some(ending),
            Finish::Trap(trap) => {
                to.is_some_and(|to| trap.examples.contains(&(from, step.input, to)))
            }
        }
    }

    /// Once the goal is printed, nothing is a dead end.
    fn allows(self, step: &Step) -> bool {
        !(step.prints_goal && matches!(self, Finish::Trap(_)))
    }
}

impl Explored<'_> {
    /// The path's own inputs, under one of the first seeds.
    pub(super) fn direct_route(
        &mut self,
        path: &[Node],
        inputs: &[Input],
        finish: Finish<'_>,
    ) -> Option<Route> {
        let mut seeds =
            self.context.origin.fixed_seed().map_or(1..=FIRST_SEEDS, |seed| seed..=seed);
        seeds.find_map(|seed| self.follow(path, inputs, finish, seed))
    }

    /// A route that is a shortest one for its seed, within about this much work. It tries short
    /// detours under each seed, then the path under more seeds, and then any detour.
    pub(super) fn hunt(
        &mut self,
        path: &[Node],
        inputs: &[Input],
        finish: Finish<'_>,
        work: u64,
    ) -> Option<Route> {
        let distances = &self.distances(match finish {
            Finish::Goal(_) => self.graph.nodes_with(Edge::prints_goal),
            Finish::Ending(ending) => self.graph.nodes_with(|edge| edge.to() == ending),
            Finish::Trap(trap) => trap.examples.iter().map(|step| step.0).collect(),
        });
        let detour = |longest, work| {
            move |this: &mut Self, seed| this.shortest(finish, distances, seed, longest, work)
        };
        if let Some(seed) = self.context.origin.fixed_seed() {
            return detour(NO_WAY - 1, work)(self, seed);
        }
        let (work, short) = (work / 3, distances[START as usize].saturating_add(SLACK));
        let direct = |this: &mut Self, seed| this.follow(path, inputs, finish, seed);
        self.try_seeds(1, work, detour(short, work / 2))
            .or_else(|| self.try_seeds(FIRST_SEEDS + 1, work, direct))
            .or_else(|| self.try_seeds(1, work, detour(NO_WAY - 1, work)))
    }

    fn try_seeds(
        &mut self,
        first: u64,
        work: u64,
        attempt: impl Fn(&mut Self, u64) -> Option<Route>,
    ) -> Option<Route> {
        let most_work = self.stepper.totals().work + work;
        let attempt = |seed| self.is_within(most_work).then(|| attempt(self, seed));
        (first..).map_while(attempt).flatten().next()
    }

    fn is_within(&mut self, most_work: u64) -> bool {
        self.stepper.totals().work < most_work && self.stepper.may_go_on()
    }

    /// The inputs that lead along the path with the luckiest dice, beginning with [`Input::Start`].
    pub(super) fn inputs_along(&mut self, path: &[Node], finish: Finish<'_>) -> Option<Vec<Input>> {
        let usual = std::mem::take(&mut self.usual);
        let input = |index: usize| {
            let first = match (finish, path.get(index + 1)) {
                (Finish::Goal(_), None) => self.graph.goal_input?,
                (Finish::Ending(next), None)
                | (Finish::Goal(_) | Finish::Ending(_), Some(&next)) => self.graph.input_to(next),
                // Its path avoids the goal, so it need not be the graph's own.
                (Finish::Trap(_), _) => {
                    self.stepper.expand(self.graph, path[index], None);
                    self.step_along(&path[index..], finish)?.input
                }
            };
            // The first command that works may be nonsense to a reader, if a rule tests few words.
            let Input::Command(command) = first else { return Some(first) };
            let sooner = usual.get_index_of(&command).unwrap_or(usize::MAX);
            let tried = if (MOST_USUAL..usual.len()).contains(&sooner) { 0 } else { MOST_USUAL };
            let mut others = usual.iter().take(tried);
            let natural = others.find_map(|&command| {
                self.stepper.take(self.graph, path[index], Input::Command(command), None);
                Some(self.step_along(&path[index..], finish)?.input)
            });
            Some(natural.unwrap_or(first))
        };
        let inputs = (0..path.len()).map(input).collect();
        self.usual = usual;
        inputs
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

    /// The route, if the inputs keep to the path under this seed.
    fn follow(
        &mut self,
        path: &[Node],
        inputs: &[Input],
        finish: Finish<'_>,
        seed: u64,
    ) -> Option<Route> {
        let mut dice = Dice { seed, position: 0 };
        for (index, &input) in inputs.iter().enumerate() {
            self.stepper.take(self.graph, path[index], input, Some(dice));
            dice = self.step_along(&path[index..], finish)?.dice;
        }
        Some((seed, inputs.to_vec()))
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
        while self.is_within(most_work) {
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
