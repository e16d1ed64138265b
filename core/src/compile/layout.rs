//! Where each changing value lives in the world's array of cells.
//!
//! The array holds the player's place, the lasting variables, the changing parts of each column,
//! and last the scratch variables. What no rule can change takes no cell, so states stay small.

use std::ops::Range;

use indexmap::IndexSet;

use super::ids::{Class, Id, Ids, Undefined};
use crate::Fault;
use crate::story::{
    self, Block, Effect, Expr, Field, HookName, Kind, Lvalue, Node, PropertyName, Role, Span,
    Story, Value,
};

/// An index into the world's cells.
pub(crate) type Cell = u32;
/// An index into [`Layout::columns`].
pub(crate) type ColumnId = u32;

/// The cell of the player's place.
pub(crate) const HERE: Cell = 0;

pub(crate) const HOLDERS: ColumnId = 0;
pub(crate) const STATES: ColumnId = 1;
pub(crate) const NOUNS: ColumnId = 2;
/// By state: whether it is closed.
pub(crate) const CLOSED: ColumnId = 3;
/// Always 0, for a role or property that the story does not use.
pub(crate) const UNUSED: ColumnId = 4;
const EXITS: ColumnId = 5;

/// Columns times their owners could otherwise fill the memory from a small source.
const MOST_VALUES: usize = 16 << 20;

/// One value for each place or thing, such as its holder or one attribute.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    first: Id,
    initial: Vec<i32>,
    /// The owners whose values are in cells, from `base` on.
    pub changing: Range<Id>,
    pub base: Cell,
}

impl Column {
    pub(crate) fn fixed(values: &[(Id, i32)]) -> Column {
        let owners = extent(values);
        let mut initial = vec![0; owners.len()];
        for &(owner, value) in values {
            initial[(owner - owners.start) as usize] = value;
        }
        Column { first: owners.start, initial, changing: 0..0, base: 0 }
    }

    #[inline]
    pub(crate) fn cell(&self, owner: Id) -> Option<Cell> {
        self.changing.contains(&owner).then(|| self.base + (owner - self.changing.start) as Cell)
    }

    #[inline]
    pub(crate) fn initial(&self, owner: Id) -> i32 {
        self.initial.get(owner.wrapping_sub(self.first) as u32 as usize).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn get(&self, cells: &[i32], owner: Id) -> i32 {
        match self.cell(owner) {
            Some(cell) => cells[cell as usize],
            None => self.initial(owner),
        }
    }

    /// The owners that can have a value other than 0.
    pub(crate) fn owners(&self) -> Range<Id> {
        cover(self.first..self.first + self.initial.len() as Id, &self.changing)
    }
}

fn extent(values: &[(Id, i32)]) -> Range<Id> {
    values.iter().fold(0..0, |range, &(owner, _)| cover(range, &(owner..owner + 1)))
}

fn cover(a: Range<Id>, b: &Range<Id>) -> Range<Id> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// A variable's cell and the values that it can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub cell: Cell,
    pub min: i32,
    pub max: i32,
}

pub(crate) struct Layout {
    pub ids: Ids,
    /// In the order of the story's variables.
    pub slots: Vec<Slot>,
    /// The fixed ones above, then one for each direction, attribute and property.
    pub columns: Vec<Column>,
    pub properties: IndexSet<PropertyName>,
    pub hooks: IndexSet<HookName>,
    /// By [`Role`].
    roles: [ColumnId; 4],
    /// The cells that receive a command.
    pub fields: Vec<(Field, Cell)>,
    /// The verb's variable, if only the parser sets it.
    pub verb: Option<story::VariableName>,
    /// The cells at the start of play.
    pub initial: Vec<i32>,
    /// How many cells come before the scratch ones.
    pub lasting: usize,
}

impl Layout {
    pub(crate) fn new(story: &Story) -> Result<Layout, Vec<Fault>> {
        let mut layout = Layout {
            ids: Ids::new(story),
            slots: vec![Slot::default(); story.variables.len()],
            columns: Vec::new(),
            properties: story
                .things
                .values()
                .flat_map(|thing| thing.properties.keys().cloned())
                .collect(),
            hooks: IndexSet::new(),
            roles: [UNUSED; 4],
            fields: Vec::new(),
            verb: story.field(Field::Verb).cloned(),
            initial: vec![0],
            lasting: 0,
        };
        layout.hooks = hooks(story, &layout.ids).map(|(_, name, _)| name.clone()).collect();
        for (index, attribute) in story.attributes.values().enumerate() {
            if let Some(role) = attribute.role {
                layout.roles[role as usize] = layout.attribute(index);
            }
        }
        let mut faults = Vec::new();
        let values = layout.first_values(story, &mut faults);
        let changing = layout.changing_owners(story, values.len());
        let size =
            values.iter().zip(&changing).map(|(values, range)| extent(values).len() + range.len());
        if size.sum::<usize>() + layout.hooks.len() * layout.ids.count() > MOST_VALUES {
            return Err(vec![too_large()]);
        }
        layout.place_variables(story, false, &mut faults);
        for (values, changing) in values.iter().zip(changing) {
            let column =
                Column { changing, base: layout.initial.len() as Cell, ..Column::fixed(values) };
            layout.initial.extend(column.changing.clone().map(|owner| column.initial(owner)));
            layout.columns.push(column);
        }
        layout.lasting = layout.initial.len();
        layout.place_variables(story, true, &mut faults);
        if faults.is_empty() { Ok(layout) } else { Err(faults) }
    }

    pub(crate) fn column(&self, column: ColumnId) -> &Column {
        &self.columns[column as usize]
    }

    pub(crate) fn role(&self, role: Role) -> &Column {
        self.column(self.roles[role as usize])
    }

    pub(crate) fn exits(&self, direction: Id) -> ColumnId {
        self.ids
            .index(Class::Direction, direction)
            .map_or(UNUSED, |index| EXITS + index as ColumnId)
    }

    /// The column of the story's attribute at this index.
    pub(crate) fn attribute(&self, index: usize) -> ColumnId {
        EXITS + (self.ids.range(Class::Direction).len() + index) as ColumnId
    }

    pub(crate) fn named_attribute(&self, story: &Story, name: &str) -> Result<ColumnId, Undefined> {
        let index = story.attributes.get_index_of(name);
        index.map(|index| self.attribute(index)).ok_or_else(|| Undefined::new("attribute", name))
    }

    pub(crate) fn property(&self, story: &Story, name: &PropertyName) -> ColumnId {
        let index = self.properties.get_index_of(name);
        index.map_or(UNUSED, |index| self.attribute(story.attributes.len() + index))
    }

    /// The thing whose holder is in this cell.
    pub(crate) fn thing_of(&self, cell: Cell) -> Option<Id> {
        let holders = self.column(HOLDERS);
        holders.changing.clone().nth(cell.checked_sub(holders.base)? as usize)
    }

    /// Each thing's holder, in order of definition.
    #[inline]
    pub(crate) fn holders<'a>(&self, cells: &'a [i32]) -> &'a [Id] {
        let column = self.column(HOLDERS);
        &cells[column.base as usize..][..column.changing.len()]
    }

    fn place_variables(&mut self, story: &Story, scratch: bool, faults: &mut Vec<Fault>) {
        for (slot, variable) in self.slots.iter_mut().zip(story.variables.values()) {
            if (variable.scratch || variable.field.is_some()) != scratch {
                continue;
            }
            let (min, max) = variable.kind.range().unwrap_or((i32::MIN, i32::MAX));
            *slot = Slot { cell: self.initial.len() as Cell, min, max };
            self.fields.extend(variable.field.map(|field| (field, slot.cell)));
            let value = or_fault(self.ids.of(story, &variable.initial), variable.at, faults);
            self.initial.push(value.unwrap_or(0).clamp(min, max));
        }
    }

    /// For each column, the owners whose first value is not 0.
    fn first_values(&mut self, story: &Story, faults: &mut Vec<Fault>) -> Vec<Vec<(Id, i32)>> {
        let ids = &self.ids;
        let columns = self.attribute(story.attributes.len() + self.properties.len());
        let mut values = vec![Vec::new(); columns as usize];
        if let Some(start) = &story.start {
            let start = ids.named(story, Class::Place, start.as_str());
            self.initial[HERE as usize] = or_fault(start, Span::default(), faults).unwrap_or(0);
        }
        let mut count = 0;
        let mut put =
            |owner, at, column: Result<ColumnId, Undefined>, value: Result<i32, Undefined>| {
                let entry = or_fault(column.and_then(|column| Ok((column, value?))), at, faults);
                if let Some((column, value)) = entry.filter(|(_, value)| *value != 0) {
                    values[column as usize].push((owner, value));
                }
            };
        let exits = |name: &str| ids.named(story, Class::Direction, name).map(|id| self.exits(id));
        for (owner, place) in ids.range(Class::Place).zip(story.places.values()) {
            for (direction, target) in &place.exits {
                put(owner, place.at, exits(direction.as_str()), ids.of(story, target));
            }
            if place.other_exits != Value::Nothing && count <= MOST_VALUES {
                count += story.directions.len();
                for way in story.directions.keys().filter(|it| !place.exits.contains_key(*it)) {
                    put(owner, place.at, exits(way.as_str()), ids.of(story, &place.other_exits));
                }
            }
            for attribute in &place.attributes {
                put(owner, place.at, self.named_attribute(story, attribute.as_str()), Ok(1));
            }
        }
        for (owner, thing) in ids.range(Class::Thing).zip(story.things.values()) {
            put(owner, thing.at, Ok(HOLDERS), ids.of(story, &thing.holder));
            if let Some(state) = &thing.state {
                put(owner, thing.at, Ok(STATES), ids.named(story, Class::State, state.as_str()));
            }
            if let Some(noun) = &thing.noun {
                put(owner, thing.at, Ok(NOUNS), ids.named(story, Class::Word, noun.as_str()));
            }
            for attribute in &thing.attributes {
                put(owner, thing.at, self.named_attribute(story, attribute.as_str()), Ok(1));
            }
            for (property, value) in &thing.properties {
                put(owner, thing.at, Ok(self.property(story, property)), ids.of(story, value));
            }
        }
        for (owner, state) in ids.range(Class::State).zip(story.states.values()) {
            put(owner, Span::default(), Ok(CLOSED), Ok(state.closed.into()));
        }
        faults.extend((count > MOST_VALUES).then(too_large));
        values
    }

    /// For each column, the owners whose value some rule may change.
    fn changing_owners(&mut self, story: &Story, columns: usize) -> Vec<Range<Id>> {
        let (places, things) = (self.ids.range(Class::Place), self.ids.range(Class::Thing));
        let mut changing = vec![0..0; columns];
        changing[HOLDERS as usize] = things.clone();
        let constant = |expr: &Expr| match expr {
            Expr::Value(value) => self.ids.of(story, value).ok(),
            _ => None,
        };
        let mut widen = |column: ColumnId, owner: &Expr, possible: &Range<Id>| {
            let kind = |name| story.variables.get(name).map(|variable| variable.kind);
            let owners = match owner {
                Expr::Here => places.clone(),
                Expr::Variable(name) if kind(name) == Some(Kind::Thing) => things.clone(),
                Expr::Variable(name) if kind(name) == Some(Kind::Place) => places.clone(),
                _ => constant(owner).map_or(possible.clone(), |id| id..id.saturating_add(1)),
            };
            let owners = owners.start.max(possible.start)..owners.end.min(possible.end);
            let range = &mut changing[column as usize];
            *range = cover(range.clone(), &owners);
        };
        let mut verb = self.verb.clone();
        let mut stores = |name: &story::VariableName| drop(verb.take_if(|verb| verb == name));
        story.routines.values().flat_map(|routine| &routine.parameters).for_each(&mut stores);
        let mut writes = |lvalue| match lvalue {
            Lvalue::Variable(name) => stores(name),
            Lvalue::State(thing) => widen(STATES, thing, &things),
            Lvalue::Attribute(owner, name) => {
                if let Ok(column) = self.named_attribute(story, name.as_str()) {
                    widen(column, owner, &(places.start..things.end));
                }
            }
            Lvalue::Exit(place, direction) => {
                let all = self.ids.range(Class::Direction);
                let only = constant(direction);
                for direction in all.filter(|id| only.is_none_or(|only| only == *id)) {
                    widen(self.exits(direction), place, &places);
                }
            }
            // The first two always have cells, and the others never.
            Lvalue::Here | Lvalue::Holder(_) => {}
            Lvalue::Trail | Lvalue::Offers | Lvalue::Discourse => {}
        };
        story.roots(&mut |root| written(root, &mut writes));
        self.verb = verb;
        changing
    }
}

/// Visits what the statements at and below a node write. This runs at every start, so it passes over
/// conditions, expressions and texts, which write no cell.
fn written<'a>(node: Node<'a>, visit: &mut impl FnMut(Lvalue<'a>)) {
    let Node::Block(block) = node else { return };
    for statement in block {
        statement.action.own_effects(|effect| {
            if let Effect::Writes(lvalue, _) = effect {
                visit(lvalue);
            }
        });
        Node::Statement(statement).children(&mut |child| written(child, visit));
    }
}

/// Every hook, with its owner.
pub(super) fn hooks<'a>(
    story: &'a Story,
    ids: &Ids,
) -> impl Iterator<Item = (Id, &'a HookName, &'a Block)> + use<'a> {
    let owners = [Class::Place, Class::Thing, Class::Verb].map(|class| ids.range(class));
    let owners = owners.into_iter().flatten().zip(story.hooks());
    owners.flat_map(|(owner, hooks)| hooks.iter().map(move |(name, body)| (owner, name, body)))
}

fn too_large() -> Fault {
    let message =
        "the places and things have more than the limit of 16 million exits and attributes";
    Fault::new(message, Span::default())
}

fn or_fault<T>(result: Result<T, Undefined>, at: Span, faults: &mut Vec<Fault>) -> Option<T> {
    result.map_err(|undefined| faults.push(undefined.at(at))).ok()
}
