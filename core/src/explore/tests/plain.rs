//! A search with no reductions: whole states, every line that can be typed, and real output.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;

use super::generate::VERBS;
use crate::command::{Command, Parser};
use crate::compile::ids::Id;
use crate::machine::state::{Dice, State, Thread, World};
use crate::machine::{Fuel, Halt, Observer, Question};
use crate::story::Field;
use crate::story::Span;
use crate::{Item, Machine};

#[derive(Default)]
pub struct Findings {
    /// The fewest inputs for each.
    pub endings: BTreeMap<Span, usize>,
    pub goal: Option<usize>,
    pub sites: BTreeSet<u32>,
    pub places: BTreeSet<Id>,
    pub has_dead_end: bool,
    /// By state: the world, if it is at a prompt.
    pub worlds: Vec<Option<World>>,
    /// From state to state.
    pub steps: BTreeSet<(usize, usize)>,
    /// For each event, the states with a step in which it happens.
    pub events: BTreeMap<Event, BTreeSet<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Text(u32),
    Visit(Id),
    Ending(Span),
    Goal,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Moment {
    world: World,
    /// Where it is, if it asks a question or is about to start.
    paused: Option<(Thread, Option<Question>)>,
    dice: Dice,
    footnotes: Vec<Id>,
}

impl Moment {
    fn new(State { world, dice, shown, thread }: State, pause: Option<Option<Question>>) -> Moment {
        let paused = pause.map(|question| (thread, question));
        Moment { world, paused, dice, footnotes: shown.footnotes }
    }
}

/// Counts through the outcomes of the dice as an odometer does.
#[derive(Default)]
struct Witness {
    is_seeded: bool,
    /// Each roll's outcome and sides.
    rolls: Vec<(u32, u32)>,
    rolled: usize,
    /// The state whose steps are being tried.
    from: usize,
    found: Findings,
}

impl Observer for Witness {
    type Cancel = std::convert::Infallible;

    /// Footnotes are numbered only for a reader.
    fn listens(&self) -> bool {
        true
    }

    fn roll(&mut self, dice: &mut Dice, sides: u32) -> u32 {
        if self.is_seeded {
            return dice.roll(sides);
        }
        self.rolls.extend((self.rolled == self.rolls.len()).then_some((0, sides)));
        self.rolled += 1;
        self.rolls[self.rolled - 1].0
    }

    fn chance(&mut self, dice: &mut Dice, times: u32, of: u32) -> bool {
        if self.is_seeded { dice.roll(of) < times } else { self.roll(dice, 2) == 0 }
    }

    fn text(&mut self, site: u32) {
        self.found.sites.insert(site);
        self.note(Event::Text(site));
    }

    fn visits(&mut self, place: Id) {
        self.found.places.insert(place);
        self.note(Event::Visit(place));
    }
}

impl Witness {
    fn note(&mut self, event: Event) {
        self.found.events.entry(event).or_default().insert(self.from);
    }

    fn has_next_outcome(&mut self) -> bool {
        self.rolled = 0;
        while let Some((outcome, sides)) = self.rolls.pop() {
            if outcome + 1 < sides {
                self.rolls.push((outcome + 1, sides));
                return true;
            }
        }
        false
    }
}

fn all_commands(machine: &Machine) -> BTreeSet<Command> {
    let story = machine.story();
    let words = || story.words.keys().map(|word| word.as_str()).chain([""]);
    // Stories with things test only the first word.
    let later = || words().filter(|word| story.things.is_empty() || word.is_empty());
    let verbs = VERBS.into_iter().chain([""]);
    let lines = verbs.flat_map(|verb| {
        words().flat_map(move |a| {
            later().flat_map(move |b| later().map(move |c| format!("{verb} {a} {b} {c}")))
        })
    });
    let Parser::Keywords(parser) = &machine.parser else { return BTreeSet::new() };
    let is_taken = |command: &Command| parser.two_words.is_none() || command[Field::Verb] != 0;
    lines.map(|line| parser.parse(&line)).filter(is_taken).collect()
}

/// The states in which each input has just been given.
fn inputs(machine: &Machine, moment: &Moment, commands: &BTreeSet<Command>) -> Vec<State> {
    let mut state = State { world: moment.world.clone(), dice: moment.dice, ..machine.initial(0) };
    state.shown.footnotes.clone_from(&moment.footnotes);
    let with = |change: &dyn Fn(&mut State)| {
        let mut state = state.clone();
        change(&mut state);
        state
    };
    let Some((thread, question)) = &moment.paused else {
        let typed = commands.iter().map(|command| with(&|state| machine.submit(state, command)));
        let followed =
            (0..state.world.offers.len()).map(|offer| with(&|state| machine.follow(state, offer)));
        return typed.chain(followed).collect();
    };
    let answer = |answer| {
        with(&|state| {
            state.thread = thread.clone();
            question.iter().for_each(|question| question.slot.store(&mut state.world, answer));
        })
    };
    (0..=question.map_or(0, |question| question.highest)).map(answer).collect()
}

/// With a seed it uses the real dice, and goes no further than this many inputs.
pub fn search(machine: &Machine, goal: Option<&str>, seeded: Option<(u64, usize)>) -> Findings {
    search_some(machine, goal, seeded, usize::MAX)
}

/// Tries the inputs of only so many states.
pub fn search_some(
    machine: &Machine,
    goal: Option<&str>,
    seeded: Option<(u64, usize)>,
    states: usize,
) -> Findings {
    let (start, commands) =
        (machine.initial(seeded.map_or(0, |(seed, _)| seed)), all_commands(machine));
    let start = Moment::new(start, Some(None));
    let mut witness = Witness { is_seeded: seeded.is_some(), ..Witness::default() };
    let (mut moments, mut lengths) = (IndexSet::from([start]), vec![0]);
    // Each step that does not finish, and the states that have one that does.
    let (mut steps, mut hopeful) = (BTreeSet::new(), BTreeSet::new());
    for from in 0..states {
        witness.from = from;
        let Some(&length) =
            lengths.get(from).filter(|&&n| seeded.is_none_or(|(_, most)| n <= most))
        else {
            break;
        };
        for input in inputs(machine, &moments[from], &commands) {
            loop {
                let (mut state, mut output, mut halt) =
                    (input.clone(), goal.map(|_| machine.output()), Halt::Boundary);
                while halt == Halt::Boundary {
                    halt = machine
                        .advance(&mut state, &mut Fuel::default(), output.as_mut(), &mut witness)
                        .unwrap();
                }
                witness.visits(state.world.here());
                let text = output.map(|mut output| {
                    koine_formatter::plain_text(output.finish().iter().filter_map(Item::paragraph))
                });
                let prints_goal = text.zip(goal).is_some_and(|(text, goal)| text.contains(goal));
                if prints_goal {
                    witness.found.goal.get_or_insert(length);
                    witness.note(Event::Goal);
                    hopeful.insert(from);
                }
                if let Halt::Ended(_) = halt {
                    let at = machine.position(&state.thread);
                    witness.found.endings.entry(at).or_insert(length);
                    witness.note(Event::Ending(at));
                    hopeful.extend(goal.is_none().then_some(from));
                } else {
                    let asks = match halt {
                        Halt::Question(asked) => Some(Some(asked)),
                        Halt::Service(_) => Some(None),
                        _ => None,
                    };
                    let (to, is_new) = moments.insert_full(Moment::new(state, asks));
                    lengths.extend(is_new.then_some(length + 1));
                    witness.found.steps.insert((from, to));
                    steps.extend((!prints_goal).then_some((from, to)));
                }
                if !witness.has_next_outcome() {
                    break;
                }
            }
        }
    }
    spread(&mut hopeful, &reversed(&steps));
    let mut visited = BTreeSet::from([0]);
    spread(&mut visited, &steps);
    let has_dead_end = hopeful.contains(&0) && !visited.is_subset(&hopeful);
    let worlds = moments.into_iter().map(|it| it.paused.is_none().then_some(it.world)).collect();
    Findings { has_dead_end, worlds, ..witness.found }
}

pub fn reversed(steps: &BTreeSet<(usize, usize)>) -> BTreeSet<(usize, usize)> {
    steps.iter().map(|&(from, to)| (to, from)).collect()
}

/// Adds all that the steps lead to from the set.
pub fn spread(set: &mut BTreeSet<usize>, steps: &BTreeSet<(usize, usize)>) {
    let mut waiting = Vec::from_iter(set.iter().copied());
    while let Some(from) = waiting.pop() {
        waiting.extend(
            steps.range((from, 0)..(from + 1, 0)).map(|step| step.1).filter(|&to| set.insert(to)),
        );
    }
}
