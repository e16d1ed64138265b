//! Z-code and Blorbs as files: finding, packing and refusing them, and the story's own saves.

use std::fs;
use std::io::Read;
use std::process::Command;

use serde_json::Value;

use crate::support::{Folder, KOINE, assert_contains, run};

pub const TALLY: &str = include_str!("fixtures/tally.inf");
const FORMAT_2: &[u8] = include_bytes!("fixtures/tally-2.koine");
pub const JPEG: &[u8] = b"\xff\xd8\xff\xe0 and so on";

/// [`TALLY`] as version 5, out of its pack, so that no compiler is needed.
pub fn tally() -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&FORMAT_2[13..]).read_to_end(&mut bytes).unwrap();
    bytes.split_off(4 + "story.zcode".len() + 4)
}

/// The story with a cover, a title and an author.
pub fn blorb() -> Vec<u8> {
    blorb_with(JPEG)
}

pub fn blorb_with(cover: &[u8]) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_be_bytes();
    let chunk =
        |name: &[u8], it: &[u8]| [name, &number(it.len()), it, &[0][..it.len() % 2]].concat();
    let story = chunk(b"ZCOD", &tally());
    let index =
        [number(2), *b"Exec", number(0), number(48), *b"Pict", number(1), number(48 + story.len())];
    let record = b"<bibliographic><title>Tally</title><author>A. Clerk</author></bibliographic>";
    let rest = [chunk(b"JPEG", cover), chunk(b"Fspc", &number(1)), chunk(b"IFmd", record)].concat();
    chunk(b"FORM", &[b"IFRS".to_vec(), chunk(b"RIdx", &index.concat()), story, rest].concat())
}

pub fn with_tally(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, tally());
    folder
}

fn last<'a>(frames: &'a [Value], field: &str) -> &'a str {
    frames.last().unwrap()[field].as_str().unwrap()
}

#[test]
fn z_code_is_known_by_its_content_and_found_by_a_bare_name() {
    for (file, name) in
        [("a.z5", "a"), ("A.Z8", "a"), ("a.dat", "a"), ("a.zip", "a.zip"), ("a", "a")]
    {
        assert_eq!(last(&with_tally(file).play(&[name], &["count"]), "text"), "The tally is 1.");
    }
}

#[test]
fn format_2_still_plays() {
    let folder = Folder::new();
    folder.write("tally.koine", FORMAT_2);
    assert_eq!(last(&folder.play(&["tally"], &["count"]), "text"), "The tally is 1.");
}

#[test]
fn a_pack_plays_as_its_file_does_and_can_be_packed_again() {
    for (name, content) in [("a.z5", tally()), ("a.zblorb", blorb())] {
        let folder = Folder::new();
        folder.write(name, &content);
        folder.koine(&["pack", name], "").exits(0);
        folder.koine(&["pack", "a.koine", "-o", "b.koine"], "").exits(0);
        assert_eq!(folder.play(&["b.koine"], &["count"]), folder.play(&[name], &["count"]));
        let refusal = folder.koine(&["pack", name, "-o", name, "--force"], "").exits(1);
        assert_contains(&refusal.err, &["part of the story"]);
    }
}

#[test]
fn what_needs_rules_says_so() {
    let folder = with_tally("a.z5");
    folder.write("a.koine", FORMAT_2);
    folder.write("a.inf", TALLY);
    for story in ["a.z5", "a.koine", "a.inf"] {
        for command in [
            &["solve"][..],
            &["map", "-o", "out.svg"],
            &["convert", "--to", "ron", "-o", "out.ron"],
            &["render"],
        ] {
            let run = folder.koine(&[command, &[story]].concat(), "").exits(1);
            assert_contains(&run.err, &[story, "needs a story's rules"]);
        }
    }
}

#[test]
fn options_for_other_dialects_are_refused() {
    let folder = with_tally("a.z5");
    for extra in [&["--start", "1"][..], &["--old-rules"], &["--encoding", "cp850"], &["b.z5"]] {
        let run = folder.koine(&[&["a.z5"], extra].concat(), "").exits(1);
        assert_contains(&run.err, &["a.z5", extra[0]]);
    }
}

#[test]
fn a_file_that_cannot_be_played_is_named_for_what_it_is() {
    let folder = with_tally("a.z5");
    folder.play(&["a.z5", "--saves", "."], &["save", "x"]);
    folder.write("cut.dat", &tally()[..700]);
    folder.write("cut.zblorb", &blorb()[..700]);
    folder.write("a.z6", [&[6], &tally()[1..]].concat());
    folder.write("a.ulx", b"Glul\0\x03\x01\x02");
    folder.write("page.z5", "<html>".repeat(20));
    for (name, cause) in [
        ("a.x.qzl", "saved game"),
        ("cut.dat", "cut short"),
        ("cut.zblorb", "cut short"),
        ("a.z6", "version 6"),
        ("a.ulx", "Glulx"),
        ("page.z5", "no Z-code"),
    ] {
        assert_contains(&folder.koine(&[name], "").exits(1).err, &[name, cause]);
    }
}

#[test]
fn saves_and_data_outlast_the_process() {
    let folder = with_tally("a.z5");
    folder.play(&["a.z5"], &["count", "write", "count", "save", "My Game"]);
    let frames = folder.play(&["a.z5"], &["restore", "my game", "count", "read"]);
    assert_contains(last(&frames[..2], "text"), &["my game"]);
    assert_eq!(last(&frames[..4], "text"), "The tally is 3.");
    assert_eq!(last(&frames, "text"), "The ledger says 1.");

    folder.play(&["a.z5", "--saves", "s"], &["count", "write", "save", "x"]);
    assert_eq!(fs::read(folder.path("s/a.best.gamedata")).unwrap(), [0, 1]);
    assert!(fs::read(folder.path("s/a.x.qzl")).unwrap().starts_with(b"FORM"));
    folder.assert_tidy("s");
}

#[test]
fn saving_replaces_only_a_quetzal_file() {
    let folder = with_tally("a.z5");
    folder.write("s/a.notes.qzl", "mine");
    let frames =
        folder.play(&["a.z5", "--saves", "s"], &["save", "x", "save", "x", "save", "notes"]);
    assert_eq!((last(&frames[..5], "text"), last(&frames, "text")), ("Done.", "Not saved."));
    assert_contains(last(&frames, "error"), &["a.notes.qzl", "left alone"]);
    assert_eq!(folder.read("s/a.notes.qzl"), "mine");
}

#[test]
#[cfg(unix)]
fn restoring_takes_the_path_of_an_ordinary_file() {
    let folder = with_tally("a.z5");
    folder.play(&["a.z5", "--saves", "home/old games"], &["count", "save", "x"]);
    let restore = |path: &str| {
        let mut koine = folder.command(KOINE);
        koine.env("HOME", folder.path("home")).args(["a.z5", "--json"]);
        run(&mut koine, &format!("restore\n{path}\ncount\n")).exits(0).out
    };
    for path in ["home/old games/a.x.qzl", "~/old games/a.x.qzl", "'home/old games/a.x.qzl'"] {
        assert_contains(&restore(path), &["The tally is 2."]);
    }
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    fs::File::create(folder.path("huge")).unwrap().set_len(65 << 20).unwrap();
    for (path, cause) in [
        ("pipe", "not an ordinary file"),
        ("~", "a folder"),
        ("huge", "64 MiB"),
        ("a.z5", "no Quetzal"),
    ] {
        let out = restore(path);
        assert_contains(&out, &[cause, "The tally is 1."]);
    }
}

#[test]
#[ignore = "needs inform6 and dfrotz"]
fn saves_cross_to_frotz_and_back() {
    for version in ["-v3", "-v4", "-v5", "-v8"] {
        let folder = Folder::with(&[("a.inf", TALLY)]);
        run(folder.command("inform6").args([version, "a.inf", "a.bin"]), "").exits(0);
        folder.play(&["a.bin", "--saves", "."], &["count", "count", "save", "ours"]);
        let mut frotz = folder.command("/usr/games/dfrotz");
        let input = "restore\na.ours.qzl\ncount\nsave\ntheirs.qzl\nquit\n";
        assert_contains(&run(frotz.args(["-q", "-m", "a.bin"]), input).out, &["tally is 3."]);
        let frames = folder.play(&["a.bin"], &["restore", "theirs.qzl", "count"]);
        assert_eq!(last(&frames, "text"), "The tally is 4.", "{version}");
    }
}
