//! What a search is asked to do.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Budget;

/// What to search for, and how far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Text that one reply should hold. Spaces and line ends are alike.
    pub goal: Option<String>,
    /// Whether to stop at the goal, or with none at the first ending.
    pub first: bool,
    /// What to play before the search begins.
    pub from: Option<Prelude>,
    /// When to stop and report.
    pub budget: Budget,
    /// Setting this, from any thread, makes the search stop and report.
    pub interrupt: Arc<AtomicBool>,
    /// The reductions to do without.
    pub disabled: BTreeSet<Reduction>,
    /// The search stops at this many states.
    pub max_states: usize,
    /// The search stops before it needs about this much memory.
    pub max_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            goal: None,
            first: false,
            from: None,
            budget: Budget::default(),
            interrupt: Arc::default(),
            disabled: [].into(),
            max_states: 20_000_000,
            max_bytes: 2 << 30,
        }
    }
}

impl Options {
    /// Whether the reduction is switched on.
    #[inline]
    pub fn uses(&self, reduction: Reduction) -> bool {
        self.disabled.is_empty() || !self.disabled.contains(&reduction)
    }
}

/// Input that is played before a search, which then speaks only of what can follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prelude {
    /// The seed of the dice. Every walkthrough has it too.
    pub seed: u64,
    /// As a [`Session`](crate::Session) takes them. They end at a `/quit`.
    pub lines: Vec<String>,
}

impl Prelude {
    /// These lines, under this seed.
    pub fn new(seed: u64, lines: impl IntoIterator<Item = impl Into<String>>) -> Prelude {
        Prelude { seed, lines: lines.into_iter().map(Into::into).collect() }
    }
}

/// A way to make the search smaller or quicker. All but the last leave it complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reduction {
    /// A state omits a variable until a run needs the value that an earlier turn left in it.
    ConeOfInfluence,
    /// A state omits the attributes that nothing reads.
    UnreadAttributes,
    /// A counter that only rises counts up to the largest number that it is compared with.
    SaturatedCounters,
    /// A state keeps the history of links only as deep as the player can go back from there.
    ShortTrail,
    /// A state omits the extension's dead variables.
    DeadMemory,
    /// A state omits the numbering of footnotes, unless reading one can matter.
    FootnoteNumbers,
    /// A command's words and number are chosen only when a rule tests them.
    SymbolicCommands,
    /// Runs of one input that come to the same roll of the dice go on as one.
    RollMerging,
    /// Runs from one state whose responses have the same effect share the rest of the turn.
    TurnMerging,
    /// A command is skipped if what its rules ask shows that it does the same as another.
    CommandMemo,
    /// The end of a page is skipped if it changes nothing and has been run from the same point.
    TailMemo,
    /// A thing that no rule wants is left where it lies.
    UnwantedThings,
    /// States that differ only in which of several alike things is where count as one.
    AlikeThings,
    /// Things are put down only with full hands, where a rule cares, or where leaving them may be
    /// fatal. This is an assumption: it can hide a dead end or a shorter way.
    NeedlessDrops,
}

impl Reduction {
    /// Every one.
    #[rustfmt::skip]
    pub const ALL: &[Reduction] = &[
        Self::ConeOfInfluence, Self::UnreadAttributes, Self::SaturatedCounters, Self::ShortTrail,
        Self::DeadMemory, Self::FootnoteNumbers, Self::SymbolicCommands, Self::RollMerging,
        Self::TurnMerging, Self::CommandMemo, Self::TailMemo, Self::UnwantedThings,
        Self::AlikeThings, Self::NeedlessDrops,
    ];
}
