//! Grounding: specialises the story's ops for each root, and leaves a graph of *points*.
//!
//! It runs the ops as the machine does, but knows only constants, the command, the player's place
//! and the scratch variables. At a test of any other cell it goes both ways, and notes the literal
//! that each needs. A write becomes a fact. Runs that come to the same op knowing the same share a
//! point, so the graph grows with the code and not with its paths.
//!
//! A branch is left out while no fact passes its test. The point is read again when there is one.

mod conditions;
mod control;
mod graph;
mod stores;
mod texts;
mod turns;
mod values;

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::atoms::{Atom, Atoms, Interval, Node, Sense, Transfer, Wanted};
use super::flow::{Flow, Live};
use super::roots::{self, Choices, Open, Trigger};
use super::spelling::Spelling;
use super::{OFFERS, TRAIL, pseudo_cell};
use crate::Machine;
use crate::compile::ids::{Class, Id, NOTHING};
use crate::compile::layout::{Cell, HERE, Layout, Slot};
use crate::compile::ops::{Op, Operand, Pc};
use crate::machine::state::{Opened, Phase};
use crate::story::{Field, Span};
pub use graph::{Edge, Ground, Kind, Root, Value};
use graph::{Outline, Point, Stage};

/// With its edges and the rules that are made of them.
const BYTES_PER_POINT: usize = 800;
/// A run with no test and no write may be an endless loop, so it gets a point this often.
const LONGEST_RUN: u32 = 50_000;
const WORK_PER_OP: u64 = 5;
const WORK_PER_POINT: u64 = 110;

/// Why a run stops before an op, or in it.
enum Halt {
    /// The op branches or writes, so it must begin a point of its own, where other runs can join.
    Settle,
    Exit,
    Unreadable,
}

type Step<T = ()> = Result<T, Halt>;

struct Grounder<'a> {
    machine: &'a Machine,
    layout: &'a Layout,
    spelling: &'a Spelling,
    flow: Flow<'a>,
    places: Arc<[Id]>,
    /// By cell: the values that it can hold.
    ranges: Vec<Interval>,
    /// By id: whether printing its name or text can do more than print a name.
    runs_rules: Vec<bool>,
    ground: Ground,

    /// Each frame of a call stack, with the stack below it.
    frames: IndexSet<(Opened, Pc, u32), FxBuildHasher>,
    /// By stack: its depth, and the scratch cells that it may read.
    stacks: Vec<(usize, Live)>,
    /// The points that are new or must be read again.
    waiting: VecDeque<u32>,
    /// By cell: the points that depend on its domain.
    watchers: Vec<Vec<u32>>,
    /// By cell: the transfers from it.
    transfers: Vec<Vec<Transfer>>,
    /// The links that have a root.
    links: FxHashSet<Pc>,
    /// The branch of a root for a place.
    branches: FxHashMap<(usize, Id), u32>,
    /// By op: the results of its arithmetic, and how many points have pending writes.
    sums: FxHashMap<Pc, FxHashSet<i32>>,
    crowds: FxHashMap<Pc, usize>,

    // The run in progress.
    index: u32,
    at: Point,
    is_first_op: bool,
    guards: Vec<Node>,
    outline: Outline,
    /// The alternative that each of the first op's choices takes, and how many it has.
    choices: Vec<(usize, usize)>,
    chosen: usize,
}

/// It fails, with the work that it took, if the story calls an extension, if it needs more memory, or
/// if `may_go_on` refuses the work so far.
pub fn ground(
    machine: &Machine,
    spelling: &Spelling,
    most_bytes: usize,
    may_go_on: &dyn Fn(u64) -> bool,
) -> Result<Ground, u64> {
    let mut grounder = Grounder::new(machine, spelling);
    grounder.begin();
    while let Some(index) = grounder.waiting.pop_front() {
        let is_within = grounder.ground.points.len() < most_bytes / BYTES_PER_POINT
            && may_go_on(grounder.ground.work);
        if !is_within || grounder.read(index).is_err() {
            return Err(grounder.ground.work);
        }
    }
    Ok(grounder.ground)
}

impl<'a> Grounder<'a> {
    fn new(machine: &'a Machine, spelling: &'a Spelling) -> Self {
        let layout = &machine.program.layout;
        let cells = pseudo_cell(layout, OFFERS) as usize + 1;
        let mut ranges = vec![Interval::ALL; cells];
        for slot in layout.slots.iter().filter(|slot| (slot.cell as usize) < layout.lasting) {
            ranges[slot.cell as usize] = Interval::of(*slot);
        }
        let nowhere = (layout.initial[HERE as usize] == NOTHING).then_some(NOTHING);
        let (points, outlines, roots, endings) = Default::default();
        let (frames, waiting, links, sums, crowds, guards, outline, choices) = Default::default();
        Grounder {
            machine,
            layout,
            spelling,
            flow: Flow::of(&machine.program),
            places: nowhere.into_iter().chain(layout.ids.range(Class::Place)).collect(),
            ranges,
            runs_rules: texts::names_that_run_rules(&machine.program),
            ground: Ground { atoms: Atoms::new(cells), points, outlines, roots, endings, work: 0 },
            frames,
            stacks: vec![(0, 0)],
            waiting,
            watchers: vec![Vec::new(); cells],
            transfers: vec![Vec::new(); cells],
            links,
            branches: FxHashMap::default(),
            sums,
            crowds,
            index: 0,
            at: Point {
                pc: 0,
                stack: 0,
                phase: Phase::Start,
                stage: Stage::Running,
                root: None,
                here: Value::Any,
                is_lit: None,
                tested: None,
                cells: Vec::new(),
            },
            is_first_op: true,
            guards,
            outline,
            choices,
            chosen: 0,
        }
    }

    /// Adds the first facts, and the roots of the start and of the commands.
    fn begin(&mut self) {
        let (program, layout) = (&self.machine.program, self.layout);
        let first = (0..).zip(layout.initial[..layout.lasting].iter().copied());
        // Which places can be reached is for the finished graph to tell.
        for (cell, value) in first.chain(self.places.clone().iter().map(|&place| (HERE, place))) {
            self.fact(cell, Interval::only(value));
        }
        let mut start = self.entry(Phase::Start, program.start);
        start.here = Value::Known(layout.initial[HERE as usize]);
        for (cell, value) in &mut start.cells {
            *value = Value::Known(layout.initial[*cell as usize]);
        }
        self.add_root(Trigger::Start, Choices::anywhere(&self.places), start);
        for (template, choices) in roots::commands(self.machine, &self.places) {
            let mut entry = self.entry(Phase::Respond, program.respond);
            for &(field, cell) in &layout.fields {
                let fixed = match field {
                    Field::Number if template.takes_number => Value::Any,
                    _ => Value::Known(template.command[field]),
                };
                entry.set(cell, Open::of(field).map_or(fixed, Value::Open));
            }
            self.add_root(Trigger::Command(template), choices, entry);
        }
    }

    /// The point at which a phase begins, with its scratch cells cleared.
    fn entry(&self, phase: Phase, pc: Pc) -> Point {
        let scratch = self.layout.lasting as Cell..self.layout.initial.len() as Cell;
        let cells = scratch.map(|cell| (cell, Value::Known(0))).collect();
        Point {
            pc,
            stack: 0,
            phase,
            stage: Stage::Running,
            root: None,
            here: Value::Open(Open::Place),
            is_lit: None,
            tested: None,
            cells,
        }
    }

    fn add_root(&mut self, trigger: Trigger, choices: Choices, mut entry: Point) {
        entry.root = Some(self.ground.roots.len() as u32);
        let entry = self.point(entry);
        self.ground.roots.push(Root::new(trigger, choices, entry));
    }

    fn forget_dead(&self, point: &mut Point) {
        let live = self.flow.live_at(point.pc) | self.stacks[point.stack as usize].1;
        point.cells.retain(|&(cell, _)| self.flow.has(live, cell));
    }

    /// The index of the point. A new one is read before those that wait to be read again.
    fn point(&mut self, mut point: Point) -> u32 {
        self.forget_dead(&mut point);
        self.ground.work += WORK_PER_POINT;
        let (index, is_new) = self.ground.points.insert_full(point);
        if is_new {
            self.ground.outlines.push(Outline { is_waiting: true, ..Outline::default() });
            self.waiting.push_front(index as u32);
        }
        index as u32
    }

    /// Finds the point's edges, with one run for each combination of its first op's choices.
    fn read(&mut self, index: u32) -> Step {
        self.index = index;
        self.ground.outlines[index as usize].is_waiting = false;
        if let Some(root) = self.ground.points[index as usize].root {
            self.ground.roots[root as usize].size += 1;
        }
        self.choices.clear();
        loop {
            self.at.clone_from(&self.ground.points[index as usize]);
            (self.is_first_op, self.chosen) = (true, 0);
            self.guards.clear();
            self.run()?;
            while self.choices.pop_if(|(taken, count)| *taken + 1 == *count).is_some() {}
            let Some((taken, _)) = self.choices.last_mut() else { break };
            *taken += 1;
        }
        let outline = &mut self.ground.outlines[index as usize];
        *outline = Outline { is_waiting: outline.is_waiting, ..std::mem::take(&mut self.outline) };
        Ok(())
    }

    fn run(&mut self) -> Step {
        for _ in 0..LONGEST_RUN {
            self.ground.work += WORK_PER_OP;
            match self.step() {
                Ok(()) => self.is_first_op = false,
                Err(Halt::Settle) => break,
                Err(Halt::Exit) => {
                    self.outline.may_exit = true;
                    return Ok(());
                }
                Err(Halt::Unreadable) => return Err(Halt::Unreadable),
            }
        }
        self.thin_pending();
        let next = self.point(self.at.clone());
        self.derive(Atom::Point(next), Kind::Flow);
        Ok(())
    }

    /// An op calls this before it branches or writes, and before it changes what the run knows.
    fn settle(&self) -> Step {
        if self.is_first_op { Ok(()) } else { Err(Halt::Settle) }
    }

    /// Goes on with each number below `count`.
    fn choose(&mut self, count: usize) -> Step<usize> {
        match count {
            0 => return Err(Halt::Exit),
            1 => return Ok(0),
            _ => self.settle()?,
        }
        if self.chosen == self.choices.len() {
            self.choices.push((0, count));
        }
        self.chosen += 1;
        // A domain that has grown since the last run has the point read again anyway.
        Ok(self.choices[self.chosen - 1].0.min(count - 1))
    }

    fn require(&mut self, atom: Atom) {
        self.guards.push(self.ground.atoms.node(atom));
    }

    fn derive(&mut self, atom: Atom, kind: Kind) {
        let head = self.ground.atoms.node(atom);
        self.outline.edges.push(Edge { guards: self.guards.clone(), head, kind });
    }

    fn watch(&mut self, cell: Cell) {
        let watchers = &mut self.watchers[cell as usize];
        if watchers.last() != Some(&self.index) {
            watchers.push(self.index);
        }
    }

    /// Adds values to the cell's domain, with all that follows from them by transfers.
    fn fact(&mut self, cell: Cell, values: Interval) -> Atom {
        let mut waiting = vec![(cell, values)];
        while let Some((cell, values)) = waiting.pop() {
            let known = self.ground.atoms.len() as Node;
            if self.ground.atoms.node(Atom::Value(cell, values)) < known {
                continue;
            }
            for index in std::mem::take(&mut self.watchers[cell as usize]) {
                if !std::mem::replace(&mut self.ground.outlines[index as usize].is_waiting, true) {
                    self.waiting.push_back(index);
                }
            }
            for transfer in &self.transfers[cell as usize] {
                waiting
                    .extend(transfer.results(values).into_iter().map(|it| (transfer.to.cell, it)));
            }
        }
        Atom::Value(cell, values)
    }
}
