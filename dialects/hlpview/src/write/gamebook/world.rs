//! The story's values, variables and tables, as BASIC's numbers, variables and arrays.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use indexmap::IndexMap;
use koine_common::Loss;
use koine_common::passes::edit::name_of;
use koine_common::passes::{NameRules, Names, Numbering};
use koine_core::story::*;

use super::runtime::{PHANTOM, SIGIL};

/// Half of what BASIC can hold, so that a sum fits until it is clamped.
pub const LARGEST: i32 = 262_143;

/// Something that the world holds for each place or thing.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Table {
    Holder,
    State,
    Noun,
    Attribute(AttributeName),
    Property(PropertyName),
    Exit,
}

pub struct World<'a> {
    pub story: &'a Story,
    pub numbering: Numbering,
    pub losses: Vec<Loss>,
    names: Names,
    variables: HashMap<&'a VariableName, String>,
    tables: IndexMap<Table, String>,
}

/// Every name gets a prefix, which keeps it clear of BASIC's words and of the viewer's variables.
pub fn names(longest: usize) -> Names {
    Names::new(NameRules {
        longest,
        allows: |it| it.is_ascii_alphanumeric() || it == '_',
        fold: str::to_uppercase,
        is_reserved: |_| false,
    })
}

impl<'a> World<'a> {
    pub fn new(story: &'a Story) -> World<'a> {
        let mut names = names(16);
        let mut all: Vec<_> = story.variables.iter().collect();
        all.sort_by_key(|(_, variable)| variable.library);
        let named =
            all.into_iter().map(|(name, variable)| match name.as_str().strip_prefix(SIGIL) {
                Some(own) if variable.library => (name, own.to_owned()),
                _ => (name, names.allocate(&format!("V_{name}"), "V").to_uppercase()),
            });
        let variables = named.collect();
        let (numbering, tables) = (Numbering::of(story), IndexMap::new());
        World { story, numbering, losses: Vec::new(), names, variables, tables }
    }

    pub fn variable(&self, name: &VariableName) -> String {
        self.variables.get(name).map_or("K_UNUSED", String::as_str).to_owned()
    }

    pub fn number(&mut self, value: &Value, at: Span) -> i32 {
        let Value::Number(number) = *value else { return self.numbering.number(value) };
        let kept = number.clamp(-LARGEST, LARGEST);
        if kept != number && at.is_authors() {
            let message = format!("BASIC cannot count to {number}, so it becomes {kept}");
            self.losses.push(Loss::new(message, at));
        }
        kept
    }

    fn span(&self, first: Option<Value>, count: usize) -> RangeInclusive<i32> {
        let first = first.map_or(1, |value| self.numbering.number(&value));
        first..=first + count as i32 - 1
    }

    pub fn places(&self) -> RangeInclusive<i32> {
        let all = &self.story.places;
        self.span(all.keys().next().cloned().map(Value::Place), all.len())
    }

    /// Without the phantom, which is the last, and which no rule must find or move.
    pub fn things(&self) -> RangeInclusive<i32> {
        let all = &self.story.things;
        let count = all.len() - usize::from(all.contains_key(PHANTOM));
        self.span(all.keys().next().cloned().map(Value::Thing), count)
    }

    pub fn directions(&self) -> RangeInclusive<i32> {
        let all = &self.story.directions;
        self.span(all.keys().next().cloned().map(Value::Direction), all.len())
    }

    pub fn phantom(&self) -> i32 {
        let is_thing = self.story.things.contains_key(PHANTOM);
        let value =
            if is_thing { Value::Thing(PHANTOM.into()) } else { Value::Word(PHANTOM.into()) };
        self.numbering.number(&value)
    }

    /// One for no direction, one for each, and one for the phantom.
    pub fn exits_a_place(&self) -> usize {
        self.story.directions.len() + 2
    }

    pub fn table(&mut self, table: Table) -> String {
        let (names, attributes) = (&mut self.names, &self.story.attributes);
        let name = self.tables.entry(table).or_insert_with_key(|table| match table {
            Table::Holder => "W_HOLDER".into(),
            Table::State => "W_STATE".into(),
            Table::Noun => "W_NOUN".into(),
            Table::Exit => "W_EXIT".into(),
            Table::Attribute(name)
                if let Some(own) = name.as_str().strip_prefix(SIGIL)
                    && attributes.get(name).is_some_and(|it| it.library) =>
            {
                own.into()
            }
            Table::Attribute(name) => names.allocate(&format!("IS_{name}"), "IS").to_uppercase(),
            Table::Property(name) => names.allocate(&format!("OF_{name}"), "OF").to_uppercase(),
        });
        name.clone()
    }

    /// Each table has a row for every value, so looking up the wrong kind gives nothing.
    pub fn cell(&mut self, table: Table, owner: &Expr, at: Span) -> String {
        format!("{}[{}]", self.table(table), self.expr(owner, at))
    }

    /// The subscript of an exit.
    pub fn exit(&mut self, place: &Expr, direction: &Expr, at: Span) -> String {
        let (place, direction) = (self.expr(place, at), self.expr(direction, at));
        format!("{place} * {} + K_COLUMN[{direction}]", self.exits_a_place())
    }

    pub fn expr(&mut self, expr: &Expr, at: Span) -> String {
        match expr {
            Expr::Value(value) => self.number(value, at).to_string(),
            Expr::Variable(name) => self.variable(name),
            Expr::Here => "K_HERE".into(),
            Expr::Holder(thing) => self.cell(Table::Holder, thing, at),
            Expr::State(thing) => self.cell(Table::State, thing, at),
            Expr::Noun(thing) => self.cell(Table::Noun, thing, at),
            Expr::Property(thing, name) => self.cell(Table::Property((**name).clone()), thing, at),
            Expr::Exit(place, direction) => {
                format!("{}[{}]", self.table(Table::Exit), self.exit(place, direction, at))
            }
            // The passes have turned every count into a loop.
            Expr::Count(_) => "0".into(),
        }
    }

    /// The tables in use, each with its length.
    pub fn arrays(&self) -> Vec<(String, usize)> {
        let rows = self.numbering.values().len() + 1;
        let length =
            |table: &Table| if *table == Table::Exit { rows * self.exits_a_place() } else { rows };
        let tables = self.tables.iter().map(|(table, name)| (name.clone(), length(table)));
        let columns = self.tables.contains_key(&Table::Exit).then(|| ("K_COLUMN".into(), rows));
        tables.chain(columns).collect()
    }

    /// Statements that give those tables and the variables their first values.
    pub fn set_up(&mut self) -> Vec<String> {
        let story = self.story;
        let has = |attributes: &'a [AttributeName]| {
            attributes.iter().map(|name| (Table::Attribute(name.clone()), Value::Number(1)))
        };
        let mut cells: Vec<(Table, i32, Value, Span)> = Vec::new();
        for (row, place) in self.places().zip(story.places.values()) {
            cells.extend(has(&place.attributes).map(|(table, it)| (table, row, it, place.at)));
            let ways = story.directions.keys().map(|way| place.exits.get(way)).chain([None]);
            for (cell, target) in (row * self.exits_a_place() as i32 + 1..).zip(ways) {
                let target = target.unwrap_or(&place.other_exits).clone();
                cells.push((Table::Exit, cell, target, place.at));
            }
        }
        for (row, thing) in self.things().zip(story.things.values()) {
            let own = [
                (Table::Holder, thing.holder.clone()),
                (Table::State, thing.state.clone().map(Value::State).unwrap_or_default()),
                (Table::Noun, thing.noun.clone().map(Value::Word).unwrap_or_default()),
            ];
            let properties = thing.properties.iter();
            let properties =
                properties.map(|(name, it)| (Table::Property(name.clone()), it.clone()));
            let all = own.into_iter().chain(properties).chain(has(&thing.attributes));
            cells.extend(all.map(|(table, value)| (table, row, value, thing.at)));
        }
        cells.sort_by_cached_key(|cell| self.tables.get_index_of(&cell.0));

        let mut statements = Vec::new();
        for (table, row, value, at) in cells {
            if let Some(cell) = self.tables.get(&table).map(|name| format!("{name}[{row}]")) {
                statements.extend(self.first(&cell, &value, at.or(Span::AUTHOR)));
            }
        }
        if self.tables.contains_key(&Table::Exit) {
            let ways = (1..).zip(self.directions().chain([self.phantom()]));
            statements.extend(ways.map(|(column, way)| format!("K_COLUMN[{way}] = {column}")));
        }
        for (name, variable) in &story.variables {
            let at = if variable.library { variable.at } else { variable.at.or(Span::AUTHOR) };
            statements.extend(self.first(&self.variable(name), &variable.initial, at));
        }
        statements
    }

    fn first(&mut self, cell: &str, value: &Value, at: Span) -> Option<String> {
        Some(self.number(value, at)).filter(|&it| it != 0).map(|it| format!("{cell} = {it}"))
    }

    /// What each number stands for.
    pub fn legend(&self) -> Vec<String> {
        let story = self.story;
        let targets = story.routine_values();
        let entries = (0..).zip(self.numbering.values()).filter_map(|(number, value)| {
            let words = match value {
                Value::Nothing | Value::Number(_) | Value::Text(_) => return None,
                Value::Routine(name) if !targets.contains(name) => return None,
                Value::Direction(name) => story.directions.get(name).map(|it| it.label.excerpt()),
                Value::Place(name) => story.places.get(name).map(|it| it.label.excerpt()),
                Value::Thing(name) => story.things.get(name).map(|it| it.label.excerpt()),
                Value::Verb(name) => story.verbs.get(name)?.spellings.first().cloned(),
                Value::Word(name) => story.words.get(name)?.spellings.first().cloned(),
                _ => None,
            };
            // A source that numbers its things says more by their words.
            let name = Some(name_of(value)).filter(|name| name.parse::<i32>().is_err());
            let name = name.or(words.filter(|it| !it.is_empty())).unwrap_or_else(|| name_of(value));
            let name: String = name.chars().filter(|it| !it.is_control()).take(40).collect();
            Some(format!("{number} {name}"))
        });
        entries.collect()
    }
}
