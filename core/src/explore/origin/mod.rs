//! Where the searches begin: at the story's start, or after a [`Prelude`].
//!
//! Players play the *furnished* story, whose extra commands lead to no new state and would only
//! multiply the steps. So the searches run on the story without them. A prelude may use them, so it
//! is played on the furnished machine, and its game is carried over as a save.

mod replay;

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::keys::Awaits;
use super::{Prelude, Report};
use crate::compile::ids::Class;
use crate::engine::Waiting;
use crate::machine::state::State;
use crate::machine::{Question, Trace};
use crate::story::{Node, Span};
use crate::{Environment, Fault, Machine, Request, Session, Setup};
pub use replay::Route;

pub struct Origin {
    /// The machine that players play.
    furnished: Arc<Machine>,
    machine: Arc<Machine>,
    played: Option<Played>,
}

/// A prelude, and what came of it.
struct Played {
    prelude: Prelude,
    /// The game as a save, unless the searches run on the machine that it was played on.
    snapshot: Option<String>,
    state: State,
    awaits: Awaits,
    trace: Trace,
}

impl Origin {
    /// It fails if the story cannot begin, refuses a line, or cannot go on after the last.
    pub fn new(furnished: &Arc<Machine>, prelude: Option<&Prelude>) -> Result<Origin, Fault> {
        let (furnished, mut machine) = (furnished.clone(), unfurnished(furnished)?);
        let Some(Prelude { seed, lines }) = prelude else {
            Session::new(machine.clone(), Setup::new(1))?;
            return Ok(Origin { furnished, machine, played: None });
        };
        let mut session = Session::new(furnished.clone(), Setup::traced(*seed))?;
        let prelude = Prelude::new(*seed, &lines[..play(&mut session, lines)?]);
        let (trace, mut snapshot) = (session.take_trace(), None);
        if !Arc::ptr_eq(&machine, &furnished) {
            match carry_over(&session, &machine) {
                Some((carried, save)) => (session, snapshot) = (carried, Some(save)),
                None => machine = furnished.clone(),
            }
        }
        let state = State::of(&session).cloned().unwrap_or_else(|| machine.initial(*seed));
        let awaits = Question::of(&session)
            .map_or(Awaits::Command, |asked| Awaits::Answer(state.thread.clone(), Some(asked)));
        let played = Some(Played { prelude, snapshot, state, awaits, trace });
        Ok(Origin { furnished, machine, played })
    }

    /// The machine to search on.
    pub fn machine(&self) -> &Arc<Machine> {
        &self.machine
    }

    /// The seed of every walkthrough, if there is a prelude.
    pub fn fixed_seed(&self) -> Option<u64> {
        self.played.as_ref().map(|played| played.prelude.seed)
    }

    /// The state after the prelude, at a prompt or a question.
    pub fn after_prelude(&self) -> Option<(&State, &Awaits)> {
        self.played.as_ref().map(|played| (&played.state, &played.awaits))
    }

    /// The first state under this seed, or under the fixed one. Without a prelude it has not run yet.
    pub fn first_state(&self, seed: u64) -> (State, Awaits) {
        let cloned = self.after_prelude().map(|(state, awaits)| (state.clone(), awaits.clone()));
        cloned.unwrap_or_else(|| (self.machine.initial(seed), Awaits::Start))
    }

    /// Notes the prelude's length, and takes what it reached off the lists of unreached parts.
    pub fn account_for_prelude(&self, report: &mut Report) {
        let Some(Played { prelude, trace, .. }) = &self.played else { return };
        let (story, program) = (self.furnished.story(), &self.furnished.program);
        report.prelude = prelude.lines.len();
        report.unreached_places.retain(|place| {
            let id = program.layout.ids.named(story, Class::Place, place.name.as_str());
            !id.is_ok_and(|id| trace.places.contains(&id))
        });
        // Each machine numbers the texts without a position in its own way.
        let identity = |at: Span, excerpt| (at.has_position().then_some(at), excerpt);
        let mut read = FxHashSet::default();
        story.walk(&mut |node, _| {
            if let Node::Text(text) = node
                && let Some(site) = program.sites.get_index_of(&text.at)
                && trace.sites.contains(&(site as u32))
            {
                read.insert(identity(text.at, text.excerpt()));
            }
        });
        report.unreached_texts.retain(|text| {
            !read.contains(&identity(text.at, text.excerpt.clone()))
                && !trace.quoted.iter().any(|quoted| quoted.contains(&text.excerpt))
        });
    }
}

/// Plays the lines up to a `/quit`, and says how many that were.
fn play(session: &mut Session, lines: &[String]) -> Result<usize, Fault> {
    let fault = |index: usize, what: &str| {
        const LONGEST: usize = 60;
        let line = lines[index].trim();
        let shown = &line[..line.floor_char_boundary(LONGEST)];
        let rest = if shown == line { "" } else { "…" };
        Fault::new(format!("line {}, `{shown}{rest}`, {what}", index + 1), Span::default())
    };
    // A later line may undo an ending, so only the last move counts.
    let (mut count, mut last_move) = (0, None);
    for line in lines {
        let frame = session.input(line).clone();
        if frame.request == Some(Request::Quit) {
            break;
        }
        if let Some(error) = frame.error.filter(|_| frame.refused || frame.rolled_back) {
            if session.game().waiting() == Waiting::Nothing {
                break;
            }
            let what = if frame.refused { "is refused" } else { "is rolled back" };
            return Err(fault(count, &format!("{what}: {error}")));
        }
        last_move = if session.has_moved() { Some(count) } else { last_move };
        count += 1;
    }
    let what = match session.game().waiting() {
        Waiting::Move => return Ok(count),
        _ if session.game().frame().ended() => "ends the story",
        _ => "leaves the story in its dialogue for saving, loading or quitting",
    };
    Err(match last_move {
        Some(index) => fault(index, what),
        None => Fault::new(format!("the opening {what}"), Span::default()),
    })
}

/// The same game on the other machine, and the save that takes it there.
///
/// A save repeats the command that led to a question. That fails if only players have its words.
fn carry_over(session: &Session, machine: &Arc<Machine>) -> Option<(Session, String)> {
    let snapshot = session.snapshot().ok()?;
    let carried = restored(machine, &snapshot)?;
    let is_same = Question::of(session).is_none()
        || (carried.frame().expects == session.frame().expects
            && carried.game().progress() == session.game().progress());
    is_same.then_some((carried, snapshot))
}

fn restored(machine: &Arc<Machine>, snapshot: &str) -> Option<Session> {
    let mut session = Session::new(machine.clone(), Setup::new(1)).ok()?;
    session.restore(snapshot).ok()?;
    Some(session)
}

fn unfurnished(machine: &Arc<Machine>) -> Result<Arc<Machine>, Fault> {
    let Cow::Owned(story) = machine.story().unfurnished() else { return Ok(machine.clone()) };
    let whole = machine.clone();
    let environment = Environment {
        extension: machine.environment.extension.clone(),
        has_picture: Box::new(move |name| (whole.environment.has_picture)(name)),
        ..Environment::default()
    };
    let first = |faults: Vec<Fault>| faults.into_iter().next();
    match Machine::new(story, environment).map_err(first) {
        Ok(bare) => Ok(Arc::new(bare)),
        Err(fault) => fault.map_or(Ok(machine.clone()), Err),
    }
}
