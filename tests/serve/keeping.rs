//! Each tab gets its own game back from a server that was started again.

use std::io::Write;
use std::time::Duration;

use serde_json::json;

use super::client::{Server, edit};
use super::{BOOK, WELL};
use crate::support::{Folder, assert_contains, kills};

/// Plays each game in a tab of its own, kills the server, and returns the games' paths.
fn played<const N: usize>(folder: &Folder, story: &str, games: [&[&str]; N]) -> [String; N] {
    let server = Server::start(folder, story);
    games.map(|lines| {
        let mut tab = server.open();
        tab.play(lines);
        tab.path
    })
}

#[test]
fn under_the_same_id_whatever_it_was_doing() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let games = [&["dig", "dig"][..], &["dig", "/restart"], &["dig", "leave"], &["save"], &[]];
    let [long, restarted, ended, saving, fresh] = played(&folder, "well.adv", games);
    let server = Server::start(&folder, "well.adv");
    assert_contains(server.tab(&long).play(&["dig"]), &["far: 3."]);
    assert_contains(server.tab(&restarted).play(&["dig"]), &["far: 1."]);
    assert_eq!(server.tab(&ended).look().update["frame"]["ended"], true);
    assert_contains(server.tab(&ended).play(&["/undo", "dig"]), &["far: 2."]);
    assert_eq!(server.tab(&saving).act(json!({ "input": "4" })).update["saves"][0]["name"], "4");
    assert_eq!(server.tab(&fresh).look().update["offers_resume"], true);
    assert_eq!(server.get(&format!("/games/{:032}", 5)).status, 404);
}

#[test]
fn even_if_another_tab_has_resumed_it() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let [first] = played(&folder, "well.adv", [&["dig"]]);
    Server::start(&folder, "well.adv").open().act(json!({ "reply": "dig" })).play(&["dig"]);
    let server = Server::start(&folder, "well.adv");
    assert_contains(&server.open().update["offer"].to_string(), &["Yard, 3 moves, just now.\""]);
    assert_eq!(server.get(&format!("{first}?revision=0")).status, 200);
    assert_contains(server.tab(&first).play(&["dig"]), &["far: 2."]);
}

#[test]
fn a_number_for_an_earlier_page_is_not_played() {
    let folder = Folder::with(&[("book.prg", BOOK)]);
    let [path] = played(&folder, "book.prg", [&["1", "back"]]);
    folder.write("book.prg", BOOK.replace("A fork.", r"A fork.\L[@]Give up\n"));
    let server = Server::start(&folder, "book.prg");
    let mut tab = server.tab(&path);
    assert_contains(tab.play(&["1"]), &["Give up"]);
    assert_contains(&tab.transcript(), &["story has changed", "Choose again"]);
    assert_contains(tab.play(&["2"]), &["A marsh."]);
}

#[test]
fn the_other_games_are_listed_and_can_be_taken_up() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    tab.play(&["dig", "dig", "/restart", "north"]);
    let shelf = |path: &str| server.get(&format!("{path}/shelf")).json();
    let games = shelf(&tab.path);
    assert_eq!(games[0]["description"], "Yard, 2 moves, just now");
    assert_eq!(tab.act(json!({ "switch": games[0]["id"] })).update["whole"], true);
    assert_contains(tab.play(&["dig"]), &["far: 3."]);
    assert_contains(&shelf(&tab.path).to_string(), &["[{\"description\":\"Lane, 1 move"]);
}

#[test]
fn a_long_transcript_outlasts_resuming_and_an_edit() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    played(&folder, "well.adv", [&["dig"; 520]]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    tab.act(json!({ "resume": true })).play(&["dig"]);
    edit(&folder, "well.adv", &WELL.replace("Holes", "Pits"));
    assert_contains(&tab.look().update["turns"][0].to_string(), &["transcript has the earlier"]);
    assert_contains(&tab.transcript(), &["Holes so far: 1.", "far: 520.", "Pits so far: 521."]);
}

#[test]
fn a_slot_is_told_from_a_save_that_has_its_number_for_a_name() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    tab.play(&["/save 1", "north", "save", "1"]);
    let saves = json!([{ "is_slot": false, "name": "1" }, { "is_slot": true, "name": "#1" }]);
    assert_eq!(server.get(&format!("{}/saves", tab.path)).json(), saves);
    assert_contains(tab.play(&["/load 1"]), &["A yard"]);
    assert_contains(tab.play(&["/load #1"]), &["A muddy lane."]);
}

#[test]
fn a_kill_loses_only_the_turn_in_progress() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let paths = played(&folder, "well.adv", [&["dig"], &["dig"]]);
    let mut seen = [1, 1];
    for round in 0..kills() {
        let server = Server::start(&folder, "well.adv");
        for (path, seen) in paths.iter().zip(&mut seen) {
            let text = server.tab(path).play(&["dig"]).to_owned();
            let now: usize = text.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
            assert!((1..=2).contains(&(now - *seen)), "round {round}: {now} after {seen}");
            *seen = now;
        }
        let (path, mut stream) = (&paths[round as usize % 2], server.connect());
        let head = "Host: localhost\r\nContent-Length: 15";
        write!(stream, "POST {path} HTTP/1.1\r\n{head}\r\n\r\n{{\"input\":\"dig\"}}").unwrap();
        std::thread::sleep(Duration::from_micros(round * 997 % 4000));
    }
    let server = Server::start(&folder, "well.adv");
    for (path, seen) in paths.iter().zip(seen) {
        assert!(server.tab(path).transcript().matches("Holes so far").count() >= seen);
    }
    folder.assert_tidy("saves");
}
