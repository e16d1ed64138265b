//! Watches one run of the machine: answers for stand-ins, sets the dice, and takes notes.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;

use koine_formatter::Numeral;
use rustc_hash::FxHashSet;

use super::Context;
use super::dice::Script;
use super::draft::Drafts;
use super::focus::{Lesson, Precision};
use super::goal::Listener;
use super::memo::Trace;
use super::shortcuts::Shortcuts;
use super::unknown::{Unknown, is_unknown};
use crate::compile::ids::{Class, Id};
use crate::compile::layout::{Cell, HOLDERS, Slot};
use crate::compile::ops::Pc;
use crate::machine::state::{Address, Dice, ForeignState, State, Thread, World};
use crate::machine::{Observer, Update};
use crate::story::{Block, Node, Span};

/// Stands for a cell in a [`Change`] to what only an extension has.
pub(super) const FOREIGN: Cell = Cell::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub cell: Cell,
    /// The author's rule, or no position for the library's.
    pub rule: Span,
}

/// What a run has done so far, beyond its state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Course {
    pub changes: Vec<Change>,
    pub listener: Listener,
}

/// The texts and places that some step has reached, by site and by id.
#[derive(Clone, Debug)]
pub(super) struct Reached {
    pub sites: Vec<bool>,
    pub places: Vec<bool>,
    /// The words that the extension printed, which it may have read from a page.
    pub quoted: FxHashSet<String>,
}

pub(super) struct Watch<'a> {
    context: Context<'a>,
    holders: Range<Cell>,
    /// The player's place when the step began.
    pub origin: Id,
    /// Whether the step is an answer, so that the command's blanks are settled.
    pub answering: bool,
    /// Whether the dice roll as they do in play.
    pub seeded: bool,
    pub drafts: Drafts,
    pub script: Script,
    pub trace: Trace,
    /// Where the runs of this draft were about to roll.
    pub landmarks: FxHashSet<(World, Thread, Vec<Id>, Course)>,
    /// Whether this run was abandoned at one of those.
    pub merged: bool,
    pub shortcuts: Shortcuts<'a>,
    pub course: Course,
    pub reached: Reached,
    /// What this run reached that no step had before.
    pub new_sites: Vec<u32>,
    pub new_places: Vec<Id>,
    /// The cells of holders that the author's rules read, and whether any rule needed a light.
    pub located: Vec<Cell>,
    pub sought_light: bool,
    /// What this run needed to know. An extension reads flags through a shared reference.
    pub lessons: RefCell<BTreeSet<Lesson>>,
    /// Whether a number fell among the stand-ins, or the goal may echo a typed one.
    pub misjudged_number: bool,
    /// The live part of the extension's state, while changes to it are wanted.
    pub foreign: Option<ForeignState>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(context: Context<'a>) -> Watch<'a> {
        let program = &context.machine.program;
        let holders = program.layout.column(HOLDERS);
        Watch {
            context,
            holders: holders.base..holders.base + holders.changing.len() as Cell,
            origin: 0,
            answering: false,
            seeded: false,
            drafts: Drafts::default(),
            script: Script::default(),
            trace: Trace::new(program.layout.lasting),
            landmarks: FxHashSet::default(),
            merged: false,
            shortcuts: Shortcuts::new(context),
            course: Course::default(),
            reached: Reached {
                sites: vec![false; program.sites.len()],
                quoted: FxHashSet::default(),
                places: vec![false; program.layout.ids.range(Class::Place).end as usize],
            },
            new_sites: Vec::new(),
            new_places: Vec::new(),
            located: Vec::new(),
            sought_light: false,
            lessons: RefCell::default(),
            misjudged_number: false,
            foreign: None,
        }
    }

    pub(super) fn begin_run(&mut self) {
        self.script.rewind();
        self.merged = false;
        self.shortcuts.interrupt();
        self.course.changes.clear();
        self.course.listener.reset();
        self.new_sites.clear();
        self.new_places.clear();
    }

    /// What must be learnt before this stand-in's value is known.
    fn lesson_for(&self, unknown: Unknown) -> Lesson {
        match unknown {
            Unknown::From(cell) | Unknown::Large(cell) => Lesson::Variable(cell),
            Unknown::Blank(index) => Lesson::Late(index, None),
            Unknown::Trail => {
                Lesson::Trail(self.origin, self.context.focus.trail(self.origin).saturating_add(1))
            }
        }
    }

    /// Notes the lesson. The step no longer counts, so any value will do.
    fn miss(&self, lesson: Lesson) -> i32 {
        self.lessons.borrow_mut().insert(lesson);
        0
    }

    #[cold]
    fn resolve_unknown(&mut self, value: i32) -> i32 {
        match Unknown::of(value) {
            Some(Unknown::Blank(index)) if !self.answering => self.drafts.resolve(index),
            Some(unknown) => self.miss(self.lesson_for(unknown)),
            None => value,
        }
    }

    /// Whether the stand-in is for a value that is at least this.
    fn is_at_least(&self, unknown: Unknown, bound: i32) -> bool {
        let Unknown::Large(cell) = unknown else { return false };
        let precision = self.context.focus.cells.get(cell as usize);
        matches!(precision, Some(Precision::Below(least)) if *least >= bound)
    }

    fn equals_unknown(&mut self, a: i32, b: i32) -> bool {
        let (a, b) = if is_unknown(a) { (a, self.resolve(b)) } else { (b, a) };
        match Unknown::of(a) {
            Some(Unknown::Blank(index)) if !self.answering => self.drafts.equals(index, b),
            Some(Unknown::Blank(index)) => {
                if !self.context.focus.late.get(index).is_some_and(|late| late.contains(&Some(b))) {
                    self.miss(Lesson::Late(index, Some(b)));
                }
                false
            }
            Some(unknown) if b < i32::MAX && self.is_at_least(unknown, b + 1) => false,
            _ => self.resolve(a) == b,
        }
    }

    #[cold]
    fn less_unknown(&mut self, a: i32, b: i32) -> bool {
        let (value, bound, wanted) = match (is_unknown(a), a.checked_add(1)) {
            (true, _) => (a, self.resolve(b), true),
            (false, Some(next)) => (b, next, false),
            (false, None) => return false,
        };
        let is_below = match Unknown::of(value) {
            Some(Unknown::Blank(index)) if !self.answering => self.drafts.is_below(index, bound),
            Some(unknown) if self.is_at_least(unknown, bound) => false,
            _ => self.resolve(value) < bound,
        };
        is_below == wanted
    }

    fn update_unknown(&mut self, update: Update, slot: Slot, old: i32, value: i32) -> i32 {
        let is_scratch = slot.cell as usize >= self.context.focus.cells.len();
        let is_wide = (slot.min, slot.max) == (i32::MIN, i32::MAX);
        let value = match Unknown::of(value) {
            Some(Unknown::From(cell) | Unknown::Large(cell)) => return Unknown::From(cell).value(),
            Some(Unknown::Blank(_)) if update == Update::Set && is_scratch && is_wide => {
                return value;
            }
            // All that is clamped to the same value is the same.
            Some(_) if update == Update::Set && !self.less(value, slot.max) => slot.max,
            _ => self.resolve(value),
        };
        match Unknown::of(old).filter(|_| update != Update::Set) {
            Some(Unknown::Large(_)) if update == Update::Add && value >= 0 => old,
            Some(Unknown::From(cell) | Unknown::Large(cell)) => Unknown::From(cell).value(),
            Some(_) => update.apply(slot, self.resolve(old), value),
            None => update.apply(slot, old, value),
        }
    }

    fn note(&mut self, change: Change) {
        if !self.course.changes.contains(&change) {
            self.course.changes.push(change);
        }
    }
}

impl Observer for Watch<'_> {
    const WATCHES: bool = true;

    fn roll(&mut self, dice: &mut Dice, sides: u32) -> u32 {
        self.shortcuts.interrupt();
        if self.seeded { dice.roll(sides) } else { self.script.roll(sides) }
    }

    fn chance(&mut self, dice: &mut Dice, times: u32, of: u32) -> bool {
        self.shortcuts.interrupt();
        if self.seeded { dice.roll(of) < times } else { self.script.roll(2) == 1 }
    }

    fn goes_on(&mut self, state: &State, next: Address) -> bool {
        self.script.pass_landmark();
        if self.script.has_rolled() && self.script.is_on_new_ground() {
            let thread = Thread { next, ..state.thread.clone() };
            let footnotes = state.shown.footnotes.clone();
            self.merged = !self.landmarks.insert((
                state.world.clone(),
                thread,
                footnotes,
                self.course.clone(),
            ));
        }
        !self.merged
    }

    fn calls(&mut self, state: &State, next: Pc) -> bool {
        let listener = &self.course.listener;
        let is_quiet = listener.is_at_rest()
            && !self.context.goal.is_some_and(|goal| listener.has_heard(goal));
        !(is_quiet && self.shortcuts.take(state, next))
    }

    #[inline(always)]
    fn resolve(&mut self, value: i32) -> i32 {
        if is_unknown(value) { self.resolve_unknown(value) } else { value }
    }

    #[inline(always)]
    fn equals(&mut self, a: i32, b: i32) -> bool {
        if is_unknown(a) || is_unknown(b) { self.equals_unknown(a, b) } else { a == b }
    }

    #[inline]
    fn less(&mut self, a: i32, b: i32) -> bool {
        if is_unknown(a) || is_unknown(b) { self.less_unknown(a, b) } else { a < b }
    }

    fn is_set(&self, flag: i32) -> bool {
        Unknown::of(flag).map_or(flag, |unknown| self.miss(self.lesson_for(unknown))) > 0
    }

    #[inline]
    fn update(&mut self, update: Update, slot: Slot, old: i32, value: i32) -> i32 {
        if is_unknown(value) || (is_unknown(old) && update != Update::Set) {
            return self.update_unknown(update, slot, old, value);
        }
        let new = update.apply(slot, old, value);
        self.misjudged_number |= is_unknown(new);
        new
    }

    fn shows(&mut self, number: i32, numeral: Numeral) -> Option<i32> {
        let number = match Unknown::of(number) {
            Some(Unknown::Blank(index)) if !self.answering => self.drafts.current.value(index),
            _ => number,
        };
        let Some(unknown) = Unknown::of(number) else { return Some(number) };
        if let Some(goal) = self.context.goal {
            let lesson = self.lesson_for(unknown);
            self.course.listener.hear_any_number(goal, numeral, lesson);
        }
        None
    }

    fn names(&mut self, value: i32) -> Id {
        match Unknown::of(value) {
            // A word's name runs no rules.
            Some(Unknown::Blank(_)) if !self.listens() => 0,
            _ => self.resolve(value),
        }
    }

    #[inline(always)]
    fn listens(&self) -> bool {
        self.context.goal.is_some()
    }

    fn hears(&mut self, text: &str) {
        if let Some(goal) = self.context.goal {
            self.course.listener.hear(goal, text);
        }
    }

    #[inline]
    fn text(&mut self, site: u32) {
        if self.reached.sites.get(site as usize) == Some(&false) {
            self.new_sites.push(site);
        }
    }

    fn clears(&mut self) {
        self.shortcuts.interrupt();
        self.new_sites.clear();
        self.course.listener.reset();
    }

    #[inline]
    fn visits(&mut self, place: Id) {
        if self.reached.places.get(place as usize) == Some(&false) {
            self.new_places.push(place);
        }
    }

    #[inline(always)]
    fn reads(&mut self, cell: Cell, next: Option<Pc>) {
        self.trace.add(cell);
        if self.holders.contains(&cell)
            && next.is_none_or(|next| self.context.survey.authored[next as usize])
            && !self.located.contains(&cell)
        {
            self.located.push(cell);
        }
    }

    #[inline(always)]
    fn has_learnt(&self, cell: Cell, value: i32) -> bool {
        !is_unknown(value) && !self.holders.contains(&cell)
    }

    #[inline(always)]
    fn traces(&self) -> bool {
        self.trace.is_on
    }

    #[inline(always)]
    fn touches(&mut self, cell: Cell) {
        self.trace.add(cell);
    }

    fn seeks_light(&mut self) {
        self.sought_light = true;
    }

    #[inline]
    fn changes(&mut self, cell: Cell, rule: impl FnOnce() -> Span) {
        if let Some(Precision::Exact | Precision::Below(_)) =
            self.context.focus.cells.get(cell as usize)
        {
            self.note(Change { cell, rule: rule() });
        }
    }

    fn replies(&mut self, rules: &Block) {
        const MOST_QUOTED: usize = 1 << 16;
        Node::Block(rules).walk(&mut |node, _| {
            if let Node::Text(text) = node
                && self.reached.quoted.len() < MOST_QUOTED
            {
                self.reached.quoted.insert(text.excerpt());
            }
        });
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
