//! Single keys, timers and prepared lines, full screen and in plain mode.

use std::thread::sleep;
use std::time::Duration;

use super::USUAL;
use super::pty::*;
use super::windows::play;
use crate::support::{Folder, assert_contains, panel};

const F1: &str = "\x1bOP";
/// Several periods of the story's timer.
const A_WHILE: Duration = Duration::from_millis(400);

fn plain(folder: &Folder) -> Pty {
    let mut pty = Pty::koine(folder, (60, 50), &["panel.z5", "--plain"]);
    pty.shows("A panel hums.").prompts("");
    pty
}

fn in_both_players(test: impl Fn(&mut Pty)) {
    test(&mut play(&panel(), USUAL));
    test(&mut plain(&panel()));
}

fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
#[ignore = "needs inform6"]
fn keys_go_to_the_story_at_once() {
    in_both_players(|pty| {
        pty.send("k\r").shows("Press a key");
        let keys = [("Q", 81), (" ", 32), ("\r", 13), ("\x7f", 8), (ESCAPE, 27), ("ä", 155)];
        let named = [(UP, 129), (DOWN, 130), (LEFT, 131), (RIGHT, 132), (F1, 133), ("//", 47)];
        for (key, code) in keys.into_iter().chain(named) {
            pty.send(key).shows(&format!("Key {code}."));
            assert!(!pty.text().contains(['Q', 'ä']));
        }
        // What is typed ahead goes on from keys to a line.
        pty.send(".xyz\r").shows("Got \"xyz\".").prompts("");
        assert!(pty.send("k\r\x04").ends().success());
    });
}

#[test]
#[ignore = "needs inform6"]
fn commands_can_be_given_where_a_key_is_due() {
    in_both_players(|pty| {
        pty.send("k\ra").shows("Key 97.").send("/undo\r").shows("[Undone.]");
        pty.send("/x").prompts("/x").send(ESCAPE).hides("/x").send("b").shows("Key 98.");
        assert!(pty.send("/quit\r").ends().success());
    });
}

#[test]
#[ignore = "needs inform6"]
fn text_goes_on_in_its_line_after_a_key() {
    in_both_players(|pty| {
        pty.send("j\r").shows("Press a key").send("ab c").shows("ab c\n");
        // But not in a line of Koine's own.
        pty.send("/help\r").shows("/restart").send("xy.").shows("\nxy.\n").prompts("");
    });
}

#[test]
#[ignore = "needs inform6"]
fn the_timer_leaves_the_line_alone() {
    in_both_players(|pty| {
        pty.send("c\rAB").send(LEFT).shows("Dong.").prompts("A").send("x").prompts("Ax");
        pty.shows("> AxB").send("\r").shows("Got \"axb\".");
    });
}

#[test]
#[ignore = "needs inform6"]
fn lines_may_be_prepared_empty_or_ended_by_a_key() {
    in_both_players(|pty| {
        pty.send("p\r").prompts("go").send("\x7fet\r").shows("Got \"get\".");
        pty.prompts("").send("\r").shows("Nothing typed.");
        pty.send("xy").send(F1).shows("Ended by 133. Got \"xy\".").prompts("");
        pty.send(UP).shows("Ended by 129.");
    });
}

#[test]
#[ignore = "needs inform6"]
fn escape_declines_to_name_a_save() {
    in_both_players(|pty| {
        pty.send("s\r").shows("which name?").send("half").prompts("half");
        pty.send(ESCAPE).shows("Outcome 0.").prompts("");
    });
}

#[test]
#[ignore = "needs inform6"]
fn a_key_is_for_the_pager_or_for_the_story() {
    let folder = panel();
    let mut pty = play(&folder, USUAL);
    pty.send("l\r").shows(" more ").send("x").shows("Row 30.").shows("Press a key");
    pty.send(PAGE_UP).shows("earlier text").send("y").shows("Press a key");
    assert_contains(&pty.send("z").prompts("").text(), &["Row 30.\n\nKey 122.\n"]);
}

#[test]
#[ignore = "needs inform6"]
fn the_timer_waits_for_the_reader() {
    let folder = panel();
    let mut pty = play(&folder, USUAL);
    pty.send("r\r").shows(" more ").shows("Paused");
    sleep(A_WHILE);
    assert_contains(&pty.send(DOWN).shows("Row 21.").text(), &["Ticks 0 "]);
    pty.send(" ").shows("Dong.").send("/help\r").shows("/restart").shows("Paused");
    let status = |pty: &Pty| pty.text().lines().next().map(String::from);
    let before = status(&pty);
    sleep(A_WHILE);
    assert_eq!(status(pty.send("/").prompts("/")), before);
    pty.send("/").shows("Key 47.").until("a tick", |pty| status(pty) != before);
}

#[test]
#[ignore = "needs inform6"]
fn pasted_commands_wait_for_a_key_and_pasted_keys_do_not() {
    let folder = panel();
    let mut pty = play(&folder, USUAL);
    pty.send(&paste("k\nxyz\n")).shows("Press a key").send(".").shows("Got \"xyz\".");
    assert!(!pty.text().contains("Key 120."));
    pty.send("k\r").shows("Press a key").send(&paste("a/.xy")).prompts("xy");
    assert_contains(&pty.text(), &["Key 97.", "Key 47.", "Key 46."]);
}

#[test]
#[ignore = "needs inform6"]
fn plain_mode_says_what_has_changed() {
    let folder = panel();
    let mut pty = plain(&folder);
    pty.send("d\r").shows("Size 60 by 50.\n[Hall Ticks 0 Turns 1]");
    pty.send("m\r").shows("Switch N").send(DOWN).shows("* Switch B").send(ESCAPE).prompts("");
    let parts = ["Switches", "* Switch A", "[Press a key", "\nSwitch A\n* Switch B\n\nLeft at B."];
    assert_contains(&pty.text(), &parts);
    // The ticks change the status line too, which is said only with other text.
    pty.send("c\r").shows("Dong.\n[Hall Ticks 3 ");
    assert!(!pty.text().contains("Ticks 2") && !pty.written().contains("\x1b[?1049h"));
}

#[test]
#[ignore = "needs inform6"]
fn a_pipe_gives_the_story_its_width() {
    let folder = panel();
    let out = folder.koine(&["panel.z5", "--width", "50"], "d\nm\n/key down\n").exits(0).out;
    assert_contains(&out, &["Size 50 by 24.", "* Switch A", "> /key down\n", "* Switch B"]);
}
