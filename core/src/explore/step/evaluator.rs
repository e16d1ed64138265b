//! Comparisons and arithmetic on symbols.
//!
//! A result that holds for every value of a symbol is simply given. A test of a command's field forks
//! the command. Anything else needs a refinement, and then the run no longer counts.

use std::cell::RefCell;

use super::*;

pub struct Evaluator<'a> {
    context: Context<'a>,
    pub forks: Forks,
    /// The player's place in the source state.
    origin: Id,
    /// False for an answer, whose command was entered in an earlier step.
    can_fork: bool,
    /// What this run needed. It is a `RefCell` since an extension reads flags through `&self`.
    needed: RefCell<BTreeSet<Refinement>>,
    /// Whether a sum fell among the symbols, or the goal may echo a typed number.
    has_misjudged: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let (forks, needed) = Default::default();
        Evaluator { context, forks, origin: 0, can_fork: true, needed, has_misjudged: false }
    }

    pub fn begin_source(&mut self, origin: Id, awaits: &Awaits) {
        (self.origin, self.can_fork) = (origin, !matches!(awaits, Awaits::Answer(..)));
    }

    /// The command to run, with symbols in its open fields.
    #[inline]
    pub fn command(&mut self) -> Command {
        if !self.context.options.uses(Reduction::SymbolicCommands) {
            (0..FIELDS.len()).for_each(|index| _ = self.forks.resolve(index));
        }
        self.forks.current().with_symbols()
    }

    /// Whether any run so far treated numbers in a way that no refinement can correct.
    pub fn is_inexact(&self) -> bool {
        self.has_misjudged || self.forks.has_skipped()
    }

    pub fn needs_refinement(&self) -> bool {
        !self.needed.borrow().is_empty()
    }

    /// After a run: what it and its goal matcher needed. The caller must empty the set.
    pub fn needed(&mut self, doubts: &[Refinement]) -> &mut BTreeSet<Refinement> {
        for &doubt in doubts {
            match doubt {
                Refinement::Field(..) => self.has_misjudged = true,
                _ => _ = self.needed.get_mut().insert(doubt),
            }
        }
        self.needed.get_mut()
    }

    /// What would make the symbol concrete.
    pub fn refinement(&self, symbol: Symbol) -> Refinement {
        match symbol {
            Symbol::Hidden(cell) | Symbol::Saturated(cell) => Refinement::Variable(cell),
            Symbol::Field(index) => Refinement::Field(index, None),
            Symbol::Trail => {
                let depth = self.context.abstraction.trail_depth(self.origin);
                Refinement::Trail(self.origin, depth.saturating_add(1))
            }
        }
    }

    /// The value, or for a symbol a dummy, since the run is then discarded.
    pub fn require(&self, value: i32) -> i32 {
        let Some(symbol) = Symbol::of(value) else { return value };
        self.needed.borrow_mut().insert(self.refinement(symbol));
        0
    }

    /// The value of a field that forking has narrowed down to one, or else the value as it is.
    pub fn narrow(&self, value: i32) -> i32 {
        self.open_field(value).map_or(value, |index| self.forks.current().value(index))
    }

    #[inline]
    pub fn update(&mut self, update: Update, slot: Slot, old: i32, value: i32) -> i32 {
        if is_symbol(value) || (is_symbol(old) && update != Update::Set) {
            return self.update_symbol(update, slot, old, value);
        }
        let new = update.apply(slot, old, value);
        self.has_misjudged |= is_symbol(new);
        new
    }

    /// Prepares the cells of a command's run for being stored at a question.
    ///
    /// The command cannot fork once it is stored, so it forks now on each test that rules are known to
    /// make later. Fields that pass none of these become symbols, so that such commands share a state.
    pub fn abstract_command(&mut self, cells: &mut [i32]) {
        let Context { abstraction, layout, .. } = self.context;
        for index in 0..FIELDS.len() {
            for &kept in abstraction.kept_of_field(index) {
                match kept {
                    Some(value) => _ = self.forks.equals(index, value),
                    None => _ = self.forks.resolve(index),
                }
            }
        }
        cells.iter_mut().for_each(|cell| *cell = self.narrow(*cell));
        // Rules are found by a verb that is known, without asking the observer.
        for &(field, cell) in layout.fields.iter().filter(|(field, _)| *field != Field::Verb) {
            let Some(index) = FIELDS.iter().position(|&own| own == field) else { continue };
            let (kept, value) = (abstraction.kept_of_field(index), &mut cells[cell as usize]);
            if !is_symbol(*value) && !kept.contains(&None) && !kept.contains(&Some(*value)) {
                *value = Symbol::Field(index).value();
            }
        }
    }

    /// The index of the field that the value stands for, if the command can still fork on it.
    fn open_field(&self, value: i32) -> Option<usize> {
        let Some(Symbol::Field(index)) = Symbol::of(value) else { return None };
        self.can_fork.then_some(index)
    }

    /// Whether the value is a saturated counter that cannot be below the bound.
    fn is_at_least(&self, value: i32, bound: i32) -> bool {
        let Some(Symbol::Saturated(cell)) = Symbol::of(value) else { return false };
        let precision = self.context.abstraction.precision(cell);
        matches!(precision, Some(Precision::Below(least)) if least >= bound)
    }

    #[cold]
    pub fn resolve(&mut self, value: i32) -> i32 {
        let Some(index) = self.open_field(value) else { return self.require(value) };
        self.forks.resolve(index)
    }

    /// At least one of the two must be a symbol.
    pub fn equals(&mut self, a: i32, b: i32) -> bool {
        let (symbol, other) = if is_symbol(a) { (a, self.resolve(b)) } else { (b, a) };
        match Symbol::of(symbol) {
            Some(Symbol::Field(index)) if self.can_fork => self.forks.equals(index, other),
            // A stored field is a symbol only if it differs from all the values that are kept.
            Some(Symbol::Field(index)) => {
                if !self.context.abstraction.kept_of_field(index).contains(&Some(other)) {
                    self.needed.get_mut().insert(Refinement::Field(index, Some(other)));
                }
                false
            }
            _ if other < i32::MAX && self.is_at_least(symbol, other + 1) => false,
            _ => self.resolve(symbol) == other,
        }
    }

    /// At least one of the two must be a symbol.
    #[cold]
    pub fn less(&mut self, a: i32, b: i32) -> bool {
        // With the symbol on the right, `a < b` is the opposite of `b < a + 1`.
        let (symbol, bound, wanted) = match (is_symbol(a), a.checked_add(1)) {
            (true, _) => (a, self.resolve(b), true),
            (false, Some(next)) => (b, next, false),
            (false, None) => return false,
        };
        let is_below = match self.open_field(symbol) {
            Some(index) => self.forks.is_below(index, bound),
            None => !self.is_at_least(symbol, bound) && self.resolve(symbol) < bound,
        };
        is_below == wanted
    }

    fn update_symbol(&mut self, update: Update, slot: Slot, old: i32, value: i32) -> i32 {
        let is_scratch = slot.cell as usize >= self.context.layout.lasting;
        let is_unclamped = (slot.min, slot.max) == (i32::MIN, i32::MAX);
        let is_set = update == Update::Set;
        let value = match Symbol::of(value) {
            Some(Symbol::Hidden(cell) | Symbol::Saturated(cell)) => {
                return Symbol::Hidden(cell).value();
            }
            Some(Symbol::Field(_)) if is_set && is_scratch && is_unclamped => return value,
            // The numbers that are clamped to the maximum need only one fork between them.
            Some(_) if is_set && !self.less(value, slot.max) => slot.max,
            _ => self.resolve(value),
        };
        match Symbol::of(old).filter(|_| !is_set) {
            Some(Symbol::Saturated(_)) if update == Update::Add && value >= 0 => old,
            Some(Symbol::Hidden(cell) | Symbol::Saturated(cell)) => Symbol::Hidden(cell).value(),
            Some(_) => update.apply(slot, self.resolve(old), value),
            None => update.apply(slot, old, value),
        }
    }
}
