//! The shelf: which games are stored, offered, listed and dropped.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use koine_core::story::*;
use koine_core::{
    Expects, GameId, Key, Machine, MemoryStorage, Script, Session, Setup, Storage, Timestamp,
};

use crate::support::*;

const FORMAT_1: &str = include_str!("fixtures/autosave-1.ron");
const FORMAT_2: &str = include_str!("fixtures/autosave-2.ron");
const EARLIER_2: &str = include_str!("fixtures/transcript-2.ron");

/// `a` counts, `b` ends, `c` quits, `d` asks without end, and `e` counts at length.
fn game() -> Story {
    let count = || vec![Action::Add("x".into(), 1.into()).into(), show("x")];
    let ask = Action::Ask("y".into(), 2.into(), Answering::Optional).into();
    let menu = Action::While(!var("y").is(2), [count(), vec![ask]].concat());
    story(vec![
        on("a", count()),
        on("b", vec![say("The end."), Action::End(None).into()]),
        on("c", vec![Action::Service(Service::Quit).into()]),
        on("d", vec![menu.into()]),
        on("e", [vec![say(&"long ".repeat(2000))], count()].concat()),
    ])
}

/// Stores until it is told how many more writes it has.
#[derive(Clone)]
struct Failing(MemoryStorage, Arc<AtomicUsize>);

impl Storage for Failing {
    fn write(&mut self, key: &Key, text: &str) -> io::Result<()> {
        let left = self.1.try_update(Ordering::SeqCst, Ordering::SeqCst, |n| n.checked_sub(1));
        left.map_err(|_| io::Error::other("it is full")).and_then(|_| self.0.write(key, text))
    }
    fn read(&self, key: &Key) -> io::Result<Option<String>> {
        self.0.read(key)
    }
    fn remove(&mut self, key: &Key) -> io::Result<()> {
        self.0.remove(key)
    }
    fn set_aside(&mut self, key: &Key) -> io::Result<String> {
        self.0.set_aside(key)
    }
    fn list(&self) -> Vec<Key> {
        self.0.list()
    }
    fn now(&self) -> Timestamp {
        self.0.now()
    }
}

struct Shelf {
    machine: Arc<Machine>,
    storage: Failing,
    sessions: u128,
}

impl Shelf {
    fn new() -> Shelf {
        let storage = Failing(MemoryStorage::default(), Arc::new(usize::MAX.into()));
        Shelf { machine: machine(game()), storage, sessions: 0 }
    }

    fn setup(&self, id: u128) -> Setup {
        let mut setup = Setup::new(1);
        (setup.autosave, setup.attended) = (Some(GameId(id)), true);
        setup.storage = Box::new(self.storage.clone());
        setup
    }

    /// The first session has the ID 1, the next 2.
    fn open(&mut self) -> Session {
        self.sessions += 1;
        Session::new(self.machine.clone(), self.setup(self.sessions)).unwrap()
    }

    fn reopen(&self, id: u128) -> Option<Session> {
        Session::reopen(self.machine.clone(), self.setup(id)).map(|found| found.session)
    }

    fn resume(&mut self) -> Session {
        let mut session = self.open();
        assert!(session.offer().is_some());
        session.answer_offer(true);
        session.store();
        session
    }

    /// Plays a new game.
    fn play(&mut self, lines: &str) -> Session {
        let mut session = self.open();
        play(&mut session, lines);
        session
    }

    /// The moves of each listed game, with `!` after one that has ended.
    fn moves(&mut self) -> String {
        let moves = |description: &str| {
            let count = description.split(' ').nth(1).unwrap().to_owned();
            count + if description.contains("ended") { "!" } else { "" }
        };
        Vec::from_iter(self.open().games().iter().map(|game| moves(&game.description))).join(" ")
    }

    fn store(&mut self, key: Key, text: &str) {
        self.storage.write(&key, text).unwrap();
    }
}

fn play(session: &mut Session, lines: &str) {
    for line in lines.split_whitespace() {
        session.input(&line.replace('_', " "));
        session.store();
    }
}

fn transcript(session: &Session) -> String {
    Script::new(&**session.engine(), None).transcript("t", "", session.transcript())
}

#[test]
fn no_game_removes_another() {
    let cases: &[(&[&str], &str)] = &[
        (&["", "/help", "c y n n"], ""),
        (&["a a a", "f"], "1 3"),
        (&["a a a /restart"], "3"),
        (&["a a a /restart /restart a"], "1 3"),
        (&["a a a c y n y a"], "1 3"),
        (&["a a a /restart /undo"], "3"),
        (&["a a a /restart /undo /restart /undo a"], "4"),
        (&["a /save a a /load /load"], "1 3"),
        (&["a a a", "a b"], "3 2!"),
        (&["a b /undo"], "1"),
        (&["d 1 1"], "3"),
    ];
    for (games, expected) in cases {
        let mut shelf = Shelf::new();
        games.iter().for_each(|lines| drop(shelf.play(lines)));
        assert_eq!(shelf.moves(), *expected, "{games:?}");
    }
}

#[test]
fn the_latest_game_in_progress_is_offered_and_listed_once() {
    let mut shelf = Shelf::new();
    for lines in ["a a a", "a a", "a b"] {
        shelf.play(lines);
    }
    let offer = "Your last game: hall, 2 moves, just now. /games lists 2 more.";
    assert_eq!(shelf.open().offer(), Some(offer));
    for count in 3..30 {
        let mut session = shelf.resume();
        check(&mut session, &[&format!("a = {count}")]);
        session.store();
    }
    assert_eq!(shelf.moves(), "29 3 2!");
    assert_eq!(shelf.storage.list().len(), 3 + 20);
}

#[test]
fn another_game_is_resumed_by_its_number_in_the_list() {
    let mut shelf = Shelf::new();
    shelf.play("a a a");
    shelf.play("a b");
    let mut session = shelf.play("a");
    let list = session.input("/games").text();
    assert!(list.starts_with(" 1  hall, 3 moves, just now\n 2  hall, 2 moves, ended"), "{list}");
    shelf.play("f f f f f");
    check(&mut session, &["/resume 3 = !no such game", "/resume 1 =", "a = 4"]);
    session.store();
    assert_eq!(shelf.moves(), "4 1 5 2!");
    check(&mut session, &["/resume 3 = The end.", "/undo =", "a = 2"]);
}

#[test]
fn twenty_games_stay_and_the_longest() {
    let mut shelf = Shelf::new();
    shelf.play(&"a ".repeat(50));
    for moves in 1..=25 {
        shelf.play(&"a ".repeat(moves));
        shelf.play("b");
    }
    let kept = Vec::from_iter((6..=25).rev().chain([50]).map(|moves| moves.to_string()));
    assert_eq!(shelf.moves(), kept.join(" ") + &" 1!".repeat(20));
}

#[test]
fn loading_again_and_again_pushes_no_game_off_the_shelf() {
    let mut shelf = Shelf::new();
    shelf.play("a a a a a a a a a");
    shelf.play("a a a a a");
    shelf.play(&format!("a /save {}", "a /load f /load ".repeat(15)));
    assert_eq!(shelf.moves(), format!("1 5 9{}", " 2".repeat(20)));
}

#[test]
fn a_number_at_the_offer_is_played_only_if_it_fits_what_was_on_show() {
    let mut edited = game();
    edited.variables["x"].initial = Value::Number(100);
    let cases = [
        ("d 1", game(), "1", true),
        ("d 1", edited.clone(), "1", false),
        ("a", edited, "a", true),
        ("a c y y", game(), "1", false),
        ("a c y n n", game(), "a", true),
        ("a", game(), " Yes", false),
    ];
    for (played, story, line, is_played) in cases {
        let mut shelf = Shelf::new();
        shelf.play(played);
        shelf.machine = machine(story);
        let mut session = shelf.open();
        assert_eq!(session.reply_to_offer(line), is_played, "{played}");
        assert!(session.transcript().exchanges().len() > 1);
    }
}

#[test]
fn a_game_that_was_dropped_while_it_is_played_is_stored_whole_again() {
    let mut shelf = Shelf::new();
    let mut first = shelf.play("e e e e e e");
    (0..21).for_each(|_| drop(shelf.play("a a a a a a a")));
    assert!(shelf.reopen(1).is_none());
    play(&mut first, "a");
    assert_eq!(transcript(&shelf.reopen(1).unwrap()), transcript(&first));
}

#[test]
fn a_game_is_reopened_as_it_was_and_resumed_from_before_a_dialogue() {
    let mut shelf = Shelf::new();
    shelf.play("a c y");
    play(&mut shelf.resume(), "a a");
    assert_eq!(shelf.moves(), "3");
    let mut tab = shelf.reopen(1).unwrap();
    assert_eq!((tab.offer(), tab.frame().text().as_str()), (None, "Save first (y/n)?"));
    check(&mut tab, &["/undo =", "a = 2"]);
    tab.store();
    assert_eq!(shelf.moves(), "2 3");
}

#[test]
fn a_reserved_game_is_reopened_with_its_offer() {
    let mut shelf = Shelf::new();
    shelf.play("a");
    let mut tab = shelf.open();
    tab.reserve();
    tab.store();
    assert!(shelf.reopen(2).unwrap().offer().is_some());
    assert_eq!(shelf.moves(), "1");
}

#[test]
fn the_whole_transcript_is_resumed_and_little_is_written_for_a_move() {
    let mut shelf = Shelf::new();
    let before = transcript(&shelf.play(&"a ".repeat(3000)));
    assert!(shelf.storage.read(&Key::Autosave(GameId(1))).unwrap().unwrap().len() < 32 << 10);
    assert_eq!(transcript(&shelf.open()), before);
    shelf.resume();
    assert_eq!(transcript(&shelf.resume()), before);

    shelf.storage.remove(&Key::Transcript(GameId(shelf.sessions))).unwrap();
    assert!(transcript(&shelf.resume()).starts_with("Transcript of t\n\n[Earlier turns are left"));
}

/// A kill is a storage that takes no more writes.
#[test]
fn a_kill_after_any_write_loses_no_more_than_its_turn() {
    let lines = "e e e e e e /restart e e e e e /resume_1 e e e e e";
    for writes in 1..35 {
        let mut shelf = Shelf::new();
        shelf.storage.1.store(writes, Ordering::SeqCst);
        let (mut session, mut safe) = (shelf.open(), Vec::new());
        for line in lines.split(' ') {
            play(&mut session, line);
            if session.frame().error.is_some() {
                break;
            }
            safe.push(transcript(&session));
        }
        shelf.storage.1.store(usize::MAX, Ordering::SeqCst);
        let mut reader = shelf.open();
        let stored = Vec::from_iter(reader.games().iter().map(|game| {
            reader.resume(game.id).unwrap();
            transcript(&reader)
        }));
        assert!(stored.iter().all(|text| !text.contains("left out")), "after {writes}");
        for text in safe.iter().filter(|text| !text.ends_with("/restart\n\n")) {
            assert!(stored.iter().any(|it| it.starts_with(text.trim_end())), "after {writes}");
        }
    }
}

#[test]
fn a_failure_is_told_once_and_made_up_for() {
    let mut shelf = Shelf::new();
    let mut session = shelf.play("a");
    shelf.storage.1.store(0, Ordering::SeqCst);
    play(&mut session, "a a /restart a");
    assert_eq!(
        transcript(&session).matches("cannot be saved automatically: it is full").count(),
        1
    );
    shelf.storage.1.store(usize::MAX, Ordering::SeqCst);
    play(&mut session, "a");
    assert_eq!(shelf.moves(), "2 3");
}

#[test]
fn a_game_that_loses_answers_to_an_edit_stays_listed_as_it_was() {
    let mut shelf = Shelf::new();
    shelf.play("d 1 1 1");
    let mut edited = game();
    edited.variables["x"].initial = Value::Number(100);
    shelf.machine = machine(edited);
    let found = Session::reopen(shelf.machine.clone(), shelf.setup(1)).unwrap();
    assert!(found.has_other_prompt);
    let session = shelf.resume();
    assert_eq!(session.frame().text(), "101");
    assert!(matches!(session.frame().expects, Expects::Number { .. }));
    assert_eq!(shelf.moves(), "1 4");
}

#[test]
fn format_1_is_resumed_and_left_where_it_is() {
    let mut shelf = Shelf::new();
    let mut story = game();
    story.places.insert("2".into(), Place::default());
    story.variables.insert("first turn".into(), number());
    shelf.machine = machine(story);
    shelf.store(Key::Autosave(GameId::FORMAT_1), FORMAT_1);
    (0..21).for_each(|_| drop(shelf.play("b")));
    let session = shelf.resume();
    assert_eq!((session.place(), session.scene().music.as_deref()), ("2", Some("3")));
    let said =
        "\nA hall.\n\n> /undo\n[There is nothing to undo.]\n\n> /save\n[Saved.]\n\n> n\nA yard.";
    assert!(transcript(&session).contains(said), "{}", transcript(&session));
    assert_eq!(shelf.storage.read(&Key::Autosave(GameId::FORMAT_1)).unwrap().unwrap(), FORMAT_1);
}

#[test]
fn format_2_is_what_is_written_and_is_read_with_its_earlier_transcript() {
    let mut shelf = Shelf::new();
    shelf.play("a /nothing d 1 2 b");
    assert_eq!(shelf.storage.read(&Key::Autosave(GameId(1))).unwrap().unwrap(), FORMAT_2);

    shelf.store(Key::Autosave(GameId(7)), &FORMAT_2.replace("first: 0", "first: 2"));
    shelf.store(Key::Transcript(GameId(7)), EARLIER_2);
    let mut session = shelf.reopen(7).unwrap();
    assert!(transcript(&session).starts_with("Transcript of t\n\nA hall.\n\n> Onward\nA yard.\n"));
    check(&mut session, &["a = !over", "/undo =", "a = 4"]);
}

#[test]
fn a_damaged_autosave_is_set_aside_and_any_other_that_does_not_run_is_left() {
    let cases = [
        (FORMAT_2[..FORMAT_2.len() / 2].to_owned(), "damaged at line", false),
        (String::new(), "damaged", false),
        (FORMAT_2.replace("The end.", "\\u{1b}[2J"), "damaged at line", false),
        (FORMAT_2.replacen("version: 2", "version: 3", 1), "format 3", true),
        (
            FORMAT_2.replace("Nothing,\n    now", "Move,\n    now").replace("Prepare", "Respond"),
            "It is kept",
            true,
        ),
    ];
    for (text, cause, stays) in cases {
        let (mut shelf, key) = (Shelf::new(), Key::Autosave(GameId(9)));
        shelf.play("a");
        shelf.store(key.clone(), &text);
        let session = shelf.open();
        let error = session.frame().error.clone().unwrap_or_default();
        assert!(error.contains(cause) && session.offer().is_some(), "{error} for {text}");
        assert_eq!(shelf.storage.list().contains(&key), stays, "{cause}");
    }
}
