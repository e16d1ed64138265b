//! An author edits the story while it is being played.

use serde_json::json;

use super::client::{Server, edit};
use super::{BOOK, WELL};
use crate::support::{Folder, assert_contains, ptc};

fn pits() -> String {
    WELL.replace("Holes", "Pits")
}

#[test]
fn every_tab_replays_its_own_input() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    let (mut first, mut second) = (server.open(), server.open());
    first.play(&["dig", "dig", "/undo", "burrow"]);
    second.play(&["north"]);
    let poll = format!("{}?revision={}", first.path, first.update["revision"]);
    assert_eq!(server.get(&poll).status, 204);

    edit(&folder, "well.adv", &pits().replace("DIG", "DIG,BURROW"));
    assert_eq!(server.get(&poll).status, 200);
    assert_contains(&first.transcript(), &["Pits so far: 1.", "Undone", "burrow\nPits so far: 2."]);
    assert_contains(second.play(&["dig"]), &["Pits so far: 1."]);
    assert_eq!(second.update["whole"], true);
    assert_eq!(second.update["frame"]["place"], "2");
}

#[test]
fn errors_are_shown_while_the_last_good_version_runs() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    edit(&folder, "well.adv", &pits().replace("then quit", "then frolic"));
    assert_contains(tab.play(&["dig"]), &["Holes so far: 1."]);
    assert_contains(tab.update["problems"][0].as_str().unwrap(), &["well.adv:20:", "then frolic"]);

    std::fs::remove_file(folder.path("well.adv")).unwrap();
    assert_contains(tab.look().update["problems"][0].as_str().unwrap(), &["cannot find"]);
    edit(&folder, "well.adv", &pits());
    assert_contains(tab.look().text(), &["Pits so far: 1."]);
    assert_eq!(tab.update["problems"], json!([]));
}

#[test]
fn a_new_include_is_watched_before_it_exists() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    tab.play(&["dig"]);
    edit(&folder, "well.adv", &(WELL.replace("message 1", "message 2") + "@more.adh\n"));
    assert_contains(tab.look().update["problems"][0].as_str().unwrap(), &["more.adh"]);
    edit(&folder, "more.adh", "[Messages]\n#x,Clay.\n");
    assert_contains(tab.look().update["problems"][0].as_str().unwrap(), &["more.adh:2:"]);
    for text in ["Clay.", "Sand."] {
        edit(&folder, "more.adh", &format!("[Messages]\n#2,{text}\n"));
        assert_contains(tab.look().text(), &[text]);
    }
}

#[test]
fn a_replay_writes_no_saves_and_loads_what_was_loaded_then() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    let (mut author, mut other) = (server.open(), server.open());
    author.play(&["dig", "/save a", "save", "1", "dig", "dig", "/load a", "dig"]);
    other.play(&["north", "/save a", "save", "1", "y"]);
    let saves = || ["a.save", "sv1"].map(|end| folder.read(&format!("saves/well.{end}")));
    let before = saves();

    edit(&folder, "well.adv", &pits());
    assert_contains(author.look().text(), &["Pits so far: 2."]);
    assert_eq!(saves(), before);
    assert_contains(author.play(&["/load a"]), &["A muddy lane."]);
}

#[test]
fn a_resumed_game_is_replayed_from_where_it_resumed() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    server.open().play(&["dig", "dig"]);
    let mut tab = server.open();
    tab.act(json!({ "resume": true })).play(&["dig"]);
    edit(&folder, "well.adv", &pits());
    assert_contains(tab.look().text(), &["Pits so far: 3."]);
}

#[test]
fn a_link_is_found_again_when_it_is_moved_or_reworded() {
    let folder = Folder::with(&[("book.prg", BOOK)]);
    let server = Server::start(&folder, "book.prg");
    let mut tab = server.open();
    tab.play(&["2"]);
    for (old, new) in [("A fork.", r"\L[@START]Stay\n"), ("]Right", "]East")] {
        edit(&folder, "book.prg", &BOOK.replace(old, new).replace("meadow", "lawn"));
        assert_contains(tab.look().text(), &["A lawn."]);
    }
}

#[test]
fn a_move_after_an_edit_means_what_the_player_saw() {
    let folder = Folder::with(&[("book.prg", BOOK)]);
    let server = Server::start(&folder, "book.prg");
    let mut tab = server.open();
    edit(&folder, "book.prg", &BOOK.replace("A fork.", r"\L[@START]Stay\n"));
    assert_contains(tab.play(&["2"]), &["A meadow."]);
}

#[test]
fn a_picture_from_the_console_is_served_as_png_and_follows_its_file() {
    let folder = Folder::with(&[("book.prg", "@A\nDATA \"\\I[MAP]\\L[@A]Again\",\"\"\n")]);
    folder.write("RGRP000.PTC", ptc::export("MAP", &ptc::picture(|_, _| 67)));
    let server = Server::start(&folder, "book.prg");
    let colour = || {
        server.open();
        let png = server.get("/picture?name=MAP.png").body;
        image::load_from_memory(&png).unwrap().into_rgb8()[(0, 0)].0
    };
    assert_eq!(colour(), [255, 0, 0]);
    // A byte more, so that the change shows however coarse the file's date is.
    folder.write("RGRP000.PTC", [ptc::export("MAP", &ptc::picture(|_, _| 242)), vec![0]].concat());
    assert_eq!(colour(), [0, 0, 255]);
}

#[test]
fn an_answer_is_not_replayed_into_an_edited_story() {
    let asking = WELL.replace("then inc holes, message 1", "then mchoice holes 5, message 1");
    let folder = Folder::with(&[("well.adv", &asking)]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    tab.play(&["dig", "3", "north"]);
    edit(
        &folder,
        "well.adv",
        &asking.replace("holes 5,", "holes 5, quit,").replace("muddy", "dry"),
    );
    assert_contains(tab.look().text(), &["A dry lane."]);
    assert_contains(&tab.transcript(), &["> 3\nHoles so far: 3."]);
}

#[test]
fn a_game_that_an_edit_leads_elsewhere_stays_on_the_shelf_as_it_was() {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    let mut tab = server.open();
    tab.play(&["north", "dig"]);
    edit(&folder, "well.adv", &WELL.replace("yard.png,0,2", "yard.png,0"));
    assert_eq!(tab.look().update["frame"]["place"], "1");
    assert_contains(&tab.transcript(), &["/games keeps it as it was"]);
    assert_contains(tab.play(&["/resume 1"]), &["A muddy lane."]);
}
