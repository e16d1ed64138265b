//! The explorer's [`Observer`]. It passes each of the machine's calls to the part that deals with it.

use koine_formatter::Numeral;

use super::dice::Outcomes;
use super::evaluator::Evaluator;
use super::merging::Point;
use super::*;
use crate::explore::analysis::Asker;
use crate::explore::goal::Matcher;

/// The cell of a [`Change`] to the extension's state, which has no cells.
pub const FOREIGN: Cell = Cell::MAX;
/// A shorter text is as quick to match as to look up.
const SHORTEST_INERT: usize = 4;
const MOST_INERT: usize = 1 << 14;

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
    /// A run stops where the player is asked to save, load or quit, and does not decline at once.
    pub enters_dialogues: bool,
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
    /// Those and the other cells that belong to a place or thing.
    of_columns: Range<Cell>,
    pub mode: Mode,

    // These last for the pass.
    pub coverage: Coverage,
    pub tails: TailMemo<'a>,
    pub evaluator: Evaluator<'a>,
    /// Texts that neither hold the goal nor end in its beginning.
    inert: FxHashSet<Box<str>>,

    // These last for one template or verb.
    pub footprint: Footprint,
    pub sightings: Sightings,

    // These last for one input.
    pub outcomes: Outcomes,
    pub rolls: FxHashSet<(Point, Effects, bool)>,

    // These last for one run.
    pub effects: Effects,
    /// What watching it has cost.
    pub work: usize,
    pub has_declined: bool,
    /// While explaining: the live part of the extension's state when it was last seen.
    foreign: Option<ForeignState>,
}

impl<'a> Monitor<'a> {
    pub fn new(context: Context<'a>) -> Monitor<'a> {
        let holders = context.layout.column(HOLDERS);
        Monitor {
            context,
            holders: holders.base..holders.base + holders.changing.len() as Cell,
            of_columns: holders.base..context.layout.lasting as Cell,
            mode: Mode::default(),
            coverage: Coverage::new(context),
            tails: TailMemo::new(context),
            evaluator: Evaluator::new(context),
            inert: FxHashSet::default(),
            footprint: Footprint::new(context.layout.lasting),
            sightings: Sightings::default(),
            outcomes: Outcomes::default(),
            rolls: FxHashSet::default(),
            effects: Effects::default(),
            has_declined: false,
            work: 0,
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
        self.sightings.stage =
            if self.mode.records_footprint { Stage::Recorded } else { Stage::Response };
        (self.sightings.has_met_held, self.has_declined) = (false, false);
        self.sightings.of_run.clear();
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

    /// `is_holder` if it matters whether the player has the thing whose cell is read.
    #[inline(always)]
    fn sees(&mut self, cell: Cell, is_holder: bool, next: Option<Pc>) {
        let Context { analysis, abstraction, .. } = self.context;
        let thing = abstraction.things.owner(cell);
        if let Some(facts) = abstraction.things.get(thing) {
            let asker = next.map_or(Asker::Author, |next| analysis.askers[next as usize]);
            self.sightings.thing(thing, facts, is_holder, asker);
        }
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
            && {
                self.work += accounts::POINT + accounts::scan(&state.world);
                !self.rolls.insert((
                    Point::new(state, next),
                    self.effects.clone(),
                    self.has_declined,
                ))
            };
        if is_known { Err(Cancel::Merged) } else { Ok(()) }
    }

    fn before_call(&mut self, state: &State, next: Pc) -> Result<(), Cancel> {
        self.work += accounts::scan(&state.world) / 2;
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
        let Some(goal) = self.context.goal else { return };
        let may_be_inert = text.len() >= SHORTEST_INERT && self.is_far_from_goal();
        if !(may_be_inert && self.inert.contains(text)) {
            self.work += text.len();
            self.effects.matcher.feed(goal, text);
            if may_be_inert && self.is_far_from_goal() && self.inert.len() < MOST_INERT {
                self.inert.insert(text.into());
            }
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
        if self.of_columns.contains(&cell) {
            self.sees(cell, self.holders.contains(&cell), next);
        }
        self.footprint.add(cell, None);
    }

    #[inline(always)]
    fn compares(&mut self, cell: Cell, value: i32, next: Option<Pc>) {
        if !self.holders.contains(&cell) || is_symbol(value) {
            return self.reads(cell, next);
        }
        self.sees(cell, value != NOTHING, next);
        self.footprint.add(cell, Some(value));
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
        self.footprint.add(cell, None);
    }

    fn sifts(&mut self, holders: Range<Cell>, holder: Id) {
        holders.for_each(|cell| self.footprint.add(cell, Some(holder)));
    }

    fn counts(&mut self, holder: Id, count: i32) {
        match holder {
            CARRIED => self.sightings.count(count),
            _ => self.sightings.has_met_held = true,
        }
    }

    fn seeks_light(&mut self) {
        self.sightings.light();
    }

    #[inline]
    fn changes(&mut self, cell: Cell, rule: impl FnOnce() -> Span) {
        let precision = self.context.abstraction.precision(cell);
        if let Some(Precision::Exact | Precision::Below(_)) = precision {
            self.note(Change { cell, rule: rule() });
        }
    }

    fn replies(&mut self, rules: &Block) {
        self.work += accounts::CALL;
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
