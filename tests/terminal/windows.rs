//! Z-code's two windows in the full-screen player.

use vt100::Color;

use super::pty::*;
use super::{SMALLEST, USUAL};
use crate::support::{Folder, KOINE, assert_contains, panel};

pub fn play(folder: &Folder, cells: (u16, u16)) -> Pty {
    let mut pty = Pty::koine(folder, cells, &["panel.z5"]);
    pty.shows("A panel hums.").prompts("");
    pty
}

/// How many cells of a row are in reverse video.
fn reversed(pty: &Pty, row: u16) -> usize {
    let cells = (0..pty.screen().size().1).filter_map(|column| pty.screen().cell(row, column));
    cells.filter(|cell| cell.inverse()).count()
}

#[test]
#[ignore = "needs inform6"]
fn the_story_knows_its_room() {
    let folder = panel();
    let mut pty = play(&folder, (70, 21));
    assert_eq!(pty.position("Ticks"), Some((0, 49)));
    pty.send("d\r").shows("Size 70 by 21.");
    // The story has not drawn its status line again, so the gap in it has to shrink.
    pty.resize((44, 20)).until("the score", |pty| pty.position("Turns 1") == Some((0, 37)));
    pty.send("d\r").shows("Size 44 by 20.");
    pty.resize((120, 30)).until("a whole bar", |pty| reversed(pty, 0) == 120);
    pty.send("d\r").shows("Size 84 by 30.");
}

#[test]
#[ignore = "needs inform6"]
fn styles_and_colours() {
    let folder = panel();
    let mut pty = play(&folder, USUAL);
    pty.send("t\r").shows("Colour");
    let cell = |text| pty.cell(text).unwrap();
    assert!(cell("Bold").bold() && cell("Italic").italic() && cell("Reverse").inverse());
    assert!(cell("Hall").inverse() && !cell("Colour").inverse());
    let colours = (cell("Colour").fgcolor(), cell("Colour").bgcolor());
    assert_eq!(colours, (Color::Rgb(238, 0, 0), Color::Rgb(0, 106, 180)));

    let folder = panel();
    let mut pty = Pty::start(&folder, USUAL, &[KOINE, "panel.z5"], &[("NO_COLOR", "1")]);
    assert!(pty.prompts("").send("t\r").shows("Colour").cell("Colour").unwrap().inverse());
    assert!(pty.cells().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [Color::Default; 2]));
}

#[test]
#[ignore = "needs inform6"]
fn a_wiped_screen_can_be_scrolled_back_to() {
    let folder = panel();
    let mut pty = play(&folder, USUAL);
    assert_eq!(pty.send("w\r").shows("Wiped.").hides("hums").position("Wiped."), Some((1, 0)));
    pty.send(PAGE_UP).shows("A panel hums.").send(PAGE_DOWN).hides("hums").prompts("");
}

#[test]
#[ignore = "needs inform6"]
fn a_quotation_stays_a_rectangle() {
    let folder = panel();
    let mut pty = play(&folder, USUAL);
    pty.send("b\r").shows("It is quoted.");
    for (columns, wanted) in [(80, vec![48; 4]), (40, vec![40; 5])] {
        pty.resize((columns, 24)).until("the box", |pty| {
            let widths = (1..24).map(|row| reversed(pty, row)).filter(|&cells| cells > 0);
            widths.eq(wanted.iter().copied()) && pty.text().contains("night.")
        });
    }
}

#[test]
#[ignore = "needs inform6"]
fn a_line_is_typed_in_the_upper_window() {
    let folder = panel();
    let mut pty = play(&folder, USUAL);
    pty.send("f\r").shows("Name:").send("Ann").shows("Name: Ann");
    assert_eq!(pty.screen().cursor_position(), (3, 11));
    assert!(!pty.send("\r").shows("Got \"ann\".").text().contains("> Ann"));
}

#[test]
#[ignore = "needs inform6"]
fn a_menu_that_is_too_tall_follows_its_mark() {
    let folder = panel();
    let mut pty = play(&folder, SMALLEST);
    assert_contains(&pty.send("m\r").shows("* Switch A").text(), &["Switches", "…"]);
    pty.send(UP).shows("* Switch N").send(DOWN).shows("* Switch A");
    // Koine's own input line takes the room that it needs.
    pty.send("/und").prompts("/und").send("o\r").shows("[Undone.]").shows("* Switch N");
}

#[test]
#[ignore = "needs inform6"]
fn any_size_will_do() {
    for cells in [(2, 2), (3, 5), (5, 3), (12, 4), (300, 2), (2, 60)] {
        let folder = panel();
        let mut pty = Pty::koine(&folder, cells, &["panel.z5"]);
        for keys in ["\x1b[1;5Fb\r", "\x1b[1;5Ff\r", "\x1b[1;5FAnn", "\r", "\x1b[1;5Fm\r", UP, "/"]
        {
            let drawn = |pty: &Pty| pty.written().matches("\x1b[?2026l").count();
            let before = drawn(pty.until("a drawing", |pty| drawn(pty) > 0));
            pty.send(keys).until("another drawing", |pty| drawn(pty) > before);
        }
        assert!(pty.send("\x03").ends().success(), "{cells:?}");
    }
}

#[test]
#[ignore = "needs inform6"]
fn a_game_is_resumed_in_the_middle_of_a_menu() {
    let folder = panel();
    let mut pty = play(&folder, USUAL);
    assert!(pty.send("m\r").send(DOWN).shows("* Switch B").send("\x03").ends().success());
    let mut pty = Pty::koine(&folder, USUAL, &["panel.z5"]);
    pty.shows("Resume?").shows("* Switch B").send("y").shows("Press a key").hides("hums");
    pty.send(DOWN).shows("* Switch C").send(ESCAPE).shows("Left at C.").prompts("");
}
