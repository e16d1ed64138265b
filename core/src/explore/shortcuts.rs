//! Remembers how pages end whose last calls of an extension only show things.
//!
//! Many steps lead to the same state, and a menu that a procedure works out can cost far more than
//! the step itself. A run that comes to such a call as an earlier one did takes that run's result.

use rustc_hash::FxHashMap;

use super::Context;
use super::keys::Spare;
use crate::compile::ids::Id;
use crate::compile::ops::Pc;
use crate::machine::state::{Phase, State, Thread, World};
use crate::story::Grammar;

/// Past this all is forgotten. The search has moved on from most of it by then.
const MOST_BYTES: usize = 64 << 20;
/// A call is no longer looked up once it has been new this often more than its hits have earned.
const FIRST_CREDIT: u32 = 64;
const CREDIT_FOR_A_HIT: u32 = 4;

/// All that the rest of a run depends on, at a call.
#[derive(PartialEq, Eq, Hash)]
struct Moment {
    world: World,
    thread: Thread,
    footnotes: Vec<Id>,
}

/// The key of the state at the prompt.
pub(super) type Arrival = (Box<[u8]>, Spare);

pub(super) struct Shortcuts<'a> {
    context: Context<'a>,
    known: FxHashMap<Moment, Arrival>,
    credit: FxHashMap<Pc, u32>,
    /// The calls of this run since it last rolled or cleared the page.
    passed: Vec<Moment>,
    /// Where this run would have ended, if it was abandoned.
    pub taken: Option<Arrival>,
    pub weight: usize,
}

impl<'a> Shortcuts<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        let (known, credit) = Default::default();
        Shortcuts { context, known, credit, passed: Vec::new(), taken: None, weight: 0 }
    }

    /// What came before this point of the run can no longer be cut short.
    #[inline]
    pub(super) fn interrupt(&mut self) {
        self.passed.clear();
    }

    /// Whether the rest of the run is known. `next` follows the call, in the story's own code.
    pub(super) fn take(&mut self, state: &State, next: Pc) -> bool {
        let story = self.context.machine.story();
        // Typed commands and dropped things leave notes that a shortcut would miss.
        let is_book = story.grammar == Grammar::Links && story.things.is_empty();
        let credit = self.credit.entry(next).or_insert(FIRST_CREDIT);
        if !is_book || state.thread.phase != Phase::Prepare || *credit == 0 {
            return false;
        }
        let foreign = Some(self.context.live_part(state.world.foreign()).into());
        let moment = Moment {
            world: World { foreign, ..state.world.clone() },
            thread: Thread { next: next.into(), ..state.thread.clone() },
            footnotes: state.shown.footnotes.clone(),
        };
        self.taken = self.known.get(&moment).cloned();
        if self.taken.is_some() {
            *credit = credit.saturating_add(CREDIT_FOR_A_HIT);
        } else {
            *credit -= 1;
            self.passed.push(moment);
        }
        self.taken.is_some()
    }

    /// The run has come to a prompt without printing the goal.
    pub(super) fn arrive(&mut self, state: &State, key: &[u8], spare: Spare) {
        if self.passed.is_empty() {
            return;
        }
        if self.weight > MOST_BYTES {
            (self.known, self.weight) = Default::default();
        }
        let (world, lasting) = (&state.world, self.context.focus.cells.len());
        let foreign = self.context.live_part(world.foreign());
        // A rest that changes something may be to blame for a dead end, so it must be seen to run.
        let changed_nothing = |then: &Moment| {
            then.world.cells[..lasting] == world.cells[..lasting]
                && *then.world.foreign() == foreign
        };
        for moment in self.passed.drain(..).filter(changed_nothing) {
            self.weight += size_of::<(Moment, Arrival)>() + moment.world.weight() + key.len();
            self.known.insert(moment, (key.into(), spare));
        }
    }
}
