//! `koine play` through pipes, and its saves on disk.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::stories::HOUSE;
use crate::support::{Folder, KOINE, assert_contains, run};

fn house() -> Folder {
    Folder::with(&[("house.adv", HOUSE)])
}

fn last_place(folder: &Folder, args: &[&str], inputs: &[&str]) -> serde_json::Value {
    folder.play(args, inputs).last().unwrap()["place"].clone()
}

#[test]
fn plain_output_echoes_and_wraps_only_when_asked() {
    let out = house().koine(&["house"], "n\n").exits(0).out;
    assert_contains(
        &out,
        &["You are in a hall. A door leads north.\n", "\n\n> n\nA bare yard.\n", "\n\n> \n"],
    );
    assert_contains(
        &house().koine(&["play", "house.adv", "--width", "20"], "").out,
        &["You are in a hall. A\ndoor leads north.\n"],
    );
}

#[test]
fn json_has_one_object_for_each_input() {
    let frames = house().play(&["house.adv"], &["", "n", "climb", "look"]);
    assert_eq!(
        frames[0]["items"][0],
        json!({"type": "picture", "file": "hall.png", "screen": null, "rectangle": null})
    );
    let fields = ["text", "place", "links", "buttons", "status", "ended", "result", "error"];
    let row = |index: usize| json!(fields.map(|field| &frames[index][field]));
    assert_eq!(row(1), json!(["", "1", [], [], "Turn 1", false, null, null]));
    assert_eq!(
        row(3),
        json!(["You reach the attic, and win.", "3", [], [], "Turn 2", true, null, null])
    );
    assert!(frames.len() == 5 && frames[4]["error"].is_string());
}

#[test]
fn each_reply_arrives_before_the_next_input_is_sent() {
    let folder = house();
    let mut child = folder
        .command(KOINE)
        .args(["house", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut replies) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    assert_contains(&replies.next().unwrap().unwrap(), &["hall"]);
    input.write_all(b"n\r\nlo").unwrap();
    assert_contains(&replies.next().unwrap().unwrap(), &["yard"]);
    // A reader that leaves is no fault.
    drop((replies, input));
    assert!(child.wait().unwrap().success());
}

#[test]
fn input_may_end_or_overflow_at_any_prompt() {
    for input in ["", "quit\n", "quit\ny\ny\n", "save\n", "load", "\0\x1b[2J\n"] {
        assert!(!house().koine(&["house"], input).exits(0).out.contains('\x1b'));
    }
    for long in ["x".repeat(200_000), format!("n{}x", " ".repeat(200_000))] {
        let frames = house().play(&["house"], &[&long, "n"]);
        assert_contains(frames[1]["error"].as_str().unwrap(), &["64 KiB"]);
        assert_eq!(frames[2]["place"], "2");
    }
}

#[test]
fn an_endless_loop_names_its_line() {
    assert_contains(
        &house().koine(&["house"], "spin\nn\n").exits(0).out,
        &["house.adv:", "10 million", "bare yard"],
    );
}

#[test]
fn slots_lie_beside_the_story_and_other_saves_in_the_data_folder() {
    let folder = house();
    folder.play(&["house"], &["n", "save", "2", "/save yard"]);
    assert!(folder.path("house.sv2").is_file());
    assert_eq!(fs::read_dir(folder.path("data/koine")).unwrap().count(), 1);
    assert_eq!(last_place(&folder, &["house"], &["load", "2"]), "2");
    assert_eq!(last_place(&folder, &["./house.adv"], &["/load Yard"]), "2");
    folder.write("other/house.adv", HOUSE);
    assert_eq!(last_place(&folder, &["other/house.adv"], &["/load yard"]), "1");
}

#[test]
fn saves_go_where_they_are_sent() {
    let folder = house();
    folder.play(&["house", "--saves", "a/b"], &["save", "1", "/save"]);
    assert!(
        folder.path("a/b/house.sv1").is_file() && folder.path("a/b/house.default.save").is_file()
    );
}

#[test]
fn a_slot_that_koine_did_not_write_is_left_alone() {
    let folder = Folder::with(&[("house.adv", HOUSE), ("house.sv1", "from 2002")]);
    let frames = folder.play(&["house"], &["n", "save", "1", "load", "1"]);
    for frame in [&frames[3], &frames[5]] {
        assert_contains(frame["error"].as_str().unwrap(), &["Koine did not write"]);
        assert_eq!(frame["place"], "2");
    }
    assert_eq!(folder.read("house.sv1"), "from 2002");
}

#[cfg(unix)]
#[test]
fn a_save_that_cannot_be_written_leaves_the_one_before() {
    let folder = house();
    folder.play(&["house"], &["n", "save", "1"]);
    // With no room for a byte, writing fails; or, if the signal is not ignored, the player dies.
    for trap in ["trap '' XFSZ", "true"] {
        let script = format!("{trap}; ulimit -c 0; ulimit -f 0; exec \"$0\" house");
        let run = run(folder.command("sh").args(["-c", &script, KOINE]), "save\n1\ny\n");
        assert!(
            if trap == "true" { run.status.is_none() } else { run.out.contains("Cannot save") },
            "{run:?}"
        );
        assert_eq!(last_place(&folder, &["house"], &["load", "1"]), "2");
    }
}

#[test]
fn a_player_that_is_killed_while_it_saves_leaves_a_whole_save() {
    let folder = house();
    folder.play(&["house"], &["n", "/save a"]);
    folder.write("saving", "n\n/save a\n".repeat(100_000));
    for round in 1..=20 {
        let input = fs::File::open(folder.path("saving")).unwrap();
        let mut player = folder.command(KOINE);
        let mut player = player.arg("house").stdin(input).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(20 + 3 * round));
        player.kill().unwrap();
        player.wait().unwrap();
        assert_eq!(last_place(&folder, &["house"], &["/load a"]), "2");
    }
}

#[test]
fn a_transcript_holds_the_whole_game_and_spares_other_files() {
    let folder = house();
    let out = folder
        .koine(
            &["house"],
            "n\n/transcript house.adv\n/transcript log.txt\ns\n/transcript OFF\nget lamp\n",
        )
        .exits(0)
        .out;
    assert_contains(&out, &["no transcript", "goes to log.txt", "has stopped"]);
    assert!(!folder.path("OFF").exists() && !folder.read("log.txt").contains("get lamp"));
    assert_contains(
        &folder.read("log.txt"),
        &["Transcript of house", "hall", "> n\n", "yard", "> s\n", "hall"],
    );
    assert_eq!(folder.read("house.adv"), HOUSE);
}

#[test]
fn a_transcript_of_a_very_long_script_says_that_it_is_cut() {
    let folder = house();
    folder.koine(&["house"], &("look\n".repeat(40_000) + "n\n/transcript log.txt\n")).exits(0);
    let log = folder.read("log.txt");
    assert!(log.starts_with("Transcript of house\n\n[Earlier turns are left out.]\n"));
    assert!(log.len() > 1 << 20 && log.ends_with("\n\n> /transcript log.txt\n\n"));
    assert_contains(&log, &["\n\n> n\nA bare yard."]);
}

#[test]
fn debugging_shows_objects_and_variables() {
    let out = house().koine(&["-d", "house"], "get lamp\n%\n%1\n%9\n").out;
    assert_contains(
        &out,
        &[
            "Location 1. Carried: 1.",
            "Object 1 (a lamp): carried",
            "Variable 1 (turns): 2.",
            "no such",
        ],
    );
    assert!(!house().koine(&["house"], "%\n").out.contains("Location"));
}

#[test]
fn with_no_story_the_programs_namesake_or_the_built_in_game_is_played() {
    let folder = house();
    assert_contains(&folder.koine(&[], "").exits(0).out, &["Lost Property"]);
    folder.write("KOINE.ADV", HOUSE);
    assert_contains(&folder.koine(&[], "").exits(0).out, &["You are in a hall"]);
}

#[cfg(unix)]
#[test]
fn a_renamed_program_plays_its_story() {
    let folder = house();
    std::os::unix::fs::symlink(KOINE, folder.path("house")).unwrap();
    assert_contains(
        &run(&mut folder.command(folder.path("house")), "").exits(0).out,
        &["You are in a hall"],
    );
    assert_contains(&folder.koine(&["house"], "").exits(0).out, &["You are in a hall"]);
}

#[test]
fn a_bare_name_finds_a_story_in_any_dialect_that_is_read() {
    let extensions = koine_dialects::Search::Any.extensions();
    assert_eq!(extensions[..4], ["adv", "mac", "koine", "prg"]);
    let folder = house();
    folder.koine(&["convert", "house", "--to", "ron", "-o", "copy.ron"], "").exits(0);
    assert_contains(&folder.koine(&["copy"], "").exits(0).out, &["You are in a hall"]);
    assert_contains(&folder.koine(&["port"], "").exits(1).err, &extensions);
    assert_contains(&folder.koine(&["--help"], "").exits(0).out, &extensions);
}

#[test]
fn a_dialect_is_offered_only_for_what_it_can_do() {
    let help = house().koine(&["convert", "--help"], "").exits(0).out;
    let offered = |flag: &str| {
        let (_, values) = help.split_once(flag).unwrap().1.split_once("possible values:").unwrap();
        values.split_once(']').unwrap().0
    };
    for dialect in koine_dialects::DIALECTS {
        let is_played = dialect.reader().is_some() || dialect.loader().is_some();
        assert_eq!(offered("--dialect <").contains(dialect.name()), is_played);
        assert_eq!(offered("  --to <").contains(dialect.name()), dialect.writer().is_some());
    }
}

#[test]
fn wrong_usage_and_a_wrong_story_exit_differently() {
    let folder = house();
    for args in [
        &["--nonsense"][..],
        &["check"],
        &["house", "--width", "0"],
        &["house", "--dialect", "zork"],
    ] {
        folder.koine(args, "").exits(2);
    }
    for args in [&["missing"][..], &["-b", "house"], &["house", "--start", "9"], &["."]] {
        assert!(!folder.koine(args, "").exits(1).err.is_empty());
    }
    assert_contains(&folder.koine(&["-v"], "").exits(0).out, &["koine 0."]);
    assert_contains(&folder.koine(&["completions", "bash"], "").exits(0).out, &["--old-rules"]);
}

#[test]
fn debugging_shows_the_warnings_in_full() {
    let run = Folder::with(&[("house.adv", HOUSE)]).koine(&["-d", "house"], "").exits(0);
    assert_contains(&run.err, &["house.adv:5:", "warning", "hall.png"]);
    assert_contains(&run.out, &["in a hall"]);
}
