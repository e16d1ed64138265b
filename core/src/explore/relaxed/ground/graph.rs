//! The graph that grounding makes: points, and what follows from each.

use super::*;

/// What a run knows of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Known(i32),
    /// One of the root's choices.
    Open(Open),
    /// One of those that this lasting cell has had.
    Of(Cell),
    Any,
}

/// Where a run is, and all that it knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub(super) pc: Pc,
    /// An index into `frames` plus 1, or 0 with none.
    pub(super) stack: u32,
    pub(super) phase: Phase,
    pub(super) stage: Stage,
    /// `None` once the run no longer depends on how it began.
    pub root: Option<u32>,
    pub here: Value,
    /// The result of the last test for light, if nothing has been written since.
    pub(super) is_lit: Option<bool>,
    /// While counters are swapped: the cell that was tested last, and the values of its domain that
    /// the tests leave, as bits. Without this, a run could swap them back twice or not at all.
    pub(super) tested: Option<(Cell, u64)>,
    /// The scratch cells, and the *pending* writes to lasting ones, which are no facts yet. Sorted.
    pub(super) cells: Vec<(Cell, Value)>,
}

/// The end of a part of the turn has a point of its own, where all the ways through that part meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Running,
    /// The input has been dealt with.
    Leaving,
    /// The turn is over.
    Prompting,
}

/// What follows from a point, if its guards hold.
pub struct Edge {
    pub guards: Vec<Node>,
    pub head: Node,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The run goes on.
    Flow,
    /// Something comes about that a plan does not count, such as a text or the player's new place.
    Free,
    /// The library changes the world, as in taking and dropping.
    Handling,
    /// One of the author's rules does.
    Rule,
    /// A command has moved the player here, and the rest of the turn follows.
    Move(Id),
    /// A command has left writes pending, and the rest of the turn follows.
    Signal,
}

#[derive(Default)]
pub struct Outline {
    pub edges: Vec<Edge>,
    /// Whether some run from the point has no [`Kind::Flow`].
    pub may_exit: bool,
    pub(super) is_waiting: bool,
}

pub struct Root {
    pub trigger: Trigger,
    pub choices: Choices,
    /// The index of its first point.
    pub entry: u32,
    /// For [`Trigger::Time`]: the point that the input must have led to, if it left writes pending.
    pub after: Option<u32>,
    /// Whether it is the rest of a larger root in one place, and so has no beginning of its own.
    pub is_branch: bool,
    /// How many points have been read for it.
    pub(super) size: u32,
    /// Whether it may start a dialogue.
    pub converses: bool,
}

/// The result of grounding.
pub struct Ground {
    pub atoms: Atoms,
    pub points: IndexSet<Point, FxBuildHasher>,
    /// By point.
    pub outlines: Vec<Outline>,
    pub roots: Vec<Root>,
    pub endings: IndexSet<(Span, Option<Arc<str>>), FxBuildHasher>,
    pub work: u64,
}

impl Root {
    pub(super) fn new(trigger: Trigger, choices: Choices, entry: u32) -> Root {
        Root { trigger, choices, entry, after: None, is_branch: false, size: 0, converses: false }
    }
}

impl Point {
    pub(super) fn get(&self, cell: Cell) -> Option<Value> {
        self.cells.iter().find(|known| known.0 == cell).map(|known| known.1)
    }

    pub(super) fn set(&mut self, cell: Cell, value: Value) {
        self.tested.take_if(|tested| tested.0 == cell);
        match self.cells.binary_search_by_key(&cell, |known| known.0) {
            Ok(index) if value == Value::Any => _ = self.cells.remove(index),
            Ok(index) => self.cells[index].1 = value,
            Err(_) if value == Value::Any => {}
            Err(index) => self.cells.insert(index, (cell, value)),
        }
    }
}
