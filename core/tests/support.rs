//! Small stories, and a way to play them.

use std::sync::Arc;

use koine_core::story::*;
use koine_core::{Environment, Machine, Session, Setup};

pub fn line(number: u32) -> Span {
    Span::new(0, number, 1)
}

pub fn say(text: &str) -> Statement {
    Action::Print(text.into(), Ending::Line).into()
}

pub fn show(variable: &str) -> Statement {
    Statement::print(
        vec![Part::Number(var(variable), koine_formatter::Numeral::Digits)],
        Ending::Line,
    )
}

pub fn var(name: &str) -> Expr {
    Expr::variable(name)
}

pub fn place(name: &str) -> Expr {
    Value::Place(name.into()).into()
}

pub fn thing(name: &str) -> Expr {
    Value::Thing(name.into()).into()
}

pub fn verb_is(verb: &str) -> Condition {
    var("verb").is(Value::Verb(verb.into()))
}

pub fn on(verb: &str, body: Block) -> Statement {
    Statement::when(verb_is(verb), body)
}

pub fn number() -> Variable {
    Variable { kind: Kind::Number { min: 0, max: 30_000 }, ..Variable::default() }
}

/// Two places, the verbs `a` to `f`, the numbers `x` and `y`, and `turns`, which `prepare` counts.
pub fn story(respond: Block) -> Story {
    let mut story = Story::default();
    story.files.push("test".into());
    story.grammar = Grammar::Keywords;
    story.start = Some("hall".into());
    story.places.extend(["hall", "yard"].map(|name| (name.into(), Place::default())));
    let verb = |name: &str| Verb { spellings: vec![name.into()], ..Verb::default() };
    story.verbs.extend(["a", "b", "c", "d", "e", "f"].map(|name| (name.into(), verb(name))));
    story.variables.insert(
        "verb".into(),
        Variable { field: Some(Field::Verb), ..Variable::scratch(Kind::Reference) },
    );
    story.variables.extend(["x", "y", "turns"].map(|name| (name.into(), number())));
    story.routines.insert("respond".into(), Routine::library(respond));
    story.routines.insert(
        "prepare".into(),
        Routine::library(vec![Action::Add("turns".into(), 1.into()).into()]),
    );
    (story.turn.respond, story.turn.prepare) = (Some("respond".into()), Some("prepare".into()));
    story.presentation.status =
        Some(vec![Part::Number(var("turns"), koine_formatter::Numeral::Digits)].into());
    story
}

/// Every story is run through its stored form, which must lose nothing.
pub fn machine(story: Story) -> Arc<Machine> {
    let stored: Story = ron::from_str(&ron::to_string(&story).unwrap()).unwrap();
    assert_eq!(stored, story);
    Arc::new(Machine::new(stored, Environment::default()).unwrap())
}

pub fn start(story: Story) -> Session {
    Session::new(machine(story), Setup::new(1)).unwrap()
}

/// Each step is `input = reply`, with a space for a line end and `!` before a part of an error.
#[track_caller]
pub fn check(session: &mut Session, steps: &[&str]) {
    for step in steps {
        let (input, expected) = step.split_once('=').unwrap();
        let frame = session.input(input);
        match expected.trim().strip_prefix('!') {
            Some(part) => assert!(
                frame.error.as_ref().is_some_and(|error| error.contains(part)),
                "{step}: {frame:?}"
            ),
            None => assert_eq!(
                (frame.text().replace('\n', " ").as_str(), &frame.error),
                (expected.trim(), &None),
                "{step}"
            ),
        }
    }
}
