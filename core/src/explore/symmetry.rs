//! Symmetry reduction: of the states that differ only in which alike thing is where, one is kept.
//!
//! A thing's *lot* is the values of its own cells. The state that is kept leaves as many things as
//! it can with the lot that they began with, and deals the other lots out in order.

use std::cmp::Ordering;

use super::{Context, Precision, Refinement};
use crate::command::Command;
use crate::compile::ids::{Class, Id, NOTHING};
use crate::compile::layout::{Cell, HOLDERS, NOUNS};
use crate::machine::state::World;
use crate::story::{Field, Grammar, Kind as VariableKind};

/// Two or more things that count as one.
pub struct Kind {
    /// In order of definition.
    pub members: Vec<Id>,
    /// For each column of a lot, the first member's cell.
    bases: Vec<Cell>,
    /// The members, sorted by the lots that they began with.
    by_home: Vec<Id>,
}

impl Kind {
    fn lot<'a>(&'a self, cells: &'a [i32], thing: Id) -> impl Iterator<Item = i32> + 'a {
        let offset = (thing - self.members[0]) as usize;
        self.bases.iter().map(move |&base| cells[base as usize + offset])
    }

    /// Compares the lots of two members, each in its own world.
    pub fn compare(&self, a: (&[i32], Id), b: (&[i32], Id)) -> Ordering {
        self.lot(a.0, a.1).cmp(self.lot(b.0, b.1))
    }

    pub fn is_as_in(&self, cells: &[i32], others: &[i32]) -> bool {
        self.members.iter().all(|&it| self.compare((cells, it), (others, it)).is_eq())
    }

    /// The members, sorted by their lots.
    pub fn sorted(&self, cells: &[i32]) -> Vec<Id> {
        let mut members = self.members.clone();
        members.sort_by(|&a, &b| self.compare((cells, a), (cells, b)));
        members
    }

    /// Gives the first of each pair the lot that the second has in `from`.
    pub fn deal(&self, pairs: impl IntoIterator<Item = (Id, Id)>, from: &[i32], to: &mut [i32]) {
        for (taker, giver) in pairs {
            let offset = (taker - self.members[0]) as usize;
            let lot = self.bases.iter().zip(self.lot(from, giver));
            lot.for_each(|(&base, value)| to[base as usize + offset] = value);
        }
    }

    /// Pairs each member with the one whose lot it has in the state that is kept.
    fn matching(&self, cells: &[i32], home: &[i32]) -> Vec<(Id, Id)> {
        let mut pairs = Vec::with_capacity(self.members.len());
        let (mut givers, mut away, mut spare) =
            (self.sorted(cells).into_iter().peekable(), vec![], vec![]);
        for &taker in &self.by_home {
            let order = |giver: &Id| self.compare((cells, *giver), (home, taker));
            spare.extend(std::iter::from_fn(|| givers.next_if(|it| order(it).is_lt())));
            match givers.next_if(|it| order(it).is_eq()) {
                Some(giver) => pairs.push((taker, giver)),
                None => away.push(taker),
            }
        }
        pairs.extend(away.into_iter().zip(spare.into_iter().chain(givers)));
        pairs
    }
}

pub struct Symmetry<'a> {
    context: Context<'a>,
    pub kinds: Vec<Kind>,
    /// By id: whether it is a member of one.
    is_member: Vec<bool>,
    /// The cells that may refer to a thing.
    references: Vec<Cell>,
}

impl<'a> Symmetry<'a> {
    pub fn new(context: Context<'a>) -> Symmetry<'a> {
        let Context { machine, layout, abstraction, .. } = context;
        let mut members = std::collections::BTreeMap::<Id, Vec<Id>>::new();
        for (id, facts) in abstraction.things.iter() {
            members.entry(facts.kind).or_default().push(id);
        }
        let kinds = members.into_values().filter(|members| members.len() > 1).map(|members| {
            let shared = layout
                .columns
                .iter()
                .filter_map(|column| column.cell(*members.last()?).and(column.cell(members[0])));
            let is_kept = |cell: &Cell| abstraction.precision(*cell) != Some(Precision::Unread);
            let kind =
                Kind { bases: shared.filter(is_kept).collect(), members, by_home: Vec::new() };
            Kind { by_home: kind.sorted(&abstraction.things.home), ..kind }
        });
        let kinds = Vec::from_iter(kinds);
        let mut is_member = vec![false; layout.ids.range(Class::Thing).end as usize];
        kinds.iter().flat_map(|kind| &kind.members).for_each(|&it| is_member[it as usize] = true);
        let variables = machine.story().variables.values().zip(&layout.slots);
        let variables = variables
            .filter(|(it, _)| matches!(it.kind, VariableKind::Thing | VariableKind::Reference));
        let holders = layout.column(HOLDERS);
        let holders = (holders.base..).take(holders.changing.len());
        let references = variables.map(|(_, slot)| slot.cell).chain(holders).collect();
        Symmetry { context, kinds, is_member, references }
    }

    /// A member that a variable names, or that holds something. That sets it apart from the others.
    pub fn singled_out(&self, cells: &[i32]) -> Option<Id> {
        let is_hidden = |cell| self.context.abstraction.precision(cell) == Some(Precision::Hidden);
        self.references.iter().find_map(|&cell| {
            let value = cells[cell as usize];
            (self.is_member.get(value as usize) == Some(&true) && !is_hidden(cell)).then_some(value)
        })
    }

    /// Makes `kept` the cells of the state that stands for these, which must be at a prompt.
    pub fn arrange(&self, cells: &[i32], kept: &mut Vec<i32>) -> Result<(), Refinement> {
        if let Some(thing) = self.singled_out(cells) {
            return Err(Refinement::TellApart(thing));
        }
        cells.clone_into(kept);
        let home = &self.context.abstraction.things.home;
        for kind in self.kinds.iter().filter(|kind| !kind.is_as_in(cells, home)) {
            kind.deal(kind.matching(cells, home), cells, kept);
        }
        Ok(())
    }

    /// The command that does in a real world what this one does in the state that stands for it.
    pub fn realise(&self, mut command: Command, World { cells, .. }: &World) -> Command {
        let Context { machine, layout, abstraction, .. } = self.context;
        let name = |thing| match machine.story().grammar {
            Grammar::Sentences(_) => thing,
            _ => layout.column(NOUNS).initial(thing),
        };
        let pairs =
            self.kinds.iter().flat_map(|kind| kind.matching(cells, &abstraction.things.home));
        let pairs = Vec::from_iter(pairs.map(|(taker, giver)| (name(taker), name(giver))));
        for field in [Field::First, Field::Second, Field::Third, Field::Actor] {
            let pair = pairs.iter().find(|pair| pair.0 == command[field] && pair.0 != NOTHING);
            pair.into_iter().for_each(|pair| command[field] = pair.1);
        }
        command
    }
}
