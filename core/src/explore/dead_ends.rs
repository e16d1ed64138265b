//! The steps after which the story goes on but can no longer be finished, and the rules to blame.

use std::collections::VecDeque;

use indexmap::IndexMap;

use super::graph::{NO_WAY, Node, START, lineage};
use super::inputs::Input;
use super::keys::Awaits;
use super::report::Cause;
use super::search::Search;
use super::stepper::Step;
use super::watch::{Change, FOREIGN};
use crate::compile::ids::{Class, Id};
use crate::compile::layout::{Cell, HERE};
use crate::story::{Field, Span};

/// So many steps are kept for each rule, in case the dice of the first are hard to come by.
const MOST_EXAMPLES: usize = 256;

/// What may be to blame, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Suspect {
    /// The author's rule on this line of this file, which changes the world.
    Rule(u32, u32),
    /// The author's rule that moves the player, or offers a link. Several links can share a line.
    Move(Span),
    /// A standard command with this verb, which changes this thing.
    Handling(Id, Id),
    Exit(Id, Id),
    /// Something that the library counts.
    Clock(Cell),
}

pub(super) struct Trap {
    /// The nodes up to the first example's.
    pub approach: Vec<Node>,
    /// Steps into it: from, by what, and to.
    pub examples: Vec<(Node, Input, Node)>,
}

impl Search<'_> {
    /// `distances` are to the goal or an ending. Nothing counts after the goal has been printed.
    pub(super) fn dead_ends(&mut self, distances: &[u32]) -> IndexMap<Suspect, Trap> {
        let is_lost = |node: Node| distances[node as usize] == NO_WAY;
        let mut traps = IndexMap::<Suspect, Trap>::new();
        let mut parents = vec![NO_WAY; self.graph.len()];
        parents[START as usize] = START;
        let mut queue = VecDeque::from_iter((!is_lost(START)).then_some(START));
        while let Some(node) = queue.pop_front() {
            let mut is_on_the_brink = false;
            for to in self
                .graph
                .edges(node)
                .iter()
                .filter(|edge| !edge.prints_goal())
                .map(|edge| edge.to())
            {
                if is_lost(to) {
                    is_on_the_brink |= !self.is_ending(to);
                } else if parents[to as usize] == NO_WAY {
                    parents[to as usize] = node;
                    queue.push_back(to);
                }
            }
            for (suspect, input, to) in
                if is_on_the_brink { self.blame(node, &is_lost) } else { Vec::new() }
            {
                let trap = traps.entry(suspect).or_insert_with(|| Trap {
                    approach: lineage(&parents, node),
                    examples: Vec::new(),
                });
                if trap.examples.len() < MOST_EXAMPLES {
                    trap.examples.push((node, input, to));
                }
            }
        }
        traps
    }

    pub(super) fn is_ending(&self, node: Node) -> bool {
        matches!(self.stepper.keys.awaits(self.graph.key(node)), Awaits::Nothing(..))
    }

    /// A step can run several rules. One that also runs in a harmless step is the less likely
    /// cause, unless the step would have been harmless without such rules, as when time is short.
    fn blame(&mut self, node: Node, is_lost: &dyn Fn(Node) -> bool) -> Vec<(Suspect, Input, Node)> {
        self.stepper.explain(&self.graph, node);
        let steps = std::mem::take(&mut self.stepper.steps);
        self.stepper.become_source(self.graph.key(node), self.graph.spare(node));
        let (mut fatal, mut cleared) = (Vec::new(), Vec::new());
        for step in &steps {
            let Some(to) =
                self.graph.find(self.stepper.key(step)).filter(|&to| !self.is_ending(to))
            else {
                continue;
            };
            let suspects: Vec<_> =
                step.changes.iter().map(|change| self.suspect(step, change, to)).collect();
            match is_lost(to) && !step.prints_goal {
                true => fatal.push((suspects, step, to)),
                false => cleared.extend(suspects),
            }
        }
        // When time runs out, waiting is as fatal as anything, and explains all the other steps.
        let is_explained = |suspects: &[Suspect]| {
            let is_within =
                |some: &[Suspect], all: &[Suspect]| some.iter().all(|one| all.contains(one));
            fatal.iter().any(|(fewer, ..)| {
                !fewer.is_empty() && is_within(fewer, suspects) && !is_within(suspects, fewer)
            })
        };
        let unexplained = fatal.iter().filter(|(suspects, ..)| !is_explained(suspects));
        let blamed = unexplained.map(|(suspects, step, to)| {
            let common = step.changes.iter().zip(suspects).filter(|(_, one)| cleared.contains(one));
            let is_only_late = self
                .without(common.map(|(change, _)| change.cell), *to)
                .is_some_and(|node| !is_lost(node));
            let likeliest = suspects
                .iter()
                .min_by_key(|one| (cleared.contains(one) != is_only_late, one.rank()));
            let suspect = match likeliest {
                // A rule that both moves the player and changes the world gets one entry.
                Some(Suspect::Move(at)) if suspects.contains(&Suspect::Rule(at.file, at.line)) => {
                    Suspect::Rule(at.file, at.line)
                }
                Some(suspect) => *suspect,
                None => self.last_resort(step.input, *to),
            };
            (suspect, step.input, *to)
        });
        blamed.collect()
    }

    /// The state that a step would have led to, had it left these cells as they were.
    fn without(&mut self, cells: impl Iterator<Item = Cell>, to: Node) -> Option<Node> {
        let (keys, source) = (&mut self.stepper.keys, &self.stepper.source);
        let (mut state, mut key) = (source.clone(), Vec::new());
        let awaits = keys.unpack(self.graph.key(to), self.graph.spare(to), &mut state).clone();
        for cell in cells {
            // An extension's memory has no cell to put back.
            let before = *source.world.cells.get(cell as usize)?;
            *state.world.cells.get_mut(cell as usize)? = before;
        }
        keys.pack(&state, &awaits, source.world.here(), &mut key).ok()?;
        self.graph.find(&key)
    }

    fn suspect(&self, step: &Step, &Change { cell, rule }: &Change, to: Node) -> Suspect {
        let layout = &self.stepper.context.machine.program.layout;
        let owner = || {
            let mut things = layout.ids.range(Class::Thing);
            things
                .find(|&thing| layout.columns.iter().any(|column| column.cell(thing) == Some(cell)))
        };
        match (cell, step.input) {
            (HERE, _) if rule.is_authors() => Suspect::Move(rule),
            (HERE, _) => Suspect::Exit(self.stepper.source.world.here(), self.place_of(to)),
            _ if rule.is_authors() || cell == FOREIGN => Suspect::Rule(rule.file, rule.line),
            (_, Input::Command(command)) if let Some(thing) = owner() => {
                Suspect::Handling(command[Field::Verb], thing)
            }
            _ => Suspect::Clock(cell),
        }
    }

    fn place_of(&self, node: Node) -> Id {
        let mut state = self.stepper.source.clone();
        self.stepper.keys.unpack(self.graph.key(node), self.graph.spare(node), &mut state);
        state.world.here()
    }

    /// For a step that changed nothing but what is asked or offered.
    fn last_resort(&self, input: Input, to: Node) -> Suspect {
        let (machine, source) = (self.stepper.context.machine, &self.stepper.source);
        let mut thread = source.thread.clone();
        match (input, self.stepper.keys.awaits(self.graph.key(to))) {
            (_, Awaits::Answer(asking, _)) => thread.clone_from(asking),
            (Input::Offer(offer), _) => thread.next = source.world.offers[offer].body.clone(),
            (Input::Answer(_), _) => {}
            _ => return Suspect::Exit(source.world.here(), source.world.here()),
        }
        Suspect::Move(machine.position(&thread))
    }

    /// Where the suspect stands in the source, and what it is.
    pub(super) fn describe(&self, suspect: Suspect) -> (Span, Cause) {
        let machine = self.stepper.context.machine;
        let (story, layout) = (machine.story(), &machine.program.layout);
        let place = |id| story.places.get_index(layout.ids.index(Class::Place, id)?);
        let described = match suspect {
            Suspect::Rule(file, line) => Some((Span::new(file, line, 1), Cause::Rule)),
            Suspect::Move(at) => Some((at, Cause::Rule)),
            Suspect::Handling(_, thing) => {
                let thing = layout
                    .ids
                    .index(Class::Thing, thing)
                    .and_then(|index| story.things.get_index(index));
                thing.map(|(name, thing)| (thing.at, Cause::Handling(name.clone())))
            }
            Suspect::Exit(from, to) => place(from)
                .zip(place(to))
                .map(|(from, to)| (from.1.at, Cause::Exit(from.0.clone(), to.0.clone()))),
            Suspect::Clock(_) => None,
        };
        described.unwrap_or((Span::default(), Cause::Time))
    }
}

impl Suspect {
    fn rank(self) -> u8 {
        match self {
            Suspect::Rule(..) => 0,
            Suspect::Move(_) => 1,
            Suspect::Handling(..) => 2,
            Suspect::Exit(..) => 3,
            Suspect::Clock(_) => 4,
        }
    }
}
