//! The identifiers under which a story's items are declared.

use std::collections::{HashMap, HashSet};

use koine_core::Story;
use koine_core::story::*;

use crate::tag::built_in::{self, AFTER_TURN, AT_START, BEFORE_TURN, ROOM};
use crate::tag::read::{is_keyword, is_name_character};
use crate::tag::symbols::Symbols;
use crate::tag::text::{self, Meaning, Spelling, fold};

/// Marks TAG's own names among those of a converted story, which may be any other strings.
const BUILT_IN: &str = "\0";
const LONGEST: usize = 30;

/// How a converted story refers to something that TAG has built in.
pub(in crate::tag) fn built_in_name<T: From<String>>(name: &str) -> T {
    format!("{BUILT_IN}{name}").into()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Space {
    Place,
    Thing,
    Direction,
    State,
    Attribute,
    Variable,
    Verb,
    Routine,
    Text,
}

impl Space {
    /// What goes before a name that is only a number, or is taken.
    fn prefix(self) -> &'static str {
        match self {
            Space::Place => "Raum",
            Space::Thing => "Obj",
            Space::Direction => "Ritg",
            Space::State => "Zust",
            Space::Attribute => "Attr",
            Space::Variable => "Var",
            Space::Verb => "Bef",
            Space::Routine => "Aktion",
            Space::Text => "Text",
        }
    }
}

/// A name that is not listed stands for itself.
#[derive(Default)]
pub(in crate::tag) struct Namer {
    names: HashMap<Space, HashMap<String, String>>,
}

impl Namer {
    /// Finds a legal, distinct identifier for every name, as like it as can be.
    pub fn inventing(story: &Story) -> Namer {
        let built_in = Symbols::of(&built_in::story()).built_in.into_keys();
        let mut taken: HashSet<String> = built_in.collect();
        taken.extend([AT_START, BEFORE_TURN, AFTER_TURN].map(fold));
        let mut tries: HashMap<String, usize> = HashMap::new();
        let mut namer = Namer::default();
        let mut add = |space: Space, name: &str| {
            if name.starts_with(BUILT_IN) {
                return;
            }
            let mut is_free = |name: &str| {
                !is_keyword(name) && !text::is_reserved(name) && taken.insert(fold(name))
            };
            let mut stem = identifier(name);
            let mut chosen = stem.clone();
            if !stem.starts_with(char::is_alphabetic) || !is_free(&stem) {
                stem = format!("{}_{stem}", space.prefix());
                chosen = stem.clone();
                while !is_free(&chosen) {
                    let count = tries.entry(fold(&stem)).or_insert(1);
                    *count += 1;
                    chosen = format!("{stem}_{count}");
                }
            }
            namer.names.entry(space).or_default().insert(name.into(), chosen);
        };
        story.places.keys().for_each(|x| add(Space::Place, x.as_str()));
        story.variables.keys().for_each(|x| add(Space::Variable, x.as_str()));
        story.things.keys().for_each(|x| add(Space::Thing, x.as_str()));
        story.directions.keys().for_each(|x| add(Space::Direction, x.as_str()));
        story.verbs.keys().for_each(|x| add(Space::Verb, x.as_str()));
        story.states.keys().for_each(|x| add(Space::State, x.as_str()));
        story.attributes.keys().for_each(|x| add(Space::Attribute, x.as_str()));
        story.routines.keys().for_each(|x| add(Space::Routine, x.as_str()));
        story.texts.keys().for_each(|x| add(Space::Text, x.as_str()));
        namer
    }

    fn get(&self, space: Space, name: &str) -> String {
        let listed = self.names.get(&space).and_then(|names| names.get(name));
        listed.map_or(name.trim_start_matches(BUILT_IN), String::as_str).to_owned()
    }

    pub fn variable(&self, name: &VariableName) -> String {
        self.get(Space::Variable, name.as_str())
    }

    pub fn attribute(&self, name: &AttributeName) -> String {
        self.get(Space::Attribute, name.as_str())
    }

    pub fn routine(&self, name: &RoutineName) -> String {
        self.get(Space::Routine, name.as_str())
    }

    pub fn value(&self, value: &Value) -> String {
        match value {
            Value::Nothing => "Nirwana".into(),
            Value::Number(number) => number.to_string(),
            Value::Carried => "BeiMir".into(),
            Value::Worn => "angezogen".into(),
            Value::Place(name) => self.get(Space::Place, name.as_str()),
            Value::Thing(name) => self.get(Space::Thing, name.as_str()),
            Value::Direction(name) => self.get(Space::Direction, name.as_str()),
            Value::State(name) => self.get(Space::State, name.as_str()),
            Value::Verb(name) => self.get(Space::Verb, name.as_str()),
            Value::Word(name) => name.0.clone(),
            Value::Text(name) => self.get(Space::Text, name.as_str()),
            Value::Routine(name) => self.routine(name),
        }
    }

    pub fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Value(value) => self.value(value),
            Expr::Variable(name) => self.variable(name),
            Expr::Here => ROOM.into(),
            Expr::Holder(thing) => format!("{}.Ort", self.expr(thing)),
            Expr::State(thing) => format!("{}.Zust", self.expr(thing)),
            Expr::Exit(place, way) => format!("{}.{}", self.expr(place), self.expr(way)),
            // TAG has no operand for these, as reading the result will tell.
            Expr::Noun(of) => format!("{}.Subst", self.expr(of)),
            Expr::Property(of, name) => format!("{}.{name}", self.expr(of)),
            Expr::Count(of) => format!("{}.Anzahl", self.expr(of)),
        }
    }
}

impl Spelling for Namer {
    fn name(&self, meaning: &Meaning) -> String {
        match meaning {
            Meaning::Attribute(name) => self.attribute(name),
            other => other.expr().map(|expr| self.expr(&expr)).unwrap_or_default(),
        }
    }
}

fn identifier(name: &str) -> String {
    let words = name.split(|c| !is_name_character(c)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").chars().take(LONGEST).collect()
}
