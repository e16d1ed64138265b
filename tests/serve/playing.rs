//! Games, transcripts and the autosave.

use serde_json::json;

use super::client::Server;
use super::{BOOK, WELL};
use crate::support::{Folder, assert_contains};

#[test]
fn frames_are_those_of_the_json_player() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let lines = ["dig", "north", "/undo", "xyzzy", "/nothing", "leave"];
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    let mut frames = vec![tab.update["frame"].clone()];
    frames.extend(lines.map(|line| tab.act(json!({ "input": line })).update["frame"].clone()));
    assert_eq!(frames, folder.play(&["well.adv"], &lines));
}

#[test]
fn tabs_have_their_own_games() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    let (mut first, mut second) = (server.open(), server.open());
    first.play(&["dig", "dig"]);
    assert_contains(second.play(&["north", "dig"]), &["Holes so far: 1."]);
    assert_contains(first.play(&["dig"]), &["Holes so far: 3."]);
    assert_eq!(first.update["turns"].as_array().unwrap().len(), 1);
    assert_eq!(first.look().update["turns"].as_array().unwrap().len(), 4);
    assert_eq!(first.update["view"][0]["file"], "yard.png");
}

#[test]
fn the_transcript_is_a_download_and_never_a_file_on_the_server() {
    let folder = Folder::with(&[("book.prg", BOOK)]);
    let server = Server::start(&folder, "book.prg");
    let mut tab = server.open();
    tab.play(&["2", "/transcript walk.txt"]);
    assert_eq!(tab.update["download"], "walk.txt");
    assert!(!folder.path("walk.txt").exists());
    assert_contains(&tab.transcript(), &["Transcript of book\n\nA fork.", "> Right\nA meadow."]);
}

#[test]
fn a_long_game_forgets_its_oldest_turns() {
    let story = WELL.replace("%holes%.", &format!("%holes%.{}", " Dust.".repeat(50_000)));
    let folder = Folder::with(&[("well.adv", &story)]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    tab.play(&["dig"; 16]);
    let transcript = tab.transcript();
    assert_contains(&transcript, &["[Earlier turns are left out.]", "far: 16."]);
    assert!(!transcript.contains("far: 1."));
}

#[test]
fn the_autosave_is_offered_with_its_transcript_after_a_restart() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    Server::start(&folder, "well.adv").open().play(&["dig", "dig"]);
    let server = Server::start(&folder, "well.adv");
    let (mut resumed, mut afresh) = (server.open(), server.open());
    assert_eq!(resumed.update["offers_resume"], true);
    assert_contains(&resumed.transcript(), &["> dig", "Holes so far: 2."]);
    assert_contains(afresh.act(json!({ "resume": false })).play(&["dig"]), &["far: 1."]);
    assert_contains(resumed.act(json!({ "resume": true })).play(&["dig"]), &["far: 3."]);
    assert_contains(&resumed.transcript(), &["far: 1.", "far: 2.", "far: 3."]);
}

#[test]
fn a_damaged_autosave_is_set_aside() {
    let folder = Folder::with(&[("well.adv", WELL), ("saves/well.autosave", "Autosave(vers")]);
    let server = Server::start(&folder, "well.adv");
    let tab = server.open();
    assert_eq!(tab.update["offers_resume"], false);
    assert_contains(&tab.transcript(), &["A yard", "cannot be resumed", "set aside"]);
    assert_eq!(folder.read("saves/well.autosave.damaged-1"), "Autosave(vers");
}

#[test]
fn play_goes_on_where_nothing_can_be_saved() {
    let folder = Folder::with(&[("well.adv", WELL), ("saves", "a file")]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    assert_contains(tab.play(&["dig", "dig"]), &["Holes so far: 2."]);
    assert_eq!(tab.transcript().matches("cannot be saved automatically").count(), 1);
}

#[test]
fn a_packed_story_is_served_with_its_music() {
    let folder = Folder::with(&[("book.prg", BOOK), ("7.ogg", "OggS seven")]);
    folder.koine(&["pack", "book.prg", "-o", "gift.koine"], "").exits(0);
    std::fs::remove_file(folder.path("7.ogg")).unwrap();
    let server = Server::start(&folder, "gift.koine");
    assert_eq!(server.open().update["music"], "7");
    assert_eq!(server.get("/music?name=7").text(), "OggS seven");
}
