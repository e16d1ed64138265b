//! Rules as BASIC. It has no blocks, so they become jumps; and `FOR` is never used, because the
//! console does not forget a loop that is jumped out of.
//!
//! The viewer cannot wait inside a procedure, so routines are coroutines. For a question each returns,
//! and pushes where it was on `K_BACK`. With the answer they are called again, and jump back there.

mod conditions;
mod stores;
mod switches;
mod undo;

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use koine_common::Loss;
use koine_common::passes::edit::{range_of, rolls};
use koine_common::passes::negate;
use koine_core::story::*;

use self::undo::Undo;
use super::listing::{Line, ROOM, joined, width};
use super::prints::Prints;
use super::world::{LARGEST, Table, World, names};

pub struct Generator<'a> {
    pub world: World<'a>,
    pub prints: Prints,
    pub undo: Undo<'a>,
    labels: HashMap<&'a RoutineName, String>,
    /// The routines that can return with `K_STOP` set.
    stopping: IndexSet<RoutineName>,
    /// Those that can return with `K_END` set, which no `Attempt` catches.
    ending: IndexSet<RoutineName>,
    /// Those that can return with `K_WAIT` set.
    asking: IndexSet<RoutineName>,
    /// Those that a trial can run, and whether this is one.
    tried: IndexSet<RoutineName>,
    is_tried: bool,
    /// The variables that some rule stores into.
    stored: HashSet<&'a VariableName>,
    /// Where this routine can go on after a question.
    resumptions: Vec<String>,
    /// Where a `Stop` goes within this routine.
    attempts: Vec<String>,
    jumps: usize,
    /// How many throws and questions have been given a number.
    throws: usize,
}

impl<'a> Generator<'a> {
    /// Trials begin at the routines in `tried`. A change to a variable counts if it is `significant`.
    pub fn new(
        story: &'a Story,
        tried: &[&RoutineName],
        significant: HashSet<VariableName>,
    ) -> Generator<'a> {
        let mut names = names(16);
        let label =
            |name| (name, format!("@{}", names.allocate(&format!("R_{name}"), "R").to_uppercase()));
        let graph = CallGraph::of(story);
        let those = |wanted: Effect<'_>| graph.reaching(|body| body.does(|it| it == wanted));
        let ends = |node| matches!(node, Node::Statement(it) if ends_story(&it.action));
        let tried = graph.reached_from(tried);
        let mut ending = graph.reaching(|body| body.any(&ends));
        // A trial that has thrown too often is given up as if the story had ended.
        let throwing = those(Effect::Rolls).into_iter().chain(those(Effect::Asks));
        ending.extend(throwing.filter(|name| tried.contains(name)));
        let mut stored = HashSet::new();
        story.effects(&mut |effect| {
            stored.extend(effect.variable().filter(|_| matches!(effect, Effect::Writes(..))));
        });
        Generator {
            undo: Undo::new(story, significant),
            world: World::new(story),
            prints: Prints::default(),
            labels: story.routines.keys().map(label).collect(),
            stopping: those(Effect::Jumps(Jump::Stop)),
            ending,
            asking: those(Effect::Asks),
            tried,
            is_tried: false,
            stored,
            resumptions: Vec::new(),
            attempts: Vec::new(),
            jumps: 0,
            throws: 0,
        }
    }

    pub fn label(&self, name: &RoutineName) -> &str {
        self.labels.get(name).map_or("", String::as_str)
    }

    pub fn routine(&mut self, name: &RoutineName, routine: &Routine) -> Vec<Line> {
        let mut lines = vec![Line::Label(self.label(name).into())];
        self.is_tried = self.tried.contains(name);
        let body = self.block(&routine.body, routine.at);
        if !self.resumptions.is_empty() {
            lines.push(Line::Final("K_I = 0: IF K_WAIT THEN GOSUB @K_GO_BACK".into()));
        }
        let resumptions = (1..).zip(self.resumptions.drain(..));
        lines.extend(resumptions.map(|(it, to)| Line::Final(format!("IF K_I == {it} GOTO {to}"))));
        lines.extend(body);
        if !matches!(lines.last(), Some(Line::Final(last)) if last == "RETURN") {
            lines.push(Line::Final("RETURN".into()));
        }
        lines
    }

    /// A place to go on from after a question, and the statement that leaves for one.
    fn resumption(&mut self, test: &str) -> (Line, Line) {
        let label = self.jump_label();
        self.resumptions.push(label.clone());
        let leave = format!("IF {test} THEN K_I = {}: GOTO @K_BREAK_OFF", self.resumptions.len());
        (Line::Label(label), Line::Final(leave))
    }

    fn call(&mut self, name: &RoutineName, out: &mut Vec<Line>) {
        let (label, leave) = self.asking.contains(name).then(|| self.resumption("K_WAIT")).unzip();
        out.extend(label);
        out.push(Line::Simple(format!("GOSUB {}", self.label(name))));
        out.extend(leave);
        out.extend(self.ending.contains(name).then(|| Line::Final("IF K_END THEN RETURN".into())));
    }

    fn ask(&mut self, name: &VariableName, bound: &Expr, may_decline: bool, at: Span) -> Vec<Line> {
        let (label, leave) = self.resumption("K_HIGHEST > 0");
        let mut out = vec![
            Line::Simple(format!("K_HIGHEST = {}", self.world.expr(bound, at))),
            Line::Simple(format!("K_OPTIONAL = {}: K_ANSWER = 0", u8::from(may_decline))),
        ];
        if self.is_tried {
            self.throws += 1;
            out.push(Line::Final(format!(
                "IF K_TRIAL THEN K_AT = {}: GOSUB @K_GUESS",
                self.throws
            )));
            out.push(Line::Final("IF K_END THEN RETURN".into()));
        }
        out.extend([leave, label, Line::Simple("K_WAIT = 0".into())]);
        self.assign(name, "K_ANSWER", (0, LARGEST), &mut out);
        out
    }

    /// Leaves a throw in `K_DIE`, by one of the runtime's routines.
    fn throw(&mut self, sides: &str, routine: &str, out: &mut Vec<Line>) {
        self.throws += 1;
        out.push(Line::Simple(format!("K_SIDES = {sides}")));
        out.push(Line::Simple(format!("K_AT = {}: GOSUB {routine}", self.throws)));
        out.extend(self.is_tried.then(|| Line::Final("IF K_END THEN RETURN".into())));
    }

    fn jump_label(&mut self) -> String {
        self.jumps += 1;
        format!("@J{}", self.jumps)
    }

    fn block(&mut self, block: &[Statement], at: Span) -> Vec<Line> {
        let mut out = Vec::new();
        let mut rest = block;
        while let Some(first) = rest.first() {
            let taken = self.switch(rest, at, &mut out).unwrap_or_else(|| {
                self.statement(&first.action, first.at.or(at), &mut out);
                1
            });
            rest = &rest[taken..];
        }
        out
    }

    fn statement(&mut self, action: &Action, at: Span, out: &mut Vec<Line>) {
        match action {
            Action::If(condition, then, otherwise) => {
                self.choice(condition, then, otherwise, at, out)
            }
            Action::While(condition, body) => {
                let (again, done) = (self.jump_label(), self.jump_label());
                out.push(Line::Label(again.clone()));
                self.jump_if(&negate(condition.clone()), &done, at, out);
                out.extend([Line::Nested(self.block(body, at)), goto(&again), Line::Label(done)]);
            }
            Action::ForEach(name, members, condition, body) => {
                let all = match members {
                    Members::Things => self.world.things(),
                    Members::Directions => self.world.directions(),
                };
                let (each, again, done) =
                    (self.world.variable(name), self.jump_label(), self.jump_label());
                out.extend([
                    Line::Simple(format!("{each} = {}", all.start() - 1)),
                    Line::Label(again.clone()),
                    Line::Final(format!(
                        "{each} = {each} + 1: IF {each} > {} GOTO {done}",
                        all.end()
                    )),
                ]);
                self.jump_if(&negate(condition.clone()), &again, at, out);
                out.extend([Line::Nested(self.block(body, at)), goto(&again), Line::Label(done)]);
                out.push(Line::Simple(format!("{each} = 0")));
            }
            Action::Attempt(body) => self.attempt(body, at, out),
            Action::Ask(name, bound, answering) => {
                out.extend(self.ask(name, bound, *answering == Answering::Optional, at));
            }
            Action::Call(name, _) => {
                self.call(name, out);
                out.extend(self.stopping.contains(name).then(|| match self.attempts.last() {
                    Some(caught) => Line::Final(format!("IF K_STOP GOTO {caught}")),
                    None => Line::Final("IF K_STOP THEN RETURN".into()),
                }));
            }
            Action::Return => out.push(Line::Final("RETURN".into())),
            Action::Stop => match self.attempts.last() {
                Some(caught) => out.push(goto(caught)),
                None => out.push(Line::Final("K_STOP = 1: RETURN".into())),
            },
            _ if ends_story(action) => {
                if matches!(action, Action::End(Some(_)) | Action::Fail(_)) {
                    self.lose("the story ends here with no result or message", at);
                }
                out.push(Line::Final("K_END = 1: RETURN".into()));
            }
            Action::Service(_) if at.is_authors() => {
                self.lose("a rule cannot save or load: the viewer's saves hold only flags", at);
            }
            Action::Foreign(call) => out.push(Line::Simple(format!("GOSUB {}", call.name))),
            Action::Print(text, ending) => {
                self.prints.print(text, *ending, &mut self.world, at, out)
            }
            Action::Pause(None) => out.push(Line::Simple("GOSUB @K_PAUSE".into())),
            Action::Pause(Some(_)) => {
                self.lose("a book cannot pause for a time, so the text goes on", at);
                out.push(Line::Simple("GOSUB @K_CLOSE".into()));
            }
            Action::Clear => out.push(Line::Simple("GOSUB @K_CLEAR".into())),
            Action::Service(_) => {}
            Action::Set(name, value) | Action::Add(name, value) | Action::Subtract(name, value) => {
                self.store(name, action, value, at, out)
            }
            Action::Roll(name, low, high) => self.roll(name, low, high, at, out),
            // Of the `FORMS`, only changes to the world are left.
            _ => action.own_effects(|effect| self.change(effect, at, out)),
        }
    }

    fn lose(&mut self, message: &str, at: Span) {
        self.world.losses.push(Loss::new(message, at));
    }

    fn attempt(&mut self, body: &Block, at: Span, out: &mut Vec<Line>) {
        if let [Statement { action: Action::Call(name, _), .. }] = &body[..] {
            self.call(name, out);
            out.extend(self.stopping.contains(name).then(|| Line::Simple("K_STOP = 0".into())));
            return;
        }
        let caught = self.jump_label();
        self.attempts.push(caught.clone());
        out.push(Line::Nested(self.block(body, at)));
        self.attempts.pop();
        out.extend([Line::Label(caught), Line::Simple("K_STOP = 0".into())]);
    }
}

/// A book cannot take a turn back or ask whether to quit, so it ends in those cases too.
fn ends_story(action: &Action) -> bool {
    matches!(action, Action::End(_) | Action::Fail(_) | Action::Service(Service::Quit))
}

fn goto(label: &str) -> Line {
    Line::Final(format!("GOTO {label}"))
}

fn within(value: &str, range: &RangeInclusive<i32>) -> String {
    // Naming the value once keeps the line short.
    let (first, last) = (range.start(), range.end());
    match value.contains('[') {
        true => format!("ABS({value} * 2 - {}) <= {}", first + last, last - first),
        false => format!("{value} >= {first} AND {value} <= {last}"),
    }
}
