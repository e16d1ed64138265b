//! From a way through the graph, where the dice fall as wished, to one under a real seed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::graph::{Backwards, NO_WAY, Node, START};
use super::inputs::Input;
use super::search::Search;
use super::stepper::Step;
use crate::machine::state::Dice;

/// The work, in ops, that each of the later ways of looking for a seed may take.
const WORK: u64 = 100_000_000;
/// How many seeds are tried on the luckiest way before a longer one is considered.
const FIRST_SEEDS: u64 = 256;
/// How many inputs longer than the luckiest way one may be, until that finds none.
const SLACK: u32 = 30;

/// The last step of a way.
pub(super) enum Finish<'a> {
    Goal,
    Ending(Node),
    /// One of these: from, by what, and to.
    Trap(&'a [(Node, Input, Node)]),
}

impl Finish<'_> {
    fn is_made_by(&self, from: Node, step: &Step, to: Option<Node>) -> bool {
        match self {
            Finish::Goal => step.prints_goal,
            Finish::Ending(ending) => to == Some(*ending),
            Finish::Trap(examples) => {
                to.is_some_and(|to| examples.contains(&(from, step.input, to)))
            }
        }
    }

    /// Once the goal is printed, nothing is a dead end.
    fn allows(&self, step: &Step) -> bool {
        !(step.prints_goal && matches!(self, Finish::Trap(_)))
    }
}

/// A seed and the inputs, beginning with [`Input::Start`].
pub(super) type Route = (u64, Vec<Input>);

impl Search<'_> {
    /// A way to the finish that is a shortest one for its seed.
    ///
    /// `approach` is a shortest way, with the luckiest dice, to a node that it can be made from.
    pub(super) fn route(
        &mut self,
        approach: &[Node],
        finish: &Finish<'_>,
        backwards: &mut Option<Backwards>,
    ) -> Option<Route> {
        let luckiest = self.inputs_along(approach, finish)?;
        let fits = |search: &mut Self, seed| {
            search.holds(approach, &luckiest, finish, seed).then(|| (seed, luckiest.clone()))
        };
        if let Some(route) = (1..=FIRST_SEEDS).find_map(|seed| fits(self, seed)) {
            return Some(route);
        }
        let graph = &self.graph;
        let last_nodes: Vec<Node> = match finish {
            Finish::Trap(examples) => examples.iter().map(|example| example.0).collect(),
            Finish::Goal => graph
                .nodes()
                .filter(|&node| graph.edges(node).iter().any(|edge| edge.prints_goal()))
                .collect(),
            Finish::Ending(ending) => graph
                .nodes()
                .filter(|&node| graph.edges(node).iter().any(|edge| edge.to() == *ending))
                .collect(),
        };
        let distances = backwards.get_or_insert_with(|| graph.backwards()).distances(last_nodes);
        let near = distances[START as usize].saturating_add(SLACK);
        self.try_seeds(1, |search, seed| search.shortest(finish, &distances, seed, near, WORK / 2))
            .or_else(|| self.try_seeds(FIRST_SEEDS + 1, fits))
            .or_else(|| {
                self.try_seeds(1, |search, seed| {
                    search.shortest(finish, &distances, seed, NO_WAY - 1, WORK)
                })
            })
    }

    fn try_seeds(
        &mut self,
        first: u64,
        attempt: impl Fn(&mut Self, u64) -> Option<Route>,
    ) -> Option<Route> {
        let most_work = self.stepper.work + WORK;
        (first..)
            .map_while(|seed| (self.stepper.work < most_work).then(|| attempt(self, seed)))
            .flatten()
            .next()
    }

    fn inputs_along(&mut self, approach: &[Node], finish: &Finish<'_>) -> Option<Vec<Input>> {
        let usual = self.stepper.context.machine.usual_keywords();
        let input = |(index, &node): (usize, &Node)| {
            let step = |search: &Self| {
                let mut steps = search.stepper.steps.iter();
                Some(steps.find(|step| search.leads_on(approach, index, step, finish))?.input)
            };
            self.stepper.expand(&self.graph, node, None);
            let first = step(self)?;
            // The first command that works may be nonsense to a reader, if a rule asks for little.
            let mut others = usual.iter().filter(|_| matches!(first, Input::Command(_)));
            let natural = others.find_map(|&command| {
                self.stepper.take(&self.graph, node, Input::Command(command), None);
                step(self)
            });
            Some(natural.unwrap_or(first))
        };
        approach.iter().enumerate().map(input).collect()
    }

    fn leads_on(&self, approach: &[Node], index: usize, step: &Step, finish: &Finish<'_>) -> bool {
        let to = self.graph.find(self.stepper.key(step));
        finish.allows(step)
            && approach.get(index + 1).map_or_else(
                || finish.is_made_by(approach[index], step, to),
                |&next| to == Some(next),
            )
    }

    fn holds(
        &mut self,
        approach: &[Node],
        inputs: &[Input],
        finish: &Finish<'_>,
        seed: u64,
    ) -> bool {
        let mut dice = Dice { seed, position: 0 };
        approach.iter().zip(inputs).enumerate().all(|(index, (&node, &input))| {
            self.stepper.take(&self.graph, node, input, Some(dice));
            let step = self.stepper.steps.last().inspect(|step| dice = step.dice);
            step.is_some_and(|step| self.leads_on(approach, index, step, finish))
        })
    }

    /// An A* search through states and positions of the dice. No dice beat the luckiest, so the
    /// graph's distances never overestimate.
    fn shortest(
        &mut self,
        finish: &Finish<'_>,
        distances: &[u32],
        seed: u64,
        longest: u32,
        work: u64,
    ) -> Option<Route> {
        // Each is the input that led somewhere, and the index of the one before it.
        let mut trodden: Vec<(Input, Option<usize>)> = Vec::new();
        let mut open =
            BinaryHeap::from([(Reverse(distances[START as usize]), 0, Reverse(None), START, 0)]);
        let (mut closed, most_work) = (FxHashSet::default(), self.stepper.work + work);
        while let Some((_, length, Reverse(last), node, position)) =
            open.pop().filter(|_| self.stepper.work < most_work)
        {
            if !closed.insert((node, position)) {
                continue;
            }
            self.stepper.expand(&self.graph, node, Some(Dice { seed, position }));
            for step in self.stepper.steps.iter().filter(|step| finish.allows(step)) {
                let to = self.graph.find(self.stepper.key(step));
                if finish.is_made_by(node, step, to) {
                    let earlier = std::iter::successors(Some((step.input, last)), |(_, before)| {
                        Some(trodden[(*before)?])
                    });
                    let mut inputs: Vec<_> = earlier.map(|(input, _)| input).collect();
                    inputs.reverse();
                    return Some((seed, inputs));
                }
                let Some(to) = to else { continue };
                let estimate = distances[to as usize].saturating_add(length + 1);
                if estimate <= longest && !closed.contains(&(to, step.dice.position)) {
                    open.push((
                        Reverse(estimate),
                        length + 1,
                        Reverse(Some(trodden.len())),
                        to,
                        step.dice.position,
                    ));
                    trodden.push((step.input, last));
                }
            }
        }
        None
    }
}
