//! The one extension point: foreign source, run by code that the core does not know.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::story::{Block, ForeignCall, Span};

/// Runs a story's [`Foreign`](crate::story::Foreign) source.
pub trait Extension: Send + Sync {
    /// Runs one call. A fault rolls the turn back.
    fn call(&self, call: &ForeignCall, host: &mut dyn Host) -> Result<Reply, Fault>;

    /// Goes on with a call whose reply was [`Then::Resume`]. An extension that never suspends a call
    /// need not implement this.
    fn resume(&self, _: &ForeignCall, _: &Continuation, _: &mut dyn Host) -> Result<Reply, Fault> {
        Err(Fault::new("there is no call to resume", Span::LIBRARY))
    }

    /// Whether this entry of the memory, between calls, can change what later calls do other than
    /// what they print. The explorer tells states apart only by the entries that can.
    fn is_live(&self, name: &str) -> bool;

    /// Whether the entry only says which of a place's pages is on show, or follows from the other entries.
    /// The guided search then takes no change of it for progress.
    fn is_layout(&self, _name: &str) -> bool {
        false
    }

    /// How much the explorer needs a link of a reply that sets this flag.
    fn priority(&self, _flag: &str) -> Priority {
        Priority::Needed
    }

    /// What a save needs of the memory: all that differs from any of the `beginnings`, the memories
    /// that a new game may start with. It should mean the same in an edited story. By default it is
    /// the whole memory.
    fn changes(&self, memory: &Memory, beginnings: &[&Memory]) -> Memory {
        let _ = beginnings;
        memory.clone()
    }

    /// Makes such changes to the memory of a new game, and names the variables that the story has no
    /// room for.
    fn apply(&self, changes: &Memory, memory: &mut Memory) -> Vec<String> {
        memory.clone_from(changes);
        Vec::new()
    }
}

/// How likely a way to an ending is to need a link. The explorer follows the *spare* links, which are all
/// but the needed, only when it finds no way without them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Priority {
    /// It may change the world.
    Needed,
    /// It puts something down while the hands are full.
    MakesRoom,
    /// It turns back, draws only a remark, or puts something down for no reason.
    Idle,
}

/// What a call wants done. Text, a jump and a question are all just rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    /// Runs in place of the call, so a `Return` leaves the caller. A variable that the story does
    /// not declare is a flag named at run time, which can be set and tested.
    pub rules: Block,
    /// What follows the rules.
    pub then: Then,
}

/// What follows the rules of a [`Reply`].
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Then {
    /// The call's own [`rest`](ForeignCall::rest).
    #[default]
    RunRest,
    /// The statement after the call.
    SkipRest,
    /// [`Extension::resume`]: the call is suspended while the rules run, as for a question.
    Resume(Continuation),
}

/// The state of a suspended call, in a type of the extension's own.
///
/// It is part of a game's state, which the explorer compares and hashes. It is never stored: a save
/// plays the call again.
#[derive(Clone, Debug)]
pub struct Continuation(Arc<dyn Erased>);

impl Continuation {
    /// Wraps an extension's state.
    pub fn new(state: impl Any + Debug + Eq + Hash + Send + Sync) -> Self {
        Continuation(Arc::new(state))
    }

    /// The state, if it has this type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

/// `Eq` and `Hash` for a trait object.
trait Erased: Any + Debug + Send + Sync {
    fn equals(&self, other: &Continuation) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<T: Any + Debug + Eq + Hash + Send + Sync> Erased for T {
    fn equals(&self, other: &Continuation) -> bool {
        other.get() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl PartialEq for Continuation {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(other)
    }
}

impl Eq for Continuation {}

impl Hash for Continuation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).feed(hasher);
    }
}

/// A call to begin, or with a continuation, to resume.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Invocation {
    pub call: ForeignCall,
    pub from: Option<Continuation>,
}

/// What an [`Extension`] may see and change.
pub trait Host {
    /// The name of the player's place.
    fn place(&self) -> &str;
    /// Whether the story has this place.
    fn has_place(&self, name: &str) -> bool;
    /// Whether this picture's file exists, as [`HasPicture`](crate::story::Condition::HasPicture) asks.
    fn has_picture(&self, file: &str) -> bool;
    /// Whether one of the author's flags is set.
    fn flag(&self, name: &str) -> bool;
    /// Whether a flag that is marked `library` is set. The rules of a reply leave a result there.
    fn library_flag(&self, name: &str) -> bool;
    /// Sets or clears one of the author's flags, declared or not.
    fn set_flag(&mut self, name: &str, on: bool);
    /// The author's flags that are set: the declared ones in order, then the others sorted.
    fn flags(&self) -> Vec<String>;
    /// The extension's memory.
    fn memory(&self) -> &Memory;
    /// The same, to change it. It is copied first if another state shares it.
    fn memory_mut(&mut self) -> &mut Memory;
    /// A random number below `sides`.
    fn roll(&mut self, sides: u32) -> u32;
    /// Counts work against the turn's limit.
    fn spend(&mut self, steps: u32) -> Result<(), Fault>;
}

/// What an extension remembers between calls. It belongs to saves and undo.
pub type Memory = BTreeMap<Arc<str>, Datum>;

/// One entry of a [`Memory`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Datum {
    /// A number.
    Number(i32),
    /// A string.
    Text(Arc<str>),
    /// An array of numbers.
    Numbers(Arc<Vec<i32>>),
    /// An array of strings.
    Texts(Arc<Vec<Arc<str>>>),
}
