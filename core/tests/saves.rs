//! The stored form of a game.

use koine_core::Session;
use koine_core::story::*;

use crate::support::*;

const VERSION_1: &str = include_str!("fixtures/save-1.ron");
const VERSION_2: &str = include_str!("fixtures/save-2.ron");

/// `a` changes one of everything, and `b` tells what is changed.
fn world() -> Story {
    let north = || Expr::from(Value::Direction("north".into()));
    let open = || Expr::from(Value::State("open".into()));
    let tell = |condition, text| Statement::when(condition, vec![say(text)]);
    let change: [Action; 8] = [
        Action::Remember,
        Action::Go(place("yard")),
        Action::Set("x".into(), 7.into()),
        Action::Set("held".into(), thing("box")),
        Action::Move(thing("box"), Value::Carried.into()),
        Action::SetState(thing("box"), open()),
        Action::SetAttribute(thing("box"), "wet".into(), true),
        Action::SetExit(Expr::Here, north(), place("hall")),
    ];
    let mut story = story(vec![
        on("a", change.map(Into::into).into()),
        on(
            "b",
            vec![
                show("x"),
                tell(Condition::CanRetrace, "trail"),
                tell(var("held").is(thing("box")), "held"),
                tell(thing("box").holder().is(Value::Carried), "carried"),
                tell(thing("box").state().is(open()), "open"),
                tell(thing("box").has("wet"), "wet"),
                tell(Expr::Here.exit(north()).is(place("hall")), "exit"),
            ],
        ),
        on("c", vec![Action::Roll("y".into(), 1.into(), 30_000.into()).into(), show("y")]),
    ]);
    story.trail = 1;
    story.things.insert("box".into(), Thing::default());
    story.states.insert("open".into(), ThingState::default());
    story.attributes.insert("wet".into(), Attribute::default());
    story.directions.insert("north".into(), Direction::default());
    story.variables.insert("held".into(), Variable { kind: Kind::Thing, ..Variable::default() });
    story
}

const ALL_CHANGED: &str = "b = 7 trail held carried open wet exit";

fn played() -> Session {
    let mut session = start(world());
    session.input("a");
    session.input("c");
    session
}

#[test]
fn format_2_is_what_is_written() {
    assert_eq!(played().snapshot().unwrap(), VERSION_2);
}

#[test]
fn each_format_loads_whole_however_it_was_copied() {
    let copies = [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")];
    let copy = |save: &str| copies.map(|(mark, end)| format!("{mark}{}", save.replace('\n', end)));
    for save in [VERSION_1, VERSION_2].into_iter().flat_map(copy) {
        let mut session = start(world());
        assert_eq!(session.restore(&save).unwrap().notices, [""; 0]);
        check(&mut session, &["/undo = !nothing to undo"]);
        check(&mut session, &[ALL_CHANGED, &format!("c = {}", played().input("c").text())]);
    }
}

#[test]
fn a_save_survives_edits_and_names_what_was_dropped() {
    let mut story = world();
    story.variables.shift_insert(
        0,
        "new".into(),
        Variable { initial: Value::Number(3), ..number() },
    );
    story.variables.shift_remove("turns");
    story.routines["prepare"].body = vec![show("new")];
    story.presentation.status = None;
    story.places.reverse();
    story.things.shift_insert(0, "pin".into(), Thing::default());
    for save in [VERSION_1, VERSION_2] {
        let mut session = start(story.clone());
        let changed = "The story has changed since this game was saved.";
        let notices = &session.restore(save).unwrap().notices;
        assert_eq!(notices, &[format!("{changed} Dropped from the save: variable `turns`.")]);
        check(&mut session, &[&format!("{ALL_CHANGED} 3")]);
    }
}

#[test]
fn a_value_is_brought_into_a_narrowed_range() {
    let mut story = world();
    story.variables["x"].kind = Kind::Number { min: 0, max: 5 };
    for save in [VERSION_1, VERSION_2] {
        let mut session = start(story.clone());
        assert!(session.restore(save).unwrap().notices[0].contains("the value 7 of `x` (now 5)"));
        check(&mut session, &[&ALL_CHANGED.replace('7', "5")]);
    }
}

#[test]
fn a_game_whose_place_is_gone_goes_on_from_the_one_before() {
    let mut story = story(Vec::new());
    (story.trail, story.start) = (1, Some("gate".into()));
    story.places.shift_remove("yard");
    story.places.insert("gate".into(), Place::default());
    let mut session = start(story);
    assert!(session.restore(VERSION_2).unwrap().notices[0].contains("place `yard`"));
    assert_eq!(session.place(), "hall");
}

#[test]
fn a_damaged_save_leaves_the_game_as_it_is() {
    let edits = [
        ("version: 1", "version: 3", "format 3"),
        ("place: \"yard\"", "place: \"moon\"", "no place `moon`"),
        ("Carried", "Number(5)", "damaged"),
        ("Prepare", "Respond", "damaged"),
        ("// Koine", "Other", "did not write"),
    ];
    let edited = edits.map(|(old, new, cause)| (VERSION_1.replace(old, new), cause));
    let cut =
        (0..VERSION_1.trim_end().len()).map(|length| (VERSION_1[..length].to_owned(), "damaged"));
    let mut session = start(world());
    for (save, cause) in edited.into_iter().chain(cut) {
        let error = session.restore(&save).unwrap_err().to_string();
        assert!(error.contains(cause), "{error} for {save}");
    }
    check(&mut session, &["b = 0"]);
}

#[test]
fn an_answer_to_a_question_that_was_edited_out_is_no_command() {
    let ask = || Action::Ask("x".into(), 3.into(), Answering::Required).into();
    let mut session = start(story(vec![ask(), ask()]));
    session.input("a");
    session.input("2");
    let mut edited = start(story(vec![say("done")]));
    let frame = edited.restore(&session.snapshot().unwrap()).unwrap();
    assert!(frame.notices[0].contains("without your answers"), "{frame:?}");
    assert_eq!(edited.status().unwrap(), "2");
}
