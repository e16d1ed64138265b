//! What is fixed while some targets are sought, and what matters in a state.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::memories;
use super::numbers::likely_numbers;
use super::player::Position;
use super::weights::{Weight, weights};
use crate::command::Command;
use crate::compile::ids::Id;
use crate::compile::layout::{Cell, HERE, Layout};
use crate::compile::ops::Op;
use crate::explore::goal::Goal;
use crate::explore::relaxed::{Atom, Network, Open, Reading};
use crate::explore::step::{Input, flag_of, offers};
use crate::machine::state::Dice;
use crate::{Extension, Machine};

pub struct Guide<'a> {
    pub machine: &'a Machine,
    pub layout: &'a Layout,
    pub goal: Option<&'a Goal>,
    /// Without one, every command is tried and nothing is estimated.
    pub reading: Option<(&'a Reading, Network)>,
    /// The cells that tell states apart, but for the place and the clocks, each with a hash factor.
    pub significant: Vec<(Cell, u64)>,
    /// By cell: whether it is significant, or the player's place.
    pub is_watched: Vec<bool>,
    pub clocks: Vec<Cell>,
    /// By node.
    pub weights: Vec<Weight>,
    /// A command that only lets a turn pass.
    pub wait: Option<Input>,
    /// The command that puts each thing down.
    pub drops: Vec<(Cell, Input)>,
    /// The roots whose commands may move the player, each after its place if it has only one. Sorted.
    pub moves: Vec<(Option<Id>, u32)>,
    /// Without a reading: the commands that the rules ask for.
    pub keywords: Vec<Command>,
    pub numbers: Vec<i32>,
}

impl<'a> Guide<'a> {
    pub fn new(
        machine: &'a Machine,
        goal: Option<&'a Goal>,
        reading: Option<&'a Reading>,
        targets: &[Atom],
    ) -> Guide<'a> {
        let layout = &machine.program.layout;
        let reading = reading.map(|reading| (reading, Network::new(reading, targets)));
        let mut cells = Vec::from_iter(HERE + 1..layout.lasting as Cell);
        let mut clocks = Vec::new();
        if let Some((_, network)) = &reading {
            cells.retain(|cell| network.cells.binary_search(cell).is_ok());
            clocks.extend(cells.extract_if(.., |cell| network.is_clock[*cell as usize]));
        } else {
            let counter = |op: &Op| {
                if let Op::Add(it, _) | Op::Subtract(it, _) = op { Some(it.cell) } else { None }
            };
            let counters =
                FxHashSet::from_iter(machine.program.code.ops.iter().filter_map(counter));
            clocks.extend(cells.extract_if(.., |cell| counters.contains(cell)));
        }
        let mut is_watched = vec![false; layout.lasting];
        cells.iter().chain([&HERE]).for_each(|&cell| is_watched[cell as usize] = true);
        let mut factors = Dice { seed: 0, position: 0 };
        let mut guide = Guide {
            machine,
            layout,
            goal,
            significant: cells.into_iter().map(|cell| (cell, factors.draw() | 1)).collect(),
            is_watched,
            clocks,
            weights: reading.as_ref().map_or(Vec::new(), |(_, network)| weights(network, layout)),
            wait: None,
            drops: Vec::new(),
            moves: Vec::new(),
            keywords: if reading.is_none() { machine.usual_keywords() } else { Vec::new() },
            numbers: likely_numbers(machine),
            reading,
        };
        guide.find_commands();
        guide
    }

    pub fn network(&self) -> Option<&Network> {
        self.reading.as_ref().map(|(_, network)| network)
    }

    /// Where the root's command can be given.
    pub fn places_of(&self, root: u32) -> &[Id] {
        self.reading
            .as_ref()
            .map_or(&[], |(reading, _)| reading.roots[root as usize].choices.get(Open::Place))
    }

    /// About what it takes to set an attempt up.
    pub fn work_on_attempt(&self) -> u64 {
        20_000 + self.reading.as_ref().map_or(0, |(_, network)| 12 * network.clauses.len() as u64)
    }

    pub fn milestone_count(&self) -> usize {
        self.weights.len() + self.layout.lasting
    }

    /// The numbers of the milestones that this value is: its facts, and that the cell has changed at all.
    pub fn milestones(&self, cell: Cell, value: i32) -> impl Iterator<Item = usize> {
        let facts = self.reading.iter().flat_map(move |(_, network)| network.facts(cell, value));
        let is_changed = value != self.layout.initial[cell as usize];
        let facts =
            facts.map(|node| node as usize).filter(|&node| self.weights[node] == Weight::Milestone);
        facts.chain(is_changed.then_some(self.weights.len() + cell as usize))
    }

    /// A hash of what has been achieved, wherever the player is and whatever the time.
    pub fn situation(&self, position: &Position) -> u64 {
        let cells = position.cells();
        let terms = self
            .significant
            .iter()
            .map(|&(cell, factor)| (cells[cell as usize] as u64).wrapping_mul(factor));
        let flags =
            position.state.world.foreign().flags.iter().map(|it| FxBuildHasher.hash_one(it));
        let memory = self.extension().map(|it| memories::hash(it, position, false));
        terms.chain(flags).chain(memory).fold(0, u64::wrapping_add)
    }

    pub fn extension(&self) -> Option<&'a dyn Extension> {
        self.machine.environment.extension.as_deref()
    }

    /// A hash that is the same for positions that count as one. Clocks count by their logarithm.
    pub fn identity(&self, position: &Position, situation: u64) -> u64 {
        let mut hasher = FxBuildHasher.build_hasher();
        (situation, position.here(), &position.awaits).hash(&mut hasher);
        if let Some(extension) = self.extension() {
            memories::hash(extension, position, true).hash(&mut hasher);
            // The links tell pages apart. Their code would not do, as it holds a status line that may count turns.
            let world = &position.state.world;
            offers(world).for_each(|offer| flag_of(world, offer).hash(&mut hasher));
        }
        for &cell in &self.clocks {
            position.cells()[cell as usize].unsigned_abs().checked_ilog2().hash(&mut hasher);
        }
        hasher.finish()
    }
}
