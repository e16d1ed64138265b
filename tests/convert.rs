//! `koine convert` and the files that it touches.

use std::fs;

use crate::support::{Folder, assert_contains};

const GAME: &str = "@eng.adh\n[Locations]\n#1,Hall,art/hall.png,0\nA hall.\n";
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\nhall";

fn with_game() -> Folder {
    let folder = Folder::with(&[("in/game.adv", GAME), ("out/game.ron", "old")]);
    folder.write("in/art/hall.png", PICTURE);
    folder
}

fn convert(folder: &Folder, source: &str, target: &str, output: &str) -> crate::support::Run {
    folder.koine(&["convert", source, "--to", target, "-o", output], "")
}

#[test]
fn the_result_plays_and_has_its_pictures() {
    let folder = with_game();
    convert(&folder, "in/game.adv", "ron", "out/game.ron").exits(0);
    assert_eq!(folder.play(&["out/game.ron"], &["look"]), folder.play(&["in/game.adv"], &["look"]));
    assert_eq!(fs::read(folder.path("out/art/hall.png")).unwrap(), PICTURE);
}

#[test]
fn a_different_file_of_a_pictures_name_stays() {
    let folder = with_game();
    folder.write("out/art/hall.png", "mine");
    for _ in 0..2 {
        convert(&folder, "in/game.adv", "mac", "out/game.adv").exits(0);
    }
    assert_eq!(folder.read("out/art/hall.png"), "mine");
    assert_eq!(fs::read(folder.path("out/art/hall2.png")).unwrap(), PICTURE);
    assert_eq!(fs::read_dir(folder.path("out/art")).unwrap().count(), 2);
    assert_contains(&folder.read("out/game.adv"), &["art/hall2.png"]);
}

#[test]
fn no_picture_is_copied_outside_the_outputs_folder() {
    let folder = Folder::with(&[("a/in/game.adv", &GAME.replace("art/", "../")), ("b/out/x", "")]);
    folder.write("a/hall.png", PICTURE);
    let command = ["convert", "a/in/game.adv", "--allow", "a", "--to", "mac", "-o", "b/out/g.adv"];
    folder.koine(&command, "").exits(0);
    assert!(folder.path("b/out/hall2.png").exists() && !folder.path("b/hall.png").exists());
}

#[test]
fn a_failure_leaves_the_output_alone() {
    let folder = with_game();
    folder.write("in/game.adv", format!("{GAME}[Actions]\nthen goto 7\n"));
    convert(&folder, "in/game.adv", "ron", "out/game.ron").exits(1);
    assert_eq!(folder.read("out/game.ron"), "old");
}

#[test]
fn a_source_is_never_overwritten() {
    let folder = Folder::with(&[("game.adv", "@part.adh\n"), ("part.adh", GAME)]);
    for output in ["./game.adv", "part.adh"] {
        assert_contains(
            &convert(&folder, "game.adv", "mac", output).exits(1).err,
            &["part of the story"],
        );
    }
    assert_eq!(folder.read("part.adh"), GAME);
}

#[test]
fn positions_change_neither_a_result_nor_what_is_said_of_it() {
    let source = "@eng.adh\n[Locations]\n#1,Hall\nA hall.\n[Actions]\nif verb north\nthen pause 1\n\
        if verb south\nthen pause 1\n";
    let folder = Folder::with(&[("a.adv", source)]);
    let convert = |from: &str, target: &str, to: &str| {
        let run = folder.koine(&["convert", from, "--to", target, "-o", to], "").exits(0);
        (folder.read(to), run.err)
    };
    let (ron, _) = convert("a.adv", "ron", "a.ron");
    let bare = ron.lines().filter(|line| !line.trim_start().starts_with("at: ("));
    folder.write("bare.ron", Vec::from_iter(bare).join("\n"));
    let direct = convert("a.adv", "mac", "direct.adv");
    assert_eq!(convert("a.ron", "mac", "back.adv"), direct);
    assert_eq!(convert("bare.ron", "mac", "bare.adv"), direct);
    let (_, losses) = convert("bare.ron", "tag", "german.adv");
    assert_eq!(losses.matches("pause").count(), 1, "{losses}");
}

#[test]
fn an_output_whose_name_would_keep_it_from_being_played_is_named_as_such() {
    let folder = with_game();
    for (target, output) in [("mac", "new.mac"), ("tag", "new.TAG"), ("mac", "eng.adh")] {
        let run = convert(&folder, "in/game.adv", target, output).exits(1);
        assert_contains(&run.err, &["name the output .adv"]);
        assert!(!folder.path(output).exists());
    }
    let run = convert(&folder, "in/game.adv", "tag", "new.mac").exits(0);
    assert_contains(&run.err, &["play it with --dialect tag"]);
    assert_contains(&folder.koine(&["new.mac", "--dialect", "tag"], "").exits(0).out, &["A hall."]);
    assert!(!convert(&folder, "in/game.adv", "tag", "new").exits(0).err.contains("--dialect"));
}

#[test]
fn a_gamebook_gets_each_picture_once() {
    let folder = Folder::with(&[("in/game.adv", &GAME.replace("art/", ""))]);
    folder.write("in/hall.png", PICTURE);
    convert(&folder, "in/game.adv", "hlpview", "out/game.prg").exits(0);
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 2);
    assert_eq!(fs::read(folder.path("out/HALL.png")).unwrap(), PICTURE);
}

#[test]
fn a_tune_that_cannot_be_copied_fails_a_strict_conversion() {
    let files =
        [("in/a.prg", "@A\nDATA \"\\M[1]\",\"\"\n"), ("in/1.ogg", "OggS"), ("out/1.ogg", "mine")];
    let folder = Folder::with(&files);
    let command = ["convert", "in/a.prg", "--to", "ron", "--strict", "-o", "out/a.ron"];
    assert_contains(&folder.koine(&command, "").exits(1).err, &["`1.ogg`", "nothing is written"]);
    assert!(!folder.path("out/a.ron").exists());
}

#[test]
fn a_loss_points_at_its_word() {
    let folder = Folder::with(&[("a.adv", "@eng.adh\n[Locations]\n#1,Hall\nA hall.\nA café.\n")]);
    let run = convert(&folder, "a.adv", "hlpview", "a.prg").exits(0);
    assert_contains(&run.err, &["a.adv:5:6: warning: the console has no `é`, and shows `e`"]);
}

#[test]
fn a_port_says_once_that_replies_change_and_replaces_no_file_of_the_librarys() {
    let folder = with_game();
    let port = || {
        let arguments =
            ["convert", "in/game.adv", "--port", "--to", "inform6", "-o", "out/game.inf"];
        folder.koine(&arguments, "").exits(0).err
    };
    assert_eq!(port().matches("standard replies change").count(), 1);
    assert_contains(&fs::read_to_string(folder.path("out/infglk.h")).unwrap(), &["glk_select"]);
    folder.write("out/infglk.h", "mine");
    port();
    assert_eq!(fs::read(folder.path("out/infglk.h")).unwrap(), b"mine");
}
