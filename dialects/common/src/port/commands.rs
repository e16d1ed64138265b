//! What a draft knows of each verb: its standard meaning, and how it is typed.

use koine_core::story::Range;
use koine_formatter::german::Case;

/// A command that libraries have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after its verb")]
pub enum Standard {
    Go,
    Look,
    Inventory,
    Examine,
    Take,
    /// With a second thing, it puts the first in or on that.
    Drop,
    Wear,
    Remove,
    Wait,
    Open,
    Close,
    Save,
    Load,
    Quit,
}

impl Standard {
    /// Those that every library carries out on a thing.
    pub const HANDLING: [Standard; 5] =
        [Standard::Examine, Standard::Take, Standard::Drop, Standard::Wear, Standard::Remove];

    /// Whether it belongs to the player's program, and is no part of the story.
    pub fn is_service(self) -> bool {
        matches!(self, Standard::Save | Standard::Load | Standard::Quit)
    }
}

/// One verb of a draft.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// What the target's library is to do with it.
    pub standard: Option<Standard>,
    /// Its sentences. A keyword story has none, since any words may follow its verbs.
    pub forms: Vec<Form>,
    /// Whether it takes no turn, so that no rule but its own sees it.
    pub is_free: bool,
}

/// Words, each of which can be followed by each of the patterns.
#[derive(Clone, Debug, Default)]
pub struct Form {
    /// What follows the first word of one is a particle, which may also end the sentence.
    pub spellings: Vec<String>,
    /// There is at least one, which may be empty.
    pub patterns: Vec<Vec<Slot>>,
}

/// One element of a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A thing.
    Thing(Operand, Case, Range),
    /// Any of these spellings of a preposition.
    Word(Vec<String>),
    /// A direction.
    Direction,
}

/// Which of a command's things a [`Slot`] fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// [`NOUN`](super::standard::NOUN).
    Noun,
    /// [`SECOND`](super::standard::SECOND).
    Second,
}

impl Command {
    /// A verb of a keyword story.
    pub fn keyword(standard: Option<Standard>) -> Command {
        Command { standard, ..Command::default() }
    }

    /// The patterns of all its forms.
    pub fn patterns(&self) -> impl Iterator<Item = &[Slot]> {
        self.forms.iter().flat_map(|form| &form.patterns).map(Vec::as_slice)
    }

    /// Whether every pattern fills the operand with a thing that is at hand.
    pub fn needs(&self, operand: Operand) -> bool {
        let is_near = |pattern| Slot::range(pattern, operand).is_some_and(|it| !it.is_anywhere());
        !self.forms.is_empty() && self.patterns().all(is_near)
    }

    /// Whether some pattern fills the operand with a thing that may be anywhere.
    pub fn reaches_far(&self, operand: Operand) -> bool {
        self.patterns().any(|pattern| Slot::range(pattern, operand).is_some_and(Range::is_anywhere))
    }
}

impl Slot {
    /// Which things the pattern takes for the operand, if it has that.
    pub fn range(pattern: &[Slot], operand: Operand) -> Option<Range> {
        pattern.iter().find_map(|slot| match slot {
            Slot::Thing(own, _, range) if *own == operand => Some(*range),
            _ => None,
        })
    }
}
