//! Remembers where a run ends from a call of the extension on, if that tail changes nothing.
//!
//! In a book many steps lead to the same page, and a menu that a procedure works out there can cost
//! far more than the step itself.

use std::rc::Rc;

use super::merging::Point;
use super::*;

/// Past this the memo is emptied. The search has moved on from most of it by then.
const MOST_BYTES: usize = 64 << 20;
/// A miss costs a call one credit, and a call without credit is no longer looked up.
const FIRST_CREDIT: u32 = 64;
const CREDIT_FOR_A_HIT: u32 = 4;

/// The key of the state at the prompt.
pub type Successor = Rc<(Box<[u8]>, DeadMemory)>;

pub struct TailMemo<'a> {
    context: Context<'a>,
    known: FxHashMap<Point, Successor>,
    credit: FxHashMap<Pc, u32>,
    weight: usize,
    /// The calls of this run at which its tail may begin.
    starts: Vec<Point>,
}

impl<'a> TailMemo<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let (known, credit, weight, starts) = Default::default();
        TailMemo { context, known, credit, weight, starts }
    }

    pub fn weight(&self) -> usize {
        self.weight
    }

    /// The tail cannot begin before now: a run begins, rolls, declines a dialogue, or clears the page.
    #[inline]
    pub fn restart(&mut self) {
        self.starts.clear();
    }

    /// Where the run will end, if that is known. `next` follows the call, in the story's own code.
    pub fn recall(&mut self, state: &State, next: Pc) -> Option<Successor> {
        let story = self.context.machine.story();
        // A skipped tail would not fork commands, nor tell the probes which things it inspects.
        let is_book = story.grammar == Grammar::Links && story.things.is_empty();
        let applies = is_book && self.context.options.uses(Reduction::TailMemo);
        let credit = self.credit.entry(next).or_insert(FIRST_CREDIT);
        if !applies || state.thread.phase != Phase::Prepare || *credit == 0 {
            return None;
        }
        let mut point = Point::new(state, next.into());
        point.world.foreign = Some(self.context.live_part(state.world.foreign()).into());
        let successor = self.known.get(&point).cloned();
        if successor.is_some() {
            *credit = credit.saturating_add(CREDIT_FOR_A_HIT);
        } else {
            *credit -= 1;
            self.starts.push(point);
        }
        successor
    }

    /// Notes where the run ended. That must be at a prompt, without having printed the goal.
    pub fn keep(&mut self, world: &World, key: &[u8], dead: DeadMemory) {
        if self.starts.is_empty() {
            return;
        }
        if self.weight > MOST_BYTES {
            (self.known, self.weight) = Default::default();
        }
        let (foreign, lasting) =
            (self.context.live_part(world.foreign()), self.context.layout.lasting);
        // A tail that changes something may be to blame for a dead end, so it must be seen to run.
        let changed_nothing = |start: &Point| {
            start.world.cells[..lasting] == world.cells[..lasting]
                && *start.world.foreign() == foreign
        };
        for start in self.starts.drain(..).filter(changed_nothing) {
            self.weight += size_of::<(Point, [usize; 3])>() + start.world.weight() + key.len();
            self.known.insert(start, Rc::new((key.into(), dead)));
        }
    }
}
