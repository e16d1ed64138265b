//! The story model: a tree of plain data that keeps the author's names and shapes.
//!
//! The model has primitives and no verbs. What taking a thing means, and the order of a turn,
//! are [`Routine`]s that a reader supplies and marks as its library.

mod build;
mod calls;
mod effects;
mod fingerprint;
mod furnishing;
mod grammar;
mod groups;
mod ifid;
mod names;
mod naming;
mod presentation;
mod rules;
mod span;
mod text;
mod walk;
mod world;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use calls::{CallGraph, Component};
pub use effects::{Effect, Jump, Lvalue, NewValue, Scan};
pub(crate) use fingerprint::Wording;
pub use fingerprint::{Fingerprint, Fingerprints};
pub use grammar::*;
pub(crate) use groups::Lowering;
pub use ifid::{BadIfid, Ifid};
pub use names::*;
pub use naming::Head;
pub use presentation::*;
pub use rules::*;
pub use span::{Origin, Span};
pub use text::*;
pub use walk::{Node, NodeMut};
pub use world::*;

/// A whole work of interactive fiction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Story {
    /// The source files that [`Span`]s point into.
    pub files: Vec<String>,
    /// Whose library the items marked `library` are.
    pub library: Library,
    /// How the story wants to look.
    pub presentation: Presentation,
    /// Where play begins. A story without one can be rendered but not played.
    pub start: Option<PlaceName>,
    /// The routines that make up a turn.
    pub turn: Turn,
    /// How typed commands are understood.
    pub grammar: Grammar,
    /// How many places [`Action::Remember`] keeps.
    pub trail: u8,
    /// The ways out of a place.
    pub directions: IndexMap<DirectionName, Direction>,
    /// Where the player can be.
    pub places: IndexMap<PlaceName, Place>,
    /// What lies about.
    pub things: IndexMap<ThingName, Thing>,
    /// What can be true of a place or thing.
    pub attributes: IndexMap<AttributeName, Attribute>,
    /// What a thing can be, one at a time.
    pub states: IndexMap<StateName, ThingState>,
    /// Numbers and references that rules change.
    pub variables: IndexMap<VariableName, Variable>,
    /// What a command can ask for.
    pub verbs: IndexMap<VerbName, Verb>,
    /// The verbs that take, drop, wear and remove.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handlers: Vec<Handler>,
    /// The other words of a command, each with its synonyms.
    pub words: IndexMap<WordName, Word>,
    /// Texts that are printed by name.
    pub texts: IndexMap<TextName, Passage>,
    /// Rules that are run by name.
    pub routines: IndexMap<RoutineName, Routine>,
    /// Source in a language that an [`Extension`](crate::Extension) runs.
    pub foreign: Option<Foreign>,
    #[serde(skip)]
    pub(crate) original: Option<Box<furnishing::Original>>,
}

/// The origin of a story's standard behaviour, so that its own writer can leave that out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    /// The name of the reader that supplied it.
    pub name: String,
    /// The author's settings that it was built from. They mean nothing to the machine.
    pub settings: IndexMap<String, String>,
}

/// The order of play: `start`, then `prepare`, a line of input and `respond`, over and over.
///
/// A save resumes at `prepare`. A followed link runs its own body in place of `respond`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Turn {
    /// Runs once.
    pub start: Option<RoutineName>,
    /// Runs before each input.
    pub prepare: Option<RoutineName>,
    /// Runs with the parsed command in the variables that have a [`Field`].
    pub respond: Option<RoutineName>,
    /// Describes the place. Players keep it in view, and show it after loading.
    pub view: Option<RoutineName>,
}

/// Source that the core carries but does not understand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Foreign {
    /// Which extension runs it.
    pub language: String,
    /// The source, in order.
    pub lines: Vec<ForeignLine>,
}

/// One line of [`Foreign`] source, and where it begins. Every line is the author's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForeignLine(pub Span, pub String);

impl Story {
    /// `file:line`, or `None` for what has no source.
    pub fn locate(&self, at: Span) -> Option<String> {
        let file = self.files.get(at.file as usize).filter(|_| at.has_position())?;
        Some(format!("{file}:{}", at.line))
    }

    /// Every picture that the story shows or asks about, with its first mention, and its cover.
    pub fn pictures(&self) -> IndexMap<&str, Span> {
        let mut found = IndexMap::new();
        self.walk(&mut |node, at| match node {
            Node::Part(Part::Picture(Picture { file, .. }))
            | Node::Condition(Condition::HasPicture(file)) => {
                found.entry(file.as_str()).or_insert(at);
            }
            _ => {}
        });
        if let Some(cover) = &self.presentation.cover {
            found.entry(cover).or_default();
        }
        found
    }

    /// The name and argument of every [`ForeignCall`] outside the library's routines, with its first
    /// mention.
    pub fn foreign_calls(&self) -> IndexMap<(&str, &str), Span> {
        let hooks = (self.places.values().map(|place| &place.hooks))
            .chain(self.things.values().map(|thing| &thing.hooks))
            .chain(self.verbs.values().map(|verb| &verb.hooks));
        let routines = self.routines.values().filter(|routine| !routine.library);
        let mut found = IndexMap::new();
        for block in hooks.flat_map(Hooks::values).chain(routines.map(|routine| &routine.body)) {
            Node::Block(block).walk(&mut |node, at| {
                if let Node::Statement(Statement { action: Action::Foreign(call), .. }) = node {
                    found.entry((&*call.name, &*call.argument)).or_insert(at);
                }
            });
        }
        found
    }

    /// The variable that receives this part of a command.
    pub fn field(&self, field: Field) -> Option<&VariableName> {
        let mut variables = self.variables.iter();
        variables.find_map(|(name, variable)| (variable.field == Some(field)).then_some(name))
    }
}

/// Keeps stored stories short.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
