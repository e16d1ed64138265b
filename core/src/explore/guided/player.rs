//! Playing one input on the real machine, with the real dice.

use std::convert::Infallible;

use crate::compile::layout::Cell;
use crate::explore::goal::{Goal, Matcher};
use crate::explore::keys::Awaits;
use crate::explore::relaxed::EndingRule;
use crate::explore::step::{Input, question_in};
use crate::machine::output::Output;
use crate::machine::state::{Dice, State};
use crate::machine::{Fuel, Halt, Observer};
use crate::story::Span;
use crate::{Fault, Item, Machine, limits};

/// What a turn costs beyond its ops.
const WORK_PER_TURN: u64 = 40;
const WORK_BETWEEN_CHECKS: u64 = 1 << 20;

/// A game that waits for input, or has ended.
#[derive(Clone)]
pub struct Position {
    pub state: State,
    pub awaits: Awaits,
}

impl Position {
    pub fn here(&self) -> i32 {
        self.state.world.here()
    }

    pub fn cells(&self) -> &[i32] {
        &self.state.world.cells
    }

    pub fn ending(&self) -> Option<EndingRule> {
        if let Awaits::Nothing(at, result) = &self.awaits {
            Some((*at, result.clone()))
        } else {
            None
        }
    }

    pub fn copy_from(&mut self, other: &Position) {
        self.state.copy_from(&other.state);
        self.awaits.clone_from(&other.awaits);
    }
}

/// What came of an input that the story took.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    pub prints_goal: bool,
    /// Whether the response changed a cell that is watched, or rolled dice, before the events ran.
    pub has_acted: bool,
    pub has_gambled: bool,
    pub has_rolled: bool,
}

pub struct Player<'a> {
    machine: &'a Machine,
    listener: Listener<'a>,
    /// In the unit of the budget.
    pub work: u64,
    pub turns: u64,
    pub faults: Vec<Fault>,
    /// Inputs that have run into the limit of steps. They are too dear to try again.
    endless: Vec<Input>,
    /// Once this refuses its work, it takes no more inputs.
    may_go_on: &'a dyn Fn(u64) -> bool,
    next_check: u64,
}

struct Listener<'a> {
    goal: Option<&'a Goal>,
    matcher: Matcher,
    /// By cell.
    is_watched: &'a [bool],
    /// The watched cells that the turn has written.
    written: Vec<Cell>,
    /// While it is kept: each write with the author's rule that made it.
    changes: Option<Vec<(Cell, Span)>>,
    /// The seed's numbers so far. Drawing one takes as long as a whole turn.
    seed: u64,
    draws: Vec<u64>,
}

impl Observer for Listener<'_> {
    type Cancel = Infallible;
    const WATCHES: bool = true;

    fn roll(&mut self, dice: &mut Dice, sides: u32) -> u32 {
        const MOST_DRAWS: u64 = 1 << 16;
        if dice.position >= MOST_DRAWS {
            return dice.roll(sides);
        }
        if std::mem::replace(&mut self.seed, dice.seed) != dice.seed {
            self.draws.clear();
        }
        let mut ahead = Dice { seed: dice.seed, position: self.draws.len() as u64 };
        self.draws.extend((ahead.position..=dice.position).map(|_| ahead.draw()));
        dice.position += 1;
        Dice::face(self.draws[dice.position as usize - 1], sides)
    }

    fn chance(&mut self, dice: &mut Dice, times: u32, of: u32) -> bool {
        self.roll(dice, of) < times
    }

    #[inline]
    fn listens(&self) -> bool {
        self.goal.is_some()
    }

    fn hears(&mut self, text: &str) {
        if let Some(goal) = self.goal {
            self.matcher.feed(goal, text);
        }
    }

    #[inline]
    fn changes(&mut self, cell: Cell, rule: impl FnOnce() -> Span) {
        self.written.extend((self.is_watched.get(cell as usize) == Some(&true)).then_some(cell));
        if let Some(changes) = &mut self.changes {
            changes.push((cell, rule()));
        }
    }
}

impl<'a> Player<'a> {
    pub fn new(
        machine: &'a Machine,
        goal: Option<&'a Goal>,
        is_watched: &'a [bool],
        may_go_on: &'a dyn Fn(u64) -> bool,
    ) -> Self {
        let (matcher, written, changes, draws) = Default::default();
        let listener = Listener { goal, matcher, is_watched, written, changes, seed: 0, draws };
        Player {
            machine,
            listener,
            work: 0,
            turns: 0,
            faults: Vec::new(),
            endless: Vec::new(),
            may_go_on,
            next_check: WORK_BETWEEN_CHECKS,
        }
    }

    /// Makes `to` the position after the input. `None` if the story would not take it, and then `to`
    /// is of no use.
    pub fn play(&mut self, from: &Position, input: Input, to: &mut Position) -> Option<Turn> {
        if self.work >= self.next_check {
            self.next_check =
                (self.may_go_on)(self.work).then_some(self.work + WORK_BETWEEN_CHECKS)?;
        }
        if self.endless.contains(&input) {
            return None;
        }
        let mut turn = self.run(from, input, to, None)?;
        if self.listener.matcher.has_matched(self.listener.goal) {
            let mut output = self.machine.output();
            self.run(from, input, to, Some(&mut output));
            let text =
                koine_formatter::plain_text(output.finish().iter().filter_map(Item::paragraph));
            turn.prints_goal = self.listener.goal.is_some_and(|goal| goal.is_in(&text));
            self.work += 20 * text.len() as u64;
        }
        Some(turn)
    }

    /// The writes of a turn, each with the author's innermost rule that was running.
    pub fn changes(&mut self, from: &Position, input: Input) -> Vec<(Cell, Span)> {
        self.listener.changes = Some(Vec::new());
        self.run(from, input, &mut from.clone(), None);
        self.listener.changes.take().unwrap_or_default()
    }

    fn run(
        &mut self,
        from: &Position,
        input: Input,
        to: &mut Position,
        mut output: Option<&mut Output>,
    ) -> Option<Turn> {
        let (machine, state) = (self.machine, &mut to.state);
        state.copy_from(&from.state);
        match (input, &from.awaits) {
            (Input::Start, Awaits::Start) => {}
            (Input::Command(command), Awaits::Command) => machine.submit(state, &command),
            (Input::Offer(offer), Awaits::Command) if offer < state.world.offers.len() => {
                machine.follow(state, offer);
            }
            (Input::Answer(0), Awaits::Answer(_, None)) => {}
            (Input::Answer(answer), Awaits::Answer(_, Some(asked))) if asked.takes(answer) => {
                asked.slot.store(&mut state.world, answer);
            }
            _ => return None,
        }
        if from.awaits == Awaits::Command {
            state.world.offers.clear();
        }
        self.listener.matcher.reset();
        self.listener.written.clear();
        let (mut fuel, mut response) = (Fuel::default(), None);
        let has_rolled = |state: &State| state.dice != from.state.dice;
        let halt = loop {
            match machine.advance(state, &mut fuel, output.as_deref_mut(), &mut self.listener) {
                Ok(Halt::Boundary) => {
                    let is_changed = |&cell: &Cell| {
                        state.world.cells[cell as usize] != from.cells()[cell as usize]
                    };
                    response =
                        Some((self.listener.written.iter().any(is_changed), has_rolled(state)));
                }
                halt => break halt,
            }
        };
        self.turns += 1;
        self.work += WORK_PER_TURN + fuel.spent() + state.world.cells.len() as u64 / 32;
        to.awaits = match halt {
            Ok(Halt::Prompt) => Awaits::Command,
            Ok(Halt::Question(asked)) => Awaits::Answer(state.thread.clone(), Some(asked)),
            Ok(Halt::Boundary) => return None,
            Ok(Halt::Service(service)) => {
                Awaits::Answer(state.thread.clone(), question_in(service))
            }
            Ok(Halt::Ended(result)) => Awaits::Nothing(machine.position(&state.thread), result),
            Err(fault) => {
                self.endless.extend((fuel.spent() > limits::TURN_STEPS.into()).then_some(input));
                let is_new = self.faults.iter().all(|known| known.at != fault.at);
                self.faults.extend(is_new.then_some(fault));
                return None;
            }
        };
        let (has_acted, has_gambled) = response.unwrap_or((true, has_rolled(state)));
        Some(Turn { prints_goal: false, has_acted, has_gambled, has_rolled: has_rolled(state) })
    }
}
