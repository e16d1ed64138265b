//! Every way out of the full-screen player, and the way back in.

use rustix::process::Signal;

use super::pty::*;
use super::{USUAL, play, tower};
use crate::support::{Folder, KOINE};

const ARGS: &[&str] = &["tower.adv", "--saves", "saves"];

/// Starts with saves in `saves`, waits for the text, types the keys and waits for the end.
fn visit(folder: &Folder, text: &str, keys: &str) {
    assert!(Pty::koine(folder, USUAL, ARGS).shows(text).send(keys).ends().success());
}

#[test]
fn keys_that_quit_restore_the_terminal() {
    for keys in ["/quit\r", "half a li\x03", "\x04", "sleep\r\x03", "read\r\x04", "quit\ry\rn\rn\r"]
    {
        let folder = tower();
        let mut pty = play(&folder, USUAL);
        assert!(pty.screen().alternate_screen() && !pty.has_its_first_modes());
        assert!(pty.send(keys).ends().success(), "{keys:?}");
    }
}

#[test]
fn signals_restore_the_terminal_and_keep_the_game() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let folder = tower();
        let status = play(&folder, USUAL).send("ring\r").shows("number 1").signal(signal).ends();
        assert!(status.signal().is_some(), "{status}");
        Pty::koine(&folder, USUAL, &["tower.adv"]).shows("Resume?");
    }
}

#[test]
fn ctrl_z_suspends() {
    let (folder, script) = (tower(), r#""$0" tower.adv; echo "in the shell"; read line; fg"#);
    let mut pty = Pty::start(&folder, USUAL, &["/bin/sh", "-mc", script, KOINE], &[]);
    pty.prompts("").send("ri\x1a").shows("in the shell").is_restored();
    assert!(pty.has_its_first_modes());
    pty.send("\n").shows("A draughty hall.").prompts("ri").send("ng\r").shows("number 1");
    assert!(pty.send("\x03").ends().success());
}

#[test]
fn a_game_is_resumed_with_its_transcript() {
    let folder = tower();
    visit(&folder, "hall", "ring\rsave\r1\rn\r\x03");
    let mut pty = Pty::koine(&folder, USUAL, ARGS);
    pty.shows("Resume?").shows("number 1").send("\r").shows("Rings: 1").prompts("");
    assert_eq!(pty.text().matches("a lance").count(), 1, "{}", pty.text());
    pty.shows("> n").send("/undo\r").shows("nothing to undo").send("ring\r").shows("number 2");
}

#[test]
fn only_a_plain_no_declines_the_offer() {
    let cases =
        [("yes\r", 2), ("y", 2), ("ring\r", 3), ("north\r", 2), ("n\r", 1), ("/restart\r", 1)];
    for (keys, rings) in cases {
        let folder = tower();
        visit(&folder, "hall", "ring\rsave\r1\r\x03");
        let mut pty = Pty::koine(&folder, USUAL, ARGS);
        // The story's own offer to load slot 1 does not follow.
        pty.shows("Your last game: Hall, 2 moves").send(keys).hides("Resume?").prompts("");
        pty.send("ring\r").shows(&format!("Rings: {rings}")).shows(&format!("number {rings}"));
        assert!(!pty.text().contains("> es"), "{}", pty.text());
    }
}

#[test]
fn a_new_game_leaves_the_old_one_to_be_found() {
    for keys in ["n\rwait\r", "y/restart\rwait\r"] {
        let folder = tower();
        visit(&folder, "hall", "ring\rring\r\x03");
        visit(&folder, "Resume?", &format!("{keys}\x03"));
        let mut pty = Pty::koine(&folder, USUAL, ARGS);
        pty.shows("/games lists 1 more").send("/games\r").shows("1  Hall, 2 moves");
        pty.send("/resume 1\r")
            .shows("Rings: 2")
            .shows("number 1")
            .send("ring\r")
            .shows("number 3");
    }
}

#[test]
fn an_ended_game_stays_on_screen_and_is_not_resumed() {
    let folder = tower();
    let mut pty = Pty::koine(&folder, USUAL, ARGS);
    pty.prompts("").send("save\r1\rn\rn\r").shows("The story is over").send("\x04").ends();
    Pty::koine(&folder, USUAL, ARGS).shows("y or n").send("n\r").shows("A draughty hall.");
}

#[test]
fn a_damaged_autosave_is_set_aside() {
    let folder = tower();
    folder.write("saves/tower.autosave", "// Koine autosave\n(vers");
    visit(&folder, "saves/tower.autosave.damaged-1", "ring\r\x03");
    assert_eq!(folder.read("saves/tower.autosave.damaged-1"), "// Koine autosave\n(vers");
}

#[test]
fn a_failing_autosave_is_told_once() {
    let folder = tower();
    folder.write("saves", "not a folder");
    let mut pty = Pty::koine(&folder, (80, 40), ARGS);
    pty.prompts("").send("ring\r").shows("cannot be saved").send("ring\r").shows("number 2");
    assert_eq!(pty.text().matches("cannot be saved").count(), 1);
}
