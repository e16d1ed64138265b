//! The explorer's [`Observer`]. It passes each of the machine's calls to the part that deals with it.

use koine_formatter::Numeral;

use super::dice::Outcomes;
use super::evaluator::Evaluator;
use super::merging::Point;
use super::*;
use crate::explore::goal::Matcher;

/// The cell of a [`Change`] to the extension's state, which has no cells.
pub const FOREIGN: Cell = Cell::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub cell: Cell,
    /// The author's innermost rule that was running, or else [`Span::LIBRARY`].
    pub rule: Span,
}

/// What a run has done that its state does not show. Runs are merged only if these are equal too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effects {
    /// The writes to the cells that a state keeps.
    pub changes: Vec<Change>,
    pub matcher: Matcher,
}

/// What the stepper wants of the next runs.
#[derive(Default)]
pub struct Mode {
    /// The dice roll as they do in play.
    pub is_seeded: bool,
    /// Steps are to list their changes, including those to the extension's state.
    pub explains: bool,
    pub records_footprint: bool,
}

pub enum Cancel {
    /// Another run of this input has been at this roll.
    Merged,
    Memoised(Successor),
}

pub struct Monitor<'a> {
    context: Context<'a>,
    /// The cells that say where things are.
    holders: Range<Cell>,
    pub mode: Mode,

    // These last for the pass.
    pub coverage: Coverage,
    pub tails: TailMemo<'a>,
    pub evaluator: Evaluator<'a>,

    // These last for one verb.
    pub footprint: Footprint,
    pub inspected: Inspected,

    // These last for one input.
    pub outcomes: Outcomes,
    pub rolls: FxHashSet<(Point, Effects)>,

    // These last for one run.
    pub effects: Effects,
    /// While explaining: the live part of the extension's state when it was last seen.
    foreign: Option<ForeignState>,
}

impl<'a> Monitor<'a> {
    pub fn new(context: Context<'a>) -> Monitor<'a> {
        let holders = context.layout.column(HOLDERS);
        Monitor {
            context,
            holders: holders.base..holders.base + holders.changing.len() as Cell,
            mode: Mode::default(),
            coverage: Coverage::new(context),
            tails: TailMemo::new(context),
            evaluator: Evaluator::new(context),
            footprint: Footprint::new(context.layout.lasting),
            inspected: Inspected::default(),
            outcomes: Outcomes::default(),
            rolls: FxHashSet::default(),
            effects: Effects::default(),
            foreign: None,
        }
    }

    pub fn begin_input(&mut self) {
        self.outcomes.begin_input();
        self.rolls.clear();
    }

    #[inline]
    pub fn begin_run(&mut self, source: &World) {
        self.outcomes.begin_run();
        self.coverage.sites.discard();
        self.coverage.places.discard();
        self.tails.restart();
        self.effects.changes.clear();
        self.effects.matcher.reset();
        self.footprint.is_recording = self.mode.records_footprint;
        self.foreign = self.mode.explains.then(|| self.context.live_part(source.foreign()));
    }

    pub fn may_have_printed_goal(&self) -> bool {
        self.effects.matcher.has_matched(self.context.goal)
    }

    /// Whether the run has not rolled, written to a kept cell, or printed a part of the goal.
    pub fn has_no_effects(&self) -> bool {
        !self.outcomes.has_rolled() && self.effects.changes.is_empty() && self.is_far_from_goal()
    }

    /// Whether the run has reached something new, or needs a refinement.
    pub fn has_news(&self) -> bool {
        self.coverage.has_pending() || self.evaluator.needs_refinement()
    }

    /// While explaining: the run's changes, but for those to cells that have their old value again.
    pub fn net_changes(&self, before: &World, after: &World) -> Vec<Change> {
        let changes = self.effects.changes.iter().take_while(|_| self.mode.explains);
        let differs =
            |cell| cell == FOREIGN || before.cells[cell as usize] != after.cells[cell as usize];
        changes.filter(|change| differs(change.cell)).copied().collect()
    }

    fn is_far_from_goal(&self) -> bool {
        self.effects.matcher.is_at_rest() && !self.may_have_printed_goal()
    }

    fn note(&mut self, change: Change) {
        if !self.effects.changes.contains(&change) {
            self.effects.changes.push(change);
        }
    }
}

impl Observer for Monitor<'_> {
    type Cancel = Cancel;
    const WATCHES: bool = true;

    fn roll(&mut self, dice: &mut Dice, sides: u32) -> u32 {
        self.tails.restart();
        if self.mode.is_seeded { dice.roll(sides) } else { self.outcomes.roll(sides) }
    }

    fn chance(&mut self, dice: &mut Dice, times: u32, of: u32) -> bool {
        self.tails.restart();
        if self.mode.is_seeded { dice.roll(of) < times } else { self.outcomes.roll(2) == 1 }
    }

    fn before_roll(&mut self, state: &State, next: Address) -> Result<(), Cancel> {
        self.outcomes.pass_merge_point();
        let is_known = self.outcomes.has_rolled()
            && self.outcomes.is_past_prefix()
            && self.context.options.uses(Reduction::RollMerging)
            && !self.rolls.insert((Point::new(state, next), self.effects.clone()));
        if is_known { Err(Cancel::Merged) } else { Ok(()) }
    }

    fn before_call(&mut self, state: &State, next: Pc) -> Result<(), Cancel> {
        let known = self.is_far_from_goal().then(|| self.tails.recall(state, next)).flatten();
        known.map_or(Ok(()), |successor| Err(Cancel::Memoised(successor)))
    }

    #[inline(always)]
    fn resolve(&mut self, value: i32) -> i32 {
        if is_symbol(value) { self.evaluator.resolve(value) } else { value }
    }

    #[inline(always)]
    fn equals(&mut self, a: i32, b: i32) -> bool {
        if is_symbol(a) || is_symbol(b) { self.evaluator.equals(a, b) } else { a == b }
    }

    #[inline]
    fn less(&mut self, a: i32, b: i32) -> bool {
        if is_symbol(a) || is_symbol(b) { self.evaluator.less(a, b) } else { a < b }
    }

    fn is_set(&self, flag: i32) -> bool {
        self.evaluator.require(flag) > 0
    }

    #[inline]
    fn update(&mut self, update: Update, slot: Slot, old: i32, value: i32) -> i32 {
        self.evaluator.update(update, slot, old, value)
    }

    fn shows(&mut self, number: i32, numeral: Numeral) -> Option<i32> {
        let number = self.evaluator.narrow(number);
        let Some(symbol) = Symbol::of(number) else { return Some(number) };
        if let Some(goal) = self.context.goal {
            self.effects.matcher.feed_symbol(goal, numeral, self.evaluator.refinement(symbol));
        }
        None
    }

    fn names(&mut self, value: i32) -> Id {
        match Symbol::of(value) {
            // Printing a word runs no rules, so without a goal it does not matter which it is.
            Some(Symbol::Field(_)) if !self.listens() => 0,
            _ => self.resolve(value),
        }
    }

    #[inline(always)]
    fn listens(&self) -> bool {
        self.context.goal.is_some()
    }

    fn hears(&mut self, text: &str) {
        if let Some(goal) = self.context.goal {
            self.effects.matcher.feed(goal, text);
        }
    }

    #[inline]
    fn text(&mut self, site: u32) {
        self.coverage.sites.see(site);
    }

    fn clears(&mut self) {
        self.tails.restart();
        self.coverage.sites.discard();
        self.effects.matcher.reset();
    }

    #[inline]
    fn visits(&mut self, place: Id) {
        self.coverage.places.see(place as u32);
    }

    #[inline(always)]
    fn reads(&mut self, cell: Cell, next: Option<Pc>) {
        self.footprint.add(cell);
        if self.holders.contains(&cell)
            && next.is_none_or(|next| self.context.analysis.follows_authors_op[next as usize])
        {
            self.inspected.add_holder(cell);
        }
    }

    #[inline(always)]
    fn ignores_rereads(&self, cell: Cell, value: i32) -> bool {
        !is_symbol(value) && !self.holders.contains(&cell)
    }

    #[inline(always)]
    fn traces(&self) -> bool {
        self.footprint.is_recording
    }

    #[inline(always)]
    fn touches(&mut self, cell: Cell) {
        self.footprint.add(cell);
    }

    fn seeks_light(&mut self) {
        self.inspected.add_lights();
    }

    #[inline]
    fn changes(&mut self, cell: Cell, rule: impl FnOnce() -> Span) {
        let precision = self.context.abstraction.precision(cell);
        if let Some(Precision::Exact | Precision::Below(_)) = precision {
            self.note(Change { cell, rule: rule() });
        }
    }

    fn replies(&mut self, rules: &Block) {
        self.coverage.see_reply(rules);
    }

    fn changes_foreign(&mut self, world: &World, rule: impl FnOnce() -> Span) {
        if let Some(before) = &mut self.foreign {
            let now = self.context.live_part(world.foreign());
            if std::mem::replace(before, now) != *before {
                self.note(Change { cell: FOREIGN, rule: rule() });
            }
        }
    }
}
