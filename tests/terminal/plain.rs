//! Plain mode on a terminal.

use super::pty::*;
use super::{USUAL, tower};
use crate::support::{Folder, KOINE, assert_contains};

fn play(folder: &Folder) -> Pty {
    let mut pty = Pty::koine(folder, (40, 40), &["tower.adv", "--plain"]);
    pty.shows("A draughty hall.").prompts("");
    pty
}

#[test]
fn it_only_appends_and_wraps_to_the_terminal() {
    let folder = tower();
    let mut pty = play(&folder);
    pty.send("ring\r").shows("Rings: 1").prompts("");
    assert_contains(&pty.text(), &["hall.", "> ring\nRing number 1 sounds from the top of\nthe"]);
    assert!(pty.send("\x04").ends().success());
    assert!(!pty.written().contains("\x1b[?1049h"));
}

#[test]
fn editing_and_history() {
    let folder = tower();
    let mut pty = play(&folder);
    pty.send("rng").send(LEFT).send(LEFT).send("i\r").shows("number 1").prompts("");
    pty.send(UP).prompts("ring").send("\r").shows("number 2");
}

#[test]
fn a_pause_waits() {
    let folder = tower();
    let mut pty = play(&folder);
    assert!(!pty.send("sleep\r").shows("Press a key").text().contains("Morning"));
    assert!(pty.send("\r").shows("Morning comes.").prompts("").send("\x03").ends().success());
}

#[test]
fn escape_declines_a_question() {
    let folder = tower();
    play(&folder)
        .send("pick\r")
        .shows("Which door?")
        .prompts("")
        .send(ESCAPE)
        .shows("Door 0 it is.");
}

#[test]
fn a_dumb_terminal_stays_plain() {
    let folder = tower();
    let mut pty = Pty::start(&folder, USUAL, &[KOINE, "tower.adv"], &[("TERM", "dumb")]);
    assert!(pty.prompts("").send("ring\r").shows("number 1").send("/quit\r").ends().success());
    assert!(!pty.written().contains('\x1b'), "{:?}", pty.written());
}

#[test]
fn the_game_is_kept_and_offered() {
    for (keys, leaving) in [("ring\r", "\x03"), ("ring\r", "/quit\r"), ("ring\rpick\r", "\x04")] {
        let folder = tower();
        let mut pty = play(&folder);
        keys.split_inclusive('\r')
            .for_each(|line| _ = pty.prompts("").send(line).shows(line.trim()));
        pty.shows(if keys.contains("pick") { "Which door?" } else { "Rings: 1" });
        assert!(pty.prompts("").send(leaving).ends().success());
        let mut pty = Pty::koine(&folder, USUAL, &["tower.adv", "--plain"]);
        pty.shows("Ring number 1").shows("Resume?");
        match keys.contains("pick") {
            true => pty.send("2\r").shows("Door 2 it is."),
            false => pty.send("ring\r").shows("Ring number 2"),
        };
    }
}
