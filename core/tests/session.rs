//! The player's commands, and the story's own dialogues.

use koine_core::story::*;
use koine_core::{Expects, MemoryStorage, Request, Session, Setup};

use crate::support::*;

fn game() -> Story {
    story(vec![
        on("a", vec![Action::Roll("x".into(), 1.into(), 30_000.into()).into(), show("x")]),
        on("b", vec![Action::Ask("y".into(), 2.into(), Answering::Optional).into(), show("y")]),
        on("c", vec![Action::Service(Service::Save).into()]),
        on("d", vec![Action::Service(Service::Load).into()]),
        on("e", vec![Action::Service(Service::Quit).into()]),
        on("f", vec![say("The end."), Action::End(None).into()]),
    ])
}

#[test]
fn undo_restores_the_dice() {
    let mut session = start(game());
    let rolls: Vec<_> = (0..100).map(|_| session.input("a").text()).collect();
    for roll in rolls.iter().rev() {
        check(&mut session, &["/undo =", &format!("a = {roll}"), "/UNDO ="]);
    }
    check(&mut session, &["/undo = !nothing to undo"]);
}

#[test]
fn undo_names_the_move_and_repeats_only_what_is_needed_to_go_on() {
    let mut story = game();
    story.routines.insert("view".into(), Routine::library(vec![say("A hall.")]));
    story.turn.view = Some("view".into());
    let mut session = start(story);
    for line in ["a", "e", "no"] {
        session.input(line);
    }
    for (text, notice) in
        [("Really quit (y/n)?", "Undone. Taken back: no"), ("A hall.", "Undone. Taken back: e")]
    {
        let frame = session.input("/undo");
        assert_eq!((frame.text(), &frame.notices[..]), (text.into(), &[notice.into()][..]));
    }
}

#[test]
fn undo_is_bounded() {
    let mut session = start(game());
    for _ in 0..1500 {
        session.input("a");
    }
    let levels = (0..).take_while(|_| session.input("/undo").error.is_none()).count();
    assert!((1000..=1100).contains(&levels), "{levels}");
}

/// Undo and refusals replay inputs. They must arrive where a copy of each game would.
#[test]
fn going_back_agrees_with_keeping_every_game() {
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    let mut story = game();
    let fails = vec![Statement::set("x", 7), Action::Fail("broken".into()).into()];
    story.routines["respond"].body.push(Statement::when(var("y").is(2).and(verb_is("a")), fails));
    let mut session = start(story);
    let moment = |session: &Session| (session.snapshot().unwrap(), session.frame().expects);
    let mut moments = vec![moment(&session)];
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for round in 0..1200 {
        // Long stretches of plain moves, so that stages fill up.
        let lines = match round / 150 % 2 {
            0 => "a a a b 1 2 ? c d e f y n /undo /undo /save /load /restart",
            _ => "x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x 1 n /restart",
        };
        let lines: Vec<_> = lines.split(' ').collect();
        let line = lines[dice.next_u32() as usize % lines.len()];
        session.input(line);
        match session.has_moved() {
            true if line == "/undo" => {
                moments.pop();
                assert_eq!(Some(&moment(&session)), moments.last(), "round {round}");
            }
            true => moments.push(moment(&session)),
            false => assert_eq!(moment(&session).0, moments.last().unwrap().0, "round {round}"),
        }
    }
    for earlier in moments.iter().rev().skip(1).take(900) {
        session.input("/undo");
        assert_eq!(&moment(&session), earlier);
    }
}

#[test]
fn player_commands_and_empty_lines_take_no_turn() {
    let mut session = start(game());
    for line in ["", "  ", "/help", "/save", "/nonsense", "/transcript x", &"a".repeat(70_000)] {
        session.input(line);
        assert_eq!(session.status().as_deref(), Some("1"), "{line}");
        assert!(session.input("/undo").refused, "{line}");
    }
    assert_eq!(session.input("/quit").request, Some(Request::Quit));
}

#[test]
fn player_commands_work_after_the_end() {
    let mut session = start(game());
    check(
        &mut session,
        &["f = The end.", "a = !over", "/save end =", "/undo =", "f = The end.", "/restart ="],
    );
    assert!(!session.frame().ended());
    check(&mut session, &["/restore end = The end."]);
    assert!(session.frame().ended());
}

#[test]
fn loading_neither_gains_nor_loses_a_tick() {
    for (save, load) in
        [(&["/save"][..], &["/load"][..]), (&["c", "4"], &["d", "4"]), (&["c", "4"], &["/load 4"])]
    {
        let mut session = start(game());
        let mut play = |lines: &[&str]| {
            lines.iter().for_each(|line| assert_eq!(session.input(line).error, None));
            (session.status(), session.input("a").text())
        };
        play(&[]);
        assert_eq!(play(save), play(load));
    }
}

#[test]
fn slots_in_use_are_shown_and_replaced_only_on_a_yes() {
    let (machine, storage) = (machine(game()), MemoryStorage::default());
    let begin = |attended| {
        let mut setup = Setup::new(1);
        (setup.storage, setup.attended) = (Box::new(storage.clone()), attended);
        Session::new(machine.clone(), setup).unwrap()
    };
    let which = "= Save in which slot (1-9)?";
    let warning = |moves| format!("8 = Slot 8 is in use: hall, {moves}. Replace it (y/n)?");
    let (ask, again) = (format!("c {which}"), format!("n {which}"));
    // A script is not asked about its own slot.
    check(&mut begin(false), &[&ask, "8 =", &ask, "8 ="]);
    check(&mut begin(false), &[&ask, &warning("2 moves")]);

    let mut session = begin(true);
    let frame = session.input("c");
    assert_eq!(
        (&frame.used_slots[..], &*frame.notices[0]),
        (&[8][..], "In use: 8 (hall, 2 moves).")
    );
    check(&mut session, &[&warning("2 moves"), "8 = !y or n", &again, &warning("2 moves"), "y ="]);
    check(&mut session, &[&ask, &warning("1 move"), "/save =", &format!("/load {which}")]);
}

#[test]
fn a_save_in_the_middle_of_a_question_asks_it_again() {
    let mut session = start(game());
    check(&mut session, &["b =", "/save =", "= 0", "/load ="]);
    assert_eq!(session.frame().expects, Expects::Number { highest: 2, optional: true });
    check(&mut session, &["2 = 2"]);
}

#[test]
fn quitting_confirms_and_offers_to_save_and_restart() {
    let (quit, save, again) =
        ("e = Really quit (y/n)?", "y = Save first (y/n)?", "Begin again (y/n)?");
    let mut session = start(game());
    check(
        &mut session,
        &[quit, "what = !y or n", "no =", quit, save, &format!("n = {again}"), "Yes ="],
    );
    assert_eq!(session.status().as_deref(), Some("1"));
    check(
        &mut session,
        &[
            quit,
            save,
            "y = Save in which slot (1-9)?",
            "10 = !1 to 9",
            &format!("2 = {again}"),
            "n =",
        ],
    );
    assert!(session.frame().ended() && session.frame().request == Some(Request::Quit));
    let error = session.input("/load none").error.as_deref();
    assert_eq!(error, Some("There is no save \"none\". Saved are: slot 2."));
}

#[test]
fn saved_games_are_offered_at_the_start_if_there_are_any() {
    let mut story = game();
    story.presentation.dialogues.phrases.insert(Phrase::OfferLoad, "Go on?".into());
    let (machine, storage) = (machine(story), MemoryStorage::default());
    let begin = || {
        let mut setup = Setup::new(1);
        (setup.storage, setup.offer_load) = (Box::new(storage.clone()), true);
        Session::new(machine.clone(), setup).unwrap()
    };
    check(&mut begin(), &["c = Save in which slot (1-9)?", "1 ="]);
    for (answers, turns) in [(&["n"][..], "1"), (&["y", ""], "1"), (&["y", "1"], "2")] {
        let mut session = begin();
        assert_eq!(session.frame().text(), "Go on?");
        for answer in answers {
            session.input(answer);
        }
        assert_eq!(session.status().as_deref(), Some(turns));
    }
    let mut session = begin();
    check(&mut session, &["y = Load which slot (1-9)?", "/save =", "/load ="]);
    assert_eq!(session.status().as_deref(), Some("1"));
}

#[test]
fn the_name_of_a_save_cannot_leave_its_folder() {
    check(
        &mut start(game()),
        &["/save ../x = !name", "/save Città 2 =", "/load x = !Saved are: \"città 2\""],
    );
}
