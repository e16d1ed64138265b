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

use super::game::Game;
use super::input::Input;
use super::scene::Scene;
use super::stored::{Header, Unreadable};
use crate::machine::state::{Dice, Phase};
use crate::story::*;
use crate::{Machine, Memory};

const HEADER: Header = Header("// Koine save");
/// So many answers are simply asked again once the story has changed.
const FEW_ANSWERS: usize = 2;

/// Whether a file that begins with these bytes is one of Koine's saves, whole or not.
pub fn is_save(opening: &[u8]) -> bool {
    HEADER.begins(opening)
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Save {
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
    /// Of the flags that are named only at run time, as with the next.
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

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Outcome {
    progress: Fingerprint,
    question: Fingerprint,
    /// The story without its wording. If this is the same, a reworded question is the same one.
    rules: Fingerprint,
}

impl Save {
    pub(super) fn of(machine: &Machine, game: &Game) -> Save {
        let turn = game.since.to_vec();
        let answers = turn.iter().filter(|input| input.is_answer()).count();
        let outcome = (answers > FEW_ANSWERS).then(|| outcome(machine, game));
        Save { turn, outcome, ..Save::at(machine, game, &game.boundary) }
    }

    /// Format 1 does not count them, but it was played.
    pub(super) fn moves(&self) -> u32 {
        self.moves.unwrap_or(1)
    }

    /// Where it is and how far it got, as in `Yard, 12 moves`.
    pub(super) fn describe(&self, story: &Story) -> String {
        const LONGEST: usize = 60;
        let label = story.places.get(&self.place).map(|place| place.label.excerpt());
        let label = label.filter(|label| label.contains(char::is_alphanumeric));
        let name = || Text::from(self.place.as_str().trim_start_matches('@')).excerpt();
        let place = String::from_iter(label.unwrap_or_else(name).chars().take(LONGEST));
        match self.moves {
            None => place,
            Some(1) => format!("{place}, 1 move"),
            Some(moves) => format!("{place}, {moves} moves"),
        }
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
    pub(super) fn led_to(&self, machine: &Machine, game: &Game) -> bool {
        let new = outcome(machine, game);
        self.outcome.is_some_and(|old| {
            old.progress == new.progress && (old.question == new.question || old.rules == new.rules)
        })
    }

    pub(super) fn to_text(&self) -> Result<String, String> {
        HEADER.write(self)
    }

    pub(super) fn from_text(text: &str) -> Result<Save, Unreadable> {
        HEADER.read(text, |save: &Save| save.version)
    }
}

/// Stands for what the player has changed in the game, whichever version of the story it is in.
pub(super) fn progress(machine: &Machine, game: &Game) -> Fingerprint {
    let save = Save::at(machine, game, &game.state);
    Fingerprint::of(&Save { story: None, moves: None, scene: Scene::default(), ..save })
}

fn outcome(machine: &Machine, game: &Game) -> Outcome {
    Outcome {
        progress: progress(machine, game),
        question: Fingerprint::of(&game.frame.text()),
        rules: machine.fingerprint(Wording::IsIgnored),
    }
}
