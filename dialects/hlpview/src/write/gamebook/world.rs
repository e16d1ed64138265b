//! The story's values, variables and tables, as BASIC's numbers, variables and arrays.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use indexmap::IndexMap;
use koine_common::Loss;
use koine_common::passes::edit::name_of;
use koine_common::passes::{NameRules, Names, Numbering};
use koine_core::story::*;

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
        let named = all
            .into_iter()
            .map(|(name, _)| (name, names.allocate(&format!("V_{name}"), "V").to_uppercase()));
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

    pub fn things(&self) -> RangeInclusive<i32> {
        let all = &self.story.things;
        self.span(all.keys().next().cloned().map(Value::Thing), all.len())
    }

    pub fn directions(&self) -> RangeInclusive<i32> {
        let all = &self.story.directions;
        self.span(all.keys().next().cloned().map(Value::Direction), all.len())
    }

    fn table(&mut self, table: Table) -> String {
        let names = &mut self.names;
        let name = self.tables.entry(table).or_insert_with_key(|table| match table {
            Table::Holder => "K_HOLDER".into(),
            Table::State => "K_STATE".into(),
            Table::Noun => "K_NOUN".into(),
            Table::Exit => "K_EXIT".into(),
            Table::Attribute(name) => names.allocate(&format!("IS_{name}"), "IS").to_uppercase(),
            Table::Property(name) => names.allocate(&format!("OF_{name}"), "OF").to_uppercase(),
        });
        name.clone()
    }

    /// Each table has a row for every value, so looking up the wrong kind gives nothing.
    pub fn cell(&mut self, table: Table, owner: &Expr, at: Span) -> String {
        format!("{}[{}]", self.table(table), self.expr(owner, at))
    }

    pub fn exit(&mut self, place: &Expr, direction: &Expr, at: Span) -> String {
        let (place, direction) = (self.expr(place, at), self.expr(direction, at));
        format!("{}[{place}, K_WAY[{direction}]]", self.table(Table::Exit))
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
            Expr::Exit(place, direction) => self.exit(place, direction, at),
            // The passes have turned every count into a loop.
            Expr::Count(_) => "0".into(),
        }
    }

    /// Statements that make the tables in use, and give them and the variables their first values.
    pub fn set_up(&mut self) -> Vec<String> {
        let story = self.story;
        let rows = self.numbering.values().len() + 1;
        let mut statements = Vec::new();
        for (table, name) in self.tables.clone() {
            if table == Table::Exit {
                statements.extend(self.exits(&name, rows));
                continue;
            }
            statements.push(format!("DIM {name}[{rows}]"));
            let has = |attributes: &[AttributeName]| match &table {
                Table::Attribute(wanted) if attributes.contains(wanted) => Some(Value::Number(1)),
                _ => None,
            };
            let places = story
                .places
                .iter()
                .map(|(key, it)| (Value::Place(key.clone()), has(&it.attributes), it.at));
            let things = story.things.iter().map(|(key, thing)| {
                let first = match &table {
                    Table::Holder => Some(thing.holder.clone()),
                    Table::State => thing.state.clone().map(Value::State),
                    Table::Noun => thing.noun.clone().map(Value::Word),
                    Table::Property(property) => thing.properties.get(property).cloned(),
                    Table::Attribute(_) | Table::Exit => has(&thing.attributes),
                };
                (Value::Thing(key.clone()), first, thing.at)
            });
            for (owner, first, at) in places.chain(things) {
                let cell = format!("{name}[{}]", self.numbering.number(&owner));
                statements.extend(self.first(
                    &cell,
                    &first.unwrap_or_default(),
                    at.or(Span::AUTHOR),
                ));
            }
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

    fn exits(&mut self, name: &str, rows: usize) -> Vec<String> {
        let story = self.story;
        let columns = story.directions.len() + 1;
        let mut statements = vec![format!("DIM {name}[{rows}, {columns}], K_WAY[{rows}]")];
        statements.extend(
            (1..).zip(self.directions()).map(|(column, way)| format!("K_WAY[{way}] = {column}")),
        );
        for (row, place) in self.places().zip(story.places.values()) {
            for (column, way) in (1..).zip(story.directions.keys()) {
                let target = place.exits.get(way).unwrap_or(&place.other_exits);
                let cell = format!("{name}[{row}, {column}]");
                statements.extend(self.first(&cell, target, place.at));
            }
        }
        statements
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
