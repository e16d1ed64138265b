//! Small random stories, each made to tempt the explorer's reductions.

use std::cell::Cell;
use std::sync::Arc;

use koine_formatter::Numeral;

use crate::machine::state::Dice;
use crate::story::*;
use crate::{Datum, Environment, Extension, Fault, Host, Machine, Reply};

pub const VERBS: [&str; 5] = ["go", "get", "drop", "rub", "say"];
pub const WORDS: [&str; 2] = ["ash", "oak"];
pub const PLACES: [&str; 3] = ["hall", "yard", "well"];
const NUMBERS: [&str; 3] = ["a", "b", "c"];
const FIELDS: [Field; 4] = [Field::Verb, Field::First, Field::Second, Field::Third];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Genre {
    /// Counters, copies, dice, questions, footnotes and commands of several words.
    Rules,
    /// Things to carry, and rules that ask where they are.
    Things,
    /// A key, and several things that rules hardly tell apart, for small hands.
    Clutter,
    /// Links, the trail, and an extension with a memory.
    Book,
    /// Swaps, signals, attempts, counts, a container and large numbers.
    Machinery,
}

pub(super) struct Author {
    dice: Dice,
    genre: Genre,
    line: u32,
    has_extension: bool,
}

pub fn machine(genre: Genre, seed: u64) -> Arc<Machine> {
    written(genre, seed, true)
}

/// A book then calls no extension, and some begin in no place.
pub fn without_extension(genre: Genre, seed: u64) -> Arc<Machine> {
    written(genre, seed, false)
}

fn written(genre: Genre, seed: u64, has_extension: bool) -> Arc<Machine> {
    let story = Author { dice: Dice { seed, position: 0 }, genre, line: 0, has_extension }.story();
    let environment = Environment { extension: Some(Arc::new(Tally)), ..Environment::default() };
    Arc::new(Machine::new(story, environment).unwrap())
}

pub(super) fn var(name: &str) -> Expr {
    Expr::variable(name)
}

pub(super) fn verb_is(name: &str) -> Condition {
    var("verb").is(Value::Verb(name.into()))
}

impl Author {
    pub(super) fn below(&mut self, bound: u32) -> i32 {
        self.dice.roll(bound) as i32
    }

    pub(super) fn pick(&mut self, names: &[&'static str]) -> &'static str {
        names[self.below(names.len() as u32) as usize]
    }

    pub(super) fn at(&mut self) -> Span {
        self.line += 1;
        Span::new(0, self.line, 1)
    }

    pub(super) fn place(&mut self) -> Expr {
        Value::Place(self.pick(&PLACES).into()).into()
    }

    pub(super) fn thing(&mut self) -> Expr {
        Value::Thing(self.pick(&WORDS).into()).into()
    }

    fn test(&mut self) -> Condition {
        let number = var(self.pick(&NUMBERS));
        let test = match (self.below(10), self.genre) {
            (0, _) => Expr::Here.is(self.place()),
            (1, _) => number.is(self.below(3)),
            (2, _) => Condition::Greater(number, self.below(3).into()),
            (3, Genre::Rules) => Condition::Less(number, var(self.pick(&NUMBERS))),
            (4, Genre::Rules | Genre::Book) => Condition::Chance(1.into(), 3.into()),
            (5, Genre::Rules) => Expr::Here.has("seen"),
            (6, Genre::Rules) => var(self.pick(&["first", "second", "third"])).is(Expr::NOTHING),
            (_, Genre::Rules) => var(self.pick(&["first", "second", "third"]))
                .is(Value::Word(self.pick(&WORDS).into())),
            (3, Genre::Things) => self.thing().holder().is(self.place()),
            (4, Genre::Things) => Condition::Visible(self.thing()),
            (5, Genre::Things) => self.thing().holder().is(Expr::Here),
            (6, Genre::Things) => Condition::Lit,
            (_, Genre::Things | Genre::Clutter) => self.thing().holder().is(Value::Carried),
            (_, Genre::Machinery) => self.gauge(),
            (5, Genre::Book) => Condition::CanRetrace,
            (_, Genre::Book) => var("flag").is(1),
        };
        if self.below(3) == 0 { !test } else { test }
    }

    pub(super) fn print(&mut self) -> Action {
        let parts = match self.below(4) {
            0 => vec!["you have ".into(), Part::Number(var(self.pick(&NUMBERS)), Numeral::Digits)],
            1 => vec!["so you".into()],
            2 => vec!["won!".into()],
            _ => vec!["nothing".into()],
        };
        Action::Print(Text { at: self.at(), parts }, Ending::Space)
    }

    pub(super) fn statement(&mut self, depth: u32) -> Statement {
        let number: VariableName = self.pick(&NUMBERS).into();
        let action = match (self.below(16), self.genre) {
            (0, _) => Action::Set(number, self.below(4).into()),
            (1 | 2, _) => Action::Add(number, 1.into()),
            (3, _) if depth > 0 => Action::End(None),
            (4..=6, _) if depth < 3 => return self.rule(Condition::ALWAYS, depth),
            (7, Genre::Rules) => Action::Set(number, var(self.pick(&NUMBERS))),
            (8, Genre::Rules) => Action::Roll(number, 0.into(), 2.into()),
            (9, Genre::Rules) => Action::Ask(number, 2.into(), Answering::Optional),
            (10, Genre::Rules) => Action::Subtract(number, 1.into()),
            (11, Genre::Rules) => {
                Action::SetAttribute(Expr::Here, self.pick(&["seen", "dusty"]).into(), true)
            }
            (12, Genre::Rules) if self.below(3) == 0 => {
                let again = Condition::Chance(1.into(), 2.into()).and(!var("c").is(3));
                Action::While(again, vec![Action::Add("c".into(), 1.into()).into()])
            }
            (13, Genre::Rules) => {
                let note = match self.below(2) {
                    0 => Part::Footnote("note".into()),
                    _ => Part::FootnoteText(1.into(), vec!["nothing".into()]),
                };
                Action::Print(
                    Text { at: self.at(), parts: vec!["see ".into(), note] },
                    Ending::Space,
                )
            }
            (14, Genre::Rules | Genre::Book) if depth > 0 => Action::Service(
                [Service::Save, Service::Load, Service::Quit][self.below(3) as usize].clone(),
            ),
            (7, Genre::Things) => Action::Go(self.place()),
            (8, Genre::Things) => Action::Move(self.thing(), self.place()),
            (7, Genre::Book) => Action::Set("flag".into(), self.below(2).into()),
            (7..=14, Genre::Machinery) => self.mechanism(depth),
            (8 | 9, Genre::Book) if self.has_extension => {
                let name = self.pick(&["count", "tell", "visit"]).into();
                Action::Foreign(ForeignCall { name, argument: String::new(), rest: Vec::new() })
            }
            _ => self.print(),
        };
        action.at(self.at())
    }

    pub(super) fn rule(&mut self, mut condition: Condition, depth: u32) -> Statement {
        for _ in 0..=self.below(2) {
            let test = if self.below(5) == 0 { self.test().or(self.test()) } else { self.test() };
            condition = condition.and(test);
        }
        let body = (0..=self.below(3)).map(|_| self.statement(depth + 1)).collect();
        Statement::when(condition, body).action.at(self.at())
    }

    fn link(&mut self) -> Statement {
        let mut body = Vec::from_iter((self.below(3) == 0).then(|| self.statement(1)));
        match self.below(4) {
            0 => body.push(Action::Retrace.into()),
            _ => body.extend([Action::Remember.into(), Action::Go(self.place()).into()]),
        }
        let link = Action::Offer("on".into(), None, body).at(self.at());
        if self.below(3) == 0 { Statement::when(self.test(), vec![link]) } else { link }
    }

    /// The library's walking, taking and dropping.
    fn standard_commands(&self) -> Block {
        let each = || var("each");
        let handle = |verb, from: Expr, to: Expr| {
            let named = Expr::Noun(Box::new(each())).is(var("first")).and(each().holder().is(from));
            let body = vec![Action::Move(each(), to).into()];
            let each = Action::ForEach("each".into(), Members::Things, named, body);
            Statement::when(verb_is(verb), vec![each.into()])
        };
        let way = Expr::Here.exit(Value::Direction("on".into()));
        vec![
            Statement::when(verb_is("go"), vec![Action::Go(way).into()]),
            handle("get", Expr::Here, Value::Carried.into()),
            handle("drop", Value::Carried.into(), Expr::Here),
        ]
    }

    fn story(mut self) -> Story {
        let mut story = Story { start: Some(PLACES[0].into()), ..Story::default() };
        let number = Variable { kind: Kind::Number { min: 0, max: 3 }, ..Variable::default() };
        story.variables.extend(NUMBERS.map(|name| (name.into(), number.clone())));
        story.variables.insert("flag".into(), Variable { kind: Kind::Flag, ..Variable::default() });
        story.variables.insert("each".into(), Variable::scratch(Kind::Thing));
        for (name, field) in ["verb", "first", "second", "third"].into_iter().zip(FIELDS) {
            let variable = Variable { field: Some(field), ..Variable::scratch(Kind::Reference) };
            story.variables.insert(name.into(), variable);
        }
        let roles = [None, None, Some(Role::Dark), Some(Role::Light)];
        for (name, role) in ["seen", "dusty", "dark", "light"].into_iter().zip(roles) {
            story.attributes.insert(name.into(), Attribute { role, ..Attribute::default() });
        }
        let verb = |name: &str| Verb { spellings: vec![name.into()], ..Verb::default() };
        story.verbs.extend(VERBS.map(|name| (name.into(), verb(name))));
        let word = |name: &str| Word { spellings: vec![name.into()], ..Word::default() };
        story.words.extend(WORDS.map(|name| (name.into(), word(name))));
        story.texts.insert("note".into(), Passage { library: true, text: "you won".into() });
        story.directions.insert("on".into(), Direction::default());
        for (index, name) in PLACES.into_iter().enumerate() {
            let mut place = Place { at: self.at(), ..Place::default() };
            let next = PLACES[(index + 1) % PLACES.len()];
            place.exits.insert("on".into(), Value::Place(next.into()));
            place.attributes.extend((index == 2).then(|| "dark".into()));
            if self.genre == Genre::Book {
                let page =
                    [self.statement(0), self.rule(Condition::ALWAYS, 0), self.link(), self.link()];
                place.hooks.insert("page".into(), page.into());
            }
            story.places.insert(name.into(), place);
        }
        let has_things = matches!(self.genre, Genre::Things | Genre::Machinery);
        for name in WORDS.into_iter().filter(|_| has_things) {
            let holder = if self.below(2) == 0 {
                Value::Carried
            } else {
                Value::Place(self.pick(&PLACES).into())
            };
            let attributes = Vec::from_iter((name == WORDS[0]).then(|| "light".into()));
            let thing = Thing { holder, noun: Some(name.into()), attributes, ..Thing::default() };
            story.things.insert(name.into(), thing);
        }
        let (mut prepare, mut respond) = (vec![self.rule(Condition::ALWAYS, 0)], Vec::new());
        if self.genre == Genre::Book {
            prepare = vec![Action::Run(Expr::Here, "page".into()).into()];
            (story.trail, story.foreign) = (3, Some(Foreign::default()));
            if !self.has_extension && self.below(4) == 0 {
                let nowhere = Expr::Here.is(Expr::NOTHING);
                prepare.push(Statement::when(nowhere, vec![self.statement(1), self.link()]));
                story.start = None;
            }
        } else if self.genre == Genre::Clutter {
            (prepare, respond) = self.clutter(&mut story);
            story.grammar = Grammar::Keywords;
        } else {
            for _ in 0..5 {
                let verb = match self.below(6) {
                    0 => var("verb").is(Expr::NOTHING),
                    _ => verb_is(self.pick(&["go", "rub", "say", "say"])),
                };
                respond.push(self.rule(verb, 0));
            }
            respond.extend(self.standard_commands());
            story.grammar = Grammar::Keywords;
        }
        if self.genre == Genre::Machinery {
            self.machinery(&mut story, &mut prepare, &mut respond);
        }
        story.routines.insert("prepare".into(), Routine::library(prepare));
        story.routines.insert("respond".into(), Routine::library(respond));
        (story.turn.prepare, story.turn.respond) = (Some("prepare".into()), Some("respond".into()));
        story
    }
}

/// Keeps a count that matters, one that is only printed, and a value that it always writes first.
struct Tally;

thread_local!(pub static CALLS: Cell<u64> = const { Cell::new(0) });

impl Extension for Tally {
    fn call(&self, call: &ForeignCall, host: &mut dyn Host) -> Result<Reply, Fault> {
        CALLS.set(CALLS.get() + 1);
        let read = |host: &dyn Host, name| match host.memory().get(name) {
            Some(Datum::Number(number)) => *number,
            _ => 0,
        };
        let (name, value) = match call.name.as_str() {
            "count" => ("count", (read(host, "count") + i32::from(host.flag("flag"))) % 3),
            "visit" => ("visits", (read(host, "visits") + 1).min(3)),
            _ => ("die", host.roll(2) as i32),
        };
        host.memory_mut().insert(name.into(), Datum::Number(value));
        let text = match (name, value + read(host, "count")) {
            ("die", 3) => "you won".to_owned(),
            ("visits", _) => format!("you have {value}"),
            _ => return Ok(Reply::default()),
        };
        let rules = vec![Statement::print(vec![Part::Plain(text)], Ending::Space)];
        Ok(Reply { rules, ..Reply::default() })
    }

    fn is_live(&self, name: &str) -> bool {
        name == "count"
    }
}
