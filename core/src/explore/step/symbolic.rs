//! Symbolic execution of commands.
//!
//! A verb is run with symbols for its words. When a rule tests one, the run *forks*: it goes on with
//! one result, and the values that give the other are queued for a later run. So each path through
//! the rules is run once, and the words that no rule names are tried together. So are the verbs that
//! the machine does not find rules by, such as those that each mean something in one place.

use super::*;

// Indices into `FIELDS`. The words come before these.
const TRAILING: usize = 3;
const NUMBER: usize = 4;
const VERB: usize = 5;

/// A rule that needs the typed number itself is tried with this many.
const MOST_NUMBERS: i32 = 10_000;

/// The values that a field may still have.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    low: i32,
    high: i32,
    excluded: Vec<i32>,
}

impl Clone for Domain {
    /// Most have no exclusions, and then this is much quicker than the derived copy.
    #[inline]
    fn clone(&self) -> Domain {
        let excluded = if self.excluded.is_empty() { Vec::new() } else { self.excluded.clone() };
        Domain { excluded, ..*self }
    }
}

impl Domain {
    fn between(low: i32, high: i32) -> Domain {
        Domain { low, high, excluded: Vec::new() }
    }

    /// No word, or any. Ids that are no words never pass a test for one, so they can stay in the range,
    /// unless each value is to be run.
    pub fn of_words(words: Range<Id>, is_enumerated: bool) -> Domain {
        let others = (NOTHING + 1..words.start).take_while(|_| is_enumerated);
        Domain { low: NOTHING, high: words.end - 1, excluded: others.collect() }
    }

    /// These values, which must be sorted.
    pub fn of(values: &[i32]) -> Option<Domain> {
        let (&low, &high) = values.first().zip(values.last())?;
        let excluded = values.windows(2).flat_map(|pair| pair[0] + 1..pair[1]).collect();
        Some(Domain { low, high, excluded })
    }

    pub fn begins_with(&self, value: i32) -> bool {
        self.low == value
    }

    fn allows(&self, value: i32) -> bool {
        (self.low..=self.high).contains(&value) && !self.excluded.contains(&value)
    }

    fn values(&self) -> impl Iterator<Item = i32> {
        self.values_from(self.low)
    }

    fn values_from(&self, least: i32) -> impl Iterator<Item = i32> {
        (self.low.max(least)..=self.high).filter(|value| !self.excluded.contains(value))
    }
}

/// A set of commands that have taken the same path so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SymbolicCommand {
    command: Command,
    domains: [Domain; FIELDS.len()],
}

impl SymbolicCommand {
    pub fn exactly(command: Command) -> Self {
        let domains = FIELDS.map(|field| Domain::between(command[field], command[field]));
        SymbolicCommand { command, domains }
    }

    /// The command may have its first word already.
    pub fn with_any_words(command: Command, spellings: &Spellings, word: Domain) -> Self {
        let mut symbolic = Self::exactly(command);
        let words = if spellings.has_two_words { 1 } else { TRAILING };
        symbolic.domains[usize::from(command[Field::First] != NOTHING)..words].fill(word);
        symbolic.domains[TRAILING] = Domain::between(0, (command[Field::Verb] != NOTHING).into());
        symbolic
    }

    pub fn with_verbs(mut self, verbs: Domain) -> Self {
        self.domains[VERB] = verbs;
        self
    }

    pub fn with_any_number(command: Command) -> Self {
        let mut symbolic = Self::exactly(command);
        symbolic.domains[NUMBER] = Domain::between(0, i32::MAX);
        symbolic
    }

    /// The field's value if it has only one left, or else its symbol.
    pub fn value(&self, index: usize) -> i32 {
        match self.domains.get(index) {
            Some(domain) if domain.low == domain.high => domain.low,
            _ => Symbol::Field(index).value(),
        }
    }

    /// The command to run.
    pub fn with_symbols(&self) -> Command {
        let mut command = self.command;
        FIELDS.iter().enumerate().for_each(|(index, &field)| command[field] = self.value(index));
        command
    }

    /// The shortest of the commands that are left, if one can be typed under the keyword parser.
    pub fn in_keywords(&self, spellings: &Spellings) -> Option<Command> {
        let mut command = self.command;
        command[Field::Verb] = self.domains[VERB].values().next()?;
        spellings.shortest(command, |field| {
            let domain = &self.domains[FIELDS.iter().position(|&own| own == field).unwrap_or(0)];
            let first = if field == Field::Trailing { 1 } else { spellings.first_word };
            domain.allows(NOTHING).then_some(NOTHING).into_iter().chain(domain.values_from(first))
        })
    }

    /// The command with the lowest number that is left.
    pub fn in_a_sentence(&self) -> Option<Command> {
        let mut command = self.command;
        command[Field::Number] = self.domains[NUMBER].values().next()?;
        Some(command)
    }
}

/// The command that is being run, and those that were forked off and wait for their turn.
#[derive(Default)]
pub struct Forks {
    current: SymbolicCommand,
    waiting: VecDeque<SymbolicCommand>,
    has_skipped: bool,
}

impl Forks {
    pub fn current(&self) -> &SymbolicCommand {
        &self.current
    }

    #[inline]
    pub fn begin(&mut self, command: SymbolicCommand) {
        self.current = command;
    }

    /// Makes the next fork the current command, if one is left.
    pub fn advance(&mut self) -> bool {
        self.waiting.pop_front().map(|next| self.current = next).is_some()
    }

    /// Whether any command so far had numbers that were left untried.
    pub fn has_skipped(&self) -> bool {
        self.has_skipped
    }

    /// Queues the current command with another domain for one field.
    fn fork(&mut self, index: usize, domain: Domain) {
        // Swapping the domain in first avoids a copy of the current one's many exclusions.
        let own = std::mem::replace(&mut self.current.domains[index], domain);
        self.waiting.push_back(self.current.clone());
        self.current.domains[index] = own;
    }

    pub fn equals(&mut self, index: usize, value: i32) -> bool {
        let Some(domain) = self.current.domains.get_mut(index) else { return false };
        if domain.low == domain.high || !domain.allows(value) {
            return domain.low == value && domain.high == value;
        }
        domain.excluded.push(value);
        self.fork(index, Domain::between(value, value));
        false
    }

    pub fn is_below(&mut self, index: usize, bound: i32) -> bool {
        let Some(domain) = self.current.domains.get_mut(index) else { return false };
        if domain.high < bound || domain.low >= bound {
            return domain.high < bound;
        }
        let rest = Domain { low: bound, ..domain.clone() };
        domain.high = bound - 1;
        self.fork(index, rest);
        true
    }

    /// Fixes the field at its lowest value, and forks off the rest.
    pub fn resolve(&mut self, index: usize) -> i32 {
        let Some(domain) = self.current.domains.get_mut(index) else { return 0 };
        if index == NUMBER && domain.high - domain.low > u16::MAX.into() {
            domain.high = domain.low + MOST_NUMBERS;
            self.has_skipped = true;
        }
        let value = domain.values().next().unwrap_or(domain.low);
        self.is_below(index, value.saturating_add(1));
        self.current.domains[index].low = value;
        value
    }
}
