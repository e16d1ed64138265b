//! The story's constants and tables.

use indexmap::IndexSet;
use koine_core::story::*;

use super::source::{Source, Width};

impl Source<'_> {
    pub(super) fn constants(&mut self) {
        let story = self.story;
        let targets = story.routine_values();
        for (number, value) in self.numbering.values().clone().iter().enumerate().skip(1) {
            if !matches!(value, Value::Routine(name) if !targets.contains(name)) {
                let name = self.value(value);
                self.constant(&name, number);
            }
        }
        let (places, things) = (story.places.len(), story.things.len());
        // Carried and Worn come between the things and the directions.
        let first_way = places + things + 3;
        let format = &story.presentation.format;
        self.line("");
        for (name, number) in [
            ("PLACES", places),
            ("FIRST_THING", places + 1),
            ("LAST_THING", places + things),
            ("FIRST_WAY", first_way),
            ("LAST_WAY", first_way + story.directions.len() - 1),
            ("PARAGRAPH_GAP", format.blank_lines.into()),
            ("PARAGRAPH_INDENT", format.indent.into()),
            ("ONE_EMPTY_LINE", format.collapse_empty_lines.into()),
        ] {
            self.constant(name, number);
        }
    }

    fn column(&mut self, name: &str, read: impl Fn(&Thing) -> Option<Value>) {
        let things = self.story.things.values();
        for thing in things.clone() {
            read(thing).into_iter().for_each(|value| self.check_number(&value, thing.at));
        }
        let items = things.map(|thing| self.value(&read(thing).unwrap_or_default())).collect();
        self.array(name, Width::Word, [items]);
    }

    pub(super) fn world(&mut self) {
        let story = self.story;
        let start = self.value(&story.start.clone().map(Value::Place).unwrap_or_default());
        self.line(format!("Global here = {start};"));
        self.declare_variables();

        self.line("\n! One item for each thing.");
        self.column("holders", |thing| Some(thing.holder.clone()));
        self.column("states", |thing| thing.state.clone().map(Value::State));
        self.column("nouns", |thing| thing.noun.clone().map(Value::Word));
        let properties: IndexSet<&PropertyName> =
            story.things.values().flat_map(|thing| thing.properties.keys()).collect();
        for property in properties {
            let name = self.name("prop", property.as_str());
            self.column(&name, |thing| thing.properties.get(property).cloned());
        }
        let closed = story.states.iter().filter(|(_, state)| state.closed);
        let closed: Vec<String> =
            closed.map(|(name, _)| self.value(&Value::State(name.clone()))).collect();
        let test = if closed.is_empty() {
            "false".into()
        } else {
            format!("x == {}", closed.join(" or "))
        };
        self.line(format!("[ IsClosed x; return {test}; ];"));

        self.line("\n! One item for each place, then for each thing.");
        for attribute in story.attributes.keys() {
            let has = |attributes: &Vec<AttributeName>| {
                u8::from(attributes.contains(attribute)).to_string()
            };
            let places = story.places.values().map(|place| has(&place.attributes)).collect();
            let things = story.things.values().map(|thing| has(&thing.attributes)).collect();
            let name = self.name("attr", attribute.as_str());
            self.array(&name, Width::Byte, [places, things]);
        }
        for (name, role) in [
            ("DARK", Role::Dark),
            ("LIGHT", Role::Light),
            ("TRANSPARENT", Role::Transparent),
            ("ON_TOP", Role::OnTop),
        ] {
            let attribute =
                story.attributes.iter().find(|(_, attribute)| attribute.role == Some(role));
            let table = attribute
                .map_or("0".into(), |(attribute, _)| self.name("attr", attribute.as_str()));
            self.constant(name, table);
        }

        self.line("\n! A row for each place, with an item for each way.");
        let has_exits = story.does(|effect| matches!(effect.lvalue(), Some(Lvalue::Exit(..))));
        let row = |place: &Place| {
            let target = |way| place.exits.get(way).unwrap_or(&place.other_exits);
            story.directions.keys().map(|way| self.value(target(way))).collect()
        };
        let rows: Vec<Vec<String>> = story.places.values().filter(|_| has_exits).map(row).collect();
        self.array("exits", Width::Word, rows);
    }
}
