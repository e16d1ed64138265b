//! What a search found.

use super::Options;
use crate::Fault;
use crate::story::{PlaceName, Span, ThingName};

/// How far a search has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The search that is running.
    pub search: Basis,
    /// States found, in the current pass of a complete search.
    pub states: usize,
    /// Those whose inputs have not been tried yet.
    pub waiting: usize,
    /// Inputs tried.
    pub steps: u64,
    /// Endings found.
    pub endings: usize,
    /// Whether the goal was found.
    pub goal_found: bool,
    /// How much of the budget is used, up to 100.
    pub percent_used: u8,
}

/// What a claim rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The breadth-first search of every state, as far as it got.
    CompleteSearch,
    /// The search that heads for a target on the real machine. It shows only what can happen.
    GuidedSearch,
    /// The reading of the rules that overestimates what can happen. It shows only what cannot.
    RelaxedReading,
}

/// What [`solve`](super::solve) found. After a [`Prelude`](super::Prelude), it holds from there on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Why the search is not complete. What it lists is true even so, but may not be [`whole`](Self::whole).
    pub limit: Option<Limit>,
    /// Whether it left out putting things down where no rule cares.
    pub assumed: bool,
    /// Whether it left out the links that a book calls [spare](crate::Priority).
    pub spared_links: bool,
    /// How many of each walkthrough's first entries are the prelude's.
    pub prelude: usize,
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
    /// What found the goal, or else proved it out of reach. See [`goal_verdict`](Self::goal_verdict).
    pub goal_basis: Option<Basis>,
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
    /// The search that met each of the `faults`.
    pub fault_bases: Vec<Basis>,
    /// Which lists are known to lack nothing.
    pub whole: Whole,
}

/// For each list of a [`Report`]: what proves that it lacks nothing, if anything does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Whole {
    /// No player can reach any other ending. The list may be empty.
    pub endings: Option<Basis>,
    /// There is no other dead end.
    pub dead_ends: Option<Basis>,
    /// Every other place can be entered.
    pub unreached_places: Option<Basis>,
    /// Every other text can be read.
    pub unreached_texts: Option<Basis>,
    /// No other rule makes a turn roll back.
    pub faults: Option<Basis>,
}

/// Whether the goal can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Some play prints it.
    Reached(Basis),
    /// None does, whatever the dice.
    OutOfReach(Basis),
    /// Neither is known.
    NotFound,
}

impl Report {
    /// What is known of the goal.
    pub fn goal_verdict(&self) -> Verdict {
        match self.goal_basis {
            Some(basis) if self.goal_found => Verdict::Reached(basis),
            Some(basis) => Verdict::OutOfReach(basis),
            None => Verdict::NotFound,
        }
    }

    /// The way to the goal if one was asked for, and else to the nearest ending that has one.
    pub fn main_way(&self, options: &Options) -> Option<&Walkthrough> {
        match options.goal {
            Some(_) => self.goal.as_ref(),
            None => self.endings.iter().find_map(|ending| ending.walkthrough.as_ref()),
        }
    }
}

/// What kept a search from being complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::max_states`].
    States,
    /// [`Options::max_bytes`].
    Memory,
    /// The dice of one turn have too many outcomes.
    Dice,
    /// There are too many numbers that the player could type.
    Numbers,
    /// Too many turns run until they are rolled back.
    Faults,
    /// [`Options::budget`].
    Budget,
    /// [`Options::interrupt`].
    Interrupted,
    /// [`Options::first`].
    First,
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
    /// Whether it is known that no way has fewer inputs after the prelude, whatever the dice.
    pub is_shortest: bool,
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
    /// A way to it.
    pub walkthrough: Option<Walkthrough>,
    /// The search that found it.
    pub basis: Basis,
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
    /// What proves that the game is then lost.
    pub basis: Basis,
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
    /// What proves it.
    pub basis: Basis,
}

/// A text that no player can read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnreachedText {
    /// Where it is written.
    pub at: Span,
    /// Its fixed words.
    pub excerpt: String,
    /// What proves it.
    pub basis: Basis,
}
