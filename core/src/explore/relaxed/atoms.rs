//! What the reading can derive, and the values that each cell may take.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::compile::ids::Id;
use crate::compile::layout::{Cell, Slot};
use crate::machine::Update;

/// An index into [`Atoms`].
pub type Node = u32;

/// Arithmetic is followed exactly within these bounds. All results above them count as one value,
/// and so do those below, which leaves a long clock free until it is about to run out.
const SMALL: Interval = Interval { low: -1, high: 16 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Interval {
    pub low: i32,
    pub high: i32,
}

impl Interval {
    pub const ALL: Interval = Interval { low: i32::MIN, high: i32::MAX };

    pub fn only(value: i32) -> Interval {
        Interval { low: value, high: value }
    }

    pub fn of(slot: Slot) -> Interval {
        Interval { low: slot.min, high: slot.max }
    }

    pub fn single(self) -> Option<i32> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn meets(self, other: Interval) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub fn covers(self, other: Interval) -> bool {
        self.low <= other.low && other.high <= self.high
    }
}

/// What a test wants of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wanted {
    Within(Interval),
    Not(i32),
}

impl Wanted {
    pub fn is(value: i32) -> Wanted {
        Wanted::Within(Interval::only(value))
    }

    pub fn below(bound: i32) -> Wanted {
        Wanted::Within(Interval { low: i32::MIN, high: bound.saturating_sub(1) })
    }

    pub fn above(bound: i32) -> Wanted {
        Wanted::Within(Interval { low: bound.saturating_add(1), high: i32::MAX })
    }

    pub fn may_be(self, values: Interval) -> bool {
        match self {
            Wanted::Within(wanted) => wanted.meets(values),
            Wanted::Not(value) => values.single() != Some(value),
        }
    }
}

/// A statement whose result depends on a cell: it copies `from`, or adds to it or subtracts from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    pub from: Cell,
    pub to: Slot,
    pub amount: i32,
}

impl Transfer {
    /// What `to` may get while `from` has these values.
    pub fn results(self, values: Interval) -> Vec<Interval> {
        let [low, high] =
            [values.low, values.high].map(|end| Update::Add.apply(self.to, end, self.amount));
        if self.amount == 0 {
            return vec![Interval { low, high }];
        }
        let below = (low < SMALL.low).then_some(Interval { low: self.to.min, high: SMALL.low - 1 });
        let above =
            (high > SMALL.high).then_some(Interval { low: SMALL.high + 1, high: self.to.max });
        let small = (low.max(SMALL.low)..=high.min(SMALL.high)).map(Interval::only);
        small.chain(below).chain(above).collect()
    }
}

/// How the player must be able to get at a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sense {
    Sight,
    Touch,
}

/// Something that, once derived, stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// Play begins anew.
    Start,
    /// A turn gets to the point with this index.
    Point(u32),
    /// A *fact*: the cell has one of these values.
    Value(Cell, Interval),
    /// A *literal*: the cell passes a test.
    Passes(Cell, Wanted),
    /// The cell has one of the first so many values of its domain.
    Among(Cell, u32),
    /// The cell has a value of its domain other than the first so many.
    Beyond(Cell, u32),
    Transfer(Transfer),
    /// The thing can be sensed from this place, or with `None` from one that the player is in.
    Near(Id, Option<Id>, Sense),
    /// The same, and there is light enough for a command to name it.
    InScope(Id, Option<Id>, Sense),
    /// One of the things that this root has for this part of its command is in scope.
    Named(u32, u8),
    /// The second thing does not shut the first in.
    Exposed(Id, Id, Sense),
    Lit(Id),
    /// The dice give an outcome whose chance is one half, to this power over four.
    Luck(u8),
    /// The author's text with this index is printed.
    Site(u32),
    /// The player is in this place, if only for a moment.
    Visit(Id),
    /// The ending with this index.
    Ending(u32),
    /// One text that holds all of the goal is printed.
    Goal,
    /// Texts are printed that may add up to so many of the goal's letters.
    Spelled(u32),
}

impl Atom {
    /// The cell that gets a value if this is derived.
    pub fn written(self) -> Option<Cell> {
        match self {
            Atom::Value(cell, _) => Some(cell),
            Atom::Transfer(transfer) => Some(transfer.to.cell),
            _ => None,
        }
    }
}

/// The atoms, and the *domain* of each cell: all its facts.
pub struct Atoms {
    atoms: IndexSet<Atom, FxBuildHasher>,
    domains: Vec<Domain>,
}

#[derive(Clone, Default)]
struct Domain {
    all: Vec<Interval>,
    /// Those of more than one value.
    wide: Vec<Interval>,
}

impl Atoms {
    pub fn new(cells: usize) -> Atoms {
        Atoms { atoms: IndexSet::default(), domains: vec![Domain::default(); cells] }
    }

    pub fn len(&self) -> usize {
        self.atoms.len()
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.domains.len() as Cell
    }

    pub fn get(&self, node: Node) -> Atom {
        self.atoms[node as usize]
    }

    pub fn find(&self, atom: Atom) -> Option<Node> {
        self.atoms.get_index_of(&atom).map(|index| index as Node)
    }

    /// A new fact joins its cell's domain.
    pub fn node(&mut self, atom: Atom) -> Node {
        let (index, is_new) = self.atoms.insert_full(atom);
        if let (Atom::Value(cell, values), true) = (atom, is_new) {
            let domain = &mut self.domains[cell as usize];
            domain.all.push(values);
            domain.wide.extend(values.single().is_none().then_some(values));
        }
        index as Node
    }

    pub fn domain(&self, cell: Cell) -> &[Interval] {
        &self.domains[cell as usize].all
    }

    /// The part of the cell's domain that may pass a test.
    pub fn passing(&self, cell: Cell, wanted: Wanted) -> impl Iterator<Item = Interval> {
        let domain = &self.domains[cell as usize];
        let (exact, rest) = match wanted {
            Wanted::Within(one) if one.single().is_some() => {
                (self.find(Atom::Value(cell, one)).map(|_| one), &domain.wide)
            }
            _ => (None, &domain.all),
        };
        exact.into_iter().chain(rest.iter().copied().filter(move |&values| wanted.may_be(values)))
    }

    pub fn may_pass(&self, cell: Cell, wanted: Wanted) -> bool {
        self.passing(cell, wanted).next().is_some()
    }
}
