//! The extension that runs `\P`: it calls BASIC, and turns the answer into rules.

use std::collections::BTreeSet;

use koine_core::story::{self, Action, ForeignCall, Service, Span, Statement};
use koine_core::{Continuation, Extension, Fault, Host, Memory, Priority, Reply, Story, Then};
use koine_formatter::Control;

use crate::basic::library::{ANSWER, Question};
use crate::basic::program::{SHAPE_SUFFIX, Slot};
use crate::basic::{
    self, Liveness, Outcome, Position, Program, Reach, Run, SET_UP, START_UP, UnknownLabel, Value,
    fault, list, names,
};
use crate::language;
use crate::library::{JUMPED, LOADED};
use crate::read::lower::{Lowering, NO_PAGE};
use crate::syntax::escape::{self, Piece};
use crate::syntax::link::{Choice, Destination};

/// The name of the call that runs the set-up routine and the main program.
pub const MAIN_PROGRAM: &str = "the main program";
/// How the names of a gamebook's own variables begin, which hold its pages and not its world.
pub const LAYOUT: &str = "K_";
/// How the flags of spare links begin.
pub const MAKES_ROOM: &str = "K_ROOM_";
pub const SPARE: &str = "K_SPARE_";

pub struct Procedures {
    program: Program,
    /// The first instruction of each procedure that `liveness` has taken into account.
    entries: BTreeSet<usize>,
    liveness: Liveness,
}

/// A call that waits for the answer to a question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Suspended {
    position: Position,
    /// The variables that the memory does not keep.
    temporaries: Vec<basic::Binding>,
    /// While it asks for a game to load: the page that it runs on.
    loads_on: Option<String>,
}

/// What a call is for.
#[derive(Clone, Copy, PartialEq)]
enum Caller {
    Page,
    SetUp,
    MainProgram,
}

impl Caller {
    fn of(call: &ForeignCall) -> Caller {
        match call.name.as_str() {
            SET_UP => Caller::SetUp,
            MAIN_PROGRAM => Caller::MainProgram,
            _ => Caller::Page,
        }
    }
}

impl Procedures {
    pub fn new(story: &Story) -> Procedures {
        let program = basic::parse(language::lines(story));
        let mut reach = Reach::new(&program, UnknownLabel::MayBeAny);
        reach.start_up();
        story.foreign_calls().keys().for_each(|(name, argument)| reach.call(name, argument));
        let liveness = Liveness::of(&reach);
        Procedures { entries: reach.entries, liveness, program }
    }

    /// Runs to the call's end or its next question.
    fn finish(&self, mut run: Run<'_>, call: &ForeignCall) -> Result<Reply, Fault> {
        let caller = Caller::of(call);
        let outcome = match caller {
            // What it skips was reported when the book was read.
            Caller::MainProgram => run.finish_starting(&mut Vec::new())?,
            Caller::Page | Caller::SetUp => run.finish()?,
        };
        let at = run.at;
        let located = |fault: Fault| Fault::new(fault.message, at);
        run.store.commit(|slot| self.liveness.is_read(slot)).map_err(located)?;
        match outcome {
            Outcome::Asked(question) => Ok(self.ask(run, question)),
            _ if caller != Caller::Page => Ok(Reply::default()),
            Outcome::Ended => {
                Ok(Reply { rules: vec![Action::End(None).into()], then: Then::SkipRest })
            }
            Outcome::Viewing(_) => Err(Fault::new("a procedure cannot start the viewer again", at)),
            Outcome::Returned => answer(&mut run, call).map_err(located),
        }
    }

    /// Suspends the call while the session holds its dialogue.
    fn ask(&self, Run { store, position, .. }: Run<'_>, question: Question) -> Reply {
        let page = store.host.place();
        let (rules, loads_on) = match question {
            Question::Save(label) => {
                let there = store.host.has_place(&label).then(|| go(&label));
                let save = [Action::Service(Service::Save).into(), go(page)];
                (there.into_iter().chain(save).collect(), None)
            }
            Question::Load => {
                let load = Action::Service(Service::LoadInPlace(LOADED.into()));
                (vec![load.into()], Some(page.to_owned()))
            }
        };
        let mut temporaries = store.bindings;
        temporaries.retain(|binding| !self.liveness.is_read(Slot(binding.slot)));
        Suspended { position, temporaries, loads_on }.after(rules)
    }
}

impl Suspended {
    fn after(self, rules: Vec<Statement>) -> Reply {
        Reply { rules, then: Then::Resume(Continuation::new(self)) }
    }
}

impl Extension for Procedures {
    fn call(&self, call: &ForeignCall, host: &mut dyn Host) -> Result<Reply, Fault> {
        let name = &call.name;
        let label = if name == MAIN_PROGRAM { Some(START_UP) } else { self.program.label(name) };
        let label = label.ok_or_else(|| fault(names::missing("procedure", name)))?;
        let page = Value::from(host.place());
        let mut run = Run::new(&self.program, Position::at(label), host);
        if Caller::of(call) == Caller::Page {
            // The analysis has not seen it, so a variable that it reads may have been dropped.
            if !self.entries.contains(&label.code) {
                return Err(fault(format!("no string in the book spells out `\\P[{name}`")));
            }
            let argument = Value::from(call.argument.as_str());
            run.store.push(page)?;
            run.store.push(argument.clone())?;
            run.store.set(ANSWER, 0, argument)?;
        }
        self.finish(run, call)
    }

    fn resume(
        &self,
        call: &ForeignCall,
        from: &Continuation,
        host: &mut dyn Host,
    ) -> Result<Reply, Fault> {
        let from: &Suspended = from.get().ok_or_else(|| fault("there is no call to resume"))?;
        let mut run = Run::new(&self.program, from.position.clone(), host);
        for binding in &from.temporaries {
            *run.store.binding(Slot(binding.slot)) = binding.clone();
        }
        let was_loaded = |_: &_| run.store.host.library_flag(LOADED);
        let Some(page) = from.loads_on.as_ref().filter(was_loaded) else {
            return self.finish(run, call);
        };
        // The procedure decides whether to go to the loaded page, so first return to its own.
        let loaded = Value::from(run.store.host.place());
        run.store.set(ANSWER, 0, loaded)?;
        let (position, temporaries) = (run.position, run.store.bindings);
        Ok(Suspended { position, temporaries, loads_on: None }.after(vec![go(page)]))
    }

    fn is_live(&self, name: &str) -> bool {
        let array = name.strip_suffix(SHAPE_SUFFIX);
        let slot = self.program.variables.get_index_of(array.unwrap_or(name)).map(Slot);
        // An array's size decides which subscripts fail.
        slot.is_some_and(|slot| array.is_some() || self.liveness.is_live(slot))
    }

    fn is_layout(&self, name: &str) -> bool {
        name.starts_with(LAYOUT)
    }

    fn priority(&self, flag: &str) -> Priority {
        match flag {
            _ if flag.starts_with(MAKES_ROOM) => Priority::MakesRoom,
            _ if flag.starts_with(SPARE) => Priority::Idle,
            _ => Priority::Needed,
        }
    }

    fn changes(&self, memory: &Memory, beginnings: &[&Memory]) -> Memory {
        basic::changes::changes(&self.program, memory, beginnings)
    }

    fn apply(&self, changes: &Memory, memory: &mut Memory) -> Vec<String> {
        basic::changes::apply(&self.program, changes, memory)
    }
}

fn go(page: &str) -> Statement {
    Action::Go(story::Value::Place(page.into()).into()).into()
}

/// What `R$` asks for. Answers that are neither text nor a jump are reserved, and do nothing.
fn answer(run: &mut Run<'_>, call: &ForeignCall) -> Result<Reply, Fault> {
    let answer = run.store.get(ANSWER, 0);
    let answer = answer.text()?;
    if let Some(text) = answer.strip_prefix('#') {
        let mut pieces = escape::pieces(text, Span::LIBRARY);
        // The link is the author's, and a report on its ending names the statement that answered.
        let links = pieces.iter_mut().filter(|(_, piece)| matches!(piece, Piece::Link(_)));
        links.for_each(|(at, _)| *at = run.at);
        run.store.host.spend(pieces.len() as u32)?;
        let host = &*run.store.host;
        let lowering = Lowering { has_page: &|label| host.has_place(label), remembers: true };
        // These escapes reach to the end of the string, which is past the end of the answer.
        let takes_rest = pieces.iter().any(|(_, piece)| {
            matches!(
                piece,
                Piece::Test(_)
                    | Piece::Call { .. }
                    | Piece::Link(_)
                    | Piece::Control(Control::Colour(Some(_)))
            )
        });
        let (rest, then) =
            if takes_rest { (&call.rest[..], Then::SkipRest) } else { (&[][..], Then::RunRest) };
        return Ok(Reply { rules: lowering.string(&pieces, rest)?, then });
    }
    // The viewer follows it like a link, whose first choice always holds.
    let target = list::items(answer).next().filter(|_| answer.starts_with('@'));
    let Some(target) = target else { return Ok(Reply::default()) };
    let choice = Choice::parse(Vec::new(), &target);
    if let Destination::Page(label) = &choice.destination
        && !run.store.host.has_place(label)
    {
        return Err(fault(format!("{NO_PAGE}{label}")));
    }
    let lowering = Lowering { has_page: &|_| true, remembers: true };
    let mut rules = vec![Action::Clear.into()];
    rules.extend(lowering.choice(&choice, Span::LIBRARY));
    rules.extend([Statement::set(JUMPED, 1), Action::Return.into()]);
    Ok(Reply { rules, then: Then::SkipRest })
}
