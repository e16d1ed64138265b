//! Each player is killed again and again in the middle of a burst of moves.

use std::time::Duration;

use super::pty::*;
use super::tower;
use crate::support::{Folder, kills};

/// The last number after these words on the screen.
fn last_number(pty: &Pty, words: &str) -> u32 {
    let text = pty.text();
    let digits = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    text.split(words).skip(1).filter_map(digits).last().unwrap_or(0)
}

fn survives_kills(args: &[&str]) {
    let folder: Folder = tower();
    let (mut seen, mut sent) = (0, 0);
    for round in 0..kills() {
        let mut pty = Pty::koine(&folder, (80, 40), args);
        if round > 0 {
            pty.shows("Resume?").send("\r");
        }
        let kept = last_number(pty.shows("Rings: ").prompts(""), "Rings: ");
        assert!((seen..=sent).contains(&kept), "round {round}: {kept} after {seen} were shown");
        pty.send("ring\r").shows(&format!("number {} ", kept + 1));
        for _ in 0..3 {
            pty.send("ring\r");
            std::thread::sleep(Duration::from_micros(round * 997 % 3000));
        }
        (seen, sent) = (last_number(pty.kill(), "Ring number "), kept + 4);
    }
    let mut pty = Pty::koine(&folder, (80, 40), args);
    pty.shows("Resume?").send("/transcript all.txt\r").shows("goes to all.txt");
    let (transcript, rings) = (folder.read("all.txt"), last_number(&pty, "Rings: ") as usize);
    assert_eq!(transcript.matches("Ring number").count(), rings);
    folder.assert_tidy("saves");
}

#[test]
fn the_full_screen_player_loses_only_the_turn_in_progress() {
    survives_kills(&["tower.adv", "--saves", "saves"]);
}

#[test]
fn plain_mode_loses_only_the_turn_in_progress() {
    survives_kills(&["tower.adv", "--saves", "saves", "--plain"]);
}
