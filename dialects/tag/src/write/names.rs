//! The identifiers under which a story's items are declared.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use koine_common::passes::{NameRules, Names};
use koine_core::Story;
use koine_core::story::*;

use crate::library::EXITS;
use crate::read::{is_keyword, is_name_character};
use crate::syntax::built_in::{self, AFTER_TURN, AT_START, BEFORE_TURN, ROOM};
use crate::syntax::features::HELD;
use crate::syntax::symbols::Symbols;
use crate::text::{self, Meaning, Spelling, fold};

/// Marks TAG's own names among those of a converted story, which may be any other strings.
const BUILT_IN: &str = "\0";
/// The classes of a port's rooms and objects.
pub(super) const ROOM_CLASS: &str = "Jeder_Raum";
pub(super) const OBJECT_CLASS: &str = "Jedes_Obj";
const LONGEST: usize = 24;

/// How a converted story refers to something that TAG has built in.
pub(crate) fn built_in_name<T: From<String>>(name: &str) -> T {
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
    /// What goes before a name that begins with no letter, or is TAG's own.
    fn prefix(self) -> &'static str {
        match self {
            Space::Place => "Raum_",
            Space::Thing => "Obj_",
            Space::Direction => "Ritg_",
            Space::State => "Zust_",
            Space::Attribute => "Attr_",
            Space::Variable => "Var_",
            Space::Verb => "Bef_",
            Space::Routine => "Aktion_",
            Space::Text => "Text_",
        }
    }
}

/// A name that is not listed stands for itself.
#[derive(Default)]
pub(crate) struct Namer {
    names: HashMap<Space, HashMap<String, String>>,
}

impl Namer {
    /// Finds a legal, distinct identifier for every name. What is only numbered is named after
    /// its label.
    pub fn inventing(story: &Story) -> Namer {
        let rules = NameRules { longest: LONGEST, allows: is_name_character, fold, is_reserved };
        let mut identifiers = Names::new(rules);
        let mut namer = Namer::default();
        let mut add = |space: Space, name: &str, label: Option<&Text>| {
            if name.starts_with(BUILT_IN) {
                return;
            }
            let label = label.filter(|_| name.parse::<i32>().is_ok()).map(|x| excerpt(x, story));
            let mut wanted = label.filter(|label| !label.is_empty()).unwrap_or(name.into());
            if is_reserved(&wanted) || (space == Space::Verb && wanted != name) {
                wanted = format!("{}{wanted}", space.prefix());
            }
            let chosen = identifiers.allocate(&wanted, space.prefix());
            namer.names.entry(space).or_default().insert(name.into(), chosen);
        };
        story.variables.keys().for_each(|x| add(Space::Variable, x.as_str(), None));
        story
            .places
            .iter()
            .for_each(|(x, place)| add(Space::Place, x.as_str(), Some(&place.label)));
        story
            .things
            .iter()
            .for_each(|(x, thing)| add(Space::Thing, x.as_str(), Some(&thing.label)));
        story
            .directions
            .iter()
            .for_each(|(x, way)| add(Space::Direction, x.as_str(), Some(&way.label)));
        story.verbs.iter().for_each(|(x, verb)| add(Space::Verb, x.as_str(), Some(&verb.label)));
        story.states.keys().for_each(|x| add(Space::State, x.as_str(), None));
        story.attributes.keys().for_each(|x| add(Space::Attribute, x.as_str(), None));
        story.routines.keys().for_each(|x| add(Space::Routine, x.as_str(), None));
        story.texts.keys().for_each(|x| add(Space::Text, x.as_str(), None));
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
            Value::Word(name) => name.to_string(),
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

fn is_reserved(name: &str) -> bool {
    static BUILT_INS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let actions =
            [AT_START, BEFORE_TURN, AFTER_TURN, ROOM_CLASS, OBJECT_CLASS, HELD, EXITS].map(fold);
        Symbols::of(&built_in::story()).built_in.into_keys().chain(actions).collect()
    });
    is_keyword(name) || text::is_reserved(name) || BUILT_INS.contains(&fold(name))
}

fn excerpt(label: &Text, story: &Story) -> String {
    match &label.parts[..] {
        [Part::Include(name)] if let Some(passage) = story.texts.get(name) => {
            passage.text.excerpt()
        }
        _ => label.excerpt(),
    }
}
