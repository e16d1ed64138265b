//! The extension that runs `\P`: it calls BASIC, and turns the answer into rules.

use std::collections::BTreeSet;

use koine_core::story::{
    Action, Block, Expr, Foreign, ForeignCall, ForeignLine, Service, Span, Statement,
};
use koine_core::{Extension, Fault, Host, Memory, Reply, story};
use koine_formatter::Control;
use serde::{Deserialize, Serialize};

use crate::basic::library::{ANSWER, Question};
use crate::basic::program::{SHAPE_SUFFIX, Slot};
use crate::basic::{
    self, Guessing, Needs, Outcome, Position, Program, Reach, Run, SET_UP, START_UP, Value, list,
    names,
};
use crate::library::{JUMPED, LOADED};
use crate::read::lower::{Lowering, NO_PAGE};
use crate::syntax::escape::{self, Piece};
use crate::syntax::link::{Choice, Destination};

pub const LANGUAGE: &str = "Petit Computer BASIC";

/// Begins a line without a position that tells of a call in a page, which BASIC cannot see.
const CALL_NOTICE: &str = "'called by ";
/// The name of the call that runs the set-up routine and the main program.
pub const MAIN_PROGRAM: &str = "the main program";
/// The names of the calls that go on after a question.
const RESUME: &str = "resume";
const RESUME_LOADED: &str = "resume after loading";

pub fn call_notice(name: &str, argument: &str) -> ForeignLine {
    ForeignLine(Span::default(), format!("{CALL_NOTICE}\\P[{name}:{argument}]"))
}

pub fn is_call_notice(line: &ForeignLine) -> bool {
    !line.0.is_authors() && line.1.starts_with(CALL_NOTICE)
}

pub struct Procedures {
    pub program: Program,
    entries: BTreeSet<usize>,
    pub needs: Needs,
}

/// A call that waits for the answer to a question.
#[derive(Serialize, Deserialize)]
struct Suspended {
    position: Position,
    /// The variables that the memory does not keep.
    temporaries: Vec<basic::Entry>,
    page: String,
    caller: Caller,
}

/// What a call is for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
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
    pub fn new(foreign: &Foreign) -> Procedures {
        let program = basic::parse(foreign.lines.iter().map(|line| (line.0, line.1.as_str())));
        let mut reach = Reach::new(&program, Guessing::Widely);
        reach.start_up();
        let notices = foreign.lines.iter().filter(|line| is_call_notice(line));
        notices.for_each(|line| reach.calls_in(&line.1));
        let needs = Needs::of(&reach);
        Procedures { entries: reach.entries, needs, program }
    }

    fn begin<'a>(&'a self, call: &ForeignCall, host: &'a mut dyn Host) -> Result<Run<'a>, Fault> {
        let fault = |message| Fault::new(message, Span::default());
        let name = &call.name;
        let label = if name == MAIN_PROGRAM { Some(START_UP) } else { self.program.label(name) };
        let label = label.ok_or_else(|| fault(names::missing("procedure", name)))?;
        let page = Value::from(host.place());
        let mut run = Run::new(&self.program, Position::at(label), host);
        if Caller::of(call) == Caller::Page {
            // Otherwise a variable that it reads might have been thrown away.
            if !self.entries.contains(&label.code) {
                return Err(fault(format!("no string in the book spells out `\\P[{name}`")));
            }
            let argument = Value::from(call.argument.as_str());
            run.store.push(page)?;
            run.store.push(argument.clone())?;
            run.store.set(ANSWER, 0, argument)?;
        }
        Ok(run)
    }

    fn resume<'a>(&'a self, from: Suspended, host: &'a mut dyn Host) -> Run<'a> {
        let mut run = Run::new(&self.program, from.position, host);
        for entry in from.temporaries {
            let slot = Slot(entry.slot);
            *run.store.entry(slot) = entry;
        }
        run
    }

    fn suspended(&self, call: &ForeignCall) -> Result<Suspended, Fault> {
        let fits = |suspended: &Suspended| {
            suspended.temporaries.iter().all(|entry| entry.slot < self.program.variables.len())
        };
        let suspended = ron::from_str(&call.argument).ok().filter(fits);
        suspended.ok_or_else(|| Fault::new("there is no call to resume", Span::default()))
    }

    /// Rules that hold the dialogue, and then go on with the call.
    fn ask(&self, run: Run<'_>, question: Question, call: &ForeignCall, caller: Caller) -> Block {
        let Run { store, position, .. } = run;
        let page = store.host.place().to_owned();
        let mut temporaries = store.entries;
        temporaries.retain(|entry| !self.needs.is_read(Slot(entry.slot)));
        let back = go(&page);
        let argument = ron::to_string(&Suspended { position, temporaries, page, caller });
        let argument = argument.unwrap_or_default();
        let resume = |name: &str| {
            let (argument, rest) = (argument.clone(), call.rest.clone());
            Statement::from(Action::Foreign(ForeignCall { name: name.into(), argument, rest }))
        };
        match question {
            Question::Save(label) => {
                let there = store.host.has_place(&label).then(|| go(&label));
                let save = [Action::Service(Service::Save).into(), back, resume(RESUME)];
                there.into_iter().chain(save).collect()
            }
            Question::Load => {
                let loaded = Expr::variable(LOADED).is(1);
                vec![
                    Action::Service(Service::LoadInPlace(LOADED.into())).into(),
                    Action::If(loaded, vec![resume(RESUME_LOADED)], vec![resume(RESUME)]).into(),
                ]
            }
        }
    }
}

impl Extension for Procedures {
    fn call(&self, call: &ForeignCall, host: &mut dyn Host) -> Result<Reply, Fault> {
        let mut caller = Caller::of(call);
        let mut run = match call.name.as_str() {
            RESUME => {
                let suspended = self.suspended(call)?;
                caller = suspended.caller;
                self.resume(suspended, host)
            }
            // The procedure decides whether to go to the loaded page, so first return to its own.
            RESUME_LOADED => {
                let suspended = self.suspended(call)?;
                let (loaded, back) = (Value::from(host.place()), go(&suspended.page));
                let page = suspended.page.clone();
                let caller = suspended.caller;
                let mut run = self.resume(suspended, host);
                run.store.set(ANSWER, 0, loaded)?;
                let Run { store, position, .. } = run;
                let next = Suspended { position, temporaries: store.entries, page, caller };
                let argument = ron::to_string(&next).unwrap_or_default();
                let next = ForeignCall { name: RESUME.into(), argument, rest: call.rest.clone() };
                let rules = vec![back, Action::Foreign(next).into()];
                return Ok(Reply { rules, replaces_rest: true });
            }
            _ => self.begin(call, host)?,
        };
        let outcome = match caller {
            // What it skips was reported when the book was read.
            Caller::MainProgram => run.finish_starting(&mut Vec::new())?,
            Caller::Page | Caller::SetUp => run.finish()?,
        };
        let at = run.at;
        let located = |fault: Fault| Fault::new(fault.message, at);
        run.store.commit(|slot| self.needs.is_read(slot)).map_err(located)?;
        match outcome {
            Outcome::Asked(question) => {
                Ok(Reply { rules: self.ask(run, question, call, caller), replaces_rest: true })
            }
            _ if caller != Caller::Page => Ok(Reply::default()),
            Outcome::Ended => {
                Ok(Reply { rules: vec![Action::End(None).into()], replaces_rest: true })
            }
            Outcome::Viewing(_) => Err(Fault::new("a procedure cannot start the viewer again", at)),
            Outcome::Returned => answer(&mut run, call).map_err(located),
        }
    }

    fn is_live(&self, name: &str) -> bool {
        let array = name.strip_suffix(SHAPE_SUFFIX);
        let slot = self.program.variables.get_index_of(array.unwrap_or(name)).map(Slot);
        // An array's size decides which subscripts fail.
        slot.is_some_and(|slot| array.is_some() || self.needs.is_live(slot))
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
        let mut pieces = escape::pieces(text, Span::default());
        // Endings are told apart by where they come from.
        let links = pieces.iter_mut().filter(|(_, piece)| matches!(piece, Piece::Link(_)));
        links.for_each(|(at, _)| *at = run.at);
        run.store.host.spend(pieces.len() as u32)?;
        let host = &*run.store.host;
        let lowering = Lowering { has_page: &|label| host.has_place(label), remembers: true };
        let replaces_rest = pieces.iter().any(|(_, piece)| {
            matches!(
                piece,
                Piece::Test(_)
                    | Piece::Call { .. }
                    | Piece::Link(_)
                    | Piece::Control(Control::Colour(Some(_)))
            )
        });
        let rules = lowering.string(&pieces, if replaces_rest { &call.rest } else { &[] })?;
        return Ok(Reply { rules, replaces_rest });
    }
    // The viewer follows it like a link, whose first choice always holds.
    let target = list::items(answer).next().filter(|_| answer.starts_with('@'));
    let Some(target) = target else { return Ok(Reply::default()) };
    let choice = Choice::parse(Vec::new(), &target);
    if let Destination::Page(label) = &choice.destination
        && !run.store.host.has_place(label)
    {
        return Err(Fault::new(format!("{NO_PAGE}{label}"), Span::default()));
    }
    let lowering = Lowering { has_page: &|_| true, remembers: true };
    let mut rules = vec![Action::Clear.into()];
    rules.extend(lowering.choice(&choice, Span::default()));
    rules.extend([Statement::set(JUMPED, 1), Action::Return.into()]);
    Ok(Reply { rules, replaces_rest: true })
}
