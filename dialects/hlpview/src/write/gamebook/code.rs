//! Rules as BASIC. It has no blocks, so they become jumps; and `FOR` is never used, because the
//! console does not forget a loop that is jumped out of.
//!
//! A question returns from every routine, and each notes in `K_BACK` where it was. With the answer
//! they are called again, and jump back there.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use koine_common::Loss;
use koine_common::passes::calls::reaching;
use koine_common::passes::edit::{does, rolls};
use koine_common::passes::negate;
use koine_core::story::*;

use super::listing::{Line, ROOM, joined, width};
use super::menu::LINKS_A_PAGE;
use super::prints::Prints;
use super::world::{LARGEST, Table, World, names};

/// The room that `IF` and `GOTO` with its label leave for a test.
const TEST_ROOM: usize = ROOM - 18;

pub struct Coder<'a> {
    pub world: World<'a>,
    pub prints: Prints,
    labels: HashMap<&'a RoutineName, String>,
    /// The routines that can return with `K_STOP` set.
    stopping: IndexSet<RoutineName>,
    /// Those that can return with `K_END` set, which no `Attempt` catches.
    ending: IndexSet<RoutineName>,
    /// Those that can return with `K_WAIT` set.
    asking: IndexSet<RoutineName>,
    /// Where this routine can go on after a question.
    resumptions: Vec<String>,
    /// Where a `Stop` goes within this routine.
    attempts: Vec<String>,
    jumps: usize,
}

impl<'a> Coder<'a> {
    pub fn new(story: &'a Story) -> Coder<'a> {
        let mut names = names(16);
        let label =
            |name| (name, format!("@{}", names.allocate(&format!("R_{name}"), "R").to_uppercase()));
        let those =
            |test: &dyn Fn(&Action) -> bool| reaching(story, &|it| does(Node::Block(it), test));
        Coder {
            world: World::new(story),
            prints: Prints::default(),
            labels: story.routines.keys().map(label).collect(),
            stopping: those(&|action| matches!(action, Action::Stop)),
            ending: those(&|it| {
                matches!(it, Action::End(_) | Action::Fail(_) | Action::Service(Service::Quit))
            }),
            asking: those(&|action| matches!(action, Action::Ask(..))),
            resumptions: Vec::new(),
            attempts: Vec::new(),
            jumps: 0,
        }
    }

    pub fn label(&self, name: &RoutineName) -> &str {
        self.labels.get(name).map_or("", String::as_str)
    }

    pub fn routine(&mut self, name: &RoutineName, routine: &Routine) -> Vec<Line> {
        let mut lines = vec![Line::Label(self.label(name).into())];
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

    pub fn asks(&self) -> bool {
        !self.asking.is_empty()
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
            leave,
            label,
            Line::Simple(format!("{} = K_ANSWER: K_ANSWER = 0", self.world.variable(name))),
            Line::Simple("K_WAIT = 0".into()),
        ];
        self.clamp(name, (0, LINKS_A_PAGE), &mut out);
        out
    }

    fn jump_label(&mut self) -> String {
        self.jumps += 1;
        format!("@J{}", self.jumps)
    }

    fn block(&mut self, block: &[Statement], at: Span) -> Vec<Line> {
        let mut out = Vec::new();
        block.iter().for_each(|it| self.statement(&it.action, it.at.or(at), &mut out));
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
                let all = if *members == Members::Things {
                    self.world.things()
                } else {
                    self.world.directions()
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
            Action::Group(_, body) | Action::Step(_, body) => out.extend(self.block(body, at)),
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
            Action::End(_) | Action::Fail(_) | Action::Service(Service::Quit) => {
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
            Action::Pause(_) => {
                self.lose("a book cannot pause, so the text goes on", at);
                out.push(Line::Simple("GOSUB @K_CLOSE".into()));
            }
            Action::Clear => out.push(Line::Simple("GOSUB @K_CLEAR".into())),
            _ => self.change(action, at, out),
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

    fn change(&mut self, action: &Action, at: Span, out: &mut Vec<Line>) {
        let world = &mut self.world;
        let (places, things) = (world.places(), world.things());
        let (cell, value, checks) = match action {
            Action::Set(name, value) | Action::Add(name, value) | Action::Subtract(name, value) => {
                return self.store(name, action, value, at, out);
            }
            Action::Roll(name, low, high) => {
                let (low, high) = (world.expr(low, at), world.expr(high, at));
                let variable = world.variable(name);
                out.extend([
                    Line::Simple(format!("K_I = {low}")),
                    Line::Simple(format!("{variable} = {high}")),
                    Line::Final(format!(
                        "IF {variable} > K_I THEN {variable} = K_I + RND({variable} - K_I + 1)"
                    )),
                ]);
                return self.clamp(name, (-LARGEST, LARGEST), out);
            }
            Action::Go(place) => ("K_HERE".into(), place.clone(), vec![(place, places)]),
            Action::Move(thing, to) => {
                (world.cell(Table::Holder, thing, at), to.clone(), vec![(thing, things)])
            }
            Action::SetState(thing, to) => {
                (world.cell(Table::State, thing, at), to.clone(), vec![(thing, things)])
            }
            Action::SetAttribute(owner, name, on) => {
                let owners = 1..=*places.end().max(things.end());
                (
                    world.cell(Table::Attribute(name.clone()), owner, at),
                    i32::from(*on).into(),
                    vec![(owner, owners)],
                )
            }
            Action::SetExit(place, way, to) => (
                world.exit(place, way, at),
                to.clone(),
                vec![(place, places), (way, world.directions())],
            ),
            _ => return,
        };
        let mut tests = Vec::new();
        for (expr, range) in checks {
            match expr {
                Expr::Here if range.contains(world.places().start()) => {}
                Expr::Value(value) if range.contains(&world.number(value, at)) => {}
                _ => tests.push(within(&world.expr(expr, at), &range)),
            }
        }
        let assign = Line::Simple(format!("{cell} = {}", world.expr(&value, at)));
        match joined(std::slice::from_ref(&assign))
            .map(|it| format!("IF {} THEN {it}", tests.join(" AND ")))
        {
            _ if tests.is_empty() => out.push(assign),
            Some(line) if width(&line) <= ROOM => out.push(Line::Final(line)),
            _ => {
                let done = self.jump_label();
                out.extend(
                    tests.iter().map(|test| Line::Final(format!("IF !({test}) GOTO {done}"))),
                );
                out.extend([assign, Line::Label(done)]);
            }
        }
    }

    fn range(&self, expr: &Expr) -> (i32, i32) {
        let range = match expr {
            Expr::Value(Value::Number(number)) => Some((*number, *number)),
            Expr::Value(Value::Nothing) => Some((0, 0)),
            Expr::Variable(name) => {
                self.world.story.variables.get(name).and_then(|it| it.kind.range())
            }
            _ => None,
        };
        let (low, high) = range.unwrap_or((0, LARGEST));
        (low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST))
    }

    fn store(
        &mut self,
        name: &VariableName,
        action: &Action,
        value: &Expr,
        at: Span,
        out: &mut Vec<Line>,
    ) {
        let (variable, operand) = (self.world.variable(name), self.world.expr(value, at));
        let ((min, max), (low, high)) = (self.range(&Expr::variable(name)), self.range(value));
        let (result, reach) = match action {
            Action::Add(..) if low == 1 && high == 1 => {
                (format!("{variable} + ({variable} < {max})"), (min, max))
            }
            Action::Add(..) => (format!("{variable} + {operand}"), (min + low, max + high)),
            Action::Subtract(..) => (format!("{variable} - {operand}"), (min - high, max - low)),
            _ => (operand, (low, high)),
        };
        out.push(Line::Simple(format!("{variable} = {result}")));
        self.clamp(name, reach, out);
    }

    /// With no `IF`, so that a counter that is only shown is seen to decide nothing.
    fn clamp(&self, name: &VariableName, (low, high): (i32, i32), out: &mut Vec<Line>) {
        if self.world.story.variables.get(name).is_none_or(|it| it.kind.range().is_none()) {
            return;
        }
        let (it, (min, max)) = (self.world.variable(name), self.range(&Expr::variable(name)));
        for (passes, sign, bound) in [(high > max, '>', max), (low < min, '<', min)] {
            out.extend(passes.then(|| {
                Line::Simple(format!("{it} = {it} - ({it} - {bound}) * ({it} {sign} {bound})"))
            }));
        }
    }

    fn choice(
        &mut self,
        condition: &Condition,
        then: &Block,
        otherwise: &Block,
        at: Span,
        out: &mut Vec<Line>,
    ) {
        let (then, otherwise) = (self.block(then, at), self.block(otherwise, at));
        if otherwise.is_empty()
            && let (Some(test), Some(body)) = (self.test(condition, at), joined(&then))
            && !body.is_empty()
            && width(&test) + width(&body) + "IF  THEN ".len() <= ROOM
        {
            return out.push(Line::Final(format!("IF {test} THEN {body}")));
        }
        let failed = self.jump_label();
        self.jump_if(&negate(condition.clone()), &failed, at, out);
        out.push(Line::Nested(then));
        if otherwise.is_empty() {
            return out.push(Line::Label(failed));
        }
        let done = self.jump_label();
        out.extend([goto(&done), Line::Label(failed), Line::Nested(otherwise), Line::Label(done)]);
    }

    fn jump_if(&mut self, condition: &Condition, to: &str, at: Span, out: &mut Vec<Line>) {
        if let Some(test) = self.test(condition, at) {
            return out
                .extend((test != "FALSE").then(|| Line::Final(format!("IF {test} GOTO {to}"))));
        }
        match spread(condition) {
            Condition::Any(terms) => {
                // As many as fit share a line.
                let mut rest = &terms[..];
                while !rest.is_empty() {
                    let mut fits = |count: &usize| {
                        self.test(&Condition::Any(rest[..*count].to_vec()), at).is_some()
                    };
                    let count = (2..=rest.len()).take_while(&mut fits).last().unwrap_or(1);
                    let (some, others) = rest.split_at(count);
                    let some =
                        if let [one] = some { one.clone() } else { Condition::Any(some.to_vec()) };
                    self.jump_if(&some, to, at, out);
                    rest = others;
                }
            }
            Condition::All(terms) => {
                let failed = self.jump_label();
                self.jump_if(
                    &Condition::Any(terms.into_iter().map(negate).collect()),
                    &failed,
                    at,
                    out,
                );
                out.extend([goto(to), Line::Label(failed)]);
            }
            single => out.push(Line::Final(format!("IF {} GOTO {to}", self.formula(&single, at)))),
        }
    }

    /// The condition as one expression, if it fits a line. BASIC works out all of an expression,
    /// so dice must stand alone.
    fn test(&mut self, condition: &Condition, at: Span) -> Option<String> {
        let is_compound = matches!(spread(condition), Condition::All(_) | Condition::Any(_));
        let test = (!(is_compound && rolls(condition))).then(|| self.formula(condition, at));
        test.filter(|test| width(test) <= TEST_ROOM)
    }

    fn formula(&mut self, condition: &Condition, at: Span) -> String {
        let spread = spread(condition);
        let (terms, joint, if_empty) = match &spread {
            Condition::All(terms) => (terms, " AND ", "TRUE"),
            Condition::Any(terms) => (terms, " OR ", "FALSE"),
            Condition::Not(inner) => return self.comparison(inner, false, at),
            single => return self.comparison(single, true, at),
        };
        let operands = terms.iter().map(|term| match self.formula(term, at) {
            inner
                if terms.len() > 1
                    && inner.contains(if joint == " OR " { " AND " } else { " OR " }) =>
            {
                format!("({inner})")
            }
            inner => inner,
        });
        Some(operands.collect::<Vec<_>>().join(joint))
            .filter(|it| !it.is_empty())
            .unwrap_or(if_empty.into())
    }

    fn comparison(&mut self, condition: &Condition, holds: bool, at: Span) -> String {
        let world = &mut self.world;
        let (left, signs, right) = match condition {
            Condition::Is(a, b) if let [b] = &b[..] => {
                (world.expr(a, at), ["==", "!="], world.expr(b, at))
            }
            Condition::Less(a, b) => (world.expr(a, at), ["<", ">="], world.expr(b, at)),
            Condition::Greater(a, b) => (world.expr(a, at), [">", "<="], world.expr(b, at)),
            Condition::Has(owner, name) => {
                (world.cell(Table::Attribute(name.clone()), owner, at), ["!=", "=="], "0".into())
            }
            Condition::Chance(times, of) => {
                (format!("RND({})", world.expr(of, at)), ["<", ">="], world.expr(times, at))
            }
            Condition::IsPlace(value) => {
                let test = within(&world.expr(value, at), &world.places());
                return if holds { test } else { format!("!({test})") };
            }
            Condition::All(_) | Condition::Any(_) | Condition::Not(_) => {
                return format!(
                    "({}) {} 0",
                    self.formula(condition, at),
                    if holds { "!=" } else { "==" }
                );
            }
            // Pictures are copied along, and the passes have lowered every other test.
            _ => return if holds { "TRUE" } else { "FALSE" }.into(),
        };
        format!("{left} {} {right}", signs[usize::from(!holds)])
    }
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

/// A test against several values as several tests.
fn spread(condition: &Condition) -> Condition {
    let each = |subject: &Expr, values: &[Expr]| -> Vec<Condition> {
        values.iter().map(|value| subject.clone().is(value.clone())).collect()
    };
    match condition {
        Condition::Is(subject, values) if values.len() != 1 => {
            Condition::Any(each(subject, values))
        }
        Condition::Not(inner) => match &**inner {
            Condition::Is(subject, values) if values.len() != 1 => {
                Condition::All(each(subject, values).into_iter().map(|test| !test).collect())
            }
            Condition::All(_) | Condition::Any(_) => negate((**inner).clone()),
            _ => condition.clone(),
        },
        _ => condition.clone(),
    }
}
