//! Reading and typing in the full-screen player.

use std::collections::BTreeSet;

use vt100::Color;

use super::pty::*;
use super::{SAGA_WORDS, SMALLEST, USUAL, play, tower};
use crate::support::{KOINE, assert_contains, project};

#[test]
fn status_and_description_stay_in_view() {
    for cells in [USUAL, SMALLEST, (160, 50)] {
        let folder = tower();
        let mut pty = play(&folder, cells);
        pty.send(&"ring\r".repeat(30)).shows("number 30").prompts("");
        assert_contains(
            &pty.text(),
            &["Rings: 30", "The Tower", "A draughty hall.", "a lantern", "─"],
        );
        pty.send("get lantern\r").hides("a lantern");
    }
}

#[test]
fn the_story_has_its_colours_and_title() {
    let folder = tower();
    let pty = play(&folder, USUAL);
    let cell = pty.cell("You can see").unwrap();
    assert_eq!((cell.fgcolor(), cell.bgcolor()), (Color::Rgb(255, 255, 85), Color::Rgb(0, 0, 170)));
    assert!(pty.written().contains("\x1b]0;The Tower\x07"));

    let mut pty = Pty::start(&folder, USUAL, &[KOINE, "tower.adv"], &[("COLORTERM", "")]);
    assert_eq!(pty.prompts("").cell("You can see").unwrap().bgcolor(), Color::Idx(19));
}

#[test]
fn no_color_is_honoured() {
    let folder = tower();
    let mut pty = Pty::start(&folder, USUAL, &[KOINE], &[("NO_COLOR", "1")]);
    pty.shows("Found: One Moon");
    assert!(pty.cells().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [Color::Default; 2]));
}

#[test]
fn editing_history_and_completion() {
    let folder = tower();
    let mut pty = play(&folder, USUAL);
    pty.send("rng").send(LEFT).send(LEFT).send("i\r").shows("number 1");
    pty.send(UP).prompts("ring").send("\r").shows("number 2");
    // The lance has not been seen yet.
    pty.send("get lan\t\t").prompts("get lantern").send("\x15n\r").shows("a lance");
    pty.send("get LAN\t").prompts("get lance").send("\t").prompts("get lantern");
    pty.send(ESCAPE)
        .prompts("")
        .send("/un\t")
        .prompts("/undo")
        .send("\r")
        .shows("[Undone. Taken back: n]");
}

#[test]
fn a_paste_is_typed_line_by_line() {
    let folder = tower();
    play(&folder, USUAL)
        .send("\x1b[200~ring\r\nring\nwai\x1b[201~")
        .shows("number 2")
        .prompts("wai");
}

fn saga_words(pty: &Pty) -> BTreeSet<usize> {
    pty.text().split_whitespace().filter_map(|word| word.strip_prefix('w')?.parse().ok()).collect()
}

#[test]
fn no_text_scrolls_past_unread() {
    let folder = tower();
    let mut pty = play(&folder, SMALLEST);
    let mut seen = saga_words(pty.send("read\r").shows(" more "));
    while pty.text().contains(" more ") {
        let furthest = seen.last().copied();
        if seen.len() > 200 && pty.screen().size() == (12, 40) {
            pty.resize((60, 14)).shows(&"─".repeat(58));
        } else {
            pty.send(" ").until("the next page", |pty| saga_words(pty).last().copied() > furthest);
        }
        seen.extend(saga_words(&pty));
    }
    assert_eq!(seen.len(), SAGA_WORDS);
    pty.prompts("");
}

#[test]
fn typing_at_the_more_prompt_loses_nothing() {
    let folder = tower();
    play(&folder, USUAL).send("read\r").shows(" more ").send("get lantern").prompts("get lantern");
}

#[test]
fn scrollback() {
    let folder = tower();
    let mut pty = play(&folder, USUAL);
    pty.send(&"ring\r".repeat(10)).shows("number 10").hides("number 2 ");
    pty.send(PAGE_UP).shows("number 2 ").hides("number 10").send(PAGE_DOWN).shows("number 10");
    pty.send(&"\x1b[<64;9;9M".repeat(9))
        .shows("number 1 ")
        .send("x")
        .prompts("x")
        .shows("number 10");
}

#[test]
fn text_rewraps_after_ten_thousand_turns() {
    let folder = tower();
    let mut pty = play(&folder, USUAL);
    pty.send(&"ring\r".repeat(10_000))
        .shows("number 10000 sounds from the top of the tower and is");
    pty.resize(SMALLEST).shows("Ring number 10000 sounds from the top\n of the tower and is gone.");
    pty.send("\x1b[1;5H").shows("earlier text");
    pty.send(PAGE_DOWN).shows("Ring number 1 sounds from the top of\n the tower");
}

#[test]
fn any_size_will_do() {
    for cells in [(2, 2), (3, 5), (5, 3), (12, 4), (300, 2), (2, 60)] {
        let folder = tower();
        let mut pty = Pty::koine(&folder, cells, &[]);
        pty.until("a drawing", |pty| pty.written().contains("\x1b[?2026l"));
        assert!(pty.send("  i\r\t\x1b[5~\x03").ends().success(), "{cells:?}");
    }
}

#[test]
fn width_caps_the_text() {
    let folder = tower();
    let mut pty = Pty::koine(&folder, USUAL, &["tower.adv", "--width", "30"]);
    pty.prompts("").send("ring\r").shows("Ring number 1 sounds from the\n");
}

#[test]
fn pauses_wait() {
    let folder = tower();
    let mut pty = play(&folder, USUAL);
    assert!(!pty.send("sleep\r").shows("Press a key").text().contains("Morning"));
    pty.send("x").shows("Morning comes.").prompts("");
    pty.send("doze\r").shows("> doze\n You lie down.\n Morning comes.").prompts("");
}

#[test]
fn escape_declines_a_question() {
    let folder = tower();
    let mut pty = play(&folder, USUAL);
    pty.send("pick\r").shows("Esc declines").send("7\r").shows("Type a number from 1 to 3");
    pty.send(ESCAPE).shows("Door 0 it is.").send("pick\r2\r").shows("Door 2 it is.");
}

#[test]
fn a_transcript_is_written() {
    let folder = tower();
    let mut pty = play(&folder, USUAL);
    assert!(pty.send("ring\r/transcript t.txt\rn\r/quit\r").ends().success());
    assert_contains(
        &folder.read("t.txt"),
        &["hall.", "> ring\nRing number 1", "> n\nA muddy yard."],
    );
}

#[test]
fn a_german_game_is_played() {
    let story = project("corpus/mitternacht/mitternacht.adv");
    let folder = tower();
    let mut pty = Pty::koine(&folder, (100, 40), &[story.to_str().unwrap()]);
    pty.prompts("").send("öffne schubl\t").prompts("öffne schublade");
}
