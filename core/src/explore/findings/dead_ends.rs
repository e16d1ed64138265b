//! The steps after which the story goes on but can no longer be finished, and the rules to blame.
//!
//! A node is *lost* if no target can be reached from it. A step from any other node to a lost one is
//! *fatal*. Fatal steps are grouped by the rule that most likely made them so.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::*;
use crate::compile::layout::{Cell, HERE};
use crate::explore::graph::path;
use crate::story::{Field, Span};

/// So many steps are kept for each rule, in case no seed gives the dice that the first needs.
const MOST_EXAMPLES: usize = 256;

/// What may be to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suspect {
    /// The author's rule on this [line](whole_line), which changes the world.
    Rule(Span),
    /// The author's rule that moves the player, or offers a link. Several links can share a line.
    Move(Span),
    /// A standard command with this verb, which changes this thing.
    Handling(Id, Id),
    /// A standard move from the first place to the second.
    Exit(Id, Id),
    /// Something that the library counts.
    Clock(Cell),
}

/// The fatal steps that are blamed on one suspect.
pub struct Trap {
    /// From the start to the first example's node.
    pub path: Vec<Node>,
    /// From, by what, and to.
    pub examples: Vec<(Node, Input, Node)>,
}

impl Explored<'_> {
    /// `distances` are to the targets. Paths end where the goal is printed: nothing is fatal after it.
    pub(super) fn dead_ends(&mut self, distances: &[u32]) -> IndexMap<Suspect, Trap> {
        let is_lost = |node: Node| distances[node as usize] == NO_WAY;
        let mut traps = IndexMap::<Suspect, Trap>::new();
        let mut parents = vec![NO_WAY; self.graph.len()];
        parents[START as usize] = START;
        let mut queue = VecDeque::from_iter((!is_lost(START)).then_some(START));
        while let Some(node) = queue.pop_front()
            && self.stepper.may_go_on()
        {
            let mut has_fatal_step = false;
            let edges = self.graph.edges(node).iter().filter(|edge| !edge.prints_goal());
            for to in edges.map(|edge| edge.to()) {
                if is_lost(to) {
                    has_fatal_step |= !self.is_ending(to);
                } else if parents[to as usize] == NO_WAY {
                    parents[to as usize] = node;
                    queue.push_back(to);
                }
            }
            let blamed = if has_fatal_step { self.blame(node, &is_lost) } else { continue };
            for (suspect, input, to) in blamed {
                let first = || Trap { path: path(&parents, node), examples: Vec::new() };
                let examples = &mut traps.entry(suspect).or_insert_with(first).examples;
                examples.extend((examples.len() < MOST_EXAMPLES).then_some((node, input, to)));
            }
        }
        traps
    }

    pub(super) fn is_ending(&self, node: Node) -> bool {
        matches!(self.awaits(node), Awaits::Nothing(..))
    }

    pub(super) fn state(&self, node: Node) -> State {
        let mut state = self.context.machine.initial(0);
        self.stepper.keys().unpack(self.graph.key(node), self.graph.dead_memory(node), &mut state);
        state
    }

    /// Picks one suspect for each fatal step from this node.
    ///
    /// A rule that also runs in a harmless step is the less likely cause, unless the step would have
    /// been harmless without such rules, as under a deadline.
    fn blame(&mut self, node: Node, is_lost: &dyn Fn(Node) -> bool) -> Vec<(Suspect, Input, Node)> {
        self.stepper.explain(self.graph, node);
        let (source, mut fatal, mut harmless) =
            (self.state(node), Vec::new(), FxHashSet::default());
        for (step, key) in self.stepper.steps() {
            let Some(to) = self.graph.find(key).filter(|&to| !self.is_ending(to)) else { continue };
            let suspect = |&change| self.suspect(&source, step.input, change, to);
            let suspects: Vec<_> = step.changes.iter().map(suspect).collect();
            match is_lost(to) && !step.prints_goal {
                true => fatal.push((suspects, step.changes.clone(), step.input, to)),
                false => harmless.extend(suspects),
            }
        }
        // When time runs out every step is fatal. Only those with minimal sets of suspects count.
        let is_within =
            |some: &[Suspect], all: &[Suspect]| some.iter().all(|one| all.contains(one));
        let sets = FxHashSet::from_iter(fatal.iter().map(|(suspects, ..)| suspects));
        let is_minimal = |suspects: &[Suspect]| {
            !sets.iter().any(|fewer| {
                !fewer.is_empty() && is_within(fewer, suspects) && !is_within(suspects, fewer)
            })
        };
        let mut is_within_allowance = || {
            self.stepper.spend(4 * sets.len());
            self.stepper.may_go_on()
        };
        let minimal = fatal.iter().take_while(|_| is_within_allowance());
        let minimal =
            Vec::from_iter(minimal.filter(|(suspects, ..)| is_minimal(suspects))).into_iter();
        let blamed = minimal.map(|&(ref suspects, ref changes, input, to)| {
            let common = changes.iter().zip(suspects).filter(|(_, one)| harmless.contains(*one));
            let without = self.without(&source, common.map(|(change, _)| change.cell), to);
            let is_deadline = without.is_some_and(|node| !is_lost(node));
            let unlikeliness =
                |one: &&Suspect| (harmless.contains(*one) != is_deadline, one.rank());
            let suspect = match suspects.iter().min_by_key(unlikeliness) {
                // A rule that both moves the player and changes the world gets one entry.
                Some(Suspect::Move(at)) if suspects.contains(&Suspect::Rule(whole_line(*at))) => {
                    Suspect::Rule(whole_line(*at))
                }
                Some(suspect) => *suspect,
                None => self.last_resort(&source, input, to),
            };
            (suspect, input, to)
        });
        blamed.collect()
    }

    /// The node that a step would have led to instead of `to`, had it left these cells as they were.
    fn without(
        &mut self,
        source: &State,
        cells: impl Iterator<Item = Cell>,
        to: Node,
    ) -> Option<Node> {
        let (mut state, awaits) = (self.state(to), self.awaits(to).clone());
        for cell in cells {
            // A change to the extension's state has no cell to put back.
            *state.world.cells.get_mut(cell as usize)? = *source.world.cells.get(cell as usize)?;
        }
        self.graph.find(&self.stepper.key_of(&state, &awaits, source.world.here())?)
    }

    fn suspect(&self, source: &State, input: Input, change: Change, to: Node) -> Suspect {
        let things = &self.context.abstraction.things;
        let owner = things.get(things.owner(change.cell)).map(|facts| facts.kind);
        Suspect::of(change, input, owner, || (source.world.here(), self.state(to).world.here()))
    }

    /// For a step that changed nothing but what is asked or offered.
    fn last_resort(&self, source: &State, input: Input, to: Node) -> Suspect {
        let mut thread = source.thread.clone();
        match (input, self.awaits(to)) {
            (_, Awaits::Answer(asking, _)) => thread.clone_from(asking),
            (Input::Offer(offer), _) => thread.next = source.world.offers[offer].body.clone(),
            (Input::Answer(_), _) => {}
            _ => return Suspect::Exit(source.world.here(), source.world.here()),
        }
        Suspect::Move(self.context.machine.position(&thread))
    }
}

/// The statements of one line count as one rule.
fn whole_line(at: Span) -> Span {
    if at.has_position() { Span::new(at.file, at.line, 1) } else { at }
}

impl Suspect {
    /// For a change to a cell of the thing `owner`, if of any, in a turn from one place to another.
    pub fn of(
        change: Change,
        input: Input,
        owner: Option<Id>,
        places: impl FnOnce() -> (Id, Id),
    ) -> Suspect {
        let Change { cell, rule } = change;
        match (cell, input, owner) {
            (HERE, ..) if rule.is_authors() => Suspect::Move(rule),
            (HERE, ..) => {
                let (from, to) = places();
                Suspect::Exit(from, to)
            }
            _ if rule.is_authors() || cell == FOREIGN => Suspect::Rule(whole_line(rule)),
            (_, Input::Command(command), Some(thing)) => {
                Suspect::Handling(command[Field::Verb], thing)
            }
            _ => Suspect::Clock(cell),
        }
    }

    /// The likeliest cause has the lowest.
    pub fn rank(self) -> u8 {
        match self {
            Suspect::Rule(..) => 0,
            Suspect::Move(_) => 1,
            Suspect::Handling(..) => 2,
            Suspect::Exit(..) => 3,
            Suspect::Clock(_) => 4,
        }
    }

    /// Where it stands in the source, and what it is.
    pub fn describe(self, machine: &Machine) -> (Span, Cause) {
        let (story, ids) = (machine.story(), &machine.program.layout.ids);
        let place = |id| story.places.get_index(ids.index(Class::Place, id)?);
        let thing = |id| story.things.get_index(ids.index(Class::Thing, id)?);
        let described = match self {
            Suspect::Rule(at) | Suspect::Move(at) => Some((at, Cause::Rule)),
            Suspect::Handling(_, id) => {
                thing(id).map(|(name, thing)| (thing.at, Cause::Handling(name.clone())))
            }
            Suspect::Exit(from, to) => place(from)
                .zip(place(to))
                .map(|(from, to)| (from.1.at, Cause::Exit(from.0.clone(), to.0.clone()))),
            Suspect::Clock(_) => None,
        };
        described.unwrap_or((Span::default(), Cause::Time))
    }
}
