//! What is fixed while some targets are sought: what matters in a state, and what is worth typing.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::numbers::likely_numbers;
use super::player::Position;
use super::weights::{Weight, weights};
use crate::Machine;
use crate::command::{Command, Parser};
use crate::compile::ids::{CARRIED, Class, Id};
use crate::compile::layout::{Cell, HERE, Layout};
use crate::compile::ops::Op;
use crate::explore::goal::Goal;
use crate::explore::keys::Awaits;
use crate::explore::relaxed::{Atom, Kind, Network, Open, Reading, Source, Trigger};
use crate::explore::step::Input;
use crate::machine::Question;
use crate::machine::state::{Dice, World};
use crate::story::{Field, Handling};

/// A question with more answers is tried with the numbers that the story names.
const MOST_ANSWERS: i32 = 64;
/// Any idle command lets a turn pass, but these read best in a walkthrough.
const WAITING: [&str; 3] = ["wait", "aspetta", "warte"];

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
    moves: Vec<(Option<Id>, u32)>,
    keywords: Vec<Command>,
    numbers: Vec<i32>,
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
            weights: reading
                .as_ref()
                .map_or(Vec::new(), |(_, network)| weights(network, layout)),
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

    fn find_commands(&mut self) {
        let Some((reading, _)) = self.reading else { return };
        let (story, ids) = (self.machine.story(), &self.layout.ids);
        let dropping = story.handlers.iter().filter(|it| it.handling == Handling::Drop);
        let dropping = Vec::from_iter(
            dropping.filter_map(|it| ids.named(story, Class::Verb, it.verb.as_str()).ok()),
        );
        let (mut busy, mut drops) = (FxHashSet::default(), FxHashMap::default());
        for (source, kind, atom) in reading.effects() {
            let Source::Root(root) = source else { continue };
            let Some(command) = reading.commands[root as usize] else { continue };
            busy.extend((kind != Kind::Free).then_some(command[Field::Verb]));
            let place = reading.roots[root as usize].choices.only(Open::Place);
            self.moves.extend(matches!(kind, Kind::Move(_)).then_some((place, root)));
            if let Atom::Value(cell, holder) = atom
                && dropping.contains(&command[Field::Verb])
                && place == holder.single()
                && self.layout.thing_of(cell).is_some()
                && (kind == Kind::Handling || !drops.contains_key(&cell))
            {
                drops.insert(cell, Input::Command(self.completed(root, None).unwrap_or(command)));
            }
        }
        self.moves.sort_unstable();
        self.moves.dedup();
        self.drops.extend(drops);
        self.drops.sort_by_key(|drop| drop.0);

        let idle = reading.roots.iter().zip(&reading.commands).filter_map(|(root, &command)| {
            let Trigger::Command(template) = root.trigger else { return None };
            let is_bare =
                template.ranges.iter().all(|it| it.is_anywhere()) && !template.takes_number;
            command.filter(|it| {
                is_bare && !root.converses && it[Field::First] == 0 && it[Field::Actor] == 0
            })
        });
        let spelling = |command: &Command| {
            let verb =
                ids.index(Class::Verb, command[Field::Verb]).map(|index| &story.verbs[index]);
            verb.into_iter().flat_map(|verb| &verb.spellings).any(|it| {
                it.len() > 2 && WAITING.iter().any(|word| word.starts_with(&it.to_lowercase()))
            })
        };
        let rank =
            |it: &Command| (busy.contains(&it[Field::Verb]), !spelling(it), it[Field::Verb] == 0);
        self.wait = idle.min_by_key(rank).map(Input::Command);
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

    /// The root's command, with things that are in scope in this world if it is a sentence.
    fn completed(&self, root: u32, world: Option<&World>) -> Option<Command> {
        let (reading, _) = self.reading.as_ref()?;
        let (mut command, root) = (reading.commands[root as usize]?, &reading.roots[root as usize]);
        let (Parser::Sentences(sentences), Trigger::Command(template)) =
            (&self.machine.parser, root.trigger)
        else {
            return Some(command);
        };
        let scope = world.map(|world| self.machine.scope(world));
        let listener = sentences.listen(self.machine.story(), &self.layout.ids, scope);
        let parts = [(Field::First, Open::First), (Field::Second, Open::Second)];
        for ((field, open), range) in parts.into_iter().zip(template.ranges) {
            let is_fit = |thing: &&Id| {
                listener.is_in(range, **thing) && (**thing == 0 || **thing != command[Field::First])
            };
            command[field] = *root.choices.get(open).iter().find(is_fit)?;
        }
        Some(command).filter(|it| listener.has_in_range(it))
    }

    /// What can be typed for a root in this position: one command, or one for each likely number.
    pub fn inputs(&self, root: u32, position: &Position) -> impl Iterator<Item = Input> {
        let trigger =
            self.reading.as_ref().map(|(reading, _)| reading.roots[root as usize].trigger);
        let takes_number = matches!(trigger, Some(Trigger::Command(it)) if it.takes_number);
        let numbers = if takes_number { &self.numbers[..] } else { &[0] };
        let command = self.completed(root, Some(&position.state.world));
        numbers.iter().filter_map(move |&number| {
            let mut command = command?;
            command[Field::Number] = number;
            Some(Input::Command(command))
        })
    }

    /// The inputs that are tried whatever the plan: answers and links, and with no reading all commands.
    pub fn open_inputs(&self, position: &Position) -> Vec<Input> {
        let world = &position.state.world;
        match &position.awaits {
            Awaits::Start => vec![Input::Start],
            Awaits::Nothing(..) => Vec::new(),
            Awaits::Answer(_, None) => vec![Input::Answer(0)],
            Awaits::Answer(_, Some(asked @ Question { highest, .. })) => {
                let named = self.numbers.iter().copied().filter(|&it| it > MOST_ANSWERS);
                let answers = (1..=MOST_ANSWERS.min(*highest)).chain(named).chain([0]);
                answers.filter(|&it| asked.takes(it)).map(Input::Answer).collect()
            }
            Awaits::Command => {
                let sentences = match (&self.machine.parser, &self.reading) {
                    (Parser::Sentences(sentences), None) => {
                        let scope = Some(self.machine.scope(world));
                        sentences.listen(self.machine.story(), &self.layout.ids, scope).commands()
                    }
                    _ => Vec::new(),
                };
                let commands = self.keywords.iter().copied().chain(sentences).map(Input::Command);
                crate::explore::step::offers(world).map(Input::Offer).chain(commands).collect()
            }
        }
    }

    /// The inputs that may take the player from here to another place.
    pub fn moves(&self, position: &Position) -> Vec<Input> {
        let of = |place| {
            let first = self.moves.partition_point(|it| it.0 < place);
            self.moves[first..].iter().take_while(move |it| it.0 == place)
        };
        let roots = of(Some(position.here())).chain(of(None)).map(|it| it.1);
        let mut inputs = self.open_inputs(position);
        inputs.extend(roots.filter_map(|root| self.inputs(root, position).next()));
        inputs
    }

    /// Whether a player could enter this here. A thing may be out of scope, or have no name of its own.
    pub fn can_enter(&self, position: &Position, input: Input) -> bool {
        let (Input::Command(command), Parser::Sentences(sentences)) = (input, &self.machine.parser)
        else {
            return true;
        };
        let scope = Some(self.machine.scope(&position.state.world));
        sentences.listen(self.machine.story(), &self.layout.ids, scope).has_in_range(&command)
    }

    /// The things in the player's hands that can be put down.
    pub fn carried(&self, position: &Position) -> impl Iterator<Item = (Cell, Input)> {
        self.drops.iter().copied().filter(|(cell, _)| position.cells()[*cell as usize] == CARRIED)
    }

    pub fn milestone_count(&self) -> usize {
        self.weights.len() + self.layout.lasting
    }

    /// The numbers of the milestones that this value is: its facts, and that the cell has changed at all.
    pub fn milestones(&self, cell: Cell, value: i32) -> impl Iterator<Item = usize> {
        let facts = self.reading.iter().flat_map(move |(_, network)| network.facts(cell, value));
        let is_changed = value != self.layout.initial[cell as usize];
        let facts = facts.map(|node| node as usize).filter(|&node| self.weights[node] == Weight::Milestone);
        facts.chain(is_changed.then_some(self.weights.len() + cell as usize))
    }

    /// A hash of what has been achieved, wherever the player is and whatever the time.
    pub fn situation(&self, position: &Position) -> u64 {
        let cells = position.cells();
        let terms = self
            .significant
            .iter()
            .map(|&(cell, factor)| (cells[cell as usize] as u64).wrapping_mul(factor));
        terms.chain(self.foreign_facts(position)).fold(0, u64::wrapping_add)
    }

    /// A hash of each of the extension's flags and live variables.
    pub fn foreign_facts(&self, position: &Position) -> impl Iterator<Item = u64> {
        let (extension, foreign) =
            (self.machine.environment.extension.as_ref(), position.state.world.foreign());
        let live = foreign
            .memory
            .iter()
            .filter(move |(name, _)| extension.is_none_or(|it| it.is_live(name)));
        let flags = foreign.flags.iter().map(|flag| FxBuildHasher.hash_one(flag));
        flags.chain(live.map(|variable| FxBuildHasher.hash_one(variable)))
    }

    /// A hash that is the same for positions that count as one. Clocks count by their logarithm.
    pub fn identity(&self, position: &Position, situation: u64) -> u64 {
        let mut hasher = FxBuildHasher.build_hasher();
        (situation, position.here(), &position.awaits).hash(&mut hasher);
        for &cell in &self.clocks {
            position.cells()[cell as usize].unsigned_abs().checked_ilog2().hash(&mut hasher);
        }
        hasher.finish()
    }
}

