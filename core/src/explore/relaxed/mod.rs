//! The relaxed reading of a story: what could happen if nothing were ever undone.
//!
//! In it a cell does not lose a value when it gets another, so its set of values only grows. All that
//! can really happen then can too. So what the reading cannot reach is out of reach, in a game of any
//! size, and the deeds by which it reaches a target are a fair guess at the real ones. Planners know
//! this as the delete relaxation.
//!
//! It reads the compiled ops, library routines included, and knows no dialect. A story that calls an
//! extension has no reading.
//!
//! | Module | Its job |
//! |---|---|
//! | `atoms` | Facts, literals and all else that can be derived |
//! | `roots` | The sets of commands and places for which a turn is read |
//! | `flow`, `spelling` | What is worked out beforehand: live cells, and the texts that can spell the goal |
//! | `ground` | Specialising the ops for each root |
//! | `rules`, `dependence`, `definitions` | From that graph to Horn clauses |
//! | `network` | The clauses that bear on some targets |
//! | `estimate` | The relaxed plan from a state |
//! | `traps` | What a state lacks after a fatal step |

mod atoms;
mod definitions;
mod dependence;
mod estimate;
mod flow;
mod ground;
mod lists;
mod network;
mod queue;
mod roots;
mod rules;
mod spelling;
mod traps;

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::goal::Goal;
use crate::Machine;
use crate::command::{Command, Parser, Spellings};
use crate::compile::ids::NOTHING;
use crate::compile::layout::{Cell, HERE, Layout};
use crate::machine::state::World;
use crate::story::{Field, Span};
pub use atoms::{Atom, Node};
use atoms::{Atoms, Interval, Wanted};
pub use estimate::{Estimator, UNIT};
pub use ground::{Kind, Root};
pub use network::Network;
pub use roots::{Open, Template, Trigger};
use rules::Rule;
pub use rules::Source;
use spelling::Spelling;
pub use traps::Precaution;

const WORK_PER_RULE: u64 = 150;

// What a world holds besides its cells. The reading gives each a cell after the lasting ones.
const TRAIL: Cell = 0;
const OFFERS: Cell = 1;

fn pseudo_cell(layout: &Layout, index: Cell) -> Cell {
    layout.lasting as Cell + index
}

/// A rule that ends the story, with its result.
pub type EndingRule = (Span, Option<Arc<str>>);

pub struct Reading {
    atoms: Atoms,
    /// Those that can fire in some game, in an order in which they can.
    rules: Vec<Rule>,
    pub roots: Vec<Root>,
    /// By root: a command that can be typed for it. A sentence still lacks its things.
    pub commands: Vec<Option<Command>>,
    /// [`Atom::Ending`] counts in these.
    pub endings: IndexSet<EndingRule, FxBuildHasher>,
    /// What holds if the goal is printed, in whatever pieces.
    pub goal: Atom,
}

impl Reading {
    /// The reading and the work that it took. There is none if the story calls an extension or is too
    /// large, or if `may_go_on` refuses the work so far.
    pub fn of(
        machine: &Machine,
        goal: Option<&Goal>,
        most_bytes: usize,
        may_go_on: &dyn Fn(u64) -> bool,
    ) -> (Option<Reading>, u64) {
        let (layout, spelling) =
            (&machine.program.layout, goal.map(|goal| Spelling::of(machine, goal)));
        let spelling = spelling.unwrap_or_default();
        let mut ground = match ground::ground(machine, &spelling, most_bytes, may_go_on) {
            Ok(ground) => ground,
            Err(work) => return (None, work),
        };
        let (spellings, player) = match &machine.parser {
            Parser::Keywords(keywords) => (Some(keywords.spellings(machine)), NOTHING),
            Parser::Sentences(sentences) => (None, sentences.player()),
            Parser::Links => (None, NOTHING),
        };
        let commands = Vec::from_iter(ground.roots.iter().map(|root| witness(root, spellings)));
        let is_typable = ground.roots.iter().zip(&commands);
        let is_typable = is_typable
            .map(|(root, it)| it.is_some() || !matches!(root.trigger, Trigger::Command(_)));
        let is_typable = Vec::from_iter(is_typable);
        let all = rules::rules(&mut ground, layout, &spelling, &is_typable, player);
        let work = ground.work + WORK_PER_RULE * all.len() as u64;
        let mut reading = Reading {
            atoms: ground.atoms,
            rules: all,
            roots: ground.roots,
            commands,
            endings: ground.endings,
            goal: Atom::Spelled(spelling.length),
        };
        reading.keep_possible(machine);
        (Some(reading), work)
    }

    /// Drops the rules that can fire from no world of any game.
    fn keep_possible(&mut self, machine: &Machine) {
        let (atoms, mut given) = (&self.atoms, self.given(machine, None));
        let mut fired = rules::fired(&self.rules, atoms.len(), given.iter().copied());
        // A world gives a value's own fact if there is one, even if only a wide fact was derived.
        let heads = FxHashSet::from_iter(fired.iter().map(|&it| self.rules[it as usize].head));
        let known = given.len();
        for &head in &heads {
            if let Atom::Value(cell, wide) = atoms.get(head)
                && wide.single().is_none()
            {
                let covered = atoms.domain(cell).iter().filter(|&&it| wide.meets(it));
                let covered = covered.filter_map(|&it| atoms.find(Atom::Value(cell, it)));
                given.extend(covered.filter(|it| !heads.contains(it)));
            }
        }
        if given.len() > known {
            fired = rules::fired(&self.rules, atoms.len(), given);
        }
        let mut all = Vec::from_iter(std::mem::take(&mut self.rules).into_iter().map(Some));
        self.rules = fired.into_iter().filter_map(|index| all[index as usize].take()).collect();
        // A world does not tell which marks of footnotes were seen, so any that can be may have been.
        for rule in &mut self.rules {
            rule.needs.retain(|&node| !matches!(atoms.get(node), Atom::Site(_)));
        }
    }

    /// All that may come about from this world at a prompt, or with `None` from the story's start.
    pub fn reach(&self, machine: &Machine, world: Option<&World>) -> FxHashSet<Atom> {
        let given = self.given(machine, world);
        let fired = rules::fired(&self.rules, self.atoms.len(), given.iter().copied());
        let heads = fired.into_iter().map(|index| self.rules[index as usize].head);
        let result = |node| match self.atoms.get(node) {
            Atom::Value(HERE, place) => Some(Atom::Visit(place.low)),
            atom @ (Atom::Site(_)
            | Atom::Visit(_)
            | Atom::Ending(_)
            | Atom::Goal
            | Atom::Spelled(_)) => Some(atom),
            _ => None,
        };
        heads.chain(given).filter_map(result).collect()
    }

    fn given(&self, machine: &Machine, world: Option<&World>) -> Vec<Node> {
        let (layout, first) = (&machine.program.layout, machine.initial(0).world);
        let values = estimate::values(world.unwrap_or(&first), layout, self.atoms.cells());
        let facts = values.flat_map(|(cell, value)| {
            // A wide fact would let the cell have any of its values, so the exact one is enough.
            let is_exact = self.atoms.find(Atom::Value(cell, Interval::only(value))).is_some();
            let passing = self.atoms.passing(cell, Wanted::is(value));
            let passing = passing.filter(move |values| !is_exact || values.single().is_some());
            passing.map(move |values| Atom::Value(cell, values))
        });
        let start = world.is_none().then_some(Atom::Start);
        facts.chain(start).filter_map(|atom| self.atoms.find(atom)).collect()
    }

    /// About what it takes to make a [`Network`].
    pub fn work_on_network(&self) -> u64 {
        WORK_PER_RULE / 4 * self.rules.len() as u64
    }

    /// Each effect that a turn may have, with the kind of turn.
    pub fn effects(&self) -> impl Iterator<Item = (Source, Kind, Atom)> {
        let rules = self.rules.iter().filter(|rule| rule.kind != Kind::Flow);
        rules.map(|rule| (rule.source, rule.kind, self.atoms.get(rule.head)))
    }
}

fn witness(root: &Root, spellings: Option<&Spellings>) -> Option<Command> {
    let Trigger::Command(Template { command, .. }) = root.trigger else { return None };
    let Some(spellings) = spellings else { return Some(command) };
    let choices = |field: Field| {
        Open::of(field).into_iter().flat_map(|open| root.choices.get(open).iter().copied())
    };
    spellings.shortest(command, choices)
}
