//! What a search found.

use crate::Fault;
use crate::story::{PlaceName, Span, ThingName};

/// How far the current pass of a search has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// States found.
    pub states: usize,
    /// Those whose inputs have not been tried yet.
    pub waiting: usize,
    /// Inputs tried.
    pub steps: u64,
}

/// What [`solve`](super::solve) found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Why the search is not complete. Then it names no dead ends and nothing as unreached.
    pub limit: Option<Limit>,
    /// Whether it left out putting things down where no rule cares.
    pub assumed: bool,
    /// How many states it told apart.
    pub states: usize,
    /// How many inputs it tried, each outcome of the dice counted, in all its passes.
    pub steps: u64,
    /// How many of those it did not run, because its memo knew that they do nothing.
    pub steps_skipped: u64,
    /// The nearest first.
    pub endings: Vec<Ending>,
    /// Whether some play prints the goal.
    pub goal_found: bool,
    /// The way to the goal.
    pub goal: Option<Walkthrough>,
    /// One for each rule, the nearest first.
    pub dead_ends: Vec<DeadEnd>,
    /// In order of definition.
    pub unreached_places: Vec<UnreachedPlace>,
    /// In the order of the source.
    pub unreached_texts: Vec<UnreachedText>,
    /// What made turns roll back, once for each rule.
    pub faults: Vec<Fault>,
}

/// What kept a search from being complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::max_states`](super::Options::max_states).
    States,
    /// [`Options::max_bytes`](super::Options::max_bytes).
    Memory,
    /// The dice of one turn have too many outcomes.
    Dice,
    /// There are too many numbers that the player could type.
    Numbers,
    /// Too many turns run until they are rolled back.
    Faults,
}

/// Inputs that were played from the start and did what was expected.
///
/// Where one is missing, the dice allow it but no seed was found in reasonable time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walkthrough {
    /// The seed that it needs.
    pub seed: u64,
    /// What to enter.
    pub entries: Vec<InputLine>,
    /// What the story printed last.
    pub last_reply: String,
}

/// One input of a [`Walkthrough`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputLine {
    /// The line to type. An empty one declines a question.
    pub line: String,
    /// The text of the link that it follows.
    pub link: Option<String>,
}

/// A rule that ends the story.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Where it stands.
    pub at: Span,
    /// The value that it ends with.
    pub result: Option<String>,
    /// A shortest one for its seed.
    pub walkthrough: Option<Walkthrough>,
}

/// A rule that can put the goal, or else every ending, out of reach while play goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// Where the rule, or else the thing or place concerned, stands.
    pub at: Span,
    /// What kind of rule it is.
    pub cause: Cause,
    /// Its last input is the fatal one.
    pub walkthrough: Option<Walkthrough>,
}

/// What is to blame for a [`DeadEnd`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// One of the author's rules or links.
    Rule,
    /// A standard command, applied to this thing.
    Handling(ThingName),
    /// Going from the first place to the second.
    Exit(PlaceName, PlaceName),
    /// The passing of turns.
    Time,
}

/// A place that no player can enter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnreachedPlace {
    /// As the source names it.
    pub name: PlaceName,
    /// Where it is defined.
    pub at: Span,
    /// Its title, which may be empty.
    pub label: String,
}

/// A text that no player can read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnreachedText {
    /// Where it is written.
    pub at: Span,
    /// Its fixed words.
    pub excerpt: String,
}
