//! The one extension point: foreign source, run by code that the core does not know.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::story::{Block, ForeignCall};

/// Runs a story's [`Foreign`](crate::story::Foreign) source.
pub trait Extension: Send + Sync {
    /// Runs one call. A fault rolls the turn back.
    fn call(&self, call: &ForeignCall, host: &mut dyn Host) -> Result<Reply, Fault>;

    /// Whether this entry of the memory, between calls, can change what later calls do other than
    /// what they print. The explorer tells states apart only by the entries that can.
    fn is_live(&self, name: &str) -> bool;

    /// What a save needs of the memory: all that differs from any of the `beginnings`, in a form
    /// that means the same in an edited story. By default that is the whole of it.
    fn changes(&self, memory: &Memory, beginnings: &[&Memory]) -> Memory {
        let _ = beginnings;
        memory.clone()
    }

    /// Makes such changes to a beginning, and names those that the story has no room for.
    fn apply(&self, changes: &Memory, memory: &mut Memory) -> Vec<String> {
        memory.clone_from(changes);
        Vec::new()
    }
}

/// What a call wants done next.
///
/// Text, a jump and a question are all just rules. To go on after a question, a reply ends in
/// another foreign call whose argument says where.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    /// Runs in place of the call, so a `Return` leaves the caller. A variable that the story does
    /// not declare is a flag named at run time, which can be set and tested.
    pub rules: Block,
    /// Whether the call's own `rest` is left out afterwards.
    pub replaces_rest: bool,
}

/// What an [`Extension`] may see and change.
pub trait Host {
    /// The name of the player's place.
    fn place(&self) -> &str;
    /// Whether the story has this place.
    fn has_place(&self, name: &str) -> bool;
    /// Whether this picture's file exists, as [`HasPicture`](crate::story::Condition::HasPicture) asks.
    fn has_picture(&self, file: &str) -> bool;
    /// Whether a flag is set.
    fn flag(&self, name: &str) -> bool;
    /// Sets or clears a flag, declared or not.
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
