//! The stored form of a game: RON, with everything named as the source names it.
//!
//! A save is a turn boundary and the inputs since. Loading runs on from there with the same dice,
//! so no position in the code is stored. Of the boundary it holds only what differs from the
//! story's beginning, so the rest follows an edited story. Format 1 holds all of it, and has no
//! fingerprint.

mod capture;
mod restore;

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::turn::Moment;
use crate::engine::input::Input;
use crate::engine::{LoadError, SaveData};
use crate::machine::state::{Dice, Phase};
use crate::story::*;
use crate::{Fault, Machine, Memory, Message, Scene};

/// After the story has changed, up to this many answers are asked for again rather than replayed.
const FEW_ANSWERS: usize = 2;

/// Why a story cannot go on from a save.
#[derive(Debug)]
pub(super) enum Unfit {
    NoPlace(PlaceName),
    Misplaced(ThingName),
    NoBoundary,
    Inputs,
    Fault(Fault),
}

impl From<Unfit> for LoadError {
    fn from(unfit: Unfit) -> LoadError {
        let cause = match unfit {
            Unfit::NoPlace(name) => Message::CauseNoPlace { name: name.to_string() },
            Unfit::Misplaced(name) => Message::CauseMisplaced { name: name.to_string() },
            Unfit::NoBoundary => Message::CauseNoBoundary,
            Unfit::Inputs => Message::CauseInputsRefused,
            Unfit::Fault(fault) => return LoadError::Engine(fault.into()),
        };
        cause.into()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
pub(super) struct StorySave {
    version: u32,
    #[serde(default)]
    story: Option<Fingerprint>,
    phase: Phase,
    place: PlaceName,
    variables: IndexMap<VariableName, Value>,
    holders: IndexMap<ThingName, Value>,
    states: IndexMap<ThingName, Value>,
    attributes: Vec<(Value, AttributeName, bool)>,
    exits: Vec<(PlaceName, DirectionName, Value)>,
    trail: Vec<PlaceName>,
    /// The flags that are named only at run time: those that were set, and those that were cleared.
    flags: BTreeSet<Arc<str>>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    cleared_flags: BTreeSet<Arc<str>>,
    /// As [`Extension::changes`](crate::Extension::changes) gives it.
    memory: Memory,
    dice: Dice,
    footnotes: Vec<Value>,
    mentioned: Vec<Value>,
    subject: Value,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    typed_noun: String,
    #[serde(default)]
    moves: Option<u32>,
    #[serde(default)]
    pub scene: Scene,
    /// The inputs since the boundary.
    #[serde(default)]
    turn: Vec<Input>,
    /// The same in format 1, which does not tell their kinds apart.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inputs: Vec<String>,
    /// Where the inputs led, if they are more than [`FEW_ANSWERS`] answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
}

/// Fingerprints by which a replay on a changed story is checked.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Outcome {
    progress: Fingerprint,
    question: Fingerprint,
    /// The story without its wording. If this is the same, a reworded question is the same one.
    rules: Fingerprint,
}

impl StorySave {
    pub(super) fn of(machine: &Machine, moment: &Moment) -> StorySave {
        let turn = moment.since.to_vec();
        let answers = turn.iter().filter(|input| input.is_answer()).count();
        let outcome = (answers > FEW_ANSWERS).then(|| outcome(machine, moment));
        StorySave { turn, outcome, ..StorySave::at(machine, moment, &moment.boundary) }
    }

    /// The number of moves. Format 1 does not count them, but had at least one.
    pub(super) fn played(&self) -> u32 {
        self.moves.unwrap_or(1)
    }

    /// The label of the player's place, or else its name.
    pub(super) fn place_label(&self, story: &Story) -> String {
        let label = story.places.get(&self.place).map(|place| place.label.excerpt());
        let label = label.filter(|label| label.contains(char::is_alphanumeric));
        label.unwrap_or_else(|| Text::from(self.place.as_str().trim_start_matches('@')).excerpt())
    }

    pub(super) fn turn(&self) -> Vec<Input> {
        let lines = self.inputs.iter().map(|line| Input::Answer(line.into()));
        self.turn.iter().cloned().chain(lines).collect()
    }

    /// Whether it is known to come from another version of the story.
    pub(super) fn is_outdated(&self, machine: &Machine) -> bool {
        self.story.is_some_and(|story| story != machine.fingerprint(Wording::Counts))
    }

    /// Whether it is worth trying a long run of answers on a changed story.
    pub(super) fn has_outcome(&self) -> bool {
        self.outcome.is_some()
    }

    /// Whether the game has the world, the dice and the question that the saved one had.
    pub(super) fn led_to(&self, machine: &Machine, moment: &Moment) -> bool {
        let new = outcome(machine, moment);
        self.outcome.is_some_and(|old| {
            old.progress == new.progress && (old.question == new.question || old.rules == new.rules)
        })
    }
}

impl SaveData for StorySave {
    fn moves(&self) -> Option<u32> {
        self.moves
    }

    fn version(&self) -> u32 {
        self.version
    }

    fn scene_mut(&mut self) -> Option<&mut Scene> {
        Some(&mut self.scene)
    }
}

/// Stands for what the player has changed in the game, whichever version of the story it is in.
pub(super) fn progress(machine: &Machine, moment: &Moment) -> Fingerprint {
    let save = StorySave::at(machine, moment, &moment.state);
    Fingerprint::of(&StorySave { story: None, moves: None, scene: Scene::default(), ..save })
}

fn outcome(machine: &Machine, moment: &Moment) -> Outcome {
    Outcome {
        progress: progress(machine, moment),
        question: Fingerprint::of(&moment.frame.text()),
        rules: machine.fingerprint(Wording::IsIgnored),
    }
}
